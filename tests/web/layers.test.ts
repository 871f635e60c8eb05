import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';

/** Each part of web/ may import only from those before it. */
const LAYERS = [
  ...['styles', 'platform', 'values', 'views', 'project', 'solver', 'engine', 'trace', 'exports'],
  ...['controls', 'stage', 'sequence', 'tree', 'state', 'graph', 'editor', 'verdicts', 'explore'],
  ...['player', 'dialogs', 'classroom', 'app', 'main', 'notices', 'vite'],
];

const partOf = (path: string) => relative('web', path).split(sep)[0]?.split('.')[0] ?? '';

test('the page’s folders depend on each other in one direction', () => {
  const files = readdirSync('web', { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join('web', name));
  expect(LAYERS).toEqual(expect.arrayContaining(files.map(partOf)));
  const upward = files.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])'(\.[^']*)'/g)]
      .map(([, target = '']) => join(dirname(file), target))
      .filter((target) => LAYERS.indexOf(partOf(target)) > LAYERS.indexOf(partOf(file)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

// What the manual names exists, and so do the pages that the source names.
// tests/package/docs.test.ts runs the manual's examples.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, tokensOf } from '../support/manual';
import { filesIn, ROOT, read } from '../support/sources';
import { ENGINE } from './layers';

const SOURCES = ['engine', 'web', 'wasm', 'tests'].flatMap((folder) =>
  filesIn(folder, /\.(c|h|tsx?|sh)$/),
);
const INTERNALS = filesIn('docs/internals', /\.md$/);

const exists = (path: string) => existsSync(join(ROOT, path));
const namesIn = (page: string): string[] => tokensOf(page, 'codespan').map(({ text }) => text);

function expectAll(items: string[], holds: (item: string) => boolean) {
  expect(items).not.toEqual([]);
  expect(items.filter((item) => !holds(item))).toEqual([]);
}

const anchorOf = (heading) =>
  heading.text
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test.for([...PAGES, 'CHANGELOG.md'])('the links of %s lead somewhere', (page) => {
  const targets = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href);
  const broken = targets.filter((href) => {
    if (/^https?:/.test(href)) return false;
    const [file, anchor] = href.split('#');
    const path = file ? join(dirname(page), file) : page;
    if (!exists(path)) return true;
    return anchor !== undefined && !tokensOf(path, 'heading').map(anchorOf).includes(anchor);
  });
  expect(broken).toEqual([]);
});

test('the index lists every page', () => {
  const listed = tokensOf('docs/README.md', 'link').map(({ href }) => join('docs', href));
  expectAll(filesIn('docs', /\/.*\.md$/), (page) => listed.includes(page));
});

test('the paths that the manual names exist', () => {
  const isPath = (name) => /^(engine|web|wasm|tests|public|docs|\.ci)\/[\w./-]*$/.test(name);
  expectAll(PAGES.flatMap(namesIn).filter(isPath), exists);
});

test('the files that the internals name without their folders exist', () => {
  const files = INTERNALS.flatMap(namesIn).filter((name) => /^\w[\w/-]*\.(c|h|tsx?)$/.test(name));
  expectAll(files, (name) => SOURCES.some((path) => `/${path}`.endsWith(`/${name}`)));
});

test('the functions, types and constants that the internals name exist', () => {
  const code = [...SOURCES, 'Makefile', 'build.sh', '.ci/tools.sh'].map(read).join('\n');
  const words = new Set(code.match(/\w+/g));
  const names = INTERNALS.flatMap(namesIn).filter((name) => /^(\w+_\w+|[A-Z]\w+)$/.test(name));
  expectAll(names, (name) => words.has(name));
});

test('the pages that the source names exist', () => {
  const code = [...SOURCES, 'Makefile', 'build.sh', 'action.yml', 'CHANGELOG.md'].map(read);
  expectAll(code.join('\n').match(/\bdocs\/[\w/-]+\.(md|png|svg)\b/g), exists);
});

test('the table of the engine’s folders is the one that is tested', () => {
  const [{ rows }] = tokensOf('docs/internals/architecture.md', 'table');
  const names = (cell) => cell.text.match(/[\w/.]+/g) ?? [];
  const shown = Object.fromEntries(rows.map(([folder, , uses]) => [names(folder), names(uses)]));
  expect({ ...shown, 'statewalk.h': [] }).toEqual(ENGINE);
});

test('each threshold of --tuning is described', () => {
  const thresholds = read('engine/fast/tuning.h').match(/(?<=^ +X\()\w+(?=,)/gm);
  expectAll(thresholds, (name) => namesIn('docs/internals/fast-evaluator.md').includes(name));
});

import { expect, test } from 'vitest';
import type { Failure } from '../../wasm/results';
import { sharedFromJson, sharedToFile } from '../../wasm/shared/link';
import { absentSpells } from '../../wasm/shared/spells';
import { Drafts } from '../../web/project/drafts';
import { projectOfFiles } from '../../web/project/dropped';
import { finish } from './support/engine';
import { memoryStorage } from './support/storage';

const importing = (from: string) => `module m { import basicSpells.* from ${from} }`;
const project = { files: { 'm.qnt': importing('"./basicSpells"') }, entry: 'm.qnt', options: {} };

test.each([
  ['m.qnt', '"basicSpells"'],
  ['a/b/m.qnt', '"../spells/./basicSpells"'],
  ['a/m.qnt', '// ours\n"../../basicSpells"'],
])('%s, importing from %s, gets ours where the engine looks for it', (path, from) => {
  const files = { [path]: importing(from) };
  const { errors }: Failure = JSON.parse(
    finish({ args: ['validate', '--json', path], files }).stdout,
  );
  expect(errors).toHaveLength(1);
  expect(absentSpells(files)).toEqual([errors[0].missing_file]);
});

test.each([
  ['has the file', { ...project.files, 'basicSpells.qnt': '' }],
  ['names it in comments', { 'm.qnt': '// from "basicSpells"\n/* from "basicSpells" */' }],
  ['imports another', { 'm.qnt': importing('"./myBasicSpells"') }],
])('a project that %s gets nothing', (_, files) => {
  expect(absentSpells(files)).toEqual([]);
});

test('the user’s own, opened with the spec, goes where the import looks for it', () => {
  const { files, entry } = projectOfFiles({
    'basicSpells.qnt': 'module basicSpells { import units.* from "./units" }',
    'units.qnt': 'module units {}',
    'm.qnt': importing('"../spells/basicSpells"'),
  });
  expect(entry).toBe('m.qnt');
  expect(Object.keys(files)).toEqual(['../spells/basicSpells.qnt', '../spells/units.qnt', 'm.qnt']);
});

test('only a link or a file that is not standalone relies on ours', () => {
  expect(sharedFromJson(JSON.stringify(project)).spellsToAdd).toEqual(['basicSpells.qnt']);
  expect(sharedFromJson(sharedToFile({ project })).spellsToAdd).toBeUndefined();
});

test('only a draft that is not standalone relies on ours', () => {
  const storage = memoryStorage(new Map([['statewalk.draft1.old', JSON.stringify({ project })]]));
  const drafts = new Drafts(() => storage);
  expect(drafts.read('old').spellsToAdd).toEqual(['basicSpells.qnt']);
  expect(drafts.read(drafts.save(project, undefined).id).spellsToAdd).toBeUndefined();
});

// Both sides of each limit on links and files.

import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_JSON_DEPTH } from '../../wasm/shared/input';
import {
  decodeLink,
  lengthProblem,
  MAX_LINK_LENGTH,
  MAX_LINK_STEPS,
  MAX_NOTE_LENGTH,
  MAX_TRACE_CHARACTERS,
  MAX_WATCHES,
  sharedFromJson,
  sharedToFile,
  sharingProblem,
} from '../../wasm/shared/link';
import { MAX_FILES, MAX_PROJECT_BYTES } from '../../wasm/shared/project';
import { readText } from '../../web/state/reading';

const project = { files: { a: '' }, entry: 'a', options: {} };
const withText = (text: string) => ({ ...project, files: { a: text } });
const open = (json: object) =>
  decodeLink(1, deflateRawSync(JSON.stringify(json)).toString('base64url'));
const nested = (depth: number) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

/** 32 states, of which the last is as large as it takes. */
function traceOfSize(size: number) {
  const state = (characters: number) => ({ changed: { x: 'x'.repeat(characters - 3) } });
  const each = MAX_TRACE_CHARACTERS / 32;
  return [state(each), ...Array(30).fill({ changed: {} }), state(size - 31 * each)];
}

test.each<[string, number, (size: number) => object, RegExp]>([
  [
    'bytes of JSON',
    MAX_PROJECT_BYTES,
    (size) => withText(' '.repeat(size - JSON.stringify(project).length)),
    /over 8 MB/,
  ],
  [
    'files',
    MAX_FILES,
    (count) => ({ files: { ...Array(count).fill('') }, entry: '0' }),
    /more than 200 files/,
  ],
  [
    'characters in a name',
    300,
    (length) => ({ files: { a: '', ['b'.repeat(length)]: '' }, entry: 'a' }),
    /1 to 300 characters/,
  ],
  [
    'states',
    MAX_LINK_STEPS,
    (count) => ({ ...project, trace: Array(count).fill({ changed: {} }) }),
    /over 10,000 states/,
  ],
  [
    'characters of states',
    MAX_TRACE_CHARACTERS,
    (size) => ({ ...project, trace: traceOfSize(size) }),
    /over 32 MB/,
  ],
  [
    'levels',
    MAX_JSON_DEPTH,
    (depth) => ({ ...project, trace: [{ changed: { x: nested(depth - 4) } }] }),
    /more than 2,000 levels/,
  ],
  [
    'watches',
    MAX_WATCHES,
    (count) => ({ ...project, watches: Array(count).fill('x') }),
    /more than 100 watches/,
  ],
  [
    'characters in its note',
    MAX_NOTE_LENGTH,
    (length) => ({ ...project, note: 'x'.repeat(length) }),
    /over 2,000 characters/,
  ],
])('a link’s %s may number %i, and no more', async (_, limit, make, message) => {
  await expect(open(make(limit))).resolves.toHaveProperty('project');
  await expect(open(make(limit + 1))).rejects.toThrow(message);
});

test('a link may have a million characters, and no more', async () => {
  const noise = createHash('shake256', { outputLength: 740_000 }).digest('base64');
  const payload = deflateRawSync(JSON.stringify(withText(noise))).toString('base64url');
  expect(payload.length).toBeGreaterThan(0.98 * MAX_LINK_LENGTH);
  expect((await decodeLink(1, payload)).project.files.a).toBe(noise);
  expect(lengthProblem(`#v1=${'A'.repeat(MAX_LINK_LENGTH)}`)).toBeUndefined();
  await expect(decodeLink(1, 'A'.repeat(MAX_LINK_LENGTH + 1))).rejects.toThrow(
    /1,000,001 characters, and a link holds 1,000,000/,
  );
});

test('the largest file that is offered for sharing can be opened, and no larger one', async () => {
  const room = MAX_PROJECT_BYTES - sharedToFile({ project }).length;
  const [fits, over] = [room, room + 1].map((size) => ({ project: withText(' '.repeat(size)) }));
  const read = async (shared = { project }) =>
    sharedFromJson(await readText(new File([sharedToFile(shared)], 'a')));
  expect([fits, over].map((shared) => shared && sharingProblem(shared))).toEqual([
    undefined,
    expect.stringMatching(/over 8 MB/),
  ]);
  expect(await read(fits)).toEqual(fits);
  await expect(read(over)).rejects.toThrow('a is larger than 8 MB.');
});

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BadInput } from '../../wasm/shared/input';
import { decodeLink, encodeLink, type Shared } from '../../wasm/shared/link';
import { entryFlags, invariantFlags, readOptions, searchFlags } from '../../wasm/shared/options';
import { readAddress } from '../../web/project/address';
import { anyValue, SEEDED } from './support/values';

const project = { files: { 'a.qnt': 'module a {}' }, entry: 'a.qnt', options: {} };
const pack = (json: unknown) => deflateRawSync(JSON.stringify(json)).toString('base64url');
const payloadOf = async (shared: Shared) => (await encodeLink(shared)).slice('v1='.length);

describe('links', () => {
  test('are the documented envelope', async () => {
    const json = inflateRawSync(Buffer.from(await payloadOf({ project }), 'base64url'));
    expect(JSON.parse(json.toString())).toEqual({ ...project, standalone: true });
  });

  test('carry any text and any trace unchanged', async () => {
    const step = fc.record({
      label: fc.constantFrom('a', null),
      state: fc.record({ x: anyValue, y: anyValue }),
    });
    const text = fc.string({ unit: 'grapheme' });
    const holds = fc.asyncProperty(
      text,
      fc.array(step, { minLength: 1 }),
      async (source, trace) => {
        const shared: Shared = {
          project: { ...project, files: { 'a.qnt': source } },
          trace,
          step: 0,
          view: 'graph',
        };
        expect(await decodeLink(1, await payloadOf(shared))).toEqual(shared);
      },
    );
    await fc.assert(holds, { ...SEEDED, numRuns: 60 });
  });

  test('are named as cut short, wherever they are cut', async () => {
    const payload = await payloadOf({ project, note: 'Look at step 3, where both hold the lock.' });
    for (let length = 0; length < payload.length - 1; length++) {
      await expect(decodeLink(1, payload.slice(0, length))).rejects.toThrow(/cut short/);
    }
  });

  test.each([
    ['foreign characters', 'abc%20def', /altered/],
    ['no JSON', deflateRawSync('hello').toString('base64url'), /not JSON/],
    ['no files', pack(null), /no files/],
    ['an entry that is not a file', pack({ ...project, entry: 'b.qnt' }), /entry/],
    ['a file named like a flag', pack({ files: { '--help': '' }, entry: '--help' }), /dash/],
    ['a file that is not text', pack({ files: { 'a.qnt': 5 }, entry: 'a.qnt' }), /not text/],
    ['a step without a state', pack({ ...project, trace: [{}] }), /Step 0/],
  ])('with %s say so', async (_, payload, message) => {
    const error = await decodeLink(1, payload).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(BadInput);
    expect(error.message).toMatch(message);
  });

  test('from a later version say so', async () => {
    await expect(decodeLink(2, pack(project))).rejects.toThrow(/format 2, from a newer/);
  });

  test('cannot supply a verdict', async () => {
    expect(await decodeLink(1, pack({ ...project, verdict: 'PROVED' }))).toEqual({ project });
  });

  test('spell paths and line ends as the engine and the editor do', async () => {
    const given = { files: { './x/../lib/a.qnt': 'a\r\nb' }, entry: 'lib/./a.qnt' };
    expect((await decodeLink(1, pack(given))).project).toMatchObject({
      files: { 'lib/a.qnt': 'a\nb' },
      entry: 'lib/a.qnt',
    });
  });
});

describe('options', () => {
  test('become the flags that they are named after', () => {
    const options = readOptions({
      main: 'large',
      const: { N: 3 },
      invariants: ['a', 'b'],
      'max-steps': 5,
      deadlock: true,
    });
    expect(entryFlags(options)).toEqual(['--main', 'large', '--const', 'N=3']);
    expect(invariantFlags(options)).toEqual(['--invariant', 'a', '--invariant', 'b']);
    expect(searchFlags(options)).toEqual(['--max-steps', '5', '--deadlock']);
  });

  test('keep a property that the page has no control for, and drop output flags', () => {
    expect(readOptions({ 'state-constraints': 'small', format: 'dot', 'out-itf': 'x' })).toEqual({
      'state-constraints': ['small'],
    });
  });

  test('tell no invariants from the default ones', () => {
    expect(invariantFlags(readOptions({ 'no-invariant': true }))).toEqual(['--no-invariant']);
    expect(invariantFlags(readOptions({}))).toEqual([]);
  });
});

test.each([
  ['', { kind: 'home' }, false],
  ['#embed', { kind: 'home' }, true],
  ['#v1=abc&embed', { kind: 'link', version: 1, payload: 'abc' }, true],
  ['#embed&example=paxos', { kind: 'example', name: 'paxos', byHand: false }, true],
  ['#v1', { kind: 'unknown' }, false],
  ['#v1%3Dabc', { kind: 'unknown' }, false],
  ['#draft=x1', { kind: 'draft', name: 'x1' }, false],
])('the address "%s" is understood', (hash, destination, embedded) => {
  expect(readAddress(hash)).toEqual({ destination, embedded });
});

// What the first release wrote still opens whole. tests/formats/README.md has the rule.

import { createHash } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { ReplayResult } from '../../wasm/results';
import { decodeLink, sharedFromJson, sharedToJson } from '../../wasm/shared/link';
import {
  forStudents,
  handInJson,
  readDocument,
  readHandIn,
  readWorksheet,
  worksheetJson,
} from '../../web/classroom/documents';
import { Progress } from '../../web/classroom/progress';
import { Records } from '../../web/classroom/records';
import * as commands from '../../web/engine/commands';
import { laterRecords, prefixOf } from '../../web/platform/storage';
import { readAddress } from '../../web/project/address';
import { Drafts } from '../../web/project/drafts';
import { loopOf, traceOfReplay } from '../../web/trace/trace';
import { finish, run, solve } from './support/engine';
import { FROZEN, FROZEN_STORAGE } from './support/frozen';
import { memoryStorage } from './support/storage';

const json = (name: string) => JSON.parse(FROZEN[name]);
const unpacked = (name: string) =>
  JSON.parse(inflateRawSync(Buffer.from(FROZEN[name].split('=')[1], 'base64url')).toString());

async function openLink(text: string) {
  const { destination } = readAddress(text.trim());
  if (destination.kind !== 'link') throw new Error('it is not taken for a link');
  return decodeLink(destination.version, destination.payload);
}

test('the frozen files are as they were', () => {
  const digest = createHash('sha256').update(JSON.stringify(FROZEN)).digest('hex');
  expect(digest).toBe('dd1965be64981754d9432a281ce130ce8ffbeeec3c86ac2d9ffcfa85b81b20b1');
});

describe('on the page,', () => {
  test.each([
    ['link.txt', 'small', 3],
    ['lasso-link.txt', 'reopens', 4],
    ['machine-link.txt', 'stays_shut', 3],
  ])('%s opens whole, and its trace breaks %s', async (name, property, states) => {
    const shared = await openLink(FROZEN[name]);
    expect(JSON.parse(sharedToJson(shared))).toMatchObject(unpacked(name));
    const { project, trace = [], loop } = shared;
    const replay = run<ReplayResult>(commands.replay(project, trace, loop?.index));
    const shown = traceOfReplay({ id: '', title: '' }, project, replay);
    expect((loopOf(shown) ?? shown?.violation)?.property).toBe(property);
    expect(shown?.steps).toHaveLength(states);
  });

  test('a shared file holds what its link does', async () => {
    expect(sharedFromJson(FROZEN['ledger.statewalk.json'])).toEqual(
      await openLink(FROZEN['link.txt']),
    );
  });

  test('a draft opens whole', () => {
    const drafts = new Drafts(() => memoryStorage(new Map(Object.entries(FROZEN_STORAGE))));
    const [draft] = drafts.list();
    expect(draft).toMatchObject(JSON.parse(FROZEN_STORAGE[`statewalk.draft1.${draft?.id}`]));
  });

  test('a worksheet and a hand-in open whole, as files and as links', async () => {
    const copy = readWorksheet(await readDocument(FROZEN['teacher.json']));
    expect(JSON.parse(worksheetJson(copy))).toMatchObject(json('teacher.json'));
    expect(readWorksheet(await readDocument(FROZEN['class-link.txt']))).toEqual(forStudents(copy));
    for (const name of ['hand-in.json', 'hand-in-link.txt']) {
      const handIn = readHandIn(await readDocument(FROZEN[name]));
      expect(JSON.parse(handInJson(handIn))).toMatchObject(json('hand-in.json'));
    }
  });

  test('progress opens whole, from storage and from a file', async () => {
    const [kept, imported] = [Object.entries(FROZEN_STORAGE), []].map((items) => {
      const storage = memoryStorage(new Map(items));
      return new Progress(
        new Records(
          prefixOf('progress'),
          () => storage,
          () => {},
        ),
      );
    });
    imported.import(await readDocument(FROZEN['progress.json']));
    for (const progress of [kept, imported]) {
      expect(JSON.parse(progress.export())).toMatchObject(json('progress.json'));
    }
  });
});

describe('what a later version wrote', () => {
  const NEWER = /format 2, from a newer Statewalk/;
  const later = (name: string) =>
    FROZEN[name].replace(/^(#[a-z]+)1=/, '$12=').replace('"version":1', '"version":2');

  test('is refused as such, in a link or a file', async () => {
    await expect(openLink(later('link.txt'))).rejects.toThrow(NEWER);
    expect(() => sharedFromJson(later('ledger.statewalk.json'))).toThrow(NEWER);
    for (const name of ['class-link.txt', 'teacher.json', 'hand-in.json', 'progress.json']) {
      await expect(readDocument(later(name))).rejects.toThrow(NEWER);
    }
  });

  test('is noticed in storage, and left as it is', () => {
    const records = Object.entries(FROZEN_STORAGE).map(
      ([key, text]) => [key.replace('1.', '2.'), text] as const,
    );
    const items = new Map(records);
    const open = () => memoryStorage(items);
    expect(laterRecords(open)).toHaveLength(records.length);
    const id = laterRecords(open).find(({ kind }) => kind === 'draft')?.name ?? '';
    const { project, revision } = JSON.parse(items.get(`statewalk.draft2.${id}`) ?? '');
    const drafts = new Drafts(open);
    expect(() => drafts.read(id)).toThrow(/saved by a newer Statewalk/);
    drafts.save(project, { id, revision });
    drafts.remove(id);
    expect([...items]).toEqual(expect.arrayContaining(records));
  });
});

describe('the command line', () => {
  /** Their words may change. */
  const SENTENCES = new Set([
    ...['error', 'message', 'hint', 'warnings', 'sentence', 'advice', 'note', 'text', 'detail'],
    ...['incomplete_reason', 'engine_reason', 'reason', 'problem'],
  ]);

  /** For `toEqual`: objects may have more keys, and sentences other words. */
  function likeThis(frozen: unknown, key = ''): unknown {
    if (typeof frozen === 'string' && SENTENCES.has(key)) return expect.any(String);
    if (Array.isArray(frozen) && /^warning/.test(key)) {
      return expect.arrayContaining(frozen.map((item) => likeThis(item, key)));
    }
    if (Array.isArray(frozen)) return frozen.map((item) => likeThis(item, key));
    if (typeof frozen !== 'object' || frozen === null || key === 'state') return frozen;
    const fields = Object.entries(frozen).map(([name, value]) => [name, likeThis(value, name)]);
    return expect.objectContaining(Object.fromEntries(fields));
  }

  test.each(Object.entries<string[]>(json('commands.json')))(
    'still gives every field of the result %s',
    async (name, args) => {
      const frozen = json(`results/${name}.json`);
      const command = { args, files: FROZEN };
      const result =
        frozen.engine === 'symbolic' ? await solve(command) : JSON.parse(finish(command).stdout);
      expect(result).toEqual(likeThis(frozen));
    },
  );

  test('still writes the same ITF, and reads every task of a task file', () => {
    const args = ['check', 'specs/ledger.qnt', '--const=LIMIT=3', '--out-itf=trace'];
    const { '#meta': _, ...trace } = json('ledger.itf.json');
    expect(JSON.parse(finish({ args, files: FROZEN }).files[0].text)).toMatchObject(trace);
    const copied = finish({ args: ['forge', '--tasks=tasks.json'], files: FROZEN });
    expect(JSON.parse(copied.stdout)).toMatchObject(json('tasks.json'));
  });
});

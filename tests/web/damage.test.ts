// Whatever arrives damaged is read as what it now says, or refused in a sentence. It never throws
// anything else, never loses a check or a draft, and never shows what the engine did not confirm.

import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { int } from '../../wasm/shared/itf';
import { decodeLink, encodeLink, sharedFromJson } from '../../wasm/shared/link';
import { readOptions } from '../../wasm/shared/options';
import {
  handInJson,
  readDocument,
  readHandIn,
  readWorksheet,
  worksheetJson,
} from '../../web/classroom/documents';
import { Progress } from '../../web/classroom/progress';
import { Records } from '../../web/classroom/records';
import * as commands from '../../web/engine/commands';
import { Drafts } from '../../web/project/drafts';
import { traceOfReplay } from '../../web/trace/trace';
import { rowsOf } from '../../web/verdicts/rows';
import { counter } from '../browser/support/specs';
import { altered, damaged, mistyped, readOrRefuse } from './support/damage';
import { finish, specProject } from './support/engine';
import { memoryStorage } from './support/storage';
import { SEEDED } from './support/values';

const RUNS = { ...SEEDED, numRuns: Number(process.env.DAMAGED_INPUTS ?? 300) };

/** Asserts a property that says whether its input got as far as the checks. Some inputs must. */
async function assertOfSome<T>(inputs: fc.Arbitrary<T>, isChecked: (input: T) => Promise<boolean>) {
  let checked = 0;
  const holds = fc.asyncProperty(inputs, async (input) => {
    checked += Number(await isChecked(input));
  });
  await fc.assert(holds, RUNS);
  expect(checked / RUNS.numRuns).toBeGreaterThan(0.05);
}

const answerTo = (command: Parameters<typeof finish>[0]) => JSON.parse(finish(command).stdout);
const pack = (text: string) => deflateRawSync(text).toString('base64url');

const PROJECT = specProject(counter(4, 3), {
  invariant: ['small'],
  'max-steps': 9,
  deadlock: true,
});
const LINK = {
  ...PROJECT,
  trace: [0, 1].map((n) => ({ label: 'increment', args: {}, picks: {}, changed: { n: int(n) } })),
  loop: { index: 1, property: 'live' },
  step: 1,
  view: 'state',
  watches: ['n'],
  note: 'Look.',
};

describe('a link', () => {
  test('is refused, or opens as something that can be passed on unchanged', () => {
    const payload = fc.oneof(damaged(LINK).map(pack), altered(pack(JSON.stringify(LINK))));
    return assertOfSome(payload, async (given) => {
      const shared = await readOrRefuse(() => decodeLink(1, given));
      if (shared) expect(await decodeLink(1, (await encodeLink(shared)).slice(3))).toEqual(shared);
      return shared !== undefined;
    });
  });

  test('with null for a value is passed on as it is, and does not replay', async () => {
    const trace = [int(0), null, int(2)].map((n) => ({ changed: { n } }));
    const shared = sharedFromJson(JSON.stringify({ ...PROJECT, trace }));
    expect(await decodeLink(1, (await encodeLink(shared)).slice(3))).toEqual(shared);
    expect(answerTo(commands.replay(shared.project, shared.trace ?? [])).valid).not.toBe(true);
  });

  test.each(['step', 'view', 'watches', 'note', 'options', 'trace', 'loop', 'version'])(
    'whose %s has another type is refused, and not opened without it',
    (key) => {
      const wrong = JSON.stringify({ ...LINK, [key]: key === 'note' ? 1 : 'x' });
      expect(() => sharedFromJson(wrong)).toThrow(/^Its? /);
    },
  );

  test('whose bytes are not UTF-8, or that names one file twice, is refused', async () => {
    const latin1 = Buffer.from(JSON.stringify(specProject('"é" == "è"')), 'latin1');
    await expect(decodeLink(1, deflateRawSync(latin1).toString('base64url'))).rejects.toThrow(
      /altered/,
    );
    const twice = { files: { 'a.qnt': '1', './a.qnt': '2' }, entry: 'a.qnt' };
    expect(() => sharedFromJson(JSON.stringify(twice))).toThrow(/Two of its files/);
  });

  test('cannot use its options to check another file, or to lose its invariant', () => {
    const flag = fc.constantFrom(
      ...['exhaustive', 'deadlock', 'stats', 'no-goal', 'max-steps', 'state-constraints', 'goal'],
      ...['form', 'no-inv', 'out-tl', 'ste', 'Invariant', 'max_steps', 'constructor', 'timeout'],
    );
    const word = fc.constantFrom(
      ...['good.qnt', '--no-invariant', '--format=sarif', 'sarif', '--', '-h', 'true', 9, true],
    );
    const any = fc.dictionary(flag, fc.oneof(word, fc.array(word, { maxLength: 2 })), {
      maxKeys: 2,
    });
    // Most of those are refused. These have the right types, and so reach the engine.
    const expression = fc.oneof(fc.constant('true'), word.map(String));
    const typed = fc.record(
      {
        exhaustive: fc.constant(true),
        'max-steps': fc.constant(9),
        goal: expression,
        'state-constraints': fc.array(expression, { maxLength: 2 }),
      },
      { requiredKeys: [] },
    );
    const given = fc.oneof(any, typed);
    const files = { 'spec.qnt': counter(4, 3), 'good.qnt': counter(4, 9) };
    return assertOfSome(given, async (json) => {
      const options = await readOrRefuse(() => readOptions(json));
      if (!options) return false;
      const result = answerTo(commands.check({ files, entry: 'spec.qnt', options }));
      if (!result.ok) {
        expect(result.errors[0].message).toMatch(/\w+ \w+/);
        return false;
      }
      expect(result.verdict).toBe('REFUTED');
      expect(rowsOf(result, options)).toContainEqual(
        expect.objectContaining({ name: 'small', status: 'REFUTED' }),
      );
      // With no option at all, the verdict says nothing about options.
      return Object.keys(options).length > 0;
    });
  });

  test('shows of a forged trace only the steps that are real, under their real names', () => {
    const forged = fc.record({
      label: fc.constantFrom('increment', 'forged'),
      error: fc.oneof({ arbitrary: fc.constant(0), weight: 6 }, fc.constantFrom(-1, 1)),
    });
    const holds = fc.property(fc.array(forged, { minLength: 1, maxLength: 7 }), (steps) => {
      const trace = steps.map(({ label, error }, n) => ({ label, changed: { n: int(n + error) } }));
      const claims = { verdict: 'PROVED', violation: { property: 'forged' } };
      const shared = sharedFromJson(JSON.stringify({ ...PROJECT, trace, ...claims }));
      const replay = answerTo(commands.replay(shared.project, shared.trace ?? []));
      const shown = traceOfReplay({ id: '', title: '' }, shared.project, replay);
      const firstFalse = steps.findIndex(({ error }, n) => error !== 0 || n > 4);
      const real = firstFalse < 0 ? steps.length : firstFalse;
      expect(shown?.steps.map(({ label, state }) => [label, state]) ?? []).toEqual(
        Array.from({ length: real }, (_, n) => [n > 0 ? 'increment' : null, { n: int(n) }]),
      );
      expect(shown?.violation?.property).toBe(firstFalse < 0 && real > 3 ? 'small' : undefined);
    });
    fc.assert(holds, RUNS);
  });
});

describe('a draft', () => {
  test('comes back with any text, names and options', () => {
    const text = fc.string({ unit: 'grapheme' });
    const name = fc.stringMatching(/^[a-zé漢][ a-z.]{0,8}$/).map((stem) => `${stem}.qnt`);
    const files = fc.dictionary(name, text, { minKeys: 1, noNullPrototype: true });
    const options = fc.record({ invariant: fc.array(text), main: text, 'max-steps': fc.nat() });
    const holds = fc.property(files, options, (all, chosen) => {
      const storage = memoryStorage();
      const project = { files: all, entry: Object.keys(all)[0] ?? '', options: chosen };
      const { id } = new Drafts(() => storage).save(project, undefined);
      expect(new Drafts(() => storage).read(id).project).toEqual(project);
    });
    fc.assert(holds, RUNS);
  });

  test('that is damaged is listed or offered as text, and never written over', () => {
    const record = { revision: 'r', savedAt: 1, project: PROJECT };
    return assertOfSome(damaged(record), async (text) => {
      const items = new Map([['statewalk.draft1.a', text]]);
      const drafts = new Drafts(() => memoryStorage(items));
      const draft = await readOrRefuse(() => drafts.read('a'));
      expect(drafts.list()).toEqual(draft ? [draft] : []);
      expect(drafts.damaged().map((each) => each.text)).toEqual(draft ? [] : [text]);
      if (draft) expect(new Date(draft.savedAt).getTime()).not.toBeNaN();
      drafts.save(PROJECT, { id: 'a', revision: draft ? 'an earlier one' : 'r' });
      expect(items.get('statewalk.draft1.a')).toBe(text);
      return draft !== undefined;
    });
  });
});

describe('in the classroom,', () => {
  const guarded = (guard: number) => counter(guard, 4);
  const demands = (state: number) => ({
    reachable: [`n == ${state}`],
    variants: [{ name: 'stricter', options: { invariant: ['small', `n != ${state + 2}`] } }],
  });
  const EXERCISE = {
    ...{ statewalk: 'exercise', version: 1, id: 'a', kind: 'fix', title: 'A', prompt: ['Fix it.'] },
    ...{
      hints: ['The guard.'],
      files: { 'a.qnt': guarded(9) },
      entry: 'a.qnt',
      editable: [[5, 5]],
    },
    ...{ options: { invariant: ['small'] }, ...demands(2), private: demands(3) },
  };
  const handIn = (guard: number) => ({
    ...{ statewalk: 'hand-in', version: 1, name: 'A student' },
    answers: { a: { text: guarded(guard) } },
  });
  const mark = (sheet: string, paper: string) =>
    answerTo({ args: ['mark', '--json', 's', 'p'], files: { s: sheet, p: paper } });

  /** It passes every check but the private one. */
  const NEAR_MISS = JSON.stringify(handIn(2));

  test('a damaged exercise that the page saves again is marked just as it was', () => {
    expect(mark(JSON.stringify(EXERCISE), JSON.stringify(handIn(3))).rows[0].score).toBe(1);
    return assertOfSome(damaged(EXERCISE), async (text) => {
      const read = await readOrRefuse(async () => readWorksheet(await readDocument(text)));
      if (!read) return false;
      const [own, onPage] = [mark(text, NEAR_MISS), mark(worksheetJson(read), NEAR_MISS)];
      if (own.rows) expect(onPage.rows).toEqual(own.rows);
      // The page saves one only if the engine finds it well written.
      else if (own.errors[0].code === 'EXERCISE') expect(onPage.rows?.[0].score ?? 0).toBe(0);
      return own.rows !== undefined;
    });
  });

  test.each([{ reachable: 'n == 3' }, { reachable: [3] }, { variants: {} }, ['n == 3']])(
    'the private checks %j are refused, and not left out',
    (secrets) => expect(() => readWorksheet({ ...EXERCISE, private: secrets })).toThrow(/is not/),
  );

  test('a damaged hand-in gets a row, and no mark that the sound one would not get', () => {
    const sheet = JSON.stringify(EXERCISE);
    return assertOfSome(damaged(handIn(9)), async (text) => {
      const [row, ...others] = mark(sheet, text).rows;
      expect([row.score, others]).toEqual([0, []]);
      if (row.status === 'unreadable') expect(row.problem).toMatch(/\w+ \w+/);
      const read = await readOrRefuse(async () => readHandIn(await readDocument(text)));
      if (read) expect(mark(sheet, handInJson(read)).rows[0].score).toBe(0);
      return read !== undefined && row.status === 'marked';
    });
  });

  test('a damaged file of progress takes nothing away', () => {
    const ours = { answer: { text: 'mine' }, solved: { text: 'solved' }, hints: 2, savedAt: 9 };
    const theirs = { answer: { text: 'older' }, hints: 1, revealed: true, savedAt: 5 };
    const file = { statewalk: 'progress', version: 1, work: { 's/a': theirs } };
    return assertOfSome(mistyped(file), async (text) => {
      const storage = memoryStorage();
      const progress = new Progress(
        new Records(
          'p1.',
          () => storage,
          () => {},
        ),
      );
      progress.update('s', 'a', ours);
      const isImported = await readOrRefuse(async () => {
        progress.import(await readDocument(text));
        return true;
      });
      const { solved, hints, answer } = progress.read('s', 'a');
      expect([solved, hints >= 2, typeof answer?.text]).toEqual([ours.solved, true, 'string']);
      return isImported ?? false;
    });
  });
});

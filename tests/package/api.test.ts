import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import type * as Api from '../../wasm/node/index';
import { LARGE, project, SMALL } from '../cli/support/project';
import { ROOT, save } from '../cli/support/statewalk';
import {
  counter,
  DOUBTFUL,
  ENDLESS,
  example,
  FLAG,
  IMPORTING,
  RUNAWAY,
  STUCK,
  unbounded,
} from './support/specs';

const { check, assertProved, checkProject, listChecks, assertAsExpected }: typeof Api =
  createRequire(import.meta.url)(join(ROOT, 'build/node/index.js'));

describe('check', () => {
  test('takes a path or a URL, and follows imports on disk', async () => {
    const path = save(IMPORTING);
    for (const spec of [path, pathToFileURL(path)]) {
      expect(await check(spec)).toMatchObject({ verdict: 'REFUTED', depth: 3 });
    }
  });

  test('takes TLA+ with its configuration and modules, and tells of it in TLA+', async () => {
    const spec = { text: FLAG['specs/Flag.tla'], files: FLAG };
    const result = await check(spec, { config: 'models/Strict.cfg', lib: 'modules' });
    expect(() => assertProved(result)).toThrow(/REFUTED: invariant Down.*up = <<TRUE>>/s);
  });

  test('lets text import only the files given with it', async () => {
    const [name, text] = Object.entries(IMPORTING)[0];
    expect(await check({ name, text, files: IMPORTING })).toMatchObject({ verdict: 'REFUTED' });
    expect(await check({ name: save(IMPORTING), text })).toMatchObject({
      verdict: 'BAD_SPEC',
      error: expect.stringContaining('no such file is among'),
    });
  });

  test('passes its options on, and refuses one that it does not know', async () => {
    const text = counter('const TOP: int');
    const options = { const: { TOP: 2 }, invariant: ['n <= TOP', 'n >= 0'], exhaustive: true };
    expect(await check({ text }, options)).toMatchObject({
      reachable_states: 4,
      invariants: { 'n <= TOP': { holds: false }, 'n >= 0': { holds: true } },
    });
    await expect(check({ text }, { invarient: 'n < 2' } as object)).rejects.toThrow(
      'there is no option invarient',
    );
  });

  test('reports progress, and ends as UNDETERMINED when aborted', async () => {
    const stop = new AbortController();
    let seen = 0;
    const onProgress = ({ states }: Api.Progress) => {
      seen = states;
      if (states > 10) stop.abort();
    };
    const result = await check({ text: ENDLESS }, { signal: stop.signal, onProgress });
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'cancelled' });
    expect(result.ok && result.reachable_states).toBeGreaterThanOrEqual(seen);
    expect(seen).toBeGreaterThan(10);
  });

  test('is aborted before it starts, and in the middle of an evaluation', async () => {
    for (const signal of [AbortSignal.abort(), AbortSignal.timeout(1500)]) {
      expect((await check({ text: STUCK }, { signal })).verdict).toBe('UNDETERMINED');
    }
  });

  test('rejects with what onProgress throws', async () => {
    const onProgress = () => {
      throw new Error('mine');
    };
    await expect(check({ text: ENDLESS }, { onProgress })).rejects.toThrow('mine');
  });

  test('proves with the solver, and is aborted while that works', async () => {
    const spec = { text: unbounded('n >= 0') };
    expect(await check(spec)).toMatchObject({ verdict: 'PROVED', engine: 'symbolic' });
    const stop = new AbortController();
    const result = await check(spec, { signal: stop.signal, onProgress: () => stop.abort() });
    expect(result.verdict).toBe('UNDETERMINED');
  });
});

describe('assertProved', () => {
  test('passes on PROVED', async () => {
    const result = await check({ text: counter('invariant small = n < 4') });
    assertProved(result);
    expect(result.reachable_states).toBe(4);
  });

  test.each([
    ['a trace', example('lost_update.qnt'), {}, /noLostUpdate.*4\. write\(p\d\).*counter/s],
    [
      "a JSON spec's trap",
      example('stuck_order.json'),
      {},
      /goal.*2\. cancel_late\n.*"cancelled"/s,
    ],
    ['a loop', counter(), { temporal: 'eventually(n == 9)' }, /for ever, from state \d/],
    ['a limit', JSON.stringify(RUNAWAY), { intBound: 5 }, /UNDETERMINED.*IntBoundExceeded/s],
    [
      'a failed induction',
      unbounded('n != -1'),
      { inductiveInvariant: 'claim' },
      /fails:.*n = -1/s,
    ],
    ['an unreached state', counter(), { observation: 'n == 9' }, /REFUTED.*observation n == 9/s],
    ['nothing to check', counter(), {}, /UNDETERMINED.*nothing to check/s],
    ['an error', counter('invariant x = m > 0'), {}, /BAD_SPEC.*spec\.qnt:5:17/s],
  ])('throws, and shows %s', async (_, text, options, message) => {
    const result = await check({ text }, options);
    expect(() => assertProved(result)).toThrow(message);
  });

  test('throws if the check was not awaited', () => {
    expect(() => assertProved(Promise.resolve() as never)).toThrow('await');
  });
});

test.each(DOUBTFUL)(
  'a finished search with the stop $stop is not proved',
  async ({ stop, text, temporal }) => {
    const result = await check({ text }, { temporal });
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stops: [stop] });
    expect(() => assertProved(result)).toThrow(result.incomplete_reason);
  },
);

test('`order` settles a fold that depends on it', async () => {
  const { text } = DOUBTFUL[1];
  expect(await check({ text }, { order: 'least' })).toMatchObject({
    verdict: 'PROVED',
    order: 'least',
  });
  expect(await check({ text }, { order: 'greatest' })).toMatchObject({ verdict: 'REFUTED' });
});

describe('a project', () => {
  const path = project([SMALL, { ...SMALL, name: 'sizes', sweep: 'N=3.to(4)' }]);

  test('is listed, run and asserted', async () => {
    expect((await listChecks(path)).map(({ name }) => name)).toEqual(['small', 'sizes']);
    assertAsExpected(await checkProject(pathToFileURL(path), { only: 'small' }));
    const result = await checkProject(path);
    expect(() => assertAsExpected(result)).toThrow(
      /^sizes, N=4: expected PROVED, and got REFUTED\n\nREFUTED: invariant safe/,
    );
  });

  test('never passes by checking nothing', async () => {
    const misspelt = project([{ ...LARGE, temproal: 'p' }]);
    const result = await checkProject(misspelt);
    expect(() => assertAsExpected(result)).toThrow('no key `temproal`');
    await expect(listChecks(misspelt)).rejects.toThrow('no key `temproal`');
    await expect(checkProject(path, { only: [] })).rejects.toThrow('names no check');
  });
});

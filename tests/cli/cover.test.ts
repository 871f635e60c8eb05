// `cover`: its traces are executions, and take all that it says they do.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { json, save, spec } from './support/statewalk.ts';

async function cover(file: string, ...flags: string[]) {
  const result = await json([
    'cover',
    file,
    '--out-itf',
    join(dirname(file), 't{seq}.json'),
    ...flags,
  ]);
  const runs = (result.traces ?? []).map(
    ({ file }) => JSON.parse(readFileSync(file, 'utf8')).states,
  );
  return { ...result, runs };
}

const COUNTER = `var x: int  action init = x' = 0
  action up = x' = x + 1
  action reset = all { x == 3, x' = 0 }`;

describe.concurrent('cover', () => {
  test('takes every transition of a random graph, and no other', async () => {
    const edges = fc.uniqueArray(fc.tuple(fc.nat(7), fc.nat(7)), {
      minLength: 12,
      selector: String,
    });
    const covers = fc.asyncProperty(edges, async (pairs) => {
      const reached = new Set([0, 1]);
      for (const node of reached)
        for (const [from, to] of pairs) if (from === node) reached.add(to);
      const expected = pairs.filter(([from]) => reached.has(from)).map(String);
      const file = spec(`var x: int  action init = { nondet s = Set(0, 1).oneOf()  x' = s }
        action step = { nondet e = Set(${pairs.map((pair) => `(${pair})`)}).oneOf()
          all { x == e._1, x' = e._2 } }`);
      const { code, transitions, runs } = await cover(file, '--by', 'transitions');
      const paths = runs.map((states) => states.map(({ x }) => x['#bigint']));
      const taken = paths.flatMap((path) => path.slice(1).map((to, i) => `${path[i]},${to}`));
      expect([code, transitions]).toEqual([0, expected.length]);
      expect(new Set(taken)).toEqual(new Set(expected));
      expect(new Set(paths.map(([first]) => first))).toEqual(new Set(['0', '1']));
    });
    await fc.assert(covers, { seed: 1, numRuns: 15 });
  });

  test('takes every action in one trace if it can, and names the rest', async () => {
    const file = spec(`${COUNTER}
      action never = all { x > 9, x' = x }
      action step = any { all { x < 3, up }, reset, never }`);
    const result = await cover(file);
    expect(result).toMatchObject({
      code: 0,
      complete: true,
      taken: ['up', 'reset'],
      not_taken: ['never'],
    });
    expect(result.runs.map((states) => states.map((state) => state['mbt::actionTaken']))).toEqual([
      ['init', 'up', 'up', 'up', 'reset'],
    ]);
    expect(await json(['replay', file, result.traces[0].file, '--partial'])).toMatchObject({
      code: 0,
    });
  });

  test('tells arguments apart, but not a pick that the action ignores', async () => {
    const file = spec(`var x: int  action init = x' = 0
      action read(key: int): bool = x' = x
      action idle = x' = x
      action step = { nondet k = 1.to(3).oneOf()  any { read(k), idle } }`);
    expect(await cover(file, '--by', 'transitions')).toMatchObject({
      transitions: 4,
      traces: [{ steps: 4 }],
    });
  });

  test('writes steps in proportion to a deep graph', async () => {
    const file = spec(`var x: int  action init = x' = 0
      action step = any { all { x < 3000, x' = x + 1 }, all { x > 0, x' = x - 1 } }`);
    const { transitions, traces } = await cover(file, '--by', 'transitions');
    expect(transitions).toBe(6000);
    expect(traces.reduce((sum, { steps }) => sum + steps, 0)).toBeLessThan(5 * transitions);
  });

  test.for([
    ['max-steps', '--max-steps', '2'],
    ['max-states', '--max-states', '3'],
    ['state-constraint', '--state-constraints', 'x < 3'],
  ])('claims nothing of a search cut by %s', async ([stop, ...flags]) => {
    expect(await cover(spec(`${COUNTER} action step = any { up, reset }`), ...flags)).toMatchObject(
      {
        code: 3,
        complete: false,
        stops: [stop],
        reachable_states: 3,
        not_taken: ['reset'],
      },
    );
  });

  test('writes nothing if memory runs out', async () => {
    const file = spec(`${COUNTER} action step = up`);
    expect(await cover(file, '--max-memory', '4')).toMatchObject({ code: 3, stop: 'max-memory' });
    expect(readdirSync(dirname(file))).toEqual(['m.qnt']);
  });

  test('needs a pattern for its files', async () => {
    const file = spec(`${COUNTER} action step = reset`);
    expect(await json(['cover', file, '--out-itf', `${file}.json`])).toMatchObject({ code: 4 });
  });

  test('takes TLA+', async () => {
    const file = save({
      'M.tla': `---- MODULE M ----
VARIABLE on
Init == on = FALSE
Up == ~on /\\ on' = TRUE
Down == on /\\ on' = FALSE
Next == Up \\/ Down
====`,
      'M.cfg': 'INIT Init\nNEXT Next',
    });
    expect(await cover(file)).toMatchObject({
      code: 0,
      taken: ['Up', 'Down'],
      traces: [{ steps: 2 }],
    });
  });
});

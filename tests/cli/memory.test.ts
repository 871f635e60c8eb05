// --max-memory against the process's real size, and the collection of dead values.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json, NATIVE, ROOT, run, spec } from './support/statewalk.ts';

const MEASURED = [join(ROOT, 'build/measure'), ...NATIVE];

const WIDE_STATES = `
  var bits: Set[int]
  action init = bits' = Set()
  action step = { nondet i = 1.to(200).oneOf(); bits' = bits.union(Set(i)) }`;

const MANY_VALUES = `
  var log: List[int]
  action init = log' = []
  action step = { nondet i = 1.to(4).oneOf(); log' = log.append(i) }`;

test.each([
  ['states', WIDE_STATES, 1],
  ['states', WIDE_STATES, 4],
  ['values', MANY_VALUES, 1],
  ['values', MANY_VALUES, 4],
])('a search that fills memory with %s keeps to the limit (%#)', async (_, text, workers) => {
  const limit = 80;
  const args = ['check', spec(text), '--deadlock', '--max-memory', limit, '--workers', workers];
  const { stdout, stderr } = await run([...args, '--json'], { host: MEASURED });
  const megabytes = Number(stderr.trim().split(' ').at(-1)) / 1024;
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'UNDETERMINED', stop: 'max-memory' });
  expect(megabytes).toBeLessThan(limit * 1.1);
  expect(megabytes).toBeGreaterThan(limit * 0.7);
});

// Each state makes 100 lists that no other does: 13 MB in all.
const GARBAGE = `
  var n: int
  action init = n' = 0
  action step = all { n < 600, n' = n + 1 }
  val inv = range(0, 100).foldl([n], (list, i) => list.append(i)).length() == 101`;

test.each([[[]], [['--no-optimise']]])('dead values make room for more, with %j', async (flags) => {
  const args = [
    'check',
    spec(GARBAGE),
    '--invariant',
    'inv',
    '--max-memory',
    8,
    '--stats',
    ...flags,
  ];
  const result = await json(args);
  expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 601]);
  expect(result.stats.collections).toBeGreaterThan(0);
});

// Limits hold inside one evaluation too, and the advice after one is true.

import { describe, expect, test } from 'vitest';
import { check, json, NATIVE, run, spec } from './support/statewalk.ts';
import { eagerThreads } from './support/tunings.ts';

const CUBE = `var at: (int, int, int)
  action origin = at' = (0, 0, 0)
  action anywhere = {
    nondet x = 1.to(1000).oneOf()
    nondet y = 1.to(1000).oneOf()
    nondet z = 1.to(1000).oneOf()
    at' = (x, y, z)
  }
  action later = if (at._1 < 0) anywhere else { nondet n = 1.to(40).oneOf(); at' = (-n, 0, 0) }`;

describe.concurrent.for([[[]], [['--no-optimise']], [eagerThreads(2)]])('%j', ([engine]) => {
  test.for([
    ['anywhere', 'origin'],
    ['origin', 'anywhere'],
    ['origin', 'later'],
  ])('--max-states stops a billion states from %s and %s', async ([init, step]) => {
    const flags = ['--init', init, '--step', step, '--max-states=100', ...engine];
    expect(await check(CUBE, ...flags, '--invariant=true')).toMatchObject({
      stop: 'max-states',
      reachable_states: 100,
    });
    expect(await check(CUBE, ...flags, '--invariant=at._3 != 7')).toMatchObject({
      verdict: 'REFUTED',
    });
  });

  test.for([
    ['1.to(8000).fold(Set(), (found, n) => found.union(Set(n))).size()', 8000],
    [
      '0.to(39).fold(Set(), (done, i) => 1.to(200).fold(done, (s, j) => s.union(Set(200 * i + j)))).size()',
      8000,
    ],
    [
      '0.to(7).fold(Set(), (done, i) => 1.to(1000).fold(done, (s, j) => s.union(Set(1000 * i + j)))).size()',
      8000,
    ],
    ['range(0, 8000).foldl([], (list, n) => list.append(n)).length()', 8000],
    ['1.to(8000).fold([], (list, n) => list.append(n)).length() - 1', 7999],
    ['1.to(6000).filter(n => range(0, n).length() > 1).size()', 5999],
    ['1.to(6000).mapBy(n => range(0, n).length()).get(6000)', 6000],
  ])('the temporaries of %s are freed', async ([count, expected]) => {
    const file = spec(`var n: int\n action init = n' = ${count}\n action step = n' = n`);
    const flags = [`--invariant=n == ${expected}`, '--max-memory=32', '--order=least', ...engine];
    expect(await json(['check', file, ...flags], { host: NATIVE })).toMatchObject({ code: 0 });
  });
});

test.concurrent('the time limit is heeded among large values', async () => {
  const file = spec(`var items: List[int]
    action init = items' = range(0, 2000000)
    action step = items' = items.tail().append(items.head())`);
  const args = ['check', file, '--invariant=items != []', '--timeout=0.3'];
  expect(await json(args, { host: NATIVE })).toMatchObject({ code: 3, stop: 'timeout' });
});

test.concurrent('invariants that fail in one state share its trace', async () => {
  const file = spec(`var n: int
    action init = n' = 0
    action step = any { n' = n + 1, n' = n - 1 }
    invariant a = n != 3
    invariant b = n != -3
    invariant c = n < 3`);
  const { stdout } = await run(['check', file]);
  expect(stdout).toContain('Counterexample to c: the run that is shown for a.');
  expect(stdout).toContain('Counterexample to b:\n');
  const { invariants } = await json(['check', file]);
  expect(invariants.c.counterexample).toEqual(invariants.a.counterexample);
});

test.concurrent.for([
  ["all { n' = n + 1, log' = log }", ['n']],
  ["all { n' = n + { val unused = 2  1 }, log' = log }", ['n']],
  ["all { n' = 1 - n, log' = log.append(n) }", ['log']],
  ["all { n < 1000, n' = n + 1, log' = log }", []],
  ["all { n != 10^12, n' = n + 1, log' = log }", []],
  ["all { n' = (n + 1) % 500, log' = log }", []],
  ["all { n' = n, log' = if (log.length() < 200) log.append(1) else log }", []],
])('what keeps growing by %s is %j', async ([step, growing]) => {
  const text = `var n: int\n var log: List[int]\n action init = all { n' = 0, log' = [] }`;
  expect(await check(text, '--step', step, '--invariant=true', '--max-states=50')).toMatchObject({
    stop: 'max-states',
    growing,
  });
});

test.concurrent('counters that wrap around do not keep growing', async () => {
  const text = `var m: int -> int
    action init = m' = 1.to(6).mapBy(_ => 0)
    action step = { nondet p = 1.to(6).oneOf()  m' = m.setBy(p, v => (v + 1) % 7) }`;
  const result = await check(text, '--invariant=true', '--max-states=2000');
  expect(result).toMatchObject({ stop: 'max-states', growing: [] });
});

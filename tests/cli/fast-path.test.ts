// Ways of writing a spec that once defeated the cache. These count its misses, and time nothing.

import { expect, test } from 'vitest';
import { Dice } from './random/dice.ts';
import { check, json, run, spec } from './support/statewalk.ts';

// Every step tests a bound on the whole state, and the invariant is one pure function of it.
const BOUNDED = `
  pure val KEYS = 1.to(6)
  var counts: int -> int
  pure def areBelow(m: int -> int, bound: int): bool = m.keys().forall(k => m.get(k) < bound)
  action init = counts' = KEYS.mapBy(_ => 0)
  action bump(k) = counts' = counts.setBy(k, n => (n + 1) % 6)
  action step = all { counts.areBelow(6), nondet k = KEYS.oneOf() bump(k) }
  val inv = counts.areBelow(7)`;

test('a guard or an invariant that reads the whole state is cached in parts', async () => {
  const flags = ['--invariant', 'inv', '--stats', '--workers', 1, '--tuning', 'split_window=1024'];
  const { reachable_states, stats } = await check(BOUNDED, ...flags);
  expect(reachable_states).toBe(6 ** 6);
  expect(stats.split_guards).toBeGreaterThan(0);
  expect(stats.cache_misses).toBeLessThan(6 ** 6 / 3);
  const bump = stats.actions.find(({ name }) => name === 'bump');
  expect(bump.cache_hits + bump.cache_misses).toBe(6 * 6 ** 6);
  expect(bump.evaluation_microseconds).toBeGreaterThan(0);
});

test('--stats lists the actions as text too', async () => {
  const { stdout } = await run(['check', spec(BOUNDED), '--stats', '--max-states', 50]);
  expect(stdout).toMatch(/cache hits +misses +evaluation, ms[\s\S]* \d+ +\d+ +\d+\.\d {2}bump\n/);
});

const machine = (rules) => `
  type Place = Home | At(int)
  var x: int  var p: Place
  action init = all { x' = 0, p' = Home }
  ${rules.map((rule, i) => `action r${i} = all { ${rule} }`).join('\n')}
  action step = any { ${rules.map((_, i) => `r${i}`).join(', ')} }`;

test('a machine with a rule for each edge does not try every rule in every state', async () => {
  const rules = Array.from({ length: 400 }, (_, i) => `x == ${i}, x' = ${i + 1}, p' = p`);
  const result = await check(machine(rules), '--invariant', 'x < 400', '--stats');
  expect(result.invariants['x < 400'].counterexample).toHaveLength(401);
  expect(result.stats.cache_misses).toBeLessThan(4 * 400);
});

test('rules that are looked up by a variable give what the plain evaluator does', async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const dice = new Dice(seed);
    const place = () => dice.pick(['Home', 'At(0)', 'At(1)']);
    const test = (kind) => [`x == ${dice.below(4)}`, `p == ${place()}`, `x < 2`][kind];
    const rules = dice
      .times(4, 6, () => dice.below(3))
      .flatMap((kind) =>
        dice.times(1, 5, () => `${test(kind)}, x' = ${dice.below(5)}, p' = ${place()}`),
      );
    const args = [
      'check',
      spec(machine(rules)),
      '--invariant',
      'x < 4',
      '--deadlock',
      '--exhaustive',
    ];
    const [plain, fast] = await Promise.all([
      json([...args, '--no-optimise']),
      json([...args, '--tuning', 'switch_arms=2,miss_window=4']),
    ]);
    expect(plain.ok).toBe(true);
    expect(fast, `seed ${seed}`).toEqual(plain);
  }
});

// In each, a slip of the optimiser changes what is reached.
const members = (guard) => `
  var s: Set[int]  var a: int  var hit: bool
  action init = all { s' = Set(), a' = 0, hit' = false }
  action step = any {
    { nondet i = 1.to(4).oneOf(); all { s' = s.union(Set(i)), a' = a, hit' = false } },
    { nondet i = 0.to(4).oneOf(); all { s' = s, a' = i, hit' = false } },
    all { ${guard}, s' = s, a' = a, hit' = true },
  }`;

test.for([
  [
    'a fold that looks at its total',
    members('s.fold(0, (n, i) => if (i == 3 and n > 0) n else n + i) % 2 == 0'),
  ],
  [
    'a `val` that members share',
    members('{ val limit = a + 1; s.filter(i => i >= limit).size() == 1 }'),
  ],
  ['a member that is removed and added', members('s.exclude(Set(a)).union(Set(a)).size() == 2')],
  [
    'a memoised call with four arguments',
    `pure def sum(p, q, r, t) = 0.to(t).fold(p + q + r, (n, i) => n + i)
    ${members('sum(0, 0, 0, a + 0) == 3')}`,
  ],
  [
    'rules that test two variables of one type',
    `var x: int  var y: int  var hit: bool
    action init = all { x' = 0, y' = 1, hit' = false }
    action step = any {
      all { x == 0, x' = 2, y' = y, hit' = false }, all { y == 1, x' = x, y' = 0, hit' = true } }`,
  ],
])('the optimiser is right about %s', async ([, declarations]) => {
  const args = ['check', spec(declarations), '--invariant', 'not(hit)', '--exhaustive'];
  const [plain, fast] = await Promise.all([
    json([...args, '--no-optimise']),
    json([...args, '--tuning', 'memo_bits=1,switch_arms=2']),
  ]);
  expect([plain.verdict, plain.exhaustive]).toEqual(['REFUTED', true]);
  expect(fast).toEqual(plain);
});

test('the edges of the small integers have one representation', async () => {
  const edges = ['-1073741824 == -1073741823 - 1', '2^30 - 1 == 1073741822 + 1'];
  const { value } = await json(['eval', `[${edges}]`]);
  expect(value).toEqual([true, true]);
});

test('states keep their values when many of them are widened', async () => {
  const wide = `
    var n: int  var late: Set[int]
    action init = { nondet i = 1.to(9000).oneOf(); all { n' = i, late' = Set() } }
    action step = all { n' = n, late' = 1.to(40) }`;
  const result = await check(wide, '--invariant', 'n > 0');
  expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 18000]);
});

test('columns are right far along a line', async () => {
  const start = `val a = "${'żółw '.repeat(200)}"  val b = `;
  const { errors } = await check(`${start}missing`);
  expect([errors[0].line, errors[0].column]).toEqual([2, start.length + 1]);
});

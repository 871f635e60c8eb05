// No pass may depend on the order of a `fold`, or on the member that `chooseSome` takes.
// RANDOM_FOLDS asks for more random specs.

import { describe, expect, test } from 'vitest';
import { Dice } from './random/dice.ts';
import { HELPERS, randomFold } from './random/folds.ts';
import { big, check, json, run, spec, warningCodes } from './support/statewalk.ts';
import { eagerThreads, randomTuning } from './support/tunings.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const RANDOM_FOLDS = Number(process.env.RANDOM_FOLDS ?? 60);

const LISTS = `
  pure def last(s) = s.fold(0, (_, n) => n)
  pure def listed(s) = s.fold([], (list, n) => list.append(n))`;

/** `held` grows from two members to four, and `out` follows `value`. */
const growing = (value = '0') => `${LISTS}
  var held: Set[int]
  var out: int
  action init = all { held' = Set(1, 2), out' = 0 }
  action step = { nondet n = 1.to(4).oneOf(); all { held' = held.union(Set(n)), out' = ${value} } }`;

const ELECTION = `${LISTS}
  var leader: int
  action init = leader' = 0
  action step = leader' = last(Set(1, 2, 3))
  invariant notOne = leader != 1
  run threeTest = init.then(step).expect(leader == 3)
  run someTest = init.then(step).expect(leader > 0)`;

const IN_DOUBT = { code: 3, verdict: 'UNDETERMINED', stop: 'order', stops: ['order'] };

describe.concurrent.for([[[]], [['--no-optimise']], [eagerThreads(3)]])('%j', ([engine]) => {
  const search = (text, ...flags) => check(text, ...flags, ...engine);

  test('a state that depends on the order leaves the verdict open, with its counts', async () => {
    const result = await search(ELECTION);
    expect(result).toMatchObject({
      ...IN_DOUBT,
      order: null,
      exhaustive: true,
      reachable_states: 2,
      invariants: { notOne: { holds: true, verdict: 'UNDETERMINED' } },
      warning_details: [{ code: 'FOLD_ORDER', line: 3 }],
    });
    expect(await search(ELECTION, '--order=least')).toMatchObject({ code: 0, order: 'least' });
    const reversed = await search(ELECTION, '--order=greatest');
    expect(reversed.invariants.notOne.counterexample[1].state).toEqual({ leader: big(1) });
  });

  test.for([
    ['one order of four members', 'listed(held) != [2, 4, 1, 3]'],
    ['one order of six members', 'listed(1.to(6)) != [2, 6, 4, 1, 5, 3]'],
    ['the middle of a large set', 'listed(1.to(20)).head() != 11'],
    ['one member of many', '1.to(200).chooseSome() != 137'],
    ['a member of an infinite set', 'Nat.chooseSome() < 5'],
    ['two sets together', 'not(last(held) == 1 and last(Set(7, 8, 9)) == 8)'],
    ['a set that only another order meets', 'last(held) != 1 or Set(5, 6).chooseSome() == 5'],
    ['a local value', '{ val first = held.chooseSome(); first * first < 16 }'],
    ['an error in another order', '6 / (held.chooseSome() - 4) < 0'],
    ['a condition on a step', "enabled(all { held.chooseSome() != 3, out' = 1, held' = held })"],
  ])('an invariant may depend on %s', async ([, invariant]) => {
    expect(await search(growing(), '--invariant', invariant)).toMatchObject(IN_DOUBT);
  });

  test.for([
    'held.contains(held.chooseSome())',
    'held.chooseSome() == held.chooseSome()',
    'held.fold(last(held), (low, n) => if (n < low) n else low) == 1',
    '{ val some = last(held); held.fold(some, (high, n) => if (n > high) n else high) >= 2 }',
    'listed(held).length() == held.size()',
    'listed(held).head() == held.fold(0, (first, n) => if (first == 0) n else first)',
    'held.fold((true, 0), (low, n) => if (low._1 or n < low._2) (false, n) else low)._2 == 1',
    'held.powerset().forall(s => s == Set() or s.contains(s.chooseSome()))',
  ])('%s does not', async (invariant) => {
    const result = await search(growing(), '--invariant', invariant);
    expect([result.verdict, warningCodes(result)]).toEqual(['PROVED', []]);
  });

  test('nor does a step whose successors are the same in every order', async () => {
    const text = growing('listed(1.to(4))[n - 1]').replace('held.union(Set(n))', 'held');
    expect(await search(text, '--invariant=out < 5')).toMatchObject({
      code: 0,
      reachable_states: 5,
    });
  });

  const RARE = `${LISTS}
    var t: int
    action init = t' = 0
    action step = all { t < 3000, t' = t + 1 }
    val speaker = last(if (t == 2345) Set(1, 2) else Set(2))`;

  test.for([
    ['--invariant', 'speaker == 2'],
    ['--temporal', 'always(speaker == 2)'],
    ['--temporal', 'always((speaker == 2).orKeep(t))'],
    ['--temporal', 'weakFair(all { speaker == 2, step }, t) implies eventually(t == 3000)'],
    ['--temporal', 'Set(last(Set(-1, 0))).forall(n => eventually(t == n))'],
    ['--goal', 'speaker == 2 and t > 2000'],
    ['--observation', 'speaker == 2 and t == 2345'],
    ['--invariant=t >= 0', '--state-constraints', 'speaker == 2'],
    ['--invariant=t >= 0', '--init', "t' = Set(0, 1).chooseSome()"],
    ['--deadlock', '--step', "all { speaker == 2, t' = (t + 1) % 3000 }"],
  ])('one state in thousands is enough: %s %s', async (flags) => {
    expect(await search(RARE, ...flags)).toMatchObject(IN_DOUBT);
  });

  test('a bound that is forgiven does not forgive the order', async () => {
    const flags = ['--invariant=speaker == 2', '--allow-undetermined=max-steps'];
    expect(await search(RARE, ...flags, '--max-steps=2344')).toMatchObject({ code: 0 });
    expect(await search(RARE, ...flags, '--max-steps=2345')).toMatchObject({
      code: 3,
      stops: ['max-steps', 'order'],
    });
  });

  test('a counterexample stands, and says that it depends on the order', async () => {
    const result = await search(ELECTION, '--invariant=leader != 3');
    expect([result.verdict, warningCodes(result)]).toEqual(['REFUTED', ['FOLD_ORDER']]);
  });
});

describe.concurrent('by its shape', () => {
  // Of fifty members only some orders are tried, and the result would say so.
  const warningsOf = async (fold) =>
    warningCodes(await json(['eval', `{ val r = 1.to(50).fold(${fold}); r == r }`]));

  test.for([
    '0, (sum, n) => sum + n',
    '[], (list, _) => list.append(0)',
    '{ sum: 0, most: 0 }, (t, n) => { sum: t.sum + n, most: if (n > t.most) n else t.most }',
    '{ odd: Set(), rest: 0 }, (t, n) => if (n % 2 == 1) { ...t, odd: t.odd.union(Set(n)) } else t',
    'Map(0 -> 0, 1 -> 0), (m, n) => m.setBy(n % 2, c => c + 1)',
    'Map(0 -> 0, 1 -> 0), (m, n) => m.put(n % 2, m.get(n % 2) + n)',
    '1.to(50).mapBy(n => n), (m, n) => m.set(n, m.get(n) * m.get(n))',
    'Map(), (m, n) => m.put(n + 1, n)',
    '0, (sum, n) => 1.to(n).fold(sum, (inner, k) => inner + k)',
  ])('%s commutes', async (fold) => {
    expect(await warningsOf(fold)).toEqual([]);
  });

  test('and one that may not says that its orders were sampled', async () => {
    expect(await warningsOf('0, (t, n) => (t + n) % 7')).toEqual(['FOLD_ORDER_UNKNOWN']);
  });
});

describe.concurrent('other commands', () => {
  test('a test passes only if no order makes it fail', async () => {
    const file = spec(ELECTION);
    const result = await json(['test', file]);
    expect(result).toMatchObject({ code: 3, stop: 'order', passed: ['someTest'], failed: [] });
    expect(Object.keys(result.undetermined)).toEqual(['threeTest']);
    expect(await json(['test', file, '--order=least'])).toMatchObject({ code: 0 });
    expect(await json(['test', file, '--order=greatest'])).toMatchObject({ failed: ['threeTest'] });
  });

  test("a test's local value keeps the state that it was first used in", async () => {
    const text = `var s: Set[int]
      run keepsTest = (s' = Set(1, 2)).then({
        val some = s.chooseSome()
        all { some < 3, s' = Set(7, 8) }.then(all { some < 3, s' = s })
      })`;
    expect(await json(['test', spec(text)])).toMatchObject({ code: 0 });
  });

  test('eval gives the value, but no pass', async () => {
    const expression = 'Set(1, 2).chooseSome()';
    expect(await json(['eval', expression])).toMatchObject({ ...IN_DOUBT, value: big(1) });
    expect(await run(['eval', expression, '--order=greatest'])).toMatchObject({
      code: 0,
      stdout: '2\n',
    });
  });

  test('a random run to an observation is no pass if it needs one order', async () => {
    const result = await json([
      'run',
      spec(ELECTION),
      '--no-invariant',
      '--observation=leader == 3',
    ]);
    expect(result).toMatchObject(IN_DOUBT);
  });

  test('the export to TLA+ takes the order, or says that it chose one', async () => {
    const exported = (...flags) => run(['check', spec(ELECTION), '--format=tla', ...flags]);
    expect((await exported()).stderr).toContain('try no other order');
    expect((await exported('--order=greatest')).stdout).toContain(
      'ReversedIntOrder(a, b) == IntOrder(b, a)',
    );
  });
});

describe.concurrent('induction', () => {
  const prove = (value, invariant, ...flags) =>
    check(
      growing(value),
      `--inductive-invariant=held.subseteq(1.to(4)) and held != Set() and ${invariant}`,
      ...flags,
    );

  test.for([
    ['last(held)', 'held.contains(2) and out != 1', 'REFUTED'],
    ['held.chooseSome()', 'held.contains(1) and out != 2', 'REFUTED'],
    ['listed(Set(1, 2, 3))[1]', 'out != 3', 'PROVED'],
  ])('proves nothing of %s that another order breaks', async ([value, invariant, reversed]) => {
    expect(await prove(value, invariant)).toMatchObject(IN_DOUBT);
    expect((await prove(value, invariant, '--order=least')).verdict).toBe('PROVED');
    expect((await prove(value, invariant, '--order=greatest')).verdict).toBe(reversed);
  });

  test.for([
    ['held.fold(last(held), (low, n) => if (n < low) n else low)', 'held.contains(1) and out < 2'],
    ['held.chooseSome()', 'out <= 4'],
    ['listed(Set(1, 2, 3)).length()', 'out.in(Set(0, 3))'],
  ])('proves of %s what holds in every order', async ([value, invariant]) => {
    expect(await prove(value, invariant)).toMatchObject({ code: 0, stop: 'induction' });
  });

  test('and a bounded search lists the order among its stops', async () => {
    const flags = ['--engine=symbolic', '--max-steps=0'];
    const stopsOf = async (invariant) =>
      (await check(growing('out + 1'), ...flags, '--invariant', invariant)).stops;
    expect(await stopsOf('last(held) + out != 1 and out != 9')).toEqual(['max-steps', 'order']);
    expect(await stopsOf('last(held) + out != 7')).toEqual(['max-steps']);
  });
});

// The oracle is `foldl` on each permutation of the set, written out as a list.
const foldOutcomes = new Set();

test.concurrent.for(Array.from({ length: RANDOM_FOLDS }, (_, i) => FIRST_SEED + i))(
  'random fold %i is in doubt just if two permutations differ',
  async (seed) => {
    const dice = new Dice(seed);
    const { start, lambda, size } = randomFold(dice);
    const shown = dice.pick(['r', size, `${size} > 3`, `${size} % 2`]);
    const inStep = dice.chance(0.5);
    const value = (fold) => `{ val r = ${fold}(${start}, ${lambda}); ${shown} }`;
    const file = spec(`${HELPERS}
      var held: Set[int]
      var k: int
      action init = all { held' = Set(), k' = 1 }
      action grow = { nondet n = 1.to(4).oneOf(); all { held' = held.union(Set(n)), k' = 3 - k } }
      val ordered = held.allListsUpTo(4).filter(l => l.length() == held.size() and l.indices().map(i => l[i]) == held)
      val rising = range(1, 5).select(n => held.contains(n))
      def by(list) = ${value('list.foldl')}
      val agrees = ordered.forall(l => by(l) == by(rising))
      val probe = ${value('held.fold')} == by(rising)
      action step = ${inStep ? 'all { probe, grow }' : 'grow'}`);
    const oracle = await json(['check', file, '--step=grow', '--invariant=agrees']);
    const least = await json([
      'check',
      file,
      '--step=grow',
      '--invariant=by(rising) == by(rising)',
    ]);
    const flags = [
      `--invariant=${inStep ? 'k > 0' : 'probe'}`,
      ...dice.pick([[], ['--no-optimise'], eagerThreads(2)]),
    ];
    const { verdict, stop } = await json(['check', file, ...flags, ...randomTuning(dice)]);
    expect(least.errors?.[0].code ?? 'QNT503').toBe('QNT503');
    if (least.code !== 4) expect(oracle.verdict).toBeOneOf(['PROVED', 'REFUTED']);
    const expected = least.code === 4 ? 'BAD_SPEC' : oracle.code === 0 ? 'exhausted' : 'order';
    expect(stop ?? verdict).toBe(expected);
    foldOutcomes.add(expected);
  },
);

test('of those random folds, some are in doubt and some are not', () => {
  expect([...foldOutcomes]).toEqual(expect.arrayContaining(['exhausted', 'order']));
});

// --symmetry on specs with known answers. differential.test.ts counts the orbits of random ones.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, json, ROOT, run, warningCodes } from './support/statewalk.ts';

const PAXOS = [join(ROOT, 'tests/bench/models/paxos/paxos.qnt'), '--main', 'small'];

// The subsets of four members: 16 states, and 5 up to symmetry. `inv` is on line 7.
const subsets = (members, inv, more = '') => `type Name = A | B | C | D | Nobody
  pure val S = ${members}
  var taken: Set[${{ 1: 'int', A: 'Name' }[members.match(/[1A"]/)[0]] ?? 'str'}]
  action init = taken' = Set()
  action step = { nondet s = S.oneOf(); taken' = taken.union(Set(s)) }
  val inv = ${inv}
  pure def max(a, b) = if (a > b) a else b
  pure def add(items, one) = items.union(Set(one))
  ${more}`;

const NUMBERS = '1.to(4)';
const STRINGS = 'Set("a", "b", "c", "d")';
const VARIANTS = 'Set(A, B, C, D)';
const reduce = (text, ...flags) => check(text, '--invariant', 'inv', '--symmetry', 'S', ...flags);

test.each([
  [NUMBERS, 'taken.size() <= 4 and taken.subseteq(Nat) and not(taken.contains(0))'],
  [NUMBERS, 'taken.fold(0, (n, _) => n + 1) == taken.size()'],
  [NUMBERS, 'taken.fold(0, (n, s) => max(n, taken.exclude(Set(s)).size())) < 4'],
  [NUMBERS, 'taken.fold(Set(), add) == taken and add(Set(1), taken.size()).forall(n => n < 5)'],
  [NUMBERS, 'taken.fold(Map(), (m, s) => m.put(s, 1)).keys() == taken'],
  [STRINGS, 'taken.in(Set("d", "c", "b", "a").powerset())'],
  [STRINGS, 'taken.size() == 1 implies taken.getOnlyElement().in(S)'],
  [STRINGS, 'taken.map(s => taken.exclude(Set(s)).size()).union(Set(9)).chooseSome() >= 0'],
  [VARIANTS, 'taken.forall(s => match s { | Nobody => false | _ => true })'],
])('%s is symmetric in %s', async (members, inv) => {
  const result = await reduce(subsets(members, inv));
  expect(result).toMatchObject({
    verdict: 'PROVED',
    reachable_states: 5,
    depth: 4,
    symmetry: ['S'],
  });
});

test.each([
  [STRINGS, 'not(taken.contains("b"))', '"b"', 'tells "a" from "b"'],
  [STRINGS, 'taken != Set("a", "b")', 'Set("a", "b")', 'tells "b" from "c"'],
  [STRINGS, 'not(taken.contains(S.chooseSome()))', 'S.chooseSome', '`chooseSome` favours one'],
  [STRINGS, 'true and taken.fold([], (l, s) => l.append(s)) != []', 'taken.fold', 'order'],
  [
    STRINGS,
    'true and taken.fold(1, (n, s) => if (s.in(taken)) n * 2 else n + 1) > 0',
    'taken.fold',
    'order',
  ],
  [STRINGS, 'taken != Set(Set("d", "c", "b", "a").chooseSome())', 'Set(Set', 'tells "a" from "b"'],
  [STRINGS, 'true and taken.fold(Map(), (m, s) => m.put(1, s)) != Map()', 'taken.fold', 'order'],
  [NUMBERS, 'taken.forall(s => s < 4)', 's < 4', 'as a number'],
  [NUMBERS, 'not(taken.contains(taken.size()))', 'taken.size', 'as a number'],
  [NUMBERS, 'taken.forall(s => [0, 0, 0, 0, 0][s] == 0)', '[0, 0', 'as a number'],
  [NUMBERS, 'taken.subseteq(2.to(9))', '2.to', 'tells 1 from 2'],
  [VARIANTS, 'taken.forall(s => match s { | C => false | _ => true })', 'C =>', 'singles out C'],
])('%s is refused for %s', async (members, inv, place, why) => {
  const result = await reduce(subsets(members, inv));
  expect(result).toMatchObject({ verdict: 'BAD_SPEC', code: 4 });
  expect(result.errors[0]).toMatchObject({
    code: 'SYMMETRY',
    line: 7,
    column: '  val inv = '.length + inv.indexOf(place) + 1,
    message: expect.stringContaining(why),
  });
});

test.each([
  [['--symmetry', 'taken'], 'not a constant set'],
  [['--symmetry', '3'], 'not a constant set'],
  [['--symmetry', 'Set((1, 2), (2, 1))'], 'cannot be renamed'],
  [['--symmetry', '1.to(65)'], 'more than 64 members'],
  [['--symmetry', 'S,1.to(4)'], 'overlap'],
  [['--symmetry', 'S', '--temporal', 'eventually(taken == S)'], 'cannot be used for'],
  [['--symmetry', 'S', '--state-constraints', 'taken != Set(4)'], 'tells 3 from 4'],
  [['--symmetry', 'S', '--init', "taken' = Set(1)"], 'tells 1 from 2'],
  [['--symmetry', 'S', '--goal', 'taken == S'], 'cannot be used for'],
])('%j is refused', async (flags, why) => {
  const result = await check(
    subsets(NUMBERS, 'taken.subseteq(1.to(4))'),
    '--invariant',
    'inv',
    ...flags,
  );
  expect([result.code, result.error]).toEqual([4, expect.stringContaining(why)]);
});

test('64 members are taken', async () => {
  const result = await reduce(subsets('1.to(64)', 'taken.size() <= 64'));
  expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 65]);
});

test('a set may be given as an expression, and one that merges nothing is warned of', async () => {
  const text = subsets(STRINGS, 'true', 'pure val OTHERS = Set(7, 8)');
  const result = await check(text, '--invariant', 'inv', '--symmetry', `${STRINGS},OTHERS`);
  expect([result.reachable_states, warningCodes(result)]).toEqual([5, ['SYMMETRY_UNUSED']]);
});

test('members that only their relations tell apart are merged exactly', async () => {
  // There are 218 directed graphs on four unlabelled vertices.
  const result = await reduce(`
    pure val S = 1.to(4)
    var edges: Set[(int, int)]
    action init = edges' = Set()
    action step = {
      nondet a = S.oneOf()
      nondet b = S.exclude(Set(a)).oneOf()
      edges' = edges.union(Set((a, b)))
    }
    val inv = edges.size() <= 12`);
  expect(result.reachable_states).toBe(218);
});

test('a run-time error is reported of the state that its trace ends in', async () => {
  const result = await reduce(subsets(STRINGS, 'taken.size() < 2 or taken.getOnlyElement() != ""'));
  const last = result.trace.at(-1).state.taken['#set'];
  expect(result.trace).toHaveLength(3);
  expect(result.error).toContain(`Set(${last.map((name) => `"${name}"`).join(', ')})`);
});

test('a result says which sets it was reduced by, and which it could be', async () => {
  const args = ['check', ...PAXOS, '--invariant', 'inv'];
  const whole = await json([...args, '--explain']);
  expect(whole.symmetric_sets.toSorted()).toEqual(['ACCEPTORS', 'VALUES']);
  const { stdout } = await run([...args, '--symmetry', whole.symmetric_sets.toSorted().join(',')]);
  expect(stdout).toContain('a renaming within ACCEPTORS, VALUES');
  expect((await json([...args, '--explain', '--goal', 'inv'])).symmetric_sets).toEqual([]);
});

// Untyped values, in both evaluators.

import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BatchHost } from '../hunt/hosts.ts';
import { Dice } from './random/dice.ts';
import { mixedMachine } from './random/mixed-kinds.ts';
import { json, NODE, SANITIZED, save } from './support/statewalk.ts';
import { randomTuning } from './support/tunings.ts';

const EVALUATORS = [['--workers', '1'], ['--no-optimise']];

function module(body: string, config = '') {
  return save({
    'm.tla': `---- MODULE m ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n${body}\n====\n`,
    'm.cfg': `INIT Init NEXT Next CHECK_DEADLOCK FALSE ${config}`,
  });
}

// `Value` hides a set's form from the lowering, so that the evaluators are asked about it.
const ONE_STATE = `CONSTANT Nil
VARIABLES one, pair, set
Init == one = 1 /\\ pair = <<1, 2>> /\\ set = {1, 2}
Next == UNCHANGED <<one, pair, set>>
RECURSIVE Swap(_, _, _), Sum(_), Even(_), Odd(_), Nest(_, _), Forever(_)
Swap(a, b, k) == IF k = 0 THEN a ELSE Swap(b, a, k - 1)
Value(a) == Swap(0, a, one)
Sum(k) == IF k = 0 THEN 0 ELSE k + Sum(k - 1)
Even(k) == k = 0 \\/ Odd(k - 1)
Odd(k) == k # 0 /\\ Even(k - 1)
Nest(a, k) == IF k = 0 THEN a ELSE Nest(<<a>>, k - 1)
Forever(k) == Forever(k + 1)
fib[k \\in Nat] == IF k < 2 THEN k ELSE fib[k - 1] + fib[k - 2]`;

function checkFormulas(formulas: string[], flags: string[], host = SANITIZED) {
  const names = formulas.map((_, i) => `F${i}`);
  const definitions = formulas.map((formula, i) => `${names[i]} == ${formula}`).join('\n');
  const config = `CONSTANT Nil = Nil INVARIANTS ${names.join(' ')}`;
  const file = module(`${ONE_STATE}\n${definitions}`, config);
  return json(['check', file, '--order', 'least', ...flags], { host });
}

const TRUTHS = [
  '[k \\in set |-> k] = pair',
  '[k \\in {"a"} |-> one] = [a |-> 1]',
  '[k \\in {} |-> one] = <<>>',
  '(2 :> 2) @@ (one :> 1) @@ (1 :> 5) = pair',
  'Value([set -> set]) = Value(set \\X set)',
  'Value([{"a", "b"} -> set]) = Value([b : set, a : set])',
  '{Value([set -> Nat])} = {Value(Nat \\X Nat)}',
  'Value(Nat \\X set) \\subseteq Value(Seq(Int))',
  '~(Value(SUBSET Nat) \\subseteq Value(Seq(Int)))',
  '\\A a \\in {Nil, "a", TRUE, set, [a |-> 1]} : a \\notin Value(Nat) /\\ a \\notin Value(Seq(Nat))',
  'Cardinality({one, TRUE, "1", Nil, <<one>>, {one}}) = 6',
  'pair # Nil /\\ pair # [a |-> 1] /\\ <<set>> # <<pair>>',
  '[pair EXCEPT ![3] = 1 \\div 0] = pair',
  'Len("aé" \\o "ß") = one + 2 /\\ Tail("éa") = "a" /\\ SubSeq("aéb", 2, 2 * one) = "é"',
  '(0 - 2^70 - one) \\div 2^70 = -2 /\\ (0 - 2^70 - one) % 2^70 = 2^70 - 1 /\\ 7 \\div (-2 * one) = -4',
  '\\E k \\in set : 1 \\div (2 - k) = 1',
  '(CHOOSE k \\in set : 1 \\div (2 - k) = 1) = 1',
  '(CHOOSE a \\in {"zebra", "aardvark"} : one = 1) = "zebra"',
  '(CHOOSE a \\in {<<0, 0>>, 5 :> one} : TRUE) = (5 :> 1)',
  '(CHOOSE k \\in one..10^9 : k > 2) = 3',
  'fib[80 * one] = 23416728348467685',
];

test.each(EVALUATORS)('values have one form, and mix their kinds: %s', async (...flags) => {
  const { invariants } = await checkFormulas(TRUTHS, flags);
  expect(TRUTHS.filter((_, i) => invariants[`F${i}`].holds !== true)).toEqual([]);
});

test.each([
  ['pair + 1 = 2', 'this needs an integer, but the value is <<1, 2>>'],
  ['one < set', 'this needs an integer, but the value is {1, 2}'],
  ['UNION set = {}', 'this needs a set, but the value is 1'],
  ['"ab"[one] = "a"', 'this needs a function, but the value is "ab"'],
  ['pair \\o "a" = pair', 'this needs a sequence, but the value is "a"'],
])('%s is an error', async (formula, message) => {
  const { verdict, errors } = await checkFormulas([formula], []);
  expect([verdict, errors[0].message]).toEqual(['BAD_SPEC', message]);
});

const DEEP = ['Sum(19999 * one) = 199990000', 'Even(5000 * one)', 'fib[3000 * one] % 10 = 0'];

test.each([
  ['the fast evaluator', [], SANITIZED],
  ['the plain evaluator', ['--no-optimise'], SANITIZED],
  ['WebAssembly', [], NODE],
])('recursion goes to its limit in %s', async (_, flags, host) => {
  expect((await checkFormulas(DEEP, flags, host)).verdict).toBe('PROVED');
  for (const formula of ['Sum(20000 * one) > 0', 'Forever(one)', '{Nest(pair, 15000)} # {}'])
    expect((await checkFormulas([formula], flags, host)).stop, formula).toBe('too-large');
});

test('a state that nests without end stops the search', async () => {
  const file = module("VARIABLE x\nInit == x = <<0>>\nNext == x' = <<x>>");
  expect((await json(['check', file])).stop).toBe('too-large');
});

test('the parts of a variable may change their kind', async () => {
  const file = module(`VARIABLE x
Init == x = [p \\in {"a", "b"} |-> <<{}, <<0>>>>]
Next == \\E p \\in DOMAIN x, i \\in 1..2, a \\in {0, {}, <<0>>, [b |-> 0]} : x' = [x EXCEPT ![p][i] = a]`);
  const { reachable_states, stats } = await json(['check', file, '--stats']);
  expect(reachable_states).toBe(4 ** 4);
  expect(stats.shape_restarts + stats.sparse_restarts).toBe(2);
});

test.each(EVALUATORS)('a recursive action keeps the picks of each call: %s', async (...flags) => {
  const file = module(`VARIABLE x
RECURSIVE Digits(_, _)
Digits(k, sum) == IF k = 0 THEN x' = sum ELSE \\E d \\in 0..2 : Digits(k - 1, 3 * sum + d) /\\ d # k
Init == x = -1
Next == Digits(3, 0)`);
  expect((await json(['check', file, ...flags])).reachable_states).toBe(1 + 3 * 2 * 2);
});

// Figures after a fault are those of an unfinished level.
function comparable({ stats, warnings, warning_details, ...result }) {
  return result.stop === 'too-large' ? result.stop : result;
}

test('the evaluators agree on machines that mix kinds', async () => {
  const host = new BatchHost(join(dirname(SANITIZED[0]), 'batch'));
  const verdicts = new Set();
  for (let seed = 1; seed <= 25; seed++) {
    const dice = new Dice(seed);
    const files = mixedMachine(dice);
    const answer = async (flags) =>
      comparable((await host.run(['check', 'm.tla', '--max-steps', 3, ...flags], files)).json);
    const plain = await answer(['--no-optimise']);
    verdicts.add(plain.verdict);
    for (const flags of [randomTuning(dice), ['--tuning', 'split_window=1']])
      expect(await answer(flags), `seed ${seed}`).toEqual(plain);
  }
  await host.close();
  expect([...verdicts]).toEqual(expect.arrayContaining(['BAD_SPEC', 'REFUTED', 'UNDETERMINED']));
});

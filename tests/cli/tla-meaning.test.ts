// What TLA+ means where it differs from a language with values: arguments that are passed by name,
// primes, assignments, and sets that are never listed. TLC confirms each answer if `TLC` is set.

import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import { runTlcWith, TLC } from './support/peers.ts';
import { json, NATIVE, save } from './support/statewalk.ts';

const t = String.raw;

const COUNTER = t`---- MODULE Counter ----
EXTENDS Naturals
CONSTANT Top
VARIABLE n
Up == n < Top /\ n' = n + 1
CanGoUp == ENABLED Up
Spec == n = 0 /\ [][Up]_n /\ WF_n(Up)
====`;

const DEFAULTS = { Init: t`x = 0 /\ y = 0`, Next: 'UNCHANGED <<x, y>>', Inv: 'x = x' };

/** A spec with the variables x and y. What `text` does not define is taken from DEFAULTS. */
function write(text, config = 'INIT Init NEXT Next INVARIANT Inv') {
  const rest = Object.entries(DEFAULTS)
    .filter(([name]) => !new RegExp(`^${name} ==`, 'm').test(text))
    .map(([name, body]) => `${name} == ${body}`);
  const head = 'EXTENDS Integers, Sequences, FiniteSets, TLC\nVARIABLES x, y';
  return save({
    'M.tla': ['---- MODULE M ----', head, text, ...rest, '===='].join('\n'),
    'M.cfg': `${config} CHECK_DEADLOCK FALSE`,
    'Counter.tla': COUNTER,
  });
}

const SPEC = 'SPECIFICATION Spec PROPERTY Claim';

/** A title, the number of states of a spec that holds, its text, and perhaps its configuration. */
const HOLDING = [
  [
    'an argument that is not needed is not evaluated',
    1,
    t`First(s, a) == IF s = <<>> THEN 0 ELSE a
Inv == First(<<>>, Head(<<>>)) = x`,
  ],
  [
    'nor is one of a recursive operator',
    1,
    t`RECURSIVE Last(_, _)
Last(s, head) == IF s = <<>> THEN -1 ELSE IF Len(s) = 1 THEN head ELSE Last(Tail(s), s[2])
RECURSIVE Count(_, _)
Count(s, head) == IF s = <<>> THEN 0 ELSE head + Count(Tail(s), s[2])
Inv == Last(<<>>, Head(<<>>)) = x - 1 /\ Count(<<1, 2, 3>>, 1) = 6`,
  ],
  [
    'a definition in a LET has one value primed and another unprimed',
    3,
    t`Next == LET sum == x + y IN x' = (x + 1) % 3 /\ y' = y /\ sum' # sum`,
  ],
  [
    'a LET is evaluated again for each choice of what it reads',
    3,
    t`Next == LET twice == 2 * x' IN x' \in 0..2 /\ y' = twice
Inv == y = 2 * x`,
  ],
  [
    'and in the initial predicate too',
    3,
    t`Init == LET twice == 2 * x IN x \in 0..2 /\ y = twice
Inv == y = 2 * x`,
  ],
  [
    'branches that assign different variables are completed by what follows',
    3,
    t`Next == (x' = 1 \/ y' = 1) /\ x' \in {0, 1} /\ y' = 1 - x'`,
  ],
  [
    'a universal quantifier may assign',
    2,
    t`Next == \A i \in {1, 2} : IF i = 1 THEN x' = 1 ELSE y' = 2`,
  ],
  [
    'a recursive action may assign at any depth',
    4,
    t`RECURSIVE UpTo(_)
UpTo(n) == x' = n \/ (n > 0 /\ UpTo(n - 1))
Next == UpTo(3) /\ UNCHANGED y`,
  ],
  [
    'operators that call each other may be given a primed argument',
    2,
    t`RECURSIVE Even(_), Odd(_)
Even(n) == n = 0 \/ Odd(n - 1)
Odd(n) == n > 0 /\ Even(n - 1)
Next == x' \in 0..3 /\ (Even(x') = TRUE) /\ Odd(x' + 1) /\ y' = y`,
  ],
  [
    'a recursion may pass through a definition that is not declared recursive',
    1,
    t`RECURSIVE Sum(_)
Rest(n) == Sum(n - 1)
Sum(n) == IF n = 0 THEN 0 ELSE n + Rest(n)
Inv == Sum(x + 4) = 10`,
  ],
  [
    'a local recursion sees the names around it',
    1,
    t`Inv == \A k \in 1..3 : LET RECURSIVE Times(_)
                           step == k + x
                           Times(n) == IF n = 0 THEN 0 ELSE step + Times(n - 1)
                       IN Times(4) = 4 * k`,
  ],
  [
    'a function is evaluated only where it is applied',
    1,
    t`Inverse == [n \in 0..3 |-> 6 \div n]
Pairs[a \in Nat, b \in Nat] == IF a = 0 THEN b ELSE Pairs[a - 1, b + 2]
At(f, k) == f[k]
Inv == Inverse[x + 2] = 3 /\ Pairs[3, x] = 6 /\ At([n \in Nat |-> n + 1], x) = 1`,
  ],
  [
    'an infinite set may be an argument, or lie inside another',
    1,
    t`Has(S, e) == e \in S
Positive == Nat \ {0}
Message == [kind : {"a"}, round : Positive \cup {-1}] \cup [kind : {"b"}, text : STRING]
Inv == /\ Has(Positive, x + 1) /\ ~Has({n \in Int : n < 0}, x)
       /\ {[kind |-> "a", round |-> x - 1], [kind |-> "b", text |-> ""]} \subseteq Message
       /\ [kind |-> "a", round |-> x] \notin Message`,
  ],
  [
    'two vast sets are compared by their form',
    1,
    t`Inv == SUBSET (x..40) \subseteq SUBSET (0..50) /\ ~(SUBSET (x..40) \subseteq SUBSET (1..50))`,
  ],
  [
    'a set that cannot be listed may still narrow one that can',
    1,
    t`Big == {n \in Int : n > 2}
Inv == (x..4) \cap Big = {3, 4} /\ Big \cap (x..3) = {3} /\ (x..4) \ Big = 0..2`,
  ],
  [
    'ENABLED may be primed',
    3,
    t`Up == x < 2 /\ x' = x + 1
Init == x = 0 /\ y = TRUE
Next == Up /\ y' = (x' < 2)
Spec == Init /\ [][Next]_<<x, y>>
Claim == [][y' = (ENABLED Up)']_<<x, y>>`,
    SPEC,
  ],
  [
    'an instance with a parameter has a substitution for each argument',
    9,
    t`C(i) == INSTANCE Counter WITH n <- x[i], Top <- 2
Init == x = <<0, 0>> /\ y = 0
Next == \E i \in 1..2 : x[i] < 2 /\ x' = [x EXCEPT ![i] = @ + 1] /\ y' = y
Spec == Init /\ [][Next]_<<x, y>> /\ WF_x(Next)
Claim == \A i \in 1..2 : C(i)!Spec`,
    SPEC,
  ],
  [
    "an instance's ENABLED is about its own variable, whatever that stands for",
    1,
    t`C == INSTANCE Counter WITH n <- 2 * x, Top <- 1
Inv == C!CanGoUp`,
  ],
];

describe.for(HOLDING)('%s', ([, states, text, config]) => {
  test('with either evaluator', async () => {
    for (const flags of [[], ['--no-optimise']]) {
      const { verdict, reachable_states, error } = await json([
        'check',
        write(text, config),
        ...flags,
      ]);
      expect([verdict, reachable_states, error]).toEqual(['PROVED', states, undefined]);
    }
  });

  test('in TLC', needs('tlc'), async () => {
    const got = await runTlcWith(TLC, dirname(write(text, config)), 'M');
    expect(got, got.output).toMatchObject({ outcome: 'holds', states });
  });
});

test('composed actions pass through a state that is neither counted nor checked', async () => {
  const text = t`Up == x < 6 /\ x' = x + 1 /\ y' = y
Next == Up \cdot Up
Inv == x % 2 = 0
Init == x = 0 /\ y = 0
Spec == Init /\ [][Next]_<<x, y>> /\ WF_x(Next)
Claim == [][Up \cdot Up]_x /\ <>(x = 6)`;
  const result = await json(['check', write(text, `${SPEC} INVARIANT Inv`)]);
  expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 4]);
});

test('a specification of no variables has only its assumptions checked', async () => {
  const module = '---- MODULE M ----\nASSUME 1 \\in {1}\nSpec == [][TRUE]_<<>>\n====';
  const file = save({ 'M.tla': module, 'M.cfg': 'SPECIFICATION Spec' });
  expect((await json(['check', file])).verdict).toBe('PROVED');
});

test.for([
  [
    t`Inv == \E <<a, b>> \in {<<1, 2, x>>} : a < b`,
    '<<1, 2, 0>> is not a tuple with an item for each',
  ],
  [t`Inv == [n \in Nat |-> n][x - 1] = 0`, 'is applied to -1, outside its domain'],
  [t`Inv == \E n : n = x`, 'ranges over all values'],
  [t`Inv == CASE x = 1 -> TRUE`, 'no arm of this CASE applies'],
  [
    t`Good == x' = 1 /\ y' = 1
Forgetful(n) == x' = n
Next == Good \/ \E n \in 1..2 : Forgetful(n)`,
    'M.tla:5:1: `Forgetful` gives no value to the variable `y`',
  ],
  [
    t`RECURSIVE Walk(_, _, _)
Walk(a, b, n) == IF n = 0 THEN a' = 1 ELSE Walk(b, a, n - 1)
Next == x' = 1 /\ y' = 2 /\ Walk(x, y, 2)`,
    'primes a parameter that changes from call to call',
  ],
])('%s is an error', async ([text, message]) => {
  const { verdict, error } = await json(['check', write(text)]);
  expect(verdict).toBe('BAD_SPEC');
  expect(error).toContain(message);
});

test('definitions that double at each level are refused quickly, or shared', async () => {
  const levels = (make) => Array.from({ length: 40 }, (_, i) => make(i + 1)).join('\n');
  const shared = `D0 == x\n${levels((i) => `D${i} == D${i - 1} + D${i - 1}`)}\nInv == D12 = 0`;
  expect((await json(['check', write(shared)])).verdict).toBe('PROVED');
  const doubled = levels((i) => `D${i}(F(_)) == D${i - 1}(F) + D${i - 1}(F)`);
  const expanded = `D0(F(_)) == F(x)\n${doubled}\nInv == D40(LAMBDA n : n) = 0`;
  expect((await json(['check', write(expanded)], { host: NATIVE })).errors[0].code).toBe('LIMIT');
});

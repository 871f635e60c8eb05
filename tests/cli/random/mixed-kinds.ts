// Random TLA+ machines whose values are now and then of the wrong kind, or change their kind.

import type { Dice } from './dice.ts';

// In a template, `%` and a letter stand for an expression: a Boolean, an integer, a set of integers,
// a sequence, a function, a record, or anything. A capital also sees the bound name `$`.
const TEMPLATES = {
  b: [
    '%i = %i',
    '%i < %i',
    '%i # %i',
    '%a = Nil',
    '%s = %s',
    '%q = %f',
    '%r # %r',
    '<<%a>> = <<%a>>',
    '~%b',
    '%b /\\ %b',
    '%b \\/ %b',
    '%b => %b',
    '%a \\in %s',
    '%a \\in mixed',
    '%a \\in DOMAIN %f',
    '%s \\subseteq %s',
    '%a \\in Id(%v)',
    'Id(%v) \\subseteq Id(%v)',
    '%a \\in %v',
    '\\E $ \\in %s : %B',
    '\\A $ \\in %s : %B',
    '\\E $ \\in s : f[$] > %I',
    '\\A $ \\in s : 2 \\div (3 - $) < %I',
    '\\E $ \\in {k \\in s : k # n} : %B',
    '\\A $ \\in Low : 2 \\div (2 - $) > 0 /\\ $ # 1',
    '\\E $ \\in Low : $ = 1 \\/ 1 \\div (2 - $) = 0',
    '\\E $ \\in s \\cup {%i} : $ = 2',
    '\\E $ \\in mixed : $ = Nil \\/ $ > %i',
    "ENABLED (\\E $ \\in %s : n' = %I /\\ %B /\\ n' > 0)",
  ],
  i: [
    '(%i + %i) % 4',
    '%i - %i',
    '%i \\div 2',
    'Cardinality(%s)',
    'Len(%q)',
    'Len("aé" \\o "b")',
    'f[1 + (%i % 3)]',
    '%r.a',
    'IF %b THEN %i ELSE %i',
    'LET $ == %i IN %I + $',
    'CHOOSE $ \\in %s \\cup {0} : $ = 0 \\/ %B',
    'CHOOSE $ \\in 0..3 : $ >= n /\\ 6 \\div (4 - $) > 0',
    'Sum(%s)',
    'Ping(%i % 4, %i)',
    'LET g$[$ \\in 0..4] == IF $ < 2 THEN %I ELSE g$[$ - 1] + g$[$ - 2] IN g$[4] % 4',
    'CASE %b -> %i [] OTHER -> %i',
  ],
  s: [
    '{%i, %i}',
    '1..(%i % 4)',
    '%s \\cup %s',
    '%s \\cap %s',
    '%s \\ {%i}',
    's \\cup {1 + (%i % 3)}',
    '{$ \\in %s : %B}',
    '{%I : $ \\in %s}',
    '{$ \\in Low : $ > 1}',
    '{$ \\in (s \\ {%i}) \\cup {%i} : $ # 2}',
    'DOMAIN %q',
    'UNION {%s, %s}',
    'CHOOSE $ \\in SUBSET %s : Cardinality($) # n + 1',
  ],
  q: [
    '<<%i, %i>>',
    'Append(%q, %i)',
    '%q \\o %q',
    'Tail(Append(%q, 0))',
    'SubSeq(%q \\o <<1>>, 1, %i % 2)',
    'SelectSeq(%q, LAMBDA $ : %B)',
    '[%q EXCEPT ![%i] = %i]',
  ],
  f: ['[$ \\in %s |-> %I]', '[f EXCEPT ![%i] = (@ + 1) % 3]', '%f @@ %f', '(%a :> %i) @@ %f', '%q'],
  r: [
    '[a |-> %i, b |-> %s]',
    '[a |-> %i]',
    '[%r EXCEPT !.a = %i]',
    '[%r EXCEPT !.b = @ \\cup {%i}]',
    '[$ \\in {"a", "c"} |-> %i]',
  ],
  a: ['%b', '%i', '%s', '%q', '%f', '%r', '<<%a, %a>>', '{%a, %a}'],
  v: [
    'SUBSET %v',
    'Seq(%v)',
    '%v \\X %v',
    '[%s -> %v]',
    '[a : %v, b : %v]',
    '[{"a", "b"} -> %v]',
    '%s',
  ],
};

const LEAVES = {
  b: ['TRUE', 'FALSE', 'n > 1', 'n \\in s', 'f[2] = 0'],
  i: ['0', '1', '2', '3', 'n', 'f[1]', 'r.a'],
  s: ['s', 's', 'Low', '{}', '1..3', '{2}'],
  q: ['q', '<<>>', '<<1>>'],
  f: ['f', 'q'],
  r: ['r'],
  a: ['u', 'Nil', '"a"', 'n', 's', 'r', 'mixed', '2^40'],
  v: ['Nat', 'Int', '0..3', '{"a", Nil}'],
};

const ASSIGNED = { n: 'i', s: 's', f: 'f', q: 'q', r: 'r', u: 'a', mixed: 'm' };

const PREAMBLE = `EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANT Nil
VARIABLES ${Object.keys(ASSIGNED).join(', ')}
Low == {k \\in s : k < 3 \\/ k = n}
RECURSIVE Swap(_, _, _), Sum(_), Ping(_, _), Pong(_)
Swap(x, y, k) == IF k = 0 THEN x ELSE Swap(y, x, k - 1)
Id(x) == Swap(0, x, 1)
Sum(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE y \\in S : TRUE IN (Sum(S \\ {x}) + x) % 4
Ping(k, t) == IF k <= 0 THEN t ELSE LET rest == Pong(k - 1) IN IF rest > k THEN k ELSE rest + t
Pong(k) == IF \\E j \\in s : j <= k /\\ Ping(k - j, 1) > 0 THEN k ELSE n
Init == /\\ n \\in 0..1 /\\ s = {n + 1} /\\ f = [k \\in 1..3 |-> n] /\\ q = <<0>>
        /\\ r = [a |-> 0, b |-> {}] /\\ u = <<s, Nil>> /\\ mixed = {Nil}`;

export function mixedMachine(dice: Dice) {
  const slips = dice.pick([0, 0, 0.01, 0.05]);
  let names = 0;

  function expression(kind: string, depth: number, integers: string[]): string {
    const sort = dice.chance(slips) ? 'a' : kind;
    if (depth === 0 || dice.chance(0.2))
      return `(${dice.pick(sort === 'i' ? [...LEAVES.i, ...integers] : LEAVES[sort])})`;
    const name = `x${++names}`;
    const text = dice
      .pick(TEMPLATES[sort])
      .replaceAll('$', name)
      .replaceAll(/%([a-z])/gi, (_, letter) => {
        const inner = letter.toLowerCase();
        return expression(
          inner,
          depth - 1,
          inner === letter ? integers : [...integers, name, name],
        );
      });
    return `(${text})`;
  }

  function assignment(variable: string, integers: string[]) {
    const kind = ASSIGNED[variable];
    if (kind === 'm') return `mixed' = mixed \\cup {${expression('a', 1, integers)}}`;
    const value = () => expression(kind, 2, integers);
    if (dice.chance(0.15)) return `${variable}' \\in {${value()}, ${value()}}`;
    // The second conjunct assigns on one way, and tests on the other.
    if (dice.chance(0.15))
      return `(${variable}' = ${value()} \\/ ${expression('b', 1, integers)}) /\\ ${variable}' = ${variable}`;
    return `${variable}' = ${value()}`;
  }

  function action() {
    const integers = dice.chance(0.6) ? ['p'] : [];
    const source = integers.length > 0 && expression('s', 1, []);
    const parts = dice.times(0, 2, () => expression('b', 2, integers));
    if (dice.chance(0.4)) parts.unshift(`n = ${dice.below(3)}`);
    for (const variable of Object.keys(ASSIGNED)) {
      parts.push(dice.chance(0.3) ? assignment(variable, integers) : `UNCHANGED ${variable}`);
      if (variable === 'n' && dice.chance(0.4)) integers.push(dice.pick(["n'", 'later']));
      if (variable === 's' && dice.chance(0.3)) integers.push("Cardinality(Low')");
    }
    const body = `LET soon == n' later == (soon + 1) % 4 IN ${parts.join(' /\\ ')}`;
    return source ? `(\\E p \\in ${source} : ${body})` : `(${body})`;
  }

  const grow = `(\\E p \\in 1..3 : s' \\in {s \\cup {p}, s \\ {p}} /\\ n' = p /\\ UNCHANGED <<f, q, r, u, mixed>>)`;
  const next = [...dice.times(1, 4, action), grow].join('\n  \\/ ');
  const invariant = `${expression('b', 3, [])} \\/ ${dice.pick(['TRUE', 'n < 3', 'Len(q) < 3'])}`;
  const [before, after] = dice.times(2, 2, () => expression('b', 2, []));
  const step = `[][${before} \\/ ${after.includes('ENABLED') ? 'TRUE' : `${after}'`} \\/ Cardinality(Low') < 3]_s`;
  const property = dice.chance(0.4) ? 'PROPERTY Step' : '';
  return {
    'm.tla': `---- MODULE m ----\n${PREAMBLE}\nNext ==\n  \\/ ${next}\nInv == ${invariant}\nStep == ${step}\n====\n`,
    'm.cfg': `CONSTANT Nil = Nil INIT Init NEXT Next INVARIANT Inv ${property}`,
  };
}

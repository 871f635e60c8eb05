// Random TLA+ expressions. Each has a value: whatever could fail is guarded, or is never needed.

import type { Dice } from './dice.ts';

export const BOOL = { kind: 'bool' };
/** An integer from 0 to 2. */
export const SMALL = { kind: 'small' };
const COLOUR = { kind: 'colour' };
export const NODE = { kind: 'node' };
/** A small integer, or the model value Nil. */
const MAYBE = { kind: 'maybe' };
const INDEX = { kind: 'index' };
export const setOf = (item) => ({ kind: 'set', item });

const SCALARS = [BOOL, SMALL, SMALL, COLOUR, NODE, MAYBE, INDEX];
const DOMAINS = [SMALL, COLOUR, NODE, INDEX, BOOL];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** What the expressions use. The strings are in neither alphabetical order nor its reverse. */
export const PRELUDE = String.raw`Colour == {"red", "amber", "green"}
Cap(s) == IF Len(s) > 2 THEN SubSeq(s, 1, 2) ELSE s
Unless(c, a, b) == IF c THEN a ELSE b
Twice(F(_), a) == F(F(a))
RECURSIVE Reduce(_, _, _)
Reduce(F(_, _), S, total) ==
  IF S = {} THEN total ELSE LET m == CHOOSE m \in S : TRUE IN Reduce(F, S \ {m}, F(total, m))
RECURSIVE IsEven(_), IsOdd(_)
IsEven(n) == IF n = 0 THEN TRUE ELSE IsOdd(n - 1)
IsOdd(n) == n # 0 /\ IsEven(n - 1)
Fib[n \in Nat] == IF n < 2 THEN n ELSE Fib[n - 1] + Fib[n - 2]`;

export function randomType(dice: Dice, depth) {
  if (depth === 0 || dice.chance(0.35)) return dice.pick(SCALARS);
  const inner = () => randomType(dice, dice.chance(0.7) ? 0 : depth - 1);
  return dice.pick([
    () => setOf(inner()),
    () => ({ kind: 'seq', item: inner() }),
    () => ({ kind: 'function', key: dice.pick(DOMAINS), item: inner() }),
    () => ({ kind: 'record', parts: [inner(), inner()] }),
    () => ({ kind: 'tuple', parts: [inner(), inner()] }),
  ])();
}

const SCALAR_SETS = {
  bool: 'BOOLEAN',
  small: '(0..2)',
  colour: 'Colour',
  node: 'Node',
  maybe: '((0..2) \\cup {Nil})',
  index: '(1..2)',
};

/** A set that has every value of the type. It may be infinite. */
export function typeSet(type) {
  const [first, second] = (type.parts ?? [type.item]).map((part) => part && typeSet(part));
  return (
    SCALAR_SETS[type.kind] ??
    {
      set: `(SUBSET ${first})`,
      seq: `Seq(${first})`,
      function: `[${SCALAR_SETS[type.key?.kind]} -> ${first}]`,
      record: `[right : ${first}, left : ${second}]`,
      tuple: `(${first} \\X ${second})`,
    }[type.kind]
  );
}

const FIELDS = ['right', 'left'];
const UNDEFINED = '(CHOOSE none \\in {} : TRUE)';

export class Expressions {
  #names = 0;
  /** Each has a name, the types of its parameters, and its own type. */
  operators = [];
  dice: Dice;

  constructor(dice) {
    this.dice = dice;
  }

  name(stem) {
    return `${stem}${++this.#names}`;
  }

  /** `scope` lists what may be used, each as its text and its type. */
  make(type, scope, depth) {
    const { dice } = this;
    const paths = scope.flatMap((known) => this.#paths(known, type, scope, depth));
    if (paths.length > 0 && dice.chance(depth <= 0 ? 0.85 : 0.25)) return dice.pick(paths)();
    if (depth <= 0) return this.literal(type);
    const ways = dice.chance(0.25) ? this.#anyType : this[`${type.kind}Ways`];
    return dice.pick(ways.call(this, type, scope, depth - 1))();
  }

  literal(type) {
    const { dice } = this;
    const items = () => dice.times(0, 2, () => this.literal(type.item)).join(', ');
    const [first, second] = (type.parts ?? []).map((part) => this.literal(part));
    return {
      bool: () => dice.pick(['TRUE', 'FALSE']),
      small: () => dice.pick(['0', '1', '2']),
      index: () => dice.pick(['1', '2']),
      colour: () => dice.pick(['"red"', '"amber"', '"green"']),
      node: () => dice.pick(['First', 'Second']),
      maybe: () => dice.pick(['Nil', '0', '2']),
      set: () => `{${items()}}`,
      seq: () => `<<${items()}>>`,
      function: () =>
        `[${this.name('k')} \\in ${typeSet(type.key)} |-> ${this.literal(type.item)}]`,
      record: () => `[left |-> ${second}, right |-> ${first}]`,
      tuple: () => `<<${first}, ${second}>>`,
    }[type.kind]();
  }

  /** The ways to reach a value of the wanted type inside a known one. */
  #paths({ text, type }, wanted, scope, depth) {
    if (same(type, wanted)) return [() => text];
    const within = (part, step) =>
      this.#paths({ text: '§', type: part }, wanted, scope, depth).map(
        (rest) => () => rest().replace('§', () => `${text}${step()}`),
      );
    if (type.kind === 'function') {
      const keys = scope.filter((known) => same(known.type, type.key));
      const key = () =>
        depth > 0 ? this.make(type.key, scope, depth - 1) : this.make(type.key, keys, 0);
      return within(type.item, () => `[${key()}]`);
    }
    return (type.parts ?? []).flatMap((part, i) =>
      within(part, () => (type.kind === 'tuple' ? `[${i + 1}]` : `.${FIELDS[i]}`)),
    );
  }

  /** A binder such as `x \in S`, and the scope inside it. */
  bound(scope, depth, item = randomType(this.dice, 1)) {
    const isWhole = SCALAR_SETS[item.kind] && this.dice.chance(0.5);
    const set = isWhole ? typeSet(item) : this.make(setOf(item), scope, depth);
    const isSplit = item.kind === 'tuple' && this.dice.chance(0.6);
    const names = (isSplit ? item.parts : [item]).map((type) => ({ text: this.name('b'), type }));
    const pattern = isSplit ? `<<${names[0].text}, ${names[1].text}>>` : names[0].text;
    return { text: `${pattern} \\in ${set}`, set, scope: [...scope, ...names] };
  }

  #lambda(parameters, type, scope, depth) {
    const names = parameters.map((each) => ({ text: this.name('p'), type: each }));
    const body = this.make(type, [...scope, ...names], depth);
    return { names: names.map(({ text }) => text).join(', '), body };
  }

  #anyType(type, scope, depth) {
    const { dice } = this;
    const make = (of = type, within = scope) => this.make(of, within, depth);
    const other = randomType(dice, 1);
    const name = this.name('d');
    const callable = this.operators.filter((operator) => same(operator.type, type));
    return [
      () => `(IF ${make(BOOL)} THEN ${make()} ELSE ${make()})`,
      () => `(CASE ${make(BOOL)} -> ${make()} [] ${make(BOOL)} -> ${make()} [] OTHER -> ${make()})`,
      () =>
        `(LET ${name} == ${make(other)} IN ${make(type, [...scope, { text: name, type: other }])})`,
      () => {
        const { names, body } = this.#lambda([other], type, scope, depth);
        return `(LET ${name}(${names}) == ${body} IN ${name}(${make(other)}))`;
      },
      () => {
        const key = dice.pick(DOMAINS);
        const { names, body } = this.#lambda([key], type, scope, depth);
        return `(LET ${name}[${names} \\in ${typeSet(key)}] == ${body} IN ${name}[${make(key)}])`;
      },
      () => {
        const before = { text: `${name}[${name}n - 1]`, type };
        const step = make(type, [...scope, before, before]);
        const body = `IF ${name}n = 0 THEN ${make()} ELSE ${step}`;
        return `(LET ${name}[${name}n \\in 0..2] == ${body} IN ${name}[${make(SMALL)}])`;
      },
      () => {
        const seq = make({ kind: 'seq', item: type });
        const item = dice.pick([`Head(${name})`, `${name}[Len(${name})]`]);
        return `(LET ${name} == ${seq} IN Unless(${name} = <<>>, ${make()}, ${item}))`;
      },
      () => {
        const { names, body } = this.#lambda([type], BOOL, scope, depth);
        const test = `${names} \\in ${name} : ${body}`;
        return `(LET ${name} == ${make(setOf(type))} IN IF \\E ${test} THEN CHOOSE ${test} ELSE ${make()})`;
      },
      () => {
        const { names, body } = this.#lambda([type], type, scope, depth);
        return `Twice(LAMBDA ${names} : ${body}, ${make()})`;
      },
      () => {
        const { names, body } = this.#lambda([type, other], type, scope, depth);
        return `Reduce(LAMBDA ${names} : ${body}, ${make(setOf(other))}, ${make()})`;
      },
      () => `Unless(TRUE, ${make()}, ${UNDEFINED})`,
      ...callable.flatMap(({ text, parameters }) => {
        const call = () =>
          parameters.length > 0
            ? `${text}(${parameters.map((each) => make(each)).join(', ')})`
            : text;
        return [call, call, call];
      }),
    ];
  }

  #integer(scope, depth) {
    const { dice } = this;
    if (depth <= 0) return this.make(dice.pick([SMALL, INDEX]), scope, 0);
    const inner = () => this.#integer(scope, depth - 1);
    const collection = (kind) => this.make({ kind, item: randomType(dice, 1) }, scope, depth - 1);
    return dice.pick([
      () => `(${inner()} ${dice.pick(['+', '+', '-', '*'])} ${inner()})`,
      () => `(${inner()} + 1)`,
      () => `(${inner()} ${dice.pick(['\\div', '%'])} ${dice.pick([2, 3])})`,
      () => `(-${inner()})`,
      () => `Cardinality(${collection('set')})`,
      () => `Len(${collection('seq')})`,
      () => `Fib[${this.make(SMALL, scope, depth - 1)} + 3]`,
      () => `(2 ^ ${this.make(SMALL, scope, depth - 1)})`,
    ])();
  }

  boolWays(_type, scope, depth) {
    const { dice } = this;
    const make = (of = BOOL, within = scope) => this.make(of, within, depth);
    const other =
      dice.chance(0.6) && scope.length > 0 ? dice.pick(scope).type : randomType(dice, 2);
    const integer = () => this.#integer(scope, depth);
    const vast = [
      '(Nat \\ {1})',
      '{n \\in Int : n % 2 = 0}',
      '(Nat \\cup {-1})',
      '(Int \\cap (1..4))',
    ];
    const compare = () => `(${make(other)} ${dice.pick(['=', '#', '/=', '≠'])} ${make(other)})`;
    return [
      compare,
      compare,
      () => `(${make()} ${dice.pick(['/\\', '\\/', '=>', '<=>', '∧', '\\lor'])} ${make()})`,
      () => `(~${make()})`,
      () => `(${integer()} ${dice.pick(['<', '>', '<=', '=<', '>=', '\\geq'])} ${integer()})`,
      () => `(${make(other)} ${dice.pick(['\\in', '\\notin', '∈'])} ${make(setOf(other))})`,
      () => `(${make(setOf(other))} \\subseteq ${make(setOf(other))})`,
      () => `(${integer()} \\in ${dice.pick(vast)})`,
      () => `(${make(other)} \\in ${this.#lazySet(other, scope, depth)})`,
      () => `IsEven(${make(SMALL)})`,
      () => {
        const first = this.bound(scope, depth);
        const second = this.bound(scope, depth);
        const isDouble = dice.chance(0.3);
        const inner = isDouble
          ? [...first.scope, ...second.scope.slice(scope.length)]
          : first.scope;
        const bounds = isDouble ? `${first.text}, ${second.text}` : first.text;
        return `(${dice.pick(['\\A', '\\E'])} ${bounds} : ${make(BOOL, inner)})`;
      },
    ];
  }

  /** A set of some values of the type, which is built by the operators that TLC does not list. */
  #lazySet(type, scope, depth) {
    const inner = (of) => this.#lazySet(of, scope, depth - 1);
    if (type.kind === 'set') return `(SUBSET ${this.make(type, scope, depth)})`;
    if (type.kind === 'seq') return `Seq(${inner(type.item)})`;
    if (type.kind === 'function') return `[${typeSet(type.key)} -> ${inner(type.item)}]`;
    if (type.kind === 'record')
      return `[left : ${inner(type.parts[1])}, right : ${inner(type.parts[0])}]`;
    if (type.kind === 'tuple') return `(${inner(type.parts[0])} \\X ${inner(type.parts[1])})`;
    return this.dice.chance(0.5) ? typeSet(type) : this.make(setOf(type), scope, depth);
  }

  smallWays(_type, scope, depth) {
    return [() => `(${this.#integer(scope, depth + 1)} % 3)`];
  }

  indexWays(_type, scope, depth) {
    return [() => `((${this.#integer(scope, depth + 1)} % 2) + 1)`];
  }

  maybeWays(_type, scope, depth) {
    return [() => 'Nil', () => this.make(SMALL, scope, depth)];
  }

  colourWays(type, scope, depth) {
    const name = this.name('c');
    const other = () => this.make(type, scope, depth);
    return [() => `(CHOOSE ${name} \\in ${typeSet(type)} : ${name} # ${other()})`];
  }

  nodeWays(type, scope, depth) {
    return this.colourWays(type, scope, depth);
  }

  setWays(type, scope, depth) {
    const { dice } = this;
    const { item } = type;
    const make = (of = type, within = scope) => this.make(of, within, depth);
    const ways = [
      () => `{${dice.times(1, 3, () => make(item)).join(', ')}}`,
      () => `(${make()} ${dice.pick(['\\cup', '\\union', '\\'])} {${make(item)}})`,
      () => `(${make()} ${dice.pick(['\\cup', '\\cap', '\\'])} ${make()})`,
      () => {
        const bound = this.bound(scope, depth, item);
        return `{${bound.text} : ${make(BOOL, bound.scope)}}`;
      },
      () => {
        const bound = this.bound(scope, depth);
        // Brackets keep `{x \in S : ...}` from being read as a filter.
        return `{(${make(item, bound.scope)}) : ${bound.text}}`;
      },
      () => {
        const bound = this.bound(scope, depth);
        return `(UNION {${make(type, bound.scope)} : ${bound.text}})`;
      },
    ];
    const few = (of) => `{${make(of)}, ${make(of)}}`;
    if (item.kind === 'small') ways.push(() => `(${make(SMALL)}..${make(SMALL)})`);
    if (item.kind === 'index') ways.push(() => `(DOMAIN ${make({ kind: 'seq', item: SMALL })})`);
    if (item.kind === 'set') ways.push(() => `(SUBSET ${few(item.item)})`);
    if (item.kind === 'tuple') ways.push(() => `(${few(item.parts[0])} \\X ${few(item.parts[1])})`);
    if (item.kind === 'record')
      ways.push(() => `[right : ${few(item.parts[0])}, left : ${few(item.parts[1])}]`);
    if (item.kind === 'function') ways.push(() => `[${typeSet(item.key)} -> ${few(item.item)}]`);
    return ways;
  }

  #except(type, step, part, scope, depth) {
    const old = { text: '@', type: part };
    const outer = scope.filter(({ text }) => text !== '@');
    const value = this.make(part, [...outer, old, old], depth);
    return `[${this.make(type, scope, depth)} EXCEPT !${step} = ${value}]`;
  }

  seqWays(type, scope, depth) {
    const make = (of = type) => this.make(of, scope, depth);
    const name = this.name('s');
    return [
      () => `Cap(Append(${make()}, ${make(type.item)}))`,
      () => `Cap(${make()} \\o ${make()})`,
      () => `Tail(Append(${make()}, ${make(type.item)}))`,
      () => `(LET ${name} == ${make()} IN SubSeq(${name}, 2, Len(${name})))`,
      () => this.#except(type, `[${make(INDEX)}]`, type.item, scope, depth),
      () => `[${name} \\in 1..${make(SMALL)} |-> ${make(type.item)}]`,
      () => {
        const { names, body } = this.#lambda([type.item], BOOL, scope, depth);
        return `SelectSeq(${make()}, LAMBDA ${names} : ${body})`;
      },
    ];
  }

  functionWays(type, scope, depth) {
    const make = (of = type) => this.make(of, scope, depth);
    const change = () => this.#except(type, `[${make(type.key)}]`, type.item, scope, depth);
    return [
      change,
      change,
      () => `((${make(type.key)} :> ${make(type.item)}) @@ ${make()})`,
      () => {
        const { names, body } = this.#lambda([type.key], type.item, scope, depth);
        return `[${names} \\in ${typeSet(type.key)} |-> ${body}]`;
      },
    ];
  }

  recordWays(type, scope, depth) {
    const [first, second] = type.parts.map((part) => () => this.make(part, scope, depth));
    const i = this.dice.below(2);
    return [
      () => `[right |-> ${first()}, left |-> ${second()}]`,
      () => `("left" :> ${second()} @@ "right" :> ${first()})`,
      () => this.#except(type, `.${FIELDS[i]}`, type.parts[i], scope, depth),
    ];
  }

  tupleWays(type, scope, depth) {
    const [first, second] = type.parts.map((part) => () => this.make(part, scope, depth));
    const i = this.dice.below(2);
    return [
      () => `<<${first()}, ${second()}>>`,
      () => `(2 :> ${second()} @@ 1 :> ${first()})`,
      () => this.#except(type, `[${i + 1}]`, type.parts[i], scope, depth),
    ];
  }
}

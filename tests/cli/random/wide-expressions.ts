// The rest of the language: more types, builtins called by name, operators that take operators,
// lazy sets of any size, and integers around the edges of their representations.

import { Expressions } from './expressions.ts';
import {
  BOOL,
  INT,
  listOf,
  mapOf,
  optionOf,
  pairOf,
  randomType,
  recordOf,
  STR,
  setOf,
} from './types.ts';

export const EXTRAS = `
module extras {
  type Result[a, e] = Ok(a) | Err(e)
  type Colour = Red | Green | Blue
  type Table[k, v] = k -> v
  pure def mapOk(r: Result[a, e], f: a => b): Result[b, e] =
    match r { | Ok(v) => Ok(f(v)) | Err(e) => Err(e) }
  pure def settle(r: Result[a, e], ok: a => b, err: e => b): b =
    match r { | Ok(v) => ok(v) | Err(e) => err(e) }
  pure def without(m: Table[k, v], key: k): Table[k, v] =
    m.keys().exclude(Set(key)).mapBy(other => m.get(other))
  pure def mapValues(m: k -> a, f: a => b): k -> b = m.keys().mapBy(key => f(m.get(key)))
  pure def composed(f, g, v) = f(g(v))
  pure def flipped(f, p, q) = f(q, p)
  pure def nested(f, p, q, r) = f(p, f(q, r))
  pure def withA(r: { a: t | rest }, v: t): { a: t | rest } = { ...r, a: v }
  pure def same(v) = v
  pure def turned(c: Colour): Colour = match c { | Red => Green | Green => Blue | _ => Red }
  pure def fifth(p, q, r, s, t) = if (Set(p, q).exists(v => v == r or v == s)) t else same(t)
}`;

export const COLOUR = { kind: 'colour', text: 'Colour' };
const UNIT = { kind: 'unit', text: '()' };
const resultOf = (a, b) => ({ kind: 'result', a, b, text: `Result[${a.text}, ${b.text}]` });
const tripleOf = (a) => ({ kind: 'triple', a, text: `(int, ${a.text}, bool)` });

/** Where an integer stops fitting a value's word, a limb, or a machine word. */
export const EDGES = [30, 30, 30, 31, 32, 53, 63, 64, 96, 256].flatMap((bits) => [
  2n ** BigInt(bits),
  -(2n ** BigInt(bits)),
]);

export function wideType(dice, depth) {
  if (depth === 0) return dice.chance(0.2) ? COLOUR : randomType(dice, 0);
  const inner = () => wideType(dice, dice.chance(0.5) ? depth - 1 : 0);
  return dice.pick([
    () => setOf(inner()),
    () => setOf(inner()),
    () => listOf(inner()),
    () => optionOf(inner()),
    () => mapOf(INT, inner()),
    () => mapOf(inner(), inner()),
    () => pairOf(inner(), inner()),
    () => recordOf(inner(), inner()),
    () => resultOf(inner(), dice.chance(0.3) ? UNIT : inner()),
    () => tripleOf(inner()),
  ])();
}

export class WideExpressions extends Expressions {
  /** The chance that an integer literal is at an edge. */
  edginess = 0;

  of(type, depth) {
    if (depth <= 0 || !this.dice.chance(0.3)) return super.of(type, depth);
    const own = this.#specific(type, depth - 1).filter(Boolean);
    const makers = own.length > 0 && this.dice.chance(0.7) ? own : this.#general(type, depth - 1);
    return `(${this.dice.pick(makers.filter(Boolean))()})`;
  }

  literal(type, depth) {
    const { dice } = this;
    const of = (inner) => this.of(inner, depth);
    if (type === INT && dice.chance(this.edginess))
      return `(${dice.pick(EDGES) + BigInt(dice.below(3) - 1)})`;
    if (type === STR && !this.hasNames && dice.chance(0.2))
      // None is so near another as to pass for its misspelling.
      return dice.pick(['""', '"abc"', '"abdx"', '"abezz"']);
    if (type === COLOUR) return dice.pick(['Red', 'Green', 'Blue']);
    if (type === UNIT) return '()';
    if (type.kind === 'triple') return `(${of(INT)}, ${of(type.a)}, ${of(BOOL)})`;
    if (type.kind === 'result')
      return dice.chance(0.6) ? `Ok(${of(type.a)})` : `Err(${of(type.b)})`;
    return super.literal(type, depth);
  }

  /** A set of a few members, which is not built until it must be. */
  lazySet(item) {
    const few = (inner) => (this.dice.chance(0.4) ? this.lazySet(inner) : this.#pair(inner));
    const made = {
      int: () => {
        const start = this.of(INT, 0);
        return `${start}.to(${start} + ${this.dice.below(3)} - wrap(${this.of(INT, 0)}) % 2)`;
      },
      bool: () => 'Bool',
      set: () => `${this.#pair(item.item)}.powerset()`,
      pair: () => `tuples(${few(item.a)}, ${this.#pair(item.b)})`,
      triple: () => `tuples(0.to(1), ${this.#pair(item.a)}, Bool)`,
      map: () => `${this.#pair(item.key)}.setOfMaps(${this.#pair(item.item)})`,
      list: () => `${few(item.item)}.allListsUpTo(1)`,
    }[item.kind];
    return made?.() ?? this.#pair(item);
  }

  /** A set that may be far too large to list. */
  vastSet(item) {
    const vast = (inner) => (this.dice.chance(0.3) ? this.lazySet(inner) : this.vastSet(inner));
    const made = {
      int: () =>
        this.dice.pick([
          () => this.dice.pick(['Nat', 'Int']),
          () => `${this.of(INT, 0)}.to(2^${this.dice.pick([26, 32, 64, 300])})`,
          () => `${vast(INT)}.intersect(${vast(INT)})`,
        ])(),
      set: () => `${vast(item.item)}.powerset()`,
      pair: () => `tuples(${vast(item.a)}, ${vast(item.b)})`,
      map: () => `${this.lazySet(item.key)}.setOfMaps(${vast(item.item)})`,
      list: () => `${vast(item.item)}.${this.dice.pick(['allLists()', 'allListsUpTo(2)'])}`,
    }[item.kind];
    return made?.() ?? this.lazySet(item);
  }

  #pair(item) {
    return `Set(${this.of(item, 0)}, ${this.of(item, 0)})`;
  }

  #general(type, depth) {
    const of = (inner) => this.of(inner, depth);
    const lambda = (from, to) => this.lambda(from, to, depth);
    const other = this.known(() => true)?.type ?? INT;
    const result = this.someType('result', (a) => resultOf(a, STR));
    const triple = this.someType('triple', tripleOf);
    const name = this.fresh('f');
    return [
      () => `ite(${of(BOOL)}, ${of(type)}, ${of(type)})`,
      () => `${of(result)}.settle(${lambda([result.a], type)}, ${lambda([result.b], type)})`,
      () => `match ${of(COLOUR)} { | Blue => ${of(type)} | _ => ${of(type)} }`,
      () => `composed(${lambda([BOOL], type)}, ${lambda([other], BOOL)}, ${of(other)})`,
      () => `flipped(${lambda([other, INT], type)}, ${of(INT)}, ${of(other)})`,
      () => `applied(same, ${of(type)})`,
      () => `fifth(${this.dice.times(4, 4, () => this.of(other, 0)).join(', ')}, ${of(type)})`,
      () => `field(Rec("it", ${of(type)}, "c", ${of(other)}), "it")`,
      () => `item(Tup(${of(other)}, ${of(type)}), 2)`,
      () => `fieldA({ z: ${of(other)}, a: ${of(type)}, _y: 0 })`,
      () =>
        `val ${name} = ${of(triple)}; ${this.within([triple.a], (v) => `val ${v} = ${name}._2; if (${name}._3) ${of(type)} else ${of(type)}`)}`,
      // One local operator, at two types.
      () => `def ${name}(${name}p, ${name}q) = ${name}p; ${name}(${of(type)}, ${name}(1, "s"))`,
      !this.portable &&
        (() => `nested(${lambda([other, type], type)}, ${of(other)}, ${of(other)}, ${of(type)})`),
      !this.portable && (() => `q::debug("note", ${of(type)})`),
      !this.portable && this.risky() && (() => `${of(setOf(type))}.getOnlyElement()`),
      !this.portable && this.risky() && (() => `${this.vastSet(type)}.chooseSome()`),
    ];
  }

  #specific(type, depth) {
    const of = (inner) => this.of(inner, depth);
    const own = {
      int: () => this.#integers(depth),
      bool: () => this.#conditions(depth),
      set: () => this.#sets(type, depth),
      colour: () => [() => `turned(${of(type)})`],
      record: () => [
        () => `${of(type)}.withA(${of(type.a)})`,
        () => `${of(type)}.with("b", ${of(type.b)})`,
      ],
      result: () => [() => `${of(type)}.mapOk(${this.lambda([type.a], type.a, depth)})`],
      option: () => [() => `variant("Some", ${of(type.item)})`],
      map: () => [
        () => `${of(type)}.without(${of(type.key)})`,
        () => `${of(type)}.put(${of(type.key)}, ${of(type.item)})`,
        () => `${of(type)}.mapValues(${this.lambda([type.item], type.item, depth)})`,
        () => `Map(${of(type.key)} -> ${of(type.item)}, ${of(type.key)} -> ${of(type.item)})`,
        !this.portable &&
          this.risky() &&
          (() => `${of(setOf(pairOf(type.key, type.item)))}.setToMap()`),
      ],
      list: () => [
        () => `List(${of(type.item)})`,
        this.risky() && (() => `${of(type)}.slice(${of(INT)}, ${of(INT)})`),
        this.risky() && (() => `${of(type)}.replaceAt(${of(INT)}, ${of(type.item)})`),
        !this.portable &&
          this.risky() &&
          type.item === INT &&
          (() => `range(wrap(${of(INT)}), wrap(${of(INT)}))`),
      ],
    }[type.kind];
    return own?.() ?? [];
  }

  #integers(depth) {
    const { dice } = this;
    const int = () => this.of(INT, depth);
    const divisor = () => (this.risky() ? int() : `(${dice.pick(EDGES) - BigInt(dice.below(2))})`);
    const { item } = this.someType('set', setOf);
    return [
      () => `${dice.pick(['iadd', 'isub', 'imul'])}(${int()}, ${int()})`,
      () => `${dice.pick(['idiv', 'imod'])}(${int()}, ${divisor()})`,
      () => `iuminus(${int()})`,
      () =>
        `ipow(wrap(${int()}) - 1, ${this.risky() ? `wrap(${int()}) - 1` : dice.pick([1, 2, 31])})`,
      () => `${dice.pick([2, '(-2)', 3])} ^ (${dice.pick([0, 29, 62])} + wrap(${int()}))`,
      () => `SHIFT(${int()})`,
      () => `${this.lazySet(item)}.size()`,
      !this.portable && (() => `(-1) ^ (2^64 + wrap(${int()}))`),
      !this.portable &&
        (() =>
          this.within([], () => {
            const name = this.fresh('f');
            const size = `${name}.size() % 7`;
            return `val ${name} = ${this.vastSet(dice.pick([INT, listOf(INT), pairOf(INT, INT), mapOf(BOOL, INT)]))}; ${this.risky() ? size : `if (${name}.isFinite()) ${size} else 0`}`;
          })),
    ];
  }

  #conditions(depth) {
    const { dice } = this;
    const of = (type) => this.of(type, depth);
    const any = this.known(() => true)?.type ?? INT;
    const set = this.someType('set', setOf);
    return [
      () => `${dice.pick(['ilt', 'ilte', 'igt', 'igte'])}(${of(INT)}, ${of(INT)})`,
      () => `${dice.pick(['eq', 'neq'])}(${of(any)}, ${of(any)})`,
      () =>
        `${this.lazySet(any)}.${dice.pick(['exists', 'forall'])}(${this.lambda([any], BOOL, depth)})`,
      () => `${of(any)}.in(${this.lazySet(any)})`,
      () => `${of(set)} == ${this.lazySet(set.item)}`,
      () =>
        `${of(set)}.forall(${this.within([set.item], (v) => `${v} => ${of(BOOL)} implies ${of(set)}.exists(${this.lambda([set.item], BOOL, depth)})`)})`,
      () =>
        `${of(setOf(pairOf(INT, BOOL)))}.exists(${this.within([INT, BOOL], (p, q) => `((${p}, ${q})) => ${of(BOOL)}`)})`,
      !this.portable && (() => `${of(any)}.in(${this.vastSet(any)})`),
      !this.portable && (() => `${of(set)}.subseteq(${this.vastSet(set.item)})`),
      !this.portable && (() => `${this.vastSet(any)}.subseteq(${this.vastSet(any)})`),
      !this.portable && (() => `Set(${this.vastSet(any)}).contains(${this.vastSet(any)})`),
      !this.portable && (() => `${this.vastSet(any)} == ${this.vastSet(any)}`),
    ];
  }

  #sets(type, depth) {
    const { item } = type;
    const of = (inner) => this.of(inner, depth);
    return [
      () => this.lazySet(item),
      () =>
        `${of(type)}.${this.dice.pick(['union', 'exclude', 'intersect'])}(${this.lazySet(item)})`,
      () => `${this.lazySet(item)}.filter(${this.lambda([item], BOOL, depth)})`,
      () => `${of(type)}.union(Set(${of(item)})).exclude(Set(${of(item)}))`,
      () => `${of(listOf(item))}.foldl(${of(type)}, (s, i) => s.union(Set(i)))`,
      item === INT && (() => 'ITEMS'),
      !this.portable &&
        (() => `${of(type)}.${this.dice.pick(['exclude', 'intersect'])}(${this.vastSet(item)})`),
      !this.portable && this.risky() && (() => this.vastSet(item)),
    ];
  }
}

// Well-typed random expressions.
//
// A `portable` generator keeps to what the official evaluator implements and gets right, so that
// the reference checker can be compared. `risk` is the chance of leaving a guard out.

import {
  BOOL,
  INT,
  listOf,
  MESSAGE,
  mapOf,
  optionOf,
  pairOf,
  partsOf,
  randomType,
  recordOf,
  STR,
  setOf,
} from './types.ts';

export const LIBRARY = `
module library {
  type Option[a] = Some(a) | None
  type Message = Ping | Ask(int) | Reply({ who: int, ok: bool })
  pure def orElse(o: Option[a], fallback: a): a = match o { | Some(v) => v | None => fallback }
  pure def lookUp(m: a -> b, k: a, fallback: b): b = if (m.keys().contains(k)) m.get(k) else fallback
  pure def at(l: List[a], i: int, fallback: a): a = if (0 <= i and i < l.length()) l[i] else fallback
  pure def fieldA(r) = r.a
  pure def applied(f, v) = f(v)
  pure def twice(f, v) = f(f(v))
  pure def wrap(n: int): int = (if (n < 0) -n else n) % 3
  pure def weight(s: Set[int], n: int): int = s.fold(n, (sum, i) => if (i == n) sum else sum + i * i)
}`;

export class Expressions {
  dice;
  portable;
  risk = 0;
  /** Whether strings come from the set NAMES, and are seldom singled out. */
  hasNames = false;
  /** Names that may be used here: `{ text, type }`, and `parameters` for an operator. */
  scope = [];
  #names = 0;

  constructor(dice, portable) {
    this.dice = dice;
    this.portable = portable;
  }

  fresh(stem) {
    return `${stem}${this.#names++}`;
  }

  /** Makes text with new names of these types in scope. */
  within(types, make) {
    const outer = this.scope;
    const names = types.map((type) => ({ text: this.fresh('v'), type }));
    this.scope = [...outer, ...names];
    const text = make(...names.map((name) => name.text));
    this.scope = outer;
    return text;
  }

  lambda(types, result, depth) {
    return this.within(types, (...names) => `(${names.join(', ')}) => ${this.of(result, depth)}`);
  }

  /** Something in scope that passes the test, the more recent the likelier. */
  known(test) {
    const fitting = [];
    for (const name of this.scope) {
      name.parts ??= name.parameters ? [] : partsOf(name);
      for (const part of name.parts) if (test(part.type)) fitting.push(part);
    }
    return this.dice.pick(this.dice.chance(0.4) ? fitting.slice(-2) : fitting);
  }

  /** A type for an operand: mostly one that the state has, so that the operand uses it. */
  someType(kind, make) {
    return (
      (this.dice.chance(0.8) && this.known((type) => type.kind === kind)?.type) ||
      make(randomType(this.dice, 0))
    );
  }

  risky() {
    return this.dice.chance(this.risk);
  }

  of(type, depth) {
    const { dice } = this;
    const name = this.known((other) => other.text === type.text);
    if (name && dice.chance(depth <= 0 ? 0.8 : 0.25)) return name.text;
    if (depth <= 0) return this.literal(type, 0);
    const makers = dice.chance(0.3)
      ? this.#general(type, depth - 1)
      : this.#specific(type, depth - 1);
    return `(${dice.pick(makers.filter(Boolean))()})`;
  }

  literal(type, depth) {
    const { dice } = this;
    const of = (inner) => this.of(inner, depth);
    const several = (inner) => dice.times(0, 2, () => of(inner)).join(', ');
    switch (type.kind) {
      case 'int':
        return dice.chance(0.03)
          ? dice.pick(['1073741823', '0xFFFF_FFFF', '(2^64)', '(-1073741824)'])
          : `${dice.below(3)}`;
      case 'bool':
        return dice.pick(['true', 'false']);
      case 'str':
        if (!this.hasNames) return dice.pick(['"a"', '"b"', '"żółw"']);
        if (dice.chance(0.01)) return '"n1"';
        return (dice.chance(0.8) && this.known((other) => other === STR)?.text) || '"nobody"';
      case 'message':
        return dice.pick([
          () => 'Ping',
          () => `Ask(${of(INT)})`,
          () => `Reply({ ok: ${of(BOOL)}, who: ${of(INT)} })`,
        ])();
      case 'set':
        if (this.hasNames && type.item === STR && dice.chance(0.3)) return 'NAMES';
        return `Set(${several(type.item)})`;
      case 'list':
        return `[${several(type.item)}]`;
      case 'option':
        return dice.chance(0.3) ? 'None' : `Some(${of(type.item)})`;
      case 'map':
        if (this.hasNames && type.key === STR && dice.chance(0.7))
          return `NAMES.mapBy(${this.lambda([STR], type.item, depth)})`;
        return type.key === INT && dice.chance(0.7)
          ? `0.to(2).mapBy(${this.lambda([INT], type.item, depth)})`
          : `Map(${several(pairOf(type.key, type.item))})`;
      case 'pair':
        return `(${of(type.a)}, ${of(type.b)})`;
      default:
        return `{ a: ${of(type.a)}, b: ${of(type.b)} }`;
    }
  }

  /** The cases of a `match`, each with a body from `make`. */
  match(depth, make) {
    const option = this.someType('option', optionOf);
    if (this.dice.chance(0.4)) {
      return `match ${this.of(option, depth)} { | None => ${make()} | ${this.within([option.item], (v) => `Some(${v}) => ${make()}`)} }`;
    }
    const ask = this.within([INT], (v) => `Ask(${v}) => ${make()}`);
    const reply = this.within([INT], (v) => `Reply(r${v}) => { val ${v} = r${v}.who; ${make()} }`);
    return `match ${this.of(MESSAGE, depth)} { | ${ask} | ${this.dice.chance(0.5) ? `${reply} | Ping` : '_'} => ${make()} }`;
  }

  letIn(depth, make) {
    const type = this.known(() => true)?.type ?? INT;
    const value = this.of(type, depth);
    return this.within([type], (v) => `{ val ${v} = ${value}; ${make()} }`);
  }

  pick(depth, make) {
    const set = this.dice.chance(0.4) ? setOf(INT) : this.someType('set', setOf);
    const source = set.item === INT && this.dice.chance(0.5) ? '0.to(2)' : this.of(set, depth);
    return this.within([set.item], (v) => `{ nondet ${v} = ${source}.oneOf(); ${make()} }`);
  }

  #general(type, depth) {
    const of = (inner) => this.of(inner, depth);
    const other = randomType(this.dice, 0);
    const map =
      this.known((known) => known.kind === 'map' && known.item.text === type.text)?.type ??
      mapOf(INT, type);
    const list = this.someType('list', listOf);
    const operator = this.dice.pick(
      this.scope.filter((name) => name.parameters && name.type.text === type.text),
    );
    const name = this.fresh('f');
    return [
      () => `if (${of(BOOL)}) ${of(type)} else ${of(type)}`,
      () => this.match(depth, () => of(type)),
      () => this.letIn(depth, () => of(type)),
      () =>
        `${this.within([other], (v) => `def ${name}(${v}) = ${of(type)};`)} ${name}(${of(other)})`,
      () => `val (${name}, _) = ${of(pairOf(type, other))}; ${name}`,
      () => `${of(pairOf(other, type))}._2`,
      () => `fieldA(${of(recordOf(type, other))})`,
      () => `${of(optionOf(type))}.orElse(${of(type)})`,
      () => `applied(${this.lambda([other], type, depth)}, ${of(other)})`,
      !this.portable && (() => `twice(${this.lambda([type], type, depth)}, ${of(type)})`),
      () =>
        this.risky()
          ? `${of(map)}.get(${of(map.key)})`
          : `${of(map)}.lookUp(${of(map.key)}, ${of(type)})`,
      () =>
        this.risky()
          ? `${of(listOf(type))}.${this.dice.pick(['head()', `nth(${of(INT)})`])}`
          : `${of(listOf(type))}.at(${of(INT)}, ${of(type)})`,
      () => `Set(${of(type)}).getOnlyElement()`,
      () => `${of(list)}.foldl(${of(type)}, ${this.lambda([type, list.item], type, depth)})`,
      () => `${of(list)}.foldr(${of(type)}, ${this.lambda([list.item, type], type, depth)})`,
      !this.portable &&
        (() => `${of(setOf(type))}${this.risky() ? '' : `.union(Set(${of(type)}))`}.chooseSome()`),
      !this.portable && (() => this.#fold(type, depth)),
      operator && (() => `${operator.text}(${operator.parameters.map(of).join(', ')})`),
    ];
  }

  // A fold in which some members leave the total alone, as a filter would.
  #fold(type, depth) {
    const set = this.someType('set', setOf);
    const start = this.of(type, depth);
    return `${this.of(set, depth)}.fold(${start}, ${this.within([type, set.item], (total, v) => `(${total}, ${v}) => if (${this.of(BOOL, depth)}) ${total} else ${this.of(type, depth)}`)})`;
  }

  #specific(type, depth) {
    const own = {
      int: () => this.#integers(depth),
      bool: () => this.#conditions(depth),
      set: () => this.#sets(type, depth),
      list: () => this.#lists(type, depth),
      map: () => this.#maps(type, depth),
      record: () => [
        () =>
          `{ ...${this.of(type, depth)}, ${this.dice.chance(0.5) ? `a: ${this.of(type.a, depth)}` : `b: ${this.of(type.b, depth)}`} }`,
      ],
    }[type.kind];
    return [() => this.literal(type, depth), ...(own?.() ?? [])];
  }

  #integers(depth) {
    const int = () => this.of(INT, depth);
    const set = this.someType('set', setOf);
    return [
      () => `wrap(${int()} ${this.dice.pick(['+', '-', '*'])} ${int()})`,
      () => `wrap(${int()} + 1)`,
      () => `${int()} ${this.dice.pick(['+', '-', '*'])} ${int()}`,
      () =>
        `${int()} ${this.dice.pick(['/', '%'])} ${this.risky() ? int() : this.dice.pick(['2', '3', '(-2)'])}`,
      () => `-${int()} ^ ${this.dice.pick([1, 2])}`,
      () => `${this.of(set, depth)}.size()`,
      () => `${this.of(set, depth)}.filter(${this.lambda([set.item], BOOL, depth)}).size()`,
      () => `${this.of(this.someType('list', listOf), depth)}.length()`,
      () => `weight(${this.of(setOf(INT), depth)}, ${int()})`,
      !this.portable && (() => `${this.of(setOf(INT), depth)}.fold(0, iadd)`),
    ];
  }

  #conditions(depth) {
    const of = (type) => this.of(type, depth);
    const set = this.someType('set', setOf);
    const any = this.known(() => true)?.type ?? INT;
    const quantified = () =>
      `${of(set)}.${this.dice.pick(['exists', 'forall'])}(${this.lambda([set.item], BOOL, depth)})`;
    const compared = () => `${of(any)} ${this.dice.pick(['==', '!='])} ${of(any)}`;
    return [
      compared,
      compared,
      quantified,
      quantified,
      () => `${of(INT)} ${this.dice.pick(['<', '<=', '>', '>='])} ${of(INT)}`,
      () => `${of(BOOL)} ${this.dice.pick(['and', 'or', 'implies', 'iff'])} ${of(BOOL)}`,
      () =>
        `${this.dice.pick(['and', 'or', 'all', this.portable ? 'or' : 'any'])} { ${this.dice.times(1, 3, () => of(BOOL)).join(', ')} }`,
      () => `not(${of(BOOL)})`,
      () => `${of(set)}.contains(${of(set.item)})`,
      () => `${of(set.item)}.in(${of(set)})`,
      () => `${of(set)} ${this.dice.pick(['==', '!='])} Set()`,
      () => `${of(set)}.filter(_ => true).subseteq(${of(set)})`,
      () => `${of(INT)}.in(${this.dice.pick(['Nat', 'Int', '0.to(2^70)'])})`,
      this.risky() && (() => `assert(${of(BOOL)})`),
      !this.portable && (() => `${of(set)}.subseteq(${of(set)})`),
      !this.portable && (() => `${of(listOf(INT))}.in(Nat.allLists()) and ${of(set)}.isFinite()`),
      !this.portable &&
        (() => `${of(mapOf(INT, set))}.in(${of(setOf(INT))}.setOfMaps(${of(set)}.powerset()))`),
      !this.portable && (() => this.pick(depth, () => of(BOOL))),
    ];
  }

  #sets(type, depth) {
    const of = (inner) => this.of(inner, depth);
    const { item } = type;
    const source = this.someType('set', setOf);
    const few = (inner) => this.literal(setOf(inner), 0);
    return [
      () => `${of(type)}.union(Set(${of(item)}))`,
      () => `${of(type)}.exclude(Set(${of(item)}))`,
      () => `${of(type)}.${this.dice.pick(['union', 'exclude', 'intersect'])}(${of(type)})`,
      () => `${of(type)}.filter(${this.lambda([item], BOOL, depth)})`,
      () => `${of(source)}.map(${this.lambda([source.item], item, depth)})`,
      () => `${of(setOf(type))}.flatten()`,
      () => `${of(mapOf(item, BOOL))}.keys()`,
      item === INT && (() => `wrap(${of(INT)}).to(wrap(${of(INT)}))`),
      item === INT && (() => `${of(this.someType('list', listOf))}.indices()`),
      item === BOOL && (() => 'Bool'),
      item.kind === 'str' && (() => `${of(recordOf(INT, BOOL))}.fieldNames()`),
      item.kind === 'set' && (() => `${few(item.item)}.powerset()`),
      item.kind === 'pair' && (() => `tuples(${of(setOf(item.a))}, ${few(item.b)})`),
      item.kind === 'map' && (() => `${few(item.key)}.setOfMaps(${few(item.item)})`),
      item.kind === 'list' && (() => `${few(item.item)}.allListsUpTo(${this.dice.below(3)})`),
    ];
  }

  #lists(type, depth) {
    const of = (inner) => this.of(inner, depth);
    const named = (make) => {
      const list = of(type);
      return this.within([type], (l) => `val ${l} = ${list}; ${make(l)}`);
    };
    const guarded = (l, change) => (this.risky() ? change : `if (${l} == []) ${l} else ${change}`);
    return [
      () => named((l) => `if (${l}.length() < 2) ${l}.append(${of(type.item)}) else ${l}`),
      () => `${of(type)}.concat(${of(type)})`,
      () => named((l) => guarded(l, `${l}.tail()`)),
      () => named((l) => guarded(l, `${l}.slice(1, ${l}.length())`)),
      () =>
        named((l) =>
          guarded(l, `${l}.replaceAt(wrap(${of(INT)}) % ${l}.length(), ${of(type.item)})`),
        ),
      () => `${of(type)}.select(${this.lambda([type.item], BOOL, depth)})`,
      type.item === INT && (() => `range(0, wrap(${of(INT)}))`),
    ];
  }

  #maps(type, depth) {
    const of = (inner) => this.of(inner, depth);
    const changed = (change) => {
      const [map, key] = [of(type), of(type.key)];
      const guard = (m, k) => (this.risky() ? 'true' : `${m}.keys().contains(${k})`);
      return this.within(
        [type, type.key],
        (m, k) =>
          `val ${m} = ${map}; val ${k} = ${key}; if (${guard(m, k)}) ${change(m, k)} else ${m}`,
      );
    };
    return [
      () => changed((m, k) => `${m}.set(${k}, ${of(type.item)})`),
      () => changed((m, k) => `${m}.setBy(${k}, ${this.lambda([type.item], type.item, depth)})`),
      () => `${of(type)}.put(${of(type.key)}, ${of(type.item)})`,
      () => `${of(type)}.keys().mapBy(${this.lambda([type.key], type.item, depth)})`,
      () =>
        `${of(setOf(type.key))}.map(${this.within([type.key], (k) => `${k} => (${k}, ${of(type.item)})`)}).setToMap()`,
    ];
  }
}

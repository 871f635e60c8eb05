// A random spec from all of the language, in two files: a library, and a machine with one or two
// instances. It is kept in parts, so that rewrites.ts can say it in other ways.

import { Dice } from './dice.ts';
import { LIBRARY } from './expressions.ts';
import { randomLaw } from './laws.ts';
import { INVARIANTS, Machine } from './spec.ts';
import { BOOL, INT, MESSAGE, STR, setOf } from './types.ts';
import { COLOUR, EDGES, EXTRAS, WideExpressions, wideType } from './wide-expressions.ts';

/** The main module's predicates. `laws` holds in every state that gives it a value. */
const PREDICATES = [...INVARIANTS, 'laws', 'sought', 'allowed'];
/** The ways to make an instance. Only the first of a spec can be `unqualified`. */
export const FORMS = ['qualified', 'nested', 'exported', 'copied', 'unqualified'];

class WideMachine extends Machine {
  assignment(variable) {
    const { dice, e } = this;
    const { text, type, edge } = variable;
    if (edge && dice.chance(0.7)) return `${text}' = (${edge} + wrap(${text} + ${e.of(INT, 1)}))`;
    if (type === INT && dice.chance(0.3)) return `${text}' = (${text} + 1) % ${2 + dice.below(5)}`;
    if (type.kind === 'map' && dice.chance(0.3))
      return `${text}' = ${text}.put(${e.of(type.key, 0)}, ${e.of(type.item, 1)})`;
    return super.assignment(variable);
  }

  /** Makes text with no name in scope. */
  closed(make) {
    const { e } = this;
    const outer = e.scope;
    e.scope = [];
    const text = make();
    e.scope = outer;
    return text;
  }

  assignAll(variables, value) {
    return `all { ${variables.map((variable) => `${variable.text}' = ${value(variable)}`).join(', ')} }`;
  }

  // A run of branches that each start by comparing one variable with a literal.
  rules(variables) {
    const { dice, e } = this;
    const scalars = this.variables.filter(({ type }) => [INT, BOOL, COLOUR].includes(type));
    const usual = dice.pick(scalars);
    const rule = (tested) =>
      `all { ${tested.text} == ${this.closed(() => e.literal(tested.type, 0))}, ${this.action(variables, 0)} }`;
    if (!usual) return this.action(variables, 0);
    return `any { ${dice.times(2, 4, () => rule(dice.chance(0.7) ? usual : dice.pick(scalars))).join(', ')} }`;
  }

  pickFrom(item, set, make) {
    return this.e.within([item], (v) => `{ nondet ${v} = ${set}.oneOf(); ${make(v)} }`);
  }

  action(variables, depth) {
    const { dice, e } = this;
    if (depth === 0 || dice.chance(0.6)) return super.action(variables, depth);
    const inner = () => this.action(variables, depth - 1);
    const set = e.someType('set', setOf);
    const { type } = dice.pick(this.variables);
    const name = e.fresh('f');
    const isBroken = !e.portable && e.risky();
    const makers = [
      () => this.rules(variables),
      () => this.closed(() => this.assignAll(variables, (v) => e.literal(v.type, 0))),
      () => this.pickFrom(type, e.lazySet(type), inner),
      () =>
        this.pickFrom(set.item, `${e.of(set, 0)}.filter(${e.lambda([set.item], BOOL, 1)})`, inner),
      () => this.pickFrom(set.item, e.of(set, 0), inner),
      () => `all { ${e.of(set, 0)}.forall(${e.lambda([set.item], BOOL, 2)}), ${inner()} }`,
      () =>
        `{ ${e.within([type], (v) => `action ${name}(${v}: ${type.text}): bool = ${inner()};`)} any { ${name}(${e.of(type, 1)}), ${name}(${e.of(type, 0)}) } }`,
      !e.portable && (() => `eachOf(ITEMS, ${e.within([INT], (v) => `${v} => ${inner()}`)})`),
      !e.portable && (() => `tried(${e.of(BOOL, 1)}, ${inner()})`),
      isBroken && (() => this.pickFrom(type, e.vastSet(type), inner)),
    ];
    return dice.pick(makers.filter(Boolean))();
  }

  // A value that varies with the integer `n`.
  varied(type, n) {
    const inner = (part) => this.varied(part, n);
    const other = (part) => this.e.of(part, 0);
    const made = {
      int: () => n,
      bool: () => `${n} == 1`,
      colour: () => `[Red, Green, Blue][${n}]`,
      message: () => `Ask(${n})`,
      str: () => !this.e.hasNames && `["a", "b", "abc"][${n}]`,
      set: () => `Set(${inner(type.item)})`,
      list: () => `[${inner(type.item)}]`,
      option: () => `Some(${inner(type.item)})`,
      map: () => `Map((${inner(type.key)}, ${other(type.item)}))`,
      pair: () => `(${inner(type.a)}, ${other(type.b)})`,
      record: () => `{ a: ${other(type.a)}, b: ${inner(type.b)} }`,
      result: () => `Ok(${inner(type.a)})`,
      triple: () => `(${n}, ${other(type.a)}, ${other(BOOL)})`,
    }[type.kind];
    return made?.() || other(type);
  }

  // A guard that reads several variables, and is mostly true: the kind that the cache splits.
  heavyGuard(depth) {
    const { dice, e } = this;
    const { text, type } = dice.pick(this.variables);
    const inner = () => this.heavyGuard(depth - 1);
    if (depth === 0) return `(Set(${text}, ${e.of(type, 0)}).size() == 2 or ${e.of(BOOL, 1)})`;
    const set = e.someType('set', setOf);
    const each = () => e.within([set.item], (v) => `${v} => ${inner()}`);
    return dice.pick([
      () => `(${inner()} and ${inner()})`,
      () => `(${inner()} or ${inner()})`,
      () => `(${inner()} implies ${inner()})`,
      () => `not(not(${inner()}) and ${inner()})`,
      () => e.letIn(1, inner),
      () => `${e.of(set, 0)}.forall(${each()})`,
      () => `${e.lazySet(set.item)}.exists(${each()})`,
    ])();
  }

  // Random actions mostly lead back to a few states. This changes one part, and keeps the rest.
  nudge() {
    const { dice, e, variables } = this;
    const changed = dice.pick(variables);
    const value = ({ text, type, edge }, n) => {
      if (edge) return `(${edge} + ${n})`;
      if (type.kind === 'set')
        return `${text}.${dice.pick(['union', 'union', 'exclude'])}(${this.varied(type, n)})`;
      if (type.kind === 'map')
        return `${text}.put(${this.varied(type.key, n)}, ${this.varied(type.item, `(${n} + wrap(${e.of(INT, 0)})) % 3`)})`;
      return this.varied(type, n);
    };
    const change = (n) =>
      this.assignAll(variables, (it) => (it === changed ? value(it, n) : it.text));
    const nudged = (n) =>
      dice.chance(0.25) ? `all { ${this.heavyGuard(2)}, ${change(n)} }` : change(n);
    return this.amongNames(1, () => this.pickFrom(INT, '0.to(2)', nudged));
  }

  // Random conditions are mostly false at once, so some are excused until the state has moved.
  invariant(start) {
    const { dice, e } = this;
    const excuse = () => {
      const { text } = dice.pick(this.variables);
      return start[text] ? `${text} == ${start[text]}` : e.of(BOOL, 1);
    };
    return [...dice.times(0, 2, excuse), ...dice.times(1, 2, () => e.of(BOOL, 3))].join(' or ');
  }

  /** The machine's declarations other than its imports, constants and variables. */
  write() {
    const { dice, e, lines, variables } = this;
    const value = (mode) => {
      const type = dice.pick([BOOL, INT, dice.pick(variables).type]);
      e.scope = [...e.scope, this.define(mode, type, () => e.of(type, 2))];
    };
    const risk = dice.chance(0.4) ? dice.pick([0.2, 0.6]) : 0;
    e.edginess = dice.pick([0, 0, 0.05, 0.3]);
    e.scope = [{ text: 'N', type: INT }];
    if (e.hasNames) lines.push('pure val NAMES = Set("n1", "n2", "n3")');
    if (!e.portable)
      lines.push(
        'action either(c: bool, yes: bool, no: bool): bool = if (c) yes else no',
        'action eachOf(s, act) = { nondet member = s.oneOf(); act(member) }',
        'action tried(c: bool, act: bool): bool = any { all { c, act }, all { not(c), act } }',
      );
    value('pure def');
    const start = {};
    for (const { text, type, edge } of variables)
      if (dice.chance(0.75)) start[text] = edge ? `(${edge})` : e.literal(type, 0);
    const first = () => this.assignAll(variables, (v) => start[v.text] ?? e.literal(v.type, 1));
    const among = () => this.amongNames(1, first);
    lines.push(`action init = ${dice.chance(0.3) ? this.pickFrom(INT, 'ITEMS', among) : among()}`);

    e.scope = [...e.scope, ...variables];
    value('val');
    value('def');
    lines.push(
      `val laws = ${dice.times(2, 3, () => randomLaw(e)).join(' and ')}`,
      `val view = (${variables[0].text}, ${variables[1].text})`,
      `action keep = ${this.assignAll(variables, ({ text }) => text)}`,
    );
    // The reference stops evaluating an invariant at a point that depends on its order of search.
    e.risk = e.portable ? 0 : risk;
    for (const name of [...INVARIANTS, 'allowed'])
      lines.push(`val ${name} = ${this.invariant(start)}`);
    lines.push(`val sought = not(${this.invariant(start)})`);
    e.risk = risk;
    this.actions = [this.define('action', BOOL, () => this.action(variables, 1))];
    const action = () =>
      this.amongNames(2, () => this.action(variables, dice.below(e.hasNames ? 2 : 3)));
    const branches = dice.times(1, 2, () =>
      dice.chance(0.5) ? action() : this.pickFrom(INT, '0.to(2)', action),
    );
    branches.push(...dice.times(0, 3, () => this.nudge()));
    // An error that only some steps lead to.
    if (dice.chance(risk / 2)) {
      const unmoved = variables.filter(({ text }) => start[text]).slice(0, 2);
      const excuses = unmoved.map(({ text }) => `${text} == ${start[text]}`);
      branches.push(`all { assert(${[...excuses, e.of(BOOL, 1)].join(' or ')}), keep }`);
    }
    lines.push(`action step = any { ${branches.join(', ')} }`);
    return lines;
  }
}

function randomVariable(dice, index, hasNames) {
  const text = `x${index}`;
  if (index === 0 && dice.chance(0.5)) return { text, type: setOf(dice.pick([INT, MESSAGE, STR])) };
  if (!hasNames && dice.chance(0.1)) return { text, type: INT, edge: dice.pick(EDGES) - 1n };
  return { text, type: wideType(dice, dice.pick([0, 0, 1, 1, 2, 3])) };
}

/** The options are those of `randomSpec`. */
export function wideSpec(seed, { portable = false, hasNames = false } = {}) {
  const dice = new Dice(seed);
  const count = !hasNames && dice.chance(0.2) ? 2 : 1;
  const variables = dice.times(2, count > 1 ? 2 : 4, (i) => randomVariable(dice, i, hasNames));
  const machine = new WideMachine(new WideExpressions(dice, portable), variables, hasNames);
  const lines = machine.write();
  // The official evaluator loses the constants of an instance that is exported.
  const forms = FORMS.filter((form) => !portable || form !== 'exported');
  const instances = dice.times(count, count, (i) => ({
    form: hasNames ? 'unqualified' : dice.pick(i === 0 ? forms : forms.slice(0, -1)),
    number: dice.below(3),
    items: dice.pick(['Set(0, 2)', '1.to(2)', 'Set(1)']),
    shift: dice.pick(['(n + 1) % 3', '-n', 'n * 2']),
  }));
  const declared = variables.map(({ text, type }) => `var ${text}: ${type.text}`);
  return { declarations: [...declared, ...lines], instances, inLockstep: dice.chance(0.3) };
}

const moduleOf = (name, lines) => `module ${name} {\n  ${lines.join('\n  ')}\n}\n`;

const machineOf = (name, constants, declarations) =>
  moduleOf(name, [
    'import library.* from "./library"',
    'import extras.* from "./library"',
    ...constants,
    ...declarations,
  ]);

/** The modules that the instance needs, the main module's lines, and the prefix of its names. */
function instantiate({ form, number, items, shift }, name, declarations) {
  const instance = (n) => `machine(N = ${n}, ITEMS = ${items}, SHIFT = shift${name})`;
  const operator = `pure def shift${name}(n: int): int = ${shift}`;
  const via = (...lines) => moduleOf(`via${name}`, ['const K: int', operator, ...lines]);
  const importVia = `import via${name}(K = ${number + 1}) as ${name}`;
  const own = (mode, names) => names.map((it) => `${mode} ${it} = inner::${it}`);
  switch (form) {
    case 'unqualified':
      return ['', [operator, `import ${instance(number)}.*`], ''];
    case 'qualified':
      return ['', [operator, `import ${instance(number)} as ${name}`], `${name}::`];
    case 'exported':
      return [via(`import ${instance('K - 1')}.*`, 'export machine.*'), [importVia], `${name}::`];
    case 'nested': {
      const lines = [
        ...own('action', ['init', 'step', 'keep']),
        ...own('val', [...PREDICATES, 'view']),
      ];
      return [via(`import ${instance('K - 1')} as inner`, ...lines), [importVia], `${name}::`];
    }
    default: {
      const constants = [
        `pure val N = ${number}`,
        `pure val ITEMS = ${items}`,
        `pure def SHIFT(n: int): int = ${shift}`,
      ];
      const copy = machineOf(`copy${name}`, constants, declarations);
      return [copy, [`import copy${name} as ${name}`], `${name}::`];
    }
  }
}

/**
 * The spec's files. The main module has the actions `start` and `move`; `timedStart` and
 * `timedMove(n)`, which stops after `n` steps; and each predicate, and `view`, after an underscore.
 */
export function filesOf({ declarations, instances, inLockstep }) {
  const made = instances.map((instance, i) => instantiate(instance, 'AB'[i], declarations));
  const each = (name) => made.map(([, , prefix]) => prefix + name);
  const [steps, keeps] = [each('step'), each('keep')];
  const move =
    inLockstep || made.length === 1
      ? `all { ${steps.join(', ')} }`
      : `any { all { ${steps[0]}, ${keeps[1]} }, all { ${keeps[0]}, ${steps[1]} } }`;
  const main = moduleOf('m', [
    ...made.flatMap(([, lines]) => lines),
    'var clock: int',
    `action start = all { ${each('init').join(', ')} }`,
    `action move = ${move}`,
    "action timedStart = all { start, clock' = 0 }",
    "action timedMove(n: int): bool = all { clock < n, clock' = clock + 1, move }",
    ...PREDICATES.map((name) => `val _${name} = ${each(name).join(' and ')}`),
    `val _view = ${each('view')[0]}`,
  ]);
  const constants = ['const N: int', 'const ITEMS: Set[int]', 'const SHIFT: int => int'];
  const isInstantiated = instances.some(({ form }) => form !== 'copied');
  const machine = isInstantiated ? machineOf('machine', constants, declarations) : '';
  return {
    'm.qnt': machine + made.map(([modules]) => modules).join('') + main,
    'library.qnt': LIBRARY + EXTRAS,
  };
}

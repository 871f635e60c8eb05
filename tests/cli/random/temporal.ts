// Random temporal formulas about a random machine. A formula has its Quint `text` and, given the
// bound names, a meaning in five operators: atom (a test of one step), not, and, always, eventually.

import { lastingParts } from '../support/temporal-oracle.ts';
import { Dice } from './dice.ts';
import { keyOf, Machine, stateFrom } from './temporal-machine.ts';

// The oracle's work can double with each.
const MOST_LASTING_PARTS = 32;

const atom = (test) => ({ kind: 'atom', test, parts: [] });
const not = (f) => ({ kind: 'not', parts: [f] });
const and = (...parts) => ({ kind: 'and', parts });
const or = (...parts) => not(and(...parts.map(not)));
const always = (f) => ({ kind: 'always', parts: [f] });
const eventually = (f) => ({ kind: 'eventually', parts: [f] });
const spelled = (text, given) => ({ text, given });

// `needs` counts the variables, from the first, that an action must assign to have it.
const SUBSCRIPTS = [
  { text: 'x', needs: 1, of: ({ x }) => x },
  { text: 'x % 2', needs: 1, of: ({ x }) => x % 2 },
  { text: 'y', needs: 2, of: ({ y }) => y },
  { text: '(x, y)', needs: 2, of: ({ x, y }) => `${x} ${y}` },
  { text: 's', needs: 3, of: ({ s }) => s },
  { text: 'Set(x, s.size())', needs: 3, of: ({ x, s }) => (1 << x) | (1 << [0, 1, 1, 2][s]) },
  { text: 'vars', needs: 3, of: keyOf },
  { text: '{ a: x, b: [y], c: s }', needs: 3, of: keyOf },
];

const LIBRARY = [
  'val vars = (x, y, s)',
  'pure def applied(f, v) = f(v)',
  'temporal rises(v) = next(v) > v',
  'temporal often(f) = always(eventually(f))',
];

class Formulas {
  dice;
  machine;
  definitions = [];

  constructor(dice, machine) {
    this.dice = dice;
    this.machine = machine;
  }

  predicate(bound) {
    const { text, of } = this.machine.condition(bound);
    return spelled(`(${text})`, (names) => atom((at) => of(at, names)));
  }

  changingAction(bound) {
    const { dice, machine } = this;
    const action = dice.pick([
      () => machine.call(bound),
      () => machine.call(bound, dice.pick(machine.actions.slice(0, -1))),
      () => machine.call(bound, dice.pick(machine.actions.slice(0, -1))),
      () => machine.step,
      () => ({ ...machine.action(['x'], bound, 1), assigns: ['x'] }),
    ])();
    const subscript = dice.pick(SUBSCRIPTS.filter(({ needs }) => needs <= action.assigns.length));
    const changes = (at, next) => subscript.of(at) !== subscript.of(next);
    const leadsTo = (next) => (values) => action.assigns.every((v) => values[v] === next[v]);
    return {
      operands: `${action.text}, ${subscript.text}`,
      changed: atom(changes),
      enabled: (names) => atom((at) => action.of(at, names).some((next) => changes(at, next))),
      taken: (names) =>
        atom((at, next) => changes(at, next) && action.of(at, names).some(leadsTo(next))),
    };
  }

  fairness(bound) {
    if (bound.length < 2 && this.dice.chance(0.3))
      return this.quantified(bound, this.dice.chance(0.8), (inner) => this.fairness(inner));
    const { operands, enabled, taken } = this.changingAction(bound);
    const isWeak = this.dice.chance(0.4);
    const asks = (f) => (isWeak ? eventually(always(f)) : always(eventually(f)));
    return spelled(`${isWeak ? 'weak' : 'strong'}Fair(${operands})`, (names) =>
      or(not(asks(enabled(names))), always(eventually(taken(names)))),
    );
  }

  aboutSteps(bound) {
    const { operands, changed, taken } = this.changingAction(bound);
    const before = this.predicate(bound);
    const after = this.machine.condition(bound);
    const rising = this.dice.pick([
      '(next(x) > x)',
      'rises(x)',
      '{ val v = x; next(v) > v }',
      'applied(rises, x)',
      'applied(v => next(v) > v, x)',
    ]);
    return this.dice.pick([
      spelled(`always(orKeep(${operands}))`, (names) => always(or(taken(names), not(changed)))),
      spelled(`eventually(mustChange(${operands}))`, (names) => eventually(taken(names))),
      spelled(`often(${before.text} and mustChange(${operands}))`, (names) =>
        always(eventually(and(before.given(names), taken(names)))),
      ),
      spelled(`always(${rising}.orKeep(x))`, () => always(atom((at, next) => next.x >= at.x))),
      spelled(`eventually(next(${after.text}).mustChange(x))`, (names) =>
        eventually(atom((at, next) => next.x !== at.x && after.of(next, names))),
      ),
    ]);
  }

  quantified(bound, isForall, make) {
    const name = this.machine.fresh();
    const set = this.machine.constants(bound);
    const body = make([...bound, name]);
    return spelled(
      `${set.text}.${isForall ? 'forall' : 'exists'}(${name} => ${body.text})`,
      (names) =>
        (isForall ? and : or)(
          ...set.of(null, names).map((n) => body.given({ ...names, [name]: n })),
        ),
    );
  }

  /** A definition with a parameter, used twice. */
  defined(bound, depth) {
    const [name, parameter] = [this.machine.fresh(), this.machine.fresh()];
    const body = this.formula([parameter], depth);
    this.definitions.push(`temporal ${name}(${parameter}: int): bool = ${body.text}`);
    const [a, b] = this.dice.times(2, 2, () => this.machine.constant(bound));
    const use = ({ of }, names) => body.given({ [parameter]: of(null, names) });
    return spelled(`(${name}(${a.text}) implies ${name}(${b.text}))`, (names) =>
      or(not(use(a, names)), use(b, names)),
    );
  }

  withLet(bound, make) {
    const name = this.machine.fresh();
    const value = this.machine.constant(bound);
    const body = make([...bound, name]);
    return spelled(`{ val ${name} = ${value.text}; ${body.text} }`, (names) =>
      body.given({ ...names, [name]: value.of(null, names) }),
    );
  }

  formula(bound, depth) {
    const { dice } = this;
    if (depth === 0 || dice.chance(0.1))
      return this[dice.pick([...Array(4).fill('predicate'), 'aboutSteps', 'fairness'])](bound);
    const of = (count, spell, mean) => () => {
      const parts = dice.times(count, count, () => this.formula(bound, depth - 1));
      return spelled(spell(...parts.map(({ text }) => text)), (names) =>
        mean(...parts.map(({ given }) => given(names))),
      );
    };
    const infix = (word, mean) => of(2, (a, b) => `(${a} ${word} ${b})`, mean);
    const prefix = (word, mean) => of(1, (a) => `${word}(${a})`, mean);
    const choice = (test, a, b) => or(and(test, a), and(not(test), b));
    return dice.pick([
      prefix('not', not),
      infix('and', and),
      infix('or', or),
      infix('implies', (a, b) => or(not(a), b)),
      infix('iff', (a, b) => choice(a, b, not(b))),
      of(3, (test, a, b) => `(if (${test}) ${a} else ${b})`, choice),
      infix('leadsTo', (a, b) => always(or(not(a), eventually(b)))),
      prefix('always', always),
      prefix('eventually', eventually),
      prefix('often', (a) => always(eventually(a))),
      of(
        1,
        (a) => `eventually(always(${a}))`,
        (a) => eventually(always(a)),
      ),
      () => this.quantified(bound, dice.chance(0.5), (inner) => this.formula(inner, depth - 1)),
      () => this.quantified(bound, dice.chance(0.5), (inner) => this.formula(inner, depth - 1)),
      () => this.defined(bound, depth - 1),
      () => this.withLet(bound, (inner) => this.formula(inner, depth - 1)),
    ])();
  }

  /** What people mostly ask, where the answer turns on the fairness. */
  progress(bound) {
    const { text, given } = this.predicate(bound);
    return this.dice.pick([
      spelled(`often(${text})`, (names) => always(eventually(given(names)))),
      spelled(`eventually(always(${text}))`, (names) => eventually(always(given(names)))),
    ]);
  }

  property() {
    const { dice } = this;
    const isUsual = dice.chance(0.4);
    const conclusion = isUsual
      ? this.quantified([], true, (bound) => this.withLet(bound, (inner) => this.progress(inner)))
      : this.formula([], 1 + dice.below(3));
    const fair = dice.times(Number(isUsual), 3, () => this.fairness([]));
    const premise =
      fair.length > 0 ? `(${fair.map(({ text }) => text).join(' and ')}) implies ` : '';
    const meaning = or(not(and(...fair.map(({ given }) => given({})))), conclusion.given({}));
    if (lastingParts(meaning).size > MOST_LASTING_PARTS) return this.property();
    return { ...meaning, text: `${premise}${conclusion.text}` };
  }
}

function movingMachine(dice) {
  const machine = new Machine(dice);
  const written = machine.write();
  return written.graph.states.length > 2 ? { machine, ...written } : movingMachine(dice);
}

/** A graph, a goal, `count` formulas, and declarations that name them f0, f1 and so on. */
export function randomTemporalSpec(seed, count) {
  const dice = new Dice(seed);
  const { machine, lines, graph } = movingMachine(dice);
  const maker = new Formulas(dice, machine);
  const formulas = dice.times(count, count, () => maker.property());
  const named = formulas.map(({ text }, i) => `temporal f${i} = ${text}`);
  return {
    graph,
    formulas,
    goal: machine.condition([]),
    declarations: [...lines, ...LIBRARY, ...maker.definitions, ...named].join('\n'),
    /** The graph's indices of the states of a result's trace. */
    pathOf: (trace) => trace.map(({ state }) => graph.idOf(stateFrom(state))),
  };
}

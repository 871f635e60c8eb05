// Random small machines, for temporal formulas to be about. Each piece has its Quint `text` and its
// meaning, a function of a state and of the bound names. A state is three numbers: `x` below `size`,
// `y` for a Boolean, and `s` for a subset of 0 and 1, as bits.

export const VARIABLES = ['x', 'y', 's'];

const piece = (text, of) => ({ text, of });
const bitsOf = (members) => members.reduce((bits, member) => bits | (1 << member), 0);
export const keyOf = ({ x, y, s }) => `${x} ${y} ${s}`;

/** A state of a result's trace. */
export const stateFrom = ({ x, y, s }) => ({
  x: Number(x['#bigint']),
  y: Number(y),
  s: bitsOf(s['#set'].map((member) => Number(member['#bigint']))),
});

export class Machine {
  dice;
  size;
  /** `{ name, assigns, of }`. Each has the parameter `p`, and may call those before it. */
  actions = [];
  #names = 0;

  constructor(dice) {
    this.dice = dice;
    this.size = dice.pick([2, 3, 3, 4, 4]);
  }

  fresh() {
    return `v${this.#names++}`;
  }

  /** Below `size`, and the same in every state. `bound` are the names in scope. */
  constant(bound) {
    const name = this.dice.chance(0.7) && this.dice.pick(bound);
    const n = this.dice.below(this.size);
    return name ? piece(name, (_, names) => names[name]) : piece(`${n}`, () => n);
  }

  number(bound) {
    const n = this.constant(bound);
    return this.dice.pick([
      n,
      n,
      piece('x', ({ x }) => x),
      piece(`(x + 1) % ${this.size}`, ({ x }) => (x + 1) % this.size),
      piece(`(x + ${n.text}) % ${this.size}`, (at, names) => (at.x + n.of(at, names)) % this.size),
      piece(`(if (y) ${n.text} else x)`, (at, names) => (at.y ? n.of(at, names) : at.x)),
    ]);
  }

  /** A set of numbers, whose meaning is a list. */
  constants(bound) {
    const members = this.dice.times(1, 3, () => this.constant(bound));
    return piece(`Set(${members.map(({ text }) => text)})`, (at, names) =>
      members.map(({ of }) => of(at, names)),
    );
  }

  condition(bound) {
    const { dice } = this;
    const n = this.constant(bound);
    const set = this.constants(bound);
    const action = dice.chance(0.1) && this.actions.length > 0 && this.call(bound);
    if (action) return piece(`enabled(${action.text})`, (...args) => action.of(...args).length > 0);
    return dice.pick([
      piece(`x == ${n.text}`, (at, names) => at.x === n.of(at, names)),
      piece(`x != ${n.text}`, (at, names) => at.x !== n.of(at, names)),
      piece(`x.in(${set.text})`, (at, names) => set.of(at, names).includes(at.x)),
      piece(`s.contains(${n.text})`, (at, names) => ((at.s >> n.of(at, names)) & 1) === 1),
      piece('y', ({ y }) => y === 1),
      piece('not(y)', ({ y }) => y === 0),
    ]);
  }

  #value(variable, bound) {
    const { dice } = this;
    if (variable === 'x') return this.number(bound);
    if (dice.chance(0.7)) return piece(variable, (at) => at[variable]);
    if (variable === 'y') {
      const { text, of } = dice.chance(0.3) ? piece('true', () => true) : this.condition(bound);
      return piece(`(${text})`, (at, names) => Number(of(at, names)));
    }
    const n = this.constant(bound);
    const bit = (at, names) => 1 << (n.of(at, names) % 2);
    return dice.pick([
      piece('Set()', () => 0),
      piece(`s.union(Set(${n.text} % 2))`, (at, names) => at.s | bit(at, names)),
      piece(`s.exclude(Set(${n.text} % 2))`, (at, names) => at.s & ~bit(at, names)),
    ]);
  }

  /** Perhaps with a guard, and perhaps reading nothing at all. */
  #assignments(assigns, bound) {
    const { dice } = this;
    const blind = {
      x: this.constant(bound),
      y: piece('false', () => 0),
      s: piece('Set(1)', () => 2),
    };
    const isBlind = dice.chance(0.15);
    const values = assigns.map((name) => (isBlind ? blind[name] : this.#value(name, bound)));
    const parts = assigns.map((name, i) => `${name}' = ${values[i].text}`);
    const guard = !isBlind && dice.chance(0.7) && this.condition(bound);
    if (guard) parts.splice(dice.below(parts.length + 1), 0, guard.text);
    return piece(parts.length === 1 ? parts[0] : `all { ${parts.join(', ')} }`, (at, names) =>
      guard && !guard.of(at, names)
        ? []
        : [Object.fromEntries(assigns.map((name, i) => [name, values[i].of(at, names)]))],
    );
  }

  /** Of one of the named actions, which may be given an argument that reads the state. */
  call(bound, action = this.dice.pick(this.actions)) {
    const argument = this.dice.chance(0.8) ? this.constant(bound) : this.number(bound);
    const of = (at, names) => action.of(at, { p: argument.of(at, names) });
    return { ...piece(`${action.name}(${argument.text})`, of), assigns: action.assigns };
  }

  /** One that assigns these variables. Its meaning is a list of their next values. */
  action(assigns, bound, depth) {
    const { dice } = this;
    const inner = (names = bound) => this.action(assigns, names, depth - 1);
    const fitting = this.actions.filter((action) => action.assigns.length <= assigns.length);
    const makers = [
      () => this.#assignments(assigns, bound),
      () => {
        const [a, b] = [inner(), inner()];
        return piece(`any { ${a.text}, ${b.text} }`, (...args) => [
          ...a.of(...args),
          ...b.of(...args),
        ]);
      },
      () => {
        const [test, a, b] = [this.condition(bound), inner(), inner()];
        return piece(`{ if (${test.text}) ${a.text} else ${b.text} }`, (...args) =>
          (test.of(...args) ? a : b).of(...args),
        );
      },
      () => {
        const name = this.fresh();
        const inState = piece('s', ({ s }) => [0, 1].filter((member) => (s >> member) & 1));
        const set = dice.chance(0.2) ? inState : this.constants(bound);
        const body = inner([...bound, name, name]);
        return piece(`{ nondet ${name} = ${set.text}.oneOf(); ${body.text} }`, (at, names) =>
          set.of(at, names).flatMap((member) => body.of(at, { ...names, [name]: member })),
        );
      },
      fitting.length > 0 &&
        (() => this.#completed(this.call(bound, dice.pick(fitting)), assigns, bound)),
    ];
    return (depth === 0 ? makers[0] : dice.pick(makers.filter(Boolean)))();
  }

  #completed(call, assigns, bound) {
    if (call.assigns.length === assigns.length) return call;
    const rest = this.#assignments(assigns.slice(call.assigns.length), bound);
    return piece(`all { ${call.text}, ${rest.text} }`, (...args) =>
      call.of(...args).flatMap((first) => rest.of(...args).map((more) => ({ ...first, ...more }))),
    );
  }

  /** The declarations, and the reachable states with `edges` between their indices. */
  write() {
    const { dice, actions } = this;
    const lines = ['var x: int', 'var y: bool', 'var s: Set[int]'];
    for (const name of ['a0', 'a1', 'a2', 'a3']) {
      const assigns = VARIABLES.slice(0, dice.pick([1, 2, 3, 3]));
      const { text, of } = this.action(assigns, ['p'], dice.below(3));
      lines.push(`action ${name}(p: int): bool = ${text}`);
      actions.push({ name, assigns, of });
    }
    // The last action is one that the step does not offer.
    const offers = actions
      .slice(0, -1)
      .map((action) => this.#completed(this.call(['p'], action), VARIABLES, ['p']));
    const numbers = [...Array(this.size).keys()];
    const step = (at) => numbers.flatMap((p) => offers.flatMap(({ of }) => of(at, { p })));
    this.step = { ...piece('step', step), assigns: VARIABLES };
    const first = [...new Set(dice.times(1, 2, () => dice.below(this.size)))];
    lines.push(
      `action init = { nondet p = Set(${first}).oneOf(); all { x' = p, y' = false, s' = Set() } }`,
      `action step = { nondet p = Set(${numbers}).oneOf(); any { ${offers.map(({ text }) => text)} } }`,
    );
    const initial = first.map((x) => ({ x, y: 0, s: 0 }));
    return { lines, graph: explore(initial, step) };
  }
}

function explore(initial, step) {
  const states = [];
  const ids = new Map();
  const add = (state) => {
    if (!ids.has(keyOf(state))) ids.set(keyOf(state), states.push(state) - 1);
    return ids.get(keyOf(state));
  };
  const graph = {
    states,
    initial: initial.map(add),
    edges: [],
    idOf: (state) => ids.get(keyOf(state)),
  };
  for (const [from, state] of states.entries())
    for (const to of new Set([from, ...step(state).map(add)])) graph.edges.push([from, to]);
  return graph;
}

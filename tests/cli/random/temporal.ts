// Random small graphs, and random temporal formulas about them. A formula has its Quint `text`, and
// a meaning in five operators: atom (a test of one step), not, and, always, eventually.

import { Dice } from './dice.ts';

const ACTIONS = 4;
const MOST_EDGES = 9;
const SUBSCRIPTS = [
  { text: 'x', of: (x) => x },
  { text: 'x', of: (x) => x },
  { text: 'x % 2', of: (x) => x % 2 },
];

const atom = (test) => ({ kind: 'atom', test, parts: [] });
const not = (f) => ({ kind: 'not', parts: [f] });
const and = (...parts) => ({ kind: 'and', parts });
const or = (...parts) => not(and(...parts.map(not)));
const always = (f) => ({ kind: 'always', parts: [f] });
const eventually = (f) => ({ kind: 'eventually', parts: [f] });
const spelled = (text, meaning) => ({ ...meaning, text });

function randomGraph(dice) {
  const size = 2 + dice.below(4);
  const actions = Array.from({ length: ACTIONS }, () => []);
  dice.times(size, MOST_EDGES, (i) => {
    const edge = [i < size ? i : dice.below(size), dice.below(size)];
    dice.times(1, 2, () => dice.pick(actions).push(edge));
  });
  // The last action is one that the step does not offer.
  const edges = actions.slice(0, -1).flat();
  return { size, actions, edges, initial: dice.times(1, 2, () => dice.below(size)) };
}

function predicate(dice, graph) {
  if (dice.chance(0.15)) {
    const i = dice.below(ACTIONS);
    return spelled(
      `enabled(a${i})`,
      atom((x) => graph.actions[i].some(([from]) => from === x)),
    );
  }
  const members = dice.times(1, 3, () => dice.below(graph.size));
  return spelled(
    `x.in(Set(${members}))`,
    atom((x) => members.includes(x)),
  );
}

function changingAction(dice, graph) {
  const i = dice.chance(0.9) ? dice.below(ACTIONS - 1) : ACTIONS - 1;
  const subscript = dice.pick(SUBSCRIPTS);
  const changes = (x, y) => subscript.of(x) !== subscript.of(y);
  const edges = graph.actions[i].filter(([x, y]) => changes(x, y));
  return {
    operands: `a${i}, ${subscript.text}`,
    changed: atom(changes),
    enabled: atom((x) => edges.some(([from]) => from === x)),
    taken: atom((x, y) => edges.some(([from, to]) => from === x && to === y)),
  };
}

function fairness(dice, graph) {
  const { operands, enabled, taken } = changingAction(dice, graph);
  const often = always(eventually(taken));
  return dice.chance(0.5)
    ? spelled(`weakFair(${operands})`, or(not(eventually(always(enabled))), often))
    : spelled(`strongFair(${operands})`, or(not(always(eventually(enabled))), often));
}

function aboutSteps(dice, graph) {
  const { operands, changed, taken } = changingAction(dice, graph);
  const rises = atom((x, y) => y >= x);
  return dice.pick([
    spelled(`always(orKeep(${operands}))`, always(or(taken, not(changed)))),
    spelled(`eventually(mustChange(${operands}))`, eventually(taken)),
    spelled('always((next(x) > x).orKeep(x))', always(rises)),
  ]);
}

function formula(dice, graph, depth) {
  if (depth === 0 || dice.chance(0.1))
    return dice.pick([predicate, predicate, predicate, predicate, aboutSteps, fairness])(
      dice,
      graph,
    );
  const [a, b] = dice.times(2, 2, () => formula(dice, graph, depth - 1));
  const states = [...Array(graph.size).keys()];
  const visits = states.map((state) =>
    eventually(
      and(
        atom((x) => x === state),
        a,
      ),
    ),
  );
  return dice.pick([
    spelled(`not(${a.text})`, not(a)),
    spelled(`(${a.text} and ${b.text})`, and(a, b)),
    spelled(`(${a.text} or ${b.text})`, or(a, b)),
    spelled(`(${a.text} implies ${b.text})`, or(not(a), b)),
    spelled(`(${a.text} iff ${b.text})`, or(and(a, b), and(not(a), not(b)))),
    spelled(`leadsTo(${a.text}, ${b.text})`, always(or(not(a), eventually(b)))),
    spelled(`always(${a.text})`, always(a)),
    spelled(`eventually(${a.text})`, eventually(a)),
    spelled(`always(eventually(${a.text}))`, always(eventually(a))),
    spelled(`eventually(always(${a.text}))`, eventually(always(a))),
    spelled(
      `Set(${states}).exists(s${depth} => eventually(x == s${depth} and ${a.text}))`,
      or(...visits),
    ),
  ]);
}

function property(dice, graph) {
  const conclusion = formula(dice, graph, 1 + dice.below(3));
  const fair = dice.times(0, 4, () => fairness(dice, graph));
  if (fair.length === 0) return conclusion;
  const premise = fair.map(({ text }) => text).join(' and ');
  return spelled(`(${premise}) implies ${conclusion.text}`, or(not(and(...fair)), conclusion));
}

/** A graph, `count` formulas, and declarations that name them f0, f1 and so on. */
export function randomTemporalSpec(seed, count) {
  const dice = new Dice(seed);
  const graph = randomGraph(dice);
  const formulas = dice.times(count, count, () => property(dice, graph));
  const branch = ([from, to]) => `all { x == ${from}, x' = ${to} }`;
  const declarations = [
    'var x: int',
    `action init = { nondet first = Set(${graph.initial}).oneOf()  x' = first }`,
    ...graph.actions.map((edges, i) => `action a${i} = any { ${[[-1, 0], ...edges].map(branch)} }`),
    `action step = any { ${graph.actions.slice(0, -1).map((_, i) => `a${i}`)} }`,
    ...formulas.map(({ text }, i) => `temporal f${i} = ${text}`),
  ].join('\n');
  return { graph, formulas, declarations };
}

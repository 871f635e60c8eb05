// Decides temporal formulas by brute force, with no automaton. A behaviour ends by going round some
// set of edges for ever, and there every `always` and `eventually` has one value. So try every such
// set, and work those values backwards along every path that leads to it.

const lasts = (f) => f.kind === 'always' || f.kind === 'eventually';

/** The `always` and `eventually` parts, inner ones first. */
function lastingParts(f, found = new Set()) {
  for (const part of f.parts) lastingParts(part, found);
  return lasts(f) ? found.add(f) : found;
}

function holds(f, [x, y], values) {
  if (lasts(f)) return values.get(f);
  if (f.kind === 'atom') return f.test(x, y);
  const all = f.parts.every((part) => holds(part, [x, y], values));
  return f.kind === 'not' ? !all : all;
}

function valuesOnLoop(parts, edges) {
  const values = new Map();
  for (const f of parts) {
    const onEdge = (edge) => holds(f.parts[0], edge, values);
    values.set(f, f.kind === 'always' ? edges.every(onEdge) : edges.some(onEdge));
  }
  return values;
}

function valuesBefore(edge, after) {
  const values = new Map();
  for (const [f, later] of after) {
    const now = holds(f.parts[0], edge, values);
    values.set(f, f.kind === 'always' ? now && later : now || later);
  }
  return values;
}

function reachable(edges, start) {
  const seen = new Set([start]);
  for (const x of seen) for (const [from, to] of edges) if (from === x) seen.add(to);
  return seen;
}

function loopsOf({ size, edges }) {
  const moves = edges.filter(([from, to]) => from !== to);
  const loops = Array.from({ length: size }, (_, x) => [[x, x]]);
  for (let mask = 1; mask < 2 ** moves.length; mask++) {
    const chosen = moves.filter((_, i) => (mask >> i) & 1);
    const states = new Set(chosen.flat());
    if ([...states].every((x) => reachable(chosen, x).size === states.size)) loops.push(chosen);
  }
  return loops;
}

export function holdsOnEveryBehaviour(formula, graph) {
  const parts = lastingParts(formula);
  const found = new Map();
  const add = (x, values) => found.set(`${x} ${[...values.values()]}`, { x, values });
  for (const loop of loopsOf(graph)) add(loop[0][0], valuesOnLoop(parts, loop));
  for (const { x, values } of found.values()) {
    if (graph.initial.includes(x) && !holds(formula, [x, x], values)) return false;
    for (const edge of graph.edges) if (edge[1] === x) add(edge[0], valuesBefore(edge, values));
  }
  return true;
}

/** Whether `states`, with the last leading back to the one at `loop`, is a behaviour that breaks it. */
export function breaks(formula, graph, states, loop) {
  const steps = states.map((x, i) => [x, states[i + 1] ?? states[loop]]);
  const isStep = ([x, y]) => x === y || graph.edges.some(([from, to]) => from === x && to === y);
  const values = steps
    .slice(0, loop)
    .reduceRight(
      (after, edge) => valuesBefore(edge, after),
      valuesOnLoop(lastingParts(formula), steps.slice(loop)),
    );
  return (
    graph.initial.includes(states[0]) && steps.every(isStep) && !holds(formula, steps[0], values)
  );
}

// Decides temporal formulas with no automaton, and no notion of fairness. A behaviour ends by going
// round some set of edges for ever, and there every `always` and `eventually` has one value. So find
// the values that such sets give, and work them backwards along every path that leads to one.
// A graph's edges are pairs of indices into its states, and include the stuttering steps.

const lasts = (f) => f.kind === 'always' || f.kind === 'eventually';

/** The `always` and `eventually` parts, inner ones first. */
export function lastingParts(f, found = new Set()) {
  for (const part of f.parts) lastingParts(part, found);
  return lasts(f) ? found.add(f) : found;
}

function holds(f, graph, edge, values) {
  if (lasts(f)) return values.get(f);
  if (f.kind === 'atom') {
    f.known ??= new Map();
    if (!f.known.has(edge)) f.known.set(edge, f.test(...edge.map((x) => graph.states[x])));
    return f.known.get(edge);
  }
  const all = f.parts.every((part) => holds(part, graph, edge, values));
  return f.kind === 'not' ? !all : all;
}

/** Whether the edge alone makes an `always` false, or an `eventually` true. */
const decides = (f, graph, edge, values) =>
  holds(f.parts[0], graph, edge, values) === (f.kind === 'eventually');

function valuesOnLoop(parts, graph, edges) {
  const values = new Map();
  for (const f of parts)
    values.set(
      f,
      edges.some((edge) => decides(f, graph, edge, values)) === (f.kind === 'eventually'),
    );
  return values;
}

function valuesBefore(graph, edge, after) {
  const values = new Map();
  for (const [f, later] of after)
    values.set(f, decides(f, graph, edge, values) ? f.kind === 'eventually' : later);
  return values;
}

/** For each of at most 32 states, those that the edges lead to in one step or more, as bits. */
export function reachOf({ states }, edges) {
  const reach = states.map(() => 0);
  for (const [from, to] of edges) reach[from] |= 1 << to;
  for (const via of reach.keys())
    for (const from of reach.keys()) if ((reach[from] >> via) & 1) reach[from] |= reach[via];
  return reach;
}

/** The largest sets of the edges that one can go round. The states of each have one reach. */
function largestLoops(graph, edges) {
  const reach = reachOf(graph, edges);
  const onLoops = edges.filter(([from, to]) => (reach[to] >> from) & 1);
  const reaches = new Set(onLoops.map(([from]) => reach[from]));
  return [...reaches].map((bits) => onLoops.filter(([from]) => reach[from] === bits));
}

// A smaller loop with other values has an innermost part that differs, and so avoids every edge
// that decides that part.
function visitLoops(parts, graph, edges, visit, seen = new Set()) {
  for (const loop of largestLoops(graph, edges)) {
    const key = String.fromCharCode(...loop.map(([from, to]) => 32 * from + to));
    if (seen.has(key)) continue;
    seen.add(key);
    const values = valuesOnLoop(parts, graph, loop);
    visit(loop[0][0], values);
    for (const f of parts) {
      const rest = loop.filter((edge) => !decides(f, graph, edge, values));
      if (rest.length < loop.length) visitLoops(parts, graph, rest, visit, seen);
    }
  }
}

export function holdsOnEveryBehaviour(formula, graph) {
  const found = new Map();
  const add = (x, values) => found.set(`${x} ${[...values.values()].map(Number)}`, { x, values });
  visitLoops(lastingParts(formula), graph, graph.edges, add);
  for (const { x, values } of found.values()) {
    if (graph.initial.includes(x) && !holds(formula, graph, [x, x], values)) return false;
    for (const edge of graph.edges)
      if (edge[1] === x) add(edge[0], valuesBefore(graph, edge, values));
  }
  return true;
}

/** Whether `path`, with its last state leading back to the one at `loop`, is a behaviour that breaks it. */
export function breaks(formula, graph, path, loop) {
  const steps = path.map((x, i) =>
    graph.edges.find(([from, to]) => from === x && to === path[i + 1 < path.length ? i + 1 : loop]),
  );
  if (!graph.initial.includes(path[0]) || steps.includes(undefined)) return false;
  const values = steps
    .slice(0, loop)
    .reduceRight(
      (after, edge) => valuesBefore(graph, edge, after),
      valuesOnLoop(lastingParts(formula), graph, steps.slice(loop)),
    );
  return !holds(formula, graph, steps[0], values);
}

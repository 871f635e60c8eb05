// Walks over a state graph that the engine has listed.

import type { GraphResult, Step } from '../../wasm/results';
import { valueKey } from '../../wasm/shared/itf';

type Edge = GraphResult['edges'][number];

function edgesBy(graph: GraphResult, end: 'from' | 'to'): Edge[][] {
  const lists: Edge[][] = graph.nodes.map(() => []);
  for (const edge of graph.edges) lists[edge[end]]?.push(edge);
  return lists;
}

/** For each node, an edge that ends a shortest run to it. Initial states have none. */
export function parentEdges(graph: GraphResult): (Edge | undefined)[] {
  return edgesBy(graph, 'to').map((edges, node) => {
    const depth = graph.nodes[node]?.depth ?? 0;
    return edges.find(({ from }) => graph.nodes[from]?.depth === depth - 1);
  });
}

function stepAlong(graph: GraphResult, node: number, edge: Edge | undefined): Step {
  const { label = null, args, picks } = edge ?? {};
  return { label, args, picks, state: graph.nodes[node]?.state ?? {} };
}

/** The run that ends at `target`, found by walking back until a node has no edge to it. */
function runTo(graph: GraphResult, target: number, edgeTo: (node: number) => Edge | undefined) {
  const run: Step[] = [];
  for (let node: number | undefined = target; node !== undefined; node = edgeTo(node)?.from) {
    run.push(stepAlong(graph, node, edgeTo(node)));
  }
  return run.reverse();
}

export function shortestRun(graph: GraphResult, target: number): Step[] {
  const parents = parentEdges(graph);
  return runTo(graph, target, (node) => parents[node]);
}

/** The fewest steps from a node to a violation, and whether the graph holds all that it reaches. */
export function searchFrom(graph: GraphResult, start: number) {
  const outgoing = edgesBy(graph, 'from');
  const reachedBy = new Map<number, Edge | undefined>([[start, undefined]]);
  let complete = true;
  for (const node of reachedBy.keys()) {
    const { violates = [], expanded = false } = graph.nodes[node] ?? {};
    if (violates.length > 0) {
      const run = runTo(graph, node, (each) => reachedBy.get(each)).slice(1);
      return { run, searched: reachedBy.size, complete };
    }
    complete &&= expanded;
    for (const edge of outgoing[node] ?? [])
      if (!reachedBy.has(edge.to)) reachedBy.set(edge.to, edge);
  }
  return { run: undefined, searched: reachedBy.size, complete };
}

/** The engine has no edges from a state whose moves it cannot list, not even those of the run. */
export function withEdgesOfRun(graph: GraphResult, steps: readonly Step[]): GraphResult {
  const known = new Set(graph.edges.map(({ from, to }) => `${from}>${to}`));
  const missing = (graph.trace_nodes ?? []).flatMap((to, at, spine) => {
    const [from, step] = [spine[at - 1], steps[at]];
    if (from === undefined || !step || known.has(`${from}>${to}`)) return [];
    known.add(`${from}>${to}`);
    return [{ from, to, label: step.label ?? '', args: step.args, picks: step.picks }];
  });
  return missing.length > 0 ? { ...graph, edges: [...graph.edges, ...missing] } : graph;
}

/** The node of each step, or undefined for a step whose state is not in the graph. */
export function locate(graph: GraphResult, steps: Step[]): (number | undefined)[] {
  const nodes = new Map(graph.nodes.map(({ state }, node) => [valueKey(state ?? {}), node]));
  return steps.map(({ state }) => nodes.get(valueKey(state)));
}

/** By the key of a state: the fewest steps to a violation, for the states that can reach one. */
export function distancesToViolation(graph: GraphResult): Map<string, number> {
  const incoming = edgesBy(graph, 'to');
  const distances = new Map<number, number>();
  for (const [node, { violates }] of graph.nodes.entries()) {
    if (violates.length > 0) distances.set(node, 0);
  }
  // A Map's iterator also visits what is added on the way, which makes it the search's queue.
  for (const [node, distance] of distances) {
    for (const { from } of incoming[node] ?? []) {
      if (!distances.has(from)) distances.set(from, distance + 1);
    }
  }
  return new Map(
    [...distances].map(([node, distance]) => [valueKey(graph.nodes[node]?.state ?? {}), distance]),
  );
}

/** The trace's nodes and a few successors of each, as a graph of its own. */
export function neighbourhood(graph: GraphResult, successorsEach: number): GraphResult {
  const spine = graph.trace_nodes ?? [];
  const outgoing = edgesBy(graph, 'from');
  const onSpine = new Set(spine);
  const kept = new Set(spine);
  for (const node of onSpine) {
    const fresh = new Set(outgoing[node]?.map(({ to }) => to).filter((to) => !kept.has(to)));
    for (const to of [...fresh].slice(0, successorsEach)) kept.add(to);
  }
  // Depths are measured again, along the edges that remain.
  const depths = new Map(spine.slice(0, 1).map((node) => [node, 0]));
  for (const [node, depth] of depths) {
    for (const { to } of outgoing[node] ?? []) {
      if (kept.has(to) && !depths.has(to)) depths.set(to, depth + 1);
    }
  }
  const numbers = new Map([...depths.keys()].map((node, number) => [node, number]));
  const nodes = [...depths].map(([node, depth]) => {
    const { state, violates = [], expanded = false } = graph.nodes[node] ?? {};
    const isWhole = expanded && (outgoing[node] ?? []).every(({ to }) => numbers.has(to));
    return { state, violates, depth, expanded: isWhole };
  });
  const edges = [...depths.keys()].flatMap((node, from) =>
    (outgoing[node] ?? []).flatMap((edge) => {
      const to = numbers.get(edge.to);
      return to === undefined ? [] : [{ ...edge, from, to }];
    }),
  );
  return { ...graph, complete: false, nodes, edges, trace_nodes: undefined };
}

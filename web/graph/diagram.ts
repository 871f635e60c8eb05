// What a state diagram shows, before it is laid out: boxes of text and arrows between them.

import type { Bindings, GraphResult, ItfValue } from '../../wasm/results';
import {
  formatCall,
  formatOf,
  formatValue,
  type NameOf,
  plural,
  truncate,
  type ValueFormat,
} from '../../wasm/shared/format';
import { decode, valueKey } from '../../wasm/shared/itf';
import { parentEdges } from '../trace/graph';

export interface Box {
  lines: string[];
  depth: number;
  isInitial: boolean;
  violates: boolean;
  /** Whether it has successors that the diagram leaves out. */
  isFrontier: boolean;
}

export interface Arrow {
  from: number;
  to: number;
  label: string;
}

export interface Diagram {
  boxes: Box[];
  arrows: Arrow[];
}

export const MAX_DIAGRAM_NODES = 150;

const MAX_LINES = 4;
const MAX_LINE_LENGTH = 28;

/** A larger map is one row, rather than one for each key. */
const MAX_SPLIT_KEYS = 6;

/** Field names repeat in every box, and are what there is least room for. */
function brief(value: ItfValue, format: ValueFormat): string {
  const decoded = decode(value);
  if (decoded.kind === 'record')
    return decoded.fields.map(([, field]) => brief(field, format)).join(' ');
  const text = formatValue(value, { plain: true, format, limit: 200 });
  const isLongCollection =
    'items' in decoded && decoded.kind !== 'tuple' && text.length > MAX_LINE_LENGTH;
  return isLongCollection ? `(${plural(decoded.items.length, 'item')})` : text;
}

/** The state as short rows of text, by name. */
function rowsOf(state: Bindings, nameOf: NameOf, format: ValueFormat): Map<string, string> {
  const rows = new Map<string, string>();
  for (const [variable, value] of Object.entries(state)) {
    const decoded = decode(value);
    const name = nameOf(variable);
    if (decoded.kind === 'map' && decoded.entries.length <= MAX_SPLIT_KEYS) {
      for (const [key, part] of decoded.entries)
        rows.set(`${name}[${brief(key, format)}]`, brief(part, format));
    } else if (decoded.kind === 'record') {
      for (const [field, part] of decoded.fields) rows.set(`${name}.${field}`, brief(part, format));
    } else {
      rows.set(name, brief(value, format));
    }
  }
  return rows;
}

function fit(lines: string[]): string[] {
  const kept = lines.length > MAX_LINES ? lines.slice(0, MAX_LINES - 1) : lines;
  const rest = lines.length > kept.length ? [`+${lines.length - kept.length} more`] : [];
  return [...kept, ...rest].map((line) => truncate(line, MAX_LINE_LENGTH));
}

/** One arrow for each pair of boxes, named after the first of its steps. */
function mergeArrows(arrows: Arrow[]): Arrow[] {
  const merged = new Map<string, Arrow & { labels: Set<string> }>();
  for (const arrow of arrows) {
    const key = `${arrow.from}>${arrow.to}`;
    const known = merged.get(key) ?? { ...arrow, labels: new Set<string>() };
    known.labels.add(arrow.label);
    merged.set(key, known);
  }
  return [...merged.values()].map(({ from, to, label, labels }) => ({
    from,
    to,
    label: truncate(label, 24) + (labels.size > 1 ? ` +${labels.size - 1}` : ''),
  }));
}

/**
 * A box for each state, labelled by what differs: every row that varies, if those are few, and
 * otherwise the rows that its step changed.
 */
export function stateDiagram(graph: GraphResult, nameOf: NameOf): Diagram {
  const rows = graph.nodes.map(({ state }) => rowsOf(state ?? {}, nameOf, formatOf(graph)));
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const varying = names.filter((name) => rows.some((row) => row.get(name) !== rows[0]?.get(name)));
  const parents = parentEdges(graph);
  const boxes = graph.nodes.map(({ depth, violates, expanded }, node): Box => {
    const [own, parent] = [rows[node], rows[parents[node]?.from ?? -1]];
    const fitsWhole = varying.length <= MAX_LINES;
    const shown = fitsWhole
      ? varying
      : varying.filter((name) => (parent ?? rows[0])?.get(name) !== own?.get(name));
    const lines = fit(shown.map((name) => `${name} ${own?.get(name) ?? '–'}`));
    return {
      lines: lines.length > 0 ? lines : [depth === 0 ? 'initial state' : '…'],
      depth,
      isInitial: depth === 0,
      violates: violates.length > 0,
      isFrontier: !expanded,
    };
  });
  const arrows = graph.edges.map((edge) => ({ ...edge, label: formatCall(edge, formatOf(graph)) }));
  return { boxes, arrows: mergeArrows(arrows) };
}

export interface Projection extends Diagram {
  /** The box of each of the graph's nodes. */
  boxOf: number[];
}

/** A box for each value of the projected expression, with the number of states that have it. */
export function projectedDiagram(graph: GraphResult): Projection {
  const format = formatOf(graph);
  const groups = new Map<string, { index: number; value: ItfValue; nodes: GraphResult['nodes'] }>();
  const boxOf = graph.nodes.map((node) => {
    const value = node.projection ?? '?';
    const group = groups.get(valueKey(value)) ?? { index: groups.size, value, nodes: [] };
    groups.set(valueKey(value), group);
    group.nodes.push(node);
    return group.index;
  });
  const boxes = [...groups.values()].map(({ value, nodes }): Box => {
    const decoded = decode(value);
    const entries =
      decoded.kind === 'map' ? decoded.entries : decoded.kind === 'record' ? decoded.fields : [];
    const lines = entries.map(([key, part]) => `${brief(key, format)} ${brief(part, format)}`);
    const depth = nodes.reduce((least, node) => Math.min(least, node.depth), Infinity);
    return {
      lines: [
        ...fit(lines.length > 0 ? lines : [brief(value, format)]),
        `(${plural(nodes.length, 'state')})`,
      ],
      depth,
      isInitial: depth === 0,
      violates: nodes.some(({ violates }) => violates.length > 0),
      isFrontier: nodes.some(({ expanded }) => !expanded),
    };
  });
  const arrows = graph.edges
    .map(({ from, to, label }) => ({ from: boxOf[from] ?? 0, to: boxOf[to] ?? 0, label }))
    .filter(({ from, to }) => from !== to);
  return { boxes, arrows: mergeArrows(arrows), boxOf };
}

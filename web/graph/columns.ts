// Places thousands of states as dots: a column for each depth, children beside their parents.

import type { GraphResult } from '../../wasm/results';
import { parentEdges } from '../trace/graph';
import type { Point } from './layout';

const MARGIN = 20;
const DOT_SPACING = 4;

export function placeInColumns(graph: GraphResult, width: number, height: number): Point[] {
  const columns: number[][] = [];
  for (const [node, { depth }] of graph.nodes.entries()) {
    columns[depth] ??= [];
    columns[depth].push(node);
  }
  const parents = parentEdges(graph);
  const points: Point[] = [];
  const [usableWidth, usableHeight] = [width - 2 * MARGIN, height - 2 * MARGIN];
  const pitch = usableWidth / columns.length;
  const parentHeight = (node: number) => points[parents[node]?.from ?? -1]?.y ?? 0;
  columns.forEach((column, depth) => {
    column.sort((a, b) => parentHeight(a) - parentHeight(b));
    // A column with more dots than fit in one file is widened into several.
    const files = Math.max(1, Math.ceil((column.length * DOT_SPACING) / usableHeight));
    const ranks = Math.ceil(column.length / files);
    const across = Math.min(DOT_SPACING, (0.8 * pitch) / files);
    const down = Math.min(4 * DOT_SPACING, usableHeight / ranks);
    for (const [position, node] of column.entries()) {
      points[node] = {
        x: MARGIN + (depth + 0.5) * pitch + ((position % files) - (files - 1) / 2) * across,
        y: height / 2 + (Math.floor(position / files) - (ranks - 1) / 2) * down,
      };
    }
  });
  return points;
}

export function nearest(points: Point[], { x, y }: Point, within: number): number | undefined {
  let [best, least] = [undefined as number | undefined, within];
  points.forEach((point, node) => {
    const distance = Math.hypot(point.x - x, point.y - y);
    if (distance < least) [best, least] = [node, distance];
  });
  return best;
}

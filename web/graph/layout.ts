// Asks Graphviz for positions only. No text of the spec's goes to it, just the sizes of labels.

import type { Diagram } from './diagram';

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;
const CHARACTER_WIDTH = 7.2;
const POINTS_PER_INCH = 72;

/**
 * With more arrows than this, routing them all makes a tangle. The layout is then that of the tree
 * of shortest runs, and the other arrows are drawn across it, faintly.
 */
const MAX_ROUTED_ARROWS = 40;

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Centres and sizes, in the order of the diagram's boxes. */
  boxes: (Point & { width: number; height: number })[];
  /** In the order of the diagram's arrows. Each path ends where its arrowhead begins. */
  arrows: { path: string; label: Point | undefined; isRouted: boolean }[];
}

function boxSize(lines: string[]) {
  const longest = Math.max(...lines.map((line) => line.length));
  return {
    width: Math.ceil(longest * CHARACTER_WIDTH) + 20,
    height: lines.length * LINE_HEIGHT + 12,
  };
}

/** Graphviz is many times faster on a graph without cycles, so arrows that climb are turned over. */
function pointsUp({ boxes }: Diagram, from: number, to: number): boolean {
  return ((boxes[from]?.depth ?? 0) - (boxes[to]?.depth ?? 0) || from - to) > 0;
}

function routedArrows({ boxes, arrows }: Diagram): number[] {
  if (arrows.length <= MAX_ROUTED_ARROWS) return [...arrows.keys()];
  const firstInto = new Map<number, number>();
  for (const [index, { from, to }] of arrows.entries()) {
    const descends = (boxes[from]?.depth ?? 0) < (boxes[to]?.depth ?? 0);
    if (descends && !firstInto.has(to)) firstInto.set(to, index);
  }
  return [...firstInto.values()];
}

/** The boxes of `spine` are kept in a line where that is possible. */
export function toDot(diagram: Diagram, spine: (number | undefined)[] = []): string {
  const { boxes, arrows } = diagram;
  const onSpine = new Set(spine);
  const nodes = boxes.map(({ lines }, index) => {
    const { width, height } = boxSize(lines);
    const size = `width=${width / POINTS_PER_INCH} height=${height / POINTS_PER_INCH}`;
    return `${index} [${size}${onSpine.has(index) ? ' group=spine' : ''}]`;
  });
  const edges = routedArrows(diagram).map((index) => {
    const { from = 0, to = 0, label = '' } = arrows[index] ?? {};
    const isTurned = pointsUp(diagram, from, to);
    const isLevel = boxes[from]?.depth === boxes[to]?.depth;
    const attributes = [
      `id=${index}`,
      `minlen=${isLevel ? 0 : 1}`,
      `label="${'x'.repeat(label.length + 1)}"`,
      isTurned ? 'dir=back' : 'weight=4',
    ];
    return `${isTurned ? `${to} -> ${from}` : `${from} -> ${to}`} [${attributes.join(' ')}]`;
  });
  return `digraph {
    graph [nodesep=0.22 ranksep=0.3]
    node [shape=box fixedsize=true label=""]
    edge [fontname=Courier fontsize=${FONT_SIZE - 1} arrowsize=0.7]
    ${[...nodes, ...edges].join('\n')}
  }`;
}

/** The parts of Graphviz's `json0` output that are used. */
export interface GraphvizOutput {
  bb: string;
  objects?: { name: string; pos: string }[];
  edges?: { id: string; pos?: string; lp?: string }[];
}

const MARGIN = 20;
const ARROWHEAD = 8;

type Frame = Layout['boxes'][number];

/** A plain curve between the facing sides of two boxes, or a hop if they are side by side. */
function curveAcross(from: Frame, to: Frame): string {
  const direction = Math.abs(to.y - from.y) < 1 ? 0 : Math.sign(to.y - from.y);
  const shift = from === to ? 14 : 0;
  const [x1, x2] = [from.x - shift, to.x + shift];
  const y1 = from.y + ((direction || 1) * from.height) / 2;
  const y2 = to.y - (direction || -1) * (to.height / 2 + ARROWHEAD);
  const [bend1, bend2] = direction === 0 ? [24, 16] : [(y2 - y1) / 2, (y1 - y2) / 2];
  return `M${x1} ${y1}C${x1} ${y1 + bend1} ${x2} ${y2 + bend2} ${x2} ${y2}`;
}

export function readLayout(diagram: Diagram, output: GraphvizOutput): Layout {
  const [, , width = 0, height = 0] = output.bb.split(',').map(Number);
  const point = (text: string): Point => {
    const [x = 0, y = 0] = text.split(',').map(Number);
    return { x: Math.round(x + MARGIN), y: Math.round(height - y + MARGIN) };
  };
  const centres = new Map(output.objects?.map(({ name, pos }) => [Number(name), point(pos)]));
  const edges = new Map(output.edges?.map((edge) => [Number(edge.id), edge]));
  const boxes = diagram.boxes.map(({ lines }, index) => ({
    ...(centres.get(index) ?? point('')),
    ...boxSize(lines),
  }));
  const arrows = diagram.arrows.map(({ from, to }, index) => {
    const { pos, lp } = edges.get(index) ?? {};
    const [source, target] = [boxes[from], boxes[to]];
    if (!pos) {
      const path = source && target ? curveAcross(source, target) : '';
      return { path, label: undefined, isRouted: false };
    }
    // The words that start with a letter are the arrowhead's tip, not part of the curve.
    const curve = pos
      .split(' ')
      .filter((word) => !/^[se],/.test(word))
      .map(point);
    if (pointsUp(diagram, from, to)) curve.reverse();
    const [start, ...controls] = curve.map(({ x, y }) => `${x} ${y}`);
    return {
      path: `M${start}C${controls.join(' ')}`,
      label: lp ? point(lp) : undefined,
      isRouted: true,
    };
  });
  return { width: width + 2 * MARGIN, height: height + 2 * MARGIN, boxes, arrows };
}

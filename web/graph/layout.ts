// Asks Graphviz for positions only. No text of the spec's goes to it, just the sizes of labels.

import type { Diagram } from './diagram';

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;
const CHARACTER_WIDTH = 7.2;
const POINTS_PER_INCH = 72;

/** With more arrows than this, their labels would be most of the picture. */
const MAX_LABELLED_ARROWS = 60;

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
  arrows: { path: string; label: Point | undefined }[];
}

function boxSize(lines: string[]) {
  const longest = Math.max(...lines.map((line) => line.length));
  return {
    width: Math.ceil(longest * CHARACTER_WIDTH) + 20,
    height: lines.length * LINE_HEIGHT + 12,
  };
}

/** Graphviz is many times faster on a graph without cycles, so arrows that climb are turned over. */
function climbs({ boxes }: Diagram, from: number, to: number): boolean {
  return ((boxes[from]?.depth ?? 0) - (boxes[to]?.depth ?? 0) || from - to) > 0;
}

export function toDot(diagram: Diagram): string {
  const { boxes, arrows } = diagram;
  const isLabelled = arrows.length <= MAX_LABELLED_ARROWS;
  const nodes = boxes.map(({ lines }, index) => {
    const { width, height } = boxSize(lines);
    return `${index} [width=${width / POINTS_PER_INCH} height=${height / POINTS_PER_INCH}]`;
  });
  const edges = arrows.map(({ from, to, label }, index) => {
    const isTurned = climbs(diagram, from, to);
    const descent = Math.abs((boxes[from]?.depth ?? 0) - (boxes[to]?.depth ?? 0));
    const attributes = [`id=${index}`, `minlen=${descent}`, `weight=${isTurned ? 1 : 4}`];
    if (isTurned) attributes.push('dir=back');
    if (isLabelled) attributes.push(`label="${'x'.repeat(label.length + 1)}"`);
    return `${isTurned ? `${to} -> ${from}` : `${from} -> ${to}`} [${attributes.join(' ')}]`;
  });
  return `digraph {
    graph [nodesep=0.22 ranksep=${isLabelled ? 0.22 : 0.5} nslimit=4 mclimit=0.5]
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
    // The words that start with a letter are the arrowhead's tip, not part of the curve.
    const curve =
      pos
        ?.split(' ')
        .filter((word) => !/^[se],/.test(word))
        .map(point) ?? [];
    if (climbs(diagram, from, to)) curve.reverse();
    const [start, ...controls] = curve.map(({ x, y }) => `${x} ${y}`);
    return {
      path: start ? `M${start}C${controls.join(' ')}` : '',
      label: lp ? point(lp) : undefined,
    };
  });
  return { width: width + 2 * MARGIN, height: height + 2 * MARGIN, boxes, arrows };
}

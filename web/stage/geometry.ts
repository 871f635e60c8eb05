// Points, boxes, curves, and the size of monospaced text, which needs no browser to measure.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

export const TEXT = 13;
export const SMALL_TEXT = 11;
const ADVANCE = 0.6;
const WIDE = /[\u1100-\u115f\u21a6\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

/** An emoji counts twice by its UTF-16 length, and East Asian characters are counted twice here. */
export function textWidth(text: string, size = TEXT): number {
  return Math.ceil((text.length + (text.match(WIDE)?.length ?? 0)) * size * ADVANCE);
}

export function charactersIn(width: number, size = TEXT): number {
  return Math.max(1, Math.floor(width / (size * ADVANCE) + 0.01));
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function around({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function inflate({ x, y, width, height }: Box, across: number, down = across): Box {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

export function intersect(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function mix(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

export function pointOn([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const along = (axis: 'x' | 'y') =>
    s ** 3 * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t ** 3 * d[axis];
  return { x: along('x'), y: along('y') };
}

export function round(number: number): number {
  return Math.round(number * 10) / 10;
}

const pair = ({ x, y }: Point) => `${round(x)} ${round(y)}`;

export function polyline(points: Point[]): string {
  return `M${points.map(pair).join('L')}`;
}

export function straight(from: Point, to: Point): Curve {
  return [from, from, to, to];
}

/** SVG path data for a curve and for the head at its end. */
export function arrow(curve: Curve, size = 6): { line: string; head: string } {
  const [start, first, second, tip] = curve;
  const before = pointOn(curve, 0.9);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const back = (turn: number, length: number) => ({
    x: tip.x - length * Math.cos(angle + turn),
    y: tip.y - length * Math.sin(angle + turn),
  });
  return {
    line: `M${pair(start)}C${[first, second, back(0, size / 2)].map(pair).join(' ')}`,
    head: `${polyline([back(0.5, size), tip, back(-0.5, size)])}Z`,
  };
}

/** The same curve moved sideways, for an arrow that goes back along another. */
export function beside([a, b, c, d]: Curve): Curve {
  const axis = a.x === b.x ? 'x' : 'y';
  const move = (point: Point) => ({ ...point, [axis]: point[axis] - 14 });
  return [move(a), move(b), move(c), move(d)];
}

/** How far `overhead` rises at most. */
export const HEADROOM = 26;

/** An arc from the top of one card to the top of another. Longer arcs rise higher. */
export function overhead(from: Box, to: Box): Curve {
  const way = Math.sign(to.x - from.x);
  const start = { x: centreOf(from).x + way * from.width * 0.42, y: from.y };
  const end = { x: centreOf(to).x - way * to.width * 0.3, y: to.y - 1 };
  const y = from.y - Math.min(16 + Math.abs(end.x - start.x) / 10, HEADROOM / 0.75);
  return [start, { x: start.x, y }, { x: end.x, y }, end];
}

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** A curve from the edge of one box to the edge of another that faces it along the axis. */
export function facing(from: Box, to: Box, axis: 'x' | 'y'): Curve {
  const [a, b] = [centreOf(from), centreOf(to)];
  const [extent, other, breadth] =
    axis === 'x' ? (['width', 'y', 'height'] as const) : (['height', 'x', 'width'] as const);
  const sign = Math.sign(b[axis] - a[axis]);
  // Each end slides along its edge towards the other, but keeps off the corners.
  const end = (box: Box, side: number, towards: number): Point => {
    const point = centreOf(box);
    const slack = Math.max(box[breadth] / 2 - 24, 0);
    point[axis] += (side * box[extent]) / 2;
    point[other] = clamp(towards, point[other] - slack, point[other] + slack);
    return point;
  };
  const first = end(
    from,
    sign,
    from[breadth] < to[breadth] ? mix(a[other], b[other], 0.25) : b[other],
  );
  const last = end(to, -sign, first[other]);
  const middle = (first[axis] + last[axis]) / 2;
  return [first, { ...first, [axis]: middle }, { ...last, [axis]: middle }, last];
}

/** Out from the right side of one box and back in at the right side of another. */
export function bracket(from: Box, to: Box): Curve {
  const side = (box: Box) => ({ x: box.x + box.width, y: centreOf(box).y });
  const [start, end] = [side(from), side(to)];
  const x = Math.max(start.x, end.x) + 11;
  return [start, { ...start, x }, { ...end, x }, end];
}

export function connect(from: Box, to: Box): Curve {
  const isAbove = from.y + from.height <= to.y || to.y + to.height <= from.y;
  return facing(from, to, isAbove ? 'y' : 'x');
}

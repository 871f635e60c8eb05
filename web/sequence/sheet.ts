// The sheet that a sequence diagram is drawn on. It remembers where text is, to keep labels clear.

import type { ValuePath } from '../../wasm/results';
import { truncate } from '../../wasm/shared/format';
import {
  around,
  type Box,
  centreOf,
  charactersIn,
  intersect,
  type Point,
  SMALL_TEXT,
  textWidth,
} from '../stage/geometry';
import { LAYER, type Mark } from '../stage/marks';
import type { Party } from '../stage/plan';
import type { Lane } from './lanes';

export const ROW_HEIGHT = 56;
export const GUTTER = 28;
export const NAME_TEXT = 12;
const PILL = 22;
const PADDING = 10;

export type PlacedLane = Lane & { x: number; width: number };

/** Marks that are in sight whenever any row from `first` to `last` is. */
interface Stretch {
  first: number;
  last: number;
  marks: Mark[];
}

export function middleOf(row: number): number {
  return row * ROW_HEIGHT + 20;
}

export function widthOf(words: string, size: number): number {
  return textWidth(words, size) + PADDING;
}

export function textBox(centre: Point, words: string, size: number, room: number) {
  const text = truncate(words, charactersIn(room - PADDING, size));
  const height = size === SMALL_TEXT ? 15 : PILL;
  return { ...around(centre, { width: widthOf(text, size), height }), text, size };
}

const rowOf = (box: Box) => Math.floor(centreOf(box).y / ROW_HEIGHT);

export class Sheet {
  readonly width: number;
  readonly height: number;
  readonly lanes: PlacedLane[];
  /** For each row, the pill that names its action. */
  readonly pills: Box[] = [];
  /** Where values are shown, for pointing at. */
  readonly values: { box: Box; row: number; path: ValuePath; title: string }[] = [];
  readonly #stretches: Stretch[] = [];
  readonly #texts: Box[][];
  #count = 0;

  constructor(lanes: PlacedLane[], width: number, rows: number) {
    this.lanes = lanes;
    this.width = width;
    this.height = rows * ROW_HEIGHT;
    this.#texts = Array.from({ length: rows }, () => []);
  }

  /** For no party, the environment's. */
  laneOf(party: Party | undefined): PlacedLane | undefined {
    return this.lanes.find((lane) => lane.party === party && !lane.field);
  }

  add(first: number, last: number, mark: Omit<Mark, 'key'>): void {
    const keyed = { ...mark, key: `${this.#count++}` };
    const open = this.#stretches.at(-1);
    if (open?.first === first && open.last === last) open.marks.push(keyed);
    else this.#stretches.push({ first, last, marks: [keyed] });
  }

  write(mark: Omit<Mark, 'key'>): void {
    const row = rowOf(mark);
    this.#texts[row]?.push(mark);
    this.add(row, row, { radius: 4, layer: LAYER.moving, ...mark });
  }

  /** Moved sideways, if need be, to lie on the sheet. */
  within<Placed extends Box>(box: Placed): Placed {
    return { ...box, x: Math.max(Math.min(box.x, this.width - box.width - 3), GUTTER - 8) };
  }

  isFree(box: Box): boolean {
    const row = rowOf(box);
    const near = this.#texts.slice(Math.max(row - 1, 0), row + 2).flat();
    const isInside = box.x >= GUTTER - 8 && box.x + box.width <= this.width;
    return isInside && !near.some((other) => intersect(box, other));
  }

  /** The point on the side of a row's pill that faces `x`. */
  side(row: number, x: number, drop = 0): Point {
    const pill = this.pills[row] ?? { x, y: 0, width: 0, height: 0 };
    return { x: x < centreOf(pill).x ? pill.x : pill.x + pill.width, y: middleOf(row) + drop };
  }

  /** The marks of the rows from `first` to `last`, with the lanes' lines behind them. */
  marksBetween(first: number, last: number): Mark[] {
    const [top, bottom] = [first * ROW_HEIGHT, Math.min((last + 1) * ROW_HEIGHT, this.height)];
    const lines = this.lanes.map(({ x }, index): Mark => {
      const box = { x: x - 0.75, y: top, width: 1.5, height: Math.max(bottom - top, 0) };
      return { ...box, key: `lane ${index}`, tone: 'rule', layer: LAYER.back };
    });
    const inSight = this.#stretches.filter((each) => each.first <= last && each.last >= first);
    return [...lines, ...inSight.flatMap(({ marks }) => marks)];
  }

  headings(height: number): Mark[] {
    return this.lanes.map(({ title, party, field, x, width }, index) => {
      const box = textBox({ x, y: height / 2 }, title, NAME_TEXT, width - 2);
      const tone = party ? 'member' : field ? 'chip' : 'state';
      return { ...box, key: `${index}`, tone, hue: party?.index, radius: 6 };
    });
  }
}

// A widget draws one look. It is sized once for the whole trace, so that nothing jumps.

import type { ItfValue, ValuePath } from '../../../wasm/results';
import { pathKey } from '../../values/paths';
import { type Box, centreOf, type Point, type Size, SMALL_TEXT, textWidth } from '../geometry';
import type { Mark, Scene } from '../marks';
import type { Field, Look, Party } from '../plan';
import type { Frame, PlannedTrace } from '../planned-trace';
import { distinct, keyOf, largest, read } from '../values';

export const ROW = 22;
export const GAP = 4;
/** More items than this in one collection are counted, not drawn. */
export const MAX_ITEMS = 12;

export interface Room {
  width: number;
  /** Short of space: one pill in place of a state machine, and no sparklines. */
  compact: boolean;
}

export interface Widget extends Size {
  /** Beside its label, under it, or with no label because it names itself. */
  placement: 'beside' | 'under' | 'bare';
  draw(painter: FieldPainter, box: Box): void;
}

/** Looks through the trace once, then gives a widget for any amount of room. */
export type Sizer = (room: Room) => Widget | undefined;

export interface DrawContext {
  scene: Scene;
  planned: PlannedTrace;
  frame: Frame;
  cardOf(party: Party | undefined): Box | undefined;
}

/** Draws one field of one frame. */
export class FieldPainter {
  readonly stage: DrawContext;
  readonly field: Field;
  readonly panel: string;
  /** Whose card this is, if it is one. */
  readonly owner: Party | undefined;

  constructor(stage: DrawContext, field: Field, panel: string, owner: Party | undefined) {
    this.stage = stage;
    this.field = field;
    this.panel = panel;
    this.owner = owner;
  }

  now(path = this.field.path): ItfValue | undefined {
    return read(this.stage.frame.state, path);
  }

  /** The value before the step; in an initial state, the value itself. */
  before(path = this.field.path): ItfValue | undefined {
    const { frame } = this.stage;
    return read((frame.previous ?? frame).state, path);
  }

  changed(path = this.field.path): boolean {
    return keyOf(this.now(path)) !== keyOf(this.before(path));
  }

  key(part: string): string {
    return `${this.panel} ${pathKey(this.field.path)} ${part}`;
  }

  /** Adds a mark that belongs to this field. */
  add(part: string, mark: Omit<Mark, 'key'>): void {
    this.stage.scene.marks.push({ ...mark, key: this.key(part) });
  }

  /** Adds a mark that can move from field to field. */
  place(mark: Mark): void {
    this.stage.scene.marks.push(mark);
  }

  region(path: ValuePath, box: Box, title?: string): void {
    this.stage.scene.regions.push({ ...box, path, field: this.field, panel: this.panel, title });
  }

  /** The middle of the acting card, unless that is this one. */
  actorCentre(): Point | undefined {
    const { actor } = this.stage.frame;
    const card = actor === this.owner ? undefined : this.stage.cardOf(actor);
    return card && centreOf(card);
  }

  more(count: number, box: Box): void {
    if (count <= 0) return;
    this.add('more', {
      ...box,
      tone: 'label',
      size: SMALL_TEXT,
      align: 'start',
      text: `+${count} more`,
    });
  }
}

export const MORE_WIDTH = textWidth('+99 more', SMALL_TEXT);

/** For each path of the look, its value at each step. */
export function histories({ paths }: Pick<Look, 'paths'>, { evidence, frames }: PlannedTrace) {
  return paths.map((path) => evidence.column(path).slice(-frames.length));
}

export function tracedValues(look: Pick<Look, 'paths'>, planned: PlannedTrace): ItfValue[] {
  return distinct(histories(look, planned).flat());
}

/** Room for a few more items than a short trace needs lets exploring start without a new layout. */
const SPARE_ITEMS = 3;

export function capacityFor(traced: number[], sampled: () => number[]): number {
  const needed = largest(traced);
  return needed >= SPARE_ITEMS ? needed : Math.min(largest(sampled(), needed), SPARE_ITEMS);
}

export function chipWidth(texts: string[]): number {
  return largest(
    texts.map((text) => textWidth(text) + 12),
    ROW,
  );
}

export interface Grid extends Size {
  cell(box: Point, index: number): Box;
}

/** Equal cells in as few rows as fit the width, evened out. */
export function grid(count: number, cell: Size, width: number, gap = GAP): Grid {
  const most = Math.max(1, Math.floor((width + gap) / (cell.width + gap)));
  const rows = Math.max(1, Math.ceil(count / most));
  const columns = Math.max(1, Math.ceil(count / rows));
  return {
    width: columns * (cell.width + gap) - gap,
    height: rows * (cell.height + gap) - gap,
    cell: ({ x, y }, index) => ({
      x: x + (index % columns) * (cell.width + gap),
      y: y + Math.floor(index / columns) * (cell.height + gap),
      ...cell,
    }),
  };
}

/** A grid for up to `MAX_ITEMS` of `count` items, with a line under it to count the rest. */
export function cappedGrid(count: number, cell: Size, width: number, gap = GAP) {
  const capacity = Math.max(1, Math.min(count, MAX_ITEMS));
  const cells = grid(capacity, cell, width, gap);
  const hasFooter = count > capacity;
  return {
    capacity,
    cell: cells.cell,
    width: Math.max(cells.width, hasFooter ? MORE_WIDTH : 0),
    height: cells.height + (hasFooter ? 16 : 0),
    footer: ({ x, y }: Point): Box => ({ x, y: y + cells.height, width: MORE_WIDTH, height: 16 }),
  };
}

export function placementFor({ width, height }: Size): Widget['placement'] {
  return width <= 100 && height <= ROW ? 'beside' : 'under';
}

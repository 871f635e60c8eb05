// A trace as a sequence diagram: a row for each step, in marks like the Stage's.

import type { ValuePath } from '../../wasm/results';
import { wordingOf } from '../stage/envelope';
import {
  around,
  arrow,
  type Box,
  type Curve,
  centreOf,
  charactersIn,
  inflate,
  intersect,
  type Point,
  pointOn,
  SMALL_TEXT,
  straight,
  textWidth,
} from '../stage/geometry';
import type { Letter } from '../stage/mail';
import { LAYER, lineMark, type Mark } from '../stage/marks';
import type { Party } from '../stage/plan';
import type { Frame, Story } from '../stage/story';
import { read, show } from '../stage/values';
import { diffStates } from '../values/diff';
import { truncate } from '../values/format';
import { isWithin, overlaps } from '../values/paths';
import { changesAt, type Lane, lanesOf, readsFrom, writesTo } from './lanes';

export const ROW_HEIGHT = 56;
export const GUTTER = 28;
const MIN_LANE = 76;
const MAX_LANE = 220;
const PILL = 22;

/** Marks that are in sight whenever any row from `first` to `last` is. */
export interface Stretch {
  first: number;
  last: number;
  marks: Mark[];
}

export interface Diagram {
  width: number;
  height: number;
  laneWidth: number;
  lanes: (Lane & { x: number })[];
  stretches: Stretch[];
  /** Where values are shown, for pointing at. */
  values: (Box & { row: number; path: ValuePath; title: string })[];
}

const middleOf = (row: number) => row * ROW_HEIGHT + 20;

class Draughtsman {
  readonly diagram: Diagram;
  readonly story: Story;
  /** For each row, its action's pill, and all the text that a label must keep clear of. */
  readonly #pills: Box[] = [];
  readonly #taken: Box[][];
  #count = 0;

  constructor(story: Story, diagram: Diagram) {
    this.story = story;
    this.diagram = diagram;
    this.#taken = story.frames.map(() => []);
  }

  #laneOf(party: Party | undefined): number | undefined {
    return this.diagram.lanes.find((lane) => lane.party === party && !lane.field)?.x;
  }

  #add(first: number, last: number, mark: Omit<Mark, 'key'>): void {
    const keyed = { ...mark, key: `${this.#count++}` };
    const open = this.diagram.stretches.at(-1);
    if (open?.first === first && open.last === last) open.marks.push(keyed);
    else this.diagram.stretches.push({ first, last, marks: [keyed] });
  }

  #box(centre: Point, words: string, size: number, room: number) {
    const text = truncate(words, charactersIn(room - 10, size));
    const height = size === SMALL_TEXT ? 15 : PILL;
    return { ...around(centre, { width: textWidth(text, size) + 10, height }), text, size };
  }

  #write(mark: Omit<Mark, 'key'>): void {
    const row = Math.floor(centreOf(mark).y / ROW_HEIGHT);
    this.#taken[row]?.push(mark);
    this.#add(row, row, { radius: 4, layer: LAYER.moving, ...mark });
  }

  #isFree(box: Box): boolean {
    const row = Math.floor(centreOf(box).y / ROW_HEIGHT);
    const near = this.#taken.slice(Math.max(row - 1, 0), row + 2).flat();
    const isInside = box.x >= GUTTER - 8 && box.x + box.width <= this.diagram.width;
    return isInside && !near.some((other) => intersect(box, other));
  }

  /** Puts the words on the first free spot along the line, in full if possible. */
  #label(curve: Curve, wordings: string[], hue: number | undefined, lift = 0): void {
    for (const words of wordings) {
      for (const t of [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]) {
        const { x, y } = pointOn(curve, t);
        const box = this.#box({ x, y: y - lift }, words, SMALL_TEXT, 240);
        if (!this.#isFree(box)) continue;
        this.#write({ ...box, tone: lift ? 'label' : 'member', hue });
        return;
      }
    }
  }

  /** The point on the side of a row's pill that faces `x`. */
  #side(row: number, x: number, drop = 0): Point {
    const pill = this.#pills[row] ?? { x, y: middleOf(row), width: 0, height: 0 };
    return { x: x < centreOf(pill).x ? pill.x : pill.x + pill.width, y: middleOf(row) + drop };
  }

  drawAction(frame: Frame): void {
    const { index, actor, step, previous } = frame;
    const { laneWidth } = this.diagram;
    const y = middleOf(index);
    const number = { x: 0, y: y - 8, width: GUTTER, height: 16, size: SMALL_TEXT };
    this.#add(index, index, { ...number, tone: 'label', text: `${index}` });
    const x = this.#laneOf(actor);
    if (!previous || x === undefined) return;
    const name = (step.label ?? '').replace(/^.*::/, '');
    const pill = this.#box({ x, y }, name, 12, laneWidth - 4);
    this.#pills[index] = pill;
    this.#write({ ...pill, tone: 'solid', hue: actor?.index, radius: PILL });
  }

  /** Under the pill, or on the lane of anyone else whose card changed: its new values. */
  drawCards(frame: Frame, witnesses: ValuePath[]): void {
    for (const { party, x } of this.diagram.lanes) {
      const fields = (party?.fields ?? []).filter(
        ({ path }) =>
          party?.owns.includes(path) &&
          (frame.previous ? changesAt(frame, path) : isLeading(party, path)),
      );
      const [first] = fields;
      if (!first) continue;
      const words = fields
        .map(({ label, path, look }) => {
          const value = show(read(frame.state, path), 24);
          return look.kind === 'machine' ? value : `${label} ${value}`;
        })
        .join(', ');
      const y = middleOf(frame.index) + (frame.previous ? 21 : 0);
      const box = this.#box({ x, y }, words, SMALL_TEXT, this.diagram.laneWidth);
      this.#write({ ...box, tone: 'note' });
      this.#show(
        frame,
        box,
        fields.map(({ path }) => path),
        words,
        witnesses,
      );
    }
  }

  /** Makes a value a target for the pointer, and outlines it if the failure rests on it. */
  #show(frame: Frame, box: Box, paths: ValuePath[], title: string, witnesses: ValuePath[]): void {
    const { index: row } = frame;
    const [path] = paths;
    if (path) this.diagram.values.push({ ...box, row, path, title });
    const isFinal = (shown: ValuePath) =>
      witnesses.some((witness) => overlaps(witness, shown)) &&
      this.story.frames.findLast((later) => later.index === 0 || writesTo(later, shown)) === frame;
    if (!paths.some(isFinal)) return;
    this.#add(row, row, { ...inflate(box, 1.5), tone: 'witness', radius: 6, layer: LAYER.over });
  }

  drawVariables(frame: Frame, witnesses: ValuePath[]): void {
    const { index, actor, previous, state } = frame;
    const { lanes, laneWidth } = this.diagram;
    for (const { field, x } of lanes) {
      if (!field) continue;
      const isWritten = !previous || writesTo(frame, field.path);
      if (!isWritten && !readsFrom(frame, field.path)) continue;
      const value = read(state, field.path);
      const words = isWritten ? newValue(frame, field.path, laneWidth) : show(value, 60);
      const box = this.#box({ x, y: middleOf(index) }, words, 12, laneWidth - 16);
      this.#write({ ...box, tone: !previous ? 'chip' : isWritten ? 'added' : 'state' });
      const title = `${field.label} = ${show(value, 300)}`;
      this.#show(frame, box, [field.path], title, witnesses);
      if (!previous) continue;
      const start = this.#side(index, x);
      const end = { ...start, x: start.x < x ? box.x : box.x + box.width };
      const line = arrow(isWritten ? straight(start, end) : straight(end, start));
      const tone = isWritten ? 'message' : 'hearsay';
      this.#add(index, index, { ...lineMark('', tone, line), hue: actor?.index });
    }
  }

  /** An arrow from the row where a message was sent to the row where it was taken or read. */
  #drawDelivery(letter: Letter, { index, actor }: Frame, isLost: boolean): void {
    const sender = this.story.frames[letter.sentAt]?.actor;
    const [from, to] = [
      this.#laneOf(letter.sentAt > 0 ? sender : letter.from),
      this.#laneOf(actor),
    ];
    if (to === undefined) return;
    const origin = from ?? GUTTER;
    const isLoop = origin === to;
    const start =
      letter.sentAt > 0 ? this.#side(letter.sentAt, to, 3) : { x: origin, y: middleOf(0) + 8 };
    const end = this.#side(index, origin, -3);
    const out = Math.max(start.x, end.x) + 28;
    const curve: Curve = isLoop
      ? [start, { ...start, x: out }, { ...end, x: out }, end]
      : [start, mixed(start, end, 1 / 3), mixed(start, end, 2 / 3), end];
    const isCertain = letter.to !== undefined || letter.pool.ordered;
    const hue = letter.from?.index;
    const line = lineMark('', isCertain && !isLost ? 'message' : 'hearsay', arrow(curve, 7));
    this.#add(letter.sentAt, index, { ...line, hue });
    this.#label(
      curve,
      wordsFor(letter).map((words) => (isLost ? `✕ ${words}` : words)),
      hue,
    );
  }

  /** Messages that are still waiting at the end get a short arrow that arrives nowhere. */
  #drawWaiting(letters: Letter[], { index, actor }: Frame): void {
    const [letter] = letters;
    const from = this.#laneOf(actor);
    if (!letter || from === undefined) return;
    const { width, laneWidth } = this.diagram;
    const target = letter.to && this.#laneOf(letter.to);
    const way = (target && Math.sign(target - from)) || (from + laneWidth > width ? -1 : 1);
    const start = this.#side(index, from + way);
    const curve = straight(start, { ...start, x: from + way * (laneWidth - 10) });
    this.#add(index, index, { ...lineMark('', 'hearsay', arrow(curve)), hue: actor?.index });
    const count = letters.length > 1 ? ` +${letters.length - 1}` : '';
    const reach = straight(start, { ...start, x: start.x + way * laneWidth * 1.5 });
    this.#label(
      reach,
      wordsFor(letter).map((words) => words + count),
      undefined,
      10,
    );
  }

  drawMail(): void {
    const delivered = new Set<string>();
    for (const frame of this.story.frames) {
      const { taken, read: matched, lost } = frame.mail;
      for (const letter of [...taken, ...matched, ...lost]) {
        // A message that stays is matched again and again; only the first time is news.
        const news = `${letter.id} to ${frame.actor?.index}`;
        if (!delivered.has(news)) this.#drawDelivery(letter, frame, lost.includes(letter));
        delivered.add(news).add(letter.id);
      }
    }
    for (const frame of this.story.frames) {
      this.#drawWaiting(
        frame.mail.sent.filter(({ id }) => !delivered.has(id)),
        frame,
      );
    }
  }
}

function mixed(from: Point, to: Point, t: number): Point {
  return { x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t };
}

/** The one field that stands for a card in the initial state. */
function isLeading({ fields }: Party, path: ValuePath): boolean {
  return fields.find(({ look }) => look.kind === 'machine')?.path === path;
}

/** Longest first. */
function wordsFor(letter: Letter): string[] {
  const { title, detail } = wordingOf(letter, true);
  return detail ? [`${title} · ${detail}`, title] : [title];
}

/** The whole value if it fits the lane, else only what the step changed in it. */
function newValue({ previous, state }: Frame, path: ValuePath, laneWidth: number): string {
  const whole = show(read(state, path), 60);
  if (!previous || textWidth(whole, 12) < laneWidth - 26) return whole;
  const only = (from: Frame['state']) => ({ [path[0]]: from[path[0]] ?? false });
  const changes = diffStates(only(previous.state), only(state)).filter((change) =>
    isWithin(change.path, path),
  );
  const parts = changes.map(({ path: at, before, after }) => {
    if (after === undefined) return `−${show(before)}`;
    if (before === undefined) return `+${show(after)}`;
    return at.length > path.length ? `${show(at.at(-1))} ${show(after)}` : whole;
  });
  return parts.join(', ') || whole;
}

export function diagramOf(story: Story, room: number, witnesses: ValuePath[]): Diagram {
  const plain = lanesOf(story);
  const laneWidth = Math.min(Math.max((room - GUTTER) / plain.length, MIN_LANE), MAX_LANE);
  const width = Math.max(GUTTER + plain.length * laneWidth, room);
  const start = GUTTER + (width - GUTTER - plain.length * laneWidth) / 2;
  const lanes = plain.map((lane, index) => ({ ...lane, x: start + (index + 0.5) * laneWidth }));
  const height = story.frames.length * ROW_HEIGHT;
  const diagram = { width, height, laneWidth, lanes, stretches: [], values: [] };
  const draughtsman = new Draughtsman(story, diagram);
  for (const frame of story.frames) {
    draughtsman.drawAction(frame);
    draughtsman.drawCards(frame, witnesses);
    draughtsman.drawVariables(frame, witnesses);
  }
  draughtsman.drawMail();
  return diagram;
}

export function headingsOf({ lanes, laneWidth }: Diagram, height: number): Mark[] {
  return lanes.map(({ title, party, field, x }, index) => {
    const text = truncate(title, charactersIn(laneWidth - 14, 12));
    const box = around({ x, y: height / 2 }, { width: textWidth(text, 12) + 12, height: PILL + 2 });
    const tone = party ? 'member' : field ? 'chip' : 'state';
    return { ...box, key: `${index}`, tone, hue: party?.index, text, size: 12, radius: 6 };
  });
}

/** The marks of the rows from `first` to `last`, with the lanes' lines behind them. */
export function marksBetween(diagram: Diagram, first: number, last: number): Mark[] {
  const [top, bottom] = [first * ROW_HEIGHT, Math.min((last + 1) * ROW_HEIGHT, diagram.height)];
  const lines = diagram.lanes.map(({ x }, index): Mark => {
    const box = { x: x - 0.75, y: top, width: 1.5, height: bottom - top };
    return { ...box, key: `lane ${index}`, tone: 'rule', layer: LAYER.back };
  });
  const inSight = diagram.stretches.filter(
    (stretch) => stretch.first <= last && stretch.last >= first,
  );
  return [...lines, ...inSight.flatMap(({ marks }) => marks)];
}

// A trace as a sequence diagram: a row for each step, in marks like the Stage's.

import type { ValuePath } from '../../wasm/results';
import { sameValue } from '../../wasm/shared/itf';
import { arrow, type Box, inflate, SMALL_TEXT, straight } from '../stage/geometry';
import { LAYER, lineMark } from '../stage/marks';
import type { Field, Party } from '../stage/plan';
import type { Frame, PlannedTrace } from '../stage/planned-trace';
import { largest, read, show } from '../stage/values';
import { smallestChanges } from '../values/diff';
import { overlaps } from '../values/paths';
import { drawDeliveries } from './deliveries';
import { changesAt, type Lane, lanesOf, readsFrom, writesTo } from './lanes';
import { GUTTER, middleOf, NAME_TEXT, type PlacedLane, Sheet, textBox, widthOf } from './sheet';

const MIN_LANE = 64;
const MAX_LANE = 240;
const MAX_NOTE = 300;
const MAX_WHOLE_VALUE = 14;
const MAX_CALL = 20;

/** With its arguments if they are short, less the actor, whose lane it is in. */
function actionOf({ step, actor }: Frame): string {
  const name = (step.label ?? '').replace(/^.*::/, '');
  const args = Object.values(step.args ?? {});
  const own = args.findIndex((value) => sameValue(value, actor?.member));
  const rest = args.filter((_, index) => index !== own).map((value) => show(value));
  const call = `${name}(${rest.join(', ')})`;
  return rest.length > 0 && call.length <= MAX_CALL ? call : name;
}

/** The whole value if it is short before and after, else only what the step changed in it. */
function newValue({ previous, state }: Frame, path: ValuePath): string {
  const [before, after] = [previous && read(previous.state, path), read(state, path)];
  const whole = show(after, 60);
  if (!previous || Math.max(whole.length, show(before).length) <= MAX_WHOLE_VALUE) return whole;
  const parts = smallestChanges({ path, before, after }).map((part) => {
    if (part.after === undefined) return `−${show(part.before)}`;
    if (part.before === undefined) return `+${show(part.after)}`;
    const keys = part.path.slice(path.length).map((key) => show(key));
    return `${keys.join('.')} ${show(part.after)}`.trim();
  });
  return parts.join(', ') || whole;
}

/** Lanes are as wide as their text asks, then stretched or squeezed evenly to fill the room. */
function placeLanes(lanes: Lane[], frames: Frame[], room: number): PlacedLane[] {
  const wishes = lanes.map(({ title, party, field }) => {
    const texts = field
      ? frames
          .filter((frame) => changesAt(frame, field.path))
          .map((frame) => newValue(frame, field.path))
      : frames.filter(({ actor }) => actor === party).map(actionOf);
    const widest = largest([title, ...texts].map((text) => widthOf(text, NAME_TEXT)));
    return Math.min(widest + 16, MAX_LANE);
  });
  const wanted = wishes.reduce((sum, wish) => sum + wish, 0);
  const spare = room - GUTTER - wanted;
  const widths = wishes.map((wish) =>
    spare > 0
      ? Math.min(wish + spare / lanes.length, MAX_LANE)
      : Math.max(wish + (spare * wish) / wanted, Math.min(wish, MIN_LANE)),
  );
  let x = GUTTER + Math.max(room - GUTTER - widths.reduce((sum, width) => sum + width, 0), 0) / 2;
  return lanes.map((lane, index) => {
    const width = widths[index] ?? MIN_LANE;
    x += width;
    return { ...lane, x: x - width / 2, width };
  });
}

function drawAction(sheet: Sheet, frame: Frame): void {
  const { index, actor, previous } = frame;
  const y = middleOf(index);
  const number = { x: 0, y: y - 8, width: GUTTER, height: 16, size: SMALL_TEXT };
  sheet.add(index, index, { ...number, tone: 'label', text: `${index}` });
  const lane = sheet.laneOf(actor);
  if (!previous || !lane) return;
  const call = actionOf(frame);
  const words = widthOf(call, NAME_TEXT) <= lane.width - 4 ? call : call.replace(/\(.*/, '');
  const pill = textBox({ x: lane.x, y }, words, NAME_TEXT, lane.width - 4);
  sheet.pills[index] = pill;
  sheet.write({ ...pill, tone: 'solid', hue: actor?.index, radius: pill.height });
}

/** Makes a value a target for the pointer, and outlines it if the failure rests on it. */
type Show = (frame: Frame, box: Box, paths: ValuePath[], title: string) => void;

const isMachine = ({ look }: Field) => look.kind === 'machine';

/** What a step changed on a card, its state first; at the start, only its state. */
function changedFields({ fields, owns }: Party, frame: Frame): Field[] {
  const own = fields.filter(({ path }) => owns.includes(path));
  if (!frame.previous) return own.filter(isMachine).slice(0, 1);
  const changed = own.filter(({ path }) => changesAt(frame, path));
  return [...changed.filter(isMachine), ...changed.filter((field) => !isMachine(field))];
}

function drawCards(sheet: Sheet, frame: Frame, showValue: Show): void {
  const changed = sheet.lanes
    .map((lane) => ({ lane, fields: lane.party ? changedFields(lane.party, frame) : [] }))
    .filter(({ fields }) => fields.length > 0);
  for (const { lane, fields } of changed) {
    const words = fields
      .map((field) => `${isMachine(field) ? '' : `${field.label} `}${newValue(frame, field.path)}`)
      .join(', ');
    const y = middleOf(frame.index) + (frame.previous ? 21 : 0);
    // Alone in its row, a note may reach into the lanes beside it.
    const room = changed.length > 1 ? lane.width : Math.min(MAX_NOTE, sheet.width - GUTTER);
    const box = sheet.within(textBox({ x: lane.x, y }, words, SMALL_TEXT, room));
    sheet.write({ ...box, tone: 'note' });
    showValue(
      frame,
      box,
      fields.map(({ path }) => path),
      words,
    );
  }
}

function drawVariables(sheet: Sheet, frame: Frame, showValue: Show): void {
  const { index, actor, previous, state } = frame;
  const touched = sheet.lanes.flatMap((lane) => {
    if (!lane.field) return [];
    const { path, label } = lane.field;
    const isWritten = !previous || writesTo(frame, path);
    return isWritten || readsFrom(frame, path) ? [{ ...lane, path, label, isWritten }] : [];
  });
  const isMixed = new Set(touched.map(({ isWritten }) => isWritten)).size > 1;
  for (const { x, width, path, label, isWritten } of touched) {
    const value = read(state, path);
    const words = isWritten ? newValue(frame, path) : show(value, 60);
    const box = textBox({ x, y: middleOf(index) }, words, NAME_TEXT, width - 10);
    sheet.write({ ...box, tone: !previous ? 'chip' : isWritten ? 'added' : 'state' });
    showValue(frame, box, [path], `${label} = ${show(value, 300)}`);
    if (!previous) continue;
    // Reads and writes would otherwise share one line.
    const start = sheet.side(index, x, isMixed ? (isWritten ? 4 : -4) : 0);
    const end = { ...start, x: start.x < x ? box.x : box.x + box.width };
    const line = arrow(isWritten ? straight(start, end) : straight(end, start));
    sheet.add(index, index, {
      ...lineMark('', isWritten ? 'message' : 'hearsay', line),
      hue: actor?.index,
    });
  }
}

export function diagramOf(planned: PlannedTrace, room: number, witnesses: ValuePath[]): Sheet {
  const { frames } = planned;
  const lanes = placeLanes(lanesOf(planned), frames, room);
  const width = largest(
    lanes.map((lane) => Math.floor(lane.x + lane.width / 2)),
    room,
  );
  const sheet = new Sheet(lanes, width, frames.length);
  const lastWriters = new Map<ValuePath, Frame | undefined>();
  const isDecisive = (frame: Frame, path: ValuePath) => {
    if (!witnesses.some((witness) => overlaps(witness, path))) return false;
    if (!lastWriters.has(path)) {
      lastWriters.set(
        path,
        frames.findLast((each) => each.index === 0 || writesTo(each, path)),
      );
    }
    return lastWriters.get(path) === frame;
  };
  const showValue: Show = (frame, { x, y, width: across, height }, paths, title) => {
    const [row, box, [path]] = [frame.index, { x, y, width: across, height }, paths];
    if (path) sheet.values.push({ box, row, path, title });
    if (!paths.some((each) => isDecisive(frame, each))) return;
    sheet.add(row, row, { ...inflate(box, 1.5), tone: 'witness', radius: 6, layer: LAYER.over });
  };
  for (const frame of frames) {
    drawAction(sheet, frame);
    drawCards(sheet, frame, showValue);
    drawVariables(sheet, frame, showValue);
  }
  drawDeliveries(sheet, frames);
  return sheet;
}

// Single values: text, numbers and lamps. A changed one keeps its old value beside it for a step.

import type { ItfValue, ValuePath } from '../../../wasm/results';
import { samePath } from '../../values/paths';
import { around, type Box, charactersIn, polyline, SMALL_TEXT, textWidth } from '../geometry';
import { LAYER, lineMark } from '../marks';
import type { Look } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { keyOf, largest, numberOf, show } from '../values';
import { type FieldPainter, histories, ROW, type Sizer, tracedValues, type Widget } from './widget';

const PADDING = 8;
const MAX_OLD = 10;
const OLD_GAP = 6;
const MAX_BESIDE = 20;
const MAX_LINES = 5;
/** Narrower text would be mostly ellipsis, so a layout has to find this much room. */
export const MIN_PARAGRAPH = 220;
const LINE = 17;
const FULL_TEXT = 600;

const oldText = (value: ItfValue | undefined) => `${show(value, MAX_OLD)} →`;

/** The width that each of these runs of values needs, with the old value beside each new one. */
export function valueWidth(runs: (ItfValue | undefined)[][], limit = MAX_BESIDE): number {
  const widths = runs.flatMap((run) =>
    run.map((value, index) => {
      const before = run[index - 1];
      const isNew = index > 0 && keyOf(before) !== keyOf(value);
      const old = isNew ? textWidth(oldText(before), SMALL_TEXT) + OLD_GAP : 0;
      return textWidth(show(value, limit)) + PADDING + old;
    }),
  );
  return largest(widths);
}

/** A number computed afresh counts even if it comes out the same, as it does in a lost update. */
function wasRecomputed(painter: FieldPainter, path: ValuePath): boolean {
  const { step, previous } = painter.stage.frame;
  if (!previous || painter.owner || numberOf(painter.now(path)) === undefined) return false;
  return (step.writes ?? []).some(
    (write) => samePath(write.path, path) && !samePath(write.from, path),
  );
}

/** Draws the value against the right edge of the box, and returns where it is. */
export function drawValue(painter: FieldPainter, part: string, path: ValuePath, box: Box): Box {
  const value = painter.now(path);
  const text = show(value, Math.max(charactersIn(box.width - PADDING), 1));
  const width = textWidth(text) + PADDING;
  const place = { ...box, x: box.x + box.width - width, width };
  const isNew = painter.changed(path) || wasRecomputed(painter, path);
  painter.add(`${part} ${text}`, { ...place, tone: isNew ? 'changed' : 'value', text, radius: 4 });
  const old = oldText(painter.before(path));
  const oldWidth = textWidth(old, SMALL_TEXT);
  if (isNew && oldWidth + width <= box.width) {
    const beside = { ...box, x: place.x - oldWidth - OLD_GAP, width: oldWidth };
    painter.add(`${part} old ${old}`, { ...beside, tone: 'label', size: SMALL_TEXT, text: old });
  }
  painter.region(path, place, show(value, FULL_TEXT));
  return place;
}

/** Breaks after commas where it can. The last line ends in an ellipsis if there is more. */
export function wrap(value: ItfValue | undefined, columns: number, most = MAX_LINES): string[] {
  let rest = show(value, columns * most + 1);
  const lines: string[] = [];
  while (rest.length > columns && lines.length < most - 1) {
    const comma = Math.max(
      rest.lastIndexOf(', ', columns - 1),
      rest.lastIndexOf('@ ', columns - 1),
    );
    const space = rest.lastIndexOf(' ', columns);
    const cut = comma > columns / 3 ? comma + 1 : space > columns / 3 ? space : columns;
    lines.push(rest.slice(0, cut));
    rest = rest.slice(cut).trimStart();
  }
  return [...lines, rest.length > columns ? `${rest.slice(0, columns - 1)}…` : rest];
}

export function paragraphSize(values: ItfValue[], width: number) {
  const columns = charactersIn(width - PADDING);
  const wrapped = values.map((value) => wrap(value, columns));
  return {
    width: largest(wrapped.flat().map((line) => textWidth(line))) + PADDING + 1,
    height:
      largest(
        wrapped.map(({ length }) => length),
        1,
      ) *
        LINE +
      ROW -
      LINE,
    columns,
  };
}

export function drawParagraph(
  painter: FieldPainter,
  part: string,
  path: ValuePath,
  box: Box,
  columns: number,
) {
  const room = Math.max(1, Math.floor(box.height / LINE));
  if (painter.changed(path)) painter.add(`${part} wash`, { ...box, tone: 'changed', radius: 4 });
  for (const [index, text] of wrap(painter.now(path), columns, room).entries()) {
    const line = { ...box, x: box.x + PADDING / 2, y: box.y + index * LINE, height: ROW };
    const width = textWidth(text);
    painter.add(`${part} ${index}`, { ...line, width, tone: 'value', text, layer: LAYER.moving });
  }
  painter.region(path, box, show(painter.now(path), FULL_TEXT));
}

export function textSizer(look: Look, planned: PlannedTrace): Sizer {
  const values = tracedValues(look, planned);
  if (values.every((value) => show(value, MAX_BESIDE + 1).length <= MAX_BESIDE)) {
    const runs = histories(look, planned);
    const bare = valueWidth(values.map((value) => [value]));
    const full = Math.max(valueWidth(runs), 40);
    return ({ compact }) => ({
      width: compact && bare > 48 ? bare : full,
      height: ROW,
      placement: 'beside',
      draw: (painter, box) => drawValue(painter, 'value', painter.field.path, box),
    });
  }
  return (room) => {
    const { width, height, columns } = paragraphSize(
      values,
      Math.min(Math.max(room.width, MIN_PARAGRAPH), 360),
    );
    return {
      width,
      height,
      placement: 'under',
      draw: (painter, box) => drawParagraph(painter, 'value', painter.field.path, box, columns),
    };
  };
}

const SPARK = { width: 44, height: 14, points: 44 };

function drawSparkline(painter: FieldPainter, numbers: number[], box: Box): void {
  const [high, low] = [
    largest(numbers, -Infinity),
    -largest(
      numbers.map((n) => -n),
      -Infinity,
    ),
  ];
  const at = (index: number) => ({
    x: box.x + 2 + (index / (numbers.length - 1)) * (SPARK.width - 4),
    y:
      box.y +
      (ROW + SPARK.height) / 2 -
      (((numbers[index] ?? low) - low) / (high - low)) * SPARK.height,
  });
  const count = Math.min(numbers.length, SPARK.points);
  const points = Array.from({ length: count }, (_, point) =>
    at(Math.round((point * (numbers.length - 1)) / (count - 1))),
  );
  painter.place(lineMark(painter.key('spark'), 'edge', { line: polyline(points) }));
  const now = at(Math.min(painter.stage.frame.index, numbers.length - 1));
  painter.add('spark now', { ...around(now, { width: 5, height: 5 }), tone: 'solid', radius: 3 });
}

export function numberSizer(look: Look, planned: PlannedTrace, onCard: boolean): Sizer {
  const text = textSizer(look, planned);
  const numbers = (histories(look, planned)[0] ?? []).map((value) => numberOf(value) ?? Number.NaN);
  const hasShape = new Set(numbers).size > 2 && numbers.every(Number.isFinite);
  return (room) => {
    const plain = text(room);
    if (!plain || onCard || room.compact || !hasShape) return plain;
    const offset = SPARK.width + 8;
    return {
      ...plain,
      width: plain.width + offset,
      draw(painter, box) {
        drawSparkline(painter, numbers, box);
        plain.draw(painter, { ...box, x: box.x + offset, width: box.width - offset });
      },
    };
  };
}

const LAMP = 12;

export const lamp: Widget = {
  width: textWidth('false') + LAMP + PADDING + 6,
  height: ROW,
  placement: 'beside',
  draw(painter, box) {
    const text = show(painter.now());
    const isOn = text.toLowerCase() === 'true';
    const tone = painter.changed() ? 'changed' : 'value';
    const words = { ...box, width: box.width - LAMP - 6 };
    const bulb = { x: box.x + box.width - LAMP - 3, y: box.y + 5, width: LAMP, height: LAMP };
    painter.add(`word ${isOn}`, { ...words, tone, text, radius: 4 });
    painter.add('socket', { ...bulb, tone: 'state', radius: LAMP });
    if (isOn)
      painter.add('light', { ...bulb, tone: 'solid', hue: painter.owner?.index, radius: LAMP });
    painter.region(painter.field.path, box);
  },
};

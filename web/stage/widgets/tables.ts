// Maps: tables, bar charts, boards and heat tables.

import type { ItfValue, ValuePath } from '../../../wasm/results';

import { partyOf } from '../actors';
import { type Box, centreOf, inflate, SMALL_TEXT, textWidth } from '../geometry';
import { LAYER } from '../marks';
import type { Look } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { distinct, itemsOf, keyOf, largest, numberOf, parts, payloadOf, show } from '../values';
import { drawEmpty } from './collections';
import { drawParagraph, drawValue, MIN_PARAGRAPH, paragraphSize, valueWidth } from './scalars';
import {
  chipWidth,
  type FieldPainter,
  histories,
  MAX_ITEMS,
  MORE_WIDTH,
  ROW,
  type Sizer,
  tracedValues,
} from './widget';

const MAX_KEY = 18;
/** A map with more keys than this shows only those whose values change, if any do. */
const MAX_STILL_ROWS = 8;
const MAX_KEYS_RANKED = 200;

/** The keys that get a row, with what each row holds along the trace. */
function chooseRows(look: Look, planned: PlannedTrace) {
  const all = distinct(
    tracedValues(look, planned).flatMap((map) => parts(map).map(([key]) => key)),
  );
  const rows = all.slice(0, MAX_KEYS_RANKED).map((key) => {
    const runs = histories({ paths: look.paths.map((path) => [...path, key]) }, planned);
    return { key, runs, changes: runs.some((run) => new Set(run.map(keyOf)).size > 1) };
  });
  const changing = rows.filter(({ changes }) => changes);
  const shown = rows.length > MAX_STILL_ROWS && changing.length > 0 ? changing : rows;
  const chosen = shown.slice(0, MAX_ITEMS);
  const keyWidth = largest(chosen.map(({ key }) => textWidth(show(key, MAX_KEY)))) + 10;
  return { rows: chosen, keyWidth, footer: all.length > chosen.length ? 16 : 0 };
}

type DrawRow = (painter: FieldPainter, part: string, path: ValuePath, box: Box) => void;

function rowsWidget(
  { rows, keyWidth, footer }: ReturnType<typeof chooseRows>,
  width: number,
  heights: number[],
  drawRow: DrawRow,
) {
  const height = Math.max(
    heights.reduce((sum, each) => sum + each + 2, -2),
    ROW,
  );
  const draw = (painter: FieldPainter, box: Box) => {
    let [y, drawn] = [box.y, 0];
    for (const [index, { key }] of rows.entries()) {
      const path: ValuePath = [...painter.field.path, key];
      const row = {
        x: box.x + keyWidth,
        y,
        width: box.width - keyWidth,
        height: heights[index] ?? ROW,
      };
      y += row.height + 2;
      if (painter.now(path) === undefined && painter.before(path) === undefined) continue;
      if (painter.now(path) !== undefined) drawn++;
      const name = { x: box.x, y: row.y, width: keyWidth, height: ROW };
      painter.add(`key ${index}`, {
        ...name,
        tone: 'value',
        align: 'start',
        text: show(key, MAX_KEY),
      });
      drawRow(painter, `row ${index}`, path, row);
    }
    const count = parts(painter.now()).length;
    if (count + parts(painter.before()).length === 0) drawEmpty(painter, { ...box, height: ROW });
    painter.more(count - drawn, { x: box.x, y: box.y + height, width: MORE_WIDTH, height: 16 });
  };
  const size = { width: Math.max(keyWidth + width, MORE_WIDTH), height: height + footer };
  return { ...size, placement: 'under' as const, draw };
}

export function tableSizer(look: Look, planned: PlannedTrace): Sizer {
  const table = chooseRows(look, planned);
  const runs = table.rows.flatMap((row) => row.runs);
  if (distinct(runs.flat(1)).every((value) => show(value, 21).length <= 20)) {
    const widget = rowsWidget(
      table,
      valueWidth(runs),
      table.rows.map(() => ROW),
      drawValue,
    );
    return () => widget;
  }
  return (room) => {
    const width = Math.max(Math.min(room.width, 560) - table.keyWidth, MIN_PARAGRAPH);
    const sizes = table.rows.map((row) => paragraphSize(distinct(row.runs.flat(1)), width));
    return rowsWidget(
      table,
      largest(sizes.map((size) => size.width)),
      sizes.map((size) => size.height),
      (painter, part, path, box) => drawParagraph(painter, part, path, box, sizes[0]?.columns ?? 1),
    );
  };
}

export function barsSizer(look: Look, planned: PlannedTrace, onCard: boolean): Sizer {
  const table = chooseRows(look, planned);
  const runs = table.rows.flatMap((row) => row.runs);
  const most = largest(
    runs.flat(1).map((value) => Math.abs(numberOf(value) ?? 0)),
    1,
  );
  const figures = valueWidth(runs);
  return (room) => {
    const length = Math.max(40, Math.min(onCard ? 60 : 160, room.width - table.keyWidth - figures));
    const heights = table.rows.map(() => ROW);
    return rowsWidget(table, length + 6 + figures, heights, (painter, part, path, box) => {
      const track = { x: box.x, y: box.y + 3, width: length, height: ROW - 6 };
      const share = Math.min(Math.abs(numberOf(painter.now(path)) ?? 0) / most, 1) || 0;
      const party = onCard ? painter.owner : partyOf(planned.plan, path.at(-1));
      painter.add(`${part} track`, { ...track, tone: 'state', radius: 3 });
      const bar = { ...track, width: share * length, radius: 3 };
      painter.add(`${part} bar`, { ...bar, tone: 'bar', hue: party?.index });
      drawValue(painter, part, path, {
        ...box,
        x: box.x + length + 6,
        width: box.width - length - 6,
      });
    });
  };
}

interface Square {
  row: ItfValue;
  column: ItfValue;
  keys: ItfValue[];
  value: ItfValue;
}

function squaresOf(board: ItfValue | undefined): Square[] {
  return parts(board).flatMap(([key, inner]): Square[] => {
    const [row, column] = itemsOf(key);
    if (row !== undefined && column !== undefined)
      return [{ row, column, keys: [key], value: inner }];
    return parts(inner).map(([at, value]) => ({ row: key, column: at, keys: [key, at], value }));
  });
}

const BLANK = /^(empty|none|free|blank|nil|false|0|""|" "|[._-])$/i;
const MAX_SIDE = 16;

export function boardSizer(look: Look, planned: PlannedTrace): Sizer {
  const squares = tracedValues(look, planned).flatMap(squaresOf);
  const axis = (pick: (square: Square) => ItfValue) =>
    distinct(squares.map(pick)).slice(0, MAX_SIDE);
  const [rows, columns] = [axis(({ row }) => row), axis(({ column }) => column)];
  const nameOf = (value: ItfValue) => show(payloadOf(value), 8);
  const pieces = [...new Set(squares.map(({ value }) => nameOf(value)))].filter(
    (name) => !BLANK.test(name),
  );
  const side = Math.max(rows.length + columns.length > 10 ? 28 : 44, chipWidth(pieces) + 6);
  const margin = largest(rows.map((row) => textWidth(show(row, 6), SMALL_TEXT))) + 8;
  const draw = (painter: FieldPainter, box: Box) => {
    const at = (row: number, column: number) => ({
      x: box.x + margin + column * side,
      y: box.y + 16 + row * side,
      width: side,
      height: side,
    });
    const heading = (part: string, key: ItfValue, place: Box) =>
      painter.add(part, { ...place, tone: 'label', size: SMALL_TEXT, text: show(key, 3) });
    for (const [index, key] of rows.entries()) {
      heading(`row ${index}`, key, { ...at(index, 0), x: box.x, width: margin - 4 });
    }
    for (const [index, key] of columns.entries()) {
      heading(`column ${index}`, key, { ...at(0, index), y: box.y, height: 14 });
    }
    let hidden = 0;
    for (const square of squaresOf(painter.now())) {
      const row = rows.findIndex((key) => keyOf(key) === keyOf(square.row));
      const column = columns.findIndex((key) => keyOf(key) === keyOf(square.column));
      if (row < 0 || column < 0) {
        hidden++;
        continue;
      }
      const [place, text] = [inflate(at(row, column), -1.5), nameOf(square.value)];
      const path: ValuePath = [...painter.field.path, ...square.keys];
      painter.add(`${row} ${column}`, {
        ...place,
        tone: painter.changed(path) ? 'added' : 'chip',
        radius: 4,
      });
      painter.region(path, place, show(square.value, 100));
      if (BLANK.test(text)) continue;
      const origin = { ...centreOf(place), y: place.y - side / 2 };
      const piece = { ...inflate(place, -4), hue: Math.max(pieces.indexOf(text), 0), text, origin };
      painter.add(`${row} ${column} ${text}`, {
        ...piece,
        tone: 'solid',
        radius: side,
        layer: LAYER.moving,
      });
    }
    painter.more(hidden, { ...box, y: box.y + box.height - 4, height: 14 });
  };
  const size = { width: margin + columns.length * side, height: 16 + rows.length * side };
  return () => ({ ...size, placement: 'under', draw });
}

// A heat table: one small cell for each key of a map that has too many for rows or cards.

import type { ItfValue } from '../../../wasm/results';
import { type Box, SMALL_TEXT, textWidth } from '../geometry';
import type { Mark } from '../marks';
import type { Look } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { distinct, keyOf, largest, numberOf, parts, show } from '../values';
import { type FieldPainter, grid, type Sizer, tracedValues } from './widget';

const MAX_CELLS = 200;
const MAX_LEGEND = 8;
const CELL = 20;

/** The commonest first, so that it can be the one without a colour. */
function byFrequency(values: ItfValue[]): ItfValue[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(keyOf(value), (counts.get(keyOf(value)) ?? 0) + 1);
  return distinct(values).sort((a, b) => (counts.get(keyOf(b)) ?? 0) - (counts.get(keyOf(a)) ?? 0));
}

export function heatSizer(look: Look, planned: PlannedTrace): Sizer {
  const maps = tracedValues(look, planned).map(parts);
  const values = byFrequency(maps.flatMap((entries) => entries.map(([, value]) => value)));
  const areNumbers = values.every((value) => numberOf(value) !== undefined);
  const most = largest(
    values.map((value) => Math.abs(numberOf(value) ?? 0)),
    1,
  );
  const ranks = new Map(values.map((value, rank) => [keyOf(value), rank]));
  const count = largest(maps.map(({ length }) => length));
  const nameOf = (value: ItfValue) => (areNumbers ? show(value, 4) : show(value).slice(0, 2));
  const styleOf = (value: ItfValue): Pick<Mark, 'tone' | 'hue' | 'size' | 'radius'> => {
    const rank = ranks.get(keyOf(value)) ?? values.length;
    const heat = areNumbers ? Math.abs(numberOf(value) ?? 0) / most : Math.min(rank, 0.5);
    const tone = heat === 0 ? 'state' : heat > 0.5 ? 'solid' : 'member';
    return { tone, hue: areNumbers ? 0 : Math.max(rank - 1, 0), size: SMALL_TEXT, radius: 3 };
  };
  const width = largest(
    values.map((value) => textWidth(nameOf(value), SMALL_TEXT) + 6),
    CELL,
  );
  const legend = areNumbers ? [] : values.slice(0, MAX_LEGEND);
  const keyWidth = largest(legend.map((value) => textWidth(show(value, 14), SMALL_TEXT) + 10));
  return (room) => {
    const capacity = Math.min(count, MAX_CELLS);
    const cells = grid(capacity, { width, height: CELL }, Math.min(room.width, 420), 2);
    const keys = grid(legend.length, { width: keyWidth, height: 16 }, cells.width);
    const footer = cells.height + (count > capacity ? 18 : 6);
    const draw = (painter: FieldPainter, box: Box) => {
      const [entries, old] = [parts(painter.now()), parts(painter.before())];
      for (const [index, [key, value]] of entries.slice(0, capacity).entries()) {
        const place = cells.cell(box, index);
        const style = styleOf(value);
        if (keyOf(old[index]?.[1]) !== keyOf(value)) style.tone = 'added';
        painter.add(`${index}`, { ...place, ...style, text: nameOf(value) });
        painter.region([...painter.field.path, key], place, show(value, 100));
      }
      painter.more(entries.length - capacity, { ...box, y: box.y + cells.height, height: 16 });
      for (const [index, value] of legend.entries()) {
        const place = keys.cell({ ...box, y: box.y + footer }, index);
        painter.add(`legend ${index}`, { ...place, ...styleOf(value), text: show(value, 14) });
      }
    };
    const height = footer + (legend.length > 0 ? keys.height : 0);
    return { width: Math.max(cells.width, keyWidth), height, placement: 'under', draw };
  };
}

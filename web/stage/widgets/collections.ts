// Sets and lists: chips, zones, queues, stacks and arrays.

import type { ItfValue } from '../../../wasm/results';
import { int } from '../../../wasm/shared/itf';
import { pathKey } from '../../values/paths';
import { partyOf } from '../actors';
import { type Box, centreOf, charactersIn, type Size, SMALL_TEXT, textWidth } from '../geometry';
import { LAYER, type Mark, TEXT_LINE } from '../marks';
import type { Look } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { distinct, formatFor, itemsOf, keyOf, largest, numberOf, show, without } from '../values';
import { MIN_PARAGRAPH, wrap } from './scalars';
import {
  capacityFor,
  cappedGrid,
  chipWidth,
  type FieldPainter,
  GAP,
  grid,
  MAX_ITEMS,
  placementFor,
  ROW,
  type Sizer,
  tracedValues,
} from './widget';

const MAX_CHIP = 44;
const MAX_CHIP_LINES = 3;
/** A short list that is broken over two lines no longer looks like a list. */
const MIN_LINE = 290;

/** An integer can equal a member by accident, so only other values take a member's colour. */
function hueOf(planned: PlannedTrace, value: ItfValue): number | undefined {
  return numberOf(value) === undefined ? partyOf(planned.plan, value)?.index : undefined;
}

/** A chip taller than one row holds its value in several lines. */
function chip(painter: FieldPainter, value: ItfValue, box: Box, isNew: boolean): Omit<Mark, 'key'> {
  const hue = hueOf(painter.stage.planned, value);
  const tone = isNew ? 'added' : hue === undefined ? 'chip' : 'member';
  const columns = Math.max(charactersIn(box.width - 10), 2);
  const lines = 1 + Math.floor((box.height - ROW) / TEXT_LINE);
  const text = lines > 1 ? wrap(value, columns, lines).join('\n') : show(value, columns);
  return { ...box, tone, hue, text, radius: 6, layer: LAYER.moving };
}

function measureItems(look: Look, planned: PlannedTrace) {
  const collections = tracedValues(look, planned).map(itemsOf);
  const sampled = () => planned.evidence.seen(look.paths).map(itemsOf);
  const count = capacityFor(
    collections.map(({ length }) => length),
    () => sampled().map(({ length }) => length),
  );
  const traced = distinct(collections.flat(1));
  const items = traced.length > 0 ? traced : distinct(sampled().slice(0, 20).flat(1));
  const width = chipWidth(items.map((item) => show(item, MAX_CHIP)));
  const cellIn = (room: number): Size => {
    const fitted = Math.min(width, Math.max(room, MIN_PARAGRAPH));
    const lines = items.map((item) => wrap(item, charactersIn(fitted - 10), MAX_CHIP_LINES).length);
    return { width: fitted, height: ROW + (largest(lines, 1) - 1) * TEXT_LINE };
  };
  return { count, cellIn };
}

export function drawEmpty(painter: FieldPainter, box: Box): void {
  painter.add('empty', { ...box, tone: 'slot', radius: 6 });
}

export function chipsSizer(look: Look, planned: PlannedTrace): Sizer {
  const { count, cellIn } = measureItems(look, planned);
  return (room) => {
    const cells = cappedGrid(count, cellIn(room.width), room.width);
    return {
      ...cells,
      placement: placementFor(cells),
      draw(painter, box) {
        const members = itemsOf(painter.now());
        const added = without(members, itemsOf(painter.before()));
        const ranked = members.length > cells.capacity ? distinct([...added, ...members]) : members;
        for (const [index, member] of ranked.slice(0, cells.capacity).entries()) {
          const cell = cells.cell(box, index);
          const mark = chip(painter, member, cell, added.includes(member));
          painter.add(keyOf(member), { ...mark, origin: painter.actorCentre() });
          painter.region([...painter.field.path, member], cell, show(member, 300));
        }
        if (members.length === 0) drawEmpty(painter, cells.cell(box, 0));
        painter.more(members.length - cells.capacity, cells.footer(box));
      },
    };
  };
}

/** Every member has the same place in every zone, so that only the one that crosses moves. */
export function zoneSizer({ universe, peers }: Look & { kind: 'zone' }): Sizer {
  const width = chipWidth(universe.map((member) => show(member, 16))) + 8;
  const columns = Math.ceil(universe.length / 6);
  const cells = grid(universe.length, { width, height: ROW + 4 }, columns * (width + 6), 6);
  const draw = (painter: FieldPainter, box: Box) => {
    const { path } = painter.field;
    const origin = { ...box, x: box.x + (box.width - cells.width) / 2 };
    const earlier = peers.slice(0, peers.indexOf(path)).map((peer) => itemsOf(painter.now(peer)));
    const [members, old] = [itemsOf(painter.now()), itemsOf(painter.before())];
    const has = (values: ItfValue[], value: ItfValue) => without([value], values).length === 0;
    for (const [index, member] of universe.entries()) {
      const cell = cells.cell(origin, index);
      if (has(old, member) && !has(members, member)) {
        painter.add(`left ${index}`, {
          ...cell,
          tone: 'slot',
          text: show(member, 16),
          radius: ROW,
        });
      }
      if (!has(members, member)) continue;
      const twin = earlier.filter((others) => has(others, member)).length;
      const key = `zone ${pathKey(peers[0] ?? path)} ${keyOf(member)} ${twin}`;
      const hue = partyOf(painter.stage.planned.plan, member)?.index;
      const tone = has(old, member) ? 'member' : 'solid';
      painter.place({ ...chip(painter, member, cell, false), key, hue, tone, radius: ROW });
      painter.region([...path, member], cell);
    }
    painter.more(without(members, universe).length, {
      ...box,
      y: box.y + box.height - 4,
      height: 14,
    });
  };
  return () => ({ ...cells, placement: 'under', draw });
}

const POINTER = 16;

export function listSizer(look: Look & { kind: 'list' }, planned: PlannedTrace): Sizer {
  const { count, cellIn } = measureItems(look, planned);
  const { discipline, pointers } = look;
  const names = pointers.map((path) => String(path.at(-1)).replace(/^.*::/, ''));
  const under = pointers.length * POINTER;
  const overhang = largest(names.map((name) => textWidth(name, SMALL_TEXT) + 12));
  return (room) => {
    const size = cellIn(room.width);
    const cell = { ...size, height: size.height + under };
    const inset = pointers.length > 0 ? Math.max(0, (overhang - cell.width) / 2) : 0;
    const cells = cappedGrid(
      count,
      cell,
      discipline === 'stack' ? 0 : Math.max(room.width, MIN_LINE) - 2 * inset,
    );
    const at = (box: Box, index: number) => ({
      ...cells.cell(
        { ...box, x: box.x + inset },
        discipline === 'stack' ? cells.capacity - 1 - index : index,
      ),
      height: size.height,
    });
    const draw = (painter: FieldPainter, box: Box) => {
      const { path } = painter.field;
      const { frame, scene } = painter.stage;
      const items = itemsOf(painter.now());
      const base = formatFor(painter.now())?.firstIndex ?? 0;
      const ids = frame.cells.get(pathKey(path)) ?? [];
      const oldIds = (frame.previous ?? frame).cells.get(pathKey(path)) ?? [];
      const old = new Map(
        itemsOf(painter.before()).map((item, index) => [oldIds[index], keyOf(item)]),
      );
      const isNew = (index: number) => old.get(ids[index]) !== keyOf(items[index]);
      // A long list shows the part where something happens: a queue's head, else the last change.
      const focus = discipline === 'queue' ? 0 : items.findLastIndex((_, index) => isNew(index));
      const first = Math.max(0, (focus < 0 ? items.length : focus + 1) - cells.capacity);
      for (let slot = 0; slot < cells.capacity; slot++) {
        const [index, place] = [first + slot, at(box, slot)];
        const value = items[index];
        painter.add(`slot ${slot}`, { ...place, tone: 'slot', radius: 6 });
        if (value === undefined) continue;
        const beyond = { ...centreOf(place), x: place.x + 2 * place.width };
        const mark = chip(painter, value, place, isNew(index));
        painter.add(`cell ${ids[index]}`, { ...mark, origin: painter.actorCentre() ?? beyond });
        painter.region([...path, int(index)], place, `${index + base}: ${show(value, 300)}`);
      }
      const head = centreOf(at(box, 0));
      const exit = painter.actorCentre() ?? { ...head, x: head.x - cell.width };
      for (const id of discipline === 'array' ? [] : oldIds.slice(0, MAX_ITEMS)) {
        if (!ids.includes(id)) scene.exits.set(painter.key(`cell ${id}`), exit);
      }
      for (const [row, pointer] of pointers.entries()) {
        const slot = (numberOf(painter.now(pointer)) ?? 0) - base - first;
        const nearest = Math.min(Math.max(slot, 0), cells.capacity - 1);
        const target = at(box, nearest);
        const text = `${slot < nearest ? '←' : slot > nearest ? '→' : '↑'}${names[row]}`;
        const tag = { width: textWidth(text, SMALL_TEXT) + 4, height: POINTER };
        const place = {
          x: centreOf(target).x - tag.width / 2,
          y: target.y + target.height + row * POINTER + 2,
        };
        const tone = painter.changed(pointer) ? 'changed' : 'label';
        painter.add(`pointer ${row}`, {
          ...place,
          ...tag,
          tone,
          text,
          size: SMALL_TEXT,
          radius: GAP,
        });
      }
      painter.more(items.length - cells.capacity, cells.footer(box));
    };
    const whole = { width: cells.width + 2 * inset, height: cells.height };
    return { ...whole, placement: placementFor(whole), draw };
  };
}

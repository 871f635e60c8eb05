// Sets and lists: chips, zones, queues, stacks and arrays.

import type { ItfValue } from '../../../wasm/results';
import { int } from '../../../wasm/shared/itf';
import { pathKey } from '../../values/paths';
import { partyOf } from '../actors';
import { type Box, centreOf, charactersIn, type Size, SMALL_TEXT, textWidth } from '../geometry';
import { LAYER, type Mark, TEXT_LINE } from '../marks';
import type { Look } from '../plan';
import type { Story } from '../story';
import { distinct, itemsOf, keyOf, largest, numberOf, show, without } from '../values';
import { MIN_PARAGRAPH, wrap } from './scalars';
import {
  capacityFor,
  cappedGrid,
  chipWidth,
  GAP,
  grid,
  MAX_ITEMS,
  type Pen,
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
function hueOf(story: Story, value: ItfValue): number | undefined {
  return numberOf(value) === undefined ? partyOf(story.plan, value)?.index : undefined;
}

/** A chip taller than one row holds its value in several lines. */
function chip(pen: Pen, value: ItfValue, box: Box, isNew: boolean): Omit<Mark, 'key'> {
  const hue = hueOf(pen.stage.story, value);
  const tone = isNew ? 'added' : hue === undefined ? 'chip' : 'member';
  const columns = Math.max(charactersIn(box.width - 10), 2);
  const lines = 1 + Math.floor((box.height - ROW) / TEXT_LINE);
  const text = lines > 1 ? wrap(value, columns, lines).join('\n') : show(value, columns);
  return { ...box, tone, hue, text, radius: 6, layer: LAYER.moving };
}

function measureItems(look: Look, story: Story) {
  const collections = tracedValues(look, story).map(itemsOf);
  const sampled = () => story.evidence.seen(look.paths).map(itemsOf);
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

export function drawEmpty(pen: Pen, box: Box): void {
  pen.add('empty', { ...box, tone: 'slot', radius: 6 });
}

export function chipsSizer(look: Look, story: Story): Sizer {
  const { count, cellIn } = measureItems(look, story);
  return (room) => {
    const cells = cappedGrid(count, cellIn(room.width), room.width);
    return {
      ...cells,
      placement: placementFor(cells),
      draw(pen, box) {
        const members = itemsOf(pen.now());
        const added = without(members, itemsOf(pen.before()));
        const ranked = members.length > cells.capacity ? distinct([...added, ...members]) : members;
        for (const [index, member] of ranked.slice(0, cells.capacity).entries()) {
          const cell = cells.cell(box, index);
          const mark = chip(pen, member, cell, added.includes(member));
          pen.add(keyOf(member), { ...mark, origin: pen.actorCentre() });
          pen.region([...pen.field.path, member], cell, show(member, 300));
        }
        if (members.length === 0) drawEmpty(pen, cells.cell(box, 0));
        pen.more(members.length - cells.capacity, cells.footer(box));
      },
    };
  };
}

/** Every member has the same place in every zone, so that only the one that crosses moves. */
export function zoneSizer({ universe, peers }: Look & { kind: 'zone' }): Sizer {
  const width = chipWidth(universe.map((member) => show(member, 16))) + 8;
  const columns = Math.ceil(universe.length / 6);
  const cells = grid(universe.length, { width, height: ROW + 4 }, columns * (width + 6), 6);
  const draw = (pen: Pen, box: Box) => {
    const { path } = pen.field;
    const origin = { ...box, x: box.x + (box.width - cells.width) / 2 };
    const earlier = peers.slice(0, peers.indexOf(path)).map((peer) => itemsOf(pen.now(peer)));
    const [members, old] = [itemsOf(pen.now()), itemsOf(pen.before())];
    const has = (values: ItfValue[], value: ItfValue) => without([value], values).length === 0;
    for (const [index, member] of universe.entries()) {
      const cell = cells.cell(origin, index);
      if (has(old, member) && !has(members, member)) {
        pen.add(`left ${index}`, { ...cell, tone: 'slot', text: show(member, 16), radius: ROW });
      }
      if (!has(members, member)) continue;
      const twin = earlier.filter((others) => has(others, member)).length;
      const key = `zone ${pathKey(peers[0] ?? path)} ${keyOf(member)} ${twin}`;
      const hue = partyOf(pen.stage.story.plan, member)?.index;
      const tone = has(old, member) ? 'member' : 'solid';
      pen.place({ ...chip(pen, member, cell, false), key, hue, tone, radius: ROW });
      pen.region([...path, member], cell);
    }
    pen.more(without(members, universe).length, { ...box, y: box.y + box.height - 4, height: 14 });
  };
  return () => ({ ...cells, placement: 'under', draw });
}

const POINTER = 16;

export function listSizer(look: Look & { kind: 'list' }, story: Story): Sizer {
  const { count, cellIn } = measureItems(look, story);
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
    const draw = (pen: Pen, box: Box) => {
      const { path } = pen.field;
      const { frame, scene } = pen.stage;
      const items = itemsOf(pen.now());
      const ids = frame.cells.get(pathKey(path)) ?? [];
      const oldIds = (frame.previous ?? frame).cells.get(pathKey(path)) ?? [];
      const old = new Map(itemsOf(pen.before()).map((item, index) => [oldIds[index], keyOf(item)]));
      const isNew = (index: number) => old.get(ids[index]) !== keyOf(items[index]);
      // A long list shows the part where something happens: a queue's head, else the last change.
      const focus = discipline === 'queue' ? 0 : items.findLastIndex((_, index) => isNew(index));
      const first = Math.max(0, (focus < 0 ? items.length : focus + 1) - cells.capacity);
      for (let slot = 0; slot < cells.capacity; slot++) {
        const [index, place] = [first + slot, at(box, slot)];
        const value = items[index];
        pen.add(`slot ${slot}`, { ...place, tone: 'slot', radius: 6 });
        if (value === undefined) continue;
        const beyond = { ...centreOf(place), x: place.x + 2 * place.width };
        const mark = chip(pen, value, place, isNew(index));
        pen.add(`cell ${ids[index]}`, { ...mark, origin: pen.actorCentre() ?? beyond });
        pen.region([...path, int(index)], place, `${index}: ${show(value, 300)}`);
      }
      const head = centreOf(at(box, 0));
      const exit = pen.actorCentre() ?? { ...head, x: head.x - cell.width };
      for (const id of discipline === 'array' ? [] : oldIds.slice(0, MAX_ITEMS)) {
        if (!ids.includes(id)) scene.exits.set(pen.key(`cell ${id}`), exit);
      }
      for (const [row, pointer] of pointers.entries()) {
        const slot = (numberOf(pen.now(pointer)) ?? 0) - first;
        const nearest = Math.min(Math.max(slot, 0), cells.capacity - 1);
        const target = at(box, nearest);
        const text = `${slot < nearest ? '←' : slot > nearest ? '→' : '↑'}${names[row]}`;
        const tag = { width: textWidth(text, SMALL_TEXT) + 4, height: POINTER };
        const place = {
          x: centreOf(target).x - tag.width / 2,
          y: target.y + target.height + row * POINTER + 2,
        };
        const tone = pen.changed(pointer) ? 'changed' : 'label';
        pen.add(`pointer ${row}`, { ...place, ...tag, tone, text, size: SMALL_TEXT, radius: GAP });
      }
      pen.more(items.length - cells.capacity, cells.footer(box));
    };
    const whole = { width: cells.width + 2 * inset, height: cells.height };
    return { ...whole, placement: placementFor(whole), draw };
  };
}

// What a card shows about the domain: tokens, badges, held things, and a cell for each member.

import type { ItfValue } from '../../../wasm/results';
import { decode } from '../../../wasm/shared/itf';
import { pathKey } from '../../values/paths';
import { partyOf } from '../actors';
import { around, type Box, centreOf, inflate, SMALL_TEXT, textWidth } from '../geometry';
import { LAYER } from '../marks';
import type { Look } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { entriesOf, itemsOf, keyOf, largest, partOf, payloadOf, show, without } from '../values';
import {
  chipWidth,
  type FieldPainter,
  grid,
  placementFor,
  ROW,
  type Sizer,
  tracedValues,
} from './widget';

/** A dashed outline names what is absent, so that the card says what it could hold. */
function drawAbsent(painter: FieldPainter, box: Box, text: string): Box {
  const dock = around(centreOf(box), { width: chipWidth([text]) + 8, height: ROW });
  painter.add('dock', { ...dock, tone: 'slot', text, radius: 6 });
  return dock;
}

function holderOf(painter: FieldPainter, value: ItfValue | undefined) {
  return value === undefined ? undefined : partyOf(painter.stage.planned.plan, payloadOf(value));
}

export function tokenSizer(
  look: Look,
  planned: PlannedTrace,
  label: string,
  onCard: boolean,
): Sizer {
  const text = `◆ ${label}`;
  const token = (painter: FieldPainter, box: Box, words: string) => {
    const key = `token ${pathKey(painter.field.path)}`;
    const tone = painter.changed() ? 'added' : 'token';
    painter.place({ ...box, key, tone, text: words, radius: 6, layer: LAYER.moving });
    painter.region(painter.field.path, box, show(painter.now(), 200));
  };
  if (onCard) {
    return () => ({
      width: chipWidth([text]) + 8,
      height: ROW,
      placement: 'bare',
      draw(painter, box) {
        const dock = drawAbsent(painter, box, `◇ ${label}`);
        if (holderOf(painter, painter.now()) === painter.owner) token(painter, dock, text);
      },
    });
  }
  const values = [...tracedValues(look, planned), ...planned.evidence.seen(look.paths).slice(0, 8)];
  const width = chipWidth(values.map((value) => `◆ ${show(value, 18)}`));
  return () => ({
    width,
    height: ROW,
    placement: 'beside',
    draw(painter, box) {
      const words = show(painter.now(), 18);
      painter.add('rest', { ...box, tone: 'slot', text: words, radius: 6 });
      if (!holderOf(painter, painter.now())) token(painter, box, `◆ ${words}`);
    },
  });
}

export function badgeSizer(label: string): Sizer {
  const draw = (painter: FieldPainter, box: Box) => {
    const { member, index } = painter.owner ?? {};
    if (member === undefined) return;
    const dock = drawAbsent(painter, box, `○ ${label}`);
    const path: typeof painter.field.path = [...painter.field.path, member];
    painter.region(path, dock);
    if (painter.changed(path))
      painter.add('ring', { ...inflate(dock, 2), tone: 'ring', radius: 8 });
    if (painter.now(path) === undefined) return;
    const text = `● ${label}`;
    painter.add('badge', {
      ...dock,
      tone: 'solid',
      hue: index,
      text,
      radius: 6,
      layer: LAYER.moving,
    });
  };
  return () => ({ width: chipWidth([`● ${label}`]) + 8, height: ROW, placement: 'bare', draw });
}

export function heldSizer(
  look: Look & { kind: 'held' },
  planned: PlannedTrace,
  onCard: boolean,
): Sizer {
  const { things, holderAt, noun } = look;
  const nameOf = (thing: ItfValue | undefined) => `${noun} ${show(thing, 12)}`.trim();
  const thingOf = (pair: ItfValue) => itemsOf(pair)[1 - holderAt] ?? pair;
  const heldBy = (pairs: ItfValue | undefined, member: ItfValue | undefined) =>
    itemsOf(pairs).filter((pair) => keyOf(itemsOf(pair)[holderAt]) === keyOf(member));
  const most = largest(
    [...planned.evidence.seen(look.paths)].flatMap((pairs) =>
      planned.plan.parties.map(({ member }) => heldBy(pairs, member).length),
    ),
    1,
  );
  const cell = { width: chipWidth(things.map(nameOf)), height: ROW };
  const drawThing = (
    painter: FieldPainter,
    thing: ItfValue,
    box: Box,
    twin: number,
    isNew: boolean,
  ) => {
    const key = `held ${pathKey(painter.field.path)} ${keyOf(thing)} ${twin}`;
    const tone = isNew ? 'added' : 'token';
    painter.place({ ...box, key, tone, text: nameOf(thing), radius: 6, layer: LAYER.moving });
  };
  return (room) => {
    const cells = grid(onCard ? most : things.length, cell, Math.min(room.width, 150));
    const drawHeld = (painter: FieldPainter, box: Box) => {
      const pairs = itemsOf(painter.now());
      const own = heldBy(painter.now(), painter.owner?.member);
      const gained = without(own, itemsOf(painter.before()));
      for (let slot = 0; slot < most; slot++) {
        const [pair, place] = [own[slot], cells.cell(box, slot)];
        painter.add(`slot ${slot}`, { ...place, tone: 'slot', radius: 6 });
        if (pair === undefined) continue;
        const sharers = pairs.filter((other) => keyOf(thingOf(other)) === keyOf(thingOf(pair)));
        drawThing(painter, thingOf(pair), place, sharers.indexOf(pair), gained.includes(pair));
        painter.region([...painter.field.path, pair], place);
      }
      painter.more(own.length - most, { ...box, y: box.y + box.height - 4, height: 14 });
    };
    const drawFree = (painter: FieldPainter, box: Box) => {
      const free = without(things, itemsOf(painter.now()).map(thingOf));
      const wereFree = without(things, itemsOf(painter.before()).map(thingOf));
      for (const [slot, thing] of things.entries()) {
        const place = cells.cell(box, slot);
        painter.add(`slot ${slot}`, { ...place, tone: 'vacancy', text: nameOf(thing), radius: 6 });
        if (free.includes(thing)) drawThing(painter, thing, place, 0, !wereFree.includes(thing));
      }
    };
    const placement = onCard ? placementFor(cells) : 'under';
    return { ...cells, placement, draw: onCard ? drawHeld : drawFree };
  };
}

/** A set of members fills their cells; a map from members writes its values in them. */
export function cellsSizer(look: Look, planned: PlannedTrace): Sizer {
  const members = planned.plan.parties.filter(({ member }) => member !== undefined);
  const values = tracedValues(look, planned);
  const isSet = values.every((value) => decode(value).kind === 'set');
  const entries = values.flatMap(entriesOf).map(([, value]) => show(value, 10));
  const tag = largest(members.map(({ initial }) => textWidth(`${initial}:`, SMALL_TEXT)));
  const width = isSet
    ? Math.max(ROW - 2, tag)
    : tag + largest(entries.map((text) => textWidth(text))) + 10;
  return (room) => {
    const cells = grid(members.length, { width, height: ROW - 2 }, room.width, 3);
    const draw = (painter: FieldPainter, box: Box) => {
      for (const [slot, { member = '', index: hue, initial }] of members.entries()) {
        const path: typeof painter.field.path = [...painter.field.path, member];
        const place = cells.cell({ ...box, y: box.y + 1 }, slot);
        const value = partOf(painter.now(), member);
        const shape = { ...place, hue, radius: isSet ? ROW : 5, layer: LAYER.moving };
        if (painter.changed(path)) {
          painter.add(`ring ${slot}`, {
            ...inflate(place, 2),
            tone: 'ring',
            radius: shape.radius + 2,
          });
        }
        if (isSet) {
          const tone = value === undefined ? 'slot' : 'solid';
          painter.add(`${slot} ${tone}`, { ...shape, tone, text: initial, size: SMALL_TEXT });
        } else
          painter.add(`${slot}`, {
            ...shape,
            tone: 'member',
            text: `${initial}:${show(value, 10)}`,
          });
        painter.region(path, place, show(value, 100));
      }
    };
    const size = { width: cells.width, height: cells.height + 2 };
    return { ...size, placement: placementFor(size), draw };
  };
}

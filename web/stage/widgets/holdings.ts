// What a card shows about the cast: tokens, badges, held things, and a cell for each member.

import type { ItfValue } from '../../../wasm/results';
import { decode } from '../../../wasm/shared/itf';
import { pathKey } from '../../values/paths';
import { partyOf } from '../actors';
import { around, type Box, centreOf, inflate, SMALL_TEXT, textWidth } from '../geometry';
import { LAYER } from '../marks';
import type { Look } from '../plan';
import type { Story } from '../story';
import { entriesOf, itemsOf, keyOf, largest, partOf, payloadOf, show, without } from '../values';
import { chipWidth, grid, type Pen, placementFor, ROW, type Sizer, tracedValues } from './widget';

/** A dashed outline names what is absent, so that the card says what it could hold. */
function drawDock(pen: Pen, box: Box, text: string): Box {
  const dock = around(centreOf(box), { width: chipWidth([text]) + 8, height: ROW });
  pen.add('dock', { ...dock, tone: 'slot', text, radius: 6 });
  return dock;
}

function holderOf(pen: Pen, value: ItfValue | undefined) {
  return value === undefined ? undefined : partyOf(pen.stage.story.plan, payloadOf(value));
}

export function tokenSizer(look: Look, story: Story, label: string, onCard: boolean): Sizer {
  const text = `◆ ${label}`;
  const token = (pen: Pen, box: Box, words: string) => {
    const key = `token ${pathKey(pen.field.path)}`;
    const tone = pen.changed() ? 'added' : 'token';
    pen.place({ ...box, key, tone, text: words, radius: 6, layer: LAYER.moving });
    pen.region(pen.field.path, box, show(pen.now(), 200));
  };
  if (onCard) {
    return () => ({
      width: chipWidth([text]) + 8,
      height: ROW,
      placement: 'bare',
      draw(pen, box) {
        const dock = drawDock(pen, box, `◇ ${label}`);
        if (holderOf(pen, pen.now()) === pen.owner) token(pen, dock, text);
      },
    });
  }
  const values = [...tracedValues(look, story), ...story.evidence.seen(look.paths).slice(0, 8)];
  const width = chipWidth(values.map((value) => `◆ ${show(value, 18)}`));
  return () => ({
    width,
    height: ROW,
    placement: 'beside',
    draw(pen, box) {
      const words = show(pen.now(), 18);
      pen.add('rest', { ...box, tone: 'slot', text: words, radius: 6 });
      if (!holderOf(pen, pen.now())) token(pen, box, `◆ ${words}`);
    },
  });
}

export function badgeSizer(label: string): Sizer {
  const draw = (pen: Pen, box: Box) => {
    const { member, index } = pen.owner ?? {};
    if (member === undefined) return;
    const dock = drawDock(pen, box, `○ ${label}`);
    const path: typeof pen.field.path = [...pen.field.path, member];
    pen.region(path, dock);
    if (pen.changed(path)) pen.add('ring', { ...inflate(dock, 2), tone: 'ring', radius: 8 });
    if (pen.now(path) === undefined) return;
    const text = `● ${label}`;
    pen.add('badge', { ...dock, tone: 'solid', hue: index, text, radius: 6, layer: LAYER.moving });
  };
  return () => ({ width: chipWidth([`● ${label}`]) + 8, height: ROW, placement: 'bare', draw });
}

export function heldSizer(look: Look & { kind: 'held' }, story: Story, onCard: boolean): Sizer {
  const { things, holderAt, noun } = look;
  const nameOf = (thing: ItfValue | undefined) => `${noun} ${show(thing, 12)}`.trim();
  const thingOf = (pair: ItfValue) => itemsOf(pair)[1 - holderAt] ?? pair;
  const heldBy = (pairs: ItfValue | undefined, member: ItfValue | undefined) =>
    itemsOf(pairs).filter((pair) => keyOf(itemsOf(pair)[holderAt]) === keyOf(member));
  const most = largest(
    [...story.evidence.seen(look.paths)].flatMap((pairs) =>
      story.plan.parties.map(({ member }) => heldBy(pairs, member).length),
    ),
    1,
  );
  const cell = { width: chipWidth(things.map(nameOf)), height: ROW };
  const drawThing = (pen: Pen, thing: ItfValue, box: Box, twin: number, isNew: boolean) => {
    const key = `held ${pathKey(pen.field.path)} ${keyOf(thing)} ${twin}`;
    const tone = isNew ? 'added' : 'token';
    pen.place({ ...box, key, tone, text: nameOf(thing), radius: 6, layer: LAYER.moving });
  };
  return (room) => {
    const cells = grid(onCard ? most : things.length, cell, Math.min(room.width, 150));
    const drawHeld = (pen: Pen, box: Box) => {
      const pairs = itemsOf(pen.now());
      const own = heldBy(pen.now(), pen.owner?.member);
      const gained = without(own, itemsOf(pen.before()));
      for (let slot = 0; slot < most; slot++) {
        const [pair, place] = [own[slot], cells.cell(box, slot)];
        pen.add(`slot ${slot}`, { ...place, tone: 'slot', radius: 6 });
        if (pair === undefined) continue;
        const sharers = pairs.filter((other) => keyOf(thingOf(other)) === keyOf(thingOf(pair)));
        drawThing(pen, thingOf(pair), place, sharers.indexOf(pair), gained.includes(pair));
        pen.region([...pen.field.path, pair], place);
      }
      pen.more(own.length - most, { ...box, y: box.y + box.height - 4, height: 14 });
    };
    const drawFree = (pen: Pen, box: Box) => {
      const free = without(things, itemsOf(pen.now()).map(thingOf));
      const wereFree = without(things, itemsOf(pen.before()).map(thingOf));
      for (const [slot, thing] of things.entries()) {
        const place = cells.cell(box, slot);
        pen.add(`slot ${slot}`, { ...place, tone: 'vacancy', text: nameOf(thing), radius: 6 });
        if (free.includes(thing)) drawThing(pen, thing, place, 0, !wereFree.includes(thing));
      }
    };
    const placement = onCard ? placementFor(cells) : 'under';
    return { ...cells, placement, draw: onCard ? drawHeld : drawFree };
  };
}

/** A set of members fills their cells; a map from members writes its values in them. */
export function cellsSizer(look: Look, story: Story): Sizer {
  const members = story.plan.parties.filter(({ member }) => member !== undefined);
  const values = tracedValues(look, story);
  const isSet = values.every((value) => decode(value).kind === 'set');
  const entries = values.flatMap(entriesOf).map(([, value]) => show(value, 10));
  const tag = largest(members.map(({ initial }) => textWidth(`${initial}:`, SMALL_TEXT)));
  const width = isSet
    ? Math.max(ROW - 2, tag)
    : tag + largest(entries.map((text) => textWidth(text))) + 10;
  return (room) => {
    const cells = grid(members.length, { width, height: ROW - 2 }, room.width, 3);
    const draw = (pen: Pen, box: Box) => {
      for (const [slot, { member = '', index: hue, initial }] of members.entries()) {
        const path: typeof pen.field.path = [...pen.field.path, member];
        const place = cells.cell({ ...box, y: box.y + 1 }, slot);
        const value = partOf(pen.now(), member);
        const shape = { ...place, hue, radius: isSet ? ROW : 5, layer: LAYER.moving };
        if (pen.changed(path)) {
          pen.add(`ring ${slot}`, {
            ...inflate(place, 2),
            tone: 'ring',
            radius: shape.radius + 2,
          });
        }
        if (isSet) {
          const tone = value === undefined ? 'slot' : 'solid';
          pen.add(`${slot} ${tone}`, { ...shape, tone, text: initial, size: SMALL_TEXT });
        } else
          pen.add(`${slot}`, { ...shape, tone: 'member', text: `${initial}:${show(value, 10)}` });
        pen.region(path, place, show(value, 100));
      }
    };
    const size = { width: cells.width, height: cells.height + 2 };
    return { ...size, placement: placementFor(size), draw };
  };
}

// Messages at rest: on a bus, in an inbox, or queued in a lane.

import { wordingOf } from '../envelope';
import { arrow, type Box, centreOf, type Size, SMALL_TEXT, straight, textWidth } from '../geometry';
import type { Letter } from '../mail';
import { DETAIL_LINE, LAYER, lineMark, type Mark, type Stamp } from '../marks';
import type { Look, Party, Pool } from '../plan';
import type { Frame, Story } from '../story';
import { largest, show } from '../values';
import { drawEmpty } from './collections';
import { cappedGrid, GAP, type Pen, ROW, type Sizer, type Widget } from './widget';

type PoolLook = Look & { pool: Pool };

const STAMP = 18;
const TRAY_GAP = 8;
const MAX_LANE_LETTERS = 4;
const MAX_KINDS = 5;
const MAX_COLUMN = 6;

function stampOf({ initial, index }: Party): Stamp {
  return { initial, hue: index };
}

/** An inbox already shows the receiver, and a lane shows both ends. */
type Setting = 'bus' | 'inbox' | 'lanes';

function envelopeSize(letters: Letter[], setting: Setting): Size {
  const wordings = letters.map((letter) => wordingOf(letter, setting !== 'bus'));
  const stamp = setting !== 'lanes' && letters.some(({ from }) => from) ? STAMP + 4 : 0;
  const widths = wordings.flatMap(({ title, details }) => [
    textWidth(title),
    ...details.map((detail) => textWidth(detail, SMALL_TEXT)),
  ]);
  const height = Math.max(
    ROW + 1 + DETAIL_LINE * largest(wordings.map(({ details }) => details.length)),
    ROW + 4,
  );
  return { width: largest(widths, 24) + stamp + 14, height };
}

function envelope(letter: Letter, box: Box, setting: Setting): Mark {
  const { title, details } = wordingOf(letter, setting !== 'bus');
  const { id: key, from, readers } = letter;
  const sender = from && setting !== 'lanes' ? stampOf(from) : undefined;
  const words = { details, sender, readers: readers.map(stampOf) };
  return { ...box, key, tone: 'token', text: title, letter: words, radius: 4, layer: LAYER.moving };
}

function drawLetter(pen: Pen, letter: Letter, box: Box, setting: Setting): void {
  const { frame, cardOf } = pen.stage;
  const isNew = frame.mail.sent.includes(letter);
  const isRead = frame.mail.read.includes(letter);
  const source = cardOf(letter.from ?? frame.actor);
  const tone = isNew ? 'added' : isRead ? 'member' : letter.readers.length > 0 ? 'state' : 'token';
  const origin = source && centreOf(source);
  pen.place({ ...envelope(letter, box, setting), tone, hue: frame.actor?.index, origin });
  pen.region(letter.path, box, show(letter.value, 300));
}

function lettersOf({ frames }: Story, pool: Pool): Letter[] {
  const initial = frames[0]?.mail.letters ?? [];
  return [...initial, ...frames.flatMap(({ mail }) => mail.sent)].filter((l) => l.pool === pool);
}

function mostAtOnce({ frames }: Story, belongs: (letter: Letter) => boolean): number {
  return largest(frames.map(({ mail }) => mail.letters.filter(belongs).length));
}

/** Those that the step touched are kept first, then the newest; a queue keeps its front. */
function chooseLetters(letters: Letter[], capacity: number, { mail }: Frame): Letter[] {
  if (letters.length <= capacity || letters[0]?.pool.ordered) return letters.slice(0, capacity);
  const touched = letters.filter(
    (letter) => mail.sent.includes(letter) || mail.read.includes(letter),
  );
  const kept = new Set([...new Set([...touched, ...letters.toReversed()])].slice(0, capacity));
  return letters.filter((letter) => kept.has(letter));
}

/** A column for each kind of message, which shows a protocol's phases side by side. */
function sortedBus(letters: Letter[], story: Story): Widget | undefined {
  const wordings = letters.map((letter) => wordingOf(letter, false));
  const tags = new Map(letters.map(({ id }, index) => [id, wordings[index]?.title]));
  const kinds = [...new Set(tags.values())];
  if (kinds.length < 2 || kinds.length > MAX_KINDS || !wordings.every(({ isTagged }) => isTagged))
    return undefined;
  let width = 0;
  const columns = kinds.map((kind) => {
    const belongs = ({ id }: Letter) => tags.get(id) === kind;
    const size = envelopeSize(letters.filter(belongs), 'bus');
    const count = mostAtOnce(story, belongs);
    const x = width;
    width += size.width + TRAY_GAP;
    return { kind, x, count, cells: cappedGrid(count, size, 0, TRAY_GAP) };
  });
  if (columns.some(({ count }) => count > MAX_COLUMN)) return undefined;
  const draw = (pen: Pen, box: Box) => {
    const held = pen.stage.frame.mail.letters.filter(({ pool }) => pool === letters[0]?.pool);
    let drawn = 0;
    for (const { kind, x, cells } of columns) {
      const own = held
        .filter((letter) => wordingOf(letter, false).title === kind)
        .slice(0, cells.capacity);
      const corner = { ...box, x: box.x + x };
      for (const [slot, letter] of own.entries())
        drawLetter(pen, letter, cells.cell(corner, slot), 'bus');
      if (own.length === 0)
        pen.add(`no ${kind}`, { ...cells.cell(corner, 0), tone: 'slot', text: kind, radius: 4 });
      drawn += own.length;
    }
    pen.more(held.length - drawn, { ...box, y: box.y + box.height - 3, height: 12 });
  };
  const height = largest(columns.map(({ cells }) => cells.height));
  return { width: width - TRAY_GAP, height, placement: 'under', draw };
}

/** A bus, or the same tray on each card as its inbox. */
export function traySizer({ pool }: PoolLook, story: Story, setting: Setting): Sizer {
  const isInbox = setting === 'inbox';
  const inboxes = story.plan.parties.filter(({ fields }) =>
    fields.some(({ look }) => look.kind === 'inbox' && look.pool === pool),
  );
  const belongs = (letter: Letter, owner: Party | undefined) =>
    letter.pool === pool && inboxes.find((party) => party === letter.to) === owner;
  const owners = isInbox ? inboxes : [undefined];
  const count = largest(owners.map((owner) => mostAtOnce(story, (l) => belongs(l, owner))));
  if (count === 0 && !isInbox && inboxes.length > 0) return () => undefined;
  const letters = lettersOf(story, pool).filter((l) => owners.some((owner) => belongs(l, owner)));
  const size =
    letters.length > 0 ? envelopeSize(letters, setting) : { width: 110, height: ROW + 4 };
  const sorted = inboxes.length === 0 ? sortedBus(letters, story) : undefined;
  return (room) => {
    if (sorted && sorted.width <= room.width) return sorted;
    const cells = cappedGrid(
      count,
      size,
      isInbox ? Math.min(room.width, 160) : room.width,
      TRAY_GAP,
    );
    const draw = (pen: Pen, box: Box) => {
      const { frame } = pen.stage;
      const held = frame.mail.letters.filter((letter) => belongs(letter, pen.owner));
      for (const [slot, letter] of chooseLetters(held, cells.capacity, frame).entries()) {
        drawLetter(pen, letter, cells.cell(box, slot), setting);
      }
      if (held.length === 0) drawEmpty(pen, cells.cell(box, 0));
      pen.more(held.length - cells.capacity, cells.footer(box));
    };
    return { ...cells, placement: 'under', draw };
  };
}

/** Whether a letter travels from the first of two parties to the second. */
function headsRight(story: Story, pool: Pool): (letter: Letter) => boolean {
  const taker = story.frames.find(({ mail }) => mail.taken.some((l) => l.pool === pool))?.actor;
  return ({ from, to }) => (to ? to.index === 1 : from ? from.index === 0 : taker?.index !== 0);
}

/** A lane in each direction that is used, with the head of its queue nearest the receiver. */
export function lanesSizer({ pool }: PoolLook, story: Story): Sizer {
  const letters = lettersOf(story, pool);
  const isRightward = headsRight(story, pool);
  const used = [true, false].filter((way) => letters.some((l) => isRightward(l) === way));
  const ways = used.length > 0 ? used : [true];
  const inLane = (way: boolean) => (letter: Letter) =>
    letter.pool === pool && (ways.length === 1 || isRightward(letter) === way);
  const count = largest(
    ways.map((way) => mostAtOnce(story, inLane(way))),
    1,
  );
  const size = envelopeSize(letters, 'lanes');
  const ends = 2 * (STAMP + 12);
  return (room) => {
    const fitting = Math.max(1, Math.floor((room.width - ends) / (size.width + GAP)));
    const capacity = Math.min(count, MAX_LANE_LETTERS, Math.max(fitting, 2));
    const pitch = size.height + (count > capacity ? 18 : 8);
    const draw = (pen: Pen, box: Box) => {
      for (const [lane, way] of ways.entries()) {
        const top = box.y + lane * pitch;
        const y = top + size.height / 2;
        const [left, right] = [box.x + STAMP + 2, box.x + box.width - STAMP - 2];
        const [start, end] = way ? [left, right] : [right, left];
        const line = arrow(straight({ x: start, y }, { x: end, y }));
        if (used.length > 0) pen.place(lineMark(pen.key(`lane ${lane}`), 'edge', line));
        for (const { index, initial } of story.plan.parties) {
          const x = index === 0 ? box.x : box.x + box.width - STAMP;
          const place = { x, y: y - STAMP / 2, width: STAMP, height: STAMP, radius: STAMP };
          pen.add(`end ${lane} ${index}`, {
            ...place,
            tone: 'solid',
            hue: index,
            text: initial,
            size: SMALL_TEXT,
          });
        }
        const queued = pen.stage.frame.mail.letters.filter(inLane(way));
        for (const [slot, letter] of queued.slice(0, capacity).entries()) {
          const offset = 10 + slot * (size.width + GAP);
          const x = way ? end - offset - size.width : end + offset;
          drawLetter(pen, letter, { x, y: top, ...size }, 'lanes');
        }
        const hidden = queued.length - capacity;
        const place = { ...box, y: top + size.height, height: 14, size: SMALL_TEXT };
        if (hidden > 0)
          pen.add(`more ${lane}`, { ...place, tone: 'label', text: `+${hidden} more` });
      }
    };
    const width = ends + capacity * (size.width + GAP);
    return { width, height: ways.length * pitch - 8, placement: 'under', draw };
  };
}

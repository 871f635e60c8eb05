// Messages at rest: on a bus, in an inbox, or queued in a lane.

import { wordingOf } from '../envelope';
import { arrow, type Box, centreOf, type Size, SMALL_TEXT, straight, textWidth } from '../geometry';
import type { Message } from '../mail';
import { DETAIL_LINE, LAYER, lineMark, type Mark, type Stamp } from '../marks';
import type { Look, Party, Pool } from '../plan';
import type { Frame, PlannedTrace } from '../planned-trace';
import { largest, show } from '../values';
import { drawEmpty } from './collections';
import { cappedGrid, type FieldPainter, GAP, ROW, type Sizer, type Widget } from './widget';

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

function envelopeSize(messages: Message[], setting: Setting): Size {
  const wordings = messages.map((message) => wordingOf(message, setting !== 'bus'));
  const stamp = setting !== 'lanes' && messages.some(({ from }) => from) ? STAMP + 4 : 0;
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

function envelope(message: Message, box: Box, setting: Setting): Mark {
  const { title, details } = wordingOf(message, setting !== 'bus');
  const { id: key, from, readers } = message;
  const sender = from && setting !== 'lanes' ? stampOf(from) : undefined;
  const words = { details, sender, readers: readers.map(stampOf) };
  return {
    ...box,
    key,
    tone: 'token',
    text: title,
    message: words,
    radius: 4,
    layer: LAYER.moving,
  };
}

function drawMessage(painter: FieldPainter, message: Message, box: Box, setting: Setting): void {
  const { frame, cardOf } = painter.stage;
  const isNew = frame.mail.sent.includes(message);
  const isRead = frame.mail.read.includes(message);
  const source = cardOf(message.from ?? frame.actor);
  const tone = isNew ? 'added' : isRead ? 'member' : message.readers.length > 0 ? 'state' : 'token';
  const origin = source && centreOf(source);
  painter.place({ ...envelope(message, box, setting), tone, hue: frame.actor?.index, origin });
  painter.region(message.path, box, show(message.value, 300));
}

function messagesOf({ frames }: PlannedTrace, pool: Pool): Message[] {
  const initial = frames[0]?.mail.messages ?? [];
  return [...initial, ...frames.flatMap(({ mail }) => mail.sent)].filter((l) => l.pool === pool);
}

function mostAtOnce({ frames }: PlannedTrace, belongs: (message: Message) => boolean): number {
  return largest(frames.map(({ mail }) => mail.messages.filter(belongs).length));
}

/** Those that the step touched are kept first, then the newest; a queue keeps its front. */
function chooseMessages(messages: Message[], capacity: number, { mail }: Frame): Message[] {
  if (messages.length <= capacity || messages[0]?.pool.ordered) return messages.slice(0, capacity);
  const touched = messages.filter(
    (message) => mail.sent.includes(message) || mail.read.includes(message),
  );
  const kept = new Set([...new Set([...touched, ...messages.toReversed()])].slice(0, capacity));
  return messages.filter((message) => kept.has(message));
}

/** A column for each kind of message, which shows a protocol's phases side by side. */
function sortedBus(messages: Message[], planned: PlannedTrace): Widget | undefined {
  const wordings = messages.map((message) => wordingOf(message, false));
  const tags = new Map(messages.map(({ id }, index) => [id, wordings[index]?.title]));
  const kinds = [...new Set(tags.values())];
  if (kinds.length < 2 || kinds.length > MAX_KINDS || !wordings.every(({ isTagged }) => isTagged))
    return undefined;
  let width = 0;
  const columns = kinds.map((kind) => {
    const belongs = ({ id }: Message) => tags.get(id) === kind;
    const size = envelopeSize(messages.filter(belongs), 'bus');
    const count = mostAtOnce(planned, belongs);
    const x = width;
    width += size.width + TRAY_GAP;
    return { kind, x, count, cells: cappedGrid(count, size, 0, TRAY_GAP) };
  });
  if (columns.some(({ count }) => count > MAX_COLUMN)) return undefined;
  const draw = (painter: FieldPainter, box: Box) => {
    const held = painter.stage.frame.mail.messages.filter(({ pool }) => pool === messages[0]?.pool);
    let drawn = 0;
    for (const { kind, x, cells } of columns) {
      const own = held
        .filter((message) => wordingOf(message, false).title === kind)
        .slice(0, cells.capacity);
      const corner = { ...box, x: box.x + x };
      for (const [slot, message] of own.entries())
        drawMessage(painter, message, cells.cell(corner, slot), 'bus');
      if (own.length === 0)
        painter.add(`no ${kind}`, {
          ...cells.cell(corner, 0),
          tone: 'slot',
          text: kind,
          radius: 4,
        });
      drawn += own.length;
    }
    painter.more(held.length - drawn, { ...box, y: box.y + box.height - 3, height: 12 });
  };
  const height = largest(columns.map(({ cells }) => cells.height));
  return { width: width - TRAY_GAP, height, placement: 'under', draw };
}

/** A bus, or the same tray on each card as its inbox. */
export function traySizer({ pool }: PoolLook, planned: PlannedTrace, setting: Setting): Sizer {
  const isInbox = setting === 'inbox';
  const inboxes = planned.plan.parties.filter(({ fields }) =>
    fields.some(({ look }) => look.kind === 'inbox' && look.pool === pool),
  );
  const belongs = (message: Message, owner: Party | undefined) =>
    message.pool === pool && inboxes.find((party) => party === message.to) === owner;
  const owners = isInbox ? inboxes : [undefined];
  const count = largest(owners.map((owner) => mostAtOnce(planned, (l) => belongs(l, owner))));
  if (count === 0 && !isInbox && inboxes.length > 0) return () => undefined;
  const messages = messagesOf(planned, pool).filter((l) =>
    owners.some((owner) => belongs(l, owner)),
  );
  const size =
    messages.length > 0 ? envelopeSize(messages, setting) : { width: 110, height: ROW + 4 };
  const sorted = inboxes.length === 0 ? sortedBus(messages, planned) : undefined;
  return (room) => {
    if (sorted && sorted.width <= room.width) return sorted;
    const cells = cappedGrid(
      count,
      size,
      isInbox ? Math.min(room.width, 160) : room.width,
      TRAY_GAP,
    );
    const draw = (painter: FieldPainter, box: Box) => {
      const { frame } = painter.stage;
      const held = frame.mail.messages.filter((message) => belongs(message, painter.owner));
      for (const [slot, message] of chooseMessages(held, cells.capacity, frame).entries()) {
        drawMessage(painter, message, cells.cell(box, slot), setting);
      }
      if (held.length === 0) drawEmpty(painter, cells.cell(box, 0));
      painter.more(held.length - cells.capacity, cells.footer(box));
    };
    return { ...cells, placement: 'under', draw };
  };
}

/** Whether a message travels from the first of two parties to the second. */
function headsRight(planned: PlannedTrace, pool: Pool): (message: Message) => boolean {
  const taker = planned.frames.find(({ mail }) => mail.taken.some((l) => l.pool === pool))?.actor;
  return ({ from, to }) => (to ? to.index === 1 : from ? from.index === 0 : taker?.index !== 0);
}

/** A lane in each direction that is used, with the head of its queue nearest the receiver. */
export function lanesSizer({ pool }: PoolLook, planned: PlannedTrace): Sizer {
  const messages = messagesOf(planned, pool);
  const isRightward = headsRight(planned, pool);
  const used = [true, false].filter((way) => messages.some((l) => isRightward(l) === way));
  const ways = used.length > 0 ? used : [true];
  const inLane = (way: boolean) => (message: Message) =>
    message.pool === pool && (ways.length === 1 || isRightward(message) === way);
  const count = largest(
    ways.map((way) => mostAtOnce(planned, inLane(way))),
    1,
  );
  const size = envelopeSize(messages, 'lanes');
  const ends = 2 * (STAMP + 12);
  return (room) => {
    const fitting = Math.max(1, Math.floor((room.width - ends) / (size.width + GAP)));
    const capacity = Math.min(count, MAX_LANE_LETTERS, Math.max(fitting, 2));
    const pitch = size.height + (count > capacity ? 18 : 8);
    const draw = (painter: FieldPainter, box: Box) => {
      for (const [lane, way] of ways.entries()) {
        const top = box.y + lane * pitch;
        const y = top + size.height / 2;
        const [left, right] = [box.x + STAMP + 2, box.x + box.width - STAMP - 2];
        const [start, end] = way ? [left, right] : [right, left];
        const line = arrow(straight({ x: start, y }, { x: end, y }));
        if (used.length > 0) painter.place(lineMark(painter.key(`lane ${lane}`), 'edge', line));
        for (const { index, initial } of planned.plan.parties) {
          const x = index === 0 ? box.x : box.x + box.width - STAMP;
          const place = { x, y: y - STAMP / 2, width: STAMP, height: STAMP, radius: STAMP };
          painter.add(`end ${lane} ${index}`, {
            ...place,
            tone: 'solid',
            hue: index,
            text: initial,
            size: SMALL_TEXT,
          });
        }
        const queued = painter.stage.frame.mail.messages.filter(inLane(way));
        for (const [slot, message] of queued.slice(0, capacity).entries()) {
          const offset = 10 + slot * (size.width + GAP);
          const x = way ? end - offset - size.width : end + offset;
          drawMessage(painter, message, { x, y: top, ...size }, 'lanes');
        }
        const hidden = queued.length - capacity;
        const place = { ...box, y: top + size.height, height: 14, size: SMALL_TEXT };
        if (hidden > 0)
          painter.add(`more ${lane}`, { ...place, tone: 'label', text: `+${hidden} more` });
      }
    };
    const width = ends + capacity * (size.width + GAP);
    return { width, height: ways.length * pitch - 8, placement: 'under', draw };
  };
}

// The message arrows of a sequence diagram.

import { wordingOf } from '../stage/envelope';
import { arrow, type Curve, type Point, pointOn, SMALL_TEXT, straight } from '../stage/geometry';
import type { Message } from '../stage/mail';
import { lineMark } from '../stage/marks';
import type { Frame } from '../stage/planned-trace';
import { GUTTER, middleOf, ROW_HEIGHT, type Sheet, textBox } from './sheet';

const MAX_LABEL = 340;
const STUB = 26;

/** Longest first. */
function wordsFor(message: Message): string[] {
  const { title, details } = wordingOf(message, true);
  return details.length > 0 ? [`${title} · ${details.join(', ')}`, title] : [title];
}

const SPOTS = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74];

/** Where the arrow passes between two rows, since no action or note is written there. */
function betweenRows(curve: Curve): Point[] {
  const gapOf = ({ y }: Point) => Math.round(y / ROW_HEIGHT) * ROW_HEIGHT;
  const offGap = (point: Point) => Math.abs(point.y - gapOf(point));
  const near = [...SPOTS, 0.15, 0.85]
    .map((t) => pointOn(curve, t))
    .sort((a, b) => offGap(a) - offGap(b));
  return near.map((point) => ({ x: point.x, y: gapOf(point) + 0.5 }));
}

/** Puts the words on the first free spot along the arrow, in full if possible. */
function label(sheet: Sheet, curve: Curve, wordings: string[], hue: number | undefined): void {
  const spots = [...SPOTS.map((t) => pointOn(curve, t)), ...betweenRows(curve)];
  for (const words of wordings) {
    for (const spot of spots) {
      const box = sheet.within(textBox(spot, words, SMALL_TEXT, MAX_LABEL));
      if (!sheet.isFree(box)) continue;
      sheet.write({ ...box, tone: 'member', hue });
      return;
    }
  }
}

/** An arrow from the row where a message was sent to the row where it was taken, read or lost. */
function drawDelivery(
  sheet: Sheet,
  message: Message,
  sentIn: Frame | undefined,
  frame: Frame,
): void {
  const { index, actor, mail } = frame;
  const isInitial = message.sentAt === 0;
  const from = sheet.laneOf(isInitial ? message.from : sentIn?.actor)?.x ?? GUTTER;
  const to = sheet.laneOf(actor)?.x ?? from;
  const start = isInitial ? { x: from, y: middleOf(0) + 8 } : sheet.side(message.sentAt, to, 3);
  const end = sheet.side(index, from, -3);
  const out = Math.max(start.x, end.x) + 28;
  const curve: Curve =
    from === to ? [start, { ...start, x: out }, { ...end, x: out }, end] : straight(start, end);
  const isLost = mail.lost.includes(message);
  const isCertain = !isLost && (message.to !== undefined || message.pool.ordered);
  const hue = message.from?.index;
  sheet.add(message.sentAt, index, {
    ...lineMark('', isCertain ? 'message' : 'hearsay', arrow(curve, 7)),
    hue,
  });
  label(
    sheet,
    curve,
    wordsFor(message).map((words) => (isLost ? `lost ${words}` : words)),
    hue,
  );
}

/** Messages that are still waiting at the end get a short arrow that arrives nowhere. */
function drawWaiting(sheet: Sheet, messages: Message[], { index, actor }: Frame): void {
  const [message] = messages;
  const from = sheet.laneOf(actor)?.x;
  if (!message || from === undefined) return;
  const receivers = messages.flatMap(({ to }) => to?.initial ?? []);
  const others = messages.length > 1 ? ` +${messages.length - 1}` : '';
  const suffix = receivers.length > 0 ? ` to ${receivers.join(', ')}` : others;
  const target = message.to && sheet.laneOf(message.to)?.x;
  const preferred = Math.sign((target ?? sheet.width / 2) - from) || 1;
  for (const words of [...wordsFor(message), 'sent']) {
    for (const way of [preferred, -preferred]) {
      const start = sheet.side(index, from + way, -3);
      const end = { ...start, x: start.x + way * STUB };
      const centred = textBox(end, words + suffix, SMALL_TEXT, MAX_LABEL);
      const box = { ...centred, x: way > 0 ? end.x : end.x - centred.width };
      if (!sheet.isFree(box)) continue;
      sheet.add(index, index, {
        ...lineMark('', 'hearsay', arrow(straight(start, end))),
        hue: actor?.index,
      });
      sheet.write({ ...box, tone: 'state' });
      return;
    }
  }
}

export function drawDeliveries(sheet: Sheet, frames: Frame[]): void {
  const delivered = new Set<string>();
  const deliveries = frames.flatMap((frame) => {
    const { taken, read, lost } = frame.mail;
    // A message that stays is matched again and again; only the first time is news.
    const deliveryKey = ({ id }: Message) => `${id} to ${frame.actor?.index}`;
    const messages = [
      ...taken,
      ...lost,
      ...read.filter((message) => !delivered.has(deliveryKey(message))),
    ];
    for (const message of messages) delivered.add(deliveryKey(message)).add(message.id);
    return messages.map((message) => ({ message, frame }));
  });
  for (const frame of frames) {
    drawWaiting(
      sheet,
      frame.mail.sent.filter(({ id }) => !delivered.has(id)),
      frame,
    );
  }
  for (const { message, frame } of deliveries)
    drawDelivery(sheet, message, frames[message.sentAt], frame);
}

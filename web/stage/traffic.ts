// What a step moves: the values it read, the copies it made, and the messages it sent and took.
// Each movement also leaves a still arrow, so that a paused picture shows the same.

import { isWithin, overlaps, pathKey, samePath } from '../values/paths';
import { wordingOf } from './envelope';
import {
  around,
  arrow,
  type Box,
  beside,
  bracket,
  type Curve,
  centreOf,
  connect,
  facing,
  overhead,
  SMALL_TEXT,
  straight,
  textWidth,
} from './geometry';
import type { Layout } from './layout';
import { locate, locateAll } from './locate';
import type { Message } from './mail';
import { LAYER, lineMark, type Region } from './marks';
import { read, show } from './values';
import { chipWidth, type DrawContext, ROW } from './widgets/widget';

/** More arrows or underlines than this hide what they are meant to show. */
const MAX_ARROWS = 6;
const MAX_UNDERLINES = 8;

function drawArrow(
  { scene, frame }: DrawContext,
  key: string,
  curve: Curve,
  isGuess = false,
): void {
  const mark = lineMark(
    `arrow ${frame.index} ${key}`,
    isGuess ? 'guess' : 'trail',
    arrow(curve, 7),
  );
  // Behind the panels, so that an arrow on its way past one crosses none of its text.
  scene.marks.push({ ...mark, layer: LAYER.arrow, isCause: true });
}

/** The flight follows the arrow, but from the middle of one box to the middle of the other. */
function routeAlong([, first, second]: Curve, from: Box, to: Box): Curve {
  return [centreOf(from), first, second, centreOf(to)];
}

function drawReads({ scene, frame }: DrawContext): void {
  const isLeaf = (region: Region) =>
    ['text', 'number', 'lamp', 'table', 'bars'].includes(region.field.look.kind) &&
    region.height <= ROW;
  const regions = locateAll(scene.regions, frame.step.reads ?? []).filter(isLeaf);
  if (regions.length > MAX_UNDERLINES) return;
  for (const { x, y, width, height, path } of regions) {
    const line = { x: x + 2, y: y + height - 2, width: width - 4, height: 2, radius: 1 };
    const key = `read ${frame.index} ${pathKey(path)}`;
    scene.marks.push({ ...line, key, tone: 'read', hue: frame.actor?.index, isCause: true });
  }
}

/** A copy's arrow joins the edges of two panels, in line with the values, so that it hides none. */
function between(source: Region, target: Region, layout: Layout): Curve {
  const panelOf = (region: Region) =>
    layout.panels.find(({ key }) => key === region.panel) ?? region;
  const [from, to] = [panelOf(source), panelOf(target)];
  const isAbove = from.y + from.height < to.y || to.y + to.height < from.y;
  const strip = (region: Region, panel: Box): Box =>
    isAbove
      ? { x: centreOf(region).x, width: 0, y: panel.y, height: panel.height }
      : { x: panel.x, width: panel.width, y: region.y + ROW / 2, height: 0 };
  const [start, end] = [strip(source, from), strip(target, to)];
  return from === to ? bracket(start, end) : facing(start, end, isAbove ? 'y' : 'x');
}

function drawCopies(stage: DrawContext, layout: Layout): void {
  const { scene, frame, planned } = stage;
  const { previous, step } = frame;
  const copies = (step.writes ?? []).filter(({ path, from }) => from && !overlaps(path, from));
  if (!previous || copies.length > MAX_ARROWS) return;
  for (const { path, from = path } of copies) {
    if (planned.plan.pools.some((pool) => isWithin(path, pool.path) || isWithin(from, pool.path)))
      continue;
    const [[source], [target]] = [locate(scene.regions, from), locate(scene.regions, path)];
    if (!source || !target || source === target || samePath(source.path, target.path)) continue;
    const curve = between(source, target, layout);
    const key = `copy ${pathKey(path)}`;
    drawArrow(stage, key, curve);
    const text = show(read(previous.state, from), 16);
    const box = around(centreOf(source), { width: chipWidth([text]), height: ROW });
    const route = routeAlong(curve, source, target);
    scene.flights.push({ ...box, key, tone: 'added', text, radius: 6, route });
  }
}

/** A note on the edge of a card or tray about a message that is no longer anywhere. */
function drawNote(
  { scene, frame }: DrawContext,
  messages: Message[],
  verb: string,
  host: Box,
): void {
  const [message] = messages;
  if (!message) return;
  const { title } = wordingOf(message, true);
  const sender = message.from ? ` from ${message.from.initial}` : '';
  const long =
    messages.length > 1 ? `${verb} ${messages.length} messages` : `${verb} ${title}${sender}`;
  const text =
    textWidth(long, SMALL_TEXT) > host.width + 8 ? `${verb} ${title}`.slice(0, 20) : long;
  const size = { width: textWidth(text, SMALL_TEXT) + 12, height: 16 };
  const box = around({ x: centreOf(host).x, y: host.y - 2 }, size);
  const key = `note ${frame.index} ${verb}`;
  scene.marks.push({
    ...box,
    key,
    tone: 'added',
    text,
    size: SMALL_TEXT,
    radius: 8,
    layer: LAYER.over,
  });
}

function drawMail(stage: DrawContext, layout: Layout): void {
  const { scene, frame, cardOf } = stage;
  const { sent, taken, read: matched, lost } = frame.mail;
  const card = cardOf(frame.actor);
  scene.isReply = card !== undefined && sent.length > 0 && taken.length + matched.length > 0;
  const ways = new Set<string>();
  /** One arrow between a card and a tray, to the tray's edge, where it crosses no other message. */
  const link = (message: Message, party: Box | undefined, isSending: boolean) => {
    const region = scene.regions.find(({ path }) => path === message.path);
    const tray = layout.panels.find(({ key }) => key === region?.panel);
    if (!party || !region || !tray || tray === party || region.field.look.kind === 'lanes') return;

    // The buttons under a card start at its left, so an arrow leaves from its right.
    const corner =
      tray.y > party.y + party.height
        ? { ...party, x: party.x + party.width - 24, width: 24 }
        : party;
    const way = `${tray.key} ${isSending}`;
    if (ways.has(way) || ways.size >= MAX_ARROWS) return;
    const curve =
      tray.party && tray.y === party.y
        ? overhead(party, tray)
        : isSending
          ? connect(corner, tray)
          : connect(tray, corner);
    const isTwoWay = !isSending && ways.has(`${tray.key} true`);
    ways.add(way);
    drawArrow(stage, way, isTwoWay ? beside(curve) : curve, !isSending || !message.isSigned);
  };
  for (const message of sent) link(message, cardOf(message.from), true);
  for (const message of matched.slice(0, MAX_ARROWS)) {
    link(message, card, false);
    const mark = scene.marks.find(({ key }) => key === message.id);
    if (!card || !mark) continue;
    const route = straight(centreOf(mark), centreOf(card));
    scene.flights.push({ ...mark, key: `copy ${message.id}`, route });
  }
  if (card) {
    for (const { id } of taken) scene.exits.set(id, { ...centreOf(card), y: card.y + 24 });
    drawNote(stage, taken, 'took', card);
  }
  const tray = layout.panels.find(
    ({ rows, party }) =>
      (!party || party === lost[0]?.to) &&
      rows.some(({ field }) => field.path === lost[0]?.pool.path),
  );
  if (!tray) return;
  for (const { id } of lost)
    scene.exits.set(id, { ...centreOf(tray), y: tray.y + tray.height + 32 });
  drawNote(stage, lost, 'dropped', tray);
}

export function drawTraffic(stage: DrawContext, layout: Layout): void {
  if (!stage.frame.previous) return;
  drawReads(stage);
  drawCopies(stage, layout);
  drawMail(stage, layout);
}

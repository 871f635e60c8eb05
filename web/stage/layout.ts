// Placing the panels. A few fixed arrangements are tried, and the one that reads largest wins.

import { around, type Box, HEADROOM, inflate, intersect, type Point, type Size } from './geometry';
import { cardsOf, type Emphasis, gapsOf, type Panel, shelfOf } from './panels';
import { allFields } from './plan';
import type { PlannedTrace } from './planned-trace';
import { largest } from './values';

export interface Viewport extends Size {
  /** The most that the picture is enlarged. */
  maxScale: number;
  /** Below this, the picture fits the width and scrolls. */
  minScale: number;
  /** The height kept free under each card, for its moves. */
  strip: number;
}

export type Placed = Panel & Box;

/** Some panels, placed relative to their own top left corner. */
interface Block extends Size {
  panels: Placed[];
  /** The corners of a ring, where its cards are. */
  ring?: Point[];
}

export interface Layout extends Block {
  scale: number;
}

const ACROSS = 16;
const DOWN = 20;

/** The aisle is between cards and the shelf, where arrows run. */
function spacingFor({ width, strip }: Viewport) {
  return width < 400 ? { margin: 9, aisle: 20, strip } : { margin: 12, aisle: 34, strip };
}

function shift(block: Block, x: number, y: number): Block {
  const move = <T extends Point>(box: T): T => ({ ...box, x: box.x + x, y: box.y + y });
  return { ...block, panels: block.panels.map(move), ring: block.ring?.map(move) };
}

function join(blocks: Block[], direction: 'across' | 'down', gap: number, align = 0.5): Block {
  const parts = blocks.filter(({ panels }) => panels.length > 0);
  const [along, other] =
    direction === 'across' ? (['width', 'height'] as const) : (['height', 'width'] as const);
  const breadth = largest(parts.map((part) => part[other]));
  let length = 0;
  const moved = parts.map((part) => {
    const [start, inset] = [length, (breadth - part[other]) * align];
    length += part[along] + gap;
    return direction === 'across' ? shift(part, start, inset) : shift(part, inset, start);
  });
  const extent = Math.max(0, length - gap);
  return {
    width: direction === 'across' ? extent : breadth,
    height: direction === 'across' ? breadth : extent,
    panels: moved.flatMap(({ panels }) => panels),
    ring: moved.find(({ ring }) => ring)?.ring,
  };
}

/** Rows no wider than `width`, as even as they can be without needing more of them. */
function flow(blocks: Block[], width: number, down = DOWN): Block {
  const breakAt = (limit: number) => {
    const rows: Block[][] = [];
    let used = Infinity;
    for (const block of blocks) {
      if (used + block.width > limit) {
        rows.push([]);
        used = 0;
      }
      rows.at(-1)?.push(block);
      used += block.width + ACROSS;
    }
    return rows;
  };
  const count = breakAt(width).length;
  let limit = width;
  while (limit > 16 && breakAt(limit - 16).length === count) limit -= 16;
  return join(
    breakAt(limit).map((row) => join(row, 'across', ACROSS, 0)),
    'down',
    down,
  );
}

/** The smallest ellipse of the given shape on which no two things touch. */
function ring(cards: Block[], gaps: Block[], middle: Block, aspect: number): Block {
  // An even number starts half a step round, which makes level rows.
  const turn = cards.length % 2 === 0 ? -0.5 : 0;
  const blocks = [...cards, ...gaps, middle];
  for (let radius = 60; ; radius *= 1.04) {
    const at = (seat: number) => {
      const angle = ((seat + turn) / cards.length) * 2 * Math.PI;
      return { x: radius * aspect * Math.sin(angle), y: -radius * Math.cos(angle) };
    };
    // A gap is halfway between its neighbours, not out on the ellipse, which keeps the ring small.
    const between = (seat: number) => ({
      x: (at(seat).x + at(seat + 1).x) / 2,
      y: (at(seat).y + at(seat + 1).y) / 2,
    });
    const boxes = [
      ...cards.map((card, seat) => around(at(seat), card)),
      ...gaps.map((gap, seat) => around(between(seat), gap)),
      ...(middle.panels.length > 0 ? [around({ x: 0, y: 0 }, middle)] : []),
    ];
    const touches = (box: Box, index: number) =>
      boxes
        .slice(0, index)
        .some((other) => intersect(inflate(box, gaps.length > 0 ? 12 : 28, 8), other));
    if (boxes.some(touches)) continue;
    const [left, top] = [largest(boxes.map(({ x }) => -x)), largest(boxes.map(({ y }) => -y))];
    const panels = boxes.flatMap(({ x, y }, index) => shift(blocks[index] ?? middle, x, y).panels);
    const width = left + largest(boxes.map((box) => box.x + box.width));
    const height = top + largest(boxes.map((box) => box.y + box.height));
    return shift({ width, height, panels, ring: cards.map((_, seat) => at(seat)) }, left, top);
  }
}

/** Each arrangement at one width, with how much it is preferred when sizes are close. */
function arrangements(
  planned: PlannedTrace,
  width: number,
  compact: boolean,
  { aisle, strip }: ReturnType<typeof spacingFor>,
  emphasis: Emphasis,
) {
  const block = (panel: Panel): Block => ({
    width: panel.width,
    height: panel.height + (panel.party ? strip : 0),
    panels: [{ ...panel, x: 0, y: 0 }],
  });
  const shelf = (room: number, inRing = false) =>
    flow(shelfOf(planned, { width: room, compact }, emphasis, inRing).map(block), room, ACROSS);
  const cards = cardsOf(planned, { width: Math.min(width, 240), compact }, emphasis).map(block);
  const isRole = ({ panels }: Block) => panels[0]?.party?.member === undefined;
  const [roles, domain] = [cards.filter(isRole), cards.filter((card) => !isRole(card))];
  const [landing, down] = [Math.max(aisle - strip / 2, DOWN), Math.max(DOWN - strip, 6)];
  const { arrangement } = planned.plan;
  const castRows = (room: number) => flow(domain, arrangement === 'row' ? Infinity : room, down);
  const roleRows = flow(roles, width, down);
  const stacked =
    roles.length > 0 ? [roleRows, shelf(width), castRows(width)] : [castRows(width), shelf(width)];
  const found: [Block, number][] = [[join(stacked, 'down', landing), 1]];
  const [first, second] = cards;
  if (first && second && cards.length === 2 && !arrangement) {
    const between = Math.max(width - first.width - second.width - 2 * aisle, 120);
    found.push([join([first, shelf(between), second], 'across', aisle), 1.25]);
  }
  if (domain.length > 0 && roles.length > 0) {
    const top = join(
      [roleRows, shelf(Math.max(width - roleRows.width - aisle, 120))],
      'across',
      aisle,
    );
    found.push([join([top, castRows(width)], 'down', landing), 1]);
  }
  for (const share of cards.length > 0 ? [0.62, 0.8] : []) {
    const left = join([roleRows, castRows(width * share)], 'down', down);
    const right = shelf(Math.max(width - left.width - aisle, 120));
    found.push([join([left, right], 'across', aisle), 0.9]);
  }
  if (arrangement === 'ring' && domain.length > 2) {
    const middle = join([roleRows, shelf(200, true)], 'down', DOWN);
    const gaps = gapsOf(planned).map(block);
    for (const aspect of [0.7, 1, 1.3, 1.7, 2.2])
      found.push([ring(domain, gaps, middle, aspect), 1.45]);
  }
  return found;
}

/** The sizes at which rows are broken. The best is then scaled to fit exactly. */
const TRIAL_SCALES = [2, 1.6, 1.3, 1.1, 0.95, 0.8, 0.65];
/** Diagrams are given up for pills only when that makes the text this much larger. */
const COMPACT_PENALTY = 0.72;
/** Text larger than this is no easier to read, so other merits decide. */
const AMPLE = 0.7;

export function layOut(planned: PlannedTrace, viewport: Viewport, emphasis: Emphasis): Layout {
  const { maxScale, minScale } = viewport;
  const spacing = spacingFor(viewport);
  const { margin } = spacing;
  const hasArcs = allFields(planned.plan).some(({ look }) => look.kind === 'inbox');
  const top = hasArcs ? HEADROOM + 2 : margin;
  let best = { layout: { width: 0, height: 0, panels: [], scale: 1 } as Layout, score: -Infinity };
  for (const compact of [false, true]) {
    for (const trial of TRIAL_SCALES) {
      const room = Math.max(viewport.width / trial - 2 * margin, 140);
      for (const [block, merit] of arrangements(planned, room, compact, spacing, emphasis)) {
        const [width, height] = [block.width + 2 * margin, block.height + top + margin];
        const across = viewport.width / width;
        const whole = Math.min(across, viewport.height / height, maxScale);
        const scale = Math.max(whole, Math.min(across, minScale));
        const seen = Math.min(1, viewport.height / (height * scale));
        const legibility = Math.min(scale, maxScale * AMPLE) + scale / 20;
        const strain = scale < minScale ? (scale / minScale) ** 3 : 1;
        const score =
          legibility *
          strain *
          (seen < 0.995 ? 0.85 * seen : 1) *
          merit *
          (compact ? COMPACT_PENALTY : 1);
        if (score <= best.score) continue;
        best = { layout: { ...shift(block, margin, top), width, height, scale }, score };
      }
    }
  }
  return best.layout;
}

// How each mark looks, as SVG. All is in attributes, so an exported file needs no style sheet.

import type { VNode } from 'preact';
import { colourOf } from './captions';
import { round, SMALL_TEXT, TEXT } from './geometry';
import { DETAIL_LINE, LAYER, type Mark, type Stamp, TEXT_LINE, type Tone } from './marks';

/** The name of a CSS variable, or `hue` for the colour of the mark's party. */
type Colour =
  | 'hue'
  | 'paper'
  | 'card'
  | 'sunken'
  | 'rule'
  | 'outline'
  | 'ink'
  | 'muted'
  | 'changed'
  | 'refuted';

interface Paint {
  fill?: Colour;
  /** A tint laid over the fill. */
  wash?: [Colour, opacity: number];
  stroke?: Colour;
  /** In multiples of the usual stroke. */
  weight?: number;
  dashes?: string;
  ink?: Colour;
  isBold?: boolean;
}

const PAINTS: Record<Tone, Paint> = {
  shelf: { fill: 'sunken' },
  card: { fill: 'card', stroke: 'outline', weight: 0.67 },
  shadow: { wash: ['hue', 0.16] },
  acting: { stroke: 'hue', weight: 1.5 },
  title: { ink: 'ink', isBold: true },
  label: { ink: 'muted' },
  value: { ink: 'ink' },
  changed: { wash: ['changed', 0.13], ink: 'changed', isBold: true },
  chip: { fill: 'card', stroke: 'outline', weight: 0.67, ink: 'ink' },
  token: { fill: 'card', stroke: 'ink', weight: 0.85, ink: 'ink' },
  added: { fill: 'card', wash: ['changed', 0.1], stroke: 'changed', ink: 'changed' },
  member: { fill: 'card', wash: ['hue', 0.1], stroke: 'hue', weight: 0.67, ink: 'hue' },
  solid: { fill: 'hue', ink: 'card', isBold: true },
  state: { fill: 'card', stroke: 'rule', ink: 'muted' },
  slot: { stroke: 'outline', weight: 0.5, dashes: '3 3', ink: 'muted' },
  vacancy: { fill: 'paper', stroke: 'outline', weight: 0.5, dashes: '3 3', ink: 'muted' },
  bar: { fill: 'hue' },
  rule: { fill: 'rule' },
  orbit: { stroke: 'rule', weight: 2 },
  edge: { stroke: 'outline', weight: 0.8 },
  trail: { stroke: 'changed', weight: 1.1 },
  guess: { stroke: 'changed', weight: 1.1, dashes: '5 3' },
  message: { stroke: 'hue' },
  hearsay: { stroke: 'hue', weight: 0.8, dashes: '4 3' },
  note: { fill: 'paper', ink: 'ink' },
  read: { fill: 'hue' },
  witness: { stroke: 'refuted', weight: 1.3 },
  ring: { stroke: 'changed' },
  pointed: { wash: ['changed', 0.08], stroke: 'changed', weight: 1.2 },
  ghost: { fill: 'card', stroke: 'changed', dashes: '4 3', ink: 'changed' },
};

function colour(name: Colour | undefined, hue?: number): string {
  if (name === 'hue') return hue === undefined ? 'var(--muted)' : colourOf(hue);
  return name ? `var(--${name})` : 'none';
}

/** Centres a line on `y` without `dominant-baseline`, which drawing programs ignore. */
const baseline = (y: number, size: number) => round(y + size * 0.35);

function stamp({ initial, hue }: Stamp, x: number, y: number, radius: number): VNode {
  const size = radius + 2;
  return (
    <g>
      <circle cx={round(x)} cy={round(y)} r={radius} fill={colourOf(hue)} />
      <text
        x={round(x)}
        y={baseline(y, size)}
        font-size={size}
        text-anchor="middle"
        fill="var(--card)"
        font-weight={700}
      >
        {initial}
      </text>
    </g>
  );
}

const MAX_READERS = 5;

function envelope({ text, message, width, height }: Mark, ink: string): VNode | undefined {
  if (!message) return undefined;
  const { details, sender, readers } = message;
  const x = sender ? 28 : 7;
  return (
    <g>
      {sender && stamp(sender, 14, height / 2, 9)}
      <text
        x={x}
        y={baseline(details.length > 0 ? 11.5 : height / 2, TEXT)}
        font-size={TEXT}
        fill={ink}
      >
        {text}
      </text>
      {details.map((detail, line) => (
        <text
          key={line}
          x={x}
          y={baseline(26 + line * DETAIL_LINE, SMALL_TEXT)}
          font-size={SMALL_TEXT}
          fill="var(--muted)"
        >
          {detail}
        </text>
      ))}
      {readers
        .slice(-MAX_READERS)
        .map((reader, index) => stamp(reader, width - 7 - 13 * index, height + 2.5, 6))}
    </g>
  );
}

function words({ text, align, width, height, size = TEXT }: Mark, ink: string, isBold?: boolean) {
  const lines = text ? text.split('\n') : [];
  const anchor = lines.length > 1 ? 'start' : (align ?? 'middle');
  const x = anchor === 'middle' ? width / 2 : align ? 0 : 5;
  const top = (height - (lines.length - 1) * TEXT_LINE) / 2;
  return lines.map((line, index) => (
    <text
      key={index}
      x={round(x)}
      y={baseline(top + index * TEXT_LINE, size)}
      font-size={size}
      text-anchor={anchor}
      fill={ink}
      font-weight={isBold ? 700 : undefined}
    >
      {line}
    </text>
  ));
}

function paintMark(mark: Mark, stroke: number): VNode {
  const { key, hue, opacity, line, head } = mark;
  const { fill, wash, weight = 1, dashes, isBold, ...paint } = PAINTS[mark.tone];
  const edge = colour(paint.stroke, hue);
  const outline = {
    stroke: edge,
    'stroke-width': round(weight * stroke),
    'stroke-dasharray': dashes,
  };
  if (line !== undefined) {
    return (
      <g key={key} opacity={opacity}>
        <path d={line} fill="none" {...outline} />
        {head && <path d={head} fill={edge} />}
      </g>
    );
  }
  const [width, height] = [round(mark.width), round(mark.height)];
  const shape = { width, height, rx: Math.min(mark.radius ?? 0, width / 2, height / 2) };
  const ink = colour(paint.ink, hue);
  return (
    <g key={key} transform={`translate(${round(mark.x)} ${round(mark.y)})`} opacity={opacity}>
      {(fill || paint.stroke) && <rect {...shape} fill={colour(fill, hue)} {...outline} />}
      {wash && <rect {...shape} fill={colour(wash[0], hue)} fill-opacity={wash[1]} />}
      {envelope(mark, ink) ?? words(mark, ink, isBold)}
    </g>
  );
}

const painted = new WeakMap<Mark, { stroke: number; node: VNode }>();

/** Preact skips a node that it has seen before, so only the marks that move cost anything. */
export function paint(marks: Mark[], stroke = 1.5): VNode[] {
  const layerOf = ({ layer }: Mark) => layer ?? LAYER.still;
  return marks
    .toSorted((a, b) => layerOf(a) - layerOf(b))
    .map((mark) => {
      const known = painted.get(mark);
      if (known?.stroke === stroke) return known.node;
      const node = paintMark(mark, stroke);
      painted.set(mark, { stroke, node });
      return node;
    });
}

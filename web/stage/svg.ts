// Frames as standalone SVG files.

import { type ComponentChildren, h, toChildArray } from 'preact';
import type { Bindings } from '../../wasm/results';
import { truncate } from '../../wasm/shared/format';
import tokens from '../styles/tokens.css?raw';
import type { Violation } from '../views';
import { charactersIn, round, type Size, textWidth } from './geometry';
import hues from './hues.css?raw';
import { layOut } from './layout';
import type { Mark } from './marks';
import { paint } from './paint';
import { advance, type Frame, type PlannedTrace } from './planned-trace';
import { sceneOf } from './scene';
import { witnessesOf } from './witnesses';

export type Theme = 'light' | 'dark';

export interface SvgOptions {
  violation?: Violation | undefined;
  theme?: Theme;
}

/** Each style sheet gives a variable its light value first, and its dark one last. */
function withLiteralColours(value: string, theme: Theme): string {
  return value.replace(/var\((--[\w-]+)\)/, (_, name: string) => {
    const values = [...`${tokens}${hues}`.matchAll(new RegExp(`${name}: ([^;]+);`, 'g'))];
    return values.at(theme === 'dark' ? -1 : 0)?.[1] ?? 'currentColor';
  });
}

/** XML has no way to write most control characters, or half of a surrogate pair. */
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function serialise(children: ComponentChildren, theme: Theme): string {
  const literals = new Map<string, string>();
  const attribute = ([name, value]: [string, unknown]) => {
    const text = String(value);
    const literal = literals.get(text) ?? escapeXml(withLiteralColours(text, theme));
    literals.set(text, literal);
    return value === undefined ? '' : ` ${name}="${literal}"`;
  };
  const write = (nodes: ComponentChildren): string =>
    toChildArray(nodes)
      .map((node) => {
        if (typeof node !== 'object') return escapeXml(String(node));
        const { children: inner, ...attributes } = node.props as Record<string, ComponentChildren>;
        const tag = String(node.type);
        return `<${tag}${Object.entries(attributes).map(attribute).join('')}>${write(inner)}</${tag}>`;
      })
      .join('');
  return write(children);
}

function document(marks: Mark[], view: Size, size: Size, title: string, theme: Theme): string {
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: Math.round(size.width),
    height: Math.round(size.height),
    viewBox: `0 0 ${round(view.width)} ${round(view.height)}`,
    'font-family': 'var(--font-mono)',
    role: 'img',
  };
  // Larger than the view, so that it also fills the margins of a picture of another shape.
  const paper = { x: '-500%', y: '-500%', width: '1100%', height: '1100%', fill: 'var(--paper)' };
  return serialise(h('svg', root, h('title', null, title), h('rect', paper), paint(marks)), theme);
}

function draw(planned: PlannedTrace, frame: Frame | undefined, size: Size, violation?: Violation) {
  const witnesses = witnessesOf(planned, violation?.why);
  const viewport = { ...size, maxScale: 1.5, minScale: 0, strip: 0 };
  const layout = layOut(planned, viewport, { witnesses, unfolded: false });
  return { layout, marks: frame ? sceneOf({ planned, layout, witnesses }, frame).marks : [] };
}

const PAGE = { width: 900, height: 640 };
const CAPTION = 36;

export function frameSvg(
  planned: PlannedTrace,
  index: number,
  options: SvgOptions & { caption?: string } = {},
): string {
  const { violation, caption, theme = 'light' } = options;
  const { layout, marks } = draw(planned, planned.frames[index], PAGE, violation);
  const text = truncate(caption ?? '', charactersIn(Math.max(layout.width, PAGE.width) - 24));
  const width = Math.max(layout.width, textWidth(text) + 24);
  const view = { width, height: layout.height + (caption ? CAPTION : 0) };
  const line: Mark = {
    key: 'caption',
    tone: 'value',
    text,
    align: 'start',
    x: 12,
    y: layout.height,
    width,
    height: CAPTION - 8,
  };
  const scale = Math.max(layout.scale, 1);
  const size = { width: view.width * scale, height: view.height * scale };
  return document([...marks, line], view, size, caption ?? `Step ${index}`, theme);
}

const THUMBNAIL = { width: 320, height: 200 };

/** The trace's last state, or any other state of the same spec. */
export function thumbnailSvg(
  planned: PlannedTrace,
  options: SvgOptions & { state?: Bindings } = {},
): string {
  const { state, violation, theme = 'light' } = options;
  const last = planned.frames.at(-1);
  const step = state && planned.drawn({ label: null, state });
  const frame = step
    ? advance(planned.plan, undefined, { ...step, state: { ...planned.constants, ...step.state } })
    : last;
  // Laid out as if twice the size, since it is seen as a shape more than it is read.
  const room = { width: THUMBNAIL.width * 2, height: THUMBNAIL.height * 2 };
  const { layout, marks } = draw(planned, frame, room, violation);
  return document(marks, layout, THUMBNAIL, state ? 'A state' : 'The last state', theme);
}

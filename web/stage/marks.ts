// A scene is a flat list of keyed marks. Marks with the same key in two scenes are one thing.

import type { ValuePath } from '../../wasm/results';
import type { Box, Curve, Point } from './geometry';
import type { Field } from './plan';

/** What a mark means. `paint.tsx` says how each one looks. */
export type Tone =
  | 'shelf'
  | 'card'
  | 'shadow'
  | 'acting'
  | 'title'
  | 'label'
  | 'value'
  | 'changed'
  | 'chip'
  | 'token'
  | 'added'
  | 'member'
  | 'solid'
  | 'state'
  | 'slot'
  | 'vacancy'
  | 'bar'
  | 'rule'
  | 'orbit'
  | 'edge'
  | 'trail'
  | 'guess'
  | 'message'
  | 'hearsay'
  | 'note'
  | 'read'
  | 'witness'
  | 'ring'
  | 'pointed'
  | 'ghost';

/** Lower layers are drawn first. */
export const LAYER = { back: 0, arrow: 1, panel: 2, still: 3, moving: 4, over: 5 } as const;

/** The height of each further line in a mark's text. */
export const TEXT_LINE = 17;
/** The height of each line of small print on an envelope. */
export const DETAIL_LINE = 13;

export interface Stamp {
  initial: string;
  hue: number;
}

export interface Mark extends Box {
  key: string;
  tone: Tone;
  layer?: number;
  /** The party whose colour it takes. */
  hue?: number | undefined;
  radius?: number;
  opacity?: number;
  text?: string;
  size?: number;
  align?: 'start';
  /** Makes it a line, with SVG path data, in place of a box. */
  line?: string;
  head?: string;
  /** Makes it an envelope. */
  message?: { details: string[]; sender: Stamp | undefined; readers: Stamp[] };
  /** It appears with the step's cause, and not with its effect. */
  isCause?: boolean;
  /** Where its centre flies in from, if the scene before lacks it. */
  origin?: Point | undefined;
  /** The way that its centre takes from the scene before. */
  route?: Curve | undefined;
}

/** Where a part of the state is drawn. */
export interface Region extends Box {
  path: ValuePath;
  field: Field;
  /** The key of the panel that it is in. */
  panel: string;
  /** Its value in full, where the mark has to shorten it. */
  title?: string;
}

export interface Scene {
  marks: Mark[];
  regions: Region[];
  /** Where the marks that this step removed fly to, by key. */
  exits: Map<string, Point>;
  /** Copies that are seen only while they travel along their routes. */
  flights: Mark[];
  /** The step answers a message with a message, so what arrives is shown before what leaves. */
  isReply: boolean;
}

export function lineMark(key: string, tone: Tone, shape: { line: string; head?: string }): Mark {
  return { key, tone, x: 0, y: 0, width: 0, height: 0, ...shape };
}

// What every view of a trace is given. Views share one cursor and one pointer, and ask the
// engine nothing themselves.

import type { GraphResult, ItfValue, Step, Subject, ValuePath, Why } from '../wasm/results';
import type { ValueFormat } from '../wasm/shared/format';

/** How long one step's animation lasts at speed 1. Playback rests a little after each. */
export const STEP_MILLISECONDS = 600;

export interface Cursor {
  /** The state shown; 0 is the initial one. */
  index: number;
  /** The state shown before the last move, which gives its direction. `index` if there was none. */
  from: number;
  /** From 0.5 to 4. An animation lasts `STEP_MILLISECONDS / speed`. */
  speed: number;
}

/** The property that is false in the trace's last state. */
export interface Violation {
  property: string;
  why: Why | undefined;
  /** In place of `why`, for a temporal property that a finite run breaks. */
  sentence?: string;
}

/** The value that the user points at, in whichever view. */
export interface Pointer {
  hovered: ValuePath | undefined;
  selected: ValuePath | undefined;
  onHover(path: ValuePath | undefined): void;
  /** Selects the value, and moves the cursor to the step that last wrote it. */
  onSelect(path: ValuePath): void;
}

/** The steps that can be taken from the state at the cursor. None are listed during playback. */
export interface Moves {
  enabled: Step[];
  /** The move under the mouse or the focus, to be drawn as a ghost. */
  previewed: Step | undefined;
  onPreview(move: Step | undefined): void;
  onTake(move: Step): void;
}

/** A `val` whose doc comment has a `@draw` hint. */
export interface DerivedValue {
  name: string;
  doc: string;
  /** One for each state of the trace; undefined where evaluation failed. */
  values: (ItfValue | undefined)[];
}

export interface TraceViewProps {
  subject: Subject;
  format: ValueFormat;
  /** Never empty. The array is replaced, never changed, so it can key a memo. */
  steps: Step[];
  /** The first 2,000 states, breadth-first. Undefined if they took too long to list. */
  sample: GraphResult | undefined;
  cursor: Cursor;
  onSeek(index: number): void;
  violation: Violation | undefined;
  pointer: Pointer;
  moves: Moves;
  derived: DerivedValue[];
  reducedMotion: boolean;
  /** On a projector: large text and doubled strokes. */
  presenting: boolean;
  /**
   * Writes `/// @draw <hint>` above a variable, in place of any earlier hint; an empty hint only
   * removes. Undefined where the source cannot be edited.
   */
  onDrawHint: ((variable: string, hint: string) => void) | undefined;
}

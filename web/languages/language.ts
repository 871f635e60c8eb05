// What the page needs to know of a spec language. The engine knows all the rest.

import type { ValueFormat } from '../../wasm/shared/format';

export interface Token {
  kind: 'keyword' | 'type' | 'literal' | 'comment' | 'plain';
  text: string;
}

/** What a line starts inside of, in the language's own terms. The first line starts in `code`. */
export type Context = string;

export interface Language {
  /** The editor's name for it. */
  id: string;
  extension: string;
  /** The language of expressions in options and watches, for people. */
  expressions: string;
  /** What takes one member of a set before another, which the option `order` decides. */
  ordered?: string;
  /** Whether the engine reads this text in this language, if the file's name does not decide. */
  claims?(text: string): boolean;
  /** Whether the text is so clearly a spec in this language that its file should be renamed. */
  isPasted(text: string): boolean;
  tokenizeLine(line: string, start: Context): { tokens: Token[]; end: Context };
  /** Left out where the editor has other support for the language. */
  editing?: { keywords: string[]; lineComment: string; blockComment: [string, string] };
  values: ValueFormat;
  /** The flags that make the engine print values as ITF. */
  valueFlags: string[];
  /** The options of `check` that can be set, each with its default in words. */
  limits: Partial<Record<'max-steps' | 'max-states' | 'max-memory' | 'int-bound', string>>;
  features: Feature[];
}

/**
 * `modules` includes the choice of `init` and `step`; `goal` is one that the spec declares. With
 * `configuration`, a file says what is checked, and options only depart from it. `types` are what
 * the solver, `--symmetry` and the exports need.
 */
type Feature =
  | 'modules'
  | 'configuration'
  | 'types'
  | 'goal'
  | 'draw-hints'
  | 'graph-picture'
  | 'test-export'
  | 'promela-export'
  | 'conversion';

// Options are keyed by the flags of `check`, as they are in a link.

import { BadInput, isObject, quoted } from './input.js';

type Scalar = string | number | boolean;

export interface Options {
  main?: string;
  init?: string;
  step?: string;
  /** For TLA+: the configuration file, and further folders of modules. */
  config?: string;
  lib?: string[];
  /** Each is `NAME=EXPR`. */
  const?: string[];
  /** Absent for the spec's own invariants; empty for none. */
  invariant?: string[];
  observation?: string[];
  temporal?: string[];
  goal?: string;
  deadlock?: boolean;
  engine?: string;
  /** `least` or `greatest`: the order of `fold`, and the member that `chooseSome` takes. */
  order?: string;
  symmetry?: string[];
  'inductive-invariant'?: string;
  [flag: string]: Scalar | string[] | undefined;
}

const READING_FLAGS = ['config', 'lib', 'int-bound'];
const ENTRY_FLAGS = [...READING_FLAGS, 'main', 'init', 'step', 'const', 'order'];

/**
 * All that `check` takes, but for the flags of output. Were a `switch` given a value, the engine
 * would take that for another flag or a file. A `limit` keeps its number as a number.
 */
const KINDS = new Map(
  Object.entries({
    text: ['main', 'init', 'step', 'goal', 'engine', 'order', 'inductive-invariant', 'config'],
    limit: ['int-bound', 'max-steps', 'max-states', 'max-memory', 'timeout', 'workers'],
    list: [
      ...['const', 'invariant', 'observation', 'temporal', 'symmetry', 'state-constraints'],
      ...['tuning', 'lib'],
    ],
    switch: [
      'deadlock',
      'no-deadlock',
      'exhaustive',
      'no-invariant',
      'no-goal',
      'no-optimise',
      'stats',
    ],
  }).flatMap(([kind, flags]) => flags.map((flag) => [flag, kind])),
);

/** These say how a result is delivered, which the page decides. */
const OUTPUT_FLAGS = [
  ...['format', 'json', 'help', 'out-itf', 'out-test', 'out-smt', 'out-tla', 'itf-values', 'mbt'],
  ...['max-nodes', 'explain', 'settle-all', 'allow-undetermined'],
];

function wordOf(flag: string, value: unknown): string {
  if (['string', 'number', 'bigint'].includes(typeof value)) return String(value);
  throw new BadInput(`Its option ${quoted(flag)} has a value that is neither text nor a number.`);
}

function wordsOf(flag: string, value: unknown): string[] {
  if (flag === 'const' && isObject(value)) {
    return Object.entries(value).map(
      ([name, given]) => `${name}=${typeof given === 'boolean' ? given : wordOf(flag, given)}`,
    );
  }
  return (Array.isArray(value) ? value : [value]).map((item) => wordOf(flag, item));
}

function readOption(flag: string, value: unknown, earlier: Options): Options[string] {
  const kind = KINDS.get(flag);
  if (!kind) throw new BadInput(`It has an option ${quoted(flag)}, which Statewalk does not know.`);
  if (kind === 'switch') {
    if (value !== true) throw new BadInput(`Its option ${quoted(flag)} must be true or false.`);
    return true;
  }
  const words = wordsOf(flag, value);
  if (kind === 'list')
    return flag === 'invariant' ? [...(earlier.invariant ?? []), ...words] : words;
  if (words.length !== 1) throw new BadInput(`Its option ${quoted(flag)} takes one value.`);
  return kind === 'limit' && typeof value === 'number' ? value : words[0];
}

/** Refuses what it cannot use, since dropping an option could turn a failure into a proof. */
export function readOptions(json: unknown): Options {
  if (json != null && !isObject(json)) throw new BadInput('Its options are not an object.');
  const options: Options = {};
  for (const [key, value] of Object.entries(json ?? {})) {
    const flag = key === 'invariants' ? 'invariant' : key;
    if (value == null || value === false || OUTPUT_FLAGS.includes(flag)) continue;
    const read = readOption(flag, value, options);
    if (flag === 'no-invariant') options.invariant ??= [];
    else options[flag] = read;
  }
  return options;
}

function toFlags(options: Options, wanted: (flag: string) => boolean): string[] {
  return Object.entries(options).flatMap(([flag, value]) => {
    if (!wanted(flag) || value === undefined || value === false) return [];
    return value === true
      ? [`--${flag}`]
      : [value].flat().flatMap((word) => [`--${flag}`, String(word)]);
  });
}

/** The flags that change which files are read, or how. */
export function readingFlags(options: Options): string[] {
  return toFlags(options, (flag) => READING_FLAGS.includes(flag));
}

/** The flags that choose the state machine. */
export function entryFlags(options: Options): string[] {
  return toFlags(options, (flag) => ENTRY_FLAGS.includes(flag));
}

export function invariantFlags(options: Options): string[] {
  if (options.invariant?.length === 0) return ['--no-invariant'];
  return toFlags(options, (flag) => flag === 'invariant');
}

export function temporalFlags(options: Options): string[] {
  return toFlags(options, (flag) => flag === 'temporal');
}

/** The remaining flags: other properties, and limits. */
export function searchFlags(options: Options): string[] {
  return toFlags(options, (flag) => !ENTRY_FLAGS.includes(flag) && flag !== 'invariant');
}

export function constantOverride(options: Options, name: string): string | undefined {
  return options.const?.find((item) => item.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** An empty expression gives the constant back its value in the spec. */
export function withConstant(options: Options, name: string, expression: string): Options {
  const others = (options.const ?? []).filter((item) => !item.startsWith(`${name}=`));
  const all = expression.trim() ? [...others, `${name}=${expression.trim()}`] : others;
  return { ...options, const: all.length > 0 ? all : undefined };
}

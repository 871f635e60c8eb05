// Options are keyed by the flags of `check`, as they are in a link.

type Scalar = string | number | boolean;

export interface Options {
  main?: string;
  init?: string;
  step?: string;
  /** Each is `NAME=EXPR`. */
  const?: string[];
  /** Absent for the spec's own invariants; empty for none. */
  invariant?: string[];
  observation?: string[];
  temporal?: string[];
  goal?: string;
  deadlock?: boolean;
  engine?: string;
  symmetry?: string[];
  'inductive-invariant'?: string;
  [flag: string]: Scalar | string[] | undefined;
}

const ENTRY_FLAGS = ['main', 'init', 'step', 'const', 'int-bound'];
const SINGLE_FLAGS = ['main', 'init', 'step', 'goal', 'engine', 'inductive-invariant'];
const LIST_FLAGS = ['const', 'invariant', 'observation', 'temporal', 'symmetry'];

/** These say how a result is delivered, which the page decides. */
const OUTPUT_FLAGS = [
  'format',
  'json',
  'help',
  'out-itf',
  'out-test',
  'out-smt',
  'out-tla',
  'itf-values',
  'max-nodes',
  'explain',
  'settle-all',
];

function asList(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(String);
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.entries(value).map(([name, expression]) => `${name}=${expression}`);
}

/** Flags that the page does not know are kept: dropping one could turn a failure into a proof. */
export function readOptions(json: unknown): Options {
  const options: Options = {};
  for (const [key, value] of Object.entries(typeof json === 'object' ? (json ?? {}) : {})) {
    const flag = key === 'invariants' ? 'invariant' : key;
    if (value === null || value === false) continue;
    if (!/^[a-z][a-z-]*$/.test(flag) || OUTPUT_FLAGS.includes(flag)) continue;
    if (flag === 'no-invariant') options.invariant ??= [];
    else if (SINGLE_FLAGS.includes(flag)) options[flag] = String(value);
    else if (flag === 'invariant') options[flag] = [...(options[flag] ?? []), ...asList(value)];
    else if (LIST_FLAGS.includes(flag) || typeof value === 'object') options[flag] = asList(value);
    else options[flag] = value as Scalar;
  }
  return options;
}

function toFlags(options: Options, wanted: (flag: string) => boolean): string[] {
  return Object.entries(options).flatMap(([flag, value]) => {
    if (!wanted(flag) || value === undefined || value === false) return [];
    return value === true ? [`--${flag}`] : asList(value).flatMap((word) => [`--${flag}`, word]);
  });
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

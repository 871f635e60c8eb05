// The flags of `check` that say what is checked and how far: as the API's options, as words, and as
// the options of a link. The engine judges their values.

import { BadInput } from '../shared/input.js';
import {
  entryFlags,
  invariantFlags,
  type Options,
  readOptions,
  searchFlags,
} from '../shared/options.js';

export interface Settings {
  main?: string;
  init?: string;
  step?: string;
  /** For TLA+: the configuration file. Default: the `.cfg` of the spec's own name. */
  config?: string;
  /** For TLA+: further folders in which modules are looked for. */
  lib?: string | readonly string[];
  /** Constants by name. A string is an expression: TLA+ for a TLA+ spec, and else Quint. */
  const?: Readonly<Record<string, string | number | bigint | boolean>>;
  /** Names or expressions, in place of the spec's own invariants. An empty list checks none. */
  invariant?: string | readonly string[];
  observation?: string | readonly string[];
  temporal?: string | readonly string[];
  goal?: string;
  /** Leaves out a JSON spec's goal. */
  noGoal?: boolean;
  deadlock?: boolean;
  /** Leaves out the check for deadlock, which TLA+ makes unasked. */
  noDeadlock?: boolean;
  stateConstraints?: string | readonly string[];
  symmetry?: string | readonly string[];
  /** Fixes the order of `fold`, and the member that `chooseSome` or CHOOSE takes. */
  order?: 'least' | 'greatest';
  engine?: 'auto' | 'explicit' | 'symbolic';
  inductiveInvariant?: string;
  /** Goes on after a violation, to the last state. */
  exhaustive?: boolean;
  intBound?: number;
  maxSteps?: number;
  maxStates?: number;
  /** In megabytes. */
  maxMemory?: number;
  /** In seconds. */
  timeout?: number;
}

const TEXT = { type: 'string' } as const;
const LIST = { type: 'string', multiple: true } as const;
const SWITCH = { type: 'boolean' } as const;

const KINDS = {
  main: TEXT,
  init: TEXT,
  step: TEXT,
  config: TEXT,
  lib: LIST,
  const: LIST,
  invariant: LIST,
  observation: LIST,
  temporal: LIST,
  goal: TEXT,
  noGoal: SWITCH,
  deadlock: SWITCH,
  noDeadlock: SWITCH,
  stateConstraints: LIST,
  symmetry: LIST,
  order: TEXT,
  engine: TEXT,
  inductiveInvariant: TEXT,
  exhaustive: SWITCH,
  intBound: TEXT,
  maxSteps: TEXT,
  maxStates: TEXT,
  maxMemory: TEXT,
  timeout: TEXT,
} satisfies Record<keyof Settings, unknown>;

function flagOf(setting: string): string {
  return setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** For `parseArgs`, whose values `readOptions` takes. */
export const CHECK_FLAGS = {
  ...Object.fromEntries(Object.entries(KINDS).map(([setting, kind]) => [flagOf(setting), kind])),
  'no-invariant': SWITCH,
};

/** A mistyped setting is refused: without it, something easier might be proved. */
export function optionsOf(settings: Settings): Options {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const unknown = given.find(([setting]) => !Object.hasOwn(KINDS, setting));
  if (unknown) {
    throw new TypeError(`there is no option ${unknown[0]}: use ${Object.keys(KINDS).join(', ')}`);
  }
  try {
    return readOptions(Object.fromEntries(given.map(([name, value]) => [flagOf(name), value])));
  } catch (error) {
    throw error instanceof BadInput
      ? new TypeError(`the check cannot start. ${error.message}`)
      : error;
  }
}

export function checkFlags(options: Options): string[] {
  return [...entryFlags(options), ...invariantFlags(options), ...searchFlags(options)];
}

export function replayFlags(options: Options, loop: number | string | undefined): string[] {
  const lasso = loop === undefined ? {} : { temporal: options.temporal, loop };
  return [...entryFlags(options), ...invariantFlags(options), ...searchFlags(lasso)];
}

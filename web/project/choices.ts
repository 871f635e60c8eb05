// What the user has chosen beyond the options in force. A draft keeps it with its project.

import type { ModuleOutline } from '../../wasm/results';
import { isObject, isStrings, optional } from '../../wasm/shared/input';
import { type Options, readOptions } from '../../wasm/shared/options';

export interface Choices {
  /**
   * The invariants that the page would check unasked, and that the user has left out. Any other
   * such invariant joins the options' list. Until this is known, that list is taken as it is.
   */
  unticked?: string[];
  /** Options that do not apply at present, by the file, module or engine that they wait for. */
  aside?: Record<string, Options>;
}

export function readChoices(json: Record<string, unknown>): Choices {
  const aside = Object.entries(optional(json, 'aside', 'an object', isObject) ?? {});
  return {
    unticked: optional(json, 'unticked', 'a list of names', isStrings),
    aside: Object.fromEntries(aside.map(([key, options]) => [key, readOptions(options)])),
  };
}

/** Options, parted into those that stay in force and those that are set aside. */
export interface Parted {
  kept: Options;
  left: Options;
}

/** These mean the same for any spec. */
const GENERAL_FLAGS = [
  ...['deadlock', 'engine', 'order', 'exhaustive', 'no-optimise', 'stats', 'tuning', 'workers'],
  ...['max-steps', 'max-states', 'max-memory', 'timeout'],
];

export function part(options: Options, isKept: (flag: string, word: string) => boolean): Parted {
  const parted: Parted = { kept: {}, left: {} };
  for (const [flag, value] of Object.entries(options)) {
    if (!Array.isArray(value) || value.length === 0) {
      if (value !== undefined) parted[isKept(flag, String(value)) ? 'kept' : 'left'][flag] = value;
      continue;
    }
    const [kept, left] = [true, false].map((side) =>
      value.filter((word) => isKept(flag, word) === side),
    );
    if (kept?.length) parted.kept[flag] = kept;
    if (left?.length) parted.left[flag] = left;
  }
  return parted;
}

export function partForOtherSpec(options: Options): Parted {
  return part(options, (flag) => GENERAL_FLAGS.includes(flag));
}

function namesOf({ constants, actions, temporal, predicates }: ModuleOutline): Set<string> {
  return new Set([
    ...actions,
    ...temporal,
    ...[...constants, ...predicates].map(({ name }) => name),
  ]);
}

/** Only a name that the other module lacks is left. An expression stays, for the engine to judge. */
export function partForOtherModule(options: Options, from: ModuleOutline, to: ModuleOutline) {
  const [had, has] = [namesOf(from), namesOf(to)];
  return part(options, (flag, word) => {
    const name = flag === 'const' ? (word.split('=')[0] ?? '').trim() : word;
    return flag === 'main' || GENERAL_FLAGS.includes(flag) || has.has(name) || !had.has(name);
  });
}

function joined(options: Options, returning: Options): Options {
  const all = { ...options };
  for (const [flag, value] of Object.entries(returning)) {
    const present = all[flag];
    all[flag] =
      Array.isArray(present) && Array.isArray(value) ? [...new Set([...present, ...value])] : value;
  }
  return all;
}

/** Sets aside what is left under the key `from`, and takes back what waits under `to`. */
export function exchange({ kept, left }: Parted, choices: Choices, from: string, to: string) {
  const { [to]: returning = {}, ...aside } = choices.aside ?? {};
  if (Object.keys(left).length > 0) aside[from] = joined(aside[from] ?? {}, left);
  return { options: joined(kept, returning), choices: { ...choices, aside } };
}

/** Each key of `aside` ends with the path of the entry that its options belong to. */
export function withFileRenamed(choices: Choices, path: string, newPath: string): Choices {
  const renamed = Object.entries(choices.aside ?? {}).map(([key, options]) => [
    key.endsWith(` ${path}`) ? key.slice(0, -path.length) + newPath : key,
    options,
  ]);
  return { ...choices, aside: Object.fromEntries(renamed) };
}

/** Says what was set aside, unless that is nothing but the page's usual choices. */
export function asideNotice({ left }: Parted, until: string): string | undefined {
  const { main: _, init, step, ...rest } = left;
  const actions = [init, step].filter((name) => !/^(init|step)$/.test(name ?? 'init'));
  const words = [
    ...actions,
    ...Object.entries(rest).flatMap(([flag, value]) =>
      typeof value === 'string' || Array.isArray(value) ? value : flag,
    ),
  ];
  return words.length > 0
    ? `Set aside until you go back to ${until}: ${words.join(', ')}.`
    : undefined;
}

// The arguments that the tools share, and what they mean to the engine.

import * as z from 'zod';
import type { Options } from '../../shared/options.js';
import { normalisePath, usualConfig } from '../../shared/project.js';
import { optionsOf, type Settings } from '../options.js';
import { type Source, sourceOf } from '../spec.js';
import { ToolError } from './call.js';

const names = z.union([z.string(), z.array(z.string()).min(1)]);

export const SPEC = {
  spec: z
    .union([z.looseObject({}), z.string()])
    .describe(
      'A JSON state machine, as an object or as text; or the text of a Quint file, or of a TLA+ module, which may hold a PlusCal algorithm.',
    ),
  files: z
    .record(z.string(), z.string())
    .optional()
    .describe(
      'The files that the spec imports or extends, by path, such as Helpers.tla. No other file can be read.',
    ),
  config: z
    .string()
    .optional()
    .describe(
      'TLA+: the text of the configuration, as in a .cfg for TLC; or its path among `files`.',
    ),
  lib: names
    .optional()
    .describe('TLA+: folders among `files` in which modules are looked for too.'),
  int_bound: z.int().min(1).optional().describe('JSON only: integers live in -N..N. Default: 64.'),
};

export const MODEL = {
  ...SPEC,
  main: z.string().optional().describe('Quint: the module to check, if there are several.'),
  init: z
    .string()
    .optional()
    .describe('The initial action. Default: init in Quint; in TLA+, what `config` says.'),
  step: z
    .string()
    .optional()
    .describe('The step action. Default: step in Quint; in TLA+, what `config` says.'),
  constants: z
    .record(z.string(), z.union([z.string(), z.int(), z.boolean()]))
    .optional()
    .describe('Quint and TLA+: a value for each constant. A string is an expression.'),
  order: z
    .enum(['least', 'greatest'])
    .optional()
    .describe('Fix the order of `fold` and the member of `chooseSome` or CHOOSE, if they matter.'),
};

export const SEARCH = {
  ...MODEL,
  max_states: z
    .int()
    .min(1)
    .optional()
    .describe('Stop at this many states. Default: 200000 for JSON, and no limit otherwise.'),
};

export const INVARIANT = names
  .optional()
  .describe('Names or expressions. Default: all of the invariants of the spec or its `config`.');
export const TEMPORAL = names.optional().describe('Temporal properties: names or expressions.');
export const GOAL = z
  .string()
  .optional()
  .describe("A name or expression. Default: a JSON spec's own goal.");
export const TRACE = z
  .union([z.array(z.unknown()), z.looseObject({}), z.string()])
  .describe('A list of {label?, state} from the initial state on, or an ITF trace.');
export const LOOP = z
  .int()
  .min(0)
  .optional()
  .describe('With `temporal`: the index of the state that the last one leads back to.');

export type Search = z.infer<z.ZodObject<typeof SEARCH>>;

/** The transport has parsed the JSON already, and may have rounded a number in doing so. */
export function asText(json: unknown): string {
  if (typeof json === 'string') return json;
  const refuseRounded = (key: string, value: unknown) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    const message = `the number at "${key}" is too large to arrive exactly: send the JSON as a string`;
    throw new ToolError('BadArguments', message);
  };
  return JSON.stringify(json, refuseRounded, 2);
}

export function specOf({ spec, files, config }: Search): Source {
  const source = sourceOf({ text: asText(spec), files });
  if (config === undefined) return source;
  if (!source.entry.endsWith('.tla')) {
    throw new ToolError('BadArguments', '`config` is for TLA+, and the spec has no MODULE header');
  }
  source.files.set(usualConfig(source.entry), source.files.get(normalisePath(config)) ?? config);
  return source;
}

export function settingsOf(given: Search, more: Settings = {}): Options {
  const {
    main,
    init,
    step,
    constants,
    order,
    lib,
    int_bound: intBound,
    max_states: maxStates,
  } = given;
  return optionsOf({
    main,
    init,
    step,
    const: constants,
    order,
    lib,
    intBound,
    maxStates,
    ...more,
  });
}

// The arguments that the tools share, and what they mean to the engine.

import * as z from 'zod';
import type { Options } from '../../shared/options.js';
import { optionsOf, type Settings } from '../options.js';
import { type Source, sourceOf } from '../spec.js';
import { ToolError } from './call.js';

const names = z.union([z.string(), z.array(z.string()).min(1)]);

export const SPEC = {
  spec: z
    .union([z.looseObject({}), z.string()])
    .describe('A JSON state machine, as an object or as text; or the text of a Quint file.'),
  files: z
    .record(z.string(), z.string())
    .optional()
    .describe('The Quint files that the spec imports, by path. No other file can be read.'),
  int_bound: z.int().min(1).optional().describe('JSON only: integers live in -N..N. Default: 64.'),
};

export const MODEL = {
  ...SPEC,
  main: z.string().optional().describe('Quint: the module to check, if there are several.'),
  init: z.string().optional().describe('Quint: the initial action. Default: init.'),
  step: z.string().optional().describe('Quint: the step action. Default: step.'),
  constants: z
    .record(z.string(), z.union([z.string(), z.int(), z.boolean()]))
    .optional()
    .describe('Quint: a value for each constant. A string is an expression.'),
  order: z
    .enum(['least', 'greatest'])
    .optional()
    .describe('Quint: fix the order of `fold` and the member of `chooseSome`, if they matter.'),
};

export const SEARCH = {
  ...MODEL,
  max_states: z
    .int()
    .min(1)
    .optional()
    .describe('Stop at this many states. Default: 200000 for JSON, and no limit for Quint.'),
};

export const INVARIANT = names
  .optional()
  .describe("Names or Quint expressions. Default: all of the spec's invariants.");
export const TEMPORAL = names.optional().describe('Temporal properties: names or expressions.');
export const GOAL = z
  .string()
  .optional()
  .describe("A Quint name or expression. Default: a JSON spec's own goal.");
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

export function specOf({ spec, files }: Search): Source {
  return sourceOf({ text: asText(spec), files });
}

export function settingsOf(given: Search, more: Settings = {}): Options {
  const { main, init, step, constants, order, int_bound: intBound, max_states: maxStates } = given;
  return optionsOf({ main, init, step, const: constants, order, intBound, maxStates, ...more });
}

// The tools: minicheck's five, and two of our own.

import * as z from 'zod';
import type { ReplayResult, ValidateResult } from '../../results.js';
import { linkNotes, shareSpec, TRACE_FILE } from '../links.js';
import { checkFlags, replayFlags } from '../options.js';
import type { ANSWERS } from './answers.js';
import {
  asText,
  GOAL,
  INVARIANT,
  LOOP,
  MODEL,
  SEARCH,
  SPEC,
  settingsOf,
  specOf,
  TEMPORAL,
  TRACE,
} from './arguments.js';
import { type Call, errorOf, plainTrace, ToolError } from './call.js';
import { checkInvariant, checkLiveness, visualise, warningsOf } from './checking.js';
import { EXAMPLE, FORMAT, QUINT_EXAMPLE, TLA_EXAMPLE } from './help.js';
import type { Answer } from './shorten.js';

export interface Tool {
  description: string;
  schema: z.ZodObject;
  answer(call: Call, given: unknown): Promise<Answer>;
}

/** Many clients send null for each optional argument that they have no value for. */
function acceptingNull(argument: z.core.$ZodType): z.core.$ZodType {
  if (!(argument instanceof z.ZodOptional)) return argument;
  const given = z.nullable(argument.unwrap()).transform((value) => value ?? undefined);
  return given.optional().meta({ description: argument.description });
}

/** An unknown argument is refused: without it, something easier might be proved. */
function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  answer: (call: Call, given: z.infer<z.ZodObject<Shape, z.core.$strict>>) => Promise<Answer>,
): Tool {
  const schema = z.strictObject(
    Object.fromEntries(
      Object.entries(shape).map(([name, argument]) => [name, acceptingNull(argument)]),
    ),
  );
  return {
    description,
    schema,
    async answer(call, given) {
      const { data, error } = schema.safeParse(given);
      if (error) throw new ToolError('BadArguments', z.prettifyError(error));
      return answer(call, data as Parameters<typeof answer>[1]);
    },
  };
}

export const TOOLS: Record<keyof typeof ANSWERS, Tool> = {
  check_invariant: tool(
    'Check that invariants hold in every reachable state of a JSON state machine, or a Quint, TLA+ or PlusCal spec. ' +
      '`all_hold` is true (proved), false (with a shortest counterexample) or null (not settled, for ' +
      'the reasons in `stops`; this is not a pass). `deadlocks` counts states with no next step. spec_help gives the formats.',
    {
      ...SEARCH,
      invariant: INVARIANT,
      deadlock: z
        .boolean()
        .optional()
        .describe(
          'Fail, with a trace, on a state with no next step. TLA+ does so unless this is false.',
        ),
      max_steps: z.int().min(0).optional().describe('Search only this deep.'),
      inductive_invariant: z
        .string()
        .optional()
        .describe('Quint: prove this by induction with the solver, and the invariants from it.'),
    },
    checkInvariant,
  ),

  check_liveness: tool(
    'Check that every reachable state can still reach the goal, and any temporal properties. ' +
      '`holds` is true, false (with `trap_trace`, or a loop under `temporal`) or null (not a pass).',
    { ...SEARCH, goal: GOAL, temporal: TEMPORAL },
    checkLiveness,
  ),

  validate_spec: tool(
    'Find the mistakes in a spec without searching it. An error gives its place and a fix.',
    SPEC,
    async (call, given) => {
      const flags = checkFlags(settingsOf(given));
      const result = await call.attempt<ValidateResult>(specOf(given), 'validate', ...flags);
      if (result.ok) return { ok: true, valid: true, warnings: warningsOf(result) };
      const { kind, message, details } = errorOf(result);
      throw new ToolError(kind, message, { ...details, valid: result.valid });
    },
  ),

  visualise: tool(
    'Draw a spec of up to 60 states as a Mermaid diagram, with any counterexample numbered.',
    { ...SEARCH, invariant: INVARIANT },
    visualise,
  ),

  spec_help: tool('Explain the three spec formats, with an example of each.', {}, async (call) => ({
    ok: true,
    format: FORMAT,
    example: EXAMPLE,
    example_result: await checkInvariant(call, { spec: EXAMPLE }),
    quint_example: QUINT_EXAMPLE,
    tla_example: TLA_EXAMPLE,
  })),

  replay_trace: tool(
    'Check that a trace is a run of the spec, and say which invariants hold in its last state. ' +
      '`valid` is true, false (with the `index` of the first bad state) or null (undecided).',
    { ...MODEL, trace: TRACE, invariant: INVARIANT, temporal: TEMPORAL, loop: LOOP },
    async (call, given) => {
      const { invariant, temporal, loop } = given;
      if (temporal !== undefined && loop === undefined) {
        throw new ToolError('BadArguments', '`temporal` needs `loop`');
      }
      const source = specOf(given);
      source.files.set(TRACE_FILE, asText(given.trace));
      const flags = replayFlags(settingsOf(given, { invariant, temporal }), loop);
      const result = await call.ask<ReplayResult>(source, 'replay', TRACE_FILE, ...flags);
      const invariants = Object.entries(result.invariants).map(([name, found]) => [
        name,
        { holds_in_last_state: found.holds_in_last_state, reason: found.why?.sentence },
      ]);
      const lassos = Object.entries(result.temporal ?? {}).map(([name, lasso]) => [
        name,
        { broken: lasso !== null, reason: lasso?.sentence },
      ]);
      return {
        ok: true,
        valid: result.valid,
        index: result.index,
        reason: result.reason,
        blocked: result.blocked?.why.sentence,
        trace: plainTrace(result.trace),
        deadlocked: result.deadlocked,
        invariants: Object.fromEntries(invariants),
        temporal: result.temporal && Object.fromEntries(lassos),
        warnings: warningsOf(result),
      };
    },
  ),

  share_link: tool(
    "Make a link that opens the spec in Statewalk's page, which checks it and plays the trace, if " +
      'one is given. Nothing is uploaded: the link holds it all.',
    {
      ...SEARCH,
      invariant: INVARIANT,
      goal: GOAL,
      temporal: TEMPORAL,
      trace: TRACE.optional(),
      loop: LOOP,
      note: z.string().optional().describe('A message for the reader.'),
    },
    async (call, given) => {
      const { invariant, goal, temporal, trace, loop, note } = given;
      const source = specOf(given);
      if (trace !== undefined) source.files.set(TRACE_FILE, asText(trace));
      const { link, contents, problem } = await shareSpec(
        (args) => call.run(source, args),
        call.site,
        {
          entry: source.entry,
          options: settingsOf(given, { invariant, goal, temporal }),
          trace: trace === undefined ? undefined : TRACE_FILE,
          loop,
          note,
        },
      );
      const warnings = [
        ...(problem ? [`the spec has an error: ${problem}`] : []),
        ...linkNotes(link),
      ];
      return { ok: true, url: link, contents, warnings: warningsOf({ warnings }) };
    },
  ),
};

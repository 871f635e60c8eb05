// The tools' output schemas. A client checks an error against the same one, so only `ok` is required.

import * as z from 'zod';

const text = z.string();
const count = z.int().min(0);
const holds = z.boolean().nullable().describe('Only true is a pass: null is not.');

const partly = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).partial();
const byName = (shape: z.ZodRawShape) => z.record(text, partly(shape));

const trace = z.array(
  partly({
    index: count.describe('Its place in the trace, if states were left out.'),
    label: text.nullable(),
    state: z.looseObject({}),
  }),
);

const property = { holds, reason: text, counterexample: trace, steps: count };

const ALSO_CHECKED = {
  deadlock: partly(property),
  temporal: byName({ ...property, advice: text, loop: count }),
  postconditions: byName({ holds }),
};

const COMMON = {
  verdict: z.enum(['PROVED', 'REFUTED', 'UNDETERMINED', 'ERROR']).nullable(),
  error: text.describe('The kind of error, if `ok` is false.'),
  message: text,
  advice: text,
  warnings: z.array(text),
  left_out: z.array(text).describe('What did not fit in this reply.'),
};

const SEARCHED = {
  verdict_means: text,
  reachable_states: count.nullable(),
  exhaustive: z.boolean(),
  stops: z.array(text).describe('Why the check ended, and every other reason for UNDETERMINED.'),
  incomplete_reason: text,
  order: z.enum(['least', 'greatest']),
  deadlocks: count.nullable().describe('How many of the states found have no next step.'),
  deadlock_note: text,
};

function answer(shape: z.ZodRawShape) {
  return partly({ ...COMMON, ...shape }).extend({ ok: z.boolean() });
}

export const ANSWERS = {
  check_invariant: answer({
    ...SEARCHED,
    all_hold: holds,
    invariants: byName(property),
    ...ALSO_CHECKED,
    induction: partly({ fails: text, perhaps_unreachable: z.boolean(), trace }),
  }),
  check_liveness: answer({
    ...SEARCHED,
    holds,
    note: text,
    trap_trace: trace,
    goal_states: count,
    ...ALSO_CHECKED,
  }),
  validate_spec: answer({ valid: z.boolean() }),
  visualise: answer({
    ...SEARCHED,
    format: text,
    diagram: text,
    has_counterexample: z.boolean(),
    note: text,
  }),
  spec_help: answer({
    format: text,
    example: z.looseObject({}),
    example_result: z.looseObject({}),
    quint_example: text,
    tla_example: partly({ spec: text, config: text }),
  }),
  replay_trace: answer({
    valid: z.boolean().nullable(),
    index: count,
    reason: text,
    blocked: text,
    trace,
    deadlocked: z.boolean().nullable().describe('Whether the last state has no next step.'),
    invariants: byName({ holds_in_last_state: z.boolean(), reason: text }),
    temporal: byName({ broken: z.boolean(), reason: text }),
  }),
  share_link: answer({ url: text, contents: text.describe('What the link holds.') }),
};

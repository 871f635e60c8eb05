// A trace: one run of the spec, whether the checker found it or the user made it.

import type {
  BlockedMove,
  CheckResult,
  Diagnostic,
  FailedInduction,
  Failure,
  Lasso,
  ReplayResult,
  Step,
  Subject,
} from '../../wasm/results';
import { valueKey } from '../../wasm/shared/itf';
import type { Project } from '../../wasm/shared/project';
import type { Violation } from '../views';

/**
 * The end of a behaviour that goes on for ever. The trace includes the step that closes the loop,
 * so its last state is the one at `start` again. If it only stutters, `start` is its last state.
 */
export interface Loop {
  kind: 'loop';
  property: string;
  start: number;
  sentence: string;
  advice: string | undefined;
}

/** Why a trace ends where it does, if not at a violation. */
export type Ending =
  | { kind: 'error'; error: Diagnostic }
  | Loop
  | { kind: 'deadlock' }
  | { kind: 'trap'; goal: string }
  | { kind: 'test'; name: string; error: Diagnostic | undefined }
  | { kind: 'induction'; hypothesis: string; error: Diagnostic | undefined }
  | { kind: 'reached'; goal: string }
  | { kind: 'blocked'; move: BlockedMove | undefined; reason: string };

export interface Trace {
  id: string;
  title: string;
  /** What the trace is a run of, with every option filled in. */
  project: Project;
  subject: Subject;
  steps: Step[];
  violation?: Violation;
  ending?: Ending;
  /** For a branch made by hand: the trace that it left, and the last state that they share. */
  fork?: { id: string; index: number };
}

export const traceIds = {
  invariant: (name: string) => `invariant:${name}`,
  observation: (name: string) => `observation:${name}`,
  temporal: (name: string) => `temporal:${name}`,
  test: (key: string) => `test:${key}`,
  goal: 'goal',
  induction: 'induction',
  deadlock: 'deadlock',
  error: 'error',
  start: 'start',
  byHand: 'by-hand',
  link: 'link',
  retry: 'retrial',
};

/** A simulated trace need not be shortest, so it must never stand in for one that a search finds. */
export function idInResult(result: CheckResult | Failure, id: string): string {
  return result.ok && result.engine === 'simulation' ? `simulated:${result.seed}:${id}` : id;
}

export function loopOf(trace: Trace | undefined): Loop | undefined {
  return trace?.ending?.kind === 'loop' ? trace.ending : undefined;
}

/** A test takes what actions it likes, so its trace need not be a run of `init` and `step`. */
export function isTest(trace: Trace | undefined): boolean {
  return trace?.ending?.kind === 'test';
}

/** Where an induction fails. It starts in a state that no run may reach, so it refutes nothing. */
export function isHypothetical(trace: Trace | undefined): boolean {
  return trace?.ending?.kind === 'induction';
}

/** Only a run of `init` and `step` can be replayed, shared, exported or taken further. */
export function isRun(trace: Trace | undefined): boolean {
  return !isTest(trace) && !isHypothetical(trace);
}

/** The first state of a failed induction, which no action led to. */
export type AssumedStep = Step & { assumed: true };

function showInduction({ trace, hypothesis, property, why, errors }: FailedInduction) {
  const start: AssumedStep = { label: null, state: trace[0]?.state ?? {}, assumed: true };
  return {
    steps: [start, ...trace.slice(1)],
    violation: property === undefined ? undefined : { property, why },
    ending: { kind: 'induction', hypothesis, error: errors?.[0] } satisfies Ending,
  };
}

export function isFailure({ violation, ending }: Trace): boolean {
  if (ending?.kind === 'test') return ending.error !== undefined;
  return (
    violation !== undefined || ['error', 'loop', 'trap', 'induction'].includes(ending?.kind ?? '')
  );
}

function closeLoop(steps: Step[], property: string, lasso: Lasso): { steps: Step[]; ending: Loop } {
  const { loop: start, closing_step: closing, sentence, advice } = lasso;
  return {
    steps: closing ? [...steps, closing] : steps,
    ending: { kind: 'loop', property, start, sentence, advice },
  };
}

/** The steps as the engine reads them: without the one that closes a loop. */
export function openSteps(trace: Trace): Step[] {
  const start = loopOf(trace)?.start ?? Infinity;
  return start < trace.steps.length - 1 ? trace.steps.slice(0, -1) : trace.steps;
}

export function subjectOf({
  main = '',
  constants = {},
  order = null,
  variables = [],
  untyped,
}: Partial<Subject>): Subject {
  return { main, constants, order, variables, untyped };
}

/** The traces in a result, failures first. */
export function tracesOfResult(project: Project, result: CheckResult | Failure): Trace[] {
  const subject = subjectOf(result);
  const traces: Trace[] = [];
  const source = result.ok && result.engine === 'simulation' ? ', simulated' : '';
  const add = (id: string, title: string, steps: Step[] | undefined, end: Partial<Trace>) => {
    const name = { id: idInResult(result, id), title: title + source };
    if (steps?.length) traces.push({ ...name, project, subject, steps, ...end });
  };
  if (!result.ok) {
    const error = result.errors[0] ?? { code: '', message: result.error };
    add(traceIds.error, 'Run to the error', result.trace, { ending: { kind: 'error', error } });
    return traces;
  }
  for (const [property, { counterexample, why }] of Object.entries(result.invariants)) {
    add(traceIds.invariant(property), `Counterexample to ${property}`, counterexample, {
      violation: { property, why },
    });
  }
  for (const [property, outcome] of Object.entries(result.temporal ?? {})) {
    const { counterexample, loop, closing_step = null, sentence = '', advice } = outcome;
    if (!counterexample) continue;
    const closed =
      loop === undefined
        ? { steps: counterexample, violation: { property, why: outcome.why, sentence } }
        : closeLoop(counterexample, property, { loop, closing_step, sentence, advice });
    add(traceIds.temporal(property), `Counterexample to ${property}`, closed.steps, closed);
  }
  add(traceIds.goal, 'Run into a trap', result.liveness?.counterexample, {
    ending: { kind: 'trap', goal: project.options.goal ?? 'goal' },
  });
  add(traceIds.deadlock, 'Run to a deadlock', result.deadlock?.counterexample, {
    ending: { kind: 'deadlock' },
  });
  if (result.induction) {
    const shown = showInduction(result.induction);
    add(traceIds.induction, 'Where induction fails', shown.steps, shown);
  }
  for (const [goal, { trace }] of Object.entries(result.observations ?? {})) {
    add(traceIds.observation(goal), `Run to ${goal}`, trace, { ending: { kind: 'reached', goal } });
  }
  return traces;
}

/** The first invariant that is false in the last state of a replay, or property that it breaks. */
export function violationOf({
  invariants,
  temporal = {},
  trace,
}: ReplayResult): Violation | undefined {
  const found = Object.entries(invariants).find(([, outcome]) => !outcome.holds_in_last_state);
  if (found) return { property: found[0], why: found[1].why };
  for (const [property, part] of Object.entries(temporal)) {
    const isAtEnd = part && 'broken' in part && part.index === trace.length - 1;
    if (isAtEnd) return { property, why: undefined, sentence: part.sentence };
  }
  return undefined;
}

/** Undefined if not even the first state replayed. A loop is kept only if it breaks a property. */
export function traceOfReplay(
  name: Pick<Trace, 'id' | 'title'>,
  project: Project,
  replay: ReplayResult,
  preferred?: string,
): Trace | undefined {
  if (replay.trace.length === 0) return undefined;
  const trace = { ...name, project, subject: subjectOf(replay), steps: replay.trace };
  const broken = Object.entries(replay.temporal ?? {}).flatMap(([property, found]) =>
    found && 'loop' in found ? [[property, found] as const] : [],
  );
  const [property = '', lasso] = broken.find(([each]) => each === preferred) ?? broken[0] ?? [];
  if (replay.valid && lasso) return { ...trace, ...closeLoop(replay.trace, property, lasso) };
  if (replay.valid) return { ...trace, violation: violationOf(replay) };
  return {
    ...trace,
    ending: { kind: 'blocked', move: replay.blocked, reason: replay.reason ?? '' },
  };
}

/** Reading a longer answer than this would stall the page. */
const MAX_GRAPH_CHARACTERS = 10_000_000;

/** How many of the wanted states to ask for, when they may be as large as the last of these. */
export function affordableStates(wanted: number, steps: readonly Step[]): number {
  const size = valueKey(steps.at(-1)?.state ?? {}).length;
  return Math.max(1, Math.min(wanted, Math.floor(MAX_GRAPH_CHARACTERS / size)));
}

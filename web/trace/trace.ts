// A trace: one run of the spec, whether the checker found it or the user made it.

import type {
  BlockedMove,
  CheckResult,
  Diagnostic,
  Failure,
  ReplayResult,
  Step,
  Subject,
} from '../../wasm/results';
import type { Project } from '../project/project';
import { valueKey } from '../values/itf';
import type { Violation } from '../views';

/** Why a trace ends where it does, if not at a violation. */
export type Ending =
  | { kind: 'error'; error: Diagnostic }
  | { kind: 'deadlock' }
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
  deadlock: 'deadlock',
  error: 'error',
  start: 'start',
  byHand: 'by-hand',
  link: 'link',
  retrial: 'retrial',
};

export function subjectOf({
  main = '',
  constants = {},
  variables = [],
}: Partial<Subject>): Subject {
  return { main, constants, variables };
}

/** The traces in a result, failures first. */
export function tracesOfResult(project: Project, result: CheckResult | Failure): Trace[] {
  const subject = subjectOf(result);
  const traces: Trace[] = [];
  const add = (id: string, title: string, steps: Step[] | undefined, end: Partial<Trace>) => {
    if (steps?.length) traces.push({ id, title, project, subject, steps, ...end });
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
  add(traceIds.deadlock, 'Run to a deadlock', result.deadlock?.counterexample, {
    ending: { kind: 'deadlock' },
  });
  for (const [goal, { trace }] of Object.entries(result.observations ?? {})) {
    add(traceIds.observation(goal), `Run to ${goal}`, trace, { ending: { kind: 'reached', goal } });
  }
  return traces;
}

/** The first invariant that is false in the last state of a replay. */
export function violationOf({ invariants }: ReplayResult): Violation | undefined {
  const found = Object.entries(invariants).find(([, outcome]) => !outcome.holds_in_last_state);
  return found && { property: found[0], why: found[1].why };
}

/** Undefined if not even the first state replayed. */
export function traceOfReplay(
  name: Pick<Trace, 'id' | 'title'>,
  project: Project,
  replay: ReplayResult,
): Trace | undefined {
  if (replay.trace.length === 0) return undefined;
  const trace = { ...name, project, subject: subjectOf(replay), steps: replay.trace };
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

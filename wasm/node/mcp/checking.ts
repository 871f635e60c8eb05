// The answers of the tools that search, in minicheck's fields.

import type {
  CheckResult,
  ConvertResult,
  Failure,
  MachineResult,
  PropertyResult,
  Stop,
  Verdict,
} from '../../results.js';
import { EXIT_BAD_INPUT } from '../failures.js';
import { checkFlags, optionsOf } from '../options.js';
import { type Source, sourceOf } from '../spec.js';
import { type Search, settingsOf, specOf } from './arguments.js';
import { type Call, errorOf, plainTrace, ToolError } from './call.js';

type Checked = CheckResult | MachineResult;
type Names = string | string[];

const HOLDS = { PROVED: true, REFUTED: false, UNDETERMINED: null };

const MEANINGS: Record<Verdict, string> = {
  PROVED: 'what was checked holds in every run, of any length',
  REFUTED: 'a property fails, and its counterexample has been replayed against the spec',
  UNDETERMINED: 'the check did not settle it, for the reasons in `stops`: this is not a pass',
};

const ADVICE =
  'whatever is null here is not proved; see incomplete_reason. If a bound ended the search, raise ' +
  'int_bound, max_states or max_steps, or guard the value that keeps growing';

/** After these the search has finished, but what held in it is not proved. */
const DOUBTS: Partial<Record<Stop, string>> = {
  assumption: 'choose constants for which every `assume` is true',
  vacuous: 'mend the fairness conditions, so that some behaviour meets them',
  order: 'make the spec independent of the order, or fix one with `order`',
  view: 'take the VIEW out of the configuration',
  symmetry: 'take the SYMMETRY out of the configuration',
  'side-effects': 'do without registers and random values',
  'stale-translation': 'delete the translation, so that the PlusCal algorithm itself is checked',
};

const DEADLOCK_NOTE =
  'some states have no next step, which this verdict does not count as a failure. Unless the ' +
  'system is meant to stop there, call check_invariant with `deadlock: true` for a trace';

function doubtsOf({ stops }: Checked): string[] {
  return stops.flatMap((stop) => DOUBTS[stop] ?? []);
}

/** An agent takes `holds: true` for a pass, whatever stands beside it. */
function provedOf({ holds, verdict }: Pick<PropertyResult, 'holds' | 'verdict'>): boolean | null {
  return holds && verdict === 'UNDETERMINED' ? null : holds;
}

function adviceOf(result: Checked): string | undefined {
  const doubts = doubtsOf(result);
  if (doubts.length > 0) return `whatever is null here is not proved: ${doubts.join('; ')}`;
  return result.verdict === 'UNDETERMINED' || result.stop.startsWith('max-') ? ADVICE : undefined;
}

export function warningsOf({ warnings }: { warnings: string[] }): string[] | undefined {
  return warnings.length > 0 ? warnings : undefined;
}

function coverageOf(result: Checked) {
  return {
    verdict: result.verdict,
    verdict_means: MEANINGS[result.verdict],
    reachable_states: result.reachable_states,
    exhaustive: result.exhaustive,
    stops: result.stops,
    incomplete_reason: result.incomplete_reason ?? undefined,
    order: result.order ?? undefined,
    deadlocks: result.deadlocks,
    deadlock_note: result.deadlocks && !result.deadlock ? DEADLOCK_NOTE : undefined,
    advice: adviceOf(result),
    warnings: warningsOf(result),
  };
}

function mapValues<From, To>(record: Record<string, From>, convert: (value: From) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}

/** A JSON spec with no property is refused, where a Quint spec is explored. */
function hadNothingToCheck(result: Checked | Failure): result is Failure {
  return !result.ok && result.errors[0]?.message.startsWith('there is nothing to check') === true;
}

function hasInvariants(result: Checked): boolean {
  return Object.keys(result.invariants).length > 0;
}

function propertyOf(result: Checked, property: Checked['invariants'][string]) {
  const { counterexample, why } = property;
  const holds = provedOf(property);
  return {
    holds,
    reason: holds === null ? (result.incomplete_reason ?? undefined) : why?.sentence,
    counterexample: plainTrace(counterexample),
    steps: counterexample ? counterexample.length - 1 : undefined,
  };
}

function temporalOf(result: Checked) {
  return (
    result.temporal &&
    mapValues<NonNullable<Checked['temporal']>[string], object>(
      result.temporal,
      ({ counterexample, loop, sentence, advice, ...found }) => ({
        holds: provedOf(found),
        reason: provedOf(found) === null ? (result.incomplete_reason ?? undefined) : sentence,
        advice,
        counterexample: plainTrace(counterexample),
        loop,
      }),
    )
  );
}

/** A TLA+ configuration may ask for more than a tool does, and all of it counts in the verdict. */
function alsoChecked(result: Checked) {
  return {
    deadlock: result.deadlock && propertyOf(result, result.deadlock),
    temporal: temporalOf(result),
    postconditions:
      result.postconditions &&
      mapValues(result.postconditions, (found) => ({ holds: provedOf(found) })),
  };
}

export async function checkInvariant(
  call: Call,
  given: Search & {
    invariant?: Names;
    inductive_invariant?: string;
    max_steps?: number;
    deadlock?: boolean;
  },
) {
  const {
    invariant,
    deadlock,
    inductive_invariant: inductiveInvariant,
    max_steps: maxSteps,
  } = given;
  const source = specOf(given);
  const options = settingsOf(given, {
    invariant,
    deadlock,
    noDeadlock: deadlock === false && source.entry.endsWith('.tla'),
    inductiveInvariant,
    maxSteps,
    noGoal: true,
  });
  const flags = [...checkFlags(options), '--settle-all'];
  const result = await call.attempt<Checked>(source, 'check', ...flags);
  if (
    hadNothingToCheck(result) ||
    (result.ok && !hasInvariants(result) && !inductiveInvariant && !deadlock)
  ) {
    throw new ToolError(
      'SpecError',
      'the spec has no invariants: declare one, or pass `invariant`',
    );
  }
  if (!result.ok) throw errorOf(result);
  const invariants = mapValues<Checked['invariants'][string], object>(
    result.invariants,
    (property) => propertyOf(result, property),
  );
  const failed = 'induction' in result ? result.induction : undefined;
  return {
    ok: true,
    all_hold: HOLDS[result.verdict],
    ...coverageOf(result),
    invariants,
    ...alsoChecked(result),
    induction: failed && {
      fails: failed.fails,
      perhaps_unreachable: failed.perhaps_unreachable,
      trace: plainTrace(failed.trace),
    },
  };
}

export async function checkLiveness(
  call: Call,
  given: Search & { goal?: string; temporal?: Names },
) {
  const { goal, temporal } = given;
  const source = specOf(given);
  const noGoal = new ToolError(
    'SpecError',
    'there is no goal: give a JSON spec a "goal", or a TLA+ configuration a PROPERTY, or pass `goal` or `temporal`',
  );
  if (source.entry.endsWith('.qnt') && goal === undefined && temporal === undefined) throw noGoal;
  const flags = checkFlags(settingsOf(given, { goal, temporal, invariant: [] }));
  const result = await call.attempt<Checked>(source, 'check', ...flags, '--settle-all');
  if (!result.ok) throw hadNothingToCheck(result) ? noGoal : errorOf(result);
  if (result.untyped && !result.liveness && Object.keys(result.temporal ?? {}).length === 0)
    throw noGoal;
  const liveness: Partial<MachineResult['liveness'] | CheckResult['liveness']> & {
    note?: string;
    goal_states?: number;
  } = result.liveness ?? {};
  return {
    ok: true,
    holds: HOLDS[result.verdict],
    ...coverageOf(result),
    note: (doubtsOf(result).length > 0 ? undefined : liveness.note) ?? MEANINGS[result.verdict],
    trap_trace: plainTrace(liveness.counterexample),
    goal_states: liveness.goal_states,
    ...alsoChecked(result),
  };
}

/** `check` draws a spec with no invariant only if it is Quint. */
async function asQuint(call: Call, source: Source, given: Search): Promise<[Source, string[]]> {
  const bound = checkFlags(optionsOf({ intBound: given.int_bound }));
  const { text, options } = await call.ask<ConvertResult>(source, 'convert', ...bound);
  return [sourceOf({ text }), checkFlags({ ...options, 'max-states': given.max_states })];
}

export async function visualise(call: Call, given: Search & { invariant?: Names }) {
  let source = specOf(given);
  let flags = checkFlags(settingsOf(given, { invariant: given.invariant, noGoal: true }));
  const result = await call.attempt<Checked>(source, 'check', ...flags);
  if (hadNothingToCheck(result)) [source, flags] = await asQuint(call, source, given);
  else if (!result.ok) throw errorOf(result);
  const { outcome } = await call.run(source, ['check', source.entry, '--format=mermaid', ...flags]);
  if (outcome.stdout === '') {
    const kind = outcome.exitCode === EXIT_BAD_INPUT ? 'RenderTooLarge' : 'LimitReached';
    throw new ToolError(kind, outcome.stderr.trim());
  }
  const verdict = result.ok && hasInvariants(result) ? result.verdict : null;
  return {
    ok: true,
    format: 'mermaid',
    diagram: outcome.stdout,
    ...(result.ok && coverageOf(result)),
    ...(verdict === null && { verdict_means: undefined, advice: undefined }),
    verdict,
    has_counterexample: verdict === 'REFUTED',
    note: 'put it in a Markdown code block marked `mermaid`',
  };
}

// A result in words: one row for each property.

import type {
  CheckResult,
  Failure,
  PropertyResult,
  Stop,
  TemporalResult,
  Verdict,
} from '../../wasm/results';
import {
  formatBindings,
  formatCount,
  formatOf,
  plural,
  shortNames,
} from '../../wasm/shared/format';
import type { Options } from '../../wasm/shared/options';
import { idInResult, traceIds } from '../trace/trace';
import { doubtWords, isConstrained, isDoubt } from './doubts';

/** A spec's own observations and tests are reported without changing the verdict. */
export type Status = Verdict | 'REACHED' | 'NOT REACHED' | 'PASSED' | 'FAILED';

export interface Row {
  status: Status;
  name: string;
  evidence: string;
  traceId?: string;
}

const MAX_NAMED_CONSTANTS = 4;

const STOP_WORDS: Partial<Record<Stop, string>> = {
  paused: 'Paused.',
  cancelled: 'Stopped.',
  timeout: 'Stopped: out of time.',
  'max-memory': 'Stopped: out of memory.',
  'max-states': 'Stopped at the limit on states.',
  'max-steps': 'Stopped at the limit on steps.',
};

/** Those that the options set are always named, since the text does not show their values. */
function forConstants(result: CheckResult, options: Options): string {
  const all = Object.entries(result.constants);
  const isSet = (name: string) =>
    options.const?.some((item) => name.endsWith(item.split('=')[0]?.trim() ?? ''));
  const shown = all.filter(([name], position) => position < MAX_NAMED_CONSTANTS || isSet(name));
  const named = formatBindings(Object.fromEntries(shown), { format: formatOf(result), limit: 40 });
  const others = all.length - shown.length;
  return named && `, for ${named}${others > 0 ? ` and ${plural(others, 'other constant')}` : ''}`;
}

function allStates({ reachable_states: count, symmetry }: CheckResult): string {
  if (symmetry)
    return `all reachable states, which are ${formatCount(count ?? 0)} up to symmetry in ${symmetry.join(' and ')}`;
  if (count === null) return 'every reachable state';
  return count === 1 ? 'the only reachable state' : `all ${formatCount(count)} reachable states`;
}

/** The engine's reason, in the page's terms: it has controls where the command line has flags. */
function withoutFlags(reason: string): string {
  return reason
    .replace(/; also, .*/s, '')
    .replace(/, or accept that with --.*/s, '')
    .replace(/^runs of more than .*? raise --max-steps/, 'longer runs were not searched')
    .replace(/; that state may be unreachable: .*/, ', though that state may be unreachable')
    .replace(
      '--inductive-invariant can offer it a stronger hypothesis',
      'a stronger invariant may give one',
    )
    .replace('--inductive-invariant', 'the inductive invariant')
    .replace(/^IntBoundExceeded: (.*): raise --int-bound.*/s, '$1')
    .replace(/\.$/, '');
}

/** What the search has covered, to follow "in". */
function coverage({ reachable_states: count, bound }: CheckResult): string | undefined {
  if (count !== null) return plural(count, 'state');
  if (bound === null || bound < 0) return undefined;
  return bound === 0 ? 'the initial states' : `runs of up to ${plural(bound, 'step')}`;
}

function endingWords(result: CheckResult): string {
  if (isDoubt(result.stop)) return '';
  const reason = result.incomplete_reason && withoutFlags(result.incomplete_reason);
  if (
    result.engine === 'symbolic' &&
    (result.stop === 'max-steps' || result.stop === 'not-inductive')
  ) {
    return reason ? `${reason[0]?.toUpperCase()}${reason.slice(1)}.` : '';
  }
  return STOP_WORDS[result.stop] ?? (reason ? `Stopped: ${reason}.` : '');
}

function stopWords(result: CheckResult): string {
  return `${endingWords(result)} ${doubtWords(result.stops, result.untyped)}`.trim();
}

/** For a property that nothing broke, and that the engine does not call proved. */
function doubtedRow(result: CheckResult, name: string, isVacuous = false): Row {
  // Fairness is a property's own, and beside a failure the engine lists no other stop.
  const stops = result.stops.filter((stop) => stop !== 'vacuous');
  const why =
    doubtWords(isVacuous ? [...stops, 'vacuous'] : stops, result.untyped) || 'See the warnings.';
  return {
    status: 'UNDETERMINED',
    name,
    evidence: `No failure was found, but this is not a pass. ${why}`,
  };
}

const isSimulated = (result: CheckResult) => result.engine === 'simulation';

function randomRuns({ samples = 0, seed }: CheckResult): string {
  return `${plural(samples, 'random run')} with seed ${seed}`;
}

/** Undefined unless the search covered all that a TLA+ constraint lets in. */
function withinConstraint(result: CheckResult): string | undefined {
  if (!isConstrained(result)) return undefined;
  const found = `Nothing found in the ${coverage(result)} within the constraint.`;
  return `${found} It leaves others out, so this is not a pass. ${doubtWords(result.stops, true)}`.trim();
}

function unsettled(result: CheckResult): string {
  const constrained = withinConstraint(result);
  if (constrained) return constrained;
  if (isSimulated(result)) return `Nothing found in ${randomRuns(result)}. This is not a pass.`;
  if (result.engine === 'symbolic') {
    const covered = coverage(result);
    const found = covered ? `Nothing found in ${covered}.` : 'Nothing was searched.';
    return `${found} ${stopWords(result)} This is not a pass.`;
  }
  const depth =
    result.bound === null || result.bound < 0
      ? ''
      : `, complete to depth ${formatCount(result.bound)}`;
  const found = `Nothing found in ${coverage(result)}${depth}.`;
  return `${found} ${stopWords(result)} This is not a pass.`;
}

function after(steps: readonly unknown[]): string {
  return steps.length === 1 ? 'in an initial state' : `after ${plural(steps.length - 1, 'step')}`;
}

function propertyRow(result: CheckResult, name: string, property: PropertyResult, id: string): Row {
  const { holds, counterexample = [] } = property;
  if (holds === null) {
    const traceId = result.induction && traceIds.induction;
    return { status: 'UNDETERMINED', name, evidence: unsettled(result), traceId };
  }
  if (holds && property.verdict !== 'PROVED') return doubtedRow(result, name);
  if (holds) {
    const extent =
      result.engine === 'symbolic'
        ? 'Proved by induction: holds after any number of steps'
        : `Holds in ${allStates(result)}`;
    return { status: 'PROVED', name, evidence: extent };
  }
  const shortest = counterexample.length > 1 ? '; no shorter run does' : '';
  const source = isSimulated(result) ? `, in a random run with seed ${result.seed}` : shortest;
  const evidence = `Fails ${after(counterexample)}${source}.`;
  return { status: 'REFUTED', name, evidence, traceId: idInResult(result, id) };
}

/** Behaviours are judged only on a whole graph, so a count of states would claim too much. */
function unjudged(result: CheckResult, name: string): Row {
  const constrained = withinConstraint(result);
  if (constrained) return { status: 'UNDETERMINED', name, evidence: constrained };
  if (result.engine === 'symbolic') {
    const words = ['max-steps', 'not-inductive', 'induction'].includes(result.stop)
      ? ''
      : ` ${stopWords(result)}`;
    const evidence = `Not settled${coverage(result) ? ` by ${coverage(result)}` : ''}.${words} Only the explicit engine can prove this. This is not a pass.`;
    return { status: 'UNDETERMINED', name, evidence };
  }
  const reason = isSimulated(result)
    ? 'Random runs cannot check this.'
    : `Not settled after ${coverage(result)}. ${stopWords(result)}`;
  return { status: 'UNDETERMINED', name, evidence: `${reason.trim()} This is not a pass.` };
}

function temporalRow(result: CheckResult, name: string, property: TemporalResult): Row {
  const { holds, counterexample = [], loop, closing_step } = property;
  if (holds === null) return unjudged(result, name);
  if (holds && property.verdict !== 'PROVED') return doubtedRow(result, name, property.vacuous);
  if (holds) {
    const evidence = `Holds of every behaviour, over ${allStates(result)}`;
    return { status: 'PROVED', name, evidence };
  }
  if (loop === undefined) {
    const evidence = `Fails ${after(counterexample)}.`;
    return { status: 'REFUTED', name, evidence, traceId: traceIds.temporal(name) };
  }
  const stem = loop === 0 ? '' : `takes ${plural(loop, 'step')}, then `;
  const rest = closing_step
    ? `repeats ${plural(counterexample.length - loop, 'step')}`
    : `stays ${loop === 0 ? 'in an initial state' : 'there'}`;
  const evidence = `Fails in a run that ${stem}${rest} for ever.`;
  return { status: 'REFUTED', name, evidence, traceId: traceIds.temporal(name) };
}

function goalRow(result: CheckResult, name: string, goal: PropertyResult): Row {
  const { holds, counterexample = [] } = goal;
  if (holds === null) return unjudged(result, name);
  if (holds && goal.verdict !== 'PROVED') return doubtedRow(result, name);
  if (holds) {
    const evidence = `Can be reached from ${allStates(result)}`;
    return { status: 'PROVED', name, evidence };
  }
  const evidence = `Out of reach ${after(counterexample)}.`;
  return { status: 'REFUTED', name, evidence, traceId: traceIds.goal };
}

function closingRows(result: CheckResult): Row[] {
  return Object.entries(result.postconditions ?? {}).map(([name, { holds, verdict }]) => {
    if (holds === null) return unjudged(result, name);
    if (!holds) return { status: 'REFUTED', name, evidence: 'False after the search.' };
    if (verdict !== 'PROVED') return doubtedRow(result, name);
    return { status: 'PROVED', name, evidence: 'Holds after the search' };
  });
}

function behaviourRows(result: CheckResult, { temporal = [], goal }: Options): Row[] {
  if (isSimulated(result)) {
    return [...temporal, ...(goal ? [goal] : [])].map((name) => unjudged(result, name));
  }
  const rows = Object.entries(result.temporal ?? {}).map(([name, property]) =>
    temporalRow(result, name, property),
  );
  return result.liveness ? [...rows, goalRow(result, goal ?? 'goal', result.liveness)] : rows;
}

/** The observations that `options` ask for count towards the verdict. */
export function rowsOf(result: CheckResult, options: Options = {}): Row[] {
  const rows = Object.entries(result.invariants).map(([name, property]) =>
    propertyRow(result, name, property, traceIds.invariant(name)),
  );
  rows.push(...behaviourRows(result, options));
  if (result.deadlock) {
    rows.push(propertyRow(result, 'no deadlock', result.deadlock, traceIds.deadlock));
  }
  rows.push(...closingRows(result));
  if (rows.length === 0 && result.untyped && result.verdict === 'PROVED') {
    rows.push({
      status: 'PROVED',
      name: 'assumptions',
      evidence: 'They hold, and nothing else is checked',
    });
  }
  const constants = forConstants(result, options);
  for (const row of rows) if (row.status === 'PROVED') row.evidence += `${constants}.`;
  for (const [name, { reached, verdict, trace = [] }] of Object.entries(
    result.observations ?? {},
  )) {
    const counts = options.observation?.includes(name);
    if (reached) {
      const traceId = idInResult(result, traceIds.observation(name));
      const evidence = `Reached ${after(trace)}.`;
      const row: Row = { status: counts ? 'PROVED' : 'REACHED', name, evidence, traceId };
      rows.push(counts && verdict !== 'PROVED' ? { ...doubtedRow(result, name), traceId } : row);
    } else if (reached === false && result.exhaustive) {
      const evidence = `False in ${allStates(result)}${constants}.`;
      rows.push({ status: counts ? 'REFUTED' : 'NOT REACHED', name, evidence });
    } else {
      const searched =
        result.engine === 'symbolic'
          ? (coverage(result) ?? 'what was searched')
          : `the ${coverage(result)} searched`;
      const evidence = `Not found in ${isSimulated(result) ? randomRuns(result) : searched}.`;
      rows.push({ status: counts ? 'UNDETERMINED' : 'NOT REACHED', name, evidence });
    }
  }
  if (result.verdict === 'UNDETERMINED' && !rows.some(({ status }) => status === 'UNDETERMINED')) {
    const evidence = `No invariant is chosen, so nothing was checked. ${result.exhaustive ? '' : stopWords(result)}`;
    rows.unshift({ status: 'UNDETERMINED', name: '', evidence: evidence.trim() });
  }
  const isFailure = (row: Row) => Number(row.status === 'REFUTED');
  return rows.sort((a, b) => isFailure(b) - isFailure(a));
}

/** The variables that make an unfinished search look endless. */
export function growingVariables(result: CheckResult): string[] {
  return result.growing.map(shortNames(result.variables));
}

/** For a screen reader. */
export function describeReport(result: CheckResult | Failure, options?: Options): string {
  if (!result.ok) return result.errors[0]?.message ?? result.error;
  return rowsOf(result, options)
    .map(({ status, name, evidence }) => `${status} ${name}. ${evidence}`)
    .join(' ');
}

// Decides which trace to show as results arrive: a link's, a counterexample, the old
// counterexample tried against an edit, or just an initial state to explore from.

import { batch, computed, signal } from '@preact/signals';
import type { Step } from '../../wasm/results';
import { abridgeNumbers, formatCall, formatOf, plural, truncate } from '../../wasm/shared/format';
import type { LoopClaim } from '../../wasm/shared/link';
import { entryFlags } from '../../wasm/shared/options';
import type { Project } from '../../wasm/shared/project';
import { engine } from '../engine/client';
import type { TraceInput } from '../engine/commands';
import { supports } from '../languages/languages';
import { launch } from '../platform/resource';
import { callsOf, type Retry, retry, retryUnlisted, statesOf } from '../trace/retry';
import {
  isRun,
  loopOf,
  subjectOf,
  type Trace,
  traceIds,
  traceOfReplay,
  tracesOfResult,
} from '../trace/trace';
import { type Basis, basis, checkedProject, type Report, report } from './checking';
import {
  addAndShow,
  clearTraces,
  hasTrace,
  type Opening,
  putTrace,
  showTrace,
  trace,
} from './player';
import { concealment, origin } from './workspace';

/** One query per step: a longer counterexample is not tried again. */
const MAX_RETRIED_STEPS = 200;

const MAX_QUOTE_LENGTH = 90;

const OWN_RUN = { id: traceIds.byHand, title: 'Your run' };

/** What became of a trace that came from elsewhere: a link, a file, or the text before an edit. */
export interface Finding {
  project: Project;
  text: string;
  /** Source text that the sentence ends with. */
  quote?: string;
  traceId?: string;
}

const latestFinding = signal<Finding>();
export const finding = computed(() =>
  latestFinding.value?.project === checkedProject.value ? latestFinding.value : undefined,
);

/** Whether the trace on show is a run of the text in the editor. */
export const traceIsCurrent = computed(
  () => trace.value !== undefined && trace.value.project === checkedProject.value,
);

let controller = new AbortController();
let lastCounterexample: Trace | undefined;

/** The work that began with the present basis, which may end in a trace to show. */
let preparing: Promise<Trace | undefined> = Promise.resolve(undefined);

function guardOf({ ending }: Trace): string | undefined {
  const why = ending?.kind === 'blocked' ? ending.move?.why : undefined;
  return why && truncate(why.reason.text, MAX_QUOTE_LENGTH);
}

/** Replays a trace from outside and shows what of it is real. Its claims are never believed. */
export async function openOutsideTrace(
  checked: Project,
  steps: TraceInput,
  name: Pick<Trace, 'id' | 'title'>,
  opening: Opening,
  claim?: LoopClaim,
): Promise<void> {
  const loop =
    checked.options.temporal?.length || supports(checked, 'configuration')
      ? claim?.index
      : undefined;
  const replay = await engine.replay(checked, steps, { signal: controller.signal }, loop);
  const replayed = replay.ok ? traceOfReplay(name, checked, replay, claim?.property) : undefined;
  const broken = loopOf(replayed)?.property;
  const found: Finding = { project: checked, text: '', traceId: replayed?.id };
  if (!replay.ok && replay.verdict === 'UNDETERMINED' && loop !== undefined) {
    const reason = abridgeNumbers(replay.errors[0]?.message ?? replay.error);
    found.text = `Replay alone cannot confirm the trace’s loop (${reason}), so the check decides.`;
  } else if (!replay.ok) {
    found.text = `The trace could not be replayed: ${replay.error}`;
  } else if (!replay.valid) {
    found.quote = replayed && guardOf(replayed);
    const cause = found.quote ? 'is blocked by' : `does not follow: ${replay.reason}`;
    const lead =
      replay.valid === null ? 'could not be replayed in full' : 'is not a run of this spec';
    found.text = `The trace ${lead}. Step ${replay.index} ${cause}`;
  } else if (broken !== undefined) {
    found.text = `Replayed here: REFUTED. This endless run breaks ${broken}.`;
  } else {
    const length = plural(replay.trace.length - 1, 'step');
    found.text = replayed?.violation
      ? `Replayed here: REFUTED. ${replayed.violation.property} fails after ${length}.`
      : `Replayed here: a real run of ${length}. No checked invariant fails at its end.`;
    if (claim) found.text += ' Its loop breaks no checked temporal property.';
  }
  batch(() => {
    latestFinding.value = found;
    if (replayed) addAndShow(replayed, replay.ok && replay.valid ? opening : 'end');
  });
}

async function retryCounterexample(checked: Project, old: Trace, abort: AbortSignal) {
  const limits = { signal: abort, seconds: 5 };
  const movesAfter = (steps: Step[]) =>
    engine.moves(checked, steps.length > 0 ? steps : undefined, limits);
  const movesUnder = (step: string, steps: Step[]) =>
    engine.moves({ ...checked, options: { ...checked.options, step } }, steps, limits);
  const follow = (steps: Step[]) => engine.follow(checked, steps, limits);
  const byCalls =
    (await retry(old.steps, movesAfter)) ??
    (await retryUnlisted(old.steps, await follow(callsOf(old.steps)), movesUnder));
  const hasLostCall = !byCalls || (byCalls.stuck && !byCalls.stuck.blocked);
  const byStates = hasLostCall ? await follow(statesOf(old.steps)) : undefined;
  const attempt: Retry | undefined =
    byStates?.ok && byStates.valid ? { steps: byStates.trace } : byCalls;
  const replay = attempt && (await engine.replay(checked, attempt.steps, { signal: abort }));
  if (!attempt || !replay?.ok || !replay.valid) return undefined;
  const name = { id: traceIds.retry, title: 'The old counterexample' };
  const retried = traceOfReplay(name, checked, replay);
  const property = old.violation?.property ?? '';
  if (!retried || (!attempt.stuck && !replay.invariants[property]?.holds_in_last_state)) {
    return undefined;
  }
  let text = `The old counterexample still runs, but ${property} now holds at its end.`;
  if (attempt.stuck) {
    const { wanted, blocked } = attempt.stuck;
    const call = formatCall(wanted, formatOf(old.subject));
    const reason = `${call} is no longer a move here.`;
    retried.ending = { kind: 'blocked', move: blocked, reason };
    retried.violation = undefined;
    const step = `Step ${attempt.steps.length} of the old counterexample, ${call},`;
    text = `${step} ${blocked ? 'is now blocked by' : 'is no longer a move.'}`;
  }
  latestFinding.value = { project: checked, text, quote: guardOf(retried), traceId: retried.id };
  return retried;
}

function isEditOf(old: Trace, checked: Project): boolean {
  const flags = ({ options }: Project) => JSON.stringify(entryFlags(options));
  // With no list, the spec's own invariants are checked.
  const isStillChecked = checked.options.invariant?.includes(old.violation?.property ?? '') ?? true;
  return (
    old.project.files !== checked.files && flags(old.project) === flags(checked) && isStillChecked
  );
}

async function prepare({ revision, project: checked }: Basis, abort: AbortSignal) {
  const shared = revision.cause === 'opened' ? revision.origin.shared : undefined;
  if (shared?.trace) {
    const { byHand, assignment } = revision.origin;
    const title = assignment ? 'The answer’s run' : 'The link’s trace';
    const name = byHand ? OWN_RUN : { id: traceIds.link, title };
    await openOutsideTrace(checked, shared.trace, name, shared.step ?? 'play', shared.loop);
    if (trace.value || !byHand) return undefined;
  }
  if ((revision.cause === 'opened' && revision.origin.byHand) || concealment.value) {
    const start = await startingTrace(checked, abort);
    if (start) addAndShow({ ...start, ...OWN_RUN }, 0);
    return undefined;
  }
  const old = lastCounterexample;
  if (!old || !isEditOf(old, checked) || old.steps.length > MAX_RETRIED_STEPS) return undefined;
  return retryCounterexample(checked, old, abort);
}

async function startingTrace(checked: Project, abort: AbortSignal): Promise<Trace | undefined> {
  const initial = await engine.graph(checked, { maxNodes: 1 }, { signal: abort, seconds: 5 });
  const state = initial.ok ? initial.nodes[0]?.state : undefined;
  if (!state) return undefined;
  const steps = [{ label: null, state }];
  const name = { id: traceIds.start, title: 'An initial state' };
  return { ...name, project: checked, subject: subjectOf(initial), steps };
}

async function offer({ revision, result }: Report, checked: Project, abort: AbortSignal) {
  if (revision.cause === 'opened') await preparing;
  abort.throwIfAborted();
  const previous = trace.value;
  const found = tracesOfResult(checked, result).filter(({ id }) => !hasTrace(checked, id));
  const failures = found.filter(({ ending }) => ending?.kind !== 'reached');
  const best = failures.find(({ id }) => id === previous?.id) ?? failures[0];
  // Someone who asks for random runs wants to see what they found.
  const isSimulated = result.ok && result.engine === 'simulation';
  const isTaken = previous?.project === checked && previous.id !== traceIds.start && !isSimulated;
  const opening = revision.cause === 'opened' ? 'play' : 'end';
  if (best?.violation && isRun(best)) lastCounterexample = best;
  if (best) {
    batch(() => {
      found.forEach(putTrace);
      if (!isTaken) showTrace(best.id, opening);
    });
  }
  const retried = await preparing;
  const needsOne = () => trace.value?.project !== checked;
  const fallback =
    retried ??
    found[0] ??
    (needsOne() && result.ok ? await startingTrace(checked, abort) : undefined);
  abort.throwIfAborted();
  batch(() => {
    const wasNeeded = needsOne();
    for (const other of [...found, retried]) {
      if (other && !hasTrace(checked, other.id)) putTrace(other);
    }
    if (wasNeeded && fallback) addAndShow(fallback, opening);
    else if (wasNeeded && result.ok) clearTraces();
  });
}

export function startOffering(): void {
  origin.subscribe(() => {
    lastCounterexample = undefined;
    clearTraces();
  });
  basis.subscribe((current) => {
    controller.abort();
    controller = new AbortController();
    if (!current) return;
    const prepared = prepare(current, controller.signal);
    launch(() => prepared, controller.signal);
    preparing = prepared.catch(() => undefined);
  });
  report.subscribe((latest) => {
    const checked = latest?.basis?.project;
    if (checked) launch((abort) => offer(latest, checked, abort), controller.signal);
  });
}

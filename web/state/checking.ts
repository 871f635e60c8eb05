// Checking as the user types: validate, fill in the options, search, and report.

import { batch, computed, signal } from '@preact/signals';
import type { Progress } from '../../wasm/engine';
import type { CheckResult, Failure } from '../../wasm/results';
import { plural } from '../../wasm/shared/format';
import type { Project } from '../../wasm/shared/project';
import type { Halt, RemoteJob } from '../engine/bridge';
import { crashFailure, engine, failure, parseResult, searches } from '../engine/client';
import * as commands from '../engine/commands';
import { launch } from '../platform/resource';
import {
  chooseModule,
  completeOptions,
  declaredOnly,
  departuresOf,
  leftOut,
  type Outline,
} from '../project/selection';
import {
  choices,
  concealment,
  isOpen,
  project,
  type Revision,
  revision,
  saveDraft,
} from './workspace';

const TYPING_PAUSE_MILLISECONDS = 300;

/**
 * The search pauses after each of these times. A counterexample is shown at the first pause after
 * it is found, while the other properties are still being settled.
 */
const BUDGETS_WHILE_TYPING = [250, 1750];
const BUDGETS_WHEN_ASKED = [250, 1750, 18_000];
const FIRST_EXTRA_BUDGET = 20_000;

/** Few enough digits to copy to the command line. */
const SEEDS = 1_000_000;

/** A revision that validated, with the options that are really checked. */
export interface Basis {
  revision: Revision;
  project: Project;
  /** Where the options choose another machine than the spec's own, such as `step: leap`. */
  departures: string[];
  /** The invariants that the page would check unasked, and that the options leave out. */
  unchecked: string[];
}

export interface Report {
  revision: Revision;
  /** Undefined if the spec did not validate. */
  basis: Basis | undefined;
  /** The command line that gave the result. */
  args: string[];
  result: CheckResult | Failure;
  /** The symbolic engine lists none. */
  states: number;
  /** What the solver was asked, as SMT-LIB. */
  constraints?: string;
  /** What a TLA+ spec printed. */
  printed?: string;
  /** Whether `keepGoing` can take the search further. */
  resumable: boolean;
}

export const outline = signal<Outline>();
export const basis = signal<Basis>();
export const report = signal<Report>();
export const running = signal(false);
/** Whether what is running is a simulation, whose progress counts steps and not states. */
export const simulating = signal(false);
/** Whether the check has turned to the solver, whose progress is only a depth. */
export const solving = signal(false);
export const progress = signal<Progress>();

export const isStale = computed(() => report.value?.revision.project !== project.value);
/** The text in the editor with its options filled in, once it has validated. */
export const checkedProject = computed(() =>
  basis.value?.revision.project === project.value ? basis.value.project : undefined,
);
export const isFinished = computed(() => !isStale.value && !running.value);
export const mainModule = computed(
  () => outline.value && chooseModule(outline.value, project.value.options.main),
);

interface Attempt {
  revision: Revision;
  controller: AbortController;
  basis?: Basis;
  job?: RemoteJob;
  simulation?: AbortController;
  stopped: boolean;
  extraBudget: number;
}

let attempt: Attempt | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;

function publish(
  from: Attempt,
  result: CheckResult | Failure,
  isLast: boolean,
  texts: Pick<Report, 'constraints' | 'printed'> = {},
): void {
  const resumable = result.ok ? ['paused', 'cancelled'].includes(result.stop) : from.stopped;
  const states = (result.ok ? result.reachable_states : progress.value?.states) ?? 0;
  batch(() => {
    report.value = {
      revision: from.revision,
      basis: from.basis,
      args: (from.basis
        ? commands.check(from.basis.project)
        : commands.validate(from.revision.project)
      ).args,
      result,
      states,
      resumable,
      ...texts,
    };
    running.value = !isLast;
  });
}

function stoppedEarly(): Failure {
  const states = progress.value?.states;
  const when = states ? `after ${plural(states, 'state')}` : 'before any state was checked';
  return failure('UNDETERMINED', `Stopped ${when}.`);
}

/** The solver's work is lost at a pause, and its first answers are slow, so it always gets longer. */
function stagesOf(budgets: number[]): number[] {
  return solving.value && budgets === BUDGETS_WHILE_TYPING ? BUDGETS_WHEN_ASKED : budgets;
}

function conclude(current: Attempt, halt: Halt | Failure): void {
  current.job = undefined;
  if ('ok' in halt) publish(current, halt, true);
  else if (halt.kind !== 'done') publish(current, stoppedEarly(), true);
  else {
    const { stdout, stderr, files } = halt.outcome;
    const result = parseResult<CheckResult>(stdout, stderr);
    publish(current, result, true, {
      constraints: files[0]?.text,
      printed: result.untyped && stderr,
    });
  }
}

async function search(current: Attempt, job: RemoteJob, budgets: number[]): Promise<void> {
  for (let stage = 0; ; stage++) {
    const halt = await job.run(stagesOf(budgets)[stage]).catch(crashFailure);
    current.controller.signal.throwIfAborted();
    if ('ok' in halt || halt.kind !== 'paused') return conclude(current, halt);
    if (!halt.interim) return publish(current, stoppedEarly(), true);
    const result = parseResult<CheckResult>(halt.interim);
    const refuted = result.verdict === 'REFUTED';
    const isLast =
      current.stopped || stage === stagesOf(budgets).length - 1 || (refuted && stage > 0);
    if (isLast && result.ok && result.engine === 'symbolic') {
      // The solver cannot be paused, only ended, so going on will have to repeat this much.
      current.extraBudget = Math.max(current.extraBudget, 4000 * (progress.value?.seconds ?? 0));
      const last = await job.finish().catch(crashFailure);
      current.controller.signal.throwIfAborted();
      return conclude(current, last);
    }
    if (isLast || refuted) publish(current, result, isLast);
    if (isLast) return;
  }
}

function openSearch({ controller }: Attempt, checked: Basis): RemoteJob {
  return searches.open(commands.check(checked.project), {
    signal: controller.signal,
    onProgress(figures) {
      progress.value = figures;
    },
    onSolver() {
      solving.value = true;
    },
  });
}

/**
 * A list of invariants that came without `unticked` leaves out on purpose only what was in the text
 * when it was opened. What has been written since is to be checked.
 */
function settleUnticked({ project: source, origin }: Revision, found: Outline | undefined): void {
  if (choices.value.unticked || !source.options.invariant || origin.assignment) return;
  const isEdited = source.files !== origin.files;
  const opened = Object.values(origin.files ?? {}).join('\n');
  const unticked = leftOut(source.options, found).filter(
    (name) => !isEdited || opened.includes(name.split('::').at(-1) ?? name),
  );
  choices.value = { ...choices.value, unticked };
  if (isEdited) saveDraft();
}

async function check(current: Attempt, budgets: number[]): Promise<void> {
  const { signal: abort } = current.controller;
  const source = current.revision.project;
  const validated = await engine.validate(source, { signal: abort });
  if (!validated.ok) return publish(current, validated, true);
  const isAssigned = current.revision.origin.assignment !== undefined;
  const found =
    isAssigned && validated.outline ? declaredOnly(validated.outline) : validated.outline;
  settleUnticked(current.revision, found);
  const options = completeOptions(source, found, choices.value.unticked);
  const checked = {
    revision: current.revision,
    project: { ...source, options },
    departures: departuresOf(source, found),
    unchecked: isAssigned ? [] : leftOut(options, found),
  };
  current.basis = checked;
  batch(() => {
    outline.value = found;
    basis.value = checked;
    if (!concealment.value) return;
    report.value = undefined;
    running.value = false;
  });
  if (concealment.value) return;
  current.job = openSearch(current, checked);
  await search(current, current.job, budgets);
}

function begin(budgets: number[], delay: number): void {
  clearTimeout(typingTimer);
  attempt?.controller.abort();
  const current: Attempt = {
    revision: revision.peek(),
    controller: new AbortController(),
    stopped: false,
    extraBudget: FIRST_EXTRA_BUDGET,
  };
  attempt = current;
  batch(() => {
    running.value = true;
    simulating.value = false;
    solving.value = false;
    progress.value = undefined;
  });
  typingTimer = setTimeout(
    () => launch(() => check(current, budgets), current.controller.signal),
    delay,
  );
}

export function checkNow(): void {
  const hasNothingToAdd = concealment.value && basis.value?.revision === revision.value;
  if (isOpen.value && !hasNothingToAdd) begin(BUDGETS_WHEN_ASKED, 0);
}

export function stop(): void {
  if (!attempt || !running.value) return;
  if (simulating.value) {
    attempt.simulation?.abort();
    endSimulation();
    return;
  }
  attempt.stopped = true;
  if (attempt.job) {
    attempt.job.pause();
    return;
  }
  clearTimeout(typingTimer);
  attempt.controller.abort();
  publish(attempt, stoppedEarly(), true);
}

/** Resumes the same search, or repeats one that had to be ended, for four times as long. */
export function keepGoing(): void {
  const current = attempt;
  if (!current?.basis) {
    checkNow();
    return;
  }
  if (!current.job) progress.value = undefined;
  current.job ??= openSearch(current, current.basis);
  const { job } = current;
  const budget = current.extraBudget;
  current.extraBudget *= 4;
  current.stopped = false;
  running.value = true;
  launch(() => search(current, job, [budget]), current.controller.signal);
}

/** Random runs can break an invariant or find a deadlock that a search was too slow to reach. */
export const canSimulate = computed(() => {
  const { result, basis: checked } = report.value ?? {};
  if (!isFinished.value || !checked || result?.verdict !== 'UNDETERMINED') return false;
  const { invariant = [], deadlock } = checked.project.options;
  if (!result.ok) return invariant.length > 0 || deadlock === true;
  return !result.exhaustive && (Object.keys(result.invariants).length > 0 || !!result.deadlock);
});

function endSimulation(): void {
  batch(() => {
    running.value = false;
    simulating.value = false;
  });
}

/** Tries random runs with a new seed. A paused search is kept, and can still be resumed. */
export function simulate(): void {
  const [current, before] = [attempt, report.value];
  if (!current?.basis || !before || !canSimulate.value) return;
  current.simulation = new AbortController();
  const abort = AbortSignal.any([current.controller.signal, current.simulation.signal]);
  const command = commands.simulate(current.basis.project, Math.floor(Math.random() * SEEDS));
  const job = searches.open(command, {
    signal: abort,
    onProgress(figures) {
      progress.value = figures;
    },
  });
  batch(() => {
    running.value = true;
    simulating.value = true;
    progress.value = undefined;
  });
  launch(async () => {
    const halt = await job.run().catch(crashFailure);
    abort.throwIfAborted();
    let result: CheckResult | Failure = failure('UNDETERMINED', 'The simulation was stopped.');
    if ('ok' in halt) result = halt;
    else if (halt.kind === 'done') result = parseResult(halt.outcome.stdout, halt.outcome.stderr);
    const resumable = before.resumable && result.verdict === 'UNDETERMINED';
    batch(() => {
      report.value = { ...before, args: command.args, result, resumable };
      endSimulation();
    });
  }, abort);
}

export function startChecking(): void {
  revision.subscribe(({ cause }) => {
    if (cause === 'typed') {
      begin(BUDGETS_WHILE_TYPING, TYPING_PAUSE_MILLISECONDS);
      return;
    }
    if (cause === 'opened') {
      report.value = undefined;
      outline.value = undefined;
      basis.value = undefined;
    }
    checkNow();
  });
}

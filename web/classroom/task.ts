// The exercise that is open in the panes: its answer, which follows what the student does, and
// its checklist, which follows the answer.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { sameValue } from '../../wasm/shared/itf';
import type { Project } from '../../wasm/shared/project';
import { resource } from '../platform/resource';
import { spellsNotice } from '../project/spells';
import { basis } from '../state/checking';
import { notify } from '../state/notices';
import { openAssignment } from '../state/opening';
import { showTrace, trace, traces } from '../state/player';
import { narrow } from '../state/preferences';
import { dialog, sheet as openSheet } from '../state/screen';
import { type Assignment, origin, project, revise } from '../state/workspace';
import { isFailure, isRun, loopOf, openSteps } from '../trace/trace';
import { type Check, type Grade, grade } from './commands';
import { type Answer, type Exercise, projectOf, spellsAdded } from './documents';
import { followRanges } from './locks';
import type { Work } from './progress';
import { addressOf, type Sheet } from './sheets';
import { recordWork, workOn } from './work';

const SETTLE_MILLISECONDS = 300;

export interface Task {
  sheet: Sheet;
  exercise: Exercise;
  /** The variant on show in place of the exercise's own spec. */
  variant?: number;
  /** Whether the answer is the run on show, which the checker must then not supply. */
  isByHand: boolean;
  assignment: Assignment;
  /** Changes whenever the card's fields must start again from the stored answer. */
  visit: number;
}

const opened = signal<Task>();
export const task = computed(() =>
  opened.value?.assignment === origin.value.assignment ? opened.value : undefined,
);

export const work = computed(() => task.value && workOn(task.value.sheet, task.value.exercise));

/** The stored answer that the panes started from, or has itself written. */
let knownAnswer: string | undefined;
let visits = 0;

function storedAnswer({ sheet, exercise }: Pick<Task, 'sheet' | 'exercise'>): string | undefined {
  return JSON.stringify(workOn(sheet, exercise).answer);
}

function record(current: Task, changes: Partial<Work>): void {
  recordWork(current.sheet, current.exercise, changes);
  if ('answer' in changes) knownAnswer = storedAnswer(current);
}

export function updateWork(changes: Partial<Work>): void {
  if (task.value) record(task.value, changes);
}

function concealmentOf({ kind, inductive }: Exercise, isByHand: boolean, shown: Project) {
  if (isByHand && kind === 'break') return 'The checker waits until you have found a run yourself.';
  if (isByHand) return 'The checker waits until you have committed to a verdict.';
  const awaitsInvariant = kind === 'invariant' && !inductive && !shown.options['no-goal'];
  return awaitsInvariant ? 'The checker waits for your invariant.' : undefined;
}

function show(sheet: Sheet, exercise: Exercise, variant: number | undefined, visit: number): void {
  const { kind, files, entry, editable = [] } = exercise;
  const { answer, solved, revealed } = workOn(sheet, exercise);
  const isByHand = kind === 'break' ? !revealed : kind === 'predict' && !answer?.verdict;
  const assignment: Assignment = {
    editable: (text) => followRanges(files[entry] ?? '', editable, text),
    concealment: (shown) => concealmentOf(exercise, isByHand, shown),
  };
  const shown = projectOf(exercise, answer, variant);
  const run = isByHand ? (solved ?? answer) : undefined;
  const loop = run?.loop === undefined ? undefined : { index: run.loop };
  const shared = run?.trace && { project: shown, trace: run.trace, loop, step: run.trace.length };
  const wasOpen = task.value?.exercise === exercise;
  batch(() => {
    if (!openAssignment(shown, { assignment, byHand: isByHand, shared })) return;
    opened.value = { sheet, exercise, variant, isByHand, assignment, visit };
    knownAnswer = storedAnswer({ sheet, exercise });
    history.replaceState(null, '', addressOf(sheet, exercise));
    if (narrow.value && !wasOpen) openSheet.value = 'task';
    const added = wasOpen ? [] : spellsAdded(exercise, shown);
    if (added.length > 0) notify(spellsNotice('exercise', added));
  });
}

export function openTask(sheet: Sheet, exercise: Exercise): void {
  show(sheet, exercise, undefined, ++visits);
}

/** After an import, or work in another tab. The next edit here would otherwise overwrite that. */
export function followStoredAnswer(): void {
  const current = task.value;
  if (!current || storedAnswer(current) === knownAnswer) return;
  const [openDialog, openPanel] = [dialog.value, openSheet.value];
  batch(() => {
    show(current.sheet, current.exercise, current.variant, ++visits);
    dialog.value = openDialog;
    openSheet.value = openPanel;
  });
}

addEventListener('storage', followStoredAnswer);

/** Leaves what is open behind in the history. */
export function goToTask(sheet: Sheet, exercise: Exercise): void {
  history.pushState(null, '', location.href);
  openTask(sheet, exercise);
}

export function showVariant(variant: number | undefined): void {
  if (task.value) show(task.value.sheet, task.value.exercise, variant, task.value.visit);
}

/** Plays the counterexample behind a check that failed, or that caught a variant's bug. */
export function playCheck({ variant }: Check): void {
  const failure = traces.value.find((each) => isFailure(each) || each.ending?.kind === 'deadlock');
  if (variant !== task.value?.variant || !failure) showVariant(variant);
  else showTrace(failure.id, 'play');
  openSheet.value = undefined;
}

export function setInvariant(invariant: string): void {
  const current = task.value;
  if (!current) return;
  record(current, { answer: { invariant } });
  const { options } = projectOf(current.exercise, { invariant }, current.variant);
  revise({ options }, 'changed');
}

export function startAgain(): void {
  updateWork({ answer: undefined });
  showVariant(undefined);
}

export function revealCounterexample(): void {
  updateWork({ revealed: true });
  showVariant(undefined);
}

/** The run on show, if it is the student's own. */
export const ownRun = computed(() => {
  const shown = trace.value;
  const isOurs = task.value?.isByHand && shown?.project === basis.value?.project;
  return isOurs && isRun(shown) ? shown : undefined;
});

/** The states that the run could go back to for ever: those like its last, and that one itself. */
export const loopStarts = computed(() => {
  const steps = ownRun.value?.steps ?? [];
  return steps.flatMap(({ state }, at) => (sameValue(state, steps.at(-1)?.state) ? at : []));
});

const chosenLoop = signal<{ steps: unknown; start: number | undefined }>();

export const loopStart = computed(() =>
  chosenLoop.value && chosenLoop.value.steps === ownRun.value?.steps
    ? chosenLoop.value.start
    : loopOf(ownRun.value)?.start,
);

export function chooseLoop(start: number | undefined): void {
  chosenLoop.value = { steps: ownRun.value?.steps, start };
}

const runAsAnswer = computed((): Answer | undefined => {
  const [run, start] = [ownRun.value, loopStart.value];
  if (!run) return undefined;
  const ending = { kind: 'loop', property: '', sentence: '', advice: undefined } as const;
  const steps =
    start === undefined ? run.steps : openSteps({ ...run, ending: { ...ending, start } });
  return {
    trace: steps.map(({ state, label, args, picks }) => ({ state, label, args, picks })),
    loop: start,
  };
});

export function commit(verdict: 'PROVED' | 'REFUTED'): void {
  updateWork({ answer: verdict === 'PROVED' ? { verdict } : { ...runAsAnswer.value, verdict } });
  showVariant(undefined);
}

/** Only a change to what is on show is an attempt: opening an exercise stores nothing. */
let onShow: { task: Task; answer: string } | undefined;

effect(() => {
  const current = task.value;
  if (!current) return;
  const { kind, entry } = current.exercise;
  const answer = kind === 'fix' ? { text: project.value.files[entry] } : runAsAnswer.value;
  if (!answer) return;
  const before = onShow;
  onShow = { task: current, answer: JSON.stringify(answer) };
  if (before?.task !== current || before.answer === onShow.answer) return;
  // Another tab may have committed to a verdict.
  untracked(() => work.value?.answer?.verdict || record(current, { answer }));
});

/** As text, so that an equal answer is not judged twice. */
const answerJson = computed(() => {
  const current = task.value;
  if (current?.exercise.kind === 'fix') {
    return JSON.stringify({ text: project.value.files[current.exercise.entry] });
  }
  const { answer, solved } = work.value ?? {};
  if (current?.isByHand) return JSON.stringify(runAsAnswer.value ?? {});
  return JSON.stringify((current?.exercise.kind === 'break' ? solved : answer) ?? {});
});

/** A check that ran out of time may pass on another try. */
function failsForGood(result: Grade | string): boolean {
  if (typeof result === 'string' || result.passed) return false;
  return !result.checks.some(({ cut_short }) => cut_short);
}

/** Before a prediction is made, only its run is judged, which tells nothing of the verdict. */
export const checklist = resource(() => {
  const current = task.value;
  if (!current) return undefined;
  const answer: Answer = JSON.parse(answerJson.value);
  const isPending = current.isByHand && current.exercise.kind === 'predict';
  const exercise: Exercise = isPending ? { ...current.exercise, kind: 'break' } : current.exercise;
  return async (abort) => {
    const result = await grade(exercise, answer, abort);
    abort.throwIfAborted();
    const { solved } = work.value ?? {};
    const best = solved?.trace?.length ?? Infinity;
    const passed = typeof result !== 'string' && result.passed && !isPending;
    if (passed && (answer.trace?.length ?? 0) <= best) record(current, { solved: answer });
    // What an earlier Statewalk passed may fail here, and would then fail in marking too.
    const isOverturned = failsForGood(result) && JSON.stringify(solved) === JSON.stringify(answer);
    if (isOverturned && !isPending) record(current, { answer, solved: undefined });
    return result;
  };
}, SETTLE_MILLISECONDS);

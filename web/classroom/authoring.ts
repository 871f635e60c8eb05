// Making an exercise of a spec.

import type { Project } from '../../wasm/shared/project';
import { engine } from '../engine/client';
import { supports } from '../languages/languages';
import { checkedProject } from '../state/checking';
import { notify } from '../state/notices';
import { concealment } from '../state/workspace';
import { tracesOfResult } from '../trace/trace';
import { grade } from './commands';
import {
  type Answer,
  type Demands,
  type Exercise,
  projectOf,
  slugOf,
  type Variant,
} from './documents';
import { carryEdits } from './locks';
import { review } from './marking';
import { showPanel } from './panels';
import { trialSheet } from './sheets';
import { ownExercises, storeExercise, takenIds } from './storage';
import { goToTask, task } from './task';
import { beginTrial } from './work';

/** The engine refuses any other in an exercise. */
const EXERCISE_OPTIONS = [
  ...['main', 'init', 'step', 'const', 'int-bound', 'invariant', 'temporal', 'goal', 'deadlock'],
  ...['order', 'engine', 'max-steps', 'max-states', 'inductive-invariant'],
];

export function makeExercise(): void {
  // The panes hold an answer to an open exercise, which the next must not give away.
  const answered = (task.value ?? review.value)?.exercise;
  const checked = answered ? projectOf(answered) : checkedProject.value;
  if (concealment.value) {
    notify('The open spec is an exercise that is still to be answered. Open another.');
    return;
  }
  if (!checked) {
    notify('An exercise needs a spec without errors. Open one, or correct this one.');
    return;
  }
  if (supports(checked, 'configuration')) {
    notify('An exercise is made from a Quint or JSON spec, and this one is TLA+.');
    return;
  }
  const given = Object.entries(checked.options);
  const options = Object.fromEntries(given.filter(([flag]) => EXERCISE_OPTIONS.includes(flag)));
  const blank = { id: '', title: '', prompt: '', hints: [], standalone: true };
  showPanel({ name: 'author', exercise: { ...blank, kind: 'fix', ...checked, options } });
}

/** What was typed for another kind of exercise, or left empty, is dropped. */
function tidy(draft: Exercise): Exercise {
  const { kind } = draft;
  const filled = (lines: string[] = []) => lines.map((line) => line.trim()).filter(Boolean);
  const variant = ({ name, files, options, reachable }: Variant) => {
    const goals = kind === 'fix' ? filled(reachable) : [];
    // A repair takes the place of the entry file.
    const { [draft.entry]: _, ...imported } = files ?? {};
    return {
      name,
      files: kind === 'fix' && files ? imported : files,
      options: { ...options, const: filled(options?.const) },
      reachable: goals.length > 0 ? goals : undefined,
    };
  };
  const demands = ({ reachable, variants }: Demands) => ({
    reachable: kind === 'fix' ? filled(reachable) : undefined,
    variants: kind === 'fix' || kind === 'invariant' ? variants?.map(variant) : undefined,
  });
  const taken = takenIds();
  let id = draft.id || slugOf(draft.title);
  for (let count = 2; !draft.id && taken.includes(id); count++) {
    id = `${slugOf(draft.title)}-${count}`;
  }
  const options = { ...draft.options };
  // Either would be the answer, or point at it.
  if (kind === 'invariant') options['inductive-invariant'] = undefined;
  if (kind === 'invariant' && !draft.inductive) options.invariant = undefined;
  return {
    ...draft,
    id,
    title: draft.title.trim(),
    hints: draft.hints.filter((hint) => hint.trim()),
    options,
    editable: kind === 'fix' ? (draft.editable ?? []) : undefined,
    inductive: (kind === 'invariant' && draft.inductive) || undefined,
    par: undefined,
    ...demands(draft),
    private: demands(draft.private ?? {}),
  };
}

/** The steps of a shortest counterexample, if there is one. A lasso's length is no par. */
async function parOf(spec: Project, signal: AbortSignal): Promise<number | string | undefined> {
  const result = await engine.check(spec, { signal });
  if (!result.ok) return result.error;
  if (result.verdict !== 'REFUTED') return `There is nothing to break: it is ${result.verdict}.`;
  const runs = tracesOfResult(spec, result);
  if (runs.some(({ ending }) => ending?.kind === 'loop')) return undefined;
  return Math.min(...runs.map(({ steps }) => steps.length - 1));
}

/** The teacher's answer to the exercise as it was, with a repair moved into the edited spec. */
function earlierSolution({ id, files, entry, editable = [] }: Exercise): Answer | undefined {
  const before = ownExercises().find((exercise) => exercise.id === id);
  const answer = before?.private?.solution ?? before?.private?.earlier;
  if (!before || answer?.text === undefined) return answer;
  const from = { text: before.files[before.entry] ?? '', ranges: before.editable ?? [] };
  const to = { text: files[entry] ?? '', ranges: editable };
  return { text: carryEdits(from, to, answer.text) ?? answer.text };
}

/** Saves the exercise, and opens it to be solved or tried. Returns why not, if it cannot. */
export async function tryOut(draft: Exercise, signal: AbortSignal): Promise<string | undefined> {
  const exercise = tidy(draft);
  const { kind, files, entry } = exercise;
  if (!exercise.title) return 'It needs a title.';
  if (exercise.editable?.length === 0) return 'Tick the lines that students may edit.';
  const lazy = { text: files[entry], invariant: 'true' };
  const result = await grade(exercise, lazy, signal, 'teacher');
  if (typeof result === 'string') return result;
  if (result.passed && kind === 'fix') return 'There is nothing to fix: the spec passes as it is.';
  if (result.passed) return 'The invariant `true` passes already.';
  if (kind === 'break') {
    const par = await parOf(projectOf(exercise), signal);
    if (typeof par === 'string') return par;
    exercise.par = par;
  }
  const earlier = earlierSolution(exercise);
  const regraded = earlier && (await grade(exercise, earlier, signal));
  const stillSolves = typeof regraded === 'object' && regraded.passed;
  exercise.private = {
    ...exercise.private,
    ...(stillSolves ? { solution: earlier } : { earlier }),
  };
  storeExercise(exercise);
  beginTrial(exercise);
  goToTask(trialSheet(exercise), exercise);
  return undefined;
}

/** The first of the exercises in which students can read the teacher's answer to this one. */
export function exerciseRevealing(solved: Exercise, given: Exercise[]): Exercise | undefined {
  const squeeze = (text: string) => text.replace(/\s+/g, '');
  const { invariant, text } = solved.private?.solution ?? {};
  const solution = squeeze(invariant ?? text ?? '');
  const textsOf = ({ files = {}, options }: Variant | Exercise) => [
    ...Object.values(files),
    ...(options?.invariant ?? []),
  ];
  const spellsOut = (exercise: Exercise) =>
    [exercise, ...(exercise.variants ?? [])]
      .flatMap(textsOf)
      .some((each) => squeeze(each).includes(solution));
  return solution ? given.find(spellsOut) : undefined;
}

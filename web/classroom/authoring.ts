// Making an exercise of a spec.

import type { Project } from '../../wasm/shared/project';
import { engine } from '../engine/client';
import { checkedProject } from '../model/checking';
import { notify } from '../model/notices';
import { concealment } from '../model/workspace';
import { tracesOfResult } from '../trace/trace';
import { type Demands, type Exercise, projectOf, slugOf, type Variant } from './documents';
import { grade } from './judge';
import { showPanel } from './panels';
import { trialSheet } from './sheets';
import { shelve, takenIds } from './storage';
import { beginTrial, goToTask } from './task';

/** The engine refuses any other in an exercise. */
const EXERCISE_OPTIONS = [
  ...['main', 'init', 'step', 'const', 'int-bound', 'invariant', 'temporal', 'goal', 'deadlock'],
  ...['engine', 'max-steps', 'max-states', 'inductive-invariant'],
];

export function makeExercise(): void {
  const checked = checkedProject.value;
  if (concealment.value) {
    notify('The open spec is an exercise that is still to be answered. Open another.');
    return;
  }
  if (!checked) {
    notify('An exercise needs a spec without errors. Open one, or correct this one.');
    return;
  }
  const given = Object.entries(checked.options);
  const options = Object.fromEntries(given.filter(([flag]) => EXERCISE_OPTIONS.includes(flag)));
  const blank = { id: '', title: '', prompt: '', hints: [] };
  showPanel({ name: 'author', exercise: { ...blank, kind: 'fix', ...checked, options } });
}

/** What was typed for another kind of exercise, or left empty, is dropped. */
function tidy(draft: Exercise): Exercise {
  const { kind } = draft;
  const filled = (lines: string[] = []) => lines.map((line) => line.trim()).filter(Boolean);
  const variant = ({ name, files, options }: Variant) => ({
    name,
    files,
    options: { ...options, const: filled(options?.const) },
  });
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

/** Saves the exercise unsolved, and opens it to be solved. Returns why not, if it cannot. */
export async function tryOut(draft: Exercise, signal: AbortSignal): Promise<string | undefined> {
  const exercise = tidy(draft);
  const { kind, files, entry } = exercise;
  if (!exercise.title) return 'It needs a title.';
  if (exercise.editable?.length === 0) return 'Tick the lines that students may edit.';
  const lazy = { text: files[entry], invariant: 'true' };
  const result = await grade(exercise, lazy, signal);
  if (typeof result === 'string') return result;
  if (result.passed && kind === 'fix') return 'There is nothing to fix: the spec passes as it is.';
  if (result.passed) return 'The invariant `true` passes already.';
  if (kind === 'break') {
    const par = await parOf(projectOf(exercise), signal);
    if (typeof par === 'string') return par;
    exercise.par = par;
  }
  shelve(exercise);
  beginTrial(draft);
  goToTask(trialSheet(exercise), exercise);
  return undefined;
}

/** Whether what students get spells out the teacher's invariant. */
export function showsSolution(exercise: Exercise): boolean {
  const squeeze = (text: string) => text.replace(/\s+/g, '');
  const solution = squeeze(exercise.private?.solution?.invariant ?? '');
  const specs = [exercise, ...(exercise.variants ?? [])];
  const texts = specs.flatMap(({ files }) => Object.values(files ?? {}));
  return solution !== '' && texts.some((text) => squeeze(text).includes(solution));
}

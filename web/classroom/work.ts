// Where the work on an exercise is kept: a student's among their progress, and a teacher's solution
// with their exercise.

import { signal } from '@preact/signals';
import { BadInput } from '../../wasm/shared/input';
import {
  type Answer,
  type Exercise,
  readDocument,
  readExercise,
  readWorksheet,
  unsolved,
  type Worksheet,
} from './documents';
import { checksKey, questionKey, worksheetKey } from './identity';
import { followRanges } from './locks';
import type { Work } from './progress';
import type { Sheet } from './sheets';
import {
  ownExercises,
  progress,
  rememberSheet,
  storeExercise,
  visitedSheets,
  writes,
} from './storage';

const NO_WORK: Work = { hints: 0, savedAt: 0 };

/** A teacher's attempt, which is no part of anyone's progress. */
const trial = signal<{ id: string; work: Work }>();

/** A teacher may reorder a worksheet, or add to it, so its exercises each have their own. */
function keyOf({ source, key }: Sheet, exercise: Exercise): string {
  return source === 'link' ? questionKey(exercise) : key;
}

export function workOn(sheet: Sheet, exercise: Exercise): Work {
  writes.value;
  if (sheet.source === 'trial') return trial.value?.id === exercise.id ? trial.value.work : NO_WORK;
  const work = progress.read(keyOf(sheet, exercise), exercise.id);
  if (!work.checks || work.checks === checksKey(exercise)) return work;
  return { ...work, answer: work.answer ?? work.solved, solved: undefined };
}

/** Unless the exercise has been edited or deleted since its trial began. */
function keepSolution(tried: Exercise, solution: Answer): void {
  const kept = ownExercises().find(({ id }) => id === tried.id);
  const keysOf = (exercise: Exercise) =>
    [
      questionKey(exercise),
      checksKey(exercise),
      checksKey({ ...exercise, ...exercise.private }),
    ].join();
  if (!kept || keysOf(kept) !== keysOf(readExercise(tried))) return;
  storeExercise({ ...kept, private: { ...unsolved(kept).private, solution } });
}

export function recordWork(sheet: Sheet, exercise: Exercise, changes: Partial<Work>): void {
  if (sheet.source === 'trial') {
    trial.value = { id: exercise.id, work: { ...workOn(sheet, exercise), ...changes } };
    if (changes.solved) keepSolution(exercise, changes.solved);
    return;
  }
  const checks = changes.solved ? { checks: checksKey(exercise) } : {};
  progress.update(keyOf(sheet, exercise), exercise.id, { ...changes, ...checks });
  const { key, title, address, source, student } = sheet;
  if (source === 'link') rememberSheet(key, title, address);
  if (source === 'lab') rememberSheet(key, `${title}: ${student}`, address);
}

/** A repair that changes a locked line could not be edited at all. */
export function beginTrial({ id, files, entry, editable = [], private: own }: Exercise): void {
  const kept = own?.solution ?? own?.earlier;
  const fits = kept?.text === undefined || followRanges(files[entry] ?? '', editable, kept.text);
  const answer = kept && fits ? { ...kept, verdict: undefined } : undefined;
  trial.value = { id, work: { ...NO_WORK, answer } };
}

function spreadProgress(worksheet: Worksheet): void {
  const key = worksheetKey(worksheet);
  for (const exercise of worksheet.exercises) {
    progress.move(key, questionKey(exercise), exercise.id, checksKey(exercise));
  }
}

/**
 * Progress that is stored under the key of a whole worksheet moves to its exercises' own keys: that
 * of this one, and of every other that was worked on, which may be an earlier form of it.
 */
export async function migrateProgress(open: Sheet | undefined): Promise<void> {
  if (open?.source === 'link') spreadProgress(open);
  for (const { key, address } of visitedSheets()) {
    if (!address.startsWith('#class') || !progress.holdsAny(key)) continue;
    try {
      spreadProgress(readWorksheet(await readDocument(address)));
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
    }
  }
}

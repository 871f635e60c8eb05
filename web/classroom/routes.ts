// The classroom's addresses and files.

import { plural } from '../../wasm/shared/format';
import { BadInput } from '../../wasm/shared/input';
import { notify } from '../state/notices';
import { openHome } from '../state/opening';
import { dialog } from '../state/screen';
import { requireMarkable, UnsoundExercise } from './commands';
import { readDocument, readWorksheet, type Worksheet } from './documents';
import { addFiles, addSubmissions, submissions } from './marking';
import { type Panel, panel, showPanel } from './panels';
import { readRecipe } from './recipe';
import { labSheet, linkSheet, loadCourse, practiceSheet, type Sheet, trialSheet } from './sheets';
import { ownExercises, progress, storeExercise, takenIds } from './storage';
import { followStoredAnswer, goToTask, openTask, task } from './task';
import { beginTrial, migrateProgress, workOn } from './work';

function firstUnsolved(sheet: Sheet) {
  return sheet.exercises.find((each) => !workOn(sheet, each).solved) ?? sheet.exercises[0];
}

async function resumedSheet(worksheet: Worksheet): Promise<Sheet> {
  const sheet = await linkSheet(worksheet);
  await migrateProgress(sheet);
  return sheet;
}

async function resolve(parameters: URLSearchParams, signal: AbortSignal): Promise<Sheet | Panel> {
  const [[route = '', value = ''] = []] = parameters;
  switch (route) {
    case 'course':
      return value ? loadCourse() : { name: route };
    case 'practice':
      return value ? practiceSheet(readRecipe(parameters), value, signal) : { name: route };
    case 'teach':
    case 'mark':
      return { name: route };
    case 'lab': {
      const [recipe, student] = [readRecipe(parameters), parameters.get('student')];
      return student
        ? labSheet(recipe, value, student, signal)
        : { name: 'enrol', lab: value, recipe };
    }
    case 'trial': {
      const exercise = ownExercises().find(({ id }) => id === value);
      if (!exercise) throw new BadInput('It is not in this browser. Ask for the students’ link.');
      beginTrial(exercise);
      return trialSheet(exercise);
    }
    default: {
      const text = `#${route}=${value}`;
      const json = await readDocument(text);
      if (json.statewalk !== 'hand-in') return resumedSheet(readWorksheet(json));
      if (!submissions.value.some((submission) => submission.text === text))
        addSubmissions([{ source: 'link', text }]);
      return { name: 'mark' };
    }
  }
}

export async function visit(fragment: string, signal: AbortSignal): Promise<void> {
  const parameters = new URLSearchParams(fragment);
  const found = await resolve(parameters, signal);
  if (signal.aborted) return;
  if ('name' in found) {
    await openHome();
    showPanel(found);
    return;
  }
  const id = parameters.get('course') ?? parameters.get('at');
  const exercise = id ? found.exercises.find((each) => each.id === id) : firstUnsolved(found);
  if (!exercise) throw new BadInput(`It has no exercise named “${id}”.`);
  openTask(found, exercise);
}

/** What the page cannot read would be lost from the next copy. A faulty check can be mended here. */
async function requireWellWritten(teachersCopy: string): Promise<void> {
  try {
    await requireMarkable(teachersCopy, new AbortController().signal);
  } catch (error) {
    if (!(error instanceof UnsoundExercise)) throw error;
    notify(error.message);
  }
}

/** A teacher's copy also goes among their exercises, unless one there has its id. */
export async function openDocument(source: string, text: string): Promise<void> {
  const json = await readDocument(text);
  if (json.statewalk === 'progress') {
    const count = progress.import(json);
    await migrateProgress(task.value?.sheet);
    followStoredAnswer();
    notify(`Progress in ${plural(count, 'exercise')} has been added.`);
  } else if (json.statewalk === 'hand-in') {
    addSubmissions([{ source, text }]);
    showPanel({ name: 'mark' });
  } else {
    const worksheet = readWorksheet(json);
    const solved = worksheet.exercises.filter((exercise) => exercise.private?.solution);
    if (solved.length > 0) await requireWellWritten(text);
    const taken = takenIds();
    for (const exercise of solved) if (!taken.includes(exercise.id)) storeExercise(exercise);
    const clashes = solved.filter(({ id }) => taken.includes(id)).map(({ id }) => id);
    if (clashes.length > 0) notify(`Your own ${clashes.join(', ')} stayed as they were.`);
    const sheet = await resumedSheet(worksheet);
    const exercise = firstUnsolved(sheet);
    if (solved.length > 0) showPanel({ name: 'teach' });
    else if (exercise) goToTask(sheet, exercise);
  }
}

/** While the Mark page is open, whatever is dropped is a hand-in. */
export function claimsFiles(files: File[]): boolean {
  const isMarking = dialog.value === 'classroom' && panel.value.name === 'mark';
  if (isMarking) void addFiles(files);
  return isMarking;
}

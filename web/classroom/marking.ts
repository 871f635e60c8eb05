// The Mark page: the teacher's copy, the hand-ins, and their marks. Nothing here is stored.

import { batch, computed, signal } from '@preact/signals';
import { BadInput, isString } from '../../wasm/shared/input';
import { MAX_PROJECT_BYTES } from '../../wasm/shared/project';
import { resource } from '../platform/resource';
import { spellsNotice } from '../project/spells';
import { notify, notifyBadInput } from '../state/notices';
import { openAssignment } from '../state/opening';
import { readText } from '../state/reading';
import { type Assignment, origin } from '../state/workspace';
import { type Grade, type Marks, mark, type Row, type Submission } from './commands';
import {
  type Answer,
  type Exercise,
  projectOf,
  readDocument,
  readHandIn,
  readWorksheet,
  spellsAdded,
  type Worksheet,
  worksheetJson,
} from './documents';
import { questionKey } from './identity';
import { type Recipe, readRecipe, tidyName } from './recipe';
import { labSheet, loadCourse, practiceSheet } from './sheets';
import { ownExercises } from './storage';

/** What hand-ins are marked against: one worksheet, or the recipe of each student's own. */
export type MarkingKey =
  | { worksheet: Worksheet /** As it was written, mistakes included. */; text: string }
  | { lab: string; recipe: Recipe };

export const markingKey = signal<MarkingKey>();
export const submissions = signal<Submission[]>([]);
export const secondsForCheck = signal(5);
export const markedSoFar = signal(0);

export function markingKeyOf(worksheet: Worksheet): MarkingKey {
  return { worksheet, text: worksheetJson({ ...worksheet, copy: 'teacher' }) };
}

/** A students' copy that does not say so is known by the private checks that this browser has. */
function isStudentsCopy({ copy, exercises }: Worksheet): boolean {
  const guarded = ownExercises()
    .filter(({ private: own }) => own?.reachable?.length || own?.variants?.length)
    .map(questionKey);
  const isStripped = (exercise: Exercise) =>
    !exercise.private && guarded.includes(questionKey(exercise));
  return copy === 'students' || exercises.some(isStripped);
}

/** From a teacher's copy, or from the address of the course or of generated tasks. */
async function readMarkingKey(text: string): Promise<MarkingKey> {
  const fragment = text.trimStart().startsWith('{') ? '' : text.trim().replace(/^[^#]*#/, '');
  const parameters = new URLSearchParams(fragment);
  const [lab, seed] = [parameters.get('lab'), parameters.get('practice')];
  const { signal: never } = new AbortController();
  if (lab !== null) return { lab, recipe: readRecipe(parameters) };
  if (parameters.has('course')) return markingKeyOf(await loadCourse());
  if (seed !== null) return markingKeyOf(await practiceSheet(readRecipe(parameters), seed, never));
  const worksheet = readWorksheet(await readDocument(text));
  if (isStudentsCopy(worksheet)) {
    throw new BadInput(
      'It is the students’ copy, which has none of the private checks. Choose the teacher’s copy.',
    );
  }
  return { worksheet, text };
}

/** Each gets a source of its own. */
export function addSubmissions(added: Submission[]): void {
  const all = [...submissions.value];
  const sources = new Set(all.map(({ source }) => source));
  for (const { source, text } of added) {
    // The source goes on a command line.
    const stem = source.replace(/^[-<_]/, './$&');
    let [unique, count] = [stem, 1];
    while (sources.has(unique)) unique = `${stem} (${++count})`;
    sources.add(unique);
    all.push({ source: unique, text });
  }
  submissions.value = all;
}

/** The one hand-in of a row. */
function submissionOf({ source, excerpt }: Row): Submission {
  const text =
    excerpt ?? submissions.value.find((submission) => submission.source === source)?.text ?? '';
  return { source, text };
}

export function keepOnly(rows: Row[]): void {
  submissions.value = rows.map(submissionOf);
}

async function submissionOfFile(file: File): Promise<Submission> {
  // One byte over the limit is enough for the engine to say that the file is too large.
  const bytes = async () =>
    new Uint8Array(await file.slice(0, MAX_PROJECT_BYTES + 1).arrayBuffer());
  const text = await readText(file).catch(() => bytes().catch(() => ''));
  return { source: file.name, text };
}

/** Every file gets a row, even one that cannot be read. */
export async function addFiles(files: File[]): Promise<void> {
  const added = await Promise.all(files.map(submissionOfFile));
  // Students' files come in with the rest, so none of them may replace the teacher's copy.
  const isCopy = (submission: Submission): submission is Submission & { text: string } =>
    isString(submission.text) && /"statewalk"\s*:\s*"(worksheet|exercise)"/.test(submission.text);
  const copies = markingKey.value ? [] : added.filter(isCopy);
  const copy = copies.length === 1 ? copies[0] : undefined;
  addSubmissions(added.filter((submission) => submission !== copy));
  if (copy) await chooseMarkingKey(copy.text);
}

export async function chooseMarkingKey(text: string | Promise<string>): Promise<void> {
  try {
    markingKey.value = await readMarkingKey(await text);
  } catch (error) {
    notifyBadInput('That cannot be marked against.', error);
  }
}

async function handInOf({ text }: Submission) {
  try {
    return isString(text) ? readHandIn(await readDocument(text)) : undefined;
  } catch (error) {
    if (error instanceof BadInput) return undefined;
    throw error;
  }
}

async function worksheetFor(chosen: MarkingKey, name: string, abort: AbortSignal) {
  return 'lab' in chosen ? labSheet(chosen.recipe, chosen.lab, name, abort) : chosen.worksheet;
}

/** Each student's tasks are made again from their name. They differ, so there are no groups. */
async function markLab(chosen: MarkingKey, all: Submission[], seconds: number, abort: AbortSignal) {
  // Anyone's tasks will do to find whose the hand-ins are, and to say that one is unreadable.
  const markAs = async (name: string | null | undefined, theirs: Submission[]) => {
    const worksheet = await worksheetFor(chosen, tidyName(name ?? '') || 'nobody', abort);
    return mark(worksheetJson(worksheet), theirs, seconds, { signal: abort });
  };
  const { rows } = await markAs(null, all);
  const byStudent = new Map<number, Row[]>();
  for (const [position, row] of rows.entries()) {
    const first = row.duplicate_of ?? position;
    byStudent.set(first, [...(byStudent.get(first) ?? []), row]);
  }
  let total: Marks | undefined;
  for (const theirs of byStudent.values()) {
    const marks = await markAs(theirs[0]?.name, theirs.map(submissionOf));
    const csv = total ? total.csv + marks.csv.slice(marks.csv.indexOf('\r\n') + 2) : marks.csv;
    const marked = marks.rows.map((row, at) => ({ ...row, excerpt: theirs[at]?.excerpt }));
    total = { ...marks, rows: [...(total?.rows ?? []), ...marked], groups: [], csv };
    markedSoFar.value = total.rows.length;
  }
  return total;
}

/** The marks, or why there can be none, which a teacher's copy shows before any hand-in comes. */
export const marks = resource(() => {
  const [chosen, all, seconds] = [markingKey.value, submissions.value, secondsForCheck.value];
  if (!chosen || ('lab' in chosen && all.length === 0)) return undefined;
  return async (abort) => {
    const onDone = (count: number) => {
      markedSoFar.value = count;
    };
    onDone(0);
    try {
      if ('lab' in chosen) return await markLab(chosen, all, seconds, abort);
      return await mark(chosen.text, all, seconds, { signal: abort, onDone });
    } catch (error) {
      if (error instanceof BadInput) return error.message;
      throw error;
    }
  };
});

/** A student's answer, open in the panes. */
export interface Review {
  name: string;
  exercise: Exercise;
  answer: Answer;
  grade: Grade;
  assignment: Assignment;
}

const reviewed = signal<Review>();
export const review = computed(() =>
  reviewed.value?.assignment === origin.value.assignment ? reviewed.value : undefined,
);

/** Opens the answer where it first fails, and the page plays its run or the counterexample to it. */
export async function openReview(row: Row, id: string): Promise<void> {
  const { source, answers } = row;
  const handIn = await handInOf(submissionOf(row));
  const { signal: never } = new AbortController();
  const worksheet =
    handIn && markingKey.value && (await worksheetFor(markingKey.value, handIn.name, never));
  const exercise = worksheet?.exercises.find((each) => each.id === id);
  const grade = answers.find((each) => each.exercise === id);
  if (!handIn || !exercise || !grade) {
    notify(`The answer in ${source} cannot be shown.`);
    return;
  }
  const answer = handIn.answers[id] ?? {};
  const failed = grade.checks.find(({ passed }) => passed === false);
  const project = projectOf(exercise, answer, failed?.variant);
  const loop = answer.loop === undefined ? undefined : { index: answer.loop };
  const shared = answer.trace?.length ? { project, trace: answer.trace, loop } : undefined;
  const assignment: Assignment = {
    editable: (text) => (text === project.files[project.entry] ? [] : undefined),
    concealment: () => undefined,
  };
  batch(() => {
    if (!openAssignment(project, { assignment, shared })) return;
    reviewed.value = { name: handIn.name, exercise, answer, grade, assignment };
    history.replaceState(null, '', '#mark');
    const added = spellsAdded(exercise, project);
    if (added.length > 0) notify(spellsNotice('exercise', added));
  });
}

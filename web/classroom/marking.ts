// The Mark page: the teacher's copy, the hand-ins, and their marks. Nothing here is stored.

import { batch, computed, signal } from '@preact/signals';
import { BadInput } from '../../wasm/shared/input';
import { notify, notifyBadInput } from '../model/notices';
import { openAssignment } from '../model/opening';
import { type Assignment, origin } from '../model/workspace';
import { resource } from '../platform/resource';
import { readText } from '../project/reading';
import {
  type Answer,
  type Exercise,
  projectOf,
  readDocument,
  readHandIn,
  readWorksheet,
  type Worksheet,
  worksheetJson,
} from './documents';
import { type Grade, type Marks, mark, type Paper, type Row } from './judge';
import { type Recipe, readRecipe, tidyName } from './recipe';
import { labSheet, loadCourse, practiceSheet } from './sheets';

/** What hand-ins are marked against: one worksheet, or the recipe of each student's own. */
export type Master = { worksheet: Worksheet } | { lab: string; recipe: Recipe };

export const master = signal<Master>();
export const papers = signal<Paper[]>([]);
export const secondsForCheck = signal(5);
export const markedSoFar = signal(0);

/** From a teacher's file, or from any link that students were given. */
async function readMaster(text: string): Promise<Master> {
  const fragment = text.trimStart().startsWith('{') ? '' : text.trim().replace(/^[^#]*#/, '');
  const parameters = new URLSearchParams(fragment);
  const [lab, seed] = [parameters.get('lab'), parameters.get('practice')];
  if (lab !== null) return { lab, recipe: readRecipe(parameters) };
  if (parameters.has('course')) return { worksheet: await loadCourse() };
  if (seed === null) return { worksheet: readWorksheet(await readDocument(text)) };
  const { signal: never } = new AbortController();
  return { worksheet: await practiceSheet(readRecipe(parameters), seed, never) };
}

/** A text with several links is that many hand-ins. Each gets a source of its own. */
export function addPapers(added: Paper[]): void {
  const all = [...papers.value];
  const sources = new Set(all.map(({ source }) => source));
  for (const { source, text } of added) {
    const isJson = text.trimStart().startsWith('{');
    const parts = (!isJson && text.match(/#class\d+=[^#&\s]*/g)) || [text];
    // The source goes on a command line.
    const stem = source.replace(/^[-<_]/, './$&');
    for (const part of parts) {
      let [unique, count] = [stem, 1];
      while (sources.has(unique)) unique = `${stem} (${++count})`;
      sources.add(unique);
      all.push({ source: unique, text: part });
    }
  }
  papers.value = all;
}

export function removePaper(source: string): void {
  papers.value = papers.value.filter((paper) => paper.source !== source);
}

/** Far above the engine's limit for a hand-in, and enough for it to say that one is too large. */
const MAX_READ_BYTES = 2 * 2 ** 20;

/** Every file becomes a row, even one that cannot be read. A file of links may be of any size. */
export async function addFiles(files: File[]): Promise<void> {
  const read = async (file: File) => {
    const start = () => file.slice(0, MAX_READ_BYTES).text();
    return { source: file.name, text: await readText(file).catch(() => start().catch(() => '')) };
  };
  const added = await Promise.all(files.map(read));
  // Students' files come in with the rest, so none of them may replace the teacher's copy.
  const isCopy = ({ text }: Paper) => /"statewalk"\s*:\s*"(worksheet|exercise)"/.test(text);
  const copies = master.value ? [] : added.filter(isCopy);
  const copy = copies.length === 1 ? copies[0] : undefined;
  addPapers(added.filter((paper) => paper !== copy));
  if (copy) await chooseMaster(copy.text);
}

export async function chooseMaster(text: string | Promise<string>): Promise<void> {
  try {
    master.value = await readMaster(await text);
  } catch (error) {
    notifyBadInput('That cannot be marked against.', error);
  }
}

async function handInOf({ text }: Paper) {
  try {
    return readHandIn(await readDocument(text));
  } catch (error) {
    if (error instanceof BadInput) return undefined;
    throw error;
  }
}

async function worksheetFor(chosen: Master, name: string, abort: AbortSignal) {
  return 'lab' in chosen ? labSheet(chosen.recipe, chosen.lab, name, abort) : chosen.worksheet;
}

/** Each student's tasks are made again from their name. They differ, so there are no groups. */
async function markLab(chosen: Master, all: Paper[], seconds: number, abort: AbortSignal) {
  const byName = new Map<string, Paper[]>();
  for (const paper of all) {
    // One that has no name is unreadable, and anyone's tasks will do to say so.
    const name = tidyName((await handInOf(paper))?.name ?? '') || 'nobody';
    byName.set(name, [...(byName.get(name) ?? []), paper]);
  }
  let total: Marks | undefined;
  for (const [name, theirs] of byName) {
    const worksheet = worksheetJson(await worksheetFor(chosen, name, abort));
    const marks = await mark(worksheet, theirs, seconds, { signal: abort });
    const csv = total ? total.csv + marks.csv.slice(marks.csv.indexOf('\r\n') + 2) : marks.csv;
    total = { ...marks, rows: [...(total?.rows ?? []), ...marks.rows], groups: [], csv };
    markedSoFar.value = total.rows.length;
  }
  return total;
}

/** The marks, or why there are none. */
export const marks = resource(() => {
  const [chosen, all, seconds] = [master.value, papers.value, secondsForCheck.value];
  if (!chosen || all.length === 0) return undefined;
  return async (abort) => {
    const onDone = (count: number) => {
      markedSoFar.value = count;
    };
    onDone(0);
    try {
      if ('lab' in chosen) return await markLab(chosen, all, seconds, abort);
      return await mark(worksheetJson(chosen.worksheet), all, seconds, { signal: abort, onDone });
    } catch (error) {
      if (error instanceof BadInput) return error.message;
      throw error;
    }
  };
});

/** A student's answer, open in the workbench. */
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
export async function openReview({ source, answers }: Row, id: string): Promise<void> {
  const paper = papers.value.find((each) => each.source === source);
  const handIn = paper && (await handInOf(paper));
  const { signal: never } = new AbortController();
  const worksheet =
    handIn && master.value && (await worksheetFor(master.value, handIn.name, never));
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
  });
}

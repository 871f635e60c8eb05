// Worksheets as a student meets them: the course, a link's, generated ones, and a teacher's trial.

import { BadInput } from '../../wasm/shared/input';
import { forge } from './commands';
import {
  type Exercise,
  forStudents,
  fragmentOf,
  readDocument,
  readWorksheet,
  type Worksheet,
  worksheetJson,
} from './documents';
import { worksheetKey } from './identity';
import { type Recipe, recipeAddress, recipeFlags, tidyName } from './recipe';

export interface Sheet extends Worksheet {
  source: 'course' | 'link' | 'practice' | 'lab' | 'trial';
  /** What its progress is kept under, unless it is a link's. */
  key: string;
  /** The fragment that opens it. */
  address: string;
  recipe?: Recipe;
}

let course: Sheet | undefined;

export async function loadCourse(): Promise<Sheet> {
  if (course) return course;
  const response = await fetch('exercises/course.json').catch(() => undefined);
  if (!response?.ok) throw new BadInput('The course could not be downloaded.');
  const worksheet = readWorksheet(await readDocument(await response.text()));
  course = { ...worksheet, source: 'course', key: 'course', address: '#course' };
  return course;
}

/** Even of a teacher's copy, since the address is easily passed on. */
export async function linkSheet(given: Worksheet): Promise<Sheet> {
  const isStripped = given.exercises.some((exercise) => exercise.private);
  const worksheet = forStudents(isStripped ? { ...given, copy: 'students' } : given);
  const address = await fragmentOf(worksheetJson(worksheet));
  return { ...worksheet, source: 'link', key: worksheetKey(worksheet), address };
}

export async function practiceSheet(recipe: Recipe, seed: string, signal: AbortSignal) {
  if (!/^\d{1,9}$/.test(seed)) throw new BadInput('Its seed must have 1 to 9 digits.');
  const made = readWorksheet(await forge([...recipeFlags(recipe), `--seed=${seed}`], signal));
  const address = recipeAddress('practice', seed, recipe);
  const title = `Practice ${seed}`;
  return {
    ...made,
    title,
    source: 'practice',
    key: worksheetKey(made),
    address,
    recipe,
  } satisfies Sheet;
}

export async function labSheet(recipe: Recipe, lab: string, name: string, signal: AbortSignal) {
  const student = tidyName(name);
  const flags = [...recipeFlags(recipe), `--seed=${lab}`, `--student=${student}`];
  const made = readWorksheet(await forge(flags, signal));
  const address = `${recipeAddress('lab', lab, recipe)}&${new URLSearchParams({ student })}`;
  return {
    ...made,
    title: lab,
    source: 'lab',
    key: worksheetKey(made),
    address,
    student,
  } satisfies Sheet;
}

export function trialSheet(exercise: Exercise): Sheet {
  const address = `#trial=${encodeURIComponent(exercise.id)}`;
  return { title: exercise.title, exercises: [exercise], source: 'trial', key: 'trial', address };
}

export function addressOf({ source, address, exercises }: Sheet, { id }: Exercise): string {
  if (source === 'course') return `${address}=${encodeURIComponent(id)}`;
  return exercises.length > 1 ? `${address}&at=${encodeURIComponent(id)}` : address;
}

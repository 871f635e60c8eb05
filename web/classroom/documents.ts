// Exercises, worksheets and hand-ins, as docs/reference/exercises.md describes them. This reads
// only as much as showing one needs: the engine has the last word on whether it can be marked, and
// gets a teacher's copy as it was written.

import type { Step } from '../../wasm/results';
import {
  BadInput,
  isCount,
  isObject,
  isString,
  isStrings,
  optional,
  quoted,
  readJson,
  requireVersion,
} from '../../wasm/shared/input';
import { packText, unpackText } from '../../wasm/shared/link';
import type { Options } from '../../wasm/shared/options';
import { normaliseText, type Project, readProject } from '../../wasm/shared/project';
import { absentSpells } from '../../wasm/shared/spells';
import { ourSpells } from '../project/spells';
import type { LineRange } from '../project/text';

export const KINDS = ['break', 'fix', 'invariant', 'predict'] as const;
export type Kind = (typeof KINDS)[number];

export const KIND_TITLES: Record<Kind, string> = {
  break: 'Break it',
  fix: 'Fix it',
  invariant: 'State it',
  predict: 'Predict it',
};

const MAX_EXERCISES = 500;

export interface Variant {
  name: string;
  files?: Project['files'];
  options?: Options;
  /** In place of the exercise's. */
  reachable?: string[];
}

export interface Demands {
  reachable?: string[];
  variants?: Variant[];
}

export interface Answer {
  trace?: Step[];
  loop?: number;
  text?: string;
  invariant?: string;
  verdict?: string;
}

export interface Exercise extends Project, Demands {
  id: string;
  kind: Kind;
  title: string;
  prompt: string;
  hints: string[];
  editable?: LineRange[];
  inductive?: boolean;
  par?: number;
  /** Without it, an import of a basicSpells.qnt that the exercise lacks means ours. */
  standalone?: boolean;
  private?: Demands & {
    solution?: Answer;
    /** What solved it before an edit. Only this browser keeps it, until it is solved again. */
    earlier?: Answer;
  };
}

export interface Worksheet {
  title: string;
  exercises: Exercise[];
  copy?: 'teacher' | 'students' | 'practice';
  /** What its tasks were generated with. */
  settings?: string;
  /** Whose tasks these are, if each student has their own. */
  student?: string;
}

export interface HandIn {
  name: string;
  answers: Record<string, Answer>;
  /** Of the exercises that the student was given, by id. */
  digests?: Record<string, string>;
  settings?: string;
}

type Json = Record<string, unknown>;

const listOf = (json: unknown): unknown[] => (Array.isArray(json) ? json : []);

/** A string, or a list of lines. */
function textOf(json: unknown): string | undefined {
  if (isString(json)) return normaliseText(json);
  if (!isStrings(json)) return undefined;
  return normaliseText(json.map((line) => `${line}\n`).join(''));
}

const isText = (json: unknown): json is string | string[] => textOf(json) !== undefined;
const isTexts = (json: unknown): json is unknown[] => Array.isArray(json) && json.every(isText);
const isList = (json: unknown): json is unknown[] => Array.isArray(json);
const isBoolean = (json: unknown) => typeof json === 'boolean';

function filesOf(json: Json): Json {
  const entries = Object.entries(optional(json, 'files', 'an object', isObject) ?? {});
  return Object.fromEntries(entries.map(([path, text]) => [path, textOf(text)]));
}

function nameIn(json: Json, key: string): string {
  const value = json[key];
  // Half of a surrogate pair cannot go in an address.
  if (!isString(value) || /\p{Cs}/u.test(value)) {
    throw new BadInput(`Its ${quoted(key)} is missing, or is not text.`);
  }
  return value;
}

function readVariant(json: unknown): Variant {
  if (!isObject(json)) throw new BadInput('One of its variants is not an object.');
  const given = filesOf(json);
  // A variant has no entry of its own, and need have no files.
  const [entry] = Object.keys(given);
  const { files, options } = readProject({
    files: entry === undefined ? { none: '' } : given,
    entry: entry ?? 'none',
    options: json.options,
  });
  return {
    name: nameIn(json, 'name'),
    files: entry === undefined ? undefined : files,
    options,
    reachable: optional(json, 'reachable', 'a list of expressions', isStrings),
  };
}

function readDemands(json: Json): Demands {
  return {
    reachable: optional(json, 'reachable', 'a list of expressions', isStrings) ?? [],
    variants: (optional(json, 'variants', 'a list', isList) ?? []).map(readVariant),
  };
}

function readRanges(json: Json, lines: number): LineRange[] {
  let end = 0;
  return (optional(json, 'editable', 'a list', isList) ?? []).map((range) => {
    const [first = 0, last = 0] =
      isList(range) && range.length === 2 && range.every(isCount) ? range : [];
    if (first <= end || last < first || last > lines) {
      throw new BadInput('Its editable lines are not ranges of its spec’s lines, in order.');
    }
    end = last;
    return [first, last];
  });
}

function variablesOf(state: Json): Json {
  return Object.fromEntries(Object.entries(state).filter(([key]) => !/^(#|mbt::)/.test(key)));
}

/** The states are not checked here: they go only to the engine. */
function readSteps(json: unknown): Step[] | undefined {
  const isItf = isObject(json) && Array.isArray(json.states);
  if (!isItf && !Array.isArray(json)) return undefined;
  return listOf(isItf ? json.states : json)
    .filter(isObject)
    .map((step) => (isItf ? { label: null, state: variablesOf(step) } : step) as unknown as Step);
}

/** What is badly written is left out here: the engine marks the hand-in itself, and says so. */
export function readAnswer(json: unknown): Answer | undefined {
  if (!isObject(json)) return undefined;
  return {
    trace: readSteps(json.trace),
    loop: isCount(json.loop) ? json.loop : undefined,
    text: textOf(json.text),
    invariant: textOf(json.invariant),
    verdict: isString(json.verdict) ? json.verdict : undefined,
  };
}

export function readExercise(json: unknown): Exercise {
  if (!isObject(json)) throw new BadInput('One of its exercises is not an object.');
  const kind = KINDS.find((each) => each === json.kind);
  if (!kind) throw new BadInput(`An exercise’s “kind” must be one of ${KINDS.join(', ')}.`);
  const project = readProject({ ...json, files: filesOf(json) });
  const lines = (project.files[project.entry] ?? '').split('\n').length;
  const secrets = optional(json, 'private', 'an object', isObject);
  return {
    id: nameIn(json, 'id'),
    kind,
    title: nameIn(json, 'title'),
    prompt: textOf(optional(json, 'prompt', 'text', isText)) ?? '',
    hints: (optional(json, 'hints', 'a list of texts', isTexts) ?? []).flatMap(
      (hint) => textOf(hint) ?? [],
    ),
    ...project,
    editable: kind === 'fix' ? readRanges(json, lines) : undefined,
    ...readDemands(json),
    inductive: optional(json, 'inductive', 'true or false', isBoolean) || undefined,
    par: optional(json, 'par', 'a number of steps', isCount),
    standalone: optional(json, 'standalone', 'true or false', isBoolean) || undefined,
    private: secrets && {
      ...readDemands(secrets),
      solution: readAnswer(secrets.solution),
      earlier: readAnswer(secrets.earlier),
    },
  };
}

const LINK = /#class(\d+)=([^#&\s]*)/;

/** Takes JSON, or a text with a link in it. */
export async function readDocument(text: string): Promise<Json> {
  const [, version, payload = ''] = (!text.trimStart().startsWith('{') && LINK.exec(text)) || [];
  if (version) requireVersion(Number(version));
  const json = readJson(version ? await unpackText(payload) : text);
  if (!isObject(json)) throw new BadInput('It is neither JSON nor a link from the classroom.');
  requireVersion(json.version);
  return json;
}

export function readWorksheet(json: Json): Worksheet {
  if (json.statewalk !== 'exercise' && json.statewalk !== 'worksheet') {
    throw new BadInput('It is neither an exercise nor a worksheet.');
  }
  const given = json.statewalk === 'exercise' ? [json] : listOf(json.exercises);
  if (given.length === 0 || given.length > MAX_EXERCISES) {
    throw new BadInput(`A worksheet needs 1 to ${MAX_EXERCISES} exercises.`);
  }
  const exercises = given
    .map(readExercise)
    .map((exercise) => (json.standalone === true ? { ...exercise, standalone: true } : exercise));
  if (new Set(exercises.map(({ id }) => id)).size < exercises.length) {
    throw new BadInput('Two of its exercises have the same id.');
  }
  return {
    title: nameIn(json, 'title'),
    exercises,
    copy: json.copy === 'students' ? json.copy : undefined,
    settings: optional(json, 'settings', 'text', isString),
    student: optional(json, 'student', 'text', isString),
  };
}

export function readHandIn(json: Json): HandIn {
  if (json.statewalk !== 'hand-in') throw new BadInput('It is not a hand-in.');
  const answers = Object.entries(isObject(json.answers) ? json.answers : {});
  return {
    name: nameIn(json, 'name'),
    answers: Object.fromEntries(answers.map(([id, answer]) => [id, readAnswer(answer) ?? {}])),
  };
}

export function worksheetJson({ title, copy, settings, student, exercises }: Worksheet): string {
  const fields = { title, copy, settings, student, exercises };
  return JSON.stringify({ statewalk: 'worksheet', version: 1, ...fields });
}

export function handInJson({ name, answers, digests, settings }: HandIn): string {
  return JSON.stringify({ statewalk: 'hand-in', version: 1, name, answers, digests, settings });
}

export function forStudents(worksheet: Worksheet): Worksheet {
  const exercises = worksheet.exercises.map((exercise) => ({ ...exercise, private: undefined }));
  return { ...worksheet, exercises };
}

/** With all its checks, and none of the teacher's answers. */
export function unsolved(exercise: Exercise): Exercise {
  const { reachable, variants } = exercise.private ?? {};
  return { ...exercise, private: { reachable, variants } };
}

export async function fragmentOf(json: string): Promise<string> {
  return `#class1=${await packText(json)}`;
}

/** In the order that the engine numbers them. */
export function variantsOf(exercise: Exercise): Variant[] {
  return [...(exercise.variants ?? []), ...(exercise.private?.variants ?? [])];
}

/** The spec that an answer is about, with the answer in it. */
export function projectOf(exercise: Exercise, answer: Answer = {}, variant?: number): Project {
  const { kind, entry, inductive } = exercise;
  const overlay = variantsOf(exercise)[variant ?? -1];
  const files = { ...exercise.files, ...overlay?.files };
  let options = { ...exercise.options, ...overlay?.options };
  const constants = [...(exercise.options.const ?? []), ...(overlay?.options?.const ?? [])];
  const byName = new Map(constants.map((item) => [item.split('=')[0], item]));
  if (byName.size > 0) options.const = [...byName.values()];
  if (kind === 'fix' && answer.text !== undefined) files[entry] = answer.text;
  if (kind === 'invariant' && answer.invariant) {
    const others = { temporal: undefined, goal: undefined, deadlock: undefined, 'no-goal': true };
    const isHypothesis = inductive && !overlay;
    options = {
      ...options,
      ...others,
      'inductive-invariant': isHypothesis ? answer.invariant : undefined,
      invariant: isHypothesis ? options.invariant : [answer.invariant],
    };
  }
  const spells = exercise.standalone ? {} : ourSpells(absentSpells(files));
  return { files: { ...files, ...spells }, entry, options };
}

/** Where `projectOf` has added our basicSpells.qnt. */
export function spellsAdded(exercise: Exercise, { files }: Project): string[] {
  const own = [exercise, ...variantsOf(exercise)].flatMap((spec) => Object.keys(spec.files ?? {}));
  return Object.keys(files).filter((path) => !own.includes(path));
}

/** Safe in a file name and in an address. */
export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['untitled'];
  return [...words.join('-')].slice(0, 60).join('');
}

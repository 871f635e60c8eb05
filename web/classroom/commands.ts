// The engine's `mark` and `forge`, in a worker of their own.

import type { Outcome } from '../../wasm/engine';
import type { Diagnostic } from '../../wasm/results';
import { BadInput } from '../../wasm/shared/input';
import { crashFailure, createBridge, parseResult } from '../engine/client';
import type { Command } from '../engine/protocol';
import { startSolver } from '../solver/solver';
import {
  type Answer,
  type Exercise,
  handInJson,
  unsolved,
  type Worksheet,
  worksheetJson,
} from './documents';

export interface Check {
  kind:
    | 'answered'
    | 'locks'
    | 'properties'
    | 'proved'
    | 'reachable'
    | 'rejects'
    | 'verdict'
    | 'trace';
  text: string;
  /** Null if it was not tried. */
  passed: boolean | null;
  detail?: string;
  /** It failed at a limit, and might pass with a higher one. */
  cut_short?: true;
  variant?: number;
  private?: true;
}

export interface Grade {
  exercise: string;
  passed: boolean;
  /** The answer is to another exercise, and has no mark. */
  withheld?: true;
  checks: Check[];
}

export interface Row {
  source: string;
  /** Its part of a submission that holds many hand-ins. */
  excerpt?: string;
  name: string | null;
  status: 'marked' | 'duplicate' | 'mismatched' | 'unreadable';
  duplicate_of?: number;
  problem: string | null;
  score: number;
  answers: Grade[];
}

export interface Marks {
  title: string;
  exercises: { id: string; title: string; digest: string }[];
  rows: Row[];
  groups: { exercise: string; text: string; detail: string; rows: number[] }[];
  warning_details: Pick<Diagnostic, 'code' | 'message' | 'hint'>[];
  csv: string;
}

/** A hand-in's JSON, or a text with any number of links. */
export interface Submission {
  source: string;
  /** The bytes of a file that is no text, for the engine to say why. */
  text: string | Uint8Array;
}

/** The worksheet is well written, but one of its specs or checks is at fault. */
export class UnsoundExercise extends BadInput {}

/** Longer than marking allows, since a student's device may be slower than the teacher's. */
const LIVE_SECONDS = 20;

const WORKSHEET = '<worksheet>';

const bridge = createBridge();
let solverIsLoaded = false;

interface Watching {
  signal: AbortSignal;
  onDone?(handIns: number): void;
}

/** A check's time limit must not be spent on downloading the solver, so such a job starts again. */
async function run(command: Command, watching: Watching): Promise<Outcome> {
  const needsSolver = new AbortController();
  const job = bridge.open(command, {
    signal: AbortSignal.any([watching.signal, needsSolver.signal]),
    onProgress: ({ states }) => watching.onDone?.(states),
    onSolver: () => solverIsLoaded || queueMicrotask(() => needsSolver.abort()),
  });
  try {
    const halt = await job.run();
    if (halt.kind === 'done') return halt.outcome;
  } catch (error) {
    watching.signal.throwIfAborted();
    if (!needsSolver.signal.aborted) throw new BadInput(crashFailure(error).error);
    const solver = startSolver();
    await solver.ready
      .catch(() => {
        throw new BadInput('It needs the solver, which could not be downloaded.');
      })
      .finally(() => solver.stop());
    solverIsLoaded = true;
  }
  return run(command, watching);
}

function resultOf<Result extends object>({ stdout, stderr }: Outcome): Result {
  const result = parseResult<Result>(stdout, stderr);
  if (!('ok' in result) || result.ok !== false) return result as Result;
  const [{ code = '', message = result.error, hint = '', line = 1 } = {}] = result.errors;
  // The page writes a worksheet on one line, so any other was written by hand.
  const problem = line && line > 1 ? `${message} (line ${line})` : message;
  const text = hint && !/--[a-z]/.test(hint) ? `${problem}: ${hint}` : problem;
  const Refusal = code === 'EXERCISE' ? UnsoundExercise : BadInput;
  throw new Refusal(`${text.charAt(0).toUpperCase()}${text.slice(1).replace(/(?<![.?])$/, '.')}`);
}

/** Throws `BadInput` if the worksheet cannot be marked. The submissions' sources must differ. */
export async function mark(
  worksheet: string,
  submissions: Submission[],
  seconds: number,
  watching: Watching,
): Promise<Marks> {
  const flags = ['--json', `--timeout=${seconds}`, '--out-csv=<marks>'];
  const args = ['mark', ...flags, WORKSHEET, ...submissions.map(({ source }) => source)];
  const files = Object.fromEntries(submissions.map(({ source, text }) => [source, text]));
  const outcome = await run({ args, files: { ...files, [WORKSHEET]: worksheet } }, watching);
  return { ...resultOf<Marks>(outcome), csv: outcome.files[0]?.text ?? '' };
}

/** Throws `BadInput` unless hand-ins could be marked against this teacher's copy. */
export async function requireMarkable(worksheet: string, signal: AbortSignal): Promise<void> {
  await mark(worksheet, [], LIVE_SECONDS, { signal });
}

/** For a hand-in to name what it answers. Undefined if the engine refuses the worksheet. */
export async function digestsOf(sheet: Worksheet, signal: AbortSignal) {
  try {
    const worksheet = worksheetJson({ ...sheet, copy: 'practice' });
    const { exercises } = await mark(worksheet, [], LIVE_SECONDS, { signal });
    return Object.fromEntries(exercises.map(({ id, digest }) => [id, digest]));
  } catch (error) {
    if (error instanceof BadInput) return undefined;
    throw error;
  }
}

/** The grade of one answer, or why there can be none. A teacher's copy is vetted first. */
export async function grade(
  exercise: Exercise,
  answer: Answer,
  signal: AbortSignal,
  copy: Worksheet['copy'] = 'practice',
): Promise<Grade | string> {
  const worksheet = worksheetJson({ title: '', copy, exercises: [unsolved(exercise)] });
  const text = handInJson({ name: 'student', answers: { [exercise.id]: answer } });
  try {
    const submissions = [{ source: 'The answer', text }];
    const [row] = (await mark(worksheet, submissions, LIVE_SECONDS, { signal })).rows;
    return row?.answers[0] ?? row?.problem ?? '';
  } catch (error) {
    if (error instanceof BadInput) return error.message;
    throw error;
  }
}

/** The worksheet that `forge` makes with these flags. */
export async function forge(flags: string[], signal: AbortSignal) {
  const outcome = await run(
    { args: ['forge', '--worksheet', '--json', ...flags], files: {} },
    { signal },
  );
  return resultOf<Record<string, unknown>>(outcome);
}

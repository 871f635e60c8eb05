// The engine's `mark` and `forge`, in a worker of their own.

import type { Outcome } from '../../wasm/engine';
import { BadInput } from '../../wasm/shared/input';
import { crashFailure, createBridge, parseResult } from '../engine/client';
import type { Command } from '../engine/protocol';
import { startSolver } from '../solver/solver';
import { type Answer, type Exercise, handInJson, worksheetJson } from './documents';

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
  variant?: number;
  private?: true;
}

export interface Grade {
  exercise: string;
  passed: boolean;
  checks: Check[];
}

export interface Row {
  source: string;
  name: string | null;
  status: 'marked' | 'duplicate' | 'unreadable';
  problem: string | null;
  score: number;
  answers: Grade[];
}

export interface Marks {
  title: string;
  exercises: { id: string; title: string }[];
  rows: Row[];
  groups: { exercise: string; text: string; detail: string; rows: number[] }[];
  csv: string;
}

/** One hand-in: its JSON, or its link. */
export interface Paper {
  source: string;
  text: string;
}

/** Longer than marking allows, since a student's device may be slower than the teacher's. */
const LIVE_SECONDS = 20;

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
  const [{ message = result.error, hint = '' } = {}] = result.errors;
  const text = hint && !/--[a-z]/.test(hint) ? `${message}: ${hint}` : message;
  throw new BadInput(`${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.?$/, '.')}`);
}

/** Throws `BadInput` if the worksheet cannot be marked. The papers' sources must differ. */
export async function mark(
  worksheet: string,
  papers: Paper[],
  seconds: number,
  watching: Watching,
): Promise<Marks> {
  const flags = ['--json', `--timeout=${seconds}`, '--out-csv=<marks>'];
  const args = ['mark', ...flags, '<worksheet>', ...papers.map(({ source }) => source)];
  const files = Object.fromEntries(papers.map(({ source, text }) => [source, text]));
  const outcome = await run({ args, files: { ...files, '<worksheet>': worksheet } }, watching);
  return { ...resultOf<Marks>(outcome), csv: outcome.files[0]?.text ?? '' };
}

/** The grade of one answer, or why there can be none. */
export async function grade(
  exercise: Exercise,
  answer: Answer,
  signal: AbortSignal,
): Promise<Grade | string> {
  const worksheet = worksheetJson({ title: '', exercises: [exercise] });
  const text = handInJson({ name: 'student', answers: { [exercise.id]: answer } });
  try {
    const papers = [{ source: 'The answer', text }];
    const [row] = (await mark(worksheet, papers, LIVE_SECONDS, { signal })).rows;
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

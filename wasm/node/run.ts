// Runs one command line in a worker of its own, whose end gives all of its memory back.

import { Worker } from 'node:worker_threads';
import type { Outcome, Progress } from '../engine.js';
import type { Failure } from '../results.js';
import { EXIT_UNDETERMINED } from './failures.js';

/** Contents by path. */
export type Files = Map<string, string | Uint8Array>;

export interface Task {
  args: string[];
  files: Files;
  /** Whether a path that is not among `files` is looked for on disk. */
  readsDisk: boolean;
  colour?: boolean;
  environment?: string[];
  solverMegabytes?: number;
}

export interface Control {
  /** Ends the job as UNDETERMINED, with what it covered. */
  signal?: AbortSignal;
  /** How long the job may take to heed the signal, before it is ended with nothing to show. */
  graceMilliseconds?: number;
  onProgress?(progress: Progress, line: string): void;
  /** Is told of each file that the job asks of the disk, with its stamp from before the read. */
  onFile?(path: string, stamp: string): void;
}

export interface Finished {
  outcome: Outcome;
  /** The files that the job asked for and got, in that order. */
  read: Files;
}

export interface WorkerData {
  task: Task;
  reportsProgress: boolean;
  reportsFiles: boolean;
  /** Non-zero once the job is to end. */
  interrupt: Int32Array;
}

export type Message =
  { progress: Progress; line: string } | { path: string; stamp: string } | Finished;

const GIVEN_UP: Outcome = {
  exitCode: EXIT_UNDETERMINED,
  stdout: '',
  stderr: 'UNDETERMINED: stopped before there was a result\n',
  files: [],
};

export async function runInWorker(task: Task, control: Control = {}): Promise<Finished> {
  const { signal, graceMilliseconds, onProgress, onFile } = control;
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  const workerData: WorkerData = {
    task,
    interrupt,
    reportsProgress: onProgress !== undefined,
    reportsFiles: onFile !== undefined,
  };
  // The caller's Node flags, such as a test runner's loaders, are not for this worker.
  const worker = new Worker(new URL('./job-worker.js', import.meta.url), {
    workerData,
    execArgv: [],
  });
  let timer: NodeJS.Timeout | undefined;
  let stop = () => {};
  try {
    return await new Promise<Finished>((resolve, reject) => {
      stop = () => {
        Atomics.store(interrupt, 0, 1);
        if (graceMilliseconds === undefined) return;
        timer = setTimeout(
          () => resolve({ outcome: GIVEN_UP, read: new Map() }),
          graceMilliseconds,
        );
      };
      if (signal?.aborted) stop();
      signal?.addEventListener('abort', stop);
      worker.on('error', reject);
      worker.on('exit', () => reject(new Error('the engine ended without an answer')));
      worker.on('message', (message: Message) => {
        try {
          if ('outcome' in message) resolve(message);
          else if ('stamp' in message) onFile?.(message.path, message.stamp);
          else onProgress?.(message.progress, message.line);
        } catch (error) {
          reject(error);
        }
      });
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    await worker.terminate();
  }
}

/** What a command printed under `--json`. One that ran out of memory or time may print no JSON. */
export function resultOf<Result>({ stdout, stderr, exitCode }: Outcome): Result | Failure {
  if (stdout !== '') return JSON.parse(stdout);
  const error = stderr.trim().replace(/^UNDETERMINED: /, '');
  const verdict = exitCode === EXIT_UNDETERMINED ? 'UNDETERMINED' : 'INTERNAL_ERROR';
  return { ok: false, verdict, exit_code: exitCode, error, errors: [] };
}

// One tool call: its spec, which reaches no disk, and the limits that all its commands share.

import type { Failure, MachineStep, Step } from '../../results.js';
import { type Finished, resultOf, runInWorker } from '../run.js';
import type { Source } from '../spec.js';
import type { ProgressReporter } from './progress.js';

/** A command heeds `--timeout` within this long, or else is ended. */
const OVERRUN_MILLISECONDS = 2000;
const LEAST_SECONDS = 0.01;

/** The commands that search or replay, and so take limits as flags. */
const LIMITED_COMMANDS = ['check', 'replay'];

export interface Limits {
  seconds: number;
  megabytes: number;
  /** Of an answer's JSON. */
  characters: number;
}

/** A call that has no verdict. `kind` and `details` go into the answer. */
export class ToolError extends Error {
  readonly kind: string;
  readonly details: object;

  constructor(kind: string, message: string, details: object = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }
}

/** Without the places and types, which would only fill an agent's context. */
export function plainTrace(trace: (Step | MachineStep)[] | null | undefined) {
  return trace?.map(({ label, args, picks, state }) => ({ label, args, picks, state }));
}

export function errorOf({ verdict, error, errors, trace }: Failure): ToolError {
  const kinds = {
    BAD_SPEC: 'SpecError',
    UNDETERMINED: 'LimitReached',
    INTERNAL_ERROR: 'InternalError',
  };
  const kind = errors[0]?.code === 'USAGE' ? 'BadArguments' : kinds[verdict];
  return new ToolError(kind, error, { errors, trace: plainTrace(trace) });
}

export class Call {
  readonly site: string;
  readonly #limits: Limits;
  readonly #deadline: number;
  readonly #cancelled: AbortSignal;
  readonly #progress: ProgressReporter;

  constructor(limits: Limits, site: string, cancelled: AbortSignal, progress: ProgressReporter) {
    this.site = site;
    this.#limits = limits;
    this.#deadline = performance.now() + limits.seconds * 1000;
    this.#cancelled = cancelled;
    this.#progress = progress;
    progress.message = 'reading the spec';
  }

  async run({ files }: Source, args: string[]): Promise<Finished> {
    this.#cancelled.throwIfAborted();
    const { megabytes } = this.#limits;
    const seconds = Math.max((this.#deadline - performance.now()) / 1000, LEAST_SECONDS);
    const limits = [`--timeout=${seconds.toFixed(2)}`, `--max-memory=${megabytes}`];
    const [command = '', ...rest] = args;
    const task = {
      args: LIMITED_COMMANDS.includes(command) ? [command, ...limits, ...rest] : args,
      files,
      readsDisk: false,
      solverMegabytes: megabytes,
    };
    const ending = new AbortController();
    const end = () => ending.abort();
    const timer = setTimeout(end, seconds * 1000 + OVERRUN_MILLISECONDS);
    this.#cancelled.addEventListener('abort', end);
    try {
      return await runInWorker(task, {
        signal: ending.signal,
        graceMilliseconds: 0,
        onProgress: (_, line) => {
          if (line) this.#progress.message = line;
        },
      });
    } finally {
      clearTimeout(timer);
      this.#cancelled.removeEventListener('abort', end);
    }
  }

  /** The command's JSON, which may be a failure. */
  async attempt<Result>(source: Source, command: string, ...flags: string[]) {
    const { outcome } = await this.run(source, [command, source.entry, '--json', ...flags]);
    return resultOf<Result>(outcome);
  }

  async ask<Result extends { ok: true }>(source: Source, command: string, ...flags: string[]) {
    const result = await this.attempt<Result>(source, command, ...flags);
    if (!result.ok) throw errorOf(result);
    return result;
  }
}

// The page's engine workers. Searches have one to themselves, so that a long one never delays
// a hover or a move, and a runaway expression never costs a paused search its states.

import type { Outcome } from '../../wasm/engine';
import type {
  CheckResult,
  ConvertResult,
  EvalResult,
  Failure,
  GraphResult,
  MovesResult,
  ReplayResult,
  Step,
  SymbolsResult,
  TestResult,
  ValidateResult,
} from '../../wasm/results';
import type { Project } from '../../wasm/shared/project';
import { watchWorkerLock } from '../platform/worker-lock';
import { startSolver } from '../solver/solver';
import { Bridge, EngineCrash } from './bridge';
import type { ExportFormat, GraphRequest, ReportFormat, TraceInput } from './commands';
import * as commands from './commands';
import type { Command } from './protocol';

const QUERY_SECONDS = 30;

export const crashes = new EventTarget();

const smallWorker = () =>
  new Worker(new URL('./small-worker.ts', import.meta.url), { type: 'module' });
const tlaWorker = () => new Worker(new URL('./tla-worker.ts', import.meta.url), { type: 'module' });

export function createBridge(spawn = smallWorker): Bridge {
  return new Bridge(
    () => watchWorkerLock(spawn()),
    (message) => crashes.dispatchEvent(new ErrorEvent('crash', { message })),
    startSolver,
  );
}

/** A bridge starts no worker before its first job, so the full engine waits for TLA+. */
function bridgeToEither(): Pick<Bridge, 'warmUp' | 'open'> {
  const [small, full] = [createBridge(), createBridge(tlaWorker)];
  return {
    warmUp: () => small.warmUp(),
    open: (command, options) => (command.isTla ? full : small).open(command, options),
  };
}

export const searches = bridgeToEither();
export const queries = bridgeToEither();

export function failure(verdict: Failure['verdict'], error: string): Failure {
  const exit_code = { INTERNAL_ERROR: 1, UNDETERMINED: 3, BAD_SPEC: 4 }[verdict];
  return { ok: false, verdict, exit_code, error, errors: [] };
}

export function parseResult<Result>(text: string, stderr = ''): Result | Failure {
  try {
    return JSON.parse(text);
  } catch {
    return failure('INTERNAL_ERROR', stderr.trim() || 'The checker gave no answer.');
  }
}

export function crashFailure(error: unknown): Failure {
  if (!(error instanceof EngineCrash)) throw error;
  return failure('INTERNAL_ERROR', `The checker crashed: ${error.message}`);
}

export interface Limits {
  signal?: AbortSignal;
  seconds?: number;
}

/** Rejects only when `signal` aborts; every other way to end without an answer is a failure. */
async function run(command: Command, limits: Limits): Promise<Outcome | Failure> {
  const { signal, seconds = QUERY_SECONDS } = limits;
  const deadline = AbortSignal.timeout(seconds * 1000);
  const either = signal ? AbortSignal.any([signal, deadline]) : deadline;
  try {
    const halt = await queries.open(command, { signal: either }).run();
    if (halt.kind === 'done') return halt.outcome;
  } catch (error) {
    signal?.throwIfAborted();
    if (!deadline.aborted) return crashFailure(error);
  }
  return failure('UNDETERMINED', `No answer within ${seconds} seconds.`);
}

async function ask<Result>(command: Command, limits: Limits): Promise<Result | Failure> {
  const outcome = await run(command, limits);
  limits.signal?.throwIfAborted();
  return 'ok' in outcome ? outcome : parseResult<Result>(outcome.stdout, outcome.stderr);
}

/** The text of the file that a command writes. */
async function written(command: Command): Promise<string | Failure> {
  const outcome = await run(command, {});
  if ('ok' in outcome) return outcome;
  return outcome.files[0]?.text ?? failure('INTERNAL_ERROR', 'The trace could not be written.');
}

/** What a command prints, and the engine's remarks on it. With no text, they say why not. */
export interface Printed {
  text: string;
  remarks: string[];
}

async function printed(command: Command, limits: Limits): Promise<Printed> {
  const outcome = await run(command, limits);
  if ('ok' in outcome) return { text: '', remarks: [outcome.error] };
  const remarks = [...outcome.stderr.matchAll(/^(?:error|warning) \[\w+\]: (.*)$/gm)];
  return { text: outcome.stdout, remarks: remarks.map(([, message = '']) => message) };
}

export const engine = {
  validate: (project: Project, limits: Limits) =>
    ask<ValidateResult>(commands.validate(project), limits),

  validateBytes: (bytes: Uint8Array) => ask<ValidateResult>(commands.validateBytes(bytes), {}),

  convert: (project: Project) => ask<ConvertResult>(commands.convert(project), {}),

  symbols: (project: Project, limits: Limits) =>
    ask<SymbolsResult>(commands.symbols(project), limits),

  replay: (project: Project, trace: TraceInput, limits: Limits, loop?: number) =>
    ask<ReplayResult>(commands.replay(project, trace, loop), limits),

  follow: (project: Project, steps: readonly Step[], limits: Limits) =>
    ask<ReplayResult>(commands.follow(project, steps), limits),

  moves: (project: Project, trace: TraceInput | undefined, limits: Limits) =>
    ask<MovesResult>(commands.moves(project, trace), limits),

  evaluate: (project: Project, trace: TraceInput, expression: string, limits: Limits) =>
    ask<EvalResult>(commands.evaluate(project, trace, expression), limits),

  graph: (project: Project, request: GraphRequest, limits: Limits) =>
    ask<GraphResult>(commands.graph(project, request), limits),

  /** A check that cannot be paused, for questions beside the main one. */
  check: (project: Project, limits: Limits) => ask<CheckResult>(commands.check(project), limits),

  test: (project: Project, module: string, name: string, limits: Limits) =>
    ask<TestResult>(commands.test(project, module, name), limits),

  report: (project: Project, format: ReportFormat, seconds: number, signal: AbortSignal) =>
    printed(commands.report(project, format, seconds), {
      signal,
      seconds: seconds + QUERY_SECONDS,
    }),

  exportModel: (project: Project, format: ExportFormat) =>
    printed(commands.exportModel(project, format), {}),

  exportItf: (project: Project, trace: TraceInput) => written(commands.exportItf(project, trace)),

  exportTest: (project: Project, trace: TraceInput, broken: string | undefined) =>
    written(commands.exportTest(project, trace, broken)),
};

// Runs one of the engine's commands for a terminal or a script.
//
// Only a worker can be told of Ctrl-C in the middle of a long evaluation, but starting one takes
// longer than most commands do. So a command gets a short try on the main thread, and starts again
// in a worker if that is not enough.

import { isatty } from 'node:tty';
import { setFlagsFromString } from 'node:v8';
import type { Outcome } from '../engine.js';
import { loadEngine } from '../full-engine.js';
import { EXIT_HOST_FAILED, EXIT_UNDETERMINED } from './failures.js';
import { describeError, readFile } from './files.js';
import { identifyFile, writeFile } from './output-files.js';
import type { Control, Task } from './run.js';
import { releaseSignals, stopSignal } from './signals.js';

/** Of processor time, so that neither a busy machine nor a slow pipe uses it up. */
const TRY_MILLISECONDS = 150;
const SLICE_MILLISECONDS = 20;
/** With V8's own budget, optimising costs a small check more than it runs, and delays its exit. */
const TIERING_BUDGET = 50_000_000;
const [STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR] = [0, 1, 2];

function isTerminal(descriptor: number): boolean {
  return isatty(descriptor) && process.env.TERM !== 'dumb';
}

function processorMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Keeps in `files` what it reads, since a pipe cannot be read twice. */
async function tryHere({
  args,
  files,
  colour,
  environment,
}: Task): Promise<Outcome | 'watch' | 'dialogue' | undefined> {
  let deadline = Infinity;
  let isAbandoned = false;
  const isOver = () => (isAbandoned ||= processorMilliseconds() > deadline);
  const engine = await loadEngine(isOver, identifyFile);
  deadline = processorMilliseconds() + TRY_MILLISECONDS;
  const job = engine.start(args, {
    colour,
    environment,
    offersDialogue: true,
    readFile(path) {
      const content = files.get(path) ?? readFile(path, engine.fileLimit + 1);
      files.set(path, content);
      return content;
    },
    startSolver() {
      isAbandoned = true;
      throw new Error('it needs a worker');
    },
  });
  let outcome: Outcome | undefined;
  try {
    do outcome = job.step(SLICE_MILLISECONDS);
    while (!outcome && !isOver() && !job.watches && !job.awaited);
  } catch (error) {
    // A worker has a deeper stack.
    if (error instanceof RangeError) return job.watches ? 'watch' : undefined;
    throw error;
  }
  const { watches } = job;
  job.free();
  if (watches) return 'watch';
  if (job.awaited) return 'dialogue';
  return isAbandoned ? undefined : outcome;
}

async function runWithProgress(task: Task, control: Control): Promise<Outcome> {
  const { runInWorker } = await import('./run.js');
  let hasProgressLine = false;
  const showProgress = (_: unknown, line: string) => {
    process.stderr.write(`\r${line}\x1b[K`);
    hasProgressLine = true;
  };
  const { outcome } = await runInWorker(task, {
    ...control,
    onProgress: isTerminal(STANDARD_ERROR) ? showProgress : undefined,
  });
  if (hasProgressLine) process.stderr.write('\r\x1b[K');
  return outcome;
}

async function runPatiently(task: Task): Promise<Outcome> {
  const outcome = await runWithProgress(task, { signal: stopSignal() });
  releaseSignals();
  return outcome;
}

function giveUpOutput(error: unknown): never {
  process.stderr.write(`error: cannot write standard output: ${describeError(error)}\n`);
  process.exit(EXIT_HOST_FAILED);
}

function deliver({ stdout, stderr, files, exitCode }: Outcome): number {
  if (stderr) process.stderr.write(stderr);
  let code = exitCode;
  for (const { path, text } of files) {
    try {
      writeFile(path, text);
    } catch (error) {
      process.stderr.write(`error: cannot write ${path}: ${describeError(error)}\n`);
      code = EXIT_HOST_FAILED;
    }
  }
  process.stdout.off('error', giveUpOutput).on('error', giveUpOutput);
  process.stdout.write(stdout);
  return code;
}

/** A result that a save has overtaken is dropped. The words are the native host's too. */
async function runOnEachSave(task: Task): Promise<number> {
  const stop = stopSignal();
  const { Watch } = await import('./watch.js');
  for (;;) {
    const watch = new Watch();
    const outcome = await watch.during(
      runWithProgress(
        { ...task, files: new Map() },
        {
          signal: AbortSignal.any([stop, watch.saved]),
          onFile: (path, stamp) => watch.add(path, stamp),
        },
      ),
    );
    let code = EXIT_UNDETERMINED;
    if (!watch.saved.aborted) {
      code = deliver(outcome);
      for (const { path } of outcome.files) watch.accept(path);
      if (watch.isEmpty || stop.aborted) return code;
      process.stderr.write('\nWaiting for a save. Ctrl-C ends this.\n');
    }
    if (!(await watch.wait(stop))) return watch.saved.aborted ? EXIT_UNDETERMINED : code;
    process.stderr.write('\nA file has changed. Starting again.\n\n');
  }
}

export async function runInTerminal(args: string[]): Promise<number> {
  const colour = isTerminal(STANDARD_OUTPUT) && isTerminal(STANDARD_ERROR) && !process.env.NO_COLOR;
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
  const environment = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
  const task: Task = { args, files: new Map(), readsDisk: true, colour, environment };
  const tried = await tryHere(task);
  if (tried === 'watch') return runOnEachSave(task);
  if (tried !== 'dialogue') return deliver(tried ?? (await runPatiently(task)));
  const { converse } = await import('./dialogue.js');
  return converse(args, colour, isTerminal(STANDARD_INPUT) && isTerminal(STANDARD_OUTPUT));
}

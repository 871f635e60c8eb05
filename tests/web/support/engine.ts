// The WebAssembly engine under Node, asked the same questions as the page asks.

import { readFileSync } from 'node:fs';
import createSmallEngine from '#small-engine';
import type { Job, Outcome, Solver } from '../../../wasm/engine';
import { openEngine } from '../../../wasm/engine';
import { loadEngine } from '../../../wasm/full-engine';
import type { Failure } from '../../../wasm/results';
import type { Options } from '../../../wasm/shared/options';
import type { Project } from '../../../wasm/shared/project';
import { loadZ3 } from '../../../wasm/z3';
import { exampleFiles, exampleOptions } from '../../../web/project/examples';

interface Command {
  args: string[];
  files: Record<string, string | Uint8Array>;
  isTla?: boolean;
}

const [small, full] = await Promise.all([openEngine(createSmallEngine), loadEngine()]);

export const EXAMPLES_FOLDER = new URL('../../../public/examples/', import.meta.url);

export function specProject(text: string, options: Options = {}): Project {
  return { files: { 'spec.qnt': text }, entry: 'spec.qnt', options };
}

export function exampleProject(name: string, options = exampleOptions(name)): Project {
  const read = (file: string) => readFileSync(new URL(file, EXAMPLES_FOLDER), 'utf8');
  const [spec = '', config] = exampleFiles(name);
  if (config)
    return { files: { [spec]: read(spec), [config]: read(config) }, entry: spec, options };
  const entry = spec.replace(name, 'spec');
  return { files: { [entry]: read(spec) }, entry, options };
}

/** The page's own commands say which engine they need. Any other may need the full one. */
function start({ args, files, isTla = true }: Command, solver?: Solver): Job {
  return (isTla ? full : small).start(args, {
    startSolver: solver && (() => solver),
    readFile(path) {
      const text = files[path];
      if (text === undefined) throw new Error('no such file');
      return text;
    },
  });
}

export function finish(command: Command): Outcome {
  const job = start(command);
  let outcome = job.step(100);
  while (!outcome) outcome = job.step(100);
  job.free();
  return outcome;
}

/** Throws if the command ends in a failure. */
export function run<Result extends { ok: true }>(command: Command): Result {
  const result: Result | Failure = JSON.parse(finish(command).stdout);
  if (!result.ok) throw new Error(`${command.args.join(' ')}: ${result.error}`);
  return result;
}

let loadingZ3: ReturnType<typeof loadZ3> | undefined;

/** For a command that needs the solver. One Z3 serves them all, in turn. */
export async function solve<Result>(command: Command): Promise<Result> {
  loadingZ3 ??= loadZ3();
  const evaluate = await loadingZ3;
  evaluate('(reset)');
  const job = start(command, { ask: async (query) => evaluate(query), stop() {} });
  let outcome = job.step(100);
  for (; !outcome; outcome = job.step(100)) await job.idle(100);
  job.free();
  return JSON.parse(outcome.stdout);
}

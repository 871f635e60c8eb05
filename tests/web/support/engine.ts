// The WebAssembly engine under Node, asked the same questions as the page asks.

import { readFileSync } from 'node:fs';
import { loadEngine } from '../../../wasm/engine';
import type { Failure } from '../../../wasm/results';
import type { Command } from '../../../web/engine/protocol';
import type { Options } from '../../../web/project/options';
import type { Project } from '../../../web/project/project';

const engine = await loadEngine();

export const EXAMPLES_FOLDER = new URL('../../../public/examples/', import.meta.url);

export function specProject(text: string, options: Options = {}): Project {
  return { files: { 'spec.qnt': text }, entry: 'spec.qnt', options };
}

export function exampleProject(name: string, options: Options = {}): Project {
  return specProject(readFileSync(new URL(`${name}.qnt`, EXAMPLES_FOLDER), 'utf8'), options);
}

/** Throws if the command ends in a failure. */
export function run<Result extends { ok: true }>({ args, files }: Command): Result {
  const job = engine.start(args, {
    readFile(path) {
      const text = files[path];
      if (text === undefined) throw new Error('no such file');
      return text;
    },
  });
  let outcome = job.step(100);
  while (!outcome) outcome = job.step(100);
  job.free();
  const result: Result | Failure = JSON.parse(outcome.stdout);
  if (!result.ok) throw new Error(`${args.join(' ')}: ${result.error}`);
  return result;
}

// Checking a spec from a program, and asserting that it was proved.

import { AssertionError } from 'node:assert';
import type { Progress } from '../engine.js';
import type { CheckResult, Failure, MachineResult, ProjectResult } from '../results.js';
import { describeResult } from './describe.js';
import { checkFlags, optionsOf, type Settings } from './options.js';
import { resultOf, runInWorker, type Task } from './run.js';
import { type Spec, sourceOf } from './spec.js';

const GRACE_MILLISECONDS = 5000;

export interface CheckOptions extends Settings {
  /** Ends the check, which then resolves to what it covered: UNDETERMINED, unless it was settled. */
  signal?: AbortSignal;
  /** Called about ten times a second. */
  onProgress?(progress: Progress): void;
}

/** What `statewalk check --json` prints. */
export type Result = CheckResult | MachineResult | Failure;

/** Checks a spec, off the main thread. A bad spec is a result too, with `ok: false`. */
export async function check(spec: Spec, options: CheckOptions = {}): Promise<Result> {
  const { signal, onProgress, ...settings } = options;
  const { entry, ...source } = sourceOf(spec);
  const args = ['check', entry, '--json', ...checkFlags(optionsOf(settings))];
  const result = await runForResult<Result | ProjectResult>({ ...source, args }, options);
  if ('checks' in result) throw new TypeError(`${entry} is a project: use checkProject`);
  return result;
}

export async function runForResult<Printed>(
  task: Task,
  { signal, onProgress, maxMemory }: CheckOptions,
): Promise<Printed | Failure> {
  const { outcome } = await runInWorker(
    { ...task, solverMegabytes: maxMemory },
    {
      signal,
      graceMilliseconds: GRACE_MILLISECONDS,
      onProgress: onProgress && ((progress) => onProgress(progress)),
    },
  );
  return resultOf<Printed>(outcome);
}

/** Throws, with the traces or the reason, unless the verdict is PROVED. */
export function assertProved(
  result: Result,
): asserts result is (CheckResult | MachineResult) & { verdict: 'PROVED' } {
  if (typeof result?.verdict !== 'string') {
    throw new TypeError('this takes the result of a check: assertProved(await check(spec))');
  }
  if (result.verdict === 'PROVED') return;
  throw new AssertionError({
    message: `expected PROVED, but got ${result.verdict}\n\n${describeResult(result)}`,
    actual: result.verdict,
    expected: 'PROVED',
    operator: 'assertProved',
    stackStartFn: assertProved,
  });
}

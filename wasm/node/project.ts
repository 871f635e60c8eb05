// Running the named checks of a statewalk.json from a program.

import { AssertionError } from 'node:assert';
import type { Failure, NamedCheck, ProjectList, ProjectResult, SweepResult } from '../results.js';
import { type CheckOptions, runForResult } from './check.js';
import { describeOutcome, describeResult } from './describe.js';
import { checkFlags, optionsOf } from './options.js';
import { sourceOf } from './spec.js';
import { visible } from './visible.js';

/** The other options are added to those of each check. */
export interface ProjectOptions extends CheckOptions {
  /** The names of the checks to run. Default: all. */
  only?: string | readonly string[];
}

function onlyFlags(only: ProjectOptions['only']): string[] {
  const names = only === undefined ? [] : [only].flat();
  if (only !== undefined && names.length === 0) throw new TypeError('`only` names no check');
  return names.map((name) => `--only=${name}`);
}

/** Runs a project's checks, off the main thread. A bad project is a result too, with `ok: false`. */
export async function checkProject(
  path: string | URL = 'statewalk.json',
  options: ProjectOptions = {},
): Promise<ProjectResult | Failure> {
  if (typeof path !== 'string' && !(path instanceof URL)) {
    throw new TypeError('a project is the path or the URL of a statewalk.json');
  }
  const { only, signal, onProgress, ...settings } = options;
  const { entry, ...source } = sourceOf(path);
  const flags = [...onlyFlags(only), ...checkFlags(optionsOf(settings))];
  const args = ['check', `--project=${entry}`, '--json', ...flags];
  return runForResult<ProjectResult>({ ...source, args }, options);
}

/** A project's checks, without running them. Rejects if the project has a mistake. */
export async function listChecks(path: string | URL = 'statewalk.json'): Promise<NamedCheck[]> {
  const { entry, ...source } = sourceOf(path);
  const args = ['check', `--project=${entry}`, '--list', '--json'];
  const result = await runForResult<ProjectList>({ ...source, args }, {});
  if (!result.ok) throw new Error(describeOutcome(result));
  return result.checks;
}

/** The first of a sweep's results that has its verdict. */
export function decidingResult<Item extends { verdict: string }>(sweep: SweepResult<Item>): Item {
  const deciding = sweep.sweep.find(({ verdict }) => verdict === sweep.verdict);
  if (!deciding) throw new Error('none of the results of the sweep has its verdict');
  return deciding;
}

/** Such as `N=2`. */
export function assignmentsOf(swept: Record<string, string>): string[] {
  return Object.entries(swept).map(([name, value]) => `${name}=${value}`);
}

function describeCheck({ name, expect, verdict, result }: ProjectResult['checks'][number]): string {
  const deciding = 'sweep' in result ? decidingResult(result) : { ...result, swept: {} };
  const title = [name, ...assignmentsOf(deciding.swept)].join(', ');
  return `${visible(title)}: expected ${expect}, and got ${verdict}\n\n${describeResult(deciding)}`;
}

/** Throws, with the traces or the reasons, unless every check is as expected. */
export function assertAsExpected(
  result: ProjectResult | Failure,
): asserts result is ProjectResult & { as_expected: true } {
  if (result?.ok !== false && !Array.isArray(result?.checks)) {
    throw new TypeError("this takes a project's result: assertAsExpected(await checkProject())");
  }
  if (result.ok && result.as_expected) return;
  const reasons = result.ok
    ? result.checks.filter((check) => !check.as_expected).map(describeCheck)
    : [describeOutcome(result)];
  throw new AssertionError({
    message: reasons.join('\n\n'),
    operator: 'assertAsExpected',
    stackStartFn: assertAsExpected,
  });
}

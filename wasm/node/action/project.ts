// The Action's work on a statewalk.json: its list of checks, and what it finds out about each.

import type { CheckResult, NamedCheck, ProjectList, ProjectResult } from '../../results.js';
import { type Options, readOptions, withConstant } from '../../shared/options.js';
import { describeOutcome } from '../describe.js';
import { Refusal } from '../failures.js';
import { assignmentsOf, decidingResult } from '../project.js';
import { resultOf } from '../run.js';
import type { Inputs } from './inputs.js';
import { type Report, reportOf, runCheck } from './report.js';

/** The words that choose all that the job is to check. */
export function projectWords({ project, only }: Pick<Inputs, 'project' | 'only'>): string[] {
  return [`--project=${project}`, ...only.map((name) => `--only=${name}`)];
}

export async function listProject(inputs: Inputs): Promise<NamedCheck[]> {
  const { outcome } = await runCheck(projectWords(inputs), inputs, '--list', '--json');
  const result = resultOf<ProjectList>(outcome);
  if (!result.ok) throw new Refusal(describeOutcome(result), 'no check was run');
  return result.checks;
}

/** The check's flags, then the job's, then the sweep's values. Refuses what no link can hold. */
function linkOptions({ flags }: NamedCheck, job: Options, swept: Record<string, string>): Options {
  const given: Record<string, true | string[]> = {};
  for (const word of flags) {
    const [, flag = '', value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const earlier = given[flag];
    if (flag === 'sweep') continue;
    given[flag] = value === undefined ? true : [...(Array.isArray(earlier) ? earlier : []), value];
  }
  let options = readOptions(given);
  const { const: constants = [], ...others } = job;
  for (const [flag, value] of Object.entries(others)) {
    const own = options[flag];
    options[flag] = Array.isArray(own) && Array.isArray(value) ? [...own, ...value] : value;
  }
  for (const assignment of [...constants, ...assignmentsOf(swept)]) {
    const [name = '', ...expression] = assignment.split('=');
    options = withConstant(options, name, expression.join('='));
  }
  return options;
}

export async function reportOnCheck(check: NamedCheck, inputs: Inputs): Promise<Report> {
  const words = projectWords({ project: inputs.project, only: [check.name] });
  const { outcome, read } = await runCheck(words, inputs, '--json', '--itf-values');
  read.delete(inputs.project);
  const project = resultOf<ProjectResult<CheckResult>>(outcome);
  const own = project.ok ? project.checks[0]?.result : project;
  if (!own) throw new Error(`the check ${check.name} has no result`);
  const { swept, ...result } = 'sweep' in own ? decidingResult(own) : { ...own, swept: {} };
  const isSwept = 'sweep' in own;
  const values = assignmentsOf(swept);
  const report = await reportOf(
    {
      path: check.file,
      words: [...words, ...values.map((value) => `--const=${value}`)],
      options: () => linkOptions(check, inputs.options, swept),
      isShown: check.expect === 'PROVED' || outcome.exitCode !== 0,
    },
    { result, read, exitCode: outcome.exitCode },
    inputs,
  );
  if (isSwept) {
    const rows = own.sweep.map((row) => `${assignmentsOf(row.swept).join(', ')}: ${row.verdict}`);
    report.passages.unshift({ text: rows.join('\n') });
    const warnings = own.sweep.flatMap((row) => row.warning_details ?? []);
    report.warnings = [...new Map(warnings.map((each) => [JSON.stringify(each), each])).values()];
  }
  if (report.failsJob && check.expect !== 'PROVED') {
    report.passages.unshift({ text: `Expected ${check.expect}, and got ${result.verdict}.` });
  }
  return { ...report, check, isSwept };
}

// What the Action finds out about one spec.

import type { CheckResult, Failure, Step, Verdict } from '../../results.js';
import { describeFinding, describeOutcome } from '../describe.js';
import { EXIT_HOST_FAILED, messageOf, Refusal } from '../failures.js';
import { type Finding, findingsOf } from '../findings.js';
import { linkTo, projectOf } from '../links.js';
import { checkFlags } from '../options.js';
import { type Files, type Finished, resultOf, runInWorker } from '../run.js';
import { asOperand } from '../spec.js';
import type { Inputs } from './inputs.js';

/** From the best to the worst. */
export const VERDICTS = ['PROVED', 'UNDETERMINED', 'REFUTED', 'ERROR'] as const;

/** Something to tell of a spec, with the link that replays its trace, if it has one. */
export interface Passage {
  text: string;
  link?: string;
}

export interface Report {
  path: string;
  verdict: Verdict | 'ERROR';
  /** Undefined if the check ended without one. */
  result?: CheckResult;
  passages: Passage[];
  warnings: string[];
  diagram?: string;
}

/** A crash is an outcome too, so that the other specs are still checked. */
export async function runCheck(paths: string[], inputs: Inputs, ...flags: string[]) {
  const args = ['check', ...paths.map(asOperand), ...flags, ...checkFlags(inputs.options)];
  return runInWorker({ args, files: new Map(), readsDisk: true }).catch(
    (error): Finished => ({
      outcome: { exitCode: EXIT_HOST_FAILED, stdout: '', stderr: messageOf(error), files: [] },
      read: new Map(),
    }),
  );
}

async function passage(
  text: string,
  { trace, loop }: Pick<Finding<Step>, 'trace' | 'loop'>,
  read: Files,
  { site, options }: Inputs,
): Promise<Passage> {
  if (!trace?.length) return { text };
  try {
    return { text, link: await linkTo(site, { project: projectOf(read, options), trace, loop }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { text: `${text}\n(${error.message})` };
  }
}

function verdictOf({ verdict }: CheckResult | Failure): Report['verdict'] {
  return verdict === 'BAD_SPEC' || verdict === 'INTERNAL_ERROR' ? 'ERROR' : verdict;
}

export async function reportOn(path: string, inputs: Inputs): Promise<Report> {
  const { outcome, read } = await runCheck([path], inputs, '--json', '--itf-values');
  const result = resultOf<CheckResult>(outcome);
  const verdict = verdictOf(result);
  const report: Report = { path, verdict, passages: [], warnings: result.warnings ?? [] };
  if (!result.ok) {
    return { ...report, passages: [await passage(describeOutcome(result), result, read, inputs)] };
  }
  report.result = result;
  if (verdict === 'PROVED') return report;
  for (const finding of findingsOf(result)) {
    report.passages.push(await passage(describeFinding(finding), finding, read, inputs));
  }
  report.passages.push({ text: describeOutcome(result) });
  if (verdict === 'REFUTED' && inputs.writesSummary) {
    report.diagram = (await runCheck([path], inputs, '--format=mermaid')).outcome.stdout;
  }
  return report;
}

// What the Action finds out about one spec.

import type {
  CheckResult,
  Diagnostic,
  Failure,
  NamedCheck,
  ProjectResult,
  Step,
  Verdict,
} from '../../results.js';
import { formatOf } from '../../shared/format.js';
import type { Options } from '../../shared/options.js';
import { describeFinding, describeOutcome } from '../describe.js';
import { EXIT_HOST_FAILED, messageOf, Refusal } from '../failures.js';
import { type Finding, findingsOf } from '../findings.js';
import { contentsOf, linkTo, projectOf, refuseOutsideFiles } from '../links.js';
import { checkFlags } from '../options.js';
import { type Files, type Finished, resultOf, runInWorker } from '../run.js';
import { asOperand } from '../spec.js';
import { visible } from '../visible.js';
import type { Inputs } from './inputs.js';

/** From the best to the worst. */
export const VERDICTS = ['PROVED', 'UNDETERMINED', 'REFUTED', 'ERROR'] as const;

/** Something to tell of a spec, with the link that replays its trace, if it has one. */
export interface Passage {
  text: string;
  link?: { url: string; contents: string };
}

export interface Report {
  path: string;
  /** If it is one of a project's. The result of a sweep is the first that has its verdict. */
  check?: NamedCheck;
  isSwept?: boolean;
  verdict: Verdict | 'ERROR';
  failsJob: boolean;
  /** The paths of the spec and its imports. */
  read: string[];
  /** Undefined if the check ended without one. */
  result?: CheckResult;
  passages: Passage[];
  warnings: Diagnostic[];
  diagram?: string;
}

/** What was checked. */
export interface Subject {
  path: string;
  /** Those that choose it, on the command line. */
  words: string[];
  /** For a link. It may throw. */
  options(): Options;
  /** Whether its traces and errors are worth showing. */
  isShown: boolean;
}

export function titleOf({ check, path }: Report): string {
  return check?.name ?? path;
}

/** A check that has the verdict that was expected of it counts as a proof does. */
export function standingOf({ check, verdict, failsJob }: Report): Report['verdict'] {
  if (!check || check.expect === 'PROVED') return verdict;
  if (!failsJob) return 'PROVED';
  return verdict === 'PROVED' ? 'REFUTED' : verdict;
}

export function describeWarning({ file, line, column, message, hint }: Diagnostic): string {
  const place = file === undefined ? '' : `${file}:${line}:${column}: `;
  return visible(`warning: ${place}${message}${hint ? `; ${hint}` : ''}`);
}

/** A crash is an outcome too, so that the other specs are still checked. */
export async function runCheck(words: string[], inputs: Inputs, ...flags: string[]) {
  const { options, forgivenStops, forgivesAll, signal } = inputs;
  const args = ['check', ...words, ...flags, ...checkFlags(options)];
  if (forgivenStops !== undefined) args.push(`--allow-undetermined=${forgivenStops}`);
  if (forgivesAll) args.push('--allow-undetermined');
  return runInWorker({ args, files: new Map(), readsDisk: true }, { signal }).catch(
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
  { options }: Subject,
  { site, allowsOutsideImports }: Inputs,
): Promise<Passage> {
  if (!trace?.length) return { text };
  try {
    if (!allowsOutsideImports) refuseOutsideFiles(read, 'set allow-outside-imports: true');
    const shared = { project: projectOf(read, options()), trace, loop };
    return { text, link: { url: await linkTo(site, shared), contents: contentsOf(shared) } };
  } catch (error) {
    // Whatever keeps the link from being made, the verdict stands.
    const hint = error instanceof Refusal ? `; ${error.hint}` : '';
    return { text: `${text}\n${visible(`(${messageOf(error)}${hint})`)}` };
  }
}

function verdictOf({ verdict }: CheckResult | Failure): Report['verdict'] {
  return verdict === 'BAD_SPEC' || verdict === 'INTERNAL_ERROR' ? 'ERROR' : verdict;
}

export async function reportOf(
  subject: Subject,
  { result, read, exitCode }: { result: CheckResult | Failure; read: Files; exitCode: number },
  inputs: Inputs,
): Promise<Report> {
  const verdict = verdictOf(result);
  const report: Report = {
    path: subject.path,
    verdict,
    // The engine decides what is forgiven.
    failsJob: exitCode !== 0,
    read: [...read.keys()],
    passages: [],
    warnings: result.warning_details ?? [],
  };
  if (result.ok) report.result = result;
  if (!subject.isShown) return report;
  if (!result.ok) {
    return {
      ...report,
      passages: [await passage(describeOutcome(result), result, read, subject, inputs)],
    };
  }
  if (verdict === 'PROVED') return report;
  for (const finding of findingsOf(result)) {
    report.passages.push(
      await passage(describeFinding(finding, formatOf(result)), finding, read, subject, inputs),
    );
  }
  report.passages.push({ text: describeOutcome(result) });
  if (verdict === 'REFUTED' && inputs.writesSummary) {
    const { stdout } = (await runCheck(subject.words, inputs, '--format=mermaid')).outcome;
    if (!inputs.signal.aborted) report.diagram = stdout;
  }
  return report;
}

export async function reportOn(path: string, inputs: Inputs): Promise<Report> {
  const words = [asOperand(path)];
  const { outcome, read } = await runCheck(words, inputs, '--json', '--itf-values');
  const result = resultOf<CheckResult | ProjectResult>(outcome);
  if ('checks' in result) {
    throw new Refusal(`${path} is a project`, 'name it in `project`, or leave it out of `specs`');
  }
  const subject = { path, words, options: () => inputs.options, isShown: true };
  return reportOf(subject, { result, read, exitCode: outcome.exitCode }, inputs);
}

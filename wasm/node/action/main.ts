// The GitHub Action. It exits 1 on a verdict that fails the job, and 3 on an input that is wrong.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, Refusal } from '../failures.js';
import { describeError } from '../files.js';
import { type Inputs, input, readInputs } from './inputs.js';
import { type Report, reportOn, runCheck, VERDICTS } from './report.js';
import { addSummary, annotate, log, setOutputs } from './runner.js';
import { fenced, summaryOf } from './summary.js';

const [EXIT_PASSED, EXIT_FAILED, EXIT_BAD_INPUTS] = [0, 1, 3];

function fails(verdict: Report['verdict'], inputs: Inputs): boolean {
  return verdict === 'UNDETERMINED' ? inputs.failsOnUndetermined : verdict !== 'PROVED';
}

function announce({ path, verdict, passages, warnings }: Report, inputs: Inputs): void {
  const notes = warnings.map((warning) => `warning: ${warning}`);
  log([`${path}: ${verdict}`, ...passages.map(({ text }) => text), ...notes].join('\n'));
  if (verdict === 'PROVED') return;
  const headlines = passages.map(({ text }) => text.split('\n', 1)[0]);
  annotate(fails(verdict, inputs) ? 'error' : 'warning', headlines.join('\n'), path);
}

/** Returns whether it was written. */
async function writeSarif(inputs: Inputs): Promise<boolean> {
  const { outcome } = await runCheck(inputs.specs, inputs, '--format=sarif');
  try {
    if (outcome.stdout === '') throw new Error(outcome.stderr);
    mkdirSync(dirname(inputs.sarifFile), { recursive: true });
    writeFileSync(inputs.sarifFile, outcome.stdout);
    return true;
  } catch (error) {
    annotate('error', `cannot write ${inputs.sarifFile}: ${describeError(error)}`);
    return false;
  }
}

async function main(): Promise<number> {
  const inputs = readInputs();
  // With --help, the engine judges the flags' values and does no more.
  const { outcome } = await runCheck([], inputs, '--help');
  if (outcome.exitCode !== 0) throw new Refusal(outcome.stderr.trim(), "correct the step's inputs");
  if (input('minicheck-ref')) {
    annotate('warning', 'minicheck-ref is ignored: the ref after `uses:` chooses the version');
  }

  const reports: Report[] = [];
  for (const path of inputs.specs) {
    const report = await reportOn(path, inputs);
    announce(report, inputs);
    reports.push(report);
  }
  const count = (verdict: string) => reports.filter((report) => report.verdict === verdict).length;
  const lacksSarif = inputs.sarifFile !== '' && !(await writeSarif(inputs));
  const verdict = (!lacksSarif && VERDICTS.findLast((each) => count(each) > 0)) || 'ERROR';
  setOutputs({
    verdict,
    checked: reports.length,
    refuted: count('REFUTED'),
    undetermined: count('UNDETERMINED'),
    'sarif-file': lacksSarif ? '' : inputs.sarifFile,
  });
  if (inputs.writesSummary) addSummary(summaryOf(verdict, reports, inputs.site));
  return fails(verdict, inputs) ? EXIT_FAILED : EXIT_PASSED;
}

function giveUp(error: unknown): number {
  const isRefusal = error instanceof Refusal;
  const message = isRefusal ? `${error.message}\n${error.hint}` : messageOf(error);
  annotate('error', message);
  setOutputs({ verdict: 'ERROR', checked: 0, refuted: 0, undetermined: 0, 'sarif-file': '' });
  if (input('summary') !== 'false')
    addSummary(`## Statewalk: ERROR\n\n${fenced('text', message)}\n`);
  return isRefusal ? EXIT_BAD_INPUTS : EXIT_FAILED;
}

process.exitCode = EXIT_FAILED;
main()
  .catch(giveUp)
  .then((code) => {
    process.exitCode = code;
  });

// The GitHub Action. It exits 1 on a verdict that fails the job, and 3 on an input that is wrong.

import { messageOf, Refusal } from '../failures.js';
import { stopSignal } from '../signals.js';
import { visible } from '../visible.js';
import { type Inputs, input, readInputs } from './inputs.js';
import { listProject, reportOnCheck } from './project.js';
import {
  describeWarning,
  type Report,
  reportOn,
  runCheck,
  standingOf,
  titleOf,
  VERDICTS,
} from './report.js';
import { addSummary, annotate, log, setOutputs } from './runner.js';
import { refuseSarifOver, writeSarif } from './sarif.js';
import { fenced, summaryOf } from './summary.js';

const [EXIT_PASSED, EXIT_FAILED, EXIT_BAD_INPUTS] = [0, 1, 3];

/** No advice is given to forgive a job that was cancelled. */
function allowanceAdvice({ verdict, failsJob, result, check }: Report, inputs: Inputs): string[] {
  if (check && check.expect !== 'PROVED') return [];
  const isAdvisable = failsJob || inputs.forgivesAll;
  if (verdict !== 'UNDETERMINED' || !result?.stops.length || !isAdvisable || inputs.signal.aborted)
    return [];
  return [
    `To accept this and nothing else, add --allow-undetermined=${result.stops.join(',')} to \`flags\`.`,
  ];
}

function announce(report: Report, inputs: Inputs): void {
  const { path, check, verdict, passages, warnings } = report;
  const texts = passages.map(({ text }) => text);
  const notes = [...warnings.map(describeWarning), ...allowanceAdvice(report, inputs)];
  log([visible(`${titleOf(report)}: ${verdict}`), ...texts, ...notes].join('\n'));
  if (standingOf(report) !== 'PROVED') {
    const headlines = texts.map((text) => text.split('\n', 1)[0]);
    if (check) headlines.unshift(check.name);
    const place = check ? { file: inputs.project, line: check.line } : { file: path };
    annotate(report.failsJob ? 'error' : 'warning', headlines.join('\n'), place);
  }
  for (const { file, line, message, hint } of warnings) {
    // A flag's text has a place too, but in no file of the repository.
    const place =
      file !== undefined && report.read.includes(file) ? { file, line } : { file: path };
    annotate('warning', visible(hint ? `${message}; ${hint}` : message), place);
  }
}

async function main(): Promise<number> {
  const inputs = readInputs(stopSignal());
  const named = inputs.project ? [inputs.project] : inputs.specs;
  refuseSarifOver(named, inputs);
  // With --help, the engine judges the flags' values and does no more.
  const { outcome } = await runCheck([], inputs, '--help');
  if (outcome.exitCode !== 0 && !inputs.signal.aborted)
    throw new Refusal(outcome.stderr.trim(), "correct the step's inputs");
  if (input('minicheck-ref')) {
    annotate('warning', 'minicheck-ref is ignored: the ref after `uses:` chooses the version');
  }

  const checks = inputs.project ? await listProject(inputs) : [];
  const names = JSON.stringify(checks.map(({ name }) => name));
  if (inputs.lists) {
    log(checks.map(({ name }) => name).join('\n'));
    setOutputs({ verdict: '', checked: 0, refuted: 0, undetermined: 0, 'sarif-file': '', names });
    return EXIT_PASSED;
  }

  const reports: Report[] = [];
  for (const each of [...inputs.specs, ...checks]) {
    const report = await (typeof each === 'string'
      ? reportOn(each, inputs)
      : reportOnCheck(each, inputs));
    announce(report, inputs);
    reports.push(report);
  }
  const count = (verdict: string) =>
    reports.filter((report) => standingOf(report) === verdict).length;
  const read = [...named, ...reports.flatMap((report) => report.read)];
  // A job that was cancelled has its verdicts so far, and no time for a second search.
  const wantsSarif = inputs.sarifFile !== '' && !inputs.signal.aborted;
  const hasSarif = wantsSarif && (await writeSarif(inputs, read));
  const worst = VERDICTS.findLast((each) => count(each) > 0);
  const verdict =
    worst === undefined || (wantsSarif && !hasSarif && !inputs.signal.aborted) ? 'ERROR' : worst;
  setOutputs({
    verdict,
    checked: reports.length,
    refuted: count('REFUTED'),
    undetermined: count('UNDETERMINED'),
    'sarif-file': hasSarif ? inputs.sarifFile : '',
    names,
  });
  if (inputs.writesSummary) addSummary(summaryOf(verdict, reports, inputs.site));
  if (inputs.signal.aborted) annotate('error', 'the job was cancelled, so nothing passes');
  const fails =
    verdict === 'ERROR' || inputs.signal.aborted || reports.some(({ failsJob }) => failsJob);
  return fails ? EXIT_FAILED : EXIT_PASSED;
}

function giveUp(error: unknown): number {
  const isRefusal = error instanceof Refusal;
  const message = isRefusal ? `${error.message}\n${error.hint}` : messageOf(error);
  annotate('error', message);
  setOutputs({
    verdict: 'ERROR',
    checked: 0,
    refuted: 0,
    undetermined: 0,
    'sarif-file': '',
    names: '[]',
  });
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

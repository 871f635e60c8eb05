// The Action's SARIF file.

import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { Refusal } from '../failures.js';
import { describeError } from '../files.js';
import { identifyFile, writeFile } from '../output-files.js';
import { asOperand } from '../spec.js';
import type { Inputs } from './inputs.js';
import { projectWords } from './project.js';
import { runCheck } from './report.js';
import { annotate } from './runner.js';

/** The Action writes this file itself, so the engine cannot compare it with the inputs. */
export function refuseSarifOver(paths: Iterable<string>, { sarifFile }: Inputs): void {
  const sarif = sarifFile === '' ? undefined : identifyFile(asOperand(sarifFile));
  const same = sarif && [...paths].find((path) => identifyFile(asOperand(path))?.key === sarif.key);
  if (!same) return;
  throw new Refusal(
    `${sarifFile} would be overwritten: it is also an input, ${same}`,
    'give sarif-file a file of its own',
  );
}

/** Returns whether it was written. `read` has the specs and their imports. */
export async function writeSarif(inputs: Inputs, read: string[]): Promise<boolean> {
  try {
    // First, since a path such as `new/../spec.qnt` leads nowhere until its folders are there.
    mkdirSync(dirname(inputs.sarifFile), { recursive: true });
    refuseSarifOver(read, inputs);
    const words = inputs.project ? projectWords(inputs) : inputs.specs.map(asOperand);
    const { outcome } = await runCheck(words, inputs, '--format=sarif');
    // A report of checks that were cut short would close the alerts of whole ones.
    if (inputs.signal.aborted) throw new Error('the job was cancelled');
    if (outcome.stdout === '') throw new Error(outcome.stderr);
    writeFile(inputs.sarifFile, outcome.stdout);
    return true;
  } catch (error) {
    const hint = error instanceof Refusal ? `\n${error.hint}` : '';
    annotate('error', `cannot write ${inputs.sarifFile}: ${describeError(error)}${hint}`);
    return false;
  }
}

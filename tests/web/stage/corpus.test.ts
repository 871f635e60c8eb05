// Draws every search of the reference corpus, where it lies beside the checkout.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadEngine } from '../../../wasm/full-engine';
import type { CheckResult, GraphResult } from '../../../wasm/results';
import { diagramOf } from '../../../web/sequence/diagram';
import { planTrace } from '../../../web/stage/planned-trace';
import { frameSvg } from '../../../web/stage/svg';
import { witnessesOf } from '../../../web/stage/witnesses';
import { needs } from '../../support/needs';
import { CORPUS, type Search, searches } from '../support/corpus';
import { DESKTOP, expectTidy, PHONE, pathThrough } from './support';

const engine = await loadEngine();

function ask<Result>(command: string, { file, main, init, step }: Search, flags: string[]): Result {
  const path = join(CORPUS, file);
  const args = [command, path, '--json', '--main', main, '--init', init, '--step', step, ...flags];
  const job = engine.start(args, { readFile: (name) => readFileSync(name) });
  let outcome = job.step(100);
  while (!outcome) outcome = job.step(100);
  job.free();
  return JSON.parse(outcome.stdout);
}

describe('the corpus', needs('shared'), () => {
  test.each(searches)('$id', (search) => {
    const sample = ask<GraphResult>('graph', search, ['--max-nodes', '2000']);
    const [property] = Object.entries(search.invariants).find(([, { holds }]) => !holds) ?? [];
    const failure =
      property === undefined
        ? undefined
        : ask<CheckResult>('check', search, ['--invariant', property, '--explain']).invariants[
            property
          ];
    expect(failure?.counterexample !== undefined).toBe(property !== undefined);
    const steps = failure?.counterexample ?? pathThrough(sample);
    const planned = planTrace({ subject: sample, steps, sample });
    for (const viewport of [DESKTOP, PHONE]) expectTidy({ planned, why: failure?.why }, viewport);
    expect(frameSvg(planned, steps.length - 1)).not.toContain('NaN');
    const marks = diagramOf(planned, 600, witnessesOf(planned, failure?.why)).marksBetween(
      0,
      steps.length,
    );
    expect(JSON.stringify(marks)).not.toMatch(/NaN|"(x|y|width|height)":null/);
  });
});

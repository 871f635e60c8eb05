// Draws every search of the reference corpus, where it lies beside the checkout.

import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { loadEngine } from '../../../wasm/engine';
import type { CheckResult, GraphResult } from '../../../wasm/results';
import { diagramOf } from '../../../web/sequence/diagram';
import { storyOf } from '../../../web/stage/story';
import { frameSvg } from '../../../web/stage/svg';
import { witnessesOf } from '../../../web/stage/witnesses';
import { DESKTOP, expectTidy, PHONE, pathThrough } from './support';

interface Search {
  id: string;
  file: string;
  main: string;
  init: string;
  step: string;
  invariants: Record<string, { holds: boolean }>;
}

const CORPUS = new URL('../../../../shared/quint/', import.meta.url);
const EXPECTED = new URL('expected.json', CORPUS);
const searches: Search[] = existsSync(EXPECTED)
  ? JSON.parse(readFileSync(EXPECTED, 'utf8')).searches
  : [];
const engine = await loadEngine();

function ask<Result>(command: string, { file, main, init, step }: Search, flags: string[]): Result {
  const path = fileURLToPath(new URL(file, CORPUS));
  const args = [command, path, '--json', '--main', main, '--init', init, '--step', step, ...flags];
  const job = engine.start(args, { readFile: (name) => readFileSync(name) });
  let outcome = job.step(100);
  while (!outcome) outcome = job.step(100);
  job.free();
  return JSON.parse(outcome.stdout);
}

describe.skipIf(searches.length === 0)('the corpus', () => {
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
    const story = storyOf({ subject: sample, steps, sample });
    for (const viewport of [DESKTOP, PHONE]) expectTidy({ story, why: failure?.why }, viewport);
    expect(frameSvg(story, steps.length - 1)).not.toContain('NaN');
    const marks = diagramOf(story, 600, witnessesOf(story, failure?.why)).marksBetween(
      0,
      steps.length,
    );
    expect(JSON.stringify(marks)).not.toMatch(/NaN|"(x|y|width|height)":null/);
  });
});

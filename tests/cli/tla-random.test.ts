// Random TLA+ specs get one answer from both evaluators, and from TLC if `TLC` names a launcher.
// TLA_SPECS asks for more of them, and FIRST_SEED for others.

import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import { Dice } from './random/dice.ts';
import { randomTlaSpec } from './random/tla-spec.ts';
import { OUR_TLC, runTlcWith, TLC } from './support/peers.ts';
import { json, save } from './support/statewalk.ts';
import { randomTuning } from './support/tunings.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.TLA_SPECS ?? 40) }, (_, i) => FIRST_SEED + i);
const SLOW = { timeout: 0 };

test('the two evaluators agree', SLOW, async () => {
  const verdicts = new Set();
  for (const seed of seeds) {
    const command = ['check', save(randomTlaSpec(seed).files), '--max-states', 2000];
    const answer = async (flags) => {
      const { code, stops, reachable_states, depth, error } = await json([...command, ...flags]);
      return { code, stops, reachable_states, depth, error };
    };
    const fast = await answer(randomTuning(new Dice(seed)));
    expect(fast, `seed ${seed}`).toEqual(await answer(['--no-optimise']));
    expect(fast.error, `seed ${seed}`).toBeUndefined();
    verdicts.add(fast.code);
  }
  expect([...verdicts].sort()).toEqual([0, 2, 3]);
});

test('TLC agrees', { ...SLOW, ...needs('tlc') }, async () => {
  let compared = 0;
  for (const seed of seeds) {
    const { kind, files } = randomTlaSpec(seed);
    const folder = dirname(save(files));
    const theirs = await runTlcWith(TLC, folder, '-noGenerateSpecTE', 'Random');
    // TLC refuses some of these, such as a property that is constant.
    if (theirs.outcome === 'error') continue;
    const isLasso = ['liveness', 'refinement'].includes(kind);
    const answer = ({ outcome, states, depth, steps }) =>
      outcome === 'holds' ? { outcome, states, depth } : { outcome, steps: isLasso || steps };
    const ours = await runTlcWith(OUR_TLC, folder, 'Random');
    expect.soft(answer(ours), `seed ${seed}\n${theirs.output}`).toEqual(answer(theirs));
    compared++;
  }
  expect(compared / seeds.length).toBeGreaterThan(0.9);
});

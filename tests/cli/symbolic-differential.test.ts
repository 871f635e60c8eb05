// The symbolic engine against the explicit one. SYMBOLIC_SPECS asks for more random specs, and
// FIRST_SEED for others; ALL_SEARCHES=1 takes every recorded search, not a sixth of them.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needs, SHARED } from '../support/needs.ts';
import { randomMachine } from './random/machine.ts';
import { INVARIANTS, randomSpec } from './random/spec.ts';
import { randomTemporalSpec } from './random/temporal.ts';
import { expectNoFalseProof, expectSameFindings, isEncoded } from './support/agreement.ts';
import { json, NATIVE, ROOT, SANITIZED, save, spec } from './support/statewalk.ts';
import { breaks, holdsOnEveryBehaviour } from './support/temporal-oracle.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SYMBOLIC_SPECS = Number(process.env.SYMBOLIC_SPECS ?? 60);
const DEPTH = 6;
// From any state, a product of variables can keep the solver busy for ever.
const BRIEFLY = ['--max-steps', 0, '--timeout', 3];
const NO_TIME_LIMIT = { timeout: 0 };

const seeds = (count) => Array.from({ length: count }, (_, i) => FIRST_SEED + i);
const explicitly = (args, ...limits) =>
  json([...args, '--engine', 'explicit', '--max-memory', 256, ...limits], { host: NATIVE });

/** The deepest search that the explicit engine finishes quickly. */
async function explicitToDepth(args) {
  for (let depth = DEPTH; depth >= 0; depth--) {
    const result = await explicitly(args, '--max-steps', depth, '--max-states', 3000);
    if (!['max-states', 'max-memory', 'too-large'].includes(result.stop)) return { result, depth };
  }
  throw new Error(`even the initial states are too many: ${args.join(' ')}`);
}

test('the engines agree on random specs', NO_TIME_LIMIT, async () => {
  const verdicts = new Set();
  let encoded = 0;
  let proved = 0;
  for (const seed of seeds(SYMBOLIC_SPECS)) {
    const file = save({ 'm.qnt': randomSpec(seed, false) });
    // Replaying a run to a given depth compares every variable with what was encoded.
    const modes = [
      [],
      ['--init', 'timedInit', '--step', 'timedStep6', '--observation', 'clock == 2,clock == 4'],
      ['--deadlock'],
    ];
    const args = ['check', file, '--invariant', INVARIANTS.join(','), '--exhaustive'];
    args.push(...modes[seed % modes.length]);
    // Small domains hardly reach the encoding of unbounded integers unless it is asked for.
    const unsplit = seed % 2 ? [] : ['--no-optimise', '--timeout', 20];
    const { result: explicit, depth } = await explicitToDepth(args);
    const host = seed % 4 ? NATIVE : SANITIZED;
    const [symbolic, inductive, deep] = await Promise.all([
      json([...args, '--engine', 'symbolic', '--max-steps', depth, ...unsplit], { host }),
      json([...args, '--inductive-invariant', INVARIANTS[seed % 3], ...BRIEFLY], { host }),
      explicitly(args, '--max-states', 20000),
    ]);
    expect(inductive.code, `seed ${seed}: ${inductive.error}`).not.toBe(1);
    proved += expectNoFalseProof(symbolic, deep, `seed ${seed}`);
    proved += expectNoFalseProof(inductive, deep, `seed ${seed}, given a hypothesis`);
    if (!isEncoded(symbolic)) continue;
    encoded++;
    verdicts.add(symbolic.verdict);
    expectSameFindings(symbolic, explicit, `seed ${seed}`);
  }
  expect(encoded / SYMBOLIC_SPECS).toBeGreaterThan(0.9);
  expect(proved).toBeGreaterThan(SYMBOLIC_SPECS / 10);
  expect([...verdicts]).toEqual(expect.arrayContaining(['BAD_SPEC', 'REFUTED']));
});

test('the engines agree on random JSON specs', NO_TIME_LIMIT, async () => {
  const verdicts = new Set();
  for (const seed of seeds(SYMBOLIC_SPECS / 3)) {
    const { text, bound } = randomMachine(seed);
    const args = [
      'check',
      save({ 'm.json': text }),
      '--int-bound',
      bound,
      '--no-goal',
      '--deadlock',
    ];
    const [symbolic, explicit, deep] = await Promise.all([
      json([...args, '--engine', 'symbolic', '--max-steps', DEPTH], { host: NATIVE }),
      explicitly(args, '--max-steps', DEPTH),
      explicitly(args),
    ]);
    expectSameFindings(symbolic, explicit, `seed ${seed}`);
    for (const [name, { holds }] of Object.entries(symbolic.invariants ?? {}))
      if (holds) expect(deep.invariants?.[name].holds, `seed ${seed}: ${name}`).toBe(true);
    verdicts.add(symbolic.verdict);
  }
  expect([...verdicts]).toEqual(expect.arrayContaining(['REFUTED', 'UNDETERMINED']));
});

test('the engines agree on the pitfalls', NO_TIME_LIMIT, async () => {
  const folder = join(ROOT, 'tests/cli/cases/pitfalls');
  for (const pitfall of JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))) {
    const { file, main, init, step, invariant } = pitfall;
    const args = ['check', join(folder, file), '--main', main, '--init', init, '--step', step];
    args.push('--invariant', invariant, '--exhaustive');
    const [symbolic, explicit] = await Promise.all([
      json([...args, '--engine', 'symbolic', '--max-steps', DEPTH]),
      explicitly(args, '--max-steps', DEPTH),
    ]);
    expect(isEncoded(symbolic), `${file}: ${symbolic.incomplete_reason}`).toBe(true);
    expectSameFindings(symbolic, explicit, file);
    if (pitfall.outcome !== 'holds') expect(symbolic.verdict, file).not.toBe('PROVED');
  }
});

test('lassos break their formulas, and are found if short', NO_TIME_LIMIT, async () => {
  const FORMULAS = 6;
  let refuted = 0;
  for (const seed of seeds(SYMBOLIC_SPECS / 6)) {
    const { graph, formulas, declarations, pathOf } = randomTemporalSpec(seed, FORMULAS);
    const args = ['check', spec(declarations), '--exhaustive'];
    args.push('--temporal', formulas.map((_, i) => `f${i}`).join(','));
    const unsplit = seed % 2 ? [] : ['--no-optimise'];
    const host = seed % 3 ? NATIVE : SANITIZED;
    const [symbolic, explicit] = await Promise.all([
      json([...args, '--engine', 'symbolic', '--max-steps', DEPTH, ...unsplit], { host }),
      explicitly(args),
    ]);
    expect(symbolic.stop, `seed ${seed}: ${symbolic.error}`).toBeOneOf(['violation', 'max-steps']);
    for (const [i, formula] of formulas.entries()) {
      const { holds, counterexample, loop } = symbolic.temporal[`f${i}`];
      const which = `seed ${seed}: ${formula.text}`;
      const known = explicit.temporal[`f${i}`].counterexample?.length ?? Infinity;
      expect(holds, which).toBeOneOf(known <= DEPTH + 1 ? [false] : [false, null]);
      if (holds === null) continue;
      refuted++;
      const states = pathOf(counterexample);
      expect(states.length, which).toBeLessThanOrEqual(known);
      expect(breaks(formula, graph, states, loop), which).toBe(true);
      expect(holdsOnEveryBehaviour(formula, graph), which).toBe(false);
    }
  }
  expect(refuted).toBeGreaterThan(SYMBOLIC_SPECS / 4);
});

// The Quint project's examples are not ours to keep, so this needs the acceptance cases' folder.
const CORPUS = join(SHARED, 'quint');
const ALL_SEARCHES = process.env.ALL_SEARCHES === '1';

test('the recorded searches agree', { ...NO_TIME_LIMIT, ...needs('shared') }, async () => {
  const { searches } = JSON.parse(readFileSync(join(CORPUS, 'expected.json'), 'utf8'));
  const chosen = searches.filter((_, i) => ALL_SEARCHES || i % 6 === 0);
  expect(chosen).not.toEqual([]);
  const refused = [];
  for (const { id, file, main, init, step, invariants } of chosen) {
    const names = Object.keys(invariants);
    const args = ['check', join(CORPUS, file), '--main', main, '--init', init, '--step', step];
    args.push(...(names.length > 0 ? ['--invariants', ...names] : ['--no-invariant']));
    args.push('--exhaustive', '--engine', 'symbolic', '--max-steps', DEPTH);
    const result = await json(args, { host: NATIVE });
    if (!isEncoded(result)) refused.push(`${id}: ${result.incomplete_reason}`);
    else expect(result.stop, id).toBeOneOf(['max-steps', 'violation', 'induction']);
    for (const name of isEncoded(result) ? names : []) {
      const { holds, steps } = invariants[name];
      const found = result.invariants[name];
      const isShort = !holds && steps <= DEPTH;
      expect(found.counterexample?.length, `${id}: ${name}`).toBe(isShort ? steps + 1 : undefined);
      if (!holds) expect(found.holds, `${id}: ${name}`).not.toBe(true);
    }
  }
  expect(refused.length, refused.join('\n')).toBeLessThanOrEqual(chosen.length / 10);
});

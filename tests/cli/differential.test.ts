// The fast evaluator, the plain one and the reference checker must agree on random specs.
// RANDOM_SPECS and REFERENCE_SPECS ask for more of them, and FIRST_SEED for others.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INVARIANTS, randomSpec } from './random/spec.ts';
import { json, NATIVE, NODE, ROOT, run, save } from './support/statewalk.ts';
import {
  EAGER_COLLECTION,
  eagerThreads,
  FEW_SLOTS,
  RACED,
  SMALL_CACHE,
} from './support/tunings.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const RANDOM_SPECS = Number(process.env.RANDOM_SPECS ?? 120);
const REFERENCE_SPECS = Number(process.env.REFERENCE_SPECS ?? 10);
const PROPERTIES = ['--invariant', INVARIANTS.join(',')];
const NO_TIME_LIMIT = 0;

// Each optimisation is on in some of these, and off in others.
const variants = (seed) => [
  [...SMALL_CACHE, ...(seed % 2 ? eagerThreads(2) : EAGER_COLLECTION)],
  [...FEW_SLOTS, ...(seed % 2 ? [] : eagerThreads(3)), ...(seed % 3 ? [] : EAGER_COLLECTION)],
];

const seeds = (count) => Array.from({ length: count }, (_, i) => FIRST_SEED + i);

/** The flags of the deepest search of the spec that has at most `limit` states. */
async function boundedFlags(file, limit) {
  const timed = [6, 4, 3, 2, 1].map((n) => ['--init', 'timedInit', '--step', `timedStep${n}`]);
  for (const flags of [[], ...timed]) {
    const limits = ['--max-states', limit, '--max-memory', 64];
    const { stop } = await json(['check', file, ...flags, ...limits], { host: NATIVE });
    if (!['max-states', 'max-memory', 'too-large'].includes(stop)) return flags;
  }
  return timed.at(-1);
}

// Warnings about evaluation may differ once a property fails, because the fast evaluator then goes
// on to the property's other conjuncts. Figures after an error are those of an unfinished level.
function comparable({ stats, warnings, warning_details, ...result }) {
  if (result.stop === 'error') return { ...result, reachable_states: 0, depth: 0, actions: [] };
  return result.verdict === 'PROVED' ? { ...result, warnings } : result;
}

test('the fast and the plain evaluator print the same', { timeout: NO_TIME_LIMIT }, async () => {
  const totals = {};
  const verdicts = new Set();
  for (const seed of seeds(RANDOM_SPECS)) {
    const file = save({ 'm.qnt': randomSpec(seed, false) });
    const mode = [['--exhaustive'], ['--exhaustive', '--deadlock'], ['--exhaustive'], []][seed % 4];
    const args = [
      'check',
      file,
      ...(await boundedFlags(file, 1500)),
      ...PROPERTIES,
      ...mode,
      '--stats',
    ];
    const [plain, ...fast] = await Promise.all([
      json([...args, '--no-optimise'], { host: NATIVE }),
      json(args, { host: seed % 10 === 0 ? NODE : NATIVE }),
      ...variants(seed).map((flags) => json([...args, ...flags])),
      ...(seed % 3
        ? []
        : [json([...args, ...eagerThreads(4), ...EAGER_COLLECTION], { host: RACED })]),
    ]);
    expect(plain.code, `seed ${seed}: ${plain.error}`).not.toBe(1);
    if (!plain.ok) expect(plain, `seed ${seed} should be a valid spec`).toHaveProperty('trace');
    verdicts.add(plain.verdict);
    for (const result of fast) {
      expect(comparable(result), `seed ${seed}`).toEqual(comparable(plain));
      if (result.ok)
        expect(result.stats.slots, `seed ${seed} should take the fast path`).toBeGreaterThan(0);
      for (const [name, count] of Object.entries(result.stats ?? {}))
        if (Number.isInteger(count)) totals[name] = (totals[name] ?? 0) + count;
    }
  }
  expect([...verdicts].sort()).toEqual(['BAD_SPEC', 'PROVED', 'REFUTED']);
  expect(Object.keys(totals)).toEqual(
    expect.arrayContaining([
      'cache_switch_offs',
      'shape_restarts',
      'sparse_restarts',
      'widenings',
      'collections',
      'rounds',
      'rounds_undone',
      'states_put_off',
    ]),
  );
  expect(Object.keys(totals).filter((name) => totals[name] === 0)).toEqual([]);
});

test('every counterexample to a random spec can be explained and replayed', {
  timeout: NO_TIME_LIMIT,
}, async () => {
  let explained = 0;
  for (const seed of seeds(RANDOM_SPECS / 5)) {
    const file = save({ 'm.qnt': randomSpec(seed, false) });
    const args = [file, ...(await boundedFlags(file, 300)), ...PROPERTIES, '--explain'];
    const result = await json(['check', ...args, '--deadlock']);
    if (result.verdict !== 'REFUTED') continue;
    const trace = save({ 'trace.json': JSON.stringify(result) });
    const [replayed, moves] = await Promise.all([
      json(['replay', ...args, trace]),
      json(['moves', ...args, '--trace', trace]),
    ]);
    expect(replayed.valid ?? replayed.verdict, `seed ${seed}`).toBeOneOf([true, 'BAD_SPEC']);
    expect(moves.code, `seed ${seed}`).toBeOneOf([0, 4]);
    explained += replayed.valid ? 1 : 0;
  }
  expect(explained).toBeGreaterThan(RANDOM_SPECS / 20);
});

test('both evaluators find the same lassos and traps', { timeout: NO_TIME_LIMIT }, async () => {
  const answers = new Set();
  for (const seed of seeds(RANDOM_SPECS / 5)) {
    const file = save({ 'm.qnt': randomSpec(seed, false) });
    const flags = await boundedFlags(file, 1500);
    const step = flags.at(-1) ?? 'step';
    const formulas = [
      `weakFair(${step}, (x0, x1)) implies eventually(not(inv0))`,
      `strongFair(${step}, x1) implies inv1.leadsTo(not(enabled(${step})))`,
      `weakFair(step, x0) implies eventually(always(${step}.orKeep(x1) and inv2))`,
    ];
    const args = ['check', file, ...flags, '--temporal', formulas.join(','), '--goal', 'inv1'];
    const [plain, ...fast] = await Promise.all([
      json([...args, '--no-optimise'], { host: NATIVE }),
      ...variants(seed).map((flags) => json([...args, ...flags])),
    ]);
    expect(plain.code, `seed ${seed}: ${plain.error}`).not.toBe(1);
    for (const result of fast)
      expect(comparable(result), `seed ${seed}`).toEqual(comparable(plain));
    for (const { holds } of Object.values<{ holds }>(plain.temporal ?? {})) answers.add(holds);
  }
  expect([...answers]).toEqual(expect.arrayContaining([true, false]));
});

// An ITF value as text, with NAMES renamed, and its sets and maps in one order.
function renamed(value, names) {
  if (typeof value !== 'object') return JSON.stringify(names[value] ?? value);
  const parts = Object.entries<object>(value).map(([key, part]) =>
    key === '#set' || key === '#map'
      ? `${key}${Object.values(part)
          .map((item) => renamed(item, names))
          .sort()}`
      : `${key}:${renamed(part, names)}`,
  );
  return `(${parts})`;
}

function countOrbits(states) {
  const renamings = ['123', '132', '213', '231', '312', '321'].map(([a, b, c]) => ({
    n1: `n${a}`,
    n2: `n${b}`,
    n3: `n${c}`,
  }));
  const least = (state) => renamings.map((names) => renamed(state, names)).sort()[0];
  return new Set(states.map(least)).size;
}

const findings = ({ verdict, depth, stop, deadlock, invariants, trace }) => ({
  verdict,
  stop,
  depth: stop === 'exhausted' ? depth : null,
  lengths: [
    ...Object.values<{ counterexample }>(invariants ?? {}),
    deadlock ?? {},
    { counterexample: trace },
  ].map(({ counterexample }) => counterexample?.length),
});

test('symmetry is refused, or keeps one state of each orbit and every finding', {
  timeout: NO_TIME_LIMIT,
}, async () => {
  const outcomes = { refused: 0, reduced: 0, replayed: 0 };
  for (const seed of seeds(RANDOM_SPECS / 4)) {
    const file = save({ 'm.qnt': randomSpec(seed, seed % 3 > 0, true) });
    const spec = [file, ...(await boundedFlags(file, 400)), ...PROPERTIES];
    const args = ['check', ...spec, '--exhaustive', '--deadlock'];
    const symmetric = [...args, '--symmetry', 'NAMES'];
    const [whole, plain] = await Promise.all([
      json([...args, '--explain'], { host: NATIVE }),
      json([...symmetric, '--no-optimise'], { host: NATIVE }),
    ]);
    expect(plain.code, `seed ${seed}: ${plain.error}`).not.toBe(1);
    if (plain.errors?.[0].code === 'SYMMETRY') {
      expect(whole.symmetric_sets ?? [], `seed ${seed}`).toEqual([]);
      outcomes.refused++;
      continue;
    }
    expect(findings(plain), `seed ${seed}`).toEqual(findings(whole));
    const fast = await Promise.all([
      json([...symmetric, ...eagerThreads(3)], { host: RACED }),
      json([...symmetric, ...variants(seed)[(seed >> 1) % 2]]),
    ]);
    for (const result of fast)
      expect(comparable(result), `seed ${seed}`).toEqual(comparable(plain));
    if (plain.stop !== 'exhausted' || whole.reachable_states > 400) continue;
    const graph = await json(['graph', ...spec, '--max-nodes', 2000], { host: NATIVE });
    if (!graph.complete) continue;
    expect(plain.reachable_states, `seed ${seed}`).toBe(
      countOrbits(graph.nodes.map((node) => node.state)),
    );
    if (plain.reachable_states === whole.reachable_states) continue;
    expect(whole.symmetric_sets, `seed ${seed}`).toEqual(['NAMES']);
    outcomes.reduced++;
    if (plain.verdict !== 'REFUTED') continue;
    const trace = save({ 'trace.json': JSON.stringify(plain) });
    expect((await json(['replay', ...spec, trace], { host: NATIVE })).valid, `seed ${seed}`).toBe(
      true,
    );
    outcomes.replayed++;
  }
  for (const count of Object.values(outcomes)) expect(count).toBeGreaterThan(RANDOM_SPECS / 50);
});

async function compareWithReference(seed) {
  const file = save({ 'm.qnt': randomSpec(seed, true) });
  const flags = [...(await boundedFlags(file, 200)), ...PROPERTIES];
  const host = [process.execPath, join(ROOT, 'tests/cli/support/reference.mjs')];
  const reference = JSON.parse((await run([file, ...flags], { host })).stdout);
  const ours = await json([
    'check',
    file,
    ...flags,
    '--exhaustive',
    ...variants(seed)[(seed % 4) >> 1],
  ]);
  if (reference.error) {
    expect(reference.error, `seed ${seed}`).toMatch(/^\[QNT5/);
    expect(
      ours.stop === 'error' || ours.verdict === 'BAD_SPEC',
      `seed ${seed}: ${reference.error}`,
    ).toBe(true);
    return false;
  }
  const { exhaustive, reachable_states, depth, deadlocks } = ours;
  const invariants = {};
  for (const [name, { holds, counterexample }] of Object.entries<{ holds; counterexample }>(
    ours.invariants ?? {},
  )) {
    invariants[name] = { holds, steps: counterexample ? counterexample.length - 1 : null };
  }
  expect({ exhaustive, reachable_states, depth, deadlocks, invariants }, `seed ${seed}`).toEqual(
    reference,
  );
  return true;
}

test('the reference checker, on the official evaluator, agrees', {
  timeout: NO_TIME_LIMIT,
}, async () => {
  let finished = 0;
  for (const seed of seeds(REFERENCE_SPECS)) finished += Number(await compareWithReference(seed));
  expect(finished).toBeGreaterThan(REFERENCE_SPECS / 2);
});

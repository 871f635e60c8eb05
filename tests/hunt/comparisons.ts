// The second opinions on a trial. Each throws if it disagrees, and counts what it really settled.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REWRITES } from '../cli/random/rewrites.ts';
import { filesOf } from '../cli/random/wide-spec.ts';
import {
  expectNoFalseProof,
  expectSameFindings,
  findings,
  isEncoded,
} from '../cli/support/agreement.ts';
import { eagerThreads, randomTuning } from '../cli/support/tunings.ts';
import { countOrbits } from './orbits.ts';
import { hasFailed } from './trial.ts';

// Warnings about evaluation may differ where a predicate is sometimes false, because the fast
// evaluator then goes on to its other conjuncts. Figures after a fault are those of an unfinished level.
function comparable({ stats, warnings, warning_details, ...result }) {
  if (result.stop === 'error' || result.stop === 'too-large')
    return { ...result, reachable_states: 0, depth: 0, actions: [] };
  const isAlwaysTrue = result.verdict === 'PROVED' && !result.temporal && !result.observations;
  return isAlwaysTrue ? { ...result, warnings } : result;
}

function expectSame(answer, expected) {
  if (answer.text !== expected.text)
    assert.deepEqual(comparable(answer.json), comparable(expected.json));
}

/** What does not depend on how a spec is written, or on the order of its states. */
function essentials(result) {
  const { verdict, stop, reachable_states, depth, deadlocks, trace } = result;
  const counts = stop === 'error' ? {} : { reachable_states, depth, deadlocks };
  return { verdict, stop, ...counts, lengths: findings(result), error: trace?.length };
}

// Which states fit under the limit, and which fault is met first, depend on their order.
const dependsOnOrder = ({ stop }) => stop === 'max-states' || stop === 'too-large';

function countOptimisations(stats, count) {
  for (const [name, times] of Object.entries(stats ?? {}))
    if (Number.isInteger(times)) count(`optimisations: ${name}`, times > 0);
}

async function plain(trial, count) {
  const answer = await trial.run([...trial.check, '--no-optimise', '--max-memory', 256]);
  // It walks the whole of a vast set, where the fast evaluator may stop at the first member.
  if (answer.json.stop === 'max-memory' || answer.json.error === 'ran out of memory') {
    count('plain evaluator: out of memory');
    return;
  }
  expectSame(answer, trial.answer);
  count('plain evaluator');
}

async function tuned(trial, count) {
  const answer = await trial.run([...trial.check, ...randomTuning(trial.dice), '--stats']);
  expectSame(answer, trial.answer);
  countOptimisations(answer.json.stats, count);
  count('shrunken thresholds');
}

async function threads(trial, count) {
  const { dice } = trial;
  if (trial.answer.json.reachable_states < 8) return;
  const tuning = dice.chance(0.5) ? randomTuning(dice) : [];
  const workers = eagerThreads(2 + dice.below(3), 1 + dice.below(4));
  const answer = await trial.run([...trial.check, ...tuning, ...workers, '--stats']);
  expectSame(answer, trial.answer);
  countOptimisations(answer.json.stats, count);
  count('threads', answer.json.stats?.rounds > 0);
}

async function wasm(trial, count, hosts) {
  const answer = await trial.run(trial.check, { host: hosts.wasm });
  assert.equal(answer.text, trial.answer.text);
  count('WebAssembly');
}

async function rewritten(trial, count) {
  const { dice, answer } = trial;
  if (dependsOnOrder(answer.json)) return;
  const surely = dice.pick(Object.keys(REWRITES));
  const names = Object.keys(REWRITES).filter((name) => name === surely || dice.chance(0.4));
  const files = filesOf(names.reduce((spec, name) => REWRITES[name](spec, dice), trial.spec));
  const { json } = await trial.run(trial.check, { files });
  if (dependsOnOrder(json) && hasFailed(answer.json)) return;
  assert.deepEqual({ names, ...essentials(json) }, { names, ...essentials(answer.json) });
  count('rewritten');
  for (const name of names) count(`rewritten: ${name}`);
}

async function symmetry(trial, count) {
  const whole = trial.answer.json;
  if (!trial.hasNames || dependsOnOrder(whole)) return;
  const symmetric = [...trial.check, '--symmetry', 'NAMES'];
  const answer = await trial.run([...symmetric, '--no-optimise']);
  const reduced = answer.json;
  if (reduced.errors?.[0].code === 'SYMMETRY') return;
  const uncounted = (result) => ({ ...essentials(result), reachable_states: 0, deadlocks: 0 });
  // At the bound, the steps that are left may all lead to renamings of known states.
  if (whole.stop !== 'max-steps') assert.deepEqual(uncounted(reduced), uncounted(whole));
  const workers = trial.dice.chance(0.3) ? eagerThreads(3) : [];
  expectSame(await trial.run([...symmetric, ...randomTuning(trial.dice), ...workers]), answer);
  count('symmetry');
  if (whole.stop !== 'exhausted' || reduced.reachable_states === whole.reachable_states) return;
  // A name that is spelt out may be one that never meets the members, and so is not renamed.
  const spellsName = trial.files['m.qnt'].split('"n1"').length > 2;
  if (spellsName || trial.dice.chance(0.5)) return;
  const graph = (await trial.run(['graph', ...trial.selection, '--max-nodes', 2000])).json;
  if (!graph.complete) return;
  assert.equal(reduced.reachable_states, countOrbits(graph.nodes.map((node) => node.state)));
  count('symmetry: fewer states, as many as there are orbits');
}

async function symbolic(trial, count) {
  const { dice, answer } = trial;
  if (dependsOnOrder(answer.json)) return;
  const steps = Math.min(answer.json.depth + 1 || 3, answer.json.bound ?? 4, 4);
  const check = ['check', ...trial.selection, ...trial.properties, '--exhaustive'];
  const bounded = [...check, '--max-steps', steps, '--engine'];
  const explicit = (await trial.run([...bounded, 'explicit', '--max-states', 5000])).json;
  // Small domains hardly reach the encoding of unbounded integers unless it is asked for.
  const unsplit = dice.chance(0.3) ? ['--no-optimise'] : [];
  const { json } = await trial.run([...bounded, 'symbolic', ...unsplit, '--timeout', 4]);
  // Once its observations are reached it looks no further, for an error either.
  if (json.stop !== 'settled')
    count('symbolic engine: invariants proved', expectNoFalseProof(json, answer.json, 'proof'));
  if (!isEncoded(json) || ['timeout', 'solver'].includes(json.stop) || dependsOnOrder(explicit))
    return;
  expectSameFindings(json, explicit, 'bounded');
  count('symbolic engine');
}

async function reference(trial, count) {
  const { actions, invariants, files } = trial;
  if (!trial.portable || (trial.answer.json.stop !== 'exhausted' && !hasFailed(trial.answer.json)))
    return;
  const whole = ['check', ...trial.selection, '--exhaustive', '--max-states', 300];
  const ours = (await trial.run([...whole, '--max-memory', 16])).json;
  if (ours.stop !== 'exhausted' && !hasFailed(ours)) return;
  const { referenceCheck } = await import('../cli/support/reference.mjs');
  const folder = mkdtempSync(join(tmpdir(), 'statewalk-'));
  for (const [name, text] of Object.entries<string>(files)) writeFileSync(join(folder, name), text);
  const theirs = await referenceCheck(join(folder, 'm.qnt'), actions.init, actions.step, invariants)
    .catch((error) => ({ error: error.message }))
    .finally(() => rmSync(folder, { recursive: true }));
  if (hasFailed(ours)) {
    assert.match(theirs.error ?? `no error, but ours is: ${ours.error}`, /^\[QNT5/);
  } else {
    const { reachable_states: states, depth, deadlocks } = ours;
    assert.deepEqual(theirs, { states, depth, deadlocks, lengths: findings(ours) });
  }
  count('reference');
}

async function temporal(trial, count) {
  const { dice, answer, actions } = trial;
  if (answer.json.stop !== 'exhausted') return;
  const formula = dice.pick([
    `weakFair(${actions.step}, _view) implies eventually(not(_inv0))`,
    `strongFair(${actions.step}, _view) implies _inv1.leadsTo(not(enabled(${actions.step})))`,
    `weakFair(move, _view) implies eventually(always(${actions.step}.orKeep(_view) and _inv2))`,
  ]);
  const check = [...trial.check, '--temporal', formula, '--goal', '_inv1'];
  const expected = await trial.run([...check, '--no-optimise']);
  expectSame(await trial.run([...check, ...randomTuning(dice)]), expected);
  count('temporal properties', expected.json.temporal?.[formula].holds != null);
}

// A random run is an execution, so it can find only what the search did, and no sooner.
async function simulation(trial, count) {
  const { seed, answer } = trial;
  const limits = ['--max-samples', 10, '--max-steps', 4, '--seed', seed, '--max-memory', 32];
  const run = ['run', ...trial.selection, ...trial.properties, ...limits, '--exhaustive'];
  const expected = await trial.run([...run, '--no-optimise']);
  if (expected.json.stop === 'max-memory') return;
  expectSame(await trial.run(run), expected);
  count('simulation');
  if (answer.json.stop !== 'exhausted') return;
  assert.ok(!hasFailed(expected.json), expected.json.error);
  const shortest = findings(answer.json);
  for (const [name, length] of Object.entries(findings(expected.json)))
    assert.ok(length === null || length >= (shortest[name] ?? Infinity), `a run finds ${name}`);
}

async function replayed(trial, count) {
  if (!Object.values(findings(trial.answer.json)).some(Boolean)) return;
  const { text, json } = await trial.run([...trial.check, '--explain']);
  const files = { ...trial.files, 'trace.json': text };
  const replay = await trial.run(['replay', 'm.qnt', 'trace.json', ...trial.selection.slice(1)], {
    files,
  });
  // Another invariant, or another branch, may have no value along the trace.
  if (replay.code === 4 && json.stop !== 'exhausted') return;
  assert.equal(replay.json.valid, true, replay.text.slice(0, 500));
  await trial.run(['moves', ...trial.selection, '--trace', 'trace.json'], { files });
  count('replayed from the JSON result');
}

/** Each with the share of the trials that a long hunt gives it. */
export const COMPARISONS = {
  plain: { compare: plain, share: 1 },
  tuned: { compare: tuned, share: 0.4 },
  threads: { compare: threads, share: 0.25 },
  rewritten: { compare: rewritten, share: 0.3 },
  symmetry: { compare: symmetry, share: 1 },
  temporal: { compare: temporal, share: 0.04 },
  simulation: { compare: simulation, share: 0.04 },
  replayed: { compare: replayed, share: 0.04 },
  wasm: { compare: wasm, share: 0.04 },
  symbolic: { compare: symbolic, share: 0.01 },
  reference: { compare: reference, share: 0.01 },
};

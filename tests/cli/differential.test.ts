// Every way of checking a random spec must give one answer. `./build.sh hunt` runs many more, and
// shows a seed again.

import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Answer, BatchHost, WasmHost } from '../hunt/hosts.ts';
import { Hunt } from '../hunt/hunt.ts';
import { NATIVE, run, SANITIZED, save } from './support/statewalk.ts';
import { RACED } from './support/tunings.ts';

const NO_TIME_LIMIT = { timeout: 0 };

const batchBeside = ([program]) => new BatchHost(join(dirname(program), 'batch'));

const racedHost = {
  async run(args, files) {
    const [command, , ...flags] = args;
    const { code, stdout } = await run([command, save(files), ...flags, '--json'], { host: RACED });
    return new Answer(code, stdout.replaceAll(/\/[^"]*\/(?=(m|library)\.qnt)/g, ''));
  },
  close() {},
};

/** Stops at the first disagreement. Returns the counts. */
async function huntAmong(first, specs, native, shares) {
  const hunt = new Hunt(shares);
  const hosts = { native, wasm: new WasmHost() };
  for (let seed = first; seed < first + specs && hunt.failures.length === 0; seed++)
    await hunt.try(seed, hosts);
  await native.close();
  expect(hunt.failures).toEqual([]);
  return hunt.counts;
}

/** Each count that is below its least. */
const shortfalls = (counts, least) =>
  Object.keys(least)
    .filter((name) => !(counts[name] >= least[name]))
    .map((name) => `${name}: ${counts[name]}`);

test('the evaluators, threads, symmetry and rewrites agree', NO_TIME_LIMIT, async () => {
  const shares = { plain: 1, tuned: 1, threads: 0.5, rewritten: 0.5, symmetry: 1, temporal: 0.05 };
  const counts = await huntAmong(1, 1000, batchBeside(NATIVE), shares);
  const least = {
    'verdict: PROVED, with 10 states or more': 200,
    'verdict: REFUTED, with 10 states or more': 80,
    'verdict: BAD_SPEC, after a step or more': 10,
    'stop: max-steps': 10,
    'stop: state-constraint': 10,
    'plain evaluator': 800,
    'shrunken thresholds': 800,
    threads: 200,
    'rewritten: wrapping': 150,
    'symmetry: fewer states, as many as there are orbits': 10,
  };
  expect(shortfalls(counts, least)).toEqual([]);
  const optimisations = Object.keys(counts).filter((name) => name.startsWith('optimisations'));
  expect(optimisations.length).toBeGreaterThan(15);
  expect(optimisations.filter((name) => counts[name] === 0)).toEqual([]);
});

test('so they do under ASan and UBSan, with simulation and replay', NO_TIME_LIMIT, async () => {
  const shares = {
    tuned: 1,
    threads: 0.5,
    symmetry: 1,
    temporal: 0.2,
    simulation: 0.3,
    replayed: 1,
  };
  const counts = await huntAmong(2001, 150, batchBeside(SANITIZED), shares);
  const least = { 'temporal properties': 10, simulation: 20, 'replayed from the JSON result': 20 };
  expect(shortfalls(counts, least)).toEqual([]);
});

test('threads have no races', NO_TIME_LIMIT, async () => {
  const counts = await huntAmong(3001, 40, racedHost, { threads: 1, symmetry: 1 });
  expect(shortfalls(counts, { threads: 15, symmetry: 2 })).toEqual([]);
});

test('WebAssembly prints the same', NO_TIME_LIMIT, async () => {
  const counts = await huntAmong(4001, 150, batchBeside(NATIVE), { wasm: 1 });
  expect(shortfalls(counts, { WebAssembly: 140 })).toEqual([]);
});

test('the symbolic engine finds the same', NO_TIME_LIMIT, async () => {
  const counts = await huntAmong(5001, 40, batchBeside(NATIVE), { symbolic: 1 });
  expect(shortfalls(counts, { 'symbolic engine': 25 })).toEqual([]);
});

test('the reference checker, on the official evaluator, agrees', NO_TIME_LIMIT, async () => {
  const counts = await huntAmong(6001, 40, batchBeside(NATIVE), { reference: 1 });
  expect(shortfalls(counts, { reference: 6 })).toEqual([]);
});

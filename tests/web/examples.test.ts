import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { CheckResult } from '../../wasm/results';
import { PRIMER } from '../../web/dialogs/primer-text';
import * as commands from '../../web/engine/commands';
import { BLANK_MACHINE, BLANK_PROJECT, EXAMPLES, exampleFiles } from '../../web/project/examples';
import { loopOf, tracesOfResult } from '../../web/trace/trace';
import { EXAMPLES_FOLDER, exampleProject, run, solve, specProject } from './support/engine';

// Reachable states, and the steps of the shortest counterexample (null for a proof), as an
// exhaustive search on the official Quint evaluator finds them.
const EXPECTED: [name: string, states: number, steps: number | null][] = [
  ['lost_update', 13, 4],
  ['lost_update_fixed', 9, null],
  ['overdraft', 25, 4],
  ['overdraft_fixed', 26, null],
  ['water_jugs', 16, 6],
  ['river_crossing', 10, 7],
  ['peterson', 32, 6],
  ['peterson_fixed', 20, null],
  ['dining_philosophers', 34, 4],
  ['dining_philosophers_fixed', 29, null],
  ['bounded_buffer', 24, 6],
  ['bounded_buffer_fixed', 14, null],
  ['stale_cache', 96, 4],
  ['stale_cache_fixed', 123, null],
  ['lease_lock', 21, 5],
  ['lease_lock_fixed', 19, null],
  ['alternating_bit', 172, 6],
  ['alternating_bit_fixed', 78, null],
  ['two_phase_commit', 155, 6],
  ['two_phase_commit_fixed', 99, null],
  ['leader_election', 440, 7],
  ['leader_election_fixed', 44, null],
  ['paxos', 5184, 10],
  ['paxos_fixed', 3776, null],
  ['krack', 57, 10],
  ['krack_fixed', 39, null],
  ['sa_query', 62, 3],
  ['sa_query_fixed', 51, null],
  ['block_ack', 1697, 6],
  ['block_ack_fixed', 813, null],
  ['xn_handover', 14, 7],
  ['xn_handover_fixed', 10, null],
  ['rlc_retransmission', 72, 7],
  ['rlc_retransmission_fixed', 64, null],
  ['random_access', 161, 8],
  ['random_access_fixed', 153, null],
];

test.each(EXPECTED)('%s has %i states, and fails after %s steps', (name, states, steps) => {
  const { files, entry } = exampleProject(name);
  const result = run<CheckResult>({ args: ['check', entry, '--exhaustive', '--json'], files });
  const [counterexample] = Object.values(result.invariants).flatMap((property) =>
    property.counterexample ? [property.counterexample] : [],
  );
  expect(result).toMatchObject({
    main: name,
    verdict: steps === null ? 'PROVED' : 'REFUTED',
    reachable_states: states,
    warnings: [],
  });
  expect(counterexample ? counterexample.length - 1 : null).toBe(steps);
  expect(files[entry]).toMatch(/^\/\/\/ .+\.\nmodule /);
});

// Reachable states, and the steps before and in the loop (0 if it stutters; null for a proof).
const EXPECTED_LASSOS: [name: string, states: number, lasso: [number, number] | null][] = [
  ['lost_wakeup', 9, [3, 0]],
  ['lost_wakeup_fixed', 8, null],
  ['spin_lock', 8, [1, 3]],
  ['spin_lock_fixed', 9, null],
  ['corridor', 16, [0, 8]],
  ['corridor_fixed', 4, null],
  ['ring_buffer', 72, [3, 0]],
  ['ring_buffer_fixed', 72, null],
];

test.each(EXPECTED_LASSOS)('%s has %i states, and the lasso %j', (name, states, lasso) => {
  const project = exampleProject(name);
  const result = run<CheckResult>(commands.check(project));
  expect(result).toMatchObject({
    main: name,
    verdict: lasso ? 'REFUTED' : 'PROVED',
    reachable_states: states,
    warnings: [],
  });
  const shapes = tracesOfResult(project, result).map((trace) => {
    const start = loopOf(trace)?.start ?? Number.NaN;
    return [start, trace.steps.length - 1 - start];
  });
  expect(shapes).toEqual(lasso ? [lasso] : []);
  const [summary] = project.files[project.entry]?.split('\n') ?? [];
  expect(summary).toContain(`\`--temporal ${Object.keys(result.temporal ?? {})}\``);
});

// The steps of the shortest counterexample; null for a proof by induction.
const EXPECTED_SYMBOLIC: [name: string, steps: number | null][] = [
  ['token_overflow', 1],
  ['token_overflow_fixed', null],
  ['clock_skew', 3],
  ['clock_skew_fixed', null],
];

test.each(EXPECTED_SYMBOLIC)(
  '%s needs the solver, and fails after %s steps',
  async (name, steps) => {
    const project = exampleProject(name);
    const result = await solve<CheckResult>(commands.check(project));
    expect(result).toMatchObject({
      main: name,
      engine: 'symbolic',
      verdict: steps === null ? 'PROVED' : 'REFUTED',
      stop: steps === null ? 'induction' : 'violation',
      warnings: [],
    });
    const lengths = tracesOfResult(project, result).map((trace) => trace.steps.length - 1);
    expect(lengths).toEqual(steps === null ? [] : [steps]);
  },
);

// Reachable states, and the steps of the run that refutes it.
const EXPECTED_MACHINES: [name: string, states: number, steps: number][] = [
  ['open_door', 6, 2],
  ['stuck_order', 10, 2],
];

test.each(EXPECTED_MACHINES)(
  '%s has %i states, and fails after %i steps',
  (name, states, steps) => {
    const project = exampleProject(name, { exhaustive: true });
    const result = run<CheckResult>(commands.check(project));
    expect(result).toMatchObject({ verdict: 'REFUTED', reachable_states: states, warnings: [] });
    expect(tracesOfResult(project, result).map((trace) => trace.steps.length - 1)).toEqual([steps]);
  },
);

// Reachable states, and the steps of the counterexample (null for a proof), as TLC finds them.
const EXPECTED_MODULES: [name: string, states: number, steps: number | 'loop' | null][] = [
  ['RetriedPayment', 403, 5],
  ['TokenRing', 96, null],
  ['BusyReaders', 9, 'loop'],
  ['SharedPointer', 28, 6],
  ['WrongWakeup', 14, 7],
];

test.each(EXPECTED_MODULES)('%s has %i states, and fails after %s steps', (name, states, steps) => {
  const project = exampleProject(name, { exhaustive: true });
  const result = run<CheckResult>(commands.check(project));
  const verdict = steps === null ? 'PROVED' : 'REFUTED';
  expect(result).toMatchObject({ main: name, verdict, reachable_states: states, warnings: [] });
  const [trace] = tracesOfResult(project, result);
  expect(trace ? (loopOf(trace)?.kind ?? trace.steps.length - 1) : null).toBe(steps);
});

test.each([
  ['RetriedPayment', 'Remembers = FALSE', 'Remembers = TRUE', 'PROVED'],
  ['TokenRing', /\/\\ .*WF_vars.*/, '', 'REFUTED'],
  ['BusyReaders', 'WritersFirst = FALSE', 'WritersFirst = TRUE', 'PROVED'],
  ['SharedPointer', 'Look:', '', 'PROVED'],
  ['WrongWakeup', /with \(woken.*\n.*/, 'state := [t \\in Threads |-> "awake"]', 'PROVED'],
])('the change that %s suggests turns its verdict', (name, before, after, verdict) => {
  const project = exampleProject(name);
  for (const [path, text] of Object.entries(project.files)) {
    project.files[path] = text.replace(before, after);
  }
  expect(run<CheckResult>(commands.check(project)).verdict).toBe(verdict);
});

test('the gallery, the folder and this table name the same specs', () => {
  const listed = EXAMPLES.flatMap(({ name, repair }) =>
    repair ? [name, `${name}_fixed`] : [name],
  );
  expect(listed).toEqual(
    [
      ...EXPECTED,
      ...EXPECTED_LASSOS,
      ...EXPECTED_SYMBOLIC,
      ...EXPECTED_MACHINES,
      ...EXPECTED_MODULES,
    ].map(([name]) => name),
  );
  expect(readdirSync(EXAMPLES_FOLDER).sort()).toEqual(listed.flatMap(exampleFiles).sort());
});

test('the primer’s pieces make one spec, which holds', () => {
  const text = `module shop {\n${PRIMER.map(({ code }) => code).join('\n')}\n}\n`;
  const result = run<CheckResult>(commands.check(specProject(text)));
  expect(result).toMatchObject({ verdict: 'PROVED', observations: { soldOut: { reached: true } } });
});

test('a new spec starts out proved', () => {
  expect(run<CheckResult>(commands.check(BLANK_PROJECT)).verdict).toBe('PROVED');
  expect(run<CheckResult>(commands.check(BLANK_MACHINE)).verdict).toBe('PROVED');
});

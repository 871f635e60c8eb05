// Any number of threads must print what one does. differential.test.ts tries random specs too.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json, NATIVE, ROOT, spec } from './support/statewalk.ts';
import { eagerThreads, RACED } from './support/tunings.ts';

const model = (name) => [join(ROOT, `tests/bench/models/${name}/${name}.qnt`), '--main', 'small'];

async function expectSameAsOneThread(args, host = RACED) {
  const [{ stats: alone, ...expected }, { stats, ...shared }] = await Promise.all([
    json(['check', ...args, '--stats', '--workers', 1], { host: NATIVE }),
    json(['check', ...args, '--stats', ...eagerThreads(3, 32)], { host }),
  ]);
  expect(shared).toEqual(expected);
  expect(alone.rounds).toBe(0);
  expect(stats.rounds).toBeGreaterThan(0);
  expect(stats.audited_states).toBe(alone.audited_states);
  return { ...shared, stats };
}

test.each([
  ['twophase', 15060],
  ['paxos', 3921],
  ['raft', 17610],
  ['window', 7701],
])('threads prove %s', async (name, states) => {
  const result = await expectSameAsOneThread([...model(name), '--invariant', 'inv']);
  expect([result.verdict, result.reachable_states]).toEqual(['PROVED', states]);
});

test('threads find the same counterexamples, with state constraints too', async () => {
  const result = await expectSameAsOneThread([
    ...model('twophase'),
    ...['--invariant', 'coordinator.phase != Closed,messages.size() < 9', '--exhaustive'],
    ...['--state-constraints', 'participant.get(1) != Committed'],
  ]);
  expect(result.invariants['coordinator.phase != Closed'].holds).toBe(false);
});

test('threads find the same lasso', async () => {
  const result = await expectSameAsOneThread([
    ...model('twophase'),
    ...['--temporal', 'weakFair(step, messages) implies eventually(messages.contains(Commit))'],
  ]);
  expect(result.verdict).toBe('REFUTED');
});

test.each([
  ['--max-states', 3000, 'max-states'],
  ['--max-steps', 15, 'max-steps'],
])('threads stop at %s where one does', async (flag, limit, stop) => {
  const result = await expectSameAsOneThread([...model('raft'), '--invariant', 'inv', flag, limit]);
  expect(result.stop).toBe(stop);
});

test('threads keep to a limit that is one short of a level', async () => {
  const file = spec(`
    var bits: Set[int]
    action init = bits' = Set()
    action step = { nondet i = 1.to(10).oneOf(); bits' = bits.union(Set(i)) }`);
  const result = await expectSameAsOneThread([file, '--invariant', 'true', '--max-states', 1023]);
  expect([result.verdict, result.reachable_states]).toEqual(['UNDETERMINED', 1023]);
});

test('a state that is deferred wins the successor that its neighbour has claimed', async () => {
  const file = spec(`
    var n: int  var bit: int  var fresh: int
    action init = { nondet i = 0.to(399).oneOf(); all { n' = i, bit' = i % 2, fresh' = 0 } }
    action step = all { bit == n % 2, fresh == 0, any {
      all { bit == 0, n' = n, bit' = 0, fresh' = n + 1 },
      all { n' = n - bit, bit' = 1, fresh' = 0 },
    } }`);
  const { reachable_states, stats } = await expectSameAsOneThread([file, '--invariant', 'true']);
  expect([reachable_states, stats.states_put_off > 0]).toEqual([800, true]);
});

test('threads rebuild a large table, and meet a late change of shape', async () => {
  const file = spec(`
    var bits: Set[int]  var log: List[int]
    action init = all { bits' = Set(), log' = [0] }
    action step = {
      nondet i = 1.to(16).oneOf()
      all { bits' = bits.union(Set(i)), log' = if (bits.size() == 16) [0, 1] else log }
    }`);
  const result = await expectSameAsOneThread([file, '--invariant', 'log.length() < 3']);
  expect([result.reachable_states, result.stats.shape_restarts]).toEqual([2 ** 16 + 1, 1]);
});

test('a spec of a few hundred states starts no thread', async () => {
  const file = spec(`
    var x: int  var y: int
    action init = all { x' = 0, y' = 0 }
    action step = any { all { x' = (x + 1) % 20, y' = y }, all { y' = (y + 1) % 20, x' = x } }`);
  const { stats } = await json(['check', file, '--invariant', 'x < 20', '--stats', '--workers', 8]);
  expect(stats.rounds + stats.rounds_undone).toBe(0);
});

test('a time limit ends a search that threads share', async () => {
  const file = spec(`
    var bits: Set[int]
    action init = bits' = Set()
    action step = { nondet i = 1.to(60).oneOf(); bits' = bits.union(Set(i)) }`);
  const args = ['check', file, '--invariant', 'bits.size() <= 60', '--timeout', 0.5];
  const result = await json([...args, ...eagerThreads(4, 64)], { host: RACED });
  expect([result.verdict, result.stop]).toEqual(['UNDETERMINED', 'timeout']);
});

// `run` and `test`, and counterexamples exported as tests.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { INVARIANTS, randomSpec } from './random/spec.ts';
import { big, json, NATIVE, NODE, ROOT, run, save, spec } from './support/statewalk.ts';

const QUINT = [process.execPath, join(ROOT, 'node_modules/@informalsystems/quint/dist/src/cli.js')];
const RANDOM_SPECS = 40;

const BANK = `
type Note = Quiet | Paid({ who: str, sum: int })
var balances: str -> int
var note: Note
action init = all { balances' = Map("a" -> 2, "b" -> 2), note' = Quiet }
action pay(who: str, sum: int): bool =
  all { balances' = balances.setBy(who, b => b - sum), note' = Paid({ who: who, sum: sum }) }
action rest = all { balances' = balances, note' = Quiet }
action step = any { rest, { nondet who = Set("a", "b").oneOf()  nondet sum = 1.to(2).oneOf()  pay(who, sum) } }
val solvent = balances.keys().forall(who => balances.get(who) >= 0)`;

const beside = (file, name) => join(dirname(file), name);

describe.concurrent('run', () => {
  test('finding nothing is undetermined, and observations are counted', async () => {
    const flags = ['--invariant', 'true', '--observation', 'note == Quiet', '--max-samples', 50];
    const result = await json(['run', spec(BANK), ...flags]);
    expect(result).toMatchObject({ code: 3, stop: 'sampled', samples: 50, steps: 1000 });
    expect(result.observations['note == Quiet'].samples).toBe(50);
  });

  test('a counterexample loses its idle steps', async () => {
    for (const seed of [1, 2, 3, 4, 5]) {
      const result = await json(['run', spec(BANK), '--invariant', 'solvent', '--seed', seed]);
      const labels = result.invariants.solvent.counterexample.slice(1).map((step) => step.label);
      expect(new Set(labels)).toEqual(new Set(['pay']));
      expect(labels.length).toBeLessThanOrEqual(3);
    }
  });

  test('picks from a huge range reach its ends', async () => {
    const file = spec(`var x: int
      action init = x' = 0
      action step = { nondet n = 0.to(2^256 - 1).oneOf()  x' = n }`);
    const { invariants } = await json(['run', file, '--invariant', 'x + 1 < 2^256']);
    const [, last] = invariants['x + 1 < 2^256'].counterexample;
    expect(last.state.x).toEqual(big(2n ** 256n - 1n));
  });

  test('traces for model-based testing name each action and pick, and replay', async () => {
    const file = spec(BANK);
    await run(['run', file, '--mbt', '--n-traces', 2, '--out-itf', beside(file, 't{seq}.json')]);
    for (const name of ['t0.json', 't1.json']) {
      const { states } = JSON.parse(readFileSync(beside(file, name), 'utf8'));
      const paid = states.find((state) => state['mbt::actionTaken'] === 'pay');
      expect(paid['mbt::nondetPicks'].sum).toEqual({ tag: 'Some', value: paid.note.value.sum });
      expect((await json(['replay', file, beside(file, name)])).valid).toBe(true);
    }
  });

  test('a seed gives the same runs on both evaluators and hosts', { timeout: 0 }, async () => {
    const verdicts = new Set();
    for (let seed = 1; seed <= RANDOM_SPECS; seed++) {
      const file = save({ 'm.qnt': randomSpec(seed, false) });
      const limits = ['--max-samples', 20, '--max-steps', 5, '--seed', seed];
      const args = ['run', file, '--invariant', INVARIANTS[seed % 3], ...limits];
      const results = await Promise.all([
        json([...args, '--no-optimise'], { host: NATIVE }),
        json(args, seed % 5 === 0 ? { host: NODE } : {}),
      ]);
      const [plain, fast] = results.map(({ warnings, warning_details, ...rest }) => rest);
      expect(plain.code, `seed ${seed}: ${plain.error}`).not.toBe(1);
      expect(fast, `seed ${seed}`).toEqual(plain);
      verdicts.add(plain.verdict);
    }
    expect([...verdicts]).toEqual(expect.arrayContaining(['REFUTED', 'UNDETERMINED']));
  });
});

describe.concurrent('test', () => {
  const TESTS = `${BANK}
run paysTest = init.then(2.reps(_ => pay("a", 1))).expect(balances.get("a") == 0)
run refusesTest = init.then(all { not(solvent), rest }).fail()
run luckTest = init.then(3.reps(_ => step)).expect(solvent)`;

  test('a failure has its place, its trace, and a seed that repeats it', async () => {
    const file = spec(TESTS);
    const result = await json(['test', file]);
    expect(result).toMatchObject({ code: 2, passed: ['paysTest', 'refusesTest'] });
    const { seed, errors, trace } = result.failures.luckTest;
    expect(errors[0].line).toBe(TESTS.split('\n').length + 1);
    expect(trace).toHaveLength(4);
    const again = await json(['test', file, '--seed', seed, '--max-samples', 1], { host: NODE });
    expect(again.failures.luckTest.trace).toEqual(trace);
  });

  test('--match chooses the tests', async () => {
    const result = await json(['test', spec(TESTS), '--match', '^pay']);
    expect(result).toMatchObject({ code: 0, passed: ['paysTest'], failed: [] });
  });

  test('an exported counterexample passes here and in Quint', { timeout: 60_000 }, async () => {
    const file = spec(BANK);
    await run(['check', file, '--invariant', 'solvent', '--out-test', beside(file, 'out.qnt')]);
    const exported = spec(`${BANK}\n${readFileSync(beside(file, 'out.qnt'), 'utf8')}`);
    expect((await json(['test', exported])).passed).toHaveLength(1);
    const official = await run(['test', exported, '--backend=typescript'], { host: QUINT });
    expect(official.stdout).toContain('1 passing');
  });
});

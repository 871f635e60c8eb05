// The TLA+ exports must give our answers: read back by us, and by TLC if `TLC` names a launcher.
// TLC_SPECS asks for more random specs, and FIRST_SEED for others.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needs, SHARED } from '../support/needs.ts';
import { randomMachine } from './random/machine.ts';
import { INVARIANTS, randomSpec } from './random/spec.ts';
import { randomTemporalSpec } from './random/temporal.ts';
import { OUR_TLC, onTlcWith, runTlcWith, TLC } from './support/peers.ts';
import { json, NATIVE, ROOT, run, save, spec } from './support/statewalk.ts';

const CORPUS = join(SHARED, 'quint');
const CASES = join(ROOT, 'tests/cli/cases');
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const TLC_SPECS = Number(process.env.TLC_SPECS ?? 30);
const SLOW = { timeout: 0 };
const NATIVELY = { host: NATIVE };

const seeds = Array.from({ length: TLC_SPECS }, (_, i) => FIRST_SEED + i);
const load = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const entryFlags = ({ main, init, step }) => ['--main', main, '--init', init, '--step', step];
const invariantFlags = (names) => (names.length ? ['--invariants', ...names] : ['--no-invariant']);

const isTooWide = ({ outcome, output }) =>
  outcome === 'overflow' || (outcome === 'refused' && output.includes("TLC's 32 bits"));

function expectTlc(got, wanted, subject) {
  expect.soft(got, `${subject}\n${got.output}`).toMatchObject(wanted);
  return Object.entries(wanted).every(([key, value]) => got[key] === value);
}

/** A spec whose one state satisfies the declarations' `invariant`s, or fails to. */
const oneState = (declarations) =>
  spec(`var x: int\naction init = x' = 0\naction step = x' = x\n${declarations}`);

function testSharedCases(launcher) {
  const onTlc = onTlcWith.bind(null, launcher);

  test('searches have the same states, depth, deadlocks and shortest traces', SLOW, async () => {
    const { searches } = load(CORPUS, 'expected.json');
    const others = [];
    let agreed = 0;
    for (const search of searches) {
      const check = (...flags) => onTlc(join(CORPUS, search.file), ...entryFlags(search), ...flags);
      const names = Object.keys(search.invariants);
      const holding = names.filter((name) => search.invariants[name].holds);
      const whole = await check(
        ...invariantFlags(holding),
        ...(search.deadlocks ? [] : ['--deadlock']),
      );
      if (['refused', 'overflow'].includes(whole.outcome)) {
        others.push(`${search.id}: ${whole.output.match(/^(error|Error: Overflow).*/m)?.[0]}`);
        continue;
      }
      const wanted = { outcome: 'holds', states: search.reachable_states, depth: search.depth };
      const results = [expectTlc(whole, wanted, search.id)];
      for (const name of names.filter((other) => !holding.includes(other))) {
        const violation = { outcome: 'violated', steps: search.invariants[name].steps };
        results.push(
          expectTlc(await check('--invariant', name), violation, `${search.id} ${name}`),
        );
      }
      if (search.deadlocks) {
        const stuck = await check('--no-invariant', '--deadlock');
        results.push(expectTlc(stuck, { outcome: 'deadlock' }, search.id));
      }
      agreed += Number(results.every(Boolean));
    }
    console.log([`It agrees on ${agreed} of ${searches.length} searches`, ...others].join('\n'));
    expect(agreed / searches.length).toBeGreaterThanOrEqual(0.9);
  });

  test('temporal properties have the same verdicts', SLOW, async () => {
    for (const wanted of load(CORPUS, 'temporal/expected.json')) {
      const flags = [...entryFlags(wanted), '--no-invariant', '--temporal', wanted.temporal];
      const got = await onTlc(join(CORPUS, 'temporal', wanted.file), ...flags);
      expectTlc(got, { outcome: wanted.holds ? 'holds' : 'violated' }, flags.join(' '));
    }
  });

  test('run-time errors stay errors', SLOW, async () => {
    const outcomes = [];
    for (const failing of load(CORPUS, 'expected.json').runtime_errors) {
      const got = await onTlc(join(CORPUS, failing.file), ...entryFlags(failing), '--no-invariant');
      expect.soft(got.outcome, `${failing.id}\n${got.output}`).toBeOneOf(['error', 'refused']);
      outcomes.push(got.outcome);
    }
    expect(outcomes).toContain('error');
  });
}

function testOwnCases(launcher) {
  const onTlc = onTlcWith.bind(null, launcher);

  test('avoids the pitfalls', SLOW, async () => {
    for (const pitfall of load(CASES, 'pitfalls/expected.json')) {
      const got = await onTlc(
        join(CASES, 'pitfalls', pitfall.file),
        '--invariant',
        pitfall.invariant,
      );
      const { reachable_states: states, steps } = pitfall;
      // Those that leave the verdict open have no violation.
      const outcome = pitfall.outcome === 'open' ? 'holds' : pitfall.outcome;
      expect(got.hasFalseAssumption ?? false).toBe(pitfall.file === 'false_assumption.qnt');
      if (isTooWide(got) || (got.outcome === 'refused' && outcome === 'error')) continue;
      const figures = { holds: { states }, violated: { steps } }[outcome];
      expectTlc(got, { outcome, ...figures }, pitfall.file);
    }
  });

  test('gives each recorded expression its value, or an error', SLOW, async () => {
    const cases = load(CASES, 'expressions.json');
    const byDefinitions = new Map();
    for (const { defs = '', expr, error } of cases) {
      const file = oneState(`${defs}\nval result = ${expr}\ninvariant has = Set(result) != Set()`);
      if (error) {
        const got = await onTlc(file);
        expect.soft(got.outcome, `${expr}\n${got.output}`).toBeOneOf(['error', 'refused']);
      } else if ((await run(['check', file, '--format', 'tla'], NATIVELY)).code === 0) {
        const value = (await run(['eval', 'result', '--file', file], NATIVELY)).stdout;
        if (/\d{11}/.test(value)) continue; // it overflows in TLC
        byDefinitions.set(defs, [...(byDefinitions.get(defs) ?? []), `(${expr}) == ${value}`]);
      }
    }
    for (const [defs, claims] of byDefinitions) {
      const invariants = claims.map((claim, i) => `invariant i${i} = x == 0 and ${claim}`);
      expectTlc(
        await onTlc(oneState([defs, ...invariants].join('\n'))),
        { outcome: 'holds' },
        defs,
      );
    }
    const valued = cases.filter(({ error }) => !error);
    expect([...byDefinitions.values()].flat().length / valued.length).toBeGreaterThan(0.9);
  });

  test('folds and chooses in our order', SLOW, async () => {
    const sets = [
      'Set("b", "é", "a", "B", "", "ab")',
      'Set(true, false)',
      'Set(3, -1, 2).powerset()',
      'Set("z", "y").allListsUpTo(2)',
      'tuples(Set("z", "y"), Set(2, 1))',
      'Set({ z: 1, a: 2 }, { z: 2, a: 1 }, { z: 0, a: 2 })',
      'Set(Zed(2), Zed(1), Mid, Abe("z"), Abe("y"), tag(true))',
      'Set(Up, Down)',
      'Set("z", "y").powerset().map(s => setOfMaps(s, Set(1, 0))).flatten()',
      '1.to(300)',
    ];
    const types = 'type T = Zed(int) | Mid | Abe(str) | tag(bool)\ntype E = Up | Down';
    const invariants = [];
    for (const set of sets) {
      const both = `(${set}.chooseSome(), ${set}.fold([], (list, one) => list.append(one)))`;
      const { stdout } = await run(['eval', both, '--file', spec(types)], NATIVELY);
      invariants.push(`invariant i${invariants.length} = x == 0 and ${both} == ${stdout}`);
    }
    expectTlc(await onTlc(oneState([types, ...invariants].join('\n'))), { outcome: 'holds' }, '');
  });

  test.for([
    ['a guard stops at its first true disjunct', 'all { x == 0 or 1 / x > 0, step }', 'holds'],
    ['an unused argument fails', 'all { first(true, 1 / x), step }', 'error'],
    ['an unused argument of an action fails', 'never(1 / x)', 'error'],
    ['an unused argument of a local operator fails', "{ def f(a) = 0; x' = f(1 / x) }", 'error'],
    ['an unused value does not', "{ val a = 1 / x; x' = 0 }", 'holds'],
    ['a later member fails', 'all { Set(0, 1).exists(i => 1 / (1 - i) > x), step }', 'error'],
    ['a later branch fails', 'all { any { true, 1 / x > 0 }, step }', 'error'],
    ['a missing key fails', "x' = Map(1 -> 0).set(x, 2).get(1)", 'error'],
    [
      'a guard is not tried in every combination',
      'all { 1.to(40).forall(i => x < i or x == 0), step }',
      'holds',
    ],
    [
      'a range may end past 32 bits',
      'all { Map(1 -> x).in(setOfMaps(Set(1), 0.to(2^64))), step }',
      'holds',
    ],
    [
      'an overflow is no wrap',
      'all { (x + 2147483647) + 1 > 0 or 1 / x > 0, step }',
      launcher === TLC ? 'overflow' : 'holds',
    ],
  ])('%s', async ([, step, outcome]) => {
    const file = oneState(`def first(a, b) = a\naction never(a) = all { x > 0, x' = a }`);
    expectTlc(await onTlc(file, '--step', step), { outcome }, step);
  });

  test('neither counts nor checks the states that a constraint leaves out', async () => {
    const flags = ['--step', "x' = x + 1", '--state-constraints', 'x < 5', '--invariant', 'x < 5'];
    expectTlc(await onTlc(oneState(''), ...flags), { outcome: 'holds', states: 5 }, '');
  });

  test('reads the configuration after the module, and any name or string', async () => {
    const file = save({
      'odd.qnt': `module Integers {
        type T = IF({ THEN: int, WF_a: int, _1: int }) | tag(int)
        /// (* ====
        /// ---- MODULE x ---- *) \\
        var Len: str
        var vars: T
        val INIT = Set("a", "š", "\\u{161}", "\\", "(*", "one\n====\ntwo", "'")
        def Init(CASE, Seq) = Set(CASE).forall(CASE => CASE == Seq)
        action init = all { Len' = "a", vars' = IF({ THEN: 1, WF_a: 2, _1: 3 }) }
        action step = { nondet Spec = INIT.oneOf(); all { Len' = Spec, vars' = tag(0) } }
        invariant VIEW = Init(Len, Len)
        invariant Integers_2 = Len.in(INIT)
      }`,
    });
    const { stdout } = await run(['check', file, '--format', 'tla']);
    const folder = dirname(save({ 'Integers_2.tla': stdout }));
    const got = await runTlcWith(launcher, folder, '-config', 'Integers_2.tla', 'Integers_2.tla');
    expectTlc(got, { outcome: 'holds', states: 8 }, stdout);
  });

  test('agrees on random specs', SLOW, async () => {
    let compared = 0;
    for (const seed of seeds) {
      const file = save({ 'm.qnt': randomSpec(seed, false) });
      const timed = ['--init', 'timedInit', '--step', 'timedStep3'];
      const flags = [...timed, ...invariantFlags(INVARIANTS), '--exhaustive', '--max-states', 3000];
      const ours = await json(['check', file, ...flags], NATIVELY);
      if (ours.verdict === 'BAD_SPEC') {
        const { outcome, output } = await onTlc(file, ...timed, ...invariantFlags(INVARIANTS));
        expect.soft(outcome, `seed ${seed}\n${output}`).toBeOneOf(['error', 'violated', 'refused']);
      }
      if (!ours.exhaustive) continue;
      const holding = INVARIANTS.filter((name) => ours.invariants[name].holds);
      const got = await onTlc(file, ...timed, ...invariantFlags(holding));
      if (isTooWide(got)) continue;
      compared++;
      expectTlc(got, { outcome: 'holds', states: ours.reachable_states }, `seed ${seed}`);
      const broken = INVARIANTS.find((name) => ours.invariants[name].holds === false);
      if (!broken) continue;
      const wanted = {
        outcome: 'violated',
        steps: ours.invariants[broken].counterexample.length - 1,
      };
      const violation = await onTlc(file, ...timed, '--invariant', broken);
      if (!isTooWide(violation)) expectTlc(violation, wanted, `seed ${seed}`);
    }
    console.log(`It was compared on ${compared} of ${seeds.length} random specs`);
    expect(compared / seeds.length).toBeGreaterThan(0.3);
  });

  test('agrees on random machines', SLOW, async () => {
    for (const seed of seeds) {
      const { text, bound } = randomMachine(seed);
      const subject = [save({ 'm.json': text }), '--int-bound', bound] as const;
      const ours = await json(['check', ...subject], NATIVELY);
      const got = await onTlc(...subject);
      const lengths = Object.values<{ counterexample?: unknown[] }>(ours.invariants ?? {}).flatMap(
        ({ counterexample }) => counterexample?.length ?? [],
      );
      const isRefuted = lengths.length > 0;
      if (!ours.exhaustive) {
        // TLC stops at whichever finding it meets first.
        const findings =
          ours.verdict === 'UNDETERMINED' ? ['bound'] : ['error', 'bound', 'violated'];
        expect.soft(got.outcome, `seed ${seed}\n${got.output}`).toBeOneOf(findings);
      } else if (isRefuted) {
        expectTlc(got, { outcome: 'violated', steps: Math.min(...lengths) - 1 }, `seed ${seed}`);
      } else {
        expectTlc(got, { outcome: 'holds', states: ours.reachable_states }, `seed ${seed}`);
      }
    }
  });

  test('agrees on random temporal formulas', SLOW, async () => {
    let compared = 0;
    for (const seed of seeds) {
      const { formulas, declarations } = randomTemporalSpec(seed, 2);
      const file = spec(declarations);
      for (const [i, { text }] of formulas.entries()) {
        const { holds } = (await json(['check', file, '--temporal', `f${i}`], NATIVELY)).temporal[
          `f${i}`
        ];
        const got = await onTlc(file, '--temporal', `f${i}`);
        if (holds === null || got.outcome === 'refused') continue;
        compared++;
        expectTlc(got, { outcome: holds ? 'holds' : 'violated' }, `seed ${seed}: ${text}`);
      }
    }
    console.log(`It was compared on ${compared} of ${2 * seeds.length} random formulas`);
    expect(compared / seeds.length).toBeGreaterThan(0.5);
  });
}

describe('read back', () => testOwnCases(OUR_TLC));
describe('the shared cases, read back', needs('shared'), () => testSharedCases(OUR_TLC));
describe('TLC', needs('tlc'), () => testOwnCases(TLC));
describe('the shared cases on TLC', needs('tlc', 'shared'), () => testSharedCases(TLC));

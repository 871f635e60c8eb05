// Temporal properties and goals. RANDOM_FORMULAS asks for more random ones, and FIRST_SEED for others.

import { describe, expect, test } from 'vitest';
import { randomTemporalSpec } from './random/temporal.ts';
import { check, json, NATIVE, NODE, run, save, spec, warningCodes } from './support/statewalk.ts';
import { breaks, holdsOnEveryBehaviour } from './support/temporal-oracle.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const RANDOM_FORMULAS = Number(process.env.RANDOM_FORMULAS ?? 1000);
const FORMULAS_PER_GRAPH = 10;

const statesOf = (trace) => trace.map(({ state }) => Number(state.x['#bigint']));

test('random formulas agree with a brute-force oracle', { timeout: 0 }, async () => {
  let proved = 0;
  let refuted = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RANDOM_FORMULAS / FORMULAS_PER_GRAPH; seed++) {
    const { graph, formulas, declarations } = randomTemporalSpec(seed, FORMULAS_PER_GRAPH);
    const flags = ['--temporal', formulas.map((_, i) => `f${i}`).join(',')];
    if (seed % 3 === 0) flags.push('--no-optimise');
    const host = seed % 20 === 0 ? { host: NODE } : {};
    const result = await json(['check', spec(declarations), ...flags], host);
    expect(result.stop, `seed ${seed}: ${result.error}`).toBeOneOf(['exhausted', 'too-large']);
    for (const [i, formula] of formulas.entries()) {
      const { holds, counterexample, loop } = result.temporal[`f${i}`];
      if (holds === null && result.stop === 'too-large') continue;
      const which = `seed ${seed}: ${formula.text}`;
      expect(holds, which).toBe(holdsOnEveryBehaviour(formula, graph));
      proved += Number(holds);
      refuted += Number(!holds);
      if (!holds) expect(breaks(formula, graph, statesOf(counterexample), loop), which).toBe(true);
    }
  }
  expect(Math.min(proved, refuted) / RANDOM_FORMULAS).toBeGreaterThan(0.25);
  expect((proved + refuted) / RANDOM_FORMULAS).toBeGreaterThan(0.98);
});

const DETOUR = `
var x: int
action init = x' = 0
action wander = all { x < 2, x' = 1 - x }
action finish = all { x == 1, x' = 2 }
action leap = x' = 7
action step = any { wander, finish }
temporal ends = eventually(x == 2)
temporal weakly = weakFair(wander, x) and weakFair(finish, x) implies ends
temporal strongly = weakFair(wander, x) and strongFair(finish, x) implies ends
temporal impossibly = weakFair(leap, x) implies ends`;

describe.concurrent('lassos', () => {
  test('stuttering is named, with the fairness that rules it out', async () => {
    const { ends } = (await check(DETOUR, '--temporal', 'ends')).temporal;
    expect(ends).toMatchObject({ holds: false, loop: 0, closing_step: null });
    expect(statesOf(ends.counterexample)).toEqual([0]);
    expect(ends.sentence).toContain('x == 2');
    expect(ends.advice).toContain('weakFair');
  });

  test('an action that is enabled now and then needs strong fairness', async () => {
    const { temporal, code } = await check(DETOUR, '--temporal', 'weakly,strongly');
    expect(code).toBe(2);
    expect(statesOf(temporal.weakly.counterexample)).toEqual([0, 1]);
    expect(temporal.weakly.closing_step.label).toBe('wander');
    expect(temporal.weakly.advice).toContain('strongFair(finish');
    expect(temporal.strongly.holds).toBe(true);
  });

  test.for([[[]], [['--no-optimise']]])(
    'an action that reads nothing is no constant',
    async ([flags]) => {
      const unguarded = DETOUR.replace("all { x == 1, x' = 2 }", "x' = 2");
      const formula = 'weakFair(step, x) implies ends';
      const { temporal } = await check(unguarded, '--temporal', formula, ...flags);
      expect(statesOf(temporal[formula].counterexample)).toEqual([0, 1]);
    },
  );

  test('no fairness is suggested when a finite run breaks the property', async () => {
    const [lasso] = Object.values((await check(DETOUR, '--temporal', 'always(x == 0)')).temporal);
    expect(lasso).toMatchObject({ holds: false, sentence: 'At step 1, `x == 0` is false.' });
    expect(lasso).not.toHaveProperty('advice');
  });

  test('replay confirms a lasso only for a property that it breaks', async () => {
    const trace = save({ 't.json': JSON.stringify(await check(DETOUR, '--temporal', 'weakly')) });
    const flags = ['--temporal', 'weakly,strongly', '--loop', 0];
    const { temporal } = await json(['replay', spec(DETOUR), trace, ...flags]);
    expect(temporal.weakly.loop).toBe(0);
    expect(temporal.strongly).toBeNull();
  });

  test('both hosts print the same', async () => {
    const args = ['check', spec(DETOUR), '--temporal', 'ends,weakly,strongly', '--goal', 'x == 0'];
    const [native, node] = await Promise.all([run(args), run(args, { host: NODE })]);
    const untimed = (text) => text.replace(/[\d.]+ m?s\b/g, '');
    expect(native.code).toBe(2);
    expect(untimed(node.stdout)).toBe(untimed(native.stdout));
  });
});

describe.concurrent('what is not proved', () => {
  test.for([
    ['--max-steps', 1],
    ['--max-states', 2],
    ['--state-constraints', 'x < 2'],
  ])('a search cut by %s', async (cut) => {
    const result = await check(DETOUR, '--temporal', 'strongly', '--goal', 'true', ...cut);
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', liveness: { holds: null } });
    expect(result.temporal.strongly.holds).toBeNull();
  });

  test('a formula that stuttering can change is refused', async () => {
    const { code, errors } = await check(DETOUR, '--temporal', 'always(next(x) > x)');
    expect(code).toBe(4);
    expect(errors[0].hint).toContain('orKeep');
  });

  test('a formula too large to translate is undetermined', async () => {
    const result = await check(DETOUR, '--temporal', '1.to(99999).exists(n => eventually(x == n))');
    expect(result.verdict).toBe('UNDETERMINED');
  });

  test('fairness that no behaviour meets gets a warning', async () => {
    const result = await check(DETOUR, '--temporal', 'impossibly');
    expect(result.verdict).toBe('PROVED');
    expect(warningCodes(result)).toContain('NO_FAIR_BEHAVIOUR');
  });
});

test('forty fairness conditions are checked together', async () => {
  const ring = spec(`
    var x: int
    action init = x' = 0
    action pass(i) = all { x == i, x' = (i + 1) % 40 }
    action step = { nondet i = 0.to(39).oneOf()  pass(i) }
    temporal turns = 0.to(39).forall(i => strongFair(pass(i), x)) implies always(eventually(x == 39))`);
  expect((await json(['check', ring, '--temporal', 'turns'], { host: NATIVE })).verdict).toBe(
    'PROVED',
  );
});

test('a goal fails with a shortest path into the trap', async () => {
  expect((await check(DETOUR, '--goal', 'x == 2')).verdict).toBe('PROVED');
  const { liveness } = await check(DETOUR, '--goal', 'x == 0');
  expect(statesOf(liveness.counterexample)).toEqual([0, 1, 2]);
});

// Temporal properties and goals. RANDOM_FORMULAS asks for more random ones, and FIRST_SEED for others.

import { describe, expect, test } from 'vitest';
import { randomTemporalSpec } from './random/temporal.ts';
import {
  check,
  json,
  NATIVE,
  NODE,
  run,
  SANITIZED,
  save,
  spec,
  warningCodes,
} from './support/statewalk.ts';
import { breaks, holdsOnEveryBehaviour, reachOf } from './support/temporal-oracle.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const RANDOM_FORMULAS = Number(process.env.RANDOM_FORMULAS ?? 600);
const FORMULAS_PER_GRAPH = 10;

const statesOf = (trace) => trace.map(({ state }) => Number(state.x['#bigint']));

test('random formulas and goals agree with an oracle', { timeout: 0 }, async () => {
  const counts = { proved: 0, refuted: 0, unsettled: 0 };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RANDOM_FORMULAS / FORMULAS_PER_GRAPH; seed++) {
    const { graph, formulas, goal, declarations, pathOf } = randomTemporalSpec(
      seed,
      FORMULAS_PER_GRAPH,
    );
    const flags = ['--temporal', formulas.map((_, i) => `f${i}`).join(','), '--goal', goal.text];
    if (seed % 3 === 0) flags.push('--no-optimise');
    const host = seed % 50 === 0 ? NODE : seed % 2 ? NATIVE : SANITIZED;
    const result = await json(['check', spec(declarations), ...flags], { host });
    expect(result.stop, `seed ${seed}: ${result.error}`).toBeOneOf(['exhausted', 'too-large']);
    expect(result.reachable_states, `seed ${seed}`).toBe(graph.states.length);
    const isHopeful = (reach) => graph.states.some((at, x) => (reach >> x) & 1 && goal.of(at, {}));
    expect(result.liveness.holds, `seed ${seed}`).toBe(
      reachOf(graph, graph.edges).every(isHopeful),
    );
    for (const [i, formula] of formulas.entries()) {
      const { holds, counterexample, loop } = result.temporal[`f${i}`];
      counts[holds === null ? 'unsettled' : holds ? 'proved' : 'refuted']++;
      if (holds === null && result.stop === 'too-large') continue;
      const which = `seed ${seed}: ${formula.text}`;
      expect(holds, which).toBe(holdsOnEveryBehaviour(formula, graph));
      if (!holds) expect(breaks(formula, graph, pathOf(counterexample), loop), which).toBe(true);
    }
  }
  if (process.env.RANDOM_FORMULAS) console.log(counts);
  expect(Math.min(counts.proved, counts.refuted) / RANDOM_FORMULAS).toBeGreaterThan(0.25);
  expect(counts.unsettled / RANDOM_FORMULAS).toBeLessThan(0.01);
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

  test.for([
    'always(applied(v => next(v) >= v, x).orKeep(x))',
    'always(applied(rises, x).orKeep(x))',
    'always(ofX(v => next(v) >= v).orKeep(x))',
    'ofX(v => always(v == 0))',
  ])('an argument is read in each state, however it is passed: %s', async (formula) => {
    const operators = `
      pure def applied(f, v) = f(v)
      temporal rises(v) = next(v) >= v
      temporal ofX(f) = f(x)`;
    expect((await check(DETOUR + operators, '--temporal', formula)).verdict).toBe('REFUTED');
  });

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

  test.for(['hop.then(hop)', '2.reps(_ => hop)'])('%s is not taken for one step', async (hops) => {
    const flags = ['--step', 'hop', '--temporal', `always(orKeep(${hops}, x))`];
    const result = await check(`${DETOUR}\naction hop = x' = (x + 1) % 4`, ...flags);
    expect([result.verdict, result.incomplete_reason]).toEqual([
      'UNDETERMINED',
      expect.stringContaining('belong in a test'),
    ]);
  });

  test('a formula too large to translate is undetermined', async () => {
    const result = await check(DETOUR, '--temporal', '1.to(99999).exists(n => eventually(x == n))');
    expect(result.verdict).toBe('UNDETERMINED');
  });

  test('one whose automaton is too large leaves the other properties settled', async () => {
    const large = '1.to(13).exists(n => eventually(x == n + 9) and eventually(x == -n))';
    const flags = ['--temporal', `strongly,${large},impossibly`, '--invariant', 'x < 3'];
    expect(await check(DETOUR, ...flags, '--goal', 'x == 2')).toMatchObject({
      verdict: 'UNDETERMINED',
      stop: 'too-large',
      invariants: { 'x < 3': { holds: true } },
      temporal: {
        strongly: { holds: true },
        [large]: { holds: null },
        impossibly: { holds: true },
      },
      liveness: { holds: true },
    });
  });

  test.for([[[]], [['--engine', 'symbolic']]])(
    'fairness of a formula that is no action says how to write it',
    async ([flags]) => {
      const formula = 'weakFair(wander or finish, x) implies ends';
      const result = await check(DETOUR, '--temporal', formula, ...flags);
      expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'unsupported' });
      expect(result.incomplete_reason).toContain('write it with `any`');
    },
  );

  test.for([
    ['always(Set(x).forall(v => next(v) >= v).orKeep(x))', 'NEVER_CHANGES'],
    ['Set(1).forall(v => always(orKeep(finish, v)))', 'NEVER_CHANGES'],
  ])('%s holds, with the warning %s', async ([formula, code]) => {
    const result = await check(DETOUR, '--temporal', formula);
    expect([result.verdict, warningCodes(result)]).toEqual(['PROVED', [code]]);
  });

  test('fairness that no behaviour meets proves nothing', async () => {
    const result = await check(DETOUR, '--temporal', 'impossibly');
    expect([result.verdict, result.stop]).toEqual(['UNDETERMINED', 'vacuous']);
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

test('a part that ignores the quantifiers around it is owed once', async () => {
  const formula =
    '1.to(20).exists(i => 1.to(20).exists(j => eventually(x == 1) and eventually(x == 2)))';
  expect((await check(DETOUR, '--temporal', formula)).verdict).toBe('REFUTED');
});

test('a goal fails with a shortest path into the trap', async () => {
  expect((await check(DETOUR, '--goal', 'x == 2')).verdict).toBe('PROVED');
  const { liveness } = await check(DETOUR, '--goal', 'x == 0');
  expect(statesOf(liveness.counterexample)).toEqual([0, 1, 2]);
});

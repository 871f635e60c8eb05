// What a TLC configuration asks of the engines. The counts are those that TLC gives.

import { describe, expect, test } from 'vitest';
import { big, json, run, save, warningCodes } from './support/statewalk.ts';
import { eagerThreads } from './support/tunings.ts';

const SPEC = 'SPECIFICATION Spec';

function tla(text, config) {
  return save({
    'M.tla': `---- MODULE M ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n${text}\n====\n`,
    'M.cfg': config,
  });
}

const essence = ({ verdict, stops, reachable_states, generated_states, invariants, temporal }) => ({
  verdict,
  stops,
  reachable_states,
  generated_states,
  invariants,
  temporal,
});

/** The result, which the plain evaluator and several threads must also give. */
async function check(text, config, ...flags) {
  const args = ['check', tla(text, config), ...flags];
  const result = await json(args);
  expect(essence(await json([...args, '--no-optimise']))).toEqual(essence(result));
  expect(essence(await json([...args, ...eagerThreads(3, 1)]))).toEqual(essence(result));
  return result;
}

const xs = (trace) => trace.map(({ state }) => Number(state.x['#bigint']));

const counter = (next, fairness = '') => `VARIABLE x
Init == x = 0
Next == ${next}
Spec == Init /\\ [][Next]_x ${fairness}
`;
const RING = counter("x' = (x + 1) % 4", '/\\ WF_x(Next)');
const UP = counter("x' = x + 1", '/\\ WF_x(Next)');

describe('models with little in them', () => {
  test('assumptions alone are proved if they hold', async () => {
    expect(await check('ASSUME 1 < 2', '')).toMatchObject({ code: 0, verdict: 'PROVED' });
    expect(await check('ASSUME 2 < 1', '')).toMatchObject({ code: 3, stops: ['assumption'] });
    expect((await check('Two == 2', '')).code).toBe(3);
  });

  test('with no property, the lack of errors is proved, by a whole search only', async () => {
    const config = `${SPEC} CHECK_DEADLOCK FALSE`;
    const result = await check(RING, config);
    expect([result.code, warningCodes(result)]).toEqual([0, ['NO_PROPERTY']]);
    expect((await check(RING, config, '--max-steps', 1)).stops).toEqual(['max-steps']);
  });

  test('no initial state is no proof', async () => {
    const none = "VARIABLE x\nInit == x \\in {}\nNext == x' = x";
    expect((await check(none, 'INIT Init NEXT Next')).verdict).toBe('BAD_SPEC');
  });

  test("the Toolbox's model without a behaviour has only its assumptions", async () => {
    const text = "VARIABLE x\nASSUME 1 < 2\nInit == FALSE /\\ x = 0\nNext == FALSE /\\ x' = x";
    expect((await check(text, 'INIT Init NEXT Next')).code).toBe(0);
    expect((await check(text, 'INIT Init NEXT Next', '--invariant', 'x = 0')).code).toBe(4);
  });

  test('a spec with no variables has one state', async () => {
    const result = await check('Init == TRUE\nNext == TRUE', 'INIT Init NEXT Next');
    expect(result).toMatchObject({ code: 0, reachable_states: 1 });
  });
});

describe('PROPERTY', () => {
  test.each([
    ['x = 1', 'initially', [0]],
    ['[](x < 2)', 'always', [0, 1, 2]],
    ["[][x' > x]_x", 'step', [0, 1, 2, 3, 0]],
    ["[](x < 3) /\\ [][x' # 0]_x /\\ <>(x = 9)", 'always', [0, 1, 2, 3]],
    ["[](x < 3) /\\ [][x' # 2]_x", 'step', [0, 1, 2]],
  ])('%s is broken by a shortest run', async (formula, broken, states) => {
    const args = [`${RING}P == ${formula}`, `${SPEC} PROPERTY P`] as const;
    const { temporal } = await check(...args);
    expect(Object.keys(temporal)).toEqual(['P']);
    expect(temporal.P.broken).toBe(broken);
    expect(temporal.P.loop).toBeUndefined();
    expect(xs(temporal.P.counterexample)).toEqual(states);
    expect(xs((await json(['run', tla(...args)])).temporal.P.counterexample)).toEqual(states);
  });

  test.each([
    ["x = 0 /\\ [](x < 4) /\\ [][x' # x + 2]_x /\\ []<>(x = 3)", true],
    ["[]<><<x' = 0>>_x", true],
    ["[]<><<x' \\in Nat /\\ x' > x + 1>>_x", false],
    ["<>[][x' > x]_x", false],
    ["[][x' > x]_x => [](x = 0)", true],
    ["[][x' # 7]_x => [](x = 0)", false],
    ["WF_x(x' = (x + 1) % 4)", true],
    ["WF_x(x = 1 /\\ x' = 0)", true],
    ["SF_x(x = 1 /\\ x' = 0)", false],
  ])('%s holds: %s', async (formula, holds) => {
    const { temporal } = await check(`${RING}P == ${formula}`, `${SPEC} PROPERTY P`);
    expect(temporal.P.holds).toBe(holds);
  });

  test('a misspelling earns no proof, but a field or an unused action explains it', async () => {
    const verdict = async (more) => {
      const text = `VARIABLE r
Spec == r = [val |-> "idle", bal |-> "bal"] /\\ [][r' = r]_r
${more}`;
      return (await check(text, `${SPEC} PROPERTY P`)).verdict;
    };
    expect(await verdict('P == [](r.val # "Idle")')).toBe('BAD_SPEC');
    expect(await verdict('P == [](r.val # "Idle")\nRest == r\' = "Idle"')).toBe('PROVED');
    expect(await verdict('P == [](r.val = "idle" /\\ "val" \\in DOMAIN r)')).toBe('PROVED');
  });

  test('random runs say that they leave liveness unchecked', async () => {
    const path = tla(`${RING}P == <>(x = 9)`, `${SPEC} PROPERTY P`);
    const result = await json(['run', path, '--max-samples', 1]);
    expect([result.code, warningCodes(result)]).toEqual([3, ['NOT_SIMULATED']]);
  });

  test('a fair action may leave a variable free', async () => {
    const text = `VARIABLES x, y
Inc == x < 2 /\\ x' = x + 1
Spec == x = 0 /\\ y = 0 /\\ [][(Inc \\/ x' = x) /\\ y' = 1 - y]_<<x, y>> /\\ WF_x(Inc)
Ends == <>(x = 2)
Flips == []<>(y = 1)`;
    const { temporal } = await check(text, `${SPEC} PROPERTIES Ends Flips`);
    expect([temporal.Ends.holds, temporal.Flips.holds]).toEqual([true, false]);
  });

  test('a replay says where a run breaks one', async () => {
    const path = tla(`${RING}P == [][x' > x]_x /\\ <>(x = 1)`, `${SPEC} PROPERTY P`);
    await run(['check', path, '--out-itf', `${path}.itf.json`]);
    const { temporal } = await json(['replay', path, `${path}.itf.json`]);
    expect(temporal.P).toMatchObject({ broken: 'step', index: 4 });
  });
});

describe('constraints', () => {
  const BOUNDED = `${UP}Small == x < 3\n`;
  const config = `${SPEC} CONSTRAINT Small`;

  test('a state outside is not counted, and the one before is no deadlock', async () => {
    expect(await check(BOUNDED, config)).toMatchObject({
      stops: ['state-constraint'],
      reachable_states: 3,
      generated_states: 4,
      depth: 2,
    });
  });

  test('it is checked, and so is the step to it, but no step from it', async () => {
    const text = `${BOUNDED}Inv == x # 3\nInto == [][x' # 3]_x\nFrom == [][x' # 4]_x`;
    const result = await check(
      text,
      `${config} INVARIANT Inv PROPERTIES Into From`,
      '--exhaustive',
    );
    expect(xs(result.invariants.Inv.counterexample)).toEqual([0, 1, 2, 3]);
    expect(xs(result.temporal.Into.counterexample)).toEqual([0, 1, 2, 3]);
    expect(result.temporal.From.holds).toBe(null);
    const simulated = await json(['run', tla(text, `${config} INVARIANT Inv`)]);
    expect(xs(simulated.invariants.Inv.counterexample)).toEqual([0, 1, 2, 3]);
  });

  test('fairness does not let a behaviour stop at the edge, but a loop inside refutes', async () => {
    const goal = 'P == <>(x = 9)';
    expect((await check(BOUNDED + goal, `${config} PROPERTY P`)).stops).toEqual([
      'state-constraint',
    ]);
    const loops = `${counter("x' \\in {0, x + 1}", '/\\ WF_x(Next)')}Small == x < 3\n${goal}`;
    expect((await check(loops, `${config} PROPERTY P`)).temporal.P.loop).toBe(0);
  });

  test('a rejected step leaves its target out unless another reaches it', async () => {
    const text = `${counter("x' \\in {(x + 1) % 4, (x + 2) % 4}")}
Even == x' % 2 = 0
Single == x' = (x + 1) % 4
Inv == x # 3`;
    expect(await check(text, `${SPEC} ACTION_CONSTRAINT Even`)).toMatchObject({
      stops: ['state-constraint'],
      reachable_states: 2,
    });
    expect(await check(text, `${SPEC} ACTION_CONSTRAINT Single`)).toMatchObject({
      code: 0,
      reachable_states: 4,
    });
    const broken = await check(text, `${SPEC} ACTION_CONSTRAINT Even INVARIANT Inv`);
    expect(broken.invariants.Inv.counterexample.map(({ state }) => state)).toEqual(
      [0, 2, 3].map((x) => ({ x: big(x) })),
    );
  });
});

describe('VIEW', () => {
  const ticking = (guard) => `VARIABLES x, ticks
Next == ${guard} /\\ x' = (x + 1) % 3 /\\ ticks' = ticks + 1
Spec == x = 0 /\\ ticks = 0 /\\ [][Next]_<<x, ticks>> /\\ WF_x(Next)
Seen == <<x>>
Whole == <<x + 1, ticks>>
Early == ticks < 7
Rests == <>[](x = 0)`;

  test('proves only if what it leaves out influences nothing', async () => {
    const config = `${SPEC} VIEW Seen`;
    expect(await check(ticking('TRUE'), config)).toMatchObject({ code: 0, reachable_states: 3 });
    expect((await check(ticking('ticks < 9'), config)).stops).toEqual(['view']);
    expect((await check(ticking('TRUE'), `${config} INVARIANT Early`)).stops).toEqual(['view']);
  });

  test('costs no proof if it merges nothing', async () => {
    const config = `${SPEC} VIEW Whole CHECK_DEADLOCK FALSE INVARIANT Early`;
    const result = await check(ticking('ticks < 5'), config);
    expect(result).toMatchObject({ code: 0, reachable_states: 6 });
    expect(result.variables.map(({ name }) => name)).toEqual(['x', 'ticks']);
  });

  test('a loop in the view refutes only if a behaviour can follow it', async () => {
    const config = `${SPEC} VIEW Seen PROPERTY Rests`;
    expect((await check(ticking('TRUE'), config)).temporal.Rests.loops_in_view).toBe(true);
    const ends = await check(ticking('ticks < 30'), config);
    expect(ends).toMatchObject({ code: 3, stops: ['unsupported', 'view'] });
  });

  test('the level of a state is that of its first finding', async () => {
    const text = `${RING}Shallow == TLCGet("level") < 3\nWithin == TLCGet("level") < 5`;
    const broken = await check(text, `${SPEC} INVARIANT Shallow`);
    expect(xs(broken.invariants.Shallow.counterexample)).toEqual([0, 1, 2]);
    expect(await check(text, `${SPEC} INVARIANT Within`)).toMatchObject({
      code: 0,
      reachable_states: 4,
    });
    expect((await check(text, `${SPEC} CONSTRAINT Shallow`)).reachable_states).toBe(2);
  });
});

describe('SYMMETRY', () => {
  const marking = (next, more = '') => `CONSTANTS a, b, c
VARIABLE s
P == {a, b, c}
Next == ${next}
Spec == s = {} /\\ [][Next]_s
Sym == Permutations(P)
${more}`;
  const ANY = "\\E p \\in P : s' = s \\cup {p}";
  const config = (more = '', symmetry = 'SYMMETRY Sym') =>
    `CONSTANTS a = a b = b c = c ${SPEC} ${symmetry} ${more}`;

  test('merges by the group that is generated, or by --symmetry', async () => {
    const generators = 'Gen == {a :> b @@ b :> a, a :> b @@ b :> c @@ c :> a}';
    const text = marking(ANY, generators);
    const reduced = { code: 0, reachable_states: 4 };
    expect(await check(text, config())).toMatchObject(reduced);
    expect(await check(text, config('', 'SYMMETRY Gen'))).toMatchObject(reduced);
    expect(await check(text, config('', ''), '--symmetry', 'P')).toMatchObject(reduced);
  });

  test.each([
    ['Turn == {a :> b @@ b :> c @@ c :> a}', '', 'SYMMETRY Turn'],
    ['Live == <>(s = {})', 'PROPERTY Live', 'SYMMETRY Sym'],
    ['Inv == s = {a} => b \\notin s', 'INVARIANT Inv', 'SYMMETRY Sym'],
    ['Inv == s # {CHOOSE p \\in P : TRUE, 1}', 'INVARIANT Inv', 'SYMMETRY Sym'],
  ])('is set aside for %s', async (more, checks, symmetry) => {
    const result = await check(marking(ANY, more), config(checks, symmetry), '--order', 'least');
    expect(result).toMatchObject({ code: 0, reachable_states: 8 });
    expect(warningCodes(result)).toContain('SYMMETRY_IGNORED');
  });

  test('a choice among its members withholds the proof', async () => {
    const text = marking("s' = IF s = P THEN {} ELSE s \\cup {CHOOSE p \\in P \\ s : TRUE}");
    expect(await check(text, config())).toMatchObject({ stops: ['symmetry'], reachable_states: 4 });
  });

  test('a trace is an execution, even from an initial state that is not symmetric', async () => {
    const text = marking(ANY, 'Start == s = {b}\nInv == s # P');
    const config = 'CONSTANTS a = a b = b c = c INIT Start NEXT Next SYMMETRY Sym INVARIANT Inv';
    const { counterexample } = (await check(text, config)).invariants.Inv;
    expect(counterexample).toHaveLength(3);
    expect(JSON.stringify(counterexample[0].state)).toContain('"b"');
  });
});

describe('the other order', () => {
  const text = `${counter("x' = CHOOSE n \\in {1, 2} : TRUE")}Low == x < 2\nSmall == x < 3`;

  test('a proof names both', async () => {
    const result = await check(text, `${SPEC} INVARIANT Small`);
    expect(result).toMatchObject({ code: 0, orders_tried: ['least', 'greatest'] });
  });

  test('a violation there withholds the proof, with its trace', async () => {
    const config = `${SPEC} INVARIANT Low`;
    const result = await check(text, config);
    expect(result).toMatchObject({ code: 3, stop: 'order', invariants: { Low: { holds: true } } });
    expect(xs(result.other_order.invariants.Low.counterexample)).toEqual([0, 2]);
    expect((await run(['check', tla(text, config)])).stdout).toContain('x: 0 -> 2');
    expect((await check(text, config, '--order', 'least')).code).toBe(0);
  });
});

test('a trace through random draws and registers is the run that was found', async () => {
  const text = `${counter("x' = x + RandomElement(1..9) /\\ TLCSet(1, TLCGet(1) + 1)")}
ASSUME TLCSet(1, 0)
Inv == x < 40`;
  const path = tla(text, `${SPEC} INVARIANT Inv`);
  for (const command of ['check', 'run']) {
    const found = xs((await json([command, path])).invariants.Inv.counterexample);
    expect(found.at(-1)).toBeGreaterThanOrEqual(40);
    expect(found.slice(1).every((x, i) => x > found[i] && x <= found[i] + 9)).toBe(true);
  }
});

describe('what is shown', () => {
  const text = `VARIABLE x
Set(n) == x' = n
Hop(n) == x < 3 /\\ Set(x + n)
Next == \\E n \\in {1, 2} : Hop(n) \\/ x' = 0
Spec == x = 0 /\\ [][Next]_x
Inv == x # 4
Shown == [twice |-> 2 * x, gain |-> x' - x]
Broken == [third |-> 6 \\div (x - 2)]
Five == TLCGet("stats").distinct = 5
Six == TLCGet("stats").distinct = 6`;

  test('a step has the name of the last definition among the choices', async () => {
    const { stdout } = await run(['check', tla(text, `${SPEC} INVARIANT Inv`)]);
    expect(stdout).toContain('   1  Hop(2)\n        x: 0 -> 2\n');
  });

  test('an alias stands for the state, unless it fails', async () => {
    const config = `${SPEC} INVARIANT Inv ALIAS`;
    const { counterexample } = (await check(text, `${config} Shown`)).invariants.Inv;
    expect(counterexample[1]).toMatchObject({
      state: { x: big(2) },
      alias: { twice: big(4), gain: big(2) },
    });
    expect((await run(['check', tla(text, `${config} Shown`)])).stdout).toContain('twice: 4 -> 8');
    const broken = await check(text, `${config} Broken`);
    expect(warningCodes(broken)).toEqual(['ALIAS_FAILED']);
    expect(broken.invariants.Inv.counterexample[0].alias).toBeUndefined();
  });

  test('a false postcondition refutes', async () => {
    expect((await check(text, `${SPEC} POSTCONDITION Five`)).code).toBe(0);
    const config = `${SPEC} POSTCONDITION Six`;
    expect((await check(text, config)).postconditions.Six.verdict).toBe('REFUTED');
    const { stdout } = await run(['check', tla(text, config), '--format', 'junit']);
    expect(stdout).toContain('PostconditionViolated');
  });
});

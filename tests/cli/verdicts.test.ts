// What a search may and may not conclude, on both evaluators.

import { describe, expect, test } from 'vitest';
import { big, check, json, run, save, spec, warningCodes } from './support/statewalk.ts';
import { eagerThreads } from './support/tunings.ts';

const counter = (guard = 'true') => `
  var x: int
  action init = x' = 0
  action step = all { ${guard}, x' = x + 1 }`;

const GRID = `
  var x: int
  var y: int
  action init = all { x' = 0, y' = 0 }
  action right = all { x < 3, x' = x + 1, y' = y }
  action up = all { y < 3, x' = x, y' = y + 1 }
  action step = any { right, up }`;

describe.concurrent.for([[[]], [['--no-optimise']]])('%j', ([engine]) => {
  const search = (text, ...flags) => check(text, ...flags, ...engine);

  test('a finished search proves, and counts', async () => {
    expect(await search(GRID, '--invariant', 'x + y <= 6')).toMatchObject({
      code: 0,
      verdict: 'PROVED',
      exhaustive: true,
      incomplete_reason: null,
      reachable_states: 16,
      depth: 6,
      deadlocks: 1,
      actions: [
        { name: 'step', fired: 24 },
        { name: 'right', fired: 12 },
        { name: 'up', fired: 12 },
      ],
    });
  });

  test('nothing to check is undetermined', async () => {
    const result = await search(GRID);
    expect(result).toMatchObject({
      code: 3,
      verdict: 'UNDETERMINED',
      exhaustive: true,
      reachable_states: 16,
    });
    expect(result.incomplete_reason).toContain('nothing to check');
  });

  test('of the shortest counterexamples, the least is shown', async () => {
    const result = await search(GRID, '--invariant', 'x + y < 3 or x == 0');
    const trace = result.invariants['x + y < 3 or x == 0'].counterexample;
    expect(trace.map((step) => step.label)).toEqual([null, 'up', 'up', 'right']);
    expect(result).toMatchObject({ code: 2, exhaustive: false, bound: 2 });
  });

  test('a step names its action, arguments and picks', async () => {
    const result = await search(
      `var x: int
       action init = x' = 0
       action add(amount: int): bool = x' = x + amount
       action step = { nondet n = Set(2, 5).oneOf()  add(2 * n) }
       invariant small = x < 10`,
    );
    expect(result.invariants.small.counterexample[1]).toMatchObject({
      label: 'add',
      args: { amount: big(10) },
      picks: { n: big(5) },
      state: { x: big(10) },
    });
  });

  test.for([
    [['--max-states', 500], 'max-states'],
    [['--max-steps', 40], 'max-steps'],
    [['--max-memory', 6], 'max-memory'],
    [['--timeout', 0.3], 'timeout'],
  ])('%j ends an infinite search, and names the cause', async ([flags, stop]) => {
    const text = `var x: int\nvar on: bool\naction init = all { x' = 0, on' = true }
      action step = all { x' = x + 1, on' = not(on) }`;
    const result = await search(text, '--invariant', 'x >= 0', ...flags);
    expect(result).toMatchObject({
      code: 3,
      verdict: 'UNDETERMINED',
      exhaustive: false,
      stop,
      growing: ['x'],
    });
    expect(result.invariants['x >= 0'].holds).toBeNull();
    expect(result.incomplete_reason).toContain('`x` keeps growing');
  });

  test('each limit is exact', async () => {
    const grid = (...flags) => search(GRID, '--invariant', 'true', ...flags);
    expect(await grid('--max-states', 16)).toMatchObject({ verdict: 'PROVED' });
    expect(await grid('--max-states', 15)).toMatchObject({
      verdict: 'UNDETERMINED',
      reachable_states: 15,
    });
    expect(await grid('--max-steps', 6)).toMatchObject({ verdict: 'PROVED' });
    expect(await grid('--max-steps', 5)).toMatchObject({
      verdict: 'UNDETERMINED',
      bound: 5,
      depth: 5,
    });
    expect(await search(counter(), '--invariant', 'x < 3', '--max-steps', 3)).toMatchObject({
      verdict: 'REFUTED',
    });
    expect(await search(counter(), '--invariant', 'x < 3', '--max-steps', 2)).toMatchObject({
      verdict: 'UNDETERMINED',
    });
    expect(await search(counter(), '--invariant', 'x < 3', '--max-states', 4)).toMatchObject({
      verdict: 'REFUTED',
    });
  });

  test('a late change of shape at the step bound loses no state', async () => {
    const late = `
      var x: int  var log: List[int]
      action init = all { x' = 0, log' = [0] }
      action step = {
        nondet i = (if (x == 0) 1.to(2000) else Set(x + 2000)).oneOf()
        all { x' = i, log' = if (x == 2000) [0, 1] else log }
      }`;
    const result = await search(late, '--invariant', 'x >= 0', '--max-steps', 1, '--workers', 1);
    expect(result).toMatchObject({ stop: 'max-steps', bound: 1, reachable_states: 2001 });
  });

  test('a constant that depends on the order of a fold is no ground for a proof', async () => {
    const last = 'pure val LAST = Set(1, 2).fold(0, (_, n) => n)';
    const result = await search(`${GRID} ${last} assume _ = LAST > 0`, '--invariant', 'LAST == 2');
    expect([result.verdict, warningCodes(result)]).toEqual(['UNDETERMINED', ['FOLD_ORDER']]);
  });

  test('a set with one vast member can be stored and compared', async () => {
    const vast = `
      var maps: Set[int -> int]
      action init = maps' = Nat.setOfMaps(Set(1))
      action step = maps' = Nat.setOfMaps(Set(2))`;
    const result = await search(vast, '--invariant', 'maps != Set(Map(0 -> 1))');
    expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 2]);
  });

  test('a violation found before a limit stands', async () => {
    const result = await search(
      counter(),
      '--invariant',
      'x < 3,x >= 0',
      '--exhaustive',
      '--max-memory',
      6,
    );
    expect(result).toMatchObject({ verdict: 'REFUTED', stop: 'max-memory' });
    expect(result.invariants['x >= 0'].holds).toBeNull();
  });

  test('the time limit reaches into one long evaluation', async () => {
    const endless = '1.to(10^9).forall(i => 1.to(10^9).forall(j => i + j > x))';
    expect(await search(counter(), '--invariant', endless, '--timeout', 0.3)).toMatchObject({
      code: 3,
      stop: 'timeout',
      bound: null,
    });
  });

  test('--allow-undetermined changes only the exit code', async () => {
    expect(await search(counter(), '--max-steps', 1, '--allow-undetermined')).toMatchObject({
      code: 0,
      verdict: 'UNDETERMINED',
    });
    expect(await search(counter(), '--invariant', 'x < 1', '--allow-undetermined')).toMatchObject({
      code: 2,
    });
  });

  test.for(['Int', 'Nat', '0.to(2^256)', '1.to(100).powerset()'])(
    'a pick from %s is never sampled',
    async (set) => {
      const result = await search(
        `var x: bool\naction init = x' = true\naction step = { nondet n = ${set}.oneOf()  x' = true }`,
        '--invariant',
        'x',
        '--engine',
        'explicit',
      );
      expect(result).toMatchObject({ code: 3, stop: 'too-large' });
      expect(result.incomplete_reason).toMatch(/m\.qnt:4:\d+: .*too large to list/);
    },
  );

  test('`apalache::generate` is unsupported, not ignored', async () => {
    const text = `var x: int\naction init = { nondet n: int = apalache::generate(1)  x' = n }\naction step = x' = x`;
    expect(await search(text, '--invariant', 'true', '--engine', 'explicit')).toMatchObject({
      code: 3,
      stop: 'unsupported',
    });
  });

  test('a state constraint hides states, and so proves nothing', async () => {
    const cut = await search(counter(), '--invariant', 'x < 5', '--state-constraints', 'x < 5');
    expect(cut).toMatchObject({
      verdict: 'UNDETERMINED',
      stop: 'state-constraint',
      reachable_states: 5,
      depth: 4,
      deadlocks: 0,
    });
    expect(
      await search(counter('x < 4'), '--invariant', 'x < 5', '--state-constraints', 'x < 5'),
    ).toMatchObject({ verdict: 'PROVED' });
  });

  test('a deadlock fails the check only on request, and stuttering is none', async () => {
    const result = await search(counter('x < 2'), '--deadlock');
    expect(result).toMatchObject({ verdict: 'REFUTED', deadlocks: 1, deadlock: { holds: false } });
    expect(result.deadlock.counterexample).toHaveLength(3);
    expect(
      await search(`var x: int\naction init = x' = 0\naction step = x' = x`, '--deadlock'),
    ).toMatchObject({ verdict: 'PROVED', deadlocks: 0 });
  });

  test('observations', async () => {
    const reached = await search(counter(), '--observation', 'x == 2');
    expect(reached).toMatchObject({ verdict: 'PROVED', exhaustive: false });
    expect(reached.observations['x == 2'].trace).toHaveLength(3);
    const missed = await search(counter('x < 1'), '--observation', 'x == 2');
    expect(missed.verdict).toBe('REFUTED');
    expect(missed.observations).toEqual({ 'x == 2': { reached: false, verdict: 'REFUTED' } });
    expect(await search(counter(), '--observation', 'x < 0', '--max-steps', 3)).toMatchObject({
      verdict: 'UNDETERMINED',
    });
  });

  test("the spec's own observations never change the verdict", async () => {
    const result = await search(`${counter('x < 2')}
      var unused: int
      invariant fine = x >= 0
      observation never = x == 9
      observation broken = 1 / x == 1
      observation stranger = unused == 0`);
    expect(result).toMatchObject({
      verdict: 'PROVED',
      observations: { never: { reached: false }, broken: { reached: null } },
    });
    expect(warningCodes(result)).toEqual([
      'UNUSED_VARIABLE',
      'UNUSED_VARIABLE',
      'OBSERVATION_FAILED',
    ]);
  });

  test('the shallower of an error and a violation wins, and a tie is a violation', async () => {
    const failing = counter('6 / (2 - x) > 0');
    expect(await search(failing, '--invariant', 'x < 2')).toMatchObject({ verdict: 'REFUTED' });
    const result = await search(failing, '--invariant', 'x < 3');
    expect(result).toMatchObject({
      code: 4,
      verdict: 'BAD_SPEC',
      errors: [{ code: 'QNT503', line: 5, column: 23 }],
    });
    expect(result.trace.map((step) => step.state.x)).toEqual([big(0), big(1), big(2)]);
    expect(await search(failing, '--invariant', 'x < 1', '--exhaustive')).toMatchObject({
      verdict: 'REFUTED',
      exhaustive: false,
      stop: 'error',
    });
  });

  test('an error counts in any member and any branch, and a false conjunct hides one after it', async () => {
    expect(
      await search(counter(), '--invariant', 'Set(0, 1).exists(i => 1 / (1 - i) > x)'),
    ).toMatchObject({ verdict: 'BAD_SPEC' });
    expect(await search(counter('any { true, 1 / x > 0 }'), '--max-steps', 2)).toMatchObject({
      verdict: 'BAD_SPEC',
    });
    expect(await search(counter(), '--invariant', 'x != 0 and 1 / x > 0')).toMatchObject({
      verdict: 'REFUTED',
    });
  });

  test('an error counts after the member that decides a quantifier inside a value', async () => {
    const late = `
      var x: int
      action init = x' = 0
      action step = x' = if (Set(0, 1).exists(i => 1 / (1 - i - x) > 0)) 0 else 1`;
    const { verdict, errors } = await search(late, '--invariant', 'x == 0');
    expect([verdict, errors[0].code]).toEqual(['BAD_SPEC', 'QNT503']);
  });

  test('the error in the least state is shown, though the limit is passed on the way', async () => {
    const failing = `
      var x: int
      action init = { nondet i = 0.to(9).oneOf(); x' = 9 - i }
      action step = any { x' = x + 10, x' = x / 0 }`;
    const flags = ['--invariant', 'true', '--max-states', 10, ...eagerThreads(3)];
    const { verdict, trace } = await search(failing, ...flags);
    expect([verdict, trace[0].state.x]).toEqual(['BAD_SPEC', big(0)]);
  });

  test('no initial state is an error', async () => {
    const result = await search(
      `var x: int\naction init = all { false, x' = 0 }\naction step = x' = x`,
      '--invariant',
      'false',
    );
    expect(result).toMatchObject({
      verdict: 'BAD_SPEC',
      errors: [{ code: 'NO_INITIAL_STATE', line: 3 }],
    });
  });

  test('--settle-all goes on until every property is settled', async () => {
    const result = await search(counter(), '--invariants', 'x < 2', 'x < 4', '--settle-all');
    expect(
      Object.values<{ counterexample }>(result.invariants).map((p) => p.counterexample.length),
    ).toEqual([3, 5]);
  });

  test('warnings beside a proof', async () => {
    const result = await search(`var x: int
      action init = x' = -3
      action never = all { x > 0, x' = 0 }
      action step = any { never, x' = x }
      invariant vacuous = x > 0 implies x == 7
      invariant rounds = x / 2 == -1`);
    expect(result.verdict).toBe('PROVED');
    expect(warningCodes(result)).toEqual([
      'NEGATIVE_DIVISION',
      'VACUOUS_IMPLIES',
      'ONLY_INITIAL_STATES',
      'NEVER_FIRED',
    ]);
  });
});

describe.concurrent('a pick that cannot be listed', () => {
  const file = spec(`
    var x: int  var extra: int
    action init = all { x' = 0, extra' = 0 }
    action jump = { nondet n = 100.to(2^70).oneOf(); all { x == 0, x' = 1, extra' = n } }
    action rest = all { x < 2, x' = 2, extra' = 0 }
    action step = any { jump, rest }`);
  const traceOf = (...states) => save({ 'trace.json': JSON.stringify({ states }) });

  test("leaves the trace's steps and the other branches in the graph", async () => {
    const trace = traceOf({ x: 0, extra: 0 }, { x: 1, extra: 500 });
    const { edges, complete } = await json(['graph', file, '--trace', trace]);
    expect(complete).toBe(false);
    expect(edges.map(({ from, to, label }) => `${from} ${label} ${to}`).sort()).toEqual([
      '0 jump 1',
      '0 rest 2',
      '1 rest 2',
    ]);
  });

  test('takes any member when the trace leaves it open', async () => {
    const result = await json(['replay', file, traceOf({ x: 0 }, { x: 1 }), '--partial']);
    expect(result.valid).toBe(true);
    expect(BigInt(result.trace[1].state.extra['#bigint'])).toBeGreaterThanOrEqual(100n);
  });
});

test('a replay that takes for ever heeds the time limit', async () => {
  const calls = Array.from({ length: 60 }, (_, i) => `def f${i + 1}(n) = f${i}(f${i}(n))`);
  const doubling = `
    var x: int  def f0(n: int): int = n  ${calls.join('  ')}
    action init = x' = 0
    action step = x' = f60(1)`;
  const result = await check(doubling, '--invariant', 'x == 0', '--timeout', 0.2);
  expect([result.verdict, result.stop]).toEqual(['UNDETERMINED', 'timeout']);
});

test('a value that shares its parts is not printed for ever', async () => {
  const lists = Array.from({ length: 40 }, (_, i) => `val v${i + 1} = [v${i}, v${i}];`);
  const { stdout } = await run(['eval', `val v0 = "${'a'.repeat(999)}"; ${lists.join(' ')} v40`]);
  expect(stdout.slice(-30)).toMatch(/cut after 16 MiB/);
});

describe.concurrent('constants', () => {
  const GENERIC = `const N: int\n${counter('x < N')}\ninvariant bounded = x <= N`;

  test('an unset one is an error where it is read', async () => {
    expect(await check(GENERIC)).toMatchObject({
      verdict: 'BAD_SPEC',
      errors: [{ code: 'QNT500', line: 2 }],
    });
  });

  test('--const sets one, and the result names it', async () => {
    expect(await check(GENERIC, '--const', 'N=2 + 2')).toMatchObject({
      verdict: 'PROVED',
      reachable_states: 5,
      constants: { N: big(4) },
    });
  });

  test("--const overrides an instance's", async () => {
    const file = spec(`import generic(N = 1).* }\nmodule generic {\n${GENERIC}`);
    expect(await json(['check', file, '--const', 'N=6'])).toMatchObject({
      reachable_states: 7,
      constants: { N: big(6) },
    });
  });

  test.for([
    ['K=1', 'QNT406'],
    ['N="two"', 'QNT000'],
    ['N=x', 'QNT201'],
    ['N=N + 1', 'QNT099'],
    ['N', 'USAGE'],
  ])('--const %s is refused', async ([value, code]) => {
    expect(await check(GENERIC, '--const', value)).toMatchObject({ code: 4, errors: [{ code }] });
  });
});

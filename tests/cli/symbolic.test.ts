// The symbolic engine: what it finds and proves, and how it fails.

import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import {
  big,
  check,
  json,
  NODE,
  run,
  SANITIZED,
  save,
  spec,
  warningCodes,
} from './support/statewalk.ts';

const SYMBOLIC = ['--engine', 'symbolic'];
const last = (trace) => trace.at(-1).state;

const TOKEN = `
pure val MAX = 2^256 - 1
var held: str -> int
action init = held' = Set("a", "b").mapBy(_ => 0)
action step = {
  nondet owner = held.keys().oneOf()
  nondet amount = 0.to(MAX).oneOf()
  all { held.get(owner) + amount <= MAX, held' = held.setBy(owner, n => n + amount) }
}
val each = held.keys().forall(o => held.get(o) <= MAX)
val total = held.keys().fold(0, (sum, o) => sum + held.get(o)) <= MAX`;

const STEPS = `
var x: int
var y: int
action init = all { x' = 0, y' = 0 }
action step = { nondet n = Nat.oneOf()  all { x < 3, n > 0, x' = x + 1, y' = y + n } }`;

/** One step that picks `n` from Int and keeps it, for asking what the solver makes of a formula. */
const seek = (condition, ...flags) =>
  check(
    `var n: int\naction init = { nondet any_n = Int.oneOf()  n' = any_n }\naction step = n' = n`,
    ...['--observation', condition, '--max-steps', 0, ...flags],
  );

describe.concurrent('bounded search', () => {
  test.for([[SANITIZED], [NODE]])(
    'finds a shortest overflow, and proves what holds',
    async ([host]) => {
      const args = ['check', spec(TOKEN), '--invariant', 'each,total', '--settle-all'];
      const result = await json(args, { host });
      expect(result).toMatchObject({
        verdict: 'REFUTED',
        engine: 'symbolic',
        reachable_states: null,
      });
      expect(result.engine_reason).toMatch(/m\.qnt:8:19: this picks from/);
      expect(result.invariants.total.counterexample).toHaveLength(3);
      expect(result.invariants.each.holds).toBe(true);
    },
  );

  test('`auto` stays explicit where it can, and says so', async () => {
    const result = await check(STEPS.replace('Nat', '1.to(2)'), '--invariant', 'x < 9');
    expect(result).toMatchObject({
      engine: 'explicit',
      engine_reason: 'every choice could be listed',
    });
    const forced = await check(STEPS, '--invariant', 'x < 9', '--engine', 'explicit');
    expect(forced).toMatchObject({ verdict: 'UNDETERMINED', stop: 'too-large' });
  });

  test('no violation within the bound is no proof', async () => {
    const result = await check(STEPS.replace('x < 3, ', ''), '--invariant', 'x != 12');
    expect(result).toMatchObject({
      verdict: 'UNDETERMINED',
      bound: 10,
      stop: 'max-steps',
      code: 3,
    });
  });

  test.for([
    ['n / 2 == -3 and n % 2 == -1', -7],
    ['n / -2 == 3 and n % -2 == -1', -7],
    ['-7 / n == -3 and n > 0', 2],
    ['n * n == 1369 and n < 0', -37],
    ['n^3 == -27', -3],
    ['Set(n, 5).size() == 1', 5],
    ['Map(n -> 1, 4 -> 2).keys().size() == 1', 4],
    ['n.to(n + 2).fold(0, (a, b) => a + b) == 3000', 999],
    ['n.to(2 * n) == Set(1, 2)', 1],
    ['Set(n, 3 - n).chooseSome() == 1 and n > 1', 2],
    ['Set(n, 5, 2).fold([], (l, i) => l.append(i))[1] == 4', 4],
    ['Set(Set(n, 9), Set(3, 4)).chooseSome() == Set(3, 4) and n < 4', 3],
    ['Set(n, 1).powerset().size() == 2', 1],
    ['n >= 0 and n < 3 and [7, 8, 9].slice(n, 3) == [9]', 2],
  ])('solves %s', async ([condition, n]) => {
    const guarded = condition.startsWith('-7') ? `n != 0 and ${condition}` : condition;
    const result = await seek(guarded);
    expect(last(result.observations[guarded].trace)).toEqual({ n: big(n) });
  });

  test('finds a run-time error that one value in 2^256 causes', async () => {
    const result = await check(STEPS.replace('y + n', '1 / (n - 2^255)'), '--invariant', 'x < 9');
    expect(result).toMatchObject({ verdict: 'BAD_SPEC', errors: [{ code: 'QNT503', line: 6 }] });
    expect(result.trace).toHaveLength(1);
  });

  test('a spec with no initial state is refused', async () => {
    const start = "action init = { nondet n = Int.oneOf()  all { n > 5, n < 6, x' = n } }";
    const result = await check(
      `var x: int\n${start}\naction step = x' = x`,
      '--invariant',
      'false',
    );
    expect(result.errors[0].code).toBe('NO_INITIAL_STATE');
  });

  test('a deadlock among unlisted picks says that it rests on the solver', async () => {
    const result = await check(STEPS, '--deadlock');
    expect(result.deadlock.counterexample).toHaveLength(4);
    expect(warningCodes(result)).toEqual(['SOLVER_VOUCHES']);
  });

  test('fair lassos refute, and never prove', async () => {
    const fairly = (goal) => `weakFair(step, (x, y)) implies eventually(x == ${goal})`;
    const result = await check(
      STEPS,
      '--temporal',
      `${fairly(9)},${fairly(3)}`,
      '--settle-all',
      '--max-steps',
      5,
    );
    expect(result.temporal[fairly(9)]).toMatchObject({ holds: false, loop: 3 });
    expect(result.temporal[fairly(3)].holds).toBeNull();
  });

  test('a goal is left unsettled, with the reason', async () => {
    const result = await check(STEPS, '--goal', 'x == 3', '--max-steps', 4);
    expect(result.verdict).toBe('UNDETERMINED');
    expect(result.incomplete_reason).toContain('only the explicit engine');
  });

  test('a construct that cannot be encoded is named with its place', async () => {
    const result = await check(
      `${STEPS}\nval inv = 1.to(y).forall(i => i > 0)`,
      '--invariant',
      'inv',
    );
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'unsupported', bound: 0 });
    expect(result.incomplete_reason).toMatch(/m\.qnt:7:11: .* a range whose length/);
  });

  test.for([
    ["all { y' = if (enabled(jump)) 1 else 0, x' = x + 1 }", '--invariant'],
    ["all { y' = if (enabled(jump)) 1 else 0, x' = x + 1 }", '--inductive-invariant'],
    ["all { x' = x + 1, if (enabled(jump)) any { y' = 1, y' = 2 } else y' = 0 }", '--invariant'],
  ])('replays %s, whose condition %s has no use for', async ([step, flag]) => {
    const jump = "action jump = { nondet n = 1.to(999).oneOf()  all { n > x, x' = n, y' = y } }";
    const flags = ['--step', step, flag, 'x < 2', '--max-steps', 2, ...SYMBOLIC];
    const { invariants } = await check(`${STEPS}\n${jump}`, ...flags);
    expect(invariants['x < 2'].counterexample).toHaveLength(3);
  });

  test('a term keeps its name when a later step stores it', async () => {
    const storing = `
      var x: int  var y: int  var wasPositive: bool  var steps: int
      action init = all { x' = 0, y' = 0, wasPositive' = false, steps' = 0 }
      action step = {
        nondet pair = tuples(Int, Int).oneOf()
        all { x' = pair._1, y' = pair._2, wasPositive' = x > 0, steps' = steps + 1 }
      }
      val late = steps != 20 or (x > 0 and y > 0) or (x > 0 and y < -5)
      val split = if (x > 0) x + y != y - steps else x + y != y + 1 + steps`;
    const result = await check(storing, '--invariant', 'late,split', '--max-steps', 3);
    expect(result).toMatchObject({ stop: 'max-steps', bound: 3 });
  });

  test("a spec's names and strings never reach the solver", async () => {
    const hostile = '|) (assert false) ;';
    const machine = {
      fields: [hostile, 'error'],
      initial: { [hostile]: hostile, error: 0 },
      transitions: [
        { label: hostile, set: { [hostile]: 'é\n(exit)' } },
        { set: { error: { incr: 1 } } },
      ],
      invariants: { [hostile]: { forbid: { [hostile]: 'é\n(exit)', error: 2 } } },
    };
    const file = save({ 'm.json': JSON.stringify(machine) });
    const script = join(dirname(file), 'm.smt2');
    const result = await json(['check', file, ...SYMBOLIC, '--out-smt', script]);
    expect(result.invariants[hostile].counterexample).toHaveLength(4);
    expect(readFileSync(script, 'utf8')).toContain('(check-sat)');
    expect(readFileSync(script, 'utf8')).not.toMatch(/[|é"]|\(exit|assert false/);
  });
});

describe.concurrent('induction', () => {
  const induct = (declarations, hypothesis, ...flags) =>
    check(declarations, '--inductive-invariant', hypothesis, ...flags);

  test('looks several states back', async () => {
    const shifting = `
      var a: int  var b: int  var c: int
      action init = all { a' = 1, b' = 1, c' = 1 }
      action step = { nondet n = Int.oneOf()  all { n != 0, a' = b, b' = c, c' = if (a != 0) n else 0 } }`;
    const result = await check(shifting, '--invariant', 'a != 0');
    expect(result).toMatchObject({ verdict: 'PROVED', stop: 'induction', induction_depth: 3 });
  });

  test('a hypothesis proves what it implies', async () => {
    const result = await induct(STEPS, 'x >= 0 and y >= x', '--invariant', 'y != -1');
    expect(result).toMatchObject({ verdict: 'PROVED', incomplete_reason: null, code: 0 });
  });

  test.for([
    ['step', 'x != -1', [], 2],
    ['implication', 'x >= 0', ['--invariant', 'y >= 0'], 1],
    ['no-error', 'x <= 3', ['--step', "all { x < 3, x' = x + 1, y' = 1 / (x + 7) }"], 1],
  ])(
    'shows where the %s fails, as perhaps unreachable',
    async ([fails, hypothesis, flags, states]) => {
      const result = await induct(STEPS, hypothesis, ...flags);
      expect(result).toMatchObject({
        verdict: 'UNDETERMINED',
        induction: { fails, perhaps_unreachable: true },
      });
      expect(result.induction.trace).toHaveLength(states);
      // An exercise shows this to students, who have no flags.
      expect(result.incomplete_reason).not.toContain('--');
      const text = await run(['check', spec(STEPS), '--inductive-invariant', hypothesis, ...flags]);
      expect(text.stdout).toContain('may be unreachable');
    },
  );

  test.for([
    ['x > 0', 1],
    ['x < 1', 2],
  ])('%s fails in a real run, and is refuted', async ([hypothesis, states]) => {
    const result = await induct(STEPS, hypothesis);
    expect(result.invariants[hypothesis].counterexample).toHaveLength(states);
    expect(result).not.toHaveProperty('induction');
  });

  const growing = (type, empty, grown) => `
    var c: ${type}
    action init = c' = ${empty}
    action step = { nondet n = Int.oneOf()  c' = ${grown} }`;

  // Each is false, but only of collections larger than any that induction starts from.
  test.for([
    [growing('Set[int]', 'Set()', 'c.union(Set(n))'), 'c.size() < 30'],
    [growing('List[int]', '[]', 'c.append(n)'), 'c.length() != 200'],
    [growing('int -> int', 'Map()', 'c.put(n, 0)'), 'c.keys().size() < 30'],
  ])('a collection that outgrows its shape is not proved', async ([declarations, claim]) => {
    const results = [
      await induct(declarations, claim),
      await check(declarations, '--invariant', claim, '--max-steps', 4),
    ];
    for (const result of results) {
      expect(result.verdict).toBe('UNDETERMINED');
      expect(result.incomplete_reason).toContain('every value of `c`');
    }
  });

  test.for([
    [
      growing('Set[int]', 'Set()', 'if (n.in(1.to(40))) c.union(Set(n)) else c'),
      'c.subseteq(1.to(40))',
    ],
    [
      growing('List[int]', '[]', 'if (c.length() < 20) c.append(n) else c.tail()'),
      'c.length() <= 20',
    ],
    [growing('Set[int]', 'Set(1)', 'Set(2 * n + 1)'), 'c.forall(i => i % 2 != 0)'],
    [growing('int -> int', 'Map()', 'c.put(n % 2, n)'), 'c.keys().subseteq((-1).to(1))'],
    [growing('int -> int', 'Map()', 'c'), 'c.keys().subseteq(Set(1))'],
    [
      `type Kept = Many(Set[int]) | Nothing${growing('Kept', 'Nothing', 'c')}`,
      'c.in(Set(Many(0.to(2^70)), Nothing))',
    ],
  ])('a shape that is kept is proved with the hypothesis', async ([declarations, claim]) => {
    expect((await induct(declarations, claim)).verdict).toBe('PROVED');
  });

  test('a proof that rests on the order of a fold is none', async () => {
    const result = await check(STEPS, '--invariant', 'Set(x, 9).fold(0, (_, n) => n) == 9');
    expect([result.stop, warningCodes(result)]).toEqual(['order', ['FOLD_ORDER']]);
  });

  test('nor is one that rests on the order of a fold in a constant', async () => {
    const last = 'pure val LAST = Set(1, 9).fold(0, (_, n) => n)';
    const result = await check(`${STEPS}\n${last}`, '--invariant', 'x < LAST', ...SYMBOLIC);
    expect([result.verdict, result.stop]).toEqual(['UNDETERMINED', 'order']);
  });

  test('a value that is vast for sharing its parts does not hold it up', async () => {
    const LEVELS = 40;
    const doubled = Array.from({ length: LEVELS }, (_, i) => `pure val v${i + 1} = [v${i}, v${i}]`);
    const vast = `pure val v0 = 0\n${doubled.join('\n')}
      var v: ${'List['.repeat(LEVELS)}int${']'.repeat(LEVELS)}
      action init = v' = v${LEVELS}
      action step = v' = v`;
    const unasked = await check(vast, '--invariant', 'v != []', ...SYMBOLIC);
    expect(unasked.incomplete_reason).toContain('the formula grows too large');
    expect((await induct(vast, 'v != []', '--timeout', 0.2)).stop).toBe('timeout');
  });

  test('an error beyond the bound stands in the way of a proof', async () => {
    const late = STEPS.replace('x < 3, ', '').replace('y + n', '1 / (x - 50)');
    expect((await check(late, '--invariant', 'x >= 0')).verdict).toBe('UNDETERMINED');
  });

  test('a state constraint that cuts the search does too', async () => {
    const flags = ['--invariant', 'x >= 0', '--state-constraints'];
    expect((await check(STEPS, ...flags, 'x < 2')).verdict).toBe('UNDETERMINED');
    expect((await check(STEPS, ...flags, 'x < 9')).verdict).toBe('PROVED');
  });
});

describe.concurrent('a solver that lets us down', () => {
  /** A solver that answers each `check-sat` and `get-value` by running these shell commands. */
  function mock(onCheck, onValues = ':') {
    const path = save({
      z3: `#!/bin/sh
while read -r line; do
  case $line in
  "(check-sat)") ${onCheck} ;;
  "(get-value"*) ${onValues} ;;
  "(echo"*) echo "$line" | cut -d '"' -f 2 ;;
  esac
done`,
    });
    chmodSync(path, 0o755);
    return path;
  }

  const withSolver = (path, ...flags) =>
    json(['check', spec(STEPS), '--invariant', 'y != 7', ...flags], {
      host: ['env', `STATEWALK_Z3=${path}`, ...SANITIZED],
    });

  test.for([
    ['echo unknown', 'answered `unknown`'],
    ['echo \'(error "no")\'; echo unsat', 'reported an error'],
    ['echo unsat; echo sat', 'cannot be read'],
    ['echo unsatisfied', 'cannot be read'],
    ['echo sat', 'solution cannot be read'],
    ['kill -9 $$', 'ended without an answer'],
  ])('by `%s`', async ([onCheck, reason]) => {
    const result = await withSolver(mock(onCheck));
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'solver', bound: 0 });
    expect(result.incomplete_reason).toContain(reason);
  });

  test('by being missing', async () => {
    const result = await withSolver(join(dirname(spec('')), 'no-z3'));
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'solver' });
    expect(result.incomplete_reason).toContain('STATEWALK_Z3');
  });

  test('by a solution that is none', async () => {
    const allOnes = `echo "$line" | sed 's/^(get-value (/(/; s/))$/)/; s/[a-z][a-z_0-9]*/(& 1)/g'`;
    const start = "{ nondet n = Int.oneOf()  all { x' = 0, y' = n } }";
    const result = await withSolver(mock('echo sat', allOnes), '--init', start);
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'solver' });
    expect(result.incomplete_reason).toContain('solution is wrong');
  });

  test('by never answering: it is ended with the check', async () => {
    const solver = mock('echo $$ > "$0.pid"; exec sleep 600');
    expect(await withSolver(solver, '--timeout', 2)).toMatchObject({ stop: 'timeout', code: 3 });
    expect(existsSync(`${solver}.pid`)).toBe(true);
    expect(() => process.kill(Number(readFileSync(`${solver}.pid`, 'utf8')), 0)).toThrow('ESRCH');
  });

  test('it does not outlive a host that is killed', needs('linux'), async ({ expect }) => {
    const solver = mock('echo $$ > "$0.pid"; kill -9 $PPID; exec sleep 600');
    await expect(withSolver(solver)).rejects.toThrow('crashed');
    const status = `/proc/${Number(readFileSync(`${solver}.pid`, 'utf8'))}/status`;
    await expect
      .poll(() => existsSync(status) && !readFileSync(status, 'utf8').includes('zombie'))
      .toBe(false);
  });

  test.for([[SANITIZED], [NODE]])('the time limit interrupts the real one', async ([host]) => {
    const pigeons = `var holes: int -> int
      action init = { nondet m = 0.to(15).setOfMaps(1.to(15)).oneOf()  holes' = m }
      action step = holes' = holes
      val shared = tuples(holes.keys(), holes.keys()).exists(((a, b)) => a < b and holes.get(a) == holes.get(b))`;
    const result = await json(['check', spec(pigeons), '--invariant', 'shared', '--timeout', 3], {
      host,
    });
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'timeout', engine: 'symbolic' });
  });
});

// Forms that Quint's own checker takes although they look wrong, and scripts as actions.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { big, check, json, run, save, spec } from './support/statewalk.ts';

const COUNTER = "var x: int\naction init = x' = 0\n";
const codes = async (declarations) =>
  ((await json(['validate', spec(declarations)])).errors ?? []).map((error) => error.code);

describe.concurrent('modes', () => {
  test('a `pure val` may hand a variable to a parameter', async () => {
    const result = await check(
      `${COUNTER}action go(f: int => int): bool = { pure val y = f(x)  x' = y }
       action step = go(n => (n + 1) % 4)`,
      '--invariant=x < 4',
    );
    expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 4]);
  });

  test.for([
    "action a = { pure val y = x  x' = y }\naction b = any { a, x' = 1 }",
    'pure def f(g) = g(x)\npure val v = f(n => n)',
    'const F: int => int\npure val v = F(x)',
  ])('but not read one: %s', async (declarations) => {
    expect(await codes(COUNTER + declarations)).toEqual(['QNT200']);
  });
});

describe.concurrent('rows', () => {
  test('the first of two fields with one name counts', async () => {
    const file = spec(`type Named[r] = { name: int | r }
      type Door = Named[{ name: str, open: bool }]
      type Twice = { a: int, a: str }
      pure def name(n: Named[r]): int = n.name
      pure val door: Door = { name: 7, open: true }
      pure val twice: Twice = { a: 1 }`);
    const { stdout } = await run(['eval', '--file', file, '(name(door), door.open, twice)']);
    expect(stdout).toBe('(7, true, { a: 1 })\n');
  });

  test('a record in an imported file may repeat one, and the last counts', async () => {
    const file = save({
      'a.qnt': 'module a { import b.* from "./b" }',
      'b.qnt': 'module b { val r = { n: 1, m: 2, n: 3 }  val s = { ...r, m: 4, m: 5 } }',
    });
    const { stdout, stderr } = await run(['eval', '--file', file, 's']);
    expect([stdout, stderr]).toEqual(['{ m: 5, n: 3 }\n', expect.stringContaining('REPEATED_KEY')]);
  });

  test('any other may not', async () => {
    expect(await codes('val r = { a: 1, a: 2 }')).toEqual(['QNT016']);
  });
});

describe.concurrent('`oneOf` inside an expression', () => {
  const after = (action) => `${COUNTER}action step = { nondet a = Set(10).oneOf()\n${action} }`;

  test.for([
    ["x' = { v: a + 1.to(3).oneOf() }.v", 4],
    ["x' = Set(0, 1).oneOf() + Set(2, 4).oneOf()", 5],
    ["nondet b = Set(Set(1), Set(2, 3)).oneOf().oneOf()  x' = b", 4],
    ["if (x > 9) x' = Set().oneOf() else x' = a", 2],
    ["any { x' = Set().oneOf(), x' = a }", 2],
  ])('is a pick: %s', async ([action, states]) => {
    expect((await check(after(action), '--invariant=true')).reachable_states).toBe(states);
  });

  test('is valid in a lambda, where it cannot be run', async () => {
    const declarations = after("x' = Set(1).map(n => Set(n).oneOf()).size()");
    expect(await codes(declarations)).toEqual([]);
    expect((await check(declarations)).error).toContain('a pick cannot be made here');
  });

  test('needs a `nondet` as the latest definition', async () => {
    expect(await codes(after("val b = 1  x' = Set(b).oneOf()"))).toEqual(['QNT203']);
  });
});

test('only an imported file may have a comma before the brace that ends an expression', async () => {
  const lenient = 'module b { val v = { 1 + 2, } }';
  const file = save({ 'a.qnt': 'module a { import b.* from "./b" }', 'b.qnt': lenient });
  expect((await run(['eval', '--file', file, 'v'])).stdout).toBe('3\n');
  expect((await run(['validate', save({ 'b.qnt': lenient })])).code).toBe(4);
});

test('declarations with no module are one', async () => {
  const file = save({ 'up.qnt': `${COUNTER}action step = x' = x + 1\nval inv = x != 2\n` });
  const result = await json(['check', file, '--invariant=inv']);
  expect([result.verdict, result.main]).toEqual(['REFUTED', 'up']);
});

describe.concurrent('a script as an action', () => {
  const WALK = `${COUNTER}action up = any { x' = x + 1, x' = x + 2 }\naction step = x' = x`;

  test.for([
    ['init.then(up).then(up)', 3],
    // Each state is met once, though there are 2^60 ways.
    ['init.then(60.reps(_ => up))', 61],
    ["init.then(20000.reps(i => x' = i))", 1],
    ["nondet n = 1.to(3).oneOf()  (x' = n).then(x' = x * n)", 3],
    ["val first = x  init.then(up).then(x' = first).then(x' = x + first * 10)", 2],
    ["init.then(up).then(all { x == 2, x' = 0 })", 1],
    ['init.then(all { x > 0, up }.fail()).then(up).expect(x > 0)', 2],
  ])('%s starts where it ends', async ([init, states]) => {
    for (const flags of [[], ['--no-optimise']]) {
      const result = await check(WALK, '--init', init, '--invariant=true', ...flags);
      expect([result.verdict, result.reachable_states]).toEqual(['PROVED', states]);
    }
  });

  test.for([
    ['init.then(up).then(all { x == 2, up }).then(up)', 'QNT513'],
    ['init.then(up).expect(x == 1)', 'QNT508'],
  ])('%s fails on one of its ways', async ([init, code]) => {
    const result = await check(WALK, '--init', init, '--invariant=true');
    expect([result.verdict, result.errors[0].code]).toEqual(['BAD_SPEC', code]);
  });

  test.for(['check', 'run'])('%s gives a trace that replays', async (command) => {
    const file = spec(WALK);
    const flags = ['--init', 'init.then(3.reps(_ => up))', '--invariant=x != 5'];
    const trace = `${file}.itf.json`;
    expect((await run([command, file, ...flags, '--out-itf', trace])).code).toBe(2);
    expect(JSON.parse(readFileSync(trace, 'utf8')).states).toMatchObject([{ x: big(5) }]);
    expect((await json(['replay', file, trace, ...flags])).valid).toBe(true);
    expect((await json(['replay', file, trace])).valid).toBe(false);
  });

  test('may be the step', async () => {
    const step = "(x' = x + 1).then(x' = (x + 1) % 6)";
    const result = await check(WALK, '--step', step, '--invariant=x % 2 == 0');
    expect([result.verdict, result.reachable_states]).toEqual(['PROVED', 3]);
  });

  test('withholds a proof that rests on an order', async () => {
    const init = "init.then(x' = Set(1, 2).fold(0, (total, n) => 10 * total + n))";
    expect((await check(WALK, '--init', init, '--invariant=x == 12')).stop).toBe('order');
  });
});

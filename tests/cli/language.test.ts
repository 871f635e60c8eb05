// The front end, beyond the recorded cases.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { big, check, json, run, save, spec, warningCodes } from './support/statewalk.ts';

const evaluate = async (expression, declarations = '') => {
  const result = await run([
    'eval',
    '--order=least',
    '--file',
    spec(declarations),
    '--',
    expression,
  ]);
  return result.code === 0 ? result.stdout.trim() : result.stderr;
};

describe.concurrent('expressions', () => {
  test.for([
    // Nothing separates a local definition from its body.
    ['val b = 1 val a = b\n(a, 2)', '(1, 2)'],
    ['val a = [7]\n[a, a]', '[[7], [7]]'],
    ['val a = [7]\n[0]\n[a]', '[7]'],
    ['val a = 3\n-a', '-3'],
    ['val a = 3\n-1\na', '2'],
    ['val a = true\nand { a, a }', 'true'],
    ['Set(3, 1, 2).chooseSome()', '1'],
    ['Set(Set(1, 2), Set(3)).chooseSome()', 'Set(3)'],
    ['Set("b", "a").fold([], (l, s) => l.append(s))', '["a", "b"]'],
    ['1.to(3).powerset().fold([], (l, s) => l.append(s.size()))', '[0, 1, 1, 1, 2, 2, 2, 3]'],
    ['1.to(4).fold(0, iadd)', '10'],
    ['[1, 1].in(Set(1).allLists())', 'true'],
    ['Nat.intersect((-2).to(1))', 'Set(0, 1)'],
    ['Set(Nat, 0.to(2^99), 0.to(2^99), Set(1)).size()', '3'],
    ['Map("k" -> Nat).get("k").contains(4)', 'true'],
    ['1.to(2^40).powerset().subseteq(Nat.powerset())', 'true'],
    ['Bool.allListsUpTo(70).size()', `${2n ** 71n - 1n}`],
    ['val none = Set(); (none.union(Set(1)), none.union(Set("s")))', '(Set(1), Set("s"))'],
    [
      'def with1(r) = { ...r, z: 1 }; (with1({ z: 0 }), with1({ z: 0, a: "s" }))',
      '({ z: 1 }, { a: "s", z: 1 })',
    ],
  ])('%s', async ([expression, value]) => {
    expect(await evaluate(expression)).toBe(value);
  });

  test.for([
    ['range(5, 2)', 'runs backwards'],
    ['Set((1, 2), (1, 3)).setToMap()', 'two pairs have the key 1'],
    ['Set(1).exclude(Set(1)).chooseSome()', 'the set is empty'],
    ['Set(1).allLists().size()', 'infinite'],
  ])('%s fails', async ([expression, message]) => {
    expect(await evaluate(expression)).toContain(message);
  });

  test('integers agree with BigInt', async () => {
    const edge = fc.tuple(
      fc.constantFrom(0n, 30n, 31n, 32n, 64n, 96n),
      fc.bigInt(-2n, 2n),
      fc.constantFrom(1n, -1n),
    );
    const integer = fc.oneof(
      fc.bigInt(-(2n ** 300n), 2n ** 300n),
      edge.map(([bits, near, sign]) => sign * (2n ** bits + near)),
    );
    const pairs = fc.sample(
      fc.tuple(
        integer,
        integer.filter((b) => b !== 0n),
      ),
      { seed: 1, numRuns: 1500 },
    );
    const terms = pairs.map(([a, b]) => `all5(${a}, ${b})`);
    const file = spec(
      `def all5(a, b) = [a + b, a - b, a * b, a / b, a % b, if (a < b) 1 else 0]\nval results = [${terms}]`,
    );
    const { value } = await json(['eval', 'results', '--file', file]);
    expect(value).toEqual(
      pairs.map(([a, b]) => [a + b, a - b, a * b, a / b, a % b, a < b ? 1 : 0].map(big)),
    );
  });

  test('q::debug prints beside the value', async () => {
    expect(await run(['eval', 'q::debug(1 + 1) + q::debug("b", 3)'])).toMatchObject({
      stdout: '5\n',
      stderr: '> 1 + 1 2\n> b 3\n',
    });
  });
});

describe.concurrent('modules', () => {
  const COUNTER = `module counter { const TOP: int  var n: int
    action init = n' = 0  action step = all { n < TOP, n' = n + 1 }  invariant low = n < 2 }`;

  test('imports follow relative paths, and exports pass names on', async () => {
    const entry = save({
      'my specs/main.qnt': 'module main { import middle.* from "../lib/middle" }',
      'lib/middle.qnt':
        'module middle { import counter(TOP = 3).* from "./deep/../counter"  export counter.* }',
      'lib/counter.qnt': COUNTER,
    });
    const { invariants } = await json(['check', entry]);
    expect(invariants.low.counterexample.at(-1).state).toEqual({ 'middle::counter::n': big(2) });
  });

  test('a missing file is named, for the page to ask for', async () => {
    const { errors } = await json(['validate', spec('import lib.* from "./lib"')]);
    expect(errors).toMatchObject([
      { code: 'QNT013', line: 2, missing_file: expect.stringMatching(/\/lib\.qnt$/) },
    ]);
  });

  test('a second unqualified instance is refused', async () => {
    const file = save({
      'm.qnt': `${COUNTER} module m { import counter(TOP = 1).*  import counter(TOP = 2).* }`,
    });
    expect(await json(['validate', file])).toMatchObject({ errors: [{ code: 'QNT101' }] });
  });

  test('variables of one name in two modules stay apart', async () => {
    const text = `module a { var v: int  action fill = v' = 1 } module b { var v: int  action fill = v' = 2 }
      module m { import a  import b  action init = all { a::fill, b::fill }  action step = init }`;
    const result = await json(['check', save({ 'm.qnt': text }), '--invariant', 'a::v == b::v']);
    expect(result.invariants['a::v == b::v'].counterexample[0].state).toEqual({
      v: big(1),
      'b::v': big(2),
    });
  });

  // Quint 0.35 gives these values too.
  test.for([
    ['import A as C  import B as A  val v = (A::k, C::k)', '(2, 1)'],
    ['import B as A  import A as C  val v = (A::k, C::k)', '(2, 2)'],
    ['import B.*  import A as B  val v = k', '2'],
    ['import A as B  import B.*  val v = k', '1'],
  ])('an alias hides a module only after it: %s', async ([text, value]) => {
    const others = 'module A { pure val k = 1 } module B { pure val k = 2';
    expect(await evaluate('v', `${text} } ${others}`)).toBe(value);
  });

  test.for([
    ['import X as Y  import Y as X', 'there is no module `X`'],
    ['import counter as c  import c(TOP = 1).* } module c { const TOP: int', 'is an alias here'],
    [
      'import c(TOP = 2).* } module c { import counter(TOP = 1).*  export counter.*',
      '`TOP` is set twice',
    ],
  ])('%s is refused', async ([text, message]) => {
    expect((await check(`${text} } ${COUNTER.slice(0, -1)}`)).error).toContain(message);
  });

  test('of two instances that supply a name, the last counts, with a warning', async () => {
    const result = await check(`import c.* }
      module c { import counter(TOP = 1).*  import counter(TOP = 3) as big  export big.* }
      ${COUNTER.slice(0, -1)}`);
    expect(result.verdict).toBe('REFUTED');
    expect(warningCodes(result)).toContain('AMBIGUOUS_NAME');
  });

  test('copies of one file may import files that differ', async () => {
    const copy = 'module lib { import size.* from "./size" }';
    const files = (other) => ({
      'm.qnt': 'module m { import lib as a from "./a/lib"  import lib as b from "./b/lib" }',
      'a/lib.qnt': copy,
      'b/lib.qnt': copy,
      'a/size.qnt': 'module size { pure val n = 1 }',
      'b/size.qnt': `module size { pure val n = ${other} }`,
    });
    expect(await json(['validate', save(files(1))])).toMatchObject({ valid: true });
    expect((await json(['validate', save(files(2))])).error).toContain('already a module `size`');
  });

  test.for([
    'def same(f, v) = f(v)  temporal t = always(same(v => next(v) == v, x).orKeep(x))',
    'run same(v) = next(v) == v  temporal t = always(same(x).orKeep(x))',
    'def same(f, v) = f(v)  temporal t = same(p => always(p), x == 0)',
  ])('an argument is read in each state: %s', async (text) => {
    const flips = "var x: int  action init = x' = 0  action step = x' = 1 - x";
    expect(await check(`${flips}\n${text}`, '--temporal', 't')).toMatchObject({ code: 2 });
  });

  test('a constant may be an operator', async () => {
    const text =
      'import lib(f = n => n + 1).* }\nmodule lib { const f: int => int  pure val three = f(f(1))';
    expect(await evaluate('three', text)).toBe('3');
  });

  test('several unrelated modules need --main', async () => {
    const result = await json(['check', save({ 'spec.qnt': 'module a {} module b {}' })]);
    expect(result.errors[0].hint).toBe('pass --main with one of: a b');
  });

  test.for([
    ['[3, 1, 2].sortList((a, b) => a < b)', '[1, 2, 3]'],
    [
      '(Map(1 -> 2).getOrElse(5, 9), Map(1 -> 2).has(1), Map(1 -> 2, 3 -> 4).mapRemove(1).values())',
      '(9, true, Set(4))',
    ],
    [
      '(1.to(5).find(n => n > 9), [4, 7, 8].findFirst(n => n > 5), [1, 2, 1].takeWhile(n => n == 1))',
      '(None, Some(7), [1])',
    ],
    [
      '(decreasingRange(3, 1), [1].isPrefixOf([1, 2]), [1, 2].last(), abs(-2), min(1, 2), requires(false, "no"))',
      '([3, 2, 1], true, 2, 2, 1, "no")',
    ],
    [
      'Map().setByWithDefault(1, n => n + 1, 5).transformValues(n => Set(n).setAdd(0))',
      'Map(1 -> Set(0, 6))',
    ],
  ])('our basicSpells, saved beside the spec: %s', async ([expression, value]) => {
    const file = save({
      'm.qnt': 'module m { import basicSpells.* from "./spells/basicSpells" }',
      'spells/basicSpells.qnt': (await run(['example', 'basicSpells'])).stdout,
    });
    expect((await run(['eval', '--file', file, '--', expression])).stdout.trim()).toBe(value);
  });

  test('nothing stands in for a basicSpells.qnt that is in another folder', async () => {
    const file = save({
      'm.qnt': 'module m { import basicSpells.* from "./basicSpells" }',
      'lib/basicSpells.qnt': 'module basicSpells {}',
    });
    expect(await json(['validate', file])).toMatchObject({
      code: 4,
      errors: [{ code: 'QNT013', hint: expect.stringContaining('example basicSpells.qnt') }],
    });
  });
});

describe.concurrent('errors', () => {
  test('one run reports several, each with its line, a caret and a hint', async () => {
    const file = spec('  var count: int\n  val a = cuont + 1\n\tval b = ("żółw", count + true)');
    const { code, stderr } = await run(['validate', file]);
    expect(code).toBe(4);
    expect(stderr.replaceAll(file, 'm.qnt')).toBe(`error [QNT404]: unknown name \`cuont\`
   --> m.qnt:3:11
    3 |   val a = cuont + 1
      |           ^^^^^
  hint: did you mean \`count\`?

error [QNT000]: this operand of \`+\` should be \`int\`, but it is \`bool\`
   --> m.qnt:4:27
    4 | \tval b = ("żółw", count + true)
      | \t                         ^^^^
  hint: Quint never converts between types: change this, or what it is used with

BAD_SPEC
`);
  });

  test('parsing resumes at the next declaration', async () => {
    const { errors } = await json([
      'validate',
      spec('  val a = (1 +\n  val b = 2\n  val c = [1 2]\n  val d = 4\n  var e'),
    ]);
    expect(errors.map((error) => error.line)).toEqual([4, 7]);
  });

  test.for([
    ["val v = 1\naction a = v' = 2", 'only a state variable'],
    [
      "var x: int\naction init = x' = 0\naction step = x' = x\ninvariant i = always(true)",
      'is temporal',
    ],
    [
      "var x: int\naction both(a: bool): bool = all { a, a }\naction step = both(x' = 1)",
      'assigned twice',
    ],
    ['var x: int', 'has no `init` action'],
    ['type O[a] = S(a) | N\nvar x: O', 'takes 1 argument, but is given 0'],
    ["var x: int\ntemporal t = always(x' = 1)", 'cannot take an action'],
    ['import lib(N = d).* }\nmodule lib { const N: int  pure val d = N', 'in terms of itself'],
    ['import lib(C = nowhere).* }\nmodule lib { const C: Unknown', 'unknown name `nowhere`'],
    ['val a = Set((1, 2)).map(((b, b)) => b)', 'appears twice'],
    ['val a = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)._010', 'has no field `_010`'],
    ['val a = (1,)', 'at least two items'],
    ['val f = if (true) (n => n) else (n => 1)', 'an operator is used as a value'],
    ['val a = {\n/// doc\n1 }', 'documents a module or a top-level declaration'],
    ['val a = “x”', 'unexpected `“`'],
  ])('%s', async ([text, message]) => {
    const result = await check(text);
    expect(result.code).toBe(4);
    expect(result.error).toContain(message);
  });
});

// The REPL, through a pipe.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NODE, run, SANITIZED, save, spec } from './support/statewalk.ts';

const COUNTER = `var x: int
  action init = x' = 0
  action step = all { x < 3, x' = x + 1 }
  invariant low = x < 3`;

/** The lines that are answered, without those that only place an error or give a hint. */
async function answers(lines, ...flags) {
  const { code, stdout } = await run(['repl', '-q', ...flags], { input: lines.join('\n') });
  expect(code).toBe(0);
  return stdout.split('\n').filter((line) => line && !/^ +(-->|\d* *\||hint)/.test(line));
}

const error = (start) => expect.stringMatching(new RegExp(`^${start}`));

describe.concurrent('inputs', () => {
  test.for([
    ['natively', SANITIZED],
    ['under Node', NODE],
  ])('are answered as in Quint, %s', async ([, host]) => {
    const input = "var x: int\r\nvar y: int\nall { x' = 1,\n  y' = 2 }\n\nx' = x + y\n.seed=5\n";
    expect((await run(['repl', '1 + 1'], { host, input })).stdout.split('\n').slice(2)).toEqual([
      '>>> 1 + 1',
      '2',
      '>>> ',
      '>>> ',
      '>>> ... ... true',
      '{ x: 1, y: 2 }',
      '>>> true',
      '{ x: 1 => 3, y: 2 }',
      '[warning] some variables are undefined: y',
      '>>> .seed=5',
      '>>> ',
      '',
    ]);
  });

  test.for([
    [['val a = 1', 'val b = a', 'val a = a + 1', '(a, b)'], ['(2, 1)']],
    [['val a = 1  a + 1'], ['2']],
    [['val (a, b) = (1, 2)', 'val (c, d) = (3, 4)', 'a + d'], ['5']],
    [['type T = A | B(int)', '[A, B(1)]'], ['[A, B(1)]']],
    [
      ['"(" // {', '/* (', '*/ 1', '', '// nothing'],
      ['"("', '1'],
    ],
    [['(Set(1)', '', '.size())', ''], ['1']],
    [
      ['>>> 1 +', '... 2', '3', '>>> 4', '>>> 5'],
      ['3', '4', '5'],
    ],
    [['\uFEFF1', '.exit', '2'], ['1']],
    [['[1,', '2]'], ['[1, 2]']],
  ])('%j', async ([lines, expected]) => {
    expect(await answers(lines)).toEqual(expected);
  });

  test('a long value is wrapped', async () => {
    const word = `"${'w'.repeat(70)}"`;
    expect(await answers([`{ a: Map(1 -> Set(${word})), b: [1] }`])).toEqual([
      '{',
      '  a:',
      '    Map(',
      '      1 ->',
      '        Set(',
      `          ${word}`,
      '        )',
      '    ),',
      '  b: [1]',
      '}',
    ]);
  });

  test('an error, a disabled action and a limit change nothing', async () => {
    const slow = '1.to(100000).forall(a => 1.to(100000).forall(b => a + b > 0))';
    const failing = ['1 +', 'val v = nope', "x' = 1 / 0", 'var x: str', '.load missing.qnt', slow];
    const lines = ['init.then(3.reps(_ => step))', 'val v = 7', 'step', ...failing, '(x, v)'];
    expect(await answers(lines, '-r', spec(COUNTER), '--timeout=1')).toEqual([
      'true',
      'false',
      error('syntax error'),
      error('static analysis error.*QNT404'),
      error('runtime error.*QNT503'),
      error('static analysis error.*QNT101'),
      error('syntax error.*missing.qnt'),
      error('runtime error.*time limit'),
      '(3, 7)',
    ]);
  });

  test('imports bring instances and files', async () => {
    const file = save({
      'a.qnt': "module a { const N: int  var x: int  action init = x' = N }",
      'lib.qnt': 'module lib { pure def twice(n) = 2 * n }',
    });
    const lines = ['import a(N = 4).*', 'init', 'import lib.* from "./lib"', 'twice(x)'];
    expect(await answers(lines, '-r', file)).toEqual(['true', '8']);
  });

  test('a seed repeats the picks', async () => {
    const pick = ["nondet n = 1.to(1000000).oneOf()  x' = n", 'x'];
    const [, first, , second, , again] = await answers(
      [...pick, ...pick, '.seed 9', ...pick],
      '--seed=9',
      'var x: int',
    );
    expect([second === first, again]).toEqual([false, first]);
  });

  test('a fold is taken in the order of Quint under its name, and otherwise doubted', async () => {
    const fold = 's.fold([], (l, n) => l.append(n))';
    const lines = ['var s: Set[int]', "s' = Set(3, 1).union(Set(2))", 's == 1.to(3)', 's', fold];
    expect((await answers(lines)).slice(3)).toEqual(['[1, 2, 3]', error('warning .FOLD_ORDER')]);
    const { stdout } = await run(['quint', '-q', `val s = Set(3, 1, 2)`, `(s, ${fold})`]);
    expect(stdout.trim()).toBe('(Set(1, 2, 3), [3, 1, 2])');
  });
});

describe.concurrent('files', () => {
  test.for([
    ['val v = x + 1 // more', 'val w = v /* same */', true],
    ['val w = 0', 'val w = x + 1', false],
  ])('a session is saved and loaded: %s', async ([first, second, isInModule]) => {
    const file = spec(COUNTER);
    const saved = join(dirname(file), 'a session.qnt');
    await answers(['init', first, second, 'step /* on */', `.save "${saved}"`], '-r', file);
    expect((await run(['eval', '--file', saved, 'if (true) 1 else w'])).code).toBe(
      isInModule ? 0 : 4,
    );
    expect((await answers(['w', `.save "${saved}"`], '-r', saved)).slice(0, 3)).toEqual([
      'true',
      'true',
      '2',
    ]);
    expect(readFileSync(saved, 'utf8').match(/init !|@mainModule/g)).toHaveLength(2);
  });

  test('a save that fails is not announced, and none replaces an import', async () => {
    const file = save({ 'a.qnt': 'module a { import b.* from "./b" }', 'b.qnt': 'module b {}' });
    const lines = ['b.qnt', 'no/such.qnt'].map((name) => `.save ${join(dirname(file), name)}`);
    expect(await answers(lines, '-r', file)).toEqual([error('.save would replace')]);
  });

  test('a saved file cannot run commands', async () => {
    const file = save({ 's.qnt': 'module s {}\n/*! .exit !*/' });
    expect(await answers(['1'], '-r', file)).toEqual([error('syntax error'), '1']);
  });

  test('.reload reads the file again, and .clear forgets it', async () => {
    const file = spec('val v = 1');
    const saved = save({ 'v.qnt': 'val v = 2' });
    const lines = [
      'val w = 0',
      `.save ${file}`,
      '.reload',
      'w',
      `.load ${saved}`,
      'v',
      '.clear',
      'v',
    ];
    expect((await answers(lines, '-r', file)).slice(1)).toEqual(['0', '2', error('static')]);
  });
});

describe.concurrent('a counterexample', () => {
  const TLA = `---- MODULE Up ----
EXTENDS Naturals
VARIABLE x
Init == x = 0
Next == x < 3 /\\ x' = x + 1
low == x < 3
====`;

  test.for([
    ['Quint', () => spec(COUNTER), 'step', 'true'],
    ['TLA+', () => save({ 'Up.tla': TLA, 'Up.cfg': 'INIT Init NEXT Next' }), 'Next', 'TRUE'],
  ])('is entered at any state, in %s', async ([, write, step, yes]) => {
    const file = write();
    const trace = `${file}.itf.json`;
    await run(['check', file, '--invariant=low', '--out-itf', trace]);
    const lines = ['x', step, 'x', '.goto', 'x', '.goto 4', '.goto 0', '.state'];
    expect(await answers(lines, '-r', file, '--trace', trace, '--state=1')).toEqual([
      '1',
      yes,
      '2',
      '3',
      error('runtime error.*only 4 states'),
      '{ x: 0 }',
    ]);
  });

  test('is not needed for a first state in TLA+', async () => {
    const file = save({ 'Up.tla': TLA, 'Up.cfg': 'INIT Init NEXT Next' });
    const lines = ['Init', "x' = x + 5", 'Next', 'x'];
    expect(await answers(lines, '-r', file)).toEqual(['TRUE', 'TRUE', 'FALSE', '5']);
  });
});

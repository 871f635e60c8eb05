// `statewalk quint`. The exit codes, lines, orders and files are those that Quint 0.35 gives, but
// where its manual page says otherwise.

import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { big, json, run, SANITIZED, save, spec } from './support/statewalk.ts';

const COUNTER = `var x: int
  var noise: int
  action setup(n) = all { x' = n, noise' = 77 }
  action init = setup(0)
  action add(k) = all { x' = (x + k) % 6, noise' = noise }
  action step = { nondet k = Set(1, 2).oneOf()  any { add(k), all { false, add(0) } } }
  action tick = add(1)
  action halt = all { x < 3, add(1) }
  action grow = all { x' = x + 1, noise' = noise }
  action crash = all { x' = 1 / (1 - x), noise' = noise }
  action maybeStop = any { all { x == 0, x' = -1, noise' = noise }, all { x >= 0, add(6) } }
  action mayLoop = any { all { x == 1, x' = 0, noise' = noise }, grow }`;

const quint = (...args) => run(['quint', ...args]);
const read = (path) => JSON.parse(readFileSync(path, 'utf8'));

async function onCounter(command, ...flags) {
  const file = spec(COUNTER);
  const folder = dirname(file);
  const result = await quint(
    command,
    file,
    ...flags.map((flag) => flag.replace('@', `${folder}/`)),
  );
  return { ...result, folder, all: result.stdout + result.stderr };
}

const words = (line) => line.split(' ');

test.concurrent.for([
  ['run --invariant=x<6 --maxSamples=1e1', 0, '[ok] No violation found ('],
  ['run --invariant x<5 --seed 1 --max-samples 50', 1, 'error: Invariant violated'],
  ['run --invariants x<6 x!=1 --step tick', 1, '❌ x!=1\n'],
  ['run --step tick --max-steps 1 --hide noise --max-samples 1', 0, '[State 1] { x: 1 }'],
  [
    'run --step tick --witnesses x==2 --max-samples 4',
    0,
    'x==2 was observed in 4 trace(s) out of 4',
  ],
  ['run --witnesses x==9 --max-samples 4', 0, '[warning] No violation found, but no trace reached'],
  ['run --observation x==9 --observation x==1 --step tick', 0, '[observed] Observed x==1'],
  ['run --observation x==9 --max-samples 4', 1, '[not observed] No trace reached x==9'],
  ['run --witnesses 1/x==1 --max-samples 4', 1, 'Runtime error'],
  ['run --step crash', 1, '[error] Runtime error'],
  ['run --step nope', 1, 'error: Argument error'],
  [
    'run --mbt false --no-mbt --n-threads 2 --seed 0x1ffffffffffffffff',
    0,
    '--n-threads has no effect',
  ],
  ['run --max-samples 4000000000 --timeout 0.05', 1, '[failure]'],
  ['run --n-traces 2 --seed 1', 1, '--n-traces (2) cannot be greater than --max-samples (1).'],
  ['run --max-steps 1 --max-steps 2', 1, '--max-steps can not be specified more than once'],
  ['run --max-steps 1.5', 1, 'takes a whole number'],
  ['run --seed soon', 1, '--seed must be a big integer'],
  ['run --temporal x', 1, 'Unknown argument: temporal'],
  ['run --invariants-of x', 1, 'Unknown argument: invariants-of'],
  ['run --backend tlc', 1, '--backend takes `typescript` or `rust`'],
  ['test', 1, 'no tests matched'],
  ['compile', 1, 'cannot do what `quint compile` asks'],
  ['verify --proofs a.lean', 1, 'cannot do what --proofs asks'],
  ['verify --step grow --invariant x<11', 0, '[ok] No violation found'],
  ['verify --step grow --invariant x<10', 1, 'error: found a counterexample'],
  ['verify --step grow --invariant x<30 --backend tlc', 1, '[State 30]'],
  ['verify --step grow --invariant x<30 --max-states 5', 1, '[failure]'],
  ['verify --step grow --invariant x<5 --random-transitions=true', 1, '[State 5]'],
  ['verify --step halt --max-steps 3', 0, '[ok]'],
  ['verify --step halt --max-steps 4', 1, 'error: reached a deadlock'],
  ['verify --step halt --backend tlc', 0, '[ok]'],
  ['verify --step maybeStop', 0, '[ok]'],
  ['verify --step tick --temporal eventually(x==5)', 0, 'never stutters'],
  ['verify --step tick --temporal eventually(x==5) --backend tlc', 1, '[violation]'],
  ['verify --step tick --temporal eventually(x==6)', 1, 'steps back to [State 0]'],
  ['verify --step maybeStop --temporal eventually(x==-1)', 1, 'steps back to [State 0]'],
  ['verify --step maybeStop --temporal always(x>=0)', 1, '[State 1] { noise: 77, x: -1 }'],
  ['verify --step halt --max-steps 3 --temporal eventually(x==9)', 0, 'UNDETERMINED'],
  ['verify --step mayLoop --temporal eventually(x==3)', 1, 'steps back to [State 0]'],
  ['verify --step grow --temporal eventually(x==-1)', 0, 'UNDETERMINED'],
  ['verify --step grow --temporal always(x<10)', 1, '[State 10]'],
  ['verify --step grow --inductive-invariant x>=0', 0, 'PROVED'],
  ['verify --step grow --inductive-invariant x!=-1', 1, '[violation]'],
] as const)('%s exits with %i', async ([line, code, text]) => {
  const [command, ...flags] = words(line);
  const result = await onCounter(command, ...flags);
  expect(result.all).toContain(text);
  expect(result.code).toBe(code);
});

test('the solver answers for a step that has too many ways to try', async () => {
  const file = spec(`var x: int
    action init = x' = 0
    action step = {
      nondet a = 1.to(100000).oneOf()
      nondet b = 1.to(100000).oneOf()
      nondet c = 1.to(100000).oneOf()
      all { a + b + c == 299999 + x, x' = a }
    }`);
  const { code, stdout } = await quint('verify', file, '--invariant=x!=99999', '--max-steps=1');
  expect(stdout).toContain('[State 1] { x: 99999 }');
  expect(code).toBe(1);
});

test('Apalache’s configuration can turn deadlocks off', async () => {
  const config = save({ 'a.json': '{"checker": {"no-deadlocks": true}}' });
  expect((await onCounter('verify', '--step=halt', '--apalache-config', config)).code).toBe(0);
});

test('parse overlooks types, and not names', async () => {
  const mistyped = spec('val a = 1 + true');
  expect(await quint('parse', mistyped)).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await quint('typecheck', mistyped)).stderr).toMatch(/error: typechecking failed\n$/);
  expect((await quint('parse', spec('val a = b'))).stderr).toMatch(/error: parsing failed\n$/);
});

test('the name of the program can be the command', async () => {
  const file = spec(COUNTER);
  const link = join(dirname(file), 'quint');
  symlinkSync(SANITIZED[0], link);
  expect((await run(['run', file, '--invariant=false'], { host: [link] })).code).toBe(1);
  expect((await run(['--version'], { host: [link] })).stdout).toBe('0.35.0\n');
});

test('each run has a new seed, and the one that is printed repeats its finding', async () => {
  const rare = spec(`var x: int
    action init = x' = 0
    action step = { nondet n = 1.to(50).oneOf()  x' = n }`);
  const flags = ['run', rare, '--invariant=x != 7', '--max-steps=1'];
  const seedOf = ({ stdout }) => /Use (--seed=0x\w+) to reproduce/.exec(stdout)[1];
  const [first, second] = [await quint(...flags), await quint(...flags)];
  expect(seedOf(first)).not.toBe(seedOf(second));
  const again = await quint(...flags, seedOf(first));
  expect(again.stdout).toContain('1 random run and');
  expect(again.code).toBe(1);
});

describe('files', () => {
  test('a driver gets Quint’s names for actions, and every pick', async () => {
    const { folder, all } = await onCounter(
      'run',
      ...words('--seed 1 --max-samples 2 --n-traces 2 --mbt --verbosity 0 --out-itf @r_{seq}.json'),
    );
    expect(all).toBe('');
    expect(readdirSync(folder).sort()).toEqual(['m.qnt', 'r_0.json', 'r_1.json']);
    const { states, '#meta': meta } = read(join(folder, 'r_1.json'));
    // The Rust library takes any further field of the header as a string.
    expect(Object.values(meta).every((field) => typeof field === 'string')).toBe(true);
    expect(states).toHaveLength(21);
    expect(states[0]).toMatchObject({
      'mbt::actionTaken': 'init',
      'mbt::nondetPicks': { k: { tag: 'None', value: { '#tup': [] } } },
    });
    expect(states[1]).toMatchObject({
      'mbt::actionTaken': 'add',
      'mbt::nondetPicks': { k: { tag: 'Some', value: states[1].x } },
    });
  });

  test.for([
    ['--step=maybeStop', 'ok', 4],
    ['--invariant=x!=2', 'violation', 2],
  ] as const)('%s keeps the best runs first', async ([flag, status, length]) => {
    const flags = words('--seed=1 --max-samples=200 --max-steps=3 --n-traces=9 --out-itf=@r.itf');
    const { folder } = await onCounter('run', flag, ...flags);
    expect(read(join(folder, 'r0.itf')).states).toHaveLength(length);
    expect(read(join(folder, 'r8.itf'))['#meta'].status).toBe(status);
  });

  test('--out takes the place of the text', async () => {
    const { folder, all, code } = await onCounter('run', ...words('--invariant=x>0 --out=@o.json'));
    expect([all, code]).toEqual(['', 1]);
    const { trace, ...rest } = read(join(folder, 'o.json'));
    expect(rest).toMatchObject({ stage: 'running', status: 'violation', errors: [] });
    expect(trace[0].args.slice(0, 2)).toEqual([
      { id: 0, kind: 'str', value: 'x' },
      { id: 0, kind: 'int', value: 0 },
    ]);
  });

  test('--out places an error as Quint does, and never replaces the spec', async () => {
    const file = spec('val a = bb');
    await quint('typecheck', file, '--out', `${file}.json`);
    expect(read(`${file}.json`)).toMatchObject({
      stage: 'parsing',
      errors: [{ locs: [{ start: { line: 1, col: 8, index: 19 }, end: { col: 9 } }] }],
    });
    expect((await quint('typecheck', file, '--out', file)).stderr).toContain('overwritten');
    expect(readFileSync(file, 'utf8')).toContain('val a');
  });
});

test('tests have Quint’s names, and a trace each', async () => {
  const file = save({
    'm.qnt': `module lib { run libTest = assert(true) }
      module pump { const N: int  var v: int  val isSane = v > N  run fillTest = (v' = N).expect(v == 3) }
      module m { import lib  import pump(N = 2).* }`,
  });
  const at = (name) => join(dirname(file), name);
  const { code, stdout } = await quint('test', file, '--out-itf', at('{seq}_{test}.json'));
  expect(stdout).toContain('    ok lib::libTest passed 1 test(s)\n    1) m::pump::fillTest failed');
  expect(code).toBe(1);
  expect(read(at('0_lib::libTest.json')).states).toEqual([{ '#meta': { index: 0 } }]);
  expect(read(at('1_m::pump::fillTest.json'))['#meta'].status).toBe('failed');
  expect((await quint('test', file, '--match=pump')).stderr).toContain('no tests matched');
  expect((await quint('test', file, '--match=^libTest$')).code).toBe(0);
});

describe('the written order', () => {
  const LISTED = 'pure def listed(s) = s.fold([], (all_, x) => all_.append(x))';

  test('is that of Quint’s TypeScript evaluator, and no part of a value', async () => {
    const claims = [
      'listed(Set(2, 1)) == [2, 1] and listed(Set(1, 2)) == [1, 2]',
      'listed(Set(5, 3, 9).union(Set(1, 3))) == [5, 3, 9, 1]',
      'listed(Set(5, 3, 9, 7).exclude(Set(5))) == [7, 3, 9]',
      'listed(Set(9, 8, 7, 6).intersect(Set(6, 7, 8))) == [6, 8, 7]',
      'listed(Set(3, 2, 1).map(v => v * 2).filter(v => v > 2)) == [6, 4]',
      'listed(Set(Set(9, 8), Set(2, 1)).flatten()) == [9, 8, 2, 1]',
      'listed(Map(3 -> 1, 2 -> 1).put(1, 1).keys()) == [3, 2, 1]',
      'listed(Map(1 -> Set(2, 1)).get(1)) == [2, 1]',
      'listed(Set(40, 1, 2, 3, 4, 5, 6, 7, 8, -1, 64)) == [64, 1, 2, 3, 4, 5, 6, 7, 8, 40, -1]',
      'listed(Set("v1", "v2", "alice", "bob", "é", "z", "y", "x", "w", "carol")).slice(0, 4) == ["alice", "é", "carol", "bob"]',
      '{ a: [Set(2, 1)] } == { a: [Set(1, 2)] } and Map(2 -> 0, 1 -> 0) == Map(1 -> 0, 2 -> 0)',
      'Set(Set(2, 1), Set(1, 2)).size() == 1 and Set(2, 1).in(Set(1, 2).powerset())',
      'Map(Set(2, 1) -> 1).setBy(Set(2, 1), n => n + 1).put(Set(1, 2), 5).get(Set(2, 1)) == 5',
      'Set((Set(2, 1), 0)).setToMap().keys().exclude(Set(Set(1, 2))) == Set()',
    ];
    const tests = claims.map((claim, i) => `run n${i}Test = assert(${claim})`);
    const { stdout } = await quint('test', spec([LISTED, ...tests].join('\n')));
    expect(stdout).toContain(`${claims.length} passing`);
  });

  test('is kept by a state in a run, and refused by a search', async () => {
    const file = spec(`${LISTED}
      var s: Set[int]
      action init = s' = Set()
      action step = { nondet n = Set(1, 2).oneOf()  s' = s.union(Set(n)) }`);
    const flags = [file, '--invariant=listed(s) != [2, 1]'];
    expect((await quint('run', ...flags)).stdout).toContain('[violation]');
    expect((await quint('run', ...flags, '--order=least', '--max-samples=50')).code).toBe(0);
    expect((await run(['check', ...flags, '--order=written'])).code).toBe(4);
  });
});

test('our own commands take the flags that are of use', async () => {
  const file = spec(`${COUNTER}\nrun aTest = init.then(tick)`);
  const check = (...flags) => run(['check', file, '--invariant=x < 2', ...flags]);
  expect(await json(['check', file, '--invariant=x < 6', '--witnesses', 'x == 9'])).toMatchObject({
    verdict: 'PROVED',
    observations: { 'x == 9': { reached: false } },
  });
  expect((await check()).stdout).toContain('noise = 77');
  expect((await check('--hide', 'noise')).stdout).not.toContain('noise');
  expect((await check('--verbosity=1')).stdout).not.toContain('noise');
  expect(await check('--verbosity=0')).toMatchObject({ code: 2, stdout: '' });
  await run(['test', file, '--out-itf', `${file}.{test}`]);
  expect(read(`${file}.aTest`).states[1].x).toEqual(big(1));
});

// TLA+'s built-in modules, what stands in for published ones, and operators with effects.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { needs } from '../support/needs.ts';
import { runTlcWith, TLC } from './support/peers.ts';
import { json, NODE, ROOT, run, SANITIZED, save, warningCodes } from './support/statewalk.ts';

const VALUES = join(ROOT, 'tests/cli/cases/tla-modules');
const LIBRARY = join(ROOT, 'engine/front/tla/library');
const MACHINE = 'INIT Init NEXT Next INVARIANT Whole CHECK_DEADLOCK FALSE';

const module = (name: string, text: string) => `---- MODULE ${name} ----\n${text}\n====\n`;

function saved(modules: string, text: string, config = '', others = {}) {
  return save({ 'M.tla': module('M', `EXTENDS ${modules}\n${text}`), 'M.cfg': config, ...others });
}

/** A spec whose `x` starts at 0. */
function machine(modules: string, text: string, config = '', others = {}) {
  const start = `VARIABLE x\nInit == x = 0\n${text}\nWhole == x = x`;
  return saved(`Integers, ${modules}`, start, `${MACHINE} ${config}`, others);
}

const evaluate = (file: string, expression: string, ...flags: string[]) =>
  run(['eval', '--file', file, ...flags, '--', expression]);

/** A path beside the spec, as a TLA+ string. */
const beside = (file: string, name: string) => JSON.stringify(join(dirname(file), name));

describe('the built-in modules', () => {
  test.for(readdirSync(VALUES))('give the values in %s', async (name) => {
    const result = await json(['check', join(VALUES, name)]);
    expect([result.verdict, result.warnings]).toEqual(['PROVED', []]);
  });

  test('give the values that TLC gives for its own', needs('tlc'), async () => {
    const text = readFileSync(join(VALUES, 'TlcValues.tla'), 'utf8');
    const folder = dirname(save({ 'TlcValues.tla': text, 'TlcValues.cfg': '' }));
    expect(await runTlcWith(TLC, folder, 'TlcValues.tla')).toMatchObject({ outcome: 'holds' });
  });

  test('all resolve', async () => {
    const names = readdirSync(LIBRARY)
      .map((file) => file.replace('.tla', ''))
      .filter((name) => !name.startsWith('Statewalk'));
    const instances = names.map((name) => `Of${name} == INSTANCE ${name}`).join('\n');
    const result = await json(['validate', saved('Naturals', `VARIABLE now\n${instances}`)]);
    expect(result).toMatchObject({ valid: true, warnings: [] });
  });

  test('keep the names that they only use themselves', async () => {
    const text = 'Len(s) == 7\nRanked == 1\nNat == 2\nASSUME Len(<<>>) = 7 /\\ Ranked # Nat';
    expect((await json(['check', saved('TLC, Bags, Json', text)])).verdict).toBe('PROVED');
  });

  test('define the prover’s operators on orders', async () => {
    const file = saved('FiniteSetTheorems, TLAPS', 'Less == OpToRel(<, 1..3)');
    const { stdout } = await evaluate(
      file,
      `<<IsWellFoundedOn(Less, 1..3), IsWellFoundedOn(Less \\cup {<<3, 1>>}, 1..3),
         TransitiveClosureOn({<<1, 2>>, <<2, 3>>}, 1..3) = Less,
         Cardinality(LexPairOrdering(Less, Less, 1..2, 1..2)),
         Cardinality(StrictSubsetOrdering(1..2))>>`,
    );
    expect(stdout).toBe('<<TRUE, FALSE, TRUE, 6, 5>>\n');
  });

  test.for([
    ['Last(<<>>)', 'DOMAIN'],
    ['Max({})', 'CHOOSE'],
    ['SumSet({"a"})', 'WRONG_KIND'],
    ['FoldLeft(+, 0, 3)', 'WRONG_KIND'],
    ['atoi("1x")', 'WRONG_KIND'],
    ['TLCGet(3)', 'REGISTER'],
  ])('blame the call for the error in %s', async ([call, code]) => {
    const file = machine('SequencesExt, IOUtils', `Next == x' = ${call}`);
    const result = await json(['check', file]);
    expect(result).toMatchObject({ verdict: 'BAD_SPEC', errors: [{ code, file, line: 5 }] });
  });

  test.for([
    ['IOExec(<<"true">>)', /IOExec runs a program/],
    ['4 / 2', /divides real numbers/],
    ['Gen(1)', /Gen is any value/],
    ['TLCGet("spec")', /"spec"\) is not available/],
    ['Trace', /Trace is the path/],
  ] as const)('refuse %s once it is evaluated', async ([call, reason]) => {
    const modules = 'IOUtils, Reals, Apalache, TLC, TLCExt';
    const file = machine(modules, `CONSTANT N\nNext == x' = IF x < N THEN ${call} ELSE x`);
    expect((await json(['check', file, '--const', 'N=0'])).verdict).toBe('PROVED');
    const result = await json(['check', file, '--const', 'N=1']);
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'unsupported' });
    expect(result.incomplete_reason).toMatch(reason);
  });

  test('stop at a set that is too large to build', async () => {
    for (const set of ['Permutations(1..11)', 'kSubset(20, 1..40)']) {
      const result = await json(['check', machine('SequencesExt', `Next == x' = ${set}`)]);
      expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'too-large' });
    }
  });

  test('give no proof by a symmetry whose names are read', async () => {
    const file = machine(
      'TLC',
      `CONSTANT P\nS == Permutations(P)\nNext == x' \\in {<<p>> : p \\in P}
       Inv == ToString(x) # "<<b>>"`,
      'CONSTANT P = {a, b} SYMMETRY S INVARIANT Inv',
    );
    expect((await json(['check', file])).verdict).not.toBe('PROVED');
  });
});

describe('a user’s copy of a module', () => {
  // This much of a published definition is enough to tell it by.
  const MAX = 'Max(S) == CHOOSE x \\in S : \\* the greatest\n  \\A y \\in S : x >= y';
  const copy = (name: string, text: string) => ({ [`${name}.tla`]: module(name, text) });

  test('has ours stand in for a published definition', async () => {
    const file = saved('FiniteSetsExt', '', '', copy('FiniteSetsExt', `EXTENDS Integers\n${MAX}`));
    expect((await evaluate(file, 'Max(1..1000000000)')).stdout).toBe('1000000000\n');
  });

  test('keeps a definition of its own', async () => {
    const own = copy('FiniteSetsExt', `EXTENDS Integers\n${MAX.replace('>=', '=<')}`);
    expect((await evaluate(saved('FiniteSetsExt', '', '', own), 'Max(1..3)')).stdout).toBe('1\n');
  });

  test('keeps a published definition that uses one of its own', async () => {
    const own = copy('FiniteSetsExt', `a >= b == a = 2\n${MAX}`);
    const { stdout } = await evaluate(saved('FiniteSetsExt', '', '', own), 'Max({1, 2, 3})');
    expect(stdout).toBe('2\n');
  });

  test('is not run where it has only a placeholder', async () => {
    const file = saved('CSV', '', '', copy('CSV', 'CSVRead(a, b, c) == TRUE\nCSVRecords(f) == 5'));
    const { code, stderr } = await evaluate(file, 'CSVRead(1, 2, 3)');
    expect([code, stderr]).toEqual([3, expect.stringContaining('`CSV!CSVRead` has only a')]);
    expect((await evaluate(file, 'CSVRecords(1)')).stdout).toBe('5\n');
  });
});

describe('printing', () => {
  const file = machine(
    'TLC',
    `ASSUME PrintT("twice") /\\ PrintT("twice") /\\ Print([b |-> {"\\t"}, a |-> 1..2], TRUE)
     Next == x < 3 /\\ PrintT(<<x % 2>>) /\\ x' = x + 1
     Inv == x < 3`,
    'INVARIANT Inv',
  );
  const PRINTED = '"twice"\n"twice"\n[b |-> {"\\t"}, a |-> {1, 2}]  TRUE\n<<0>>\n<<1>>\n';

  test('comes before the report, with each line of a search once', async () => {
    const { code, stdout } = await run(['check', file]);
    expect([code, stdout.slice(0, PRINTED.length)]).toEqual([2, PRINTED]);
    expect(stdout.slice(PRINTED.length)).not.toContain('<<');
  });

  test('shows nothing that is evaluated only to try another member', async () => {
    const quiet = machine(
      'TLC',
      `Next == x' = (CHOOSE n \\in 0..1 : n = 0 \\/ PrintT("error 1"))
       Inv == x = 0 \\/ ~PrintT("error 2") \\/ Assert(FALSE, "error 3")`,
      'INVARIANT Inv',
    );
    const { stdout, stderr } = await run(['check', quiet, '--json', '--order', 'least']);
    expect([JSON.parse(stdout).verdict, stderr]).toEqual(['PROVED', '']);
    expect((await run(['check', quiet, '--json'])).stderr).toBe('');
  });

  test('stays out of the JSON', async () => {
    const { stdout, stderr } = await run(['check', file, '--json', '--no-optimise']);
    expect([JSON.parse(stdout).verdict, stderr]).toEqual(['REFUTED', PRINTED]);
  });
});

describe.for([
  ['native', SANITIZED],
  ['Node', NODE],
] as const)('files and the environment, on the %s host', ([, host]) => {
  test('a log is read from a path that the environment gives', async () => {
    const file = machine(
      'Json, IOUtils, Sequences',
      `Log == ndJsonDeserialize(IOEnv.LOG)
       Next == x < Len(Log) /\\ Log[x + 1].n = x /\\ x' = x + 1`,
      '',
      { log: '\ufeff{"n": 0}\r\n\r\n{"n": 1, "more": [true, "é"]}\r\n{"n": 7}\r\n' },
    );
    vi.stubEnv('LOG', join(dirname(file), 'log'));
    const passed = await json(['check', file, '--env', 'LOG'], { host });
    const hidden = await json(['check', file], { host });
    vi.unstubAllEnvs();
    expect(passed).toMatchObject({ verdict: 'PROVED', reachable_states: 3, warnings: [] });
    expect([hidden.verdict, warningCodes(hidden)]).toEqual(['BAD_SPEC', ['ENVIRONMENT']]);
  });

  test('a file is written only if that is allowed', async () => {
    const file = machine(
      'CSV',
      `CONSTANT F
       ASSUME CSVRecords(F) = 1
       Next == x < 3 /\\ CSVWrite("%2$s;%1$s", <<x \\div 2, "a">>, F) /\\ x' = x + 1`,
      '',
      { 'rows.csv': 'old\n' },
    );
    const args = ['check', file, '--const', `F=${beside(file, 'rows.csv')}`];
    const rows = () => readFileSync(join(dirname(file), 'rows.csv'), 'utf8');
    const skipped = await json(args, { host });
    expect([skipped.verdict, warningCodes(skipped)]).toEqual(['PROVED', ['SKIPPED_WRITE']]);
    expect(rows()).toBe('old\n');
    expect((await json([...args, '--allow-writes'], { host })).verdict).toBe('PROVED');
    expect(rows()).toBe('old\n"a";0\n"a";0\n"a";1\n');
  });
});

describe('files', () => {
  test('are read at paths that the state decides', async () => {
    const file = machine(
      'Json, Sequences, TLC',
      `CONSTANT D\nNext == x < 2 /\\ x' = JsonDeserialize(D \\o ToString(x)).next`,
      '',
      { f0: '{"next": 1}', f1: '{"next": 9}' },
    );
    const result = await json(['check', file, '--const', `D=${beside(file, 'f')}`]);
    expect(result).toMatchObject({ verdict: 'PROVED', reachable_states: 3 });
  });

  test.for([
    ['missing', /no such file/],
    ['broken', /line 2, column 3/],
    ['null', /`null` has no value/],
  ] as const)('give an error for the %s one', async ([name, message]) => {
    const file = saved('Json', '', '', { broken: '[1,\n2 3]', null: '[null]' });
    const { code, stderr } = await evaluate(file, `JsonDeserialize(${beside(file, name)})`);
    expect([code, stderr]).toEqual([4, expect.stringMatching(message)]);
  });

  test('are read as rows', async () => {
    const file = saved('CSV', '', '', { rows: '1|a\r\n2|b' });
    const { stdout } = await evaluate(
      file,
      `CSVRead(<<"n", "s">>, "\\\\|", ${beside(file, 'rows')})`,
    );
    expect(stdout).toBe('<<[n |-> "1", s |-> "a"], [n |-> "2", s |-> "b"]>>\n');
  });

  test('can be read back, though their writing was skipped', async () => {
    const file = saved('Json', '');
    const path = beside(file, 'out.json');
    const trip = `IF JsonSerialize(${path}, [a |-> {1}]) THEN JsonDeserialize(${path}) ELSE 0`;
    expect((await evaluate(file, trip)).stdout).toBe('[a |-> <<1>>]\n');
    expect(existsSync(JSON.parse(path))).toBe(false);
    await evaluate(file, trip, '--allow-writes');
    expect(readFileSync(JSON.parse(path), 'utf8')).toBe('{"a":[1]}');
  });

  test.for(['./M.tla', 'M.cfg', 'data'])('are not written over the input %s', async (name) => {
    const file = saved('Json', '', '\\* empty', { data: '[1]' });
    const target = join(dirname(file), name);
    const before = readFileSync(target, 'utf8');
    const write = `JsonSerialize(${beside(file, name)}, JsonDeserialize(${beside(file, 'data')}))`;
    const { code, stderr } = await evaluate(file, write, '--allow-writes');
    expect([code, stderr]).toEqual([3, expect.stringContaining('would overwrite')]);
    expect(readFileSync(target, 'utf8')).toBe(before);
  });
});

describe('registers and draws', () => {
  test('a register that only assumptions set allows a proof', async () => {
    const file = machine(
      'TLC',
      `ASSUME TLCSet(1, 4)\nNext == x < TLCGet(1) /\\ x' = x + CHOOSE n \\in {1, 2} : TRUE`,
    );
    expect(await json(['check', file])).toMatchObject({ verdict: 'PROVED', reachable_states: 5 });
  });

  const counting = (config: string) =>
    machine(
      'TLC',
      `ASSUME TLCSet(1, 0)
       Next == x < 5 /\\ \\E d \\in {0, 1} : TLCSet(1, TLCGet(1) + d) /\\ x' = TLCGet(1) + d
       Inv == x < 5
       Post == TLCGet(1) = 5`,
      config,
    );

  test('one that steps set gives a trace, and no proof', async () => {
    expect((await json(['check', counting('INVARIANT Inv')])).verdict).toBe('REFUTED');
    expect(await json(['check', counting('POSTCONDITION Post')])).toMatchObject({
      verdict: 'UNDETERMINED',
      stop: 'side-effects',
    });
  });

  test('a spec may end its own search', async () => {
    const file = machine('TLC', `Next == x' = x + 1 /\\ TLCSet("exit", TLCGet("distinct") > 9)`);
    const result = await json(['check', file]);
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', reachable_states: 10 });
  });

  const drawing = (config: string) =>
    machine(
      'TLC, Randomization, FiniteSets',
      `Draw(S) == RandomElement(S)
       Steps == {Draw(1..3)} \\cup RandomSubset(2, 1..9)
       ASSUME Cardinality(RandomSubset(50, [1..40 -> SUBSET (1..40)])) = 50
       ASSUME RandomSetOfSubsets(3, 4, 1..4) = {1..4} /\\ RandomSubset(5, {1}) = {1}
       Next == x < 200 /\\ \\E step \\in Steps : x' = x + step + Draw(0..9)
       Inv == x < 200`,
      config,
    );

  test.for(['check', 'run'])('draws replay under `%s`, and follow the seed', async (command) => {
    const args = [command, drawing('INVARIANT Inv'), '--max-steps', '200', '--seed'];
    const [first, same, other] = await Promise.all([1, 1, 2].map((seed) => json([...args, seed])));
    expect(first.verdict).toBe('REFUTED');
    expect(same.invariants).toEqual(first.invariants);
    expect(other.invariants).not.toEqual(first.invariants);
  });

  test('TLCEval draws a constant once', async () => {
    const file = machine('TLC', "Next == x' = TLCEval(RandomElement(1..1000000))");
    expect((await json(['check', file, '--max-states', '9'])).reachable_states).toBe(2);
  });

  test('the next level is known before the step ends', async () => {
    const file = machine('TLC', `Next == x < 4 /\\ x' = TLCGet("level")' + 1\nInv == x # 4`);
    const result = await json(['check', file, '--invariant', 'Inv']);
    expect([result.verdict, result.reachable_states]).toEqual(['REFUTED', 3]);
  });

  test('the level is 0 in the initial predicate, and 1 in the initial state', async () => {
    const file = saved(
      'Naturals, TLC',
      `VARIABLE x\nLevel == TLCGet("level")\nInit == x = Level\nNext == x' = x + 1
       Within == Level \\in 1..3\nRises == x' > x\nInv == x + 1 = Level`,
      'INIT Init NEXT Next CONSTRAINT Within ACTION_CONSTRAINT Rises INVARIANT Inv',
    );
    const result = await json(['check', file]);
    expect([result.verdict, result.reachable_states]).toEqual(['UNDETERMINED', 3]);
  });

  test('draws give no proof', async () => {
    const result = await json(['check', drawing('')]);
    expect(result).toMatchObject({ verdict: 'UNDETERMINED', stop: 'side-effects' });
  });
});

test.for([
  [['check', '--engine', 'symbolic'], /symbolic engine needs types/],
  [['check', '--inductive-invariant', 'Inv'], /induction is done by the solver/],
  [['check', '--format', 'tla'], /an export needs types/],
  [['check', '--format', 'promela'], /an export needs types/],
  [['check', '--out-test', 'never.qnt'], /TLA\+ spec has no tests/],
  [['test'], /TLA\+ spec has no tests/],
  [['convert'], /nothing to convert/],
] as const)('%s says what it cannot do with TLA+', async ([[command, ...flags], message]) => {
  const file = machine('Naturals', "Next == x' = x\nInv == x = 0");
  const { code, stderr } = await run([command, file, ...flags]);
  expect([code, stderr]).toEqual([4, expect.stringMatching(message)]);
});

test('an exercise cannot be made of TLA+', async () => {
  const files = { 'M.tla': module('M', '') };
  const exercise = { id: 'a', title: 'A', kind: 'predict', files, entry: 'M.tla' };
  const file = save({
    'sheet.json': JSON.stringify({ statewalk: 'exercise', version: 1, ...exercise }),
  });
  const { code, stderr } = await run(['mark', file]);
  expect([code, stderr]).toEqual([4, expect.stringContaining('cannot be made of a TLA+ spec')]);
});

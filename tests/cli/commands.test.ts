// The commands other than `check`, and what the two hosts must do alike.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SAVINGS } from './support/savings.ts';
import {
  big,
  json,
  NATIVE,
  NODE,
  ROOT,
  run,
  save,
  spec,
  warningCodes,
} from './support/statewalk.ts';

const example = (name) => join(ROOT, `public/examples/${name}.qnt`);
const traceFile = (trace) => save({ 'trace.json': JSON.stringify(trace) });
const itf = (...values) => traceFile({ vars: ['x'], states: values.map((x) => ({ x: big(x) })) });

const BANK = spec(`
  type Event = Opened | Paid({ by: str, amounts: List[int] })
  var balances: str -> int
  var events: Set[(int, Event)]
  action init = all { balances' = Map("ann" -> 2^70, "bob" -> 0), events' = Set((0, Opened)) }
  action pay(who: str): bool = all {
    balances.get(who) > 0,
    balances' = balances.set("bob", balances.get(who)),
    events' = events.union(Set((1, Paid({ by: who, amounts: [-1] })))),
  }
  action step = { nondet who = balances.keys().oneOf()  pay(who) }
  invariant poor = balances.keys().forall(who => who == "ann" or balances.get(who) < 5)`);

describe.concurrent('replay', () => {
  const ADDER = spec(
    `var x: int\naction init = x' = 0\naction step = { nondet n = 1.to(3).oneOf()  x' = x + n }`,
  );

  test('takes back the ITF and the JSON that `check` wrote', async () => {
    const out = save({ 'out.itf.json': '' });
    const result = await json(['check', BANK, '--out-itf', out]);
    const written = JSON.parse(readFileSync(out, 'utf8'));
    expect(written).toMatchObject({
      '#meta': { format: 'ITF', status: 'violation' },
      vars: ['balances', 'events'],
    });
    expect(written.states[1]).toEqual({
      '#meta': { index: 1 },
      ...result.invariants.poor.counterexample[1].state,
    });
    for (const trace of [out, traceFile(result)]) {
      const replayed = await json(['replay', BANK, trace]);
      expect(replayed).toMatchObject({
        code: 0,
        valid: true,
        invariants: { poor: { holds_in_last_state: false } },
      });
      expect(replayed.trace).toEqual(result.invariants.poor.counterexample);
    }
  });

  test.for(Object.keys(SAVINGS))('reads a trace saved with %s', async (way) => {
    const text = JSON.stringify({ states: [{ x: 0 }, { x: 2 }] }, null, '\t');
    const result = await json(['replay', ADDER, save({ 'a trace.json': SAVINGS[way](text) })]);
    expect(result).toMatchObject({ code: 0, trace: [{}, { state: { x: big(2) } }] });
  });

  test('a trace that cannot be decided is not the spec’s fault', async () => {
    const cubes = spec(
      `var x: int\naction init = x' = 0\naction step = { nondet n = Int.oneOf()  x' = n^3 }`,
    );
    expect(await json(['moves', cubes, '--trace', itf(0, 343)])).toMatchObject({ code: 3 });
  });

  test('names the first bad step', async () => {
    expect(await json(['replay', ADDER, itf(0, 2, 9, 10)])).toMatchObject({
      code: 2,
      valid: false,
      index: 2,
    });
    expect(await json(['replay', ADDER, itf(1)])).toMatchObject({
      code: 2,
      index: 0,
      reason: 'it is not an initial state',
    });
    expect(await json(['replay', ADDER, traceFile({ states: [{ x: 'zero' }] })])).toMatchObject({
      code: 2,
      index: 0,
    });
    expect(await json(['replay', ADDER, traceFile({ states: [{}] })])).toMatchObject({
      code: 2,
      reason: 'it has no value for `x`',
    });
  });

  test('guesses a pick from a huge set, and says when it cannot', async () => {
    const huge = (next) =>
      spec(
        `var x: int\naction init = x' = 7\naction step = { nondet n = Nat.oneOf()  x' = ${next} }`,
      );
    expect(await json(['replay', huge('x + n'), itf(7, 1000)])).toMatchObject({ code: 0 });
    expect(await json(['replay', huge('n * n'), itf(7, 144)])).toMatchObject({
      code: 3,
      valid: null,
      index: 1,
    });
    const hinted = traceFile([{ state: { x: 7 } }, { state: { x: 144 }, picks: { n: 12 } }]);
    expect(await json(['replay', huge('n * n'), hinted])).toMatchObject({ code: 0 });
  });

  test('says which guard blocks an old counterexample after a fix', async () => {
    const old = traceFile(await json(['check', example('lost_update')]));
    expect(await json(['replay', example('lost_update_fixed'), old, '--partial'])).toMatchObject({
      code: 2,
      index: 2,
      blocked: { label: 'read', args: { p: 'p2' }, why: { reason: { text: 'lock == Set()' } } },
    });
  });

  test('warns of a variable that it could not check', async () => {
    expect(
      warningCodes(await json(['replay', ADDER, traceFile({ states: [{ x: 0, y: 1 }] })])),
    ).toEqual(['TRACE']);
  });

  test.for(['', '{"states": [{"x": 0},', '{"states": []}', '[1]', '['.repeat(100_000)])(
    'refuses a file with no trace (%#)',
    async (text) => {
      expect(await json(['replay', ADDER, save({ 't.json': text })])).toMatchObject({
        code: 4,
        errors: [{ line: 1 }],
      });
    },
  );
});

describe.concurrent('explanations', () => {
  test('a step says what it read, and what it wrote from where', async () => {
    const { invariants } = await json(['check', BANK, '--explain']);
    const { reads, writes, calls } = invariants.poor.counterexample[1];
    expect(calls.map((call) => call.name)).toEqual(['step', 'pay']);
    expect(reads).toEqual([['balances', 'ann']]);
    expect(writes.map(({ path, from }) => [path[0], path.length, from])).toEqual([
      ['balances', 2, ['balances', 'ann']],
      ['events', 2, undefined],
    ]);
  });

  test('so does a step of a test, with only the choices that it took', async () => {
    const tested = spec(`
      var a: int  var b: int  var c: int
      action copy(more: int): bool = all { a' = b + more, b' = b, c' = c }
      action either = any { all { c > 5, copy(0) }, { nondet n = Int.oneOf()  copy(n) } }
      action start = all { a' = 0, b' = 1, c' = 2 }
      run copyTest = start.then(2.reps(i => copy(i))).then(either).then(all { a' = c, b' = 7, c' = c })`);
    const { traces } = await json(['test', tested, '--explain', '--max-samples=5']);
    const words = ({ reads, writes }) =>
      `${reads} -> ${writes.map(({ path, from }) => (from ? `${path}=${from}` : path))}`;
    expect(traces.copyTest.map(words)).toEqual([
      ' -> a,b,c',
      'b -> a',
      'b -> a',
      'b -> a',
      'c -> a=c,b',
    ]);
  });

  test('a failure is put in a sentence', async () => {
    const { invariants } = await json(['check', BANK]);
    expect(invariants.poor.why.sentence).toBe(
      `For who = "bob": balances["bob"] is ${2n ** 70n} (step 1), which is at least 5.`,
    );
    const { stdout } = await run(['check', example('lost_update')]);
    expect(stdout).toContain(
      'Why: procs["p1"].stage is Done (step 3), procs["p2"].stage is Done (step 4), but counter is 1 (step 4), not 2.',
    );
    expect(stdout).toContain('   3  write(p = "p1")\n        counter: 0 -> 1\n');
  });

  test('a large set that was never built is named, and not listed', async () => {
    const flag = '--invariant=not(1.to(20 + x).powerset().contains(Set()))';
    const still = spec("var x: int\naction init = x' = 0\naction step = x' = x");
    const { stdout } = await run(['check', still, flag, '--json']);
    expect(stdout).toContain('{"#unserializable": "1.to(20).powerset()"}');
  });

  test('the witnesses of a tuple pattern are named', async () => {
    const pairs =
      'tuples(Set("ann"), Set(1, 2)).forall(((who, n)) => n < 2 or balances.get(who) == 0)';
    const { invariants } = await json(['check', BANK, '--invariant', pairs]);
    expect(invariants[pairs].why.sentence).toMatch(/^For who = "ann", n = 2: balances\["ann"\] is/);
  });

  test('moves lists what can happen, and what blocks the rest', async () => {
    const start = await json(['moves', BANK]);
    const moves = await json(['moves', BANK, '--trace', traceFile(start.enabled)]);
    expect(moves.enabled).toMatchObject([{ label: 'pay', args: { who: 'ann' } }]);
    expect(moves.blocked).toMatchObject([
      { args: { who: 'bob' }, why: { reason: { text: 'balances.get(who) > 0' } } },
    ]);
  });

  test('eval follows a trace', async () => {
    const trace = traceFile(await json(['check', BANK]));
    const { values } = await json([
      'eval',
      '--file',
      BANK,
      '--trace',
      trace,
      '2^70 / balances.get("bob")',
    ]);
    expect(values).toEqual([{ error: 'division by zero' }, { value: big(1) }]);
  });

  test('graph gives all of a small space, and says when it is cut', async () => {
    const whole = await json(['graph', example('lost_update')]);
    expect([
      whole.complete,
      whole.nodes.length,
      whole.nodes.filter((node) => node.violates.length).length,
    ]).toEqual([true, 13, 1]);
    const cut = await json([
      'graph',
      example('lost_update'),
      '--max-nodes',
      3,
      '--project',
      'counter',
    ]);
    expect(cut).toMatchObject({
      complete: false,
      nodes: [{ projection: big(0), expanded: true }, { expanded: false }, { expanded: false }],
    });
  });

  test('symbols ties uses to definitions, even beside an error', async () => {
    const { definitions, references } = await json([
      'symbols',
      spec('/// Doubles.\ndef twice(n) = n + n\nval bad = (\nval four = twice(2)'),
    ]);
    expect(definitions.find(({ name }) => name === 'twice')).toMatchObject({
      kind: 'def',
      type: '(int) => int',
      doc: 'Doubles.',
    });
    expect(references.map(({ definition }) => definitions[definition].name)).toEqual([
      'n',
      'n',
      'twice',
    ]);
  });
});

describe.concurrent('usage', () => {
  test.for([
    [[], 'no command'],
    [['chekc'], 'did you mean `check`?'],
    [['check'], 'usage: statewalk check FILE'],
    [['check', BANK, '--invarant', 'poor'], 'did you mean `--invariant`?'],
    [['check', BANK, '--invariant', 'por'], 'did you mean `poor`?'],
    [['check', BANK, '--max-states', '1e6'], 'takes a whole number'],
    [['check', BANK, '--max-states', '99999999999'], 'takes a whole number'],
    [['check', BANK, '--timeout', '-1'], 'seconds above 0'],
    [['check', BANK, '--main'], 'needs a value'],
    [['check', BANK, '--format', 'xml'], 'takes `text`, `json`, `sarif`'],
    [['check', BANK, '--dead'], 'write it in full: --deadlock'],
    [['check', BANK, '--max-st=1'], '--max-steps or --max-states'],
    [['check', BANK, '-v'], 'unknown flag -v'],
    [['run', BANK, '--goal=true'], 'it goes with `check`'],
    [['--deadlock', 'check', BANK], 'must come after the command'],
    [['check', BANK, '--goal=false', '--goal=true'], 'only once'],
    [['check', BANK, '--inductive-invariant=false', '--inductive-invariant=true'], 'only once'],
    [['check', BANK, '--out-itf', '-'], 'cannot write to `-`'],
    [['check', 'a.qnt', '--out-test', 'a.qnt'], 'a.qnt would be overwritten'],
    [['check', BANK, '--out-test=a', '--out-itf=a'], 'a would be overwritten'],
    [['check', BANK, '--format=tla', '--out-itf=a'], 'an export checks nothing'],
    [['replay', '-', '-'], 'only once'],
    [['mark', 'sheet.json', '--min-score=1'], 'needs hand-ins'],
    [['test', spec('run aTest = true'), '--match=('], 'regular expression, not `(`'],
    [['check', 'nowhere.qnt'], 'cannot read nowhere.qnt: no such file'],
    [['example', 'lost_updtae'], 'did you mean `lost_update`?'],
  ])('%j', async ([args, message]) => {
    const { code, stderr } = await run(args);
    expect(code).toBe(4);
    expect(stderr).toContain(message);
  });

  test('minicheck’s flags may be cut short, and no flag is lost to that', async () => {
    const short = ['--j', '--fo=json', '--a', '--int=3', '--max-sta=1', '--max-n=1'];
    expect(await json(['check', BANK, ...short])).toMatchObject({ code: 0, stop: 'max-states' });
    const { stdout } = await run(['help', 'check']);
    const flags = [...stdout.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag);
    const cut = ['json', 'format', 'allow-undetermined', 'int-bound', 'max-states', 'max-nodes'];
    const isShortForm = (flag) => cut.some((name) => `--${name}`.slice(0, -1).startsWith(flag));
    expect(flags).toContain('--invariant');
    expect(flags.filter(isShortForm)).toEqual([]);
  });

  test('a comma inside brackets does not split invariants', async () => {
    const { invariants } = await json([
      'check',
      BANK,
      '--invariant=Set(1, 2) != Set(), "a,b" != ""',
    ]);
    expect(Object.keys(invariants)).toEqual(['Set(1, 2) != Set()', '"a,b" != ""']);
  });

  test('every listed example can be printed and piped back', async () => {
    const { examples } = await json(['example', '--list']);
    expect(Object.keys(examples).length).toBeGreaterThanOrEqual(6);
    const input = (await run(['example'])).stdout;
    expect(input).toBe(readFileSync(example('lost_update'), 'utf8'));
    expect(await json(['check', '-'], { input })).toMatchObject({ verdict: 'REFUTED' });
    expect(examples.TokenRing).toMatch(/^One token goes round/);
    const ring = (await run(['example', 'TokenRing'])).stdout;
    expect(await json(['check', '-'], { input: ring })).toMatchObject({ reachable_states: 96 });
  });
});

describe('the two hosts', () => {
  test.for([
    [['check', example('paxos')]],
    [
      [
        'check',
        example('dining_philosophers'),
        '--json',
        '--explain',
        '--deadlock',
        '--exhaustive',
      ],
    ],
    [['check', example('two_phase_commit_fixed'), '--json', '--stats']],
    [['check', example('lost_update'), example('corridor'), 'nowhere.json', '--format', 'sarif']],
    [['check', example('lost_update'), '--format', 'svg']],
    [['check', '-']],
    [['check', ROOT]],
    [['validate', 'nowhere.qnt', '--json']],
    [['eval', '--', '-(3^200) / 7']],
    [['check', '--help']],
  ])('print the same for %j', async ([args]) => {
    const input = 'module m { val a = "żółw" + 1 }';
    const untimed = async (host) => {
      const { stdout, ...rest } = await run(args, { host, input });
      return { ...rest, stdout: stdout.replace(/_microseconds": \d+/g, '') };
    };
    expect(await untimed(NODE)).toEqual(await untimed(NATIVE));
  });

  test.for([
    ['native', NATIVE],
    ['Node', NODE],
  ])('Ctrl-C gives UNDETERMINED in the %s host', async ([, host]) => {
    // More than a pipe holds, so the write ends only once the host is reading, with its handler set.
    const text = `module m { var x: int  action init = x' = 0  action step = x' = x + 1
      invariant slow = x < 9 or 1.to(10^9).forall(i => 1.to(10^9).forall(j => i + j > 0 - x)) }`;
    const started = (child) =>
      child.stdin.on('close', () => setTimeout(() => child.kill('SIGINT'), 1000));
    const result = await json(['check', '-'], { host, input: text + ' '.repeat(1 << 20), started });
    expect(result).toMatchObject({
      code: 3,
      verdict: 'UNDETERMINED',
      incomplete_reason: expect.stringContaining('stopped on request'),
    });
  });
});

test('a quoted expression is whole, whatever its block comment holds', async () => {
  const text = 'n /* see http://a "b */ < 2';
  const file = spec(`var n: int\naction init = n' = 0\naction step = n' = n + 1
    invariant small = ${text} // and no more`);
  const { stdout } = await run(['check', file, '--json', '--explain'], { host: NATIVE });
  expect(stdout).toContain(`"text": ${JSON.stringify(text)},`);
});

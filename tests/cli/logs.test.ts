// Logs as services write them, ITF as other tools write it, and what is said when nothing fits.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { big, json, run, save, spec, warningCodes } from './support/statewalk.ts';

const asLines = (steps: unknown[]) => steps.map((step) => `${JSON.stringify(step)}\n`).join('');
const fitText = (file: string, text: string, ...flags: string[]) =>
  json(['replay', file, save({ 'log.jsonl': text }), '--partial', ...flags]);
const fit = (file: string, steps: unknown[], ...flags: string[]) =>
  fitText(file, asLines(steps), ...flags);
const replay = (file: string, itf: object, ...flags: string[]) =>
  json(['replay', file, save({ 't.itf.json': JSON.stringify(itf) }), ...flags]);
const times = <T>(count: number, ...steps: T[]): T[] => Array(count).fill(steps).flat();

const BANK = spec(`
  var money: str -> int
  action init = money' = Map("a" -> 0, "b" -> 0)
  action pay(who: str, sum: int): bool = money' = money.setBy(who, m => m + sum)
  action take(who: str, sum: int): bool =
    all { money.get(who) >= sum, money' = money.setBy(who, m => m - sum) }
  action step = {
    nondet name = Set("a", "b").oneOf()
    any { nondet n = Nat.oneOf() pay(name, n), nondet m = 1.to(5).oneOf() take(name, m) }
  }`);
const PAID = [{}, { label: 'pay', args: ['a', 4] }];

describe.concurrent('JSON lines', () => {
  const text = asLines([...PAID, { time: 1.5, label: 'take', args: { who: 'a', sum: 5 } }]);

  test.for([
    ['as they are', text, 3],
    ['with a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`, 3],
    ['with blank lines', `\n${text.replaceAll('\n', '\n\n')}`, 6],
    ['with no last line end', text.trimEnd(), 3],
  ] as const)('%s give the line and the guard', async ([, saved, line]) => {
    expect(await fitText(BANK, saved)).toMatchObject({
      code: 2,
      index: 2,
      line,
      blocked: { label: 'take', why: { sentence: expect.stringContaining('money["a"] is 4') } },
    });
  });

  test.for([
    [text.slice(0, -9), 3, /cut short/],
    ['{}\n{"label": "pay", "label": "take"}', 2, /given twice/],
    ['{"state": {"money": {}, "money": {}}}', 1, /given twice/],
  ] as const)('that cannot be trusted are refused: %#', async ([saved, line, words]) => {
    const { code, errors } = await fitText(BANK, saved);
    expect([code, errors[0].line]).toEqual([4, line]);
    expect(`${errors[0].message} ${errors[0].hint}`).toMatch(words);
  });

  test.for([{ message: 'started' }, { action: 'take', state: {} }])(
    'get a warning for %j',
    async (line) => {
      const result = await fit(BANK, [...PAID, line]);
      expect([result.code, warningCodes(result)]).toEqual([0, ['TRACE']]);
    },
  );

  test('may be one line, which is the initial state', async () => {
    expect(await fit(BANK, [{ state: { money: { a: 0, b: 0 } } }])).toMatchObject({ code: 0 });
    expect((await fit(BANK, PAID.slice(1))).reason).toContain('put `{}` before');
  });
});

describe.concurrent('a line that does not fit is shown with', () => {
  test('the value, and the step that would give it', async () => {
    const log = [...PAID, { label: 'pay', args: ['a', 1], state: { money: { a: 3, b: 0 } } }];
    expect(await fit(BANK, log)).toMatchObject({
      code: 2,
      nearest: { differences: [{ variable: 'money' }] },
      fits_state: { label: 'take', args: { sum: big(1) } },
    });
    const { stdout } = await run(['replay', BANK, save({ log: asLines(log) }), '--partial']);
    expect(stdout).toMatch(/on line 3 of .*\n.*\n {2}money\["a"\] would be 5, and the log has 3\./);
  });

  test('the set that lacks its argument', async () => {
    const { blocked } = await fit(BANK, [...PAID, { label: 'take', args: ['a', 9] }]);
    expect(blocked.why.sentence).toBe('The log makes `m` 9, which is not in `1.to(5)`.');
  });

  test('the argument that the action lacks', async () => {
    const { nearest } = await fit(BANK, [...PAID, { label: 'take', args: { amount: 1 } }]);
    expect(nearest.sentence).toContain('"amount":1');
  });

  test('the part that is of another type', async () => {
    const { reason } = await fit(BANK, [{ state: { money: { a: 0, b: '0' } } }]);
    expect(reason).toContain('"0" is not an integer');
  });
});

describe.concurrent('a plain value', () => {
  const TYPES = 'type Mode = Idle | Busy(int)  type Option[a] = Some(a) | None';
  test.for([
    ['Set[(int, str)]', 'Set((1, "a"))', '[[1.0, "a"]]', '[]'],
    ['int -> List[int]', 'Map(-1 -> [], 2 -> [3])', '{"2": [3], "-1": null}', '{"2": [3]}'],
    ['Mode -> bool', 'Map(Idle -> true)', '{"Idle": true}', '[["Idle", false]]'],
    ['List[Mode]', '[Idle, Busy(1)]', '[{"tag": "Idle"}, {"Busy": 1}]', '["Idle", "Busy"]'],
    ['List[Option[str]]', '[None, Some("None")]', '[null, "None"]', '[null, null]'],
    ['Mode', 'Idle', '{"tag": "Idle", "value": "U_OF_UNIT"}', '{"Busy": 0}'],
    ['int', '-(10 ^ 15)', '{"s": -1, "e": 15, "c": [10]}', '{"s": -1, "e": 15, "c": [10, 1]}'],
  ])('is read as %s', async ([type, value, same, other]) => {
    const file = spec(`${TYPES} var x: ${type} action init = x' = ${value} action step = x' = x`);
    const code = async (text: string) => (await fitText(file, `{"state": {"x": ${text}}}`)).code;
    expect([await code(same), await code(other)]).toEqual([0, 2]);
  });

  test('is read by kind in TLA+', async () => {
    const file = save({
      'M.tla': `---- MODULE M ----
EXTENDS Naturals
CONSTANT Nodes
VARIABLES sent, count
Init == sent = {} /\\ count = [i \\in 0..1 |-> 0]
Send(n, to) == sent' = sent \\cup {[from |-> n, to |-> to]} /\\ count' = [count EXCEPT ![1] = @ + 1]
Next == \\E n \\in Nodes, to \\in SUBSET Nodes : Send(n, to)
====`,
      'M.cfg': 'CONSTANT Nodes = {a, b}\nINIT Init\nNEXT Next',
    });
    const log = (count: unknown) => [
      { state: { sent: [] } },
      { label: 'Send', args: ['a', ['b', 'a']] },
      {
        state: {
          sent: [
            { from: 'b', to: [] },
            { from: 'a', to: ['a', 'b'] },
          ],
          count,
        },
      },
    ];
    expect(await fit(file, log([0, 2]))).toMatchObject({ code: 0 });
    expect(await fit(file, log({ 0: 0, 1: 2 }))).toMatchObject({ code: 0 });
    const { nearest } = await fit(file, log([0, 3]));
    expect(nearest.differences).toMatchObject([
      { sentence: 'count[1] would be 2, and the log has 3.' },
    ]);
  });
});

describe.concurrent('ITF from other tools', () => {
  const RING = `const N: int  var x: int  action init = x' = 0
    action step = x' = if (x == N) 1 else x + 1`;
  const ring = (itf: object, ...flags: string[]) =>
    replay(spec(RING), itf, '--const', 'N=2', ...flags);
  const states = (...xs: number[]) => xs.map((x) => ({ x }));

  test.for([[[]], [['--partial']]])('has its loop checked, with %j', async ([flags]) => {
    const helped = states(0, 1, 2, 1).map((state, i) => ({
      ...state,
      __InLoop: i > 1,
      __saved_x: 1,
    }));
    for (const itf of [{ states: helped }, { loop: 1, states: states(0, 1, 2) }]) {
      expect(await ring(itf, '--temporal', 'eventually(x == 3)', ...flags)).toMatchObject({
        code: 0,
        loop: 1,
        temporal: { 'eventually(x == 3)': { loop: 1 } },
        warnings: [],
      });
    }
    expect(await ring({ loop: 0, states: states(0, 1, 2) }, ...flags)).toMatchObject({ code: 2 });
    expect(await ring({ loop: 3, states: states(0, 1, 2) }, ...flags)).toMatchObject({ code: 4 });
  });

  test('has its constants compared', async () => {
    const warnings = async (N: number) =>
      (await ring({ params: ['N'], states: [{ N, x: 0 }] })).warnings;
    expect(await warnings(2)).toEqual([]);
    expect(await warnings(3)).toEqual([expect.stringContaining('`N` as 3')]);
  });

  test('may withhold a value', async () => {
    const itf = { states: [{ x: 0 }, { x: { '#unserializable': 'Int' } }, { x: 2 }] };
    expect(await ring(itf)).toMatchObject({ code: 3 });
    const result = await ring(itf, '--partial');
    expect([result.code, warningCodes(result)]).toEqual([0, ['TRACE']]);
  });

  test('may show the states inside a scripted start', async () => {
    const result = await ring({ states: states(0, 1, 2) }, '--init', 'init.then(step)');
    expect([result.code, result.trace.length, warningCodes(result)]).toEqual([0, 2, ['TRACE']]);
  });
});

describe.concurrent('a log that leaves much open', () => {
  const GRID = spec(`
    var x: int
    var y: int
    var history: int
    action init = { nondet start = 0.to(11).oneOf()  all { x' = start, y' = 0, history' = 0 } }
    action left(d: int): bool = all { x' = (x + 2 * d) % 12, y' = y, history' = history + d }
    action up(d: int): bool = all { (x + y) % 5 != d, y' = (y + d + x) % 6, x' = x, history' = history }
    action step = { nondet d = 1.to(2).oneOf()  any { left(d), up(d) } }`);

  test('fits as far as a walk over every execution says, by a real execution', async () => {
    type State = { x: number; y: number };
    const moves = ({ x, y }: State, label: string): State[] =>
      [1, 2].flatMap((d) => {
        if (label === 'left') return [{ x: (x + 2 * d) % 12, y }];
        return (x + y) % 5 === d ? [] : [{ x, y: (y + d + x) % 6 }];
      });
    const labels = fc.array(fc.constantFrom('left', 'up'), { minLength: 150, size: 'small' });
    const end = fc.record({ x: fc.nat(12), y: fc.nat(6) });
    const agrees = fc.asyncProperty(labels, end, async (path, state) => {
      let states = Array.from({ length: 12 }, (_, x) => ({ x, y: 0 }));
      for (const label of [...path, 'up']) {
        const next = states.flatMap((from) => moves(from, label));
        states = [...new Map(next.map((to) => [`${to.x} ${to.y}`, to])).values()];
      }
      const fits = states.some(({ x, y }) => x === state.x && y === state.y);
      const result = await fit(GRID, [
        {},
        ...path.map((label) => ({ label })),
        { label: 'up', state },
      ]);
      expect([result.code, result.trace.length]).toEqual(
        fits ? [0, path.length + 2] : [2, path.length + 1],
      );
      expect(result.trace.slice(1, path.length + 1).map(({ label }) => label)).toEqual(path);
      expect(await replay(GRID, result.trace)).toMatchObject({ code: 0 });
    });
    await fc.assert(agrees, { seed: 1, numRuns: 10 });
  });

  const TOKENS = spec(`
    var busy: bool
    var tokens: List[int]
    action init = all { busy' = false, tokens' = [] }
    action start(n: int): bool = all { not(busy), busy' = true, tokens' = tokens.append(n) }
    action stop = all { busy, tokens.length() > 0, busy' = false, tokens' = tokens }
    action step = any { nondet n = 0.to(1).oneOf() start(n), stop }`);
  const ROUNDS = [{}, ...times(100, { label: 'start' }, { label: 'stop' })];

  test('is refuted by the few variables that matter, among 2^100 states', async () => {
    const result = await fit(TOKENS, [...ROUNDS, { label: 'stop' }], '--max-memory', '64');
    expect(result).toMatchObject({ code: 2, index: 201, blocked: { label: 'stop' } });
  });

  test('says how far it fits, if memory runs out', async () => {
    const log = [...ROUNDS, { state: { tokens: [] } }];
    const result = await fit(TOKENS, log, '--max-memory', '8');
    expect(result).toMatchObject({ code: 3, warning_details: [{ code: 'CUT_SHORT', line: 202 }] });
  });

  test('is not refuted while another order of a fold may fit it', async () => {
    const file = spec(`var x: int  action init = x' = 0
      action step = x' = Set(1, 2).fold(x, (total, n) => 10 * total + n)`);
    const log = [{}, { state: { x: 21 } }];
    expect(await fit(file, log)).toMatchObject({ code: 3, stops: ['order'] });
    expect(await fit(file, log, '--order', 'least')).toMatchObject({ code: 2 });
    expect(await fit(file, log, '--order', 'greatest')).toMatchObject({ code: 0 });
  });

  test('is not lost to an error in a variable that it never asks about', async () => {
    const file = spec(`var d: int  var q: int  var n: int
      action init = { nondet k = 0.to(1).oneOf()  all { d' = k, q' = 0, n' = 0 } }
      action step = all { d' = d, q' = 6 / d, n' = n + 1 }`);
    expect(await fit(file, [{}, { state: { n: 1 } }])).toMatchObject({ code: 0 });
  });
});

// `replay --partial`: all that a log says binds, and the rest is searched for.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { big, json, save, spec, warningCodes } from './support/statewalk.ts';

const fit = (file: string, log: unknown, ...flags: string[]) =>
  json(['replay', file, save({ 'log.json': JSON.stringify(log) }), '--partial', ...flags]);
const labels = (result) => result.trace.map(({ label }) => label);
const START = { label: null };

const TRIP = spec(`
  var speed: int
  var miles: int
  action init = all { speed' = 0, miles' = 0 }
  action stay = miles' = miles
  action choose(pace: int): bool = all { speed == 0, speed' = pace, stay }
  action drive = all { speed > 0, speed' = speed, miles' = (miles + speed) % 4 }
  action park = all { speed > 0, speed' = 0, stay }
  action travel = any { drive, park }
  action step = any { nondet gear = 1.to(3).oneOf() choose(gear), travel }`);

describe.concurrent('a log', () => {
  test('fits by a choice that only a later step decides', async () => {
    const result = await fit(TRIP, [START, {}, { state: { miles: 3 } }]);
    expect(result).toMatchObject({ code: 0, valid: true });
    expect(labels(result)).toEqual([null, 'choose', 'drive']);
    expect(result.trace[1].args).toEqual({ pace: big(3) });
  });

  test.for([
    ['label', [{ label: 'drive' }], 1],
    ['label, which is only a helper', [{ label: 'stay' }], 1],
    ['argument', [{ label: 'choose', args: { pace: 1 } }, { state: { miles: 2 } }], 2],
    ['argument, of another name', [{ label: 'choose', args: { pase: 1 } }], 1],
    ['argument, of another type', [{ label: 'choose', args: { pace: '1' } }], 1],
    ['pick', [{ picks: { gear: 1 } }, { state: { miles: 2 } }], 2],
    ['pick, which the step does not make', [{}, { label: 'drive', picks: { gear: 1 } }], 2],
    ['value, of another type', [{ state: { miles: 'none' } }], 1],
  ] as const)('is bound by a %s', async ([, steps, index]) => {
    expect(await fit(TRIP, [START, ...steps])).toMatchObject({ code: 2, valid: false, index });
  });

  test('may name the initial action, or an action around the one that moves', async () => {
    const result = await fit(TRIP, [{ label: 'init' }, { label: 'step' }, { label: 'travel' }]);
    expect(labels(result)).toEqual([null, 'choose', 'drive']);
  });

  test('in ITF is bound by its actions and picks', async () => {
    const states = (gear: number) => [
      { 'mbt::actionTaken': 'init', 'mbt::nondetPicks': { gear: { tag: 'None' } } },
      { 'mbt::actionTaken': 'choose', 'mbt::nondetPicks': { gear: { tag: 'Some', value: gear } } },
      { 'mbt::actionTaken': 'drive', miles: 2 },
    ];
    expect(await fit(TRIP, { states: states(2) })).toMatchObject({ code: 0 });
    expect(await fit(TRIP, { states: states(1) })).toMatchObject({ code: 2, index: 2 });
  });

  test('with 3^200 ways through it is settled, and its furthest step is named', async () => {
    const rounds = Array(200).fill([{ label: 'choose' }, { label: 'drive' }, { label: 'park' }]);
    expect(await fit(TRIP, [START, ...rounds.flat(), { label: 'park' }])).toMatchObject({
      code: 2,
      index: 601,
      blocked: { label: 'park' },
    });
  });

  test('with a loop fits only an execution that closes it', async () => {
    const log = [START, { label: 'choose' }, { label: 'drive' }];
    const result = await fit(TRIP, log, '--loop', '1', '--temporal', 'eventually(miles == 9)');
    expect(result).toMatchObject({ code: 0 });
    expect(result.trace[1].args).toEqual({ pace: big(2) });
  });

  test('fits exactly when a walk over every execution says so', async () => {
    type State = { speed: number; miles: number };
    const moves = ({ speed, miles }: State): [string, State][] =>
      speed === 0
        ? [1, 2, 3].map((pace) => ['choose', { speed: pace, miles }])
        : [
            ['drive', { speed, miles: (miles + speed) % 4 }],
            ['park', { speed: 0, miles }],
          ];
    const line = fc.record(
      { label: fc.constantFrom('drive', 'park'), state: fc.record({ miles: fc.nat(3) }) },
      { requiredKeys: [] },
    );
    const agrees = fc.asyncProperty(fc.array(line, { maxLength: 5 }), async (lines) => {
      const log = [{ state: { miles: 0 } }, {}, ...lines] as typeof lines;
      let [states, index] = [[{ speed: 0, miles: 0 }], 0];
      while (states.length > 0 && ++index < log.length) {
        const { label, state } = log[index];
        states = states
          .flatMap(moves)
          .filter(
            ([name, { miles }]) => (label ?? name) === name && (state ?? { miles }).miles === miles,
          )
          .map(([, next]) => next);
      }
      expect(await fit(TRIP, log)).toMatchObject(states.length ? { code: 0 } : { code: 2, index });
    });
    await fc.assert(agrees, { seed: 1, numRuns: 40 });
  });
});

describe.concurrent('a search that is cut short does not say that nothing fits', () => {
  const SPREAD = spec(`
    var x: int
    action init = x' = 0
    action step = { nondet digit = 0.to(9).oneOf()  x' = 10 * x + digit }`);
  const HOPELESS = [...Array(30).fill({}), { state: { x: -1 } }];

  test.for([
    ['--timeout', '0.2'],
    ['--max-memory', '16'],
  ])('at %s', async (flags) => {
    expect(await fit(SPREAD, HOPELESS, ...flags)).toMatchObject({ code: 3 });
  });

  test('at a pick that it can only guess, unless the log gives it', async () => {
    const file = spec(`
      var x: int
      action init = x' = 0
      action step = { nondet n = Nat.oneOf()  x' = n * n }`);
    const squared = (picks?: object) => fit(file, [START, { picks, state: { x: 144 } }]);
    expect(await squared()).toMatchObject({ code: 3, valid: null });
    expect(await squared({ n: 12 })).toMatchObject({ code: 0 });
    expect(await squared({ n: 11 })).toMatchObject({ code: 2 });
  });
});

test('a run-time error counts only if no execution fits', async () => {
  const file = spec(`
    var d: int
    var x: int
    action init = { nondet n = 0.to(1).oneOf()  all { d' = n, x' = 6 } }
    action step = all { d' = d, x' = x / d }`);
  expect(await fit(file, [START, { state: { x: 6 } }])).toMatchObject({ code: 0 });
  expect(await fit(file, [START, { state: { x: 5 } }])).toMatchObject({ code: 4 });
});

describe.concurrent('what is no log of this spec is refused:', () => {
  test.for([
    ['one that says nothing', [START, {}], /no variable and no action/],
    ['other variables', [{ state: { colour: 1 } }], /no variable and no action/],
    ['other actions', [START, { label: 'drove' }], /did you mean `drive`/],
    ['a misspelt variable', [START, { label: 'choose', state: { mile: 9 } }], /mean `miles`/],
    ['a misspelt key', [{ state: { miles: 0 } }, { lable: 'drive' }], /mean `label`/],
    ['a variable beside the label', [START, { label: 'choose', miles: 9 }], /inside "state"/],
    ['a bare argument', [START, { label: 'choose', args: 9 }], /an object or an array/],
  ] as const)('%s', async ([, log, words]) => {
    const { code, errors } = await fit(TRIP, log);
    expect(code).toBe(4);
    expect(`${errors[0].message} ${errors[0].hint}`).toMatch(words);
  });

  test('but what else it holds is only warned of, on any line', async () => {
    const result = await fit(TRIP, [START, { label: 'choose', time: 5, state: { colour: 1 } }]);
    expect([result.code, warningCodes(result)]).toEqual([0, ['TRACE']]);
  });
});

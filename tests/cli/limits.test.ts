// Both sides of the limits in docs/reference/limits.md, natively. tests/browser/limits.test.ts has
// the same.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  COMMANDS,
  EXPLOSIONS,
  each,
  NESTINGS,
  SIZES,
  VALUES,
  WIDTHS,
} from './support/limit-cases.ts';
import { big, check, json, NATIVE, run, save, spec, warningCodes } from './support/statewalk.ts';

const native = { host: NATIVE };
const REFUSED = {
  code: 4,
  errors: expect.arrayContaining([expect.objectContaining({ code: 'LIMIT' })]),
};

describe.concurrent.for(Object.entries(NESTINGS))('nesting of %s', ([, { most, files }]) => {
  test(`${most} works with every command`, async () => {
    const file = save(files(most));
    for (const [code, ...args] of [...COMMANDS, [2, 'check', '--engine', 'symbolic']])
      expect({ args, ...(await run([...args, file], native)) }).toMatchObject({ args, code });
  });

  test('its trace replays, under the sanitizers', async () => {
    const file = save(files(most));
    const input = (await run(['check', file, '--json'], native)).stdout;
    expect(await run(['replay', file, '-'], { input })).toMatchObject({ code: 0 });
  });

  test.for([most + 1, 5000])('%i is refused', async (size) => {
    expect(await json(['test', save(files(size))], native)).toMatchObject(REFUSED);
  });
});

describe.concurrent('sizes', () => {
  test.for(Object.entries(SIZES))('%s', async ([, { most, files }]) => {
    expect(await json(['check', save(files(most))], native)).toMatchObject({ code: 2 });
    expect(await json(['check', save(files(most + 1))], native)).toMatchObject(REFUSED);
  });

  test.for(Object.entries(WIDTHS))('2,000 %s', async ([, files]) => {
    expect(await json(['check', save(files(2000))], native)).toMatchObject({ code: 2 });
  });

  test('rules times fields', async () => {
    const fields = Array.from({ length: 5000 }, (_, i) => `x${i}`);
    const initial = Object.fromEntries(fields.map((field) => [field, 0]));
    const validate = (rules) => {
      const transitions = Array(rules).fill({ set: { x0: 1 } });
      const input = JSON.stringify({ fields, initial, transitions });
      return json(['validate', '-'], { ...native, input });
    };
    expect(await validate(4000)).toMatchObject({ code: 0 });
    expect(await validate(4001)).toMatchObject(REFUSED);
  });

  test('parts of a temporal formula', async () => {
    const file = spec("var x: int  action init = x' = 0  action step = init");
    const exported = (count) => {
      const formula = `1.to(${count}).exists(i => always(x != i))`;
      return run(['check', file, '--temporal', formula, '--format', 'tla'], native);
    };
    expect(await exported(9999)).toMatchObject({ code: 0 });
    expect((await exported(10_000)).stderr).toContain('more than 20000 parts');
  });

  test.for([25, 26])('of %i errors, 25 are reported', async (count) => {
    const { errors } = await check(each(count, (i) => `val a${i} = unknown`));
    expect(errors).toHaveLength(25);
  });

  test.for([
    [1000, 'is left out of the state'],
    [1002, 'from here on are left out'],
  ])('of %i warnings of one kind, the last says "%s"', async ([count, last]) => {
    const result = await json(['check', save(WIDTHS['unused variables'](count as number))], native);
    const warnings = result.warning_details.filter(({ code }) => code === 'UNUSED_VARIABLE');
    expect(warnings).toHaveLength(Math.min(count as number, 1001));
    expect(warnings.at(-1).message).toContain(last);
  });

  test('a flood of one warning hides no other', async () => {
    const text = WIDTHS['unused variables'](1100)['m.qnt'].replace(
      'val v',
      'assume _ = false val v',
    );
    const result = await json(['check', '-'], { ...native, input: text });
    expect(warningCodes(result)).toContain('FALSE_ASSUMPTION');
  });
});

describe.concurrent('long chains', () => {
  test.for([99, 100, 101, 102, 200, 201, 202, 3000])(
    'a sum of %i terms is exact',
    async (count) => {
      for (const period of [2, 3]) {
        const sign = (i) => (i % period ? 1 : -1);
        const text = `7${each(count, (i) => ` ${sign(i) > 0 ? '+' : '-'} ${i} * ${i}`, '')}`;
        const sum = Array.from({ length: count }, (_, i) => sign(i) * i * i).reduce(
          (a, b) => a + b,
          7,
        );
        expect(await json(['eval', text], native)).toMatchObject({ value: big(sum) });
      }
    },
  );

  test('a test written from a trace of 2,000 steps can be run', async () => {
    const counter = "var x: int  action init = x' = 0  action step = x' = x + 1";
    const written = save({ 'test.qnt': '' });
    await run(['check', spec(counter), '--invariant', 'x < 2000', '--out-test', written], native);
    const result = await json(['test', spec(`${counter}\n${readFileSync(written, 'utf8')}`)]);
    expect(result).toMatchObject({ code: 0, passed: [expect.any(String)] });
  });

  test('the steps of a long run keep their order', async () => {
    const steps = each(350, (i) => `.then(all { x == ${i}, x' = ${i + 1} })`);
    const text = `var x: int  run longTest = (x' = 0)${steps}.expect(x == 350)`;
    expect(await json(['test', spec(text)])).toMatchObject({ passed: ['longTest'] });
  });
});

describe.concurrent('what grows without bound', () => {
  test.for(Object.entries(VALUES))('%s', async ([, [within, beyond]]) => {
    expect(await json(['eval', within], native)).toMatchObject({ value: true });
    expect(await json(['eval', beyond], native)).toMatchObject({ ...REFUSED, code: 3 });
  });

  test.for(Object.entries(EXPLOSIONS))('%s', async ([, files]) => {
    expect(await json(['check', save(files)], native)).toMatchObject(REFUSED);
  });

  test.for([['check', '--engine', 'explicit'], ['check', '--no-optimise'], ['graph'], ['moves']])(
    'a pick from a powerset of 100 is not made: %#',
    async (args) => {
      const file = spec(`var s: Set[int]
        action init = nondet t = 1.to(100).powerset().oneOf()  s' = t
        action step = init  invariant any_size = s.size() >= 0`);
      expect((await run([...args, file, '--json'])).stdout).toContain(
        args[0] === 'graph' ? '"complete": false' : 'too large to list',
      );
    },
  );
});

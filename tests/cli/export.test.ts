// Exports: SPIN must agree with us on the Promela ones. TLC has tlc.test.ts.
// SPIN_MACHINES asks for more random machines, and FIRST_SEED for others.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { randomMachine } from './random/machine.ts';
import { randomSpec } from './random/spec.ts';
import { onSpin } from './support/peers.ts';
import { json, NATIVE, NODE, run, save, spec } from './support/statewalk.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SPIN_MACHINES = Number(process.env.SPIN_MACHINES ?? 50);

const COUNTER = "var x: int\naction init = x' = 0\naction step = x' = (x + 1) % 3";
const tla = (declarations, ...flags) =>
  run(['check', spec(declarations), '--format', 'tla', ...flags]);
const promela = (machine, ...flags) =>
  run([
    'check',
    save({ 'm.json': JSON.stringify(machine, null, 1) }),
    '--format',
    'promela',
    ...flags,
  ]);

const DOOR = {
  name: 'door',
  fields: ['open', 'n'],
  initial: { open: false, n: 0 },
  transitions: [{ label: 'push', when: { open: false }, set: { open: true, n: { incr: 1 } } }],
  invariants: { once: { forbid: { n: 2 } } },
};

describe.concurrent('SPIN', () => {
  test('agrees on random machines', { timeout: 0 }, async () => {
    const seeds = Array.from({ length: SPIN_MACHINES }, (_, i) => FIRST_SEED + i);
    const seen = new Set();
    async function compare(seed) {
      const { text, bound } = randomMachine(seed);
      const args = ['check', save({ 'm.json': text }), '--int-bound', bound];
      const ours = await json(args, { host: NATIVE });
      const { stdout } = await run([...args, '--format', 'promela']);
      const { states, failures, deadlocks } = await onSpin(stdout);
      const which = `seed ${seed}: ${failures}\n${stdout}`;
      const flags = [...stdout.matchAll(/^hidden byte (\w+_holds\w*);$/gm)].map(([, flag]) => flag);
      const escapes = failures.includes('int_bound_is_kept');
      const misfits = failures.some((failure) => failure.includes('is_an_integer'));
      seen.add(ours.verdict);
      expect(deadlocks, which).toBe(false);
      if (!ours.ok) return expect(misfits, which).toBe(true);
      expect(escapes || misfits, which).toBe(!ours.exhaustive);
      if (ours.verdict === 'UNDETERMINED') expect(escapes, which).toBe(true);
      if (ours.exhaustive) expect(states, which).toBe(ours.reachable_states);
      const verdicts = Object.values<{ holds: boolean }>(ours.invariants).map(({ holds }) => holds);
      expect(flags.length, which).toBe(verdicts.length);
      for (const [i, holds] of verdicts.entries()) {
        if (holds !== null) expect(!failures.includes(flags[i]), which).toBe(holds);
      }
    }
    async function work() {
      while (seeds.length > 0) await compare(seeds.shift());
    }
    await Promise.all([work(), work()]);
    expect([...seen]).toEqual(expect.arrayContaining(['PROVED', 'REFUTED', 'UNDETERMINED']));
  });

  test('sees a dead end as an error only with --deadlock', async () => {
    expect(await onSpin((await promela(DOOR)).stdout)).toMatchObject({ states: 2, errors: 0 });
    expect((await onSpin((await promela(DOOR, '--deadlock')).stdout)).deadlocks).toBe(true);
  });

  test('reads any name or string', async () => {
    const fields = [
      'timeout',
      'sv',
      'errno',
      'NULL',
      '_pid',
      'now',
      'linux',
      'a b',
      'a_b',
      '*/ x',
      '',
    ];
    const texts = ['*/', '/*\n#error\n', '\\', '??/', 'é', 'è'];
    const { stdout } = await promela({
      fields,
      initial: Object.fromEntries(fields.map((field) => [field, ''])),
      transitions: texts.map((text, i) => ({
        label: text,
        when: { '': '' },
        set: { '': text, [fields[i]]: text },
      })),
      invariants: { timeout: { forbid: { '': 'è' } }, 'do\n*/': { forbid: { '': 'e' } } },
    });
    expect(await onSpin(stdout)).toMatchObject({ states: 7, failures: ['timeout_3_holds'] });
  });

  test('takes expressions and constraints from flags', async () => {
    const climb = { ...DOOR, transitions: [{ set: { n: { incr: 1 } } }] };
    const flags = ['--state-constraints', 'n < 4', '--invariant', 'n * n < 16 and not(open)'];
    const { stdout, stderr } = await promela(climb, ...flags, '--deadlock');
    expect(await onSpin(stdout)).toMatchObject({ errors: 0 });
    expect(stderr).toContain('proves nothing beyond the constraint');
  });
});

describe.concurrent('an export', () => {
  test('has the selected properties in its configuration', async () => {
    const { code, stdout, stderr } = await tla(
      `${COUNTER}\n/// Stays low.\nval low = x < 3\ntemporal back = weakFair(step, x) implies always(eventually(x == 0))`,
      ...['--invariant', 'low,x >= 0', '--temporal', 'back', '--deadlock'],
    );
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toContain("step == x' = Remainder(x + 1, 3)");
    expect(stdout).toContain('\\* Stays low.\nlow == x < 3');
    expect(stdout).toContain('back == WF_x(step) => []<>(x = 0)');
    expect(stdout.split('---- CONFIG m ----\n')[1]).toBe(
      'SPECIFICATION Spec\nINVARIANT low\nINVARIANT Invariant\nPROPERTY back\nCHECK_DEADLOCK TRUE\n====\n',
    );
  });

  test('goes to two files with --out-tla, and the module is named after them', async () => {
    const file = spec(COUNTER);
    const path = (name) => join(dirname(file), name);
    expect(await run(['check', file, '--out-tla', path('Three.tla')])).toMatchObject({ code: 0 });
    expect(readFileSync(path('Three.tla'), 'utf8')).toMatch(
      /^---- MODULE Three ----\n.*\n====\n$/s,
    );
    expect(readFileSync(path('Three.cfg'), 'utf8')).toMatch(
      /^SPECIFICATION Spec\n\\\* .*\nCHECK_DEADLOCK FALSE\n$/,
    );
    for (const [bad, good] of [
      ['a-b.tla', 'a_b.tla'],
      ['integers.tla', 'integers_2.tla'],
      ['m', 'm.tla'],
    ]) {
      const { code, stderr } = await run(['check', file, '--out-tla', path(bad)]);
      expect(code).toBe(4);
      expect(stderr).toContain(`try --out-tla ${path(good)}`);
    }
  });

  test('keeps names and strings as text', async () => {
    const field = 'IF "x"\n==== (*';
    const machine = {
      name: '---- é',
      fields: ['IF', field],
      initial: { IF: 'š', [field]: '"\n\\u{161}' },
      transitions: ['go', 'go', 'WF_go'].map((label, i) => ({ label, set: { IF: `${i}` } })),
      invariants: { Spec: { forbid: { IF: '\0' } } },
    };
    const file = save({ 'm.json': JSON.stringify(machine) });
    const { stdout } = await run(['check', file, '--format', 'tla']);
    expect(stdout).toContain('IF_2 = "\\\\u{161}"');
    expect(stdout).toContain('= "\\"\\n\\\\u{5c}u{161}"');
    expect(stdout).toContain('\\/ go\n  \\/ go_2\n  \\/ f_WF_go');
    expect(stdout).toContain('SPECIFICATION Spec_2\nINVARIANT Spec\n');
    expect(stdout.match(/^====/gm)).toHaveLength(2);
    expect(stdout).not.toContain('(*');
  });

  test.for(['tla', 'promela'])('to %s says that it does not check the goal', async (format) => {
    const file = save({ 'm.json': JSON.stringify({ ...DOOR, goal: { require: { open: true } } }) });
    const { code, stdout, stderr } = await run(['check', file, '--format', format]);
    expect(code).toBe(0);
    for (const text of [stdout, stderr]) expect(text).toContain('the goal is not checked');
    expect(stdout).not.toMatch(/^(PROPERTY|ltl)/m);
  });

  test('decides tests against a bound that TLC cannot hold, and says so', async () => {
    const { stdout, stderr } = await tla(
      `${COUNTER}\nval MAX = 2^256 - 1\ninvariant fits = x <= MAX and MAX != x and x < MAX / 2^255`,
    );
    expect(stdout).toContain('fits == x \\in Int /\\ x \\in Int /\\ x < 1');
    expect(stderr).toMatch(/beyond TLC's 32 bits.*m\.qnt:5:11/s);
  });

  test.for([
    ['val v = x + 2147483648 > 0', '--invariant', '32 bits', '5:13'],
    ['val v = x + 2^31 > 0', '--invariant', '32 bits', '5:13'],
    ["action v = { nondet n = Nat.oneOf(); x' = n }", '--step', 'too large', '5:25'],
    ['const N: int val v = x < N', '--invariant', '--const', '5:7'],
    ["action v = all { false, x' = 0 }", '--init', 'no initial state', '5:8'],
    ['temporal v = eventually(step.mustChange(x))', '--temporal', 'speaks of steps', '5:14'],
  ])('refuses %s', async ([declaration, flag, reason, place]) => {
    const { code, stdout, stderr } = await tla(`${COUNTER}\n${declaration}`, flag, 'v');
    expect({ code, stdout }).toEqual({ code: 4, stdout: '' });
    expect(stderr).toContain(reason);
    expect(stderr).toContain(`m.qnt:${place}`);
  });

  test('to Promela refuses Quint, temporal properties, and sums that could wrap', async () => {
    const refusals = [
      [await run(['check', spec(COUNTER), '--format', 'promela']), /--format tla/],
      [await promela(DOOR, '--temporal', 'eventually(open)'), /no temporal properties/],
      [await promela(DOOR, '--invariant', 'Set(n).size() == 1'), /no form for.*<--invariant>:1:1/s],
      [await promela(DOOR, '--int-bound', 2 ** 31 - 1), /32 bits.*m\.json:\d+:\d+/s],
    ] as const;
    for (const [{ code, stdout, stderr }, reason] of refusals) {
      expect({ code, stdout }).toEqual({ code: 4, stdout: '' });
      expect(stderr).toMatch(reason);
    }
    expect((await promela(DOOR, '--int-bound', 2 ** 31 - 2)).code).toBe(0);
  });

  test('of a random spec is written or refused, alike on both hosts', async () => {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + 20; seed++) {
      const file = save({ 'm.qnt': randomSpec(seed, false) });
      const args = ['check', file, '--invariant', 'inv0,inv1', '--format', 'tla'];
      const result = await run(args);
      expect(result.code === 0 ? result.stdout : result.stderr).toMatch(/^---- CONFIG|32 bits/m);
      if (seed % 10 === 0) expect(await run(args, { host: NODE })).toEqual(result);
    }
  });
});

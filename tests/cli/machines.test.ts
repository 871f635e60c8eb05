// JSON specs: their meaning, their errors, and the commands on them.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { needs, SHARED } from '../support/needs.ts';
import { randomMachine } from './random/machine.ts';
import { big, json, NATIVE, NODE, ROOT, run, save, warningCodes } from './support/statewalk.ts';

const BASE = {
  fields: ['x'],
  initial: { x: 0 },
  transitions: [{ label: 'on', when: { x: 0 }, set: { x: 1 } }],
  invariants: { safe: { forbid: { x: 2 } } },
};
const COUNTER = { ...BASE, transitions: [{ label: 'up', set: { x: { incr: 1 } } }] };
const UNBOUNDED = { ...COUNTER, invariants: { safe: { forbid: { x: -1 } } } };
const DOOR = join(ROOT, 'public/examples/open_door.json');

const textOf = (spec) => (spec.constructor === Object ? JSON.stringify(spec, null, 2) : spec);
const file = (spec) => save({ 'm.json': textOf(spec) });
const check = (spec, ...flags) => json(['check', file(spec), ...flags]);
const states = (trace) => trace.map(({ state }) => state);
const rule = (transition) => ({ ...BASE, transitions: [transition] });
/** BASE, starting from this JSON text. */
const from = (value, rest = {}) =>
  textOf({ ...BASE, ...rest, initial: { x: '§' } }).replace('"§"', value);

describe('results', () => {
  test('have minicheck’s fields, and plain values', async () => {
    const result = await json(['check', DOOR]);
    expect(result).toMatchObject({ code: 2, exhaustive: true, reachable_states: 6, warnings: [] });
    const { counterexample, why } = result.invariants.one_at_a_time;
    expect(counterexample).toMatchObject([
      { label: null, state: { ann: 'outside', bob: 'outside', locked: false } },
      { label: 'ann_enters', place: { line: 7 } },
      { label: 'bob_enters', state: { ann: 'inside', bob: 'inside', locked: true } },
    ]);
    expect(why.sentence).toBe('ann is "inside" (step 1) and bob is "inside" (step 2).');
    expect((await check(BASE)).invariants.safe).toEqual({
      holds: true,
      verdict: 'PROVED',
      counterexample: null,
    });
  });

  test('a goal holds, or has a nearest trap', async () => {
    const example = (await run(['example', 'stuck_order'])).stdout;
    const { liveness } = await json(['check', '-'], { input: example });
    expect(liveness).toMatchObject({
      holds: false,
      reachable_states: 10,
      note: expect.any(String),
    });
    expect(liveness.counterexample.map(({ label }) => label)).toEqual([null, 'pay', 'cancel_late']);
    expect(await json(['check', '-', '--no-goal'], { input: example })).toMatchObject({ code: 0 });
    expect((await check({ ...BASE, goal: { require: { x: 1 } } })).liveness).toMatchObject({
      holds: true,
      reachable_states: 2,
      goal_states: 1,
    });
  });

  test('a trace keeps each value’s spelling', async () => {
    const spec = `{"fields": ["x"], "initial": {"x": false}, "invariants": {"i": {"forbid": {"x": null}}},
      "transitions": [{"when": {"x": 0}, "set": {"x": 1.0}}, {"when": {"x": true}, "set": {"x": {"incr": 1}}},
        {"when": {"x": 2}, "set": {"x": 5e-1}}, {"when": {"x": 0.50}, "set": {"x": "a\\u0000\\ud800"}},
        {"when": {"x": "a\\u0000\\ud800"}, "set": {"x": null}}]}`;
    const { stdout } = await run(['check', file(spec), '--json']);
    const spelt = [...stdout.matchAll(/"state": \{"x": (.*?)\}/g)].map((match) => match[1]);
    expect(spelt).toEqual(['false', '1.0', '2', '5e-1', '"a\\u0000\\ud800"', 'null']);
    expect((await run(['check', file(spec)])).stdout).toContain('x: false -> 1.0');
    expect(await run(['check', file(spec)], { host: NODE })).toMatchObject({
      stdout: expect.stringContaining('x: 5e-1 -> "a\\u0000\\ud800"'),
    });
  });

  test('--itf-values gives the shapes and types that a Quint spec has', async () => {
    const spec = {
      fields: ['n', 'on', 's', 'any'],
      initial: { n: 0, on: false, s: '', any: null },
      transitions: [{ set: { n: true, on: true, any: 3 } }],
      invariants: { off: { require: { on: 0 } }, fine: { forbid: { s: 1 } } },
    };
    const result = await check(spec, '--itf-values', '--explain');
    expect(result.variables.map(({ type }) => type.kind)).toEqual(['int', 'bool', 'str', 'sum']);
    const step = result.invariants.off.counterexample[1];
    expect(step.state).toEqual({
      n: big(1),
      on: true,
      s: '',
      any: { tag: 'Integer', value: big(3) },
    });
    expect(step.writes.map(({ path }) => path[0])).toEqual(['n', 'on', 'any']);
    expect(result.invariants.fine).toEqual({ holds: true, verdict: 'PROVED' });
  });
});

describe('limits', () => {
  test('a step past the bound is never a proof, in any command', async () => {
    const reason = expect.stringMatching(/^IntBoundExceeded: a step takes `x` outside -3\.\.3/);
    for (const flags of [[], ['--no-optimise']]) {
      expect(await check(UNBOUNDED, '--int-bound=3', ...flags)).toMatchObject({
        code: 3,
        reachable_states: 4,
        bound: 3,
        incomplete_reason: reason,
        invariants: { safe: { holds: null, reason } },
      });
    }
    for (const flag of ['--engine=symbolic', '--inductive-invariant=x >= 0']) {
      expect(await check(UNBOUNDED, '--int-bound=3', flag), flag).toMatchObject({ code: 3 });
    }
    const graph = await json(['graph', file(UNBOUNDED), '--int-bound=3']);
    expect(graph).toMatchObject({ complete: false, nodes: { length: 4 } });
    const trace = (...xs) => save({ 't.json': JSON.stringify(xs.map((x) => ({ state: { x } }))) });
    const flags = [file(UNBOUNDED), '--int-bound=1'];
    expect(await json(['replay', ...flags, trace(0, 1, 2)])).toMatchObject({ code: 2, index: 2 });
    expect(await json(['moves', ...flags, '--trace', trace(0, 1)])).toMatchObject({
      enabled: [],
      blocked: [{ label: 'up', why: { sentence: expect.stringContaining('--int-bound') } }],
    });
  });

  test('integers are exact at any size', async () => {
    const huge = 10n ** 30n;
    const spec = from(`${huge}`, COUNTER).replace('"x": 2', `"x": ${huge + 2n}`);
    expect(await check(spec, '--int-bound', huge + 1n)).toMatchObject({ code: 3 });
    const { stdout } = await run(['check', file(spec), '--int-bound', huge + 2n, '--json']);
    expect(stdout).toContain(`{"x": ${huge + 2n}}`);
  });

  test('a double may lie beyond the bound, but not be counted on from there', async () => {
    expect(await check(from('1e3'))).toMatchObject({ code: 0 });
    expect(await check(from('1e3', COUNTER))).toMatchObject({ code: 3, reachable_states: 1 });
  });

  test('the cap on states is 200,000 unless it is given', async () => {
    const args = ['check', file(UNBOUNDED), '--int-bound', 10 ** 6];
    expect(await json(args, { host: NATIVE })).toMatchObject({
      reachable_states: 200_000,
      incomplete_reason: expect.stringMatching(/^StateSpaceExceeded:/),
    });
    expect(await check(BASE, '--max-states', 2)).toMatchObject({ code: 0 });
    expect(await check(BASE, '--max-states', -1)).toMatchObject({ code: 3, reachable_states: 1 });
  });

  test('too many transitions for so many fields are refused', async () => {
    const fields = Array.from({ length: 5000 }, (_, i) => `f${i}`);
    const initial = Object.fromEntries(fields.map((field) => [field, 0]));
    const transitions = Array(4001).fill({ set: { f0: 1 } });
    const { errors } = await check({ fields, initial, transitions });
    expect(errors).toMatchObject([{ code: 'LIMIT' }]);
  });
});

// Each with the line that is blamed, and whether the schema can see the fault too.
const MALFORMED: [spec: unknown, line: number, message: RegExp, inSchema?: boolean][] = [
  ['[]', 1, /must be one object/, true],
  [{ ...BASE, fields: undefined }, 1, /has no "fields"; add "fields"/, true],
  [{ ...BASE, fields: [] }, 2, /"fields" must be a list that is not empty/, true],
  [{ ...BASE, fields: ['x', 1] }, 4, /must be a string, but this is a number/, true],
  [{ ...BASE, fields: ['x', 'x'] }, 4, /names "x" twice/, true],
  [{ ...BASE, fields: ['x', 'y'] }, 6, /"initial" has no value for "y"; add its first value/],
  [{ ...BASE, initial: { x: [0] } }, 6, /"x" in "initial" must be a number.*a list/, true],
  [{ ...BASE, initial: { x: 65 } }, 6, /outside -64\.\.64; raise --int-bound/],
  [{ ...BASE, transitions: [] }, 8, /"transitions" must be a list that is not/, true],
  [rule(3), 9, /must be an object, but this is a number/, true],
  [rule({}), 9, /this transition has no "set"/, true],
  [rule({ label: null, set: { x: 1 } }), 10, /"label" must be a string, but is null/, true],
  [rule({ when: [], set: { x: 1 } }), 10, /"when" must be an object/, true],
  [rule({ when: { x: { gt: 0 } }, set: { x: 1 } }), 11, /only be for equality/, true],
  [rule({ set: { X: 1 } }), 11, /"set" names "X", which is not in "fields"; did you mean "x"/],
  [rule({ set: { x: { inc: 1 } } }), 12, /did you mean "incr"/, true],
  [rule({ set: { x: { incr: 1, decr: 1 } } }), 11, /just one key/, true],
  [rule({ set: { x: { incr: true } } }), 12, /"incr" takes an integer/, true],
  [{ ...BASE, invariants: [1] }, 19, /"invariants" must be an object/, true],
  [{ ...BASE, invariants: { i: { forbids: { x: 1 } } } }, 21, /did you mean "forbid"/, true],
  [{ ...BASE, invariants: { i: { require: {} } } }, 21, /"require" must be an object that/, true],
  [{ ...BASE, goal: false }, 26, /"goal" must be an object with just one key/, true],
  [from('1e999'), 6, /too large for a double/],
  [from('NaN'), 6, /all finite/],
  [from('01'), 6, /no leading zero/],
  [from('0,'), 7, /remove the comma/],
  [from('True'), 6, /write `true`/],
  [from('0 // none yet'), 6, /no comments/],
  [textOf(BASE).slice(0, 20), 3, /cut short/],
  [Buffer.from(from('"é"').replaceAll('\n', '\r\n'), 'latin1'), 6, /0xE9 is not UTF-8/],
];

describe('bad input', () => {
  test.for(MALFORMED.map(([spec, line, message]) => ({ spec, line, message })))(
    '$message',
    async ({ spec, line, message }) => {
      expect(await json(['validate', file(spec)])).toMatchObject({
        code: 4,
        valid: false,
        verdict: 'BAD_SPEC',
        error: expect.stringMatching(message),
        errors: [{ line }],
      });
    },
  );

  test('counting what is no integer is an error, with the run that reaches it', async () => {
    const result = await check({
      ...BASE,
      transitions: [...COUNTER.transitions, { when: { x: 0 }, set: { x: 'off' } }],
    });
    expect(result).toMatchObject({ code: 4, errors: [{ code: 'NOT_AN_INTEGER', line: 12 }] });
    expect(states(result.trace)).toEqual([{ x: 0 }, { x: 'off' }]);
  });

  test('a spec with nothing to check is valid, but cannot be checked', async () => {
    const spec = file({ ...BASE, invariants: undefined });
    expect(await run(['validate', spec])).toMatchObject({ code: 0, stdout: 'VALID\n' });
    expect((await json(['check', spec])).error).toContain('nothing to check');
    expect(await json(['check', spec, '--deadlock'])).toMatchObject({ verdict: 'REFUTED' });
  });

  test('a mistyped key is ignored, with a warning that names the nearest', async () => {
    const result = await check({ ...rule({ guard: { x: 5 }, set: { x: 2 } }), gaol: {}, zzz: 0 });
    expect(result.verdict).toBe('REFUTED');
    expect(result.warnings.join('\n')).toMatch(/"gaol".*"goal"\?\n.*"zzz".*\n.*"guard".*"when"\?/);
  });

  test('of many rules that never apply, the first 50 are named', async () => {
    const idle = Array(60).fill({ when: { x: 5 }, set: { x: 1 } });
    const { warnings } = await check({ ...BASE, transitions: [...BASE.transitions, ...idle] });
    expect([warnings.length, warnings.at(-1)]).toEqual([51, expect.stringContaining('60 actions')]);
  });

  test('a test that can never match is warned of', async () => {
    const result = await check(textOf(BASE).replace('"x": 2', '"x": 65'));
    expect([result.verdict, warningCodes(result)]).toEqual(['PROVED', ['OUT_OF_BOUND']]);
  });

  test.for([
    ['a byte order mark and CRLF', `\ufeff${textOf(BASE).replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${textOf(BASE)}`, 'utf16le')],
  ])('%s changes nothing, even on standard input', async ([, input]) => {
    expect(await json(['check', '-'], { input })).toEqual(
      await json(['check', '-'], { input: textOf(BASE) }),
    );
  });

  test.for([
    [['check', DOOR, '--int-bound', '0'], 'from 1'],
    [['check', DOOR, '--max', '1'], 'short for several flags'],
    [['check', DOOR, '--const', 'N=1'], 'does not apply to a JSON spec'],
    [['check', DOOR, '--invariant', 'one_at_a_tim'], 'did you mean `one_at_a_time`'],
    [['test', DOOR], 'has no tests'],
    [['convert', join(ROOT, 'public/examples/paxos.qnt')], 'nothing to convert'],
  ])('%j is refused', async ([args, message]) => {
    expect(await run(args)).toMatchObject({ code: 4, stderr: expect.stringContaining(message) });
  });
});

describe('commands', () => {
  test('a flag may be cut to a unique prefix, and --format beats --json', async () => {
    expect(await check(UNBOUNDED, '--int-b=2', '--allow')).toMatchObject({ code: 0, depth: 2 });
    const { stdout } = await run(['check', DOOR, '--form', 'text', '--json']);
    expect(stdout).toContain('REFUTED: open_door');
  });

  test('flags take the spec’s own names, or Quint expressions', async () => {
    const odd = { ...BASE, invariants: { 'a, b': { forbid: { x: 1 } }, c: { forbid: { x: 0 } } } };
    const { invariants } = await check(odd, '--invariant', 'a, b', '--invariant', 'x < 2,not(c)');
    expect(Object.entries<{ holds }>(invariants).map(([name, { holds }]) => [name, holds])).toEqual(
      [
        ['a, b', false],
        ['x < 2', true],
        ['not(c)', false],
      ],
    );
    const leaves = 'always(eventually(ann == "outside"))';
    const fair = `weakFair(ann_leaves, ann) implies ${leaves}`;
    const { temporal } = await json(['check', DOOR, '--temporal', `${leaves},${fair}`]);
    expect([temporal[leaves].holds, temporal[fair].holds]).toEqual([false, true]);
    const alone = await json(['check', DOOR, '--step', 'any { ann_enters, ann_leaves }']);
    expect(alone).toMatchObject({ verdict: 'PROVED', reachable_states: 2 });
  });

  test('a trace replays as a result, as ITF, and with ITF’s values', async () => {
    const itf = save({ 'out.itf.json': '' });
    const plain = (await run(['check', DOOR, '--json', '--out-itf', itf])).stdout;
    const encoded = (await run(['check', DOOR, '--json', '--itf-values'])).stdout;
    for (const trace of [itf, save({ 'a.json': plain }), save({ 'b.json': encoded })]) {
      expect(await json(['replay', DOOR, trace])).toMatchObject({
        valid: true,
        invariants: { one_at_a_time: { holds_in_last_state: false } },
      });
    }
    expect(await json(['eval', '--file', DOOR, '--trace', itf, 'ann == bob'])).toMatchObject({
      values: [{ value: true }, { value: false }, { value: true }],
    });
    const { enabled, blocked } = await json(['moves', DOOR, '--trace', itf]);
    expect(enabled.map(({ label }) => label)).toEqual(['ann_leaves', 'bob_leaves']);
    expect(blocked[0].why.sentence).toBe('ann is "inside" (step 1), not "outside".');
  });

  test('run, graph and validate --outline work on a JSON spec', async () => {
    expect(await json(['run', DOOR])).toMatchObject({ verdict: 'REFUTED', engine: 'simulation' });
    const graph = await json(['graph', DOOR]);
    expect([graph.complete, graph.nodes.length, graph.edges.length]).toEqual([true, 6, 12]);
    const { outline } = await json(['validate', DOOR, '--outline']);
    expect(outline.modules[0].predicates).toMatchObject([
      { name: 'one_at_a_time', kind: 'invariant' },
    ]);
  });

  test('Quint’s own type checker accepts what convert writes', async () => {
    const quint = [process.execPath, join(ROOT, 'node_modules/.bin/quint')];
    const texts = [from('null'), from('0.5'), from('null', COUNTER)];
    for (let seed = 1; seed <= 20; seed++) texts.push(randomMachine(seed).text);
    const modules = [];
    for (const [i, input] of texts.entries()) {
      const { stdout } = await run(['convert', '-'], { input, host: NATIVE });
      modules.push(stdout.replace(/^module \w+/m, `module m${i}`));
    }
    const checked = await run(['typecheck', save({ 'm0.qnt': modules.join('') })], { host: quint });
    expect(checked).toMatchObject({ code: 0, stderr: '' });
  });
});

describe('the schema', () => {
  const schema = JSON.parse(readFileSync(join(ROOT, 'public/machine.schema.json'), 'utf8'));
  const accepts = new Ajv({ strictTypes: false }).compile(schema);

  test('accepts what the reader accepts', async () => {
    const empties = [null, [], {}, false, 0, ''].map((invariants) => ({ ...BASE, invariants }));
    for (const spec of [...empties, { ...rule({ when: null, set: { x: 1 } }), goal: null }]) {
      expect(await json(['validate', file(spec)])).toMatchObject({ valid: true, warnings: [] });
      expect(accepts(spec)).toBe(true);
    }
    for (let seed = 1; seed <= 100; seed++) expect(accepts(randomMachine(seed).spec)).toBe(true);
  });

  test('refuses each fault of shape', () => {
    for (const [spec, , message, inSchema] of MALFORMED) {
      if (inSchema) expect(accepts(JSON.parse(textOf(spec))), `${message}`).toBe(false);
    }
  });

  const CASES = join(SHARED, 'json/cases');
  // What a schema cannot say: which names are fields, the bound, and that 1.0 is not 1.
  const BEYOND_SCHEMA = /not in "fields"|has no value for|is outside|no point or exponent/;

  test('agrees with the reader on the recorded cases', needs('shared'), async () => {
    const outcomes = new Set();
    for (const name of readdirSync(CASES)) {
      const read = await json(['validate', join(CASES, name)], { host: NATIVE });
      if (read.errors?.[0].code === 'JSON') continue;
      const spec = JSON.parse(readFileSync(join(CASES, name), 'utf8'));
      expect(accepts(spec), name).toBe(read.valid || BEYOND_SCHEMA.test(read.error));
      outcomes.add(accepts(spec));
    }
    expect(outcomes).toEqual(new Set([true, false]));
  });
});

import { randomBytes } from 'node:crypto';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NODE, save } from '../cli/support/statewalk';
import {
  counter,
  DOUBTFUL,
  ENDLESS,
  example,
  FLAG,
  IMPORTING,
  RUNAWAY,
  STUCK,
  unbounded,
  unpack,
} from './support/specs';

const DOOR = JSON.parse(example('open_door.json'));
const ORDER = JSON.parse(example('stuck_order.json'));
const NO_VERDICT = { ok: false, all_hold: null, holds: null, verdict: 'ERROR' };

function useServer(...flags: string[]) {
  const client = new Client({ name: 'tests', version: '1' });
  const [command, ...args] = [...NODE, 'mcp', ...flags];
  beforeAll(async () => {
    await client.connect(new StdioClientTransport({ command, args }));
    // From then on, the client checks each reply against its tool's output schema.
    await client.listTools();
  });
  afterAll(() => client.close());
  async function call(name: string, given?: Record<string, unknown>, signal?: AbortSignal) {
    const reply = await client.callTool({ name, arguments: given }, undefined, { signal });
    const [block, ...others] = reply.content as { text: string }[];
    const answer = JSON.parse(block.text);
    expect([others, reply.isError ?? false]).toEqual([[], !answer.ok]);
    expect(reply.structuredContent).toEqual(answer);
    expect(block.text.length).toBeLessThanOrEqual(20_000);
    return answer;
  }
  return { client, call };
}

describe('the tools', () => {
  const { client, call } = useServer('--site', 'https://example.org/', '--timeout', '3600');

  test('take TLA+, with its configuration as text or among the files', async () => {
    const { tla_example } = await call('spec_help');
    expect(await call('check_invariant', tla_example)).toMatchObject({
      invariants: { SoldOnce: { holds: false, steps: 4 } },
    });
    const given = { spec: FLAG['specs/Flag.tla'], files: FLAG, lib: 'modules' };
    expect(await call('check_invariant', { ...given, config: 'models/Strict.cfg' })).toMatchObject({
      all_hold: false,
    });
    const readers = { spec: example('BusyReaders.tla'), config: example('BusyReaders.cfg') };
    for (const tool of ['check_invariant', 'check_liveness']) {
      expect(await call(tool, readers)).toMatchObject({
        verdict: 'REFUTED',
        temporal: { WriterGetsIn: { holds: false } },
      });
    }
  });

  test('are listed with their arguments', async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ outputSchema }) => outputSchema?.required)).toEqual(Array(7).fill(['ok']));
    expect(tools[0].inputSchema.properties?.max_steps).toMatchObject({
      description: expect.any(String),
      anyOf: [{ type: 'integer' }, { type: 'null' }],
    });
    expect(Object.fromEntries(tools.map((tool) => [tool.name, tool.inputSchema.required]))).toEqual(
      {
        check_invariant: ['spec'],
        check_liveness: ['spec'],
        validate_spec: ['spec'],
        visualise: ['spec'],
        spec_help: undefined,
        replay_trace: ['spec', 'trace'],
        share_link: ['spec'],
      },
    );
  });

  test("check_invariant gives minicheck's fields, and ignores the goal", async () => {
    const answer = await call('check_invariant', { spec: DOOR });
    expect(answer).toMatchObject({
      ok: true,
      all_hold: false,
      verdict: 'REFUTED',
      verdict_means: expect.any(String),
      reachable_states: 6,
      exhaustive: true,
      invariants: { one_at_a_time: { holds: false, steps: 2 } },
    });
    expect(answer.invariants.one_at_a_time.counterexample[0]).toEqual({
      label: null,
      state: DOOR.initial,
    });
    expect(await call('check_invariant', { spec: ORDER })).toMatchObject({ all_hold: true });
  });

  test('check_invariant heeds the bounds, and then proves nothing', async () => {
    expect(await call('check_invariant', { spec: RUNAWAY, int_bound: 9 })).toMatchObject({
      all_hold: null,
      reachable_states: 10,
      incomplete_reason: expect.stringMatching(/^IntBoundExceeded:/),
      advice: expect.stringContaining('int_bound'),
      invariants: { not_negative: { holds: null, reason: expect.any(String) } },
    });
    expect(await call('check_invariant', { spec: RUNAWAY, max_states: 5 })).toMatchObject({
      all_hold: null,
      incomplete_reason: expect.stringMatching(/^StateSpaceExceeded:/),
    });
  });

  test('check_invariant takes Quint, and settles every invariant', async () => {
    const spec = counter('const TOP: int  invariant low = n < TOP  invariant natural = n >= 0');
    expect(
      (await call('check_invariant', { spec, constants: { TOP: 2 } })).invariants,
    ).toMatchObject({
      low: { holds: false, steps: 2 },
      natural: { holds: true },
    });
    expect(await call('check_invariant', { spec: unbounded('n != 1000') })).toMatchObject({
      invariants: { claim: { holds: false, steps: 1 } },
    });
  });

  test('null stands for any optional argument', async () => {
    const trace = [{ state: DOOR.initial }];
    for (const { name, inputSchema } of (await client.listTools()).tools) {
      const entries = Object.keys(inputSchema.properties ?? {}).map((key) => [
        key,
        inputSchema.required?.includes(key)
          ? { spec: name === 'check_liveness' ? ORDER : DOOR, trace }[key]
          : null,
      ]);
      expect(await call(name, Object.fromEntries(entries)), name).toMatchObject({ ok: true });
    }
  });

  test('deadlocks are counted, and traced on request', async () => {
    const spec = counter('invariant natural = n >= 0').replace(
      /step = .*/,
      "step = all { n < 2, n' = n + 1 }",
    );
    const shown = { verdict: 'PROVED', deadlocks: 1, deadlock_note: expect.any(String) };
    expect(await call('check_invariant', { spec })).toMatchObject(shown);
    expect(await call('check_liveness', { spec, goal: 'n == 2' })).toMatchObject(shown);
    expect(await call('visualise', { spec })).toMatchObject(shown);
    const { all_hold, deadlock } = await call('check_invariant', { spec, deadlock: true });
    expect([all_hold, deadlock.holds, deadlock.steps]).toEqual([false, false, 2]);
    expect(await call('replay_trace', { spec, trace: deadlock.counterexample })).toMatchObject({
      deadlocked: true,
    });
  });

  test.each(DOUBTFUL)('nothing holds after the stop $stop', async ({ stop, text, temporal }) => {
    const answer = await call(temporal ? 'check_liveness' : 'check_invariant', {
      spec: text,
      temporal,
    });
    expect(answer).toMatchObject({ verdict: 'UNDETERMINED', stops: [stop] });
    expect((answer.temporal ?? answer.invariants).claim.holds).toBe(null);
  });

  test('`order` settles a fold that depends on it', async () => {
    const spec = DOUBTFUL[1].text;
    expect(await call('check_invariant', { spec, order: 'least' })).toMatchObject({
      all_hold: true,
      order: 'least',
    });
    expect(await call('check_invariant', { spec, order: 'greatest' })).toMatchObject({
      all_hold: false,
    });
  });

  test('a long trace keeps its ends, and says what lies between', async () => {
    const { invariants, left_out } = await call('check_invariant', {
      spec: ENDLESS,
      invariant: 'n < 3000',
    });
    const { steps, counterexample } = invariants['n < 3000'];
    const [head, tail] = [
      Math.floor(counterexample.length / 2),
      Math.ceil(counterexample.length / 2),
    ];
    expect([steps, counterexample[0].index, counterexample.at(-1)]).toMatchObject([
      3000,
      0,
      { index: 3000, state: { n: { '#bigint': '3000' } } },
    ]);
    expect(left_out).toEqual([expect.stringContaining(`states ${head} to ${3000 - tail},`)]);
  });

  test('large values, many properties and long errors are shortened too', async () => {
    const large = `module m { var s: Set[int]  action init = s' = 1.to(9000)  action step = s' = s
      invariant empty = s.size() == 0 }`;
    const { invariants } = await call('check_invariant', { spec: large });
    expect(invariants.empty.counterexample[0].state.s['#unserializable']).toMatch(/^Set\(1, 2.*…$/);

    const invariant = [...Array.from({ length: 2000 }, (_, i) => `n > -${i + 1}`), 'n < 2'];
    const many = await call('check_invariant', { spec: counter(), invariant });
    expect([many.all_hold, many.invariants['n < 2'].steps]).toEqual([false, 2]);
    expect(many.left_out).toEqual([expect.stringContaining('of which 0 did not pass')]);

    const failing = { spec: ENDLESS, invariant: '1 / (3000 - n) >= 0' };
    expect(await call('check_invariant', failing)).toMatchObject({
      ...NO_VERDICT,
      left_out: { length: 1 },
    });
    const name = 'x'.repeat(30_000);
    const spec = { ...DOOR, invariants: { [name]: DOOR.invariants.one_at_a_time } };
    expect(await call('check_invariant', { spec })).toMatchObject({
      all_hold: false,
      left_out: ['all of invariants'],
    });
  });

  test('a link that is too long for a reply is an error, and is not cut', async () => {
    const spec = counter(`// ${randomBytes(30_000).toString('hex')}`);
    expect(await call('share_link', { spec })).toMatchObject({ error: 'RenderTooLarge' });
  });

  test('a call that asks for progress gets a rising number, and what is being done', async () => {
    const seen: { progress: number; message?: string }[] = [];
    const enough = new AbortController();
    const onprogress = (progress: (typeof seen)[number]) => {
      if (seen.push(progress) > 1 && progress.message?.includes('states')) enough.abort();
    };
    const params = { name: 'check_invariant', arguments: { spec: ENDLESS } };
    await expect(
      client.callTool(params, undefined, { onprogress, signal: enough.signal }),
    ).rejects.toThrow();
    expect(seen.at(-1)?.message).toContain('states');
    expect(seen[1].progress).toBeGreaterThan(seen[0].progress);
  });

  test('imports reach the files of the call, and never the disk', async () => {
    const spec = IMPORTING['specs/main.qnt'];
    const files = { '../lib/limits.qnt': IMPORTING['lib/limits.qnt'] };
    expect(await call('check_invariant', { spec, files })).toMatchObject({ all_hold: false });
    const onDisk = save({ 'limits.qnt': IMPORTING['lib/limits.qnt'] }).replace(/\.qnt$/, '');
    for (const name of ['check_invariant', 'validate_spec', 'share_link']) {
      expect(await call(name, { spec: spec.replace('../lib/limits', onDisk) })).toMatchObject({
        ...NO_VERDICT,
        message: expect.stringContaining('no such file is among'),
      });
    }
  });

  test('check_liveness finds a trap or a loop, and ignores the invariants', async () => {
    const trapped = await call('check_liveness', { spec: ORDER });
    expect(trapped).toMatchObject({ holds: false, verdict: 'REFUTED', reachable_states: 10 });
    expect(trapped.trap_trace.map(({ label }) => label)).toEqual([null, 'pay', 'cancel_late']);
    const spec = { ...DOOR, goal: { require: { ann: 'outside' } } };
    expect(await call('check_liveness', { spec })).toMatchObject({ holds: true, goal_states: 3 });
    const given = { spec: counter(), goal: 'n == 3', temporal: 'eventually(n == 9)' };
    expect(await call('check_liveness', given)).toMatchObject({
      holds: false,
      temporal: { 'eventually(n == 9)': { holds: false, loop: expect.any(Number) } },
    });
  });

  test('validate_spec gives warnings, or the place of an error', async () => {
    expect(await call('validate_spec', { spec: counter() })).toEqual({ ok: true, valid: true });
    expect((await call('validate_spec', { spec: { ...DOOR, gaol: {} } })).warnings).toEqual([
      expect.stringContaining('goal'),
    ]);
    const spec = { ...RUNAWAY, initial: { n: 7 } };
    expect(await call('validate_spec', { spec, int_bound: 5 })).toMatchObject({
      ...NO_VERDICT,
      valid: false,
      error: 'SpecError',
      errors: [{ line: 6 }],
    });
  });

  test('visualise draws a spec, with or without invariants', async () => {
    expect(await call('visualise', { spec: DOOR })).toMatchObject({
      format: 'mermaid',
      diagram: expect.stringContaining('S1 --> S3 : 2. bob_enters'),
      verdict: 'REFUTED',
      has_counterexample: true,
    });
    for (const spec of [{ ...DOOR, invariants: null }, counter()]) {
      expect(await call('visualise', { spec })).toMatchObject({
        diagram: expect.stringMatching(/^stateDiagram-v2.*S0 --> S1/s),
        verdict: null,
        has_counterexample: false,
      });
    }
  });

  test("spec_help's examples have the bug that they show", async () => {
    const help = await call('spec_help');
    expect(help.example_result.invariants.sold_once.steps).toBe(4);
    const answer = await call('check_invariant', { spec: help.quint_example });
    expect(answer.invariants.soldOnce.steps).toBe(4);
  });

  test('replay_trace and share_link take a counterexample, and refuse an altered one', async () => {
    const found = await call('check_invariant', { spec: DOOR });
    const trace = found.invariants.one_at_a_time.counterexample;
    expect(await call('replay_trace', { spec: DOOR, trace })).toMatchObject({
      valid: true,
      invariants: { one_at_a_time: { holds_in_last_state: false } },
    });
    const { url } = await call('share_link', { spec: DOOR, trace, note: 'Look.' });
    expect(url).toMatch(/^https:\/\/example\.org\/#v1=/);
    const { files, ...rest } = unpack(url);
    expect(JSON.parse(files['spec.json'])).toEqual(DOOR);
    expect(rest).toMatchObject({ entry: 'spec.json', note: 'Look.', trace: { length: 3 } });

    const altered = { spec: DOOR, trace: [trace[0], trace[2]] };
    expect(await call('replay_trace', altered)).toMatchObject({ valid: false, index: 1 });
    expect(await call('share_link', altered)).toMatchObject(NO_VERDICT);
  });

  test.each([
    ['constructor', {}, 'UnknownTool'],
    ['check_invariant', {}, 'BadArguments'],
    ['check_invariant', { spec: DOOR, invarient: 'x' }, 'BadArguments'],
    ['check_invariant', { spec: { ...RUNAWAY, initial: { n: 2 ** 60 } } }, 'BadArguments'],
    ['check_invariant', { spec: DOOR, invariant: '--help' }, 'BadArguments'],
    ['check_invariant', { spec: DOOR, invariant: 'unheard_of' }, 'SpecError'],
    ['check_invariant', { spec: { ...ORDER, invariants: {} } }, 'SpecError'],
    ['check_invariant', { spec: counter() }, 'SpecError'],
    ['check_liveness', { spec: DOOR }, 'SpecError'],
    ['check_liveness', { spec: counter() }, 'SpecError'],
    ['visualise', { spec: RUNAWAY }, 'RenderTooLarge'],
  ])('an error has no verdict: %s, case %#', async (name, given, error) => {
    expect(await call(name, given)).toMatchObject({ ...NO_VERDICT, error });
  });

  test('a cancelled call makes way for the next', async () => {
    await expect(
      call('check_invariant', { spec: STUCK }, AbortSignal.timeout(500)),
    ).rejects.toThrow();
    expect(await call('validate_spec', { spec: DOOR })).toMatchObject({ valid: true });
  });
});

describe('the limit on time', () => {
  const { call } = useServer('--timeout', '1');

  test('ends a call with nothing proved', async () => {
    const answer = await call('check_invariant', { spec: STUCK });
    expect(answer.all_hold).toBe(null);
    // On a slow machine, the call is ended before the engine can say why.
    expect(answer.incomplete_reason ?? answer.error).toMatch(/time|LimitReached/);
  });
});

describe('the limit on memory', () => {
  const { call } = useServer('--max-memory', '8');

  test('ends a search, and the solver, with nothing proved', async () => {
    for (const spec of [ENDLESS, unbounded('n >= 0')]) {
      const answer = await call('check_invariant', { spec });
      expect(answer.all_hold).toBe(null);
      expect(answer.incomplete_reason ?? answer.message).toContain('memory');
    }
  });
});

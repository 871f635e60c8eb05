import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NODE, save } from '../cli/support/statewalk';
import {
  counter,
  ENDLESS,
  example,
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
  beforeAll(() => client.connect(new StdioClientTransport({ command, args })));
  afterAll(() => client.close());
  async function call(name: string, given?: Record<string, unknown>, signal?: AbortSignal) {
    const reply = await client.callTool({ name, arguments: given }, undefined, { signal });
    const [block, ...others] = reply.content as { text: string }[];
    const answer = JSON.parse(block.text);
    expect([others, reply.isError ?? false]).toEqual([[], !answer.ok]);
    return answer;
  }
  return { client, call };
}

describe('the tools', () => {
  const { client, call } = useServer('--site', 'https://example.org/', '--timeout', '3600');

  test('are listed with their arguments', async () => {
    const { tools } = await client.listTools();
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

  test('imports reach the files of the call, and never the disk', async () => {
    const spec = IMPORTING['specs/main.qnt'];
    const files = { '../lib/limits.qnt': IMPORTING['lib/limits.qnt'] };
    expect(await call('check_invariant', { spec, files })).toMatchObject({ all_hold: false });
    const onDisk = save({ 'limits.qnt': IMPORTING['lib/limits.qnt'] }).replace(/\.qnt$/, '');
    for (const name of ['check_invariant', 'validate_spec', 'share_link']) {
      expect(await call(name, { spec: spec.replace('../lib/limits', onDisk) })).toMatchObject({
        ...NO_VERDICT,
        message: expect.stringContaining('not among the files'),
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

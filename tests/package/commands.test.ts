import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { json, NATIVE, NODE, run, save } from '../cli/support/statewalk';
import { startServing } from './support/serving';
import { counter, ENDLESS, example, IMPORTING, unpack } from './support/specs';

const node = (args: string[], input = '') => run(args, { host: NODE, input });

test.each(['serve', 'share', 'mcp'])(
  '%s has help, and the native tool says where it is',
  async (name) => {
    expect((await run(['--help'], { host: NATIVE })).stdout).toMatch(
      new RegExp(`^  ${name} `, 'm'),
    );
    expect(await node([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Usage: statewalk ${name}`),
    });
    expect(await run([name], { host: NATIVE })).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('npm package'),
    });
  },
);

test('a check that moves to a worker keeps its standard input', async () => {
  const result = await json(['check', '-', '--timeout', '1'], { host: NODE, input: ENDLESS });
  expect(result).toMatchObject({ code: 3, stop: 'timeout', main: 'endless' });
});

describe('share', () => {
  test('packs the imports and the flags, and none of the folders above', async () => {
    const flags = ['--invariant', 'n < 2', '--max-steps=5', '--deadlock', '--note', '<b>"é"'];
    const { stdout, stderr } = await node(['share', save(IMPORTING), ...flags]);
    expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:8080\/#v1=[\w-]+\n$/);
    expect(stderr).toContain('statewalk serve');
    expect(unpack(stdout)).toEqual({
      files: IMPORTING,
      entry: 'specs/main.qnt',
      options: { invariant: ['n < 2'], 'max-steps': '5', deadlock: true },
      note: '<b>"é"',
    });
  });

  test("packs a JSON spec's trace in ITF's encoding, for the site that is named", async () => {
    const text = example('stuck_order.json');
    const { stdout: found } = await run(['check', '-', '--json'], { host: NATIVE, input: text });
    const flags = ['--trace', save({ 't.json': found }), '--site', 'https://example.org/a/#old'];
    const { stdout, stderr } = await node(['share', '-', ...flags], text);
    expect([stdout.split('#v1=')[0], stderr]).toEqual(['https://example.org/a/', '']);
    expect(unpack(stdout)).toMatchObject({
      files: { 'spec.json': text },
      trace: [
        { changed: { retries: { '#bigint': '0' } } },
        { label: 'pay' },
        { label: 'cancel_late' },
      ],
    });
  });

  test('keeps the loop of a lasso that a check found', async () => {
    const args = [save({ 'a.qnt': example('corridor.qnt') }), '--temporal', 'bothGetBy'];
    const found = await json(['check', ...args], { host: NATIVE });
    const { stdout } = await node(['share', ...args, '--trace', '-'], JSON.stringify(found));
    const { loop, counterexample } = found.temporal.bothGetBy;
    expect(unpack(stdout)).toMatchObject({
      loop: { index: loop },
      trace: { length: counterexample.length },
    });
  });

  test('reads UTF-16, and shares a spec that has an error with a warning', async () => {
    const text = counter('val é = 1 +');
    const path = save({ 'a.qnt': Buffer.from(`\ufeff${text}`, 'utf16le') });
    const { stdout, stderr } = await node(['share', path]);
    expect(unpack(stdout).files).toEqual({ 'a.qnt': text });
    expect(stderr).toContain('warning: the spec has an error');
  });

  const good = () => save({ 'a.qnt': counter() });
  test.each([
    ['a missing file', () => ['nowhere.qnt'], 'no such file'],
    ['a missing import', () => [save({ 'a.qnt': IMPORTING['specs/main.qnt'] })], 'limits.qnt'],
    ['an unknown flag', () => [good(), '--invarient', 'x'], '--invarient'],
    ['a bad value', () => [good(), '--max-steps', 'many'], 'whole number'],
    ['a site that is none', () => [good(), '--site', 'example.org'], 'no web address'],
    ['a long note', () => [good(), '--note', 'x'.repeat(2001)], 'note is too long'],
    ['a false trace', () => [good(), '--trace', save({ t: '[{"state":{"n":2}}]' })], 'state 0'],
  ])('refuses %s', async (_, args, message) => {
    expect(await node(['share', ...args()])).toEqual({
      code: 4,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('serve', () => {
  let server: Awaited<ReturnType<typeof startServing>>;
  beforeAll(async () => {
    server = await startServing(NODE);
  });
  afterAll(() => server.stop());

  // `fetch` would tidy the path before sending it.
  const statusOf = (path: string) =>
    new Promise((resolve) =>
      get(server.url, { path }, (reply) => resolve(reply.resume().statusCode)),
    );

  test('listens on loopback, and gives the site and nothing else', async () => {
    expect(new URL(server.url).hostname).toBe('127.0.0.1');
    expect(await (await fetch(`${server.url}?x`)).text()).toContain('Content-Security-Policy');
    expect(await statusOf('/examples/paxos.qnt')).toBe(200);
    for (const path of ['/../package.json', '/%2e%2e/package.json', '/assets', '/%']) {
      expect(await statusOf(path), path).toBe(404);
    }
    expect((await fetch(server.url, { method: 'POST' })).status).toBe(405);
  });

  test('refuses a port that is taken or is none, and an empty host', async () => {
    for (const flag of [`--port=${new URL(server.url).port}`, '--port=65536', '--host=']) {
      expect(await node(['serve', flag])).toMatchObject({
        code: 4,
        stderr: expect.stringContaining('hint:'),
      });
    }
  });
});

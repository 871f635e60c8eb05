import { get } from 'node:http';
import { dirname } from 'node:path';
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
    const { stdout, stderr } = await node(['share', save({ ...IMPORTING, '.git': '' }), ...flags]);
    expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:8080\/#v1=[\w-]+\n$/);
    expect(stderr).toContain('statewalk serve');
    expect(stderr).toContain('the link holds specs/main.qnt, lib/limits.qnt and the note');
    expect(unpack(stdout)).toEqual({
      standalone: true,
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
    expect([stdout.split('#v1=')[0], stderr]).toEqual([
      'https://example.org/a/',
      'note: the link holds spec.json and a trace of 3 states\n',
    ]);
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

  /** In a folder with those specs, runs the preparation, and then shares `entry`. */
  const shareAfter = (preparation: string, entry: string, ...flags: string[]) => {
    const folder = dirname(dirname(save(IMPORTING)));
    const host = ['sh', '-c', `cd "$0"; ${preparation}; "$@"`, folder, ...NODE];
    return run(['share', entry, ...flags], { host, input: IMPORTING['specs/main.qnt'] });
  };

  test.each([
    [':', 'specs/main.qnt'],
    ['mkdir .git; cd specs', 'main.qnt'],
    ['mkdir .git; cd specs', '-'],
    ['mkdir work; mv lib specs work; ln -s work alias; cd alias', 'specs/main.qnt'],
    ['mkdir work; mv lib specs work; ln -s work alias; cd work', '../alias/specs/main.qnt'],
  ])('after `%s`, packs what %s imports', async (preparation, entry) => {
    const { stdout } = await shareAfter(preparation, entry);
    expect(Object.values(unpack(stdout).files)).toEqual(Object.values(IMPORTING));
  });

  test.each([
    ['cd specs', 'main.qnt', 'outside the project'],
    ['cd specs', '-', 'outside the project'],
    ['mkdir specs/.git', 'specs/main.qnt', 'outside the project'],
    ['mv lib kept; ln -s kept lib', 'specs/main.qnt', 'through the symbolic link'],
    ['mv lib/limits.qnt kept; ln -s ../kept lib/limits.qnt', 'specs/main.qnt', 'symbolic link'],
    ['mkdir .git work; cd work; mkdir .git; ln -s .. up', 'up/specs/main.qnt', 'leads out of'],
  ])('after `%s`, packs what %s imports only if allowed', async (preparation, entry, reason) => {
    expect(await shareAfter(preparation, entry)).toEqual({
      code: 4,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`${reason}.*--allow-outside-imports`, 's')),
    });
    const { stdout } = await shareAfter(preparation, entry, '--allow-outside-imports');
    expect(Object.values(unpack(stdout).files)).toEqual(Object.values(IMPORTING));
  });

  const good = () => save({ 'a.qnt': counter() });
  test.each([
    ['a missing file', () => ['nowhere.qnt'], 'no such file'],
    ['a missing import', () => [save({ 'a.qnt': IMPORTING['specs/main.qnt'] })], 'limits.qnt'],
    ['bytes that are no text', () => [save({ 'a.qnt': Buffer.from([0xe9, 32]) })], 'UTF-8'],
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

// Installs the package into an empty project, and uses it there. The install from git builds
// everything anew, so it runs only under `npm run test:git-install`.

import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, WIDE } from '../browser/support/browser';
import { Tab } from '../browser/support/tab';
import { ROOT, run, save } from '../cli/support/statewalk';
import { startServing } from './support/serving';
import { example, unbounded } from './support/specs';

const INSTALL_MILLISECONDS = 20 * 60_000;

const CONSUMER = `import { assertProved, check, type Progress } from 'statewalk';
const result = await check('unbounded.qnt', { onProgress: (progress: Progress) => progress.states });
assertProved(result);
console.log(result.verdict satisfies 'PROVED', result.engine);
// @ts-expect-error
export const mistyped = () => check('a.qnt', { invarient: 'x' });
`;

async function execute(cwd: string, command: string, ...args: string[]): Promise<string> {
  // The test runner's NODE_ENV would build the page's development variant.
  const env = { ...process.env, NODE_ENV: undefined };
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

async function fromTarball(project: string): Promise<string[]> {
  await execute(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', project);
  const tarball = readdirSync(project).find((name) => name.endsWith('.tgz'));
  // With no scripts, no compiler can have run.
  return [`./${tarball}`, '--ignore-scripts'];
}

/** What is committed, and not the work tree. */
async function fromGit(): Promise<string[]> {
  const commit = await execute(ROOT, 'git', 'rev-parse', 'HEAD');
  return [`git+${pathToFileURL(ROOT)}#${commit.trim()}`, '--allow-git=root'];
}

const [origin, prepare] = process.env.GIT_INSTALL ? ['git', fromGit] : ['a tarball', fromTarball];

describe(`installed from ${origin}`, () => {
  const project = dirname(
    save({
      'package.json': '{ "private": true, "type": "module" }',
      'bug.qnt': example('lost_update.qnt'),
      'unbounded.qnt': unbounded('n >= 0'),
      'consumer.ts': CONSUMER,
    }),
  );
  const host = [join(project, 'node_modules/.bin/statewalk')];
  const spec = join(project, 'bug.qnt');

  beforeAll(async () => {
    const quietly = ['--prefer-offline', '--no-audit', '--no-fund'];
    await execute(project, 'npm', 'install', ...(await prepare(project)), ...quietly);
  }, INSTALL_MILLISECONDS);

  test('it holds no sources, and no second Z3', () => {
    const files = readdirSync(join(project, 'node_modules/statewalk'), { recursive: true });
    expect(files).toContain('build/node/engine.wasm');
    expect(files.filter((file) => /z3.*\.wasm$|\.c$|^tests/.test(String(file)))).toEqual([]);
  });

  test('its API has types, and finds the solver', async () => {
    const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023'];
    await execute(project, join(ROOT, 'node_modules/.bin/tsc'), 'consumer.ts', ...flags);
    expect(await execute(project, process.execPath, 'consumer.js')).toBe('PROVED symbolic\n');
  });

  test('its MCP server answers', async () => {
    const client = new Client({ name: 'tests', version: '1' });
    await client.connect(new StdioClientTransport({ command: host[0], args: ['mcp'] }));
    onTestFinished(() => client.close());
    expect(JSON.stringify(await client.callTool({ name: 'spec_help' }))).toContain('REFUTED');
  });

  test('it checks a spec, and serves a page that replays the link to its bug', async () => {
    const found = await run(['check', spec, '--json'], { host });
    expect(found.code).toBe(2);
    const trace = join(project, 'trace.json');
    writeFileSync(trace, found.stdout);

    const server = await startServing(host);
    onTestFinished(server.stop);
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const context = await browser.newContext({ ...WIDE, serviceWorkers: 'block' });
    context.setDefaultTimeout(90_000);
    const open = async (...args: string[]) => {
      const tab = new Tab(await context.newPage());
      await tab.page.goto((await run(['share', ...args, '--site', server.url], { host })).stdout);
      return tab;
    };

    const bug = await open(spec, '--trace', trace);
    await bug.verdict('REFUTED');
    expect(await bug.stepTexts()).toHaveLength(5);
    await bug.page.close();

    // Only the solver can prove this, and the server has it from the dependency.
    await (await open(join(project, 'unbounded.qnt'))).verdict('PROVED');
  });
});

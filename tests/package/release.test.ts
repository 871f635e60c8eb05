// The Action takes its engine from a release, here a local stand-in, or else compiles it.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { version } from '../../package.json';
import { ROOT, run, save } from '../cli/support/statewalk';

const SOURCES = ['.ci', 'engine', 'wasm', 'public/examples', 'Makefile', 'tsconfig.base.json'];
const release = dirname(save({ '.keep': '' }));

/** Under /whole it serves the release; under /damaged, one with another package. */
const server = createServer(({ url = '' }, reply) => {
  const [, repository, ...rest] = url.split('/');
  const name = basename(url);
  const isKnown = rest.join('/') === `releases/download/v${version}/${name}`;
  if (repository === 'none' || !isKnown) return reply.writeHead(404).end();
  const isDamaged = repository === 'damaged' && name.endsWith('.tgz');
  return reply.end(Buffer.concat([readFileSync(join(release, name)), Buffer.alloc(+isDamaged)]));
});

beforeAll(async () => {
  for (const part of ['native', 'package', 'sums']) {
    execFileSync(join(ROOT, '.ci/release-files'), [part, release]);
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => server.close());

/** In a copy of the sources, where the compiler and npm only say that they were called. */
async function install(repository: string, ref: string, edited?: string) {
  const says = (name: string) => `#!/bin/sh\necho "${name} $1"\n`;
  const folder = dirname(save({ 'build.sh': says('build.sh'), npm: says('npm') }));
  for (const name of ['build.sh', 'npm']) chmodSync(join(folder, name), 0o755);
  for (const name of [...SOURCES, 'package.json', 'package-lock.json']) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  if (edited) appendFileSync(join(folder, edited), '\n');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${repository}`;
  const { code, stdout } = await run([repository && address, ref], {
    host: [
      'env',
      `PATH=${folder}:${process.env.PATH}`,
      'no_proxy=127.0.0.1',
      join(folder, '.ci/install-action'),
    ],
  });
  return { code, stdout, built: join(folder, 'build/node') };
}

test('the Action runs the package of a release that has its sources', async () => {
  const { code, stdout, built } = await install('whole', 'main');
  expect([code, stdout]).toEqual([0, `Using the package of release v${version}.\nnpm ci\n`]);
  expect(existsSync(join(built, 'action.js'))).toBe(true);
  const host = [process.execPath, join(built, 'cli.js')];
  expect(await run(['eval', '6 * 7'], { host })).toMatchObject({ code: 0, stdout: '42\n' });
});

test.each([
  ['there is no release', 'none', 'main', undefined],
  ['the package is damaged', 'damaged', 'main', undefined],
  ['the sources are newer', 'whole', 'main', 'engine/statewalk.h'],
  ['a commit is pinned', 'whole', 'a'.repeat(40), undefined],
  ['it is in the workspace', '', '', undefined],
])('the Action compiles if %s', async (_, repository, ref, edited) => {
  const { code, stdout, built } = await install(repository, ref, edited);
  expect([code, existsSync(built)]).toEqual([0, false]);
  expect(stdout).toMatch(/\nbuild\.sh wasm\nnpm prune\n$/);
});

test("the release's native tool runs", async () => {
  const archive = readdirSync(release).find((name) => name.endsWith('.tar.gz')) ?? '';
  const folder = dirname(save({ '.keep': '' }));
  execFileSync('tar', ['-xzf', join(release, archive), '-C', folder]);
  expect((await run(['--version'], { host: [join(folder, 'statewalk')] })).stdout).toBe(
    `${version}\n`,
  );
  expect(readFileSync(join(release, 'SHA256SUMS'), 'utf8')).toContain(archive);
});

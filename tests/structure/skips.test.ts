// A run names what it skips, and fails if a skip has no reason.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/sources';

function runTests(body: string) {
  const folder = mkdtempSync(join(tmpdir(), 'statewalk-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = {
    'vitest.config.mjs': `import { SkipReporter } from '${ROOT}tests/support/skip-reporter.ts';
      export default { test: { globals: true, reporters: [new SkipReporter()] } };`,
    'a.test.ts': `import { needs } from '${ROOT}tests/support/needs.ts';
      test('runs', () => expect(1).toBe(1));
      ${body}`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const env = { ...process.env, TLC: '' };
  const vitest = join(ROOT, 'node_modules/.bin/vitest');
  return spawnSync(vitest, ['run'], { cwd: folder, env, encoding: 'utf8' });
}

test('a suite or a test whose need is not met is named, and the run passes', () => {
  const { status, stdout } = runTests(`describe('peer', needs('tlc'), () => test('a', () => {}));
    test.for([1])('case %i', needs('tlc'), () => {});`);
  expect([status, stdout]).toEqual([
    0,
    ['peer', 'case 1']
      .map((name) => `Skipped, because TLC is not set to a command: a.test.ts > ${name}\n`)
      .join(''),
  ]);
});

test('every other way to skip fails the run', () => {
  const { status, stderr } = runTests(`test.skip('marked', () => {});
    test.todo('planned');
    test('late', ({ skip }) => skip());
    describe.runIf(false)('suite', () => test('inner', () => {}));
    describe.skip('empty', () => {});`);
  const named = [...stderr.matchAll(/a\.test\.ts > (.*)/g)].map(([, name]) => name);
  expect([status, named]).toEqual([1, ['marked', 'planned', 'late', 'suite > inner', 'empty']]);
});

// --watch checks again on each save, in both hosts.

import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { NODE, run, SANITIZED, save } from './support/statewalk';

const MAIN = `module main {
  import size.* from "size"
  var x: int
  action init = x' = 0
  action step = x' = (x + 1) % N
  invariant calm = not(SLOW) or 1.to(10^9).forall(i => 1.to(10^9).forall(j => i + j > 0 - x))
}`;
const size = (n, isSlow = false) => `module size { pure val N = ${n}  pure val SLOW = ${isSlow} }`;
const checks = (keys) => JSON.stringify({ checks: [{ name: 'a', file: 'main.qnt', ...keys }] });

test.concurrent.for([
  ['native', SANITIZED],
  ['Node', NODE],
])('the %s host sees every kind of save, and drops a check under way', async ([, host]) => {
  const path = save({ 'statewalk.json': checks({}), 'main.qnt': MAIN, 'size.qnt': size(2) });
  const imported = join(dirname(path), 'size.qnt');
  const saveByRename = (text) => {
    writeFileSync(`${imported}~`, text);
    renameSync(`${imported}~`, imported);
  };
  // Each follows one result.
  const deeds = [
    () => writeFileSync(imported, size(3)),
    () => saveByRename(size(4)),
    () => rmSync(imported),
    (child) => {
      saveByRename(size(5, true));
      child.stderr.once('data', () => setTimeout(saveByRename, 500, size(6)));
    },
    () => writeFileSync(path, checks({ expect: 'REFUTED' })),
    (child) => child.kill('SIGINT'),
  ];
  const started = (child) =>
    child.stderr.on('data', (text) => text.includes('Waiting') && deeds.shift()(child));
  const { code, stdout } = await run(['check', path, '--watch', '--json'], { host, started });
  const results = stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text).checks[0]);
  expect(results.map(({ verdict, result }) => result.reachable_states ?? verdict)).toEqual([
    2,
    3,
    4,
    'BAD_SPEC',
    6,
    6,
  ]);
  expect(code).toBe(2);
});

test('--watch refuses standard input', async () => {
  const { code, stderr } = await run(['check', '-', '--watch']);
  expect([code, stderr.includes('cannot watch standard input')]).toEqual([4, true]);
});

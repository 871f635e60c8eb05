// SIGTERM ends a check as Ctrl-C does.

import { expect, test } from 'vitest';
import { json, NODE, SANITIZED } from './support/statewalk.ts';

const ENDLESS = `module m { var x: int  action init = x' = 0  action step = x' = x + 1
  invariant slow = x < 9 or 1.to(10^9).forall(i => 1.to(10^9).forall(j => i + j > 0 - x)) }`;

test.for([
  ['native', SANITIZED],
  ['Node', NODE],
])('the %s host prints its result after SIGTERM, even sent twice', async ([, host]) => {
  const terminate = (child) => {
    child.kill('SIGTERM');
    setImmediate(() => child.kill('SIGTERM'));
  };
  const started = (child) => child.stdin.on('close', () => setTimeout(terminate, 2000, child));
  // More than a pipe holds, so the write ends only once the host is reading.
  const input = ENDLESS + ' '.repeat(1 << 20);
  expect(await json(['check', '-'], { host, input, started })).toMatchObject({
    code: 3,
    verdict: 'UNDETERMINED',
    stop: 'cancelled',
  });
});

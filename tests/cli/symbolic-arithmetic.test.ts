// Z3's two kinds of arithmetic take turns at a non-linear question.

import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { json, NODE, SANITIZED, save, spec } from './support/statewalk.ts';

/** Checks a claim about any three integers that meet the condition. `asked` lists each turn. */
async function claim(condition, claimed, host) {
  const script = save({ 'asked.smt': '' });
  const file = spec(`var ok: bool
    action init = nondet a = Int.oneOf() nondet b = Int.oneOf() nondet c = Int.oneOf()
      all { ${condition}, ok' = (${claimed}) }
    action step = ok' = ok
    invariant claim = ok`);
  const { verdict } = await json(['check', file, '--engine=symbolic', '--out-smt', script], {
    host,
  });
  const settings = readFileSync(script, 'utf8').matchAll(/:(smt.arith.solver \d|rlimit [1-9]\d*)/g);
  return { verdict, asked: [...settings].map(([, setting]) => setting.replace('smt.arith.', '')) };
}

test.for([
  ['native', SANITIZED],
  ['Node', NODE],
])('the %s host answers what only one of the two can', async ([, host]) => {
  const positive = 'a > 0 and b > 0 and c > 0';
  // The older arithmetic does not end on this.
  expect((await claim(positive, 'a / c + b / c <= (a + b) / c', host)).verdict).toBe('PROVED');
  // Nor does the default one of Z3 4.8 on this.
  expect((await claim('true', 'a * a * a + b * b * b != 1729', host)).verdict).toBe('REFUTED');
});

test('a linear question has no turns', async () => {
  expect(await claim('a > 0', '3 * a / 2 != 300', SANITIZED)).toEqual({
    verdict: 'REFUTED',
    asked: ['solver 2'],
  });
});

test('the turns grow, and end if neither ever knows', async () => {
  const solver = save({
    z3: `#!/bin/sh
      while read -r line; do
        case $line in
        "(check-sat)") echo unknown ;;
        "(echo"*) echo "$line" | cut -d '"' -f 2 ;;
        esac
      done`,
  });
  chmodSync(solver, 0o755);
  const host = ['env', `STATEWALK_Z3=${solver}`, ...SANITIZED];
  const { verdict, asked } = await claim('a * b == 35', 'a != 5', host);
  expect([verdict, asked.slice(0, 8).join(' '), asked.at(-1)]).toEqual([
    'UNDETERMINED',
    'solver 2 rlimit 8000000 solver 6 rlimit 1000000 solver 2 rlimit 32000000 solver 6 rlimit 4000000',
    'solver 2',
  ]);
});

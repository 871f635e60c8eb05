// A verdict survives a value that is too large to write out.

import { expect, test } from 'vitest';
import { check, json, run, spec } from './support/statewalk.ts';

test('a value that shares its parts is named in brief', async () => {
  const levels = Array.from(
    { length: 60 },
    (_, i) => `def a${i + 1}(n) = { val b = a${i}(n); [b, b] }`,
  );
  const file = spec(`def a0(n) = n\n${levels.join('\n')}
    var x: ${'List['.repeat(60)}int${']'.repeat(60)}
    action init = x' = a60(0)
    action step = x' = a60(1)
    invariant same = x == a60(0)`);
  const result = await json(['check', file]);
  expect(result.verdict).toBe('REFUTED');
  expect(result.invariants.same.counterexample[1].state.x['#unserializable']).toMatch(/^\[\[\[/);
  const { code, stdout } = await run(['check', file]);
  expect(code).toBe(2);
  expect(stdout).toMatch(/x: \[{60}0, 0\].*\.\.\. -> \[{60}1, 1\]/);
});

test('so is a small set with a vast member', async () => {
  const result = await check(`var x: int  action init = x' = 0  action step = x' = x
    invariant total = Map(x -> 1).in(0.to(2^26).setOfMaps(Set(1)))`);
  expect(result.verdict).toBe('REFUTED');
});

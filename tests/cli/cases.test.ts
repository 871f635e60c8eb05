// Recorded cases: expressions with official Quint's values, specs that it rejects, and specs on
// which a careless checker gives a wrong verdict. The last are model-labelled; each says why.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { json, ROOT, spec } from './support/statewalk.ts';

const CASES = join(ROOT, 'tests/cli/cases');
const load = (path) => JSON.parse(readFileSync(join(CASES, path), 'utf8'));

function inOneOrder(value) {
  return JSON.parse(JSON.stringify(value), (key, item) =>
    key === '#set' || key === '#map'
      ? item.map((member) => JSON.stringify(member)).sort()
      : sortedKeys(item),
  );
}

function sortedKeys(item) {
  return item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort()) : item;
}

describe.concurrent('expressions', () => {
  test.for(load('expressions.json'))('$expr', async ({ defs = '', expr, value, error }) => {
    const file = spec(`${defs}\nval result = ${expr}`);
    const result = await json(['eval', 'result', '--file', file]);
    expect(result.code).toBe(error ? 4 : 0);
    if (error) expect(result.errors[0].code).toMatch(/^QNT5/);
    else expect(inOneOrder(result.value)).toEqual(inOneOrder(value));

    // The same value, through the fast evaluator and the store.
    const machine = spec(`${defs}\nvar x: a\naction init = x' = (${expr})\naction step = x' = x`);
    const searched = await json(['check', machine, '--invariant', 'false']);
    if (error) expect([searched.code, searched.errors[0].code]).toEqual([4, result.errors[0].code]);
    else expect(searched.invariants.false.counterexample[0].state.x).toEqual(result.value);
  });
});

describe.concurrent('rejected specs', () => {
  test.for(load('rejects/expected.json'))('$file', async ({ file, code }) => {
    const result = await json(['validate', join(CASES, 'rejects', file)]);
    expect(result).toMatchObject({ code: 4, verdict: 'BAD_SPEC' });
    expect(result.errors[0].line).toBeGreaterThan(0);
    expect(result.errors[0].hint).toBeTruthy();
    if (code !== 'QNT000') expect(result.errors.map((error) => error.code)).toContain(code);
  });
});

describe.concurrent.for([[[]], [['--no-optimise']]])('pitfalls %j', ([flags]) => {
  test.for(load('pitfalls/expected.json'))('$file', async (want) => {
    const result = await json([
      'check',
      join(CASES, 'pitfalls', want.file),
      '--invariant',
      want.invariant,
      ...flags,
    ]);
    expect(result.verdict).toBe(
      { holds: 'PROVED', open: 'UNDETERMINED', violated: 'REFUTED', error: 'BAD_SPEC' }[
        want.outcome
      ],
    );
    if (want.reachable_states) expect(result.reachable_states).toBe(want.reachable_states);
    if (want.outcome === 'open') expect(result.invariants[want.invariant].holds).toBe(true);
    if (want.outcome === 'violated')
      expect(result.invariants[want.invariant].counterexample).toHaveLength(want.steps + 1);
    if (want.warns) expect(result.warnings.join()).toContain(want.warns);
  });
});

// The encoding of every operator against the plain evaluator, on all of 72 inputs at once: it has a
// value just where that has one, and the same. SYMBOLIC_TERMS asks for more random expressions.

import { expect, test } from 'vitest';
import { DECLARATIONS, randomTerms } from './random/terms.ts';
import { isEncoded } from './support/agreement.ts';
import { json, NATIVE, SANITIZED, spec } from './support/statewalk.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SYMBOLIC_TERMS = Number(process.env.SYMBOLIC_TERMS ?? 90);
const TERMS_PER_SPEC = 3;

// To the encoder `a` and `b` are any integers, `c` is one of three cases, and `d` has an interval.
const machine = (terms) => `${DECLARATIONS}
  var point: (int, int, int, int)
  var term: int
  pure val POINTS = tuples(Set(-3, 0, 1, 2), Set(-1, 0, 2), 0.to(2), Set(-1, 3))
  action listed = { nondet p = POINTS.oneOf(); nondet t = 0.to(${terms.length - 1}).oneOf(); all { point' = p, term' = t } }
  action unlisted = { nondet p = tuples(Int, Int, 0.to(2), (-1).to(30)).oneOf(); all { point' = p, term' = 0 } }
  ${terms.map((term, i) => `pure def f${i}(p) = { val (a, b, c, d) = p; ${term} }`).join('\n')}
  action step = all { ${terms.map((_, i) => `term != ${i} or f${i}(point) == f${i}(point)`)}, point' = point, term' = term }`;

/** For each term, the points where it has a value, in Quint. */
async function domainsOf(terms) {
  const args = ['graph', spec(machine(terms)), '--init', 'listed', '--max-nodes', 1000];
  const { nodes, error } = await json(args, { host: NATIVE });
  expect(error).toBeUndefined();
  return terms.map((_, i) =>
    nodes
      .filter(({ state, expanded }) => expanded && state.term['#bigint'] === `${i}`)
      .map(({ state }) => `(${state.point['#tup'].map((n) => n['#bigint'])})`),
  );
}

const claims = (domain, i) => `
  pure val TABLE${i} = Set(${domain}).mapBy(p => f${i}(p))
  invariant same${i} = point.in(TABLE${i}.keys()) implies f${i}(point) == TABLE${i}.get(point)
  observation lax${i} = not(point.in(TABLE${i}.keys())) and f${i}(point) == f${i}(point)`;

test('random expressions are encoded as they are evaluated', { timeout: 0 }, async () => {
  const counts = { compared: 0, partial: 0 };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SYMBOLIC_TERMS / TERMS_PER_SPEC; seed++) {
    const terms = randomTerms(seed, TERMS_PER_SPEC);
    const domains = await domainsOf(terms);
    const file = spec(machine(terms) + domains.map(claims).join(''));
    const args = [
      'check',
      file,
      '--init',
      'unlisted',
      '--step',
      'unlisted',
      '--engine',
      'symbolic',
    ];
    args.push('--state-constraints', 'point.in(POINTS)', '--max-steps', 0, '--timeout', 5);
    if (seed % 3 === 0) args.push('--no-optimise');
    const result = await json(args, { host: seed % 5 ? NATIVE : SANITIZED });
    const which = `seed ${seed}: ${result.error ?? result.incomplete_reason}\n${terms.join('\n')}`;
    expect.soft(result.verdict, which).toBe('UNDETERMINED');
    if (!isEncoded(result) || result.stop === 'timeout' || !result.ok) continue;
    expect.soft(result.stop, which).toBe('max-steps');
    counts.compared += terms.length;
    counts.partial += domains.filter(({ length }) => length > 0 && length < 72).length;
  }
  if (process.env.SYMBOLIC_TERMS) console.log(counts);
  expect(counts.compared / SYMBOLIC_TERMS).toBeGreaterThan(0.7);
  expect(counts.partial / SYMBOLIC_TERMS).toBeGreaterThan(0.1);
});

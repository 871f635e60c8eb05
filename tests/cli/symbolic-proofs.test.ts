// Claims that are all but true, which induction must not prove. Most false claims are far from
// inductive, and would hide a lost step or a shape that is too small. INDUCTION_SPECS asks for more.

import { expect, test } from 'vitest';
import { filesOf, wideSpec } from './random/wide-spec.ts';
import { json, NATIVE, SANITIZED, save } from './support/statewalk.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const INDUCTION_SPECS = Number(process.env.INDUCTION_SPECS ?? 20);
const MOST_STATES = 30;
const DEEPEST_INDUCTION = 3;

/** A value of a result, in Quint. */
function spelled(value) {
  const all = (items) => items.map(spelled).join(', ');
  if (typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${all(value)}]`;
  if ('#bigint' in value) return `(${value['#bigint']})`;
  if ('#tup' in value) return `(${all(value['#tup'])})`;
  if ('#set' in value) return `Set(${all(value['#set'])})`;
  if ('#map' in value) return `Map(${value['#map'].map((pair) => `(${all(pair)})`)})`;
  if ('tag' in value) return `variant("${value.tag}", ${spelled(value.value)})`;
  return `{ ${Object.entries(value).map(([name, field]) => `${name}: ${spelled(field)}`)} }`;
}

const isState = (state) =>
  `and { ${Object.entries(state).map(([name, value]) => `${name.split('::').at(-1)} == ${spelled(value)}`)} }`;
const isAmong = (nodes) => `or { ${nodes.map(({ state }) => isState(state))} }`;

/** The arguments for one instance of the machine, with more declarations in it. */
function machine(seed, ...more) {
  const { declarations, instances } = wideSpec(seed);
  const files = filesOf({
    declarations: [...declarations, ...more],
    instances: [{ ...instances[0], form: 'unqualified' }],
    inLockstep: false,
  });
  return [save(files), '--max-memory', 256, '--timeout', 3];
}

test('a state that a run reaches is never proved out of reach', { timeout: 0 }, async () => {
  const counts = { specs: 0, closed: 0, provedClosed: 0 };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + INDUCTION_SPECS; seed++) {
    const graph = ['graph', ...machine(seed), '--max-nodes', MOST_STATES];
    const { nodes = [], complete } = await json(graph, { host: NATIVE });
    const last = nodes.at(-1);
    if (!(last?.depth > 0) || JSON.stringify(nodes).includes('#unserializable')) continue;
    const args = machine(
      seed,
      `val missed = not(${isState(last.state)})`,
      `val nearly = ${isAmong(nodes.slice(0, -1))}`,
      `val reached = ${isAmong(nodes)}`,
    );
    if (seed % 3 === 0) args.push('--no-optimise');
    const prove = async (...flags) => {
      const result = await json(['check', ...args, ...flags], {
        host: seed % 5 ? NATIVE : SANITIZED,
      });
      const which = `seed ${seed}, ${flags}: ${result.error ?? result.incomplete_reason}`;
      expect.soft(result.code, which).not.toBe(1);
      expect.soft(result.stop, which).not.toBe('solver');
      expect.soft(result.ok || result.trace !== undefined, which).toBe(true);
      return result;
    };
    const given = (claim) => prove('--inductive-invariant', claim, '--max-steps', 0);
    const steps = Math.min(last.depth - 1, DEEPEST_INDUCTION);
    for (const result of [
      await given(seed % 2 ? 'nearly' : 'missed'),
      await prove('--invariant', 'missed,nearly', '--engine', 'symbolic', '--max-steps', steps),
    ]) {
      const holding = Object.values(result.invariants ?? {}).map(({ holds }) => holds);
      expect.soft(holding, `seed ${seed}`).not.toContain(true);
    }
    counts.specs++;
    if (!complete) continue;
    const whole = await given('reached');
    expect.soft(whole.induction, `seed ${seed}`).toBeUndefined();
    counts.closed++;
    counts.provedClosed += Number(whole.verdict === 'PROVED');
  }
  if (process.env.INDUCTION_SPECS) console.log(counts);
  // With the one state more, many are proved.
  expect(counts.provedClosed / INDUCTION_SPECS).toBeGreaterThan(0.1);
});

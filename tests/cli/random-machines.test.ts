// Random JSON specs against a naive checker. RANDOM_MACHINES and FIRST_SEED ask for others.

import { expect, test } from 'vitest';
import { randomMachine } from './random/machine.ts';
import { applyRule, checkNaively, satisfies } from './support/naive-machine.ts';
import { json, NATIVE, SANITIZED } from './support/statewalk.ts';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const COUNT = Number(process.env.RANDOM_MACHINES ?? 500);
const seeds = Array.from({ length: COUNT }, (_, i) => FIRST_SEED + i);
const hostFor = (seed) => (seed % 10 === 0 ? SANITIZED : NATIVE);

const outcome = ({ holds, counterexample }) => ({
  holds,
  steps: counterexample ? counterexample.length - 1 : null,
});

/** Each state is exactly what a rule of that label makes of the one before, spelling included. */
function expectExecution(spec, trace) {
  expect(trace[0]).toMatchObject({ label: null, state: spec.initial });
  for (const [i, { label, state }] of trace.slice(1).entries()) {
    const rules = spec.transitions.filter((rule, n) => (rule.label ?? `t${n}`) === label);
    expect(rules.map((rule) => applyRule(trace[i].state, rule))).toContainEqual(state);
  }
}

test(`${COUNT} machines agree with a naive checker`, { timeout: 0 }, async () => {
  const verdicts = new Set();
  for (const seed of seeds) {
    const { spec, text, bound } = randomMachine(seed);
    const want = checkNaively(spec, bound);
    const args = ['check', '-', '--int-bound', bound];
    const got = await json(args, { input: text, host: hostFor(seed) });
    const about = `seed ${seed}`;
    verdicts.add(got.verdict);
    expect(got.verdict, about).toBe(want.verdict);
    if (!got.ok) {
      expect(got.errors[0].code, about).toBe('NOT_AN_INTEGER');
      expectExecution(spec, got.trace);
      continue;
    }
    expect(got.exhaustive, about).toBe(want.exhaustive);
    if (want.states) expect(got.reachable_states, about).toBe(want.states);
    if (spec.goal) expect(outcome(got.liveness), about).toEqual(want.goal);
    if (want.goal?.holds) expect(got.liveness.goal_states, about).toBe(want.goalStates);
    for (const [name, condition] of Object.entries(spec.invariants)) {
      const { counterexample } = got.invariants[name];
      expect(outcome(got.invariants[name]), about).toEqual(want.invariants[name]);
      if (!counterexample) continue;
      expectExecution(spec, counterexample);
      expect(satisfies(counterexample.at(-1).state, condition), about).toBe(false);
    }
  }
  expect(verdicts).toEqual(new Set(['PROVED', 'REFUTED', 'UNDETERMINED', 'BAD_SPEC']));
});

test('converted to Quint, they keep their verdicts and states', { timeout: 0 }, async () => {
  for (const seed of seeds.slice(0, COUNT / 4)) {
    const { spec, text, bound } = randomMachine(seed);
    const host = hostFor(seed);
    const want = checkNaively(spec, bound);
    const quint = await json(['convert', '-', '--int-bound', bound], { input: text, host });
    const flags = Object.entries(quint.options).flatMap(([flag, value]) => [`--${flag}`, value]);
    const got = await json(['check', '-', '--exhaustive', ...flags], { input: quint.text, host });
    expect(got.verdict, `seed ${seed}: ${got.error}`).toBe(want.verdict);
    if (want.states) expect(got.reachable_states, `seed ${seed}`).toBe(want.states);
    if (!got.ok) expect(got.errors[0].code, `seed ${seed}`).toBe('QNT508');
  }
});

// Random JSON state machines, with at most a few thousand states inside their bound on integers.

import { Dice } from './dice.ts';

const WORDS = ['a', 'b', 'lock', 'n', 'phase'];
const AWKWARD = ['', 'a b', 'a-b', 'a_b', '2nd', 'état', 'if', 'init', 'timeout', 'Next', '"<&>\n'];
// No string spells a number or `null`, since a test for one would count as a slip.
const TEXTS = ['idle', 'busy', '', '1st', 'nil', 'q"', 'q%22', 'x\0y', '😀'];
const MIXED = [null, true, false, 0, 1, 2, -1, 0.5, -2.25, 'idle', '1st', 'half'];

/** What a field is set to and compared with, and how often an update of it counts instead. */
function randomKind(dice, bound, integersOnly) {
  const integers = (most) => Array.from({ length: most + 2 }, (_, i) => i - 1);
  const kinds = [
    { values: [false, true], counts: 0 },
    { values: integers(Math.min(bound, 2)), counts: 0 },
    { values: integers(Math.min(bound, 3)), counts: 0.5 },
    { values: [false, true, 0, 1], counts: 0.2 },
  ];
  if (integersOnly || dice.chance(0.6)) return dice.pick(kinds);
  return dice.pick([
    { values: dice.times(2, 4, () => dice.pick(TEXTS)), counts: 0.02 },
    { values: dice.times(2, 5, () => dice.pick(MIXED)), counts: 0.15 },
  ]);
}

// JSON.stringify cannot write 1.0, so such numbers pass through it as marked strings.
function spell(dice, spec) {
  const respell = (key, value) =>
    Number.isInteger(value) && key !== 'incr' && key !== 'decr' && dice.chance(0.1)
      ? `§${value}${dice.pick(['.0', 'e0'])}§`
      : value;
  return JSON.stringify(spec, respell, 1).replace(/"§(.*?)§"/g, '$1');
}

/**
 * Returns the spec, its `text`, and the `bound` to pass as `--int-bound`. With `integersOnly`, every
 * value is an integer or a Boolean.
 */
export function randomMachine(seed, { integersOnly = false } = {}) {
  const dice = new Dice(seed);
  const bound = 2 + dice.below(4);
  const names = dice.chance(0.3) ? AWKWARD : WORDS;
  const fields = [...new Set(dice.times(1, 5, () => dice.pick(names)))].slice(0, 4) as string[];
  const kinds = new Map(fields.map((field) => [field, randomKind(dice, bound, integersOnly)]));
  const literal = (field) => dice.pick(kinds.get(field).values);
  const probe = (field) =>
    dice.chance(0.08) ? dice.pick(integersOnly ? [0, 1, 2, true] : MIXED) : literal(field);
  const some = (least, most, make) =>
    Object.fromEntries(dice.times(least, most, () => dice.pick(fields)).map((f) => [f, make(f)]));

  function rule() {
    const when = some(dice.chance(0.85) ? 1 : 0, 2, probe);
    const set = some(1, 2, (field) => {
      if (!dice.chance(kinds.get(field).counts)) return literal(field);
      if (dice.chance(0.7)) when[field] = literal(field);
      return { [dice.pick(['incr', 'decr'])]: dice.pick([1, 1, 1, 2, 0, -1]) };
    });
    return { ...(dice.chance(0.8) && { label: dice.pick(names) }), when, set };
  }

  const condition = (requires) =>
    dice.chance(requires) ? { require: some(1, 2, probe) } : { forbid: some(2, 4, probe) };
  const hasGoal = dice.chance(0.3);
  const spec = {
    name: dice.pick(names),
    fields,
    initial: Object.fromEntries(fields.map((field) => [field, literal(field)])),
    transitions: dice.times(3, 14, rule),
    invariants: Object.fromEntries(
      dice.times(hasGoal ? 0 : 1, 2, () => [dice.pick(names), condition(0.05)]),
    ),
    ...(hasGoal && { goal: condition(0.6) }),
  };
  return { spec, bound, text: integersOnly ? JSON.stringify(spec, null, 1) : spell(dice, spec) };
}

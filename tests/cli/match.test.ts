// `test --match` chooses the tests that Quint does, which asks JavaScript's RegExp, or it refuses.

import { expect, test } from 'vitest';
import { Dice } from './random/dice.ts';
import { json, NODE, SANITIZED, spec } from './support/statewalk.ts';

const ROUNDS = Number(process.env.MATCH_ROUNDS ?? 40);

const namer = new Dice(1);
const word = () => namer.times(0, 4, () => namer.pick([...'aabbA1_'])).join('');
const name = () => `${namer.pick([...'abA'])}${word()}`;
const NAMES = [
  ...new Set(namer.times(90, 90, () => (namer.chance(0.3) ? `${name()}::${name()}` : name()))),
  'case2Test',
];
const SPEC = spec(NAMES.map((each) => `run ${each} = true`).join('\n'));

/** The names that were run, or undefined if the pattern is refused. */
async function chosen(pattern, host = SANITIZED, file = SPEC) {
  const { passed, errors } = await json(['test', file, `--match=${pattern}`], { host });
  if (errors?.[0].code === 'NO_TESTS') return [];
  if (errors) expect(errors[0].message).toContain('--match takes');
  return passed?.toSorted();
}

const wanted = (pattern) => NAMES.filter((each) => new RegExp(pattern).test(each)).sort();

const wereRead = new Set();

function randomPattern(dice: Dice, depth: number): string {
  const sets = ['\\d', '\\D', '\\w', '\\W', '\\s', '\\S'];
  const letters = [...'aabbA1_:', '\\:', '\\x61', '\\u0062', '\\t'];
  const member = () => dice.pick([...letters, ...sets, 'a-b', 'A-a', '0-9', '\\-', '$', '\\]']);
  const atom = () => {
    if (depth > 0 && dice.chance(0.35)) {
      return `(${dice.pick(['', '?:'])}${randomPattern(dice, depth - 1)})`;
    }
    if (dice.chance(0.8)) return dice.pick([...letters, ...letters, ...sets, '.', '.']);
    return `[${dice.pick(['', '^'])}${dice.times(0, 3, member).join('')}]`;
  };
  const term = () => {
    if (dice.chance(0.15)) return dice.pick(['^', '$', '\\b', '\\B']);
    if (depth > 0 && dice.chance(0.15)) {
      return `(?${dice.pick([...'=!'])}${randomPattern(dice, depth - 1)})`;
    }
    if (dice.chance(0.6)) return atom();
    const count = dice.pick([...'**++??', '{2}', '{0}', '{1,}', '{0,2}', '{2,3}']);
    return `${atom()}${count}${dice.pick(['', '', '?'])}`;
  };
  return dice.times(1, 2, () => dice.times(0, 3, term).join('')).join('|');
}

test.concurrent.for(Array.from({ length: ROUNDS }, (_, seed) => seed))(
  'random patterns choose what RegExp does, and damaged ones do so or are refused: seed %i',
  async (seed) => {
    const dice = new Dice(seed);
    for (let round = 0; round < 5; round++) {
      const [before, after] = [dice.pick(['', '^']), dice.pick(['', '$'])];
      const pattern = `${before}(?:${randomPattern(dice, 3)})${after}`;
      expect([pattern, await chosen(pattern)]).toEqual([pattern, wanted(pattern)]);
      const at = dice.below(pattern.length);
      const damage = dice.pick([...'()[]{}*?+\\|-^,1<k', '']);
      const damaged = pattern.slice(0, at) + damage + pattern.slice(at + dice.below(2));
      const names = await chosen(damaged);
      if (names) expect([damaged, names]).toEqual([damaged, wanted(damaged)]);
      wereRead.add(names !== undefined);
    }
  },
);

test('of those damaged patterns, some are read and some are refused', () => {
  expect(wereRead).toEqual(new Set([true, false]));
});

test.for([[SANITIZED], [NODE]])('every host reads \\d as a digit', async ([host]) => {
  expect(await chosen('case\\d', host)).toEqual(['case2Test']);
});

test('an empty pattern is the default', async () => {
  expect(await chosen('')).toEqual(['case2Test']);
});

test.for([
  ['[[:digit:]]', 'character 2, JavaScript has no POSIX classes'],
  ['a{,2}', 'a count is'],
  ['\\<a', 'no anchor'],
  ['(a)\\1', 'back-references'],
  ['(?<=a)b', 'look-behind'],
  ['(?i)a', 'flags'],
  ['\\Aa', '`\\A` is not supported'],
  ['*Test', 'nothing to repeat'],
  ['é', 'only ASCII'],
  ['((a{99}){99}){99}', 'too large'],
  [`${'('.repeat(51)}a${')'.repeat(51)}`, 'more than 50 deep'],
])('%s is refused', async ([pattern, reason]) => {
  expect(await json(['test', SPEC, `--match=${pattern}`])).toMatchObject({
    code: 4,
    error: expect.stringContaining(reason),
  });
});

test('the deepest pattern is matched, though backtracking would never end', async () => {
  const long = 'a'.repeat(200);
  const file = spec(`run ${long} = true\nrun ${long}b = true`);
  const pattern = `^${'('.repeat(50)}a${')+'.repeat(50)}$`;
  expect(await chosen(pattern, SANITIZED, file)).toEqual([long]);
});

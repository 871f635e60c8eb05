import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Bindings } from '../../wasm/results';
import { abridgeNumbers, asPowerOfTwo, formatCall, formatValue } from '../../wasm/shared/format';
import { sameValue } from '../../wasm/shared/itf';
import { diffStates, formatChange } from '../../web/values/diff';
import { formatPath, valueAt } from '../../web/values/paths';
import { anyValue, int, map, SEEDED, set, tuple, variant } from './support/values';

describe('formatting', () => {
  const value = map(['a', { tag: variant('Held', set(int(1))), rest: [tuple(true, 'two words')] }]);

  test('prints Quint source, or a plainer form', () => {
    expect(formatValue(value)).toBe(
      'Map("a" -> { tag: Held(Set(1)), rest: [(true, "two words")] })',
    );
    expect(formatValue(value, { plain: true })).toBe(
      '{a ↦ {tag: Held({1}), rest: [(true, "two words")]}}',
    );
  });

  test('keeps every digit of a large integer', () => {
    expect(formatValue(int(2n ** 256n))).toBe(String(2n ** 256n));
  });

  test('a limit gives a prefix of the whole text, and says that it is one', () => {
    const holds = fc.property(anyValue, fc.integer({ min: 2, max: 30 }), (any, limit) => {
      const whole = formatValue(any);
      const wholeCharacters = whole.slice(0, limit - 1).replace(/\p{Cs}/u, '');
      const expected = whole.length > limit ? `${wholeCharacters}…` : whole;
      expect(formatValue(any, { limit })).toBe(expected);
    });
    fc.assert(holds, SEEDED);
  });

  test('a call shows its arguments, or else its picks', () => {
    expect(formatCall({ label: 'pay', args: { who: 'ann' }, picks: { w: 'ann' } })).toBe(
      'pay(ann)',
    );
    expect(formatCall({ label: 'step', picks: { n: int(5) } })).toBe('step(n = 5)');
    expect(formatCall({ label: null })).toBe('init');
  });

  test('a path tells fields from keys', () => {
    const state = { procs: map(['p1', { pair: tuple(int(0), int(1)) }]) };
    expect(formatPath(['procs', 'p1', 'pair', int(1)], state)).toBe('procs[p1].pair._2');
  });
});

describe('diffing', () => {
  const changes = (before: Bindings, after: Bindings) =>
    diffStates(before, after).map((change) => formatChange(change, after));

  test('names the deepest part that changed', () => {
    const procs = (tmp: number) => ({ procs: map(['p1', { tmp: int(tmp), ok: true }]) });
    expect(changes(procs(0), procs(1))).toEqual(['procs[p1].tmp 0 → 1']);
  });

  test('sets and maps gain and lose members', () => {
    expect(
      changes({ s: set('a', 'b'), m: map() }, { s: set('b', 'c'), m: map(['k', true]) }),
    ).toEqual(['s + c', 's − a', 'm + k ↦ true']);
  });

  test('popping a queue is one change', () => {
    expect(changes({ q: ['a', 'b', 'c'] }, { q: ['b', 'c'] })).toEqual(['q − a']);
  });

  test('a variant with another tag is replaced whole', () => {
    expect(changes({ v: variant('A', int(1)) }, { v: variant('B', int(1)) })).toEqual([
      'v A(1) → B(1)',
    ]);
  });

  test('finds a change exactly when the values differ, and each new part is where it says', () => {
    let located = 0;
    const holds = fc.property(anyValue, anyValue, (before, after) => {
      const found = diffStates({ v: before }, { v: after });
      expect(found.length === 0).toBe(sameValue(before, after));
      for (const change of found.filter((each) => each.after !== undefined)) {
        expect(valueAt({ v: after }, change.path)).toEqual(change.after);
        located++;
      }
    });
    fc.assert(holds, { ...SEEDED, numRuns: 1000 });
    expect(located).toBeGreaterThan(500);
  });
});

test('a long number near a power of two is written exactly, in few words', () => {
  const word = 2n ** 256n;
  expect(
    [word, word - 1n, word + 1000n, word / 3n, 1024n].map((n) => asPowerOfTwo(String(n))),
  ).toEqual(['2^256', '2^256 - 1', '2^256 + 1000', undefined, undefined]);
  expect(abridgeNumbers(`is ${word - 1n}, not -${word - 1n} or "${word}"`)).toBe(
    `is 2^256 - 1, not -${word - 1n} or "${word}"`,
  );
});

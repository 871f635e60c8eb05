import fc from 'fast-check';
import type { ItfValue } from '../../../wasm/results';
import { int, valueKey } from '../../../wasm/shared/itf';

export { int };

export const SEEDED = { seed: 20_240_229, numRuns: 200 };

export const set = (...members: ItfValue[]): ItfValue => ({ '#set': members });
export const tuple = (...items: ItfValue[]): ItfValue => ({ '#tup': items });
export const map = (...entries: [ItfValue, ItfValue][]): ItfValue => ({ '#map': entries });
export const variant = (tag: string, value = tuple()): ItfValue => ({ tag, value });

/** The engine prints members in one order, whatever order they were added in. */
function canonical<T>(items: T[], keyOf: (item: T) => ItfValue): T[] {
  const unique = new Map(items.map((item) => [valueKey(keyOf(item)), item]));
  return [...unique].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}

const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 4 });

/** Small values, so that two of them often share parts. */
export const anyValue = fc.letrec<{ value: ItfValue }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.integer({ min: -1, max: 2 }).map(int),
    fc.boolean(),
    fc.constantFrom('a', 'é😀', '<b>'),
    few(tie('value')),
    few(tie('value')).map((members) => set(...canonical(members, (member) => member))),
    few(fc.tuple(tie('value'), tie('value'))).map((pairs) =>
      map(...canonical(pairs, ([key]) => key)),
    ),
    fc.tuple(tie('value'), tie('value')).map(([x, y]) => ({ x, y })),
    fc.tuple(fc.constantFrom('A', 'B'), tie('value')).map(([tag, value]) => variant(tag, value)),
  ),
})).value;

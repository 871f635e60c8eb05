// Short ways to take apart and print the values that marks stand for.

import type { Bindings, ItfValue, ValuePath } from '../../wasm/results';
import { asPowerOfTwo, formatValue, TLA_VALUES, type ValueFormat } from '../../wasm/shared/format';
import { decode, partsOf, valueKey } from '../../wasm/shared/itf';
import { originalOf } from './reshaped';

/** `valueKey`, without its cache for the integers that most of a sample consists of. */
export function keyOf(value: ItfValue | undefined): string {
  if (value === undefined) return '';
  const digits = typeof value === 'object' && '#bigint' in value && value['#bigint'];
  return typeof digits === 'string' ? digits : valueKey(value);
}

export function itemsOf(value: ItfValue | undefined): ItfValue[] {
  const decoded = value === undefined ? undefined : decode(value);
  return decoded && 'items' in decoded ? decoded.items : [];
}

export function entriesOf(value: ItfValue | undefined): [ItfValue, ItfValue][] {
  const decoded = value === undefined ? undefined : decode(value);
  return decoded?.kind === 'map' ? decoded.entries : [];
}

export function parts(value: ItfValue | undefined): [key: ItfValue, part: ItfValue][] {
  return value === undefined ? [] : partsOf(value);
}

export function partOf(value: ItfValue | undefined, key: ItfValue): ItfValue | undefined {
  const wanted = keyOf(key);
  return parts(value).find(([candidate]) => keyOf(candidate) === wanted)?.[1];
}

export function read(state: Bindings, [variable, ...keys]: ValuePath): ItfValue | undefined {
  return keys.reduce<ItfValue | undefined>(partOf, state[variable]);
}

export function numberOf(value: ItfValue | undefined): number | undefined {
  const decoded = value === undefined ? undefined : decode(value);
  return decoded?.kind === 'int' ? Number(decoded.digits) : undefined;
}

/** A variant's payload, or else the value itself. */
export function payloadOf(value: ItfValue): ItfValue {
  const decoded = decode(value);
  return decoded.kind === 'variant' ? (decoded.payload ?? value) : value;
}

/** The state of a small machine that the value is in. */
export function tagOf(value: ItfValue): string {
  const decoded = decode(value);
  return decoded.kind === 'variant' ? decoded.tag : show(value);
}

export function distinct<T extends ItfValue>(values: Iterable<T | undefined>): T[] {
  const byKey = new Map<string, T>();
  for (const value of values) if (value !== undefined) byKey.set(keyOf(value), value);
  return [...byKey.values()];
}

/** The members of `values` that `others` lacks. */
export function without(values: ItfValue[], others: ItfValue[]): ItfValue[] {
  const keys = new Set(others.map(keyOf));
  return values.filter((value) => !keys.has(keyOf(value)));
}

export function largest(numbers: Iterable<number>, least = 0): number {
  let most = least;
  for (const number of numbers) if (number > most) most = number;
  return most;
}

const MAX_DIGITS = 12;

/** Undefined for Quint's. */
export function formatFor(value: ItfValue | undefined): ValueFormat | undefined {
  return originalOf(value) === undefined ? undefined : TLA_VALUES;
}

export function show(value: ItfValue | undefined, limit = 28, format = formatFor(value)): string {
  if (value === undefined) return '–';
  const decoded = decode(value);
  if (
    decoded.kind === 'int' &&
    decoded.digits.length > MAX_DIGITS &&
    !asPowerOfTwo(decoded.digits)
  ) {
    // A cut-off number would hide its size, which is what matters about a long one.
    const [, sign, first, rest = ''] = /^(-?)(\d)(\d*)$/.exec(decoded.digits) ?? [];
    return `≈${sign}${first}.${rest.slice(0, 2)}e${rest.length}`;
  }
  // A line break inside a string would spill out of its mark.
  return formatValue(originalOf(value) ?? value, { plain: true, format, limit }).replaceAll(
    '\n',
    '↵',
  );
}

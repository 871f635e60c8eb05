// Value paths: comparing them, following them into a state, and printing them.

import type { Bindings, ItfValue, ValuePath } from '../../wasm/results';
import { formatValue, type NameOf, QUINT_VALUES } from '../../wasm/shared/format';
import { decode, partsOf, sameValue } from '../../wasm/shared/itf';

export function pathKey(path: ValuePath): string {
  return JSON.stringify(path);
}

/** Whether `inner` is `outer` or a part of it. */
export function isWithin(inner: ValuePath, outer: ValuePath): boolean {
  return outer.length <= inner.length && outer.every((key, level) => sameValue(key, inner[level]));
}

export function samePath(a: ValuePath | undefined, b: ValuePath | undefined): boolean {
  return a !== undefined && b !== undefined && a.length === b.length && isWithin(a, b);
}

export function overlaps(a: ValuePath, b: ValuePath): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

function partAt(value: ItfValue | undefined, key: ItfValue): ItfValue | undefined {
  if (value === undefined) return undefined;
  return partsOf(value).find(([candidate]) => sameValue(candidate, key))?.[1];
}

export function valueAt(state: Bindings, [variable, ...keys]: ValuePath): ItfValue | undefined {
  return keys.reduce<ItfValue | undefined>(partAt, state[variable]);
}

/** For example `procs[p1].tmp`. The state tells a field from a map key. */
export function formatPath(
  path: ValuePath,
  state: Bindings,
  nameOf: NameOf = (name) => name,
  format = QUINT_VALUES,
) {
  const [variable, ...keys] = path;
  let text = nameOf(variable);
  let value = state[variable];
  for (const key of keys) {
    const kind = value === undefined ? undefined : decode(value).kind;
    const word = formatValue(key, { plain: true, format, limit: 40 });
    if ((kind === 'record' && format.field.test(word)) || kind === 'variant') text += `.${word}`;
    else if (kind === 'list') text += `[${Number(word) + format.firstIndex}]`;
    else if (kind === 'tuple') text += `._${Number(word) + 1}`;
    else text += `[${word}]`;
    value = partAt(value, key);
  }
  return text;
}

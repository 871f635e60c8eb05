// Slots: the variables with their records flattened, so that nesting does not change the picture.

import type { ItfValue, Type, ValuePath } from '../../../wasm/results';
import { decode } from '../../../wasm/shared/itf';
import type { DrawHint } from '../hints';

/** In an untyped model, the alias of the keys of `pc`, which by custom are the processes. */
export const PROCESS = 'process';

export interface Slot {
  path: ValuePath;
  type: Type;
  /** The last part of its name. */
  label: string;
  /** The instance or record that it is part of; empty if none. */
  group: string;
  hint: DrawHint | undefined;
}

/** The parts of a record that are not records themselves, with the keys that lead to each. */
export function flatten(type: Type, keys: string[] = []): { keys: string[]; type: Type }[] {
  if (type.kind !== 'record' || type.fields.length === 0) return [{ keys, type }];
  return type.fields.flatMap((field) => flatten(field.type, [...keys, field.name]));
}

export function slotsOf(name: string, shortName: string, type: Type, hint?: DrawHint): Slot[] {
  const cut = shortName.lastIndexOf('::');
  const [group, label] =
    cut < 0 ? ['', shortName] : [shortName.slice(0, cut), shortName.slice(cut + 2)];
  if (hint) return [{ path: [name], type, label, group, hint }];
  return flatten(type).map(({ keys, type: part }) => ({
    path: [name, ...keys],
    type: part,
    label: keys.length > 0 ? keys.join('.') : label,
    group: keys.length > 0 ? shortName : group,
    hint,
  }));
}

/** The type that values of one unknown type have, as far as they show it. */
export function typeOfValues(values: ItfValue[]): Type {
  const all = values.map(decode);
  const [first] = all;
  if (!first) return { kind: 'opaque' };
  const items = all.map((value) => ('items' in value ? value.items : []));
  const named = (pairs: [string, ItfValue][]) =>
    [...new Set(pairs.map(([name]) => name))].map((name) => ({
      name,
      type: typeOfValues(pairs.filter(([key]) => key === name).map(([, part]) => part)),
    }));
  switch (first.kind) {
    case 'set':
    case 'list':
      return { kind: first.kind, element: typeOfValues(items.flat(1)) };
    case 'tuple':
      return { kind: 'tuple', items: first.items.map((item) => typeOfValues([item])) };
    case 'map': {
      const entries = all.flatMap((value) => (value.kind === 'map' ? value.entries : []));
      const key = typeOfValues(entries.map((entry) => entry[0]));
      return { kind: 'map', key, value: typeOfValues(entries.map((entry) => entry[1])) };
    }
    case 'record':
      return {
        kind: 'record',
        fields: named(all.flatMap((value) => (value.kind === 'record' ? value.fields : []))),
      };
    case 'variant':
      return {
        kind: 'sum',
        fields: named(
          all.flatMap((value): [string, ItfValue][] =>
            value.kind === 'variant' ? [[value.tag, value.payload ?? { '#tup': [] }]] : [],
          ),
        ),
      };
    default:
      return { kind: first.kind };
  }
}

// ITF values as a discriminated union, with equality and the parts that a value path can name.

import type { ItfValue } from '../results.js';

export type Decoded =
  | { kind: 'bool'; value: boolean }
  | { kind: 'str'; value: string }
  | { kind: 'int'; digits: string }
  | { kind: 'opaque'; text: string }
  | { kind: 'list' | 'tuple' | 'set'; items: ItfValue[] }
  | { kind: 'map'; entries: [ItfValue, ItfValue][] }
  | { kind: 'record'; fields: [string, ItfValue][] }
  | { kind: 'variant'; tag: string; payload: ItfValue | undefined };

export function decode(value: ItfValue): Decoded {
  if (typeof value === 'boolean') return { kind: 'bool', value };
  if (typeof value === 'string') return { kind: 'str', value };
  if (Array.isArray(value)) return { kind: 'list', items: value };
  const object = value as Record<string, unknown>;
  if ('#bigint' in object) return { kind: 'int', digits: object['#bigint'] as string };
  if ('#tup' in object) return { kind: 'tuple', items: object['#tup'] as ItfValue[] };
  if ('#set' in object) return { kind: 'set', items: object['#set'] as ItfValue[] };
  if ('#map' in object) return { kind: 'map', entries: object['#map'] as [ItfValue, ItfValue][] };
  if ('#unserializable' in object) {
    return { kind: 'opaque', text: object['#unserializable'] as string };
  }
  const fields = Object.entries(object) as [string, ItfValue][];
  if (fields.length !== 2 || !('tag' in object && 'value' in object)) {
    return { kind: 'record', fields };
  }
  // ITF gives a variant the same two keys, so the engine writes such a record's `value` first.
  if (fields[0]?.[0] === 'value') return { kind: 'record', fields: fields.reverse() };
  const payload = object.value as ItfValue;
  return { kind: 'variant', tag: `${object.tag}`, payload: isUnit(payload) ? undefined : payload };
}

function isUnit(value: ItfValue): boolean {
  const decoded = decode(value);
  return decoded.kind === 'tuple' && decoded.items.length === 0;
}

export function int(value: number | bigint): ItfValue {
  return { '#bigint': String(value) };
}

/** A stored trace may have either order of a record's `tag` and `value`. */
function withTagFirst(_: string, json: unknown): unknown {
  return json instanceof Object && 'tag' in json ? Object.assign({ tag: 0 }, json) : json;
}

const keys = new WeakMap<object, string>();

/** Equal values have equal keys, because the engine prints members in one canonical order. */
export function valueKey(value: ItfValue): string {
  // The values of a link that has not been replayed may be any JSON.
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  let key = keys.get(value);
  if (key === undefined) {
    key = JSON.stringify(value);
    if (key.includes('{"value":')) key = JSON.stringify(value, withTagFirst);
    keys.set(value, key);
  }
  return key;
}

export function sameValue(a: ItfValue | undefined, b: ItfValue | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && valueKey(a) === valueKey(b));
}

/** The parts one level down, each with the key that names it in a value path. */
export function partsOf(value: ItfValue): [key: ItfValue, part: ItfValue][] {
  const decoded = decode(value);
  switch (decoded.kind) {
    case 'list':
    case 'tuple':
      return decoded.items.map((item, index) => [int(index), item]);
    case 'set':
      return decoded.items.map((member) => [member, member]);
    case 'map':
      return decoded.entries;
    case 'record':
      return decoded.fields;
    case 'variant':
      return decoded.payload === undefined ? [] : [[decoded.tag, decoded.payload]];
    default:
      return [];
  }
}

// An untyped model's values, reshaped to be drawn as those of a typed one are. A sequence or a
// record that serves as a function becomes a map, and a Boolean becomes its word.

import type { Bindings, ItfValue, Step, Type, ValuePath } from '../../wasm/results';
import { TLA_VALUES } from '../../wasm/shared/format';
import { type Decoded, decode, int, partsOf, sameValue } from '../../wasm/shared/itf';

const ANY: Type = { kind: 'any' };

const originals = new WeakMap<object, ItfValue>();

/** Undefined unless the value was reshaped. */
export function originalOf(value: ItfValue | undefined): ItfValue | undefined {
  return typeof value === 'object' ? originals.get(value) : undefined;
}

/** Undefined unless the value is a function. */
export function functionEntries(value: Decoded): [ItfValue, ItfValue][] | undefined {
  if (value.kind === 'list') return value.items.map((item, index) => [int(index + 1), item]);
  return value.kind === 'map' ? value.entries : value.kind === 'record' ? value.fields : undefined;
}

function rebuilt(value: ItfValue, type: Type): ItfValue {
  const decoded = decode(value);
  const entries = (type.kind === 'map' || decoded.kind === 'map') && functionEntries(decoded);
  if (entries) {
    const inner = type.kind === 'map' ? type.value : ANY;
    return { '#map': entries.map(([key, part]) => [reshape(key), reshape(part, inner)]) };
  }
  switch (decoded.kind) {
    case 'bool':
      return { '#unserializable': TLA_VALUES[`${decoded.value}`] };
    case 'list':
      return decoded.items.map((item) => reshape(item));
    case 'set':
      return { '#set': decoded.items.map((item) => reshape(item)) };
    case 'record': {
      const fields = type.kind === 'record' ? type.fields : [];
      return reshapeAll(value as Bindings, new Map(fields.map((each) => [each.name, each.type])));
    }
    default:
      return value;
  }
}

function reshape(value: ItfValue, type = ANY): ItfValue {
  const drawn = rebuilt(value, type);
  if (drawn !== value) originals.set(drawn as object, value);
  return drawn;
}

export function reshapeAll(values: Bindings = {}, types?: ReadonlyMap<string, Type>): Bindings {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, reshape(value, types?.get(name))]),
  );
}

/** A path counts a sequence's items from 0, and the map that is made of it has keys from 1. */
function convertPath(path: ValuePath, drawn: Bindings, toDrawn: boolean): ValuePath {
  const [variable, ...keys] = path;
  let holder = drawn[variable];
  if (originalOf(holder) === undefined) return path;
  const converted = keys.map((key) => {
    const index = decode(key);
    const isShifted = Array.isArray(originalOf(holder)) && !Array.isArray(holder);
    let other = toDrawn ? reshape(key) : (originalOf(key) ?? key);
    if (isShifted && index.kind === 'int') other = int(Number(index.digits) + (toDrawn ? 1 : -1));
    const parts = holder === undefined ? [] : partsOf(holder);
    holder = parts.find(([candidate]) => sameValue(candidate, toDrawn ? other : key))?.[1];
    return other;
  });
  return [variable, ...converted];
}

/** Where the part that the engine names is in a drawn state. */
export const drawnPath = (path: ValuePath, drawn: Bindings) => convertPath(path, drawn, true);

/** What the engine and the other views call a part of a drawn state. */
export const ownPath = (path: ValuePath, drawn: Bindings) => convertPath(path, drawn, false);

/** `before` is the drawn state that the step leaves. */
export function reshapeStep(step: Step, types: ReadonlyMap<string, Type>, before: Bindings): Step {
  const state = reshapeAll(step.state, types);
  return {
    ...step,
    state,
    args: reshapeAll(step.args),
    picks: reshapeAll(step.picks),
    calls: step.calls?.map((call) => ({ ...call, args: reshapeAll(call.args) })),
    reads: step.reads?.map((path) => drawnPath(path, before)),
    writes: step.writes?.map(({ path, from, place }) => ({
      path: drawnPath(path, state),
      from: from && drawnPath(from, before),
      place,
    })),
  };
}

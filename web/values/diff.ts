// Deep differences between two states.

import { diffArrays } from 'diff';
import type { Bindings, ItfValue, ValuePath } from '../../wasm/results';
import { formatValue, type NameOf, type ValueFormat } from '../../wasm/shared/format';
import { decode, int, partsOf, sameValue, valueKey } from '../../wasm/shared/itf';
import { formatPath, valueAt } from './paths';

/** One part of two states. It was added if it has no `before`, and removed if it has no `after`. */
export interface Pair {
  path: ValuePath;
  before: ItfValue | undefined;
  after: ItfValue | undefined;
}

/** Aligning two lists is quadratic in their differences; past this many, compare by index. */
const MAX_LIST_EDITS = 200;

export function pairVariables(before: Bindings, after: Bindings): Pair[] {
  return Object.keys(after).map((name) => ({
    path: [name],
    before: before[name],
    after: after[name],
  }));
}

/** The pairs one level down; none if the value has no parts or was replaced whole. */
export function pairParts({ path, before, after }: Pair): Pair[] {
  if (before !== undefined && after !== undefined) {
    if (!sameShape(before, after)) return [];
    const aligned =
      Array.isArray(before) && Array.isArray(after) && alignLists(path, before, after);
    if (aligned) return aligned;
  }
  const pairs = new Map<string, Pair>();
  for (const [key, part] of after === undefined ? [] : partsOf(after)) {
    pairs.set(valueKey(key), { path: [...path, key], before: undefined, after: part });
  }
  for (const [key, part] of before === undefined ? [] : partsOf(before)) {
    const pair = pairs.get(valueKey(key));
    if (pair) pair.before = part;
    else pairs.set(valueKey(key), { path: [...path, key], before: part, after: undefined });
  }
  return [...pairs.values()];
}

function sameShape(before: ItfValue, after: ItfValue): boolean {
  const [old, current] = [decode(before), decode(after)];
  if (old.kind === 'variant' && current.kind === 'variant') return old.tag === current.tag;
  return old.kind === current.kind;
}

/** A list that grew or shrank keeps its cells' identity, so popping a queue is one change. */
function alignLists(path: ValuePath, before: ItfValue[], after: ItfValue[]): Pair[] | undefined {
  if (before.length === after.length) return undefined;
  const runs = diffArrays(before, after, { comparator: sameValue, maxEditLength: MAX_LIST_EDITS });
  let [oldIndex, newIndex] = [0, 0];
  return runs?.flatMap(({ added, removed, count }) =>
    Array.from(
      { length: count },
      (): Pair => ({
        path: [...path, int(removed ? oldIndex : newIndex)],
        before: added ? undefined : before[oldIndex++],
        after: removed ? undefined : after[newIndex++],
      }),
    ),
  );
}

export function smallestChanges(pair: Pair): Pair[] {
  if (sameValue(pair.before, pair.after)) return [];
  const parts = pair.before === undefined || pair.after === undefined ? [] : pairParts(pair);
  return parts.length === 0 ? [pair] : parts.flatMap(smallestChanges);
}

/** The smallest parts that differ. */
export function diffStates(before: Bindings, after: Bindings): Pair[] {
  return pairVariables(before, after).flatMap(smallestChanges);
}

/** For example `counter 0 → 1`, or `messages + Commit`. `state` is the later of the two. */
export function formatChange(
  change: Pair,
  state: Bindings,
  nameOf?: NameOf,
  format?: ValueFormat,
): string {
  const { path, before, after } = change;
  const show = (value: ItfValue) => formatValue(value, { plain: true, format, limit: 60 });
  if (before !== undefined && after !== undefined) {
    return `${formatPath(path, state, nameOf, format)} ${show(before)} → ${show(after)}`;
  }
  const value = after ?? before;
  if (value === undefined) return formatPath(path, state, nameOf, format);
  const [variable, ...keys] = path;
  const key = keys.pop();
  const container = formatPath([variable, ...keys], state, nameOf, format);
  const holder = valueAt(state, [variable, ...keys]);
  const isEntry = key !== undefined && holder !== undefined && decode(holder).kind === 'map';
  const entry = isEntry ? `${show(key)} ↦ ${show(value)}` : show(value);
  return `${container} ${after === undefined ? '−' : '+'} ${entry}`;
}

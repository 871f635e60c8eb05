// The identity of a list's cells from one state to the next, so that they slide and do not blink.

import { diffArrays } from 'diff';
import type { ItfValue } from '../../wasm/results';
import { keyOf } from './values';

/** Aligning two lists is quadratic in their differences; past this many, compare by index. */
const MAX_EDITS = 50;

/** For each item of `after`, its index in `before`, or -1 if it is new. */
export function alignCells(before: ItfValue[], after: ItfValue[], isQueue: boolean): number[] {
  const [old, current] = [before.map(keyOf), after.map(keyOf)];
  const byIndex = () => current.map((_, index) => (index < old.length ? index : -1));
  if (isQueue) {
    // Equal items make a subsequence ambiguous, and a queue is known to lose the first of them.
    const survives = (lost: number) => old.slice(lost).every((key, at) => key === current[at]);
    let lost = 0;
    while (!survives(lost)) lost++;
    if (lost < old.length || lost <= 1) {
      return current.map((_, index) => (index + lost < old.length ? index + lost : -1));
    }
  } else if (old.length === current.length) return byIndex();
  const runs = diffArrays(old, current, { maxEditLength: MAX_EDITS });
  if (!runs) return byIndex();
  let index = 0;
  return runs.flatMap(({ added, removed, count }) => {
    const indices = Array.from({ length: count }, () => (added ? -1 : index++));
    return removed ? [] : indices;
  });
}

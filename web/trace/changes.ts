// The changes that are shown for a step.

import type { Step } from '../../wasm/results';
import { partsOf, sameValue } from '../../wasm/shared/itf';
import { diffStates, type Pair } from '../values/diff';
import { samePath, valueAt } from '../values/paths';

/**
 * What a step changed, then any plain variable that it computed anew only to get the same value:
 * in a lost update, `counter 1 → 1` is the bug.
 */
export function changesAt(steps: readonly Step[], index: number): Pair[] {
  const [earlier, step] = [steps[index - 1], steps[index]];
  if (!earlier || !step) return [];
  const rewritten = (step.writes ?? []).flatMap(({ path, from }): Pair[] => {
    if (path.length > 1 || samePath(from, path)) return [];
    const [before, after] = [valueAt(earlier.state, path), valueAt(step.state, path)];
    const isPlain = after !== undefined && partsOf(after).length === 0;
    return isPlain && sameValue(before, after) ? [{ path, before, after }] : [];
  });
  return [...diffStates(earlier.state, step.state), ...rewritten];
}

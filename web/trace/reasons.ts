// Reading the engine's explanations: their leaves, and the steps that led to them.

import type { Reason, Step, ValuePath, Why } from '../../wasm/results';
import { sameValue } from '../../wasm/shared/itf';
import { overlaps, pathKey, samePath, valueAt } from '../values/paths';

function distinct(paths: ValuePath[]): ValuePath[] {
  return [...new Map(paths.map((path) => [pathKey(path), path])).values()];
}

export function leavesOf(reason: Reason): Reason[] {
  return reason.because.length === 0 ? [reason] : reason.because.flatMap(leavesOf);
}

/** What the leaves read, and what chose them: a match's subject, or the set of a witness. */
function allReads({ reads, because }: Reason): ValuePath[] {
  return [...reads, ...because.flatMap(allReads)];
}

/** The parts of the state that decide the formula. */
export function witnessPaths(why: Why | undefined): ValuePath[] {
  return why ? distinct(leavesOf(why.reason).flatMap((leaf) => leaf.reads)) : [];
}

/** A step that changes nothing still counts if it computes the value anew, as a lost update does. */
function wrote(steps: Step[], index: number, path: ValuePath): boolean {
  const [before, step] = [steps[index - 1], steps[index]];
  if (!before || !step) return true;
  if (!sameValue(valueAt(before.state, path), valueAt(step.state, path))) return true;
  return (step.writes ?? []).some(
    (write) => samePath(write.path, path) && !samePath(write.from, path),
  );
}

/** The last step, up to `index`, that wrote the value; 0 if it has its initial value. */
export function lastWriter(steps: Step[], index: number, path: ValuePath): number {
  let writer = index;
  while (!wrote(steps, writer, path)) writer--;
  return writer;
}

/** Following reads through a longer trace would stall the page, to dim rows that few will read. */
const MAX_SLICED_STEPS = 200;

/** The steps whose writes reach the witnesses, through any chain of reads. Undefined if unknown. */
export function feedingSteps(steps: Step[], why: Why | undefined): Set<number> | undefined {
  const needed = why ? distinct(allReads(why.reason)) : [];
  const explained = steps.slice(1).every((step) => step.reads);
  if (needed.length === 0 || !explained || steps.length > MAX_SLICED_STEPS) return undefined;
  const feeding = new Set([0]);
  for (let index = steps.length - 1; index > 0; index--) {
    if (!needed.some((path) => wrote(steps, index, path))) continue;
    feeding.add(index);
    for (const read of steps[index]?.reads ?? []) {
      if (!needed.some((path) => path.length <= read.length && overlaps(path, read))) {
        needed.push(read);
      }
    }
  }
  return feeding;
}

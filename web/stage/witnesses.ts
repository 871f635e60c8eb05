// The drawn values that a failure rests on.

import type { Reason, ValuePath, Why } from '../../wasm/results';
import { pathKey } from '../values/paths';
import type { PlannedTrace } from './planned-trace';
import { drawnPath } from './reshaped';

/** When more parts of a variable than this matter, it is outlined as a whole. */
const MAX_OUTLINES = 24;

/** Not only the leaves: a quantifier's witness is a member of the state too. */
function reasonsOf(reason: Reason): Reason[] {
  return [reason, ...reason.because.flatMap(reasonsOf)];
}

export function witnessesOf({ plan, frames }: PlannedTrace, why: Why | undefined): ValuePath[] {
  const reasons = why ? reasonsOf(why.reason) : [];
  const paths = reasons
    .flatMap(({ reads }) => reads)
    .map((path) => drawnPath(path, frames.at(-1)?.state ?? {}));
  const read = new Map(paths.map((path) => [pathKey(path), path]));
  // An outline around a whole collection would say less than those around its members.
  const holders = new Set<string>();
  for (const [variable, ...keys] of read.values()) {
    for (const depth of keys.keys()) holders.add(pathKey([variable, ...keys.slice(0, depth)]));
  }
  const parts = [...read].filter(([key]) => !holders.has(key)).map(([, path]) => path);
  // A derived value has no path of its own, but the explanation names it.
  const named = new Set(reasons.flatMap(({ facts }) => facts.map(({ text }) => text)));
  const derived = [...plan.derived].filter((name) => named.has(name));
  const outlined = [...new Set(parts.map(([variable]) => variable))].flatMap(
    (variable): ValuePath[] => {
      const own = parts.filter((path) => path[0] === variable);
      return own.length > MAX_OUTLINES ? [[variable]] : own;
    },
  );
  return [...outlined, ...derived.map((name): ValuePath => [name])];
}

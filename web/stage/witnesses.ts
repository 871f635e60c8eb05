// The drawn values that a failure rests on.

import type { ValuePath, Why } from '../../wasm/results';
import { leavesOf, witnessPaths } from '../trace/reasons';
import { isWithin } from '../values/paths';
import { allFields } from './plan';
import type { Story } from './story';

export function witnessesOf({ plan }: Story, why: Why | undefined): ValuePath[] {
  const read = witnessPaths(why);
  // An outline around a whole collection would say less than those around its members.
  const parts = read.filter(
    (path) => !read.some((other) => other.length > path.length && isWithin(other, path)),
  );
  // A derived value has no path of its own, but the explanation names it.
  const named = new Set(
    why &&
      leavesOf(why.reason).flatMap(({ facts }) =>
        facts.filter(({ path }) => !path).map(({ text }) => text),
      ),
  );
  const derived = allFields(plan).filter(
    ({ path }) => named.has(path[0]) && plan.derived.has(path[0]),
  );
  return [...parts, ...derived.map(({ path }) => path)];
}

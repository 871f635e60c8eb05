// The options with which a converted JSON spec gets the verdict that it had.

import type { ConvertResult } from '../../wasm/results';
import type { Options } from '../../wasm/shared/options';
import type { Outline } from './selection';

/** `chosen` are the JSON spec's, filled in. `needed` are those that the conversion asks for. */
export function convertedOptions(
  chosen: Options,
  outline: Outline | undefined,
  needed: ConvertResult['options'],
): Options {
  const predicates = outline?.modules[0]?.predicates ?? [];
  // What is not an invariant's name is an expression, and in Quint already.
  const inQuint = (word: string) =>
    predicates.find(({ name }) => name === word)?.identifier ?? word;
  const { main: _, 'int-bound': _bound, 'no-goal': hasNoGoal, ...kept } = chosen;
  const hypothesis = chosen['inductive-invariant'];
  const constraints = [needed['state-constraints'] ?? [], chosen['state-constraints'] ?? []].flat();
  return {
    ...kept,
    invariant: chosen.invariant?.map(inQuint),
    'inductive-invariant': hypothesis && inQuint(hypothesis),
    goal: chosen.goal ?? (hasNoGoal ? undefined : needed.goal),
    'state-constraints': constraints.length > 0 ? constraints.map(String) : undefined,
  };
}

// The trace in words and colours, for the caption, the list of steps and the scrubber.

import { computed } from '@preact/signals';
import { diffStates, formatChange } from '../values/diff';
import { formatCall } from '../values/format';
import { nameOf, steps } from './player';

export interface Narration {
  caption(index: number): string;
  /** The colour of the step's actor, if it has one. */
  colour(index: number): string | undefined;
  changes(index: number): string[];
}

export const narration = computed((): Narration | undefined => {
  const [all, name] = [steps.value, nameOf.value];
  if (!all) return undefined;
  const described = new Map<number, string[]>();
  return {
    caption: (index) => (index === 0 ? 'Initial state' : formatCall(all[index] ?? { label: '' })),
    colour: () => undefined,
    changes(index) {
      const [before, after] = [all[index - 1]?.state, all[index]?.state];
      if (!before || !after) return [];
      const changes =
        described.get(index) ??
        diffStates(before, after).map((change) => formatChange(change, after, name));
      described.set(index, changes);
      return changes;
    },
  };
});

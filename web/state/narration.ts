// The trace in words and colours, for the caption, the list of steps and the scrubber.

import { computed } from '@preact/signals';
import { actorAt, captionOf } from '../stage/captions';
import { changesAt } from '../trace/changes';
import { formatChange } from '../values/diff';
import { planned } from './picture';
import { nameOf, steps, valueFormat } from './player';

export interface Narration {
  caption(index: number): string;
  /** The colour of the step's actor, if it has one. */
  colour(index: number): string | undefined;
  changes(index: number): string[];
}

/** The list is narrow, and `p1.stage` says as much as `procs[p1].stage`. */
function abridge(change: string): string {
  return change.replace(/^[\w:]+\[([A-Za-z]\w*)\](?=\.)/, '$1');
}

export const narration = computed((): Narration | undefined => {
  const [all, name, told] = [steps.value, nameOf.value, planned.value];
  const format = valueFormat.value;
  if (!all) return undefined;
  const described = new Map<number, string[]>();
  return {
    caption: (index) => captionOf(all[index] ?? { label: null, state: {} }, format),
    colour: (index) => told && actorAt(told, index)?.colour,
    changes(index) {
      const state = all[index]?.state ?? {};
      const changes =
        described.get(index) ??
        changesAt(all, index).map((change) => abridge(formatChange(change, state, name, format)));
      described.set(index, changes);
      return changes;
    },
  };
});

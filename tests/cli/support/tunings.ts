// Flags that make a spec of a few hundred states meet the thresholds of a large one.

import { fileURLToPath } from 'node:url';

/** The build with ThreadSanitizer, whose reports fail the run. */
export const RACED = [
  'env',
  'TSAN_OPTIONS=exitcode=99 halt_on_error=1',
  fileURLToPath(new URL('../../../build/raced/statewalk', import.meta.url)),
];

const tuning = (settings) => ['--tuning', settings];

export const eagerThreads = (workers, states = 2) => [
  '--workers',
  workers,
  ...tuning(`crew_work=1,task_work=1,lane_states=${states}`),
];

const SHRUNKEN = {
  most_items: [1, 2],
  most_slots: [4, 8],
  sparse_members: [1, 3],
  sparse_ratio: [1],
  most_members: [2, 6],
  miss_window: [1, 4, 64],
  split_window: [1, 2, 16],
  switch_arms: [2],
  hot_fork: [1, 8],
  cache_words: [400, 8000],
  dense_children: [1, 2],
  memo_bits: [1, 4],
};

/** Each threshold is shrunken or not, so that the optimisations meet in every combination. */
export function randomTuning(dice) {
  const settings = Object.entries(SHRUNKEN)
    .filter(() => dice.chance(0.45))
    .map(([name, values]) => `${name}=${dice.pick(values)}`);
  // Each collection empties the table of memoised calls, so that must be small.
  if (dice.chance(0.15)) settings.push(`collect_words=${dice.pick([1, 200])},memo_bits=4`);
  if (dice.chance(0.15)) settings.push('loop_words=1,memo_bits=4');
  return settings.length > 0 ? tuning(settings.join(',')) : [];
}

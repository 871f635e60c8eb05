// Flags that make a spec of a few hundred states meet the thresholds of a large one.

import { join } from 'node:path';
import { ROOT } from './statewalk.ts';

/** The build with ThreadSanitizer, whose reports fail the run. */
export const RACED = [
  'env',
  'TSAN_OPTIONS=exitcode=99 halt_on_error=1',
  join(ROOT, 'build/raced/statewalk'),
];

const tuning = (settings) => ['--tuning', settings];

export const SMALL_CACHE = tuning(
  'hot_fork=1,miss_window=4,dense_children=1,memo_bits=2,sparse_members=3,sparse_ratio=1,most_members=6',
);
export const FEW_SLOTS = tuning(
  'hot_fork=8,split_window=2,miss_window=64,cache_words=400,most_items=2,most_slots=8,dense_children=2',
);
export const EAGER_COLLECTION = tuning('collect_words=1,memo_bits=4');
export const eagerThreads = (workers, states = 2) => [
  '--workers',
  workers,
  ...tuning(`crew_work=1,task_work=1,lane_states=${states}`),
];

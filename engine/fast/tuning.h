// The thresholds of the fast evaluator, and counts of what it did. Tests shrink the first, so that
// small specs reach every path, and read the second to see that they did.
#pragma once

#include "value/value.h"

// Also for a search with the plain evaluator, which has no tuning.
enum { COLLECT_WORDS = 1 << 19 };

// X(name, default). The names, like those of the counters, are the ones that users type and read.
#define TUNING_FIELDS(X)                                                                           \
  X(most_items, 256)       /* in a map or list that is split into slots */                         \
  X(most_slots, 4096)      /* that splitting may make */                                           \
  X(sparse_members, 64)    /* a set with more members ever seen goes back to one slot ... */       \
  X(sparse_ratio, 32)      /* ... if it never held one in this many of them */                     \
  X(most_members, 2048)    /* and with more than this, in any case */                              \
  X(miss_window, 16384)    /* misses between two judgements of an action's cache */                \
  X(split_window, 16384)   /* and of which guards to split */                                      \
  X(switch_arms, 32)       /* in a row that test one variable, and are looked up by it */          \
  X(hot_fork, 512)         /* times that a fork is taken before it is prefiltered */               \
  X(cache_words, 32 << 20) /* the cache is emptied at this size */                                 \
  X(dense_children, 32)    /* a cache node hashes sparse children beyond this many */              \
  X(memo_bits, 16)         /* entries in the table of memoised calls, as a power of two */         \
  X(collect_words,                                                                                 \
    COLLECT_WORDS) /* of values made, before dead ones are collected; 1 is at every chance */      \
  X(loop_words, LOOP_WORDS) /* likewise for what one loop inside an evaluation makes */            \
  X(crew_work, 1 << 22)     /* on the work clock, before threads are started */                    \
  X(task_work, 1 << 17)     /* that makes it worth waking a thread */                              \
  X(lane_states, 512)       /* in the chunk that a thread takes at a time */

typedef struct Tuning {
#define X(name, value) uint32_t name;
  TUNING_FIELDS(X)
#undef X
} Tuning;

// Those that describe the states' layout, which all threads share.
#define LAYOUT_COUNTERS(X)                                                                         \
  X(slots)           /* in the current layout */                                                   \
  X(state_bits)      /* likewise */                                                                \
  X(widenings)       /* words added to every stored state */                                       \
  X(shape_restarts)  /* a split map or list changed its shape */                                   \
  X(sparse_restarts) /* a set went back to one slot */

// Those that are summed over the threads.
#define WORK_COUNTERS(X)                                                                           \
  X(cache_visits)                                                                                  \
  X(cache_misses)                                                                                  \
  X(cache_switch_offs)                                                                             \
  X(sieves) /* prefilters made */                                                                  \
  X(split_guards)                                                                                  \
  X(cache_flushes)                                                                                 \
  X(hashed_children)                                                                               \
  X(view_nodes)                                                                                    \
  X(memo_hits)                                                                                     \
  X(collections)                                                                                   \
  X(rounds)         /* that threads shared */                                                      \
  X(rounds_undone)  /* and that one thread then did again */                                       \
  X(states_put_off) /* deferred to the end of their round, for a new value */

#define FAST_COUNTERS(X) LAYOUT_COUNTERS(X) WORK_COUNTERS(X)

// What one named action or predicate has cost.
typedef struct {
  uint64_t visits, misses; // of the cache
  double milliseconds;     // of evaluation, which a hit needs none of
} Cost;

typedef struct FastCounters {
#define X(name) uint64_t name;
  FAST_COUNTERS(X)
#undef X
  // By *cost owner*: each definition, then the step, and then each probe. NULL unless they are
  // wanted.
  Cost *costs;
} FastCounters;

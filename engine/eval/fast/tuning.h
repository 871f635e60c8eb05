// The thresholds of the fast evaluator, and counts of what it did. Tests shrink the first, so that
// small specs reach every path, and read the second to see that they did.
#pragma once

#include <stdint.h>

// X(name, default)
#define TUNING_FIELDS(X)                                                                           \
  X(most_items, 256)       /* in a map or list that is split into slots */                         \
  X(most_slots, 4096)      /* that splitting may make */                                           \
  X(sparse_members, 64)    /* a set with more members ever seen goes back to one slot ... */       \
  X(sparse_ratio, 32)      /* ... if it never held one in this many of them */                     \
  X(most_members, 2048)    /* and with more than this, in any case */                              \
  X(miss_window, 16384)    /* misses between two judgements of an action's cache */                \
  X(cache_words, 32 << 20) /* the cache is emptied at this size */                                 \
  X(dense_children, 32)    /* a cache node hashes sparse children beyond this many */              \
  X(memo_bits, 16)         /* entries in the table of memoised calls, as a power of two */

typedef struct {
#define X(name, value) uint32_t name;
  TUNING_FIELDS(X)
#undef X
} Tuning;

#define FAST_COUNTERS(X)                                                                           \
  X(slots)           /* in the current layout */                                                   \
  X(state_bits)      /* likewise */                                                                \
  X(widenings)       /* words added to every stored state */                                       \
  X(shape_restarts)  /* a split map or list changed its shape */                                   \
  X(sparse_restarts) /* a set went back to one slot */                                             \
  X(cache_visits)                                                                                  \
  X(cache_misses)                                                                                  \
  X(cache_switch_offs)                                                                             \
  X(cache_flushes)                                                                                 \
  X(hashed_children)                                                                               \
  X(view_nodes)                                                                                    \
  X(memo_hits)

typedef struct {
#define X(name) uint64_t name;
  FAST_COUNTERS(X)
#undef X
} FastCounters;

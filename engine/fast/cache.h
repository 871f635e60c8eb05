// Learns what an action or a predicate does, as a decision tree over the slots that it reads.
//
// An inner node names the slot, or the view of a set, that is read next. A choice is a fork with a
// tree for each way, so that what one way reads does not multiply what another does. A leaf is a
// successor, as masks to apply to the state. Where the tree has a gap, the evaluator records the
// way to the next fork or leaf.
//
// Where there are many gaps, a guard that reads much is *split*: it becomes a test, with one tree
// for itself and one for what follows. Failing that, the arm of the fork is switched off: its gaps
// are then evaluated without recording.
#pragma once

#include "fast/compile.h"

// The choices that lead to a way out of a fork, as a chain. The first are the programs' roots.
typedef struct {
  uint32_t parent, choice;
  uint32_t arm;
  uint32_t depth; // of choices
} Route;

typedef struct {
  FastState *f;
  Compiler *compiler; // has the sites and arms
  const Tuning *tuning;
  FastCounters *counters;
  Act **programs;
  uint32_t program_count;
  uint32_t first_root;       // the first program's arm
  uint64_t runs, next_retry; // switched-off arms get another try as the search grows
  uint64_t last_review;      // the runs when guards were last considered for splitting

  Words nodes;        // starts with each program's root
  WordTable children; // of nodes that are too sparse for an array, and of views
  uint32_t next_id;
  VEC(Route) routes;
  WordTable route_ids;

  WordTable leaf_ids;
  Words leaf_keys;
  Words leaves; // for each: the layout's version, the label, then `keep` and `set` for each word
  uint32_t width;

  Act *program; // being run
  bool stops;   // is within a test, in which no error counts once something is found
  Words trail;
  Words members; // of the sets whose forks are being taken
} Cache;

// `compiler` has compiled the programs, and is kept.
void cache_init(Cache *cache, Compiler *compiler, Act **programs, const uint32_t *cost_owners,
                uint32_t count);
void cache_clear(Cache *cache);
// Adds the visits since the last call to the counters.
void cache_count_visits(Cache *cache);
// Runs a program in the layout's current state, and returns whether it found anything.
bool cache_run(Cache *cache, uint32_t program);

// Shared by the cache's files. A reference is an index shifted over one of these tags.
enum { REF_END, REF_READ, REF_LEAF, REF_OTHER, REF_BITS = 2, REF_TAG = (1 << REF_BITS) - 1 };
enum { REF_MISSING = 0, REF_NOTHING = 1 << REF_BITS, REF_FOUND = 2 << REF_BITS };

// The words of each kind of node. One that is not a read starts with its Event.
enum { READ_SLOT, READ_CAPACITY, READ_ID, READ_COUNT, READ_CHILDREN };
enum { VIEW_PART = 1, VIEW_ID, VIEW_WORDS, VIEW_IGNORED };
// At a fork's WAYS are COUNT children, then their routes, and then for each of TALLIES a site and
// how often it is visited. It is simplified when it has been taken TAKEN times.
enum { FORK_SITE = 1, FORK_COUNT, FORK_WAYS, FORK_TALLIES, FORK_TAKEN, FORK_PREFILTER, FORK_WORDS };
// A prefilter rules out the ways that their first read disables. For each INTERLEAVED ways it has a
// count, and so many of these. At MASKS is a bit for each way that may be enabled, by code up to
// CAPACITY.
enum { PREFILTER_SLOT, PREFILTER_CAPACITY, PREFILTER_MASKS, PREFILTER_WORDS, INTERLEAVED = 64 };
enum { FORK_SET_PART = 2, FORK_SET_CAPACITY, FORK_SET_CHILDREN, FORK_SET_WORDS }; // by member index
enum { TEST_CHILDREN = 2, TEST_ROUTES = 4, TEST_WORDS = 6 }; // the guard, and what follows
enum { LEAF_VERSION, LEAF_LABEL, LEAF_MASKS };

// A way out of a fork, or a program's root.
typedef struct {
  uint32_t edge; // where in `nodes` its tree is referred to
  uint32_t route;
} Way;

uint32_t cache_allocate(Cache *cache, size_t words);
uint32_t cache_route(Cache *cache, uint32_t parent, uint32_t site, uint32_t choice);
// Where in `children` the view's child for the current state is. Without `adds`, returns false if
// there can be none.
bool cache_view_key(Cache *cache, uint32_t view, bool adds, uint32_t key[2]);
// Adds the last recording's log to the way's tree.
void cache_learn(Cache *cache, Way way);
// Drops the fork's ways that are disabled in every state, and takes over the ways of those that
// fork again at once. If it is hot, makes its prefilter.
void cache_simplify_fork(Cache *cache, uint32_t fork);
// Derives the leaf's masks for the layout as it is now. Returns NULL, having counted the
// successor as withheld, if the layout is frozen and lacks a code.
const uint32_t *cache_refresh_leaf(Cache *cache, uint32_t leaf);

// cache_policy.c. Evaluates a way that has a gap, and returns whether it was recorded.
bool cache_miss(Cache *cache, Way way);
// Evaluates all of a pick that is switched off.
void cache_bypass(Cache *cache, Way way, uint32_t site);
// Between runs: splits guards, retries arms, and keeps to the cache's share of memory.
void cache_maintain(Cache *cache);

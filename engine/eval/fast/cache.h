// Learns what an action or a predicate does, as a decision tree over the slots that it reads.
//
// An inner node names the slot, or the view of a set, that is read next. A choice is a fork with a
// tree for each way, so that what one way reads does not multiply what another does. A leaf is a
// successor, as masks to apply to the state. Where the tree has a gap, the evaluator records the
// way to the next fork or leaf. An arm of a fork that misses too often is switched off: its gaps
// are then evaluated without recording.
#pragma once

#include "eval/fast/compile.h"

typedef struct {
  uint64_t visits_before; // its site's visits when the current window began
  uint64_t misses;        // in this window, weighted by their cost
  bool is_off;
} Arm;

typedef struct {
  Machine *m;
  const Tuning *tuning;
  FastCounters *counters;
  Act **programs;
  uint32_t program_count;
  const Site *sites; // the programs' roots come last
  uint32_t site_count;
  uint64_t *visits, *visits_counted; // by site
  Arm *arms;
  const uint32_t *payers; // by arm
  uint32_t arm_count;
  uint64_t runs, next_retry; // switched-off arms get another try as the search grows

  Words nodes;        // starts with each program's root
  WordTable children; // of nodes that are too sparse for an array, and of views
  uint32_t next_id;

  WordTable leaf_ids;
  Words leaf_keys;
  Words leaves; // for each: the layout's version, the label, then `keep` and `set` for each word
  uint32_t width;

  Act *program; // being run
  uint32_t *trail;
  Words members; // of the sets whose forks are being taken
} Cache;

// `compiler` has compiled the programs.
void cache_init(Cache *cache, Compiler *compiler, Act **programs, const uint32_t *payers,
                uint32_t count);
void cache_clear(Cache *cache);
// Adds the visits since the last call to the counters.
void cache_count_visits(Cache *cache);
// Runs a program in the layout's current state, and returns whether it found anything.
bool cache_run(Cache *cache, uint32_t program);

// Shared by the cache's files. A reference is an index shifted over one of these tags.
enum { REF_READ, REF_LEAF, REF_OTHER, REF_END, REF_BITS = 2 };
enum { REF_MISSING = 0, REF_NOTHING = REF_END, REF_FOUND = 1 << REF_BITS | REF_END };

// The words of each kind of node. One that is not a read starts with its Event.
enum { READ_SLOT, READ_CAPACITY, READ_ID, READ_COUNT, READ_CHILDREN };
enum { VIEW_PART = 1, VIEW_ID, VIEW_WORDS, VIEW_IGNORED };
enum { FORK_SITE = 1, FORK_WEIGHT, FORK_COUNT, FORK_WAYS }; // a choice and a child each
enum { FORK_SET_PART = 2, FORK_SET_CAPACITY, FORK_SET_CHILDREN, FORK_SET_WORDS }; // by member index
enum { LEAF_VERSION, LEAF_LABEL, LEAF_MASKS };

uint32_t cache_allocate(Cache *cache, size_t words);
// Where in `children` the view's child for the current state is. Without `adds`, returns false if
// there can be none.
bool cache_view_key(Cache *cache, uint32_t view, bool adds, uint32_t key[2]);
// Adds the machine's log to the tree that `nodes[edge]` refers to.
void cache_learn(Cache *cache, uint32_t edge);
// Derives the leaf's masks for the layout as it is now. Returns NULL, having counted the
// successor as withheld, if the layout is frozen and lacks a code.
const uint32_t *cache_refresh_leaf(Cache *cache, uint32_t leaf);

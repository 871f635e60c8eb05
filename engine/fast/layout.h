// How a state is split into slots, and packed into bits.
//
// Records, tuples, and maps and lists that keep their shape are split into parts, down to leaves
// and sets. A leaf numbers its values as they appear, and its slot holds that number. A set has a
// slot for each member ever seen. When a slot needs another bit it takes the next one at the end of
// the state. Older states hold 0 there, which is right, so nothing is ever encoded again.
#pragma once

#include "fast/tuning.h"
#include "space/space.h"

typedef enum { PART_LEAF, PART_SET, PART_COMPOUND } PartForm;

// A set's own slots, from its `slot` on. They follow from its members, and take no bits.
enum { SET_SIZE, SET_HAS_ANY, SET_WHOLE, SET_SLOTS };

typedef struct {
  PartForm form;
  uint32_t family; // parts at one position in a variable's type stay whole together
  bool is_outside_view;
  Value handle; // stands for this part of the current state (state.h)

  Kind kind; // of a compound
  Value shape;
  uint32_t first, count; // its parts

  uint32_t slot;
  Words values; // of a leaf, by code; of a set, by member index
  Words bits;   // where each bit of the code, or each member, is in the state

  Words order;   // of a set: member indices, least member first
  Words ranks;   // by member index: where it is in `order`
  Words present; // a bit for each member index, in the current state
  Words ranked;  // likewise, for each rank
  Value whole;   // the current state's set, once built
  uint32_t largest;
} Part;

typedef struct {
  uint32_t slot, weight;
  uint32_t part, member; // `member` is NO_MEMBER for a leaf's bit
} Bit;

#define NO_MEMBER UINT32_MAX

// A change to the state is a list of pairs: a part and one of these in one word, then a value.
typedef enum { WRITE_LEAF, WRITE_ADD, WRITE_REMOVE, WRITE_CLEAR, WRITE_KINDS } WriteKind;

typedef struct {
  Context *cx;
  Values *values;
  Batch *batch;
  const Tuning *tuning;
  FastCounters *counters;

  VEC(Part) parts; // the variables come first
  VEC(Bit) bits;
  Words codes;                     // by slot, in the current state
  VEC(const Value *) dictionaries; // by slot: a leaf's `values`
  Words members;                   // by slot: a member's index plus one, once it has a bit
  WordTable lookup; // a part and a value, to a leaf's code or a member's slot, plus one
  uint32_t version; // changes whenever a bit is added
  Words current, next;
  const Variable *variables;
  Words outside_view; // see Space

  // These outlast a restart.
  WordTable families, whole_families;
} Layout;

// Splits the variables as far as their values in this first state allow.
void layout_build(Layout *layout, const Value *variables, uint32_t count);
// Adds the parts, codes and bits that `leader` has and this has not.
void layout_follow(Layout *layout, const Layout *leader);
// Keeps only what has been learnt about which parts must stay whole.
void layout_clear(Layout *layout);
// Raises FAULT_RELAYOUT, after which the part and its family stay whole.
_Noreturn void layout_give_up(Layout *layout, const Part *part);

// The slot that says whether a set has this member. Asking adds no bit to the state.
uint32_t layout_member_slot(Layout *layout, Part *set, Value member);
// Makes the changes to `layout->next`, adding codes and bits as needed. Returns false if the batch
// is frozen, and that would be needed.
bool layout_write(Layout *layout, const uint32_t *writes, uint32_t words);
// Appends the indices of a set's members in the current state, least member first.
void layout_list_members(const Layout *layout, const Part *set, Words *indices);
// The part's value in the current state.
Value layout_value(Layout *layout, Part *part);

static inline uint32_t part_index(const Layout *layout, const Part *part) {
  return (uint32_t)(part - layout->parts.items);
}

static inline bool has_member(const Part *set, uint32_t index) {
  return set->present.items[index / 32] >> index % 32 & 1;
}

// Makes `state` the current one. Neighbours in the queue are alike, so only differences are
// decoded.
static inline void layout_enter(Layout *layout, const uint32_t *state) {
  uint32_t *codes = layout->codes.items;
  for (uint32_t word = 0; word < layout->current.count; word++) {
    uint32_t changed = state[word] ^ layout->current.items[word];
    layout->current.items[word] = state[word];
    for (; changed; changed &= changed - 1) {
      const Bit *bit = &layout->bits.items[word * 32 + (uint32_t)__builtin_ctz(changed)];
      ASSERT_IN_TESTS(bit < layout->bits.items + layout->bits.count);
      uint32_t code = codes[bit->slot] ^= bit->weight;
      if (bit->member == NO_MEMBER) continue;
      Part *set = &layout->parts.items[bit->part];
      uint32_t size = codes[set->slot + SET_SIZE] += code * 2 - 1;
      codes[set->slot + SET_HAS_ANY] = size > 0;
      set->present.items[bit->member / 32] ^= 1U << bit->member % 32;
      uint32_t rank = set->ranks.items[bit->member];
      set->ranked.items[rank / 32] ^= 1U << rank % 32;
      set->whole = NO_VALUE;
    }
  }
}

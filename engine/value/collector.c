// Marks the values that are still held, and sweeps the rest into holes.
#include "value/collector.h"

#include <string.h>

enum { CHUNK_WORDS = 1 << VALUE_CHUNK_BITS };

typedef struct {
  Values *values;
  uint32_t words;         // in all chunks
  uint32_t *unseen;       // a bit at the first word of each object that has not been reached
  uint32_t *live;         // likewise, once it has
  uint64_t scanned, kept; // words
} Collection;

static bool has_bit(const uint32_t *bits, uint32_t at) { return bits[at / 32] >> at % 32 & 1; }

static void flip_bit(uint32_t *bits, uint32_t at) { bits[at / 32] ^= 1U << at % 32; }

// The depth of a value is limited.
static void reach(Collection *c, uint32_t word) {
  uint32_t at = word >> 3;
  if (!is_object(word) || at >= c->words || !has_bit(c->unseen, at)) return;
  const Object *object = object_of(c->values, word);
  flip_bit(c->unseen, at);
  flip_bit(c->live, at);
  c->kept += OBJECT_HEADER_WORDS + object->count;
  if (object->kind <= KIND_STRING) return;
  reach(c, object->shape);
  for (uint32_t i = 0; i < object->count; i++) reach(c, object->items[i]);
}

static void scan_block(void *data, MemoryRole role, void *memory, size_t size) {
  Collection *c = data;
  if (role == MEMORY_DISPOSABLE) memset(memory, 0, size);
  if (role != MEMORY_SCANNED) return;
  c->scanned += size / sizeof(uint32_t);
  for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
    uint32_t word = 0;
    memcpy(&word, (const char *)memory + at, sizeof word);
    reach(c, word);
  }
}

// Drops the dead from the table. Going round from an empty entry, each of the living can only
// move back towards its home.
static void sweep_table(const Collection *c) {
  Values *values = c->values;
  uint32_t start = 0;
  while (values->table[start].value) start++;
  for (uint32_t i = 1; i <= values->mask; i++) {
    Interned *entry = &values->table[(start + i) & values->mask];
    Interned moved = *entry;
    if (!moved.value) continue;
    entry->value = NO_VALUE;
    if (!has_bit(c->live, moved.value >> 3)) {
      values->count--;
      continue;
    }
    uint32_t at = moved.hash & values->mask;
    while (values->table[at].value) at = (at + 1) & values->mask;
    values->table[at] = moved;
  }
}

// A hole may span chunks only where they are one block of memory.
static void free_between(Values *values, uint32_t start, uint32_t end) {
  for (uint32_t chunk = (start >> VALUE_CHUNK_BITS) + 1; chunk * CHUNK_WORDS < end; chunk++) {
    if ((uintptr_t)values->chunks[chunk] ==
        (uintptr_t)values->chunks[chunk - 1] + CHUNK_WORDS * sizeof(uint32_t))
      continue;
    values_add_hole(values, start, chunk * CHUNK_WORDS);
    start = chunk * CHUNK_WORDS;
  }
  values_add_hole(values, start, end);
}

static void find_holes(const Collection *c) {
  Values *values = c->values;
  values->next = values->end = values->small_holes = values->large_holes = 0;
  uint32_t start = 1;
  for (uint32_t word = 0; word < c->words / 32; word++) {
    for (uint32_t bits = c->live[word]; bits; bits &= bits - 1) {
      uint32_t at = word * 32 + (uint32_t)__builtin_ctz(bits);
      free_between(values, start, at);
      start = at + object_words(values, object_of(values, at << 3)->count);
    }
  }
  free_between(values, start, c->words);
}

static void take_bitmaps(void *data) {
  Collection *c = data;
  c->unseen = memory_new_as(c->values->cx, MEMORY_OPAQUE, c->words / 32, 2 * sizeof(uint32_t));
  c->live = c->unseen + c->words / 32;
}

static void mark_all(const Values *values, uint32_t *bits) {
  for (uint32_t i = 0; i <= values->mask; i++) {
    if (values->table[i].value) flip_bit(bits, values->table[i].value >> 3);
  }
}

static bool collect(Values *values, const Temporaries *loop, Value held) {
  enum { SCANS_PER_WORD_MADE = 8, SPARED_PER_WORD_MADE = 4 };
  Context *cx = values->cx;
  values->made_before += values->made;
  values->made = 0;
  Collection c = {.values = values, .words = values->chunk_count * CHUNK_WORDS};
  if (!context_try(cx, take_bitmaps, &c)) return false;
  mark_all(values, c.unseen);
  for (uint32_t word = 0; word < loop->older_words / 32; word++) {
    for (uint32_t bits = loop->older[word]; bits; bits &= bits - 1)
      reach(&c, (word * 32 + (uint32_t)__builtin_ctz(bits)) << 3);
  }
  // Much of what is spared is dead. Counted in full, it would make each loop spare more than the
  // last.
  c.kept /= SPARED_PER_WORD_MADE;
  reach(&c, held);
  memory_visit(cx, scan_block, &c);
  sweep_table(&c);
  find_holes(&c);
  memory_free(cx, c.unseen);
  values->due = c.kept + (c.scanned + values->mask) / SCANS_PER_WORD_MADE;
  return true;
}

bool values_collect_now(Values *values) { return collect(values, &(Temporaries){0}, NO_VALUE); }

void temporaries_collect_now(Temporaries *temporaries, Values *values, Value held) {
  uint64_t made = values->made_before + values->made;
  uint64_t least = values_worth_collecting(values, values->loop_words);
  // By its own count: the loops inside it collect too, but spare what it has dropped.
  if (made - temporaries->start < least) return;
  temporaries->start = made;
  if (temporaries->older) {
    collect(values, temporaries, held);
  } else {
    uint32_t words = values->chunk_count * CHUNK_WORDS;
    temporaries->older = memory_new_as(values->cx, MEMORY_OPAQUE, words / 32, sizeof(uint32_t));
    temporaries->older_words = words;
    mark_all(values, temporaries->older);
  }
}

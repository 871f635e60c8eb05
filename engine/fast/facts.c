// Lists a packed state's facts, and swaps members in them until it is the representative.
#include "fast/facts.h"

#include "value/set.h"

#include <string.h>

typedef struct {
  const ValueRole *role;
  uint32_t parent; // itself, for a variable
  Words facts;     // by code or by member index: the fact plus one, once it is known
} Place;

typedef struct {
  uint32_t part;
  Value value;
  uint64_t members; // that it mentions
} Fact;

struct Facts {
  Arrangement arrangement;
  Layout *layout;
  const Renamer *r;
  uint32_t count; // of members
  uint32_t place_count;
  Place *places;                               // by part
  uint64_t *ways;                              // by part and viewpoint: the hash of the way to it
  Words moving;                                // the leaves and sets that a renaming can change
  uint64_t frame[LIMIT_SYMMETRIC_MEMBERS + 1]; // the terms of the compounds, which every state has

  VEC(Fact) all;
  VEC(uint64_t) terms; // by fact: for each member, and with all named
  WordTable ids, images;

  Words given, current, best; // the state, in facts
  Words writes;
};

static uint64_t *ways_to(const Facts *self, uint32_t part) {
  return self->ways + (size_t)part * (self->count + OTHER_VIEWPOINTS);
}

// The index in `image` of the item that a swap turns item `index` of `compound` into.
static uint32_t image_index(const Layout *layout, const Renamer *r, const Renaming *swap,
                            const Part *compound, const Part *image, const ValueRole *role,
                            uint32_t index) {
  if (compound->kind != KIND_MAP) return index;
  Value key = object_of(layout->values, compound->shape)->items[index];
  return set_find(layout->values, object_of(layout->values, image->shape),
                  rename_value(r, swap, key, role_at(role, 0)));
}

static void require_alike(Layout *layout, const Renamer *r, const Renaming *swap, const Part *part,
                          const Part *image, const ValueRole *role) {
  if (part->form != image->form || part->count != image->count || part->kind != image->kind ||
      (part->kind == KIND_RECORD && part->shape != image->shape))
    layout_give_up(layout, part->form == PART_LEAF ? image : part);
  for (uint32_t i = 0; i < part->count; i++) {
    uint32_t at = image_index(layout, r, swap, part, image, role, i);
    if (at == NOT_FOUND) layout_give_up(layout, part);
    require_alike(layout, r, swap, &layout->parts.items[part->first + i],
                  &layout->parts.items[image->first + at], item_role(role, part->kind, i));
  }
}

static void describe_part(Facts *self, uint32_t index, bool is_moved) {
  const Part *part = &self->layout->parts.items[index];
  const ValueRole *role = self->places[index].role;
  if (part->form != PART_COMPOUND && (is_moved || role))
    VEC_PUSH(self->layout->cx, self->moving, index);
  for (uint32_t i = 0; i < part->count; i++) {
    uint64_t *ways = ways_to(self, part->first + i);
    self->places[part->first + i] =
        (Place){.role = item_role(role, part->kind, i), .parent = index};
    for (uint32_t v = 0; v < self->count + OTHER_VIEWPOINTS; v++)
      ways[v] = hash_of_item(self->r, v, ways_to(self, index)[v], part->kind, part->shape, role, i);
    for (uint32_t v = 0; v <= self->count; v++)
      self->frame[v] += ways[v] - ways[self->count + NONE_NAMED];
    describe_part(self, part->first + i, is_moved || (part->kind == KIND_MAP && role_at(role, 0)));
  }
}

static uint64_t hash_of_fact(const Facts *self, uint32_t viewpoint, Fact fact) {
  const ValueRole *role = self->places[fact.part].role;
  uint64_t way = ways_to(self, fact.part)[viewpoint];
  return self->layout->parts.items[fact.part].form == PART_SET
             ? hash_of_member(self->r, viewpoint, way, fact.value, role_at(role, 0))
             : hash_of_value(self->r, viewpoint, way, fact.value, role);
}

static uint32_t fact_for(Facts *self, uint32_t part, Value value) {
  Context *cx = self->layout->cx;
  uint32_t known = word_table_get(&self->ids, part, value);
  if (known) return known - 1;
  uint32_t id = self->all.count;
  size_t stride = self->count + 1;
  VEC_RESERVE(cx, self->all, id + 1);
  VEC_RESERVE(cx, self->terms, (id + 1) * stride);
  Fact fact = {part, value, 0};
  uint64_t nameless = hash_of_fact(self, self->count + NONE_NAMED, fact);
  for (uint32_t v = 0; v < stride; v++) {
    uint64_t term = self->terms.items[id * stride + v] = hash_of_fact(self, v, fact) - nameless;
    // An empty collection has no terms, but moves with the keys that lead to it.
    bool is_key = ways_to(self, part)[v] != ways_to(self, part)[self->count + NONE_NAMED];
    if ((term || is_key) && v < self->count) fact.members |= 1ULL << v;
  }
  *word_table_entry(cx, &self->ids, part, value) = id + 1;
  self->all.items[self->all.count++] = fact;
  return id;
}

static uint32_t image_part(const Facts *self, const Renaming *swap, uint32_t part) {
  uint32_t parent = self->places[part].parent;
  if (parent == part) return part;
  const Part *compound = &self->layout->parts.items[parent];
  const Part *image = &self->layout->parts.items[image_part(self, swap, parent)];
  return image->first + image_index(self->layout, self->r, swap, compound, image,
                                    self->places[parent].role, part - compound->first);
}

static uint32_t image_of(Facts *self, uint32_t id, uint32_t i, uint32_t j) {
  uint32_t pair = i * LIMIT_SYMMETRIC_MEMBERS + j;
  uint32_t known = word_table_get(&self->images, id, pair);
  if (known) return known - 1;
  Fact fact = self->all.items[id];
  Renaming swap = renaming_swap(i, j);
  const ValueRole *role = self->places[fact.part].role;
  if (self->layout->parts.items[fact.part].form == PART_SET) role = role_at(role, 0);
  Value value = rename_value(self->r, &swap, fact.value, role);
  uint32_t image = fact_for(self, image_part(self, &swap, fact.part), value);
  *word_table_entry(self->layout->cx, &self->images, id, pair) = image + 1;
  return image;
}

static void swap_facts(Arrangement *arrangement, uint32_t i, uint32_t j) {
  Facts *self = (Facts *)arrangement;
  uint64_t pair = 1ULL << i | 1ULL << j;
  for (uint32_t k = 0; k < self->current.count; k++) {
    uint32_t id = self->current.items[k];
    if (self->all.items[id].members & pair) self->current.items[k] = image_of(self, id, i, j);
  }
}

static uint64_t hash_facts(Arrangement *arrangement) {
  const Facts *self = (Facts *)arrangement;
  uint64_t sum = self->frame[self->count];
  for (uint32_t k = 0; k < self->current.count; k++)
    sum += self->terms.items[(size_t)self->current.items[k] * (self->count + 1) + self->count];
  return sum;
}

static void copy_words(Context *cx, Words *to, const Words *from) {
  VEC_RESERVE(cx, *to, from->count);
  for (to->count = 0; to->count < from->count; to->count++)
    to->items[to->count] = from->items[to->count];
}

static void keep_facts(Arrangement *arrangement) {
  Facts *self = (Facts *)arrangement;
  copy_words(self->layout->cx, &self->best, &self->current);
}

Facts *facts_new(Layout *layout, const Renamer *renamer) {
  const Symmetry *symmetry = renamer->symmetry;
  for (uint32_t i = 0; i < symmetry->count; i++) {
    Renaming swap = renaming_swap(i, i + 1 < symmetry->set_ends[i] ? i + 1 : i);
    for (uint32_t v = 0; v < symmetry->variable_count; v++)
      require_alike(layout, renamer, &swap, &layout->parts.items[v], &layout->parts.items[v],
                    symmetry->variables[v]);
  }
  Facts *self = memory_new(layout->cx, 1, sizeof *self);
  *self = (Facts){.arrangement = {.swap = swap_facts, hash_facts, keep_facts},
                  .layout = layout,
                  .r = renamer,
                  .count = symmetry->count,
                  .place_count = layout->parts.count};
  self->places = memory_new(layout->cx, self->place_count, sizeof(Place));
  self->ways = memory_new_as(layout->cx, MEMORY_OPAQUE, self->place_count,
                             (self->count + OTHER_VIEWPOINTS) * sizeof(uint64_t));
  for (uint32_t i = 0; i < symmetry->variable_count; i++) {
    self->places[i] = (Place){.role = symmetry->variables[i], .parent = i};
    for (uint32_t v = 0; v < self->count + OTHER_VIEWPOINTS; v++)
      ways_to(self, i)[v] = hash_of_variable(i);
    describe_part(self, i, false);
  }
  return self;
}

bool facts_are_many(const Facts *facts) {
  enum { MOST_FACTS = 1 << 17 };
  return facts->all.count > MOST_FACTS;
}

void facts_free(Facts *facts) {
  if (!facts) return;
  Context *cx = facts->layout->cx;
  for (uint32_t i = 0; i < facts->place_count; i++) VEC_FREE(cx, facts->places[i].facts);
  void *blocks[] = {facts->places,         facts->ways,         facts->moving.items,
                    facts->all.items,      facts->terms.items,  facts->ids.entries,
                    facts->images.entries, facts->given.items,  facts->current.items,
                    facts->best.items,     facts->writes.items, facts};
  for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(cx, blocks[i]);
}

static inline void add_fact(Facts *self, uint32_t index, uint32_t code) {
  Words *known = &self->places[index].facts;
  while (UNLIKELY(known->count <= code)) VEC_PUSH(self->layout->cx, *known, 0);
  if (UNLIKELY(!known->items[code]))
    known->items[code] =
        fact_for(self, index, self->layout->parts.items[index].values.items[code]) + 1;
  uint32_t id = known->items[code] - 1;
  uint64_t members = self->all.items[id].members;
  if (!members) return;
  VEC_PUSH(self->layout->cx, self->given, id);
  const uint64_t *terms = self->terms.items + (size_t)id * (self->count + 1);
  if (members & (members - 1)) self->arrangement.related |= members;
  for (; members; members &= members - 1)
    self->arrangement.signatures[__builtin_ctzll(members)] += terms[__builtin_ctzll(members)];
}

static void list_facts(Facts *self) {
  const Layout *layout = self->layout;
  self->given.count = 0;
  self->arrangement.related = 0;
  memcpy(self->arrangement.signatures, self->frame, self->count * sizeof *self->frame);
  for (uint32_t i = 0; i < self->moving.count; i++) {
    uint32_t index = self->moving.items[i];
    const Part *part = &layout->parts.items[index];
    if (part->form == PART_LEAF) add_fact(self, index, layout->codes.items[part->slot]);
    for (uint32_t word = 0; word < part->present.count; word++) {
      for (uint32_t bits = part->present.items[word]; bits; bits &= bits - 1)
        add_fact(self, index, word * 32 + (uint32_t)__builtin_ctz(bits));
    }
  }
}

static void add_write(Facts *self, uint32_t id, bool holds) {
  Fact fact = self->all.items[id];
  bool is_member = self->layout->parts.items[fact.part].form == PART_SET;
  if (!is_member && !holds) return;
  WriteKind kind = holds ? WRITE_ADD : WRITE_REMOVE;
  VEC_PUSH(self->layout->cx, self->writes,
           fact.part * WRITE_KINDS + (is_member ? kind : WRITE_LEAF));
  VEC_PUSH(self->layout->cx, self->writes, fact.value);
}

bool facts_represent(Facts *facts) {
  Layout *layout = facts->layout;
  list_facts(facts);
  copy_words(layout->cx, &facts->current, &facts->given);
  arrange(facts->r, &facts->arrangement);
  facts->writes.count = 0;
  for (int holds = 0; holds < 2; holds++) {
    for (uint32_t k = 0; k < facts->given.count; k++) {
      if (facts->best.items[k] != facts->given.items[k])
        add_write(facts, (holds ? facts->best : facts->given).items[k], holds);
    }
  }
  memcpy(layout->next.items, layout->current.items, layout->next.count * sizeof(uint32_t));
  return layout_write(layout, facts->writes.items, facts->writes.count);
}

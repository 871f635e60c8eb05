// Finds the sets of model values whose every renaming some given permutations generate.
#include "symmetry/model_values.h"

#include "base/edition.h"
#include "symmetry/constants.h"
#include "value/set.h"

#include <string.h>

// The model values that are moved, in classes within which any two are known to be swappable.
typedef struct {
  Plain *plain;
  Values *values;
  uint32_t count;
  Value members[LIMIT_SYMMETRIC_MEMBERS];
  uint8_t classes[LIMIT_SYMMETRIC_MEMBERS];
  bool is_crowded; // there are more
} Group;

static uint32_t member_for(Group *g, Value value) {
  for (uint32_t i = 0; i < g->count; i++) {
    if (g->members[i] == value) return i;
  }
  g->is_crowded |= g->count == LIMIT_SYMMETRIC_MEMBERS;
  if (g->is_crowded) return 0;
  g->members[g->count] = value;
  g->classes[g->count] = (uint8_t)g->count;
  return g->count++;
}

// Returns whether they were in two classes.
static bool join(Group *g, uint32_t a, uint32_t b) {
  uint8_t kept = MIN(g->classes[a], g->classes[b]);
  uint8_t gone = MAX(g->classes[a], g->classes[b]);
  for (uint32_t i = 0; i < g->count && kept != gone; i++) {
    if (g->classes[i] == gone) g->classes[i] = kept;
  }
  return kept != gone;
}

_Noreturn static void refuse(const Group *g, const Entry *entry, Value value, const char *wanted) {
  context_raise_coded(g->values->cx, FAULT_RUN_TIME, entry->span, "SYMMETRY",
                      "only model values can be renamed: declare them in the configuration",
                      "`%s` has %s, which is not %s", entry->name,
                      value_brief(g->values, value).text, wanted);
}

static const Object *constant_set(const Group *g, const Entry *entry) {
  bool is_constant = !(entry->function->body->flags & (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL));
  Value set = is_constant ? plain_value(g->plain, entry->function, NULL) : VALUE_FALSE;
  if (kind_of(g->values, set) < KIND_SET)
    problem_raise(g->values, FAULT_RUN_TIME, entry->span, PROBLEM_SYMMETRY_NOT_CONSTANT,
                  entry->name);
  g->values->site = entry->span;
  return object_of(g->values, set_listed(g->values, set));
}

static void add_set(Group *g, const Entry *entry) {
  const Object *set = constant_set(g, entry);
  for (uint32_t i = 0; i < set->count; i++) {
    if (kind_of(g->values, set->items[i]) != KIND_VARIANT)
      refuse(g, entry, set->items[i], "a model value");
    if (i == 0) continue;
    uint32_t first = member_for(g, set->items[0]);
    join(g, first, member_for(g, set->items[i]));
  }
}

static bool is_permutation(Values *values, Value function) {
  Kind kind = kind_of(values, function);
  if (kind != KIND_MAP) return kind == KIND_LIST && object_of(values, function)->count == 0;
  const Object *map = object_of(values, function);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < map->count; i++) {
    if (kind_of(values, map->items[i]) != KIND_VARIANT) return false;
  }
  value_push_all(values, map->items, map->count);
  return set_pop(values, base) == map->shape;
}

// Adds the members that it moves, and joins them if they are just two.
static Renaming read_permutation(Group *g, Value function) {
  const Object *map = object_of(g->values, function);
  Renaming renaming = renaming_swap(0, 0);
  uint32_t moved = 0;
  uint32_t last = 0;
  context_tick(g->values->cx);
  for (uint32_t i = 0; i < map->count; i++) {
    Value key = object_of(g->values, map->shape)->items[i];
    if (key == map->items[i]) continue;
    last = member_for(g, key);
    renaming.to[last] = (uint8_t)member_for(g, map->items[i]);
    moved++;
  }
  if (moved == 2) join(g, last, renaming.to[last]);
  return renaming;
}

// If the group swaps two members, it also swaps their images under any of its permutations.
// Returns whether it has every renaming within the classes, and no other.
static bool add_permutations(Group *g, const Entry *entry) {
  const Object *set = constant_set(g, entry);
  for (uint32_t i = 0; i < set->count; i++) {
    if (!is_permutation(g->values, set->items[i]))
      refuse(g, entry, set->items[i], "a permutation of model values");
    read_permutation(g, set->items[i]);
  }
  bool keeps_classes = false;
  for (bool has_joined = true; has_joined && !keeps_classes && !g->is_crowded;) {
    has_joined = false;
    keeps_classes = true;
    for (uint32_t i = 0; i < set->count; i++) {
      Renaming renaming = read_permutation(g, set->items[i]);
      for (uint32_t m = 0; m < g->count; m++) {
        has_joined |= join(g, renaming.to[m], renaming.to[g->classes[m]]);
        keeps_classes &= g->classes[m] == g->classes[renaming.to[m]];
      }
    }
  }
  return keeps_classes;
}

static Symmetry *symmetry_of(const Group *g, const Model *model, ValueRole *role) {
  Symmetry *symmetry = NEW(model->arena, Symmetry);
  for (uint32_t class = 0; class < g->count; class ++) {
    uint32_t first = symmetry->count;
    for (uint32_t i = 0; i < g->count; i++) {
      if (g->classes[i] != class) continue;
      role->members |= 1ULL << symmetry->count;
      symmetry->members[symmetry->count++] = g->members[i];
    }
    memset(symmetry->set_ends + first, (int)symmetry->count, symmetry->count - first);
  }
  symmetry->values = g->values;
  symmetry->may_break = true;
  symmetry->variable_count = model->variables.count;
  symmetry->variables = NEW_ARRAY(model->arena, const ValueRole *, model->variables.count);
  for (uint32_t i = 0; i < model->variables.count; i++) symmetry->variables[i] = role;
  return symmetry;
}

static const Symmetry *do_without(const Model *model, Span span, const char *why,
                                  const char *hint) {
  report_warning(model->sources, "SYMMETRY_IGNORED", span,
                 "every state is searched, without the symmetry: %s", why)
      ->hint = hint;
  return NULL;
}

const Symmetry *model_values_symmetry(const Model *model) {
  full_edition_only();
  Entries sources = {0};
  for (uint32_t i = 0; i < model->symmetries.count; i++)
    ARENA_PUSH(model->arena, sources, model->symmetries.items[i]);
  if (model->permutations.function) ARENA_PUSH(model->arena, sources, model->permutations);
  if (sources.count == 0) return NULL;
  Span span = sources.items[sources.count - 1].span;
  // An evaluator of its own, so that the search's notes nothing of these constants.
  Plain *plain = plain_new(runtime_new(model));
  Group g = {.plain = plain, .values = plain->values};
  for (uint32_t i = 0; i < model->symmetries.count; i++) add_set(&g, &model->symmetries.items[i]);
  bool is_full = !model->permutations.function || add_permutations(&g, &model->permutations);
  if (g.is_crowded)
    return do_without(
        model, span,
        arena_format(model->arena, "it renames more than %d model values", LIMIT_SYMMETRIC_MEMBERS),
        "use smaller sets");
  if (g.count == 0) return NULL;
  if (!is_full)
    return do_without(model, span, "it is not every permutation of one or more sets",
                      "states are merged only for a union of Permutations(S)");
  if (model->temporal.count + model->goals.count > 0)
    return do_without(model, span, "merging states can hide or invent a loop",
                      "for a faster check of safety, leave the liveness properties out");
  ValueRole *role = NEW(model->arena, ValueRole);
  role->is_everywhere = true;
  Symmetry *symmetry = symmetry_of(&g, model, role);
  symmetry->sources = sources;
  Asymmetry found = constants_find_asymmetry(plain, symmetry, role);
  if (!found.expr) return symmetry;
  return do_without(model, found.expr->span,
                    arena_format(model->arena, "this tells %s from %s",
                                 value_brief(g.values, symmetry->members[found.member]).text,
                                 value_brief(g.values, symmetry->members[found.member + 1]).text),
                    "permute only model values that the spec treats alike");
}

// Sorts sets by rank, and finds the first member that passes a test.
#include "eval/ranking.h"

#include "base/edition.h"
#include "base/hash.h"
#include "base/limits.h"
#include "value/collector.h"
#include "value/function.h"
#include "value/set.h"

#include <string.h>

enum { SORTED_SETS = 1 << 12 };

typedef struct {
  Value set, list;
} Sorted;

typedef struct Ranking {
  WordTable ranks; // by string, from 1
  Sorted *sorted;  // recent results
} Ranking;

static Ranking *ranking_of(Runtime *rt) {
  if (rt->ranking) return rt->ranking;
  Ranking *ranking = NEW(rt->model->arena, Ranking);
  ranking->sorted = memory_new_as(rt->cx, MEMORY_DISPOSABLE, SORTED_SETS, sizeof(Sorted));
  for (uint32_t i = 0; i < rt->model->ranks.count; i++) {
    Value string = value_string(&rt->values, rt->model->ranks.items[i]);
    uint32_t *rank = word_table_entry(rt->cx, &ranking->ranks, string, 0);
    if (!*rank) *rank = i + 1;
  }
  return rt->ranking = ranking;
}

static int compare_strings(Runtime *rt, Value a, Value b) {
  // One with no rank wraps round to the end.
  uint32_t x = word_table_get(&ranking_of(rt)->ranks, a, 0) - 1;
  uint32_t y = word_table_get(&ranking_of(rt)->ranks, b, 0) - 1;
  return x == y ? value_compare(&rt->values, a, b) : (x > y) - (x < y);
}

// For listed sets of one size.
static int compare_members(Runtime *rt, Value a, Value b) {
  if (a == b) return 0;
  const Object *x = object_of(&rt->values, ranking_list(rt, a));
  const Object *y = object_of(&rt->values, ranking_list(rt, b));
  for (uint32_t i = 0; i < x->count; i++) {
    if (x->items[i] != y->items[i]) return ranking_compare(rt, x->items[i], y->items[i]);
  }
  return 0;
}

// For functions of one size.
static int compare_functions(Runtime *rt, const Object *f, const Object *g) {
  Values *values = &rt->values;
  if (f->shape != g->shape) {
    Value domain = set_listed(values, function_domain(values, f));
    return compare_members(rt, domain, set_listed(values, function_domain(values, g)));
  }
  const Object *keys = f->shape ? object_of(values, ranking_list(rt, f->shape)) : NULL;
  for (uint32_t i = 0; i < f->count; i++) {
    uint32_t at = keys ? function_find(values, f, keys->items[i]) : i;
    if (f->items[at] != g->items[at]) return ranking_compare(rt, f->items[at], g->items[at]);
  }
  return 0;
}

int ranking_compare(Runtime *rt, Value a, Value b) {
  const Values *values = &rt->values;
  if (a == b) return 0;
  Kind kind = kind_of(values, a);
  Kind other = kind_of(values, b);
  if ((kind == KIND_VARIANT) != (other == KIND_VARIANT)) return kind == KIND_VARIANT ? -1 : 1;
  bool are_functions = kind_is_function(kind) && kind_is_function(other);
  if (!are_functions && (kind != other || kind <= KIND_INT || kind > KIND_SET))
    return value_compare(values, a, b);
  const Object *x = object_of(values, a);
  const Object *y = object_of(values, b);
  if (kind == KIND_STRING) return compare_strings(rt, a, b);
  if (kind == KIND_VARIANT) return compare_strings(rt, x->shape, y->shape);
  if (x->count != y->count) return x->count < y->count ? -1 : 1;
  return are_functions ? compare_functions(rt, x, y) : compare_members(rt, a, b);
}

// Sorts part of the values' stack, with as much room at `spare`. A comparison may move the stack.
static void sort_by_rank(Runtime *rt, uint32_t base, uint32_t count, uint32_t spare) {
  if (count < 2) return;
  context_tick(rt->cx);
  Words *stack = &rt->values.stack;
  uint32_t middle = base + count / 2;
  uint32_t end = base + count;
  sort_by_rank(rt, base, middle - base, spare);
  sort_by_rank(rt, middle, end - middle, spare);
  if (ranking_compare(rt, stack->items[middle - 1], stack->items[middle]) < 0) return;
  for (uint32_t i = 0, left = base, right = middle; i < count; i++) {
    bool takes_left = right == end || (left < middle && ranking_compare(rt, stack->items[left],
                                                                        stack->items[right]) < 0);
    stack->items[spare + i] = stack->items[takes_left ? left++ : right++];
  }
  memcpy(stack->items + base, stack->items + spare, count * sizeof(Value));
}

Value ranking_list(Runtime *rt, Value set) {
  Values *values = &rt->values;
  Sorted *known = &ranking_of(rt)->sorted[hash_finish(hash_step(0, set)) % SORTED_SETS];
  if (known->set == set) return known->list;
  const Object *members = object_of(values, set_listed(values, set));
  uint32_t base = values->stack.count;
  value_push_all(values, members->items, members->count);
  value_push_all(values, members->items, members->count);
  sort_by_rank(rt, base, members->count, base + members->count);
  values->stack.count = base + members->count;
  *known = (Sorted){set, value_pop(values, KIND_LIST, NO_VALUE, base)};
  return known->list;
}

// Whether the set's own order is known to be that of the ranks, so that it need not be listed.
static bool is_in_rank(Runtime *rt, Value set) {
  Values *values = &rt->values;
  const Object *object = object_of(values, set);
  if (object->kind == KIND_RANGE) return true;
  if (object->kind == KIND_SET) {
    uint32_t count = object->count;
    if (count < 2 || kind_of(values, object->items[count - 1]) <= KIND_INT) return true;
    const Object *ranked = object_of(values, ranking_list(rt, set));
    return memcmp(ranked->items, object->items, count * sizeof(Value)) == 0;
  }
  for (uint32_t i = 0; i < object->count; i++) {
    if (!kind_is_set(kind_of(values, object->items[i])) || !is_in_rank(rt, object->items[i]))
      return false;
  }
  return !object->shape || is_in_rank(rt, object->shape);
}

bool value_holds_model_value(Values *values, Value value) {
  Kind kind = kind_of(values, value);
  if (kind <= KIND_STRING || kind == KIND_VARIANT) return kind == KIND_VARIANT;
  context_tick(values->cx);
  const Object *object = object_of(values, value);
  for (uint32_t i = 0; i < object->count; i++) {
    if (value_holds_model_value(values, object->items[i])) return true;
  }
  return kind == KIND_MAP && value_holds_model_value(values, object->shape);
}

uint8_t ranking_sought(const Runtime *rt, const Expr *find) {
  const Model *model = rt->model;
  if (model->effect) return 0; // a further test would have it too, and nothing is proved anyway
  uint8_t sought = model->order == ORDER_OPEN ? NOTE_CHOICE_OPEN : 0;
  if (model->permutations.function || model->symmetries.count > 0)
    sought = NOTE_CHOICE_OPEN | NOTE_CHOICE_NAMES;
  return sought & ~rt->notes[find->id];
}

Value ranking_take_all(Runtime *rt, const Expr *expr, Value set) {
  full_edition_only();
  Values *values = &rt->values;
  Value list = ranking_list(rt, set);
  const Object *members = object_of(values, list);
  if (members->count < 2) return list;
  bool has_names =
      ranking_sought(rt, expr) & NOTE_CHOICE_NAMES && value_holds_model_value(values, list);
  runtime_note(rt, expr, NOTE_CHOICE_OPEN | (has_names ? NOTE_CHOICE_NAMES : 0));
  if (rt->model->order != ORDER_GREATEST) return list;
  uint32_t base = values->stack.count;
  for (uint32_t i = members->count; i-- > 0;) value_push(values, members->items[i]);
  return value_pop(values, KIND_LIST, NO_VALUE, base);
}

typedef struct {
  Runtime *rt;
  const Finder *finder;
  Walk walk;
  uint32_t tried;
  Value chosen;
  uint8_t notes;
} Finding;

// The next member that passes, or NO_VALUE.
static Value next_candidate(Finding *f) {
  Values *values = &f->rt->values;
  bool goes_backwards = f->rt->model->order == ORDER_GREATEST;
  Temporaries temporaries = {0};
  Value candidate = NO_VALUE;
  for (; !candidate && f->tried < f->walk.count; f->tried++) {
    temporaries_collect(&temporaries, values, NO_VALUE);
    Value member =
        walk_at(values, &f->walk, goes_backwards ? f->walk.count - 1 - f->tried : f->tried);
    if (f->finder->passes(f->finder->data, member)) candidate = member;
  }
  temporaries_end(&temporaries, values);
  return candidate;
}

static void look_further(void *data) {
  Finding *f = data;
  Values *values = &f->rt->values;
  bool seeks_names = f->finder->sought & NOTE_CHOICE_NAMES;
  for (Value other = next_candidate(f); other; other = next_candidate(f)) {
    f->notes = NOTE_CHOICE_OPEN;
    if (!seeks_names) return;
    if (!value_holds_model_value(values, f->chosen) && !value_holds_model_value(values, other))
      continue;
    f->notes |= NOTE_CHOICE_NAMES;
    return;
  }
}

Value ranking_find(Runtime *rt, const Expr *find, Value set, const Finder *finder) {
  full_edition_only();
  Values *values = &rt->values;
  values->site = find->operands[0]->span;
  Finding f = {.rt = rt, .finder = finder, .walk = set_walk(values, set, LIMIT_WALKED)};
  if (!is_lazy(set) || !is_in_rank(rt, set))
    f.walk.items = object_of(values, ranking_list(rt, set))->items;
  f.chosen = next_candidate(&f);
  values->site = find->span;
  if (!f.chosen) VALUE_FAIL(values, PROBLEM_NONE_CHOSEN, value_brief(values, set).text);
  if (!finder->sought || f.tried == f.walk.count) return f.chosen;
  Value registers = rt->registers;
  bool was_looking_ahead = rt->is_looking_ahead;
  rt->is_looking_ahead = true;
  bool has_looked = finder->attempt(finder->evaluator, look_further, &f);
  rt->is_looking_ahead = was_looking_ahead;
  rt->registers = registers;
  if (!has_looked) {
    if (!fault_is_repeatable(rt->cx->fault.kind)) context_reraise(rt->cx);
    // Another order would have met this error.
    bool has_names = finder->sought & NOTE_CHOICE_NAMES && value_holds_model_value(values, set);
    f.notes = NOTE_CHOICE_OPEN | (has_names ? NOTE_CHOICE_NAMES : 0);
  }
  if (f.notes) runtime_note(rt, find, f.notes);
  return f.chosen;
}

// The natives that draw at random. The seed and the number of draws so far decide each draw.
#include "eval/native_call.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/table.h"
#include "eval/outside.h"
#include "value/function.h"
#include "value/integer.h"
#include "value/sample.h"

static Random next_generator(const Call *call) {
  uint64_t seed = hash_step(1, call->rt->model->outside->seed);
  call_doubt(call);
  return (Random){.state = hash_step(seed, call_count(call, COUNTER_DRAWS))};
}

// Each member is in it with the chance `chances` / `out_of`.
static Value draw_subset(Values *values, Random *random, Value set, uint32_t chances,
                         uint32_t out_of) {
  Walk walk = set_walk(values, set, LIMIT_LISTED);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < walk.count; i++) {
    Value member = walk_at(values, &walk, i);
    if (random_below(random, out_of) < chances) value_push(values, member);
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

// Every member is as likely as any other. Those of a vast set are drawn part by part.
static Value draw_member(Values *values, Random *random, Value set) {
  const Object *object = object_of(values, set);
  if (object->kind == KIND_POWERSET) return draw_subset(values, random, object->items[0], 1, 2);
  if (object->kind != KIND_PRODUCT && object->kind != KIND_MAPS) {
    Walk walk = set_walk(values, set, UINT32_MAX);
    return walk_at(values, &walk, random_below(random, walk.count));
  }
  Value keys = object->kind == KIND_MAPS ? set_listed(values, object->items[0]) : object->shape;
  uint32_t count = keys ? object_of(values, keys)->count : object->count;
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < count; i++)
    value_push(values,
               draw_member(values, random, object->items[object->kind == KIND_MAPS ? 1 : i]));
  return keys ? function_pop(values, keys, base) : value_pop(values, KIND_LIST, NO_VALUE, base);
}

Value native_draw(const Call *call) {
  Value set = call_operand(call, 0, SORT_SET);
  if (set == call->values->empty_set) VALUE_FAIL(call->values, PROBLEM_NOTHING_TO_CHOOSE);
  Random random = next_generator(call);
  return draw_member(call->values, &random, set);
}

static uint32_t natural_operand(const Call *call, uint32_t i, const char *name) {
  Value n = call_operand(call, i, SORT_INT);
  if (integer_is_negative(call->values, n)) call_reject(call, name, "a natural number", n);
  return integer_index(call->values, n);
}

static void require_listable(const Call *call, uint32_t count) {
  if (count > LIMIT_LISTED)
    value_too_large(call->values, "this draws more than %d members", LIMIT_LISTED);
}

Value native_draw_members(const Call *call) {
  Values *values = call->values;
  uint32_t wanted = natural_operand(call, 0, "RandomSubset");
  Value set = call_operand(call, 1, SORT_SET);
  if (wanted >= set_count(values, set)) return set;
  require_listable(call, wanted);
  Random random = next_generator(call);
  WordTable seen = {0};
  uint32_t base = values->stack.count;
  while (values->stack.count - base < wanted) {
    context_tick(values->cx);
    Value member = draw_member(values, &random, set);
    if ((*word_table_entry(values->cx, &seen, member, 0))++ == 0) value_push(values, member);
  }
  word_table_free(values->cx, &seen);
  return set_pop(values, base);
}

Value native_draw_subsets(const Call *call) {
  static const char NAME[] = "RandomSetOfSubsets";
  Values *values = call->values;
  uint32_t draws = natural_operand(call, 0, NAME);
  uint32_t size = natural_operand(call, 1, NAME);
  Value set = call_listed_set(call, 2);
  uint32_t members = object_of(values, set)->count;
  if (size > members)
    call_reject(call, NAME, "an average size of at most the set's", call->operands[1]);
  if (members < 32 && draws > 1U << members)
    call_reject(call, NAME, "no more draws than the set has subsets", call->operands[0]);
  require_listable(call, draws);
  Random random = next_generator(call);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < draws; i++)
    value_push(values, draw_subset(values, &random, set, size, members));
  return set_pop(values, base);
}

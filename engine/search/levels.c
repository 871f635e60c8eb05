// Makes a search's space, and takes its states into the store, level by level.
#include "search/levels.h"

#include "fast/fast.h"
#include "space/reduced_space.h"
#include "symmetry/symmetry.h"
#include "trace/safety.h"

// Past this, a full store takes no more of one state's successors. Some are listed in any case, so
// that an error among them is reported wherever the limit on states falls.
static uint64_t most_fan_out(const Levels *levels) {
  enum { LISTED_FAN_OUT = 1 << 16 };
  return (uint64_t)levels->options->max_states + LISTED_FAN_OUT;
}

void levels_store_batch(Levels *levels) {
  assert(levels->batch.width == levels->store.width);
  uint32_t count = levels->batch.count;
  levels->batch.count = 0;
  levels->stored += count;
  store_add(&levels->store, levels->batch.words, count);
}

static void store_within_limit(Batch *batch) {
  Levels *levels = batch->owner;
  levels->fan_out += batch->count;
  levels_store_batch(levels);
  if (levels->store.overflowed && levels->fan_out > most_fan_out(levels))
    context_raise(levels->cx, FAULT_FULL, NO_SPAN, "reached the limit on states");
}

void levels_grow_batch(Batch *batch) {
  if ((uint64_t)batch->count + batch->withheld > most_fan_out(batch->owner))
    context_raise(batch->cx, FAULT_TOO_LARGE, NO_SPAN,
                  "a state has too many successors for a thread");
  batch_grow(batch);
}

static void widen_states(Batch *batch) {
  Levels *levels = (Levels *)batch;
  assert(batch->width == levels->store.width && !batch->is_frozen);
  if (batch->count > 0 && batch->flush != levels_grow_batch) batch->flush(batch);
  // The batch takes its memory first, so that running out leaves both at one width.
  batch_reserve_word(batch);
  store_widen(&levels->store);
  spread_states(batch->words, batch->count, batch->width++);
}

typedef struct {
  const Levels *levels;
  Runtime *rt;
  FastCounters *counters;
} SpaceRequest;

static Space *make_space(void *data, Batch *batch) {
  const SpaceRequest *request = data;
  const Levels *levels = request->levels;
  const Tuning *tuning = levels->options->tuning;
  Space *fast = tuning ? fast_space_new(request->rt, levels->probes.items, levels->probes.count,
                                        batch, tuning, request->counters)
                       : NULL;
  if (fast) return fast;
  levels->plain->rt->order_may_show = true;
  return plain_space_new(levels->plain, levels->probes.items, batch);
}

Space *levels_new_space(const Levels *levels, Runtime *rt, Batch *batch, FastCounters *counters) {
  if (levels->options->measures)
    counters->costs = NEW_ARRAY(rt->model->arena, Cost, cost_owner_count(levels));
  SpaceRequest request = {levels, rt, counters};
  return levels->symmetry ? reduced_space_new(rt, levels->symmetry, batch, make_space, &request)
                          : make_space(&request, batch);
}

static void add_test(Levels *levels, Test test, const Entry *entry, bool wanted) {
  ARENA_PUSH(levels->model->arena, levels->tests, test);
  ARENA_PUSH(levels->model->arena, levels->probes, (Probe){.entry = entry, .wanted = wanted});
}

static void add_part(Levels *levels, Test test, const Safety *safety, SafetyPart part) {
  Entry entry = safety_entry(safety, part);
  if (entry.function)
    add_test(levels, test, arena_copy(levels->model->arena, &entry, 1, sizeof entry), false);
}

static void add_tests(Levels *levels, const Result *result) {
  const Model *model = levels->model;
  for (uint32_t i = 0; i < model->constraints.count; i++)
    add_test(levels, (Test){.kind = TEST_CONSTRAINT}, &model->constraints.items[i], false);
  for (uint32_t i = 0; i < model->state_bounds.count; i++)
    add_test(levels, (Test){.kind = TEST_BOUND}, &model->state_bounds.items[i], false);
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    const Safety *safety = property->safety;
    if (property->kind <= PROPERTY_OBSERVATION)
      add_test(levels, (Test){TEST_STATE, i}, property->entry,
               property->kind == PROPERTY_OBSERVATION);
    if (!safety) continue;
    add_part(levels, (Test){TEST_STATE, i}, safety, SAFETY_ALWAYS);
    add_part(levels, (Test){TEST_INITIAL_STATE, i}, safety, SAFETY_INITIALLY);
    if (safety->each_step) add_test(levels, (Test){TEST_STEPS, i}, &safety->bad_step, true);
  }
}

void levels_init(Levels *levels, Plain *plain, const EngineOptions *options, const Result *result) {
  const Model *model = plain->rt->model;
  *levels = (Levels){.cx = plain->rt->cx,
                     .plain = plain,
                     .model = model,
                     .options = options,
                     .first_registers = plain->rt->registers,
                     .symmetry = options->ignores_symmetry ? NULL : symmetry_check(model),
                     .variables = NEW_ARRAY(model->arena, Value, model->variables.count)};
  for (uint32_t i = 0; i < model->variables.count; i++)
    levels->has_view |= model->variables.items[i].is_outside_view;
  add_tests(levels, result);
}

void levels_open(Levels *levels) {
  levels->batch = batch_new(levels->cx, MEMORY_SCANNED);
  VEC_PUSH(levels->cx, levels->starts, 0);
  levels_reserve(levels);
  levels->space = levels_new_space(levels, levels->plain->rt, &levels->batch, &levels->counters);
}

void levels_clear(Levels *levels) {
  store_free(&levels->store);
  levels->store = store_new(levels->cx, 1);
  levels->store.limit = levels->options->max_states;
  levels->store.role = levels->space->follow ? MEMORY_OPAQUE : MEMORY_SCANNED;
  levels->store.ignored = levels->has_view ? levels->space->outside_view : NULL;
  levels->batch.count = 0;
  levels->batch.width = 1;
  levels->batch.owner = levels;
  levels->batch.flush = store_within_limit;
  levels->batch.widen = widen_states;
  levels->starts.count = 1;
  levels->current = levels->excluded.count = levels->excluded_count = 0;
  levels->fan_out = levels->cut_fan_out = levels->stored = 0;
  levels->cut = STOP_PAUSED;
}

void levels_reserve(Levels *levels) {
  VEC_RESERVE(levels->cx, levels->starts, levels->starts.count + 1);
}

bool levels_begin_next(Levels *levels) {
  if (levels->store.overflowed && levels->cut == STOP_PAUSED) levels->cut = STOP_MAX_STATES;
  if (!levels_have_next(levels)) return false;
  assert(levels->starts.count < levels->starts.capacity);
  levels->current = level_count(levels);
  levels->starts.items[levels->starts.count++] = levels->store.count;
  return true;
}

void levels_exclude(Levels *levels, StateId id) {
  assert(!is_excluded(levels, id));
  while (levels->excluded.count <= id / 32) VEC_PUSH(levels->cx, levels->excluded, 0);
  levels->excluded.items[id / 32] |= 1U << id % 32;
  levels->excluded_count++;
}

void levels_recall_registers(Levels *levels, StateId id) {
  Runtime *rt = levels->plain->rt;
  while (id != NO_STATE && levels->registers.count <= id)
    VEC_PUSH(levels->cx, levels->registers, rt->registers);
  rt->registers = id == NO_STATE ? levels->first_registers : levels->registers.items[id];
  if (id == NO_STATE || id + 1 < levels->registers.count) return;
  // For a step that asks how far the search is.
  rt->statistics = (Statistics){.generated = levels->stored,
                                .distinct = levels->store.count,
                                .initial = levels->starts.items[1],
                                .queued = levels->store.count - id - 1,
                                .diameter = (uint64_t)levels->current + 1};
}

StateId levels_find(Levels *levels, const Value *variables) {
  assert(levels->batch.count == 0);
  bool is_known = levels->space->encode(levels->space, variables, levels->batch.words);
  return is_known ? store_find(&levels->store, levels->batch.words) : NO_STATE;
}

const Value *levels_decode(Levels *levels, StateId id) {
  assert(id < levels->store.count);
  levels->space->decode(levels->space, store_get(&levels->store, id), levels->variables);
  return levels->variables;
}

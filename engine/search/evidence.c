// Keeps the least state for each finding, and looks findings up by their states.
#include "search/evidence.h"

#include "base/hash.h"

#include <string.h>

Evidence evidence_new(Levels *levels, Result *result) {
  enum { SLOTS_EACH = 8 };
  const Model *model = levels->model;
  uint32_t count = result->properties.count + 1;
  Finding *findings = NEW_ARRAY(model->arena, Finding, count);
  for (uint32_t i = 0; i < count; i++) {
    findings[i].state.variables = NEW_ARRAY(model->arena, Value, model->variables.count);
    findings[i].predecessor.variables = NEW_ARRAY(model->arena, Value, model->variables.count);
  }
  uint32_t slots = SLOTS_EACH << (32 - __builtin_clz(count));
  return (Evidence){.levels = levels,
                    .result = result,
                    .findings = findings,
                    .count = count,
                    .leaders = NEW_ARRAY(model->arena, uint32_t, slots),
                    .leader_mask = slots - 1};
}

void evidence_clear(Evidence *evidence) {
  for (uint32_t i = 0; i < evidence->count; i++) {
    evidence->findings[i].state.id = NO_STATE;
    evidence->findings[i].path.count = 0;
  }
  evidence->failing = NULL;
}

bool evidence_is_less(Evidence *evidence, const Least *least, StateId id) {
  Levels *levels = evidence->levels;
  const Value *state = levels_decode(levels, id);
  if (least->id == NO_STATE) return true;
  for (uint32_t i = 0; i < levels->model->variables.count; i++) {
    int order = value_compare(levels->plain->values, state[i], least->variables[i]);
    if (order != 0) return order < 0;
  }
  return false;
}

void evidence_offer(Evidence *evidence, Least *least, StateId id) {
  const Levels *levels = evidence->levels;
  if (!evidence_is_less(evidence, least, id)) return;
  least->id = id;
  least->registers = levels->test_registers;
  memcpy(least->variables, levels->variables, levels->model->variables.count * sizeof(Value));
}

// Of two findings in one level, the one that needs no further step has the shorter trace.
static void offer_finding(Evidence *evidence, Test test, StateId id) {
  Finding *finding = &evidence->findings[test.property];
  bool needs_step = test.kind == TEST_STEPS;
  if (finding->state.id != NO_STATE && needs_step != finding->needs_step) {
    if (needs_step) return;
    finding->state.id = NO_STATE;
  }
  finding->needs_step = needs_step;
  evidence_offer(evidence, &finding->state, id);
}

void evidence_note(Evidence *evidence, Phase phase, StateId id, uint32_t what) {
  Levels *levels = evidence->levels;
  if (phase == PHASE_TRACE) {
    evidence_offer(evidence, &evidence->findings[what].predecessor, id);
  } else if (phase == PHASE_EXPAND) {
    evidence->result->deadlocks++;
    if (seeks_deadlock(evidence)) evidence_offer(evidence, &fault_finding(evidence)[-1].state, id);
  } else if (levels->tests.items[what].kind <= TEST_BOUND) {
    levels_exclude(levels, id);
    result_note_excluded(evidence->result, levels->current);
  } else {
    offer_finding(evidence, levels->tests.items[what], id);
  }
}

void evidence_note_fault(Evidence *evidence, const Entry *entry, FaultPlace place, StateId id) {
  Least *least = &fault_finding(evidence)->state;
  Fault fault = evidence->levels->cx->fault;
  if (evidence->failing && fault.kind > evidence->result->fault.kind) return;
  if (evidence->failing && fault.kind < evidence->result->fault.kind) least->id = NO_STATE;
  if (!evidence_is_less(evidence, least, id)) return;
  evidence_offer(evidence, least, id);
  evidence->failing = entry;
  evidence->result->fault = fault;
  evidence->result->fault_place = place;
}

// Where the leader for this state is, or would go. Widening leaves that as it is.
static uint32_t *leader_slot(const Evidence *evidence, const uint32_t *state, uint32_t width) {
  const Store *store = &evidence->levels->store;
  uint64_t hash = 0;
  for (uint32_t i = 0; i < width; i++) hash += state[i] * (2 * (uint64_t)i + 0x9E3779B97F4A7C15ULL);
  for (uint32_t at = (uint32_t)hash_finish(hash);; at++) {
    uint32_t *slot = &evidence->leaders[at & evidence->leader_mask];
    if (!*slot || memcmp(store_get(store, evidence->findings[*slot - 1].state.id), state,
                         width * sizeof *state) == 0)
      return slot;
  }
}

void evidence_step_back(Evidence *evidence, uint32_t level) {
  const Levels *levels = evidence->levels;
  memset(evidence->leaders, 0, ((size_t)evidence->leader_mask + 1) * sizeof *evidence->leaders);
  for (uint32_t i = 0; i < evidence->count; i++) {
    Finding *finding = &evidence->findings[i];
    StateId id = finding->state.id;
    finding->predecessor.id = NO_STATE;
    if (id == NO_STATE) continue;
    assert(id >= level_start(levels, level) && id < level_end(levels, level));
    finding->path.items[level] = id;
    uint32_t *slot = leader_slot(evidence, store_get(&levels->store, id), levels->store.width);
    if (!*slot) *slot = i + 1;
    finding->leader = *slot - 1;
  }
}

uint32_t evidence_match(const Evidence *evidence, const Batch *batch, uint32_t index) {
  return *leader_slot(evidence, batch_state(batch, index), batch->width) - 1;
}

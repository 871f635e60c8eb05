#include "explore/result.h"

// A trace stands even if the search was cut short. The lack of one counts only if nothing was
// left out.
Answer result_holds(const Result *result, const Property *property) {
  bool sought = property->kind == PROPERTY_OBSERVATION;
  if (property->trace.count > 0) return sought ? ANSWER_YES : ANSWER_NO;
  if (property->is_proved) return ANSWER_YES;
  if (result->stop != STOP_EXHAUSTED || property->abandoned) return ANSWER_UNKNOWN;
  if (property->kind == PROPERTY_TEMPORAL || property->kind == PROPERTY_GOAL) return ANSWER_UNKNOWN;
  return sought ? ANSWER_NO : ANSWER_YES;
}

Verdict result_verdict(const Result *result) {
  uint32_t selected = 0;
  uint32_t holding = 0;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (!property->selected) continue;
    Answer answer = result_holds(result, property);
    if (answer == ANSWER_NO) return VERDICT_REFUTED;
    selected++;
    holding += answer == ANSWER_YES;
  }
  if (result->stop == STOP_ERROR) return VERDICT_BAD_SPEC;
  return selected > 0 && holding == selected ? VERDICT_PROVED : VERDICT_UNDETERMINED;
}

uint32_t result_levels_covered(const Result *result, const Model *model) {
  bool has_escape = model->json && model->json->within_bound && result->excluded_depth > 0;
  return has_escape ? MIN(result->levels_covered, result->excluded_depth) : result->levels_covered;
}

const char *stop_name(Stop stop) {
  static const char *const NAMES[] = {
#define X(name, spelling) spelling,
    STOP_REASONS(X)
#undef X
  };
  return NAMES[stop];
}

Stop stop_for_fault(FaultKind fault) {
  switch (fault) {
  case FAULT_TOO_LARGE: return STOP_TOO_LARGE;
  case FAULT_UNSUPPORTED: return STOP_UNSUPPORTED;
  case FAULT_MEMORY: return STOP_MAX_MEMORY;
  case FAULT_TIMEOUT: return STOP_TIMEOUT;
  case FAULT_CANCELLED: return STOP_CANCELLED;
  default: return STOP_ERROR;
  }
}

Stop result_stop(const Result *result, bool exhaustive, bool settle_all) {
  bool violated = false;
  bool reached = false;
  bool open = false;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (!property->selected) continue;
    open |= property->trace.count == 0;
    *(property->kind == PROPERTY_OBSERVATION ? &reached : &violated) |= property->trace.count > 0;
  }
  if (exhaustive || (open && (settle_all || !violated))) return STOP_PAUSED;
  if (violated) return STOP_VIOLATION;
  return reached ? STOP_SETTLED : STOP_PAUSED;
}

void result_add_properties(Result *result, const Model *model, bool deadlock) {
  const Entries by_kind[] = {model->invariants, model->observations, model->temporal, model->goals};
  for (size_t kind = 0; kind < COUNT_OF(by_kind); kind++) {
    for (uint32_t i = 0; i < by_kind[kind].count; i++) {
      const Entry *entry = &by_kind[kind].items[i];
      ARENA_PUSH(
          model->arena, result->properties,
          (Property){.kind = (PropertyKind)kind, .entry = entry, .selected = entry->selected});
    }
  }
  if (deadlock)
    ARENA_PUSH(model->arena, result->properties,
               (Property){.kind = PROPERTY_DEADLOCK, .selected = true});
}

void property_abandon(Property *property, Sources *sources) {
  property->abandoned = true;
  report_warning(sources, "OBSERVATION_FAILED", property->entry->span,
                 "the observation `%s` is not looked for further: %s", property->entry->name,
                 sources->arena->cx->fault.message);
}

Fault fault_of_no_start(const Model *model) {
  return (Fault){FAULT_RUN_TIME, model->init.span, "NO_INITIAL_STATE",
                 "there is no initial state, so every property would hold vacuously",
                 "check the guards of the initial action, and the sets that it picks from"};
}

// Decides each property, and the verdict, from what an engine found and why it stopped.
#include "trace/result.h"

#include <string.h>

// A trace stands even if the search was cut short. The lack of one counts only if nothing was
// left out.
Answer result_holds(const Result *result, const Property *property) {
  bool sought = property->kind == PROPERTY_OBSERVATION;
  if (property->trace.count > 0) return sought ? ANSWER_YES : ANSWER_NO;
  if (property->is_false) return ANSWER_NO;
  if (property->is_proved) return ANSWER_YES;
  if (result->stop != STOP_EXHAUSTED || property->abandoned) return ANSWER_UNKNOWN;
  if (property->has_formula || property->kind == PROPERTY_GOAL) return ANSWER_UNKNOWN;
  return sought ? ANSWER_NO : ANSWER_YES;
}

static Stops doubts_of(const Result *result) {
  return stops_for_doubts(result->doubts) | result->reservations;
}

Verdict property_verdict(const Result *result, const Property *property) {
  Answer answer = result_holds(result, property);
  if (answer == ANSWER_NO) return VERDICT_REFUTED;
  bool is_in_doubt = property->is_vacuous || doubts_of(result);
  return answer == ANSWER_YES && !is_in_doubt ? VERDICT_PROVED : VERDICT_UNDETERMINED;
}

Verdict result_verdict(const Result *result) {
  uint32_t selected = 0;
  uint32_t proved = 0;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (!property->selected) continue;
    Verdict verdict = property_verdict(result, property);
    if (verdict == VERDICT_REFUTED) return VERDICT_REFUTED;
    selected++;
    proved += verdict == VERDICT_PROVED;
  }
  if (result->stop == STOP_ERROR) return VERDICT_BAD_SPEC;
  if (selected == 0 && result->needs_no_property && result->stop == STOP_EXHAUSTED &&
      !doubts_of(result))
    return VERDICT_PROVED;
  return selected > 0 && proved == selected ? VERDICT_PROVED : VERDICT_UNDETERMINED;
}

bool result_has_selected(const Result *result) {
  for (uint32_t i = 0; i < result->properties.count; i++) {
    if (result->properties.items[i].selected) return true;
  }
  return result->needs_no_property;
}

Stops result_stops(const Result *result) {
  if (result_verdict(result) != VERDICT_UNDETERMINED) return STOP_BIT(result->stop);
  Stops doubts = doubts_of(result);
  bool all_hold =
      result_has_selected(result) && (!result->needs_no_property || result->stop == STOP_EXHAUSTED);
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (property->is_vacuous) doubts |= STOP_BIT(STOP_VACUOUS);
    all_hold &= !property->selected || result_holds(result, property) == ANSWER_YES;
  }
  return all_hold ? doubts : doubts | result->limits | STOP_BIT(result->stop);
}

bool result_fails_in_other_order(const Result *result) {
  Verdict other = result->other_order ? result_verdict(result->other_order) : VERDICT_UNDETERMINED;
  return other == VERDICT_REFUTED || other == VERDICT_BAD_SPEC;
}

Stop result_main_stop(const Result *result) {
  Stops stops = result_stops(result);
  if (result_fails_in_other_order(result)) return STOP_ORDER;
  return stops & STOP_BIT(result->stop) ? result->stop : first_stop(stops);
}

uint32_t result_levels_covered(const Result *result) {
  bool has_excluded = result->limits & STOP_BIT(STOP_CONSTRAINT);
  return has_excluded ? MIN(result->levels_covered, result->excluded_depth)
                      : result->levels_covered;
}

void result_note_excluded(Result *result, uint32_t depth) {
  bool is_first = !(result->limits & STOP_BIT(STOP_CONSTRAINT));
  result->excluded_depth = is_first ? depth : MIN(result->excluded_depth, depth);
  result->limits |= STOP_BIT(STOP_CONSTRAINT);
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

static void add_entries(Result *result, const Model *model, PropertyKind kind, Entries entries) {
  for (uint32_t i = 0; i < entries.count; i++)
    ARENA_PUSH(model->arena, result->properties,
               (Property){.kind = kind,
                          .entry = &entries.items[i],
                          .selected = entries.items[i].selected,
                          .has_formula = kind == PROPERTY_TEMPORAL});
}

// To the property that has its formula, if there is one.
static void add_safety(Result *result, const Model *model, const Safety *safety) {
  for (uint32_t i = 0; i < result->properties.count; i++) {
    Property *property = &result->properties.items[i];
    if (!property->has_formula || property->safety ||
        strcmp(property->entry->name, safety->name) != 0)
      continue;
    property->safety = safety;
    return;
  }
  Entry *entry = NEW(model->arena, Entry);
  *entry = (Entry){.name = safety->name, .span = safety->span, .selected = true};
  ARENA_PUSH(
      model->arena, result->properties,
      (Property){.kind = PROPERTY_TEMPORAL, .entry = entry, .selected = true, .safety = safety});
}

void result_add_properties(Result *result, const Model *model, bool deadlock) {
  add_entries(result, model, PROPERTY_INVARIANT, model->invariants);
  add_entries(result, model, PROPERTY_OBSERVATION, model->observations);
  add_entries(result, model, PROPERTY_TEMPORAL, model->temporal);
  for (uint32_t i = 0; i < model->safety.count; i++)
    add_safety(result, model, &model->safety.items[i]);
  add_entries(result, model, PROPERTY_GOAL, model->goals);
  add_entries(result, model, PROPERTY_POSTCONDITION, model->postconditions);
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
  return (Fault){.kind = FAULT_RUN_TIME,
                 .span = model->init.span,
                 .code = "NO_INITIAL_STATE",
                 .message = "there is no initial state, so every property would hold vacuously",
                 .hint = "check the guards of the initial action, and the sets that it picks from"};
}

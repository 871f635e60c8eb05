#include "explore/result.h"

// A trace stands even if the search was cut short. The lack of one counts only if nothing was
// left out.
Answer result_holds(const Result *result, const Property *property) {
  bool sought = property->kind == PROPERTY_OBSERVATION;
  if (property->trace.count > 0) return sought ? ANSWER_YES : ANSWER_NO;
  if (result->stop != STOP_EXHAUSTED || property->abandoned) return ANSWER_UNKNOWN;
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

const char *stop_name(Stop stop) {
  static const char *const NAMES[] = {
#define X(name, spelling) spelling,
    STOP_REASONS(X)
#undef X
  };
  return NAMES[stop];
}

// Names the broken part of a property, and the conjunct of it that a step breaks.
#include "report/broken_part.h"

#include "base/edition.h"
#include "trace/safety.h"

Entry explained_predicate(const Model *model, const Property *property) {
  if (property->trace.count == 0 || model->effect) return (Entry){0};
  if (property->kind == PROPERTY_INVARIANT) return *property->entry;
  return property->broken ? safety_entry(property->safety, property->broken) : (Entry){0};
}

Why why_broken(Flow *flow, Plain *plain, const Entry *predicate, const Property *property) {
  return (property->broken == SAFETY_EACH_STEP ? why_step : why_predicate)(flow, plain, predicate,
                                                                           property->trace);
}

const char *broken_part_name(SafetyPart part) {
  static const char *const NAMES[] = {NULL, "initially", "always", "step"};
  return NAMES[part];
}

// The conjuncts of a function's body use none of each other's locals.
static const Expr *false_conjunct(Plain *plain, const Property *property) {
  Function part = *property->safety->each_step;
  const Expr *whole = part.body;
  const Step *last = &property->trace.items[property->trace.count - 1];
  for (uint32_t i = 0; whole->op == OP_AND && i < whole->count && !plain->rt->model->effect; i++) {
    part.body = whole->operands[i];
    if (step_value(plain, &part, last[-1].state, last->state) != VALUE_TRUE) return part.body;
  }
  return whole;
}

const char *broken_part_sentence(Plain *plain, const Property *property) {
  full_edition_only();
  enum { LONGEST_TEXT = 70 };
  const Model *model = plain->rt->model;
  if (property->broken == SAFETY_INITIALLY)
    return "The property does not allow this initial state.";
  if (property->broken == SAFETY_ALWAYS) return "The property does not allow the last state.";
  return arena_format(
      model->arena, "The last step does not satisfy `%s`.",
      sources_excerpt(model->sources, false_conjunct(plain, property)->span, LONGEST_TEXT));
}

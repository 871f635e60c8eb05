// Gives the runtime the counts of a search, and evaluates the postconditions with them.
#include "check/postconditions.h"

#include "base/edition.h"

typedef struct {
  Plain *plain;
  Result *result;
} Judging;

static void judge(void *data) {
  const Judging *j = data;
  for (uint32_t i = 0; i < j->result->properties.count; i++) {
    Property *property = &j->result->properties.items[i];
    if (property->kind == PROPERTY_POSTCONDITION)
      property->is_false = plain_value(j->plain, property->entry->function, NULL) != VALUE_TRUE;
  }
}

void postconditions_check(Plain *plain, Result *result) {
  if (!IS_FULL_EDITION) return;
  Context *cx = plain->rt->cx;
  if (result->stop != STOP_EXHAUSTED && result->stop != STOP_CONSTRAINT &&
      result->stop != STOP_SAMPLED)
    return;
  bool has_states = result->is_simulation || result->states > 0;
  plain->rt->statistics = (Statistics){.is_known = true,
                                       .generated = result->generated,
                                       .distinct = result->states,
                                       .initial = result->initial_states,
                                       .queued = result->queued,
                                       .diameter = (uint64_t)result->depth + has_states,
                                       .runs = result->samples};
  bool was_uninterruptible = cx->uninterruptible;
  cx->uninterruptible = false;
  bool is_judged = plain_try(plain, judge, &(Judging){plain, result});
  cx->uninterruptible = was_uninterruptible;
  if (is_judged) return;
  if (cx->fault.kind == FAULT_INTERNAL) context_reraise(cx);
  result->fault = cx->fault;
  result->fault_place = IN_POSTCONDITION;
  result->stop = stop_for_fault(cx->fault.kind);
}

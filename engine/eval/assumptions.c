// Evaluates a model's assumptions, and records the first that is not met.
#include "eval/assumptions.h"

typedef struct {
  Plain *plain;
  const Entry *entry;
  bool holds;
} Judging;

static void judge(void *data) {
  Judging *j = data;
  j->holds = plain_value_in_every_order(j->plain, j->entry->function, NULL) == VALUE_TRUE;
}

bool assumption_lacks_instance(Plain *plain, const Entry *entry) {
  if (entry->selected || plain_try_value(plain, entry->function, NULL) != NO_VALUE) return false;
  return plain->rt->cx->fault.problem == PROBLEM_NO_CONSTANT;
}

static bool is_unmet(Plain *plain, const Entry *entry) {
  Context *cx = plain->rt->cx;
  Sources *sources = plain->rt->model->sources;
  Judging j = {plain, entry, false};
  if (assumption_lacks_instance(plain, entry)) return false;
  if (plain_try(plain, judge, &j)) {
    if (!j.holds)
      report_warning(sources, "FALSE_ASSUMPTION", entry->span, "the assumption `%s` is false",
                     entry->name)
          ->hint = "the spec was not written for these constants";
    return !j.holds;
  }
  if (!fault_is_repeatable(cx->fault.kind)) context_reraise(cx);
  report_warning(sources, "UNCHECKED_ASSUMPTION", entry->span,
                 "the assumption `%s` could not be checked: %s", entry->name, cx->fault.message)
      ->hint = cx->fault.hint;
  return true;
}

void assumptions_check(Plain *plain) {
  Entries assumptions = plain->rt->model->assumptions;
  Doubts *doubts = &plain->rt->doubts;
  for (uint32_t i = 0; i < assumptions.count; i++) {
    if (is_unmet(plain, &assumptions.items[i]) && !doubts->assumption)
      doubts->assumption = &assumptions.items[i];
  }
}

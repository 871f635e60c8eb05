// Evaluates constants, and properties in initial states, wherever a repair could not change them.
#include "teach/lasting_faults.h"

#include "teach/locks.h"

// For each evaluation. One that takes longer shows nothing.
enum { MOST_TICKS = 1 << 20 };

typedef struct {
  const Check *check;
  const Exercise *exercise;
  const char *found;

  const Entry *entry; // being evaluated
  const Value *state;
  Value value;
} Inquiry;

static void evaluate(void *data) {
  Inquiry *q = data;
  q->value = plain_value(q->check->plain, q->entry->function, q->state);
}

// A constant with no value is no error here, since nothing may need it.
static void try_entries(Inquiry *q, Entries entries, const Value *state, bool must_hold) {
  const Model *model = check_model(q->check);
  const Fault *fault = &check_context(q->check)->fault;
  q->state = state;
  for (uint32_t i = 0; i < entries.count && !q->found; i++) {
    q->entry = &entries.items[i];
    if ((state && !q->entry->selected) || entry_is_editable(q->exercise, model, q->entry)) continue;
    if (plain_try_within(q->check->plain, MOST_TICKS, evaluate, q)) {
      if (must_hold && q->value != VALUE_TRUE)
        q->found = arena_format(model->arena, "`%s` fails at the start", q->entry->name);
    } else if (fault->kind == FAULT_RUN_TIME && (state || fault->problem != PROBLEM_NO_CONSTANT)) {
      q->found = arena_format(model->arena, "`%s` has no value%s: %s", q->entry->name,
                              state ? " at the start" : "", fault->message);
    }
  }
}

static void try_first_state(Inquiry *q, Trace trace) {
  if (trace.count == 0) return;
  try_entries(q, check_model(q->check)->invariants, trace.items[0].state, true);
  try_entries(q, check_model(q->check)->observations, trace.items[0].state, false);
}

static void inquire(void *data) {
  Inquiry *q = data;
  const Model *model = check_model(q->check);
  const Result *result = q->check->result;
  try_entries(q, model->constants, NULL, false);
  if (q->found || q->exercise->kind != EXERCISE_FIX || !result ||
      entry_is_editable(q->exercise, model, &model->init))
    return;
  if (result->stop == STOP_ERROR && result->fault_trace.count == 0 &&
      entry_uses_place(model, &model->init, result->fault.span))
    q->found = result->fault.message;
  try_first_state(q, result->fault_trace);
  for (uint32_t i = 0; i < result->properties.count; i++)
    try_first_state(q, result->properties.items[i].trace);
}

const char *lasting_fault(Checker *checker, const Exercise *exercise) {
  Inquiry inquiry = {.check = &checker->current.check, .exercise = exercise};
  checker_inspect(checker, inquire, &inquiry);
  return inquiry.found;
}

#include "report/summary.h"

#include "eval/extra.h"
#include "report/symbolic.h"

const char *verdict_name(Verdict verdict) {
  static const char *const NAMES[] = {"UNDETERMINED", "PROVED", "REFUTED", "BAD_SPEC"};
  return NAMES[verdict];
}

static bool has_selected(const Result *result) {
  for (uint32_t i = 0; i < result->properties.count; i++) {
    if (result->properties.items[i].selected) return true;
  }
  return false;
}

static const char *stop_sentence(Stop stop) {
  switch (stop) {
  case STOP_PAUSED: return "the search has not finished";
  case STOP_VIOLATION: return "stopped at the first violation";
  case STOP_SETTLED: return "stopped once every observation was reached";
  case STOP_SAMPLED:
    return "random runs cover only some executions: use `check` for a proof, or raise "
           "--max-samples and --max-steps";
  case STOP_MAX_STEPS: return "there are states beyond the step bound: raise or drop --max-steps";
  case STOP_MAX_STATES:
    return "reached the limit on states: raise --max-states, or use smaller constants";
  case STOP_MAX_MEMORY: return "ran out of memory: raise --max-memory, or use smaller constants";
  case STOP_TIMEOUT: return "reached the time limit: raise --timeout, or use smaller constants";
  case STOP_CANCELLED: return "stopped on request";
  case STOP_CONSTRAINT:
    return "states that fail a state constraint were not explored: drop --state-constraints for a "
           "proof";
  case STOP_TOO_LARGE: return "make it smaller; `run` can sample a set that is too large to list";
  case STOP_UNSUPPORTED: return "this engine cannot evaluate that";
  default: return "the search could not go on";
  }
}

// These start with the names that minicheck gives them. Returns whether the stop is one of the two.
static bool add_json_stop(Text *reason, const Model *model, const Result *result) {
  enum { MOST_NAMED = 5 };
  const JsonOrigin *origin = model->json;
  Stop stop = result->stop;
  // With a state past the bound, more room for states would prove nothing.
  if (stop == STOP_MAX_STATES && origin->within_bound && result->excluded_depth > 0)
    stop = STOP_CONSTRAINT;
  if (stop == STOP_MAX_STATES) {
    text_add(reason, "StateSpaceExceeded: reached the limit on states: raise --max-states");
    return true;
  }
  if (stop != STOP_CONSTRAINT || !origin->within_bound) return false;
  text_add(reason, "IntBoundExceeded: a step takes ");
  Strings fields = origin->unbounded;
  for (uint32_t i = 0; i < fields.count && fields.count <= MOST_NAMED; i++)
    text_format(reason, "%s`%s`", i == 0 ? "" : " or ", fields.items[i]);
  text_format(reason, "%s outside -%s..%s%s: raise --int-bound, or add a \"when\" that stops it",
              fields.count > MOST_NAMED ? "a field" : "", origin->int_bound, origin->int_bound,
              model->constraints.count > 1 ? " (or a state fails --state-constraints)" : "");
  return true;
}

const char *incomplete_reason(const Model *model, const Result *result) {
  Sources *sources = model->sources;
  const char *own = result->symbolic ? symbolic_reason(sources, result) : NULL;
  if (own) return own;
  if (result->stop == STOP_EXHAUSTED || result->stop == STOP_INDUCTION) {
    return has_selected(result) ? NULL
                                : "there was nothing to check: declare an `invariant`, or pass "
                                  "--invariant or --deadlock";
  }
  Text reason = {.cx = sources->arena->cx};
  if (result->stop >= STOP_TOO_LARGE) {
    Diagnostic fault = fault_diagnostic(sources, &result->fault);
    text_format(&reason, "%s; ", diagnostic_line(sources, &fault));
  }
  if (!model->json || !add_json_stop(&reason, model, result))
    text_add(&reason, stop_sentence(result->stop));
  uint32_t growing = result->growing.count;
  for (uint32_t i = 0; i < growing; i++)
    text_format(&reason, "%s`%s`", i == 0 ? "; " : ", ", result->growing.items[i]);
  if (growing > 0)
    text_add(&reason, growing == 1 ? " keeps growing: if nothing bounds it, add a guard that does"
                                   : " keep growing: if nothing bounds them, add guards that do");
  return text_keep(&reason, sources->arena);
}

typedef struct {
  Plain *plain;
  NamedValues named;
} Constants;

static void evaluate_constants(void *data) {
  Constants *constants = data;
  const Model *model = constants->plain->rt->model;
  for (uint32_t i = 0; i < model->constants.count; i++) {
    const Entry *constant = &model->constants.items[i];
    Value value = plain_try_value(constants->plain, constant->function, NULL);
    if (value != NO_VALUE)
      ARENA_PUSH(model->arena, constants->named,
                 (NamedValue){constant->name, constant->function->body->type, value});
  }
}

NamedValues constant_values(Plain *plain) {
  Constants constants = {.plain = plain};
  extra_try(plain, "the values of some constants", evaluate_constants, &constants);
  return constants.named;
}

// The words that every format shares: verdicts, and why there is none.
#include "report/summary.h"

#include "eval/extra.h"

const char *verdict_name(Verdict verdict) {
  static const char *const NAMES[] = {"UNDETERMINED", "PROVED", "REFUTED", "BAD_SPEC"};
  return NAMES[verdict];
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
  case STOP_MAX_MEMORY: return "ran out of memory: raise --max-memory, or use smaller constants";
  case STOP_TIMEOUT: return "reached the time limit: raise --timeout, or use smaller constants";
  case STOP_CANCELLED: return "stopped on request";
  case STOP_CONSTRAINT:
    return "states that fail a state constraint were not explored: drop --state-constraints for a "
           "proof";
  case STOP_TOO_LARGE: return "make it smaller; `run` can sample a set that is too large to list";
  case STOP_UNSUPPORTED: return "this engine cannot evaluate that";
  case STOP_VACUOUS:
    return "no behaviour meets the fairness conditions, so whatever they imply holds: assume "
           "fairness only of what the step can do";
  case STOP_VIEW:
    return "the view merged states that may behave differently: check without it, or accept that "
           "with --allow-undetermined=view";
  case STOP_SYMMETRY:
    return "a choice may tell apart the values that the symmetry renames: check without the "
           "symmetry";
  case STOP_EFFECTS:
    return "the spec uses registers or random values, so another search may find other states";
  case STOP_STALE_TRANSLATION:
    return "this is of the file's translation, which is stale, and the algorithm does not pass: "
           "run `statewalk translate`";
  default: return "the search could not go on";
  }
}

// It starts with the name that minicheck gives it.
static void add_passed_bound(Text *reason, const Model *model) {
  enum { MOST_NAMED = 5 };
  text_add(reason, "IntBoundExceeded: a step takes ");
  Strings fields = model->bound.variables;
  for (uint32_t i = 0; i < fields.count && fields.count <= MOST_NAMED; i++)
    text_format(reason, "%s`%s`", i == 0 ? "" : " or ", fields.items[i]);
  text_format(reason, "%s outside -%s..%s%s: raise --int-bound, or add a \"when\" that stops it",
              fields.count > MOST_NAMED ? "a field" : "", model->bound.digits, model->bound.digits,
              model->constraints.count > 1 ? " (or a state fails --state-constraints)" : "");
}

static void add_sentences(Text *reason, const Model *model, const Doubts *doubts, Stops stops) {
  for (; stops; stops &= stops - 1) {
    Stop stop = first_stop(stops);
    if (reason->bytes.count > 0) text_add(reason, "; also, ");
    if (stop == STOP_ORDER) {
      text_add(reason, problem_message(model->arena, model->notation, PROBLEM_SOME_ORDER,
                                       doubts->is_order_unsure ? "may depend" : "depends"));
    } else if (stop == STOP_ASSUMPTION) {
      text_format(reason, "the assumption `%s` is not met: choose constants that meet it",
                  doubts->assumption->name);
    } else if (stop == STOP_MAX_STATES) {
      text_add(reason, model->notation->word(PROBLEM_MAX_STATES).message);
    } else if (stop == STOP_CONSTRAINT && model->bound.holds) {
      add_passed_bound(reason, model);
    } else if (stop == STOP_CONSTRAINT && model->state_bounds.count > 0) {
      text_add(reason, "a constraint left states out: drop it for a proof, or accept that with "
                       "--allow-undetermined=state-constraint");
    } else {
      text_add(reason, stop_sentence(stop));
    }
  }
}

const char *stops_reason(const Model *model, const Doubts *doubts, Stops stops) {
  Text reason = {.cx = model->arena->cx};
  add_sentences(&reason, model, doubts, stops);
  return text_keep(&reason, model->arena);
}

static const char *symbolic_reason(Sources *sources, const Result *result) {
  const Proof *proof = result->symbolic;
  if (result->stop != STOP_MAX_STEPS) return proof->reason;
  Text reason = {.cx = sources->arena->cx};
  text_add(&reason, "runs of more than ");
  text_count(&reason, proof->max_steps, "step");
  text_format(&reason, " were not searched: raise --max-steps%s%s", proof->reason ? "; " : "",
              proof->reason ? proof->reason : "");
  return text_keep(&reason, sources->arena);
}

// Of the stop that ended the search, which may have nothing to say.
static void add_ending(Text *reason, const Model *model, const Result *result) {
  Sources *sources = model->sources;
  const char *own = result->symbolic ? symbolic_reason(sources, result) : NULL;
  if (own) {
    text_format(reason, "%s%s", reason->bytes.count > 0 ? "; also, " : "", own);
  } else if (result->stop == STOP_EXHAUSTED || result->stop == STOP_INDUCTION) {
    if (!result_has_selected(result))
      text_add(reason, model->notation->word(PROBLEM_NOTHING_TO_CHECK).message);
  } else if (result->stop >= STOP_TOO_LARGE) {
    Diagnostic fault = fault_diagnostic(sources, &result->fault);
    bool has_hint = result->stop == STOP_TOO_LARGE && result->fault.hint;
    text_format(reason, "%s; %s", diagnostic_line(sources, &fault),
                has_hint ? result->fault.hint : stop_sentence(result->stop));
  } else {
    add_sentences(reason, model, result->doubts, STOP_BIT(result->stop));
  }
  uint32_t growing = result->growing.count;
  for (uint32_t i = 0; i < growing; i++)
    text_format(reason, "%s`%s`", i == 0 ? "; " : ", ", result->growing.items[i]);
  if (growing > 0)
    text_add(reason, growing == 1 ? " keeps growing: if nothing bounds it, add a guard that does"
                                  : " keep growing: if nothing bounds them, add guards that do");
}

const char *incomplete_reason(const Model *model, const Result *result) {
  Text reason = {.cx = model->arena->cx};
  Stops stops = result_stops(result);
  // With a state past the bound on integers, more room for states would prove nothing.
  bool bound_leads = model->bound.holds && result->stop == STOP_MAX_STATES &&
                     result->limits & STOP_BIT(STOP_CONSTRAINT);
  if (bound_leads) {
    add_sentences(&reason, model, result->doubts, STOP_BIT(STOP_CONSTRAINT));
    stops &= ~STOP_BIT(STOP_CONSTRAINT);
  }
  if (stops & STOP_BIT(result->stop)) add_ending(&reason, model, result);
  add_sentences(&reason, model, result->doubts, stops & ~STOP_BIT(result->stop));
  return reason.bytes.count > 0 ? text_keep(&reason, model->arena) : NULL;
}

const char *order_name(SetOrder order) {
  static const char *const NAMES[] = {NULL, "least", "greatest", "written"};
  return NAMES[order];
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

// Writes results and diagnostics as text for a terminal.
#include "report/terminal.h"

#include "base/edition.h"
#include "base/width.h"
#include "explain/starvation.h"
#include "report/broken_part.h"
#include "report/summary.h"
#include "value/notation.h"

#include <inttypes.h>
#include <string.h>

void terminal_ink(const Terminal *terminal, Ink ink) {
  static const char *const CODES[] = {"0", "1", "2", "1;32", "1;31", "1;33", "1;34"};
  if (terminal->colour) text_format(terminal->out, "\x1b[%sm", CODES[ink]);
}

void terminal_say(const Terminal *terminal, Ink ink, const char *text) {
  if (ink != INK_PLAIN) terminal_ink(terminal, ink);
  text_visible(terminal->out, text, strlen(text));
  if (ink != INK_PLAIN) terminal_ink(terminal, INK_PLAIN);
}

static const char *skip_characters(const char *at, const char *end, size_t count) {
  for (; at < end && (count > 0 || (*at & 0xC0) == 0x80); at++) count -= (*at & 0xC0) != 0x80;
  return at;
}

// A very long line is shown only around the place.
static void show_place(const Terminal *terminal, Span span, Ink ink) {
  enum { CONTEXT = 80 };
  Text *out = terminal->out;
  span = sources_origin(terminal->sources, span);
  Position position = sources_position(terminal->sources, span.start);
  const char *place = sources_text(terminal->sources, span.start);
  const char *line = position.source->text + position.source->line_starts.items[position.line - 1];
  line = skip_characters(line, place, position.column > CONTEXT ? position.column - CONTEXT : 0);
  const char *end = skip_characters(place, place + strcspn(place, "\n"), CONTEXT);

  text_add(out, "   --> ");
  terminal_say(terminal, INK_PLAIN, position.source->path);
  text_format(out, ":%u:%u\n%5u | ", (unsigned)position.line, (unsigned)position.column,
              (unsigned)position.line);
  text_visible(out, line, (size_t)(end - line));
  text_add(out, "\n      | ");
  text_blank(out, line, (size_t)(place - line));
  terminal_ink(terminal, ink);
  text_repeat(out, '^',
              MAX(text_width(place, MIN(span.end - span.start, (size_t)(end - place))), 1));
  terminal_ink(terminal, INK_PLAIN);
  text_char(out, '\n');
}

void terminal_diagnostics(const Terminal *terminal, Diagnostics list, bool are_errors) {
  Ink ink = are_errors ? INK_RED : INK_AMBER;
  for (uint32_t i = 0; i < list.count; i++) {
    const Diagnostic *diagnostic = &list.items[i];
    terminal_say(terminal, ink, are_errors ? "error" : "warning");
    text_format(terminal->out, " [%s]: ", diagnostic->code);
    terminal_say(terminal, INK_BOLD, diagnostic->message);
    text_char(terminal->out, '\n');
    if (diagnostic->span.start) show_place(terminal, diagnostic->span, ink);
    if (diagnostic->hint) {
      text_add(terminal->out, "  hint: ");
      terminal_say(terminal, INK_PLAIN, diagnostic->hint);
      text_char(terminal->out, '\n');
    }
    text_char(terminal->out, '\n');
  }
}

void terminal_why(const Terminal *terminal, Why why) {
  const Reason *last = why.reason;
  while (last->because.count > 0) last = last->because.items[last->because.count - 1];
  terminal_say(terminal, INK_BOLD, "Why: ");
  terminal_say(terminal, INK_PLAIN, why.sentence);
  text_char(terminal->out, '\n');
  show_place(terminal, last->expr->span, INK_RED);
  text_char(terminal->out, '\n');
}

Ink terminal_verdict_ink(Verdict verdict) {
  static const Ink INKS[] = {INK_AMBER, INK_GREEN, INK_RED, INK_RED};
  return INKS[verdict];
}

static void show_solver_evidence(Text *out, const Result *result, const Property *property) {
  text_add(out, result_holds(result, property) == ANSWER_YES
                    ? "holds by induction, for runs of any length"
                    : "is not settled");
}

static bool is_about_the_start(const Property *property) {
  const Safety *safety = property->safety;
  if (property->kind != PROPERTY_TEMPORAL || (safety && (safety->always || safety->each_step)))
    return false;
  const Function *formula = property->entry ? property->entry->function : NULL;
  return !formula || !(formula->body->flags & EXPR_TEMPORAL);
}

static void show_finding(Text *out, const Model *model, const Result *result,
                         const Property *property) {
  static const char *const FOUND[] = {[PROPERTY_INVARIANT] = "fails",
                                      [PROPERTY_OBSERVATION] = "is reached",
                                      [PROPERTY_TEMPORAL] = "fails",
                                      [PROPERTY_GOAL] = "is out of reach",
                                      [PROPERTY_DEADLOCK] = "a deadlock is reached"};
  text_add(out, FOUND[property->kind]);
  text_add(out, property->trace.count == 1 ? " in an initial state" : " after ");
  if (property->trace.count == 1) return;
  text_count(out, property->trace.count - 1, "step");
  bool is_whole =
      model->constraints.count + model->state_bounds.count == 0 || result->stop == STOP_EXHAUSTED;
  if (!result->is_simulation && !result->reservations && is_whole)
    text_add(out, property->kind == PROPERTY_GOAL ? ", and no sooner" : "; no shorter run does");
}

static const char *open_property_words(const Model *model, const Result *result,
                                       const Property *property) {
  bool is_deadlock = property->kind == PROPERTY_DEADLOCK;
  bool was_checked = result->stop == STOP_CONSTRAINT && model->state_bounds.count > 0 &&
                     property->kind != PROPERTY_GOAL &&
                     (!property->has_formula || model->constraints.count == 0);
  if (!was_checked)
    return is_deadlock && model->checks_deadlock ? "freedom from deadlock is not settled"
                                                 : "is not settled";
  if (property->kind == PROPERTY_OBSERVATION) return "is not reached within the constraints";
  return is_deadlock ? "no deadlock within the constraints" : "holds within the constraints";
}

void terminal_evidence(const Terminal *terminal, const Result *result, const Property *property) {
  static const char *const ABSENT[] = {[PROPERTY_INVARIANT] = "holds in all",
                                       [PROPERTY_OBSERVATION] = "is reached in none of the",
                                       [PROPERTY_TEMPORAL] = "holds on every behaviour through the",
                                       [PROPERTY_GOAL] = "can be reached from all",
                                       [PROPERTY_POSTCONDITION] = "holds after a search of",
                                       [PROPERTY_DEADLOCK] = "no deadlock in the"};
  Text *out = terminal->out;
  const Model *model = terminal->plain->rt->model;
  if (property->is_false) {
    text_add(out, "is false after the search");
  } else if (property->sentence) {
    text_add(out, "fails on a behaviour that loops");
  } else if (property->kind == PROPERTY_OBSERVATION && result->is_simulation) {
    text_format(out, "is reached in %" PRIu64 " of ", property->samples);
    text_count(out, result->samples, "run");
  } else if (property->trace.count > 0) {
    show_finding(out, model, result, property);
  } else if (result->symbolic) {
    show_solver_evidence(out, result, property);
  } else if (property->is_vacuous) {
    text_add(out, "holds only because no behaviour is fair");
  } else if (result_holds(result, property) == ANSWER_UNKNOWN) {
    text_add(out, open_property_words(model, result, property));
  } else if (is_about_the_start(property)) {
    text_add(out, "holds in the initial states");
  } else {
    text_format(out, "%s ", ABSENT[property->kind]);
    text_count(out, result->states, result->reservations ? "searched state" : "reachable state");
  }
}

static void show_property(const Terminal *terminal, const Result *result,
                          const Property *property) {
  Verdict verdict = property_verdict(result, property);
  const char *word = property->selected ? verdict_name(verdict) : "observation";
  text_add(terminal->out, "  ");
  terminal_say(terminal, property->selected ? terminal_verdict_ink(verdict) : INK_FAINT, word);
  text_repeat(terminal->out, ' ', sizeof "UNDETERMINED " - strlen(word));
  if (property->entry) {
    terminal_say(terminal, INK_BOLD, property->entry->name);
    text_char(terminal->out, ' ');
  }
  terminal_evidence(terminal, result, property);
  text_char(terminal->out, '\n');
}

void terminal_lasso(const Terminal *terminal, const Property *lasso) {
  if (lasso->closing_step) {
    text_add(terminal->out, "Then ");
    terminal_label(terminal, lasso->closing_step);
    text_format(terminal->out, " leads back to the %s of step %u, and so on for ever.\n",
                lasso->loops_in_view ? "view" : "state", (unsigned)lasso->loop);
  } else {
    text_add(terminal->out, "Then the state stays as it is for ever.\n");
  }
  terminal_say(terminal, INK_BOLD, "Why: ");
  terminal_say(terminal, INK_PLAIN, lasso->sentence);
  const char *advice = starvation_advice(terminal->plain, lasso);
  if (advice) text_char(terminal->out, '\n');
  if (advice) terminal_say(terminal, INK_PLAIN, advice);
  text_add(terminal->out, "\n\n");
}

static void show_reason(const Terminal *terminal, const Property *property) {
  if (property->sentence) terminal_lasso(terminal, property);
  if (property->broken == SAFETY_EACH_STEP) {
    terminal_say(terminal, INK_PLAIN, broken_part_sentence(terminal->plain, property));
    text_add(terminal->out, "\n\n");
  }
  Entry predicate = explained_predicate(terminal->plain->rt->model, property);
  if (predicate.function)
    terminal_why(terminal, why_broken(terminal->flow, terminal->plain, &predicate, property));
}

void terminal_property_trace(const Terminal *terminal, const Property *property) {
  terminal_trace(terminal, property->trace);
  show_reason(terminal, property);
}

static void say_name(const Terminal *terminal, const Property *property) {
  terminal_say(terminal, INK_BOLD, property->entry ? property->entry->name : "a deadlock");
}

static void show_traces(const Terminal *terminal, const Result *result) {
  Table shown = {0}; // the first property, by its steps
  for (uint32_t i = 0; i < result->properties.count; i++) {
    Property *property = &result->properties.items[i];
    if (property->trace.count == 0 || !property->selected) continue;
    bool is_sought = property->kind == PROPERTY_OBSERVATION || property->kind == PROPERTY_DEADLOCK;
    if (terminal->omits_traces) {
      show_reason(terminal, property);
      continue;
    }
    text_add(terminal->out, is_sought ? "A run that reaches " : "Counterexample to ");
    say_name(terminal, property);
    const Property *first = table_get(&shown, property->trace.items, NULL);
    if (first) {
      text_add(terminal->out, ": the run that is shown for ");
      say_name(terminal, first);
      text_add(terminal->out,
               property->kind == PROPERTY_INVARIANT || property->broken ? ".\n" : ".\n\n");
    } else {
      text_add(terminal->out, ":\n");
      terminal_trace(terminal, property->trace);
      table_put(terminal->sources->arena, &shown, property->trace.items, NULL, property);
    }
    show_reason(terminal, property);
  }
}

static void show_other_order(const Terminal *terminal, const Result *result) {
  Terminal other = *terminal;
  const Result *second = result->other_order;
  other.plain = result->other_plain;
  other.flow = flow_new(other.plain);
  terminal_say(terminal, INK_AMBER, "If each choice takes its greatest member");
  text_add(terminal->out, " (--order greatest), the check fails.\n");
  show_traces(&other, second);
  if (second->stop != STOP_ERROR) return;
  if (second->fault_trace.count > 0) {
    text_add(terminal->out, "A run that reaches an error:\n");
    terminal_trace(&other, second->fault_trace);
  }
  Diagnostic error = fault_diagnostic(terminal->sources, &second->fault);
  terminal_diagnostics(terminal, (Diagnostics){&error, 1, 1}, true);
}

static void show_subject(const Terminal *terminal, const Result *result) {
  NamedValues constants = constant_values(terminal->plain);
  terminal_say(terminal, INK_PLAIN, terminal->plain->rt->model->name);
  const char *separator = " with ";
  for (uint32_t i = 0; i < constants.count; i++) {
    Brief value = value_brief(terminal->plain->values, constants.items[i].value);
    // A model value that has its constant's name says nothing.
    if (terminal->plain->rt->model->is_untyped && strcmp(value.text, constants.items[i].name) == 0)
      continue;
    text_format(terminal->out, "%s%s = %s", separator, constants.items[i].name, value.text);
    separator = ", ";
  }
  const char *order = order_name(terminal->plain->rt->model->order);
  if (terminal->plain->written) {
    text_add(terminal->out, ", folding sets in the order of Quint's TypeScript evaluator");
  } else if (order && terminal->plain->rt->model->order != ORDER_WRITTEN) {
    text_format(terminal->out, ", taking the %s member first", order);
  }
  if (result->other_order && !result->doubts->order)
    text_add(terminal->out, ", taking the least member first, and then the greatest");
}

static void show_solver_coverage(Text *out, const Result *result, uint32_t levels) {
  text_add(out, "symbolic");
  if (result->engine_reason) {
    text_add(out, " (");
    text_visible(out, result->engine_reason, strlen(result->engine_reason));
    text_char(out, ')');
  }
  if (result->stop == STOP_INDUCTION) {
    text_format(out, "; proved by %u-induction", (unsigned)result->symbolic->k);
  } else if (levels > 0) {
    text_format(out, "; complete to depth %u", (unsigned)levels - 1);
  }
}

static void show_coverage(Text *out, const Result *result) {
  if (result->symbolic) {
    show_solver_coverage(out, result, result_levels_covered(result));
    return;
  }
  if (result->is_simulation) {
    text_count(out, result->samples, "random run");
    text_add(out, " and ");
    text_count(out, result->steps, "step");
    text_format(out, ", from --seed %" PRIu64, result->seed);
    return;
  }
  if (result->assumptions_only > 0) {
    text_count(out, result->assumptions_only, "assumption");
    text_add(out, ", and no behaviour to search");
    return;
  }
  if (result->engine_reason) text_format(out, "explicit (%s); ", result->engine_reason);
  text_count(out, result->states, "state");
  text_format(out, "%s, depth %u, ", result->stop == STOP_EXHAUSTED ? " in all" : " found",
              (unsigned)result->depth);
  text_count(out, result->deadlocks, "deadlock");
  uint32_t levels = result_levels_covered(result);
  if (result->stop != STOP_EXHAUSTED && levels > 0)
    text_format(out, "; complete to depth %u", (unsigned)levels - 1);
}

static void show_failed_induction(const Terminal *terminal, const Result *result) {
  const Proof *proof = result->symbolic;
  if (proof->failed == OBLIGATION_NONE) return;
  text_add(terminal->out, "Where induction fails. ");
  terminal_say(terminal, INK_AMBER, "The first state may be unreachable");
  text_add(terminal->out, ", so this is no counterexample:\n");
  terminal_trace(terminal, proof->trace);
  if (proof->broken) {
    terminal_why(terminal,
                 why_predicate(terminal->flow, terminal->plain, proof->broken, proof->trace));
  } else {
    Diagnostic error = fault_diagnostic(terminal->sources, &proof->error);
    terminal_diagnostics(terminal, (Diagnostics){&error, 1, 1}, true);
  }
}

void terminal_result(const Terminal *terminal, const Result *result) {
  if (!IS_FULL_EDITION) return;
  Text *out = terminal->out;
  show_traces(terminal, result);
  if (result_fails_in_other_order(result)) show_other_order(terminal, result);
  if (result->symbolic) show_failed_induction(terminal, result);
  for (uint32_t i = 0; i < result->properties.count; i++)
    show_property(terminal, result, &result->properties.items[i]);
  if (result->properties.count > 0) text_char(out, '\n');

  Verdict verdict = result_verdict(result);
  terminal_say(terminal, terminal_verdict_ink(verdict), verdict_name(verdict));
  text_add(out, ": ");
  show_subject(terminal, result);
  text_add(out, "\n  ");
  show_coverage(out, result);
  text_char(out, '\n');
  const char *reason = incomplete_reason(terminal->plain->rt->model, result);
  if (!reason) return;
  text_add(out, "  ");
  terminal_say(terminal, INK_PLAIN, reason);
  text_add(out, verdict == VERDICT_UNDETERMINED ? "\n  This is not a pass.\n" : "\n");
}

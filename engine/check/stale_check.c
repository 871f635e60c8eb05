// Checks a spec again with its stale files regenerated, and keeps only the outcome.
#include "check/check.h"

#include "base/edition.h"

#include <string.h>

typedef struct StaleCheck {
  const Sources *first;
  Sources sources;
  CheckRequest request;
  Check check;
  Stops first_stops;
  double until;
  bool is_done;
} StaleCheck;

static bool is_due(const Check *check) {
  const Result *result = check->result;
  Verdict verdict = result_verdict(result);
  return !check->request->trusts_translation && sources_stale(check->sources) &&
         verdict != VERDICT_REFUTED && verdict != VERDICT_BAD_SPEC &&
         result->stop != STOP_CANCELLED && result->stop != STOP_TIMEOUT &&
         result->stop != STOP_MAX_MEMORY;
}

static FileAnswer answer_for(const Sources *first, const char *path) {
  for (uint32_t i = 0; i < first->files.count; i++) {
    const Source *file = first->files.items[i];
    if (strcmp(file->path, path_shown(path)) != 0) continue;
    const char *text = file->regenerated ? file->regenerated : file->text;
    return (FileAnswer){text, strlen(text), NULL};
  }
  return (FileAnswer){.refusal = "no such file or directory"};
}

static void work(void *data) {
  StaleCheck *self = data;
  for (const char *path; (path = check_wanted_file(&self->check));)
    check_give_file(&self->check, answer_for(self->first, path));
  self->is_done = check_run(&self->check, self->until);
}

static const char *failure_of(StaleCheck *self) {
  Arena *arena = self->sources.arena;
  const Check *second = &self->check;
  if (second->outcome.has_failed) return self->sources.errors.items[0].message;
  const Property *finding = check_main_finding(second);
  if (finding && finding->entry)
    return arena_format(arena, "it violates `%s`", finding->entry->name);
  if (finding) return "it can deadlock";
  if (second->outcome.verdict == VERDICT_REFUTED) return "a postcondition is false";
  return arena_format(arena, "its check ends with `%s`", stop_name(second->outcome.stop));
}

static void conclude(Check *check, StaleCheck *self) {
  static const Stops CUTS = STOP_BIT(STOP_MAX_STEPS) | STOP_BIT(STOP_MAX_STATES) |
                            STOP_BIT(STOP_MAX_MEMORY) | STOP_BIT(STOP_TIMEOUT) |
                            STOP_BIT(STOP_CANCELLED) | STOP_BIT(STOP_CONSTRAINT);
  CheckOutcome outcome = self->check.outcome;
  Stops further = outcome.verdict == VERDICT_UNDETERMINED ? outcome.stops & ~self->first_stops : 0;
  bool has_failed =
      outcome.verdict == VERDICT_REFUTED || outcome.verdict == VERDICT_BAD_SPEC || further & ~CUTS;
  check->result->reservations |= further & CUTS;
  if (!has_failed) {
    check->result->reservations &= ~STOP_BIT(STOP_STALE_TRANSLATION);
    return;
  }
  report_warning(check->sources, "ALGORITHM_FAILS", sources_stale(check->sources)->stale,
                 "the algorithm fails where its stale translation does not: %s", failure_of(self))
      ->hint = "run `statewalk translate`, and check again to see how";
}

static StaleCheck *start(Check *check) {
  Arena *arena = check->sources->arena;
  StaleCheck *self = NEW(arena, StaleCheck);
  *self = (StaleCheck){.first = check->sources,
                       .sources = {.arena = arena},
                       .request = *check->request,
                       .first_stops = result_stops(check->result)};
  EngineOptions *search = &self->request.search;
  search->temporal = NULL;
  search->exhaustive = search->settle_all = search->measures = search->suggests_symmetry = false;
  self->check = check_start(&self->sources, &self->request);
  // Whoever looks at the result meanwhile must not see a pass.
  check->result->reservations |= STOP_BIT(STOP_STALE_TRANSLATION);
  check_context(check)->uninterruptible = false;
  check_limit_memory(check);
  return self;
}

bool stale_check_run(Check *check, double until) {
  if (!IS_FULL_EDITION) return true;
  if (!check->stale && !is_due(check)) return true;
  if (!check->stale) check->stale = start(check);
  StaleCheck *self = check->stale;
  Context *cx = check_context(check);
  self->until = until;
  if (!context_try(cx, work, self)) {
    check_fail(&self->check);
    if (self->check.outcome.is_internal) context_reraise(cx);
    self->is_done = true;
  }
  if (self->is_done) conclude(check, self);
  return self->is_done;
}

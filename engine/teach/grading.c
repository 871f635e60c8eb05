// Plans the criteria of an answer, runs the check that decides each, and judges what it finds.
#include "teach/grading.h"

#include "report/summary.h"
#include "teach/exercise_check.h"
#include "teach/locks.h"
#include "teach/provenance.h"

#include <string.h>

static const SettingRole ALL_PROPERTIES = ROLE_INVARIANT | ROLE_TEMPORAL | ROLE_PROPERTY;

static Arena *arena_of(const Grading *g) { return g->checker->caller->arena; }

static void plan(Grading *g, Criterion criterion) {
  ARENA_PUSH(arena_of(g), g->grade->criteria, criterion);
}

static void plan_reachable(Grading *g, const Variant *variant) {
  Reachables goals = variant ? variant->reachable : g->exercise->reachable;
  for (uint32_t i = 0; i < goals.count; i++) {
    const char *text =
        arena_format(arena_of(g), "`%s` can still be reached%s%s", goals.items[i].expression,
                     variant ? " in this variant: " : "", variant ? variant->name : "");
    plan(g,
         (Criterion){CRITERION_REACHABLE, text, variant, goals.items[i].expression,
                     .is_private = goals.items[i].is_private || (variant && variant->is_private)});
  }
}

static void plan_variants(Grading *g, CriterionKind kind, const char *words) {
  for (uint32_t i = 0; i < g->exercise->variants.count; i++) {
    const Variant *variant = &g->exercise->variants.items[i];
    plan(g, (Criterion){kind, arena_format(arena_of(g), "%s: %s", words, variant->name), variant,
                        .is_private = variant->is_private});
    plan_reachable(g, variant);
  }
}

static void plan_criteria(Grading *g) {
  const Exercise *exercise = g->exercise;
  plan(g, (Criterion){CRITERION_ANSWERED, "There is an answer", .passed = ANSWER_UNKNOWN});
  if (exercise->kind == EXERCISE_FIX) {
    plan(g, (Criterion){.kind = CRITERION_LOCKS, .text = "Only the editable lines have changed"});
    plan(g, (Criterion){.kind = CRITERION_PROPERTIES,
                        .text = "The spec is valid, and its properties mean what they did"});
    plan(g, (Criterion){.kind = CRITERION_PROVED, .text = "The properties are PROVED"});
    plan_reachable(g, NULL);
    plan_variants(g, CRITERION_PROVED, "They are PROVED in this variant too");
  } else if (exercise->kind == EXERCISE_INVARIANT) {
    plan(g, (Criterion){.kind = CRITERION_PROVED,
                        .text = exercise->is_inductive
                                    ? "It is inductive, and implies the spec's invariants"
                                    : "It is PROVED of the good spec"});
    plan_variants(g, CRITERION_REJECTS, "It catches this bug");
  }
  if (exercise->kind == EXERCISE_PREDICT)
    plan(g, (Criterion){.kind = CRITERION_VERDICT, .text = "The verdict is right"});
  bool claims_bug =
      exercise->kind == EXERCISE_PREDICT && g->text && strcmp(g->text, "REFUTED") == 0;
  if (exercise->kind == EXERCISE_BREAK || claims_bug)
    plan(g,
         (Criterion){.kind = CRITERION_TRACE, .text = "The trace replays, and breaks a property"});
}

Grading grading_begin(Checker *checker, const Exercise *exercise, Baseline *baseline,
                      const Sources *sources, const Json *answer) {
  Arena *arena = checker->caller->arena;
  Grading g = {checker, exercise, baseline,
               document_text(arena, json_get(answer, exercise_answer_key(exercise->kind))),
               .grade = NEW(arena, Grade)};
  const Json *trace = g.trace_json = json_get(answer, "trace");
  if (trace)
    g.trace = arena_string(arena, sources_text(sources, trace->span.start),
                           trace->span.end - trace->span.start);
  const Json *loop = json_get(answer, "loop");
  if (loop && loop->kind == JSON_NUMBER) g.loop = loop->text;
  plan_criteria(&g);
  return g;
}

static CheckRequest *begin(const Grading *g, Purpose purpose, const Variant *variant,
                           unsigned roles) {
  return exercise_begin_check(g->checker, g->exercise, purpose, variant, roles);
}

// A variant may have properties of its own, so each spec's are compared in turn.
static const Variant *variant_at_hand(const Grading *g) {
  return g->spec > 0 ? &g->exercise->variants.items[g->spec - 1] : NULL;
}

// Only for its model.
static void begin_properties(const Grading *g) {
  CheckRequest *request = begin(g, PURPOSE_VERDICT, variant_at_hand(g), ALL_PROPERTIES);
  request->engine = ENGINE_EXPLICIT;
  request->search.max_states = 1;
  exercise_observe_reachable(g->checker, g->exercise, variant_at_hand(g));
}

static void begin_replay(const Grading *g) {
  bool is_lasso = g->loop && settings_have(g->exercise->settings, "temporal");
  begin(g, PURPOSE_REPLAY, NULL, ROLE_INVARIANT | (is_lasso ? ROLE_TEMPORAL : 0));
  checker_add_trace(g->checker, g->trace);
  if (is_lasso) checker_set(g->checker, "--loop", g->loop);
}

static void begin_invariant(const Grading *g, const Criterion *criterion) {
  bool is_inductive = g->exercise->is_inductive && criterion->kind == CRITERION_PROVED;
  unsigned roles = is_inductive ? ROLE_INVARIANT : ROLE_SEARCH;
  begin(g, PURPOSE_VERDICT, criterion->variant, roles)->no_goal = true;
  checker_set(g->checker, is_inductive ? "--inductive-invariant" : "--invariant", g->text);
}

static void begin_repair(const Grading *g, const Criterion *criterion) {
  if (criterion->kind == CRITERION_PROPERTIES) {
    begin_properties(g);
  } else if (criterion->kind == CRITERION_REACHABLE) {
    CheckRequest *request = begin(g, PURPOSE_VERDICT, criterion->variant, ROLE_SEARCH);
    request->no_invariant = request->no_goal = true;
    checker_set(g->checker, "--observation", criterion->expression);
  } else {
    begin(g, PURPOSE_VERDICT, criterion->variant, ~0U);
  }
  checker_add_file(g->checker, g->exercise->entry->path, g->text);
}

static const char *describe(const Grading *g) { return exercise_describe(g->checker, g->exercise); }

static Strings fingerprints(const Grading *g, const Model *model, bool *asks_enabled) {
  const Entries kinds[] = {model->invariants, model->temporal, model->goals, model->observations};
  Strings all = {0};
  for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
    for (uint32_t i = 0; i < kinds[kind].count; i++) {
      if (!kinds[kind].items[i].selected) continue;
      const char *fingerprint = entry_fingerprint(arena_of(g), &kinds[kind].items[i], asks_enabled);
      ARENA_PUSH(arena_of(g), all, arena_format(arena_of(g), "%zu%s", kind, fingerprint));
    }
  }
  return all;
}

static bool has_all(Strings found, Strings wanted) {
  for (uint32_t i = 0; i < wanted.count; i++) {
    uint32_t at = 0;
    while (at < found.count && strcmp(found.items[at], wanted.items[i]) != 0) at++;
    if (at == found.count) return false;
  }
  return true;
}

// The judges return why the criterion is not met, or NULL.

static const char *judge_trace(const Grading *g, const Check *check) {
  const Model *model = check_model(check);
  Verdict verdict = check->outcome.verdict;
  g->grade->has_stuck_trace = verdict == VERDICT_REFUTED;
  g->grade->has_foreign_trace =
      model && verdict != VERDICT_PROVED && trace_is_foreign(g->trace_json, model);
  if (check->outcome.has_failed) return describe(g);
  const char *problem = outcome_replay_problem(arena_of(g), g->checker);
  if (problem || outcome_breaks_invariant(check)) return problem;
  if (settings_have(g->exercise->settings, "deadlock") && check->ending.is_deadlocked == ANSWER_YES)
    return NULL;
  for (uint32_t i = 0; i < check->ending.temporal.count; i++) {
    const Property *property = &check->ending.temporal.items[i];
    if (property->sentence || property->broken) return NULL;
  }
  return "the trace replays, but breaks nothing yet";
}

// An invariant that could tell the specs apart by their text would need no insight.
static const char *judge_invariant(Grading *g, const Criterion *criterion, const Check *check) {
  const Model *model = check_model(check);
  Verdict verdict = check->outcome.verdict;
  bool asks_enabled = false;
  Strings own = model ? fingerprints(g, model, &asks_enabled) : (Strings){0};
  if (criterion->kind == CRITERION_PROVED) {
    g->invariant = own;
    return verdict == VERDICT_PROVED ? NULL : describe(g);
  }
  if (verdict == VERDICT_PROVED)
    return arena_format(arena_of(g), "it holds in spite of this bug: %s", criterion->variant->name);
  if (verdict != VERDICT_REFUTED) return describe(g);
  if (!asks_enabled && has_all(g->invariant, own)) return NULL;
  return "it must speak of the state alone, and not of what differs between the specs";
}

static const char *judge_repair(const Grading *g, const Criterion *criterion, const Check *check) {
  const Model *model = check_model(check);
  Verdict verdict = check->outcome.verdict;
  if (criterion->kind == CRITERION_PROPERTIES) {
    if (!model) return describe(g);
    return has_all(fingerprints(g, model, &(bool){false}), g->baseline->properties[g->spec])
               ? NULL
               : "a property, or a definition that it uses, was changed";
  }
  if (criterion->kind == CRITERION_REACHABLE && verdict == VERDICT_REFUTED)
    return arena_format(arena_of(g), "no run reaches `%s`%s%s", criterion->expression,
                        criterion->variant ? " in this variant: " : "",
                        criterion->variant ? criterion->variant->name : "");
  return verdict == VERDICT_PROVED ? NULL : describe(g);
}

static const char *judge_at_once(const Grading *g, const Criterion *criterion) {
  if (criterion->kind == CRITERION_LOCKS) return locks_broken(arena_of(g), g->exercise, g->text);
  if (criterion->kind == CRITERION_TRACE) return "a claimed bug needs its trace";
  if (criterion->kind == CRITERION_ANSWERED)
    return (g->exercise->kind == EXERCISE_BREAK ? g->trace : g->text) ? NULL : "there is no answer";
  return strcmp(g->text, g->baseline->verdict) == 0
             ? NULL
             : arena_format(arena_of(g), "the verdict is %s", g->baseline->verdict);
}

// Returns whether they are known, for the exercise's spec and each variant.
static bool learn_properties(Grading *g) {
  uint32_t specs = 1 + g->exercise->variants.count;
  if (!g->baseline->properties) g->baseline->properties = NEW_ARRAY(arena_of(g), Strings, specs);
  for (; g->spec < specs; g->spec++) {
    if (!g->checker->current.is_running) begin_properties(g);
    const Check *check = checker_run(g->checker);
    if (!check) return false;
    if (!check_model(check)) exercise_refuse_outcome(g->checker, g->exercise, variant_at_hand(g));
    g->baseline->properties[g->spec] = fingerprints(g, check_model(check), &(bool){false});
  }
  g->spec = 0;
  return true;
}

// No trace could show that a declared goal fails, so it is no part of what is to be predicted.
static bool learn_verdict(Grading *g) {
  if (!g->checker->current.is_running) begin(g, PURPOSE_VERDICT, NULL, ~0U)->no_goal = true;
  const Check *check = checker_run(g->checker);
  if (!check) return false;
  if (!outcome_has_verdict(check)) exercise_refuse_outcome(g->checker, g->exercise, NULL);
  g->baseline->verdict = verdict_name(check->outcome.verdict);
  return true;
}

// Returns whether the baseline is known.
static bool learn_baseline(Grading *g) {
  ExerciseKind kind = g->exercise->kind;
  if (g->baseline->is_known || (kind != EXERCISE_FIX && kind != EXERCISE_PREDICT)) return true;
  g->baseline->is_known = (kind == EXERCISE_FIX ? learn_properties : learn_verdict)(g);
  return g->baseline->is_known;
}

static bool needs_check(const Grading *g, const Criterion *criterion) {
  return criterion->kind > CRITERION_LOCKS && criterion->kind != CRITERION_VERDICT &&
         (criterion->kind != CRITERION_TRACE || g->trace);
}

// Returns whether the criterion is decided.
static bool decide(Grading *g, Criterion *criterion) {
  if (!needs_check(g, criterion)) {
    criterion->detail = judge_at_once(g, criterion);
    return true;
  }
  bool is_trace = criterion->kind == CRITERION_TRACE;
  bool is_repair = g->exercise->kind == EXERCISE_FIX;
  const CurrentCheck *current = &g->checker->current;
  if (!current->is_running && is_trace) begin_replay(g);
  if (!current->is_running) (is_repair ? begin_repair : begin_invariant)(g, criterion);
  const Check *check = checker_run(g->checker);
  if (!check) return false;
  criterion->detail = is_trace    ? judge_trace(g, check)
                      : is_repair ? judge_repair(g, criterion, check)
                                  : judge_invariant(g, criterion, check);
  criterion->is_cut_short =
      criterion->detail && outcome_is_open(check) && !outcome_blames_spec(check);
  if (current->json) criterion->result = arena_format(arena_of(g), "%s", current->json);
  return true;
}

// After these fail, the later criteria would only fail for the same reason, or take as long.
static bool ends_grading(const Grading *g, const Criterion *criterion) {
  return criterion->kind <= CRITERION_PROPERTIES ||
         (needs_check(g, criterion) && !outcome_has_verdict(&g->checker->current.check));
}

bool grading_run(Grading *g) {
  if (!learn_baseline(g)) return false;
  while (g->at < g->grade->criteria.count) {
    Criterion *criterion = &g->grade->criteria.items[g->at];
    if (!decide(g, criterion)) return false;
    if (criterion->kind == CRITERION_PROPERTIES && !criterion->detail &&
        g->spec++ < g->exercise->variants.count)
      continue;
    criterion->passed = criterion->detail ? ANSWER_NO : ANSWER_YES;
    if (criterion->detail && !g->grade->failed) g->grade->failed = criterion;
    g->at = criterion->detail && ends_grading(g, criterion) ? g->grade->criteria.count : g->at + 1;
  }
  return true;
}

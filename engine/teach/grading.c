#include "teach/grading.h"

#include "teach/exercise_check.h"
#include "teach/locks.h"
#include "teach/provenance.h"

#include <string.h>

static const SettingRole ALL_PROPERTIES = ROLE_INVARIANT | ROLE_TEMPORAL | ROLE_PROPERTY;

static Arena *arena_of(const Grading *g) { return &g->job->arena; }

static void plan(Grading *g, Criterion check) { ARENA_PUSH(arena_of(g), g->grade->checks, check); }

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

static void plan_checks(Grading *g) {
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

Grading grading_begin(Job *job, const Exercise *exercise, Baseline *baseline,
                      const Sources *sources, const Json *answer) {
  Grading g = {job, exercise, baseline,
               document_text(&job->arena, json_get(answer, exercise_answer_key(exercise->kind))),
               .grade = NEW(&job->arena, Grade)};
  const Json *trace = g.trace_json = json_get(answer, "trace");
  if (trace)
    g.trace = arena_string(&job->arena, sources_text(sources, trace->span.start),
                           trace->span.end - trace->span.start);
  const Json *loop = json_get(answer, "loop");
  if (loop && loop->kind == JSON_NUMBER) g.loop = loop->text;
  plan_checks(&g);
  return g;
}

static Order request_new(const Grading *g, const char *command, const Variant *variant,
                         unsigned roles) {
  return exercise_order(g->job, g->exercise, command, variant, roles);
}

// Only for its model.
static Order request_properties(const Grading *g, const Variant *variant) {
  Order request = request_new(g, "check", variant, ALL_PROPERTIES);
  Reachables goals = variant ? variant->reachable : g->exercise->reachable;
  order_word(&request, "--engine=explicit");
  order_word(&request, "--max-states=1");
  for (uint32_t i = 0; i < goals.count; i++)
    order_flag(&request, "--observation", goals.items[i].expression);
  return request;
}

// No trace could show that a JSON spec's goal fails, so it is no part of what is to be predicted.
static Order request_verdict(const Grading *g) {
  Order request = request_new(g, "check", NULL, ~0U);
  order_word(&request, "--no-goal");
  return request;
}

static Order request_replay(const Grading *g) {
  bool is_lasso = g->loop && settings_have(g->exercise->settings, "temporal");
  Order request = request_new(g, "replay", NULL, ROLE_INVARIANT | (is_lasso ? ROLE_TEMPORAL : 0));
  order_trace(&request, g->trace);
  if (is_lasso) order_flag(&request, "--loop", g->loop);
  return request;
}

static Order request_invariant(const Grading *g, const Criterion *check) {
  bool is_inductive = g->exercise->is_inductive && check->kind == CRITERION_PROVED;
  Order request =
      request_new(g, "check", check->variant, is_inductive ? ROLE_INVARIANT : ROLE_SEARCH);
  order_flag(&request, is_inductive ? "--inductive-invariant" : "--invariant", g->text);
  order_word(&request, "--no-goal");
  return request;
}

// A variant may have properties of its own, so each spec's are compared in turn.
static const Variant *variant_at_hand(const Grading *g) {
  return g->spec > 0 ? &g->exercise->variants.items[g->spec - 1] : NULL;
}

static Order request_repair(const Grading *g, const Criterion *check) {
  bool seeks = check->kind == CRITERION_REACHABLE;
  Order request = check->kind == CRITERION_PROPERTIES
                      ? request_properties(g, variant_at_hand(g))
                      : request_new(g, "check", check->variant, seeks ? ROLE_SEARCH : ~0U);
  if (seeks) {
    order_word(&request, "--no-invariant");
    order_word(&request, "--no-goal");
    order_flag(&request, "--observation", check->expression);
  }
  order_file(&request, g->exercise->entry->path, g->text);
  return request;
}

static const char *describe(const Grading *g, const Json *result) {
  return exercise_describe(arena_of(g), g->exercise, result);
}

static Strings fingerprints(const Grading *g, bool *asks_enabled) {
  const Model *model = errand_model(g->job);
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

// The judges return why the check fails, or NULL.

static const char *judge_trace(const Grading *g, const Json *result) {
  const Model *model = errand_model(g->job);
  g->grade->has_stuck_trace = outcome_is(result, "valid", JSON_FALSE);
  g->grade->has_foreign_trace =
      model && !outcome_is(result, "valid", JSON_TRUE) && trace_is_foreign(g->trace_json, model);
  if (!json_get(result, "valid")) return describe(g, result);
  const char *problem = outcome_replay_problem(arena_of(g), result);
  if (problem || outcome_breaks_invariant(result)) return problem;
  if (settings_have(g->exercise->settings, "deadlock") &&
      outcome_is(result, "deadlocked", JSON_TRUE))
    return NULL;
  const Json *lassos = json_get(result, "temporal");
  for (uint32_t i = 0; lassos && i < lassos->members.count; i++) {
    if (lassos->members.items[i]->kind == JSON_OBJECT) return NULL;
  }
  return "the trace replays, but breaks nothing yet";
}

// An invariant that could tell the specs apart by their text would need no insight.
static const char *judge_invariant(Grading *g, const Criterion *check, const Json *result) {
  const char *verdict = outcome_text(result, "verdict");
  bool asks_enabled = false;
  Strings own = errand_model(g->job) ? fingerprints(g, &asks_enabled) : (Strings){0};
  if (check->kind == CRITERION_PROVED) g->invariant = own;
  if (check->kind == CRITERION_PROVED)
    return strcmp(verdict, "PROVED") == 0 ? NULL : describe(g, result);
  if (strcmp(verdict, "PROVED") == 0)
    return arena_format(arena_of(g), "it holds in spite of this bug: %s", check->variant->name);
  if (strcmp(verdict, "REFUTED") != 0) return describe(g, result);
  if (!asks_enabled && has_all(g->invariant, own)) return NULL;
  return "it must speak of the state alone, and not of what differs between the specs";
}

static const char *judge_repair(const Grading *g, const Criterion *check, const Json *result) {
  const char *verdict = outcome_text(result, "verdict");
  if (check->kind == CRITERION_PROPERTIES) {
    if (!errand_model(g->job)) return describe(g, result);
    return has_all(fingerprints(g, &(bool){false}), g->baseline->properties[g->spec])
               ? NULL
               : "a property, or a definition that it uses, was changed";
  }
  if (check->kind == CRITERION_REACHABLE && strcmp(verdict, "REFUTED") == 0)
    return arena_format(arena_of(g), "no run reaches `%s`%s%s", check->expression,
                        check->variant ? " in this variant: " : "",
                        check->variant ? check->variant->name : "");
  return strcmp(verdict, "PROVED") == 0 ? NULL : describe(g, result);
}

static const char *judge_at_once(const Grading *g, const Criterion *check) {
  if (check->kind == CRITERION_LOCKS) return locks_broken(arena_of(g), g->exercise, g->text);
  if (check->kind == CRITERION_TRACE) return "a claimed bug needs its trace";
  if (check->kind == CRITERION_ANSWERED)
    return (g->exercise->kind == EXERCISE_BREAK ? g->trace : g->text) ? NULL : "there is no answer";
  return strcmp(g->text, g->baseline->verdict) == 0
             ? NULL
             : arena_format(arena_of(g), "the verdict is %s", g->baseline->verdict);
}

static void start(Grading *g, Order request) {
  errand_start(g->job, request);
  g->is_running = true;
}

// Returns whether they are known, for the exercise's spec and each variant.
static bool learn_properties(Grading *g, Arena *scratch) {
  uint32_t specs = 1 + g->exercise->variants.count;
  if (!g->baseline->properties) g->baseline->properties = NEW_ARRAY(arena_of(g), Strings, specs);
  for (; g->spec < specs; g->spec++) {
    if (!g->is_running) start(g, request_properties(g, variant_at_hand(g)));
    if (!errand_run(g->job)) return false;
    g->is_running = false;
    if (!errand_model(g->job))
      exercise_refuse_outcome(g->job, g->exercise, variant_at_hand(g),
                              errand_json(g->job, &(Sources){.arena = scratch}));
    g->baseline->properties[g->spec] = fingerprints(g, &(bool){false});
  }
  g->spec = 0;
  return true;
}

static bool learn_verdict(Grading *g, Arena *scratch) {
  if (!g->is_running) start(g, request_verdict(g));
  if (!errand_run(g->job)) return false;
  g->is_running = false;
  int code = statewalk_exit_code(g->job->errand);
  if (code != EXIT_PROVED && code != EXIT_REFUTED)
    exercise_refuse_outcome(g->job, g->exercise, NULL,
                            errand_json(g->job, &(Sources){.arena = scratch}));
  g->baseline->verdict = code == EXIT_PROVED ? "PROVED" : "REFUTED";
  return true;
}

// Returns whether the baseline is known.
static bool learn_baseline(Grading *g, Arena *scratch) {
  ExerciseKind kind = g->exercise->kind;
  if (g->baseline->is_known || (kind != EXERCISE_FIX && kind != EXERCISE_PREDICT)) return true;
  g->baseline->is_known = (kind == EXERCISE_FIX ? learn_properties : learn_verdict)(g, scratch);
  return g->baseline->is_known;
}

// Returns whether the check is decided.
static bool run_check(Grading *g, Criterion *check, Arena *scratch) {
  ExerciseKind kind = g->exercise->kind;
  if (check->kind <= CRITERION_LOCKS || check->kind == CRITERION_VERDICT ||
      (check->kind == CRITERION_TRACE && !g->trace)) {
    check->detail = judge_at_once(g, check);
    return true;
  }
  if (!g->is_running)
    start(g, check->kind == CRITERION_TRACE
                 ? request_replay(g)
                 : (kind == EXERCISE_FIX ? request_repair : request_invariant)(g, check));
  if (!errand_run(g->job)) return false;
  g->is_running = false;
  const Json *result = errand_json(g->job, &(Sources){.arena = scratch});
  if (check->kind == CRITERION_TRACE) {
    check->detail = judge_trace(g, result);
  } else {
    check->detail =
        kind == EXERCISE_FIX ? judge_repair(g, check, result) : judge_invariant(g, check, result);
  }
  check->is_cut_short = check->detail && !errand_blames_spec(g->job, result) &&
                        statewalk_exit_code(g->job->errand) == EXIT_UNDETERMINED;
  if (result && g->job->options.explain)
    check->result = arena_format(arena_of(g), "%s", statewalk_stdout(g->job->errand));
  return true;
}

// After these fail, the later checks would only fail for the same reason, or take as long.
static bool ends_grading(const Grading *g, const Criterion *check) {
  int code = g->job->errand ? statewalk_exit_code(g->job->errand) : EXIT_REFUTED;
  return check->kind <= CRITERION_PROPERTIES ||
         (check->kind != CRITERION_VERDICT && code != EXIT_PROVED && code != EXIT_REFUTED);
}

bool grading_run(Grading *g) {
  Arena scratch = {.cx = &g->job->cx};
  bool goes_on = learn_baseline(g, &scratch);
  while (goes_on && g->at < g->grade->checks.count) {
    Criterion *check = &g->grade->checks.items[g->at];
    goes_on = run_check(g, check, &scratch);
    if (!goes_on) break;
    if (check->kind == CRITERION_PROPERTIES && !check->detail &&
        g->spec++ < g->exercise->variants.count)
      continue;
    check->passed = check->detail ? ANSWER_NO : ANSWER_YES;
    if (check->detail && !g->grade->failed) g->grade->failed = check;
    g->at = check->detail && ends_grading(g, check) ? g->grade->checks.count : g->at + 1;
  }
  arena_free(&scratch);
  return goes_on;
}

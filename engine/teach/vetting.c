#include "teach/vetting.h"

#include "report/summary.h"
#include "teach/exercise_check.h"
#include "teach/locks.h"

#include <string.h>

// A starter may well have no end of states, so each spec gets only a look.
#define BRIEF_SEARCH "--max-states=5000"

static const char HINT[] = "correct it in the teacher's copy, or add a \"solution\" that passes";

static Order order_look(Job *job, const Exercise *exercise, const Variant *variant) {
  bool is_invariant = exercise->kind == EXERCISE_INVARIANT;
  unsigned roles = ~(unsigned)ROLE_INDUCTION;
  if (is_invariant) roles = ROLE_SEARCH | (exercise->is_inductive && !variant ? ROLE_INVARIANT : 0);
  Order order = exercise_order(job, exercise, "check", variant, roles);
  order_word(&order, "--engine=explicit");
  order_word(&order, "--workers=1");
  // Past its initial states, a broken variant may have any fault.
  order_word(&order, is_invariant && variant ? "--max-states=1" : BRIEF_SEARCH);
  if (is_invariant && !(roles & ROLE_INVARIANT)) order_flag(&order, "--invariant", "true");
  if (exercise->kind != EXERCISE_FIX) order_word(&order, "--no-goal");
  Reachables goals = variant ? variant->reachable : exercise->reachable;
  for (uint32_t i = 0; i < goals.count; i++)
    order_flag(&order, "--observation", goals.items[i].expression);
  // As an observation, an inductive invariant is compiled with no need of the solver.
  Settings settings = variant ? variant->settings : exercise->settings;
  for (uint32_t i = 0; i < settings.count && exercise->kind == EXERCISE_FIX; i++) {
    const char *value = strchr(settings.items[i].word, '=');
    if (settings.items[i].role == ROLE_INDUCTION && value)
      order_flag(&order, "--observation", value + 1);
  }
  return order;
}

static void require_files_read(Job *job, const Exercise *exercise, const Variant *variant) {
  const Sources *read = &job->errand->sources;
  for (uint32_t i = 0; i < variant->files.count; i++) {
    const char *path = variant->files.items[i].path;
    uint32_t at = 0;
    while (at < read->files.count && strcmp(read->files.items[at]->path, path) != 0) at++;
    if (at == read->files.count)
      exercise_refuse(job, exercise, variant,
                      arena_format(&job->arena, "nothing reads its file %s", path),
                      "give it the name of the exercise's file that it is to replace");
  }
}

// A property's string that is near one in the editable lines alone may be the very bug to mend.
static bool is_beyond_repair(Job *job, const Exercise *exercise, const Diagnostic *mistake) {
  const char *meant = strrchr(mistake->message, ' ') + 1;
  return locks_hold(&job->arena, exercise, arena_string(&job->arena, meant, strlen(meant) - 1));
}

// These leave no answer PROVED, though a search that is cut short or finds the bug says little of
// them. A solution shows by itself whether a repair can get past them.
static void require_provable(Job *job, const Exercise *exercise, const Variant *variant) {
  bool is_repair = exercise->kind == EXERCISE_FIX;
  if (exercise->solution || exercise->kind == EXERCISE_BREAK || (variant && !is_repair)) return;
  const Runtime *rt = job->errand->plain->rt;
  Stops doubts = stops_for_doubts(&rt->doubts);
  doubts &= STOP_BIT(STOP_ASSUMPTION) | (is_repair ? 0 : STOP_BIT(STOP_ORDER));
  if (doubts)
    exercise_refuse(job, exercise, variant, stops_reason(rt->model, &rt->doubts, doubts), HINT);
  Diagnostics mistakes = job->errand->sources.mistakes;
  for (uint32_t i = 0; i < mistakes.count; i++) {
    if (is_beyond_repair(job, exercise, &mistakes.items[i]))
      exercise_refuse(job, exercise, variant, mistakes.items[i].message, HINT);
  }
}

static void judge_look(Job *job, const Exercise *exercise, const Variant *variant) {
  // A run-time error may be the bug that a repair is to mend.
  bool is_bad = statewalk_exit_code(job->errand) == EXIT_BAD_SPEC && exercise->kind != EXERCISE_FIX;
  if (is_bad || !errand_model(job))
    exercise_refuse_outcome(job, exercise, variant,
                            errand_json(job, &(Sources){.arena = &job->arena}));
  require_provable(job, exercise, variant);
  if (variant) require_files_read(job, exercise, variant);
  if (exercise->kind == EXERCISE_BREAK && statewalk_exit_code(job->errand) == EXIT_PROVED)
    exercise_refuse(job, exercise, NULL, "it is PROVED, so there is nothing to break",
                    "correct its spec, or name the property in its options");
}

// An invariant has to hold in the exercise's spec and fail in the variant.
static void require_difference(Job *job, const Exercise *exercise, const Variant *variant) {
  for (uint32_t i = 0; i < variant->settings.count; i++) {
    if (variant->settings.items[i].role == ROLE_MACHINE) return;
  }
  if (variant->files.count == 0)
    exercise_refuse(job, exercise, variant, "it is the same spec, so no invariant can catch it",
                    "give it \"files\" or constants of its own");
}

static void judge_solution(Job *job, const Exercise *exercise, const Criterion *failed) {
  const char *reason = arena_format(&job->arena, "its own solution fails: %s", failed->detail);
  if (failed->is_cut_short)
    errand_refuse(
        job, errand_json(job, &(Sources){.arena = &job->arena}), "EXERCISE",
        arena_format(&job->arena, "the exercise `%s` cannot be marked: %s", exercise->id, reason),
        NULL);
  exercise_refuse(job, exercise, NULL, reason,
                  failed->kind == CRITERION_REACHABLE && failed->variant
                      ? "if no repair can reach it there, give that variant its own \"reachable\""
                      : "correct the solution or the check");
}

bool vetting_run(Job *job, Vetting *v, const Exercise *exercise, Baseline *baseline) {
  // A prediction's baseline is a whole check of its only spec.
  uint32_t specs = exercise->kind == EXERCISE_PREDICT ? 0 : 1 + exercise->variants.count;
  for (; v->spec < specs; v->spec++) {
    const Variant *variant = v->spec > 0 ? &exercise->variants.items[v->spec - 1] : NULL;
    if (!v->is_running) errand_start(job, order_look(job, exercise, variant));
    v->is_running = !errand_run(job);
    if (v->is_running) return false;
    judge_look(job, exercise, variant);
    if (variant && exercise->kind == EXERCISE_INVARIANT) require_difference(job, exercise, variant);
  }
  if (!v->grading.grade)
    v->grading = grading_begin(job, exercise, baseline, &job->sources, exercise->solution);
  if (!grading_run(&v->grading)) return false;
  if (exercise->solution && v->grading.grade->failed)
    judge_solution(job, exercise, v->grading.grade->failed);
  *v = (Vetting){0};
  return true;
}

// Searches each of an exercise's specs briefly, and then grades the teacher's solution.
#include "teach/vetting.h"

#include "report/summary.h"
#include "teach/exercise_check.h"
#include "teach/lasting_faults.h"
#include "teach/locks.h"

#include <string.h>

// A starter may well have no end of states, so each spec gets only a brief search.
enum { BRIEF_STATES = 5000 };

static const char HINT[] = "correct it in the teacher's copy, or add a \"solution\" that passes";

static void begin_brief_search(Checker *checker, const Exercise *exercise, const Variant *variant) {
  bool is_invariant = exercise->kind == EXERCISE_INVARIANT;
  unsigned roles = ~(unsigned)ROLE_INDUCTION;
  if (is_invariant) roles = ROLE_SEARCH | (exercise->is_inductive && !variant ? ROLE_INVARIANT : 0);
  CheckRequest *request = exercise_begin_check(checker, exercise, PURPOSE_VERDICT, variant, roles);
  request->engine = ENGINE_EXPLICIT;
  request->search.workers = 1;
  // Past its initial states, a broken variant may have any fault.
  request->search.max_states = is_invariant && variant ? 1 : BRIEF_STATES;
  request->no_goal = exercise->kind != EXERCISE_FIX;
  if (is_invariant && !(roles & ROLE_INVARIANT)) checker_set(checker, "--invariant", "true");
  exercise_observe_reachable(checker, exercise, variant);
  // As an observation, an inductive invariant is compiled with no need of the solver.
  Settings settings = variant ? variant->settings : exercise->settings;
  for (uint32_t i = 0; i < settings.count && exercise->kind == EXERCISE_FIX; i++) {
    if (settings.items[i].role == ROLE_INDUCTION && settings.items[i].value)
      checker_set(checker, "--observation", settings.items[i].value);
  }
}

static void require_files_read(Checker *checker, const Exercise *exercise, const Variant *variant) {
  const Sources *read = &checker->current.sources;
  for (uint32_t i = 0; i < variant->files.count; i++) {
    const char *path = variant->files.items[i].path;
    uint32_t at = 0;
    while (at < read->files.count && strcmp(read->files.items[at]->path, path) != 0) at++;
    if (at == read->files.count)
      exercise_refuse(checker->caller, exercise, variant,
                      arena_format(checker->caller->arena, "nothing reads its file %s", path),
                      "give it the name of the exercise's file that it is to replace");
  }
}

// A property's string that is near one in the editable lines alone may be the very bug to mend.
static bool is_beyond_repair(Checker *checker, const Exercise *exercise,
                             const Diagnostic *mistake) {
  const char *meant = strrchr(mistake->message, ' ') + 1;
  return locks_hold(checker->caller->arena, exercise,
                    arena_string(checker->caller->arena, meant, strlen(meant) - 1));
}

typedef struct {
  const Runtime *rt;
  Stops stops;
  const char *reason;
} Doubted;

static void word_doubts(void *data) {
  Doubted *doubted = data;
  doubted->reason = stops_reason(doubted->rt->model, &doubted->rt->doubts, doubted->stops);
}

// These leave no answer PROVED, though a search that is cut short or finds the bug says little of
// them. A solution shows by itself whether a repair can get past them.
static void require_provable(Checker *checker, const Exercise *exercise, const Variant *variant) {
  bool is_repair = exercise->kind == EXERCISE_FIX;
  if (exercise->solution || exercise->kind == EXERCISE_BREAK || (variant && !is_repair)) return;
  const Runtime *rt = checker->current.check.plain->rt;
  Stops lasting = STOP_BIT(STOP_ASSUMPTION) | (is_repair ? 0 : STOP_BIT(STOP_ORDER));
  Doubted doubted = {rt, stops_for_doubts(&rt->doubts) & lasting, NULL};
  if (doubted.stops) {
    checker_inspect(checker, word_doubts, &doubted);
    exercise_refuse(checker->caller, exercise, variant, doubted.reason, HINT);
  }
  Diagnostics mistakes = checker->current.sources.mistakes;
  for (uint32_t i = 0; i < mistakes.count; i++) {
    if (is_beyond_repair(checker, exercise, &mistakes.items[i]))
      exercise_refuse(checker->caller, exercise, variant, mistakes.items[i].message, HINT);
  }
}

static void judge_brief_search(Checker *checker, const Exercise *exercise, const Variant *variant) {
  // A run-time error may be the bug that a repair is to mend.
  const Check *check = &checker->current.check;
  bool is_bad = check->outcome.verdict == VERDICT_BAD_SPEC && exercise->kind != EXERCISE_FIX;
  if (is_bad || !check_model(check)) exercise_refuse_outcome(checker, exercise, variant);
  require_provable(checker, exercise, variant);
  bool needs_pass = !exercise->solution && exercise->kind != EXERCISE_BREAK;
  const char *fault = needs_pass ? lasting_fault(checker, exercise) : NULL;
  if (fault) exercise_refuse(checker->caller, exercise, variant, fault, HINT);
  if (variant) require_files_read(checker, exercise, variant);
  if (exercise->kind == EXERCISE_BREAK && check->outcome.verdict == VERDICT_PROVED)
    exercise_refuse(checker->caller, exercise, NULL, "it is PROVED, so there is nothing to break",
                    "correct its spec, or name the property in its options");
}

// An invariant has to hold in the exercise's spec and fail in the variant.
static void require_difference(Checker *checker, const Exercise *exercise, const Variant *variant) {
  for (uint32_t i = 0; i < variant->settings.count; i++) {
    if (variant->settings.items[i].role == ROLE_MACHINE) return;
  }
  if (variant->files.count == 0)
    exercise_refuse(checker->caller, exercise, variant,
                    "it is the same spec, so no invariant can catch it",
                    "give it \"files\" or constants of its own");
}

static void judge_solution(Checker *checker, const Exercise *exercise, const Criterion *failed) {
  const char *reason =
      arena_format(checker->caller->arena, "its own solution fails: %s", failed->detail);
  if (failed->is_cut_short)
    outcome_refuse(checker, "EXERCISE",
                   arena_format(checker->caller->arena, "the exercise `%s` cannot be marked: %s",
                                exercise->id, reason),
                   NULL);
  exercise_refuse(checker->caller, exercise, NULL, reason,
                  failed->kind == CRITERION_REACHABLE && failed->variant
                      ? "if no repair can reach it there, give that variant its own \"reachable\""
                      : "correct the solution or the check");
}

bool vetting_run(Checker *checker, Vetting *v, const Exercise *exercise, Baseline *baseline) {
  // A prediction's baseline is a whole check of its only spec.
  uint32_t specs = exercise->kind == EXERCISE_PREDICT ? 0 : 1 + exercise->variants.count;
  for (; v->spec < specs; v->spec++) {
    const Variant *variant = v->spec > 0 ? &exercise->variants.items[v->spec - 1] : NULL;
    if (!checker->current.is_running) begin_brief_search(checker, exercise, variant);
    if (!checker_run(checker)) return false;
    judge_brief_search(checker, exercise, variant);
    if (variant && exercise->kind == EXERCISE_INVARIANT)
      require_difference(checker, exercise, variant);
  }
  if (!v->grading.grade)
    v->grading = grading_begin(checker, exercise, baseline, checker->caller, exercise->solution);
  if (!grading_run(&v->grading)) return false;
  if (exercise->solution && v->grading.grade->failed)
    judge_solution(checker, exercise, v->grading.grade->failed);
  *v = (Vetting){0};
  return true;
}

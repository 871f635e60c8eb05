// Stops each scenario in every way, and judges what it then says. The sanitizers see to crashes and
// leaks.
//
// STOP_TRIALS says how many chances to try, evenly spread, for each scenario and each disturbance;
// 0 is all of them. FIRST_SEED shifts them.
#include "front/json/syntax.h"
#include "recorded_z3.h"
#include "suites.h"
#include "trial.h"

#include "base/hash.h"
#include "base/json_reader.h"
#include "command/job.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_TRIALS = 40 };

static const struct {
  const char *chances, *reason;
} WORDS[] = {
#define X(name, chances, reason) {chances, reason},
    DISTURBANCES(X)
#undef X
};

// A stop may take any of these away, but never add one.
static const char *const CLAIMS[] = {
    "PROVED\"",
    "PROVED:",
    "PROVED  ",
    "PROVED\n",
    "REFUTED",
    "BAD_SPEC",
    "\"holds\": true",
    "\"holds\": false",
    "\"reached\": false",
    "\"valid\": true",
    "\"valid\": false,\n",
    "\"exhaustive\": true",
    "\"passed\": true",
    "\"complete\": true",
    "\"kind\": \"pass\"",
    "passed  ",
    "FAILED",
    "\"outcome\": \"true_",
    " 1/1",
    "\"violated\": true",
    "\"violated\": false",
};

static size_t occurrences(const char *text, const char *part) {
  size_t count = 0;
  for (; (text = strstr(text, part)); text++) count++;
  return count;
}

typedef struct {
  Sources sources;
  const char *text;
  int exit_code;
  bool agrees;
} Reading;

static void read_json(void *data) {
  Reading *r = data;
  const Json *root =
      json_read(&r->sources, sources_add(&r->sources, &JSON_SYNTAX, "", r->text, strlen(r->text)));
  const Json *code = json_get(root, "exit_code");
  r->agrees = !code || strtol(code->text, NULL, 10) == r->exit_code;
}

static bool is_true_json(const Outcome *outcome) {
  Context cx = {.bytes_limit = SIZE_MAX, .uninterruptible = true};
  Arena arena = {.cx = &cx};
  Reading reading = {{.arena = &arena}, outcome->out, outcome->exit_code, false};
  context_try(&cx, read_json, &reading);
  memory_free_all(&cx);
  return reading.agrees;
}

static bool end_alike(const char *a, const char *b) {
  const char *last = strrchr(a, '<');
  return last && strlen(b) >= strlen(last) && strcmp(b + strlen(b) - strlen(last), last) == 0;
}

// Returns what is wrong with the outcome, or NULL.
static const char *judge(const Scenario *scenario, const Outcome *calm, const Outcome *got,
                         Disturbance disturbance) {
  const char *reason = WORDS[disturbance].reason;
  if (!got->all) return NULL; // no job could be started, which the host reports
  if (got->was_proved_interim) return "an unfinished check says PROVED";
  if (got->exit_code == calm->exit_code && strcmp(got->all, calm->all) == 0) return NULL;
  // A query with a budget is answered `unknown` when that is spent.
  if (disturbance == SOLVER_UNSURE && strstr(got->all, "its budget")) reason = "its budget";
  if (!strstr(got->all, reason)) return "the answer differs, and does not say why";
  for (size_t i = 0; i < COUNT_OF(CLAIMS); i++) {
    if (occurrences(got->all, CLAIMS[i]) > occurrences(calm->all, CLAIMS[i]))
      return "it makes a claim that it has not earned";
  }
  bool is_forgiven = got->exit_code == EXIT_PROVED && strstr(got->all, "UNDETERMINED") &&
                     strstr(scenario->command, "--allow-undetermined");
  bool keeps_refutation = got->exit_code == EXIT_REFUTED && strstr(calm->all, "REFUTED");
  if (got->exit_code != calm->exit_code && got->exit_code != EXIT_UNDETERMINED && !is_forgiven &&
      !keeps_refutation)
    return "its exit code is wrong";
  if (got->exit_code == EXIT_PROVED && calm->exit_code != EXIT_PROVED && got->was_concluding)
    return "it succeeds though it knew of a failure";
  if (got->exit_code == EXIT_PROVED && *calm->out && !*got->out &&
      strstr(scenario->command, "--format"))
    return "it succeeds without its report";
  bool owes_json = strstr(scenario->command, "--json") || (*calm->out == '{' && *got->out);
  if (owes_json && !is_true_json(got)) return "its JSON is malformed, or has another exit code";
  if (*calm->out == '<' && *got->out && !end_alike(calm->out, got->out))
    return "its XML is cut short";
  return NULL;
}

static uint64_t setting(const char *name, uint64_t usual) {
  const char *text = getenv(name);
  return text && *text ? strtoull(text, NULL, 10) : usual;
}

typedef struct {
  uint64_t chances, trials, changed;
} Counts;

// Returns whether every outcome was right.
static bool sweep(const Scenario *scenario, const Outcome *calm, Disturbance disturbance,
                  Counts *counts) {
  Outcome counted = trial_run(scenario, disturbance, NEVER);
  bool is_repeatable = strcmp(counted.all, calm->all) == 0;
  outcome_free(counted);
  uint64_t trials = setting("STOP_TRIALS", USUAL_TRIALS);
  uint64_t stride = trials > 0 ? counted.chances / trials + 1 : 1;
  uint64_t first = hash_step(setting("FIRST_SEED", 1), counts->chances += counted.chances) % stride;
  uint64_t wrong = 0;
  for (uint64_t chance = first; chance < counted.chances; chance += stride) {
    Outcome got = trial_run(scenario, disturbance, chance);
    const char *fault = judge(scenario, calm, &got, disturbance);
    if (fault && wrong++ == 0)
      printf("At %" PRIu64 " of the %" PRIu64 " %s, %s. It exits with %d, and says:\n%.1500s\n",
             chance, counted.chances, WORDS[disturbance].chances, fault, got.exit_code, got.all);
    counts->trials++;
    counts->changed += !got.all || strcmp(got.all, calm->all) != 0;
    outcome_free(got);
  }
  return is_repeatable && wrong == 0;
}

void test_stops(Tally *tally, const char *filter) {
  Counts counts[DISTURBANCE_COUNT] = {0};
  for (const Scenario *scenario = SCENARIOS; scenario->command; scenario++) {
    if (!strstr(scenario->command, filter)) continue;
    Outcome calm = trial_run(scenario, CANCEL, NEVER);
    bool is_right = calm.exit_code == scenario->exit_code;
    if (!is_right) printf("Undisturbed, it exits with %d:\n%s\n", calm.exit_code, calm.all);
    for (int i = 0; i < DISTURBANCE_COUNT && calm.exit_code == scenario->exit_code; i++)
      is_right &= sweep(scenario, &calm, (Disturbance)i, &counts[i]);
    tally_add(tally, is_right, scenario->command);
    outcome_free(calm);
    z3_forget();
  }
  for (int i = 0; i < DISTURBANCE_COUNT; i++) {
    printf("%7" PRIu64 " of %7" PRIu64 " %s; %" PRIu64 " changed the output\n", counts[i].trials,
           counts[i].chances, WORDS[i].chances, counts[i].changed);
    // Only a guarded build can refuse an allocation.
    bool is_possible = MEMORY_IS_GUARDED || (i != REFUSE_ONCE && i != REFUSE_FROM);
    if (!*filter && is_possible)
      tally_add(tally, counts[i].changed > 0, "the disturbance has an effect");
  }
}

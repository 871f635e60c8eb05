// A host that runs one scenario, and disturbs it at the chosen moment.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "trial.h"

#include "recorded_z3.h"

#include "command/job.h"
#include "search/phases.h"
#include "search/recovery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 16, PAST_EVERY_LIMIT = 2 * 1000 * 1000 };

typedef struct {
  Disturbance disturbance;
  uint64_t chance;
  Job *job;
  double clock;
  Talk *talk;
  unsigned session;
  Outcome outcome;
} Trial;

// The allocator has no argument to find it by.
static Trial *running;

static bool strikes(Trial *trial, Disturbance disturbance) {
  if (disturbance != trial->disturbance) return false;
  uint64_t chance = trial->outcome.chances++;
  if (chance == trial->chance && trial->job)
    trial->outcome.was_concluding = trial->job->cx.uninterruptible;
  return disturbance == REFUSE_FROM ? chance >= trial->chance : chance == trial->chance;
}

#if MEMORY_IS_GUARDED
bool memory_is_refused(void) {
  return running && (strikes(running, REFUSE_ONCE) || strikes(running, REFUSE_FROM));
}
#endif

static void hasten_check(const Check *check, Disturbance disturbance) {
  if (!check->sources) return;
  Context *cx = check_context(check);
  cx->next_poll = 0;
  for (Context *child = cx->first_child; child; child = child->next_sibling) child->next_poll = 0;
  if (check->engine && check->engine->run == search_run && disturbance <= CANCEL)
    ((Search *)check->engine)->levels.call_end = 0;
}

// A small spec would else be done before its first poll, and within one step.
static void hasten(const Trial *trial) {
  if (trial->disturbance < SPEND_BUDGET || trial->disturbance > TIME_OUT || !trial->job) return;
  hasten_check(&trial->job->check, trial->disturbance);
  hasten_check(&trial->job->checker.current.check, trial->disturbance);
}

// Each reading is later, so a step of 0 does the least work that it can.
static double now(void *context) {
  Trial *trial = context;
  hasten(trial);
  return trial->clock += strikes(trial, TIME_OUT) ? PAST_EVERY_LIMIT : 0.001;
}

static bool interrupted(void *context) {
  hasten(context);
  return strikes(context, INTERRUPT);
}

// A host may run tasks in any order, and on one thread.
static void run_tasks_backwards(void *context, unsigned count,
                                void (*task)(void *data, unsigned index), void *data) {
  (void)context;
  while (count-- > 0) task(data, count);
}

static void supply_file(Trial *trial) {
  Job *job = trial->job;
  const char *text = scenario_file(statewalk_wanted_file(job));
  if (strikes(trial, REFUSE_ONCE)) {
    statewalk_deny_file(job, NULL);
  } else if (text) {
    statewalk_give_file(job, text, strlen(text));
  } else {
    statewalk_deny_file(job, "no such file");
  }
}

static void supply_reply(Trial *trial) {
  Job *job = trial->job;
  if (trial->session != statewalk_solver_session(job)) trial->talk = NULL;
  trial->session = statewalk_solver_session(job);
  if (strikes(trial, SOLVER_HANGS)) {
    trial->clock += PAST_EVERY_LIMIT;
    return;
  }
  if (strikes(trial, SOLVER_DIES)) {
    statewalk_deny_solver(job, "the solver died");
    return;
  }
  const char *reply = z3_reply(&trial->talk, statewalk_solver_query(job));
  if (strikes(trial, SOLVER_UNSURE)) reply = "unknown\n(:reason-unknown \"canceled\")\n";
  if (strikes(trial, SOLVER_ERRS)) reply = "(error \"out of resources\")\nunsat\n";
  if (strikes(trial, SOLVER_BLANK)) reply = "";
  size_t size = strikes(trial, SOLVER_STAMMERS) ? strcspn(reply, "\n") / 2 : strlen(reply);
  statewalk_give_solver_reply(job, reply, size);
}

static void drive(Trial *trial, bool is_watched) {
  Job *job = trial->job;
  for (;;) {
    if (strikes(trial, CANCEL)) statewalk_cancel(job);
    if (strikes(trial, SPEND_BUDGET)) job->cx.bytes_limit = job->cx.bytes_used;
    StatewalkEvent event = statewalk_step(job, 0);
    if (event == STATEWALK_DONE) return;
    if (is_watched) {
      statewalk_progress_line(job);
      trial->outcome.was_proved_interim |= strstr(statewalk_interim(job), "PROVED") != NULL;
    }
    if (event == STATEWALK_NEEDS_FILE) supply_file(trial);
    if (event == STATEWALK_NEEDS_SOLVER) supply_reply(trial);
  }
}

// They are a guess within a budget of their own, and may be left out for any reason.
static void drop_suggestions(char *text) {
  char *line = strstr(text, "\"symmetric_sets\"");
  char *rest = line ? line + strcspn(line, "\n") : NULL;
  if (line) memmove(line, rest, strlen(rest) + 1);
}

static void keep_outputs(Outcome *outcome, const Job *job) {
  size_t size = 0;
  FILE *all = open_memstream(&outcome->all, &size);
  if (!all) abort();
  outcome->exit_code = statewalk_exit_code(job);
  outcome->out = strdup(statewalk_stdout(job));
  fprintf(all, "%s-- stderr\n%s", statewalk_stdout(job), statewalk_stderr(job));
  for (size_t i = 0; i < statewalk_output_count(job); i++)
    fprintf(all, "-- %s\n%s", statewalk_output_path(job, i), statewalk_output_text(job, i));
  fclose(all);
  drop_suggestions(outcome->all);
}

static bool takes_timeout(const char *command) {
  return !strstr("validate convert symbols example", command);
}

Outcome trial_run(const Scenario *scenario, Disturbance disturbance, uint64_t chance) {
  Trial trial = {.disturbance = disturbance, .chance = chance};
  char *line = strdup(scenario->command);
  const char *words[MOST_WORDS] = {""};
  int count = 0;
  for (char *rest = line; rest;) words[count++] = strsep(&rest, " ");
  if (takes_timeout(words[0])) words[count++] = "--timeout=1000";
  StatewalkHost host = {.context = &trial,
                        .now = now,
                        .interrupted = interrupted,
                        .run_tasks = run_tasks_backwards,
                        .processors = 1};
  running = &trial;
  trial.job = statewalk_start(count, words, &host);
  free(line);
  if (trial.job) {
    drive(&trial, scenario->is_watched);
    keep_outputs(&trial.outcome, trial.job);
  }
  statewalk_free(trial.job);
  running = NULL;
  return trial.outcome;
}

void outcome_free(Outcome outcome) {
  free(outcome.out);
  free(outcome.all);
}

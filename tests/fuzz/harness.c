// Runs a job on fuzzed files within a budget, and fails on an internal error or malformed output.
#include "harness.h"

#include "base/json_reader.h"
#include "command/job.h"
#include "front/json/syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_WORDS = 24,
  LONGEST_LINE = 512,
  LARGEST_FIXTURE = 1 << 18,
  // A job is cancelled by count and not by the clock, so that every finding repeats.
  MOST_WORK = 500 * 1000,
  MOST_POLLS = 400, // for the jobs that a job starts, whose work is their own
  MOST_STEPS = 2000,
};

static const char END_OF_REPLY[] = "statewalk-end-of-reply\n";

void harness_fail(const char *what, const char *line) {
  fprintf(stderr, "%s: statewalk %s\n", what, line);
  abort();
}

static double still_clock(void *context) {
  (void)context;
  return 1;
}

typedef struct {
  Job *job;
  int polls;
} Budget;

static bool is_spent(void *data) {
  Budget *budget = data;
  return ++budget->polls > MOST_POLLS || (budget->job && budget->job->cx.work > MOST_WORK);
}

// A target whose jobs all end alike is stuck before the code that it is meant for.
static unsigned long endings[BAD_SPEC + 1];

__attribute__((destructor)) static void print_endings(void) {
  fprintf(stderr, "Jobs by exit code, from 0: %lu %lu %lu %lu %lu\n", endings[0], endings[1],
          endings[2], endings[3], endings[4]);
}

static void give_file(StatewalkJob *job, Run run) {
  static char fixture[LARGEST_FIXTURE];
  const char *path = statewalk_wanted_file(job);
  bool is_named = strstr(run.line, path);
  if (is_named && strncmp(path, "input", strlen("input")) == 0) {
    statewalk_give_file(job, run.input.bytes, run.input.size);
    return;
  }
  bool is_fixture = strstr(path, "tests/fuzz/specs/") == path;
  FILE *file = is_named && is_fixture ? fopen(path, "rb") : NULL;
  if (!file) {
    statewalk_deny_file(job, "no such file");
    return;
  }
  size_t size = fread(fixture, 1, sizeof fixture, file);
  fclose(file);
  statewalk_give_file(job, fixture, size);
}

static void give_reply(StatewalkJob *job, Bytes *replies) {
  size_t marker = sizeof END_OF_REPLY - 1;
  for (size_t size = 0; size + marker <= replies->size; size++) {
    if (memcmp(replies->bytes + size, END_OF_REPLY, marker) != 0) continue;
    statewalk_give_solver_reply(job, replies->bytes, size);
    *replies = (Bytes){replies->bytes + size + marker, replies->size - size - marker};
    return;
  }
  statewalk_deny_solver(job, "it has no more to say");
}

typedef struct {
  Sources sources;
  const char *text;
  bool is_json;
} Output;

static void read_output(void *data) {
  Output *output = data;
  const Source *source =
      sources_add(&output->sources, &JSON_SYNTAX, "out", output->text, strlen(output->text));
  if (output->is_json) json_read(&output->sources, source);
}

static void judge_output(const char *text, bool is_json, const char *line) {
  if (!*text && !is_json) return;
  Context cx = {.bytes_limit = SIZE_MAX};
  Arena arena = {.cx = &cx};
  Output output = {{.arena = &arena}, text, is_json};
  if (!context_try(&cx, read_output, &output)) {
    fputs(text, stderr);
    harness_fail(output.sources.errors.items[0].message, line);
  }
  memory_free_all(&cx);
}

static int run_job(Run run, bool may_fail) {
  char line[LONGEST_LINE];
  snprintf(line, sizeof line, "%s", run.line);
  const char *words[MOST_WORDS];
  int count = 0;
  for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) words[count++] = word;

  Budget budget = {0};
  StatewalkHost host = {.context = &budget, .now = still_clock, .interrupted = is_spent};
  Job *job = budget.job = statewalk_start(count, words, &host);
  bool took_flags = false; // a later refusal may be the input's doing, as of a --loop past its end
  for (int steps = 0;; steps++) {
    StatewalkEvent event = statewalk_step(job, 0);
    took_flags |= event != STATEWALK_DONE;
    if (event == STATEWALK_DONE) break;
    if (event == STATEWALK_NEEDS_FILE) give_file(job, run);
    if (event == STATEWALK_NEEDS_SOLVER) give_reply(job, &run.replies);
    if (steps == MOST_STEPS) statewalk_cancel(job);
  }
  int code = statewalk_exit_code(job);
  endings[code]++;
  if (code == INTERNAL_ERROR && !may_fail) {
    fprintf(stderr, "%s%s", statewalk_stdout(job), statewalk_stderr(job));
    harness_fail("an internal error", run.line);
  }
  if (!took_flags && strstr(statewalk_stdout(job), "\"code\": \"USAGE\""))
    harness_fail("a bad flag", run.line);
  judge_output(statewalk_stdout(job), strstr(run.line, "--json"), run.line);
  judge_output(statewalk_stderr(job), false, run.line);
  statewalk_free(job);
  return code;
}

int harness_run(Run run) { return run_job(run, true); }

int harness_run_on(const char *line, Bytes input) {
  return run_job((Run){.line = line, .input = input}, false);
}

void harness_compare(const char *line, const char *other_line, Bytes input) {
  int code = harness_run_on(line, input);
  if (code == UNDETERMINED) return;
  int other = harness_run_on(other_line, input);
  if (other != UNDETERMINED && other != code) harness_fail("another verdict", other_line);
}

// A job's life: it starts, goes through its stages within its limits, and is freed.
#include "command/job.h"

#include "command/arguments.h"
#include "command/usage.h"

#include <stdlib.h>
#include <string.h>

static bool (*const COMMAND_RUNNERS[COMMAND_COUNT])(Job *job) = {
    [COMMAND_CHECK] = command_check,         [COMMAND_RUN] = command_run,
    [COMMAND_TEST] = command_test,           [COMMAND_VALIDATE] = command_validate,
    [COMMAND_EVAL] = command_eval,           [COMMAND_REPLAY] = command_replay,
    [COMMAND_EXAMPLE] = command_example,     [COMMAND_GRAPH] = command_graph,
    [COMMAND_MOVES] = command_moves,         [COMMAND_SYMBOLS] = command_symbols,
    [COMMAND_CONVERT] = command_convert,     [COMMAND_MARK] = command_mark,
    [COMMAND_FORGE] = command_forge,         [COMMAND_SCORE] = command_score,
    [COMMAND_TRANSLATE] = command_translate, [COMMAND_TLC] = command_tlc,
    [COMMAND_QUINT] = command_quint,         [COMMAND_REPL] = command_repl,
    [COMMAND_COVER] = command_cover,
};

Plain *job_compile(Job *job) {
  check_compile(&job->check);
  if (!job->flow) job->flow = flow_new(job->check.plain);
  return job->check.plain;
}

bool job_slice_is_over(const Job *job) { return job->cx.now(job->cx.host) >= job->until; }

// The clock tells apart jobs that start within one second, and the date those after a restart.
uint64_t job_new_seed(const Job *job) {
  uint64_t moment = (uint64_t)job->host.date << 32 ^ (uint64_t)(job->started * 1e6);
  return random_next(&(Random){moment, false});
}

static void begin_files(Job *job) {
  Options *options = &job->options;
  job_plan_outputs(job);
  job_open_outside(job);
  job->watches = options->watch;
  if (!job->series && !job->tlc && !job->quint && series_is_wanted(options)) {
    series_begin_plan(job);
    return;
  }
  if (options->command != COMMAND_EXAMPLE && options->command != COMMAND_FORGE &&
      options->command != COMMAND_SCORE && options->command != COMMAND_REPL &&
      (options->inputs.count == 0 || job->quint))
    job->check = check_start(&job->sources, &options->request);
}

static void begin(Job *job) {
  Options *options = &job->options;
  if (job->series) {
    series_begin_check(job);
  } else if (job->args.count > 0 && strcmp(job->args.items[0], "tlc") == 0) {
    tlc_parse_options(job);
  } else if (job->args.count > 0 && strcmp(job->args.items[0], "quint") == 0) {
    job->stage = quint_parse_options(job) ? STAGE_OPTIONS : STAGE_DONE;
    if (job->stage == STAGE_DONE) return;
  } else {
    options_parse(options, &job->sources, job->args);
  }
  job->stage = options->help || options->version ? STAGE_DONE : STAGE_FILES;
  if (options->help && options->command == COMMAND_TLC) tlc_help(&job->out);
  if (options->help && options->command != COMMAND_TLC) usage_help(&job->out, options->command);
  if (options->version && !options->help) text_add(&job->out, STATEWALK_VERSION "\n");
  if (options->request.timeout_seconds > 0)
    job->cx.deadline = job->started + options->request.timeout_seconds * 1000;
  if (job->stage == STAGE_FILES) begin_files(job);
}

static void advance(void *data) {
  Job *job = data;
  if (job->stage == STAGE_OPTIONS) begin(job);
  if (job->stage == STAGE_FILES) job_take_links(job);
  if (statewalk_wanted_file(job) && job->cx.cancelled) context_poll(&job->cx);
  if (job->stage == STAGE_FILES && !statewalk_wanted_file(job)) job->stage = STAGE_RUNNING;
  if (job->stage != STAGE_RUNNING) return;
  Command command = job->tlc ? COMMAND_TLC : job->quint ? COMMAND_QUINT : job->options.command;
  bool is_done = (job->series_work ? job->series_work : COMMAND_RUNNERS[command])(job);
  if (job_start_again(job) || !is_done) return;
  job_close_outside(job);
  job->stage = STAGE_DONE;
}

StatewalkEvent statewalk_step(StatewalkJob *job, double milliseconds) {
  job->until = job->checker.until = job->cx.now(job->cx.host) + milliseconds;
  bool awaits_reply = statewalk_solver_query(job);
  job_guard(job, advance, job);
  job->solver_session += awaits_reply && job->stage == STAGE_DONE;
  if (job->series) series_advance(job);
  if (job->repl && job->stage != STAGE_DONE) return job_repl_event(job);
  if (job->stage == STAGE_FILES) return STATEWALK_NEEDS_FILE;
  if (statewalk_solver_query(job)) return STATEWALK_NEEDS_SOLVER;
  return job->stage == STAGE_DONE ? STATEWALK_DONE : STATEWALK_PROGRESS;
}

typedef struct {
  Job *job;
  int count;
  const char *const *args;
} Arguments;

static void copy_arguments(void *data) {
  const Arguments *given = data;
  Arena *arena = &given->job->arena;
  for (int i = 0; i < given->count; i++)
    ARENA_PUSH(arena, given->job->args,
               arena_string(arena, given->args[i], strlen(given->args[i])));
}

void job_reset(Job *job) {
  StatewalkHost host = job->host;
  bool is_cancelled = job->cx.cancelled;
  Job fresh = {.host = host,
               .series = job->series,
               .watches = job->watches,
               .solver_session = job->solver_session,
               .options = {.json = job->options.json},
               .started = host.now(host.context)};
  checker_free(&job->checker);
  memory_free_all(&job->cx);
  *job = fresh;
  job->cx = (Context){.bytes_limit = UNSEARCHED_BYTES,
                      .host = host.context,
                      .now = host.now,
                      .interrupted = host.interrupted,
                      .advise_table = host.advise_table,
                      .run_tasks = host.run_tasks,
                      .processors = host.processors,
                      .cancelled = is_cancelled};
  job->arena.cx = job->out.cx = job->err.cx = job->line.cx = &job->cx;
  job->sources.arena = &job->arena;
  job->check.sources = job->checker.caller = &job->sources;
  job->checker.limits = &job->options.request;
}

StatewalkJob *statewalk_start(int count, const char *const *args, const StatewalkHost *host) {
  Job *job = memory_new_untracked(sizeof *job);
  if (!job) return NULL;
  job->host = *host;
  job->options.json = options_ask_for_json((uint32_t)count, args);
  job_reset(job);
  job_guard(job, copy_arguments, &(Arguments){job, count, args});
  return job;
}

void statewalk_free(StatewalkJob *job) {
  if (!job) return;
  checker_free(&job->checker);
  series_free(job);
  if (job->repl) job_repl_free(job);
  memory_free_all(&job->cx);
  free(job);
}

bool statewalk_watches(const StatewalkJob *job) { return job->watches; }

void statewalk_cancel(StatewalkJob *job) { job->cx.cancelled = true; }

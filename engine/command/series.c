// Takes a job through a series. Its first pass only plans the items. Then it starts afresh for each
// check, so that each has the limits to itself, and only what the report needs is kept in between.
#include "command/series.h"

#include "base/edition.h"
#include "command/arguments.h"

#include <stdlib.h>
#include <string.h>

struct Series {
  Context cx;
  Arena arena;
  Strings args, environment;
  const char *folder; // of the project, or NULL
  SeriesItems items;
  uint32_t current;
  // Values for the current item's first few sweeps. One that lacks a sweep is extended by each of
  // its members, at the back. So every set is known to be good before the first check begins.
  VEC(Strings) queue;
  uint32_t head;
  TextFiles files; // to write, if there is only one check
  bool is_over;
};

static void refuse_single_outputs(Job *job, SeriesItems items, bool is_swept) {
  const Options *options = &job->options;
  if (items.count == 1 && !is_swept) return;
  const char *advice = is_swept            ? "give one value with --const"
                       : items.items->name ? "choose one check with --only"
                                           : "check each file alone";
  if (options->format > FORMAT_JUNIT)
    usage_refuse(&job->sources,
                 arena_format(&job->arena, "%s, or choose text, json, sarif or junit", advice),
                 "a diagram or an export takes one file");
  if (options->outputs.count > 0 || options->allows_writes)
    usage_refuse(&job->sources, advice, "a flag that writes a file goes with one spec only");
}

static void plan_files(Job *job, SeriesItems *items) {
  const Options *options = &job->options;
  if (options->only.count > 0 || options->list)
    usage_refuse(&job->sources, "leave out the file, or name a project's with --project",
                 "%s goes with the named checks of a project", options->list ? "--list" : "--only");
  for (uint32_t i = 0; i < options->files.count; i++) {
    if (options->sweeps.count > 0 && strcmp(options->files.items[i], "-") == 0)
      usage_refuse(&job->sources, "save the spec in a file",
                   "--sweep reads the spec for each value, and standard input can be read once");
    ARENA_PUSH(&job->arena, *items,
               (SeriesItem){.path = options->files.items[i], .expected = VERDICT_PROVED});
  }
}

// Also refuses a command line that contradicts the item's own flags.
static bool has_sweep(Job *job, const SeriesItem *item) {
  if (item->flags.count == 0) return job->options.sweeps.count > 0;
  Options options;
  options_parse_after(&options, &job->sources, item->flags, job->args);
  return options.sweeps.count > 0;
}

static bool plan(Job *job) {
  Options *options = &job->options;
  SeriesItems *items = NEW(&job->arena, SeriesItems);
  if (!project_path(options) || !project_read(job, items)) plan_files(job, items);
  bool is_swept = false;
  for (uint32_t i = 0; i < items->count; i++) is_swept |= has_sweep(job, &items->items[i]);
  if (items->count == 1 && !items->items->name && !is_swept) {
    job->series_work = NULL;
    job->check = check_start(&job->sources, &options->request);
    job->stage = STAGE_FILES;
    return false;
  }
  refuse_single_outputs(job, *items, is_swept);
  if (options->list) {
    series_write_list(job, *items);
    return true;
  }
  job->state = items;
  job->series = memory_new_untracked(sizeof *job->series);
  if (!job->series) context_out_of_memory(&job->cx);
  job->series->cx = (Context){.bytes_limit = SIZE_MAX, .uninterruptible = true};
  job->series->arena.cx = &job->series->cx;
  return true;
}

bool series_is_wanted(const Options *options) {
  return IS_FULL_EDITION &&
         (options->files.count > 1 || options->sweeps.count > 0 || options->only.count > 0 ||
          project_path(options) || (options->command == COMMAND_CHECK && options->list));
}

void series_begin_plan(Job *job) {
  full_edition_only();
  job->series_work = plan;
  const char *project = project_path(&job->options);
  if (project) ARENA_PUSH(&job->arena, job->options.inputs, project);
}

static bool list_members(Job *job) {
  const Series *series = job->series;
  uint32_t others = series->queue.count - series->head - 1;
  Strings members =
      sweep_members(job, series->queue.items[series->head], LIMIT_SWEEP_CHECKS - others);
  job->state = arena_copy(&job->arena, &members, 1, sizeof members);
  return true;
}

void series_begin_check(Job *job) {
  full_edition_only();
  const Series *series = job->series;
  const SeriesItem *item = &series->items.items[series->current];
  Options *options = &job->options;
  options_parse_after(options, &job->sources, item->flags, job->args);
  options->request.path = item->path;
  options->data_folder = series->folder;
  Strings values = series->queue.items[series->head];
  for (uint32_t i = 0; i < values.count; i++)
    ARENA_PUSH(&job->arena, options->request.selection.constants, values.items[i]);
  if (values.count == options->sweeps.count) return;
  sweep_begin(job, options->sweeps.items[values.count]);
  job->series_work = list_members;
}

void series_show_progress(const Job *job, Text *out) {
  full_edition_only();
  const Series *series = job->series;
  const SeriesItem *item = &series->items.items[series->current];
  if (series->items.count > 1)
    text_format(out, "%u of %u: ", (unsigned)series->current + 1, (unsigned)series->items.count);
  if (job->options.sweeps.count > 0)
    text_format(out, "value %u of %u: ", (unsigned)item->runs.count + 1,
                (unsigned)(item->runs.count + series->queue.count - series->head));
}

void series_free(Job *job) {
  if (job->series) memory_free_all(&job->series->cx);
  free(job->series);
}

static const char *kept(Series *series, const char *string) {
  return string ? arena_string(&series->arena, string, strlen(string)) : NULL;
}

static Strings kept_all(Series *series, Strings strings) {
  Strings copy = {0};
  for (uint32_t i = 0; i < strings.count; i++)
    ARENA_PUSH(&series->arena, copy, kept(series, strings.items[i]));
  return copy;
}

static void start_queue(Series *series) {
  series->queue.count = series->head = 0;
  ARENA_PUSH(&series->arena, series->queue, (Strings){0});
}

static void keep_plan(void *data) {
  Job *job = data;
  Series *series = job->series;
  const SeriesItems *items = job->state;
  series->args = kept_all(series, job->args);
  series->environment = kept_all(series, job->environment);
  for (uint32_t i = 0; i < items->count; i++) {
    SeriesItem item = items->items[i];
    item.path = kept(series, item.path);
    item.name = kept(series, item.name);
    item.flags = kept_all(series, item.flags);
    item.place.path = kept(series, item.place.path);
    ARENA_PUSH(&series->arena, series->items, item);
  }
  const char *project = series->items.items->place.path;
  if (project) series->folder = project_folder(&series->arena, project);
  start_queue(series);
}

static void keep_members(void *data) {
  Job *job = data;
  Series *series = job->series;
  const Strings *members = job->state;
  Strings outer = series->queue.items[series->head++];
  for (uint32_t i = 0; i < members->count; i++) {
    Strings values = {0};
    for (uint32_t j = 0; j < outer.count; j++) ARENA_PUSH(&series->arena, values, outer.items[j]);
    ARENA_PUSH(&series->arena, values, kept(series, members->items[i]));
    ARENA_PUSH(&series->arena, series->queue, values);
  }
}

// Whether an error lies in the check's own words, such as a misspelt path or property.
static bool is_misdescribed(const Job *job) {
  Diagnostics errors = job->sources.errors;
  if (job->findings.verdict != VERDICT_BAD_SPEC || job->check.engine) return false;
  for (uint32_t i = 0; i < errors.count; i++) {
    Span span = errors.items[i].span;
    if (errors.items[i].missing_file || !span.start) return true;
    if (*sources_position(&job->sources, span.start).source->path == '<') return true;
  }
  return false;
}

static void keep_run(void *data) {
  Job *job = data;
  Series *series = job->series;
  bool has_bad_sweep = job->series_work != NULL;
  SeriesRun run = {.constants = has_bad_sweep ? (Strings){0} : series->queue.items[series->head],
                   .out = kept(series, statewalk_stdout(job)),
                   .err = kept(series, statewalk_stderr(job)),
                   .findings = findings_copy(&series->arena, job->findings),
                   .exit_code = job->exit_code,
                   .seconds = (job->cx.now(job->cx.host) - job->started) / 1000,
                   .is_cancelled = job->cx.cancelled,
                   .lacks_subject = has_bad_sweep || is_misdescribed(job)};
  ARENA_PUSH(&series->arena, series->items.items[series->current].runs, run);
  for (uint32_t i = 0; i < job->files.count; i++) {
    TextFile file = job->files.items[i];
    ARENA_PUSH(&series->arena, series->files,
               (TextFile){kept(series, file.path), kept(series, file.text)});
  }
  if (!has_bad_sweep && ++series->head < series->queue.count) return;
  series->current++;
  start_queue(series);
}

static int exit_code_rank(int code) {
  static const int RANKS[] = {[EXIT_PROVED] = 0,
                              [EXIT_UNDETERMINED] = 1,
                              [EXIT_REFUTED] = 2,
                              [EXIT_BAD_SPEC] = 3,
                              [EXIT_INTERNAL] = 4};
  return RANKS[code];
}

static int verdict_code(const SeriesRun *run) {
  return exit_code_of(run->findings.verdict, run->findings.is_internal_error);
}

static const SeriesRun *worse_run(const SeriesRun *first, const SeriesRun *second) {
  return exit_code_rank(verdict_code(second)) > exit_code_rank(verdict_code(first)) ? second
                                                                                    : first;
}

const SeriesRun *series_worst_run(const SeriesItem *item) {
  const SeriesRun *worst = item->runs.items;
  for (uint32_t i = 0; i < item->runs.count; i++) worst = worse_run(worst, &item->runs.items[i]);
  return worst;
}

const SeriesRun *series_worst_of_all(SeriesItems items) {
  const SeriesRun *worst = series_worst_run(items.items);
  for (uint32_t i = 1; i < items.count; i++)
    worst = worse_run(worst, series_worst_run(&items.items[i]));
  return worst;
}

double series_item_seconds(const SeriesItem *item) {
  double seconds = 0;
  for (uint32_t i = 0; i < item->runs.count; i++) seconds += item->runs.items[i].seconds;
  return seconds;
}

int series_item_exit_code(const SeriesItem *item) {
  const SeriesRun *worst = series_worst_run(item);
  int code = verdict_code(worst);
  bool is_forgiven = true;
  bool is_cancelled = false;
  for (uint32_t i = 0; i < item->runs.count; i++) {
    is_forgiven &= item->runs.items[i].exit_code == EXIT_PROVED;
    is_cancelled |= item->runs.items[i].is_cancelled;
  }
  if (code == EXIT_INTERNAL) return code;
  if (code == EXIT_UNDETERMINED && is_cancelled && (item->name || series_item_is_swept(item)))
    return code;
  if (item->expected == VERDICT_PROVED) return is_forgiven ? EXIT_PROVED : code;
  if (worst->findings.verdict == item->expected && !worst->lacks_subject) return EXIT_PROVED;
  return code == EXIT_PROVED ? EXIT_REFUTED : code;
}

static void conclude(void *data) {
  Job *job = data;
  const Series *series = job->series;
  check_lift_limits(&job->check);
  options_parse(&job->options, &job->sources, job->args);
  for (uint32_t i = 0; i < series->items.count; i++) {
    int code = series_item_exit_code(&series->items.items[i]);
    if (exit_code_rank(code) > exit_code_rank(job->exit_code)) job->exit_code = code;
  }
  job->files = series->files;
  series_write(job, series->items);
}

typedef void Keeper(void *job);

// NULL if the job's own output is the answer: an export, or a failure that belongs to no check.
static Keeper *keeper_of(const Job *job) {
  if (job->series->items.count == 0) return job->exit_code == EXIT_PROVED ? keep_plan : NULL;
  if (options_export(&job->options)) return NULL;
  if (job->findings.path) return keep_run;
  return job->series_work && job->exit_code == EXIT_PROVED ? keep_members : NULL;
}

void series_advance(Job *job) {
  full_edition_only();
  Series *series = job->series;
  if (series->is_over || job->stage != STAGE_DONE) return;
  series->is_over = job->has_given_up || !keeper_of(job);
  if (series->is_over) return;

  bool is_kept = context_try(&series->cx, keeper_of(job), job);
  job_reset(job);
  job->args = series->args;
  job->environment = series->environment;
  if (is_kept && series->current < series->items.count) return;
  series->is_over = true;
  job->stage = STAGE_DONE;
  if (!is_kept || !context_try(&job->cx, conclude, job)) job_give_up(job);
}

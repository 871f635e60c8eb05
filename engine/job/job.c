// The public API: a job's stages, and what is written when one fails.
#include "job/job.h"

#include "base/limits.h"
#include "report/itf.h"
#include "report/run_test.h"
#include "report/summary.h"

#include <stdlib.h>
#include <string.h>

enum { FRONT_END_BYTES = 1 << 30, MEBIBYTE = 1 << 20 };

static bool (*const COMMAND_RUNNERS[COMMAND_COUNT])(Job *job) = {
    [COMMAND_CHECK] = command_check,     [COMMAND_RUN] = command_run,
    [COMMAND_TEST] = command_test,       [COMMAND_VALIDATE] = command_validate,
    [COMMAND_EVAL] = command_eval,       [COMMAND_REPLAY] = command_replay,
    [COMMAND_EXAMPLE] = command_example, [COMMAND_GRAPH] = command_graph,
    [COMMAND_MOVES] = command_moves,     [COMMAND_SYMBOLS] = command_symbols,
    [COMMAND_CONVERT] = command_convert, [COMMAND_MARK] = command_mark,
    [COMMAND_FORGE] = command_forge,     [COMMAND_SCORE] = command_score,
};

static Model *lower_quint(Job *job) {
  quint_analyse(job->quint);
  report_stop_on_errors(&job->sources);
  return quint_lower(job->quint, &job->options.selection);
}

static bool names_invariant(const void *machine, const char *text) {
  return machine_declares(machine, text);
}

static Model *lower_machine(Job *job) {
  Options *options = &job->options;
  bool is_check = options->command == COMMAND_CHECK;
  options_regroup_invariants(options, &job->sources, names_invariant, job->machine);
  Model *model = machine_lower(job->machine, &options->selection, is_check && !options->no_goal);
  uint32_t properties = model->invariants.count + model->goals.count + model->observations.count +
                        model->temporal.count + options->search.deadlock;
  if (properties > 0 || !is_check || options->format >= FORMAT_TLA || options->out_tla)
    return model;
  uint32_t start = job->sources.files.items[0]->base;
  report_error(&job->sources, "SPEC", (Span){start, start + 1},
               "there is nothing to check: no \"invariants\" and no \"goal\"")
      ->hint = "add one, such as \"invariants\": {\"safe\": {\"forbid\": {\"x\": 2}}}, or pass "
               "--deadlock";
  report_stop(&job->sources);
}

void job_compile(Job *job) {
  report_stop_on_errors(&job->sources);
  Model *model = job->machine ? lower_machine(job) : lower_quint(job);
  Runtime *rt = runtime_new(model);
  if (model->temporal.count + model->goals.count > 0)
    job->options.search.temporal = temporal_translate(model, rt);
  job->plain = plain_new(rt);
  job->flow = flow_new(job->plain);
}

void job_limit_memory(Job *job) {
  job->cx.bytes_limit = (size_t)MIN((uint64_t)job->options.max_memory_mb * MEBIBYTE, SIZE_MAX);
}

void job_wrap_up(Job *job) {
  job->cx.uninterruptible = true;
  job->cx.bytes_limit = job->cx.bytes_used + MIN(FRONT_END_BYTES, SIZE_MAX - job->cx.bytes_used);
}

void job_set_exit(Job *job, int code) {
  job->exit_code =
      code == EXIT_UNDETERMINED && job->options.allow_undetermined ? EXIT_PROVED : code;
}

int exit_code_of(Verdict verdict) {
  static const int CODES[] = {EXIT_UNDETERMINED, EXIT_PROVED, EXIT_REFUTED, EXIT_BAD_SPEC};
  return CODES[verdict];
}

const char *job_spec_name(const Job *job) {
  return strcmp(job->options.file, "-") == 0 ? "<stdin>" : job->options.file;
}

JsonReport job_open_json(Job *job, Text *out, bool ok) {
  JsonReport report = {
      {.out = out}, &job->sources,        job->plain,
      job->flow,    job->options.explain, job->is_json_spec && !job->options.itf_values,
      NULL};
  json_open_object(&report.json, NULL, JSON_LINES);
  if (job->series) json_string(&report.json, "file", job_spec_name(job));
  json_bool(&report.json, "ok", ok);
  return report;
}

Terminal job_terminal(Job *job, Text *out) {
  return (Terminal){out, &job->sources, job->plain, job->flow, job->host.colour};
}

void job_write_itf(Job *job, const char *path, Trace trace, const char *status,
                   const uint32_t *loop) {
  Text text = {.cx = &job->cx};
  itf_write_trace(&text, job->plain->rt, trace, job->options.file, status,
                  (ItfExtras){loop, job->options.mbt});
  ARENA_PUSH(&job->arena, job->files, (OutputFile){path, text_string(&text)});
}

void job_write_trace(Job *job, Trace trace, const char *status, const Property *property) {
  if (trace.count == 0) return;
  if (job->options.out_itf)
    job_write_itf(job, job->options.out_itf, trace, status,
                  property && property->sentence ? &property->loop : NULL);
  if (!job->options.out_test) return;
  Text text = {.cx = &job->cx};
  if (run_test_write(&text, job->plain, trace, property)) {
    ARENA_PUSH(&job->arena, job->files, (OutputFile){job->options.out_test, text_string(&text)});
    return;
  }
  report_warning(&job->sources, "NO_TEST", NO_SPAN,
                 "no test was written: a step has to be spelt as assignments, and the main module "
                 "cannot name every variable")
      ->hint = "import the variables' module into it";
}

static void sort_by_place(Diagnostics list) {
  for (uint32_t i = 1; i < list.count; i++) {
    for (uint32_t j = i; j > 0 && list.items[j].span.start < list.items[j - 1].span.start; j--) {
      Diagnostic swapped = list.items[j];
      list.items[j] = list.items[j - 1];
      list.items[j - 1] = swapped;
    }
  }
}

static void write_failure_json(Job *job, const char *verdict, bool is_undetermined) {
  JsonReport report = job_open_json(job, &job->out, false);
  json_string(&report.json, "verdict", verdict);
  json_number(&report.json, "exit_code", (uint64_t)job->exit_code);
  if (job->options.command == COMMAND_VALIDATE && job->exit_code == EXIT_BAD_SPEC)
    json_bool(&report.json, "valid", false);
  json_report_errors(&report, job->sources.errors);
  if (is_undetermined)
    json_string(&report.json, "incomplete_reason", job->sources.errors.items[0].message);
  if (job_is_searching(job) && job->exit_code == EXIT_BAD_SPEC) {
    json_report_trace(&report, "trace", job->error_trace);
    json_report_subject(&report);
  }
  json_report_warnings(&report);
  json_close_object(&report.json);
}

static void write_failure(void *data) {
  Job *job = data;
  Fault fault = job->cx.fault;
  job_wrap_up(job);
  text_clear(&job->out);
  job->files.count = 0;
  if (job->machine) machine_reword(job->machine, &fault);
  if (fault.kind != FAULT_REPORTED)
    ARENA_PUSH(&job->arena, job->sources.errors, fault_diagnostic(&job->sources, &fault));
  sort_by_place(job->sources.errors);
  bool is_bad = fault.kind == FAULT_REPORTED || fault.kind == FAULT_RUN_TIME;
  bool is_internal = fault.kind == FAULT_INTERNAL || fault.kind == FAULT_RELAYOUT;
  const char *verdict = verdict_name(is_bad ? VERDICT_BAD_SPEC : VERDICT_UNDETERMINED);
  job_set_exit(job, is_bad ? EXIT_BAD_SPEC : EXIT_UNDETERMINED);
  if (is_internal) {
    verdict = "INTERNAL_ERROR";
    job->exit_code = EXIT_INTERNAL;
  }
  job_write_trace(job, job->error_trace, "error", NULL);
  // A bad command line names no spec to report on.
  if (job_needs_findings(job) && (job->quint || job->is_json_spec))
    job_report_failure(job, is_bad ? VERDICT_BAD_SPEC : VERDICT_UNDETERMINED, is_internal);
  if (job->options.json) {
    write_failure_json(job, verdict, !is_bad && !is_internal);
    return;
  }
  Terminal terminal = job_terminal(job, &job->err);
  terminal_diagnostics(&terminal, job->sources.warnings, false);
  if (job->error_trace.count > 0) {
    text_add(&job->err, "A run that reaches the error:\n");
    terminal_trace(&terminal, job->error_trace);
  }
  terminal_diagnostics(&terminal, job->sources.errors, true);
  if (job->is_json_spec && is_bad && job->options.command == COMMAND_VALIDATE) verdict = "INVALID";
  if (job->quint || job->is_json_spec) text_format(&job->err, "%s\n", verdict);
}

void job_guard(Job *job, void (*work)(void *data), void *data) {
  if (job->stage == STAGE_DONE || context_try(&job->cx, work, data)) return;
  job->stage = STAGE_DONE;
  if (!context_try(&job->cx, write_failure, job)) job_give_up(job);
}

void job_give_up(Job *job) {
  text_clear(&job->out);
  job->files.count = 0;
  job->last_resort = "UNDETERMINED: ran out of memory\n";
  job_set_exit(job, EXIT_UNDETERMINED);
}

static void begin(Job *job) {
  Options *options = &job->options;
  options_parse(options, &job->sources, job->args);
  job->stage = options->help || options->version ? STAGE_DONE : STAGE_FILES;
  if (options->help) options_help(&job->out, options->command);
  if (options->version && !options->help) text_add(&job->out, STATEWALK_VERSION "\n");
  if (options->timeout_seconds > 0)
    job->cx.deadline = job->started + options->timeout_seconds * 1000;
  if (job->stage == STAGE_FILES && options->files.count > 1) series_begin(job);
  if (job->stage == STAGE_FILES && options->command != COMMAND_EXAMPLE &&
      options->command != COMMAND_FORGE && options->command != COMMAND_SCORE &&
      options->inputs.count == 0)
    job->quint = quint_new(&job->sources, options->file);
}

const char *statewalk_wanted_file(const StatewalkJob *job) {
  if (job->stage != STAGE_FILES) return NULL;
  if (job->inputs.count < job->options.inputs.count)
    return job->options.inputs.items[job->inputs.count];
  const char *path = job->quint ? quint_wanted_file(job->quint) : NULL;
  return path || job->trace_source ? path : job->options.trace_file;
}

// A link stands in for the file that would hold it.
static void take_links(Job *job) {
  while (job->inputs.count < job->options.inputs.count) {
    const char *word = job->options.inputs.items[job->inputs.count];
    if (!class_link_payload(word)) return;
    const char *name = arena_format(&job->arena, "link %u", (unsigned)job->inputs.count);
    ARENA_PUSH(&job->arena, job->inputs, (Input){name, word, strlen(word), NULL});
  }
}

Input job_input(Job *job, uint32_t index) {
  Input input = job->inputs.items[index];
  if (!input.refusal) return input;
  report_error(&job->sources, "FILE", NO_SPAN, "%s", input.refusal);
  report_stop(&job->sources);
}

static void advance(void *data) {
  Job *job = data;
  if (job->stage == STAGE_OPTIONS) begin(job);
  if (job->stage == STAGE_FILES) take_links(job);
  if (job->stage == STAGE_FILES && !statewalk_wanted_file(job)) job->stage = STAGE_RUNNING;
  if (job->stage == STAGE_RUNNING && COMMAND_RUNNERS[job->options.command](job))
    job->stage = STAGE_DONE;
}

StatewalkEvent statewalk_step(StatewalkJob *job, double milliseconds) {
  job->until = job->cx.now(job->cx.host) + milliseconds;
  bool awaits_reply = statewalk_solver_query(job);
  job_guard(job, advance, job);
  job->solver_session += awaits_reply && job->stage == STAGE_DONE;
  if (job->series) series_advance(job);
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
  Series *series = job->series;
  uint32_t solver_session = job->solver_session;
  bool is_cancelled = job->cx.cancelled;
  memory_free_all(&job->cx);
  *job = (Job){.host = host,
               .series = series,
               .solver_session = solver_session,
               .started = host.now(host.context)};
  job->cx = (Context){.bytes_limit = FRONT_END_BYTES,
                      .host = host.context,
                      .now = host.now,
                      .interrupted = host.interrupted,
                      .advise_table = host.advise_table,
                      .run_tasks = host.run_tasks,
                      .processors = host.processors,
                      .cancelled = is_cancelled};
  job->arena.cx = job->out.cx = job->err.cx = job->line.cx = &job->cx;
  job->sources.arena = &job->arena;
}

StatewalkJob *statewalk_start(int count, const char *const *args, const StatewalkHost *host) {
  Job *job = calloc(1, sizeof *job);
  if (!job) return NULL;
  job->host = *host;
  job_reset(job);
  job_guard(job, copy_arguments, &(Arguments){job, count, args});
  return job;
}

void statewalk_free(StatewalkJob *job) {
  if (!job) return;
  statewalk_free(job->errand);
  series_free(job);
  memory_free_all(&job->cx);
  free(job);
}

typedef struct {
  Job *job;
  const char *bytes, *refusal;
  size_t size;
} FileAnswer;

// The first file decides which front end has the job. Returns whether it is a JSON spec.
static bool take_machine(Job *job, const FileAnswer *answer) {
  const char *path = job->options.file;
  job->is_json_spec = machine_is_meant(path, answer->bytes, answer->size);
  options_fit_spec(&job->options, &job->sources, job->is_json_spec);
  if (!job->is_json_spec) return false;
  job->quint = NULL;
  if (job->options.command == COMMAND_SYMBOLS) return true;
  job->machine = machine_read(&job->sources, job_spec_name(job), answer->bytes, answer->size,
                              job->options.selection.int_bound);
  return true;
}

static void take_input(Job *job, const FileAnswer *answer) {
  Input input = {statewalk_wanted_file(job), NULL, answer->size, NULL};
  // A class's hand-ins must fit in memory together.
  size_t limit = job->options.command == COMMAND_MARK ? LIMIT_WORKSHEET_BYTES : LIMIT_FILE_BYTES;
  if (answer->refusal) {
    input.refusal = arena_format(&job->arena, "cannot read %s: %s", input.path, answer->refusal);
  } else if (answer->size > limit) {
    input.refusal = arena_format(&job->arena, "%s is larger than the limit of %zu MiB", input.path,
                                 limit >> 20);
  } else {
    input.bytes = arena_string(&job->arena, answer->bytes, answer->size);
  }
  ARENA_PUSH(&job->arena, job->inputs, input);
}

static void take_file(void *data) {
  const FileAnswer *answer = data;
  Job *job = answer->job;
  if (job->inputs.count < job->options.inputs.count) {
    take_input(job, answer);
    return;
  }
  const char *trace = job->options.trace_file;
  bool is_spec = job->quint && quint_wanted_file(job->quint);
  bool is_first = is_spec && job->sources.files.count == 0;
  if (is_first && !answer->refusal && take_machine(job, answer)) return;
  if (is_spec && answer->refusal) {
    quint_deny_file(job->quint, answer->refusal);
  } else if (is_spec) {
    quint_give_file(job->quint, answer->bytes, answer->size);
  } else if (answer->refusal) {
    report_error(&job->sources, "TRACE", NO_SPAN, "cannot read %s: %s", trace, answer->refusal);
    report_stop(&job->sources);
  } else {
    job->trace_source = sources_add(&job->sources, trace, answer->bytes, answer->size);
  }
}

size_t statewalk_file_limit(void) { return LIMIT_FILE_BYTES; }

void statewalk_give_file(StatewalkJob *job, const char *bytes, size_t size) {
  if (statewalk_wanted_file(job)) job_guard(job, take_file, &(FileAnswer){job, bytes, NULL, size});
}

void statewalk_deny_file(StatewalkJob *job, const char *reason) {
  if (statewalk_wanted_file(job)) job_guard(job, take_file, &(FileAnswer){job, NULL, reason, 0});
}

const StatewalkProgress *statewalk_progress(StatewalkJob *job) {
  job->progress = (StatewalkProgress){
      .states = job->search ? (double)search_state_count(job->search) : 0,
      .depth = job->search ? search_depth(job->search) : 0,
      .bytes = (double)job->cx.bytes_used,
      .seconds = (job->cx.now(job->cx.host) - job->started) / 1000,
  };
  if (job->simulation) job->progress.states = (double)simulation_result(job->simulation)->steps;
  if (job->symbolic) job->progress.depth = symbolic_result(job->symbolic)->symbolic->depth;
  if (job->items_total) job->progress.states = job->items_done;
  return &job->progress;
}

static void write_progress_line(void *data) {
  Job *job = data;
  const StatewalkProgress *progress = statewalk_progress(job);
  if (job->symbolic) {
    text_format(&job->line, "solving at depth %.0f, %.0f s", progress->depth, progress->seconds);
    return;
  }
  text_count(&job->line, (uint64_t)progress->states, job->search ? "state" : "step");
  text_add(&job->line, ", ");
  text_count(&job->line, (uint64_t)(progress->states / MAX(progress->seconds, 0.001)), NULL);
  text_format(&job->line, job->search ? " a second, depth %.0f" : " a second", progress->depth);
  text_format(&job->line, ", %.0f MB", progress->bytes / MEBIBYTE);
}

static void write_interim(void *data) {
  Job *job = data;
  check_write_result(job, &job->line);
}

// Looking at a search must not disturb it, so the limits are lifted only for the look.
static const char *look_at_search(Job *job, void (*write)(void *data)) {
  size_t limit = job->cx.bytes_limit;
  text_clear(&job->line);
  if (!job_is_searching(job) || job->stage == STAGE_DONE) return "";
  job_wrap_up(job);
  if (!plain_try(job->plain, write, job)) text_clear(&job->line);
  job->cx.uninterruptible = false;
  job->cx.bytes_limit = limit;
  return text_string(&job->line);
}

static void write_items_line(void *data) {
  Job *job = data;
  text_clear(&job->line);
  text_format(&job->line, "%u of %u", (unsigned)job->items_done, (unsigned)job->items_total);
}

const char *statewalk_progress_line(StatewalkJob *job) {
  if (job->items_total && context_try(&job->cx, write_items_line, job))
    return text_string(&job->line);
  return look_at_search(job, write_progress_line);
}

const char *statewalk_interim(StatewalkJob *job) { return look_at_search(job, write_interim); }

void statewalk_cancel(StatewalkJob *job) { job->cx.cancelled = true; }

int statewalk_exit_code(const StatewalkJob *job) {
  return job->stage == STAGE_DONE ? job->exit_code : EXIT_UNDETERMINED;
}

const char *statewalk_stdout(const StatewalkJob *job) { return text_string(&job->out); }

const char *statewalk_stderr(const StatewalkJob *job) {
  return job->last_resort ? job->last_resort : text_string(&job->err);
}

size_t statewalk_output_count(const StatewalkJob *job) { return job->files.count; }

const char *statewalk_output_path(const StatewalkJob *job, size_t index) {
  return job->files.items[index].path;
}

const char *statewalk_output_text(const StatewalkJob *job, size_t index) {
  return job->files.items[index].text;
}

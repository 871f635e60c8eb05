// What the flags come to together: their contradictions, and the defaults that depend on others.
#include "command/options_settle.h"

#include "base/edition.h"
#include "command/usage.h"
#include "teach/task.h"

#include <string.h>

enum {
  DEFAULT_MEMORY_MB = 2048,
  DEFAULT_MARKING_MEMORY_MB = 256,
  DEFAULT_MARKING_SECONDS = 5,
  DEFAULT_SCORING_SECONDS = 60,
  DEFAULT_NODES = 200,
  DEFAULT_DRAWN_NODES = 60,
  DEFAULT_SAMPLES = 10 * 1000,
  DEFAULT_RUN_STEPS = 20,
  DEFAULT_TASKS = 20,
  MOST_WORKSHEET_TASKS = 500
};

static void refuse_contradictions(const Options *options, Sources *sources) {
  if (options->request.trace_path && !options->request.path)
    usage_refuse(sources,
                 options->command == COMMAND_REPL ? "name the spec with -r"
                                                  : "name the spec with --file",
                 "--trace needs a spec");
  if (options->request.search.kept_traces > 0 && !options->out_itf)
    usage_refuse(sources, "add --out-itf 'run{seq}.itf.json'", "--n-traces needs --out-itf");
  if (options->command == COMMAND_MARK && options->min_score > 0 && options->inputs.count < 2)
    usage_refuse(sources, "name them after the teacher's copy", "--min-score needs hand-ins");
  if (options->out_tla && options->format != FORMAT_TEXT && options->format != FORMAT_TLA)
    usage_refuse(sources, "drop one of them",
                 "--out-tla writes TLA+, and --format asks for something else");
  if (options_export(options) && (options->out_itf || options->out_test || options->out_smt))
    usage_refuse(sources, "check and export in two runs",
                 "an export checks nothing, and so has no trace or query to write");
}

static void settle_sweeps(const Options *options, Sources *sources) {
  Arena *arena = sources->arena;
  Pool names = {.arena = arena};
  Table swept = {0};
  for (uint32_t i = 0; i < options->sweeps.count; i++) {
    const char *sweep = options->sweeps.items[i];
    const char *name = pool_string(&names, assignment_name(arena, sweep));
    if (!*name || !strchr(sweep, '='))
      usage_refuse(sources, "such as --sweep 'N=1.to(3)', or --sweep N=1..3 in TLA+",
                   "--sweep takes NAME=EXPR, not `%s`", sweep);
    if (table_get(&swept, name, NULL))
      usage_refuse(sources, "put all its values in one set", "`%s` is swept twice", name);
    table_put(arena, &swept, name, NULL, arena);
  }
  Strings constants = options->request.selection.constants;
  for (uint32_t i = 0; i < constants.count; i++) {
    const char *name = pool_string(&names, assignment_name(arena, constants.items[i]));
    if (table_get(&swept, name, NULL))
      usage_refuse(sources, "drop one of the two", "both --const and --sweep set `%s`", name);
  }
}

static void settle_project(Options *options, Sources *sources) {
  if (options->project && options->files.count > 0)
    usage_refuse(sources, "drop one of the two; --only chooses among the project's checks",
                 "--project names its own specs, and so takes no file");
  if (options->files.count == 0 && !options->project) options->project = PROJECT_FILE_NAME;
}

static void settle_tasks(Options *options, Sources *sources) {
  TaskOptions *tasks = &options->tasks;
  bool shapes_tasks = tasks->count || tasks->seed || tasks->student || tasks->difficulty ||
                      tasks->shape || tasks->language;
  if ((tasks->file != NULL) + tasks->protocols + shapes_tasks > 1)
    usage_refuse(
        sources,
        "give --tasks, or --protocols, or the flags that make tasks, such as --seed and --n",
        "the tasks can come from only one place");
  if (tasks->worksheet && (tasks->prompts || tasks->lines))
    usage_refuse(sources, "drop one of the two", "--worksheet contradicts %s",
                 tasks->prompts ? "--prompts" : "--lines");
  if (options->command == COMMAND_SCORE && !tasks->baseline == !options->request.path)
    usage_refuse(sources, usage_hint(sources, options->command),
                 "give either a submission or --baseline");
  if (tasks->baseline && tasks->completions)
    usage_refuse(sources, "drop one of the two", "--baseline contradicts --completions");
  unsigned most = tasks->worksheet ? MOST_WORKSHEET_TASKS : LIMIT_TASKS;
  if (tasks->count > most)
    usage_refuse(sources, "make several files, each with a seed of its own",
                 "--n may be at most %u%s", most, tasks->worksheet ? " in a worksheet" : "");
  if (tasks->file) ARENA_PUSH(sources->arena, options->inputs, tasks->file);
  if (!tasks->count) tasks->count = DEFAULT_TASKS;
  if (!tasks->seed) tasks->seed = "0";
  if (!tasks->difficulty) tasks->difficulty = "medium";
  if (!tasks->language) tasks->language = "json";
}

static void fill_defaults(Options *options) {
  bool marks = options->command == COMMAND_MARK;
  if (options->request.max_memory_mb == 0)
    options->request.max_memory_mb = marks ? DEFAULT_MARKING_MEMORY_MB : DEFAULT_MEMORY_MB;
  if (marks && options->request.timeout_seconds == 0)
    options->request.timeout_seconds = DEFAULT_MARKING_SECONDS;
  if (options->command == COMMAND_SCORE && options->request.timeout_seconds == 0)
    options->request.timeout_seconds = DEFAULT_SCORING_SECONDS;
  if (options->max_nodes == 0)
    options->max_nodes = options->command == COMMAND_GRAPH ? DEFAULT_NODES : DEFAULT_DRAWN_NODES;
  if (options->command == COMMAND_RUN && options->request.search.max_steps == NO_LIMIT)
    options->request.search.max_steps = DEFAULT_RUN_STEPS;
  if (options->command == COMMAND_RUN && options->out_itf)
    options->request.search.kept_traces = MAX(options->request.search.kept_traces, 1);
  if (options->request.search.max_samples == 0)
    options->request.search.max_samples = DEFAULT_SAMPLES;
  options->request.search.max_samples =
      MAX(options->request.search.max_samples, options->request.search.kept_traces);
  if (options->out_tla) options->format = FORMAT_TLA;
  options->request.search.suggests_symmetry = options->explain && options->json;
  options->request.writes_test = options->out_test != NULL;
  options->request.search.keeps_script = options->out_smt != NULL;
}

static void refuse_second_standard_input(const Options *options, Sources *sources) {
  Strings read = options->files.count > 0 ? options->files : options->inputs;
  if (read.count == 0 && options->request.path)
    ARENA_PUSH(sources->arena, read, options->request.path);
  if (options->request.trace_path) ARENA_PUSH(sources->arena, read, options->request.trace_path);
  uint32_t inputs = 0;
  for (uint32_t i = 0; i < read.count; i++) inputs += strcmp(read.items[i], "-") == 0;
  inputs += options->project && strcmp(options->project, "-") == 0;
  if (inputs > 0 && options->watch)
    usage_refuse(sources, "save it in a file", "--watch cannot watch standard input");
  if (inputs > 1) usage_refuse(sources, "give `-` once", "standard input can be read only once");
}

static Purpose purpose_of(const Options *options) {
  static const Purpose PURPOSES[COMMAND_COUNT] = {
      [COMMAND_CHECK] = PURPOSE_VERDICT,   [COMMAND_RUN] = PURPOSE_SIMULATION,
      [COMMAND_REPLAY] = PURPOSE_REPLAY,   [COMMAND_TEST] = PURPOSE_TESTS,
      [COMMAND_EVAL] = PURPOSE_EXPRESSION, [COMMAND_CONVERT] = PURPOSE_CONVERSION,
      [COMMAND_REPL] = PURPOSE_EXPRESSION, [COMMAND_SYMBOLS] = PURPOSE_SYMBOLS};
  return options_export(options) ? PURPOSE_EXPORT : PURPOSES[options->command];
}

void options_settle(Options *options, Sources *sources) {
  options->request.purpose = purpose_of(options);
  request_settle(&options->request, sources);
  refuse_contradictions(options, sources);
  if (IS_FULL_EDITION && options->sweeps.count > 0) settle_sweeps(options, sources);
  if (options->command == COMMAND_CHECK) settle_project(options, sources);
  if (options->command == COMMAND_FORGE || options->command == COMMAND_SCORE)
    settle_tasks(options, sources);
  refuse_second_standard_input(options, sources);
  fill_defaults(options);
}

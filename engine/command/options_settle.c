// What the flags come to together: their contradictions, and the defaults that depend on others.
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
  DEFAULT_JSON_STATES = 200 * 1000,
  DEFAULT_SAMPLES = 10 * 1000,
  DEFAULT_RUN_STEPS = 20,
  DEFAULT_TASKS = 20,
  MOST_WORKSHEET_TASKS = 500
};

static void refuse_contradictions(const Options *options, Sources *sources) {
  if (options->no_invariant && options->selection.invariants.count > 0)
    usage_refuse(sources, "drop one of the two", "--no-invariant contradicts --invariant");
  if (options->selection.inductive && options->engine == ENGINE_EXPLICIT)
    usage_refuse(sources, "drop --engine", "--inductive-invariant needs the symbolic engine");
  if (options->trace_file && !options->file)
    usage_refuse(sources, "name the spec with --file", "--trace needs a spec");
  if (options->command == COMMAND_REPLAY &&
      (options->selection.temporal.count > 0) != (options->loop != NO_LIMIT)) {
    usage_refuse(sources, "give both", "--temporal and --loop go together");
  }
  if (options->search.kept_traces > 0 && !options->out_itf)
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

static void refuse_for_several_files(const Options *options, Sources *sources) {
  if (options->format > FORMAT_JUNIT)
    usage_refuse(sources, "check each file alone, or choose text, json, sarif or junit",
                 "a diagram or an export takes one file");
  if (options->outputs.count > 0)
    usage_refuse(sources, "check each file alone",
                 "a flag that writes a file goes with one spec only");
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
  if (options->command == COMMAND_SCORE && !tasks->baseline == !options->file)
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
  if (options->max_memory_mb == 0)
    options->max_memory_mb = marks ? DEFAULT_MARKING_MEMORY_MB : DEFAULT_MEMORY_MB;
  if (marks && options->timeout_seconds == 0) options->timeout_seconds = DEFAULT_MARKING_SECONDS;
  if (options->command == COMMAND_SCORE && options->timeout_seconds == 0)
    options->timeout_seconds = DEFAULT_SCORING_SECONDS;
  if (options->max_nodes == 0)
    options->max_nodes = options->command == COMMAND_GRAPH ? DEFAULT_NODES : DEFAULT_DRAWN_NODES;
  if (options->command == COMMAND_RUN && options->search.max_steps == NO_LIMIT)
    options->search.max_steps = DEFAULT_RUN_STEPS;
  if (options->command == COMMAND_RUN && options->out_itf)
    options->search.kept_traces = MAX(options->search.kept_traces, 1);
  if (options->search.max_samples == 0) options->search.max_samples = DEFAULT_SAMPLES;
  options->search.max_samples = MAX(options->search.max_samples, options->search.kept_traces);
  if (options->out_tla) options->format = FORMAT_TLA;
  options->selection.needs_tests = options->command == COMMAND_TEST;
  options->selection.needs_machine =
      options->trace_file || (options->command != COMMAND_EVAL && options->command != COMMAND_TEST);
  options->selection.declared_invariants =
      !options->no_invariant && options->selection.invariants.count == 0;
  options->search.measures = options->stats;
  options->search.suggests_symmetry = options->explain && options->json;
  options->search.keeps_script = options->out_smt != NULL;
  options->search.tuning = options->no_optimise ? NULL : &options->tuning;
}

static void refuse_second_standard_input(const Options *options, Sources *sources) {
  Strings read = options->files.count > 0 ? options->files : options->inputs;
  if (read.count == 0 && options->file) ARENA_PUSH(sources->arena, read, options->file);
  if (options->trace_file) ARENA_PUSH(sources->arena, read, options->trace_file);
  uint32_t inputs = 0;
  for (uint32_t i = 0; i < read.count; i++) inputs += strcmp(read.items[i], "-") == 0;
  if (inputs > 1) usage_refuse(sources, "give `-` once", "standard input can be read only once");
}

void options_settle(Options *options, Sources *sources) {
  refuse_contradictions(options, sources);
  if (options->files.count > 1) refuse_for_several_files(options, sources);
  if (options->command == COMMAND_FORGE || options->command == COMMAND_SCORE)
    settle_tasks(options, sources);
  refuse_second_standard_input(options, sources);
  fill_defaults(options);
}

void options_fit_spec(Options *options, Sources *sources, bool is_json_spec) {
  EngineOptions *search = &options->search;
  if (!is_json_spec) {
    if (search->max_states == 0)
      usage_refuse(sources, "for no limit, leave it out",
                   "--max-states takes a whole number from 1");
    if (options->command == COMMAND_CONVERT)
      usage_refuse(sources, "give it a JSON spec", "there is nothing to convert: this is not JSON");
    return;
  }
  if (options->command == COMMAND_TEST || options->out_test)
    usage_refuse(sources, "`statewalk convert` turns it into Quint, which has them",
                 "a JSON spec has no tests");
  if (options->command != COMMAND_CHECK) return;
  search->exhaustive = true;
  search->max_states =
      search->max_states == NO_LIMIT ? DEFAULT_JSON_STATES : MAX(search->max_states, 1);
}

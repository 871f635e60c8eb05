// A task is forged by exchanging a design's tests until its verdict flips. That leaves two twins,
// one safe and one broken, and the one with the label that was dealt beforehand is kept. Nothing
// before that choice depends on the label.
#include "teach/task_source.h"

#include "base/hash.h"
#include "teach/design.h"
#include "teach/names.h"

#include <string.h>

enum { MOST_EXCHANGES = 8, MOST_DESIGNS = 1000, SEED_RANGE = 1000 * 1000 * 1000 };

// The search for one task's twins.
typedef struct {
  Arena arena;
  Random random;
  Design design;
  Exchange exchange; // the last, which `candidate` has
  uint32_t designs, exchanges;
  Task candidate, accepted;
} Smithy;

struct TaskSource {
  Tasks tasks;
  uint32_t first_seed; // of forged tasks
  uint32_t done;
  bool is_forged, is_checking;
  Smithy smithy;
  Arena errand_arena; // for the command line of the errand at hand
};

void task_start_errand(Job *job, const Task *task, const char *trace) {
  Arena *arena = &job->task_source->errand_arena;
  errand_end(job);
  arena_free(arena);
  Order order = order_new(job, arena, trace ? "replay" : "check", task_path(task));
  order_file(&order, task_path(task), task->text);
  order_flag(&order, "--invariant", task->property);
  if (job->options.selection.int_bound)
    order_flag(&order, "--int-bound", job->options.selection.int_bound);
  if (trace) {
    order_trace(&order, trace);
  } else {
    order_word(&order, "--exhaustive");
    order_word(&order, "--no-goal");
    order_word(&order, "--workers=1");
  }
  errand_start(job, order);
}

void task_refuse(Job *job, const Task *task) {
  const Json *result = errand_json(job, &(Sources){.arena = &job->arena});
  const char *reason = outcome_reason(result);
  errand_refuse(job, result, "TASKS",
                arena_format(&job->arena, "the task `%s` has no verdict: %s", task->id, reason),
                "correct its spec in the task file");
}

const Json *task_counterexample(const Json *result) {
  const Json *invariants = json_get(result, "invariants");
  for (uint32_t i = 0; invariants && i < invariants->members.count; i++) {
    const Json *trace = json_get(invariants->members.items[i], "counterexample");
    if (trace && trace->kind == JSON_ARRAY) return trace;
  }
  return NULL;
}

// Returns whether the check has ended. Then the task has what it found, and `is_clean` tells
// whether the search was complete and had nothing to warn of.
static bool check_task(Job *job, Task *task, Arena *arena, bool *is_clean) {
  TaskSource *source = job->task_source;
  if (!source->is_checking) task_start_errand(job, task, NULL);
  source->is_checking = !errand_run(job);
  if (source->is_checking) return false;
  int code = statewalk_exit_code(job->errand);
  const Json *result = errand_json(job, &(Sources){.arena = &source->errand_arena});
  const Json *trace = task_counterexample(result);
  const char *stop = outcome_text(result, "stop");
  // What a seed makes must not depend on the machine's speed or memory.
  bool is_cut =
      strcmp(stop, stop_name(STOP_TIMEOUT)) == 0 || strcmp(stop, stop_name(STOP_MAX_MEMORY)) == 0;
  if ((code != EXIT_PROVED && !trace) || (is_cut && source->is_forged)) task_refuse(job, task);
  bool is_exhaustive = outcome_is(result, "exhaustive", JSON_TRUE);
  task->label = trace ? LABEL_VIOLATED : LABEL_SAFE;
  task->reachable_states = is_exhaustive && outcome_is(result, "reachable_states", JSON_NUMBER)
                               ? arena_format(arena, "%s", outcome_text(result, "reachable_states"))
                               : NULL;
  task->counterexample_length =
      trace ? arena_format(arena, "%u", (unsigned)trace->members.count - 1) : NULL;
  if (is_cut)
    report_warning(&job->sources, "CUT_SHORT", NO_SPAN,
                   "the task `%s` is violated, but its states were not counted: %s", task->id,
                   outcome_reason(result));
  *is_clean = is_exhaustive && json_get(result, "warnings")->members.count == 0;
  return true;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  for (; *text; text++) hash = hash_step(hash, (unsigned char)*text);
  return hash;
}

// The labels are dealt, and not drawn from each task's seed, which its id shows.
static void deal_tasks(Job *job, TaskSource *source) {
  static const char *const SHAPES[] = {SHAPE_NAMES};
  const TaskOptions *options = &job->options.tasks;
  const char *student = name_seed(&job->arena, options->student ? options->student : "");
  Random random = {.state = hash_text(hash_step(hash_text(1, options->seed), 0), student)};
  source->first_seed = random_below(&random, SEED_RANGE);
  uint32_t first_shape = random_below(&random, COUNT_OF(SHAPES));
  // A coin decides a worksheet's odd task, or a worksheet of one would always be safe.
  uint32_t violated = (options->count + (options->worksheet ? random_below(&random, 2) : 0)) / 2;
  for (uint32_t i = 0; i < options->count; i++) {
    Task task = {.shape =
                     options->shape ? options->shape : SHAPES[(first_shape + i) % COUNT_OF(SHAPES)],
                 .difficulty = options->difficulty,
                 .seed = arena_format(&job->arena, "%u", (unsigned)(source->first_seed + i))};
    task.id = arena_format(&job->arena, "%s_%s_%s", task.shape, task.difficulty, task.seed);
    task.label = random_below(&random, options->count - i) < violated ? LABEL_VIOLATED : LABEL_SAFE;
    violated -= task.label == LABEL_VIOLATED;
    ARENA_PUSH(&job->arena, source->tasks, task);
  }
}

static void propose(Job *job, Smithy *s, const Task *task) {
  s->candidate = *task;
  s->candidate.property = s->design.property;
  s->candidate.text = design_json(&s->design, &s->arena);
  s->candidate.is_quint = strcmp(job->options.tasks.language, "quint") == 0;
  if (!s->candidate.is_quint) return;
  Sources sources = {.arena = &s->arena};
  const char *json = s->candidate.text;
  const char *text = json_spec_convert(json_spec_read(&sources, "", json, strlen(json), NULL)).text;
  // The opening comment is about the conversion.
  while (strncmp(text, "// ", 3) == 0) text += strcspn(text, "\n") + 1;
  s->candidate.text = text;
}

static void begin_design(Job *job, Smithy *s, const Task *task) {
  if (s->designs++ == MOST_DESIGNS)
    context_raise(&job->cx, FAULT_INTERNAL, NO_SPAN, "no design of `%s` has a twin", task->id);
  uint32_t level = strcmp(task->difficulty, "easy") == 0   ? 0
                   : strcmp(task->difficulty, "hard") == 0 ? 2
                                                           : 1;
  arena_free(&s->arena);
  s->design = design_new(&s->arena, &s->random, task->shape, 2 + level, level);
  s->exchanges = 0;
  s->accepted = (Task){0};
  propose(job, s, task);
}

static void keep_twin(Job *job, Task *task, const Task *twin) {
  *task = *twin;
  task->text = arena_format(&job->arena, "%s", twin->text);
  task->reachable_states = arena_format(&job->arena, "%s", twin->reachable_states);
  if (twin->counterexample_length)
    task->counterexample_length = arena_format(&job->arena, "%s", twin->counterexample_length);
}

// Returns whether the task is made.
static bool forge_step(Job *job, TaskSource *source, Task *task) {
  Smithy *s = &source->smithy;
  if (s->designs == 0) {
    s->random = (Random){.state = hash_step(1, source->first_seed + source->done)};
    begin_design(job, s, task);
  }
  bool is_clean = false;
  if (!check_task(job, &s->candidate, &s->arena, &is_clean)) return false;
  if (is_clean && s->accepted.label && s->accepted.label != s->candidate.label) {
    keep_twin(job, task, s->candidate.label == task->label ? &s->candidate : &s->accepted);
    s->designs = 0;
    return true;
  }
  if (is_clean) s->accepted = s->candidate;
  if (!is_clean && s->accepted.label) exchange_make(s->exchange);
  bool goes_on = s->accepted.label && s->exchanges++ < MOST_EXCHANGES;
  s->exchange = goes_on ? design_vary(&s->design, &s->arena, &s->random) : (Exchange){0};
  (s->exchange.first ? propose : begin_design)(job, s, task);
  return false;
}

static bool label_step(Job *job, Task *task) {
  return task->label != LABEL_UNKNOWN || check_task(job, task, &job->arena, &(bool){false});
}

static TaskSource *task_source_new(Job *job) {
  const TaskOptions *options = &job->options.tasks;
  TaskSource *source = NEW(&job->arena, TaskSource);
  source->smithy.arena.cx = source->errand_arena.cx = &job->cx;
  if (options->file) {
    Input input = job_input(job, job->inputs.count - 1);
    source->tasks =
        tasks_read(&job->sources, sources_add(&job->sources, input.path, input.bytes, input.size));
  } else if (options->protocols) {
    source->tasks = tasks_of_protocols(&job->arena);
  } else {
    source->is_forged = true;
    deal_tasks(job, source);
  }
  return source;
}

const Tasks *task_source_run(Job *job, bool needs_labels) {
  job->cx.deadline = 0; // the time limit is for each check
  if (!job->task_source) job->task_source = task_source_new(job);
  TaskSource *source = job->task_source;
  job->items_total = source->tasks.count;
  while (source->done < source->tasks.count && (source->is_forged || needs_labels)) {
    context_poll(&job->cx);
    Task *task = &source->tasks.items[source->done];
    source->done += source->is_forged ? forge_step(job, source, task) : label_step(job, task);
    job->items_done = source->done;
    if (source->is_checking || job->cx.now(job->cx.host) >= job->until) return NULL;
  }
  return &source->tasks;
}

// A task is forged by exchanging a design's tests until its verdict flips. That leaves two twins,
// one safe and one broken, and the one with the label that was assigned beforehand is kept. Nothing
// before that choice depends on the label.
#include "teach/task_source.h"

#include "base/hash.h"
#include "front/json/json_spec.h"
#include "teach/design.h"
#include "teach/names.h"

#include <inttypes.h>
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
} TwinSearch;

struct TaskSource {
  Checker *checker;
  Arena *arena;
  const TaskOptions *options;
  Tasks tasks;
  uint32_t first_seed; // of forged tasks
  uint32_t done;
  bool is_forged;
  TwinSearch twins;
};

void task_begin_check(Checker *checker, const Task *task, const char *trace) {
  CheckRequest *request =
      checker_begin(checker, trace ? PURPOSE_REPLAY : PURPOSE_VERDICT, task_path(task));
  request->search.exhaustive = request->no_goal = true;
  request->search.workers = 1;
  checker_add_file(checker, task_path(task), task->text);
  checker_set(checker, "--invariant", task->property);
  if (trace) checker_add_trace(checker, trace);
}

void task_refuse(Checker *checker, const Task *task) {
  outcome_refuse(checker, "TASKS",
                 arena_format(checker->caller->arena, "the task `%s` has no verdict: %s", task->id,
                              outcome_reason(checker)),
                 "correct its spec in the task file");
}

Trace task_counterexample(const Check *check) {
  bool is_refuted = check->outcome.verdict == VERDICT_REFUTED;
  return is_refuted ? check_main_finding(check)->trace : (Trace){0};
}

// Returns whether the check has ended. Then the task has what it found, and `is_clean` tells
// whether the search was complete and had nothing to warn of.
static bool check_task(TaskSource *source, Task *task, Arena *arena, bool *is_clean) {
  Checker *checker = source->checker;
  if (!checker->current.is_running) task_begin_check(checker, task, NULL);
  const Check *check = checker_run(checker);
  if (!check) return false;
  // What a seed makes must not depend on the machine's speed or memory.
  bool is_cut = check->outcome.stop == STOP_TIMEOUT || check->outcome.stop == STOP_MAX_MEMORY;
  if (!outcome_has_verdict(check) || (is_cut && source->is_forged)) task_refuse(checker, task);
  Trace trace = task_counterexample(check);
  bool is_exhaustive = check->result->stop == STOP_EXHAUSTED;
  task->label = trace.count > 0 ? LABEL_VIOLATED : LABEL_SAFE;
  task->reachable_states = is_exhaustive && !check->result->symbolic
                               ? arena_format(arena, "%" PRIu64, check->result->states)
                               : NULL;
  task->counterexample_length =
      trace.count > 0 ? arena_format(arena, "%u", (unsigned)trace.count - 1) : NULL;
  if (is_cut)
    report_warning(checker->caller, "CUT_SHORT", NO_SPAN,
                   "the task `%s` is violated, but its states were not counted: %s", task->id,
                   outcome_reason(checker));
  *is_clean = is_exhaustive && check->sources->warnings.count == 0;
  return true;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  for (; *text; text++) hash = hash_step(hash, (unsigned char)*text);
  return hash;
}

// The labels are shuffled over the tasks, and not drawn from each task's seed, which its id shows.
static void assign_labels(TaskSource *source) {
  static const char *const SHAPES[] = {SHAPE_NAMES};
  const TaskOptions *options = source->options;
  const char *student = name_seed(source->arena, options->student ? options->student : "");
  Random random = {.state = hash_text(hash_step(hash_text(1, options->seed), 0), student)};
  source->first_seed = random_below(&random, SEED_RANGE);
  uint32_t first_shape = random_below(&random, COUNT_OF(SHAPES));
  // A coin decides a worksheet's odd task, or a worksheet of one would always be safe.
  uint32_t violated = (options->count + (options->worksheet ? random_below(&random, 2) : 0)) / 2;
  for (uint32_t i = 0; i < options->count; i++) {
    Task task = {.shape =
                     options->shape ? options->shape : SHAPES[(first_shape + i) % COUNT_OF(SHAPES)],
                 .difficulty = options->difficulty,
                 .seed = arena_format(source->arena, "%u", (unsigned)(source->first_seed + i))};
    task.id = arena_format(source->arena, "%s_%s_%s", task.shape, task.difficulty, task.seed);
    task.label = random_below(&random, options->count - i) < violated ? LABEL_VIOLATED : LABEL_SAFE;
    violated -= task.label == LABEL_VIOLATED;
    ARENA_PUSH(source->arena, source->tasks, task);
  }
}

static void propose(TaskSource *source, TwinSearch *s, const Task *task) {
  s->candidate = *task;
  s->candidate.property = s->design.property;
  s->candidate.text = design_json(&s->design, &s->arena);
  s->candidate.is_quint = strcmp(source->options->language, "quint") == 0;
  if (!s->candidate.is_quint) return;
  Sources sources = {.arena = &s->arena};
  const char *json = s->candidate.text;
  const char *text = json_spec_convert(json_spec_read(&sources, "", json, strlen(json), NULL)).text;
  // The opening comment is about the conversion.
  while (strncmp(text, "// ", 3) == 0) text += strcspn(text, "\n") + 1;
  s->candidate.text = text;
}

static void begin_design(TaskSource *source, TwinSearch *s, const Task *task) {
  if (s->designs++ == MOST_DESIGNS)
    context_raise(source->arena->cx, FAULT_INTERNAL, NO_SPAN, "no design of `%s` has a twin",
                  task->id);
  uint32_t level = strcmp(task->difficulty, "easy") == 0   ? 0
                   : strcmp(task->difficulty, "hard") == 0 ? 2
                                                           : 1;
  arena_free(&s->arena);
  s->design = design_new(&s->arena, &s->random, task->shape, 2 + level, level);
  s->exchanges = 0;
  s->accepted = (Task){0};
  propose(source, s, task);
}

static void keep_twin(TaskSource *source, Task *task, const Task *twin) {
  *task = *twin;
  task->text = arena_format(source->arena, "%s", twin->text);
  task->reachable_states = arena_format(source->arena, "%s", twin->reachable_states);
  if (twin->counterexample_length)
    task->counterexample_length = arena_format(source->arena, "%s", twin->counterexample_length);
}

// Returns whether the task is made.
static bool forge_step(TaskSource *source, Task *task) {
  TwinSearch *s = &source->twins;
  if (s->designs == 0) {
    s->random = (Random){.state = hash_step(1, source->first_seed + source->done)};
    begin_design(source, s, task);
  }
  bool is_clean = false;
  if (!check_task(source, &s->candidate, &s->arena, &is_clean)) return false;
  if (is_clean && s->accepted.label && s->accepted.label != s->candidate.label) {
    keep_twin(source, task, s->candidate.label == task->label ? &s->candidate : &s->accepted);
    s->designs = 0;
    return true;
  }
  if (is_clean) s->accepted = s->candidate;
  if (!is_clean && s->accepted.label) exchange_make(s->exchange);
  bool goes_on = s->accepted.label && s->exchanges++ < MOST_EXCHANGES;
  s->exchange = goes_on ? design_vary(&s->design, &s->arena, &s->random) : (Exchange){0};
  (s->exchange.first ? propose : begin_design)(source, s, task);
  return false;
}

static bool label_step(TaskSource *source, Task *task) {
  return task->label != LABEL_UNKNOWN || check_task(source, task, source->arena, &(bool){false});
}

TaskSource *task_source_new(Checker *checker, const TaskOptions *options, const Source *file) {
  Arena *arena = checker->caller->arena;
  TaskSource *source = NEW(arena, TaskSource);
  *source = (TaskSource){checker, arena, options, .twins = {.arena = {.cx = arena->cx}}};
  if (file) {
    source->tasks = tasks_read(checker->caller, file);
  } else if (options->protocols) {
    source->tasks = tasks_of_protocols(arena);
  } else {
    source->is_forged = true;
    assign_labels(source);
  }
  return source;
}

const Tasks *task_source_tasks(const TaskSource *source) { return &source->tasks; }

bool task_source_run(TaskSource *source, bool needs_labels, uint32_t *done) {
  Context *cx = source->arena->cx;
  while (source->done < source->tasks.count && (source->is_forged || needs_labels)) {
    context_poll(cx);
    Task *task = &source->tasks.items[source->done];
    source->done += source->is_forged ? forge_step(source, task) : label_step(source, task);
    *done = source->done;
    if (source->checker->current.is_running || cx->now(cx->host) >= source->checker->until)
      return false;
  }
  return true;
}

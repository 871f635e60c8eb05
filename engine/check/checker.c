// Gives each check its context and its files, and catches its faults.
#include "check/checker.h"

#include <assert.h>
#include <string.h>

void checker_free(Checker *checker) {
  memory_free_all(&checker->current.cx);
  checker->current = (CurrentCheck){0};
}

CheckRequest *checker_begin(Checker *checker, Purpose purpose, const char *path) {
  checker_free(checker);
  const Context *host = checker->caller->arena->cx;
  CurrentCheck *current = &checker->current;
  double seconds = checker->limits->timeout_seconds;
  current->cx = (Context){.bytes_limit = UNSEARCHED_BYTES,
                          .host = host->host,
                          .now = host->now,
                          .interrupted = host->interrupted,
                          .advise_table = host->advise_table,
                          .run_tasks = host->run_tasks,
                          .processors = host->processors,
                          .deadline = seconds > 0 ? host->now(host->host) + seconds * 1000 : 0};
  current->arena.cx = &current->cx;
  current->sources.arena = &current->arena;
  current->is_running = true;
  CheckRequest *request = &current->request;
  *request = request_new();
  request->purpose = purpose;
  request->path = path;
  request->max_memory_mb = checker->limits->max_memory_mb;
  request->selection.int_bound = checker->limits->selection.int_bound;
  request->search.suggests_symmetry = checker->write_json != NULL;
  current->check = check_start(&current->sources, request);
  return request;
}

static void end_check(Checker *checker) {
  if (checker->write_json) checker->current.json = checker->write_json(&checker->current.check);
  checker->current.has_ended = true;
}

static void fail_check(void *data) {
  Checker *checker = data;
  check_fail(&checker->current.check);
  end_check(checker);
}

// Runs `work` unless the check has ended. A fault ends it.
static void guard(Checker *checker, void (*work)(void *data), void *data) {
  CurrentCheck *current = &checker->current;
  assert(current->is_running);
  if (current->has_ended || context_try(&current->cx, work, data)) return;
  if (context_try(&current->cx, fail_check, checker)) return;
  current->sources.errors.count = 0;
  current->check.outcome = (CheckOutcome){.has_failed = true, .stop = STOP_MAX_MEMORY};
  current->has_ended = true;
}

// What is given to the check at hand: a flag and its value, or a path and its text.
typedef struct {
  CurrentCheck *current;
  const char *name, *text;
} Given;

static void set_flag(void *data) {
  const Given *given = data;
  request_set(&given->current->request, &given->current->sources, given->name, given->text);
}

void checker_set(Checker *checker, const char *flag, const char *value) {
  guard(checker, set_flag, &(Given){&checker->current, flag, value});
}

static void add_file(void *data) {
  const Given *given = data;
  ARENA_PUSH(&given->current->arena, given->current->files, (TextFile){given->name, given->text});
}

void checker_add_file(Checker *checker, const char *path, const char *text) {
  guard(checker, add_file, &(Given){&checker->current, path, text});
}

void checker_add_trace(Checker *checker, const char *text) {
  checker->current.request.trace_path = "<trace>";
  checker_add_file(checker, checker->current.request.trace_path, text);
}

static const char *find_file(const Checker *checker, const char *path) {
  const CurrentCheck *current = &checker->current;
  for (uint32_t i = current->files.count; i-- > 0;) {
    if (strcmp(current->files.items[i].path, path) == 0) return current->files.items[i].text;
  }
  const FrontEnd *front = current->check.front;
  const char *text =
      current->adds_library && front && front->library_text ? front->library_text(path) : NULL;
  if (text)
    report_warning(
        checker->caller, "SPELLS_ADDED", NO_SPAN,
        "an import of %s names no file of the exercise, so Statewalk's own was added; it "
        "is not Quint's, and can give other results",
        path)
        ->hint = "put the file among the exercise's \"files\", and add \"standalone\": true";
  return text;
}

static void give_file(void *data) {
  const Given *given = data;
  FileAnswer answer = {.refusal = "it is not among the files that came with it"};
  if (given->text) answer = (FileAnswer){given->text, strlen(given->text), NULL};
  check_give_file(&given->current->check, answer);
}

static void settle(void *data) {
  CurrentCheck *current = data;
  request_settle(&current->request, &current->sources);
}

static void advance(void *data) {
  Checker *checker = data;
  Check *check = &checker->current.check;
  if (!check_run(check, checker->until)) return;
  if (check->request->purpose == PURPOSE_REPLAY) check_judge_ending(check, true);
  end_check(checker);
  check_lift_limits(check);
}

const Check *checker_run(Checker *checker) {
  CurrentCheck *current = &checker->current;
  if (!current->check.front) guard(checker, settle, current);
  while (!current->has_ended && check_wanted_file(&current->check)) {
    const char *path = check_wanted_file(&current->check);
    guard(checker, give_file, &(Given){current, path, find_file(checker, path)});
  }
  bool awaits_reply = checker_solver_client(checker);
  guard(checker, advance, checker);
  checker->dropped_queries += awaits_reply && current->has_ended;
  current->is_running = !current->has_ended;
  // A check that was interrupted has no answer to pass on.
  Context *caller = checker->caller->arena->cx;
  caller->cancelled |= current->cx.cancelled;
  context_poll(caller);
  return current->has_ended ? &current->check : NULL;
}

void checker_inspect(Checker *checker, void (*work)(void *data), void *data) {
  assert(checker->current.has_ended);
  if (!context_try(&checker->current.cx, work, data))
    context_out_of_memory(checker->caller->arena->cx);
}

Engine *checker_solver_client(const Checker *checker) {
  return checker->current.has_ended ? NULL : check_solver_client(&checker->current.check);
}

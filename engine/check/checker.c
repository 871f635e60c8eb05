#include "check/checker.h"

#include "base/limits.h"
#include "front/quint/library.h"

#include <string.h>

void order_word(Order *order, const char *word) { ARENA_PUSH(order->arena, order->args, word); }

void order_flag(Order *order, const char *flag, const char *value) {
  order_word(order, arena_format(order->arena, "%s=%s", flag, value));
}

void order_file(Order *order, const char *path, const char *text) {
  ARENA_PUSH(order->arena, order->files, (TextFile){path, text});
}

void order_our_spells(Order *order) { order_file(order, NULL, NULL); }

void order_trace(Order *order, const char *text) {
  order_word(order, "<trace>");
  order_file(order, "<trace>", text);
}

Order order_new(const Job *job, Arena *arena, const char *command, const char *spec_path) {
  Order order = {.arena = arena};
  const char *words[] = {command, "--json", "--", spec_path};
  for (size_t i = 0; i < COUNT_OF(words); i++) order_word(&order, words[i]);
  order_word(&order, arena_format(arena, "--max-memory=%u", (unsigned)job->options.max_memory_mb));
  double seconds = job->options.timeout_seconds;
  if (seconds > 0) order_word(&order, arena_format(arena, "--timeout=%.3f", MAX(seconds, 0.001)));
  return order;
}

void errand_start(Job *job, Order order) {
  errand_end(job);
  StatewalkHost host = job->host;
  host.colour = false;
  job->errand = statewalk_start((int)order.args.count, order.args.items, &host);
  if (!job->errand) context_out_of_memory(&job->cx);
  job->errand_files = order.files;
}

static const char *our_spells(Job *job, const char *path) {
  const char *text = quint_library_text(path);
  if (text)
    report_warning(
        &job->sources, "SPELLS_ADDED", NO_SPAN,
        "an import of %s names no file of the exercise, so Statewalk's own was added; it "
        "is not Quint's, and can give other results",
        path)
        ->hint = "put the file among the exercise's \"files\", and add \"standalone\": true";
  return text;
}

static void supply_file(Job *job) {
  const char *path = statewalk_wanted_file(job->errand);
  for (uint32_t i = job->errand_files.count; i-- > 0;) {
    const TextFile *file = &job->errand_files.items[i];
    const char *text = file->path ? file->text : our_spells(job, path);
    if (!text || (file->path && strcmp(file->path, path) != 0)) continue;
    statewalk_give_file(job->errand, text, strlen(text));
    return;
  }
  statewalk_deny_file(job->errand, "it is not among the files that came with it");
}

bool errand_run(Job *job) {
  for (;;) {
    uint32_t session = job->errand->solver_session;
    StatewalkEvent event = statewalk_step(job->errand, job->until - job->cx.now(job->cx.host));
    job->solver_session += job->errand->solver_session - session;
    // An errand that was interrupted has no answer to pass on.
    job->cx.cancelled |= job->errand->cx.cancelled;
    context_poll(&job->cx);
    if (event != STATEWALK_NEEDS_FILE) return event == STATEWALK_DONE;
    supply_file(job);
  }
}

const Json *errand_json(const Job *job, Sources *sources) {
  const char *output = statewalk_stdout(job->errand);
  if (strlen(output) > LIMIT_FILE_BYTES) return NULL;
  return json_read(sources, sources_add(sources, "result", output, strlen(output)));
}

const Model *errand_model(const Job *job) {
  return job->errand->plain ? job->errand->plain->rt->model : NULL;
}

bool errand_blames_spec(const Job *job, const Json *result) {
  return statewalk_exit_code(job->errand) == EXIT_BAD_SPEC ||
         outcome_stops_at(result, "assumption") || outcome_stops_at(result, "vacuous") ||
         outcome_stops_at(result, "order");
}

void errand_refuse(Job *job, const Json *result, const char *code, const char *message,
                   const char *hint) {
  int exit_code = statewalk_exit_code(job->errand);
  if (errand_blames_spec(job, result)) {
    report_error(&job->sources, code, NO_SPAN, "%s", message)->hint = hint;
    report_stop(&job->sources);
  }
  context_raise_coded(&job->cx, exit_code == EXIT_INTERNAL ? FAULT_INTERNAL : FAULT_TOO_LARGE,
                      NO_SPAN, code, NULL, "%s", message);
}

void errand_end(Job *job) {
  statewalk_free(job->errand);
  job->errand = NULL;
}

bool outcome_is(const Json *object, const char *key, JsonKind kind) {
  const Json *json = json_get(object, key);
  return json && json->kind == kind;
}

const char *outcome_text(const Json *object, const char *key) {
  const Json *json = json_get(object, key);
  return json && json->text ? json->text : "";
}

bool outcome_stops_at(const Json *result, const char *stop) {
  const Json *stops = json_get(result, "stops");
  for (uint32_t i = 0; stops && i < stops->members.count; i++) {
    if (strcmp(stops->members.items[i]->text, stop) == 0) return true;
  }
  return false;
}

const char *outcome_reason(const Json *result) {
  if (!result) return "its result is too large to read";
  return outcome_text(result, json_get(result, "error") ? "error" : "incomplete_reason");
}

const char *outcome_replay_problem(Arena *arena, const Json *result) {
  if (outcome_is(result, "valid", JSON_TRUE)) return NULL;
  if (!json_get(result, "valid"))
    return arena_format(arena, "the trace could not be replayed: %s", outcome_reason(result));
  return arena_format(arena, "the trace does not replay at state %s: %s",
                      outcome_text(result, "index"), outcome_text(result, "reason"));
}

bool outcome_breaks_invariant(const Json *result) {
  const Json *invariants = json_get(result, "invariants");
  for (uint32_t i = 0; invariants && i < invariants->members.count; i++) {
    if (outcome_is(invariants->members.items[i], "holds_in_last_state", JSON_FALSE)) return true;
  }
  return false;
}

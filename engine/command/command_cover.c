// `cover`: writes traces that together take every action, or every transition, of a spec.
#include "command/job.h"

#include "base/edition.h"
#include "eval/assumptions.h"
#include "eval/effects.h"
#include "eval/script.h"
#include "report/summary.h"
#include "search/cover_walk.h"
#include "trace/warnings.h"

#include <string.h>

typedef struct {
  const char *path;
  uint32_t steps;
} Written;

typedef struct {
  CoverGraph *graph;
  CoverWalk *walk; // once the graph is finished
  VEC(Written) traces;
  uint64_t steps;
  Definitions taken, untaken;
  Stops stops;
} Covering;

static bool covers_transitions(const Job *job) {
  return job->options.cover_by && strcmp(job->options.cover_by, "transitions") == 0;
}

static Covering *begin(Job *job) {
  const EngineOptions *limits = &job->options.request.search;
  if (!job->options.out_itf || !strstr(job->options.out_itf, "{seq}"))
    usage_refuse(&job->sources, "add --out-itf 'trace{seq}.itf.json'",
                 "`cover` needs --out-itf, with {seq} for the number of each trace");
  job->options.mbt = true;
  Plain *plain = job_compile(job);
  check_limit_memory(&job->check);
  assumptions_check(plain);
  effects_begin_search(plain);
  Covering *c = NEW(&job->arena, Covering);
  c->graph = cover_graph_new(plain, limits->max_states, limits->max_steps);
  return c;
}

// Returns whether there was one to write.
static bool write_next_trace(Job *job, Covering *c) {
  Trace trace = cover_walk_next(c->walk);
  if (trace.count == 0) return false;
  const char *path = job_numbered_path(job, job->options.out_itf, c->traces.count);
  job_write_itf(job, path, trace, "ok", NULL);
  ARENA_PUSH(&job->arena, c->traces, (Written){path, trace.count - 1});
  c->steps += trace.count - 1;
  return true;
}

// The actions inside a script are no steps of the model.
static void sort_actions(Job *job, Covering *c) {
  const Model *model = check_model(&job->check);
  if (is_script(model->step.function->body)) return;
  Definitions actions = step_actions(model);
  for (uint32_t i = 0; i < actions.count; i++) {
    const Definition *action = actions.items[i];
    if (actions.count > 1 && strcmp(action->name, model->step.name) == 0) continue;
    Definitions *list = cover_walk_has_taken(c->walk, action) ? &c->taken : &c->untaken;
    ARENA_PUSH(&job->arena, *list, action);
  }
}

static uint32_t transition_count(const CoverGraph *graph) {
  return graph->edges.count - graph->nodes.items[1].first_edge;
}

static const char *reason_of(const Job *job, const Covering *c) {
  const Runtime *rt = job->check.plain->rt;
  return stops_reason(rt->model, &rt->doubts, c->stops);
}

static void write_names(JsonWriter *json, const char *key, Definitions actions) {
  json_open_array(json, key, JSON_INLINE);
  for (uint32_t i = 0; i < actions.count; i++) json_string(json, NULL, actions.items[i]->name);
  json_close_array(json);
}

static void write_json(Job *job, const Covering *c) {
  JsonReport report = job_open_json(job, &job->out, true);
  JsonWriter *json = &report.json;
  json_number(json, "exit_code", (uint64_t)job->exit_code);
  json_string(json, "by", covers_transitions(job) ? "transitions" : "actions");
  json_bool(json, "complete", c->stops == 0);
  if (c->stops) {
    json_string(json, "verdict", verdict_name(VERDICT_UNDETERMINED));
    json_string(json, "incomplete_reason", reason_of(job, c));
    json_report_stops(&report, first_stop(c->stops), c->stops);
  }
  json_number(json, "reachable_states", c->graph->states.count);
  json_number(json, "transitions", transition_count(c->graph));
  write_names(json, "taken", c->taken);
  write_names(json, "not_taken", c->untaken);
  json_open_array(json, "traces", JSON_LINES);
  for (uint32_t i = 0; i < c->traces.count; i++) {
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "file", c->traces.items[i].path);
    json_number(json, "steps", c->traces.items[i].steps);
    json_close_object(json);
  }
  json_close_array(json);
  json_report_subject(&report);
  json_report_warnings(&report);
  json_close_object(json);
}

static void write_text(Job *job, const Covering *c) {
  Text *out = &job->out;
  Terminal terminal = job_terminal(job, out);
  job_warn(job, out);
  text_add(out, "Found ");
  text_count(out, c->graph->states.count, "state");
  text_add(out, " and ");
  text_count(out, transition_count(c->graph), "transition");
  text_add(out, ".\nWrote ");
  text_count(out, c->traces.count, "trace");
  text_add(out, " of ");
  text_count(out, c->steps, "step");
  text_add(out, c->traces.count > 1 ? " in all" : "");
  for (uint32_t i = 0; i < c->traces.count; i += MAX(c->traces.count - 1, 1)) {
    text_add(out, i == 0 ? ": " : " to ");
    terminal_say(&terminal, INK_PLAIN, c->traces.items[i].path);
  }
  text_char(out, '\n');
  for (uint32_t i = 0; i < c->untaken.count; i++) {
    text_add(out, "  ");
    terminal_say(&terminal, INK_BOLD, c->untaken.items[i]->name);
    text_format(out, " is not covered: %s\n",
                c->stops ? "the search met no step that takes it"
                         : "no reachable state enables it");
  }
  if (c->stops) {
    terminal_say(&terminal, INK_AMBER, verdict_name(VERDICT_UNDETERMINED));
    text_add(out, ": only what was found is covered, and there may be more; ");
    terminal_say(&terminal, INK_PLAIN, reason_of(job, c));
    text_char(out, '\n');
    return;
  }
  text_format(out, "Every %s is covered.\n",
              covers_transitions(job) ? "transition"
              : c->untaken.count > 0  ? "other action"
                                      : "action");
}

bool command_cover(Job *job) {
  full_edition_only();
  if (!job->state) job->state = begin(job);
  Covering *c = job->state;
  Runtime *rt = job->check.plain->rt;
  while (!c->walk && !cover_graph_run(c->graph)) {
    if (job_slice_is_over(job)) return false;
  }
  if (c->graph->states.count == 0 && !c->graph->limits) {
    job->cx.fault = fault_of_no_start(rt->model);
    context_reraise(&job->cx);
  }
  if (!c->walk) c->walk = cover_walk_new(c->graph, covers_transitions(job));
  while (write_next_trace(job, c)) {
    if (job_slice_is_over(job)) return false;
  }
  check_lift_limits(&job->check);
  sort_actions(job, c);
  warn_of_notes(rt);
  c->stops = c->graph->limits | stops_for_doubts(&rt->doubts);
  if (c->stops) job_set_exit(job, VERDICT_UNDETERMINED, c->stops);
  (job->options.json ? write_json : write_text)(job, c);
  return true;
}

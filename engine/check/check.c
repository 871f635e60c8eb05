// A check's stages: it gathers its files, makes a model of them, and concludes from what is found.
#include "check/check.h"

#include "check/languages.h"
#include "eval/extra.h"
#include "eval/outside.h"
#include "front/json/syntax.h"
#include "front/misspelling.h"
#include "model/derived.h"
#include "temporal/formula.h"
#include "trace/order_check.h"
#include "trace/warnings.h"

#include <assert.h>
#include <string.h>

Check check_start(Sources *sources, CheckRequest *request) {
  return (Check){.sources = sources, .request = request};
}

void check_limit_memory(const Check *check) {
  uint64_t bytes = (uint64_t)check->request->max_memory_mb * MEBIBYTE;
  check_context(check)->bytes_limit = (size_t)MIN(bytes, SIZE_MAX);
}

void check_lift_limits(const Check *check) {
  Context *cx = check_context(check);
  cx->uninterruptible = true;
  cx->bytes_limit = cx->bytes_used + MIN(UNSEARCHED_BYTES, SIZE_MAX - cx->bytes_used);
}

static const char *wanted_spec_file(const Check *check) {
  return check->spec ? check->front->wanted_file(check->spec) : check->request->path;
}

const char *check_wanted_file(const Check *check) {
  const char *path = wanted_spec_file(check);
  return path || check->trace_source ? path : check->request->trace_path;
}

// Refuses what the language cannot do, and takes its defaults.
static void fit_request(const Check *check) {
  const FrontEnd *front = check->front;
  CheckRequest *request = check->request;
  EngineOptions *search = &request->search;
  if (!front->counted_states && search->max_states == 0)
    usage_refuse(check->sources, "for no limit, leave it out",
                 "--max-states takes a whole number from 1");
  if (!front->is_configured && (request->selection.config || request->selection.libraries.count))
    usage_refuse(check->sources, "it goes with a TLA+ spec", "%s takes no %s", front->noun,
                 request->selection.config ? "--config" : "--lib");
  if (!front->convert && request->purpose == PURPOSE_CONVERSION)
    usage_refuse(check->sources, "give it a JSON spec",
                 "there is nothing to convert: this is not JSON");
  if (!front->write_test && (request->purpose == PURPOSE_TESTS || request->writes_test))
    usage_refuse(check->sources,
                 front->convert ? "`statewalk convert` turns it into Quint, which has them"
                                : "--out-itf saves a trace, and `statewalk replay` checks it again",
                 "%s has no tests", front->noun);
  if (!front->counted_states || request->purpose != PURPOSE_VERDICT) return;
  search->exhaustive = true;
  search->max_states =
      search->max_states == NO_LIMIT ? front->counted_states : MAX(search->max_states, 1);
}

static void open_empty_spec(Check *check) {
  check->front = language_default();
  check->spec = check->front->open(check->sources, NULL, &check->request->selection);
}

static void give_first_file(Check *check, FileAnswer answer) {
  const CheckRequest *request = check->request;
  check->front =
      answer.refusal ? language_default() : language_of(request->path, answer.bytes, answer.size);
  if (!answer.refusal) fit_request(check);
  if (request->purpose == PURPOSE_SYMBOLS && !check->front->write_symbols) {
    open_empty_spec(check);
    return;
  }
  check->spec = check->front->open(check->sources, request->path, &request->selection);
  check->front->give_file(check->spec, answer);
}

void check_give_file(Check *check, FileAnswer answer) {
  assert(check_wanted_file(check));
  const char *trace = check->request->trace_path;
  if (wanted_spec_file(check) && !check->spec) {
    give_first_file(check, answer);
  } else if (wanted_spec_file(check)) {
    check->front->give_file(check->spec, answer);
  } else if (answer.refusal) {
    report_error(check->sources, "TRACE", NO_SPAN, "cannot read %s: %s", trace, answer.refusal);
    report_stop(check->sources);
  } else {
    check->trace_source =
        sources_add(check->sources, &JSON_SYNTAX, trace, answer.bytes, answer.size);
  }
}

void check_analyse(Check *check) {
  assert(!check_wanted_file(check));
  if (!check->spec) open_empty_spec(check);
  if (check->front->analyse && !check->is_analysed) check->front->analyse(check->spec);
  check->is_analysed = true;
}

static void refuse_what_needs_types(const Check *check) {
  const CheckRequest *request = check->request;
  const char *noun = check->front->noun;
  if (request->purpose == PURPOSE_EXPORT)
    usage_refuse(check->sources, "only a Quint or a JSON spec can be exported",
                 "an export needs types, and %s has none", noun);
  if (request->selection.inductive)
    usage_refuse(check->sources,
                 "to try it on small constants, give it as both --init and --invariant",
                 "induction is done by the solver, which needs types, and %s has none", noun);
  if (request->engine == ENGINE_SYMBOLIC)
    usage_refuse(check->sources, "leave out --engine symbolic, to search every state",
                 "the symbolic engine needs types, and %s has none", noun);
}

// A witness that is also one of the observations sought stays selected.
static Model *lower_with_witnesses(const Check *check) {
  const CheckRequest *request = check->request;
  if (request->witnesses.count == 0) return check->front->lower(check->spec, &request->selection);
  Arena *arena = check->sources->arena;
  Strings sought = request->selection.observations;
  Selection *selection = arena_copy(arena, &request->selection, 1, sizeof *selection);
  selection->observations = (Strings){0};
  for (uint32_t i = 0; i < sought.count + request->witnesses.count; i++)
    ARENA_PUSH(arena, selection->observations,
               i < sought.count ? sought.items[i] : request->witnesses.items[i - sought.count]);
  Model *model = check->front->lower(check->spec, selection);
  for (uint32_t i = 0; i < model->observations.count; i++) {
    Entry *entry = &model->observations.items[i];
    entry->selected = false;
    for (uint32_t j = 0; j < sought.count; j++)
      entry->selected |= strcmp(entry->name, sought.items[j]) == 0;
  }
  return model;
}

void check_compile(Check *check) {
  if (check->plain) return;
  CheckRequest *request = check->request;
  report_stop_on_errors(check->sources);
  check_analyse(check);
  report_stop_on_errors(check->sources);
  Model *model = lower_with_witnesses(check);
  if (model->is_untyped) refuse_what_needs_types(check);
  request->search.deadlock |= model->checks_deadlock && !request->no_deadlock;
  if (request->selection.needs_machine) model_derive(model);
  if (request->purpose == PURPOSE_VERDICT || request->purpose == PURPOSE_SIMULATION ||
      request->purpose == PURPOSE_EXPORT)
    misspellings_report(model);
  if (model->outside) model->outside->checks_deadlock = request->search.deadlock;
  Runtime *rt = runtime_new(model);
  if (model->temporal.count + model->goals.count > 0 && request->purpose != PURPOSE_SIMULATION)
    request->search.temporal = temporal_translate(model, rt);
  check->plain = plain_new(rt);
}

const Property *check_main_finding(const Check *check) {
  const Property *best = NULL;
  for (uint32_t i = 0; i < check->result->properties.count; i++) {
    const Property *property = &check->result->properties.items[i];
    bool is_better =
        !best || (best->kind == PROPERTY_OBSERVATION && property->kind != PROPERTY_OBSERVATION);
    if (property->selected && property->trace.count > 0 && is_better) best = property;
  }
  return best;
}

static void try_other_orders(void *data) {
  const Check *check = data;
  const Property *finding = check_main_finding(check);
  for (uint32_t i = 0; i < check->result->properties.count; i++) {
    const Property *property = &check->result->properties.items[i];
    bool is_reached = property->kind == PROPERTY_OBSERVATION && property->trace.count > 0;
    if (property == finding || (is_reached && property->selected))
      order_check_trace(check->plain, property);
  }
}

static void reword(const Check *check, Fault *fault) {
  if (check->spec && check->front->reword) check->front->reword(check->spec, fault);
}

static void conclude(Check *check) {
  Context *cx = check_context(check);
  Result *result = check->result;
  // A counterexample stands in any case, but the run to an observation is a pass.
  bool is_tried = extra_try(check->plain, "other orders along the trace", try_other_orders, check);
  if (!is_tried && result_verdict(result) == VERDICT_PROVED) context_reraise(cx);
  reword(check, &result->fault);
  warn_of_notes(check->plain->rt);
  warn_of_easy_proof(check->plain->rt, result);
  Verdict verdict = result_verdict(result);
  if (verdict == VERDICT_BAD_SPEC) {
    check->error_trace = result->fault_trace;
    cx->fault = result->fault;
    context_reraise(cx);
  }
  Stops stops = result_stops(result);
  if (verdict == VERDICT_PROVED ||
      (verdict == VERDICT_UNDETERMINED && request_forgives(check->request, stops)))
    report_stop_on_mistakes(check->sources);
  check->outcome = (CheckOutcome){verdict, .stop = result_main_stop(result), .stops = stops};
}

bool check_run(Check *check, double until) {
  check_compile(check);
  if (check->request->purpose == PURPOSE_REPLAY) {
    check_replay(check);
    return true;
  }
  if (!check->result && !check_run_engines(check, until)) return false;
  if (!stale_check_run(check, until)) return false;
  conclude(check);
  return true;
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

void check_fail(Check *check) {
  Sources *sources = check->sources;
  Fault fault = check_context(check)->fault;
  check_lift_limits(check);
  reword(check, &fault);
  if (fault.kind != FAULT_REPORTED)
    ARENA_PUSH(sources->arena, sources->errors, fault_diagnostic(sources, &fault));
  sort_by_place(sources->errors);
  bool is_bad = fault.kind == FAULT_REPORTED || fault.kind == FAULT_RUN_TIME;
  Stop stop = stop_for_fault(fault.kind);
  Stops doubts = check->plain ? stops_for_doubts(&check->plain->rt->doubts) : 0;
  check->outcome = (CheckOutcome){
      .verdict = is_bad ? VERDICT_BAD_SPEC : VERDICT_UNDETERMINED,
      .has_failed = true,
      .is_internal = fault.kind == FAULT_INTERNAL || fault.kind == FAULT_RELAYOUT,
      .stop = stop,
      .stops = stop == STOP_ERROR ? 0 : STOP_BIT(stop) | doubts,
  };
}

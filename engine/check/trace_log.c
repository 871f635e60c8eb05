// Prepares a log for the search that fits it, and says what that search found.
#include "check/trace_log.h"

#include "base/edition.h"
#include "check/log_miss.h"
#include "check/log_names.h"
#include "trace/fitting.h"
#include "trace/warnings.h"

static const LogLine *line_at(const void *lines, uint32_t index) {
  return (const LogLine *)lines + index;
}

static bool admits(void *lines, uint32_t index, const Value *successor) {
  return line_admits(line_at(lines, index), successor);
}

static Value pinned(void *lines, uint32_t index, const Expr *pick, const Local *picked) {
  return line_pinned(line_at(lines, index), pick, picked);
}

static void suggest(void *lines, uint32_t index, const Local *picked) {
  line_suggest(line_at(lines, index), picked);
}

static void describe(void *lines, uint32_t index, VariableSet ignored, Text *out) {
  full_edition_only();
  line_describe(line_at(lines, index), ignored, out);
}

static uint64_t distance(void *lines, uint32_t index, const Value *state) {
  return IS_FULL_EDITION ? log_miss_distance(line_at(lines, index), state) : 0;
}

static const Routes *routes_for(const Model *model, Table *known, const LogLine *line,
                                bool is_first) {
  const Entry *action = is_first ? &model->init : &model->step;
  const char *label = line->label ? pool_string(model->types.pool, line->label) : NULL;
  const Routes *routes = table_get(known, action, label);
  if (routes) return routes;
  // A log may have any number of labels that are no action.
  if (label && !log_names_action(model, label))
    return routes_for(model, known, &(LogLine){0}, is_first);
  routes = routes_find(model, action, label);
  table_put(model->arena, known, action, label, (void *)routes);
  return routes;
}

static void warn_of_withheld(const Model *model, const LogLine *line, bool *is_warned) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Json *json = line->file->variables[i];
    if (!json || line->step->state[i] || is_warned[i]) continue;
    is_warned[i] = true;
    report_warning(model->sources, "TRACE", json->span,
                   "`%s` was not checked where it holds an `#unserializable` value", json->key);
  }
}

// No execution goes on to a state that has a value of the wrong type, so the log ends there.
// Returns what is wrong with that state, or NULL.
static const char *read_lines(Plain *plain, FileSteps file, Log *log) {
  const Model *model = plain->rt->model;
  LogLine *lines = log->data = NEW_ARRAY(model->arena, LogLine, file.count);
  LogStep *steps = NEW_ARRAY(model->arena, LogStep, file.count);
  bool *is_warned = NEW_ARRAY(model->arena, bool, model->variables.count);
  Table routes = {0};
  log->steps = steps;
  for (uint32_t i = 0; i < file.count; i++, log->count++) {
    context_tick(plain->rt->cx);
    lines[i] =
        (LogLine){plain, &file.items[i], &steps[i], log_label(&file.items[i]), file.itf != NULL};
    const char *misfit = line_read_state(&lines[i], &steps[i]);
    if (misfit) return misfit;
    steps[i].routes = routes_for(model, &routes, &lines[i], i == 0);
    warn_of_withheld(model, &lines[i], is_warned);
  }
  return NULL;
}

typedef struct {
  Plain *plain;
  Log *log;
  Fit fit;
} Fitting;

static void run_fitting(void *data) {
  Fitting *f = data;
  f->fit = fit_log(f->plain, f->log);
}

// A search that meets a limit has still learnt how far the log fits.
static Fit fit_or_say_how_far(Plain *plain, Log *log, FileSteps file) {
  enum { BYTES_FOR_WARNING = 1 << 20 };
  Context *cx = plain->rt->cx;
  Fitting f = {plain, log, {.outcome = REPLAY_VALID}};
  if (log->count == 0 || plain_try(plain, run_fitting, &f)) return f.fit;
  cx->bytes_limit = MAX(cx->bytes_limit, cx->bytes_used + BYTES_FOR_WARNING);
  if (log->fitted > 0 && log->fitted < file.count)
    report_warning(plain->rt->model->sources, "CUT_SHORT", file.items[log->fitted].whole->span,
                   "an execution fits the log up to here, and the search ended before it found "
                   "one that goes on");
  context_reraise(cx);
}

static const char *reason_for_doubt(const Fit *fit, Stops doubts) {
  if (fit->is_beyond_bound)
    return "no execution within the bound on integers fits it: raise --int-bound";
  if (fit->has_guessed)
    return "the spec picks from a set too large to list, and none of the values tried leads to it";
  return doubts & STOP_BIT(STOP_ORDER)
             ? "no execution fits it in the order that was tried, but the steps depend on an "
               "order that the spec leaves open: fix one with --order"
             : "no execution was found that fits it, but the spec draws values at random, or has "
               "another side effect";
}

static const char *reason_for_miss(const Model *model, const Fit *fit, FileSteps file) {
  uint32_t index = fit->trace.count;
  if (index == file.count) return "no step was found that closes the loop";
  const char *stranger = log_label_problem(model, &file.items[index]);
  if (stranger) return stranger;
  if (index > 0) return "no execution that fits the steps before it goes on as it says";
  const char *label = log_label(file.items);
  return label && routes_find(model, &model->step, label)->is_narrowed
             ? "no initial state fits it; a log's first step is the initial state, so put `{}` "
               "before its first action"
             : "no initial state fits it";
}

Replayed trace_log_fit(Plain *plain, FileSteps steps, Loop loop) {
  const Model *model = plain->rt->model;
  log_check_names(model, steps);
  Log log = {.admits = admits,
             .pinned = pinned,
             .suggest = suggest,
             .describe = describe,
             .distance = distance,
             .loop = loop};
  const char *misfit = read_lines(plain, steps, &log);
  if (misfit) log.loop.start = NO_LOOP;

  Fit fit = fit_or_say_how_far(plain, &log, steps);
  uint32_t index = fit.trace.count;
  Replayed replayed = {.outcome = fit.outcome, .trace = fit.trace};
  if (fit.outcome == REPLAY_UNKNOWN) {
    bool is_too_large = fit.has_guessed || fit.is_beyond_bound;
    replayed.stops =
        stops_for_doubts(&plain->rt->doubts) | (is_too_large ? STOP_BIT(STOP_TOO_LARGE) : 0);
    replayed.reason = reason_for_doubt(&fit, replayed.stops);
    if (plain->rt->doubts.order) warn_of_notes(plain->rt);
  } else if (fit.outcome == REPLAY_INVALID) {
    replayed.reason = reason_for_miss(model, &fit, steps);
  } else if (misfit) {
    replayed.outcome = REPLAY_INVALID;
    replayed.reason = misfit;
  }
  if (index == steps.count) return replayed;
  replayed.place = steps.items[index].whole->span;
  if (IS_FULL_EDITION && fit.outcome == REPLAY_INVALID) {
    replayed.miss = log_miss_explain(line_at(log.data, index), last_state(fit.trace));
  } else if (!IS_FULL_EDITION) {
    replayed.hint = trace_step_hint(plain, &steps.items[index]);
  }
  return replayed;
}

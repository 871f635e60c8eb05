// Lets the solver join a bounded search that proves slow. The search goes on while the solver
// thinks, and the first of the two to reach the bound, or a violation, gives the result.
#include "check/check.h"

#include "base/edition.h"
#include "search/search.h"
#include "symbolic/symbolic.h"

enum {
  HEAD_START_MILLISECONDS = 2000,
  // A search cannot pause inside one state, which may have more successors than it could ever list.
  LEAST_PATIENCE_MILLISECONDS = 3000
};

struct Race {
  Engine *search;   // NULL once it is out
  Engine *solver;   // NULL until it joins
  bool has_stalled; // the search, which may then begin again
  double started;
};

static double now(const Check *check) {
  const Context *cx = check_context(check);
  return cx->now(cx->host);
}

Race *race_start(const Check *check) {
  const CheckRequest *request = check->request;
  const Model *model = check_model(check);
  if (!IS_FULL_EDITION || !request->races_solver || request->engine != ENGINE_AUTO ||
      request->purpose != PURPOSE_VERDICT || request->search.max_steps == NO_LIMIT ||
      request->search.temporal || model->is_untyped || model->inductive)
    return NULL;
  Race *race = NEW(model->arena, Race);
  *race = (Race){.search = check->engine, .started = now(check)};
  return race;
}

static void join_solver(Check *check) {
  Race *race = check->race;
  race->solver = check->engine = symbolic_start(check->plain, &check->request->search);
  race->solver->result(race->solver)->engine_reason = "the states are too many to list quickly";
}

static Stop stop_of(const Check *check, Engine *engine) {
  check_lift_limits(check);
  return engine->result(engine)->stop;
}

static void go_on(const Check *check) {
  check_context(check)->uninterruptible = false;
  check_limit_memory(check);
}

static bool is_beyond_engine(Stop stop) {
  return stop == STOP_SOLVER || stop == STOP_MAX_MEMORY || stop == STOP_TOO_LARGE ||
         stop == STOP_UNSUPPORTED;
}

static bool run_search(Check *check, double until) {
  Race *race = check->race;
  Context *cx = check_context(check);
  double deadline = cx->deadline;
  double patience =
      MAX(until, now(check)) + MAX(LEAST_PATIENCE_MILLISECONDS, now(check) - race->started);
  bool is_watched = deadline == 0 || patience < deadline;
  if (is_watched) cx->deadline = patience;
  bool is_done = race->search->run(race->search, until);
  if (is_watched && cx->deadline == patience) cx->deadline = deadline;
  if (!is_done) return false;
  Stop stop = stop_of(check, race->search);
  race->has_stalled = is_watched && stop == STOP_TIMEOUT;
  // Before the solver has joined, a pick that cannot be listed leads to it in the usual way.
  bool is_out =
      race->has_stalled || (race->solver ? is_beyond_engine(stop) : stop == STOP_MAX_MEMORY);
  if (!is_out) {
    check->engine = race->search;
    return true;
  }
  search_release(race->search);
  race->search = NULL;
  go_on(check);
  if (!race->solver) join_solver(check);
  return false;
}

static bool run_solver(Check *check, double until) {
  Race *race = check->race;
  if (!race->solver->run(race->solver, until)) return false;
  if (!is_beyond_engine(stop_of(check, race->solver)) || !(race->search || race->has_stalled))
    return true;
  go_on(check);
  check->engine = race->search ? race->search : search_start(check->plain, &check->request->search);
  check->race = NULL;
  return false;
}

bool race_run(Check *check, double until) {
  full_edition_only();
  Race *race = check->race;
  if (!race->solver && now(check) >= race->started + HEAD_START_MILLISECONDS) join_solver(check);
  bool is_searching = !race->solver || (race->search && engine_query(race->solver));
  bool is_done = is_searching ? run_search(check, until) : run_solver(check, until);
  if (is_done) check->race = NULL;
  return is_done;
}

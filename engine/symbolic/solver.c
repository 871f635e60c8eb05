// Puts questions to the host's solver, and reads its replies.
#include "symbolic/solver.h"

#include <stdio.h>
#include <string.h>

static const char REASON[] = "(:reason-unknown";

// Z3's older arithmetic is many times faster on linear problems. On the others, each of the two may
// work for ever on what the other answers at once, so they take turns, which grow with each round.
// A turn is counted in Z3's own steps. The default arithmetic's are slower, and in Z3 4.8 it can
// overrun a turn without end, so the older one gets a long turn first.
enum {
  OLDER_STEPS = 8 * 1000 * 1000,
  DEFAULT_STEPS = 1000 * 1000,
  GROWTH_BITS = 2,
  LAST_TURN = 10
};

void solver_init(Solver *solver, Smts *smts, Text *log) {
  Context *cx = smts->arena->cx;
  *solver = (Solver){.script = {.smts = smts, .text = {.cx = cx}},
                     .solution = {.smts = smts},
                     .reply = {.cx = cx},
                     .log = log};
}

static bool takes_turns(const Solver *solver) {
  return solver->script.is_nonlinear && solver->turn < LAST_TURN;
}

// 0 for none.
static uint32_t budget_of(const Solver *solver) {
  if (!takes_turns(solver)) return solver->query.budget;
  uint32_t steps = solver->is_general ? DEFAULT_STEPS : OLDER_STEPS;
  steps <<= solver->turn / 2 * GROWTH_BITS;
  return solver->query.budget ? MIN(solver->query.budget, steps) : steps;
}

static void start_afresh(Solver *solver, const Words *facts) {
  Script *script = &solver->script;
  text_add(&script->text, "(reset)\n");
  text_format(&script->text, "(set-option :smt.arith.solver %d)\n", solver->is_general ? 6 : 2);
  script_forget(script);
  solver->facts = facts;
  solver->told = 0;
}

static void write_query(Solver *solver, bool starts_afresh) {
  Script *script = &solver->script;
  Query query = solver->query;
  text_clear(&script->text);
  if (starts_afresh) start_afresh(solver, query.facts);
  text_format(&script->text, "%s\n; %s\n", starts_afresh ? "" : "(pop)\n", query.topic);
  for (; solver->told < query.facts->count; solver->told++) {
    script_introduce(script, query.facts->items[solver->told]);
    script_assert(script, query.facts->items[solver->told]);
  }
  for (uint32_t i = 0; i < query.read->count; i++) script_introduce(script, query.read->items[i]);
  script_introduce(script, query.goal);
  text_add(&script->text, "(push)\n");
  script_assert(script, query.goal);
  uint32_t budget = budget_of(solver);
  if (budget) text_format(&script->text, "(set-option :rlimit %u)\n", (unsigned)budget);
  text_add(&script->text, "(check-sat)\n");
  if (budget) text_add(&script->text, "(set-option :rlimit 0)\n");
  if (solver->log) text_add(solver->log, text_string(&script->text));
  text_add(&script->text, "(get-info :reason-unknown)\n");
  solver->reads_values = false;
  solver->awaits_reply = true;
}

void solver_ask(Solver *solver, Query query) {
  solver->query = query;
  solver->turn = 0;
  solver->is_general &= solver->facts == query.facts;
  write_query(solver, solver->facts != query.facts);
}

static SolverAnswer complain(Solver *solver, SolverAnswer answer, const char *what,
                             const char *words) {
  enum { LONGEST = 200 };
  Text shown = {.cx = solver->reply.cx};
  text_visible(&shown, words, strcspn(words, "\r\n"));
  text_shorten(&shown, LONGEST);
  snprintf(solver->complaint, sizeof solver->complaint, "%s: %s", what, text_string(&shown));
  text_free(&shown);
  return answer;
}

// The rest of the reply if its first line is `word`, and else NULL.
static const char *after_line(const char *reply, const char *word) {
  size_t length = strcspn(reply, "\r\n");
  if (length != strlen(word) || strncmp(reply, word, length) != 0) return NULL;
  return reply + length + strspn(reply + length, "\r\n");
}

static bool all_hold(Solution *solution, Words terms) {
  for (uint32_t i = 0; i < terms.count; i++) {
    if (!solution_holds(solution, terms.items[i])) return false;
  }
  return true;
}

// What is read off a solution makes sense only if it is one, so that is not taken on trust.
static SolverAnswer read_values(Solver *solver, const char *reply) {
  Solution *solution = &solver->solution;
  if (!solution_read(solution, reply, solver->script.chosen))
    return complain(solver, SOLVER_BROKEN, "the solver's solution cannot be read", reply);
  if (all_hold(solution, solver->script.axioms) && all_hold(solution, *solver->query.facts) &&
      solution_holds(solution, solver->query.goal))
    return SOLVER_FOUND;
  return complain(solver, SOLVER_BROKEN, "the solver's solution is wrong",
                  "it does not satisfy what was asked");
}

// info = "(:reason-unknown" string ")"
static SolverAnswer read_unknown(Solver *solver, const char *info) {
  // The default arithmetic may say this of a spent budget too, so only the older one is believed.
  bool has_given_up = !solver->is_general && strstr(info, "incomplete");
  // A query with a budget of its own gets one round.
  if (has_given_up || (takes_turns(solver) && (!solver->query.budget || solver->turn == 0))) {
    solver->turn = has_given_up ? LAST_TURN : solver->turn + 1;
    solver->is_general = !solver->is_general;
    write_query(solver, true);
    return SOLVER_WAITING;
  }
  const char *reason = strchr(info, '"') ? strchr(info, '"') + 1 : "";
  reason = arena_string(solver->script.smts->arena, reason, strcspn(reason, "\""));
  return complain(solver, SOLVER_UNSURE, "the solver answered `unknown`",
                  *reason ? reason : "it gave no reason");
}

SolverAnswer solver_answer(Solver *solver) {
  if (solver->is_lost) return SOLVER_BROKEN;
  if (solver->awaits_reply) return SOLVER_WAITING;
  const char *reply = text_string(&solver->reply);
  // After an error the solver goes on without the command, so its answer is worth nothing.
  const char *error = strstr(reply, "(error ");
  if (error) return complain(solver, SOLVER_BROKEN, "the solver reported an error", error);
  if (solver->reads_values) return read_values(solver, reply);
  // A proof rests on this word, so nothing may follow it but the other thing that was asked.
  const char *rest = after_line(reply, "unsat");
  if (rest && (!*rest || strncmp(rest, REASON, strlen(REASON)) == 0)) return SOLVER_NONE;
  if (after_line(reply, "unknown")) return read_unknown(solver, after_line(reply, "unknown"));
  if (!after_line(reply, "sat"))
    return complain(solver, SOLVER_BROKEN, "the solver's reply cannot be read", reply);
  if (solver->script.chosen.count == 0) return read_values(solver, "");
  text_clear(&solver->script.text);
  script_ask_values(&solver->script);
  solver->reads_values = solver->awaits_reply = true;
  return SOLVER_WAITING;
}

typedef struct {
  Solver *solver;
  const char *bytes;
  size_t size;
} Reply;

static void keep_reply(void *data) {
  const Reply *reply = data;
  Solver *solver = reply->solver;
  text_clear(&solver->reply);
  text_bytes(&solver->reply, reply->bytes, reply->size);
  if (!solver->log || solver->reads_values) return;
  text_add(solver->log, "; The solver: ");
  text_visible(solver->log, text_string(&solver->reply),
               strcspn(text_string(&solver->reply), "\r\n"));
  text_char(solver->log, '\n');
}

void solver_take_reply(Solver *solver, const char *bytes, size_t size) {
  solver->awaits_reply = false;
  if (size > 0 && memchr(bytes, 0, size)) solver_lose(solver, "the solver's reply is not text");
  if (!context_try(solver->reply.cx, keep_reply, &(Reply){solver, bytes, size}))
    solver_lose(solver, "there is no memory for the solver's reply: raise --max-memory");
}

void solver_lose(Solver *solver, const char *reason) {
  solver->awaits_reply = false;
  solver->is_lost = true;
  snprintf(solver->complaint, sizeof solver->complaint, "%s", reason);
}

// Evaluates a formula on a lasso, to confirm and describe a counterexample.
#include "temporal/witness.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CLAUSES = 4 };

typedef struct {
  const AtomOracle *oracle; // or NULL
  Plain *plain;
  const Temporal *temporal;
  Trace trace;
  uint32_t loop;
  bool **truth; // by formula, and then by position
  Text text;
  uint32_t clauses;
  bool needs_loop;
  const Value *closing; // the state after the last, or NULL if that stutters
} Witness;

static const bool *truth_of(Witness *w, uint32_t id);

typedef struct {
  Plain *plain;
  const Atom *atom;
  const Value *state, *next;
  bool holds;
} AtomTest;

static void test_atom(void *data) {
  AtomTest *test = data;
  test->holds = atom_holds(test->plain, test->atom, test->state, test->next);
}

static void evaluate_atom(Witness *w, const Formula *formula, bool *truth) {
  const Atom *atom = &w->temporal->atoms.items[formula->atom];
  for (uint32_t i = 0; i < w->trace.count; i++) {
    const Value *next = i + 1 < w->trace.count ? w->trace.items[i + 1].state : w->closing;
    const Value *after = is_step_atom(atom) ? next : NULL;
    AtomTest test = {w->plain, atom, w->trace.items[i].state, after, false};
    if (!plain_try(w->plain, test_atom, &test)) {
      if (!w->oracle) context_reraise(w->plain->rt->cx);
      test.holds = w->oracle->holds(w->oracle->data, formula->atom, i);
    }
    truth[i] = test.holds == formula->positive;
  }
}

// `decisive` is the value that, at any later position, decides the whole.
static void evaluate_lasting(const Witness *w, const bool *part, bool decisive, bool *truth) {
  bool later = !decisive;
  for (uint32_t i = w->loop; i < w->trace.count; i++)
    later = part[i] == decisive ? decisive : later;
  for (uint32_t i = w->trace.count; i-- > 0;)
    truth[i] = later = part[i] == decisive ? decisive : later;
}

static const bool *truth_of(Witness *w, uint32_t id) {
  if (w->truth[id]) return w->truth[id];
  const Formula *formula = &w->temporal->formulas.items[id];
  bool *truth = w->truth[id] = NEW_ARRAY(w->plain->rt->model->arena, bool, w->trace.count);
  if (formula->kind == FORMULA_ATOM) {
    evaluate_atom(w, formula, truth);
  } else if (formula->kind >= FORMULA_ALWAYS) {
    evaluate_lasting(w, truth_of(w, formula->parts.items[0]), formula->kind == FORMULA_EVENTUALLY,
                     truth);
  } else {
    bool decisive = formula->kind == FORMULA_OR;
    memset(truth, !decisive, w->trace.count);
    for (uint32_t p = 0; p < formula->parts.count; p++) {
      const bool *part = truth_of(w, formula->parts.items[p]);
      for (uint32_t i = 0; i < w->trace.count; i++)
        truth[i] = part[i] == decisive ? decisive : truth[i];
    }
  }
  return truth;
}

typedef enum { ONCE, FOR_EVER, REPEATEDLY } Extent;

static void add_clause(Witness *w, const Formula *literal, uint32_t at, Extent extent) {
  static const char *const STATES[][2] = {[ATOM_STATE] = {"false", "true"},
                                          [ATOM_STEP] = {"false", "true"},
                                          [ATOM_ENABLED] = {"disabled", "enabled"},
                                          [ATOM_TAKEN] = {"passed over", "taken"}};
  const Atom *atom = &w->temporal->atoms.items[literal->atom];
  const char *name = atom->kind >= ATOM_ENABLED ? atom->action.name : atom->entry.name;
  bool value = literal->positive != atom->inverted;
  if (++w->clauses > MOST_CLAUSES) return;
  if (w->clauses > 1) text_add(&w->text, ", and ");
  if (extent == REPEATEDLY) {
    text_format(&w->text, "%s is %s again and again", name, STATES[atom->kind][value]);
  } else if (extent == FOR_EVER) {
    text_format(&w->text, "from step %u on, %s is %s %s", (unsigned)at, name,
                value ? "always" : "never", STATES[atom->kind][true]);
  } else {
    text_format(&w->text, "%s step %u, %s is %s", is_step_atom(atom) ? "on leaving" : "at",
                (unsigned)at, name, STATES[atom->kind][value]);
  }
}

static bool holds_throughout(Witness *w, uint32_t id, uint32_t from) {
  const bool *truth = truth_of(w, id);
  return memchr(truth + MIN(from, w->loop), false, w->trace.count - MIN(from, w->loop)) == NULL;
}

// The formula holds at `at`. Fairness is left out: it is what the lasso was allowed to assume.
static void describe(Witness *w, uint32_t id, uint32_t at, Extent extent) {
  const Formula *formula = &w->temporal->formulas.items[id];
  const uint32_t *parts = formula->parts.items;
  if (formula->fairness) return;
  switch (formula->kind) {
  case FORMULA_ATOM: add_clause(w, formula, at, extent); break;
  case FORMULA_ALWAYS:
    w->needs_loop = true;
    describe(w, parts[0], at, FOR_EVER);
    break;
  case FORMULA_EVENTUALLY:
    while (!truth_of(w, parts[0])[at]) at = at + 1 < w->trace.count ? at + 1 : w->loop;
    describe(w, parts[0], at, extent == ONCE ? ONCE : REPEATEDLY);
    break;
  default:
    for (uint32_t i = 0; i < formula->parts.count; i++) {
      if (!truth_of(w, parts[i])[at]) continue;
      describe(w, parts[i], at,
               extent != FOR_EVER || holds_throughout(w, parts[i], at) ? extent : ONCE);
      if (formula->kind == FORMULA_OR) return;
    }
  }
}

static const char *sentence_of(Witness w, uint32_t formula, bool *needs_loop) {
  Arena *arena = w.plain->rt->model->arena;
  w.truth = NEW_ARRAY(arena, bool *, w.temporal->formulas.count);
  w.text.cx = arena->cx;
  if (!truth_of(&w, formula)[0]) return NULL;
  describe(&w, formula, 0, ONCE);
  *needs_loop = w.needs_loop;
  if (w.clauses > MOST_CLAUSES)
    text_format(&w.text, " (and %u more)", (unsigned)(w.clauses - MOST_CLAUSES));
  text_add(&w.text,
           w.clauses > 0 ? "." : "This behaviour is fair, and the property denies that any is.");
  w.text.bytes.items[0] = (char)toupper((unsigned char)w.text.bytes.items[0]);
  return text_keep(&w.text, arena);
}

const char *witness_of_round(Plain *plain, const Temporal *temporal, uint32_t formula, Trace trace,
                             uint32_t loop, const Value *closing, bool *needs_loop) {
  Witness w = {
      .plain = plain, .temporal = temporal, .trace = trace, .loop = loop, .closing = closing};
  return sentence_of(w, formula, needs_loop);
}

const char *witness_sentence(Plain *plain, const Temporal *temporal, uint32_t formula, Trace trace,
                             uint32_t loop, bool *needs_loop) {
  return witness_sentence_with(NULL, plain, temporal, formula, trace, loop, needs_loop);
}

const char *witness_sentence_with(const AtomOracle *oracle, Plain *plain, const Temporal *temporal,
                                  uint32_t formula, Trace trace, uint32_t loop, bool *needs_loop) {
  Witness w = {
      .oracle = oracle, .plain = plain, .temporal = temporal, .trace = trace, .loop = loop};
  if (loop + 1 < trace.count) w.closing = trace.items[loop].state;
  return sentence_of(w, formula, needs_loop);
}

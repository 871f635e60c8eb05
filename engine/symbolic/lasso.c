// Bounded lassos: the last state of the run leads back to one of its states, or stays as it is.
// Finding none says nothing about longer ones, so this never proves a property.
#include "symbolic/symbolic_state.h"
#include "temporal/witness.h"

static void ask_next_property(Symbolic *s);

static const Temporal *temporal_of(const Symbolic *s) { return s->options.temporal; }

// In the state at `depth`, and on the step out of it.
static Truth *encode_atoms(Symbolic *s, uint32_t depth) {
  const Temporal *temporal = temporal_of(s);
  Truth *truths = NEW_ARRAY(s->model->arena, Truth, temporal->atoms.count);
  Transition step = *unrolling_step(&s->run, depth + 1);
  SymState state = s->run.steps.items[depth].state;
  for (uint32_t i = 0; i < temporal->atoms.count; i++) {
    const Atom *atom = &temporal->atoms.items[i];
    if (atom->kind == ATOM_ENABLED) {
      atom_require_action(s->plain->values, atom);
      truths[i] = encode_can_change(s->encoder, &atom->action, atom->subscript, state);
      continue;
    }
    truths[i] = encode_predicate(s->encoder, atom->entry.function, state,
                                 is_step_atom(atom) ? step.state : NULL);
    truths[i].holds ^= atom->inverted;
    if (is_step_atom(atom))
      truths[i].fails = smt_and(s->smts, truths[i].fails, truth_holds(s->smts, step.enabled));
  }
  return truths;
}

// Where some atom has no value at the depth at hand.
static Smt atoms_fail(const Symbolic *s) {
  Smt fails = SMT_FALSE;
  for (uint32_t i = 0; i < temporal_of(s)->atoms.count; i++)
    fails = smt_or(s->smts, fails, s->atoms.items[s->proof.depth][i].fails);
  return fails;
}

static Smt stutters(const Symbolic *s) { return s->loops[s->proof.depth]; }

static Smt atom_at(const Symbolic *s, uint32_t atom, uint32_t position) {
  Smt holds = s->atoms.items[position][atom].holds;
  bool may_stutter = position == s->proof.depth && is_step_atom(&temporal_of(s)->atoms.items[atom]);
  return may_stutter ? smt_and(s->smts, holds, smt_not(stutters(s))) : holds;
}

// In terms of `eventually`: from each position, the later ones and those on the loop are to come.
static void encode_lasting(const Symbolic *s, const Smt *part, Smt negated, Smt *truth) {
  Smt later = SMT_FALSE;
  Smt is_on_loop = SMT_FALSE;
  for (uint32_t i = 0; i <= s->proof.depth; i++) {
    is_on_loop = smt_or(s->smts, is_on_loop, s->loops[i]);
    later = smt_or(s->smts, later, smt_and(s->smts, is_on_loop, part[i] ^ negated));
  }
  for (uint32_t i = s->proof.depth + 1; i-- > 0;) {
    later = smt_or(s->smts, later, part[i] ^ negated);
    truth[i] = later ^ negated;
  }
}

// At each position. `known` is by formula.
static const Smt *encode_formula(const Symbolic *s, Smt **known, uint32_t id) {
  if (known[id]) return known[id];
  const Formula *formula = &temporal_of(s)->formulas.items[id];
  Smt *truth = known[id] = NEW_ARRAY(s->model->arena, Smt, s->proof.depth + 1);
  if (formula->kind >= FORMULA_ALWAYS) {
    encode_lasting(s, encode_formula(s, known, formula->parts.items[0]),
                   formula->kind == FORMULA_ALWAYS, truth);
    return truth;
  }
  for (uint32_t i = 0; i <= s->proof.depth; i++) {
    truth[i] = formula->kind == FORMULA_ATOM ? atom_at(s, formula->atom, i) ^ !formula->positive
                                             : formula->kind == FORMULA_AND;
    for (uint32_t p = 0; p < formula->parts.count; p++) {
      Smt part = encode_formula(s, known, formula->parts.items[p])[i];
      truth[i] = (formula->kind == FORMULA_AND ? smt_and : smt_or)(s->smts, truth[i], part);
    }
  }
  return truth;
}

static Smt closes(Symbolic *s) {
  const Transition *step = &s->run.steps.items[s->proof.depth + 1];
  Smt returns = SMT_FALSE;
  for (uint32_t i = 0; i < s->proof.depth; i++) {
    Smt is_same = encode_same_state(s->encoder, step->state, s->run.steps.items[i].state);
    returns = smt_or(s->smts, returns, smt_and(s->smts, s->loops[i], is_same));
  }
  return smt_or(s->smts, stutters(s),
                smt_and(s->smts, returns, truth_holds(s->smts, step->enabled)));
}

static uint32_t root_of(const Symbolic *s, const Property *property) {
  return temporal_of(s)->roots.items[property->entry - s->model->temporal.items];
}

static bool ask_solver(void *data, uint32_t atom, uint32_t position) {
  Symbolic *s = data;
  symbolic_vouch(s, "whether an action is enabled or taken");
  return solution_holds(&s->solver.solution, atom_at(s, atom, position));
}

static bool is_same_state(const Model *model, const Value *a, const Value *b) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

static void found_lasso(Symbolic *s) {
  Property *property = &s->result.properties.items[s->cursor - 1];
  uint32_t loop = 0;
  while (!solution_holds(&s->solver.solution, s->loops[loop])) loop++;
  bool returns = loop < s->proof.depth;
  Trace trace = unrolling_replay(&s->run, &s->solver.solution, s->proof.depth + returns);
  if (!is_same_state(s->model, last_state(trace), trace.items[loop].state))
    unrolling_disagree(s->encoder, &s->model->step);
  trace.count -= returns;
  const char *sentence =
      witness_sentence_with(&(AtomOracle){s, ask_solver}, s->plain, temporal_of(s),
                            root_of(s, property), trace, loop, &property->needs_loop);
  if (!sentence) unrolling_disagree(s->encoder, property->entry);
  property->loop = loop;
  property->closing_step = returns ? &trace.items[trace.count] : NULL;
  property->sentence = sentence;
  property->trace = trace;
  if (!symbolic_is_settled(s)) s->stage = ask_next_property;
}

typedef struct {
  const Symbolic *s;
  const Value *state, *next;
} Labelling;

static void evaluate_atoms(void *data) {
  const Labelling *labelling = data;
  const Temporal *temporal = temporal_of(labelling->s);
  for (uint32_t i = 0; i < temporal->atoms.count; i++) {
    const Atom *atom = &temporal->atoms.items[i];
    atom_holds(labelling->s->plain, atom, labelling->state,
               is_step_atom(atom) ? labelling->next : NULL);
  }
}

static void found_failing_atom(Symbolic *s) {
  Smt goes_on = truth_holds(s->smts, s->run.steps.items[s->proof.depth + 1].enabled);
  bool has_next = solution_holds(&s->solver.solution, goes_on);
  Trace trace = unrolling_replay(&s->run, &s->solver.solution, s->proof.depth + has_next);
  Labelling labelling = {s, trace.items[s->proof.depth].state, has_next ? last_state(trace) : NULL};
  if (plain_try(s->plain, evaluate_atoms, &labelling))
    unrolling_disagree(s->encoder, &s->model->step);
  trace.count -= has_next;
  symbolic_end_in_error(s, trace);
}

static void ask_next_property(Symbolic *s) {
  while (s->cursor < s->result.properties.count) {
    const Property *property = &s->result.properties.items[s->cursor++];
    if (property->kind != PROPERTY_TEMPORAL || !property_is_open(property)) continue;
    Smt **known = NEW_ARRAY(s->model->arena, Smt *, temporal_of(s)->formulas.count);
    Smt breaks = encode_formula(s, known, root_of(s, property))[0];
    breaks = smt_and(s->smts, breaks, closes(s));
    bounded_ask(s, smt_and(s->smts, breaks, smt_not(atoms_fail(s))),
                "loops, and so breaks a temporal property", found_lasso, ask_next_property);
    return;
  }
  bounded_ask(s, atoms_fail(s), "ends where part of a temporal property has no value",
              found_failing_atom, bounded_cover_depth);
}

void lasso_search(Symbolic *s) {
  s->stage = bounded_cover_depth;
  for (uint32_t i = 0; i < s->result.properties.count; i++) {
    const Property *property = &s->result.properties.items[i];
    if (property->kind == PROPERTY_TEMPORAL && property_is_open(property))
      s->stage = ask_next_property;
  }
  if (s->stage != ask_next_property) return;
  Truth *truths = encode_atoms(s, s->proof.depth);
  ARENA_PUSH(s->model->arena, s->atoms, truths);
  s->loops = NEW_ARRAY(s->model->arena, Smt, s->proof.depth + 1);
  sym_choose(s->encoder->syms, "loop", s->loops, s->proof.depth + 1);
  s->cursor = 0;
}

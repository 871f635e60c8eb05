// Actions. Every `any` and `nondet` is a choice of the solver's, and the next state is a function
// of this one and of those choices.
#include "symbolic/encoder.h"

#include <assert.h>

// What an action has done so far, in the executions that have come this far.
typedef struct {
  Smt enabled;
  const Sym **next; // NULL for a variable that has not been assigned
} Effect;

typedef struct {
  Encoder *e;
  Decisions *decisions; // or NULL
  bool judges;          // an assignment is a condition on the encoder's next state
} Run;

static void run(const Run *r, const Expr *expr, SymFrame frame, Effect *effect);

static Effect effect_new(const Encoder *e) {
  return (Effect){SMT_TRUE, NEW_ARRAY(e->model->arena, const Sym *, e->model->variables.count)};
}

// The same effect, where `condition` holds as well.
static Effect branch_off(const Encoder *e, const Effect *effect, Smt condition) {
  return (Effect){
      smt_and(e->syms->smts, effect->enabled, condition),
      arena_copy(e->model->arena, effect->next, e->model->variables.count, sizeof *effect->next)};
}

// One of the branches is taken, so one of them needs no condition: best the one that changes
// nothing.
static const Sym *join_variable(Encoder *e, const Effect *branches, uint32_t count,
                                uint32_t variable) {
  Syms *s = e->syms;
  const Sym *usual = branches[count - 1].next[variable];
  for (uint32_t i = 0; i < count; i++) {
    const Sym *value = branches[i].next[variable];
    if (!value != !usual) sym_refuse(s, "an action whose branches assign different variables");
    if (value && e->state && value == e->state[variable]) usual = value;
  }
  const Sym *joined = NULL;
  for (uint32_t i = 0; i <= count && usual; i++) {
    const Sym *value = i == 0 ? usual : branches[i - 1].next[variable];
    Smt is_taken = SMT_FALSE;
    bool is_first = i == 0 || value != usual;
    for (uint32_t j = 0; j < count && is_first; j++) {
      if (branches[j].next[variable] != value) continue;
      is_first = j + 1 >= i;
      is_taken = smt_or(s->smts, is_taken, branches[j].enabled);
    }
    if (is_first)
      joined = joined ? sym_merge(s, is_taken, value, joined) : sym_restrict(s, is_taken, value);
  }
  return joined;
}

static void join(Encoder *e, const Expr *expr, Effect *branches, uint32_t count, Effect *effect) {
  uint32_t live = 0;
  Smt enabled = SMT_FALSE;
  for (uint32_t i = 0; i < count; i++) {
    enabled = smt_or(e->syms->smts, enabled, branches[i].enabled);
    if (branches[i].enabled != SMT_FALSE) branches[live++] = branches[i];
  }
  effect->enabled = enabled;
  e->syms->values->site = expr->span;
  for (uint32_t i = 0; i < e->model->variables.count && live > 0; i++)
    effect->next[i] = join_variable(e, branches, live, i);
}

static void decide(const Run *r, Decision decision) {
  if (r->decisions && decision.is_met != SMT_FALSE)
    ARENA_PUSH(r->e->model->arena, *r->decisions, decision);
}

static void run_any(const Run *r, const Expr *any, SymFrame frame, Effect *effect) {
  Arena *arena = r->e->model->arena;
  Smt *cases = NEW_ARRAY(arena, Smt, any->count);
  Effect *branches = NEW_ARRAY(arena, Effect, any->count);
  sym_choose(r->e->syms, "branch", cases, any->count);
  for (uint32_t i = 0; i < any->count; i++) {
    branches[i] = branch_off(r->e, effect, cases[i]);
    decide(r, (Decision){any, branches[i].enabled, NULL, i});
    run(r, any->operands[i], frame, &branches[i]);
  }
  join(r->e, any, branches, any->count, effect);
}

static void run_branches(const Run *r, const Expr *expr, SymFrame frame, Effect *effect) {
  Effect *branches = NEW_ARRAY(r->e->model->arena, Effect, expr->count - 1);
  const Sym *subject = encode_under(r->e, effect->enabled, expr->operands[0], frame);
  for (uint32_t arm = 1; arm < expr->count; arm++) {
    Smt is_taken = SMT_FALSE;
    const Expr *body = encoder_enter_arm(r->e, expr, subject, arm, frame, &is_taken);
    branches[arm - 1] = branch_off(r->e, effect, is_taken);
    run(r, body, frame, &branches[arm - 1]);
  }
  join(r->e, expr, branches, expr->count - 1, effect);
}

// Any value of a type that has finitely many Booleans and integers in it.
static const Sym *generate(Encoder *e, const Type *type, const char *label) {
  Syms *s = e->syms;
  uint32_t base = s->stack.count;
  if (type->kind == TYPE_BOOL) return sym_bool(s, sym_choose_bool(s, label));
  if (type->kind == TYPE_INT)
    return sym_int(s, smt_variable(s->smts, SMT_INT_VARIABLE, label, ANY_INTEGER));
  if (type->kind < TYPE_TUPLE) sym_refuse(s, "`apalache::generate` of a string or a collection");
  Smt *cases = NEW_ARRAY(s->arena, Smt, type->count);
  if (type->kind == TYPE_SUM) sym_choose(s, label, cases, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    Part part = {NULL, generate(e, type_part(type, i), label), SMT_TRUE};
    if (type->kind == TYPE_SUM)
      part =
          (Part){sym_value(s, value_string(s->values, type->parts[i].name)), part.value, cases[i]};
    sym_push(s, part);
  }
  const Sym *example = sym_open(s, encoder_placeholder(e, type));
  return sym_pop(s, example->kind, example->word, base);
}

static void run_pick(const Run *r, const Expr *pick, SymFrame frame, Effect *effect) {
  Encoder *e = r->e;
  const Expr *source = pick->operands[0];
  const Expr *lambda = expr_last(pick);
  const Sym *set =
      source->op == OP_GENERATE ? NULL : encode_under(e, effect->enabled, source, frame);
  e->syms->values->site = source->span;
  Smt is_member = SMT_TRUE;
  assert(frame.locals);
  const Local *local = &frame.locals[lambda->index];
  const Sym *picked =
      set ? sym_pick(e->syms, local->name, set, &is_member) : generate(e, local->type, local->name);
  decide(r, (Decision){pick, picked ? effect->enabled : SMT_FALSE, picked, 0});
  effect->enabled = smt_and(e->syms->smts, effect->enabled, is_member);
  encoder_bind(e, frame, lambda->index, picked);
  run(r, lambda_body(lambda), frame, effect);
}

static void assign(Encoder *e, const Expr *expr, SymFrame frame, Effect *effect) {
  const Sym *value = encode_under(e, effect->enabled, expr->operands[0], frame);
  if (expr->index == NO_VARIABLE) return;
  if (effect->next[expr->index]) sym_fail(e->syms, effect->enabled);
  e->syms->values->site = expr->span;
  effect->next[expr->index] = sym_settle(e->syms, value);
}

static void run(const Run *r, const Expr *expr, SymFrame frame, Effect *effect) {
  Encoder *e = r->e;
  uint32_t cells = e->cells.count;
  if (effect->enabled == SMT_FALSE) return;
  if (!(expr->flags & EXPR_ASSIGNS) || (expr->op == OP_ASSIGN && r->judges)) {
    Smt guard = sym_truth(encode_under(e, effect->enabled, expr, frame));
    effect->enabled = smt_and(e->syms->smts, effect->enabled, guard);
    return;
  }
  switch (expr->op) {
  case OP_ASSIGN: assign(e, expr, frame, effect); break;
  case OP_ALL:
    for (uint32_t i = 0; i < expr->count; i++) run(r, expr->operands[i], frame, effect);
    break;
  case OP_ANY: run_any(r, expr, frame, effect); break;
  case OP_PICK: run_pick(r, expr, frame, effect); break;
  case OP_IF:
  case OP_MATCH: run_branches(r, expr, frame, effect); break;
  case OP_CALL:
  case OP_APPLY:
  case OP_LET: {
    const Expr *body = encoder_descend(e, effect->enabled, expr, &frame);
    run(r, body, frame, effect);
    Smt *fired =
        e->fired && r->decisions && expr->definition ? &e->fired[expr->definition->id] : NULL;
    if (fired) *fired = smt_or(e->syms->smts, *fired, effect->enabled);
    break;
  }
  default: builtin_refuse(e->plain->rt, expr);
  }
  e->cells.count = cells;
}

// Leaving a variable unassigned is a run-time error.
static void complete(Encoder *e, const Effect *effect) {
  for (uint32_t i = 0; i < e->model->variables.count; i++) {
    if (effect->next[i]) continue;
    sym_fail(e->syms, effect->enabled);
    effect->next[i] = encoder_placeholder(e, e->model->variables.items[i].type);
  }
}

Transition encode_transition(Encoder *e, const Entry *action, SymState state) {
  Transition transition = {0};
  Effect effect = effect_new(e);
  SymFrame frame = encoder_begin(e, action->function, state, NULL);
  run(&(Run){e, &transition.decisions, false}, action->function->body, frame, &effect);
  complete(e, &effect);
  for (uint32_t i = 0; i < e->model->variables.count; i++) {
    const Sym *value = sym_restrict(e->syms, effect.enabled, effect.next[i]);
    effect.next[i] = sym_seal(e->syms, value, e->model->variables.items[i].short_name);
  }
  transition.enabled = (Truth){effect.enabled, e->syms->failure};
  transition.state = effect.next;
  return transition;
}

// A question about all of an action's successors.
typedef struct {
  const Expr *action;
  SymFrame frame;
  bool is_condition; // a PICK, which is run even if it assigns nothing
  bool must_change;
  const Function *subscript;
} Question;

Smt encode_same_state(Encoder *e, SymState a, SymState b) {
  Smt same = SMT_TRUE;
  for (uint32_t i = 0; i < e->model->variables.count && same != SMT_FALSE; i++)
    same = smt_and(e->syms->smts, same, sym_equal(e->syms, a[i], b[i]));
  return same;
}

static Smt changes(Encoder *e, const Function *subscript, const Effect *effect) {
  SymState state = e->state;
  if (!subscript) {
    complete(e, effect);
    return smt_not(encode_same_state(e, state, effect->next));
  }
  SymFrame frame = encoder_frame(e, subscript);
  const Sym *before = encode_under(e, effect->enabled, subscript->body, frame);
  e->state = effect->next;
  const Sym *after = encode_under(e, effect->enabled, subscript->body, frame);
  e->state = state;
  e->cells.count = frame.first;
  return smt_not(sym_equal(e->syms, before, after));
}

static Smt attempt(Encoder *e, const Question *question) {
  Effect effect = effect_new(e);
  Run r = {e, NULL, e->next_state != NULL};
  (question->is_condition ? run_pick : run)(&r, question->action, question->frame, &effect);
  if (!question->must_change || effect.enabled == SMT_FALSE) return effect.enabled;
  return smt_and(e->syms->smts, effect.enabled, changes(e, question->subscript, &effect));
}

// Small choices are tried one by one, and the solver gets a quantifier for the others.
static Smt has_successor(Encoder *e, const Question *question) {
  Syms *s = e->syms;
  Smts *smts = s->smts;
  Odometer *outer = s->odometer;
  uint32_t outer_variables = e->outer_variables;
  bool is_open = outer && smts->variables > outer_variables; // the outer quantifier closes it
  Odometer odometer = {.ways = 1};
  Truth any = {SMT_FALSE, s->failure};
  s->odometer = &odometer;
  smts->binds = true;
  uint32_t first = smts->variables;
  do {
    e->outer_variables = is_open ? outer_variables : smts->variables;
    s->failure = SMT_FALSE;
    Smt found = attempt(e, question);
    any.holds = smt_or(smts, any.holds, is_open ? found : smt_exists(smts, found));
    any.fails = smt_or(smts, any.fails, is_open ? s->failure : smt_exists(smts, s->failure));
  } while (odometer_advance(&odometer));
  s->values->site = question->action->span;
  if (is_open && smts->variables > first)
    sym_refuse(s, "a condition that picks from a large set, inside another");
  VEC_FREE(s->arena->cx, odometer.digits);
  VEC_FREE(s->arena->cx, odometer.radices);
  s->odometer = outer;
  smts->binds = outer != NULL;
  e->outer_variables = outer_variables;
  s->failure = any.fails;
  return any.holds;
}

Smt encode_possibility(Encoder *e, const Expr *expr, SymFrame frame) {
  if (expr->op == OP_PICK) return has_successor(e, &(Question){expr, frame, true, false, NULL});
  SymState next_state = e->next_state;
  e->next_state = NULL;
  Smt enabled = has_successor(e, &(Question){expr->operands[0], frame, false, false, NULL});
  e->next_state = next_state;
  return enabled;
}

static Truth ask(Encoder *e, const Entry *action, SymState state, Question question) {
  question.action = action->function->body;
  question.frame = encoder_begin(e, action->function, state, NULL);
  Smt holds = has_successor(e, &question);
  return (Truth){holds, e->syms->failure};
}

Truth encode_enabled(Encoder *e, const Entry *action, SymState state) {
  return ask(e, action, state, (Question){0});
}

Truth encode_can_change(Encoder *e, const Entry *action, const Function *subscript,
                        SymState state) {
  return ask(e, action, state, (Question){.must_change = true, .subscript = subscript});
}

// Guesses shapes: from what the hypothesis says of each variable, and for the rest by taking steps
// from any state of the shapes so far until they stop growing.
#include "symbolic/shape.h"

enum { MOST_ROUNDS = 40, LONGEST_GIVEN_LIST = 100 };

typedef struct {
  Encoder *e;
  Shape **shapes;
  const Expr *claim;
  SymFrame frame;
} Reader;

// The shape of a variable, or of a field of one; else NULL.
static Shape *place_of(const Reader *r, const Expr *expr) {
  if (expr->op == OP_VARIABLE) return r->shapes[expr->index];
  if (expr->op == OP_CALL && expr->count == 0) return place_of(r, expr->function->body);
  Shape *whole =
      expr->op == OP_FIELD || expr->op == OP_ITEM ? place_of(r, expr->operands[0]) : NULL;
  return whole ? shape_part(r->e->model->arena, whole, expr->index) : NULL;
}

// The place that `op` is applied to, or NULL.
static Shape *place_under(const Reader *r, const Expr *expr, Op op) {
  return expr->op == op ? place_of(r, expr->operands[0]) : NULL;
}

// NULL unless the expression has a value without a state.
static const Sym *constant_of(const Reader *r, const Expr *expr) {
  r->e->syms->failure = SMT_FALSE;
  const Sym *value = encode(r->e, expr, r->frame);
  return r->e->syms->failure == SMT_FALSE && sym_is_known(value) ? value : NULL;
}

static void mark_given(Shape *shape) {
  shape->is_given = shape->is_seen;
  for (uint32_t i = 0; i < shape->type->count; i++) {
    if (shape->parts[i]) mark_given(shape->parts[i]);
  }
}

static void give(const Reader *r, Shape *shape, const Sym *value) {
  if (!shape || !value) return;
  // A value that is refused halfway must not leave half a shape behind.
  shape_admit(r->e->syms, shape_new(r->e->model->arena, shape->type), value);
  shape_admit(r->e->syms, shape, value);
  mark_given(shape);
}

static void give_member(const Reader *r, Shape *shape, const Expr *set, bool of_powerset) {
  Syms *s = r->e->syms;
  const Sym *members = shape ? constant_of(r, set) : NULL;
  if (!members) return;
  if (of_powerset) {
    sym_push(s, (Part){NULL, members, SMT_TRUE});
    members = sym_pop(s, SYM_LAZY, KIND_POWERSET, s->stack.count - 1);
  }
  give(r, shape, sym_pick(s, NULL, members, &(Smt){SMT_TRUE}));
}

static void give_keys(const Reader *r, Shape *map, const Expr *set, bool are_all) {
  Syms *s = r->e->syms;
  const Sym *keys = map && !map->is_given ? constant_of(r, set) : NULL;
  if (!keys || !sym_is_finite(s, keys)) return;
  sym_listed(s, keys); // refuses too many
  map->known = sym_settle(s, keys)->word;
  map->always = are_all ? map->known : s->values->empty_set;
  map->is_given = map->is_seen = true;
}

// `place` is at most `bound` plus `offset` or, if not `is_upper`, at least that.
static void give_bound(const Reader *r, const Expr *place, const Expr *bound, bool is_upper,
                       int offset) {
  Shape *shape = place->op == OP_LENGTH ? place_under(r, place, OP_LENGTH) : place_of(r, place);
  const Sym *number = shape && !shape->is_given ? constant_of(r, bound) : NULL;
  if (!number || interval_size(sym_interval(r->e->syms, number)) != 1) return;
  int64_t end = small_int(number->word) + offset;
  Interval limit = shape->limit;
  limit = is_upper ? (Interval){limit.least, MIN(limit.most, end)}
                   : (Interval){MAX(limit.least, end), limit.most};
  if (limit.least > limit.most) return;
  shape->limit = limit;
  if (interval_size(limit) >= (shape->type->kind == TYPE_LIST ? LONGEST_GIVEN_LIST : UNBOUNDED))
    return;
  shape->range = limit;
  shape->is_given = shape->is_seen = true;
}

static void read_claim(void *data) {
  const Reader *r = data;
  Op op = r->claim->op;
  bool is_reversed = op == OP_CONTAINS || op == OP_GT || op == OP_GE;
  const Expr *a = r->claim->operands[is_reversed];
  const Expr *b = r->claim->operands[!is_reversed];
  if (op == OP_IN || op == OP_CONTAINS || op == OP_SUBSETEQ)
    give_member(r, place_of(r, a), b, op == OP_SUBSETEQ);
  if (op == OP_EQ && place_of(r, a)) give(r, place_of(r, a), constant_of(r, b));
  if (op == OP_EQ || op == OP_SUBSETEQ) give_keys(r, place_under(r, a, OP_KEYS), b, op == OP_EQ);
  if (op == OP_EQ) give_keys(r, place_under(r, b, OP_KEYS), a, true);
  if (!op_is(op, CLASS_ORDERING)) return;
  int gap = op == OP_LT || op == OP_GT;
  give_bound(r, a, b, true, -gap);
  give_bound(r, b, a, false, gap);
}

static void read_conjuncts(Encoder *e, Shape **shapes, const Expr *expr, SymFrame frame) {
  Context *cx = e->model->arena->cx;
  if (expr->op == OP_AND || expr->op == OP_ALL) {
    for (uint32_t i = 0; i < expr->count; i++) read_conjuncts(e, shapes, expr->operands[i], frame);
  } else if (expr->op == OP_LET || (expr->op == OP_CALL && expr->count == 0)) {
    expr = encoder_descend(e, SMT_TRUE, expr, &frame);
    read_conjuncts(e, shapes, expr, frame);
  } else if (op_has(expr->op, STRICT) && expr->count == 2) {
    // A claim that cannot be used is only a hint lost.
    if (!encoder_try(e, read_claim, &(Reader){e, shapes, expr, frame}) &&
        !fault_is_repeatable(cx->fault.kind))
      context_reraise(cx);
  }
}

SymState shapes_any_state(Encoder *e, Shape *const *shapes) {
  const Sym **state = NEW_ARRAY(e->model->arena, const Sym *, e->model->variables.count);
  for (uint32_t i = 0; i < e->model->variables.count; i++) {
    const char *name = e->model->variables.items[i].short_name;
    state[i] = sym_seal(e->syms, shape_any(e->syms, shapes[i], name), name);
  }
  return state;
}

static bool admit_state(Encoder *e, Shape **shapes, SymState state) {
  bool has_changed = false;
  for (uint32_t i = 0; i < e->model->variables.count; i++)
    has_changed |= shape_admit(e->syms, shapes[i], state[i]);
  return has_changed;
}

Shape **shapes_guess(Encoder *e, SymState initial, const Entry *hypothesis) {
  const Model *model = e->model;
  Shape **shapes = NEW_ARRAY(model->arena, Shape *, model->variables.count);
  for (uint32_t i = 0; i < model->variables.count; i++)
    shapes[i] = shape_new(model->arena, model->variables.items[i].type);
  if (hypothesis)
    read_conjuncts(e, shapes, hypothesis->function->body,
                   encoder_begin(e, hypothesis->function, NULL, NULL));
  admit_state(e, shapes, initial);
  for (int round = 0; round < MOST_ROUNDS; round++) {
    Transition step = encode_transition(e, &model->step, shapes_any_state(e, shapes));
    if (step.enabled.holds == SMT_FALSE || !admit_state(e, shapes, step.state)) break;
  }
  for (uint32_t i = 0; i < model->variables.count && hypothesis; i++) shape_loosen(e, shapes[i]);
  return shapes;
}

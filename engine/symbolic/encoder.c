// Locals, calls, branches and connectives.
#include "symbolic/encoder.h"

Encoder *encoder_new(Plain *plain, bool splits_cases) {
  const Model *model = plain->rt->model;
  Encoder *e = NEW(model->arena, Encoder);
  *e = (Encoder){
      .syms = syms_new(model->arena, plain->values, splits_cases), .plain = plain, .model = model};
  return e;
}

bool encoder_try(Encoder *e, void (*work)(void *data), void *data) {
  if (plain_try(e->plain, work, data)) return true;
  e->syms->stack.count = 0;
  e->syms->odometer = NULL;
  e->syms->smts->binds = e->in_next = false;
  return false;
}

SymFrame encoder_frame(Encoder *e, const Function *function) {
  SymFrame frame = {e->cells.count, function->locals.items};
  VEC_RESERVE(e->model->arena->cx, e->cells, (size_t)frame.first + function->locals.count);
  e->cells.count += function->locals.count;
  return frame;
}

SymFrame encoder_begin(Encoder *e, const Function *function, SymState state, SymState next) {
  e->state = state;
  e->next_state = next;
  e->syms->failure = SMT_FALSE;
  e->cells.count = 0;
  return encoder_frame(e, function);
}

Truth encode_predicate(Encoder *e, const Function *function, SymState state, SymState next) {
  Smt holds = sym_truth(encode(e, function->body, encoder_begin(e, function, state, next)));
  return (Truth){holds, e->syms->failure};
}

void encoder_bind(Encoder *e, SymFrame frame, uint32_t local, const Sym *value) {
  e->cells.items[frame.first + local] = (SymCell){.value = {value, value}};
}

const Sym *encoder_placeholder(Encoder *e, const Type *type) {
  Syms *s = e->syms;
  uint32_t base = s->stack.count;
  uint32_t names = s->values->stack.count;
  switch (type->kind) {
  case TYPE_BOOL: return sym_bool(s, SMT_FALSE);
  case TYPE_STR: return sym_value(s, value_string(s->values, ""));
  case TYPE_SET: return sym_empty(s, SYM_SET);
  case TYPE_LIST: return sym_empty(s, SYM_LIST);
  case TYPE_MAP: return sym_empty(s, SYM_MAP);
  case TYPE_SUM:
    if (type->count == 0) break;
    sym_push(s, (Part){sym_value(s, value_string(s->values, type->parts[0].name)),
                       encoder_placeholder(e, type_part(type, 0)), SMT_TRUE});
    return sym_pop(s, SYM_VARIANT, 0, base);
  case TYPE_TUPLE:
  case TYPE_RECORD:
    for (uint32_t i = 0; i < type->count; i++) {
      sym_push(s, (Part){NULL, encoder_placeholder(e, type_part(type, i)), SMT_TRUE});
      if (type->kind == TYPE_RECORD)
        value_push(s->values, value_string(s->values, type->parts[i].name));
    }
    if (type->kind == TYPE_TUPLE) return sym_pop(s, SYM_TUPLE, 0, base);
    return sym_pop(s, SYM_RECORD, value_pop(s->values, KIND_SET, NO_VALUE, names), base);
  default: break;
  }
  return sym_small(s, 0);
}

// Returns where the expression fails, and adds nothing to the failure so far.
static Smt encode_apart(Encoder *e, const Expr *expr, SymFrame frame, const Sym **value) {
  Smt outer = e->syms->failure;
  e->syms->failure = SMT_FALSE;
  *value = encode(e, expr, frame);
  Smt own = e->syms->failure;
  e->syms->failure = outer;
  return own;
}

const Sym *encode_under(Encoder *e, Smt guard, const Expr *expr, SymFrame frame) {
  const Sym *value = NULL;
  Smt failure = encode_apart(e, expr, frame, &value);
  sym_fail(e->syms, smt_and(e->syms->smts, guard, failure));
  return value;
}

static const Sym *encode_local(Encoder *e, const Expr *expr, SymFrame frame) {
  SymCell cell = e->cells.items[frame.first + expr->index];
  if (!cell.value[e->in_next]) {
    cell.failure[e->in_next] = encode_apart(e, cell.lazy, frame, &cell.value[e->in_next]);
    e->cells.items[frame.first + expr->index] = cell;
  }
  sym_fail(e->syms, cell.failure[e->in_next]);
  return cell.value[e->in_next];
}

const Expr *encoder_descend(Encoder *e, Smt guard, const Expr *expr, SymFrame *frame) {
  if (expr->op == OP_LET) {
    e->cells.items[frame->first + expr->index] = (SymCell){.lazy = expr->operands[0]};
    return expr->operands[1];
  }
  bool is_call = expr->op == OP_CALL;
  SymFrame callee = is_call ? encoder_frame(e, expr->function) : *frame;
  for (uint32_t i = 0; i < expr->count - !is_call; i++) {
    const Sym *argument = encode_under(e, guard, expr->operands[i], *frame);
    encoder_bind(e, callee, is_call ? i : expr_last(expr)->index + i, argument);
  }
  *frame = callee;
  return is_call ? expr->function->body : lambda_body(expr_last(expr));
}

// The same function of the same arguments, in the same states if it reads them.
static const void *call_key(Encoder *e, const Function *function, SymFrame frame) {
  Context *cx = e->model->arena->cx;
  bool reads = function->body->flags & (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL);
  e->key.count = 0;
  VEC_PUSH(cx, e->key, reads ? e->state : NULL);
  VEC_PUSH(cx, e->key, reads ? e->next_state : NULL);
  for (uint32_t i = 0; i < function->arity; i++)
    VEC_PUSH(cx, e->key, e->cells.items[frame.first + i].value[0]);
  return pool_intern(&e->syms->pool, e->key.items, e->key.count * sizeof *e->key.items);
}

static const Sym *encode_call(Encoder *e, const Expr *call, SymFrame frame) {
  const Function *function = call->function;
  const Expr *body = encoder_descend(e, SMT_TRUE, call, &frame);
  const void *key = call_key(e, function, frame);
  SymCell *known = table_get(&e->calls, function, key);
  if (!known) {
    known = NEW(e->model->arena, SymCell);
    bool is_constant = function->arity == 0 && !(body->flags & ~(EXPR_MAY_FAIL | EXPR_ORDERED));
    if (!is_constant || !encode_constant(e, function, &known->value[0]))
      known->failure[0] = encode_apart(e, body, frame, &known->value[0]);
    table_put(e->model->arena, &e->calls, function, key, known);
  }
  e->cells.count = frame.first;
  sym_fail(e->syms, known->failure[0]);
  return known->value[0];
}

const Expr *encoder_enter_arm(Encoder *e, const Expr *expr, const Sym *subject, uint32_t arm,
                              SymFrame frame, Smt *is_taken) {
  Syms *s = e->syms;
  const Expr *lambda = expr->operands[arm];
  if (expr->op == OP_IF) {
    *is_taken = arm == 1 ? sym_truth(subject) : smt_not(sym_truth(subject));
    return lambda;
  }
  subject = sym_open(s, subject);
  *is_taken = SMT_FALSE;
  for (const Part *part = subject->parts; part < subject->parts + subject->count; part++) {
    uint32_t first = 1;
    while (first < arm && expr->operands[first]->text &&
           runtime_attribute(e->plain->rt, expr->operands[first]) != part->key->word)
      first++;
    if (first < arm || (lambda->text && runtime_attribute(e->plain->rt, lambda) != part->key->word))
      continue;
    *is_taken = smt_or(s->smts, *is_taken, part->guard);
    encoder_bind(e, frame, lambda->index,
                 lambda->text ? part->value : sym_value(s, s->values->unit));
  }
  return lambda_body(lambda);
}

static const Sym *encode_branches(Encoder *e, const Expr *expr, SymFrame frame) {
  const Sym *subject = encode(e, expr->operands[0], frame);
  const Sym *value = NULL;
  for (uint32_t arm = expr->count - 1; arm > 0; arm--) {
    Smt is_taken = SMT_FALSE;
    const Expr *body = encoder_enter_arm(e, expr, subject, arm, frame, &is_taken);
    if (is_taken == SMT_FALSE) continue;
    const Sym *one = encode_under(e, is_taken, body, frame);
    e->syms->values->site = expr->span;
    value = value ? sym_merge(e->syms, is_taken, one, value) : one;
  }
  return value;
}

// In terms of `and`: the operands and the result of `or` are negated. Only `any` evaluates all.
static Smt encode_connective(Encoder *e, const Expr *expr, SymFrame frame) {
  Smt negated = expr->op != OP_AND && expr->op != OP_ALL;
  Smt undecided = SMT_TRUE;
  for (uint32_t i = 0; i < expr->count && (undecided != SMT_FALSE || expr->op == OP_ANY); i++) {
    Smt operand = sym_truth(
        encode_under(e, expr->op == OP_ANY ? SMT_TRUE : undecided, expr->operands[i], frame));
    bool is_premise = expr->op == OP_IMPLIES && i == 0;
    if (is_premise && is_watched(e, expr)) sym_fail(e->syms, operand);
    undecided = smt_and(e->syms->smts, undecided, is_premise ? operand : operand ^ negated);
  }
  return undecided ^ negated;
}

static const Sym *encode_next(Encoder *e, const Expr *expr, SymFrame frame) {
  SymState state = e->state;
  e->state = e->next_state;
  e->next_state = NULL;
  e->in_next = true;
  const Sym *value = encode(e, expr, frame);
  e->next_state = e->state;
  e->state = state;
  e->in_next = false;
  return value;
}

// The operators that relate a state to the next one.
static const Sym *encode_step(Encoder *e, const Expr *expr, SymFrame frame) {
  Syms *s = e->syms;
  if (!e->next_state) builtin_refuse(e->plain->rt, expr);
  if (expr->op == OP_NEXT) return encode_next(e, expr->operands[0], frame);
  const Sym *now = encode(e, expr_last(expr), frame);
  if (expr->op == OP_ASSIGN) return sym_bool(s, sym_equal(s, now, e->next_state[expr->index]));
  Smt changes = smt_not(sym_equal(s, now, encode_next(e, expr_last(expr), frame)));
  Smt acts = sym_truth(encode_under(e, changes, expr->operands[0], frame));
  return sym_bool(s, (expr->op == OP_OR_KEEP ? smt_implies : smt_and)(s->smts, changes, acts));
}

// NULL if it certainly fails.
static const Sym *encode_node(Encoder *e, const Expr *expr, SymFrame frame) {
  Syms *s = e->syms;
  switch (expr->op) {
    STRICT_OPERATORS(OP_CASE)
    return encode_builtin(e, expr, frame);
    LAMBDA_OPERATORS(OP_CASE)
    return encode_loop(e, expr, frame);
  case OP_BOOL:
  case OP_VALUE:
  case OP_INT:
  case OP_STR: return sym_value(s, runtime_attribute(e->plain->rt, expr));
  case OP_VARIABLE: return e->state && expr->index != NO_VARIABLE ? e->state[expr->index] : NULL;
  case OP_UNSET: return NULL;
  case OP_LOCAL: return encode_local(e, expr, frame);
  case OP_CALL: return encode_call(e, expr, frame);
  case OP_APPLY:
  case OP_LET: {
    const Expr *body = encoder_descend(e, SMT_TRUE, expr, &frame);
    return encode(e, body, frame);
  }
  case OP_IF:
  case OP_MATCH: return encode_branches(e, expr, frame);
  case OP_AND:
  case OP_ALL:
  case OP_OR:
  case OP_ANY:
  case OP_IMPLIES: return sym_bool(s, encode_connective(e, expr, frame));
  case OP_PICK:
  case OP_ENABLED: return sym_bool(s, encode_possibility(e, expr, frame));
  case OP_FAIL: return sym_bool(s, smt_not(sym_truth(encode(e, expr->operands[0], frame))));
  case OP_ASSIGN:
  case OP_NEXT:
  case OP_OR_KEEP:
  case OP_MUST_CHANGE: return encode_step(e, expr, frame);
  case OP_DEBUG:
    if (expr->count == 2) encode(e, expr->operands[0], frame);
    return encode(e, expr_last(expr), frame);
  case OP_PENDING:
  case OP_IS_ASSIGNED:
  case OP_DEFER:
  case OP_FIX:
  case OP_RECUR: sym_refuse(s, "an untyped operator");
  case OP_GENERATE:
  case OP_LAMBDA:
  case OP_THEN:
  case OP_REPS:
  case OP_EXPECT:
  case OP_ALWAYS:
  case OP_EVENTUALLY:
  case OP_LEADS_TO:
  case OP_WEAK_FAIR:
  case OP_STRONG_FAIR: break;
  }
  s->values->site = expr->span;
  sym_refuse(s, "this operator, which belongs in a test or a temporal property");
}

const Sym *encode(Encoder *e, const Expr *expr, SymFrame frame) {
  sym_tick(e->syms);
  const Sym *value = encode_node(e, expr, frame);
  if (value) return value;
  e->syms->failure = SMT_TRUE;
  return encoder_placeholder(e, expr->type);
}

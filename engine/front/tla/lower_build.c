// Makes the model's expressions. Each gets what is known of its type, which saves checks at run
// time.
#include "front/tla/lowering.h"

const Expr *tla_node(Lowering *l, Expr node, const Expr *const *operands, uint32_t count) {
  node.operands = operands;
  node.count = count;
  return model_node(l->model, node, 0);
}

const Expr *tla_copy(Lowering *l, const Expr *leaf, Span span) {
  Expr copy = *leaf;
  copy.span = span;
  return model_node(l->model, copy, copy.flags);
}

const Expr *tla_truth(Lowering *l, bool truth, Span span) {
  return tla_node(l, (Expr){.op = OP_BOOL, .index = truth, .span = span, .type = l->boolean}, NULL,
                  0);
}

const Expr *tla_number(Lowering *l, uint32_t number, Span span) {
  const char *digits = arena_format(l->arena, "%u", number);
  return tla_node(l, (Expr){.op = OP_INT, .text = digits, .span = span, .type = l->integer}, NULL,
                  0);
}

const Expr *tla_quoted(Lowering *l, const char *text, Span span) {
  return tla_node(l, (Expr){.op = OP_STR, .text = text, .span = span, .type = l->string}, NULL, 0);
}

const Expr *tla_raise(Lowering *l, Problem problem, Span span, const Expr *value) {
  return tla_node(l, (Expr){.op = OP_RAISE, .index = problem, .span = span, .type = l->any}, &value,
                  value != NULL);
}

const Type *tla_set_type(Lowering *l, const Type *member) {
  // Sets of sets could nest as deep as definitions do.
  if (member->count > 0) member = l->any;
  return type_make(&l->model->types, TYPE_SET, NULL, &(TypePart){NULL, member}, 1);
}

const Type *tla_member_type(const Lowering *l, const Expr *set) {
  return set->type->kind == TYPE_SET ? type_part(set->type, 0) : l->any;
}

const Type *tla_join_types(const Lowering *l, const Type *a, const Type *b) {
  return a == b ? a : l->any;
}

static bool is_known_as(const Type *type, Sort sort) {
  switch (type->kind) {
  case TYPE_BOOL: return sort == SORT_BOOL;
  case TYPE_INT: return sort == SORT_INT;
  case TYPE_STR: return sort == SORT_STRING || sort == SORT_SEQUENCE;
  case TYPE_SET: return sort == SORT_SET;
  case TYPE_LIST: return sort == SORT_LIST || sort == SORT_SEQUENCE || sort == SORT_FUNCTION;
  case TYPE_RECORD: return sort == SORT_FUNCTION;
  default: return false;
  }
}

const Expr *tla_cast(Lowering *l, const Expr *value, Sort sort) {
  if (is_known_as(value->type, sort)) return value;
  const Type *types[] = {[SORT_BOOL] = l->boolean,  [SORT_INT] = l->integer,
                         [SORT_STRING] = l->string, [SORT_SET] = tla_set_type(l, l->any),
                         [SORT_LIST] = l->list,     [SORT_SEQUENCE] = l->any,
                         [SORT_FUNCTION] = l->any};
  Expr node = {.op = OP_CAST, .index = sort, .span = value->span, .type = types[sort]};
  if (value->op != OP_RAISE) return tla_node(l, node, &value, 1);
  Expr typed = *value;
  typed.type = node.type;
  return tla_node(l, typed, value->operands, value->count);
}

const Expr *tla_is(Lowering *l, const Expr *value, Sort sort) {
  return tla_node(l, (Expr){.op = OP_IS, .index = sort, .span = value->span, .type = l->boolean},
                  &value, 1);
}

const Expr *tla_equal(Lowering *l, Op op, const Expr *a, const Expr *b, Span span) {
  bool are_alike = a->type->kind == b->type->kind && a->type != l->any;
  bool is_safe = are_alike || a->op == OP_VARIANT || b->op == OP_VARIANT;
  Expr node = {.op = op, .index = is_safe ? 0 : EQUALITY_CHECKED, .span = span, .type = l->boolean};
  return tla_node(l, node, (const Expr *[]){a, b}, 2);
}

const Expr *tla_if(Lowering *l, const Expr *test, const Expr *then, const Expr *other, Span span) {
  const Type *type = other->op == OP_RAISE  ? then->type
                     : then->op == OP_RAISE ? other->type
                                            : tla_join_types(l, then->type, other->type);
  return tla_make(l, OP_IF, span, type, test, then, other);
}

const Expr *tla_junction(Lowering *l, Op op, const Expr *const *parts, uint32_t count, Span span) {
  if (count == 0) return tla_truth(l, op == OP_AND, span);
  if (count == 1) return parts[0];
  Exprs flat = {0};
  bool assigns = false;
  for (uint32_t i = 0; i < count; i++) {
    assigns |= (parts[i]->flags & EXPR_ASSIGNS) != 0;
    bool is_nested = op == OP_AND && (parts[i]->op == OP_AND || parts[i]->op == OP_ALL);
    for (uint32_t j = 0; j < (is_nested ? parts[i]->count : 1); j++)
      VEC_PUSH(l->arena->cx, flat, is_nested ? parts[i]->operands[j] : parts[i]);
  }
  if (assigns) op = op == OP_AND ? OP_ALL : OP_ANY;
  const Expr *junction =
      tla_node(l, (Expr){.op = op, .span = span, .type = l->boolean}, flat.items, flat.count);
  VEC_FREE(l->arena->cx, flat);
  return junction;
}

static Expr new_local(Lowering *l, const char *name, const Type *type, Span span) {
  ARENA_PUSH(l->arena, l->function->locals,
             (Local){pool_string(l->model->types.pool, name ? name : "#"), type});
  return (Expr){.op = OP_LOCAL, .index = l->function->locals.count - 1, .span = span, .type = type};
}

const Expr *tla_local(Lowering *l, const char *name, const Type *type, Span span) {
  return model_node(l->model, new_local(l, name, type, span), 0);
}

const Expr *tla_lambda_of(Lowering *l, uint32_t first, uint32_t arity, const Expr *body) {
  Expr node = {
      .op = OP_LAMBDA, .index = first, .arity = arity, .span = body->span, .type = body->type};
  return tla_node(l, node, &body, 1);
}

const Expr *tla_loop(Lowering *l, Op op, const Expr *collection, const Expr *member,
                     const Expr *body, Span span) {
  Expr node = {.op = op, .span = span, .type = l->boolean};
  if (op == OP_EXISTS && body->flags & EXPR_ASSIGNS) {
    node.op = OP_PICK;
    node.text = l->function->locals.items[member->index].name;
  } else if (op == OP_EXISTS || op == OP_FORALL) {
    node.index = QUANTIFIER_STOPS;
  } else if (op == OP_FILTER || op == OP_SELECT) {
    node.type = collection->type;
  } else {
    node.type = op == OP_MAP ? tla_set_type(l, body->type) : op == OP_FIND ? member->type : l->any;
  }
  return tla_node(l, node, (const Expr *[]){collection, tla_lambda_of(l, member->index, 1, body)},
                  2);
}

Sharing tla_sharing(const Lowering *l) {
  return (Sharing){.epoch = l->epoch, .recursions = l->recursions};
}

static bool is_cheap(const Expr *value) {
  if (value->op == OP_CAST) return is_cheap(value->operands[0]);
  return op_is(value->op, CLASS_LEAF) || value->op == OP_VARIANT ||
         (value->op == OP_CALL && value->count == 0 && !(value->flags & EXPR_PENDING));
}

const Expr *tla_share(Lowering *l, Sharing *sharing, const char *name, const Expr *value) {
  if (is_cheap(value)) return value;
  Expr local = new_local(l, name, value->type, value->span);
  local.depth = value->depth + 1;
  ARENA_PUSH(l->arena, sharing->lets, (Let){local.index, value});
  return model_node(l->model, local, value->flags);
}

// A let is listed once its value is lowered, and so after those that it uses.
const Expr *tla_with_lets(Lowering *l, const Sharing *sharing, const Expr *body) {
  for (uint32_t i = sharing->lets.count; i-- > 0;) {
    Let let = sharing->lets.items[i];
    Expr node = {.op = OP_LET, .index = let.local, .span = body->span, .type = body->type};
    body = tla_node(l, node, (const Expr *[]){let.value, body}, 2);
  }
  return body;
}

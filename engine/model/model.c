// Adds expressions to a model, and works out their flags and depth.
#include "model/model.h"

#include "base/limits.h"
#include "model/fold.h"

// Whether an action may stand as this operand and still be run as one.
static bool takes_action(const Expr *node, uint32_t operand) {
  switch (node->op) {
  case OP_IF:
  case OP_MATCH:
  case OP_LET:
  case OP_PICK:
  case OP_REPS: return operand > 0;
  case OP_FIX:
  case OP_APPLY: return operand == node->count - 1;
  case OP_EXPECT: return operand == 0;
  case OP_LAMBDA:
  case OP_ALL:
  case OP_ANY:
  case OP_THEN:
  case OP_FAIL:
  case OP_ENABLED: return true;
  default: return false;
  }
}

static uint8_t infer_flags(const Expr *node) {
  uint8_t flags = op_has(node->op, MAY_FAIL) || op_has(node->op, LISTS_SET) ? EXPR_MAY_FAIL : 0;
  for (uint32_t i = 0; i < node->count; i++) {
    uint8_t operand = node->operands[i]->flags;
    // Anywhere else, an action is a condition on a step of a behaviour.
    if (operand & EXPR_ASSIGNS && !takes_action(node, i)) {
      operand = (operand & ~EXPR_ASSIGNS) | EXPR_TEMPORAL;
    }
    flags |= operand;
  }
  if (op_is(node->op, CLASS_TEMPORAL))
    return flags | EXPR_TEMPORAL | (op_has(node->op, LASTS) ? EXPR_LASTS : 0);
  switch (node->op) {
  case OP_VARIABLE: return flags | EXPR_READS;
  case OP_PENDING:
  case OP_IS_ASSIGNED: return flags | EXPR_READS | EXPR_PENDING;
  case OP_ASSIGN: return flags | EXPR_ASSIGNS;
  case OP_CALL: return flags | node->function->body->flags;
  case OP_ENABLED: return flags & ~(EXPR_ASSIGNS | EXPR_PENDING);
  case OP_THEN:
  case OP_REPS:
  case OP_EXPECT:
  case OP_FAIL: return flags & EXPR_ASSIGNS ? flags | EXPR_SEQUENCES : flags;
  default: return flags;
  }
}

static uint32_t infer_depth(const Expr *node) {
  uint32_t deepest = node->op == OP_CALL ? node->function->body->depth : 0;
  uint32_t chained = 0;
  for (uint32_t i = 0; i < node->count; i++) {
    const Expr *operand = node->operands[i];
    deepest = MAX(deepest, operand->depth);
    // The rest of an `all` runs inside the choices made by its earlier actions.
    if (node->op == OP_ALL && operand->flags & EXPR_ASSIGNS && operand->op != OP_ASSIGN) {
      chained += 2;
    }
  }
  return deepest + chained + (node->op != OP_LAMBDA);
}

// What every engine relies on: no operator is ever a value.
static bool has_lambdas_in_place(const Expr *node) {
  bool ends_in_one = op_has(node->op, TAKES_LAMBDA) || node->op == OP_PICK || node->op == OP_APPLY;
  for (uint32_t i = 0; i < node->count; i++) {
    bool is_due = node->op == OP_MATCH ? i > 0 : ends_in_one && i == node->count - 1;
    if ((node->operands[i]->op == OP_LAMBDA) != is_due) return false;
  }
  return true;
}

Expr *model_node(Model *model, Expr node, uint8_t inherited) {
  context_tick(model->arena->cx);
  // A function gets its body before it is called, so none is recursive.
  assert(node.op != OP_CALL || (node.function->body && node.count == node.function->arity));
  ASSERT_IN_TESTS(has_lambdas_in_place(&node));
  node.flags = infer_flags(&node) | inherited;
  node.depth = MAX(node.depth, infer_depth(&node));
  if (node.depth > LIMIT_DEPTH) {
    report_error(model->sources, "LIMIT", node.span,
                 "this expression, with the definitions it uses, nests more than %d levels deep",
                 LIMIT_DEPTH)
        ->hint = "replace a long chain by a fold or a map look-up";
    report_stop(model->sources);
  }
  if (node.op == OP_FOLD) node.index = fold_shape(model->arena->cx, &node);
  if (expr_leaves_order(&node)) node.flags |= EXPR_ORDERED;
  node.id = model->node_count;
  if (++model->node_count > LIMIT_MODEL_NODES) {
    report_error(model->sources, "LIMIT", node.span,
                 "expanding the spec's operators gives more than %d expressions", LIMIT_MODEL_NODES)
        ->hint = "operators that take operators, and local ones, are expanded at each use";
    report_stop(model->sources);
  }
  node.operands = arena_copy(model->arena, node.operands, node.count, sizeof(Expr *));
  return arena_copy(model->arena, &node, 1, sizeof node);
}

Function *model_function(Model *model) {
  Function *function = NEW(model->arena, Function);
  function->id = model->functions.count;
  ARENA_PUSH(model->arena, model->functions, function);
  return function;
}

const Expr *expr_blame(const Expr *expr, uint8_t flag) {
  for (uint32_t i = 0; i < expr->count; i++) {
    if (expr->operands[i]->flags & flag) return expr_blame(expr->operands[i], flag);
  }
  bool in_callee = expr->op == OP_CALL && expr->function->body->flags & flag;
  return in_callee ? expr_blame(expr->function->body, flag) : expr;
}

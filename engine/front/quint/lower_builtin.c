// Calls of builtins. Most map straight to an operator; labels and positions become attributes.
#include "front/quint/builtins.h"
#include "front/quint/lower.h"

#include <stdlib.h>
#include <string.h>

static const char *literal(const Call *call, uint32_t i) { return call->args[i].ast->name.text; }

// Which arguments are labels, positions or targets rather than operands.
static bool is_attribute(Op op, uint32_t i) {
  switch (op) {
  case OP_FIELD:
  case OP_WITH:
  case OP_ITEM: return i == 1;
  case OP_VARIANT:
  case OP_GENERATE: return i == 0;
  case OP_RECORD: return i % 2 == 0;
  case OP_MATCH: return i % 2 == 1;
  default: return false;
  }
}

static void set_attributes(Lowering *l, Expr *node, const Call *call) {
  if (node->op == OP_FIELD || node->op == OP_WITH) {
    node->text = literal(call, 1);
    node->index = type_find(node->operands[0]->type, node->text);
  } else if (node->op == OP_ITEM) {
    node->index = (uint32_t)strtoul(literal(call, 1), NULL, 0) - 1;
  } else if (node->op == OP_VARIANT) {
    node->text = literal(call, 0);
  } else if (node->op == OP_RECORD) {
    const char **labels = NEW_ARRAY(l->spec->arena, const char *, node->count);
    for (uint32_t i = 0; i < node->count; i++) labels[i] = literal(call, 2 * i);
    node->labels = labels;
  }
}

static bool takes_lambda(Op op, uint32_t i, uint32_t count) {
  return op == OP_MATCH ? i > 0 : i == count - 1 && op_has(op, TAKES_LAMBDA);
}

const Expr *lower_builtin(Lowering *l, const Builtin *builtin, Call call) {
  Op op = builtin->op;
  if (op == OP_ASSIGN) {
    const Ast *target = call.args[0].ast;
    if (!target || !target->ref.decl || target->ref.decl->kind != DECL_VAR) {
      lower_refuse(l, call.span, "only a state variable can be assigned", "write `x' = value`");
    }
    Ref variable = {target->ref.decl,
                    path_join(l->spec, call.args[0].scope->path, target->ref.path)};
    return lower_assignment(l, variable, lower_value(l, &call.args[1]), call.span);
  }
  const Expr **operands = NEW_ARRAY(l->spec->arena, const Expr *, call.count);
  Expr node = {.op = op, .span = call.span, .type = call.type, .operands = operands};
  for (uint32_t i = 0; i < call.count; i++) {
    if (is_attribute(op, i)) continue;
    const char *tag = op == OP_MATCH && i > 0 && strcmp(literal(&call, i - 1), "_") != 0
                          ? literal(&call, i - 1)
                          : NULL;
    operands[node.count++] = takes_lambda(op, i, call.count) ? lower_lambda(l, &call.args[i], tag)
                                                             : lower_value(l, &call.args[i]);
  }
  set_attributes(l, &node, &call);
  return model_node(l->model, node, 0);
}

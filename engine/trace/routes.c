// Closes the branches that cannot lead to an action, and notes what the rest read.
#include "trace/routes.h"

#include "base/edition.h"

#include <string.h>

typedef enum { ENTERED_UNKNOWN, ENTERED_NEVER, ENTERED_MAYBE } Entered;

typedef struct {
  const Model *model;
  const char *label;
  Routes *routes;
  uint8_t *entered;    // by expression
  bool *is_visited;    // by function, in the pass at hand
  VariableSet *reads;  // by function
  bool *has_reads;     // likewise
  VariableSet pending; // whose next values are asked for
  bool is_tangled;     // one step may enter the action twice, so no branch has to
} Finder;

bool call_is_named(const Expr *expr, const char *label) {
  return expr->definition &&
         (strcmp(label, expr->definition->name) == 0 ||
          (expr->op == OP_CALL && expr->text && strcmp(label, expr->text) == 0));
}

static bool may_enter(Finder *f, const Expr *expr) {
  if (!(expr->flags & EXPR_ASSIGNS)) return false;
  if (f->entered[expr->id]) return f->entered[expr->id] == ENTERED_MAYBE;
  uint32_t ways = expr->op == OP_CALL && may_enter(f, expr->function->body);
  for (uint32_t i = 0; i < expr->count; i++) ways += may_enter(f, expr->operands[i]);
  bool is_named = call_is_named(expr, f->label);
  bool takes_one = expr->op == OP_ANY || expr->op == OP_IF || expr->op == OP_MATCH;
  f->is_tangled |= (ways + is_named > 1 && !takes_one) || op_is(expr->op, CLASS_RECURSION) ||
                   op_is(expr->op, CLASS_RUN);
  f->entered[expr->id] = is_named || ways > 0 ? ENTERED_MAYBE : ENTERED_NEVER;
  return is_named || ways > 0;
}

static bool is_local(const Expr *expr, uint32_t local) {
  return expr->op == OP_LOCAL && expr->index == local;
}

// Whether each way from `expr` to the action passes the local as one and the same parameter.
static bool passes_on(Finder *f, const Expr *expr, uint32_t local, Parameter *parameter) {
  context_tick(f->model->arena->cx);
  if (!may_enter(f, expr)) return true;
  bool is_named = call_is_named(expr, f->label);
  if (expr->op != OP_CALL) {
    bool passes = !is_named;
    for (uint32_t i = 0; i < expr->count && passes; i++)
      passes = passes_on(f, expr->operands[i], local, parameter);
    return passes;
  }
  uint32_t at = 0;
  while (at < expr->count && !is_local(expr->operands[at], local)) at++;
  if (at == expr->count) return false;
  if (!is_named) return passes_on(f, expr->function->body, at, parameter);
  const char *name = expr->function->locals.items[at].name;
  if (!parameter->name) *parameter = (Parameter){name, at};
  return parameter->position == at && strcmp(parameter->name, name) == 0;
}

static bool visit(Finder *f, const Function *function) {
  bool is_new = !f->is_visited[function->id];
  f->is_visited[function->id] = true;
  return is_new;
}

static void narrow(Finder *f, const Expr *expr) {
  Arena *arena = f->model->arena;
  if (!may_enter(f, expr) || call_is_named(expr, f->label)) return;
  Parameter parameter = {0};
  if (expr->op == OP_PICK && passes_on(f, expr_last(expr), expr_last(expr)->index, &parameter))
    table_put(arena, &f->routes->parameters, expr, NULL,
              arena_copy(arena, &parameter, 1, sizeof parameter));
  if (expr->op == OP_CALL && visit(f, expr->function)) narrow(f, expr->function->body);
  for (uint32_t i = 0; i < expr->count; i++) {
    if (expr->op == OP_ANY && !may_enter(f, expr->operands[i]))
      table_put(arena, &f->routes->closed, expr, expr->operands[i], f->routes);
    narrow(f, expr->operands[i]);
  }
}

static VariableSet variable_bit(const Finder *f, const Expr *expr) {
  return expr->index < f->model->variables.count ? (VariableSet)1 << expr->index : 0;
}

// What a local stands for is counted where it is bound.
static VariableSet reads_of(Finder *f, const Expr *expr) {
  if (expr->op == OP_VARIABLE) return variable_bit(f, expr);
  if (expr->op == OP_PENDING || expr->op == OP_IS_ASSIGNED) f->pending |= variable_bit(f, expr);
  VariableSet reads = 0;
  for (uint32_t i = 0; i < expr->count; i++) reads |= reads_of(f, expr->operands[i]);
  if (expr->op != OP_CALL) return reads;
  uint32_t id = expr->function->id;
  if (!f->has_reads[id]) f->reads[id] = reads_of(f, expr->function->body);
  f->has_reads[id] = true;
  return reads | f->reads[id];
}

static void note_guard(Finder *f, const Expr *guard) {
  Arena *arena = f->model->arena;
  VariableSet reads = reads_of(f, guard);
  f->routes->guarded |= reads;
  table_put(arena, &f->routes->guards, guard, NULL, arena_copy(arena, &reads, 1, sizeof reads));
}

static void note_reads(Finder *f, const Expr *expr) {
  Routes *routes = f->routes;
  if (!(expr->flags & EXPR_ASSIGNS)) {
    routes->steering |= reads_of(f, expr);
  } else if (expr->op == OP_ASSIGN) {
    if (variable_bit(f, expr)) routes->sources[expr->index] |= reads_of(f, expr->operands[0]);
  } else {
    if (expr->op == OP_CALL && visit(f, expr->function)) note_reads(f, expr->function->body);
    for (uint32_t i = 0; i < expr->count; i++) {
      const Expr *operand = expr->operands[i];
      if (expr->op == OP_ANY && !routes_open(routes, expr, operand)) continue;
      bool is_guard =
          (expr->op == OP_ALL || expr->op == OP_ANY) && !(operand->flags & EXPR_ASSIGNS);
      (is_guard ? note_guard : note_reads)(f, operand);
    }
  }
}

const Routes *routes_find(const Model *model, const Entry *action, const char *label) {
  Routes *routes = NEW(model->arena, Routes);
  if (!IS_FULL_EDITION) return routes;
  Arena scratch = {.cx = model->arena->cx};
  const Expr *body = action->function->body;
  Finder f = {.model = model,
              .label = label,
              .routes = routes,
              .entered = NEW_ARRAY(&scratch, uint8_t, model->node_count),
              .is_visited = NEW_ARRAY(&scratch, bool, model->functions.count),
              .reads = NEW_ARRAY(&scratch, VariableSet, model->functions.count),
              .has_reads = NEW_ARRAY(&scratch, bool, model->functions.count)};
  routes->is_narrowed =
      label && strcmp(label, action->name) != 0 && may_enter(&f, body) && !f.is_tangled;
  if (routes->is_narrowed) narrow(&f, body);
  if (model->variables.count <= MOST_IN_VARIABLE_SET) {
    routes->sources = NEW_ARRAY(model->arena, VariableSet, model->variables.count);
    f.is_visited = NEW_ARRAY(&scratch, bool, model->functions.count);
    note_reads(&f, body);
    for (uint32_t i = 0; i < model->variables.count; i++) {
      // The later actions of a script read what the earlier ones have assigned.
      if (f.pending >> i & 1 || body->flags & EXPR_SEQUENCES)
        routes->steering |= (VariableSet)1 << i | routes->sources[i];
    }
  }
  arena_free(&scratch);
  return routes;
}

VariableSet routes_needs(const Routes *routes, VariableSet wanted) {
  VariableSet needs = routes->guarded | routes->steering;
  for (; wanted; wanted &= wanted - 1) needs |= routes->sources[__builtin_ctzll(wanted)];
  return needs;
}

bool routes_go_beyond(const Routes *routes, const Expr *expr, VariableSet variables) {
  if (expr->op == OP_ASSIGN)
    return expr->index >= MOST_IN_VARIABLE_SET || !(variables >> expr->index & 1);
  const VariableSet *reads = table_get(&routes->guards, expr, NULL);
  return reads && *reads & ~variables;
}

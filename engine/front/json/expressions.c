// The Quint expressions that flags give for a JSON spec.
#include "front/json/spec.h"

#include "front/quint/quint.h"

#include <string.h>

const Model *json_spec_lower_expressions(const JsonSpec *spec, const Selection *selection) {
  const char *text = json_spec_convert(spec).text;
  Quint *quint = quint_new(spec->sources, "<converted>");
  quint_give_file(quint, text, strlen(text));
  quint_analyse(quint);
  report_stop_on_errors(spec->sources);
  // With the usual `init` among them, the variables are all there, in the order of the fields.
  Selection whole = *selection;
  whole.main = NULL;
  whole.needs_machine = true;
  whole.declared_invariants = false;
  const Model *model = quint_lower(quint, &whole);
  if (model->variables.count == spec->fields.count) return model;
  report_error(spec->sources, "USAGE", NO_SPAN, "--init and --step leave out some field")->hint =
      "each must give every field a value";
  report_stop(spec->sources);
}

static const Definition *import_definition(Importer *importer, const Definition *definition) {
  Model *model = importer->model;
  Definition *copy = table_get(&importer->definitions, definition, NULL);
  if (copy) return copy;
  copy = arena_copy(model->arena, definition, 1, sizeof *definition);
  copy->id = model->definitions.count;
  ARENA_PUSH(model->arena, model->definitions, copy);
  table_put(model->arena, &importer->definitions, definition, NULL, copy);
  return copy;
}

// An expression can call nothing but the converted module's definitions, and each of those stands
// for a function that the model has already.
static const Expr *import_expr(Importer *importer, const Expr *expr) {
  Model *model = importer->model;
  Expr node = *expr;
  if (expr->op == OP_CALL) {
    node = *(const Expr *)table_get(&importer->calls, expr->definition->name, NULL);
    node.span = expr->span;
    return model_node(model, node, 0);
  }
  const Expr **operands = NEW_ARRAY(model->arena, const Expr *, expr->count);
  for (uint32_t i = 0; i < expr->count; i++) operands[i] = import_expr(importer, expr->operands[i]);
  node.operands = operands;
  if (expr->definition) node.definition = import_definition(importer, expr->definition);
  if (expr->op == OP_VARIABLE || expr->op == OP_ASSIGN)
    node.text = model->variables.items[expr->index].name;
  return model_node(model, node, expr->op == OP_LOCAL ? expr->flags : 0);
}

Entry json_spec_import(Importer *importer, Entry entry) {
  Function *function = model_function(importer->model);
  const Expr *body = function->body = import_expr(importer, entry.function->body);
  function->locals = entry.function->locals;
  entry.function = function;
  entry.span = body->op == OP_CALL ? body->definition->name_span : body->span;
  return entry;
}

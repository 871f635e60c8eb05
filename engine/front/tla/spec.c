// Makes nodes and symbols, and keeps the passes within their limits.
#include "front/tla/spec.h"

#include "base/limits.h"

#include <string.h>

TlaNode *tla_node_new(TlaSpec *spec, TlaKind kind, Span span) {
  TlaNode *node = &NEW(spec->arena, ParsedNode)->node;
  node->kind = kind;
  node->span = span;
  return node;
}

TlaNode *tla_node_of(TlaSpec *spec, TlaKind kind, Span span, TlaNode *first, TlaNode *second) {
  TlaNode *node = tla_node_new(spec, kind, span);
  ARENA_PUSH(spec->arena, node->items, first);
  if (second) ARENA_PUSH(spec->arena, node->items, second);
  return node;
}

TlaNode *tla_node_naming(TlaSpec *spec, TlaName name) {
  TlaNode *node = tla_node_new(spec, TLA_USE, name.span);
  TlaSelector *selector = NEW(spec->arena, TlaSelector);
  selector->name = name;
  parsed_node(node)->selectors = (TlaSelectors){selector, 1, 1};
  return node;
}

TlaNode *tla_node_using(TlaSpec *spec, TlaSymbol *symbol, Span span) {
  TlaNode *node = tla_node_new(spec, TLA_USE, span);
  node->symbol = symbol;
  return node;
}

void tla_make_model_value(TlaSpec *spec, TlaNode *node, const char *name) {
  *node = (TlaNode){.kind = TLA_MODEL_VALUE, .span = node->span, .text = name};
  table_put(spec->arena, &spec->model_values, name, NULL, node);
  ARENA_PUSH(spec->arena, spec->configured, name);
}

TlaSymbol *tla_symbol_new(TlaSpec *spec, TlaSymbolKind kind, TlaName name,
                          const TlaModule *module) {
  TlaSymbol *symbol = &NEW(spec->arena, ParsedSymbol)->symbol;
  *symbol = (TlaSymbol){
      .kind = kind, .name = name.text, .name_span = name.span, .span = name.span, .module = module};
  return symbol;
}

TlaNode *tla_lambda_new(TlaSpec *spec, uint32_t arity, Span span, const TlaModule *module) {
  TlaNode *node = tla_node_new(spec, TLA_LAMBDA, span);
  node->symbol = tla_symbol_new(spec, SYMBOL_DEFINITION, (TlaName){NULL, span}, module);
  node->symbol->is_nested = true;
  node->symbol->arity = arity;
  for (uint32_t i = 0; i < arity; i++) {
    const char *name = pool_string(&spec->names, arena_format(spec->arena, "p%u", (unsigned)i + 1));
    TlaSymbol *parameter = tla_symbol_new(spec, SYMBOL_BOUND, (TlaName){name, span}, module);
    ARENA_PUSH(spec->arena, node->symbol->parameters, parameter);
  }
  return node;
}

void tla_symbols_append(TlaSpec *spec, TlaSymbols *to, TlaSymbols more) {
  spec->work += more.count;
  for (uint32_t i = 0; i < more.count; i++) ARENA_PUSH(spec->arena, *to, more.items[i]);
}

const void *tla_route(TlaSpec *spec, const void *route, const TlaBinding *binding) {
  if (!route) return binding;
  if (!table_get(&spec->routes, route, binding))
    table_put(spec->arena, &spec->routes, route, binding, NEW(spec->arena, char));
  return table_get(&spec->routes, route, binding);
}

void tla_charge(TlaSpec *spec, uint32_t depth, Span span, const char *what) {
  context_tick(spec->arena->cx);
  if (depth > LIMIT_DEPTH) {
    report_error(spec->sources, "LIMIT", span, "%s nest more than %d levels deep here", what,
                 LIMIT_DEPTH)
        ->hint = "split this into smaller definitions";
    report_stop(spec->sources);
  }
  if (++spec->work > LIMIT_FRONT_END_WORK + spec->bytes * LIMIT_WORK_PER_BYTE) {
    report_error(spec->sources, "LIMIT", span, "%s grow too large to check here", what)->hint =
        "look for long chains of modules or definitions that each pass on all of the one before";
    report_stop(spec->sources);
  }
}

bool tla_may_go_on(const TlaSpec *spec) {
  const Diagnostics errors = spec->sources->errors;
  if (spec->arena->cx->fault.kind != FAULT_REPORTED) context_reraise(spec->arena->cx);
  return errors.count < LIMIT_ERRORS && strcmp(errors.items[errors.count - 1].code, "LIMIT") != 0;
}

unsigned tla_line_of(const TlaSpec *spec, Span span) {
  return sources_position(spec->sources, sources_origin(spec->sources, span).start).line;
}

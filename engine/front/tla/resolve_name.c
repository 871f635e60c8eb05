// Resolves one use of a name: through instances, with its arguments, and on into a subexpression.
#include "front/tla/operators.h"
#include "front/tla/scope.h"
#include "front/tla/subexpression.h"

#include <string.h>

typedef struct {
  TlaResolver *r;
  TlaNode *node;
  uint32_t arity; // that is wanted
  const TlaSelector *at, *end;
  TlaSymbols path;
  TlaNodes arguments;
  TlaSymbols open; // parameters for the arguments that an operator leaves out
  const void *route;
} Use;

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void leave_open(Use *u, uint32_t arity) {
  TlaSpec *spec = u->r->spec;
  const char *text = arena_format(spec->arena, "p%u", (unsigned)u->open.count + 1);
  TlaName name = {pool_string(&spec->names, text), u->node->span};
  TlaSymbol *parameter = tla_symbol_new(spec, SYMBOL_BOUND, name, &u->r->module->module);
  parameter->arity = arity;
  ARENA_PUSH(spec->arena, u->open, parameter);
  ARENA_PUSH(spec->arena, u->arguments, tla_node_using(spec, parameter, name.span));
}

static void refuse_count(Use *u, uint32_t count) {
  const TlaSelector *selector = u->at;
  uint32_t given = selector->arguments.count;
  const char *hint = count == 0   ? "a function takes its argument in square brackets, as in `f[x]`"
                     : given == 0 ? "give them in round brackets, as in `Op(x)`"
                                  : "give one for each parameter of its definition";
  tla_complain(u->r, "ARITY", selector->name.span, hint,
               "`%s` takes %u argument%s, but has %u here", selector->name.text, (unsigned)count,
               plural(count), (unsigned)given);
}

// Of the current selector. `parameters` is NULL if all of them are values.
static bool take_arguments(Use *u, TlaSymbol *const *parameters, uint32_t count) {
  TlaNodes given = u->at->arguments;
  bool is_open = u->arity > 0 && given.count == 0;
  if (given.count != count && !is_open) {
    refuse_count(u, count);
    return false;
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t arity = parameters ? parameters[i]->arity : 0;
    if (is_open) {
      leave_open(u, arity);
    } else {
      tla_resolve(u->r, given.items[i], arity);
      ARENA_PUSH(u->r->spec->arena, u->arguments, given.items[i]);
    }
  }
  return true;
}

static bool has_wanted_arity(Use *u) {
  const char *name = u->end[-1].name.text;
  if (u->open.count != u->arity) {
    tla_complain(u->r, "ARITY", u->node->span,
                 "name an operator without its arguments, or write a LAMBDA",
                 "an operator of %u argument%s is needed here, and `%s` leaves %u to give",
                 (unsigned)u->arity, plural(u->arity), name, (unsigned)u->open.count);
    return false;
  }
  for (uint32_t i = 0; i < u->open.count; i++) {
    if (u->open.items[i]->arity == 0 || u->r->passes_any_operator) continue;
    tla_complain(u->r, "ARITY", u->node->span, "write a LAMBDA that gives it that operator",
                 "`%s` takes an operator, and so cannot be passed as one", name);
    return false;
  }
  return true;
}

// Makes the node what was found, or a LAMBDA round that. Returns the node of what was found.
static TlaNode *complete(Use *u, TlaKind kind, TlaSymbol *symbol) {
  TlaSpec *spec = u->r->spec;
  TlaNode *node = u->node;
  if (!has_wanted_arity(u)) return NULL;
  if (symbol && symbol->arity == u->arity && u->arguments.count == u->arity) {
    u->arguments.count = 0;
  } else if (u->arity > 0) {
    TlaSymbol *lambda = tla_lambda_new(spec, 0, node->span, &u->r->module->module)->symbol;
    lambda->parameters = u->open;
    lambda->arity = u->arity;
    lambda->body = tla_node_new(spec, kind, node->span);
    *node = (TlaNode){.kind = TLA_LAMBDA, .span = node->span, .symbol = lambda};
    node = lambda->body;
  }
  *node = (TlaNode){kind, node->span, .items = u->arguments, .symbol = symbol, .path = u->path};
  return node;
}

static bool resolve_subexpression(Use *u, TlaSymbol *whole) {
  TlaResolver *r = u->r;
  if (!whole->body || parsed_symbol(whole)->progress != PROGRESS_DONE) {
    tla_complain(r, "NAME", u->at->name.span, "`!` follows an instance, or a finished definition",
                 "`%s` has no parts to name here", whole->name);
    return false;
  }
  TlaDescent descent = {.spec = r->spec, .node = whole->body};
  tla_symbols_append(r->spec, &descent.parameters, whole->parameters);
  while (++u->at < u->end) {
    uint32_t before = descent.parameters.count;
    tla_charge(r->spec, descent.lets.count, u->node->span, "expressions");
    if (!tla_descend_into(&descent, u->at, u->at + 1 == u->end)) {
      tla_complain(r, "NAME", u->at->name.span,
                   "name a label, or give an operand's number; `!(x)` enters a quantifier",
                   "`%s` has no such part", whole->name);
      return false;
    }
    uint32_t count = descent.parameters.count - before;
    if (!take_arguments(u, count > 0 ? descent.parameters.items + before : NULL, count))
      return false;
  }
  TlaSymbol *part = tla_descent_definition(&descent, whole, u->node->span);
  if (!part)
    tla_complain(r, "NAME", u->node->span, "select a part of it",
                 "this names an arm of a CASE or an operator, which has no value");
  return part && complete(u, TLA_USE, part);
}

static const TlaBinding *find_in_instance(Use *u, const TlaSymbol *instance) {
  TlaResolver *r = u->r;
  if (!instance->instantiated) return NULL;
  const ParsedModule *module = parsed_module(instance->instantiated);
  if (u->at + 1 == u->end || u->at[1].kind != SELECTOR_NAME) {
    tla_complain(r, "NAME", u->at->name.span,
                 arena_format(r->spec->arena, "write `%s!Name`", instance->name),
                 "`%s` is an instance, and has no value of its own", instance->name);
    return NULL;
  }
  TlaName name = (++u->at)->name;
  const TlaBinding *binding = table_get(&module->by_name, name.text, NULL);
  if (binding && !binding->is_local && !symbol_is_declared(binding->symbol)) return binding;
  if (module->is_incomplete || r->is_quiet) return NULL;
  Spelling spelling = {.word = name.text};
  for (uint32_t i = 0; i < module->bindings.count; i++)
    spelling_consider(&spelling, module->bindings.items[i]->name);
  const char *hint = !binding ? report_spelling(r->spec->sources, &spelling, "check its spelling")
                     : binding->is_local ? "it is LOCAL there"
                                         : "use what the INSTANCE puts in its place";
  tla_complain(r, "NAME", name.span, hint, "the module %s passes on no definition `%s`",
               module->module.name, name.text);
  return NULL;
}

static bool resolve_bound(Use *u, const TlaBinding *binding) {
  TlaResolver *r = u->r;
  for (; binding; binding = find_in_instance(u, binding->symbol)) {
    TlaSymbol *symbol = binding->symbol;
    tla_symbols_append(r->spec, &u->path, binding->path);
    tla_charge(r->spec, u->path.count, u->node->span, "instances");
    u->route = tla_route(r->spec, u->route, binding);
    TlaMention mention = {u->at->name.span, symbol, NULL, u->route, r->is_quiet};
    bool is_whole = symbol->kind != SYMBOL_INSTANCE && u->at + 1 == u->end;
    bool has_arguments = take_arguments(u, symbol->parameters.items, symbol->arity);
    if (has_arguments && is_whole) mention.use = complete(u, TLA_USE, symbol);
    tla_mention(r, mention);
    if (symbol->kind == SYMBOL_FUNCTION && parsed_symbol(symbol)->progress != PROGRESS_DONE)
      symbol->is_recursive = true;
    if (!has_arguments || is_whole) return mention.use != NULL;
    if (symbol->kind != SYMBOL_INSTANCE) return resolve_subexpression(u, symbol);
    ARENA_PUSH(r->spec->arena, u->path, symbol);
  }
  return false;
}

static bool resolve_unbound(Use *u) {
  TlaResolver *r = u->r;
  TlaName name = u->at->name;
  TlaKind kind = tla_built_in_kind(name.text);
  bool is_alone = u->at + 1 == u->end;
  if (kind != TLA_USE && is_alone) {
    const TlaOperator *op = tla_find_operator(name.text);
    return take_arguments(u, NULL, op ? operator_arity(op) : 0) && complete(u, kind, NULL);
  }
  bool is_model_value = r->makes_model_values
                            ? *name.text != '@'
                            : r->is_in_flag && table_get(&r->spec->model_values, name.text, NULL);
  if (is_model_value && is_alone && u->at->arguments.count + u->arity == 0) {
    tla_make_model_value(r->spec, u->node, name.text);
    return true;
  }
  tla_report_unknown(r, name);
  // Its arguments may have errors of their own, but there is no telling which are to be operators.
  for (uint32_t i = 0; i < u->at->arguments.count; i++) {
    TlaNode *argument = u->at->arguments.items[i];
    TlaSelectors selectors = parsed_node(argument)->selectors;
    bool may_be_operator = selectors.count > 0 && argument->items.count == 0 &&
                           selectors.items[selectors.count - 1].arguments.count == 0;
    if (argument->kind != TLA_LAMBDA && !may_be_operator) tla_resolve(r, argument, 0);
  }
  return false;
}

// Unless a module defines them, these three stand for the usual sets.
static const char *in_letters(TlaSpec *spec, const char *name) {
  static const char *const SETS[][2] = {{"ℕ", "Nat"}, {"ℤ", "Int"}, {"ℝ", "Real"}};
  for (size_t i = 0; i < COUNT_OF(SETS); i++) {
    if (strcmp(name, SETS[i][0]) == 0) return pool_string(&spec->names, SETS[i][1]);
  }
  return name;
}

void tla_resolve_use(TlaResolver *r, TlaNode *node, uint32_t arity) {
  TlaSelectors selectors = parsed_node(node)->selectors;
  if (node->items.count > 0) selectors.items[0].arguments = node->items;
  Use u = {r, node, arity, selectors.items, .end = selectors.items + selectors.count};
  const char *name = u.at->name.text;
  const TlaBinding *binding = tla_lookup(r, name);
  if (!binding) binding = tla_lookup(r, name = in_letters(r->spec, name));
  if (!binding && r->is_in_flag) binding = tla_lookup_standard(r, name);
  if (binding ? resolve_bound(&u, binding) : resolve_unbound(&u)) return;
  r->has_failed = true;
  *node = (TlaNode){.kind = TLA_PROOF_ONLY, .span = node->span};
}

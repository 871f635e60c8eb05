// As in TLC, `name <- other` replaces the name as the root module has it, and so leaves alone the
// same definition where it is reached as `I!name` or by LOCAL INSTANCE. `<- [M]` replaces it
// wherever it is used. Either way, the uses are pointed at a new symbol, which is the target.
#include "front/tla/overrides.h"

#include "front/tla/levels.h"
#include "front/tla/scope.h"

#include <string.h>

typedef struct Target Target;
struct Target {
  TlaSymbol *symbol;               // as it was defined or declared
  TlaSymbols path;                 // by which it was reached
  TlaSymbol *used;                 // what its uses are to mean
  const TlaAssignment *assignment; // the one that counts
  TlaNode *value;
  Target *next; // with the same symbol, of those that name a module
};

struct Overrider {
  TlaSpec *spec;
  VEC(Target *) targets;
  Table by_route;  // and by the module, if one is named
  Table by_symbol; // those that name a module
};

const TlaOverride *tla_find_override(const TlaConfig *config, const TlaSymbol *constant) {
  uint32_t index = parsed_symbol(constant)->override;
  return index > 0 ? &config->overrides.items[index - 1] : NULL;
}

static const char *code_of(const TlaAssignment *assignment) {
  return assignment->kind == ASSIGNMENT_EXPRESSION ? "CONFIG_FLAG" : "CONFIG";
}

static const ParsedModule *find_module(const Overrider *o, TlaName name) {
  if (!name.text) return o->spec->root;
  const ParsedModule *module = table_get(&o->spec->from_files, name.text, NULL);
  if (!module) module = table_get(&o->spec->built_in, name.text, NULL);
  if (module && module->progress == PROGRESS_DONE) return module;
  report_error(o->spec->sources, "CONFIG", name.span, "the spec has no module `%s`", name.text)
      ->hint = "name one that it extends or instantiates";
  return NULL;
}

// Follows `I!J!name` without its arguments. Returns the route, or NULL if there is no such name.
static const void *find_target(const Overrider *o, const ParsedModule *module, const TlaNode *name,
                               Target *target) {
  TlaSelectors selectors = parsed_node(name)->selectors;
  const void *route = NULL;
  for (uint32_t i = 0; i < selectors.count; i++) {
    if (i > 0) ARENA_PUSH(o->spec->arena, target->path, target->symbol);
    TlaName part = selectors.items[i].name;
    const TlaBinding *binding = module ? table_get(&module->by_name, part.text, NULL) : NULL;
    if (!binding || (i > 0 && (binding->is_local || symbol_is_declared(binding->symbol))))
      return NULL;
    ARENA_PUSH(o->spec->arena, o->spec->mentions,
               (TlaMention){.span = part.span, .symbol = binding->symbol});
    route = tla_route(o->spec, route, binding);
    tla_symbols_append(o->spec, &target->path, binding->path);
    target->symbol = binding->symbol;
    module = parsed_module(binding->symbol->instantiated);
  }
  return target->symbol->kind == SYMBOL_VARIABLE || target->symbol->kind == SYMBOL_INSTANCE ? NULL
                                                                                            : route;
}

// TLC passes over a value for a name that the spec does not have.
static void report_no_target(const Overrider *o, const ParsedModule *module,
                             const TlaAssignment *assignment) {
  TlaSpec *spec = o->spec;
  const char *name = tla_written_name(spec, assignment->name);
  bool is_value = assignment->kind == ASSIGNMENT_VALUE;
  if (is_value && assignment->value->kind == TLA_MODEL_VALUE && assignment->value->text == name)
    return;
  Spelling spelling = {.word = name};
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    tla_charge(spec, 0, assignment->name->span, "the unknown names");
    if (module->bindings.items[i]->symbol->kind != SYMBOL_VARIABLE)
      spelling_consider(&spelling, module->bindings.items[i]->name);
  }
  const char *hint = report_spelling(spec->sources, &spelling,
                                     "remove it here, or declare it there with CONSTANT");
  (is_value ? report_warning : report_error)(
      spec->sources, code_of(assignment), assignment->name->span,
      "the module %s has no constant or definition `%s`%s", module->module.name, name,
      is_value ? ", so this value is not used" : "")
      ->hint = hint;
}

static TlaSymbol *symbol_for_uses(TlaSpec *spec, const Target *target) {
  const TlaSymbol *old = target->symbol;
  if (old->kind == SYMBOL_CONSTANT) return target->symbol;
  TlaSymbol *symbol =
      tla_symbol_new(spec, SYMBOL_DEFINITION, (TlaName){old->name, old->name_span}, old->module);
  symbol->span = old->span;
  symbol->doc = old->doc;
  symbol->body = old->body;
  for (uint32_t i = 0; i < target->path.count; i++)
    tla_symbols_append(spec, &symbol->parameters, target->path.items[i]->parameters);
  tla_symbols_append(spec, &symbol->parameters, old->parameters);
  symbol->arity = symbol->parameters.count;
  return symbol;
}

// Lines such as `Op(1, 2) = 3` are the arms of a CASE.
static void add_table_line(const Overrider *o, Target *target, const TlaAssignment *line) {
  TlaSpec *spec = o->spec;
  Span span = span_join(line->name->span, line->value->span);
  uint32_t arity = target->used->arity;
  if (line->arguments.count != arity) {
    report_error(spec->sources, "CONFIG", span, "`%s` takes %u arguments, but has %u here",
                 target->symbol->name, (unsigned)arity, (unsigned)line->arguments.count)
        ->hint = "give one for each parameter";
    return;
  }
  if (!target->value) {
    target->value = tla_lambda_new(spec, arity, span, &spec->root->module);
    target->value->symbol->body = tla_node_new(spec, TLA_CASE, span);
  }
  const TlaSymbol *lambda = target->value->symbol;
  TlaNode *test = tla_node_new(spec, TLA_AND, span);
  for (uint32_t i = 0; i < arity; i++) {
    TlaNode *parameter = tla_node_using(spec, lambda->parameters.items[i], span);
    ARENA_PUSH(spec->arena, test->items,
               tla_node_of(spec, TLA_EQUAL, span, parameter, line->arguments.items[i]));
  }
  ARENA_PUSH(spec->arena, lambda->body->items, test);
  ARENA_PUSH(spec->arena, lambda->body->items, line->value);
}

// A flag outranks `<-`, which outranks `=`. Among equals the last counts.
static void assign(const Overrider *o, Target *target, const TlaAssignment *assignment) {
  const TlaAssignment *earlier = target->assignment;
  bool is_line = assignment->arguments.count > 0;
  bool continues = earlier && is_line && earlier->arguments.count > 0;
  if (earlier && !continues && assignment->kind != ASSIGNMENT_EXPRESSION) {
    const TlaAssignment *loser = assignment->kind < earlier->kind ? assignment : earlier;
    report_warning(o->spec->sources, "CONFIG", loser->name->span,
                   "`%s` is set twice, and this one is not used", target->symbol->name)
        ->hint = "remove one of the two";
    if (loser == assignment) return;
  }
  if (!continues) target->value = NULL;
  target->assignment = assignment;
  if (is_line) add_table_line(o, target, assignment);
}

static void note_assignment(Overrider *o, const TlaAssignment *assignment) {
  Arena *arena = o->spec->arena;
  const ParsedModule *module = find_module(o, assignment->module);
  if (!module) return;
  Target *target = NEW(arena, Target);
  const void *route = find_target(o, module, assignment->name, target);
  const char *scope = assignment->module.text;
  if (!route || (scope && target->symbol->kind == SYMBOL_CONSTANT &&
                 table_get(&o->spec->root->by_name, target->symbol->name, NULL) != route)) {
    report_no_target(o, module, assignment);
    return;
  }
  if (target->symbol->kind == SYMBOL_CONSTANT) scope = NULL;
  Target *known = table_get(&o->by_route, route, scope);
  if (!known) {
    target->used = symbol_for_uses(o->spec, target);
    table_put(arena, &o->by_route, route, scope, target);
    ARENA_PUSH(arena, o->targets, target);
  }
  if (!known && scope) {
    target->next = table_get(&o->by_symbol, target->symbol, NULL);
    table_put(arena, &o->by_symbol, target->symbol, NULL, target);
  }
  assign(o, known ? known : target, assignment);
}

static bool names_itself(const Target *target) {
  TlaSelectors selectors = parsed_node(target->assignment->value)->selectors;
  return target->used->arity == 0 && selectors.count == 1 &&
         selectors.items[0].arguments.count == 0 &&
         selectors.items[0].name.text == target->symbol->name;
}

static TlaNode *resolve_value(TlaSpec *spec, const Target *target) {
  const TlaAssignment *assignment = target->assignment;
  TlaNode *value = assignment->value;
  uint32_t arity = target->used->arity;
  if (assignment->kind == ASSIGNMENT_VALUE) {
    if (arity == 0) return value;
    TlaNode *lambda = tla_lambda_new(spec, arity, value->span, &spec->root->module);
    lambda->symbol->body = value;
    return lambda;
  }
  bool is_flag = assignment->kind == ASSIGNMENT_EXPRESSION;
  if (is_flag && names_itself(target)) {
    tla_make_model_value(spec, value, target->symbol->name);
    return value;
  }
  TlaResolver r = {.spec = spec,
                   .module = spec->root,
                   .code = code_of(assignment),
                   .is_in_flag = is_flag,
                   .makes_model_values = is_flag,
                   .passes_any_operator = true};
  tla_resolve(&r, value, arity);
  TlaLevel level = tla_check_node_levels(spec, value);
  if (target->symbol->kind == SYMBOL_CONSTANT && arity == 0 && level > LEVEL_CONSTANT)
    tla_complain(&r, NULL, value->span, "a constant's value cannot depend on a variable",
                 "this is %s, and `%s` is a constant", tla_level_noun(level), target->symbol->name);
  return value;
}

static uint32_t parameter_arity(const TlaSymbol *symbol, uint32_t index) {
  return index < symbol->parameters.count ? symbol->parameters.items[index]->arity : 0;
}

// The replacement must take an operator wherever the original does, and nowhere else.
static void require_like_parameters(TlaSpec *spec, const Target *target, const TlaNode *value) {
  for (uint32_t i = 0; i < target->used->arity && value->symbol; i++) {
    if (parameter_arity(target->used, i) == parameter_arity(value->symbol, i)) continue;
    report_error(spec->sources, code_of(target->assignment), value->span,
                 "this cannot replace `%s`: they do not take the same kind of argument %u",
                 target->symbol->name, (unsigned)i + 1)
        ->hint = "name a definition with the same `F(_)` and plain parameters as the original";
    return;
  }
}

static bool ends_with_path(TlaSymbols path, TlaSymbols end) {
  for (uint32_t i = 1; i <= end.count; i++) {
    if (i > path.count || path.items[path.count - i] != end.items[end.count - i]) return false;
  }
  return true;
}

static void redirect(const Overrider *o, const TlaMention *mention) {
  TlaNode *use = mention->use;
  const Target *target = table_get(&o->by_route, mention->route, NULL);
  if (!target) {
    target = table_get(&o->by_symbol, use->symbol, NULL);
    while (target && !ends_with_path(use->path, target->path)) target = target->next;
  }
  if (!target) return;
  uint32_t extra = use->items.count - MIN(use->items.count, target->used->arity);
  if (extra > 0) use->items = (TlaNodes){use->items.items + extra, use->items.count - extra, 0};
  use->symbol = target->used;
  use->path = (TlaSymbols){0};
}

static void add_override(TlaSpec *spec, TlaConfig *config, TlaSymbol *target, TlaNode *value) {
  ARENA_PUSH(spec->arena, config->overrides, (TlaOverride){.target = target, .value = value});
  parsed_symbol(target)->override = config->overrides.count;
}

// Of two declarations of one name, in modules that the root extends, the first stands for both.
static void list_declared(TlaSpec *spec, TlaConfig *config) {
  for (uint32_t i = 0; i < spec->root->declared.count; i++) {
    TlaSymbol *symbol = spec->root->declared.items[i];
    TlaSymbol *first = tla_exported(spec->root, symbol->name)->symbol;
    if (first != symbol) {
      add_override(spec, config, symbol, tla_node_using(spec, first, symbol->name_span));
    } else if (symbol->kind == SYMBOL_VARIABLE) {
      ARENA_PUSH(spec->arena, config->variables, symbol);
    } else {
      ARENA_PUSH(spec->arena, config->constants, symbol);
    }
  }
}

// PlusCal's translation declares this for the variables that have no initial value.
static void add_default_value(TlaSpec *spec, TlaConfig *config) {
  const TlaBinding *binding =
      tla_exported(spec->root, pool_string(&spec->names, "defaultInitValue"));
  TlaSymbol *symbol = binding ? binding->symbol : NULL;
  if (!symbol || symbol->kind != SYMBOL_CONSTANT || symbol->arity > 0 ||
      parsed_symbol(symbol)->override)
    return;
  TlaNode *value = tla_node_new(spec, TLA_MODEL_VALUE, symbol->name_span);
  tla_make_model_value(spec, value, symbol->name);
  add_override(spec, config, symbol, value);
}

Overrider *tla_add_overrides(TlaSpec *spec, const TlaConfigFile *file, TlaConfig *config) {
  Overrider *o = NEW(spec->arena, Overrider);
  o->spec = spec;
  for (uint32_t i = 0; i < file->assignments.count; i++)
    note_assignment(o, &file->assignments.items[i]);
  for (uint32_t i = 0; i < o->targets.count; i++) {
    Target *target = o->targets.items[i];
    TlaNode *value = target->value ? target->value : resolve_value(spec, target);
    require_like_parameters(spec, target, value);
    add_override(spec, config, target->used, value);
  }
  list_declared(spec, config);
  add_default_value(spec, config);
  return o;
}

void tla_redirect_uses(const Overrider *o) {
  for (uint32_t i = 0; i < o->spec->mentions.count; i++) {
    if (o->spec->mentions.items[i].use) redirect(o, &o->spec->mentions.items[i]);
  }
}

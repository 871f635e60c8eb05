// Resolves a module, after those that it extends and as it comes to those that it instantiates.
#include "front/tla/levels.h"
#include "front/tla/library.h"
#include "front/tla/scope.h"
#include "front/tla/stand_ins.h"

// What resolving one module inside another takes of the stack, in levels of an expression.
enum { IMPORT_DEPTH = 2 };

static ParsedModule *find_nested(const ParsedModule *from, const char *name) {
  for (; from; from = from->outer) {
    ParsedModule *inner = table_get(&from->inner_by_name, name, NULL);
    if (inner) return inner;
  }
  return NULL;
}

static void report_missing(TlaResolver *r, TlaName name) {
  TlaSpec *spec = r->spec;

  if (r->is_quiet || table_get(&spec->refused, name.text, NULL)) return;
  Spelling spelling = {.word = name.text};
  for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++) {
    if (tla_offered_module(spec, file))
      spelling_consider(&spelling, tla_offered_module(spec, file));
  }
  const char *path = arena_format(spec->arena, "%s%s.tla", spec->folders.items[0], name.text);
  const char *hint = report_spelling(
      spec->sources, &spelling,
      arena_format(spec->arena, "put %s.tla beside the spec, or name its folder with --lib",
                   name.text));
  Diagnostic *error = report_error(spec->sources, "MODULE", name.span,
                                   "there is no module `%s`, in a file or built in", name.text);
  error->hint = hint;
  error->missing_file = path;
}

// Resolved; or NULL after an error.
static ParsedModule *find_module(TlaResolver *r, TlaName name) {
  TlaSpec *spec = r->spec;
  ParsedModule *module = r->module->module.is_built_in ? tla_built_in_module(spec, name.text)
                                                       : find_nested(r->module, name.text);
  if (!module) module = table_get(&spec->from_files, name.text, NULL);
  if (!module && !table_get(&spec->refused, name.text, NULL))
    module = tla_public_module(spec, name.text);
  if (!module) {
    report_missing(r, name);
  } else if (module->progress == PROGRESS_STARTED) {
    tla_complain(r, "MODULE", name.span, "move what they share into a module of its own",
                 "importing %s into %s closes a cycle of modules", name.text,
                 r->module->module.name);
  } else {
    tla_charge(spec, r->depth, name.span, "modules");
    tla_resolve_module(spec, module, r->depth + IMPORT_DEPTH);
    if (!r->module->module.is_built_in)
      ARENA_PUSH(spec->arena, spec->imports, (TlaImport){name.span, module});
    return module;
  }
  r->has_failed = true;
  return NULL;
}

static void add_nested(TlaResolver *r, ParsedModule *inner) {
  tla_charge(r->spec, 0, inner->module.name_span, "the imported names");
  if (table_get(&r->module->inner_by_name, inner->module.name, NULL)) return;
  table_put(r->spec->arena, &r->module->inner_by_name, inner->module.name, NULL, inner);
  ARENA_PUSH(r->spec->arena, r->module->inner, inner);
}

static void inherit(TlaResolver *r, TlaSymbols *to, TlaSymbols more) {
  for (uint32_t i = 0; i < more.count; i++) {
    r->spec->work++;
    if (table_get(&r->module->inherited, more.items[i], NULL)) continue;
    table_put(r->spec->arena, &r->module->inherited, more.items[i], NULL, r->module);
    ARENA_PUSH(r->spec->arena, *to, more.items[i]);
  }
}

static void extend(TlaResolver *r, const ParsedModule *base, Span span);

// Of what a built-in module extends, the user's own copy counts.
static void extend_own_copies(TlaResolver *r, const ParsedModule *base, Span span) {
  for (uint32_t i = 0; i < base->extends.count; i++) {
    const char *name = base->extends.items[i].text;
    ParsedModule *copy = table_get(&r->spec->from_files, name, NULL);
    if (copy && copy->progress != PROGRESS_STARTED) {
      tla_resolve_module(r->spec, copy, r->depth + IMPORT_DEPTH);
      extend(r, copy, span);
    } else {
      extend_own_copies(r, tla_built_in_module(r->spec, name), span);
    }
  }
}

static void extend(TlaResolver *r, const ParsedModule *base, Span span) {
  ParsedModule *module = r->module;
  if (base->module.is_built_in && !module->module.is_built_in) extend_own_copies(r, base, span);
  for (uint32_t i = 0; i < base->bindings.count; i++) {
    const TlaBinding *binding = base->bindings.items[i];
    r->spec->work++;
    if (binding == tla_exported(base, binding->name)) tla_import(r, binding, span);
  }
  for (uint32_t i = 0; i < base->inner.count; i++) add_nested(r, base->inner.items[i]);
  inherit(r, &module->declared, base->declared);
  inherit(r, &module->assumptions, base->assumptions);
  module->is_incomplete |= base->is_incomplete;
  module->has_variables |= base->has_variables;
  module->has_algorithm |= base->has_algorithm;
  module->checks_termination |= base->checks_termination;
}

static void refuse_replacement(TlaResolver *r, const ParsedModule *module, TlaName name) {
  Spelling spelling = {.word = name.text};
  for (uint32_t i = 0; i < module->declared.count; i++)
    spelling_consider(&spelling, module->declared.items[i]->name);
  tla_complain(r, "NAME", name.span,
               report_spelling(r->spec->sources, &spelling,
                               "WITH replaces only what is declared as a CONSTANT or a VARIABLE"),
               "the module %s has no constant or variable `%s`", module->module.name, name.text);
}

// By the name of what each replaces.
static Table resolve_replacements(TlaResolver *r, const ParsedSymbol *instance,
                                  const ParsedModule *module) {
  Table values = {0};
  for (uint32_t i = 0; i < instance->with.count; i++) {
    TlaReplacement with = instance->with.items[i];
    const TlaBinding *binding = tla_exported(module, with.name.text);
    if (!binding || !symbol_is_declared(binding->symbol)) {
      if (!module->is_incomplete) refuse_replacement(r, module, with.name);
      continue;
    }
    if (table_get(&values, with.name.text, NULL))
      tla_complain(r, "NAME", with.name.span, "remove one of the two", "`%s` is replaced twice",
                   with.name.text);
    tla_mention(r, (TlaMention){.span = with.name.span, .symbol = binding->symbol});
    tla_resolve(r, with.value, binding->symbol->arity);
    table_put(r->spec->arena, &values, with.name.text, NULL, with.value);
  }
  return values;
}

// What WITH leaves out is replaced by what has the same name here.
static TlaNode *implicit_value(TlaResolver *r, const TlaSymbol *declared, TlaName module) {
  TlaNode *value = tla_node_naming(r->spec, (TlaName){declared->name, module.span});
  if (tla_lookup(r, declared->name) || r->module->is_incomplete) {
    tla_resolve(r, value, declared->arity);
    return value;
  }
  tla_complain(
      r, "NAME", module.span,
      arena_format(r->spec->arena, "add `WITH %s <- ...`, or declare or define `%s` before this",
                   declared->name, declared->name),
      "nothing takes the place of `%s`, which the module %s declares", declared->name, module.text);
  return tla_node_new(r->spec, TLA_PROOF_ONLY, module.span);
}

void tla_resolve_instance(TlaResolver *r, TlaSymbol *instance) {
  const ParsedSymbol *parsed = parsed_symbol(instance);
  const ParsedModule *module = find_module(r, parsed->module_name);
  if (!module) return;
  instance->instantiated = &module->module;
  Table values = resolve_replacements(r, parsed, module);
  for (uint32_t i = 0; i < module->declared.count; i++) {
    const TlaSymbol *declared = module->declared.items[i];
    TlaNode *value = table_get(&values, declared->name, NULL);
    if (!value) value = implicit_value(r, declared, parsed->module_name);
    ARENA_PUSH(r->spec->arena, instance->substitutions, (TlaSubstitution){declared, value});
  }
}

static bool is_open_to_substitution(const TlaBinding *binding) {
  const TlaSymbol *first = binding->path.count > 0 ? binding->path.items[0] : binding->symbol;
  const ParsedModule *home = parsed_module(first->module);
  return home->declared.count > 0 || home->outer;
}

// Takes the definitions of an instance that has no name.
static void import_instance(TlaResolver *r, TlaSymbol *instance) {
  const ParsedSymbol *parsed = parsed_symbol(instance);
  const ParsedModule *module = parsed_module(instance->instantiated);
  r->module->is_incomplete |= !module || module->is_incomplete;
  for (uint32_t i = 0; module && i < module->bindings.count; i++) {
    const TlaBinding *binding = module->bindings.items[i];
    r->spec->work++;
    if (binding != tla_exported(module, binding->name) || symbol_is_declared(binding->symbol))
      continue;
    if (parsed->is_local || is_open_to_substitution(binding)) {
      TlaBinding *own = NEW(r->spec->arena, TlaBinding);
      *own = (TlaBinding){binding->name, binding->symbol, .is_local = parsed->is_local};
      if (is_open_to_substitution(binding)) ARENA_PUSH(r->spec->arena, own->path, instance);
      tla_symbols_append(r->spec, &own->path, binding->path);
      binding = own;
    }
    tla_import(r, binding, parsed->module_name.span);
  }
}

static void resolve_symbol(TlaResolver *r, TlaSymbol *symbol) {
  if (symbol_is_declared(symbol)) {
    tla_define_name(r, symbol);
    r->module->has_variables |= symbol->kind == SYMBOL_VARIABLE;
    return;
  }
  tla_resolve_definition(r, symbol, NO_SPAN);
  if (parsed_symbol(symbol)->progress != PROGRESS_DONE) return;
  if (symbol->kind == SYMBOL_INSTANCE && !symbol->name) import_instance(r, symbol);
  tla_check_levels(r->spec, symbol);
  r->module->has_variables |= tla_level_of(symbol) > LEVEL_CONSTANT;
}

// A theorem may use names that only a prover has. It then has no value.
static void resolve_theorem(TlaResolver *r, TlaSymbol *symbol) {
  r->is_quiet = true;
  r->has_failed = false;
  tla_resolve_body(r, symbol);
  if (r->has_failed || !tla_levels_hold(r->spec, symbol))
    symbol->body = tla_node_new(r->spec, TLA_PROOF_ONLY, symbol->body->span);
  r->is_quiet = false;
  if (symbol->name) tla_define_name(r, symbol);
}

static void resolve_assumption(TlaResolver *r, TlaUnit unit) {
  tla_resolve_definition(r, unit.symbol, NO_SPAN);
  tla_check_levels(r->spec, unit.symbol);
  if (unit.kind == UNIT_AXIOM) return;
  if (tla_level_of(unit.symbol) > LEVEL_CONSTANT)
    tla_complain(r, "LEVEL", unit.symbol->body->span,
                 "an ASSUME is about constants; make this an invariant",
                 "this assumption depends on a variable");
  ARENA_PUSH(r->spec->arena, r->module->assumptions, unit.symbol);
}

static void resolve_nested(TlaResolver *r, ParsedModule *inner) {
  if (find_nested(r->module, inner->module.name))
    tla_complain(r, "MODULE", inner->module.name_span, "rename one of the two",
                 "there is already a module %s", inner->module.name);
  inner->is_incomplete = r->module->is_incomplete;
  tla_resolve_module(r->spec, inner, r->depth + 1);
  add_nested(r, inner);
}

static TlaSymbols definitions_of(TlaSpec *spec, const ParsedModule *module) {
  TlaSymbols symbols = {0};
  for (uint32_t i = 0; i < module->units.count; i++) {
    TlaSymbol *symbol = module->units.items[i].symbol;
    if (module->units.items[i].kind == UNIT_SYMBOL &&
        (symbol->kind == SYMBOL_DEFINITION || symbol->kind == SYMBOL_FUNCTION))
      ARENA_PUSH(spec->arena, symbols, symbol);
  }
  return symbols;
}

static void find_stand_ins(TlaSpec *spec, const ParsedModule *module, uint32_t depth) {
  if (module->module.is_built_in || module->outer || spec->sources->errors.count > 0) return;
  ParsedModule *twin = tla_public_module(spec, module->module.name);
  if (!twin) return;
  tla_resolve_module(spec, twin, depth + IMPORT_DEPTH);
  tla_find_stand_ins(spec->sources, definitions_of(spec, module), definitions_of(spec, twin));
}

void tla_resolve_module(TlaSpec *spec, ParsedModule *module, uint32_t depth) {
  if (module->progress != PROGRESS_NONE) return;
  tla_charge(spec, depth, module->module.name_span, "modules");
  module->progress = PROGRESS_STARTED;
  TlaResolver *r = NEW(spec->arena, TlaResolver);
  *r = (TlaResolver){.spec = spec, .module = module, .depth = depth};
  for (uint32_t i = 0; i < module->extends.count; i++) {
    const ParsedModule *base = find_module(r, module->extends.items[i]);
    if (base) extend(r, base, module->extends.items[i].span);
    module->is_incomplete |= !base;
  }
  for (uint32_t i = 0; i < module->units.count; i++) {
    TlaUnit unit = module->units.items[i];
    switch (unit.kind) {
    case UNIT_SYMBOL: resolve_symbol(r, unit.symbol); break;
    case UNIT_ASSUMPTION:
    case UNIT_AXIOM: resolve_assumption(r, unit); break;
    case UNIT_THEOREM: resolve_theorem(r, unit.symbol); break;
    case UNIT_MODULE: resolve_nested(r, unit.module); break;
    }
  }
  module->progress = PROGRESS_DONE;
  find_stand_ins(spec, module, depth);
}

// Inputs live in a copy of the main module, to which each declaration is added once it is checked.
// So one may take the name of an earlier one, whose users keep their meaning, as in Quint's REPL.
#include "front/quint/prompt.h"

#include "front/quint/modules.h"
#include "front/quint/parser.h"
#include "front/quint/passes.h"
#include "front/quint/resolve.h"
#include "front/quint/wrapped.h"

typedef struct {
  Quint *quint;
  const Module *main; // or NULL
  Module *module;
  bool has_import;
  Decls decls; // as last read
  Ast *expr;   // likewise
} PromptScope;

// The name that Quint gives to the module of a session, and that its saved files have.
static const char OWN_MODULE[] = "__repl__";

// The file's only module, unless that needs an instance to set its constants.
static Module *only_module(const Quint *quint) {
  Module *only = NULL;
  for (uint32_t i = 0; i < quint->spec.modules.count; i++) {
    Module *module = quint->spec.modules.items[i];
    if (module->source != quint->entry) continue;
    if (only) return NULL;
    only = module;
  }
  for (uint32_t i = 0; only && i < only->decls.count; i++) {
    if (only->decls.items[i]->kind == DECL_CONST) return NULL;
  }
  return only;
}

static void *open_scope(void *spec_data, const char *name) {
  Quint *quint = spec_data;
  Spec *spec = &quint->spec;
  const char *own_name = pool_string(&spec->names, OWN_MODULE);
  const Module *main = name ? front_choose_main(quint, name) : module_find(spec, own_name);
  if (!main && quint->requests.count > 0) main = only_module(quint);
  Module *module = NEW(spec->arena, Module);
  *module = (Module){.name = main ? main->name : (Name){own_name, NO_SPAN}, .is_open = true};
  if (main) module_copy_names(spec, module, main);
  PromptScope *scope = NEW(spec->arena, PromptScope);
  *scope = (PromptScope){.quint = quint, .main = main, .module = module};
  return scope;
}

static bool read_input(void *data, const Source *input) {
  PromptScope *scope = data;
  Quint *quint = scope->quint;
  Module read = {0};
  quint->spec.bytes += input->length;
  scope->expr = parse_input(&quint->spec, input, &read);
  scope->decls = read.decls;
  if (!scope->expr) front_request_imports(quint, &read, quint->entry->path);
  return scope->expr != NULL;
}

static void declare_one(PromptScope *scope, Decl *decl) {
  Spec *spec = &scope->quint->spec;
  decl->module = scope->module;
  scope->has_import |= decl_is_import(decl);
  if (decl_is_import(decl)) module_add(spec, scope->module, decl);
  report_stop_on_errors(spec->sources);
  resolve_decl(spec, decl);
  front_check(scope->quint, decl);
  if (!decl_is_import(decl)) module_add(spec, scope->module, decl);
  report_stop_on_errors(spec->sources);
}

static void declare(void *data) {
  PromptScope *scope = data;
  quint_analyse(scope->quint); // the files that they import
  Decls decls = scope->decls;
  // A type comes after its constructors, and they need it.
  for (uint32_t i = 0, first = 0; i < decls.count; i++) {
    if (decls.items[i]->kind == DECL_CONSTRUCTOR) continue;
    declare_one(scope, decls.items[i]);
    for (; first < i; first++) declare_one(scope, decls.items[first]);
    first++;
  }
}

static Model *lower(void *data, const Selection *selection) {
  const PromptScope *scope = data;
  return front_lower_input(scope->quint, scope->module, selection, scope->expr);
}

static Placement placement(const void *data) {
  const PromptScope *scope = data;
  const Source *file = scope->quint->entry;
  const Module *main = scope->main;
  Placement place = {scope->module->name.text, !main, !scope->module->has_redefinition, 0};
  if (!main) return place;
  // An import might lead back to the module.
  place.is_possible &= main->source == file && (!scope->has_import || !main->is_imported);
  if (!place.is_possible) return place;
  bool is_implied = main->name.span.start == main->span.start;
  place.offset = is_implied ? file->length : main->span.end - 1 - file->base;
  return place;
}

const Prompt QUINT_PROMPT = {open_scope, read_input, declare, lower, placement, wrapped_print};

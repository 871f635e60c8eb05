// What an editor needs to know of a spec, as JSON.
#include "front/quint/builtins.h"
#include "front/quint/declared.h"
#include "front/quint/modules.h"
#include "front/quint/passes.h"
#include "front/quint/predicates.h"
#include "front/symbol_index.h"

#include <string.h>

static const char *type_text(Quint *quint, const Decl *decl) {
  if (!decl->type) return "";
  Term *type = decl->kind == DECL_TYPE && decl->type->link ? decl->type->link : decl->type;
  return term_text(&quint->inference.terms, type, &(TermNames){0});
}

static const char *constant_text(Quint *quint, Ref constant) {
  const Ast *value = constant_override(&quint->spec, NULL, constant, &(const Path *){NULL});
  return value ? sources_excerpt(quint->spec.sources, value->span, SIZE_MAX) : NULL;
}

static bool is_boolean_value(const Decl *decl) {
  return decl->kind == DECL_DEF && decl->type && term_is(decl->type, TYPE_BOOL);
}

static void write_temporal_and_tests(Quint *quint, JsonWriter *json, const Module *module) {
  json_open_array(json, "temporal", JSON_INLINE);
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const Binding *binding = module->bindings.items[i];
    if (is_boolean_value(binding->ref.decl) && binding->ref.decl->mode == MODE_TEMPORAL)
      json_string(json, NULL, binding->name);
  }
  json_close_array(json);
  json_open_array(json, "tests", JSON_LINES);
  NamedRefs tests = declared_tests(&quint->spec, module);
  for (uint32_t i = 0; i < tests.count; i++) {
    Ref ref = tests.items[i].ref;
    if (!is_test_name(tests.items[i].name)) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", tests.items[i].name);
    json_place(json, "place", quint->spec.sources, ref.decl->name.span);
    json_close_object(json);
  }
  json_close_array(json);
}

static bool is_action(const Binding *binding) {
  return binding && is_boolean_value(binding->ref.decl) && binding->ref.decl->mode == MODE_ACTION;
}

// Suggests an action for `--init` and one for `--step`: the first that has a customary name.
static void write_suggested_actions(Spec *spec, JsonWriter *json, const Module *module) {
  static const char *const NAMES[][3] = {{"init", "Init"}, {"step", "Next", "Step"}};
  for (size_t role = 0; role < COUNT_OF(NAMES); role++) {
    for (size_t i = 0; i < COUNT_OF(NAMES[role]) && NAMES[role][i]; i++) {
      if (!is_action(module_lookup(module, pool_string(&spec->names, NAMES[role][i])))) continue;
      json_string(json, NAMES[role][0], NAMES[role][i]);
      break;
    }
  }
}

static void write_module(Quint *quint, JsonWriter *json, const Module *module) {
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "name", module->name.text);
  json_open_array(json, "constants", JSON_LINES);
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const Binding *binding = module->bindings.items[i];
    if (binding->ref.decl->kind != DECL_CONST) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", binding->name);
    json_string(json, "type", type_text(quint, binding->ref.decl));
    json_string(json, "value", constant_text(quint, binding->ref));
    json_close_object(json);
  }
  json_close_array(json);
  json_open_array(json, "actions", JSON_INLINE);
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const Binding *binding = module->bindings.items[i];
    if (is_action(binding)) json_string(json, NULL, binding->name);
  }
  json_close_array(json);
  write_suggested_actions(&quint->spec, json, module);
  write_temporal_and_tests(quint, json, module);
  predicates_write(&quint->spec, json, module);
  json_close_object(json);
}

void quint_write_outline(Quint *quint, JsonWriter *json) {
  const Module *main = front_default_main(quint);
  json_open_object(json, "outline", JSON_LINES);
  json_string(json, "main", main ? main->name.text : NULL);
  json_open_array(json, "modules", JSON_LINES);
  for (uint32_t i = 0; i < quint->spec.modules.count; i++) {
    if (quint->spec.modules.items[i]->source == quint->entry)
      write_module(quint, json, quint->spec.modules.items[i]);
  }
  json_close_array(json);
  json_close_object(json);
}

typedef struct {
  Quint *quint;
  SymbolIndex symbols;
} Index;

static void write_symbol(Index *index, Described described) {
  if (*described.name != '#') symbol_index_define(&index->symbols, described);
}

static void write_decl(Index *index, const Decl *decl) {
  static const char *const KINDS[] = {[DECL_CONST] = "const",
                                      [DECL_VAR] = "var",
                                      [DECL_ASSUME] = "assume",
                                      [DECL_TYPE] = "type",
                                      [DECL_CONSTRUCTOR] = "constructor",
                                      [DECL_PARAM] = "parameter"};
  if (decl_is_import(decl)) return;
  bool is_pattern_parameter = decl->mode == MODE_RUN && !decl->module;
  const char *kind = decl->kind == DECL_DEF && !is_pattern_parameter
                         ? mode_spelling(decl->mode)
                         : KINDS[is_pattern_parameter ? DECL_PARAM : decl->kind];
  write_symbol(index, (Described){decl, decl->name.text, decl->name.span, kind,
                                  type_text(index->quint, decl), decl->doc,
                                  decl->module ? decl->module->span : decl->scope});
}

static void write_reference(Index *index, Span span, const void *identity, const char *name) {
  span.start = span.end - MIN((uint32_t)strlen(name), span.end - span.start);
  symbol_index_refer(&index->symbols, span, identity);
}

static void write_references(Index *index) {
  const Spec *spec = &index->quint->spec;
  json_open_array(index->symbols.json, "references", JSON_LINES);
  for (uint32_t i = 0; i < spec->mentions.count; i++) {
    Mention mention = spec->mentions.items[i];
    write_reference(index, mention.span, mention.decl, mention.decl->name.text);
  }
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    Decls decls = spec->modules.items[i]->decls;
    for (uint32_t j = 0; j < decls.count; j++) {
      const Module *target = decls.items[j]->import ? decls.items[j]->import->target : NULL;
      if (target && target->name.text == decls.items[j]->name.text)
        write_reference(index, decls.items[j]->name.span, target, target->name.text);
    }
  }
  json_close_array(index->symbols.json);
}

static void write_imports(Index *index, const Module *module) {
  JsonWriter *json = index->symbols.json;
  json_open_object(json, NULL, JSON_INLINE);
  json_place(json, "scope", index->quint->spec.sources, module->span);
  json_open_array(json, "names", JSON_INLINE);
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const Binding *binding = module->bindings.items[i];
    if (binding->via) symbol_index_import(&index->symbols, binding->name, binding->ref.decl);
  }
  json_close_array(json);
  json_close_object(json);
}

static void write_builtins(JsonWriter *json) {
  json_open_array(json, "builtins", JSON_LINES);
  for (size_t i = 0; i < BUILTIN_COUNT; i++) {
    if (BUILTINS[i].form == FORM_RESERVED) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", BUILTINS[i].name);
    json_string(json, "type", BUILTINS[i].signature);
    json_string(json, "doc", BUILTINS[i].doc);
    json_close_object(json);
  }
  json_close_array(json);
}

void quint_write_symbols(Quint *quint, JsonWriter *json) {
  const Spec *spec = &quint->spec;
  Index index = {quint, {.sources = spec->sources, .json = json}};
  json_open_array(json, "definitions", JSON_LINES);
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    const Module *module = spec->modules.items[i];
    write_symbol(&index, (Described){module, module->name.text, module->name.span, "module", "",
                                     module->doc, module->span});
    for (uint32_t j = 0; j < module->decls.count; j++) write_decl(&index, module->decls.items[j]);
  }
  for (uint32_t i = 0; i < spec->locals.count; i++) write_decl(&index, spec->locals.items[i]);
  json_close_array(json);
  write_references(&index);
  json_open_array(json, "imports", JSON_LINES);
  for (uint32_t i = 0; i < spec->modules.count; i++) write_imports(&index, spec->modules.items[i]);
  json_close_array(json);
  write_builtins(json);
}

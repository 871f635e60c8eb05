// Lists what a user could choose in the root module, and what its configuration has chosen.
#include "front/tla/editor.h"

#include "front/tla/levels.h"
#include "front/tla/overrides.h"

#include <string.h>

// How far to follow definitions in telling what a formula is. Specs keep that near the surface.
enum { MOST_STEPS = 64 };

typedef struct {
  TlaSpec *spec;
  const TlaConfig *config;
  JsonWriter *json;
  VEC(const TlaBinding *) definitions; // the user's, with no parameters
  Table used;                          // symbols that something uses, other than a theorem
} Outliner;

static bool may_be_boolean(const TlaNode *node, uint32_t steps) {
  if (!node || steps == MOST_STEPS) return true;
  switch (node->kind) {
  case TLA_USE:
    if (!node->symbol->body && node->symbol->kind == SYMBOL_DEFINITION)
      return strchr("<>=", *node->symbol->name) || strncmp(node->symbol->name, "Is", 2) == 0;
    return may_be_boolean(node->symbol->body, steps + 1);
  case TLA_LET: return may_be_boolean(node->items.items[0], steps + 1);
  case TLA_IF:
  case TLA_CASE: return may_be_boolean(node->items.items[1], steps + 1);
  case TLA_CHOOSE:
  case TLA_DOMAIN:
  case TLA_EXCEPT:
  case TLA_NUMBER:
  case TLA_STRING: return false;
  default: return node->kind < TLA_CUP || node->kind > TLA_FUNCTION_SET;
  }
}

// Whether it has a conjunct `[][A]_v`, and sets `has_init` if it has one about the first state.
static bool has_steps(const TlaNode *node, bool *has_init, uint32_t *steps) {
  if (++*steps > MOST_STEPS) return false;
  if (node->kind == TLA_ALWAYS) return node->items.items[0]->kind == TLA_OR_KEEP;
  if (node->kind == TLA_USE && node->symbol->body && tla_level_of(node->symbol) == LEVEL_TEMPORAL)
    return has_steps(node->symbol->body, has_init, steps);
  if (node->kind != TLA_AND && node->kind != TLA_LET) {
    *has_init |= node->kind == TLA_USE || node->kind == TLA_EQUAL || node->kind == TLA_IN;
    return false;
  }
  bool found = false;
  for (uint32_t i = 0; i < node->items.count; i++)
    found |= has_steps(node->items.items[i], has_init, steps);
  return found;
}

static bool is_specification(const TlaSymbol *symbol) {
  bool has_init = false;
  return has_steps(symbol->body, &has_init, &(uint32_t){0}) && has_init;
}

static bool is_temporal(const TlaSymbol *symbol) { return tla_level_of(symbol) == LEVEL_TEMPORAL; }

static bool is_predicate(const TlaSymbol *symbol) {
  return tla_level_of(symbol) <= LEVEL_STATE && may_be_boolean(symbol->body, 0);
}

// An initial predicate is one of these, since it may be given to --init.
static bool is_action(const TlaSymbol *symbol) {
  return tla_level_of(symbol) == LEVEL_ACTION ||
         (tla_level_of(symbol) == LEVEL_STATE && strstr(symbol->name, "Init"));
}

static void write_names(const Outliner *o, const char *key, bool (*belongs)(const TlaSymbol *)) {
  json_open_array(o->json, key, JSON_INLINE);
  for (uint32_t i = 0; i < o->definitions.count; i++) {
    const TlaBinding *binding = o->definitions.items[i];
    if (belongs(binding->symbol)) json_string(o->json, NULL, binding->name);
  }
  json_close_array(o->json);
}

static void write_suggestion(const Outliner *o, const char *key, const char *name) {
  for (uint32_t i = 0; i < o->definitions.count; i++) {
    const TlaBinding *binding = o->definitions.items[i];
    if (strcmp(binding->name, name) == 0 && is_action(binding->symbol))
      json_string(o->json, key, name);
  }
}

static void write_constants(const Outliner *o) {
  json_open_array(o->json, "constants", JSON_LINES);
  for (uint32_t i = 0; i < o->config->constants.count; i++) {
    const TlaSymbol *constant = o->config->constants.items[i];
    const TlaOverride *override = tla_find_override(o->config, constant);
    json_open_object(o->json, NULL, JSON_INLINE);
    json_string(o->json, "name", constant->name);
    json_string(o->json, "type", "");
    json_string(o->json, "value",
                !override ? NULL
                : override->value->kind == TLA_MODEL_VALUE
                    ? override->value->text
                    : sources_excerpt(o->spec->sources, override->value->span, SIZE_MAX));
    if (constant->arity > 0) json_number(o->json, "arity", constant->arity);
    json_close_object(o->json);
  }
  json_close_array(o->json);
}

static void write_predicates(const Outliner *o) {
  Table invariants = {0};
  for (uint32_t i = 0; i < o->config->invariants.count; i++)
    table_put(o->spec->arena, &invariants, o->config->invariants.items[i].name, NULL, o->spec);
  json_open_array(o->json, "predicates", JSON_LINES);
  for (uint32_t i = 0; i < o->definitions.count; i++) {
    const TlaBinding *binding = o->definitions.items[i];
    bool is_invariant = table_get(&invariants, binding->name, NULL);
    if (!is_invariant && !is_predicate(binding->symbol)) continue;
    json_open_object(o->json, NULL, JSON_INLINE);
    json_string(o->json, "name", binding->name);
    json_string(o->json, "kind", is_invariant ? "invariant" : "val");
    if (!is_invariant && tla_level_of(binding->symbol) == LEVEL_STATE &&
        !table_get(&o->used, binding->symbol, NULL) && !is_action(binding->symbol))
      json_bool(o->json, "unused", true);
    json_close_object(o->json);
  }
  json_close_array(o->json);
}

static void write_entries(JsonWriter *json, const char *key, TlaEntries entries) {
  json_open_array(json, key, JSON_INLINE);
  for (uint32_t i = 0; i < entries.count; i++) json_string(json, NULL, entries.items[i].name);
  json_close_array(json);
}

static void write_config(const TlaSetup *setup, JsonWriter *json) {
  const TlaConfig *config = &setup->config;
  if (!setup->file.source) {
    json_null(json, "config");
    return;
  }
  json_open_object(json, "config", JSON_LINES);
  json_string(json, "file", setup->file.source->path);
  json_string(json, "specification", config->specification.name);
  json_string(json, "init", config->init.name);
  json_string(json, "next", config->next.name);
  write_entries(json, "invariants", config->invariants);
  write_entries(json, "properties", config->properties);
  write_entries(json, "constraints", config->constraints);
  write_entries(json, "action_constraints", config->action_constraints);
  json_bool(json, "checks_deadlock", config->checks_deadlock);
  json_close_object(json);
}

void tla_write_outline(TlaSpec *spec, const TlaSetup *setup, JsonWriter *json) {
  Outliner o = {.spec = spec, .config = &setup->config, .json = json};
  const ParsedModule *root = spec->root;
  for (uint32_t i = 0; i < root->bindings.count; i++) {
    const TlaBinding *binding = root->bindings.items[i];
    const TlaSymbol *symbol = binding->symbol;
    if (symbol->kind == SYMBOL_DEFINITION && symbol->arity == 0 && !symbol->module->is_built_in &&
        !parsed_symbol(symbol)->is_statement)
      ARENA_PUSH(spec->arena, o.definitions, binding);
  }
  for (uint32_t i = 0; i < spec->mentions.count; i++) {
    if (!spec->mentions.items[i].is_in_theorem)
      table_put(spec->arena, &o.used, spec->mentions.items[i].symbol, NULL, spec);
  }
  json_open_object(json, "outline", JSON_LINES);
  json_string(json, "main", root->module.name);
  json_open_array(json, "modules", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "name", root->module.name);
  write_constants(&o);
  write_names(&o, "actions", is_action);
  write_suggestion(&o, "init", "Init");
  write_suggestion(&o, "step", "Next");
  write_names(&o, "temporal", is_temporal);
  write_names(&o, "specifications", is_specification);
  write_entries(json, "tests", (TlaEntries){0});
  write_predicates(&o);
  write_config(setup, json);
  json_close_object(json);
  json_close_array(json);
  json_close_object(json);
}

// TLC ranks a text by when it first meets it. It meets the configuration's values first, then every
// word of each module as it parses them, and then the strings of each as it analyses them.
#include "front/tla/appearances.h"

typedef struct {
  TlaSpec *spec;
  Strings ranked;
  Table seen; // texts; and modules, by the pass that has visited them
} Ranking;

static bool is_new(Ranking *r, const void *thing, const char *pass) {
  if (!thing || table_get(&r->seen, thing, pass)) return false;
  table_put(r->spec->arena, &r->seen, thing, pass, r);
  return true;
}

static void meet(Ranking *r, Strings texts) {
  for (uint32_t i = 0; i < texts.count; i++) {
    if (is_new(r, texts.items[i], NULL)) ARENA_PUSH(r->spec->arena, r->ranked, texts.items[i]);
  }
}

static const ParsedModule *module_named(const Ranking *r, TlaName name) {
  const ParsedModule *module = table_get(&r->spec->from_files, name.text, NULL);
  return module ? module : table_get(&r->spec->built_in, name.text, NULL);
}

static void parse(Ranking *r, const ParsedModule *module) {
  if (is_new(r, module, "parsed") && !module->module.is_built_in) meet(r, module->words);
}

static void parse_extended(Ranking *r, const ParsedModule *module) {
  if (!is_new(r, module, "extended")) return;
  TlaNames names = module->all_extends;
  for (uint32_t i = 0; i < names.count; i++) parse(r, module_named(r, names.items[i]));
  for (uint32_t i = 0; i < names.count; i++) parse_extended(r, module_named(r, names.items[i]));
}

static void visit_imports(Ranking *r, const ParsedModule *module,
                          void (*visit)(Ranking *, const ParsedModule *)) {
  for (uint32_t i = 0; i < module->all_extends.count; i++)
    visit(r, module_named(r, module->all_extends.items[i]));
  for (uint32_t i = 0; i < module->all_instances.count; i++)
    visit(r, module_named(r, module->all_instances.items[i]));
}

static void parse_instantiated(Ranking *r, const ParsedModule *module) {
  if (!is_new(r, module, "instantiated")) return;
  for (uint32_t i = 0; i < module->all_instances.count; i++) {
    parse(r, module_named(r, module->all_instances.items[i]));
    parse_extended(r, module_named(r, module->all_instances.items[i]));
  }
  visit_imports(r, module, parse_instantiated);
}

static void analyse(Ranking *r, const ParsedModule *module) {
  if (!is_new(r, module, "analysed")) return;
  visit_imports(r, module, analyse);
  if (!module->module.is_built_in) meet(r, module->strings);
}

Strings tla_appearances(TlaSpec *spec) {
  Ranking r = {.spec = spec};
  meet(&r, spec->configured);
  parse(&r, spec->root);
  parse_extended(&r, spec->root);
  parse_instantiated(&r, spec->root);
  analyse(&r, spec->root);
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    meet(&r, spec->modules.items[i]->words);
    meet(&r, spec->modules.items[i]->strings);
  }
  return r.ranked;
}

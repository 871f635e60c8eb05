// TLC ranks a text by when it first meets it. It meets the configuration's values first, then every
// word of each module as it parses them, and then the strings of each as it analyses them.
#include "front/tla/appearances.h"

#include "front/tla/lexer.h"

// The modules that come with TLC have other words in them than ours do, and those count. TLC adds
// the last of these to every spec.
static const struct {
  const char *name, *extends, *instances, *words;
} ORIGINALS[] = {
    {"Naturals", "", "", "Nat a b n"},
    {"Integers", "Naturals", "", "Int a"},
    {"Sequences", "", "Naturals", "Seq S n Nat Len s t i Append e Head Tail SubSeq m Test F"},
    {"FiniteSets", "", "Naturals Sequences", "S seq Seq s n Len Cardinality CS T x"},
    {"TLC", "", "Naturals Sequences FiniteSets",
     "Print out val Assert v n Nat i d e x f g Permutations S w s Op Perm p Len j Any a b"},
    {"Bags", "TLC", "Naturals",
     "B n Nat S e B1 B2 d Sum f elt x y Combine i Biggest Range r s BB F"},
    {"TLCExt", "", "TLC Integers",
     "a b err exp e s Assert key n Op val v Trace CE str expression bool closure var i Int"},
    {"_TLCTrace", "", "TLC TLCExt Sequences Naturals",
     "val verbose state trace vars i counterexample level Trace actions e dump pair v"},
};

typedef struct {
  TlaSpec *spec;
  Table originals; // as modules with nothing but their imports and their words, by name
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
  return module ? module : table_get(&r->originals, name.text, NULL);
}

static TlaNames split(TlaSpec *spec, const char *words) {
  TlaNames names = {0};
  for (const char *at = words; *at; at += *at == ' ') {
    size_t length = tla_word_length(at);
    ARENA_PUSH(spec->arena, names, (TlaName){pool_intern(&spec->names, at, length), NO_SPAN});
    at += length;
  }
  return names;
}

// Of our other modules, only what they import is known to be as in the originals.
static void list_originals(Ranking *r) {
  TlaSpec *spec = r->spec;
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    const ParsedModule *ours = spec->modules.items[i];
    if (!ours->module.is_built_in) continue;
    ParsedModule *module = NEW(spec->arena, ParsedModule);
    *module =
        (ParsedModule){.all_extends = ours->all_extends, .all_instances = ours->all_instances};
    table_put(spec->arena, &r->originals, ours->module.name, NULL, module);
  }
  for (size_t i = 0; i < COUNT_OF(ORIGINALS); i++) {
    ParsedModule *module = NEW(spec->arena, ParsedModule);
    module->all_extends = split(spec, ORIGINALS[i].extends);
    module->all_instances = split(spec, ORIGINALS[i].instances);
    TlaNames words = split(spec, ORIGINALS[i].words);
    for (uint32_t j = 0; j < words.count; j++)
      ARENA_PUSH(spec->arena, module->words, words.items[j].text);
    table_put(spec->arena, &r->originals, pool_string(&spec->names, ORIGINALS[i].name), NULL,
              module);
  }
}

static void parse(Ranking *r, const ParsedModule *module) {
  if (is_new(r, module, "parsed")) meet(r, module->words);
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
  meet(r, module->strings);
}

Strings tla_appearances(TlaSpec *spec) {
  Ranking r = {.spec = spec};
  list_originals(&r);
  ParsedModule root = *spec->root;
  TlaName added = {pool_string(&spec->names, ORIGINALS[COUNT_OF(ORIGINALS) - 1].name), NO_SPAN};
  root.all_extends = (TlaNames){0};
  for (uint32_t i = 0; i < spec->root->all_extends.count; i++)
    ARENA_PUSH(spec->arena, root.all_extends, spec->root->all_extends.items[i]);
  ARENA_PUSH(spec->arena, root.all_extends, added);
  meet(&r, spec->configured);
  parse(&r, &root);
  parse_extended(&r, &root);
  parse_instantiated(&r, &root);
  analyse(&r, &root);
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    meet(&r, spec->modules.items[i]->words);
    meet(&r, spec->modules.items[i]->strings);
  }
  return r.ranked;
}

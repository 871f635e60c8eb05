// Lists every declaration and use of a name, even in a spec with errors.
#include "front/tla/editor.h"

#include "front/symbol_index.h"
#include "front/tla/levels.h"
#include "front/tla/lexer.h"

#include <string.h>

typedef struct {
  TlaSpec *spec;
  SymbolIndex symbols;
} Index;

// A name that PlusCal's translation made up has no place in the user's text.
static bool is_written(const Index *index, Span span) {
  const Sources *sources = index->spec->sources;
  Span origin = sources_origin(sources, span);
  uint32_t length = span.end - span.start;
  return origin.end - origin.start == length &&
         memcmp(sources_text(sources, origin.start), sources_text(sources, span.start), length) ==
             0;
}

static void write_definition(Index *index, Described described) {
  if (!described.doc) described.doc = "";
  symbol_index_define(&index->symbols, described);
}

static const char *kind_of(const TlaSymbol *symbol) {
  static const char *const BY_LEVEL[] = {"def", "def", "action", "temporal"};
  switch (symbol->kind) {
  case SYMBOL_CONSTANT: return "const";
  case SYMBOL_VARIABLE: return "var";
  case SYMBOL_BOUND: return "parameter";
  case SYMBOL_INSTANCE: return "module";
  default: return parsed_symbol(symbol)->is_statement ? "assume" : BY_LEVEL[tla_level_of(symbol)];
  }
}

// There are no types, so this is the list of parameters, such as `(s, Test(_))`.
static const char *signature_of(Arena *arena, const TlaSymbol *symbol) {
  Text text = {.cx = arena->cx};
  for (uint32_t i = 0; i < symbol->arity; i++) {
    const TlaSymbol *parameter = symbol->parameters.count ? symbol->parameters.items[i] : NULL;
    text_format(&text, "%s%s%s%s", i > 0 ? ", " : "(", parameter ? parameter->name : "_",
                parameter ? signature_of(arena, parameter) : "", i + 1 < symbol->arity ? "" : ")");
  }
  return text_keep(&text, arena);
}

static void write_symbol(Index *index, const TlaSymbol *symbol) {
  if (!symbol || !symbol->name || strcmp(symbol->name, "@") == 0) return;
  Span scope = parsed_symbol(symbol)->scope;
  write_definition(index, (Described){symbol, symbol->name, symbol->name_span, kind_of(symbol),
                                      signature_of(index->spec->arena, symbol), symbol->doc,
                                      scope.start ? scope : symbol->module->span});
}

static void write_definitions(Index *index) {
  const TlaSpec *spec = index->spec;
  json_open_array(index->symbols.json, "definitions", JSON_LINES);
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    const ParsedModule *parsed = spec->modules.items[i];
    const TlaModule *module = &parsed->module;
    if (module->is_built_in) continue;
    write_definition(index, (Described){parsed, module->name, module->name_span, "module", "",
                                        parsed->doc, module->span});
    for (uint32_t j = 0; j < parsed->units.count; j++)
      write_symbol(index, parsed->units.items[j].symbol);
  }
  for (uint32_t i = 0; i < spec->locals.count; i++) {
    if (is_written(index, spec->locals.items[i]->name_span))
      write_symbol(index, spec->locals.items[i]);
  }
  json_close_array(index->symbols.json);
}

static void write_reference(const Index *index, Span span, const void *identity) {
  if (table_get(&index->symbols.numbers, identity, NULL) && is_written(index, span))
    symbol_index_refer(&index->symbols, span, identity);
}

static void write_references(Index *index) {
  const TlaSpec *spec = index->spec;
  json_open_array(index->symbols.json, "references", JSON_LINES);
  for (uint32_t i = 0; i < spec->imports.count; i++)
    write_reference(index, spec->imports.items[i].span, spec->imports.items[i].module);
  for (uint32_t i = 0; i < spec->mentions.count; i++) {
    TlaMention mention = spec->mentions.items[i];
    const char *name = mention.symbol->name;
    // What an INSTANCE replaces without a word is mentioned at the module's name.
    size_t length = mention.span.end - mention.span.start;
    const char *text = sources_text(spec->sources, mention.span.start);
    bool is_spelt =
        tla_word_length(text) == 0 || (strlen(name) == length && strncmp(text, name, length) == 0);
    if (is_spelt && !spans_equal(mention.span, mention.symbol->name_span))
      write_reference(index, mention.span, mention.symbol);
  }
  json_close_array(index->symbols.json);
}

static void write_imports(const Index *index, const ParsedModule *module) {
  JsonWriter *json = index->symbols.json;
  json_open_object(json, NULL, JSON_INLINE);
  json_place(json, "scope", index->spec->sources, module->module.span);
  json_open_array(json, "names", JSON_INLINE);
  for (uint32_t i = 0; i < module->bindings.count; i++) {
    const TlaBinding *binding = module->bindings.items[i];
    if (binding->symbol->module != &module->module)
      symbol_index_import(&index->symbols, binding->name, binding->symbol);
  }
  json_close_array(json);
  json_close_object(json);
}

// Those that the root module has from the built-in ones.
static void write_builtins(const Index *index) {
  const ParsedModule *root = index->spec->root;
  JsonWriter *json = index->symbols.json;
  json_open_array(json, "builtins", JSON_LINES);
  for (uint32_t i = 0; root && i < root->bindings.count; i++) {
    const TlaSymbol *symbol = root->bindings.items[i]->symbol;
    if (!symbol->module->is_built_in) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", symbol->name);
    json_string(json, "type", signature_of(index->spec->arena, symbol));
    json_string(json, "doc",
                symbol->doc ? symbol->doc
                            : arena_format(index->spec->arena, "From %s.", symbol->module->name));
    json_close_object(json);
  }
  json_close_array(json);
}

void tla_write_symbols(TlaSpec *spec, JsonWriter *json) {
  Index index = {spec, {.sources = spec->sources, .json = json}};
  write_definitions(&index);
  write_references(&index);
  json_open_array(json, "imports", JSON_LINES);
  for (uint32_t i = 0; i < spec->modules.count; i++) {
    if (!spec->modules.items[i]->module.is_built_in) write_imports(&index, spec->modules.items[i]);
  }
  json_close_array(json);
  write_builtins(&index);
}

// Finds and parses the built-in modules.
#include "front/tla/library.h"

#include "front/tla/lexer.h"
#include "front/tla/parser.h"

#include <string.h>

static const char FOLDER[] = "library";
// The names of the modules that only the others may import start with this.
static const char HIDDEN[] = "Statewalk";

static bool is_hidden(const char *name) { return strncmp(name, HIDDEN, strlen(HIDDEN)) == 0; }

static bool is_primitive(const TlaSymbol *symbol) {
  if (!symbol || !symbol->body) return false;
  TlaSelectors selectors = parsed_node(symbol->body)->selectors;
  return selectors.count == 1 && strcmp(selectors.items[0].name.text, "Primitive") == 0;
}

ParsedModule *tla_built_in_module(TlaSpec *spec, const char *name) {
  name = pool_string(&spec->names, name);
  ParsedModule *module = table_get(&spec->built_in, name, NULL);
  if (module) return module;
  const EmbeddedFile *file = embedded_find(FOLDER, arena_format(spec->arena, "%s.tla", name));
  if (!file) return NULL;
  const char *path = arena_format(spec->arena, "<%s>", name);
  const Source *source =
      sources_add(spec->sources, &TLA_SYNTAX, path, file->text, strlen(file->text));
  const char *header = tla_find_header(source->text, "MODULE", &(const char *){NULL});
  module = tla_parse_module(spec, source, source->base + (uint32_t)(header - source->text));
  if (!module) report_stop(spec->sources);
  module->module.is_built_in = true;
  for (uint32_t i = 0; i < module->units.count; i++) {
    if (is_primitive(module->units.items[i].symbol)) module->units.items[i].symbol->body = NULL;
  }
  table_put(spec->arena, &spec->built_in, name, NULL, module);
  return module;
}

ParsedModule *tla_public_module(TlaSpec *spec, const char *name) {
  return is_hidden(name) ? NULL : tla_built_in_module(spec, name);
}

const char *tla_offered_module(TlaSpec *spec, const EmbeddedFile *file) {
  const char *dot = strrchr(file->name, '.');
  if (strcmp(file->folder, FOLDER) != 0 || strcmp(dot, ".tla") != 0) return NULL;
  const char *name = pool_intern(&spec->names, file->name, (size_t)(dot - file->name));
  return is_hidden(name) ? NULL : name;
}

// Puts the passes over a TLA+ spec behind the interface of a front end.
#include "front/tla/front_end.h"

#include "front/tla/editor.h"
#include "front/tla/lexer.h"
#include "front/tla/lower.h"
#include "front/tla/modules.h"
#include "front/tla/scope.h"

#include <string.h>

typedef struct {
  TlaSpec spec;
  TlaFiles files;
  TlaSetup setup;
  const Selection *selection;
} Tla;

// Whether a line starts `---- MODULE`. Skipping zeros makes that so of UTF-16 too.
static bool has_header(const char *bytes, size_t size) {
  static const char SKIPPED[] = " \t\xEF\xBB\xBF\xFE\xFF";
  static const char HEADER[] = "----MODULE";
  enum { DASHES = 4, NO_MATCH = sizeof HEADER };
  size_t matched = 0;
  for (size_t i = 0; i < size && matched != strlen(HEADER); i++) {
    if (bytes[i] == '\n' || bytes[i] == '\r') {
      matched = 0;
    } else if (matched != NO_MATCH && !memchr(SKIPPED, bytes[i], sizeof SKIPPED) &&
               !(matched == DASHES && bytes[i] == '-')) {
      matched = bytes[i] == HEADER[matched] ? matched + 1 : NO_MATCH;
    }
  }
  return matched == strlen(HEADER);
}

static bool claims(const char *path, const char *bytes, size_t size) {
  if (tla_path_ends_with(path, ".tla") || tla_path_ends_with(path, ".cfg")) return true;
  return !tla_path_ends_with(path, ".qnt") && !tla_path_ends_with(path, ".json") &&
         has_header(bytes, size);
}

static TlaSpec spec_new(Sources *sources) {
  return (TlaSpec){.arena = sources->arena, .sources = sources, .names = {.arena = sources->arena}};
}

static void *open_spec(Sources *sources, const char *path, const Selection *selection) {
  Tla *tla = NEW(sources->arena, Tla);
  tla->spec = spec_new(sources);
  tla->files = tla_files_new(&tla->spec, path, selection);
  tla->selection = selection;
  return tla;
}

static const char *wanted_file(void *tla) { return ((Tla *)tla)->files.path; }
static void give_file(void *tla, FileAnswer answer) {
  tla_files_give(&((Tla *)tla)->files, answer);
}

// As in TLC, the configuration is looked at only once the modules have no error.
static void analyse(void *data) {
  Tla *tla = data;
  TlaSpec *spec = &tla->spec;
  if (!spec->root || spec->root->progress != PROGRESS_NONE) return;
  tla_resolve_module(spec, spec->root, 0);
  if (spec->sources->errors.count > 0) return;
  if (tla->files.config)
    tla->setup.file = tla_read_config(spec, tla->files.config, tla->files.config_span);
  if (spec->sources->errors.count == 0) tla_configure(spec, &tla->setup, tla->selection);
}

static Model *lower(void *data, const Selection *selection) {
  Tla *tla = data;
  tla_require_setup(&tla->spec, &tla->setup, selection);
  return tla_lower(tla->spec.sources, &tla->setup.config, selection);
}

static void write_outline(void *data, JsonWriter *json) {
  Tla *tla = data;
  tla_write_outline(&tla->spec, &tla->setup, json);
}

static void write_symbols(void *tla, JsonWriter *json) {
  tla_write_symbols(&((Tla *)tla)->spec, json);
}

// The first line of the comment after the module's header.
static const char *summarise(Sources *sources, const char *path, const char *text) {
  (void)path;
  const char *rest = text;
  tla_find_header(text, "MODULE", &rest);
  rest += strcspn(rest, "\n");
  rest += strspn(rest, " \t\n\\(*)");
  size_t length = strcspn(rest, "\n");
  while (length > 0 && (rest[length - 1] == ' ' || rest[length - 1] == '*' ||
                        (length > 1 && strncmp(rest + length - 2, "*)", 2) == 0)))
    length--;
  return arena_string(sources->arena, rest, length);
}

const FrontEnd TLA_FRONT_END = {
    .noun = "a TLA+ spec",
    .syntax = &TLA_SYNTAX,
    .claims = claims,
    .open = open_spec,
    .wanted_file = wanted_file,
    .give_file = give_file,
    .analyse = analyse,
    .lower = lower,
    .write_outline = write_outline,
    .summarise = summarise,
    .write_symbols = write_symbols,
    .is_configured = true,
};

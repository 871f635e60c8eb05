// Puts the passes over a JSON spec behind the interface of a front end.
#include "front/json/front_end.h"

#include "front/json/json_spec.h"
#include "front/json/syntax.h"

#include <assert.h>
#include <string.h>

enum { COUNTED_STATES = 200 * 1000 };

typedef struct {
  Sources *sources;
  const char *path, *int_bound;
  const JsonSpec *spec; // NULL until it has been read, and found valid
} JsonFile;

static bool ends_with(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

// By the path's extension if that is `.json` or `.qnt`, and else by the first character.
static bool claims(const char *path, const char *bytes, size_t size) {
  // Spaces, byte order marks, and the zero halves of UTF-16.
  static const char SKIPPED[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
  if (ends_with(path, ".json") || ends_with(path, ".qnt")) return ends_with(path, ".json");
  size_t at = 0;
  while (at < size && memchr(SKIPPED, bytes[at], sizeof SKIPPED)) at++;
  return at < size && (bytes[at] == '{' || bytes[at] == '[');
}

static void *open_spec(Sources *sources, const char *path, const Selection *selection) {
  JsonFile *file = NEW(sources->arena, JsonFile);
  *file = (JsonFile){sources, path, selection->int_bound, NULL};
  return file;
}

static const char *wanted_file(void *data) {
  const JsonFile *file = data;
  return file->spec ? NULL : file->path;
}

static void give_file(void *data, FileAnswer answer) {
  JsonFile *file = data;
  assert(!answer.refusal);
  file->spec = json_spec_read(file->sources, path_shown(file->path), answer.bytes, answer.size,
                              file->int_bound);
}

// An invariant's name may have commas, and so may have been taken for a list.
static Strings rejoin_invariants(const JsonFile *file, const Selection *selection) {
  const Strings lists = selection->invariant_lists;
  assert(lists.count == selection->invariants.count);
  Strings names = {0};
  for (uint32_t i = 0; i < lists.count; i++) {
    bool is_name = json_spec_declares(file->spec, lists.items[i]);
    if (is_name && i > 0 && lists.items[i] == lists.items[i - 1]) continue;
    ARENA_PUSH(file->sources->arena, names, (is_name ? lists : selection->invariants).items[i]);
  }
  return names;
}

static Model *lower(void *data, const Selection *selection) {
  const JsonFile *file = data;
  Selection rejoined = *selection;
  rejoined.invariants = rejoin_invariants(file, selection);
  Model *model = json_spec_lower(file->spec, &rejoined, selection->declared_goal);
  uint32_t properties = model->invariants.count + model->goals.count + model->observations.count +
                        model->temporal.count;
  if (properties > 0 || !selection->needs_property) return model;
  uint32_t start = file->sources->files.items[0]->base;
  report_error(file->sources, "SPEC", (Span){start, start + 1},
               "there is nothing to check: no \"invariants\" and no \"goal\"")
      ->hint = "add one, such as \"invariants\": {\"safe\": {\"forbid\": {\"x\": 2}}}, or pass "
               "--deadlock";
  report_stop(file->sources);
}

static void write_outline(void *data, JsonWriter *json) {
  json_spec_write_outline(((JsonFile *)data)->spec, json);
}

static const char *summarise(Sources *sources, const char *path, const char *text) {
  return json_spec_description(json_spec_read(sources, path, text, strlen(text), NULL));
}

static void reword(const void *data, Fault *fault) {
  const JsonFile *file = data;
  if (file->spec) json_spec_reword(file->spec, fault);
}

static Conversion convert(const void *data) {
  return json_spec_convert(((const JsonFile *)data)->spec);
}

const FrontEnd JSON_FRONT_END = {
    .noun = "a JSON spec",
    .syntax = &JSON_SYNTAX,
    .claims = claims,
    .open = open_spec,
    .wanted_file = wanted_file,
    .give_file = give_file,
    .lower = lower,
    .write_outline = write_outline,
    .summarise = summarise,
    .reword = reword,
    .convert = convert,
    .counted_states = COUNTED_STATES,
    .has_plain_reports = true,
};

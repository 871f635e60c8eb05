// Writes the sets whose members a search treated, or could treat, as interchangeable.
#include "report/symmetry.h"

#include <string.h>

void symmetry_write_json(JsonReport *report, const Result *result) {
  JsonWriter *json = &report->json;
  Entries used = result->symmetries;
  if (used.count > 0) {
    json_open_array(json, "symmetry", JSON_INLINE);
    for (uint32_t i = 0; i < used.count; i++) json_string(json, NULL, used.items[i].name);
    json_close_array(json);
  }
  if (!result->symmetric_sets) return;
  Strings possible = *result->symmetric_sets;
  json_open_array(json, "symmetric_sets", JSON_INLINE);
  for (uint32_t i = 0; i < possible.count; i++) json_string(json, NULL, possible.items[i]);
  json_close_array(json);
}

void symmetry_write_text(Text *out, const Result *result) {
  for (uint32_t i = 0; i < result->symmetries.count; i++) {
    const char *name = result->symmetries.items[i].name;
    text_add(out,
             i == 0 ? "  states count as one if they differ only by a renaming within " : ", ");
    text_visible(out, name, strlen(name));
  }
  if (result->symmetries.count > 0) text_char(out, '\n');
}

#include "report/symmetry.h"

#include <string.h>

void symmetry_write_json(JsonReport *report, Search *search) {
  JsonWriter *json = &report->json;
  Entries used = report->plain->rt->model->symmetries;
  if (used.count > 0) {
    json_open_array(json, "symmetry", JSON_INLINE);
    for (uint32_t i = 0; i < used.count; i++) json_string(json, NULL, used.items[i].name);
    json_close_array(json);
  }
  if (!report->explains) return;
  Strings possible = search_symmetric_sets(search);
  json_open_array(json, "symmetric_sets", JSON_INLINE);
  for (uint32_t i = 0; i < possible.count; i++) json_string(json, NULL, possible.items[i]);
  json_close_array(json);
}

void symmetry_write_text(Text *out, const Model *model) {
  for (uint32_t i = 0; i < model->symmetries.count; i++) {
    const char *name = model->symmetries.items[i].name;
    text_add(out,
             i == 0 ? "  states count as one if they differ only by a renaming within " : ", ");
    text_visible(out, name, strlen(name));
  }
  if (model->symmetries.count > 0) text_char(out, '\n');
}

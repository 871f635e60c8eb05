// Varies a design by exchanging its tests, and writes it as JSON.
#include "teach/design.h"

#include "base/json_writer.h"

void exchange_make(Exchange exchange) {
  Term first = *exchange.first;
  *exchange.first = *exchange.second;
  *exchange.second = first;
}

static void list_exchanges(Arena *arena, Terms a, Terms b, Exchanges *all) {
  for (uint32_t i = 0; i < a.count; i++) {
    for (uint32_t j = 0; j < b.count; j++) {
      if (a.items[i].group != 0 && a.items[i].group == b.items[j].group)
        ARENA_PUSH(arena, *all, (Exchange){&a.items[i], &b.items[j]});
    }
  }
}

Exchange design_vary(Design *design, Arena *arena, Random *random) {
  Exchanges all = {0};
  for (uint32_t i = 0; i < design->rules.count; i++) {
    for (uint32_t j = 0; j < i; j++)
      list_exchanges(arena, design->rules.items[i]->when, design->rules.items[j]->when, &all);
  }
  if (all.count == 0) return (Exchange){0};
  Exchange chosen = all.items[random_below(random, all.count)];
  exchange_make(chosen);
  return chosen;
}

static void write_terms(JsonWriter *json, const char *key, Terms terms) {
  json_open_object(json, key, JSON_INLINE);
  for (uint32_t i = 0; i < terms.count; i++)
    text_add(json_begin_value(json, terms.items[i].field), terms.items[i].value);
  json_close_object(json);
}

const char *design_json(const Design *design, Arena *arena) {
  Text text = {.cx = arena->cx};
  JsonWriter json = {.out = &text};
  json_open_object(&json, NULL, JSON_LINES);
  json_string(&json, "name", design->name);
  json_string(&json, "description", design->description);
  json_open_array(&json, "fields", JSON_INLINE);
  for (uint32_t i = 0; i < design->initial.count; i++)
    json_string(&json, NULL, design->initial.items[i].field);
  json_close_array(&json);
  write_terms(&json, "initial", design->initial);
  json_open_array(&json, "transitions", JSON_LINES);
  for (uint32_t i = 0; i < design->rules.count; i++) {
    const DesignRule *rule = design->rules.items[i];
    json_open_object(&json, NULL, JSON_INLINE);
    json_string(&json, "label", rule->label);
    write_terms(&json, "when", rule->when);
    write_terms(&json, "set", rule->set);
    json_close_object(&json);
  }
  json_close_array(&json);
  json_open_object(&json, "invariants", JSON_INLINE);
  json_open_object(&json, design->property, JSON_INLINE);
  write_terms(&json, "forbid", design->forbidden);
  json_close_object(&json);
  json_close_object(&json);
  json_close_object(&json);
  return text_keep(&text, arena);
}

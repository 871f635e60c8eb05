// Writes the entries that every language's list of symbols has.
#include "front/symbol_index.h"

void symbol_index_define(SymbolIndex *index, Described described) {
  Arena *arena = index->sources->arena;
  if (table_get(&index->numbers, described.identity, NULL)) return;
  table_put(arena, &index->numbers, described.identity, NULL,
            arena_copy(arena, &index->count, 1, sizeof index->count));
  index->count++;
  json_open_object(index->json, NULL, JSON_INLINE);
  json_string(index->json, "name", described.name);
  json_string(index->json, "kind", described.kind);
  json_string(index->json, "type", described.type);
  json_string(index->json, "doc", described.doc);
  json_place(index->json, "place", index->sources, described.place);
  json_place(index->json, "scope", index->sources, described.scope);
  json_close_object(index->json);
}

void symbol_index_refer(const SymbolIndex *index, Span place, const void *identity) {
  const uint32_t *definition = table_get(&index->numbers, identity, NULL);
  if (!definition) return;
  json_open_object(index->json, NULL, JSON_INLINE);
  json_place(index->json, "place", index->sources, place);
  json_number(index->json, "definition", *definition);
  json_close_object(index->json);
}

void symbol_index_import(const SymbolIndex *index, const char *name, const void *identity) {
  const uint32_t *definition = table_get(&index->numbers, identity, NULL);
  if (!definition) return;
  json_open_object(index->json, NULL, JSON_INLINE);
  json_string(index->json, "name", name);
  json_number(index->json, "definition", *definition);
  json_close_object(index->json);
}

// Open-addressed hash tables, and the pool of strings.
#include "base/table.h"

#include "base/hash.h"

#include <string.h>

typedef struct TableEntry {
  const void *key, *subkey;
  void *value;
} TableEntry;

static TableEntry *table_find(const Table *table, const void *key, const void *subkey) {
  uint32_t at = hash_finish(hash_step(hash_step(0, (uintptr_t)key), (uintptr_t)subkey));
  for (;; at++) {
    TableEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->value || (entry->key == key && entry->subkey == subkey)) return entry;
  }
}

void *table_get(const Table *table, const void *key, const void *subkey) {
  return table->count == 0 ? NULL : table_find(table, key, subkey)->value;
}

void table_put(Arena *arena, Table *table, const void *key, const void *subkey, void *value) {
  assert(value); // NULL marks a free entry
  if (table->count * 2 >= table->capacity) {
    Table grown = {.count = table->count, .capacity = MAX(table->capacity * 2, 16)};
    grown.entries = NEW_ARRAY(arena, TableEntry, grown.capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
      TableEntry old = table->entries[i];
      if (old.value) *table_find(&grown, old.key, old.subkey) = old;
    }
    *table = grown;
  }
  TableEntry *entry = table_find(table, key, subkey);
  table->count += !entry->value;
  *entry = (TableEntry){key, subkey, value};
}

static WordEntry *word_table_find(const WordTable *table, uint32_t key, uint32_t subkey) {
  for (uint32_t at = hash_finish(hash_step(0, (uint64_t)key << 32 | subkey));; at++) {
    WordEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->value || (entry->key == key && entry->subkey == subkey)) return entry;
  }
}

uint32_t word_table_get(const WordTable *table, uint32_t key, uint32_t subkey) {
  return table->count == 0 ? 0 : word_table_find(table, key, subkey)->value;
}

uint32_t *word_table_entry(Context *cx, WordTable *table, uint32_t key, uint32_t subkey) {
  if (table->count >= table->capacity / 8 * 5) {
    WordTable grown = {.count = table->count, .capacity = MAX(table->capacity * 2, 16)};
    grown.entries = memory_new(cx, grown.capacity, sizeof(WordEntry));
    for (uint32_t i = 0; i < table->capacity; i++) {
      WordEntry old = table->entries[i];
      if (old.value) *word_table_find(&grown, old.key, old.subkey) = old;
    }
    memory_free(cx, table->entries);
    *table = grown;
  }
  WordEntry *entry = word_table_find(table, key, subkey);
  table->count += !entry->value;
  entry->key = key;
  entry->subkey = subkey;
  return &entry->value;
}

void word_table_free(Context *cx, WordTable *table) {
  memory_free(cx, table->entries);
  *table = (WordTable){0};
}

typedef struct PoolEntry {
  const void *bytes;
  uint32_t size, hash;
} PoolEntry;

static PoolEntry *pool_find(const Pool *pool, PoolEntry wanted) {
  for (uint32_t at = wanted.hash;; at++) {
    PoolEntry *entry = &pool->entries[at & (pool->capacity - 1)];
    if (!entry->bytes) return entry;
    if (entry->hash != wanted.hash || entry->size != wanted.size) continue;
    if (wanted.size == 0 || memcmp(entry->bytes, wanted.bytes, wanted.size) == 0) return entry;
  }
}

const void *pool_intern(Pool *pool, const void *bytes, size_t size) {
  if (pool->count * 2 >= pool->capacity) {
    Pool grown = {pool->arena, NULL, pool->count, MAX(pool->capacity * 2, 512)};
    grown.entries = NEW_ARRAY(pool->arena, PoolEntry, grown.capacity);
    for (uint32_t i = 0; i < pool->capacity; i++) {
      if (pool->entries[i].bytes) *pool_find(&grown, pool->entries[i]) = pool->entries[i];
    }
    *pool = grown;
  }
  uint64_t hash = size;
  for (size_t i = 0; i < size; i++) hash = hash_step(hash, ((const unsigned char *)bytes)[i]);
  PoolEntry wanted = {bytes, (uint32_t)size, hash_finish(hash)};
  PoolEntry *entry = pool_find(pool, wanted);
  if (!entry->bytes) {
    wanted.bytes = arena_string(pool->arena, bytes, size);
    *entry = wanted;
    pool->count++;
  }
  return entry->bytes;
}

const char *pool_string(Pool *pool, const char *text) {
  return pool_intern(pool, text, strlen(text));
}

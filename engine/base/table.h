// Hash tables. None can be iterated, so hash order is never observable.
#pragma once

#include "base/arena.h"

// From a pair of pointers to a non-null pointer. A zeroed table is empty.
typedef struct {
  struct TableEntry *entries;
  uint32_t count, capacity;
} Table;

void *table_get(const Table *table, const void *key, const void *subkey);
void table_put(Arena *arena, Table *table, const void *key, const void *subkey, void *value);

// From a pair of words to a non-zero word. A zeroed table is empty.
typedef struct {
  uint32_t key, subkey, value;
} WordEntry;

typedef struct {
  WordEntry *entries;
  uint32_t count, capacity;
} WordTable;

uint32_t word_table_get(const WordTable *table, uint32_t key, uint32_t subkey);
// The entry's value, to read or overwrite until the next call; 0 if it is new.
uint32_t *word_table_entry(Context *cx, WordTable *table, uint32_t key, uint32_t subkey);
void word_table_free(Context *cx, WordTable *table);

// Keeps one copy of each byte string, so that equal ones compare equal as pointers.
typedef struct {
  Arena *arena;
  struct PoolEntry *entries;
  uint32_t count, capacity;
} Pool;

// The copy is aligned for any use, and followed by a zero byte.
const void *pool_intern(Pool *pool, const void *bytes, size_t size);
const char *pool_string(Pool *pool, const char *text);

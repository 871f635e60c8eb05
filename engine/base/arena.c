// Bump allocation from blocks that the context tracks, and vectors that grow.
#include "base/arena.h"

#include <stdio.h>
#include <string.h>

enum { CHUNK_BYTES = 64 << 10, ALIGNMENT = 8, FENCE_BYTES = MEMORY_IS_GUARDED ? 16 : 0 };

struct ArenaChunk {
  _Alignas(ALIGNMENT) ArenaChunk *next;
};

static char *add_chunk(Arena *arena, size_t bytes) {
  ArenaChunk *chunk = memory_new(arena->cx, 1, sizeof(ArenaChunk) + bytes);
  chunk->next = arena->chunks;
  arena->chunks = chunk;
  ASAN_POISON_MEMORY_REGION(chunk + 1, bytes);
  return (char *)(chunk + 1);
}

static char *take(Arena *arena, size_t bytes) {
  if (bytes > CHUNK_BYTES / 4) return add_chunk(arena, bytes);
  if (bytes > arena->left) {
    arena->next = add_chunk(arena, CHUNK_BYTES);
    arena->left = CHUNK_BYTES;
  }
  char *memory = arena->next;
  arena->next += bytes;
  arena->left -= bytes;
  return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
  if ((size != 0 && count > SIZE_MAX / 2 / size) || memory_is_refused())
    context_out_of_memory(arena->cx);
  size_t bytes = (MAX(count * size, 1) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  char *memory = take(arena, bytes + FENCE_BYTES);
  ASAN_UNPOISON_MEMORY_REGION(memory, count * size);
  return memory;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
  void *copy = arena_alloc(arena, count, size);
  if (count > 0) memcpy(copy, items, count * size);
  return copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t length) {
  char *copy = arena_alloc(arena, length + 1, 1);
  if (length > 0) memcpy(copy, bytes, length);
  return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);
  char *text = arena_alloc(arena, size, 1);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void arena_free(Arena *arena) {
  while (arena->chunks) {
    ArenaChunk *chunk = arena->chunks;
    arena->chunks = chunk->next;
    memory_free(arena->cx, chunk);
  }
  arena->left = 0;
}

void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t size) {
  uint32_t grown = MAX(*capacity * 2, 4);
  void *moved = arena_alloc(arena, grown, size);
  if (*capacity > 0) memcpy(moved, items, *capacity * size);
  *capacity = grown;
  return moved;
}

void *vec_grow(Context *cx, void *items, uint32_t *capacity, size_t needed, size_t size) {
  uint64_t grown = MAX((uint64_t)*capacity + *capacity / 2 + 4, (uint64_t)needed);
  if (grown > UINT32_MAX) context_out_of_memory(cx);
  items = memory_resize(cx, items, (size_t)grown, size);
  *capacity = (uint32_t)grown;
  return items;
}

void words_reverse(Words words) {
  for (uint32_t i = 0; i < words.count / 2; i++) {
    uint32_t swapped = words.items[i];
    words.items[i] = words.items[words.count - 1 - i];
    words.items[words.count - 1 - i] = swapped;
  }
}

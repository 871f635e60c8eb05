// Zeroed memory that is given back all at once, and growable arrays.
#pragma once

#include "base/context.h"

#include <stdarg.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct {
  Context *cx;
  ArenaChunk *chunks;
  char *next;
  size_t left;
} Arena;

void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_string(Arena *arena, const char *bytes, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

// A zeroed vector is empty. It grows either in an arena or on the context's heap, never both.
// The pushed expression must not itself push onto the same vector.
#define VEC(Type)                                                                                  \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t size);
void *vec_grow(Context *cx, void *items, uint32_t *capacity, size_t needed, size_t size);

#define ARENA_PUSH(arena, vec, ...)                                                                \
  do {                                                                                             \
    if ((vec).count == (vec).capacity) {                                                           \
      (vec).items = arena_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items);          \
    }                                                                                              \
    (vec).items[(vec).count] = (__VA_ARGS__);                                                      \
    (vec).count++;                                                                                 \
  } while (0)

// Makes room for `needed` items in all.
#define VEC_RESERVE(cx, vec, needed)                                                               \
  do {                                                                                             \
    if (UNLIKELY((needed) > (vec).capacity)) {                                                     \
      (vec).items = vec_grow(cx, (vec).items, &(vec).capacity, needed, sizeof *(vec).items);       \
    }                                                                                              \
  } while (0)

#define VEC_PUSH(cx, vec, ...)                                                                     \
  do {                                                                                             \
    VEC_RESERVE(cx, vec, (size_t)(vec).count + 1);                                                 \
    (vec).items[(vec).count] = (__VA_ARGS__);                                                      \
    (vec).count++;                                                                                 \
  } while (0)

#define VEC_FREE(cx, vec)                                                                          \
  do {                                                                                             \
    memory_free(cx, (vec).items);                                                                  \
    (vec).items = NULL;                                                                            \
    (vec).count = (vec).capacity = 0;                                                              \
  } while (0)

typedef VEC(uint32_t) Words;
typedef VEC(const char *) Strings;

void words_reverse(Words words);

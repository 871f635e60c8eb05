// The other tests, and the fuzzers, count on the sanitizer to see an overrun inside an arena.
#include "suites.h"

#include "base/arena.h"

void test_memory(Tally *tally) {
  Context cx = {.bytes_limit = SIZE_MAX};
  Arena arena = {.cx = &cx};
#if MEMORY_IS_GUARDED
  const size_t sizes[] = {0, 1, 8, 13, 100 * (size_t)1000};
  bool is_fenced = true;
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    char *item = arena_alloc(&arena, sizes[i], 1);
    arena_alloc(&arena, 1, 1);
    is_fenced &= __asan_region_is_poisoned(item, sizes[i] + 1) == item + sizes[i];
  }
  tally_add(tally, is_fenced, "an arena's item ends where it was asked to");
#endif
  arena_alloc(&arena, 1, 1);
  arena_free(&arena);
  tally_add(tally, cx.bytes_used == 0, "an arena gives back all that it took");
}

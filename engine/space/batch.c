// Makes a batch, and makes it longer or wider.
#include "space/batch.h"

#include <string.h>

Batch batch_new(Context *cx, MemoryRole role) {
  return (Batch){.cx = cx,
                 .words = memory_new_as(cx, role, BATCH_STATES, sizeof(uint32_t)),
                 .room = BATCH_STATES,
                 .width = 1,
                 .flush = batch_grow,
                 .widen = batch_widen};
}

void batch_grow(Batch *batch) {
  if (batch->count < batch->room) return;
  if (batch->room > UINT32_MAX / 2)
    context_raise(batch->cx, FAULT_MEMORY, NO_SPAN, "ran out of memory");
  batch->words = memory_resize(batch->cx, batch->words, (size_t)batch->room * 2,
                               batch->width * sizeof(uint32_t));
  batch->room *= 2;
}

void batch_reserve_word(Batch *batch) {
  batch->words =
      memory_resize(batch->cx, batch->words, batch->room, (batch->width + 1) * sizeof(uint32_t));
}

void batch_widen(Batch *batch) {
  batch_reserve_word(batch);
  spread_states(batch->words, batch->count, batch->width++);
}

void spread_states(uint32_t *words, size_t count, size_t width) {
  for (size_t at = count; at-- > 0;) {
    memmove(words + at * (width + 1), words + at * width, width * sizeof *words);
    words[at * (width + 1) + width] = 0;
  }
}

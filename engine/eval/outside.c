// Starts what a model sees of the world, and starts it again.
#include "eval/outside.h"

Outside outside_new(Arena *arena) {
  return (Outside){.arena = arena, .printed = {.cx = arena->cx}, .lines = {.arena = arena}};
}

void outside_restart(Outside *outside) {
  for (uint32_t i = 0; i < outside->files.count; i++) {
    DataFile *file = outside->files.items[i];
    text_free(&file->written);
    *file = (DataFile){file->path, file->path_in_spec, file->bytes, file->refusal,
                       file->size, file->is_oversized, file->claim, .written = file->written};
  }
  text_clear(&outside->printed);
  outside->lines = (Pool){.arena = outside->arena};
  outside->output_count = outside->readings.count = 0;
  outside->is_printing_cut = false;
  outside->searcher = NULL;
}

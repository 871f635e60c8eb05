// The files that a job has asked for, and whether any has been saved since.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// A zeroed one has no files.
typedef struct {
  struct WatchedFile *files;
  size_t count, capacity;
  atomic_bool has_changed;
  _Atomic double next_look; // in milliseconds
} Watch;

// Comes before the file is read, so that no save is missed. It need not exist. Returns false if
// there is no memory.
bool watch_add(Watch *watch, const char *path);
// Takes the file as it is, after the job itself has written it.
void watch_accept(Watch *watch, const char *path);
// Any thread may ask, and as often as it likes: the files are looked at ten times a second.
bool watch_has_changed(Watch *watch, double now);
// Returns once a file has changed and all have come to rest, or with false once `stop` is set.
bool watch_wait(Watch *watch, const atomic_bool *stop);
void watch_clear(Watch *watch);

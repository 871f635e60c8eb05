// Sees saves by asking for each path's status. Unlike a system's notifications, that follows a path
// across a rename, a deletion or a new symbolic link, and works on shared and mounted folders.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { INTERVAL_MILLISECONDS = 100 };

// All zero for what is no regular file.
typedef struct {
  int64_t device, inode, size, modified[2], changed[2];
} Stamp;

struct WatchedFile {
  char *path;
  Stamp stamp;
};

static Stamp stamp_of(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (Stamp){0};
  return (Stamp){(int64_t)status.st_dev,
                 (int64_t)status.st_ino,
                 status.st_size,
                 {status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                 {status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

static struct WatchedFile *find(const Watch *watch, const char *path) {
  for (size_t i = 0; i < watch->count; i++) {
    if (strcmp(watch->files[i].path, path) == 0) return &watch->files[i];
  }
  return NULL;
}

bool watch_add(Watch *watch, const char *path) {
  if (find(watch, path)) return true;
  if (watch->count == watch->capacity) {
    size_t capacity = 2 * watch->capacity + 1;
    struct WatchedFile *larger = realloc(watch->files, capacity * sizeof *larger);
    if (!larger) return false;
    watch->files = larger;
    watch->capacity = capacity;
  }
  char *copy = strdup(path);
  if (copy) watch->files[watch->count++] = (struct WatchedFile){copy, stamp_of(path)};
  return copy != NULL;
}

void watch_accept(Watch *watch, const char *path) {
  struct WatchedFile *file = find(watch, path);
  if (file) file->stamp = stamp_of(path);
}

static bool differs(const struct WatchedFile *file, Stamp stamp) {
  return memcmp(&stamp, &file->stamp, sizeof stamp) != 0;
}

bool watch_has_changed(Watch *watch, double now) {
  if (watch->has_changed || now < watch->next_look) return watch->has_changed;
  watch->next_look = now + INTERVAL_MILLISECONDS;
  for (size_t i = 0; i < watch->count; i++) {
    if (differs(&watch->files[i], stamp_of(watch->files[i].path))) watch->has_changed = true;
  }
  return watch->has_changed;
}

// Returns whether any has changed since the last look.
static bool look_again(Watch *watch) {
  bool has_changed = false;
  for (size_t i = 0; i < watch->count; i++) {
    Stamp stamp = stamp_of(watch->files[i].path);
    has_changed |= differs(&watch->files[i], stamp);
    watch->files[i].stamp = stamp;
  }
  return has_changed;
}

bool watch_wait(Watch *watch, const atomic_bool *stop) {
  while (!*stop) {
    // An editor may take several steps to save, with the file missing or empty in between.
    bool is_at_rest = !look_again(watch);
    if (is_at_rest && watch->has_changed) return true;
    if (!is_at_rest) watch->has_changed = true;
    nanosleep(&(struct timespec){.tv_nsec = INTERVAL_MILLISECONDS * 1000L * 1000}, NULL);
  }
  return false;
}

void watch_clear(Watch *watch) {
  for (size_t i = 0; i < watch->count; i++) free(watch->files[i].path);
  free(watch->files);
  watch->files = NULL;
  watch->count = watch->capacity = 0;
  watch->has_changed = false;
}

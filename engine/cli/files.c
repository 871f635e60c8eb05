// Reads files, tells which paths lead to one file, and writes outputs.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_TRIES = 100, NEW_FILE_MODE = 0666, PERMISSIONS = 0777 };

// The words are the Node host's too, so that both print the same.
const char *describe_error(int error) {
  switch (error) {
  case ENOENT: return "no such file or directory";
  case EACCES: return "permission denied";
  case EISDIR: return "it is a directory";
  case ENOTDIR: return "not a directory";
  default: return strerror(error);
  }
}

int read_file(FILE *file, size_t most, char **bytes, size_t *size) {
  enum { FIRST_ROOM = 64 << 10 };
  for (size_t room = 0; *size == room && room < most;) {
    room = room < most / 4 ? 4 * room + FIRST_ROOM : most;
    char *larger = realloc(*bytes, room);
    if (!larger) return ENOMEM;
    *bytes = larger;
    *size += fread(larger + *size, 1, room - *size, file);
  }
  return ferror(file) ? errno : 0;
}

// Where the last part of a path starts.
static int name_offset(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash - path) + 1 : 0;
}

// Such a path stands for a file that is open already, and that a rename would leave behind.
static bool names_descriptor(const char *path) {
  return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
         strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

// Unlike `realpath`, this follows a link to a file that is not there yet.
static int follow_links(const char *path, char target[PATH_MAX]) {
  if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
  for (int links = 0; links < MOST_LINKS; links++) {
    char next[PATH_MAX];
    ssize_t length = names_descriptor(target) ? 0 : readlink(target, next, sizeof next);
    if (length <= 0) return 0;
    int kept = next[0] == '/' ? 0 : name_offset(target);
    if (kept + length >= PATH_MAX) return ENAMETOOLONG;
    memcpy(target + kept, next, (size_t)length);
    target[kept + length] = 0;
  }
  return ELOOP;
}

StatewalkFileState identify_file(void *context, const char *path,
                                 char identity[STATEWALK_IDENTITY_SIZE]) {
  (void)context;
  struct stat status;
  char target[PATH_MAX];
  const char *name = "";
  if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0) {
    if (!S_ISREG(status.st_mode)) return STATEWALK_FILE_UNKNOWN;
  } else {
    // A file that is still to be made is known by its folder and its name.
    if (errno != ENOENT || follow_links(path, target) != 0) return STATEWALK_FILE_UNKNOWN;
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", name_offset(target), target);
    name = target + name_offset(target);
    if (stat(folder, &status) != 0) return STATEWALK_FILE_UNKNOWN;
  }
  snprintf(identity, STATEWALK_IDENTITY_SIZE, "%ju:%ju/%.900s", (uintmax_t)status.st_dev,
           (uintmax_t)status.st_ino, name);
  return *name ? STATEWALK_FILE_ABSENT : STATEWALK_FILE_PRESENT;
}

static int write_text(int descriptor, const char *text) {
  for (size_t left = strlen(text); left > 0;) {
    ssize_t size = write(descriptor, text, left);
    if (size < 0) return errno;
    text += size;
    left -= (size_t)size;
  }
  return 0;
}

static int write_in_place(const char *path, int flags, const char *text) {
  int descriptor = open(path, O_WRONLY | flags);
  if (descriptor < 0) return errno;
  int error = write_text(descriptor, text);
  return close(descriptor) == 0 || error ? error : errno;
}

// `old` is NULL for a new file.
static int fill(int descriptor, const struct stat *old, const char *text) {
  // Not everyone may give a file away, and not every file system has owners or modes.
  if (old && fchown(descriptor, old->st_uid, old->st_gid) != 0)
    (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
  if (old) fchmod(descriptor, old->st_mode & PERMISSIONS);
  int error = write_text(descriptor, text);
  if (!error && old && fsync(descriptor) != 0) error = errno;
  return close(descriptor) == 0 || error ? error : errno;
}

static int replace(const char *path, const struct stat *old, const char *text) {
  char temporary[PATH_MAX + sizeof ".statewalk-18446744073709551615-100"];
  int descriptor = -1;
  for (int attempt = 0; descriptor < 0; attempt++) {
    snprintf(temporary, sizeof temporary, "%.*s.statewalk-%ld-%d", name_offset(path), path,
             (long)getpid(), attempt);
    descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL,
                      old ? old->st_mode & PERMISSIONS : NEW_FILE_MODE);
    if (descriptor < 0 && (errno != EEXIST || attempt == MOST_TRIES)) return errno;
  }
  int error = fill(descriptor, old, text);
  if (!error && rename(temporary, path) != 0) error = errno;
  if (error) unlink(temporary);
  return error;
}

static bool is_open_as(int descriptor, const struct stat *file) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
         status.st_ino == file->st_ino;
}

int write_file(const char *path, const char *text) {
  char target[PATH_MAX];
  struct stat old;
  int error = follow_links(path, target);
  if (error) return error;
  if (stat(path, &old) != 0) return errno == ENOENT ? replace(target, NULL, text) : errno;
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    if (is_open_as(stream, &old)) return write_text(stream, text);
  }
  if (!S_ISREG(old.st_mode)) return write_in_place(path, 0, text);
  if (names_descriptor(target)) return write_in_place(path, O_APPEND, text);
  if (access(target, W_OK) != 0) return errno;
  error = replace(target, &old, text);
  // The file may be written but not renamed: its folder is closed to us, or it is mounted alone.
  bool is_fixed = error == EACCES || error == EPERM || error == EROFS || error == EBUSY;
  return is_fixed ? write_in_place(target, O_TRUNC, text) : error;
}

// A host that runs one job after another, because starting a process costs more than a small check.
//
// A request is strings that each end with a zero byte: the number of arguments, the arguments, the
// number of files, and each file's path and text. The reply is the exit code, as a digit, and what
// the job printed, ending likewise.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/threads.h"
#include "cli/z3.h"
#include "statewalk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SLICE_MILLISECONDS = 100, MOST_STRINGS = 64 };

typedef struct {
  int count;
  char *items[MOST_STRINGS];
} List;

static double now(void *context) {
  (void)context;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

// NULL at the end of the input.
static char *read_string(void) {
  char *string = NULL;
  size_t room = 0;
  if (getdelim(&string, &room, '\0', stdin) > 0) return string;
  free(string);
  return NULL;
}

static bool read_list(List *list, int strings_each) {
  char *digits = read_string();
  long wanted = digits ? strtol(digits, NULL, 10) * strings_each : -1;
  free(digits);
  while (list->count < wanted && list->count < MOST_STRINGS) {
    list->items[list->count] = read_string();
    if (!list->items[list->count]) return false;
    list->count++;
  }
  return list->count == wanted;
}

static void clear_list(List *list) {
  while (list->count > 0) free(list->items[--list->count]);
}

static void supply_file(StatewalkJob *job, const List *files) {
  for (int i = 0; i + 1 < files->count; i += 2) {
    if (strcmp(files->items[i], statewalk_wanted_file(job)) != 0) continue;
    statewalk_give_file(job, files->items[i + 1], strlen(files->items[i + 1]));
    return;
  }
  statewalk_deny_file(job, "no such file or directory");
}

static bool answer(const List *args, const List *files, const StatewalkHost *host) {
  StatewalkJob *job = statewalk_start(args->count, (const char *const *)args->items, host);
  if (!job) return false;
  Z3 z3 = {0};
  for (StatewalkEvent event; (event = statewalk_step(job, SLICE_MILLISECONDS)) != STATEWALK_DONE;) {
    if (event == STATEWALK_NEEDS_SOLVER) z3_serve(&z3, job, SLICE_MILLISECONDS);
    if (event == STATEWALK_NEEDS_FILE) supply_file(job, files);
  }
  z3_end(&z3);
  printf("%d%s%c", statewalk_exit_code(job), statewalk_stdout(job), '\0');
  statewalk_free(job);
  return fflush(stdout) == 0;
}

int main(void) {
  Threads *threads = threads_new();
  StatewalkHost host = {
      .context = threads, .now = now, .run_tasks = threads ? threads_run : NULL, .processors = 1};
  List args = {0};
  List files = {0};
  for (bool goes_on = true; goes_on; clear_list(&args), clear_list(&files))
    goes_on = read_list(&args, 1) && read_list(&files, 2) && answer(&args, &files, &host);
  threads_free(threads);
  return !feof(stdin);
}

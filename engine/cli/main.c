// The native host: files, the clock, signals and the terminal.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/files.h"
#include "cli/line_editor.h"
#include "cli/threads.h"
#include "cli/watch.h"
#include "cli/z3.h"
#include "statewalk.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
  SLICE_MILLISECONDS = 100,
  EXIT_HOST_FAILED = 1,
  EXIT_UNDETERMINED = 3,
  MAPPED_BYTES = 256 << 10
};

extern char **environ;

static atomic_bool interrupt_seen;
static Watch watch; // empty without --watch

static void on_interrupt(int signal_number) {
  (void)signal_number;
  interrupt_seen = true;
}

static double now(void *context) {
  (void)context;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static bool interrupted(void *context) {
  return interrupt_seen || (watch.count > 0 && watch_has_changed(&watch, now(context)));
}

static void advise_table(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
  enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };
  size_t skipped = -(uintptr_t)memory % PAGE;
  if (size > HUGE_PAGE) madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
#else
  (void)memory;
  (void)size;
#endif
}

static void supply_file(StatewalkJob *job) {
  const char *path = statewalk_wanted_file(job);
  if (statewalk_watches(job) && !watch_add(&watch, path)) {
    statewalk_deny_file(job, NULL);
    return;
  }
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  char *bytes = NULL;
  size_t size = 0;
  int error = file ? read_file(file, statewalk_file_limit() + 1, &bytes, &size) : errno;
  if (file && !error) {
    statewalk_give_file(job, bytes, size);
  } else if (interrupt_seen) {
    statewalk_cancel(job); // the file is not to blame
  } else {
    statewalk_deny_file(job, error == ENOMEM ? NULL : describe_error(error));
  }
  free(bytes);
  if (file && file != stdin) fclose(file);
}

static bool write_outputs(const StatewalkJob *job) {
  bool written = true;
  for (size_t i = 0; i < statewalk_output_count(job); i++) {
    const char *path = statewalk_output_path(job, i);
    int error = write_file(path, statewalk_output_text(job, i));
    watch_accept(&watch, path);
    if (!error) continue;
    fprintf(stderr, "error: cannot write %s: %s\n", path, describe_error(error));
    written = false;
  }
  return written;
}

static bool print(const StatewalkJob *job) {
  if (fputs(statewalk_stdout(job), stdout) >= 0 && fflush(stdout) == 0) return true;
  fprintf(stderr, "error: cannot write standard output: %s\n", describe_error(errno));
  return false;
}

static bool is_terminal(int descriptor) {
  const char *kind = getenv("TERM");
  return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

static void supply_line(StatewalkJob *job, LineEditor *editor) {
  size_t size = 0;
  interrupt_seen = false;
  const char *line = line_editor_read(editor, statewalk_prompt(job), &size);
  if (interrupt_seen) {
    statewalk_drop_line(job);
  } else if (line) {
    statewalk_give_line(job, line, size);
  } else {
    statewalk_end_lines(job);
  }
  interrupt_seen = false;
}

// Takes the job from its first output to its end.
static void converse(StatewalkJob *job) {
  // Ctrl-C ends a script, but for a person it stops only what is at hand.
  struct sigaction action = {.sa_handler = isatty(STDIN_FILENO) ? on_interrupt : SIG_DFL};
  sigaction(SIGINT, &action, NULL);
  signal(SIGTERM, SIG_DFL);
  LineEditor *editor = line_editor_new(is_terminal(STDIN_FILENO) && is_terminal(STDOUT_FILENO));
  if (!editor) {
    fputs(STATEWALK_NO_MEMORY, stderr);
    exit(EXIT_UNDETERMINED);
  }
  for (StatewalkEvent event; (event = statewalk_step(job, SLICE_MILLISECONDS)) != STATEWALK_DONE;) {
    if (event == STATEWALK_NEEDS_FILE) supply_file(job);
    if (event == STATEWALK_NEEDS_LINE) supply_line(job, editor);
    if (event != STATEWALK_HAS_OUTPUT) continue;
    if (!print(job)) exit(EXIT_HOST_FAILED);
    statewalk_output_taken(job, write_outputs(job));
  }
  line_editor_free(editor);
}

static void run(StatewalkJob *job) {
  bool shows_progress = is_terminal(STDERR_FILENO);
  bool has_line = false;
  Z3 z3 = {0};
  for (StatewalkEvent event; (event = statewalk_step(job, SLICE_MILLISECONDS)) != STATEWALK_DONE;) {
    if (watch.has_changed) statewalk_cancel(job);
    if (event == STATEWALK_NEEDS_SOLVER) z3_serve(&z3, job, SLICE_MILLISECONDS);
    if (event == STATEWALK_NEEDS_FILE) {
      supply_file(job);
    } else if (event == STATEWALK_HAS_OUTPUT) {
      converse(job);
    } else if (shows_progress) {
      fprintf(stderr, "\r%s\x1b[K", statewalk_progress_line(job));
      has_line = true;
    }
  }
  z3_end(&z3);
  if (has_line) fputs("\r\x1b[K", stderr);
}

// Returns the exit code. A result that a save has overtaken is dropped.
static int run_once(int count, const char *const *args, StatewalkHost host) {
  host.date = (double)time(NULL);
  StatewalkJob *job = statewalk_start(count, args, &host);
  if (!job) {
    fputs(STATEWALK_NO_MEMORY, stderr);
    return EXIT_UNDETERMINED;
  }
  for (char **entry = environ; *entry; entry++) statewalk_give_environment(job, *entry);
  statewalk_offer_dialogue(job);
  run(job);
  int code = EXIT_UNDETERMINED;
  if (!watch.has_changed) {
    fputs(statewalk_stderr(job), stderr);
    // The files come first, because a reader that has gone ends the process.
    bool are_written = write_outputs(job);
    code = print(job) && are_written ? statewalk_exit_code(job) : EXIT_HOST_FAILED;
  }
  statewalk_free(job);
  return code;
}

// The words are the Node host's too.
static int run_on_each_save(int count, const char *const *args, StatewalkHost host) {
  int code = run_once(count, args, host);
  while (watch.count > 0 && !interrupt_seen) {
    if (!watch.has_changed) fputs("\nWaiting for a save. Ctrl-C ends this.\n", stderr);
    if (!watch_wait(&watch, &interrupt_seen)) break;
    fputs("\nA file has changed. Starting again.\n\n", stderr);
    watch_clear(&watch);
    code = run_once(count, args, host);
  }
  if (watch.has_changed) code = EXIT_UNDETERMINED;
  watch_clear(&watch);
  return code;
}

int main(int count, char **args) {
  // A second Ctrl-C ends the process at once.
  struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
  sigaction(SIGINT, &action, NULL);
  // A second SIGTERM does not: `timeout` sends one to the process, and one to its group.
  action.sa_flags = 0;
  sigaction(SIGTERM, &action, NULL);

  const char *no_colour = getenv("NO_COLOR");
  bool colour =
      is_terminal(STDOUT_FILENO) && is_terminal(STDERR_FILENO) && !(no_colour && *no_colour);
#ifdef __GLIBC__
  // Else it comes to keep large freed blocks, and the process outgrows --max-memory.
  mallopt(M_MMAP_THRESHOLD, MAPPED_BYTES);
#endif
  Threads *threads = threads_new();
  StatewalkHost host = {.context = threads,
                        .now = now,
                        .interrupted = interrupted,
                        .advise_table = advise_table,
                        .colour = colour,
                        .run_tasks = threads ? threads_run : NULL,
                        .processors = processor_count(),
                        .identify_file = identify_file};
  // Under the name `tlc` or `quint`, that name is the command.
  if (count > 0 && strrchr(args[0], '/')) args[0] = strrchr(args[0], '/') + 1;
  int skipped = count > 0 && (strcmp(args[0], "tlc") == 0 || strcmp(args[0], "quint") == 0) ? 0 : 1;
  int code = run_on_each_save(count - skipped, (const char *const *)args + skipped, host);
  threads_free(threads);
  return code;
}

// Statewalk's engine. It does no input or output, and has no global state.
//
// A host starts a job with a command line, and calls `statewalk_step` until the job is done,
// supplying the files and the solver's replies that it asks for. Strings are UTF-8. Those that a
// job returns belong to it, and hold until the next call on it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define STATEWALK_VERSION "0.1.0"
// For standard error, with exit code 3, when there is no memory to say more.
#define STATEWALK_NO_MEMORY "UNDETERMINED: ran out of memory\n"

typedef struct StatewalkJob StatewalkJob;

typedef enum {
  STATEWALK_FILE_UNKNOWN, // a pipe, a terminal or a device, or a path that leads nowhere
  STATEWALK_FILE_ABSENT,  // writing to the path would make it
  STATEWALK_FILE_PRESENT,
} StatewalkFileState;

enum { STATEWALK_IDENTITY_SIZE = 1024 };

// Later versions may add fields, for which zero will mean none: name those that you set, and
// compile the host with the engine.
typedef struct {
  void *context;
  // Milliseconds on any steady clock.
  double (*now)(void *context);
  // Polled even inside long evaluations; true cancels the job. May be NULL.
  bool (*interrupted)(void *context);
  // Told of each large table that is read at random, so as to ask for large pages. May be NULL.
  void (*advise_table)(void *memory, size_t size);
  bool colour; // whether text output may use ANSI colours
  // Lends threads: calls `task(data, i)` once for each i below `count`, and returns when all have
  // returned. Tasks never wait for each other, so any may run on the caller's thread. They call
  // `now`, `interrupted` and `advise_table`, and need 8 MB of stack. May be NULL.
  void (*run_tasks)(void *context, unsigned count, void (*task)(void *data, unsigned index),
                    void *data);
  unsigned processors; // how many tasks to run at once, unless --workers says
  // Keeps outputs from replacing inputs, or each other. Unless it returns UNKNOWN, it puts in
  // `identity` a string that is the same for all paths to one file, and for no others. The path "-"
  // is standard input. If this is NULL, paths are compared as text.
  StatewalkFileState (*identify_file)(void *context, const char *path,
                                      char identity[STATEWALK_IDENTITY_SIZE]);
  double date; // seconds from 1970 to the job's start, for a spec that asks the time
} StatewalkHost;

typedef enum {
  STATEWALK_PROGRESS,
  STATEWALK_NEEDS_FILE, // answer with `statewalk_give_file` or `statewalk_deny_file`
  STATEWALK_DONE,
  STATEWALK_NEEDS_SOLVER, // see `statewalk_solver_query`
  // These two come only after `statewalk_offer_dialogue`.
  STATEWALK_HAS_OUTPUT, // see `statewalk_output_taken`
  STATEWALK_NEEDS_LINE, // see `statewalk_prompt`
} StatewalkEvent;

typedef struct {
  double states, depth, bytes, seconds;
} StatewalkProgress;

// `args` is the command line without the program's name, and is copied. Returns NULL only when
// there is no memory at all; bad arguments make a job that is done at its first step.
StatewalkJob *statewalk_start(int count, const char *const *args, const StatewalkHost *host);
// Before the first step, tells the job of one of the host's environment variables, as NAME=VALUE. A
// spec sees it only if the command line says so. A host that runs others' commands gives none.
void statewalk_give_environment(StatewalkJob *job, const char *entry);
// Works for about this long. One very long evaluation can overrun it, but still heeds `interrupted`
// and the job's time limit.
StatewalkEvent statewalk_step(StatewalkJob *job, double milliseconds);
void statewalk_free(StatewalkJob *job);

// After the first step: whether the command line has --watch. The host should then run it again
// whenever a file that the job has asked for changes, and first cancel a job that is under way.
bool statewalk_watches(const StatewalkJob *job);

// The path "-" is standard input.
const char *statewalk_wanted_file(const StatewalkJob *job);
// A file longer than this is refused, so a host need not read more than one byte beyond it.
size_t statewalk_file_limit(void);
void statewalk_give_file(StatewalkJob *job, const char *bytes, size_t size);
// With no `reason`, the host has run out of memory, and the spec is not blamed.
void statewalk_deny_file(StatewalkJob *job, const char *reason);

// SMT-LIB commands for Z3, or NULL. A job's queries all go to one solver, which keeps its state.
// Each step says STATEWALK_NEEDS_SOLVER until the reply is given, so go on stepping while the
// solver works: that is how the job sees its time limit. End the solver when the job is done.
const char *statewalk_solver_query(const StatewalkJob *job);
// When this changes, the job has given up on the solver's query: end that solver, drop its reply,
// and start another for the next query.
unsigned statewalk_solver_session(const StatewalkJob *job);
// All that the solver printed for the query.
void statewalk_give_solver_reply(StatewalkJob *job, const char *bytes, size_t size);
// The solver is missing, or has died.
void statewalk_deny_solver(StatewalkJob *job, const char *reason);

// Before the first step, says that the host can talk with a user, as the command `repl` would like.
// Otherwise that ends after its arguments. In a dialogue, `interrupted` stops only the input at
// hand.
void statewalk_offer_dialogue(StatewalkJob *job);
// The host has written the files, and printed standard output, that the job has so far. A dialogue
// starts with this, before any other work.
void statewalk_output_taken(StatewalkJob *job, bool are_files_written);
// What to show in front of the line that is needed. Answer with one of the next three.
const char *statewalk_prompt(const StatewalkJob *job);
void statewalk_give_line(StatewalkJob *job, const char *bytes, size_t size);
// The user has pressed Ctrl-C.
void statewalk_drop_line(StatewalkJob *job);
void statewalk_end_lines(StatewalkJob *job);

const StatewalkProgress *statewalk_progress(StatewalkJob *job);
// One line for a terminal; empty when there is nothing to show.
const char *statewalk_progress_line(StatewalkJob *job);
// What an unfinished check would print if it ended now; empty before its search begins.
const char *statewalk_interim(StatewalkJob *job);
// Makes the job end within a few steps, with what it has covered. It may first rebuild a trace.
void statewalk_cancel(StatewalkJob *job);

// Once the job is done. The exit code is 0 for PROVED or success, 1 for an internal error, 2 for
// REFUTED or failure, 3 for UNDETERMINED, and 4 for a bad spec or command line.
int statewalk_exit_code(const StatewalkJob *job);
const char *statewalk_stdout(const StatewalkJob *job);
const char *statewalk_stderr(const StatewalkJob *job);
// Files for the host to write.
size_t statewalk_output_count(const StatewalkJob *job);
const char *statewalk_output_path(const StatewalkJob *job, size_t index);
const char *statewalk_output_text(const StatewalkJob *job, size_t index);

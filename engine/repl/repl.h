// The REPL: it takes lines, and answers each input or command in `out`. Its caller fetches the
// lines and the files that it asks for.
#pragma once

#include "repl/input.h"
#include "repl/session.h"

typedef struct Repl {
  Setting setting;
  Session session;
  Session loading; // until it has loaded, and replaces the other
  Arena arena;
  Gatherer gatherer;
  Text task;           // the command or the input at hand, or empty
  bool is_command;     // the task is
  uint32_t file_count; // that the session had before the task
  Text line;           // one that the gatherer has given back, or empty
  // Lines to take before any is asked for: a saved session's inputs, and then the arguments'.
  Strings saved, given;
  uint32_t saved_taken, given_taken;
  const char *path, *main; // of the last `.load`
  const char *trace;       // of the last `.trace`
  uint32_t start_state;    // of the command line's trace
  bool is_starting;        // the task is the command line's file, or its trace
  // Whether two paths lead to one file.
  bool (*is_same_file)(void *host, const char *a, const char *b);
  void *host;
  const char *save_path; // a file for the caller to write, or NULL
  Text save_text;
  bool has_no_more_lines, has_ended;
} Repl;

// The request's path may end in `::MODULE`, and its trace is entered at `state`. `commands` are
// taken as lines. The REPL must not move afterwards.
void repl_start(Repl *repl, Setting setting, uint32_t state, Strings commands);
void repl_free(Repl *repl);

// Does one piece of work. Returns false if there is none until it gets a line or a file.
bool repl_work(Repl *repl);
bool repl_needs_line(const Repl *repl);
const char *repl_wanted_file(const Repl *repl);
void repl_give_file(Repl *repl, FileAnswer answer);
// Once the caller has tried to write `save_path`.
void repl_note_saved(Repl *repl, bool is_written);

const char *repl_prompt(const Repl *repl);
// Without its line end.
void repl_give_line(Repl *repl, const char *line);
// For Ctrl-C at a prompt: forgets the lines of an unfinished input.
void repl_drop_input(Repl *repl);
void repl_end_input(Repl *repl);

// commands.c. Runs a line that starts with a dot.
TurnOutcome repl_run_command(Repl *repl, const char *line);

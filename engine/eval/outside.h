// What a model's natives see of the world, and do to it: the environment, files and printing.
//
// The engine does no input or output, so all of it is kept here. A native that needs a file which
// the host has not given yet sets `wanted`, and cancels the check. The job then asks for the file,
// and starts the check again.
#pragma once

#include "eval/runtime.h"

typedef enum {
  WRITE_DENIED, // the file is not to be written
  WRITE_NEW,
  WRITE_PRESENT,
} WriteAccess;

typedef struct {
  const char *path, *path_in_spec;
  // What the host has said of it. Both are NULL until it is asked.
  const char *bytes, *refusal;
  size_t size;
  bool is_oversized; // so that it is refused, though it is there
  WriteAccess claim;

  // What this start of the check has done with it.
  bool is_read, is_read_in_search;
  bool is_written, has_changed_in_search;
  bool is_replaced;  // else `written` follows `bytes`
  bool is_forgotten; // more was written than is kept of a write that is skipped
  Text written;
  // The last value that was read from it, until it is written.
  const Values *values;
  uint32_t reader; // the native's index
  Value value;
} DataFile;

typedef struct Outside {
  Arena *arena;
  Strings environment; // as NAME=VALUE
  // Takes a file for writing, unless it is an input. NULL if writes are to be skipped.
  WriteAccess (*claim)(void *host, const char *path, bool appends);
  void *host;
  const char *folder; // from which relative paths start, with its slash; or NULL
  // Of the check, for a spec that asks.
  uint64_t seed;
  double started, date; // on the context's clock, and as StatewalkHost has it
  uint32_t runs, longest_run;
  bool is_simulation, checks_deadlock;
  bool is_environment_meant; // the user has chosen it
  bool needs_one_thread;     // a search may use this, or the registers

  uint32_t first_warning; // that the check gave after it had a model
  VEC(DataFile *) files;
  DataFile *wanted;

  // That of the search, once it has begun. Another may follow with another runtime, to try another
  // order: that one reads the same registers, and makes no output.
  const Runtime *searcher;
  Words readings; // what its steps have read of the clock, or of the search's progress
  Text printed;
  Pool lines;            // of that
  uint32_t output_count; // of prints and writes, in a model with an `effect`
  bool is_printing_cut;
} Outside;

Outside outside_new(Arena *arena);
// Forgets what the check has done, and keeps what the host has given.
void outside_restart(Outside *outside);

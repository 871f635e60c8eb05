// Runs checks one after another for a caller that has many to make, on files in memory. Each gets
// a context of its own and the whole of the limits, so that no fault in one reaches the caller.
#pragma once

#include "check/check.h"

typedef struct {
  const char *path, *text;
} TextFile;

typedef VEC(TextFile) TextFiles;

// The check at hand, and all that it owns. It is emptied by the next.
typedef struct {
  Context cx;
  Arena arena;
  Sources sources;
  CheckRequest request;
  Check check;
  TextFiles files;
  bool adds_library; // our own text for an import that names none of the files, with a warning
  bool is_running;
  bool has_ended;   // a bad setting ends it even before it runs
  const char *json; // from `write_json`, or NULL
} CurrentCheck;

// It must not move once it has begun a check.
typedef struct {
  Sources *caller;            // its context serves as the host, and gets the warnings
  const CheckRequest *limits; // of time, of memory and of integers
  double until;               // the end of the caller's slice of time
  // Unless NULL, this runs inside each check once that has ended.
  const char *(*write_json)(Check *check);
  uint32_t dropped_queries; // that a check had put to the solver when it ended
  CurrentCheck current;
} Checker;

// Returns the request, for the caller to fill in. Strings that are given to the checker, here and
// in the next two, must last until the check is freed.
CheckRequest *checker_begin(Checker *checker, Purpose purpose, const char *path);
// As `request_set`. A bad value ends the check as BAD_SPEC.
void checker_set(Checker *checker, const char *flag, const char *value);
// Of the files that have one path, the last counts.
void checker_add_file(Checker *checker, const char *path, const char *text);
void checker_add_trace(Checker *checker, const char *text);

// Works until the slice is over or the solver is needed. Returns the check if it has ended, and
// else NULL. A failed one has no errors if there was no memory even for those.
const Check *checker_run(Checker *checker);
// Runs work that allocates in the check that has ended. Only a lack of memory may stop it.
void checker_inspect(Checker *checker, void (*work)(void *data), void *data);
// The engine that awaits the solver's reply, or NULL.
Engine *checker_solver_client(const Checker *checker);
// Frees the check at hand, if there is one.
void checker_free(Checker *checker);

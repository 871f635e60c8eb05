// A series is a command line that makes several checks: of several files, of the named checks of a
// project, or of one spec for each value of a sweep. This is what its files share.
#pragma once

#include "command/job.h"

// Checks that the sweeps of one spec make together.
enum { LIMIT_SWEEP_CHECKS = 10 * 1000 };

// One check that has ended.
typedef struct {
  Strings constants; // the sweep's, as NAME=EXPR
  const char *out, *err;
  Findings findings;
  int exit_code;
  double seconds;
  bool is_cancelled;
  bool lacks_subject; // a file, a name or a sweep that it gives is wrong, which nobody may expect
} SeriesRun;

// A file of the command line, or a named check.
typedef struct {
  const char *path;
  const char *name; // NULL for a file
  Strings flags;    // its own, each one word
  Verdict expected;
  Location place;      // of its name
  VEC(SeriesRun) runs; // one, unless it is swept
} SeriesItem;

typedef VEC(SeriesItem) SeriesItems;

// series.c
const SeriesRun *series_worst_run(const SeriesItem *item);
const SeriesRun *series_worst_of_all(SeriesItems items);
double series_item_seconds(const SeriesItem *item);
// 0 if it is as expected.
int series_item_exit_code(const SeriesItem *item);

// series_report.c. Writes the whole series in the job's format.
void series_write(Job *job, SeriesItems items);
// For --list.
void series_write_list(Job *job, SeriesItems items);

// series_text.c
void series_write_text(Job *job, SeriesItems items);
// As in `safety (N=2, F=1)`.
const char *series_run_name(Job *job, const SeriesItem *item, const SeriesRun *run);

// project_file.c. The path of the project that the command line may mean, or NULL.
const char *project_path(const Options *options);
// Reads the job's input, and chooses among its checks. Returns false if that is a JSON spec.
bool project_read(Job *job, SeriesItems *items);
// With its last slash; "" for the working folder.
const char *project_folder(Arena *arena, const char *path);

// sweep.c. Turns the job's check into the evaluation of this NAME=EXPR.
void sweep_begin(Job *job, const char *sweep);
// Gives NAME=VALUE for each member, of which there may be `most`. `outer` has the values that
// earlier sweeps have given.
Strings sweep_members(Job *job, Strings outer, uint32_t most);

static inline bool series_item_is_swept(const SeriesItem *item) {
  return item->runs.items[0].constants.count > 0;
}

// The marks of a class, and the reports on them.
#pragma once

#include "base/json_writer.h"
#include "teach/documents.h"
#include "trace/result.h"

typedef enum {
  CRITERION_ANSWERED,
  CRITERION_LOCKS,
  CRITERION_PROPERTIES, // they are the starter's
  CRITERION_PROVED,
  CRITERION_REACHABLE,
  CRITERION_REJECTS,
  CRITERION_VERDICT,
  CRITERION_TRACE,
} CriterionKind;

// One line of an exercise's checklist.
typedef struct {
  CriterionKind kind;
  const char *text;
  const Variant *variant; // or NULL
  const char *expression; // that must be reachable
  bool is_private;
  Answer passed;      // unknown if an earlier failure made it pointless
  const char *detail; // why it failed, in the same words for answers that fail alike
  bool is_cut_short;  // it failed at a limit, and might pass with a higher one
  const char *result; // the JSON of the check that decided it, if that is kept
} Criterion;

typedef struct {
  VEC(Criterion) criteria;
  const Criterion *failed; // the first to fail, or NULL
  bool is_withheld;        // the answer is to another exercise, and has no mark
  // Its trace does not replay; and it has another spec's variables.
  bool has_stuck_trace, has_foreign_trace;
} Grade;

typedef struct {
  const char *source, *name;
  const char *excerpt;  // its part of a file of many hand-ins, or NULL
  const char *problem;  // or NULL
  uint32_t namesake;    // the first row with this name, counted from 1; 0 if that is this one
  bool is_mismatched;   // some grade is withheld
  const Grade **grades; // by exercise; NULL if the hand-in cannot be read
  uint32_t score;
} Row;

typedef struct {
  Arena *arena;
  Worksheet worksheet;
  VEC(Row) rows;
} Marks;

// Adds fields to the open object.
void marks_write_json(const Marks *marks, JsonWriter *json);
void marks_write_text(const Marks *marks, Text *out);
void marks_write_csv(const Marks *marks, Text *out);

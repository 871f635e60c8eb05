// The marks of a class, and the reports on them.
#pragma once

#include "base/json_writer.h"
#include "classroom/documents.h"
#include "explore/result.h"

typedef enum {
  CHECK_ANSWERED,
  CHECK_LOCKS,
  CHECK_PROPERTIES, // they are the starter's
  CHECK_PROVED,
  CHECK_REACHABLE,
  CHECK_REJECTS,
  CHECK_VERDICT,
  CHECK_TRACE,
} CheckKind;

// One line of an exercise's checklist.
typedef struct {
  CheckKind kind;
  const char *text;
  const Variant *variant; // or NULL
  const char *expression; // that must be reachable
  bool is_private;
  Answer passed;      // unknown if an earlier failure made it pointless
  const char *detail; // why it failed, in the same words for answers that fail alike
  const char *result; // the JSON of the command that decided it, if that is kept
} Check;

typedef struct {
  VEC(Check) checks;
  const Check *failed; // the first to fail, or NULL
} Grade;

typedef struct {
  const char *source, *name;
  const char *problem; // or NULL
  bool is_duplicate;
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

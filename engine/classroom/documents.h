// Exercises, worksheets and hand-ins, as docs/exercises.md describes them. A mistake in one is
// reported to its sources, and raises FAULT_REPORTED.
#pragma once

#include "base/json_reader.h"

#define CLASS_LINK_MARK "#class1="

enum { LIMIT_HAND_IN_BYTES = 1 << 20, LIMIT_WORKSHEET_BYTES = 8 << 20 };

typedef struct {
  const char *path, *text;
} SpecFile;

typedef VEC(SpecFile) SpecFiles;

// What one of `check`'s flags is for, which decides the commands that get it.
typedef enum {
  ROLE_MACHINE = 1 << 0,
  ROLE_INVARIANT = 1 << 1,
  ROLE_TEMPORAL = 1 << 2,
  ROLE_PROPERTY = 1 << 3, // any other
  ROLE_SEARCH = 1 << 4,
  ROLE_INDUCTION = 1 << 5,
} SettingRole;

typedef struct {
  const char *option; // its name
  const char *word;   // as `--name=value`
  SettingRole role;
} Setting;

typedef VEC(Setting) Settings;

// Its files and settings take the place of the exercise's that have the same names.
typedef struct {
  const char *name;
  SpecFiles files;
  Settings settings;
  bool is_private;
} Variant;

typedef struct {
  const char *expression;
  bool is_private;
} Reachable;

typedef struct {
  uint32_t first, last;
} LineRange;

typedef VEC(LineRange) LineRanges;

typedef enum { EXERCISE_BREAK, EXERCISE_FIX, EXERCISE_INVARIANT, EXERCISE_PREDICT } ExerciseKind;

typedef struct {
  const char *id, *title;
  ExerciseKind kind;
  SpecFiles files;
  const SpecFile *entry;
  Settings settings;
  LineRanges editable;
  VEC(Reachable) reachable;
  VEC(Variant) variants;
  bool is_inductive;
} Exercise;

typedef struct {
  const char *title;
  VEC(Exercise) exercises;
} Worksheet;

typedef struct {
  const char *name;
  const Json *answers; // an object, by exercise
} HandIn;

const char *exercise_kind_name(ExerciseKind kind);
bool settings_have(Settings settings, const char *option);

// `text` is JSON, or a link. A single exercise is a worksheet of one.
Worksheet worksheet_read(Sources *sources, const char *path, const char *text, size_t size);
HandIn hand_in_read(Sources *sources, const char *path, const char *text, size_t size);
// A string, or a list of lines; NULL if it is neither.
const char *document_text(Arena *arena, const Json *json);
// Where the payload starts if the text is a link, and else NULL.
const char *class_link_payload(const char *text);

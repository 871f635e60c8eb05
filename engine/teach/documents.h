// Exercises, worksheets and hand-ins, as docs/reference/exercises.md describes them. A mistake in
// one is reported to its sources, and raises FAULT_REPORTED.
#pragma once

#include "teach/keys.h"

#define CLASS_LINK_MARK "#class1="
#define GENERATED_TITLE "Predict the verdict"

enum { LIMIT_HAND_IN_BYTES = 1 << 20, LIMIT_WORKSHEET_BYTES = 8 << 20 };

typedef struct {
  const char *path, *text;
} SpecFile;

typedef VEC(SpecFile) SpecFiles;

typedef struct {
  const char *option;       // its name
  const char *flag, *value; // as `request_set` takes them
  SettingRole role;
} Setting;

typedef VEC(Setting) Settings;

typedef struct {
  const char *expression;
  bool is_private;
} Reachable;

typedef VEC(Reachable) Reachables;

// Its files and settings take the place of the exercise's that have the same names.
typedef struct {
  const char *name;
  SpecFiles files;
  Settings settings;
  Reachables reachable; // its own, or else the exercise's
  bool is_private;
  Span span;
} Variant;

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
  Reachables reachable;
  VEC(Variant) variants;
  bool is_inductive;
  bool is_standalone;   // if not, an import of a basicSpells.qnt that it lacks means ours
  const Json *solution; // the teacher's answer, or NULL
  // Of what is asked: the kind, the spec, its options and its editable lines. The wording, the
  // further checks, and the way in which a file was written do not count.
  const char *digest;
  Span span;
} Exercise;

typedef enum {
  COPY_TEACHERS,
  COPY_STUDENTS,
  COPY_PRACTICE, // what the page judges answers against while they are written
} Copy;

typedef struct {
  const char *title;
  VEC(Exercise) exercises;
  Copy copy;
  bool is_generated;              // by `forge`
  const char *settings, *student; // what it was generated with; either may be NULL
} Worksheet;

typedef struct {
  const char *name;
  const Json *answers, *digests; // objects, by exercise; `digests` may be NULL
  const char *settings;          // of its worksheet, or NULL
} HandIn;

const char *exercise_kind_name(ExerciseKind kind);
// The key of an answer that every answer to such an exercise has.
const char *exercise_answer_key(ExerciseKind kind);
bool settings_have(Settings settings, const char *option);

// `text` is JSON, or a link. A single exercise is a worksheet of one.
Worksheet worksheet_read(Sources *sources, const char *path, const char *text, size_t size);
HandIn hand_in_read(Sources *sources, const char *path, const char *text, size_t size);
// The id of an answer to no exercise of the worksheet, or NULL.
const char *hand_in_stray_answer(const HandIn *hand_in, const Worksheet *worksheet);
bool document_is_json(const char *text);
// A string, or a list of lines; NULL if it is neither.
const char *document_text(Arena *arena, const Json *json);
// Where the payload starts if the text is a link, and else NULL.
const char *class_link_payload(const char *text);

// A configuration file as it was written, with its names still to be resolved.
#pragma once

#include "front/tla/spec.h"

typedef enum {
  SECTION_SPECIFICATION,
  SECTION_INIT,
  SECTION_NEXT,
  SECTION_SYMMETRY,
  SECTION_VIEW,
  SECTION_ALIAS,
  SECTION_INVARIANT, // from here on, they take a list
  SECTION_PROPERTY,
  SECTION_CONSTRAINT,
  SECTION_ACTION_CONSTRAINT,
  SECTION_POSTCONDITION,
  SECTION_COUNT,
} TlaSection;

typedef enum {
  ASSIGNMENT_VALUE,      // `name = value` or `name(values) = value`, which need no resolving
  ASSIGNMENT_NAME,       // `name <- other`
  ASSIGNMENT_EXPRESSION, // from --const
} TlaAssignmentKind;

typedef struct {
  TlaAssignmentKind kind;
  TlaNode *name;
  TlaName module; // between square brackets; or has no text
  TlaNodes arguments;
  TlaNode *value;
} TlaAssignment;

typedef struct {
  const Source *source; // NULL if there is no such file
  TlaNodes sections[SECTION_COUNT];
  VEC(TlaAssignment) assignments;
  bool skips_deadlock;
} TlaConfigFile;

extern const Syntax TLA_CONFIG_SYNTAX;

// Reports its errors, and keeps what it can of the rest.
TlaConfigFile tla_read_config(TlaSpec *spec, const Source *source, Span span);
// Such as "INVARIANT".
const char *tla_section_keyword(TlaSection section);
// Such as `I!Op`, for a name that has not been resolved.
const char *tla_written_name(TlaSpec *spec, const TlaNode *name);
// "did you mean `INVARIANT`?", or NULL.
const char *tla_keyword_hint(Sources *sources, const char *word);

// What the parts of the Promela export share.
//
// Every value is an `int`. A string is its number among the spec's strings. A field that holds
// several kinds of value has a second variable, which says the kind.
#pragma once

#include "export/export.h"
#include "export/names.h"
#include "export/remarks.h"

typedef struct {
  const char *value, *kind; // `kind` is NULL unless its type is a sum
  double magnitude;         // that its integers can reach
} PromelaField;

typedef struct {
  Arena *arena;
  const Model *model;
  Pool pool;
  Names names;
  PromelaField *fields;
  Table constants;       // by text and prefix: the macro that stands for a string or a kind
  Text constant_text;    // their definitions
  const Expr **payloads; // by the local of a match: the expression whose payload it is
  Strings notes;
} Promela;

typedef enum { PART_KIND, PART_VALUE } PromelaPart;

// Refuses what Promela lacks, and arithmetic that might wrap round.
// `expr` lies in `function`.
void promela_function(Promela *p, Text *out, const Function *function, const Expr *expr,
                      PromelaPart part);
// How far from 0 an integer literal is, with or without a sign; or -1 if it is no such thing.
double promela_literal_magnitude(const Expr *expr);
void promela_comment(Text *out, const char *indent, const char *text);
const char *promela_claim(Promela *p, const char *wanted);

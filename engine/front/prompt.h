// What a language supplies to take declarations, and actions that assign only some variables, at
// the REPL's prompt. One without this has its inputs read as the values of flags are.
#pragma once

#include "front/front.h"

// Where the declarations that were typed can go, to make the spec's first file hold them.
typedef struct {
  const char *module;
  bool is_new;      // the file has no such module, and it is to be added at the end
  bool is_possible; // false if they would mean something else there, as a redefinition would
  uint32_t offset;  // in the file's text
} Placement;

// Each `scope` is what `open` returned. Errors go to the diagnostics, as a front end's do.
typedef struct {
  // Needs an analysis that found no error. With no `main`, the inputs get a module of their own.
  void *(*open)(void *spec, const char *main);
  // Parses an input, and returns whether it is an expression. Declarations may import files, which
  // the front end then wants.
  bool (*read)(void *scope, const Source *input);
  // Checks the declarations that were last read, and lets later inputs use them.
  void (*declare)(void *scope);
  // The model's `expression` is the one last read, and may be an action. Its variables are all
  // that there are.
  Model *(*lower)(void *scope, const Selection *selection);
  Placement (*placement)(const void *scope);
  // Adds a value, in lines that fit a terminal. It starts at column `indent`.
  void (*print)(const Values *values, Text *out, Value value, size_t indent);
} Prompt;

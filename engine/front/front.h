// What a language must supply to be checked: files in, a model out. check/languages.c lists those
// that there are.
//
// Errors go to the sources' diagnostics, and raise FAULT_REPORTED where a stage cannot go on.
#pragma once

#include "base/json_writer.h"
#include "trace/result.h"

// A file's content, or else why it cannot be read.
typedef struct {
  const char *bytes;
  size_t size;
  const char *refusal;
} FileAnswer;

// A Quint module with the same states as a spec, and the names to check for the same verdict.
typedef struct {
  const char *name, *text;
  const char *goal, *constraint; // or NULL
} Conversion;

// Each `spec` is what `open` returned. The hooks are called in this order.
typedef struct {
  const char *noun; // for one of its specs, in messages
  const Syntax *syntax;
  // Whether a first file is in this language. NULL in the language that takes what no other claims.
  bool (*claims)(const char *path, const char *bytes, size_t size);
  // Of the selection, it may look only at what changes how a file is read.
  void *(*open)(Sources *sources, const char *path, const Selection *selection);
  // The next file that is needed, starting with `path`, or NULL once all are there. The first is
  // refused only to the language that has no `claims`.
  const char *(*wanted_file)(void *spec);
  void (*give_file)(void *spec, FileAnswer answer);
  // Goes as far as it can, and raises nothing for an ordinary error. NULL if reading does it all.
  void (*analyse)(void *spec);
  // These two need an analysis that found no error.
  Model *(*lower)(void *spec, const Selection *selection);
  void (*write_outline)(void *spec, JsonWriter *json);
  // One line on what a valid spec of one file is about.
  const char *(*summarise)(Sources *sources, const char *path, const char *text);

  // A language may do without any of the rest.

  // Every declaration and use of a name, even in a spec with errors.
  void (*write_symbols)(void *spec, JsonWriter *json);
  // Puts a fault in the spec's own terms, where the model has other ones.
  void (*reword)(const void *spec, Fault *fault);
  Conversion (*convert)(const void *spec);
  // A trace as a test, in a language that has them. Returns false if it cannot be spelt.
  bool (*write_test)(Text *out, Plain *plain, Trace trace, const Property *property);
  // Our own text for an import of this path, or NULL.
  const char *(*library_text)(const char *path);

  // Unless this is 0, a check goes on after a violation, and by default up to this many states.
  uint32_t counted_states;
  bool is_configured;     // takes the selection's `config` and `libraries`
  bool has_plain_reports; // with the values, fields and words that minicheck's users know
} FrontEnd;

// The path "-" is standard input.
static inline const char *path_shown(const char *path) {
  return path[0] == '-' && !path[1] ? "<stdin>" : path;
}

// What the fuzz targets share: running a command line on a fuzzed file, and judging its output.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *bytes;
  size_t size;
} Bytes;

// The files whose names start with "input" hold `input`. Those in tests/fuzz/specs
// that `line` names are read from there, and no others exist.
typedef struct {
  const char *line; // words with one space between them
  Bytes input;
  Bytes replies; // the solver's, as the native host reads them; it dies when they run out
} Run;

enum { PROVED = 0, INTERNAL_ERROR = 1, REFUTED = 2, UNDETERMINED = 3, BAD_SPEC = 4 };

// Returns the exit code. Aborts if the output is not text, or is not the JSON that was asked for.
int harness_run(Run run);
// The same, with no solver, and an internal error aborts too.
int harness_run_on(const char *line, Bytes input);
// Aborts if both commands reach a verdict, and not the same one.
void harness_compare(const char *line, const char *other_line, Bytes input);
_Noreturn void harness_fail(const char *what, const char *line);

// Spreads inputs over a table of command lines. A change that keeps the size keeps the command.
#define CHOOSE(lines, size) (lines)[(size) % (sizeof(lines) / sizeof((lines)[0]))]

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

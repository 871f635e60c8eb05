// How a language spells values, and words the problems that the engine meets. Each front end has a
// Notation, and the rest of the engine speaks through it.
#pragma once

#include "base/json_reader.h"
#include "base/text.h"
#include "value/problem.h"
#include "value/value.h"

typedef enum {
  STYLE_PLAIN,  // for people, with the control characters in strings made visible
  STYLE_STATE,  // likewise, of what a variable holds, which a language may spell in its own way
  STYLE_SOURCE, // as an expression for the main module
} Style;

// Lists a set's members in an order of its own.
typedef struct {
  Value (*list)(void *data, Value set);
  void *data;
} Ranker;

struct Notation {
  // Stops soon after `out` holds `limit` bytes.
  void (*print)(const Notation *notation, const Values *values, Text *out, Value value, Style style,
                size_t limit);
  // Adds the step from a collection of this kind to its part at `key`, such as `.name` or `[2]`.
  void (*print_key)(const Values *values, Text *out, Kind kind, Value key);
  // The value that a JSON scalar in a trace stands for, or NO_VALUE if the variable cannot hold it.
  // The function is NULL where traces spell every value as ITF does.
  Value (*read)(const Notation *notation, Values *values, uint32_t variable, const Json *json);
  Wording (*word)(Problem problem);
  // Like `print`, whole, with members and keys in that order. NULL in a language with no natives.
  void (*print_ranked)(const Values *values, Text *out, Value value, Style style, Ranker ranker);
};

// Stops soon after `out` holds `limit` bytes, and cuts a value of more than 16 MiB in any case.
void value_print(const Values *values, Text *out, Value value, Style style, size_t limit);
// Whether it has too many parts to go through. It shares them, so it need not take much memory.
bool value_is_vast(const Values *values, Value value);

// Short enough for a message, and needs no freeing.
typedef struct {
  char text[128];
} Brief;

Brief value_brief(const Values *values, Value value);

// These take the strings that the problem lists.
const char *problem_message(Arena *arena, const Notation *notation, int problem, ...);
_Noreturn void problem_raise(const Values *values, FaultKind kind, Span span, int problem, ...);
// A run-time error at the values' `site`.
#define VALUE_FAIL(values, ...) problem_raise(values, FAULT_RUN_TIME, (values)->site, __VA_ARGS__)

// Puts the passes over a Quint spec behind the interface of a front end.
#include "front/quint/front_end.h"

#include "front/quint/lexer.h"
#include "front/quint/quint.h"
#include "front/quint/run_test.h"

#include <string.h>

static void *open_spec(Sources *sources, const char *path, const Selection *selection) {
  (void)selection;
  return quint_new(sources, path);
}

static const char *wanted_file(void *quint) { return quint_wanted_file(quint); }

static void give_file(void *quint, FileAnswer answer) {
  if (answer.refusal) {
    quint_deny_file(quint, answer.refusal);
  } else {
    quint_give_file(quint, answer.bytes, answer.size);
  }
}

static void analyse(void *quint) { quint_analyse(quint); }
static Model *lower(void *quint, const Selection *chosen) { return quint_lower(quint, chosen); }
static void write_outline(void *quint, JsonWriter *json) { quint_write_outline(quint, json); }
static void write_symbols(void *quint, JsonWriter *json) { quint_write_symbols(quint, json); }

// The first line is taken to be a `///` comment.
static const char *summarise(Sources *sources, const char *path, const char *text) {
  (void)path;
  text += strspn(text, "/ ");
  return arena_string(sources->arena, text, strcspn(text, "\n"));
}

const FrontEnd QUINT_FRONT_END = {
    .noun = "a Quint spec",
    .syntax = &QUINT_SYNTAX,
    .open = open_spec,
    .wanted_file = wanted_file,
    .give_file = give_file,
    .analyse = analyse,
    .lower = lower,
    .write_outline = write_outline,
    .summarise = summarise,
    .write_symbols = write_symbols,
    .write_test = run_test_write,
    .library_text = quint_library_text,
};

// Finds and reads a file's options for its translation.
#include "front/pluscal/options.h"

#include "front/pluscal/lexer.h"

#include <stdlib.h>

enum { USUAL_WIDTH = 78, LEAST_WIDTH = 60, MOST_WIDTH = 10000 };

static const char SPACES[] = " \t\n";

static const char *const FAIRNESS_OPTIONS[] = {[FAIRNESS_WEAK] = "wf",
                                               [FAIRNESS_STRONG] = "sf",
                                               [FAIRNESS_OF_NEXT] = "wfNext",
                                               [FAIRNESS_NONE] = "nof"};

// Just after the opening bracket, or NULL.
static const char *find_options(const char *text) {
  for (const char *at = strstr(text, "PlusCal"); at; at = strstr(at, "PlusCal")) {
    at += strlen("PlusCal");
    at += strspn(at, SPACES);
    if (strncmp(at, "options", strlen("options")) != 0) continue;
    at += strlen("options");
    at += strspn(at, SPACES);
    if (at[0] == '(' && at[1] != '*') return at + 1;
  }
  return NULL;
}

typedef struct {
  Translator *t;
  const char *at;
  Span span; // of the last word
} Reader;

// "" at the closing bracket.
static const char *next_word(Reader *r) {
  r->at += strspn(r->at, " \t\n,");
  size_t start = (size_t)(r->at - r->t->file->text);
  size_t length = strcspn(r->at, " \t\n,)");
  r->span = pcal_span(r->t, start, start + length);
  if (!*r->at) pcal_fail(r->t, r->span, "add `)`", "the PlusCal options are never closed");
  r->at += length;
  return arena_string(&r->t->arena, r->at - length, length);
}

static const char *read_label_root(Reader *r) {
  const char *root = next_word(r);
  const char *end = root;
  while (pcal_is_name_character(*end)) end++;
  if (*end || end == root || *root == '_' || (*root >= '0' && *root <= '9'))
    pcal_fail(r->t, r->span, "write, for example, `labelRoot Step`", "`labelRoot` needs a name");
  return root;
}

static uint32_t read_line_width(Reader *r) {
  char *end = NULL;
  unsigned long width = strtoul(next_word(r), &end, 10);
  if (*end || width < LEAST_WIDTH)
    pcal_fail(r->t, r->span, "write, for example, `-lineWidth 100`",
              "`lineWidth` needs a whole number from %d", LEAST_WIDTH);
  return (uint32_t)MIN(width, MOST_WIDTH);
}

static bool read_is_before_1_5(Reader *r) {
  const char *version = next_word(r);
  char *end = NULL;
  unsigned long major = strtoul(version, &end, 10);
  unsigned long minor = *end == '.' ? strtoul(end + 1, &end, 10) : 0;
  if (*end || end == version)
    pcal_fail(r->t, r->span, "write, for example, `version 1.8`", "`version` needs a number");
  return major < 1 || (major == 1 && minor < 5);
}

static bool read_fairness(Reader *r, const char *name, PcalOptions *options) {
  for (Fairness fairness = FAIRNESS_WEAK; fairness <= FAIRNESS_NONE; fairness++) {
    if (strcmp(name, FAIRNESS_OPTIONS[fairness]) != 0) continue;
    if (options->fairness)
      pcal_fail(r->t, r->span, "keep one of `wf`, `sf`, `wfNext` and `nof`",
                "the PlusCal options give the fairness twice");
    options->fairness = fairness;
    return true;
  }
  return false;
}

static void read_option(Reader *r, const char *name, PcalOptions *options) {
  if (strcmp(name, "termination") == 0) {
    options->checks_termination = true;
  } else if (strcmp(name, "label") == 0) {
    options->adds_labels = true;
  } else if (strcmp(name, "noDoneDisjunct") == 0) {
    options->omits_done = true;
  } else if (strcmp(name, "labelRoot") == 0) {
    options->label_root = read_label_root(r);
  } else if (strcmp(name, "lineWidth") == 0) {
    options->line_width = read_line_width(r);
  } else if (strcmp(name, "version") == 0) {
    options->is_before_1_5 = read_is_before_1_5(r);
  } else if (strcmp(name, "nocfg") != 0 && strcmp(name, "noold") != 0 && // files we never write
             !read_fairness(r, name, options)) {
    pcal_fail(r->t, r->span,
              "the options are wf, sf, wfNext, nof, termination, noDoneDisjunct, label, labelRoot, "
              "lineWidth, version, nocfg and noold",
              "there is no PlusCal option `%.40s`", name);
  }
}

PcalOptions pcal_read_options(Translator *t) {
  PcalOptions options = {.label_root = "Lbl_", .line_width = USUAL_WIDTH};
  Reader r = {t, .at = find_options(t->file->text)};
  if (!r.at) return options;
  for (const char *word = next_word(&r); *word; word = next_word(&r))
    read_option(&r, word + (*word == '-'), &options);
  if (options.checks_termination && !options.fairness) options.fairness = FAIRNESS_WEAK;
  return options;
}

// What a file asks of its translation, in a comment that reads `PlusCal options (...)`.
#pragma once

#include "front/pluscal/translator.h"

typedef enum {
  FAIRNESS_UNSAID,
  FAIRNESS_WEAK,
  FAIRNESS_STRONG,
  FAIRNESS_OF_NEXT,
  FAIRNESS_NONE,
} Fairness;

typedef struct {
  Fairness fairness;
  bool checks_termination, adds_labels, omits_done;
  bool is_before_1_5; // such a version always has `pc`
  // Not an option, but for reading files: such a version also always had an end, and a CASE in
  // Init.
  bool imitates_old_version;
  const char *label_root;
  uint32_t line_width;
} PcalOptions;

PcalOptions pcal_read_options(Translator *t);

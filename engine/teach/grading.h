// Grades one answer to an exercise, by running the checks that the exercise calls for.
#pragma once

#include "check/checker.h"
#include "teach/marks.h"

// What is found out about an exercise once, for all its answers.
typedef struct {
  bool is_known;
  Strings *properties; // the starter's fingerprints: in its own spec, and then in each variant
  const char *verdict; // NULL unless it is definite
} Baseline;

typedef struct {
  Checker *checker;
  const Exercise *exercise;
  Baseline *baseline;
  const char *text; // the file, the invariant or the verdict
  const char *trace, *loop;
  const Json *trace_json;
  Strings invariant; // its fingerprints in the good spec
  Grade *grade;
  uint32_t at;   // the criterion at hand
  uint32_t spec; // whose properties are at hand, as in the baseline
} Grading;

// `answer` is NULL if there is none, and else comes from `sources`, which must outlast the grading.
Grading grading_begin(Checker *checker, const Exercise *exercise, Baseline *baseline,
                      const Sources *sources, const Json *answer);
// Works until the checker's slice is over, and returns whether the grade is complete.
bool grading_run(Grading *grading);

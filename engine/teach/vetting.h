// Tries out the teacher's own exercise before any answer is marked. A check that no answer could
// pass would cost every student the mark.
#pragma once

#include "teach/grading.h"

// Zeroed, it is ready for an exercise.
typedef struct {
  uint32_t spec;   // 0 for the exercise's own, and then its variants
  Grading grading; // of the teacher's solution
} Vetting;

// Works until the checker's slice is over, and returns whether the exercise is found sound;
// `vetting` is then zeroed again. If it is not sound, that raises a fault in the caller.
bool vetting_run(Checker *checker, Vetting *vetting, const Exercise *exercise, Baseline *baseline);

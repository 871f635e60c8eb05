// Checks of an exercise's spec, and the words for what comes of them.
#pragma once

#include "teach/documents.h"
#include "teach/outcome.h"

// Begins a check of the spec, or of a `variant` of it, with the settings that have these `roles`.
CheckRequest *exercise_begin_check(Checker *checker, const Exercise *exercise, Purpose purpose,
                                   const Variant *variant, unsigned roles);
// Has that check look for the states that must stay reachable.
void exercise_observe_reachable(Checker *checker, const Exercise *exercise, const Variant *variant);
// Why the check that has ended is not PROVED. It leaves out places, which would keep like answers
// apart.
const char *exercise_describe(Checker *checker, const Exercise *exercise);

// These stop the caller with nothing marked, since the teacher's copy is at fault. `variant` may be
// NULL. The second takes its reason and its verdict from the check that has just ended.
_Noreturn void exercise_refuse(Sources *sources, const Exercise *exercise, const Variant *variant,
                               const char *reason, const char *hint);
_Noreturn void exercise_refuse_outcome(Checker *checker, const Exercise *exercise,
                                       const Variant *variant);

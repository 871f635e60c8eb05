// Errands on an exercise's spec, and the words for what comes of them.
#pragma once

#include "check/checker.h"
#include "teach/documents.h"

// A command on the spec, or on a `variant` of it, with the settings that have these `roles`.
Order exercise_order(Job *job, const Exercise *exercise, const char *command,
                     const Variant *variant, unsigned roles);
// Why a result is not PROVED. It leaves out places, which would keep like answers apart.
const char *exercise_describe(Arena *arena, const Exercise *exercise, const Json *result);

// These end the job with nothing marked, since the teacher's copy is at fault. `variant` may be
// NULL. The second takes its reason and its exit code from the errand that has just ended.
_Noreturn void exercise_refuse(Job *job, const Exercise *exercise, const Variant *variant,
                               const char *reason, const char *hint);
_Noreturn void exercise_refuse_outcome(Job *job, const Exercise *exercise, const Variant *variant,
                                       const Json *result);

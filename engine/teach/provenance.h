// Whether a hand-in answers the exercises at hand, or others that have the same ids.
#pragma once

#include "model/model.h"
#include "teach/documents.h"

// Whether the hand-in says that it answers another version of this exercise.
bool answers_other_version(const HandIn *hand_in, const Exercise *exercise);

// Why none of the hand-in can be marked against these generated tasks; NULL if it can.
const char *answers_other_tasks(Arena *arena, const HandIn *hand_in, const Worksheet *worksheet);

// Whether the first state of a trace names a variable that the model lacks. Or it lacks one of the
// model's, though a program wrote it, as its label shows.
bool trace_is_foreign(const Json *trace, const Model *model);

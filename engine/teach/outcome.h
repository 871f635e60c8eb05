// What marking and scoring make of the check that a checker has just ended.
#pragma once

#include "check/checker.h"

// Whether a limit or a doubt left it UNDETERMINED.
bool outcome_is_open(const Check *check);
bool outcome_has_verdict(const Check *check);
// Whether the spec is why it has no verdict, so that no higher limit would help.
bool outcome_blames_spec(const Check *check);
// The first error of a failed check, without its place.
const char *outcome_error(const Check *check);
// Why it has no verdict, with the place. The text lives as long as the check.
const char *outcome_reason(Checker *checker);
// Stops the caller because there is no verdict: as BAD_SPEC, with `hint`, if that is the fault of
// the spec, and else as UNDETERMINED.
_Noreturn void outcome_refuse(const Checker *checker, const char *code, const char *message,
                              const char *hint);

// Why a replay did not find an execution, or NULL if it did.
const char *outcome_replay_problem(Arena *arena, Checker *checker);
// Whether an execution that was replayed ends in a state that breaks an invariant.
bool outcome_breaks_invariant(const Check *check);

// The faults of an exercise's spec that would stay in every answer, and so fail them all.
#pragma once

#include "check/checker.h"
#include "teach/documents.h"

// Of the spec that the checker has just searched: an error in a constant, or, where a repair is
// asked for, a failure in the initial states that no editable line has a part in. NULL if none is
// found. The text lives as long as the check.
const char *lasting_fault(Checker *checker, const Exercise *exercise);

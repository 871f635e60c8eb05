// `replay --partial`: takes a trace as a log, in which all that is said binds and the rest is open.
#pragma once

#include "check/trace_file.h"

// Reports, and raises FAULT_REPORTED, if the file is no log of this spec.
Replayed trace_log_fit(Plain *plain, FileSteps steps, Loop loop);

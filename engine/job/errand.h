// A command line that a job runs inside itself, on files in memory and with limits of its own. The
// host's solver serves it as it would the job.
#pragma once

#include "classroom/documents.h"
#include "job/job.h"

// Ends the one before, if there is one. Of files with one path, the last counts.
void errand_start(Job *job, Strings args, SpecFiles files);
// Works until the job's slice is over, and returns whether the errand is done. Then `job->errand`
// can be asked for its exit code and output.
bool errand_run(Job *job);
// Its standard output as JSON, in `arena`; NULL if it is none.
const Json *errand_json(const Job *job, Arena *arena);
// NULL if its spec did not get that far.
const Model *errand_model(const Job *job);
void errand_end(Job *job);

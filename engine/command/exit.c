// From a verdict to the exit code: what is forgiven, and what must not pass.
#include "command/job.h"

int exit_code_of(Verdict verdict) {
  static const int CODES[] = {EXIT_UNDETERMINED, EXIT_PROVED, EXIT_REFUTED, EXIT_BAD_SPEC};
  return CODES[verdict];
}

void job_set_exit(Job *job, int code, Stops stops) {
  Stops forgiven = job->options.forgiven;
  bool is_forgiven = code == EXIT_UNDETERMINED && forgiven && !(stops & ~forgiven);
  job->exit_code = is_forgiven ? EXIT_PROVED : code;
}

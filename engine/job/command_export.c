#include "job/job.h"

bool command_export(Job *job) {
  report_error(&job->sources, "USAGE", NO_SPAN, "this format cannot be written yet");
  report_stop(&job->sources);
}

// `tlc`: the check that its command line stands for, ended where TLC would end it.
#include "command/tlc.h"

#include "base/edition.h"
#include "command/usage.h"

// The official translator would have written a configuration.
static bool has_algorithm(const Sources *sources) {
  for (uint32_t i = 0; i < sources->files.count; i++) {
    if (sources->files.items[i]->map.count > 0 || sources->files.items[i]->regenerated) return true;
  }
  return false;
}

static void prepare(Job *job) {
  Tlc *tlc = job->tlc;
  // The job starts again when the spec asks for a file.
  tlc->has_checked = false;
  tlc->graph = NULL;
  Sources *sources = &job->sources;
  report_stop_on_errors(sources);
  if (tlc->missing_configuration && !has_algorithm(sources)) {
    report_error(sources, "CONFIG", NO_SPAN, "there is no configuration file %s",
                 tlc->missing_configuration)
        ->hint = "write one, or name another with -config";
    report_stop(sources);
  }
  const Model *model = job_compile(job)->rt->model;
  if (tlc->dump_path && model->permutations.function)
    usage_refuse(sources, "leave out one of the two",
                 "Statewalk cannot do what -dump asks under SYMMETRY");
  // They stay warnings, since TLC lets them pass.
  sources->mistakes.count = 0;
}

bool command_tlc(Job *job) {
  full_edition_only();
  full_edition_only();
  if (!job->tlc)
    usage_refuse(&job->sources, usage_hint(&job->sources, COMMAND_TLC),
                 "`tlc` must be the first word");
  Check *check = &job->check;
  bool is_new = !check->plain;
  if (is_new) prepare(job);
  // The first slice is short, since a false assumption makes the rest needless.
  if (!job->tlc->has_checked) job->tlc->has_checked = check_run(check, is_new ? 0 : job->until);
  if (check->plain->rt->doubts.assumption) {
    check_lift_limits(check);
    tlc_report_assumption(job);
    return true;
  }
  if (!job->tlc->has_checked || !tlc_dump_states(job, check->result)) return false;
  tlc_report_result(job, check->result);
  return true;
}

// From a spec that has been read to a model that can be run, by either front end.
#include "command/job.h"

#include "model/misspelling.h"

static Model *lower_quint(Job *job) {
  quint_analyse(job->quint);
  report_stop_on_errors(&job->sources);
  return quint_lower(job->quint, &job->options.selection);
}

static bool names_invariant(const void *machine, const char *text) {
  return json_spec_declares(machine, text);
}

static Model *lower_machine(Job *job) {
  Options *options = &job->options;
  bool is_check = options->command == COMMAND_CHECK;
  options_regroup_invariants(options, &job->sources, names_invariant, job->machine);
  Model *model = json_spec_lower(job->machine, &options->selection, is_check && !options->no_goal);
  uint32_t properties = model->invariants.count + model->goals.count + model->observations.count +
                        model->temporal.count + options->search.deadlock;
  if (properties > 0 || !is_check || options_export(options)) return model;
  uint32_t start = job->sources.files.items[0]->base;
  report_error(&job->sources, "SPEC", (Span){start, start + 1},
               "there is nothing to check: no \"invariants\" and no \"goal\"")
      ->hint = "add one, such as \"invariants\": {\"safe\": {\"forbid\": {\"x\": 2}}}, or pass "
               "--deadlock";
  report_stop(&job->sources);
}

void job_compile(Job *job) {
  report_stop_on_errors(&job->sources);
  Model *model = job->machine ? lower_machine(job) : lower_quint(job);
  Command command = job->options.command;
  if (command == COMMAND_CHECK || command == COMMAND_RUN) misspellings_report(model);
  Runtime *rt = runtime_new(model);
  if (model->temporal.count + model->goals.count > 0)
    job->options.search.temporal = temporal_translate(model, rt);
  job->plain = plain_new(rt);
  job->flow = flow_new(job->plain);
}

// `check --format tla` and `--format promela`: the model is written out, and nothing is searched.
#include "command/job.h"

#include "eval/assumptions.h"
#include "export/checksum.h"
#include "export/export.h"

#include <string.h>

static void warn_of_dropped_flags(Job *job) {
  const Options *options = &job->options;
  const struct {
    bool is_given;
    const char *flag, *instead;
  } flags[] = {
      {options->request.search.max_steps != NO_LIMIT, "--max-steps", "it explores to any depth"},
      {options->request.selection.symmetry.count > 0, "--symmetry", "it counts every state"},
      {options->request.selection.inductive != NULL, "--inductive-invariant",
       "it checks that formula as an ordinary invariant"},
  };
  for (size_t i = 0; i < COUNT_OF(flags); i++) {
    if (!flags[i].is_given) continue;
    report_warning(&job->sources, "EXPORT", NO_SPAN, "the export leaves out %s: %s", flags[i].flag,
                   flags[i].instead);
  }
}

// TLC finds a module by the name of its file.
static const char *module_for(Job *job, const char *path) {
  const char *file = path;
  for (const char *at = path; *at; at++) {
    if (*at == '/' || *at == '\\') file = at + 1;
  }
  size_t length = strlen(file);
  bool has_extension = length > strlen(".tla") && strcmp(file + length - 4, ".tla") == 0;
  const char *stem = arena_string(&job->arena, file, has_extension ? length - 4 : length);
  const char *module = export_tla_module_name(&job->arena, *stem ? stem : "Spec");
  if (has_extension && strcmp(module, stem) == 0) return module;
  usage_refuse(
      &job->sources,
      arena_format(&job->arena, "try --out-tla %.*s%s.tla", (int)(file - path), path, module),
      "a TLA+ module cannot be in a file named `%s`", file);
}

static void add_export(Job *job, const char *path, const char *text) {
  TextFiles replaced = job->file_uses.replaced;
  for (uint32_t i = 0; i < replaced.count; i++) {
    const char *old = replaced.items[i].text;
    if (strcmp(replaced.items[i].path, path) != 0) continue;
    if (old && (!*old || strcmp(old, text) == 0 || checksum_matches(old))) continue;
    usage_refuse(&job->sources, "give --out-tla another name, or move or delete that file",
                 "%s would be overwritten, and it may have been written or edited by hand", path);
  }
  job_add_file(job, path, checksum_insert(&job->arena, text));
}

static void write_tla(Job *job, ExportOptions options) {
  const char *path = job->options.out_tla;
  options.module = path ? module_for(job, path) : NULL;
  options.configuration_apart = path != NULL;
  TlaExport export = export_tla(job->check.plain, options);
  if (!path) {
    text_add(&job->out, export.module);
    return;
  }
  add_export(job, path, export.module);
  add_export(job, job_configuration_path(job), export.configuration);
}

static void write_promela(Job *job, ExportOptions options) {
  if (!check_model(&job->check)->is_flat)
    usage_refuse(&job->sources, "use --format tla for Quint",
                 "only a JSON spec can be exported to Promela");
  if (job->options.request.selection.init || job->options.request.selection.step) {
    usage_refuse(&job->sources, "drop --init and --step, or use --format tla",
                 "the Promela export takes the spec's own initial state and transitions");
  }
  text_add(&job->out, export_promela(job->check.plain, options));
}

bool command_export(Job *job) {
  job_compile(job);
  check_limit_memory(&job->check);
  assumptions_check(job->check.plain);
  warn_of_dropped_flags(job);
  ExportOptions options = {.source = job->options.request.path,
                           .deadlock = job->options.request.search.deadlock};
  if (strcmp(options.source, "-") == 0) options.source = "standard input";
  (job->options.format == FORMAT_TLA ? write_tla : write_promela)(job, options);
  check_lift_limits(&job->check);
  job_warn(job, &job->err);
  job->exit_code = EXIT_PROVED;
  return true;
}

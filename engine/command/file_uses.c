// Keeps an output from replacing an input or another output, by whatever paths they are named.
#include "command/job.h"

#include <string.h>

// Any further files of `run` are checked when they are made.
enum { MOST_PLANNED_TRACES = 10 * 1000 };

typedef struct {
  const char *path;
  bool is_output;
  bool is_data; // an input that the spec itself reads
} FileUse;

static _Noreturn void refuse(Job *job, const char *output, FileUse other) {
  const char *role = other.is_output                ? "another output"
                     : strcmp(other.path, "-") == 0 ? "standard input"
                                                    : "an input";
  bool has_other_name = strcmp(other.path, output) != 0 && strcmp(other.path, "-") != 0;
  usage_refuse(&job->sources, "give each output a file of its own",
               "%s would be overwritten: it is also %s%s%s", output, role,
               has_other_name ? ", " : "", has_other_name ? other.path : "");
}

// A file with no identity is known by its path, under a second key that keeps the two apart.
typedef struct {
  StatewalkFileState state;
  const void *key, *subkey;
  const FileUse *earlier; // or NULL
} Identity;

static Identity identify(Job *job, const char *path) {
  FileUses *uses = &job->file_uses;
  char text[STATEWALK_IDENTITY_SIZE] = "";
  Identity file = {.state = job->host.identify_file
                                ? job->host.identify_file(job->host.context, path, text)
                                : STATEWALK_FILE_UNKNOWN};
  bool is_known = file.state != STATEWALK_FILE_UNKNOWN;
  file.key = pool_string(&uses->strings, is_known ? text : path);
  file.subkey = is_known ? NULL : uses;
  file.earlier = table_get(&uses->uses, file.key, file.subkey);
  return file;
}

static void record_use(Job *job, Identity file, FileUse use) {
  FileUses *uses = &job->file_uses;
  use.path = pool_string(&uses->strings, use.path);
  table_put(&job->arena, &uses->uses, file.key, file.subkey,
            arena_copy(&job->arena, &use, 1, sizeof use));
}

static StatewalkFileState note_use(Job *job, FileUse use) {
  Identity file = identify(job, use.path);
  if (file.earlier && use.is_output) refuse(job, use.path, *file.earlier);
  if (file.earlier && file.earlier->is_output) refuse(job, file.earlier->path, use);
  if (!file.earlier || !use.is_data) record_use(job, file, use);
  return file.state;
}

static StatewalkFileState add_output(Job *job, const char *path) {
  FileUses *uses = &job->file_uses;
  table_put(&job->arena, &uses->checked_paths, pool_string(&uses->strings, path), NULL, uses);
  return note_use(job, (FileUse){.path = path, .is_output = true});
}

static bool has_outputs(const Job *job) {
  return job->options.outputs.count > 0 || job->options.allows_writes;
}

void job_note_input(Job *job, const char *path) {
  if (has_outputs(job)) note_use(job, (FileUse){.path = path});
}

void job_note_data_input(Job *job, const char *path) {
  if (has_outputs(job)) note_use(job, (FileUse){.path = path, .is_data = true});
}

WriteAccess job_claim_output(Job *job, const char *path, bool appends) {
  Identity file = identify(job, path);
  bool is_present = file.state == STATEWALK_FILE_PRESENT;
  if (file.earlier && !(file.earlier->is_data && (appends || !is_present))) return WRITE_DENIED;
  record_use(job, file, (FileUse){.path = path, .is_output = true});
  return is_present ? WRITE_PRESENT : WRITE_NEW;
}

void job_note_output(Job *job, const char *path) {
  FileUses *uses = &job->file_uses;
  if (!table_get(&uses->checked_paths, pool_string(&uses->strings, path), NULL))
    add_output(job, path);
}

static const char *filled_in(Job *job, const char *pattern, const char *mark, const char *value) {
  Text path = {.cx = &job->cx};
  for (const char *at; (at = strstr(pattern, mark)); pattern = at + strlen(mark))
    text_format(&path, "%.*s%s", (int)(at - pattern), pattern, value);
  text_add(&path, pattern);
  return text_keep(&path, &job->arena);
}

// The number goes in place of {seq}, or for several files without it before the first extension.
const char *job_numbered_path(Job *job, const char *pattern, uint32_t number) {
  const char *digits = arena_format(&job->arena, "%u", (unsigned)number);
  if (strstr(pattern, "{seq}") || job->options.request.search.kept_traces <= 1)
    return filled_in(job, pattern, "{seq}", digits);
  const char *name = strrchr(pattern, '/') ? strrchr(pattern, '/') + 1 : pattern;
  const char *at = name + strcspn(name, ".");
  return arena_format(&job->arena, "%.*s%s%s", (int)(at - pattern), pattern, digits, at);
}

const char *job_test_path(Job *job, const char *pattern, uint32_t number, const char *test) {
  return job_numbered_path(job, filled_in(job, pattern, "{test}", test), number);
}

const char *job_configuration_path(Job *job) {
  const char *path = job->options.out_tla;
  const char *extension = strrchr(path, '.');
  size_t stem =
      extension && strcmp(extension, ".tla") == 0 ? (size_t)(extension - path) : strlen(path);
  return arena_format(&job->arena, "%.*s.cfg", (int)stem, path);
}

static void plan_export(Job *job, const char *path) {
  if (add_output(job, path) == STATEWALK_FILE_PRESENT)
    ARENA_PUSH(&job->arena, job->file_uses.occupied, path);
}

void job_plan_outputs(Job *job) {
  const Options *options = &job->options;
  job->file_uses.strings.arena = &job->arena;
  for (uint32_t i = 0; i < options->outputs.count; i++) {
    const char *path = options->outputs.items[i];
    if (path == options->out_tla) {
      plan_export(job, path);
      plan_export(job, job_configuration_path(job));
    } else if (path == options->out_itf && options->command == COMMAND_RUN) {
      for (uint32_t n = 0; n < MIN(options->request.search.kept_traces, MOST_PLANNED_TRACES); n++)
        add_output(job, job_numbered_path(job, path, n));
    } else {
      add_output(job, path);
    }
  }
}

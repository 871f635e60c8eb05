// `translate`: puts the translation of a PlusCal algorithm into its file, and leaves every other
// byte as it is.
#include "command/job.h"

#include "base/edition.h"
#include "front/pluscal/pluscal.h"
#include "front/tla/lexer.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

// Where the decoded text's offset is in the bytes of a file in UTF-8.
static size_t byte_offset(const Input *input, uint32_t offset) {
  size_t mark = strlen(BYTE_ORDER_MARK);
  size_t at = strncmp(input->bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
  for (; offset > 0; offset--) at += strncmp(input->bytes + at, "\r\n", 2) == 0 ? 2 : 1;
  return at;
}

// New lines end as the file's first does.
static const char *edited(Job *job, const Input *input, PlusCalEdit edit) {
  const char *first_end = input->bytes + strcspn(input->bytes, "\r\n");
  const char *line_end = *first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";
  Text text = {.cx = &job->cx};
  text_bytes(&text, input->bytes, byte_offset(input, edit.start));
  for (const char *at = edit.text; *at;) {
    size_t length = strcspn(at, "\n");
    text_bytes(&text, at, length);
    if (at[length]) text_add(&text, line_end);
    at += length + (at[length] != 0);
  }
  text_add(&text, input->bytes + byte_offset(input, edit.end));
  return text_keep(&text, &job->arena);
}

static bool is_present(const Job *job, const char *path) {
  char identity[STATEWALK_IDENTITY_SIZE];
  return job->host.identify_file &&
         job->host.identify_file(job->host.context, path, identity) == STATEWALK_FILE_PRESENT;
}

// Spec.old, as the official translator names it, or else the first of Spec.2.old... that is free.
static const char *backup_path(Job *job, const char *path) {
  size_t stem = strlen(path);
  if (stem > strlen(".tla") && strcmp(path + stem - strlen(".tla"), ".tla") == 0)
    stem -= strlen(".tla");
  const char *backup = arena_format(&job->arena, "%.*s.old", (int)stem, path);
  for (unsigned number = 2; is_present(job, backup); number++)
    backup = arena_format(&job->arena, "%.*s.%u.old", (int)stem, path, number);
  return backup;
}

static void write_json(Job *job, bool has_changed, const char *text, const char *backup) {
  JsonReport report = job_open_json(job, &job->out, true);
  json_bool(&report.json, "changed", has_changed);
  if (text) json_string(&report.json, "text", text);
  if (backup) json_string(&report.json, "backup", backup);
  json_report_warnings(&report);
  json_close_object(&report.json);
}

static void write_note(Job *job, bool has_changed, const char *backup) {
  Terminal terminal = job_terminal(job, &job->out);
  text_add(&job->out, has_changed ? "Wrote the translation into " : "Up to date: ");
  terminal_say(&terminal, INK_PLAIN, job_spec_name(job));
  if (backup) {
    text_add(&job->out, "\nThe file as it was is in ");
    terminal_say(&terminal, INK_PLAIN, backup);
  }
  text_char(&job->out, '\n');
}

bool command_translate(Job *job) {
  full_edition_only();
  Input input = job_input(job, 0);
  bool prints = job->options.print || strcmp(input.path, "-") == 0;
  const Source *file =
      sources_add(&job->sources, &TLA_SYNTAX, job_spec_name(job), input.bytes, input.size);
  bool is_utf16 = strlen(input.bytes) < input.size;
  if (is_utf16 && !prints)
    usage_refuse(&job->sources, "save it as UTF-8, or pass --print",
                 "%s is in UTF-16, which `translate` does not write", file->path);
  if (is_utf16) input.bytes = file->text;

  PlusCalEdit edit = pluscal_edit(&job->sources, file);
  const char *text = edit.text ? edited(job, &input, edit) : input.bytes;
  const char *backup = edit.may_lose_edits && !prints ? backup_path(job, input.path) : NULL;
  if (backup) job_add_file(job, backup, input.bytes);
  if (edit.text && !prints) job_add_file(job, input.path, text);
  if (job->options.json) {
    write_json(job, edit.text, prints ? text : NULL, backup);
    return true;
  }
  job_warn(job, &job->err);
  if (prints) {
    text_add(&job->out, text);
  } else {
    write_note(job, edit.text, backup);
  }
  return true;
}

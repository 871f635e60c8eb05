// The command `repl`, and the part of the public header by which a host talks with it.
#include "command/job.h"

#include "base/edition.h"
#include "base/limits.h"
#include "repl/repl.h"

#include <string.h>

static bool is_same_file(void *data, const char *a, const char *b) {
  const StatewalkHost *host = &((Job *)data)->host;
  if (!host->identify_file) return strcmp(a, b) == 0;
  char identities[2][STATEWALK_IDENTITY_SIZE];
  return host->identify_file(host->context, a, identities[0]) == STATEWALK_FILE_PRESENT &&
         host->identify_file(host->context, b, identities[1]) == STATEWALK_FILE_PRESENT &&
         strcmp(identities[0], identities[1]) == 0;
}

static void start(Job *job) {
  const Options *options = &job->options;
  uint32_t verbosity = options->repl.is_quiet ? 0 : options->verbosity;
  if (options->repl.state && !options->request.trace_path)
    usage_refuse(&job->sources, "name its file with --trace", "--state needs a trace");
  uint32_t state = options->repl.state
                       ? flag_read_count(&job->sources, "--state", options->repl.state, 0)
                       : NO_LIMIT;
  // Ctrl-C and the time limit are for each input, which has a context of its own.
  job->cx.uninterruptible = true;
  Repl *repl = job->repl = NEW(&job->arena, Repl);
  *repl =
      (Repl){.is_same_file = is_same_file, .host = job, .has_no_more_lines = !job->has_dialogue};
  Setting setting = {&job->cx,         &options->request, &job->out,
                     job->host.colour, verbosity,         {options->request.search.seed, false}};
  repl_start(repl, setting, state, options->repl.commands);
  if (verbosity > 0)
    text_add(&job->out, "Statewalk REPL " STATEWALK_VERSION "\n"
                        "Type \".exit\" to exit, or \".help\" for more information\n");
  job->has_output = job->has_dialogue;
}

bool command_repl(Job *job) {
  full_edition_only();
  if (!job->repl) start(job);
  Repl *repl = job->repl;
  while (!job->has_output && !job->cx.cancelled && repl_work(repl)) {
    if (repl->save_path)
      ARENA_PUSH(&job->arena, job->files,
                 (TextFile){repl->save_path, text_keep(&repl->save_text, &job->arena)});
    if (repl->save_path && !job->has_dialogue) repl_note_saved(repl, true);
    job->has_output = job->has_dialogue && job->out.bytes.count + job->files.count > 0;
    if (job_slice_is_over(job)) break;
  }
  return (repl->has_ended && !job->has_output) || job->cx.cancelled;
}

StatewalkEvent job_repl_event(const Job *job) {
  full_edition_only();
  if (job->has_output) return STATEWALK_HAS_OUTPUT;
  if (repl_wanted_file(job->repl)) return STATEWALK_NEEDS_FILE;
  return repl_needs_line(job->repl) ? STATEWALK_NEEDS_LINE : STATEWALK_PROGRESS;
}

const char *job_repl_wanted_file(const Job *job) {
  return IS_FULL_EDITION && job->stage != STAGE_DONE ? repl_wanted_file(job->repl) : NULL;
}

void job_repl_give_file(Job *job, FileAnswer answer) {
  full_edition_only();
  repl_give_file(job->repl, answer);
}

void job_repl_free(Job *job) {
  full_edition_only();
  repl_free(job->repl);
}

void statewalk_offer_dialogue(StatewalkJob *job) {
  if (job->stage == STAGE_OPTIONS) job->has_dialogue = true;
}

typedef struct {
  Job *job;
  bool are_written;
} Delivery;

static void note_delivery(void *data) {
  const Delivery *delivery = data;
  Job *job = delivery->job;
  text_clear(&job->out);
  text_clear(&job->err);
  job->files.count = 0;
  if (job->repl->save_path) repl_note_saved(job->repl, delivery->are_written);
  job->has_output = job->out.bytes.count > 0;
}

void statewalk_output_taken(StatewalkJob *job, bool are_files_written) {
  full_edition_only();
  if (job->has_output) job_guard(job, note_delivery, &(Delivery){job, are_files_written});
}

static bool awaits_line(const Job *job) {
  full_edition_only();
  return job->repl && job->stage != STAGE_DONE && job_repl_event(job) == STATEWALK_NEEDS_LINE;
}

const char *statewalk_prompt(const StatewalkJob *job) {
  return awaits_line(job) ? repl_prompt(job->repl) : "";
}

typedef struct {
  Job *job;
  const char *bytes;
  size_t size;
} Line;

static void take_line(void *data) {
  static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
  Line line = *(Line *)data;
  Job *job = line.job;
  while (line.size > 0 && (line.bytes[line.size - 1] == '\n' || line.bytes[line.size - 1] == '\r'))
    line.size--;
  if (line.size > LIMIT_FILE_BYTES || (line.size > 0 && memchr(line.bytes, 0, line.size))) {
    text_format(&job->out, "error: a line must be UTF-8 text of at most %d MiB\n",
                LIMIT_FILE_BYTES >> 20);
    gather_drop(&job->repl->gatherer);
  } else {
    text_clear(&job->line);
    text_bytes(&job->line, line.bytes, line.size);
    const char *text = text_string(&job->line);
    size_t mark = strlen(BYTE_ORDER_MARK);
    repl_give_line(job->repl, strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text);
  }
  job->has_output = job->out.bytes.count > 0;
}

void statewalk_give_line(StatewalkJob *job, const char *bytes, size_t size) {
  if (awaits_line(job)) job_guard(job, take_line, &(Line){job, bytes, size});
}

static void drop_line(void *data) {
  Job *job = data;
  repl_drop_input(job->repl);
  job->has_output = true;
}

void statewalk_drop_line(StatewalkJob *job) {
  if (awaits_line(job)) job_guard(job, drop_line, job);
}

void statewalk_end_lines(StatewalkJob *job) {
  if (awaits_line(job)) repl_end_input(job->repl);
}

// A job is one command line at work. This is its state, shared
// by the parts of the public API and by the commands.
#pragma once

#include "check/checker.h"
#include "command/options.h"
#include "eval/outside.h"
#include "report/findings.h"
#include "report/json.h"
#include "report/terminal.h"
#include "statewalk.h"

enum {
  EXIT_PROVED = 0,
  EXIT_INTERNAL = 1,
  EXIT_REFUTED = 2,
  EXIT_UNDETERMINED = 3,
  EXIT_BAD_SPEC = 4
};

typedef enum { STAGE_OPTIONS, STAGE_FILES, STAGE_RUNNING, STAGE_DONE } Stage;

// One of the options' `inputs`.
typedef struct {
  const char *path;
  const char *bytes; // followed by a zero; NULL if it cannot be read
  size_t size;
  const char *refusal; // why not
} Input;

typedef VEC(Input) Inputs;

// The files that a job reads or may write. It is kept only if there are outputs.
typedef struct {
  Pool strings;
  Table uses;          // by identity
  Table checked_paths; // of outputs
  Strings occupied;    // the paths of an export at which there is a file already
  TextFiles replaced;  // those of them that have been read
} FileUses;

typedef struct Series Series;

struct StatewalkJob {
  Context cx;
  Arena arena;
  Sources sources;
  Strings args;
  Strings environment; // the host's, as NAME=VALUE
  StatewalkHost host;
  Series *series; // of several checks
  bool watches;
  uint32_t solver_session; // like the three above, it outlives `job_reset`
  double started, until;

  Stage stage;
  Options options;
  struct Tlc *tlc;        // NULL unless the command line is TLC's
  struct QuintJob *quint; // likewise for Quint's
  Check check;     // of the command's spec, in the job's context; with no spec, it has no request
  Flow *flow;      // once that check has a model
  Checker checker; // for a command that makes many checks
  // Runs in place of the command while a series is planned, or a sweep's set is listed.
  bool (*series_work)(struct StatewalkJob *job);
  struct Repl *repl; // once that command has begun
  bool has_dialogue; // the host has offered one
  bool has_output;   // for it to take before the job goes on
  void *state;       // the command's own, from one step to the next
  Inputs inputs;
  FileUses file_uses;
  Outside outside;
  uint32_t items_done, items_total; // the progress of a command that works through a list
  Findings findings;                // of a finished check, if the format or the series needs them

  int exit_code;
  Text out, err, line;
  bool has_given_up; // not even an error could be written
  TextFiles files;
  StatewalkProgress progress;
};

typedef StatewalkJob Job;

// Each runs a command once its files are there, and returns whether it has finished.
bool command_check(Job *job);
bool command_run(Job *job);
bool command_test(Job *job);
bool command_validate(Job *job);
bool command_eval(Job *job);
bool command_repl(Job *job);
bool command_replay(Job *job);
bool command_cover(Job *job);
bool command_example(Job *job);
bool command_convert(Job *job);
bool command_translate(Job *job);
bool command_tlc(Job *job);
bool command_quint(Job *job);
bool command_mark(Job *job);
bool command_forge(Job *job);
bool command_score(Job *job);
bool command_graph(Job *job);
bool command_moves(Job *job);
bool command_symbols(Job *job);
bool command_export(Job *job);
// Writes the engine's result so far into `out`.
void job_write_result(Job *job, Text *out);
// For `forge` and `score`. Makes `*source` if need be, and returns NULL until its tasks are ready.
const Tasks *job_gather_tasks(Job *job, TaskSource **source, bool needs_labels);

// These add the fields of a check's JSON that follow `ok`.
void result_write_json(JsonReport *report, const Result *result, int exit_code);
void replay_write_json(JsonReport *report, const Check *check, int exit_code);
void failure_write_json(JsonReport *report, const Check *check, int exit_code, bool is_validation);

// job.c. Makes the model, and `flow`.
Plain *job_compile(Job *job);
bool job_slice_is_over(const Job *job);
// For random runs that are to differ each time.
uint64_t job_new_seed(const Job *job);
// Frees all that the job has done, and puts it back before its first stage, with no arguments.
void job_reset(Job *job);

// files.c. A link among the inputs stands in for the file that would hold it.
void job_take_links(Job *job);
// Reports an error if the file could not be read.
Input job_input(Job *job, uint32_t index);

// file_uses.c. These refuse an output that is the same file as an input, or as another output.
// Call the first before any file is read.
void job_plan_outputs(Job *job);
void job_note_input(Job *job, const char *path);
void job_note_output(Job *job, const char *path);
// For the files that the spec itself reads and writes. It may add to one that it has read.
void job_note_data_input(Job *job, const char *path);
WriteAccess job_claim_output(Job *job, const char *path, bool appends);
// The file for one of the traces that `run` keeps.
const char *job_numbered_path(Job *job, const char *pattern, uint32_t number);
// Likewise for the test at this position.
const char *job_test_path(Job *job, const char *pattern, uint32_t number, const char *test);
// The .cfg file beside --out-tla's.
const char *job_configuration_path(Job *job);

// job_outside.c. The first comes once the options are read, and the last once the job has ended.
void job_open_outside(Job *job);
void job_take_data_file(Job *job, FileAnswer answer);
// If the spec needs a file that it has not had, forgets the check and asks for that.
bool job_start_again(Job *job);
// Moves what the spec has printed to the start of `out`.
void job_show_printed(Job *job, Text *out);
void job_close_outside(Job *job);

// output.c
int exit_code_of(Verdict verdict, bool is_internal);
// `stops` are the reasons for EXIT_UNDETERMINED, which the user may have forgiven.
void job_set_exit(Job *job, Verdict verdict, Stops stops);
const char *job_spec_name(const Job *job);
// Opens the top-level object, with `ok` in it.
JsonReport job_open_json(Job *job, Text *out, bool ok);
Terminal job_terminal(Job *job, Text *out);
// Writes the warnings as text.
void job_warn(Job *job, Text *out);
void job_add_file(Job *job, const char *path, const char *text);
void job_write_itf(Job *job, const char *path, Trace trace, const char *status,
                   const uint32_t *loop);
// For --out-itf and --out-test. `property` is what the trace shows, or NULL.
void job_write_trace(Job *job, Trace trace, const char *status, const Property *property);

// tlc_arguments.c. Sets `job->tlc`, and reads the job's arguments into its options.
void tlc_parse_options(Job *job);
void tlc_help(Text *out);

// quint_arguments.c. Likewise for `job->quint`. Returns false if it has answered, as for --help.
bool quint_parse_options(Job *job);

// command_repl.c. For a job that has a `repl`.
StatewalkEvent job_repl_event(const Job *job);
const char *job_repl_wanted_file(const Job *job);
void job_repl_give_file(Job *job, FileAnswer answer);
void job_repl_free(Job *job);

// failure.c. Runs `work`; a fault ends the job.
void job_guard(Job *job, void (*work)(void *data), void *data);
// For when not even an error can be written.
void job_give_up(Job *job);

// check_report.c. The first two set `job->findings`, and write them unless a series will.
// `shown` is the property whose trace a diagram draws, or NULL.
void job_report_result(Job *job, const Result *result, const Property *shown);
void job_report_failure(Job *job);
// Writes nothing unless the format is SARIF or JUnit.
void job_write_findings(Job *job, FindingsList specs);

// series.c
bool series_is_wanted(const Options *options);
// The first of these comes once the options are read. The second reads them for each later pass.
void series_begin_plan(Job *job);
void series_begin_check(Job *job);
// Says which check is under way.
void series_show_progress(const Job *job, Text *out);
// Follows each step.
void series_advance(Job *job);
void series_free(Job *job);

static inline bool job_needs_findings(const Job *job) {
  return job->series || (job->options.format >= FORMAT_SARIF && job->options.format <= FORMAT_SVG);
}

// Marks hand-ins against the teacher's copy. Nothing in one hand-in can stop the others' marking.
#include "command/job.h"

#include "base/limits.h"
#include "front/json/syntax.h"
#include "report/summary.h"
#include "teach/names.h"
#include "teach/provenance.h"
#include "teach/responses.h"
#include "teach/vetting.h"

#include <string.h>

typedef struct {
  Input input;
  bool is_excerpt; // of a file of many
} HandInFile;

typedef struct {
  Marks marks;
  VEC(HandInFile) files;
  Baseline *baselines; // by exercise
  uint32_t vetted;     // exercises
  Vetting vetting;
  Pool texts;
  Table grades, names; // of the answers and the names seen so far

  Arena scratch; // for the hand-in at hand, which has the last row
  Sources sources;
  HandIn hand_in;
  uint32_t exercise;
  const void *answer; // its interned text
  Grading grading;
} Marking;

typedef struct {
  Sources *sources;
  Input input;
  const char *text; // NULL if it is none
} Decoding;

static void decode(void *data) {
  Decoding *d = data;
  d->text =
      sources_add(d->sources, &JSON_SYNTAX, d->input.path, d->input.bytes, d->input.size)->text;
}

// A hand-in that is no text is left for its own row to complain of. That would hide a whole class
// if the file holds many, so such a file ends the job.
static const char *text_of(Job *job, Marking *m, Input input) {
  arena_free(&m->scratch);
  m->sources = (Sources){.arena = &m->scratch};
  Decoding decoding = {&m->sources, input, NULL};
  if (!input.bytes || context_try(&job->cx, decode, &decoding)) return decoding.text;
  if (job->cx.fault.kind != FAULT_REPORTED) context_reraise(&job->cx);
  const char *link = class_link_payload(input.bytes);
  if (responses_are_named_a_table(input.path) || (link && class_link_payload(link)))
    sources_add(&job->sources, &JSON_SYNTAX, input.path, input.bytes, input.size);
  return NULL;
}

// It may be the row of a student who gave no link.
static void warn_of_heading(Job *job, const char *path, Response heading) {
  enum { LONGEST_QUOTE = 80 };
  Text quote = {.cx = &job->cx};
  text_add(&quote, heading.text);
  text_shorten(&quote, LONGEST_QUOTE);
  report_warning(&job->sources, "HEADING", NO_SPAN,
                 "%s of %s was taken as the heading, and not as a hand-in: `%s`", heading.place,
                 path, text_string(&quote));
  text_free(&quote);
}

static void add_hand_in_files(Job *job, Marking *m, Input input) {
  const char *text = text_of(job, m, input);
  Response heading = {0};
  Responses found = text ? responses_find(&m->scratch, input.path, text, &heading) : (Responses){0};
  if (heading.text && found.count > 0) warn_of_heading(job, input.path, heading);
  if (found.count == 0) ARENA_PUSH(&job->arena, m->files, (HandInFile){input, false});
  for (uint32_t i = 0; i < found.count; i++) {
    const char *path = found.count > 1
                           ? arena_format(&job->arena, "%s, %s", input.path, found.items[i].place)
                           : input.path;
    const char *excerpt = arena_format(&job->arena, "%s", found.items[i].text);
    ARENA_PUSH(&job->arena, m->files, (HandInFile){{path, excerpt, strlen(excerpt), NULL}, true});
  }
}

// For --explain: what `check` or `replay` would print with --json, --explain and --itf-values.
static const char *write_check_json(Check *check) {
  const CheckOutcome *outcome = &check->outcome;
  Text text = {.cx = check_context(check)};
  JsonReport report = {.json = {.out = &text},
                       .sources = check->sources,
                       .plain = check->plain,
                       .flow = check->plain ? flow_new(check->plain) : NULL,
                       .explains = true};
  int exit_code = exit_code_of(outcome->verdict, outcome->is_internal);
  json_open_object(&report.json, NULL, JSON_LINES);
  json_bool(&report.json, "ok", !outcome->has_failed);
  if (outcome->has_failed) {
    failure_write_json(&report, check, exit_code, false);
  } else if (check->result) {
    result_write_json(&report, check->result, exit_code);
  } else {
    replay_write_json(&report, check, exit_code);
  }
  json_close_object(&report.json);
  return text.bytes.count > LIMIT_FILE_BYTES ? NULL : text_string(&text);
}

static Marking *marking_new(Job *job) {
  if (job->options.explain) job->checker.write_json = write_check_json;
  Marking *m = NEW(&job->arena, Marking);
  Input copy = job_input(job, 0);
  m->marks =
      (Marks){&job->arena, worksheet_read(&job->sources, copy.path, copy.bytes, copy.size), {0}};
  if (m->marks.worksheet.copy == COPY_STUDENTS) {
    report_error(&job->sources, "CLASSROOM", NO_SPAN,
                 "this is the students' copy, which has none of the private checks")
        ->hint = "mark against the teacher's copy";
    report_stop(&job->sources);
  }
  if (m->marks.worksheet.copy == COPY_PRACTICE) m->vetted = m->marks.worksheet.exercises.count;
  m->baselines = NEW_ARRAY(&job->arena, Baseline, m->marks.worksheet.exercises.count);
  m->texts.arena = &job->arena;
  m->scratch.cx = &job->cx;
  m->exercise = m->marks.worksheet.exercises.count;
  for (uint32_t i = 1; i < job->inputs.count; i++) add_hand_in_files(job, m, job->inputs.items[i]);
  return m;
}

static void read_hand_in(void *data) {
  Marking *m = data;
  Input input = m->files.items[m->marks.rows.count].input;
  m->hand_in = hand_in_read(&m->sources, input.path, input.bytes, input.size);
}

static void note_problem(Job *job, Row *row, const char *problem) {
  row->problem =
      row->problem ? arena_format(&job->arena, "%s; %s", row->problem, problem) : problem;
}

static void withhold(Job *job, Row *row, uint32_t exercise) {
  Grade *grade = NEW(&job->arena, Grade);
  ARENA_PUSH(&job->arena, grade->criteria,
             (Criterion){CRITERION_ANSWERED, "There is an answer", .passed = ANSWER_NO,
                         .detail = "the answer is to another exercise with this id"});
  grade->failed = grade->criteria.items;
  grade->is_withheld = row->is_mismatched = true;
  row->grades[exercise] = grade;
}

static void withhold_all(Job *job, Marking *m, Row *row, const char *reason) {
  note_problem(job, row, reason);
  for (uint32_t i = 0; i < m->marks.worksheet.exercises.count; i++) withhold(job, row, i);
  row->score = 0;
  m->exercise = m->marks.worksheet.exercises.count;
}

static void identify(Job *job, Marking *m, Row *row) {
  const Worksheet *worksheet = &m->marks.worksheet;
  row->name = pool_string(&m->texts, m->hand_in.name);
  const char *identity = pool_string(&m->texts, name_identity(&m->scratch, row->name));
  uint32_t *first = table_get(&m->names, identity, NULL);
  if (first) {
    row->namesake = *first + 1;
    row->problem =
        arena_format(&job->arena, "%s has the same name", m->marks.rows.items[*first].source);
  } else {
    table_put(&job->arena, &m->names, identity, NULL,
              arena_copy(&job->arena, &m->marks.rows.count, 1, sizeof *first));
  }
  row->grades = NEW_ARRAY(&job->arena, const Grade *, worksheet->exercises.count);
  m->exercise = 0;
  const char *mismatch = answers_other_tasks(&job->arena, &m->hand_in, worksheet);
  const char *stray = hand_in_stray_answer(&m->hand_in, worksheet);
  if (mismatch) {
    withhold_all(job, m, row, mismatch);
  } else if (stray) {
    note_problem(
        job, row,
        arena_format(&job->arena, "it answers `%s`, which is not among the exercises", stray));
  } else if (worksheet->student &&
             strcmp(name_identity(&m->scratch, worksheet->student), identity) != 0) {
    note_problem(job, row,
                 arena_format(&job->arena, "these tasks were made for `%s`", worksheet->student));
  }
}

static void begin_row(Job *job, Marking *m) {
  HandInFile file = m->files.items[m->marks.rows.count];
  Row row = {.source = file.input.path,
             .excerpt = file.is_excerpt ? file.input.bytes : NULL,
             .problem = file.input.refusal};
  arena_free(&m->scratch);
  m->sources = (Sources){.arena = &m->scratch};
  if (!row.problem && !context_try(&job->cx, read_hand_in, m)) {
    if (job->cx.fault.kind != FAULT_REPORTED) context_reraise(&job->cx);
    row.problem = pool_string(&m->texts, diagnostic_line(&m->sources, m->sources.errors.items));
  }
  if (!row.problem) identify(job, m, &row);
  ARENA_PUSH(&job->arena, m->marks.rows, row);
}

// Without digests, only its traces can tell which generated tasks a hand-in answers.
static void doubt_trace(Job *job, Marking *m, Row *row, const Exercise *exercise,
                        const Grade *grade) {
  const char *trace = arena_format(&job->arena, "its trace for `%s`", exercise->id);
  if (grade->has_foreign_trace) {
    withhold_all(job, m, row,
                 arena_format(&job->arena, "%s has the variables of another task", trace));
  } else if (grade->has_stuck_trace) {
    note_problem(
        job, row,
        arena_format(&job->arena,
                     "%s does not replay: if the page made it, its tasks had other settings",
                     trace));
  }
}

// Equal answers are graded once. Returns whether the grade is in the row.
static bool grade_answer(Job *job, Marking *m) {
  const Exercise *exercise = &m->marks.worksheet.exercises.items[m->exercise];
  const Json *answer = json_get(m->hand_in.answers, exercise->id);
  Row *row = &m->marks.rows.items[m->marks.rows.count - 1];
  if (answer && answers_other_version(&m->hand_in, exercise)) {
    note_problem(job, row,
                 arena_format(&job->arena,
                              "`%s` had another spec or other options when it was answered",
                              exercise->id));
    withhold(job, row, m->exercise++);
    return true;
  }
  if (!m->answer) {
    m->answer = answer ? pool_intern(&m->texts, sources_text(&m->sources, answer->span.start),
                                     answer->span.end - answer->span.start)
                       : m;
    if (!table_get(&m->grades, exercise, m->answer))
      m->grading =
          grading_begin(&job->checker, exercise, &m->baselines[m->exercise], &m->sources, answer);
  }
  Grade *grade = table_get(&m->grades, exercise, m->answer);
  if (!grade && !grading_run(&m->grading)) return false;
  if (!grade) grade = m->grading.grade;
  table_put(&job->arena, &m->grades, exercise, m->answer, grade);
  row->grades[m->exercise++] = grade;
  row->score += !grade->failed;
  m->answer = NULL;
  if (m->marks.worksheet.is_generated && !m->hand_in.digests)
    doubt_trace(job, m, row, exercise, grade);
  return true;
}

static int exit_code_of_marks(Job *job, const Marks *marks) {
  uint32_t mismatched = 0;
  bool falls_short = false;
  for (uint32_t i = 0; i < marks->rows.count; i++) {
    const Row *row = &marks->rows.items[i];
    mismatched += row->is_mismatched;
    falls_short |= !row->is_mismatched &&
                   (double)row->score / marks->worksheet.exercises.count < job->options.min_score;
  }
  if (mismatched > 0)
    report_warning(&job->sources, "MISMATCHED", NO_SPAN,
                   "%u of the hand-ins answered other exercises than these, and got no score",
                   (unsigned)mismatched)
        ->hint = "mark each against what its student was given: the same copy, or a lab's same "
                 "seed, settings and name";
  if (falls_short) return EXIT_REFUTED;
  return mismatched > 0 ? EXIT_UNDETERMINED : EXIT_PROVED;
}

static void report(Job *job, const Marks *marks) {
  check_lift_limits(&job->check);
  job->exit_code = exit_code_of_marks(job, marks);
  if (job->options.out_csv) {
    Text csv = {.cx = &job->cx};
    marks_write_csv(marks, &csv);
    job_add_file(job, job->options.out_csv, text_string(&csv));
  }
  if (!job->options.json) {
    job_warn(job, &job->err);
    marks_write_text(marks, &job->out);
    return;
  }
  JsonReport json = job_open_json(job, &job->out, true);
  json_number(&json.json, "exit_code", (uint64_t)job->exit_code);
  marks_write_json(marks, &json.json);
  json_report_warnings(&json);
  json_close_object(&json.json);
}

bool command_mark(Job *job) {
  if (!job->state) job->state = marking_new(job);
  Marking *m = job->state;
  job->cx.deadline = 0; // the time limit is for each check
  job->items_total = m->files.count;
  do {
    context_poll(&job->cx);
    if (m->vetted < m->marks.worksheet.exercises.count) {
      if (!vetting_run(&job->checker, &m->vetting, &m->marks.worksheet.exercises.items[m->vetted],
                       &m->baselines[m->vetted]))
        return false;
      m->vetted++;
    } else if (m->exercise < m->marks.worksheet.exercises.count) {
      if (!grade_answer(job, m)) return false;
    } else if ((job->items_done = m->marks.rows.count) < m->files.count) {
      begin_row(job, m);
    } else {
      checker_free(&job->checker);
      report(job, &m->marks);
      return true;
    }
  } while (!job_slice_is_over(job));
  return false;
}

// Marks hand-ins against the teacher's copy. Nothing in one hand-in can stop the others' marking.
#include "job/errand.h"
#include "job/grading.h"
#include "report/summary.h"

#include <string.h>

struct Marking {
  Marks marks;
  Inputs hand_ins;
  Baseline *baselines; // by exercise
  Pool texts;
  Table grades, names; // of the answers and the names seen so far

  Arena scratch; // for the hand-in at hand, which has the last row
  Sources sources;
  HandIn hand_in;
  uint32_t exercise;
  const void *answer; // its interned text
  Grading grading;
};

typedef struct {
  Sources *sources;
  Input input;
  const char *text; // NULL if it is none
} Decoding;

static void decode(void *data) {
  Decoding *d = data;
  d->text = sources_add(d->sources, d->input.path, d->input.bytes, d->input.size)->text;
}

// Whatever the file was saved as. One that is no text is left for its own row to complain of.
static const char *text_of(Job *job, Marking *m, Input input) {
  arena_free(&m->scratch);
  m->sources = (Sources){.arena = &m->scratch};
  Decoding decoding = {&m->sources, input, NULL};
  if (input.bytes && !context_try(&job->cx, decode, &decoding) &&
      job->cx.fault.kind != FAULT_REPORTED)
    context_reraise(&job->cx);
  return decoding.text;
}

// A file may hold many links, with any text between them.
static void split_links(Job *job, Marking *m, Input input) {
  const char *text = text_of(job, m, input);
  if (!text || !class_link_payload(text)) {
    ARENA_PUSH(&job->arena, m->hand_ins, input);
    return;
  }
  const char *link = strstr(text, CLASS_LINK_MARK);
  for (unsigned number = 1; link; number++) {
    size_t size = 1 + strcspn(link + 1, "# \t\n");
    const char *next = strstr(link + size, CLASS_LINK_MARK);
    const char *path = number > 1 || next
                           ? arena_format(&job->arena, "%s, link %u", input.path, number)
                           : input.path;
    ARENA_PUSH(&job->arena, m->hand_ins,
               (Input){path, arena_string(&job->arena, link, size), size, NULL});
    link = next;
  }
}

static Marking *marking_new(Job *job) {
  Marking *m = NEW(&job->arena, Marking);
  Input sheet = job_input(job, 0);
  m->marks =
      (Marks){&job->arena, worksheet_read(&job->sources, sheet.path, sheet.bytes, sheet.size), {0}};
  m->baselines = NEW_ARRAY(&job->arena, Baseline, m->marks.worksheet.exercises.count);
  m->texts.arena = &job->arena;
  m->scratch.cx = &job->cx;
  m->exercise = m->marks.worksheet.exercises.count;
  for (uint32_t i = 1; i < job->inputs.count; i++) split_links(job, m, job->inputs.items[i]);
  return m;
}

static void read_hand_in(void *data) {
  Marking *m = data;
  Input input = m->hand_ins.items[m->marks.rows.count];
  m->hand_in = hand_in_read(&m->sources, input.path, input.bytes, input.size);
}

static const char *stray_answer(const Marking *m) {
  for (uint32_t i = 0; i < m->hand_in.answers->members.count; i++) {
    const char *id = m->hand_in.answers->members.items[i]->key;
    uint32_t at = 0;
    while (at < m->marks.worksheet.exercises.count &&
           strcmp(m->marks.worksheet.exercises.items[at].id, id) != 0)
      at++;
    if (at == m->marks.worksheet.exercises.count)
      return arena_format(m->marks.arena, "it answers `%s`, which is not among the exercises", id);
  }
  return NULL;
}

static void begin_row(Job *job, Marking *m) {
  Input input = m->hand_ins.items[m->marks.rows.count];
  Row row = {.source = input.path, .problem = input.refusal};
  arena_free(&m->scratch);
  m->sources = (Sources){.arena = &m->scratch};
  if (!row.problem && !context_try(&job->cx, read_hand_in, m)) {
    if (job->cx.fault.kind != FAULT_REPORTED) context_reraise(&job->cx);
    row.problem = pool_string(&m->texts, diagnostic_line(&m->sources, m->sources.errors.items));
  }
  if (!row.problem) {
    row.name = pool_string(&m->texts, m->hand_in.name);
    const char *earlier = table_get(&m->names, row.name, NULL);
    if (!earlier) table_put(&job->arena, &m->names, row.name, NULL, (void *)row.source);
    row.is_duplicate = earlier != NULL;
    row.problem =
        earlier ? arena_format(&job->arena, "%s has the same name", earlier) : stray_answer(m);
    row.grades = NEW_ARRAY(&job->arena, const Grade *, m->marks.worksheet.exercises.count);
    m->exercise = 0;
  }
  ARENA_PUSH(&job->arena, m->marks.rows, row);
}

// Equal answers are graded once. Returns whether the grade is in the row.
static bool grade_answer(Job *job, Marking *m) {
  const Exercise *exercise = &m->marks.worksheet.exercises.items[m->exercise];
  const Json *answer = json_get(m->hand_in.answers, exercise->id);
  if (!m->answer) {
    m->answer = answer ? pool_intern(&m->texts, sources_text(&m->sources, answer->span.start),
                                     answer->span.end - answer->span.start)
                       : m;
    if (!table_get(&m->grades, exercise, m->answer))
      m->grading = grading_begin(job, exercise, &m->baselines[m->exercise], &m->sources, answer);
  }
  Grade *grade = table_get(&m->grades, exercise, m->answer);
  if (!grade && !grading_run(&m->grading)) return false;
  if (!grade) grade = m->grading.grade;
  table_put(&job->arena, &m->grades, exercise, m->answer, grade);
  Row *row = &m->marks.rows.items[m->marks.rows.count - 1];
  row->grades[m->exercise++] = grade;
  row->score += !grade->failed;
  m->answer = NULL;
  return true;
}

static void report(Job *job, const Marks *marks) {
  job_wrap_up(job);
  for (uint32_t i = 0; i < marks->rows.count; i++) {
    if ((double)marks->rows.items[i].score / marks->worksheet.exercises.count <
        job->options.min_score)
      job->exit_code = EXIT_REFUTED;
  }
  if (job->options.out_csv) {
    Text csv = {.cx = &job->cx};
    marks_write_csv(marks, &csv);
    job_add_file(job, job->options.out_csv, text_string(&csv));
  }
  if (!job->options.json) {
    marks_write_text(marks, &job->out);
    return;
  }
  JsonReport json = job_open_json(job, &job->out, true);
  json_number(&json.json, "exit_code", (uint64_t)job->exit_code);
  marks_write_json(marks, &json.json);
  json_close_object(&json.json);
}

bool command_mark(Job *job) {
  if (!job->marking) job->marking = marking_new(job);
  Marking *m = job->marking;
  job->cx.deadline = 0; // the time limit is for each check
  job->items_total = m->hand_ins.count;
  do {
    context_poll(&job->cx);
    if (m->exercise < m->marks.worksheet.exercises.count) {
      if (!grade_answer(job, m)) return false;
    } else if ((job->items_done = m->marks.rows.count) < m->hand_ins.count) {
      begin_row(job, m);
    } else {
      errand_end(job);
      report(job, &m->marks);
      return true;
    }
  } while (job->cx.now(job->cx.host) < job->until);
  return false;
}

// The end of a series as text: the output of the checks that need a look, and then the tables.
#include "command/series.h"

#include "base/width.h"
#include "report/summary.h"

#include <string.h>

enum { LONGEST_CELL = 100 };

typedef struct {
  const char *text;
  Ink ink;
  bool is_number; // and so set against the right edge
} TableCell;

typedef struct {
  Job *job;
  Terminal terminal;
  VEC(TableCell) cells; // of the table at hand, row by row
} Writer;

static void add_cell(Writer *w, Ink ink, bool is_number, const char *string) {
  Text text = {.cx = &w->job->cx};
  text_bytes(&text, string, strcspn(string, "\n"));
  if (ink != INK_BOLD) text_shorten(&text, LONGEST_CELL);
  ARENA_PUSH(&w->job->arena, w->cells,
             (TableCell){text_keep(&text, &w->job->arena), ink, is_number});
}

static size_t width_of(TableCell cell) { return text_width(cell.text, strlen(cell.text)); }

static void write_table(Writer *w, uint32_t columns) {
  size_t *widths = NEW_ARRAY(&w->job->arena, size_t, columns);
  for (uint32_t i = 0; i < w->cells.count; i++)
    widths[i % columns] = MAX(widths[i % columns], width_of(w->cells.items[i]));
  size_t gap = 0;
  for (uint32_t i = 0; i < w->cells.count; i++) {
    TableCell cell = w->cells.items[i];
    size_t room = widths[i % columns] - width_of(cell);
    gap += 2 + (cell.is_number ? room : 0);
    if (*cell.text) {
      text_repeat(w->terminal.out, ' ', gap);
      terminal_say(&w->terminal, cell.ink, cell.text);
      gap = 0;
    }
    gap += cell.is_number ? 0 : room;
    if ((i + 1) % columns != 0) continue;
    text_char(w->terminal.out, '\n');
    gap = 0;
  }
  text_char(w->terminal.out, '\n');
  w->cells.count = 0;
}

static const char *verdict_word(const Writer *w, const Findings *findings) {
  bool is_validated = w->job->options.command == COMMAND_VALIDATE && !findings->is_internal_error;
  if (is_validated && findings->verdict == VERDICT_PROVED) return "VALID";
  return findings_verdict_name(findings);
}

static void say_verdict(const Writer *w, const Findings *findings) {
  terminal_say(&w->terminal, terminal_verdict_ink(findings->verdict), verdict_word(w, findings));
}

// The first thing that keeps it from being proved, or "".
static const char *reason_of(const Findings *findings) {
  for (uint32_t i = 0; i < findings->rulings.count && findings->verdict != VERDICT_PROVED; i++) {
    const Ruling *ruling = &findings->rulings.items[i];
    if (ruling->counts && ruling->verdict == findings->verdict) return ruling->summary.text;
  }
  return "";
}

static void add_result_headings(Writer *w) {
  add_cell(w, INK_FAINT, false, "Verdict");
  add_cell(w, INK_FAINT, true, "States");
  add_cell(w, INK_FAINT, true, "Time");
  add_cell(w, INK_FAINT, false, "");
}

static void add_result(Writer *w, const Findings *findings, double seconds) {
  Arena *arena = &w->job->arena;
  Text states = {.cx = arena->cx};
  if (findings->has_states) text_count(&states, findings->states, NULL);
  add_cell(w, terminal_verdict_ink(findings->verdict), false, findings_verdict_name(findings));
  add_cell(w, INK_PLAIN, true, text_keep(&states, arena));
  add_cell(w, INK_PLAIN, true, arena_format(arena, "%.2f s", seconds));
  add_cell(w, INK_PLAIN, false, reason_of(findings));
}

const char *series_run_name(Job *job, const SeriesItem *item, const SeriesRun *run) {
  Text text = {.cx = &job->cx};
  text_add(&text, item->name ? item->name : run->findings.path);
  for (uint32_t i = 0; i < run->constants.count; i++)
    text_format(&text, "%s%s", i == 0 ? " (" : ", ", run->constants.items[i]);
  if (run->constants.count > 0) text_char(&text, ')');
  return text_keep(&text, &job->arena);
}

static void write_heading(const Writer *w, const char *title) {
  text_add(w->terminal.out, "== ");
  terminal_say(&w->terminal, INK_BOLD, title);
  text_char(w->terminal.out, '\n');
}

static void write_count(const Writer *w, uint32_t count, const char *noun) {
  text_add(w->terminal.out, "== ");
  text_count(w->terminal.out, count, noun);
  text_char(w->terminal.out, '\n');
}

// Of the runs whose output is not shown, each warning once. A proof may be too easy.
static void write_warnings(const Writer *w, const SeriesItem *item, const SeriesRun *shown) {
  Arena *arena = &w->job->arena;
  Pool lines = {.arena = arena};
  Table written = {0};
  for (uint32_t i = 0; i < item->runs.count; i++) {
    const SeriesRun *run = &item->runs.items[i];
    for (uint32_t j = 0; j < run->findings.warnings.count && run != shown; j++) {
      Remark warning = run->findings.warnings.items[j];
      const char *line =
          pool_string(&lines, arena_format(arena, "%s:%u: %s", warning.location.path,
                                           (unsigned)MAX(warning.location.line, 1), warning.text));
      if (table_get(&written, line, NULL)) continue;
      table_put(arena, &written, line, NULL, arena);
      terminal_say(&w->terminal, INK_AMBER, "warning");
      terminal_say(&w->terminal, INK_PLAIN,
                   arena_format(arena, " in %s: %s", series_run_name(w->job, item, run), line));
      text_char(w->terminal.out, '\n');
    }
  }
  if (written.count > 0) text_char(w->terminal.out, '\n');
}

static void write_sweep(Writer *w, const SeriesItem *item) {
  Strings constants = item->runs.items[0].constants;
  write_heading(w, item->name ? item->name : item->path);
  for (uint32_t i = 0; i < constants.count; i++)
    add_cell(w, INK_FAINT, false, assignment_name(&w->job->arena, constants.items[i]));
  add_result_headings(w);
  uint32_t columns = w->cells.count;
  for (uint32_t i = 0; i < item->runs.count; i++) {
    const SeriesRun *run = &item->runs.items[i];
    for (uint32_t j = 0; j < constants.count; j++)
      add_cell(w, INK_PLAIN, false, strchr(run->constants.items[j], '=') + 1);
    add_result(w, &run->findings, run->seconds);
  }
  write_table(w, columns);
}

static void write_item(Writer *w, const SeriesItem *item, bool is_alone) {
  const SeriesRun *shown = series_worst_run(item);
  bool is_swept = series_item_is_swept(item);
  if (item->name && !is_alone && series_item_exit_code(item) == EXIT_PROVED) shown = NULL;
  if (shown && is_swept && shown->findings.verdict == VERDICT_PROVED) shown = NULL;
  if (shown) {
    write_heading(w, series_run_name(w->job, item, shown));
    text_format(w->terminal.out, "%s%s\n", shown->err, shown->out);
  }
  write_warnings(w, item, shown);
  if (is_swept) write_sweep(w, item);
}

static void write_checks(Writer *w, SeriesItems items) {
  Text *out = w->terminal.out;
  write_count(w, items.count, "check");
  add_cell(w, INK_FAINT, false, "");
  add_cell(w, INK_FAINT, false, "Check");
  add_cell(w, INK_FAINT, false, "Expected");
  add_result_headings(w);
  uint32_t columns = w->cells.count;
  uint32_t failures = 0;
  for (uint32_t i = 0; i < items.count; i++) {
    const SeriesItem *item = &items.items[i];
    Findings findings = series_worst_run(item)->findings;
    bool passes = series_item_exit_code(item) == EXIT_PROVED;
    bool is_forgiven = passes && findings.verdict != item->expected;
    failures += !passes;
    findings.has_states &= !series_item_is_swept(item);
    add_cell(w, passes ? INK_GREEN : INK_RED, false,
             is_forgiven ? "forgiven" : (passes ? "ok" : "FAILED"));
    add_cell(w, INK_BOLD, false, item->name);
    add_cell(w, INK_PLAIN, false, verdict_name(item->expected));
    add_result(w, &findings, series_item_seconds(item));
  }
  write_table(w, columns);
  terminal_ink(&w->terminal, failures ? INK_RED : INK_GREEN);
  text_format(out, "%u passed, %u failed", (unsigned)(items.count - failures), (unsigned)failures);
  terminal_ink(&w->terminal, INK_PLAIN);
  text_char(out, '\n');
}

static void write_files(const Writer *w, SeriesItems items) {
  Text *out = w->terminal.out;
  write_count(w, items.count, "spec");
  for (uint32_t i = 0; i < items.count; i++) {
    const Findings *spec = &series_worst_run(&items.items[i])->findings;
    text_add(out, "  ");
    say_verdict(w, spec);
    text_repeat(out, ' ', sizeof "INTERNAL_ERROR" - strlen(verdict_word(w, spec)));
    terminal_say(&w->terminal, INK_PLAIN, spec->path);
    text_char(out, '\n');
  }
  text_char(out, '\n');
}

void series_write_text(Job *job, SeriesItems items) {
  Writer w = {.job = job, .terminal = job_terminal(job, &job->out)};
  for (uint32_t i = 0; i < items.count; i++) write_item(&w, &items.items[i], items.count == 1);
  if (items.items->name) {
    write_checks(&w, items);
    return;
  }
  if (items.count > 1) write_files(&w, items);
  say_verdict(&w, &series_worst_of_all(items)->findings);
  text_char(&job->out, '\n');
}

// Turns a result into a list of findings, for SARIF and JUnit.
#include "report/findings.h"

#include "report/state_text.h"
#include "report/summary.h"

#include <string.h>

typedef struct {
  Terminal terminal; // with no colour, writing into `text`
  Arena *arena;
  const char *path;
  Text text;
} Finder;

static void finder_init(Finder *f, const Terminal *terminal, const char *path) {
  *f = (Finder){*terminal, terminal->sources->arena, path, {.cx = terminal->sources->arena->cx}};
  f->terminal.out = &f->text;
  f->terminal.colour = false;
}

// The text of a flag or of a built-in library is in no file that a reader could open.
static Location locate(const Finder *f, Span span) {
  const Sources *sources = f->terminal.sources;
  if (!span.start) return (Location){.path = f->path};
  span = sources_origin(sources, span);
  Position start = sources_position(sources, span.start);
  Position end = sources_position(sources, span.end);
  bool is_entry = start.source == sources->files.items[0];
  if (!is_entry && *start.source->path == '<') return (Location){.path = f->path};
  return (Location){is_entry ? f->path : start.source->path, start.line, start.column, end.line,
                    end.column};
}

static Remarks trace_steps(Finder *f, Trace trace) {
  Remarks steps = {0};
  if (trace.count == 0) return steps;
  const Runtime *rt = f->terminal.plain->rt;
  Literals literals = literals_new(rt->model);
  for (uint32_t i = 0; i < trace.count; i++) {
    const Step *step = &trace.items[i];
    literals_follow(rt->model, literals, trace, i);
    step_print_call(&rt->values, &f->text, step);
    text_add(&f->text, ": ");
    Strings parts = state_parts(rt, step, literals);
    for (uint32_t v = 0; v < parts.count; v++)
      text_format(&f->text, "%s%s", v > 0 ? ", " : "", parts.items[v]);
    ARENA_PUSH(f->arena, steps, (Remark){text_keep(&f->text, f->arena), locate(f, step->span)});
  }
  return steps;
}

static Ruling rule_on(Finder *f, const Result *result, const Property *property) {
  const Model *model = f->terminal.plain->rt->model;
  const Entry *entry = property->entry;
  Ruling ruling = {.topic = (Topic)property->kind,
                   .name = entry ? entry->name : "deadlock",
                   .verdict = property_verdict(result, property),
                   .counts = property->selected};
  if (entry) text_format(&f->text, "%s ", entry->name);
  terminal_evidence(&f->terminal, result, property);
  const char *reason = incomplete_reason(model, result);
  if (ruling.verdict == VERDICT_UNDETERMINED && reason) text_format(&f->text, ": %s", reason);
  ruling.summary =
      (Remark){text_keep(&f->text, f->arena), locate(f, entry ? entry->span : model->step.span)};
  if (property->trace.count > 0) terminal_property_trace(&f->terminal, property);
  ruling.detail = text_keep(&f->text, f->arena);
  ruling.steps = trace_steps(f, property->trace);
  return ruling;
}

static Remark remark_on(Finder *f, const Diagnostic *diagnostic) {
  text_add(&f->text, diagnostic->message);
  if (diagnostic->hint) text_format(&f->text, "; %s", diagnostic->hint);
  return (Remark){text_keep(&f->text, f->arena), locate(f, diagnostic->span)};
}

static Remarks warnings_of(Finder *f) {
  Diagnostics warnings = f->terminal.sources->warnings;
  Remarks remarks = {0};
  for (uint32_t i = 0; i < warnings.count; i++)
    ARENA_PUSH(f->arena, remarks, remark_on(f, &warnings.items[i]));
  return remarks;
}

Findings findings_of_result(const Terminal *terminal, const char *path, const Result *result) {
  Finder f;
  finder_init(&f, terminal, path);
  Findings findings = {.path = path,
                       .verdict = result_verdict(result),
                       .is_exhaustive = result->stop == STOP_EXHAUSTED,
                       .has_states = !result->symbolic,
                       .states = result->states,
                       .warnings = warnings_of(&f)};
  bool is_shown = false;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    Ruling ruling = rule_on(&f, result, &result->properties.items[i]);
    is_shown |= ruling.counts && ruling.verdict == findings.verdict;
    ARENA_PUSH(f.arena, findings.rulings, ruling);
  }
  if (is_shown) return findings;
  const char *reason = incomplete_reason(terminal->plain->rt->model, result);
  findings_add_doubt(&findings, terminal, reason ? reason : "the check gave no verdict");
  return findings;
}

Findings findings_of_failure(const Terminal *terminal, const char *path, Verdict verdict,
                             Trace trace) {
  Finder f;
  finder_init(&f, terminal, path);
  Findings findings = {.path = path, .verdict = verdict, .warnings = warnings_of(&f)};
  Diagnostics errors = terminal->sources->errors;
  bool is_bad = verdict == VERDICT_BAD_SPEC;
  for (uint32_t i = 0; i < errors.count; i++) {
    Ruling ruling = {.topic = is_bad ? TOPIC_SPEC : TOPIC_CHECK,
                     .name = is_bad ? errors.items[i].code : "check",
                     .verdict = verdict,
                     .counts = true,
                     .summary = remark_on(&f, &errors.items[i])};
    if (i + 1 == errors.count && trace.count > 0) {
      ruling.steps = trace_steps(&f, trace);
      terminal_trace(&f.terminal, trace);
    }
    terminal_diagnostics(&f.terminal, (Diagnostics){&errors.items[i], 1, 1}, true);
    ruling.detail = text_keep(&f.text, f.arena);
    ARENA_PUSH(f.arena, findings.rulings, ruling);
  }
  return findings;
}

Findings findings_of_tests(const Terminal *terminal, const char *path, Verdict verdict) {
  Finder f;
  finder_init(&f, terminal, path);
  return (Findings){
      .path = path, .verdict = verdict, .are_tests = true, .warnings = warnings_of(&f)};
}

void findings_add_test(Findings *findings, const Terminal *terminal, const Entry *test,
                       Verdict verdict, const Diagnostic *error, Trace trace, const char *advice) {
  Finder f;
  finder_init(&f, terminal, findings->path);
  Ruling ruling = {TOPIC_TEST, test->name, verdict, true, {"", locate(&f, test->span)}, "", {0}};
  if (verdict != VERDICT_PROVED) {
    text_format(&f.text, "%s: ", test->name);
    ruling.summary.text = remark_on(&f, error).text;
    ruling.steps = trace_steps(&f, trace);
    if (trace.count > 0) terminal_trace(&f.terminal, trace);
    Diagnostic shown = *error;
    terminal_diagnostics(&f.terminal, (Diagnostics){&shown, 1, 1}, true);
    text_add(&f.text, advice);
    ruling.detail = text_keep(&f.text, f.arena);
  }
  ARENA_PUSH(f.arena, findings->rulings, ruling);
}

void findings_add_doubt(Findings *findings, const Terminal *terminal, const char *reason) {
  Remark summary = {reason, {.path = findings->path}};
  ARENA_PUSH(terminal->sources->arena, findings->rulings,
             (Ruling){TOPIC_CHECK, "check", VERDICT_UNDETERMINED, true, summary, "", {0}});
}

static const char *copy_string(Arena *arena, const char *string) {
  return arena_string(arena, string, strlen(string));
}

static Remark copy_remark(Arena *arena, Remark remark) {
  remark.text = copy_string(arena, remark.text);
  remark.location.path = copy_string(arena, remark.location.path);
  return remark;
}

static Remarks copy_remarks(Arena *arena, Remarks remarks) {
  Remarks copy = {0};
  for (uint32_t i = 0; i < remarks.count; i++)
    ARENA_PUSH(arena, copy, copy_remark(arena, remarks.items[i]));
  return copy;
}

Findings findings_copy(Arena *arena, Findings findings) {
  findings.path = copy_string(arena, findings.path);
  findings.warnings = copy_remarks(arena, findings.warnings);
  findings.rulings.capacity = findings.rulings.count;
  findings.rulings.items =
      arena_copy(arena, findings.rulings.items, findings.rulings.count, sizeof(Ruling));
  for (uint32_t i = 0; i < findings.rulings.count; i++) {
    Ruling *ruling = &findings.rulings.items[i];
    ruling->name = copy_string(arena, ruling->name);
    ruling->summary = copy_remark(arena, ruling->summary);
    ruling->detail = copy_string(arena, ruling->detail);
    ruling->steps = copy_remarks(arena, ruling->steps);
  }
  return findings;
}

const char *findings_verdict_name(const Findings *findings) {
  if (findings->are_tests && findings->verdict == VERDICT_PROVED) return "PASSED";
  return findings->is_internal_error ? "INTERNAL_ERROR" : verdict_name(findings->verdict);
}

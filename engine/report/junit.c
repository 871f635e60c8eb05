// JUnit XML: a suite for each spec, and a case for each property. What is not settled is an error,
// because dashboards show a skip as a pass.
#include "report/findings.h"

#include "report/markup.h"

#include <inttypes.h>

typedef struct {
  uint32_t tests, failures, errors;
} Counts;

static void count_cases(Counts *counts, const Findings *spec) {
  for (uint32_t i = 0; i < spec->rulings.count; i++) {
    const Ruling *ruling = &spec->rulings.items[i];
    if (!ruling->counts) continue;
    counts->tests++;
    counts->failures += ruling->verdict == VERDICT_REFUTED;
    counts->errors += ruling->verdict != VERDICT_REFUTED && ruling->verdict != VERDICT_PROVED;
  }
}

static const char *suite_name(const Findings *spec) { return spec->name ? spec->name : spec->path; }

static void open_suite(Text *out, const char *element, const char *name, Counts counts) {
  text_format(out, "<%s", element);
  xml_attribute(out, "name", name);
  text_format(out, " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"0\">\n",
              (unsigned)counts.tests, (unsigned)counts.failures, (unsigned)counts.errors);
}

static void write_property(Text *out, const char *name, const char *value) {
  text_add(out, "    <property");
  xml_attribute(out, "name", name);
  xml_attribute(out, "value", value);
  text_add(out, "/>\n");
}

static void write_properties(Text *out, Arena *arena, const Findings *spec) {
  text_add(out, "  <properties>\n");
  write_property(out, "verdict", findings_verdict_name(spec));
  write_property(out, "exhaustive", spec->is_exhaustive ? "true" : "false");
  if (spec->has_states)
    write_property(out, "reachable_states", arena_format(arena, "%" PRIu64, spec->states));
  for (uint32_t i = 0; i < spec->rulings.count; i++) {
    const Ruling *ruling = &spec->rulings.items[i];
    if (!ruling->counts)
      write_property(out, arena_format(arena, "observation/%s", ruling->name),
                     ruling->summary.text);
  }
  text_add(out, "  </properties>\n");
}

static const char *problem_type(const Findings *spec, const Ruling *ruling) {
  static const char *const FAILURES[] = {
      "InvariantViolated", "ObservationNotReached", "TemporalViolated",
      "GoalUnreachable",   "PostconditionViolated", "Deadlock",
      "TestFailed",        "UnexpectedVerdict"};
  if (ruling->verdict == VERDICT_REFUTED) return FAILURES[ruling->topic];
  if (ruling->verdict == VERDICT_BAD_SPEC) return "BadSpec";
  return spec->is_internal_error ? "InternalError" : "Undetermined";
}

static void write_case(Text *out, Arena *arena, const Findings *spec, const Ruling *ruling) {
  Location at = ruling->summary.location;
  text_add(out, "  <testcase");
  xml_attribute(out, "classname", arena_format(arena, "statewalk.%s", suite_name(spec)));
  xml_attribute(out, "name", ruling->name);
  xml_attribute(out, "file", at.path);
  if (at.line > 0) text_format(out, " line=\"%u\"", (unsigned)at.line);
  if (ruling->verdict == VERDICT_PROVED) {
    text_add(out, "/>\n");
    return;
  }
  const char *element = ruling->verdict == VERDICT_REFUTED ? "failure" : "error";
  const char *message = ruling->summary.text;
  if (ruling->verdict == VERDICT_REFUTED && ruling->topic == TOPIC_INVARIANT)
    message = arena_format(arena, "violated in %u steps", (unsigned)ruling->steps.count - 1);
  text_format(out, ">\n    <%s", element);
  xml_attribute(out, "type", problem_type(spec, ruling));
  xml_attribute(out, "message", message);
  text_char(out, '>');
  xml_text(out, *ruling->detail ? ruling->detail : ruling->summary.text);
  text_format(out, "</%s>\n  </testcase>\n", element);
}

static void write_suite(Text *out, Arena *arena, const Findings *spec) {
  Counts counts = {0};
  count_cases(&counts, spec);
  open_suite(out, "testsuite", suite_name(spec), counts);
  write_properties(out, arena, spec);
  for (uint32_t i = 0; i < spec->rulings.count; i++) {
    if (spec->rulings.items[i].counts) write_case(out, arena, spec, &spec->rulings.items[i]);
  }
  for (uint32_t i = 0; i < spec->warnings.count; i++) {
    Remark warning = spec->warnings.items[i];
    if (i == 0) text_add(out, "  <system-err>");
    xml_text(out, arena_format(arena, "%s:%u: warning: %s\n", warning.location.path,
                               (unsigned)MAX(warning.location.line, 1), warning.text));
    if (i + 1 == spec->warnings.count) text_add(out, "</system-err>\n");
  }
  text_add(out, "</testsuite>\n");
}

void junit_write(Text *out, FindingsList specs) {
  Arena arena = {.cx = out->cx};
  Counts counts = {0};
  for (uint32_t i = 0; i < specs.count; i++) count_cases(&counts, &specs.items[i]);
  text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  if (specs.count > 1) open_suite(out, "testsuites", "statewalk", counts);
  for (uint32_t i = 0; i < specs.count; i++) write_suite(out, &arena, &specs.items[i]);
  if (specs.count > 1) text_add(out, "</testsuites>\n");
  arena_free(&arena);
}

// Reads entries and replies leniently, and rewrites a claimed trace in the form that is replayed.
#include "teach/claims.h"

#include "base/json_writer.h"
#include "front/json/syntax.h"
#include "report/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_DEPTH = 200,
  MOST_SCANS = 32, // of a reply's length, in the search for its answer
};

static const char TOO_LARGE[] = "the trace is larger than the limit of 1 MiB";
static const char FENCE[] = "```";

static void blank(char *from, const char *to) {
  for (; from < to; from++) *from = *from == '\n' ? '\n' : ' ';
}

// Python writes these, though JSON has no such numbers.
static size_t odd_number_length(const char *at) {
  static const char *const WORDS[] = {"NaN", "Infinity", "-Infinity"};
  for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
    if (*at == *WORDS[i] && strncmp(at, WORDS[i], strlen(WORDS[i])) == 0) return strlen(WORDS[i]);
  }
  return 0;
}

// Turns what is too deep or is no JSON number into an empty container of the same size, so that it
// spoils only its own part. The root's members get that too, if they are larger than `limit`, or
// come after several that were nearly so.
static void defuse(char *text, size_t limit) {
  char *opened[MOST_DEPTH + 1] = {0};
  size_t depth = 0;
  size_t room = 4 * limit;
  for (char *at = text; *at;) {
    size_t odd = odd_number_length(at);
    if (*at == '"') {
      at += at + JSON_SYNTAX.skip(at).length - at;
    } else if (odd > 0) {
      blank(at, at + odd);
      at[0] = '[';
      at[1] = ']';
    } else if (*at == '[' || *at == '{') {
      if (++depth <= MOST_DEPTH) opened[depth] = at;
      at++;
    } else if ((*at == ']' || *at == '}') && depth > 0) {
      size_t size = depth == 2 ? (size_t)(at - opened[depth]) : 0;
      bool fits = size <= MIN(limit, room);
      if (fits) room -= size;
      if (!fits || depth == MOST_DEPTH) blank(opened[depth] + 1, at);
      depth--;
      at++;
    } else {
      at++;
    }
  }
}

static const Json *read_defused(Sources *sources, const Source *source, size_t limit) {
  Source defused = *source;
  char *text = arena_string(sources->arena, source->text, source->length);
  defuse(text, limit);
  defused.text = text;
  return json_read(sources, &defused);
}

const Json *submission_read(Sources *sources, const char *path, const char *bytes, size_t size) {
  const Json *root =
      read_defused(sources, sources_add(sources, &JSON_SYNTAX, path, bytes, size), 0);
  if (root->kind == JSON_OBJECT) return root;
  report_error(sources, "SUBMISSION", (Span){root->span.start, root->span.start + 1},
               "a submission is an object, with an entry for each task")
      ->hint = "such as {\"TASK ID\": {\"violated\": true, \"trace\": [...]}}";
  report_stop(sources);
}

typedef struct {
  Sources *sources;
  const char *start, *end;
  size_t budget; // of bytes to look at, which keeps the search linear
  const Json *found;
} Scan;

static void parse_object(void *data) {
  Scan *scan = data;
  // A reply is a JSON string, which can hold U+0000 or half of a character; a source cannot.
  size_t size = (size_t)(scan->end - scan->start);
  char *text = arena_string(scan->sources->arena, scan->start, size);
  for (size_t at = 0, length = 0; at < size; at += MAX(length, 1)) {
    length = utf8_decode(text + at, size - at, &(uint32_t){0});
    if (length == 0) text[at] = '?';
  }
  const Json *json =
      read_defused(scan->sources, sources_add(scan->sources, &JSON_SYNTAX, "entry", text, size),
                   LIMIT_ENTRY_BYTES);
  scan->found = json;
}

const Json *entry_read(Sources *sources, const char *start, const char *end) {
  Arena *arena = sources->arena;
  arena_free(arena);
  *sources = (Sources){.arena = arena};
  Scan scan = {sources, start, end, .found = NULL};
  if (!context_try(arena->cx, parse_object, &scan) && arena->cx->fault.kind != FAULT_REPORTED)
    context_reraise(arena->cx);
  return scan.found;
}

static void try_object(Scan *scan, const char *start, const char *limit) {
  const char *at = start;
  size_t depth = 0;
  do {
    depth += *at == '{';
    depth -= *at == '}';
    at = *at == '"' ? at + JSON_SYNTAX.skip(at).length : at + 1;
  } while (at < limit && depth > 0);
  scan->budget -= MIN(scan->budget, (size_t)(at - start));
  if (depth > 0) return;
  const Json *json = entry_read(scan->sources, start, at);
  if (json_get(json, "violated")) scan->found = json;
}

static void scan_objects(Scan *scan, const char *at, const char *limit) {
  for (; at < limit && !scan->found && scan->budget > 0; at++) {
    if (*at == '{' && at[1 + strspn(at + 1, " \t\r\n")] == '"') try_object(scan, at, limit);
  }
}

const Json *completion_read(Sources *sources, const char *reply) {
  size_t length = strlen(reply);
  if (length > LIMIT_ENTRY_BYTES) return NULL;
  Scan scan = {sources, .budget = MOST_SCANS * length + LIMIT_ENTRY_BYTES};
  const char *open = NULL;
  for (const char *at = reply; *at && !scan.found; at++) {
    if (strncmp(at, FENCE, strlen(FENCE)) != 0) continue;
    if (open) scan_objects(&scan, open, at);
    open = open ? NULL : at;
    at += strlen(FENCE) - 1;
  }
  scan_objects(&scan, reply, reply + length);
  return scan.found;
}

// Of a repeated key the last counts, as it does in a spec.
static const Json *last_member(const Json *json, const char *key) {
  for (uint32_t i = json && json->kind == JSON_OBJECT ? json->members.count : 0; i-- > 0;) {
    if (strcmp(json->members.items[i]->key, key) == 0) return json->members.items[i];
  }
  return NULL;
}

static bool spells_false(const char *text) {
  const char *word = "false";
  while (*word && tolower((unsigned char)*text) == *word) {
    text++;
    word++;
  }
  return !*word && !*text;
}

static bool is_claim(const Json *json) {
  switch (json ? json->kind : JSON_NULL) {
  case JSON_NULL:
  case JSON_FALSE: return false;
  case JSON_TRUE: return true;
  case JSON_NUMBER: return strtod(json->text, NULL) != 0;
  case JSON_STRING: return *json->text && !spells_false(json->text);
  default: return json->members.count > 0;
  }
}

static void write_source(JsonWriter *json, const char *key, const Sources *sources,
                         const Json *value) {
  text_bytes(json_begin_value(json, key), sources_text(sources, value->span.start),
             value->span.end - value->span.start);
}

// These two return what is wrong with the step, or NULL. Its label is left out, as it is no part of
// the claim.
static const char *write_json_step(JsonWriter *json, const Sources *sources, const Json *fields,
                                   const Json *step) {
  const Json *state = step->kind == JSON_ARRAY ? step : last_member(step, "state");
  if (!state || state->kind < JSON_ARRAY) return "has no \"state\"";
  if (state->kind == JSON_ARRAY && state->members.count != fields->members.count)
    return "does not have one value for each field";
  json_open_object(json, "state", JSON_INLINE);
  for (uint32_t i = 0; i < fields->members.count; i++) {
    const Json *field = fields->members.items[i];
    const char *name = field->text ? field->text : "";
    const Json *value =
        state->kind == JSON_ARRAY ? state->members.items[i] : last_member(state, name);
    if (!value) return "lacks a field";
    if (value->kind >= JSON_ARRAY) return "has a value that no field can hold";
    write_source(json, name, sources, value);
  }
  json_close_object(json);
  return NULL;
}

static const char *write_quint_step(JsonWriter *json, const Sources *sources, const Json *step,
                                    bool is_itf) {
  const Json *state = is_itf ? step : last_member(step, "state");
  if (!state || state->kind != JSON_OBJECT) return "has no \"state\" that names its variables";
  write_source(json, "state", sources, state);
  if (json_get(step, "picks")) write_source(json, "picks", sources, json_get(step, "picks"));
  return NULL;
}

Claim claim_of_trace(Arena *arena, const Sources *sources, const Task *task, const Json *trace) {
  Claim claim = {true, trace && trace->kind != JSON_NULL, .problem = "no trace supplied"};
  if (!trace || !claim.has_trace) return claim;
  claim.problem = TOO_LARGE;
  if (trace->span.end - trace->span.start > LIMIT_ENTRY_BYTES) return claim;
  bool is_itf = task->is_quint && json_get(trace, "states");
  const Json *steps = is_itf ? json_get(trace, "states") : trace;
  claim.problem = "the trace is not a list of one or more steps";
  if (steps->kind != JSON_ARRAY || steps->members.count == 0) return claim;

  const Json *fields =
      task->is_quint ? NULL : last_member(json_of_text(arena, task->text), "fields");
  Text text = {.cx = arena->cx};
  JsonWriter json = {.out = &text};
  json_open_array(&json, NULL, JSON_INLINE);
  for (uint32_t i = 0; i < steps->members.count; i++) {
    const Json *step = steps->members.items[i];
    json_open_object(&json, NULL, JSON_INLINE);
    const char *problem = fields ? write_json_step(&json, sources, fields, step)
                                 : write_quint_step(&json, sources, step, is_itf);
    if (problem) {
      text_free(&text);
      claim.problem = arena_format(arena, "step %u %s", (unsigned)i, problem);
      return claim;
    }
    json_close_object(&json);
  }
  json_close_array(&json);
  return (Claim){true, true, text_keep(&text, arena), NULL, steps->members.count};
}

Claim claim_read(Arena *arena, const Sources *sources, const Task *task, const Json *entry) {
  return is_claim(last_member(entry, "violated"))
             ? claim_of_trace(arena, sources, task, last_member(entry, "trace"))
             : (Claim){.problem = "no violation predicted"};
}

typedef struct {
  const Check *check;
  Trace trace;
  Text text;
} Counterexample;

static void write_counterexample(void *data) {
  Counterexample *found = data;
  JsonReport report = {.json = {.out = &found->text},
                       .sources = found->check->sources,
                       .plain = found->check->plain,
                       .is_plain = check_has_plain_reports(found->check)};
  json_report_trace(&report, NULL, found->trace);
}

Claim claim_of_counterexample(Arena *arena, Checker *checker, Trace trace) {
  Counterexample found = {&checker->current.check, trace, {.cx = &checker->current.cx}};
  checker_inspect(checker, write_counterexample, &found);
  size_t size = found.text.bytes.count;
  if (size > LIMIT_ENTRY_BYTES) return (Claim){true, true, .problem = TOO_LARGE};
  return (Claim){true, true, arena_string(arena, text_string(&found.text), size), NULL,
                 trace.count};
}

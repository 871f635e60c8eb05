// The natives that print, read the environment, and read and write files (outside.h).
#include "eval/native_call.h"

#include "base/limits.h"
#include "eval/outside.h"
#include "value/integer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED_BYTES = 16 << 20, MOST_FILES = LIMIT_FILES };

static Outside *outside_of(const Call *call) { return call->rt->model->outside; }

// With an `effect`, a search evaluates each step once, and puts the registers back to repeat it.
static bool counts_outputs(const Call *call) {
  return !call_is_in_search(call) || call->rt->model->effect;
}

static bool is_repeat(const Call *call) {
  Outside *outside = outside_of(call);
  if (call->rt->is_looking_ahead) return true;
  if (!call_is_in_search(call)) return false;
  if (outside->searcher != call->rt) return true;
  if (!call->rt->model->effect) return false;
  bool is_new = call_count(call, COUNTER_OUTPUTS) >= outside->output_count;
  outside->output_count += is_new;
  return !is_new;
}

// Where outputs are not counted, only its text shows that a line is a repeat.
static bool is_new_line(const Call *call, const char *line) {
  if (is_repeat(call)) return false;
  Pool *lines = &outside_of(call)->lines;
  uint32_t known = lines->count;
  if (!call->rt->model->effect) pool_string(lines, line);
  return counts_outputs(call) || lines->count > known;
}

Value native_print(const Call *call) {
  Outside *outside = outside_of(call);
  Value result = call->expr->count > 1 ? call->operands[1] : VALUE_TRUE;
  if (outside->is_printing_cut) return result;
  Text line = {.cx = call->values->cx};
  for (uint32_t i = 0; i < call->expr->count; i++) {
    if (i > 0) text_add(&line, "  ");
    if (value_is_vast(call->values, call->operands[i])) {
      text_add(&line, value_brief(call->values, call->operands[i]).text);
    } else {
      call_spell(call, &line, call->operands[i], STYLE_PLAIN);
    }
  }
  if (is_new_line(call, text_string(&line)))
    text_format(&outside->printed, "%s\n", text_string(&line));
  text_free(&line);
  outside->is_printing_cut = outside->printed.bytes.count > MOST_PRINTED_BYTES;
  if (outside->is_printing_cut) text_add(&outside->printed, "(further output is cut)\n");
  return result;
}

Value native_environment(const Call *call) {
  Values *values = call->values;
  Strings environment = outside_of(call)->environment;
  uint32_t base = values->stack.count;
  Text name = {.cx = values->cx};
  for (uint32_t i = 0; i < environment.count; i++) {
    const char *equals = strchr(environment.items[i], '=');
    text_bytes(&name, environment.items[i], (size_t)(equals - environment.items[i]));
    value_push(values, call_take_text(call, &name));
    value_push(values, value_string(values, equals + 1));
  }
  return call_pop_pairs(call, base);
}

static DataFile *named_file(const Call *call) {
  Outside *outside = outside_of(call);
  const char *path = call_string(call, 0);
  if (!*path) VALUE_FAIL(call->values, PROBLEM_BAD_DATA, "a file", "its path is empty");
  // To a host, this would be standard input.
  if (strcmp(path, "-") == 0) path = "./-";
  const char *folder = outside->folder && *path != '/' ? outside->folder : "";
  for (uint32_t i = 0; i < outside->files.count; i++) {
    if (strcmp(outside->files.items[i]->path_in_spec, path) == 0) return outside->files.items[i];
  }
  if (outside->files.count == MOST_FILES)
    value_too_large(call->values, "the spec uses more than %d files", MOST_FILES);
  DataFile *file = NEW(outside->arena, DataFile);
  file->path = arena_format(outside->arena, "%s%s", folder, path);
  file->path_in_spec = file->path + strlen(folder);
  file->written.cx = outside->arena->cx;
  ARENA_PUSH(outside->arena, outside->files, file);
  return file;
}

static void require_answer(const Call *call, DataFile *file) {
  if (file->bytes || file->refusal || file->is_replaced) return;
  outside_of(call)->wanted = file;
  context_raise(call->values->cx, FAULT_CANCELLED, call->expr->span, "a file is needed");
}

static _Noreturn void refuse_both_uses(const Call *call, const DataFile *file) {
  call_refuse(call, "the search both writes and reads %s, so its steps could not be replayed",
              file->path);
}

// What is added to a file goes after what it holds, so that must be known whole.
static void claim_file(const Call *call, DataFile *file, bool appends) {
  Outside *outside = outside_of(call);
  if (!file->claim) file->claim = outside->claim(outside->host, file->path, appends);
  if (!file->claim || (file->is_read && !appends))
    call_refuse(call, "this would overwrite %s, which is an input or another output", file->path);
  if (!appends || file->claim == WRITE_NEW || file->is_replaced) return;
  require_answer(call, file);
  if (!file->bytes || strlen(file->bytes) != file->size)
    call_refuse(call, "cannot add to %s: %s", file->path,
                file->refusal ? file->refusal : "it is not text");
}

static Value write_file(const Call *call, bool appends) {
  Outside *outside = outside_of(call);
  DataFile *file = named_file(call);
  const char *text = call_string(call, 1);
  if (is_repeat(call)) return VALUE_TRUE;
  if (outside->claim) claim_file(call, file, appends);
  if (!outside->claim && !file->is_written)
    report_warning(call->rt->model->sources, "SKIPPED_WRITE", call->expr->span,
                   "%s was not written", file->path)
        ->hint = "a spec writes files only with --allow-writes";
  if (file->is_read_in_search && call_is_in_search(call)) refuse_both_uses(call, file);
  file->has_changed_in_search |= call_is_in_search(call);
  file->is_written = true;
  file->values = NULL;
  if (!appends) {
    text_clear(&file->written);
    file->is_replaced = true;
    file->is_forgotten = false;
  }
  // A write that is skipped is still kept for the spec to read back, while that can be exact.
  bool is_exact =
      (counts_outputs(call) || !appends) && file->written.bytes.count <= LIMIT_FILE_BYTES;
  file->is_forgotten |= !outside->claim && !is_exact;
  if (!file->is_forgotten) text_add(&file->written, text);
  return VALUE_TRUE;
}

Value native_write(const Call *call) { return write_file(call, false); }

Value native_append(const Call *call) { return write_file(call, true); }

// A file on its way to a value. Its errors and its tree have memory of their own.
typedef struct {
  const Call *call;
  const DataFile *file;
  Arena arena;
  Sources sources;
  Json *(*parse)(Sources *sources, const Source *source); // NULL for plain text
  Value value;
} Loading;

static Value number_value(Loading *loading, const Json *json) {
  const Call *call = loading->call;
  if (!strpbrk(json->text, ".eE")) return integer_parse(call->values, json->text);
  static const double EXACT = 9007199254740992.0; // 2^53
  double number = strtod(json->text, NULL);
  if (number <= -EXACT || number >= EXACT) {
    report_error(&loading->sources, "JSON", json->span, "write this number out as an integer");
    report_stop(&loading->sources);
  }
  if (number != (double)(int64_t)number)
    report_warning(call->rt->model->sources, "DATA_FILE", call->expr->span,
                   "%s has numbers with fractions, which are dropped as in TLC",
                   loading->file->path);
  return integer_from(call->values, (int64_t)number);
}

static Value json_value(Loading *loading, const Json *json) {
  Values *values = loading->call->values;
  context_tick(values->cx);
  if (json->kind == JSON_NULL) {
    report_error(&loading->sources, "JSON", json->span, "`null` has no value in a spec");
    report_stop(&loading->sources);
  }
  if (json->kind == JSON_NUMBER) return number_value(loading, json);
  if (json->kind == JSON_STRING) return value_string(values, json->text);
  if (json->kind < JSON_NUMBER) return bool_value(json->kind == JSON_TRUE);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < json->members.count; i++) {
    const Json *member = json->members.items[i];
    if (member->key) value_push(values, value_string(values, member->key));
    value_push(values, json_value(loading, member));
  }
  return json->kind == JSON_OBJECT ? call_pop_pairs(loading->call, base)
                                   : value_pop(values, KIND_LIST, NO_VALUE, base);
}

static Lexeme skip_nothing(const char *text) {
  (void)text;
  return (Lexeme){0};
}

static void load(void *data) {
  static const Syntax DATA_SYNTAX = {.skip = skip_nothing, .undecodable_code = "FILE"};
  Loading *loading = data;
  const DataFile *file = loading->file;
  size_t kept = file->bytes && !file->is_replaced ? file->size : 0;
  size_t size = kept + file->written.bytes.count;
  char *bytes = NEW_ARRAY(&loading->arena, char, size + 1);
  if (kept > 0) memcpy(bytes, file->bytes, kept);
  memcpy(bytes + kept, text_string(&file->written), file->written.bytes.count);
  const Source *source = sources_add(&loading->sources, &DATA_SYNTAX, file->path, bytes, size);
  report_stop_on_errors(&loading->sources);
  loading->value = loading->parse ? json_value(loading, loading->parse(&loading->sources, source))
                                  : value_string(loading->call->values, source->text);
}

static _Noreturn void fail_to_load(Loading *loading) {
  Values *values = loading->call->values;
  Fault fault = values->cx->fault;
  if (fault.kind == FAULT_REPORTED) {
    const Diagnostic *error = loading->sources.errors.items;
    const char *message = error->message;
    if (error->span.start) {
      Position at = sources_position(&loading->sources, error->span.start);
      message = arena_format(&loading->arena, "at line %u, column %u, %s", (unsigned)at.line,
                             (unsigned)at.column, message);
    }
    strncpy(fault.message, message, sizeof fault.message - 1);
  }
  arena_free(&loading->arena);
  if (fault.kind != FAULT_REPORTED) context_reraise(values->cx);
  VALUE_FAIL(values, PROBLEM_BAD_DATA, loading->file->path, fault.message);
}

// NO_VALUE if there is no such file.
static Value read_file(const Call *call, DataFile *file,
                       Json *(*parse)(Sources *sources, const Source *source)) {
  if (file->has_changed_in_search && call_is_in_search(call)) refuse_both_uses(call, file);
  file->is_read_in_search |= call_is_in_search(call);
  if (file->values == call->values && file->reader == call->expr->index) return file->value;
  if (file->is_forgotten)
    call_refuse(call, "this reads %s, whose writing was skipped: pass --allow-writes", file->path);
  require_answer(call, file);
  file->is_read |= file->bytes && !file->is_replaced;
  if (file->is_oversized && !file->is_replaced)
    value_too_large(call->values, "cannot read %s: %s", file->path, file->refusal);
  if (!file->bytes && !file->is_written) return NO_VALUE;
  Loading loading = {.call = call, .file = file, .arena = {.cx = call->values->cx}, .parse = parse};
  loading.sources.arena = &loading.arena;
  if (!context_try(call->values->cx, load, &loading)) fail_to_load(&loading);
  arena_free(&loading.arena);
  file->values = call->values;
  file->reader = call->expr->index;
  return file->value = loading.value;
}

Value native_read_text(const Call *call) {
  DataFile *file = named_file(call);
  Value text = read_file(call, file, NULL);
  if (!text)
    report_warning(call->rt->model->sources, "DATA_FILE", call->expr->span,
                   "the spec goes on without %s, which cannot be read: %s", file->path,
                   file->refusal);
  return value_make(call->values, KIND_LIST, NO_VALUE, &text, text != NO_VALUE);
}

static Value read_json(const Call *call, Json *(*parse)(Sources *sources, const Source *source)) {
  DataFile *file = named_file(call);
  Value value = read_file(call, file, parse);
  if (!value) VALUE_FAIL(call->values, PROBLEM_BAD_DATA, file->path, file->refusal);
  return value;
}

Value native_read_json(const Call *call) { return read_json(call, json_read); }

Value native_read_json_lines(const Call *call) { return read_json(call, json_read_several); }

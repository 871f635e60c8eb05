// TLCGet and TLCSet: registers, and what a spec may ask about its own check.
//
// The runtime's `registers` are one function. Its keys are the spec's, and a list of one number for
// each Counter, which no spec can name.
#include "eval/native_call.h"

#include "eval/outside.h"
#include "value/function.h"
#include "value/integer.h"

#include <inttypes.h>
#include <string.h>

// A system property of Java's. Specs read this one to make sure that `\cdot` can be checked.
static const char COMPOSITION_SWITCH[] = "-Dtlc2.tool.impl.Tool.cdot";
static const char *const PROGRESS_KEYS[] = {"stats",     "duration", "diameter",
                                            "generated", "distinct", "queue"};

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool is_progress_key(const char *key) {
  for (size_t i = 0; i < COUNT_OF(PROGRESS_KEYS); i++) {
    if (strcmp(key, PROGRESS_KEYS[i]) == 0) return true;
  }
  return false;
}

NativeUses register_key_uses(const char *key, bool is_set) {
  if (starts_with(key, "s:") || starts_with(key, "all")) return is_set ? USES_SET : USES_GET;
  return !is_set && is_progress_key(key) ? USES_PROGRESS : USES_NOTHING;
}

static bool names_register(const Values *values, Value key) {
  if (kind_of(values, key) == KIND_INT) return !integer_is_negative(values, key);
  return kind_of(values, key) == KIND_STRING && starts_with(string_of(values, key), "s:");
}

static Value registers_of(const Call *call) {
  const Runtime *searcher = call->rt->model->outside->searcher;
  if (!call->rt->registers && searcher && searcher != call->rt)
    call->rt->registers = value_import(call->values, &searcher->values, searcher->registers);
  return call->rt->registers;
}

// NO_VALUE if it has none.
static Value register_get(const Call *call, Value key) {
  if (!registers_of(call)) return NO_VALUE;
  const Object *registers = object_of(call->values, call->rt->registers);
  uint32_t index = function_find(call->values, registers, key);
  return index == NOT_FOUND ? NO_VALUE : registers->items[index];
}

static void register_set(const Call *call, Value key, Value value) {
  Values *values = call->values;
  uint32_t base = values->stack.count;
  value_push_all(values, (Value[]){key, value}, 2);
  Value entry = call_pop_pairs(call, base);
  call->rt->registers =
      call->rt->registers ? function_merge(values, entry, call->rt->registers) : entry;
}

uint32_t call_count(const Call *call, Counter counter) {
  Values *values = call->values;
  Value key = value_make(values, KIND_LIST, NO_VALUE, &(Value){small_value(counter)}, 1);
  Value count = register_get(call, key) ? register_get(call, key) : ZERO;
  register_set(call, key, integer_add(values, count, ONE));
  return integer_index(values, count);
}

Value native_register_content(const Call *call) {
  Value key = call->operands[0];
  Value content = names_register(call->values, key) ? register_get(call, key) : NO_VALUE;
  return value_make(call->values, KIND_LIST, NO_VALUE, &content, content != NO_VALUE);
}

static void push_field(Values *values, const char *name, Value value) {
  value_push_all(values, (Value[]){value_string(values, name), value}, 2);
}

static void push_count(Values *values, const char *name, uint64_t count) {
  push_field(values, name, integer_from(values, (int64_t)count));
}

// Whatever the number of threads, a search finds what one worker would.
static Value configuration(const Call *call) {
  Values *values = call->values;
  const Outside *outside = call->rt->model->outside;
  Text seed = {.cx = values->cx};
  text_format(&seed, "%" PRIu64, outside->seed);
  uint32_t base = values->stack.count;
  push_field(values, "mode", value_string(values, outside->is_simulation ? "simulate" : "bfs"));
  push_field(values, "deadlock", bool_value(outside->checks_deadlock));
  push_field(values, "seed", call_take_text(call, &seed));
  push_count(values, "worker", 1);
  if (outside->is_simulation) push_count(values, "depth", outside->longest_run);
  if (outside->is_simulation) push_count(values, "traces", outside->runs);
  return call_pop_pairs(call, base);
}

static uint64_t seconds_so_far(const Call *call) {
  const Context *cx = call->values->cx;
  return (uint64_t)((cx->now(cx->host) - call->rt->model->outside->started) / 1000);
}

static Value statistics(const Call *call) {
  Values *values = call->values;
  const Statistics *known = &call->rt->statistics;
  const Outside *outside = call->rt->model->outside;
  uint32_t base = values->stack.count;
  push_count(values, "duration", seconds_so_far(call));
  push_count(values, "diameter", known->diameter);
  push_count(values, "generated", known->generated);
  push_count(values, "distinct", known->distinct);
  push_count(values, "initial", known->initial);
  push_count(values, "queue", known->queued);
  push_count(values, "worker", 0);
  if (outside->is_simulation) push_count(values, "traces", known->runs);
  return call_pop_pairs(call, base);
}

// A step that is evaluated again, to replay it, reads what it read the first time.
static Value reading(const Call *call, Value now) {
  if (!call_is_in_search(call)) return now;
  call_doubt(call);
  Words *readings = &call->rt->model->outside->readings;
  uint32_t count = call_count(call, COUNTER_READINGS);
  if (count < readings->count) return readings->items[count];
  VEC_PUSH(call->values->cx, *readings, now);
  return now;
}

static Value progress(const Call *call, Value key) {
  if (call->expr->operands[0]->op != OP_STR)
    call_refuse(call, "TLCGet needs the key %s written out", value_brief(call->values, key).text);
  Value all = statistics(call);
  const Object *fields = object_of(call->values, all);
  uint32_t index = function_find(call->values, fields, key);
  return reading(call, index == NOT_FOUND ? all : fields->items[index]);
}

Value native_time(const Call *call) {
  double date = call->rt->model->outside->date;
  if (date <= 0) call_refuse(call, "JavaTime needs the date, and this host does not give it");
  return reading(call, integer_from(call->values, (int64_t)date + (int64_t)seconds_so_far(call)));
}

// As if from several workers, of which there is one.
static Value all_registers(const Call *call, Kind kind_of_keys) {
  Values *values = call->values;
  uint32_t base = values->stack.count;
  if (!registers_of(call)) return call_pop_pairs(call, base);
  const Object *registers = object_of(values, call->rt->registers);
  const Object *keys = object_of(values, set_listed(values, function_domain(values, registers)));
  for (uint32_t i = 0; i < keys->count; i++) {
    if (kind_of(values, keys->items[i]) != kind_of_keys) continue;
    Value each = value_make(values, KIND_LIST, NO_VALUE, &registers->items[i], 1);
    value_push_all(values, (Value[]){keys->items[i], each}, 2);
  }
  return call_pop_pairs(call, base);
}

Value native_get(const Call *call) {
  Values *values = call->values;
  Value key = call->operands[0];
  if (names_register(values, key) && register_get(call, key)) return register_get(call, key);
  if (names_register(values, key) || kind_of(values, key) != KIND_STRING)
    VALUE_FAIL(values, PROBLEM_NO_REGISTER, value_brief(values, key).text);
  const char *name = string_of(values, key);
  if (is_progress_key(name)) return progress(call, key);
  if (strcmp(name, "config") == 0) return configuration(call);
  if (strcmp(name, "all") == 0) return all_registers(call, KIND_INT);
  if (strcmp(name, "all:named") == 0) return all_registers(call, KIND_STRING);
  if (strcmp(name, COMPOSITION_SWITCH) == 0) return value_string(values, "true");
  // TLC gives the key itself for a property that is not set, and no other is set here.
  if (starts_with(name, "-D")) return key;
  call_refuse(call, "TLCGet(%s) is not available", value_brief(values, key).text);
}

Value native_set(const Call *call) {
  Values *values = call->values;
  Value key = call->operands[0];
  Value value = value_settle(values, call->operands[1]);
  if (names_register(values, key)) {
    // What a search finds may then depend on the order in which it takes the states.
    if (call_is_in_search(call)) call_doubt(call);
    register_set(call, key, value);
    return VALUE_TRUE;
  }
  const char *name = kind_of(values, key) == KIND_STRING ? string_of(values, key) : "";
  bool exits = strcmp(name, "exit") == 0;
  if (exits && value == VALUE_TRUE)
    problem_raise(values, FAULT_UNSUPPORTED, call->expr->span, PROBLEM_SPEC_EXITS);
  // To pause changes nothing that is found.
  if (exits || strcmp(name, "pause") == 0) return VALUE_TRUE;
  if (starts_with(name, "-D")) call_refuse(call, "TLCSet cannot set a property of Java's");
  call_reject(call, "TLCSet", "a natural number, or a string that starts with \"s:\"", key);
}

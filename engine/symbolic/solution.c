// Reads the solver's model, and evaluates terms under it.
#include "symbolic/solution.h"

#include "value/integer.h"

#include <string.h>

static const char SPACES[] = " \t\r\n";

// Takes `word` if it comes next.
static bool take(const char **at, const char *word) {
  *at += strspn(*at, SPACES);
  if (strncmp(*at, word, strlen(word)) != 0) return false;
  *at += strlen(word);
  return true;
}

// value = "true" | "false" | digits | "(" "-" digits ")"
static Value read_value(const Smts *smts, const char **at, bool is_integer) {
  if (!is_integer)
    return take(at, "true") ? VALUE_TRUE : take(at, "false") ? VALUE_FALSE : NO_VALUE;
  bool is_negative = take(at, "(");
  if (is_negative && !take(at, "-")) return NO_VALUE;
  *at += strspn(*at, SPACES);
  size_t digits = strspn(*at, "0123456789");
  if (digits == 0) return NO_VALUE;
  Value size = integer_parse(smts->values, arena_string(smts->arena, *at, digits));
  *at += digits;
  if (!is_negative) return size;
  return take(at, ")") ? integer_subtract(smts->values, ZERO, size) : NO_VALUE;
}

static void make_room(Solution *solution) {
  uint32_t count = solution->smts->nodes.count;
  VEC_RESERVE(solution->smts->arena->cx, solution->values, count);
  memset(solution->values.items + solution->values.count, 0,
         (count - solution->values.count) * sizeof(Value));
  solution->values.count = count;
}

static bool is_within(const Values *values, Interval interval, Value number) {
  Interval own = interval_of(values, number);
  return own.least >= interval.least && own.most <= interval.most;
}

// reply = "(" { "(" name value ")" } ")"
bool solution_read(Solution *solution, const char *reply, Words chosen) {
  solution->values.count = 0;
  make_room(solution);
  if (chosen.count == 0) return true;
  if (!take(&reply, "(")) return false;
  for (uint32_t i = 0; i < chosen.count; i++) {
    if (!take(&reply, "(")) return false;
    reply += strcspn(reply, SPACES);
    const SmtNode *node = smt_node(solution->smts, chosen.items[i]);
    Value value = read_value(solution->smts, &reply, smt_is_integer(node));
    if (value == NO_VALUE || !take(&reply, ")")) return false;
    if (smt_is_integer(node) && !is_within(solution->smts->values, node->interval, value))
      return false;
    solution->values.items[chosen.items[i] >> 1] = value;
  }
  return take(&reply, ")") && !reply[strspn(reply, SPACES)];
}

static Value known(const Solution *solution, Smt term) {
  Value value = solution->values.items[term >> 1];
  return value && term & 1 ? bool_value(value == VALUE_FALSE) : value;
}

static Value apply(const Solution *solution, const SmtNode *node, const Smt *operands,
                   uint32_t count) {
  Values *values = solution->smts->values;
  Value a = count > 0 ? known(solution, operands[0]) : NO_VALUE;
  Value b = count > 1 ? known(solution, operands[1]) : NO_VALUE;
  switch (node->op) {
  case SMT_AMONG:
    while (count > 0 && known(solution, operands[count - 1]) == VALUE_FALSE) count--;
    return bool_value(count > 0);
  case SMT_AND: return a == VALUE_TRUE ? b : a;
  case SMT_EQUAL: return bool_value(a == b);
  case SMT_AT_MOST: return bool_value(value_compare(values, a, b) <= 0);
  case SMT_NUMBER: return node->key[0];
  case SMT_INT_VARIABLE: return small_value(MIN(MAX(node->interval.least, 0), node->interval.most));
  case SMT_ITE: return a == VALUE_TRUE ? b : known(solution, node->key[2]);
  case SMT_ADD: return integer_add(values, a, b);
  case SMT_MULTIPLY: return integer_multiply(values, a, b);
  case SMT_DIVIDE: return integer_divide(values, a, b);
  case SMT_MODULO: return integer_remainder(values, a, b);
  default: return VALUE_FALSE;
  }
}

Value solution_value(Solution *solution, Smt term) {
  Context *cx = solution->smts->arena->cx;
  Words *waiting = &solution->waiting;
  make_room(solution);
  waiting->count = 0;
  VEC_PUSH(cx, *waiting, term);
  while (waiting->count > 0) {
    context_tick(cx);
    uint32_t top = waiting->count;
    Smt next = waiting->items[top - 1];
    const SmtNode *node = smt_node(solution->smts, next);
    Smt operands[MOST_GROUP_CASES];
    bool is_open = !known(solution, next);
    uint32_t count =
        is_open && node->op != SMT_EXISTS ? smt_operands(solution->smts, node, operands) : 0;
    for (uint32_t i = 0; i < count; i++) {
      if (!known(solution, operands[i])) VEC_PUSH(cx, *waiting, operands[i]);
    }
    if (waiting->count > top) continue;
    if (is_open) solution->values.items[next >> 1] = apply(solution, node, operands, count);
    waiting->count--;
  }
  return known(solution, term);
}

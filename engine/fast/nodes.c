// Control flow and strict operators. Each has a short path for the common case, and otherwise
// falls back on the builtins that the plain evaluator uses.
#include "fast/nodes.h"

#include "base/hash.h"
#include "value/integer.h"

#include <string.h>

// For the general case behind a shortcut, which must stay small.
#define OUT_OF_LINE __attribute__((noinline))

Value run_literal(Node *node, FastState *m) { return runtime_attribute(m->rt, node->expr); }

Value run_constant(Node *node, FastState *m) {
  node->value = evaluate(node->a, m);
  node->cell = &node->value;
  return node->value;
}

Value run_lazy(Node *node, FastState *m) {
  Lazy *lazy = node->lazy;
  if (lazy->epoch != m->epoch) {
    uint32_t outer = m->latest;
    m->latest = 0;
    lazy->value = evaluate(lazy->node, m);
    lazy->stamp = m->latest;
    lazy->epoch = m->epoch;
    m->latest = outer;
    if (is_handle(lazy->value)) m->pinned = m->scratch.count;
  }
  m->latest = MAX(m->latest, lazy->stamp);
  return lazy->value;
}

Value run_let(Node *node, FastState *m) {
  node->lazy->epoch = 0;
  return evaluate(node->a, m);
}

Value run_bind(Node *node, FastState *m) {
  *node->local = evaluate(node->a, m);
  return evaluate(node->b, m);
}

// No function is recursive, so each has its locals to itself. But an argument may call the same
// function, so none is stored until all are known.
static void pass_arguments(Node *call, FastState *m) {
  if (call->count == 2) {
    Value first = evaluate(call->operands[0], m);
    call->local[1] = evaluate(call->operands[1], m);
    call->local[0] = first;
    return;
  }
  Words *stack = &m->values->stack;
  for (uint32_t i = 0; i + 1 < call->count; i++)
    value_push(m->values, evaluate(call->operands[i], m));
  call->local[call->count - 1] = evaluate(call->operands[call->count - 1], m);
  for (uint32_t i = call->count - 1; i-- > 0;) call->local[i] = stack->items[--stack->count];
}

Value run_call(Node *node, FastState *m) {
  context_tick(m->rt->cx);
  pass_arguments(node, m);
  return evaluate(node->a, m);
}

// Where the result for `key` is, or is to be kept. Sets `key->result` if it is there.
static Memo *find_memo(FastState *m, Memo *key) {
  uint64_t hash = hash_step(key->tag, key->args[0] | (uint64_t)key->args[1] << 32);
  Memo *memo = &m->memos[hash_finish(hash_step(hash, key->args[2] | (uint64_t)key->args[3] << 32)) &
                         m->memo_mask];
  if (memo->tag == key->tag && memcmp(memo->args, key->args, sizeof key->args) == 0) {
    key->result = memo->result;
    m->layout.counters->memo_hits++;
  }
  return memo;
}

Value run_memo_call(Node *node, FastState *m) {
  context_tick(m->rt->cx);
  pass_arguments(node, m);
  Memo key = {.tag = ~node->index};
  for (uint32_t i = 0; i < node->count; i++) {
    // A recording must not read what the function may not need.
    key.args[i] = m->recording ? node->local[i] : resolve(m, node->local[i]);
    if (is_handle(key.args[i])) return evaluate(node->a, m);
    node->local[i] = key.args[i];
  }
  Memo *memo = find_memo(m, &key);
  if (key.result) return key.result;
  key.result = evaluate(node->a, m);
  if (m->orders.choices.count == 0) *memo = key;
  return key.result;
}

Value run_if(Node *node, FastState *m) {
  return evaluate(is_true(node->a, m) ? node->b : node->c, m);
}

uint32_t match_case(Node *match, FastState *m) {
  const Object *variant = object_or_handle(m, evaluate_resolved(match->a, m));
  uint32_t i = 0;
  while (i + 1 < match->count && match->operands[i]->value != variant->shape) i++;
  *match->operands[i]->local = match->operands[i]->value ? variant->items[0] : m->values->unit;
  return i;
}

Value run_match(Node *node, FastState *m) {
  return evaluate(node->operands[match_case(node, m)]->a, m);
}

Value run_and(Node *node, FastState *m) {
  for (uint32_t i = 0; i < node->count; i++) {
    if (!is_true(node->operands[i], m)) return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

Value run_or(Node *node, FastState *m) {
  for (uint32_t i = 0; i < node->count; i++) {
    if (is_true(node->operands[i], m)) return VALUE_TRUE;
  }
  return VALUE_FALSE;
}

Value run_any(Node *node, FastState *m) {
  bool some = false;
  for (uint32_t i = 0; i < node->count; i++) some |= is_true(node->operands[i], m);
  return bool_value(some);
}

Value run_implies(Node *node, FastState *m) {
  if (!is_true(node->a, m)) return VALUE_TRUE;
  if (!m->rt->notes[node->expr->id]) runtime_note(m->rt, node->expr, NOTE_PREMISE_HELD);
  return evaluate(node->b, m);
}

Value run_refuse(Node *node, FastState *m) {
  if (node->expr->op != OP_VARIABLE) builtin_refuse(m->rt, node->expr);
  context_raise(m->rt->cx, FAULT_RUN_TIME, node->expr->span, "a variable has no value yet");
}

static Value apply(Node *node, FastState *m, Value a, Value b, Value c) {
  Memo key = {.tag = node->expr->op + 1};
  key.args[0] = force(m, a);
  key.args[1] = force(m, b);
  key.args[2] = force(m, c);
  Memo *memo = op_has(node->expr->op, MEMOISED) ? find_memo(m, &key) : NULL;
  if (key.result) return key.result;
  uint32_t base = m->values->stack.count;
  value_push_all(m->values, key.args, node->count);
  key.result = builtin_apply(m->rt, node->expr, base);
  if (memo) *memo = key;
  return key.result;
}

static Value run_generic(Node *node, FastState *m) {
  Value a = node->count > 0 ? evaluate(node->a, m) : NO_VALUE;
  Value b = node->count > 1 ? evaluate(node->b, m) : NO_VALUE;
  return apply(node, m, a, b, node->count > 2 ? evaluate(node->c, m) : NO_VALUE);
}

Value run_range(Node *node, FastState *m) { return run_generic(node, m); }

static Value run_variadic(Node *node, FastState *m) {
  uint32_t base = m->values->stack.count;
  for (uint32_t i = 0; i < node->count; i++)
    value_push(m->values, evaluate_forced(node->operands[i], m));
  return builtin_apply(m->rt, node->expr, base);
}

// `index` is the kind, `value` the shape, and the operands are in their final order.
static Value run_construct(Node *node, FastState *m) {
  uint32_t base = m->values->stack.count;
  for (uint32_t i = 0; i < node->count; i++)
    value_push(m->values, evaluate_settled(node->operands[i], m));
  return handle_pop(m, (Kind)node->index, node->value, base);
}

static Value run_not(Node *node, FastState *m) { return bool_value(!is_true(node->a, m)); }

static inline bool operands_equal(Node *node, FastState *m) {
  Value a = evaluate(node->a, m);
  Value b = evaluate(node->b, m);
  if (a == b) return true;
  a = resolve(m, a);
  b = resolve(m, b);
  bool are_final = (a & 5) != TAG_LAZY && (b & 5) != TAG_LAZY; // neither a handle nor lazy
  return are_final ? a == b : handle_equal(m, a, b);
}

static Value run_eq(Node *node, FastState *m) { return bool_value(operands_equal(node, m)); }

static Value run_neq(Node *node, FastState *m) { return bool_value(!operands_equal(node, m)); }

// Defines a node on two integers, `x` and `y` when they are small and `applies`.
#define INTEGER_NODE(name, applies, result)                                                        \
  static Value name(Node *node, FastState *m) {                                                    \
    Value a = evaluate_resolved(node->a, m);                                                       \
    Value b = evaluate_resolved(node->b, m);                                                       \
    int64_t x = small_int(a);                                                                      \
    int64_t y = small_int(b);                                                                      \
    return is_small(a & b) && (applies) ? (result) : apply(node, m, a, b, NO_VALUE);               \
  }

// Bounds such as 2^256 are common, so large integers are compared here too.
static inline __attribute__((always_inline)) int64_t operands_order(Node *node, FastState *m) {
  Value a = evaluate_resolved(node->a, m);
  Value b = evaluate_resolved(node->b, m);
  return UNLIKELY(!is_small(a & b)) ? integer_order(m->values, a, b)
                                    : (int64_t)(int32_t)a - (int32_t)b;
}

static Value run_lt(Node *node, FastState *m) { return bool_value(operands_order(node, m) < 0); }

static Value run_le(Node *node, FastState *m) { return bool_value(operands_order(node, m) <= 0); }

static Value run_gt(Node *node, FastState *m) { return bool_value(operands_order(node, m) > 0); }

static Value run_ge(Node *node, FastState *m) { return bool_value(operands_order(node, m) >= 0); }

INTEGER_NODE(run_add, fits_small(x + y), small_value(x + y))
INTEGER_NODE(run_subtract, fits_small(x - y), small_value(x - y))
INTEGER_NODE(run_multiply, fits_small(x *y), small_value(x *y))
INTEGER_NODE(run_divide, x >= 0 && y > 0, small_value((uint32_t)x / (uint32_t)y))
INTEGER_NODE(run_remainder, x >= 0 && y > 0, small_value((uint32_t)x % (uint32_t)y))

OUT_OF_LINE static Value run_field(Node *node, FastState *m) {
  return object_or_handle(m, evaluate_resolved(node->a, m))->items[node->index];
}

static Value run_with(Node *node, FastState *m) {
  Value record = evaluate_resolved(node->a, m);
  return handle_replace(m, record, node->index, evaluate_settled(node->b, m));
}

static Value run_shape(Node *node, FastState *m) {
  return object_or_handle(m, evaluate_resolved(node->a, m))->shape;
}

static Value run_length(Node *node, FastState *m) {
  return small_value(object_or_handle(m, evaluate_resolved(node->a, m))->count);
}

static inline uint32_t key_index(FastState *m, Value map, Value key) {
  Value shape = object_or_handle(m, map)->shape;
  const Object *keys = object_of(m->values, shape);
  uint32_t guess = keys->count > 0 ? (key - keys->items[0]) / 2 : 0; // right for a range
  return guess < keys->count && keys->items[guess] == key
             ? guess
             : builtin_key_index(m->values, shape, key);
}

static inline Value evaluate_key(Node *node, FastState *m) {
  return value_settle(m->values, evaluate_forced(node, m));
}

OUT_OF_LINE static Value run_get(Node *node, FastState *m) {
  Value map = evaluate_resolved(node->a, m);
  uint32_t index = key_index(m, map, evaluate_key(node->b, m));
  return object_or_handle(m, map)->items[index];
}

static Value run_set(Node *node, FastState *m) {
  Value map = evaluate_resolved(node->a, m);
  uint32_t index = key_index(m, map, evaluate_key(node->b, m));
  return handle_replace(m, map, index, evaluate_settled(node->c, m));
}

Value run_set_by(Node *node, FastState *m) {
  Value map = evaluate_resolved(node->a, m);
  uint32_t index = key_index(m, map, evaluate_key(node->c, m));
  *node->local = object_or_handle(m, map)->items[index];
  return handle_replace(m, map, index, evaluate_settled(node->b, m));
}

static Value run_put(Node *node, FastState *m) {
  Value map = evaluate_resolved(node->a, m);
  Value key = evaluate_key(node->b, m);
  Value item = evaluate_settled(node->c, m);
  uint32_t index =
      is_handle(map) ? set_find(m->values, object_of(m->values, handle_object(m, map)->shape), key)
                     : NOT_FOUND;
  return index == NOT_FOUND ? apply(node, m, map, key, item) : handle_replace(m, map, index, item);
}

static inline uint32_t list_index(FastState *m, const Object *list, Value index) {
  uint32_t position = (uint32_t)small_int(index);
  return is_small(index) && position < list->count
             ? position
             : builtin_list_index(m->values, list->count, index);
}

OUT_OF_LINE static Value run_nth(Node *node, FastState *m) {
  Value list = evaluate_resolved(node->a, m);
  Value index = node->count > 1 ? evaluate_resolved(node->b, m) : small_value(0);
  const Object *object = object_or_handle(m, list);
  return object->items[list_index(m, object, index)];
}

static Value run_replace_at(Node *node, FastState *m) {
  Value list = evaluate_resolved(node->a, m);
  Value position = evaluate_resolved(node->b, m);
  uint32_t index = list_index(m, object_or_handle(m, list), position);
  return handle_replace(m, list, index, evaluate_settled(node->c, m));
}

static Value run_indices(Node *node, FastState *m) {
  return set_lazy(m->values, KIND_RANGE, (Value[]){small_value(0), run_length(node, m) - 2}, 2);
}

static Value run_contains(Node *node, FastState *m) {
  bool is_flipped = node->expr->op == OP_IN;
  Value set = evaluate_resolved(is_flipped ? node->b : node->a, m);
  Value member = evaluate_key(is_flipped ? node->a : node->b, m);
  return bool_value(is_handle(set) ? handle_contains(m, set, member)
                                   : set_contains(m->values, set, member));
}

// Adding or removing members of a set in the state does not read it.
static Value run_edit(Node *node, FastState *m) {
  bool adds = node->expr->op == OP_UNION;
  Value a = evaluate_resolved(node->a, m);
  Value b = evaluate_resolved(node->b, m);
  bool is_flipped = adds && !is_handle(a);
  Value set = is_flipped ? b : a;
  Value members = force(m, is_flipped ? a : b);
  if (is_handle(set) && !is_lazy(members)) return handle_edit(m, set, members, adds);
  return apply(node, m, set, members, NO_VALUE);
}

static Value run_subseteq(Node *node, FastState *m) {
  Value subset = evaluate_forced(node->a, m);
  Value set = evaluate_resolved(node->b, m);
  if (!is_handle(set) || is_lazy(subset)) return apply(node, m, subset, set, NO_VALUE);
  const Object *members = object_of(m->values, subset);
  for (uint32_t i = 0; i < members->count; i++) {
    if (!handle_contains(m, set, members->items[i])) return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

static Value run_size(Node *node, FastState *m) {
  Value set = evaluate_resolved(node->a, m);
  const Part *part = as_set_part(m, set);
  return part ? small_value(handle_set_slot(m, part, SET_SIZE))
              : set_size(m->values, force(m, set));
}

// Looking into a variable or a local is most of what specs do. These take the usual case with no
// call, and so need no stack frame.
static Value run_field_of_cell(Node *node, FastState *m) {
  Value record = *node->a->cell;
  return is_leaf(record) ? run_field(node, m) : object_or_handle(m, record)->items[node->index];
}

static Value run_nth_of_cells(Node *node, FastState *m) {
  Value list = *node->a->cell;
  Value index = *node->b->cell;
  if (is_leaf(list) || !is_small(index)) return run_nth(node, m);
  const Object *object = object_or_handle(m, list);
  uint32_t position = (uint32_t)small_int(index);
  return position < object->count ? object->items[position] : run_nth(node, m);
}

static Value run_get_of_cells(Node *node, FastState *m) {
  enum { SCANNED = 8 };
  Value map = *node->a->cell;
  Value key = *node->b->cell;
  if (is_leaf(map)) return run_get(node, m);
  const Object *object = object_or_handle(m, map);
  const Object *keys = object_of(m->values, object->shape);
  uint32_t count = keys->count;
  uint32_t guess = count > 0 ? (key - keys->items[0]) / 2 : 0;
  if (guess < count && keys->items[guess] == key) return object->items[guess];
  for (uint32_t i = 0; i < MIN(count, SCANNED); i++) {
    if (keys->items[i] == key) return object->items[i];
  }
  return run_get(node, m);
}

Run *shortcut_for(const Node *node) {
  for (uint32_t i = 0; i < node->count; i++) {
    if (!node->operands[i]->cell) return node->run;
  }
  if (node->run == run_field) return run_field_of_cell;
  if (node->run == run_get) return run_get_of_cells;
  return node->expr->op == OP_NTH ? run_nth_of_cells : node->run;
}

Run *strict_runner(Op op) {
  static Run *const RUNNERS[OP_COUNT] = {
      [OP_NOT] = run_not,
      [OP_EQ] = run_eq,
      [OP_NEQ] = run_neq,
      [OP_LT] = run_lt,
      [OP_LE] = run_le,
      [OP_GT] = run_gt,
      [OP_GE] = run_ge,
      [OP_ADD] = run_add,
      [OP_SUB] = run_subtract,
      [OP_MUL] = run_multiply,
      [OP_DIV] = run_divide,
      [OP_MOD] = run_remainder,
      [OP_TUPLE] = run_construct,
      [OP_RECORD] = run_construct,
      [OP_VARIANT] = run_construct,
      [OP_LIST_OF] = run_construct,
      [OP_SET_OF] = run_variadic,
      [OP_MAP_OF] = run_variadic,
      [OP_TUPLES] = run_variadic,
      [OP_ITEM] = run_field,
      [OP_FIELD] = run_field,
      [OP_WITH] = run_with,
      [OP_FIELD_NAMES] = run_shape,
      [OP_KEYS] = run_shape,
      [OP_GET] = run_get,
      [OP_SET] = run_set,
      [OP_PUT] = run_put,
      [OP_LENGTH] = run_length,
      [OP_NTH] = run_nth,
      [OP_HEAD] = run_nth,
      [OP_REPLACE_AT] = run_replace_at,
      [OP_INDICES] = run_indices,
      [OP_CONTAINS] = run_contains,
      [OP_IN] = run_contains,
      [OP_UNION] = run_edit,
      [OP_EXCLUDE] = run_edit,
      [OP_SUBSETEQ] = run_subseteq,
      [OP_SIZE] = run_size,
      [OP_TO] = run_range,
      [OP_CHOOSE] = run_choose,
  };
  return RUNNERS[op] ? RUNNERS[op] : run_generic;
}

// Control flow and strict operators. Each has a short path for the common case, and otherwise
// falls back on the builtins that the plain evaluator uses.
#include "fast/nodes.h"

#include "base/hash.h"
#include "eval/natives.h"
#include "value/integer.h"

#include <string.h>

Value run_literal(Node *node, FastState *f) { return runtime_attribute(f->rt, node->expr); }

Value run_constant(Node *node, FastState *f) {
  node->value = evaluate(node->a, f);
  node->cell = &node->value;
  return node->value;
}

Value run_lazy(Node *node, FastState *f) {
  Lazy *lazy = node->lazy;
  if (lazy->epoch != f->epoch) {
    uint32_t outer = f->latest;
    f->latest = 0;
    lazy->value = evaluate(lazy->node, f);
    lazy->stamp = f->latest;
    lazy->epoch = f->epoch;
    f->latest = outer;
    if (is_handle(lazy->value)) f->pinned = f->scratch.count;
  }
  f->latest = MAX(f->latest, lazy->stamp);
  return lazy->value;
}

Value run_let(Node *node, FastState *f) {
  node->lazy->epoch = 0;
  return evaluate(node->a, f);
}

Value run_bind(Node *node, FastState *f) {
  *node->local = evaluate(node->a, f);
  return evaluate(node->b, f);
}

// No function calls itself, so each has its locals to itself. But an argument may call the same
// function, so none is stored until all are known.
static void pass_arguments(Node *call, FastState *f) {
  if (call->count == 2) {
    Value first = evaluate(call->operands[0], f);
    call->local[1] = evaluate(call->operands[1], f);
    call->local[0] = first;
    return;
  }
  Words *stack = &f->values->stack;
  for (uint32_t i = 0; i + 1 < call->count; i++)
    value_push(f->values, evaluate(call->operands[i], f));
  call->local[call->count - 1] = evaluate(call->operands[call->count - 1], f);
  for (uint32_t i = call->count - 1; i-- > 0;) call->local[i] = stack->items[--stack->count];
}

Value run_call(Node *node, FastState *f) {
  context_tick(f->rt->cx);
  pass_arguments(node, f);
  return evaluate(node->a, f);
}

// Where the result for `key` is, or is to be kept. Sets `key->result` if it is there.
static Memo *find_memo(FastState *f, Memo *key) {
  uint64_t hash = hash_step(key->tag, key->args[0] | (uint64_t)key->args[1] << 32);
  Memo *memo = &f->memos[hash_finish(hash_step(hash, key->args[2] | (uint64_t)key->args[3] << 32)) &
                         f->memo_mask];
  if (memo->tag == key->tag && memcmp(memo->args, key->args, sizeof key->args) == 0) {
    key->result = memo->result;
    f->layout.counters->memo_hits++;
  }
  return memo;
}

Value run_memo_call(Node *node, FastState *f) {
  context_tick(f->rt->cx);
  pass_arguments(node, f);
  Memo key = {.tag = ~node->index};
  for (uint32_t i = 0; i < node->count; i++) {
    // A recording must not read what the function may not need.
    key.args[i] = f->recording ? node->local[i] : resolve(f, node->local[i]);
    if (is_handle(key.args[i])) return evaluate(node->a, f);
    node->local[i] = key.args[i];
  }
  Memo *memo = find_memo(f, &key);
  if (key.result) return key.result;
  key.result = evaluate(node->a, f);
  if (f->orders.choices.count == 0) *memo = key;
  return key.result;
}

Value run_if(Node *node, FastState *f) {
  return evaluate(is_true(node->a, f) ? node->b : node->c, f);
}

uint32_t match_case(Node *match, FastState *f) {
  const Object *variant = object_or_handle(f, evaluate_resolved(match->a, f));
  uint32_t i = 0;
  while (i + 1 < match->count && match->operands[i]->value != variant->shape) i++;
  *match->operands[i]->local = match->operands[i]->value ? variant->items[0] : f->values->unit;
  return i;
}

Value run_match(Node *node, FastState *f) {
  return evaluate(node->operands[match_case(node, f)]->a, f);
}

Value run_and(Node *node, FastState *f) {
  for (uint32_t i = 0; i < node->count; i++) {
    if (!is_true(node->operands[i], f)) return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

Value run_or(Node *node, FastState *f) {
  for (uint32_t i = 0; i < node->count; i++) {
    if (is_true(node->operands[i], f)) return VALUE_TRUE;
  }
  return VALUE_FALSE;
}

Value run_any(Node *node, FastState *f) {
  bool some = false;
  for (uint32_t i = 0; i < node->count; i++) some |= is_true(node->operands[i], f);
  return bool_value(some);
}

Value run_implies(Node *node, FastState *f) {
  if (!is_true(node->a, f)) return VALUE_TRUE;
  if (!f->rt->notes[node->expr->id]) runtime_note(f->rt, node->expr, NOTE_PREMISE_HELD);
  return evaluate(node->b, f);
}

Value run_refuse(Node *node, FastState *f) {
  if (node->expr->op != OP_VARIABLE) builtin_refuse(f->rt, node->expr);
  problem_raise(f->values, FAULT_RUN_TIME, node->expr->span, PROBLEM_NO_STATE_YET,
                node->expr->text);
}

static Value apply(Node *node, FastState *f, Value a, Value b, Value c) {
  Memo key = {.tag = node->expr->op + 1};
  key.args[0] = force(f, a);
  key.args[1] = force(f, b);
  key.args[2] = force(f, c);
  Memo *memo = op_has(node->expr->op, MEMOISED) ? find_memo(f, &key) : NULL;
  if (key.result) return key.result;
  uint32_t base = f->values->stack.count;
  value_push_all(f->values, key.args, node->count);
  key.result = builtin_apply(f->rt, node->expr, base);
  if (memo) *memo = key;
  return key.result;
}

static Value run_generic(Node *node, FastState *f) {
  Value a = node->count > 0 ? evaluate(node->a, f) : NO_VALUE;
  Value b = node->count > 1 ? evaluate(node->b, f) : NO_VALUE;
  return apply(node, f, a, b, node->count > 2 ? evaluate(node->c, f) : NO_VALUE);
}

Value run_range(Node *node, FastState *f) { return run_generic(node, f); }

static Value run_variadic(Node *node, FastState *f) {
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < node->count; i++)
    value_push(f->values, evaluate_forced(node->operands[i], f));
  return builtin_apply(f->rt, node->expr, base);
}

// A pure one, with fewer operands than a Memo has arguments.
static Value run_memo_native(Node *node, FastState *f) {
  Memo key = {.tag = OP_NATIVE + 1, .args[COUNT_OF(key.args) - 1] = node->index};
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < node->count; i++)
    value_push(f->values, key.args[i] = evaluate_forced(node->operands[i], f));
  Memo *memo = find_memo(f, &key);
  if (!key.result) key.result = builtin_apply(f->rt, node->expr, base);
  f->values->stack.count = base;
  *memo = key;
  return key.result;
}

static Value run_choose(Node *node, FastState *f) {
  Value set = evaluate_forced(node->a, f);
  value_push(f->values, set);
  Value least = builtin_apply(f->rt, node->expr, f->values->stack.count - 1);
  return f->tries_orders ? order_choose(&f->orders, node->expr, set, least) : least;
}

// `index` is the kind, `value` the shape, and the operands are in their final order.
static Value run_construct(Node *node, FastState *f) {
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < node->count; i++)
    value_push(f->values, evaluate_settled(node->operands[i], f));
  return handle_pop(f, (Kind)node->index, node->value, base);
}

static Value run_not(Node *node, FastState *f) { return bool_value(!is_true(node->a, f)); }

static inline bool operands_equal(Node *node, FastState *f) {
  Value a = evaluate(node->a, f);
  Value b = evaluate(node->b, f);
  if (a == b) return true;
  a = resolve(f, a);
  b = resolve(f, b);
  bool are_final = (a & 5) != TAG_LAZY && (b & 5) != TAG_LAZY; // neither a handle nor lazy
  return are_final ? a == b : handle_equal(f, a, b);
}

static Value run_eq(Node *node, FastState *f) { return bool_value(operands_equal(node, f)); }

static Value run_neq(Node *node, FastState *f) { return bool_value(!operands_equal(node, f)); }

OUT_OF_LINE static Value apply_to_integers(Node *node, FastState *f, Value a, Value b) {
  a = require_sort(node, f, a, SORT_INT);
  return apply(node, f, a, require_sort(node, f, b, SORT_INT), NO_VALUE);
}

// Defines a node on two integers, `x` and `y` when they are small and `applies`.
#define INTEGER_NODE(name, applies, result)                                                        \
  static Value name(Node *node, FastState *f) {                                                    \
    Value a = evaluate_resolved(node->a, f);                                                       \
    Value b = evaluate_resolved(node->b, f);                                                       \
    int64_t x = small_int(a);                                                                      \
    int64_t y = small_int(b);                                                                      \
    return is_small(a & b) && (applies) ? (result) : apply_to_integers(node, f, a, b);             \
  }

// Bounds such as 2^256 are common, so large integers are compared here too.
OUT_OF_LINE static int large_order(const Node *node, FastState *f, Value a, Value b) {
  if (f->values->is_untyped) {
    require_sort(node, f, a, SORT_INT);
    require_sort(node, f, b, SORT_INT);
  }
  return integer_order(f->values, a, b);
}

static inline __attribute__((always_inline)) int64_t operands_order(Node *node, FastState *f) {
  Value a = evaluate_resolved(node->a, f);
  Value b = evaluate_resolved(node->b, f);
  return UNLIKELY(!is_small(a & b)) ? large_order(node, f, a, b) : (int64_t)(int32_t)a - (int32_t)b;
}

static Value run_lt(Node *node, FastState *f) { return bool_value(operands_order(node, f) < 0); }

static Value run_le(Node *node, FastState *f) { return bool_value(operands_order(node, f) <= 0); }

static Value run_gt(Node *node, FastState *f) { return bool_value(operands_order(node, f) > 0); }

static Value run_ge(Node *node, FastState *f) { return bool_value(operands_order(node, f) >= 0); }

INTEGER_NODE(run_add, fits_small(x + y), small_value(x + y))
INTEGER_NODE(run_subtract, fits_small(x - y), small_value(x - y))
INTEGER_NODE(run_multiply, fits_small(x *y), small_value(x *y))
INTEGER_NODE(run_divide, x >= 0 && y > 0, small_value((uint32_t)x / (uint32_t)y))
INTEGER_NODE(run_remainder, x >= 0 && y > 0, small_value((uint32_t)x % (uint32_t)y))

OUT_OF_LINE static Value run_field(Node *node, FastState *f) {
  return object_or_handle(f, evaluate_resolved(node->a, f))->items[node->index];
}

static Value run_with(Node *node, FastState *f) {
  Value record = evaluate_resolved(node->a, f);
  return handle_replace(f, record, node->index, evaluate_settled(node->b, f));
}

static Value run_shape(Node *node, FastState *f) {
  return object_or_handle(f, evaluate_resolved(node->a, f))->shape;
}

static Value run_length(Node *node, FastState *f) {
  return small_value(object_or_handle(f, evaluate_resolved(node->a, f))->count);
}

static inline uint32_t key_index(FastState *f, Value map, Value key) {
  Value shape = object_or_handle(f, map)->shape;
  const Object *keys = object_of(f->values, shape);
  uint32_t guess = keys->count > 0 ? (key - keys->items[0]) / 2 : 0; // right for a range
  return guess < keys->count && keys->items[guess] == key
             ? guess
             : builtin_key_index(f->values, shape, key);
}

OUT_OF_LINE static Value run_get(Node *node, FastState *f) {
  Value map = evaluate_resolved(node->a, f);
  uint32_t index = key_index(f, map, evaluate_key(node->b, f));
  return object_or_handle(f, map)->items[index];
}

static Value run_set(Node *node, FastState *f) {
  Value map = evaluate_resolved(node->a, f);
  uint32_t index = key_index(f, map, evaluate_key(node->b, f));
  return handle_replace(f, map, index, evaluate_settled(node->c, f));
}

Value run_set_by(Node *node, FastState *f) {
  Value map = evaluate_resolved(node->a, f);
  uint32_t index = key_index(f, map, evaluate_key(node->c, f));
  *node->local = object_or_handle(f, map)->items[index];
  return handle_replace(f, map, index, evaluate_settled(node->b, f));
}

static Value run_put(Node *node, FastState *f) {
  Value map = evaluate_resolved(node->a, f);
  Value key = evaluate_key(node->b, f);
  Value item = evaluate_settled(node->c, f);
  uint32_t index =
      is_handle(map) ? set_find(f->values, object_of(f->values, handle_object(f, map)->shape), key)
                     : NOT_FOUND;
  return index == NOT_FOUND ? apply(node, f, map, key, item) : handle_replace(f, map, index, item);
}

static inline uint32_t list_index(FastState *f, const Object *list, Value index) {
  uint32_t position = (uint32_t)small_int(index);
  return is_small(index) && position < list->count
             ? position
             : builtin_list_index(f->values, list->count, index);
}

OUT_OF_LINE static Value run_nth(Node *node, FastState *f) {
  Value list = evaluate_resolved(node->a, f);
  Value index = node->count > 1 ? evaluate_resolved(node->b, f) : small_value(0);
  const Object *object = object_or_handle(f, list);
  return object->items[list_index(f, object, index)];
}

static Value run_replace_at(Node *node, FastState *f) {
  Value list = evaluate_resolved(node->a, f);
  Value position = evaluate_resolved(node->b, f);
  uint32_t index = list_index(f, object_or_handle(f, list), position);
  return handle_replace(f, list, index, evaluate_settled(node->c, f));
}

static Value run_indices(Node *node, FastState *f) {
  return set_lazy(f->values, KIND_RANGE, (Value[]){small_value(0), run_length(node, f) - 2}, 2);
}

static Value run_contains(Node *node, FastState *f) {
  bool is_flipped = node->expr->op == OP_IN;
  Value set = evaluate_resolved(is_flipped ? node->b : node->a, f);
  Value member = evaluate_key(is_flipped ? node->a : node->b, f);
  return bool_value(is_handle(set) ? handle_contains(f, set, member)
                                   : set_contains(f->values, set, member));
}

// Adding or removing members of a set in the state does not read it.
static Value run_edit(Node *node, FastState *f) {
  bool adds = node->expr->op == OP_UNION;
  Value a = evaluate_resolved(node->a, f);
  Value b = evaluate_resolved(node->b, f);
  bool is_flipped = adds && !is_handle(a);
  Value set = is_flipped ? b : a;
  Value members = force(f, is_flipped ? a : b);
  if (is_handle(set) && !is_lazy(members)) return handle_edit(f, set, members, adds);
  return apply(node, f, set, members, NO_VALUE);
}

static Value run_subseteq(Node *node, FastState *f) {
  Value subset = evaluate_forced(node->a, f);
  Value set = evaluate_resolved(node->b, f);
  if (!is_handle(set) || is_lazy(subset)) return apply(node, f, subset, set, NO_VALUE);
  const Object *members = object_of(f->values, subset);
  for (uint32_t i = 0; i < members->count; i++) {
    if (!handle_contains(f, set, members->items[i])) return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

static Value run_size(Node *node, FastState *f) {
  Value set = evaluate_resolved(node->a, f);
  const Part *part = as_set_part(f, set);
  return part ? small_value(handle_set_slot(f, part, SET_SIZE))
              : set_size(f->values, force(f, set));
}

// Looking into a variable or a local is most of what specs do. These take the usual case with no
// call, and so need no stack frame.
static Value run_field_of_cell(Node *node, FastState *f) {
  Value record = *node->a->cell;
  return is_leaf(record) ? run_field(node, f) : object_or_handle(f, record)->items[node->index];
}

static Value run_nth_of_cells(Node *node, FastState *f) {
  Value list = *node->a->cell;
  Value index = *node->b->cell;
  if (is_leaf(list) || !is_small(index)) return run_nth(node, f);
  const Object *object = object_or_handle(f, list);
  uint32_t position = (uint32_t)small_int(index);
  return position < object->count ? object->items[position] : run_nth(node, f);
}

static Value run_get_of_cells(Node *node, FastState *f) {
  enum { SCANNED = 8 };
  Value map = *node->a->cell;
  Value key = *node->b->cell;
  if (is_leaf(map)) return run_get(node, f);
  const Object *object = object_or_handle(f, map);
  const Object *keys = object_of(f->values, object->shape);
  uint32_t count = keys->count;
  uint32_t guess = count > 0 ? (key - keys->items[0]) / 2 : 0;
  if (guess < count && keys->items[guess] == key) return object->items[guess];
  for (uint32_t i = 0; i < MIN(count, SCANNED); i++) {
    if (keys->items[i] == key) return object->items[i];
  }
  return run_get(node, f);
}

Run *shortcut_for(const Node *node) {
  if (node->expr->op == OP_NATIVE && node->count < COUNT_OF((Memo){0}.args) &&
      native_is_pure(node->index))
    return run_memo_native;
  for (uint32_t i = 0; i < node->count; i++) {
    if (!node->operands[i]->cell) return node->run;
  }
  if (node->run == run_field) return run_field_of_cell;
  if (node->run == run_get) return run_get_of_cells;
  return node->expr->op == OP_NTH ? run_nth_of_cells : node->run;
}

bool runner_checks_integers(Op op) {
  return op_is(op, CLASS_ORDERING) ||
         (op_is(op, CLASS_ARITHMETIC) && strict_runner(op) != run_generic);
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
      [OP_FLOOR_DIV] = run_divide,
      [OP_FLOOR_MOD] = run_remainder,
      [OP_TUPLE] = run_construct,
      [OP_RECORD] = run_construct,
      [OP_VARIANT] = run_construct,
      [OP_LIST_OF] = run_construct,
      [OP_SET_OF] = run_variadic,
      [OP_MAP_OF] = run_variadic,
      [OP_TUPLES] = run_variadic,
      [OP_RECORDS] = run_variadic,
      [OP_NATIVE] = run_variadic,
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

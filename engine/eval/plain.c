// Expressions. Actions are in plain_action.c, and recursion in plain_recursion.c.
#include "eval/plain.h"

#include "base/edition.h"
#include "base/limits.h"
#include "eval/ranking.h"
#include "eval/untyped.h"
#include "value/collector.h"
#include "value/function.h"
#include "value/integer.h"
#include "value/notation.h"
#include "value/set.h"

#include <string.h>

// For a rare operator, so that its locals do not deepen the stack of every evaluation.
#define OUT_OF_LINE __attribute__((noinline))

bool plain_attempt(void *plain, void (*work)(void *data), void *data) {
  return plain_try(plain, work, data);
}

static bool needs_written_order(const Model *model) {
  if (!IS_FULL_EDITION || model->order != ORDER_WRITTEN || model->is_untyped) return false;
  for (uint32_t i = 0; i < model->functions.count; i++) {
    const Expr *body = model->functions.items[i]->body;
    if (body && body->flags & EXPR_ORDERED) return true;
  }
  return false;
}

Plain *plain_new(Runtime *rt) {
  Plain *plain = NEW(rt->model->arena, Plain);
  plain->rt = rt;
  plain->values = &rt->values;
  plain->constants = NEW_ARRAY(rt->model->arena, Cell, 2 * (size_t)rt->model->functions.count);
  plain->constants_at = NEW(rt->model->arena, WordTable);
  plain->orders = NEW(rt->model->arena, Orders);
  *plain->orders = (Orders){.rt = rt, .attempt = plain_attempt, .evaluator = plain};
  plain->successor = NEW_ARRAY(rt->model->arena, Value, rt->model->variables.count);
  if (needs_written_order(rt->model))
    plain->written = arena_copy(rt->model->arena, &(WrittenOrder){.rt = rt, .values = &rt->values},
                                1, sizeof(WrittenOrder));
  return plain;
}

bool plain_try(Plain *plain, void (*work)(void *data), void *data) {
  Plain before = *plain;
  uint32_t stack = plain->values->stack.count;
  if (context_try(plain->rt->cx, work, data)) return true;
  plain_put_back(plain, before.asides.count);
  recursion_unwind(plain->rt->cx, &plain->calls, before.calls.activations.count);
  before.assignings = plain->assignings + 1;
  before.asides = plain->asides;
  before.calls.activations = plain->calls.activations;
  before.cells.items = plain->cells.items;
  before.cells.capacity = plain->cells.capacity;
  before.choices.items = plain->choices.items;
  before.choices.capacity = plain->choices.capacity;
  *plain = before;
  plain->values->stack.count = stack;
  return false;
}

bool plain_try_within(Plain *plain, uint64_t ticks, void (*work)(void *data), void *data) {
  Context *cx = plain->rt->cx;
  uint64_t outer = cx->work_limit;
  uint64_t limit = cx->work_limit = cx->work + ticks;
  cx->next_poll = cx->work;
  bool is_done = plain_try(plain, work, data);
  cx->work_limit = outer;
  if (!is_done && cx->work <= limit && !fault_is_repeatable(cx->fault.kind)) context_reraise(cx);
  return is_done;
}

Frame plain_frame(Plain *plain, uint32_t size) {
  Frame frame = plain->cells.count;
  VEC_RESERVE(plain->rt->cx, plain->cells, (size_t)frame + size);
  plain->cells.count += size;
  return frame;
}

void plain_bind(Plain *plain, uint32_t cell, Value value, const Expr *source, Value key) {
  plain->cells.items[cell] = (Cell){.value = value, .next_value = value};
  if (plain->observer) plain->observer->bound(plain->observer->data, cell, source, key);
}

static bool holds(Plain *plain, const Expr *expr, Frame frame) {
  return plain_eval(plain, expr, frame) == VALUE_TRUE;
}

static Value settled(Plain *plain, const Expr *expr, Frame frame) {
  return value_settle(plain->values, plain_eval(plain, expr, frame));
}

static void bind_arguments(Plain *plain, const Expr *call, uint32_t count, Frame caller,
                           uint32_t first) {
  for (uint32_t i = 0; i < count; i++) {
    plain_bind(plain, first + i, plain_eval(plain, call->operands[i], caller), call->operands[i],
               NO_VALUE);
  }
}

static const Expr *choose_case(Plain *plain, const Expr *match, Frame frame) {
  const Object *variant = object_of(plain->values, plain_eval(plain, match->operands[0], frame));
  const char *tag = string_of(plain->values, variant->shape);
  for (uint32_t i = 1; i < match->count; i++) {
    const Expr *lambda = match->operands[i];
    if (lambda->text && strcmp(lambda->text, tag) != 0) continue;
    plain_bind(plain, frame + lambda->index, lambda->text ? variant->items[0] : plain->values->unit,
               match->operands[0], variant->shape);
    return lambda_body(lambda);
  }
  context_raise(plain->rt->cx, FAULT_INTERNAL, match->span, "no case matches `%s`", tag);
}

const Expr *plain_descend(Plain *plain, const Expr *expr, Frame *frame) {
  switch (expr->op) {
  case OP_CALL: {
    Frame callee = plain_frame(plain, expr->function->locals.count);
    bind_arguments(plain, expr, expr->count, *frame, callee);
    *frame = callee;
    return expr->function->body;
  }
  case OP_APPLY:
    bind_arguments(plain, expr, expr->count - 1, *frame, *frame + expr_last(expr)->index);
    return lambda_body(expr_last(expr));
  case OP_LET:
    plain->cells.items[*frame + expr->index] = (Cell){.lazy = expr->operands[0]};
    return expr->operands[1];
  case OP_IF: return expr->operands[holds(plain, expr->operands[0], *frame) ? 1 : 2];
  case OP_MATCH: return choose_case(plain, expr, *frame);
  default: return NULL;
  }
}

// A constant function that is defined by recursion is applied by a call, and never built whole.
static bool applies_constant(const Plain *plain, const Expr *expr) {
  return expr->op == OP_CALL && expr->count == 1 && plain->values->is_untyped && !plain->observer &&
         !plain->rt->model->effect &&
         !(expr->function->body->flags &
           (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL | EXPR_ORDERED));
}

OUT_OF_LINE static Value eval_constant_at(Plain *plain, const Expr *call, Frame frame) {
  enum { MOST_KEPT = 1 << 14 };
  Context *cx = plain->rt->cx;
  uint32_t cells = plain->cells.count;
  const Expr *body = plain_descend(plain, call, &frame);
  Value key = plain->cells.items[frame].value;
  Value value = word_table_get(plain->constants_at, call->function->id, key);
  if (!value) {
    value = plain_eval(plain, body, frame);
    if (plain->constants_at->count == MOST_KEPT) word_table_free(cx, plain->constants_at);
    *word_table_entry(cx, plain->constants_at, call->function->id, key) = value;
  }
  plain->cells.count = cells;
  return value;
}

static Value eval_nested(Plain *plain, const Expr *expr, Frame frame) {
  if (applies_constant(plain, expr)) return eval_constant_at(plain, expr, frame);
  // As a condition on a step, even `x' = 2` depends on the next state.
  bool is_constant = expr->op == OP_CALL && expr->count == 0 &&
                     !(expr->flags & (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL));
  bool is_tried = plain->tries_orders && expr->flags & EXPR_ORDERED;
  Cell *known = is_constant ? &plain->constants[2 * (size_t)expr->function->id + is_tried] : NULL;
  if (known && known->value && !order_is_stale(plain->orders, known->version)) return known->value;
  uint32_t cells = plain->cells.count;
  const Expr *inner = plain_descend(plain, expr, &frame);
  Value value = plain_eval(plain, inner, frame);
  plain->cells.count = cells;
  if (known)
    *known = (Cell){.value = value, .version = is_tried ? order_version(plain->orders) : 0};
  return value;
}

static Value eval_local(Plain *plain, const Expr *expr, Frame frame) {
  uint32_t at = frame + expr->index;
  Cell cell = plain->cells.items[at];
  bool is_stale = order_is_stale(plain->orders, cell.version);
  if (is_stale || (cell.assignings && cell.assignings != plain->assignings + 1))
    cell.value = cell.next_value = NO_VALUE;
  Value *known = plain->in_next ? &cell.next_value : &cell.value;
  if (*known != NO_VALUE) return *known;
  // A test may have moved on since the first use.
  const Value *state = plain->state;
  if (is_stale && !plain->in_next && cell.state) plain->state = cell.state;
  if (!plain->in_next) cell.state = plain->state;
  *known = plain_eval(plain, cell.lazy, frame);
  plain->state = state;
  plain_bind(plain, at, *known, cell.lazy, NO_VALUE);
  if (cell.lazy->flags & EXPR_ORDERED) cell.version = order_version(plain->orders);
  if (cell.lazy->flags & EXPR_PENDING) cell.assignings = plain->assignings + 1;
  plain->cells.items[at] = cell;
  return *known;
}

static Value eval_next(Plain *plain, const Expr *expr, Frame frame) {
  const Value *state = plain->state;
  const Value *next_state = plain->next_state;
  plain->state = next_state;
  plain->next_state = NULL;
  plain->in_next = true;
  Value value = plain_eval(plain, expr, frame);
  plain->state = state;
  plain->next_state = next_state;
  plain->in_next = false;
  return value;
}

// The operators that relate a state to the next one.
static Value eval_step(Plain *plain, const Expr *expr, Frame frame) {
  bool is_spare = expr->op == OP_ASSIGN && expr->index >= plain->rt->model->variables.count;
  if (!plain->next_state || is_spare) builtin_refuse(plain->rt, expr);
  if (expr->op == OP_NEXT) return eval_next(plain, expr->operands[0], frame);
  Value now = plain_eval(plain, expr_last(expr), frame);
  if (expr->op == OP_ASSIGN)
    return bool_value(values_equal(plain->values, now, plain->next_state[expr->index]));
  bool is_kept = values_equal(plain->values, now, eval_next(plain, expr_last(expr), frame));
  return is_kept ? bool_value(expr->op == OP_OR_KEEP) : plain_eval(plain, expr->operands[0], frame);
}

static Value eval_variable(Plain *plain, const Expr *expr) {
  bool has_state = plain->state && expr->index != NO_VARIABLE;
  if (has_state && plain->state[expr->index] != NO_VALUE) return plain->state[expr->index];
  problem_raise(plain->values, FAULT_RUN_TIME, expr->span,
                has_state ? PROBLEM_LEFT_UNASSIGNED : PROBLEM_NO_STATE_YET, expr->text);
}

static Value eval_pending(Plain *plain, const Expr *expr) {
  Value value = NO_VALUE;
  if (plain->next_state) {
    if (expr->index < plain->rt->model->variables.count) value = plain->next_state[expr->index];
  } else if (plain->hooks) {
    value = plain->cells.items[plain->next + expr->index].value;
  }
  if (expr->op == OP_IS_ASSIGNED) return bool_value(value != NO_VALUE);
  if (value == NO_VALUE) builtin_refuse(plain->rt, expr);
  return value;
}

// A list or a set, as the operand of an operator that goes through it.
static Walk walk_operand(Plain *plain, const Expr *expr, Frame frame) {
  Values *values = plain->values;
  Value collection = plain_eval(plain, expr->operands[0], frame);
  const Object *object = object_of(values, collection);
  values->site = expr->operands[0]->span;
  if (object->kind == KIND_LIST) return (Walk){collection, object->count, object->items};
  if (expr->op == OP_PICK) return set_walk_choices(values, collection);
  Walk walk = set_walk(values, expr->op == OP_MAP_BY ? set_listed(values, collection) : collection,
                       expr->op == OP_MAP ? LIMIT_LISTED : LIMIT_WALKED);
  return plain->written ? written_order_walk(plain->written, expr->op, walk) : walk;
}

// Binds parameter `position` of the operator's lambda to a member, and returns the member.
static Value bind_member(Plain *plain, const Expr *expr, Frame frame, uint32_t position,
                         const Walk *walk, uint32_t i) {
  Value member = walk_at(plain->values, walk, i);
  Value key = kind_of(plain->values, walk->set) == KIND_LIST ? small_value(i) : member;
  plain_bind(plain, frame + expr_last(expr)->index + position, member, expr->operands[0], key);
  return member;
}

// Unless it stops, every member is tried, so that whether one fails does not depend on their order.
static Value eval_quantifier(Plain *plain, const Expr *expr, Frame frame) {
  Walk walk = walk_operand(plain, expr, frame);
  Temporaries temporaries = {0};
  bool decisive = expr->op != OP_FORALL;
  bool stops = expr->op != OP_PICK && expr->index == QUANTIFIER_STOPS;
  bool decided = false;
  for (uint32_t i = 0; i < walk.count && !(decided && stops); i++) {
    temporaries_collect(&temporaries, plain->values, NO_VALUE);
    bind_member(plain, expr, frame, 0, &walk, i);
    decided |= holds(plain, lambda_body(expr_last(expr)), frame) == decisive;
  }
  temporaries_end(&temporaries, plain->values);
  return bool_value(decided == decisive);
}

static Value eval_comprehension(Plain *plain, const Expr *expr, Frame frame) {
  Values *values = plain->values;
  Walk walk = walk_operand(plain, expr, frame);
  bool filters = expr->op == OP_FILTER || expr->op == OP_SELECT;
  uint32_t base = values->stack.count;
  Temporaries temporaries = {0};
  for (uint32_t i = 0; i < walk.count; i++) {
    temporaries_collect(&temporaries, values, NO_VALUE);
    Value member = bind_member(plain, expr, frame, 0, &walk, i);
    Value result = settled(plain, lambda_body(expr_last(expr)), frame);
    if (!filters || result == VALUE_TRUE) value_push(values, filters ? member : result);
  }
  temporaries_end(&temporaries, values);
  values->site = expr->span;
  if (plain->written && (expr->op == OP_FILTER || expr->op == OP_MAP))
    return written_order_pop(plain->written, base);
  if (expr->op == OP_MAP_BY)
    return values->is_untyped ? function_pop(values, walk.set, base)
                              : value_pop(values, KIND_MAP, walk.set, base);
  return expr->op == OP_SELECT ? value_pop(values, KIND_LIST, NO_VALUE, base)
                               : set_pop(values, base);
}

// An expression where it stands, for evaluating it again.
typedef struct {
  Plain *plain;
  const Expr *expr;
  Frame frame;
} Site;

static Value fold_step(void *data, Value total, Value member) {
  const Site *fold = data;
  const Expr *lambda = expr_last(fold->expr);
  plain_bind(fold->plain, fold->frame + lambda->index, total, NULL, NO_VALUE);
  plain_bind(fold->plain, fold->frame + lambda->index + 1, member, NULL, NO_VALUE);
  return plain_eval(fold->plain, lambda_body(lambda), fold->frame);
}

static Value eval_fold(Plain *plain, const Expr *expr, Frame frame) {
  Walk walk = walk_operand(plain, expr, frame);
  const Expr *source = expr->operands[1];
  Value total = plain_eval(plain, source, frame);
  if (plain->tries_orders && expr_leaves_order(expr))
    return order_fold(plain->orders, expr, walk, total, fold_step, &(Site){plain, expr, frame});
  const Expr *lambda = expr_last(expr);
  uint32_t total_position = expr->op == OP_FOLDR;
  bool goes_backwards = fold_goes_backwards(plain->rt->model, expr);
  Temporaries temporaries = {0};
  for (uint32_t i = 0; i < walk.count; i++) {
    temporaries_collect(&temporaries, plain->values, total);
    plain_bind(plain, frame + lambda->index + total_position, total, source, NO_VALUE);
    bind_member(plain, expr, frame, !total_position, &walk,
                goes_backwards ? walk.count - 1 - i : i);
    source = lambda_body(lambda);
    total = plain_eval(plain, source, frame);
  }
  temporaries_end(&temporaries, plain->values);
  return total;
}

static Value eval_set_by(Plain *plain, const Expr *expr, Frame frame) {
  Values *values = plain->values;
  Value map = plain_eval(plain, expr->operands[0], frame);
  Value key = settled(plain, expr->operands[1], frame);
  if (plain->written) key = written_order_bare(plain->written, key);
  values->site = expr->span;
  uint32_t index = builtin_key_index(values, object_of(values, map)->shape, key);
  plain_bind(plain, frame + expr_last(expr)->index, object_of(values, map)->items[index],
             expr->operands[0], key);
  return value_replace(values, map, index, settled(plain, lambda_body(expr_last(expr)), frame));
}

static Value eval_except(Plain *plain, const Expr *expr, Frame frame) {
  Values *values = plain->values;
  Value function = plain_eval(plain, expr->operands[0], frame);
  Value key = settled(plain, expr->operands[1], frame);
  values->site = expr->span;
  const Object *object = object_of(values, sort_require(values, function, SORT_FUNCTION));
  uint32_t index = function_find(values, object, key);
  if (index == NOT_FOUND) return function;
  plain_bind(plain, frame + expr_last(expr)->index, object->items[index], expr->operands[0],
             object->kind == KIND_LIST ? small_value(index) : key);
  return value_replace(values, function, index,
                       settled(plain, lambda_body(expr_last(expr)), frame));
}

static bool passes_test(void *data, Value member) {
  const Site *find = data;
  const Expr *lambda = expr_last(find->expr);
  plain_bind(find->plain, find->frame + lambda->index, member, find->expr->operands[0], member);
  return holds(find->plain, lambda_body(lambda), find->frame);
}

OUT_OF_LINE static Value eval_find(Plain *plain, const Expr *expr, Frame frame) {
  Value set = plain_eval(plain, expr->operands[0], frame);
  return ranking_find(plain->rt, expr, set,
                      &(Finder){passes_test, &(Site){plain, expr, frame}, plain_attempt, plain,
                                ranking_sought(plain->rt, expr)});
}

static Value eval_connective(Plain *plain, const Expr *expr, Frame frame) {
  bool decisive = expr->op == OP_OR || expr->op == OP_ANY;
  bool decided = false;
  // Any branch of an `any` may be the first that is tried, so an error in any of them counts.
  for (uint32_t i = 0; i < expr->count && (!decided || expr->op == OP_ANY); i++) {
    decided |= holds(plain, expr->operands[i], frame) == decisive;
  }
  return bool_value(decided == decisive);
}

static void require(Plain *plain, const Expr *part, Frame frame, Problem problem) {
  if (!holds(plain, part, frame)) problem_raise(plain->values, FAULT_RUN_TIME, part->span, problem);
}

static Value eval_sequence(Plain *plain, const Expr *expr, Frame frame) {
  if (expr->op == OP_THEN) {
    require(plain, expr->operands[0], frame, PROBLEM_FALSE_BEFORE_THEN);
    return plain_eval(plain, expr->operands[1], frame);
  }
  if (expr->op == OP_EXPECT) {
    require(plain, expr->operands[0], frame, PROBLEM_FALSE_BEFORE_EXPECT);
    require(plain, expr->operands[1], frame, PROBLEM_UNEXPECTED);
    return VALUE_TRUE;
  }
  Value rounds = plain_eval(plain, expr->operands[0], frame);
  for (Value i = ZERO; value_compare(plain->values, i, rounds) < 0;
       i = integer_add(plain->values, i, ONE)) {
    plain_bind(plain, frame + expr_last(expr)->index, i, NULL, NO_VALUE);
    require(plain, lambda_body(expr_last(expr)), frame, PROBLEM_FALSE_IN_REPS);
  }
  return VALUE_TRUE;
}

static Value eval_debug(Plain *plain, const Expr *expr, Frame frame) {
  enum { LONGEST_LABEL = 80, MOST_OUTPUT = 1 << 20 };
  Value label = expr->count == 2 ? plain_eval(plain, expr->operands[0], frame) : NO_VALUE;
  Value value = plain_eval(plain, expr_last(expr), frame);
  if (!plain->debug || plain->debug->bytes.count > MOST_OUTPUT) return value;
  const char *text =
      label ? string_of(plain->values, label)
            : sources_excerpt(plain->rt->model->sources, expr->operands[0]->span, LONGEST_LABEL);
  text_add(plain->debug, "> ");
  text_visible(plain->debug, text, strlen(text));
  text_char(plain->debug, ' ');
  value_print(plain->values, plain->debug, value, STYLE_PLAIN, MOST_OUTPUT);
  text_add(plain->debug,
           plain->debug->bytes.count >= MOST_OUTPUT ? "\n> (further output is cut)\n" : "\n");
  return value;
}

static Value eval_strict(Plain *plain, const Expr *expr, Frame frame) {
  uint32_t base = plain->values->stack.count;
  for (uint32_t i = 0; i < expr->count; i++)
    value_push(plain->values, plain_eval(plain, expr->operands[i], frame));
  if (plain->written) return written_order_apply(plain->written, expr, base);
  if (!plain->tries_orders || expr->op != OP_CHOOSE) return builtin_apply(plain->rt, expr, base);
  Value set = plain->values->stack.items[base];
  return order_choose(plain->orders, expr, set, builtin_apply(plain->rt, expr, base));
}

static Value eval(Plain *plain, const Expr *expr, Frame frame) {
  switch (expr->op) {
    STRICT_OPERATORS(OP_CASE)
    return eval_strict(plain, expr, frame);
  case OP_BOOL:
  case OP_VALUE:
  case OP_INT:
  case OP_STR: return runtime_attribute(plain->rt, expr);
  case OP_VARIABLE: return eval_variable(plain, expr);
  case OP_LOCAL: return eval_local(plain, expr, frame);
  case OP_PENDING:
  case OP_IS_ASSIGNED: return eval_pending(plain, expr);
  case OP_FIX:
  case OP_RECUR: return plain_recursion(plain, expr, frame);
  case OP_DEFER: return plain_defer(plain, expr, frame);
  case OP_CALL:
  case OP_APPLY:
  case OP_LET:
  case OP_IF:
  case OP_MATCH: return eval_nested(plain, expr, frame);
  case OP_AND:
  case OP_ALL:
  case OP_OR:
  case OP_ANY: return eval_connective(plain, expr, frame);
  case OP_IMPLIES:
    if (!holds(plain, expr->operands[0], frame)) return VALUE_TRUE;
    runtime_note(plain->rt, expr, NOTE_PREMISE_HELD);
    return plain_eval(plain, expr->operands[1], frame);
  case OP_PICK:
  case OP_EXISTS:
  case OP_FORALL: return eval_quantifier(plain, expr, frame);
  case OP_FILTER:
  case OP_SELECT:
  case OP_MAP:
  case OP_MAP_BY: return eval_comprehension(plain, expr, frame);
  case OP_FOLD:
  case OP_FOLDL:
  case OP_FOLDR: return eval_fold(plain, expr, frame);
  case OP_SET_BY: return eval_set_by(plain, expr, frame);
  case OP_EXCEPT: return eval_except(plain, expr, frame);
  case OP_FIND: return eval_find(plain, expr, frame);
  case OP_ENABLED: return bool_value(plain_enabled(plain, expr->operands[0], frame));
  case OP_FAIL: return bool_value(!holds(plain, expr->operands[0], frame));
  case OP_THEN:
  case OP_EXPECT:
  case OP_REPS: return eval_sequence(plain, expr, frame);
  case OP_ASSIGN:
  case OP_NEXT:
  case OP_OR_KEEP:
  case OP_MUST_CHANGE: return eval_step(plain, expr, frame);
  case OP_DEBUG: return eval_debug(plain, expr, frame);
  case OP_UNSET:
  case OP_GENERATE:
  case OP_LAMBDA:
  case OP_ALWAYS:
  case OP_EVENTUALLY:
  case OP_LEADS_TO:
  case OP_WEAK_FAIR:
  case OP_STRONG_FAIR: break;
  }
  builtin_refuse(plain->rt, expr);
}

static Value eval_site(void *data) {
  const Site *site = data;
  return eval(site->plain, site->expr, site->frame);
}

OUT_OF_LINE static void settle_orders(Site site, uint32_t base, Value value) {
  order_settle(site.plain->orders, base, value, eval_site, &site);
}

Value plain_eval(Plain *plain, const Expr *expr, Frame frame) {
  context_tick(plain->rt->cx);
  uint32_t choices = plain->orders->choices.count;
  Value value = eval(plain, expr, frame);
  if (UNLIKELY(plain->orders->choices.count > choices))
    settle_orders((Site){plain, expr, frame}, choices, value);
  if (plain->observer) plain->observer->evaluated(plain->observer->data, expr, frame, value);
  return value;
}

Value plain_value(Plain *plain, const Function *function, const Value *state) {
  const Value *outer = plain->state;
  Frame frame = plain_frame(plain, function->locals.count);
  plain->state = state;
  Value value = plain_eval(plain, function->body, frame);
  plain->state = outer;
  plain->cells.count = frame;
  return value;
}

typedef struct {
  Plain *plain;
  const Function *function;
  const Value *state;
  Value value;
} Attempt;

static void attempt_value(void *data) {
  Attempt *attempt = data;
  attempt->value = plain_value(attempt->plain, attempt->function, attempt->state);
}

Value plain_try_value(Plain *plain, const Function *function, const Value *state) {
  Attempt attempt = {plain, function, state, NO_VALUE};
  Context *cx = plain->rt->cx;
  if (!plain_try(plain, attempt_value, &attempt) && !fault_is_repeatable(cx->fault.kind))
    context_reraise(cx);
  return attempt.value;
}

bool plain_seeks_order(const Plain *plain, const Expr *expr) {
  const Runtime *rt = plain->rt;
  return expr->flags & EXPR_ORDERED && rt->model->order == ORDER_OPEN && !rt->doubts.order;
}

Value plain_in_every_order(Plain *plain, Value (*evaluate)(void *data), void *data) {
  Orders *orders = plain->orders;
  order_drop(orders, 0);
  plain->tries_orders = true;
  Value value = evaluate(data);
  if (orders->choices.count > 0) order_settle(orders, 0, value, evaluate, data);
  if (orders->choices.count > 0) {
    plain->rt->doubts.order = orders->culprit;
    plain->rt->order_may_show = true;
  }
  plain->tries_orders = false;
  order_drop(orders, 0);
  return value;
}

static Value evaluate_attempt(void *data) {
  attempt_value(data);
  return ((Attempt *)data)->value;
}

Value plain_value_in_every_order(Plain *plain, const Function *function, const Value *state) {
  if (!plain_seeks_order(plain, function->body)) return plain_value(plain, function, state);
  return plain_in_every_order(plain, evaluate_attempt,
                              &(Attempt){plain, function, state, NO_VALUE});
}

// Watches the plain evaluator take a step, to learn what it reads and writes.
#include "explain/flow.h"

#include "base/edition.h"
#include "explain/path.h"
#include "value/function.h"
#include "value/set.h"

// Where a value came from. NULL stands for a value that was computed.
typedef struct Origin Origin;
struct Origin {
  // Either a part of the state:
  Value path;
  bool is_altered; // a set made from it by adding, removing or filtering members
  bool is_member;  // within a set's member, which only counts as read once it is selected
  // It counts as read if its value was used, or if nothing was seen to happen to it: it was then
  // a guard, or the subject of a branch.
  bool is_used, is_passed_on;

  // Or `base` with `item` at `key`.
  Origin *base, *item;
  Value key;
  Span span;
};

struct Flow {
  Plain *plain;
  Arena *arena;
  Observer observer;
  Origin **origins; // by expression, like the next two
  Value *values;
  const Expr **loops; // of which the expression is the body, or the PICK of which it is the set
  Origin *latest;
  VEC(Origin *) cells;
  VEC(Origin *) seen;
  Accesses accesses;
};

static Origin *note(Flow *flow, Origin *origin) {
  if (origin && origin->path && !origin->is_member) VEC_PUSH(flow->arena->cx, flow->seen, origin);
  return origin;
}

static Origin *new_origin(Flow *flow, Origin origin) {
  return note(flow, arena_copy(flow->arena, &origin, 1, sizeof origin));
}

static Origin *pass_on(Origin *origin) {
  if (origin) origin->is_passed_on = true;
  return origin;
}

static void use(Flow *flow, Origin *origin) {
  for (; origin && !origin->path; origin = origin->base) use(flow, origin->item);
  if (origin) note(flow, origin)->is_used = true;
}

static Origin *project(Flow *flow, Origin *whole, Value key, TypeKind kind) {
  for (; whole && !whole->path; whole = whole->base) {
    if (whole->key == key) return whole->item;
  }
  if (!whole) return NULL;
  if (kind == TYPE_SUM) use(flow, whole); // its tag
  Value path = path_extend(flow->plain->values, pass_on(whole)->path, key);
  // A member that a union added is not the state's.
  if (path_value(flow->plain->values, path, flow->plain->state) == NO_VALUE) return NULL;
  return new_origin(flow, (Origin){.path = path,
                                   .is_member = whole->is_member || kind == TYPE_SET,
                                   .is_passed_on = kind == TYPE_SUM});
}

static void select_member(Flow *flow, const Origin *member) {
  if (member && member->path) new_origin(flow, (Origin){.path = member->path, .is_used = true});
}

static Origin *edit(Flow *flow, Origin *base, Value key, Origin *item, Span span) {
  return new_origin(flow, (Origin){.base = pass_on(base), .item = item, .key = key, .span = span});
}

static Origin *operand_origin(const Flow *flow, const Expr *expr, uint32_t i) {
  return flow->origins[expr->operands[i]->id];
}

// The key that a projection or an update names.
static Value key_of(Flow *flow, const Expr *expr) {
  if (expr->op == OP_FIELD || expr->op == OP_WITH)
    return value_string(flow->plain->values, expr->text);
  if (expr->op == OP_ITEM || expr->op == OP_HEAD) return small_value(expr->index);
  use(flow, operand_origin(flow, expr, 1));
  return value_settle(flow->plain->values, flow->values[expr->operands[1]->id]);
}

// In an untyped model, the value tells.
static TypeKind kind_at(const Flow *flow, const Expr *expr) {
  Value value = flow->values[expr->id];
  bool is_set = expr->type->kind == TYPE_ANY && value &&
                (is_lazy(value) || kind_of(flow->plain->values, value) == KIND_SET);
  return is_set ? TYPE_SET : expr->type->kind;
}

// Of an AT or an EXCEPT, as a path has it; or NO_VALUE if the function has no such key.
static Value function_key(Flow *flow, const Expr *expr) {
  const Values *values = flow->plain->values;
  Value function = flow->values[expr->operands[0]->id];
  Value key = key_of(flow, expr);
  if (!kind_is_function(kind_of(values, function))) return NO_VALUE;
  uint32_t index = function_find(values, object_of(values, function), key);
  if (index == NOT_FOUND) return NO_VALUE;
  return kind_of(values, function) == KIND_LIST ? small_value(index) : key;
}

static Origin *follow_function(Flow *flow, const Expr *expr) {
  full_edition_only();
  Origin *item = flow->latest;
  Origin *function = operand_origin(flow, expr, 0);
  Value key = function_key(flow, expr);
  if (expr->op == OP_EXCEPT) return key ? edit(flow, function, key, item, expr->span) : function;
  return key ? project(flow, function, key, TYPE_MAP) : NULL;
}

static Origin *construct(Flow *flow, const Expr *expr) {
  Values *values = flow->plain->values;
  Origin *built = NULL;
  for (uint32_t i = 0; i < expr->count; i++) {
    Value key = expr->op == OP_TUPLE
                    ? small_value(i)
                    : value_string(values, expr->op == OP_RECORD ? expr->labels[i] : expr->text);
    built = edit(flow, built, key, operand_origin(flow, expr, i), expr->operands[i]->span);
  }
  return built;
}

static Origin *alter(Flow *flow, const Expr *expr) {
  Origin *set = operand_origin(flow, expr, 0);
  if (expr->op != OP_FILTER) use(flow, operand_origin(flow, expr, 1));
  if (!set || !set->path) return NULL;
  if (expr->op == OP_FILTER) use(flow, set);
  return new_origin(
      flow, (Origin){.path = pass_on(set)->path, .is_altered = true, .is_member = set->is_member});
}

static void test_membership(Flow *flow, const Expr *expr, Value answer) {
  uint32_t set = expr->op == OP_IN;
  Value member = value_settle(flow->plain->values, flow->values[expr->operands[!set]->id]);
  use(flow, operand_origin(flow, expr, !set));
  if (answer == VALUE_FALSE) use(flow, operand_origin(flow, expr, set));
  if (answer == VALUE_TRUE)
    select_member(flow, project(flow, operand_origin(flow, expr, set), member, TYPE_SET));
}

// A step also assigns hidden variables, and the spare places after them.
static bool is_shown(const Flow *flow, uint32_t variable) {
  const Model *model = flow->plain->rt->model;
  return variable < model->variables.count && !model->variables.items[variable].is_hidden;
}

static Origin *origin_of(Flow *flow, const Expr *expr, Frame frame, Value value) {
  switch (expr->op) {
  case OP_VARIABLE:
    if (!is_shown(flow, expr->index)) return NULL;
    return new_origin(flow, (Origin){.path = path_of_variable(flow->plain->values, expr->index)});
  case OP_LOCAL:
    return frame + expr->index < flow->cells.count
               ? note(flow, flow->cells.items[frame + expr->index])
               : NULL;
  case OP_CALL: return expr->count == 0 && !(expr->flags & EXPR_READS) ? NULL : flow->latest;
  case OP_APPLY:
  case OP_LET:
  case OP_IF:
  case OP_MATCH:
  case OP_DEBUG: return flow->latest;
  case OP_CAST: return operand_origin(flow, expr, 0);
  case OP_AT:
  case OP_EXCEPT: return follow_function(flow, expr);
  case OP_FIX:
  case OP_RECUR:
    for (uint32_t i = 0; i < expr->count; i++) use(flow, operand_origin(flow, expr, i));
    use(flow, flow->latest);
    return NULL;
  case OP_FIELD:
  case OP_ITEM:
  case OP_GET:
  case OP_NTH:
  case OP_HEAD:
    return project(flow, operand_origin(flow, expr, 0), key_of(flow, expr),
                   expr->operands[0]->type->kind);
  case OP_WITH:
  case OP_SET:
  case OP_PUT:
  case OP_REPLACE_AT:
  case OP_SET_BY: {
    Origin *item = flow->latest;
    return edit(flow, operand_origin(flow, expr, 0), key_of(flow, expr), item, expr->span);
  }
  case OP_TUPLE:
  case OP_RECORD:
  case OP_VARIANT: return construct(flow, expr);
  case OP_UNION:
  case OP_EXCLUDE:
  case OP_FILTER: return alter(flow, expr);
  case OP_CONTAINS:
  case OP_IN: test_membership(flow, expr, value); return NULL;
  case OP_IS:
  case OP_DOMAIN:
  case OP_KEYS: pass_on(operand_origin(flow, expr, 0)); return NULL;
  default:
    for (uint32_t i = 0; i < expr->count && op_has(expr->op, STRICT); i++)
      use(flow, operand_origin(flow, expr, i));
    return NULL;
  }
}

static void add_write(Flow *flow, Value path, Origin *origin, Span span) {
  // A variant's payload is as good as a copy.
  const Origin *source = origin && !origin->path && !origin->base ? origin->item : origin;
  use(flow, origin);
  ARENA_PUSH(flow->arena, flow->accesses.writes,
             (Write){path, source && !source->is_altered ? source->path : NO_VALUE, span});
}

typedef struct {
  Value path, before, after;
  Span span;
} Change;

static void write_value(Flow *flow, Change change, Origin *origin);

static void write_part(Flow *flow, Change whole, Value key, Origin *origin, Span span) {
  Values *values = flow->plain->values;
  write_value(flow,
              (Change){path_extend(values, whole.path, key), value_part(values, whole.before, key),
                       value_part(values, whole.after, key), span},
              origin);
}

// With nothing known of how a collection was made, what changed in it is what was written.
static bool write_differences(Flow *flow, Change change) {
  Values *values = flow->plain->values;
  Kind kind = change.before && change.before != change.after && !is_lazy(change.before)
                  ? kind_of(values, change.after)
                  : KIND_BOOL;
  if (kind != KIND_SET && kind != KIND_MAP && kind != KIND_RECORD) return false;
  Kind old_kind = kind_of(values, change.before);
  bool was_empty =
      kind != KIND_SET && old_kind == KIND_LIST && object_of(values, change.before)->count == 0;
  if (old_kind != kind && !was_empty) return false;
  Value old_keys = kind == KIND_SET ? change.before
                   : was_empty      ? values->empty_set
                                    : object_of(values, change.before)->shape;
  const Object *keys = object_of(
      values, set_union(values, old_keys,
                        kind == KIND_SET ? change.after : object_of(values, change.after)->shape));
  for (uint32_t i = 0; i < keys->count; i++) {
    if (value_part(values, change.before, keys->items[i]) ==
        value_part(values, change.after, keys->items[i]))
      continue;
    write_part(flow, change, keys->items[i], NULL, change.span);
  }
  return true;
}

static bool is_overwritten(const Origin *latest, const Origin *earlier) {
  while (latest != earlier && latest->key != earlier->key) latest = latest->base;
  return latest != earlier;
}

// Whether it is a record or a tuple, with the same fields before as after.
static bool keeps_its_parts(const Values *values, Change change) {
  Kind kind = change.after ? kind_of(values, change.after) : KIND_BOOL;
  return (kind == KIND_RECORD || kind == KIND_TUPLE) && kind_of(values, change.before) == kind &&
         object_of(values, change.before)->shape == object_of(values, change.after)->shape;
}

static void write_value(Flow *flow, Change change, Origin *origin) {
  Origin *root = origin;
  while (root && !root->path) root = root->base;
  bool is_in_place = root && root->path == change.path;
  if (is_in_place) pass_on(root);
  if (is_in_place && origin == root && !root->is_altered) return;

  bool is_by_parts = origin != root && change.before &&
                     (is_in_place || (!root && keeps_its_parts(flow->plain->values, change)));
  for (Origin *part = origin; part != root && is_by_parts; part = part->base) {
    if (!is_overwritten(origin, part)) write_part(flow, change, part->key, part->item, part->span);
  }
  bool is_copy = origin && origin == root && !root->is_altered;
  if (is_by_parts || (!is_copy && change.after && write_differences(flow, change))) return;
  add_write(flow, change.path, is_in_place ? NULL : origin, change.span);
}

static void on_evaluated(void *data, const Expr *expr, Frame frame, Value value) {
  Flow *flow = data;
  Plain *plain = flow->plain;
  if (expr->op == OP_ASSIGN) {
    if (!is_shown(flow, expr->index) || !plain->hooks->successor) return; // inside `enabled`
    Change change = {path_of_variable(plain->values, expr->index),
                     plain->state ? plain->state[expr->index] : NO_VALUE, value, expr->span};
    write_value(flow, change, operand_origin(flow, expr, 0));
    return;
  }
  flow->values[expr->id] = value;
  flow->latest = flow->origins[expr->id] = origin_of(flow, expr, frame, value);

  const Expr *loop = flow->loops[expr->id];
  if (!loop || loop->op == OP_PICK) return;
  uint32_t first = frame + expr_last(loop)->index;
  bool is_selected =
      loop->op == OP_FOLD ? value != plain->cells.items[first].value : value == VALUE_TRUE;
  if (is_selected) select_member(flow, flow->cells.items[first + (loop->op == OP_FOLD)]);
}

static void on_bound(void *data, uint32_t cell, const Expr *source, Value key) {
  Flow *flow = data;
  Origin *origin = source ? flow->origins[source->id] : NULL;
  if (source && key) origin = project(flow, origin, key, kind_at(flow, source));
  if (source && key && flow->loops[source->id] && flow->loops[source->id]->op == OP_PICK)
    select_member(flow, origin);
  while (flow->cells.count <= cell) VEC_PUSH(flow->arena->cx, flow->cells, NULL);
  flow->cells.items[cell] = origin;
}

static void find_loops(Flow *flow, const Expr *expr) {
  if (expr->op == OP_PICK) flow->loops[expr->operands[0]->id] = expr;
  if (expr->op == OP_FILTER || expr->op == OP_EXISTS || expr->op == OP_FOLD || expr->op == OP_FIND)
    flow->loops[lambda_body(expr_last(expr))->id] = expr;
  for (uint32_t i = 0; i < expr->count; i++) find_loops(flow, expr->operands[i]);
}

Flow *flow_new(Plain *plain) {
  const Model *model = plain->rt->model;
  Flow *flow = NEW(model->arena, Flow);
  *flow = (Flow){
      .plain = plain,
      .arena = model->arena,
      .observer = {flow, on_evaluated, on_bound},
      .origins = NEW_ARRAY(model->arena, Origin *, model->node_count),
      .values = NEW_ARRAY(model->arena, Value, model->node_count),
      .loops = NEW_ARRAY(model->arena, const Expr *, model->node_count),
  };
  for (uint32_t i = 0; i < model->functions.count; i++)
    find_loops(flow, model->functions.items[i]->body);
  return flow;
}

void flow_begin(Flow *flow) {
  flow->plain->observer = &flow->observer;
  flow->seen.count = 0;
  flow->accesses = (Accesses){0};
}

void flow_end(Flow *flow) { flow->plain->observer = NULL; }

Accesses flow_accesses(Flow *flow) {
  WordTable listed = {0};
  for (uint32_t i = 0; i < flow->seen.count; i++) {
    const Origin *origin = flow->seen.items[i];
    if (origin->is_passed_on && !origin->is_used) continue;
    uint32_t *is_listed = word_table_entry(flow->arena->cx, &listed, origin->path, 0);
    if (!*is_listed) ARENA_PUSH(flow->arena, flow->accesses.reads, origin->path);
    *is_listed = 1;
  }
  word_table_free(flow->arena->cx, &listed);
  return flow->accesses;
}

Value flow_path(const Flow *flow, const Expr *expr) {
  const Origin *origin = flow->origins[expr->id];
  return origin && !origin->is_altered && !origin->is_member ? origin->path : NO_VALUE;
}

static bool stop_at_successor(void *data, const Value *state) {
  (void)data;
  (void)state;
  return true;
}

static void retake(Flow *flow, const TestAction *action) {
  Plain *plain = flow->plain;
  if (action->earlier) retake(flow, action->earlier);
  Frame frame = plain_frame(plain, action->cell_count);
  for (uint32_t i = 0; i < action->cell_count; i++) {
    plain->cells.items[frame + i] = action->cells[i];
    on_bound(flow, frame + i, NULL, NO_VALUE);
  }
  plain_run(plain, action->test, action->expr, frame, action->locals,
            &(ActionHooks){.successor = stop_at_successor,
                           .trail = &action->trail,
                           .allows_unassigned = true});
  plain->cells.count = frame;
}

Accesses flow_of_step(Flow *flow, const Value *before, const Step *step) {
  Plain *plain = flow->plain;
  const Model *model = plain->rt->model;
  if (step->is_assumed) return (Accesses){0};
  flow_begin(flow);
  if (step->test_action) {
    const Value *outer = plain->state;
    plain->state = before;
    retake(flow, step->test_action);
    plain->state = outer;
  } else {
    plain_successors(plain, before ? &model->step : &model->init, before,
                     &(ActionHooks){.successor = stop_at_successor, .trail = &step->trail});
  }
  flow_end(flow);
  return flow_accesses(flow);
}

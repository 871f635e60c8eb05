// Runs compiled actions: down one way while recording, and else down every way.
#include "fast/acts.h"

#include "eval/untyped.h"

#include <string.h>

static void run(FastState *f, Act *act);

// Whether this is a choice or an end that the cache is to be told of.
static bool is_logging(const FastState *f) { return f->recording && !f->probing; }

void fast_charge(FastState *f, uint32_t cost_owner) {
  double now = f->rt->cx->now(f->rt->cx->host);
  if (f->cost_owner != NO_COST_OWNER)
    f->layout.counters->costs[f->cost_owner].milliseconds += now - f->charged_until;
  f->charged_until = now;
  f->cost_owner = cost_owner;
}

static void enter(FastState *f, Act *act) {
  if (!act->label_after || act->label_before != f->label) {
    VEC_RESERVE(f->rt->cx, f->labels, f->labels.count + 1);
    uint32_t *label = word_table_entry(f->rt->cx, &f->label_ids, f->label, act->index);
    if (!*label) {
      *label = f->labels.count;
      f->labels.items[f->labels.count++] = (Label){f->label, act->index, 0};
    }
    act->label_before = f->label;
    act->label_after = *label;
  }
  f->label = act->label_after;
  if (UNLIKELY(f->cost_owner != NO_COST_OWNER) && f->trail_left == 0) fast_charge(f, act->index);
}

static void run_branch(FastState *f, Act *act) {
  uint32_t assignments = f->assignments.count;
  uint32_t scratch = f->scratch.count;
  uint32_t label = f->label;
  uint32_t cost_owner = f->cost_owner;
  run(f, act);
  if (UNLIKELY(f->cost_owner != cost_owner)) fast_charge(f, cost_owner);
  f->assignments.count = assignments;
  f->label = label;
  // Inside an expression, such as a fold, handles may be held in ways that are not tracked.
  if (!f->probing) f->scratch.count = MAX(scratch, f->pinned);
}

static void log_fork(FastState *f, const Act *act, uint32_t count) {
  fast_log(f, EVENT_FORK);
  fast_log(f, act->index);
  fast_log(f, count);
}

static void choose_branch(FastState *f, const Act *any) {
  if (is_logging(f)) log_fork(f, any, any->count);
  for (uint32_t i = 0; i < any->count; i++) {
    if (is_logging(f)) {
      fast_log(f, i);
    } else {
      context_tick(f->rt->cx);
      run_branch(f, any->branches[i]);
      if (any->stops && f->found) return;
    }
  }
}

static void choose_member(FastState *f, const Act *pick) {
  Value set = evaluate_resolved(pick->node, f);
  if (is_logging(f) && as_set_part(f, set)) {
    fast_log(f, EVENT_FORK_SET);
    fast_log(f, pick->index);
    fast_log(f, handle_object(f, set)->shape);
    return;
  }
  Loop loop;
  loop_open_value(&loop, set, f, pick->count);
  if (is_logging(f)) log_fork(f, pick, loop.count);
  for (uint32_t i = 0; i < loop.count; i++) {
    *pick->local = loop_member(&loop, f, i);
    if (is_logging(f)) {
      fast_log(f, *pick->local);
    } else {
      run_branch(f, pick->next);
    }
    loop_done(&loop, f, i, false);
    if (pick->stops && f->found && !is_logging(f)) break;
  }
  loop_close(&loop, f);
}

static Act *follow_trail(FastState *f, const Act *choice) {
  // A recording repeats the reads that led here, so as not to log them again further on.
  if (f->recording && choice->kind == ACT_PICK) {
    Value set = evaluate_resolved(choice->node, f);
    if (!as_set_part(f, set)) force(f, set);
  }
  uint32_t chosen = *f->trail++;
  f->trail_left--;
  f->trail_work = f->rt->cx->work;
  f->log.count = 0;
  if (choice->kind == ACT_GUARD) return chosen == 0 ? choice->branches[0] : choice->next;
  if (choice->kind == ACT_ANY) return choice->branches[chosen];
  *choice->local = chosen;
  return choice->next;
}

static void commit_next(FastState *f) {
  Batch *batch = f->layout.batch;
  uint32_t *state = batch_next(batch);
  for (uint32_t i = 0; i < batch->width; i++) state[i] = f->layout.next.items[i];
  batch_commit(batch);
}

void fast_encode(FastState *f, const Value *variables) {
  Layout *layout = &f->layout;
  f->writes.count = 0;
  for (uint32_t i = 0; i < f->rt->model->variables.count; i++)
    handle_write(f, &layout->parts.items[i], variables[i]);
  memset(layout->next.items, 0, layout->next.count * sizeof *layout->next.items);
  layout_write(layout, f->writes.items, f->writes.count);
}

void fast_add_initial(FastState *f, const Value *variables) {
  if (f->layout.current.count == 0) {
    layout_build(&f->layout, variables, f->rt->model->variables.count);
    fast_make_handles(f);
  }
  fast_encode(f, variables);
  commit_next(f);
}

static void add_initial(FastState *f) {
  Words *stack = &f->values->stack;
  uint32_t count = f->rt->model->variables.count;
  VEC_RESERVE(f->rt->cx, *stack, (size_t)stack->count + count + f->rt->model->spare_places);
  // Nothing below builds a value, so the room above the stack stays as it is.
  Value *variables = stack->items + stack->count;
  for (uint32_t i = 0; i < f->assignments.count; i++)
    variables[f->assignments.items[i].variable] = f->assignments.items[i].value;
  fast_add_initial(f, variables);
}

static void add_successor(FastState *f) {
  Layout *layout = &f->layout;
  f->writes.count = 0;
  VEC_PUSH(f->rt->cx, f->writes, f->label);
  uint32_t variables = f->rt->model->variables.count;
  for (uint32_t i = 0; i < f->assignments.count; i++) {
    Assignment assignment = f->assignments.items[i];
    if (assignment.variable < variables)
      handle_write(f, &layout->parts.items[assignment.variable], assignment.value);
  }
  if (f->recording) {
    fast_log(f, EVENT_SUCCESSOR);
    fast_log(f, value_make(f->values, KIND_TUPLE, NO_VALUE, f->writes.items, f->writes.count));
    return;
  }
  f->found = true;
  f->labels.items[f->label].fired++;
  for (uint32_t i = 0; i < layout->current.count; i++)
    layout->next.items[i] = layout->current.items[i];
  if (!layout_write(layout, f->writes.items + 1, f->writes.count - 1)) {
    batch_withhold(layout->batch);
    return;
  }
  uint32_t difference = 0;
  for (uint32_t i = 0; i < layout->current.count; i++)
    difference |= layout->next.items[i] ^ layout->current.items[i];
  if (difference) commit_next(f);
}

static void finish(FastState *f, const Act *end) {
  if (end->kind == ACT_INITIAL) {
    add_initial(f);
  } else if (end->kind == ACT_SUCCESSOR) {
    add_successor(f);
  } else if (is_logging(f)) {
    fast_log(f, EVENT_FOUND);
  } else {
    f->found = true;
  }
}

static Act *record_guard(FastState *f, Act *guard) {
  enum { MANY_READS = 3 };
  if (guard->branches) {
    fast_log(f, EVENT_TEST);
    fast_log(f, guard->index);
    return NULL;
  }
  uint32_t reads = f->reads;
  bool passes = is_true(guard->node, f) == guard->wanted;
  guard->wide_reads += f->trail_left == 0 && f->reads - reads >= MANY_READS;
  if (!passes) fast_log(f, EVENT_NOTHING);
  return passes ? guard->next : NULL;
}

static Act *take_switch(FastState *f, const Act *act) {
  const Object *cases = object_of(f->values, act->cases);
  Value value = evaluate_forced(act->node, f);
  uint32_t found = set_find(f->values, cases, value);
  if (found != NOT_FOUND) return act->branches[found];
  if (act->wanted) require_comparable(f->values, value, cases->items[0]);
  if (is_logging(f)) fast_log(f, EVENT_NOTHING);
  return NULL;
}

OUT_OF_LINE static void track(FastState *f, const Act *act) {
  Value value = evaluate_settled(act->node, f);
  if (pending_value(f, act->index))
    problem_raise(f->values, FAULT_RUN_TIME, act->assign->span, PROBLEM_ASSIGNED_TWICE,
                  act->assign->text);
  f->trackings++;
  f->places[act->index] = f->assignments.count;
  VEC_PUSH(f->rt->cx, f->assignments, (Assignment){act->index, value});
}

OUT_OF_LINE static void require_complete(const FastState *f, const Entry *entry) {
  const Model *model = f->rt->model;
  if (f->assignments.count == model->variables.count + model->spare_places) return;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (pending_value(f, i)) continue;
    problem_raise(f->values, FAULT_RUN_TIME, entry->span,
                  entry == &model->init ? PROBLEM_INIT_LEAVES_OUT : PROBLEM_STEP_LEAVES_OUT,
                  entry->name, model->variables.items[i].name);
  }
}

// Returns the step to take next, or NULL at an end or once a choice has been dealt with.
static inline Act *take(FastState *f, Act *act) {
  bool is_following = f->trail_left > 0 && !f->probing;
  switch (act->kind) {
  case ACT_GUARD:
    if (is_following && act->branches) return follow_trail(f, act);
    if (is_logging(f)) return record_guard(f, act);
    // The cache holds a trail only behind guards that passed.
    return is_following || is_true(act->node, f) == act->wanted ? act->next : NULL;
  case ACT_ASSIGN: {
    Value value = evaluate_settled(act->node, f);
    VEC_PUSH(f->rt->cx, f->assignments, (Assignment){act->index, value});
    break;
  }
  case ACT_TRACK: track(f, act); break;
  case ACT_COMPLETE: require_complete(f, act->entry); break;
  case ACT_BIND: *act->local = evaluate(act->node, f); break;
  case ACT_LET: act->lazy->epoch = 0; break;
  case ACT_ENTER: enter(f, act); break;
  case ACT_IF: return act->branches[!is_true(act->node, f)];
  case ACT_MATCH: return act->branches[match_case(act->node, f)];
  case ACT_SWITCH: return take_switch(f, act);
  case ACT_ANY:
  case ACT_PICK:
    if (is_following) return follow_trail(f, act);
    (act->kind == ACT_ANY ? choose_branch : choose_member)(f, act);
    return NULL;
  default: finish(f, act); return NULL;
  }
  return act->next;
}

static void run(FastState *f, Act *act) {
  while (act) act = take(f, act);
}

Act *act_advance(FastState *f, Act *act) {
  while (act && act->kind < ACT_ANY) act = take(f, act);
  return act;
}

Value run_enabled(Node *node, FastState *f) {
  bool outer = f->found;
  f->found = false;
  uint32_t first_pending = f->first_pending;
  f->first_pending = f->assignments.count;
  f->probing++;
  run_branch(f, node->act);
  fast_resume_pending(f, first_pending);
  f->probing--;
  Value enabled = bool_value(f->found);
  f->found = outer;
  return enabled;
}

void fast_reset(FastState *f) {
  for (uint32_t i = 0; i < f->stamped.count; i++) f->stamps.items[f->stamped.items[i]] = 0;
  f->stamped.count = f->log.count = f->members.count = f->assignments.count = 0;
  f->reads = f->latest = f->label = f->probing = 0;
  f->scratch.count = f->pinned = f->permanent;
  // Only a fault leaves any of these.
  if (UNLIKELY(f->first_pending | f->calls.depth.calls | f->calls.activations.count)) {
    f->first_pending = f->saved_locals.count = f->saved_lazies.count = 0;
    f->calls.depth = (CallDepth){0};
    recursion_unwind(f->rt->cx, &f->calls, 0);
  }
  f->epoch++;
}

void act_start(FastState *f, Act *act, const uint32_t *trail, uint32_t length, bool records) {
  fast_reset(f);
  f->recording = records;
  f->recordings += records;
  f->trail = trail;
  f->trail_left = length;
  f->trail_work = f->rt->cx->work;
  order_drop(&f->orders, 0); // a fault may have left some
  run(f, act);
  if (f->orders.choices.count > 0) f->rt->order_may_show = true;
}

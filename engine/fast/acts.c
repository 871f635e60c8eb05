#include "fast/acts.h"

#include <string.h>

static void run(FastState *m, Act *act);

// Whether this is a choice or an end that the cache is to be told of.
static bool is_logging(const FastState *m) { return m->recording && !m->probing; }

void fast_charge(FastState *m, uint32_t payer) {
  double now = m->rt->cx->now(m->rt->cx->host);
  if (m->payer != NO_PAYER)
    m->layout.counters->costs[m->payer].milliseconds += now - m->charged_until;
  m->charged_until = now;
  m->payer = payer;
}

static void enter(FastState *m, Act *act) {
  if (!act->label_after || act->label_before != m->label) {
    VEC_RESERVE(m->rt->cx, m->labels, m->labels.count + 1);
    uint32_t *label = word_table_entry(m->rt->cx, &m->label_ids, m->label, act->index);
    if (!*label) {
      *label = m->labels.count;
      m->labels.items[m->labels.count++] = (Label){m->label, act->index, 0};
    }
    act->label_before = m->label;
    act->label_after = *label;
  }
  m->label = act->label_after;
  if (UNLIKELY(m->payer != NO_PAYER) && m->trail_left == 0) fast_charge(m, act->index);
}

static void run_branch(FastState *m, Act *act) {
  uint32_t assignments = m->assignments.count;
  uint32_t scratch = m->scratch.count;
  uint32_t label = m->label;
  uint32_t payer = m->payer;
  run(m, act);
  if (UNLIKELY(m->payer != payer)) fast_charge(m, payer);
  m->assignments.count = assignments;
  m->label = label;
  // Inside an expression, such as a fold, handles may be held in ways that are not tracked.
  if (!m->probing) m->scratch.count = MAX(scratch, m->pinned);
}

static void log_fork(FastState *m, const Act *act, uint32_t count) {
  fast_log(m, EVENT_FORK);
  fast_log(m, act->index);
  fast_log(m, count);
}

static void choose_branch(FastState *m, const Act *any) {
  if (is_logging(m)) log_fork(m, any, any->count);
  for (uint32_t i = 0; i < any->count; i++) {
    if (is_logging(m)) {
      fast_log(m, i);
    } else {
      context_tick(m->rt->cx);
      run_branch(m, any->branches[i]);
    }
  }
}

static void choose_member(FastState *m, const Act *pick) {
  Value set = evaluate_resolved(pick->node, m);
  if (is_logging(m) && as_set_part(m, set)) {
    fast_log(m, EVENT_FORK_SET);
    fast_log(m, pick->index);
    fast_log(m, handle_object(m, set)->shape);
    return;
  }
  Loop loop;
  loop_open_value(&loop, set, m, pick->count);
  if (is_logging(m)) log_fork(m, pick, loop.count);
  for (uint32_t i = 0; i < loop.count; i++) {
    *pick->local = loop_member(&loop, m, i);
    if (is_logging(m)) {
      fast_log(m, *pick->local);
    } else {
      run_branch(m, pick->next);
    }
    loop_done(&loop, m, i, false);
  }
  loop_close(&loop, m);
}

static Act *follow_trail(FastState *m, const Act *choice) {
  // A recording repeats the reads that led here, so as not to log them again further on.
  if (m->recording && choice->kind == ACT_PICK) {
    Value set = evaluate_resolved(choice->node, m);
    if (!as_set_part(m, set)) force(m, set);
  }
  uint32_t chosen = *m->trail++;
  m->trail_left--;
  m->trail_work = m->rt->cx->work;
  m->log.count = 0;
  if (choice->kind == ACT_GUARD) return chosen == 0 ? choice->branches[0] : choice->next;
  if (choice->kind == ACT_ANY) return choice->branches[chosen];
  *choice->local = chosen;
  return choice->next;
}

static void commit_next(FastState *m) {
  Batch *batch = m->layout.batch;
  uint32_t *state = batch_next(batch);
  for (uint32_t i = 0; i < batch->width; i++) state[i] = m->layout.next.items[i];
  batch_commit(batch);
}

void fast_encode(FastState *m, const Value *variables) {
  Layout *layout = &m->layout;
  m->writes.count = 0;
  for (uint32_t i = 0; i < m->rt->model->variables.count; i++)
    handle_write(m, &layout->parts.items[i], variables[i]);
  memset(layout->next.items, 0, layout->next.count * sizeof *layout->next.items);
  layout_write(layout, m->writes.items, m->writes.count);
}

static void add_initial(FastState *m) {
  Words *stack = &m->values->stack;
  uint32_t count = m->assignments.count;
  VEC_RESERVE(m->rt->cx, *stack, (size_t)stack->count + count);
  // Nothing below builds a value, so the room above the stack stays as it is.
  Value *variables = stack->items + stack->count;
  for (uint32_t i = 0; i < count; i++)
    variables[m->assignments.items[i].variable] = m->assignments.items[i].value;
  if (m->layout.current.count == 0) {
    layout_build(&m->layout, variables, count);
    fast_make_handles(m);
  }
  fast_encode(m, variables);
  commit_next(m);
}

static void add_successor(FastState *m) {
  Layout *layout = &m->layout;
  m->writes.count = 0;
  VEC_PUSH(m->rt->cx, m->writes, m->label);
  for (uint32_t i = 0; i < m->assignments.count; i++) {
    Assignment assignment = m->assignments.items[i];
    handle_write(m, &layout->parts.items[assignment.variable], assignment.value);
  }
  if (m->recording) {
    fast_log(m, EVENT_SUCCESSOR);
    fast_log(m, value_make(m->values, KIND_TUPLE, NO_VALUE, m->writes.items, m->writes.count));
    return;
  }
  m->found = true;
  m->labels.items[m->label].fired++;
  for (uint32_t i = 0; i < layout->current.count; i++)
    layout->next.items[i] = layout->current.items[i];
  if (!layout_write(layout, m->writes.items + 1, m->writes.count - 1)) {
    batch_withhold(layout->batch);
    return;
  }
  uint32_t difference = 0;
  for (uint32_t i = 0; i < layout->current.count; i++)
    difference |= layout->next.items[i] ^ layout->current.items[i];
  if (difference) commit_next(m);
}

static void finish(FastState *m, const Act *end) {
  if (end->kind == ACT_INITIAL) {
    add_initial(m);
  } else if (end->kind == ACT_SUCCESSOR) {
    add_successor(m);
  } else if (is_logging(m)) {
    fast_log(m, EVENT_FOUND);
  } else {
    m->found = true;
  }
}

static Act *record_guard(FastState *m, Act *guard) {
  enum { MANY_READS = 3 };
  if (guard->branches) {
    fast_log(m, EVENT_TEST);
    fast_log(m, guard->index);
    return NULL;
  }
  uint32_t reads = m->reads;
  bool passes = is_true(guard->node, m) == guard->wanted;
  guard->blame += m->trail_left == 0 && m->reads - reads >= MANY_READS;
  if (!passes) fast_log(m, EVENT_NOTHING);
  return passes ? guard->next : NULL;
}

static Act *take_switch(FastState *m, const Act *act) {
  uint32_t found =
      set_find(m->values, object_of(m->values, act->cases), evaluate_forced(act->node, m));
  if (found != NOT_FOUND) return act->branches[found];
  if (is_logging(m)) fast_log(m, EVENT_NOTHING);
  return NULL;
}

// Returns the step to take next, or NULL at an end or once a choice has been dealt with.
static inline Act *take(FastState *m, Act *act) {
  bool is_following = m->trail_left > 0 && !m->probing;
  switch (act->kind) {
  case ACT_GUARD:
    if (is_following && act->branches) return follow_trail(m, act);
    if (is_logging(m)) return record_guard(m, act);
    // The cache holds a trail only behind guards that passed.
    return is_following || is_true(act->node, m) == act->wanted ? act->next : NULL;
  case ACT_ASSIGN: {
    Value value = evaluate_settled(act->node, m);
    VEC_PUSH(m->rt->cx, m->assignments, (Assignment){act->index, value});
    break;
  }
  case ACT_BIND: *act->local = evaluate(act->node, m); break;
  case ACT_LET: act->lazy->epoch = 0; break;
  case ACT_ENTER: enter(m, act); break;
  case ACT_IF: return act->branches[!is_true(act->node, m)];
  case ACT_MATCH: return act->branches[match_case(act->node, m)];
  case ACT_SWITCH: return take_switch(m, act);
  case ACT_ANY:
  case ACT_PICK:
    if (is_following) return follow_trail(m, act);
    (act->kind == ACT_ANY ? choose_branch : choose_member)(m, act);
    return NULL;
  default: finish(m, act); return NULL;
  }
  return act->next;
}

static void run(FastState *m, Act *act) {
  while (act) act = take(m, act);
}

Act *act_advance(FastState *m, Act *act) {
  while (act && act->kind < ACT_ANY) act = take(m, act);
  return act;
}

Value run_enabled(Node *node, FastState *m) {
  bool outer = m->found;
  m->found = false;
  m->probing++;
  run_branch(m, node->act);
  m->probing--;
  Value enabled = bool_value(m->found);
  m->found = outer;
  return enabled;
}

void fast_reset(FastState *m) {
  for (uint32_t i = 0; i < m->stamped.count; i++) m->stamps.items[m->stamped.items[i]] = 0;
  m->stamped.count = m->log.count = m->members.count = m->assignments.count = 0;
  m->reads = m->latest = m->label = m->probing = 0;
  m->scratch.count = m->pinned = m->permanent;
  m->epoch++;
}

void act_start(FastState *m, Act *act, const uint32_t *trail, uint32_t length, bool records) {
  fast_reset(m);
  m->recording = records;
  m->recordings += records;
  m->trail = trail;
  m->trail_left = length;
  m->trail_work = m->rt->cx->work;
  order_drop(&m->orders, 0); // a fault may have left some
  run(m, act);
  if (m->orders.choices.count > 0) m->rt->order_may_show = true;
}

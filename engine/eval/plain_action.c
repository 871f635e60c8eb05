// Runs actions by backtracking. Each function returns whether the caller's hook asked to stop.
#include "eval/plain.h"

#include "base/limits.h"
#include "eval/script.h"
#include "value/set.h"

// Where an action stands.
typedef struct {
  Frame frame;
  const Local *locals; // of the frame's function
  uint32_t choice;     // that it lies within
} Site;

// What remains of an enclosing `all`; or, with none, the return from a RECUR.
typedef struct Rest {
  const Expr *all;
  uint32_t next; // an operand, or else the aside that has the caller's locals
  Site site;
  const struct Rest *outer;
} Rest;

typedef struct {
  Plain *plain;
  const Entry *entry; // NULL when only asking whether the action is enabled
  bool enabled;
  uint32_t followed; // choices of the hooks' trail
} Run;

static bool run(Run *r, const Expr *expr, Site site, const Rest *rest);
static bool resume(Run *r, const Rest *rest);

// The way through the entry's disjunction that has been taken: its action, or its branch.
static Entry way_taken(const Run *r) {
  Entry way = *r->entry;
  const Plain *plain = r->plain;
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];
    const Definition *definition = choice->expr->definition;
    if (choice->expr->op == OP_ALL) break;
    if (choice->expr->op == OP_ANY) way.span = choice->expr->operands[choice->taken]->span;
    if (definition) way = (Entry){.name = definition->name, .span = definition->name_span};
  }
  return way;
}

static bool finish(Run *r) {
  Plain *plain = r->plain;
  const Model *model = plain->rt->model;
  r->enabled = true;
  if (!r->entry) return model->is_untyped; // where no later error counts
  for (uint32_t i = 0; i < model->variables.count; i++) {
    plain->successor[i] = plain->cells.items[plain->next + i].value;
    if (plain->successor[i] != NO_VALUE || plain->hooks->allows_unassigned) continue;
    Entry way = way_taken(r);
    problem_raise(plain->values, FAULT_RUN_TIME, way.span,
                  plain->state ? PROBLEM_STEP_LEAVES_OUT : PROBLEM_INIT_LEAVES_OUT, way.name,
                  model->variables.items[i].name);
  }
  return plain->hooks->successor(plain->hooks->data, plain->successor);
}

static bool block(const Run *r, const Expr *guard, Frame frame) {
  const ActionHooks *hooks = r->plain->hooks;
  if (hooks->blocked) hooks->blocked(hooks->data, guard, frame);
  return false;
}

// Takes a guard or an assignment, which need no backtracking. Returns whether the action goes on.
static bool take(const Run *r, const Expr *expr, Frame frame) {
  Plain *plain = r->plain;
  if (UNLIKELY(plain->hooks->skips) && plain->hooks->skips(plain->hooks->data, expr)) return true;
  if (expr->op != OP_ASSIGN)
    return plain_eval(plain, expr, frame) == VALUE_TRUE || block(r, expr, frame);
  Value value = plain_eval(plain, expr->operands[0], frame);
  plain->values->site = expr->span;
  value = value_settle(plain->values, value);
  if (plain->observer) plain->observer->evaluated(plain->observer->data, expr, frame, value);
  if (expr->index == NO_VARIABLE) return true;
  Value *next = &plain->cells.items[plain->next + expr->index].value;
  if (*next != NO_VALUE)
    problem_raise(plain->values, FAULT_RUN_TIME, expr->span, PROBLEM_ASSIGNED_TWICE, expr->text);
  *next = value;
  plain->assignings++;
  bool is_variable = expr->index < plain->rt->model->variables.count;
  Value wanted = plain->hooks->target && is_variable ? plain->hooks->target[expr->index] : NO_VALUE;
  return wanted == NO_VALUE || wanted == value;
}

static bool is_simple(const Expr *expr) {
  return expr->op == OP_ASSIGN || !(expr->flags & EXPR_ASSIGNS);
}

static void undo(Plain *plain, const Expr *expr) {
  if (expr->op != OP_ASSIGN || expr->index == NO_VARIABLE) return;
  plain->cells.items[plain->next + expr->index].value = NO_VALUE;
  plain->assignings++;
}

// Goes on with the caller's locals, and keeps the callee's for its other ways.
static bool resume_caller(Run *r, const Rest *rest) {
  Plain *plain = r->plain;
  uint32_t asides = plain->asides.count;
  Aside caller = plain->asides.items[rest->next];
  plain_set_aside(plain, caller.plan, caller.frame);
  plain_recall(plain, caller);
  bool stop = resume(r, rest->outer);
  plain_put_back(plain, asides);
  return stop;
}

static bool resume(Run *r, const Rest *rest) {
  while (rest && rest->all && rest->next == rest->all->count) rest = rest->outer;
  if (!rest) return finish(r);
  if (!rest->all) return resume_caller(r, rest);
  const Expr *const *parts = rest->all->operands;
  uint32_t at = rest->next;
  bool goes_on = true;
  while (goes_on && at < rest->all->count && is_simple(parts[at]))
    goes_on = take(r, parts[at++], rest->site.frame);
  bool stop = false;
  if (goes_on && at == rest->all->count) {
    stop = resume(r, rest->outer);
  } else if (goes_on) {
    stop = run(r, parts[at], rest->site, &(Rest){rest->all, at + 1, rest->site, rest->outer});
  }
  while (at > rest->next) undo(r->plain, parts[--at]);
  return stop;
}

// Records a choice whose cells start at local `first`, and moves the site inside it.
static void choose(Plain *plain, Site *site, const Expr *expr, uint32_t first) {
  VEC_PUSH(plain->rt->cx, plain->choices,
           (Choice){expr, site->choice, site->frame + first,
                    site->locals ? site->locals + first : NULL, 0});
  site->choice = plain->choices.count - 1;
}

// The guesses that are members. They may leave some out, so they prove nothing.
static Value guessed_members(const Run *r, const Local *picked, Value set) {
  Values *values = r->plain->values;
  uint32_t base = values->stack.count;
  r->plain->hooks->guess(r->plain->hooks->data, picked);
  Value guesses = set_pop(values, base);
  if (set == NO_VALUE) return guesses;
  guesses = set_intersect(values, guesses, set);
  // The target may leave the pick open, and then any member will do.
  bool takes_any = guesses == values->empty_set && r->plain->hooks->target;
  return takes_any ? set_sample(values, set, &(Random){0}) : guesses;
}

// What the trail takes at this choice, or NULL if it goes another way.
static const uint32_t *follow(Run *r, const Expr *choice) {
  const Words *trail = r->plain->hooks->trail;
  if (r->followed >= trail->count || trail->items[r->followed] != choice->id) return NULL;
  r->followed += 2;
  return &trail->items[r->followed - 1];
}

static const Local *picked_local(const Expr *pick, Site site) {
  return &site.locals[expr_last(pick)->index];
}

static Value pick_source(Run *r, const Expr *pick, Site site) {
  Plain *plain = r->plain;
  const ActionHooks *hooks = plain->hooks;
  bool is_skipped = (hooks->guess || hooks->trail) && pick->operands[0]->op == OP_GENERATE;
  Value set = is_skipped ? NO_VALUE : plain_eval(plain, pick->operands[0], site.frame);
  if (hooks->trail) {
    const Value *taken = follow(r, pick);
    bool is_member = taken && (is_skipped || set_contains(plain->values, set, *taken));
    return value_make(plain->values, KIND_SET, NO_VALUE, taken, is_member);
  }
  Value pinned =
      hooks->pinned ? hooks->pinned(hooks->data, pick, picked_local(pick, site)) : NO_VALUE;
  if (pinned != NO_VALUE) {
    bool is_member = is_skipped || set_contains(plain->values, set, pinned);
    return value_make(plain->values, KIND_SET, NO_VALUE, &pinned, is_member);
  }
  bool is_guessed = hooks->guess && (is_skipped || set_count(plain->values, set) > LIMIT_LISTED);
  return is_guessed ? guessed_members(r, picked_local(pick, site), set) : set;
}

static bool run_pick(Run *r, const Expr *pick, Site site, const Rest *rest) {
  Plain *plain = r->plain;
  const Expr *lambda = expr_last(pick);
  Value set = pick_source(r, pick, site);
  plain->values->site = pick->operands[0]->span;
  Random *random = plain->hooks->random;
  Walk walk =
      set_walk_choices(plain->values, random ? set_sample(plain->values, set, random) : set);
  Shuffle order = shuffle_new(random, walk.count);
  if (walk.count == 0) return block(r, pick, site.frame);
  choose(plain, &site, pick, lambda->index);
  for (uint32_t i = 0; i < walk.count; i++) {
    Value member = plain->choices.items[site.choice].taken =
        walk_at(plain->values, &walk, shuffle_at(order, i));
    plain_bind(plain, site.frame + lambda->index, member, pick->operands[0], member);
    if (run(r, lambda_body(lambda), site, rest)) return true;
  }
  return false;
}

static bool run_any(Run *r, const Expr *any, Site site, const Rest *rest) {
  Plain *plain = r->plain;
  const uint32_t *only = plain->hooks->trail ? follow(r, any) : NULL;
  if (plain->hooks->trail && !only) return false;
  choose(plain, &site, any, 0);
  Shuffle order = shuffle_new(plain->hooks->random, any->count);
  for (uint32_t i = 0; i < any->count; i++) {
    uint32_t branch = plain->choices.items[site.choice].taken = shuffle_at(order, i);
    if (plain->hooks->opens && !plain->hooks->opens(plain->hooks->data, any, any->operands[branch]))
      continue;
    if ((!only || *only == branch) && run(r, any->operands[branch], site, rest)) return true;
  }
  return false;
}

static bool joins_actions(const Expr *all) {
  uint32_t actions = 0;
  for (uint32_t i = 0; i < all->count && actions < 2; i++)
    actions += (all->operands[i]->flags & EXPR_ASSIGNS) != 0;
  return actions > 1;
}

static bool run_recursion(Run *r, const Expr *expr, Site site, const Rest *rest) {
  Plain *plain = r->plain;
  Rest back = {.next = plain->asides.count, .outer = rest};
  CallDepth depth = plain->calls.depth;
  const Expr *body = plain_enter_recursion(plain, expr, site.frame);
  bool stop = run(r, body, site, expr->op == OP_RECUR ? &back : rest);
  plain_put_back(plain, back.next);
  plain->calls.depth = depth;
  return stop;
}

static bool run_compound(Run *r, const Expr *expr, Site site, const Rest *rest) {
  Plain *plain = r->plain;
  if (expr->op == OP_PICK) return run_pick(r, expr, site, rest);
  if (expr->op == OP_ALL) {
    if (joins_actions(expr)) choose(plain, &site, expr, 0);
    return resume(r, &(Rest){expr, 0, site, rest});
  }
  if (expr->op == OP_ANY) return run_any(r, expr, site, rest);
  if (op_is(expr->op, CLASS_RECURSION)) return run_recursion(r, expr, site, rest);
  const Expr *inner = plain_descend(plain, expr, &site.frame);
  if (!inner) builtin_refuse(plain->rt, expr);
  if (expr->op == OP_CALL) site.locals = expr->function->locals.items;
  if (expr->definition)
    choose(plain, &site, expr, expr->op == OP_CALL ? 0 : expr_last(expr)->index);
  return run(r, inner, site, rest);
}

static bool run(Run *r, const Expr *expr, Site site, const Rest *rest) {
  Plain *plain = r->plain;
  if (is_simple(expr)) {
    bool stop = take(r, expr, site.frame) && resume(r, rest);
    undo(plain, expr);
    return stop;
  }
  uint32_t cells = plain->cells.count;
  uint32_t choices = plain->choices.count;
  bool stop = run_compound(r, expr, site, rest);
  plain->cells.count = cells;
  plain->choices.count = choices;
  return stop;
}

// `taken` is how a trail finds this end again: the seed of a random run, or else the end itself.
static bool finish_script(Run *r, const Expr *script, Site site, const Value *end, uint32_t taken) {
  Plain *plain = r->plain;
  const Value *target = plain->hooks->target;
  for (uint32_t i = 0; i < plain->rt->model->variables.count; i++) {
    if (target && target[i] != NO_VALUE && end[i] != NO_VALUE && target[i] != end[i]) return false;
    plain->cells.items[plain->next + i].value = end[i];
  }
  choose(plain, &site, script, 0);
  plain->choices.items[site.choice].taken = taken;
  bool stop = finish(r);
  plain->choices.count--;
  return stop;
}

static void run_script(Run *r, const Expr *action, Site site) {
  Plain *plain = r->plain;
  const ActionHooks *hooks = plain->hooks;
  const Expr *script = expr_blame(action, EXPR_SEQUENCES);
  const uint32_t *followed = hooks->trail ? follow(r, script) : NULL;
  if (hooks->trail && !followed) return;
  if (followed && !is_small(*followed)) {
    finish_script(r, script, site, object_of(plain->values, *followed)->items, *followed);
    return;
  }
  uint32_t seed = hooks->random ? (uint32_t)random_next(hooks->random) | 1 : 0;
  if (followed) seed = *followed;
  Arena arena = {.cx = plain->rt->cx};
  ScriptEnds ends = script_run(plain, &arena, action, site.frame, site.locals,
                               seed ? &(Random){seed, false} : NULL);
  uint32_t count = plain->rt->model->variables.count;
  for (uint32_t i = 0; i < ends.count; i++) {
    const Value *end = ends.items[i];
    bool is_whole = true;
    for (uint32_t j = 0; j < count; j++) is_whole &= end[j] != NO_VALUE;
    Value taken =
        seed || !is_whole ? seed : value_make(plain->values, KIND_TUPLE, NO_VALUE, end, count);
    if (finish_script(r, script, site, end, taken)) break;
  }
  arena_free(&arena);
}

static void run_whole(Run *r, const Expr *action, Site site, const ActionHooks *hooks) {
  Plain *plain = r->plain;
  const ActionHooks *outer_hooks = plain->hooks;
  uint32_t outer_next = plain->next;
  const Value *outer_next_state = plain->next_state;
  plain->next_state = NULL;
  uint32_t count = plain->rt->model->variables.count + plain->rt->model->spare_places;
  plain->hooks = hooks;
  plain->next = plain_frame(plain, count);
  for (uint32_t i = 0; i < count; i++) plain->cells.items[plain->next + i] = (Cell){0};
  if (is_script(action)) {
    run_script(r, action, site);
  } else {
    run(r, action, site, NULL);
  }
  plain->cells.count = plain->next;
  plain->next = outer_next;
  plain->next_state = outer_next_state;
  plain->hooks = outer_hooks;
}

bool plain_enabled(Plain *plain, const Expr *action, Frame frame) {
  Run r = {.plain = plain};
  run_whole(&r, action, (Site){frame, NULL, NO_CHOICE}, &(ActionHooks){0});
  return r.enabled;
}

void plain_run(Plain *plain, const Entry *owner, const Expr *action, Frame frame,
               const Local *locals, const ActionHooks *hooks) {
  run_whole(&(Run){.plain = plain, .entry = owner}, action, (Site){frame, locals, NO_CHOICE},
            hooks);
}

void plain_successors(Plain *plain, const Entry *action, const Value *state,
                      const ActionHooks *hooks) {
  const Function *function = action->function;
  const Value *outer = plain->state;
  Frame frame = plain_frame(plain, function->locals.count);
  plain->state = state;
  plain_run(plain, action, function->body, frame, function->locals.items, hooks);
  plain->state = outer;
  plain->cells.count = frame;
}

void plain_trail(const Plain *plain, Words *trail) {
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];
    Op op = choice->expr->op;
    if (op != OP_PICK && op != OP_ANY && !op_is(op, CLASS_RUN)) continue;
    VEC_PUSH(plain->rt->cx, *trail, choice->expr->id);
    VEC_PUSH(plain->rt->cx, *trail, choice->taken);
  }
}

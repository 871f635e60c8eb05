// Describes a step by the action, arguments and picks that made it.
#include "trace/trace.h"

#include "value/notation.h"

static bool lies_within(const Plain *plain, uint32_t choice, uint32_t outer) {
  while (choice != NO_CHOICE && choice != outer) choice = plain->choices.items[choice].parent;
  return choice == outer;
}

static bool is_action(const Choice *choice) {
  return choice->expr->definition && choice->expr->definition->is_action;
}

// The action that does the work of an ALL whose other operands assign hidden variables, or NULL.
static const Expr *visible_part(const Model *model, const Expr *all) {
  const Expr *last = all->count > 1 ? expr_last(all) : NULL;
  bool is_hidden = last && last->op == OP_ASSIGN && last->index < model->variables.count &&
                   model->variables.items[last->index].is_hidden;
  return is_hidden ? all->operands[0] : NULL;
}

// The last action that is reached through nothing but choices and definitions.
static uint32_t last_chosen_action(const Plain *plain) {
  const Model *model = plain->rt->model;
  const Expr *expr = (plain->state ? model->step : model->init).function->body;
  uint32_t naming = NO_CHOICE;
  for (uint32_t at = 0; expr && expr->flags & EXPR_ASSIGNS;) {
    bool is_taken = at < plain->choices.count && plain->choices.items[at].expr == expr;
    const Choice *choice = is_taken ? &plain->choices.items[at++] : NULL;
    if (choice && is_action(choice)) naming = at - 1;
    switch (expr->op) {
    case OP_CALL: expr = expr->function->body; break;
    case OP_APPLY:
    case OP_LAMBDA:
    case OP_LET:
    case OP_PICK: expr = expr_last(expr); break;
    case OP_ANY: expr = choice ? expr->operands[choice->taken] : NULL; break;
    case OP_ALL: expr = visible_part(model, expr); break;
    default: expr = NULL;
    }
  }
  return naming;
}

// In an untyped model every definition that assigns is an action, so names are sought as above.
// Otherwise it is the first action entered in the last `any` branch taken, or else the one around
// that `any`. With no `any`, the action that the entry passes straight on to, or else the entry
// itself.
uint32_t step_naming_choice(const Plain *plain) {
  if (plain->rt->model->is_untyped) return last_chosen_action(plain);
  const Choice *choices = plain->choices.items;
  uint32_t anchor = NO_CHOICE;
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    if (choices[i].expr->op == OP_ANY || (anchor == NO_CHOICE && is_action(&choices[i])))
      anchor = i;
  }
  if (anchor == NO_CHOICE) return NO_CHOICE;
  bool branched = choices[anchor].expr->op == OP_ANY;
  for (uint32_t i = anchor + 1; i < plain->choices.count && lies_within(plain, i, anchor); i++) {
    if (is_action(&choices[i])) return i;
    if (choices[i].expr->op == OP_ALL && !branched) break;
  }
  while (anchor != NO_CHOICE && !is_action(&choices[anchor])) anchor = choices[anchor].parent;
  return anchor;
}

static void add_values(Plain *plain, NamedValues *into, const Choice *choice, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    Local local = choice->locals[i];
    if (*local.name == '#') continue; // unnamed in the source
    ARENA_PUSH(plain->rt->model->arena, *into,
               (NamedValue){local.name, local.type, plain->cells.items[choice->cells + i].value});
  }
}

// One name may be picked twice in a step, by two uses of an action: the later gets primes.
static void add_pick(Plain *plain, NamedValues *picks, const Choice *choice) {
  uint32_t earlier = picks->count;
  add_values(plain, picks, choice, 1);
  for (uint32_t i = 0; i < earlier && picks->count > earlier; i++) {
    NamedValue *pick = &picks->items[earlier];
    if (pick->name != picks->items[i].name) continue;
    pick->name = pool_string(plain->rt->model->types.pool,
                             arena_format(plain->rt->model->arena, "%s'", pick->name));
  }
}

Step step_describe(Plain *plain, const Entry *action, const Value *state) {
  const Model *model = plain->rt->model;
  Step step = {.is_initial = !plain->state, .label = action->name, .span = action->span};
  if (state) step.state = arena_copy(model->arena, state, model->variables.count, sizeof *state);
  Words trail = {0};
  plain_trail(plain, &trail);
  step.trail = (Words){arena_copy(model->arena, trail.items, trail.count, sizeof *trail.items),
                       trail.count, trail.count};
  VEC_FREE(plain->rt->cx, trail);
  uint32_t naming = step_naming_choice(plain);
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];

    if (choice->expr->op == OP_PICK) add_pick(plain, &step.picks, choice);
    if (choice->expr->op == OP_ANY) step.taken = NULL;
    if (!is_action(choice)) continue;
    if (!step.taken) step.taken = choice->expr->definition->name;
    ActionCall call = {choice->expr->definition, {0}, choice->expr};
    add_values(plain, &call.args, choice, choice->expr->count - (choice->expr->op == OP_APPLY));
    ARENA_PUSH(model->arena, step.calls, call);
    if (i != naming) continue;
    step.label = call.definition->name;
    step.span = call.definition->span;
    step.args = call.args;
  }
  return step;
}

void step_print_call(const Values *values, Text *out, const Step *step) {
  text_add(out, step->label);
  for (uint32_t i = 0; i < step->args.count; i++)
    text_format(out, "%s%s", i == 0 ? "(" : ", ",
                value_brief(values, step->args.items[i].value).text);
  if (step->args.count > 0) text_char(out, ')');
}

bool state_is_within_bound(Plain *plain, const Value *state) {
  const Function *holds = plain->rt->model->bound.holds;
  return !holds || plain_value(plain, holds, state) == VALUE_TRUE;
}

// Looks for the choices by which an action leads from one given state to another.
#include "trace/replay.h"

#include "base/edition.h"
#include "value/integer.h"
#include "value/set.h"

#include <string.h>

enum { MOST_DIFFERENCES = 64 }; // integers whose pairwise differences are guessed

typedef struct {
  Plain *plain;
  const Entry *action;
  const Value *before, *after;
  const StepHint *hint;
  Step *step;
  bool found, guessed;
} Replay;

static bool values_fit(NamedValues named, const StepHint *hint) {
  for (uint32_t i = 0; i < named.count; i++) {
    Value hinted = hint->value(hint->data, named.items[i].name, named.items[i].type);
    if (hinted != NO_VALUE && hinted != named.items[i].value && !is_lazy(named.items[i].value))
      return false;
  }
  return true;
}

bool step_fits_hint(const Step *step, const StepHint *hint) {
  if (!hint) return true;
  if (hint->label && strcmp(hint->label, step->label) != 0) return false;
  return values_fit(step->args, hint) && values_fit(step->picks, hint);
}

static bool on_successor(void *data, const Value *state) {
  Replay *replay = data;
  const Model *model = replay->plain->rt->model;
  for (uint32_t i = 0; i < model->variables.count && model->effect; i++) {
    if (replay->after[i] && replay->after[i] != state[i]) return false;
  }
  Step step = step_describe(replay->plain, replay->action, state);
  bool fits = step_fits_hint(&step, replay->hint);
  if (fits || !replay->found) *replay->step = step;
  replay->found = true;
  return fits;
}

// Pushes every part of `value` that has the wanted type.
static void push_parts(Values *values, Value value, const Type *type, const Type *wanted) {
  if (type->plain == wanted->plain) value_push(values, value);
  if (type->kind < TYPE_SET || is_lazy(value)) return;
  const Object *object = object_of(values, value);
  for (uint32_t i = 0; i < object->count; i++) {
    uint32_t part =
        type->kind == TYPE_TUPLE || type->kind == TYPE_RECORD ? i : type->kind == TYPE_MAP;
    if (type->kind == TYPE_SUM) part = type_find(type, string_of(values, object->shape));
    if (type->kind == TYPE_MAP)
      push_parts(values, object_of(values, object->shape)->items[i], type_part(type, 0), wanted);
    push_parts(values, object->items[i], type_part(type, part), wanted);
  }
}

// Likewise in an untyped model, where any part will do unless an integer is wanted.
static void push_untyped_parts(Values *values, Value value, const Type *wanted) {
  full_edition_only();
  if (is_lazy(value)) return;
  Kind kind = kind_of(values, value);
  if (wanted->kind != TYPE_INT || kind == KIND_INT) value_push(values, value);
  if (kind != KIND_SET && !kind_is_function(kind)) return;
  const Object *object = object_of(values, value);
  if (kind == KIND_MAP) push_untyped_parts(values, object->shape, wanted);
  for (uint32_t i = 0; i < object->count; i++) push_untyped_parts(values, object->items[i], wanted);
}

void replay_push_guesses(Plain *plain, const Value *before, const Value *after,
                         const Local *picked) {
  Values *values = plain->values;
  const Model *model = plain->rt->model;
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    Value sides[] = {after[i], before ? before[i] : NO_VALUE};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
      if (!sides[side]) continue;
      if (model->is_untyped) {
        push_untyped_parts(values, sides[side], picked->type);
      } else {
        push_parts(values, sides[side], model->variables.items[i].type, picked->type);
      }
    }
  }
  if (picked->type->kind != TYPE_INT) return;
  value_push_all(values, (Value[]){ZERO, ONE}, 2);
  const Object *seen = object_of(values, set_pop(values, base));
  value_push_all(values, seen->items, seen->count);
  uint32_t count = MIN((uint32_t)seen->count, MOST_DIFFERENCES);
  for (uint32_t i = 0; i < count * count; i++) {
    value_push(values, integer_subtract(values, seen->items[i / count], seen->items[i % count]));
  }
}

static void on_guess(void *data, const Local *picked) {
  Replay *replay = data;
  replay->guessed = true;
  Value hinted =
      replay->hint ? replay->hint->value(replay->hint->data, picked->name, picked->type) : NO_VALUE;
  if (hinted != NO_VALUE) {
    value_push(replay->plain->values, hinted);
  } else {
    replay_push_guesses(replay->plain, replay->before, replay->after, picked);
  }
}

static void run_replay(void *data) {
  Replay *replay = data;
  ActionHooks hooks = {
      .data = replay, .successor = on_successor, .guess = on_guess, .target = replay->after};
  // A way that is abandoned early would not have its effects.
  if (replay->plain->rt->model->effect) hooks.target = NULL;
  plain_successors(replay->plain, replay->action, replay->before, &hooks);
}

ReplayOutcome replay_step(Plain *plain, const Value *before, const Value *after,
                          const StepHint *hint, Step *step) {
  const Model *model = plain->rt->model;
  Replay replay = {plain, before ? &model->step : &model->init, before, after, hint, step, false,
                   false};
  // A fault met while looking for a better fit to the hint does not undo the match.
  if (!plain_try(plain, run_replay, &replay) &&
      !(replay.found && fault_is_repeatable(plain->rt->cx->fault.kind))) {
    context_reraise(plain->rt->cx);
  }
  if (replay.found) return REPLAY_VALID;
  return replay.guessed ? REPLAY_UNKNOWN : REPLAY_INVALID;
}

static bool stop_at_first(void *data, const Value *state) {
  (void)state;
  *(bool *)data = false;
  return true;
}

bool state_is_deadlocked(Plain *plain, const Value *state) {
  bool deadlocked = true;
  plain_successors(plain, &plain->rt->model->step, state,
                   &(ActionHooks){.data = &deadlocked, .successor = stop_at_first});
  return deadlocked;
}

bool state_shows(Plain *plain, const Property *property, const Value *state) {
  if (property->kind == PROPERTY_DEADLOCK) return state_is_deadlocked(plain, state);
  return plain_value(plain, property->entry->function, state) ==
         bool_value(property->kind == PROPERTY_OBSERVATION);
}

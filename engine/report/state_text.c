// States as text, with each value as the spec wrote it.
#include "report/state_text.h"

enum { LONGEST_PART = 400 };

Literals literals_new(const Model *model) {
  return NEW_ARRAY(model->arena, const char *, model->variables.count);
}

void literals_follow(const Model *model, Literals literals, Trace trace, uint32_t index) {
  const Step *step = &trace.items[index];
  for (uint32_t v = 0; v < model->variables.count && model->literals.count > 0; v++) {
    if (index == 0 || step[-1].state[v] != step->state[v]) literals[v] = NULL;
    for (uint32_t i = 0; i < step->calls.count; i++) {
      const char *written =
          table_get(&model->literals, step->calls.items[i].definition, &model->variables.items[v]);
      if (written) literals[v] = *written ? written : NULL;
    }
  }
}

void state_print_value(const Values *values, Text *out, Value value, const char *literal,
                       size_t limit) {
  if (literal) {
    text_add(out, literal);
  } else {
    value_print(values, out, value, STYLE_STATE, limit);
  }
}

NamedValues step_shown(const Runtime *rt, const Step *step) {
  const Model *model = rt->model;
  NamedValues shown = {0};
  const Object *alias = step->alias ? object_of(&rt->values, step->alias) : NULL;
  for (uint32_t i = 0; alias && i < alias->count; i++) {
    const char *name = string_of(&rt->values, object_of(&rt->values, alias->shape)->items[i]);
    ARENA_PUSH(model->arena, shown, (NamedValue){name, NULL, alias->items[i]});
  }
  for (uint32_t v = 0; !alias && v < model->variables.count; v++) {
    const Variable *variable = &model->variables.items[v];
    if (!variable->is_hidden)
      ARENA_PUSH(model->arena, shown,
                 (NamedValue){variable->short_name, variable->type, step->state[v]});
  }
  return shown;
}

Strings state_parts(const Runtime *rt, const Step *step, Literals literals) {
  const Model *model = rt->model;
  NamedValues shown = step_shown(rt, step);
  Strings parts = {0};
  Text text = {.cx = rt->cx};
  for (uint32_t v = 0; v < shown.count; v++) {
    text_format(&text, "%s=", shown.items[v].name);
    state_print_value(&rt->values, &text, shown.items[v].value,
                      literals && !step->alias ? literals[v] : NULL, LONGEST_PART);
    text_shorten(&text, LONGEST_PART);
    ARENA_PUSH(model->arena, parts, text_keep(&text, model->arena));
  }
  return parts;
}

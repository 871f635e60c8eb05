#include "report/state_text.h"

#include "front/json/json_values.h"
#include "value/value_text.h"

enum { LONGEST_PART = 400 };

Strings state_parts(const Runtime *rt, const Value *state, const Json *const *literals) {
  const Model *model = rt->model;
  Strings parts = {0};
  Text text = {.cx = rt->cx};
  for (uint32_t v = 0; v < model->variables.count; v++) {
    text_format(&text, "%s=", model->variables.items[v].short_name);
    if (model->json) {
      json_field_print(rt, &text, state, v, literals);
    } else {
      value_print(&rt->values, &text, state[v], LONGEST_PART);
    }
    text_shorten(&text, LONGEST_PART);
    ARENA_PUSH(model->arena, parts, text_keep(&text, model->arena));
  }
  return parts;
}

void state_follow(const Runtime *rt, const Json **literals, Trace trace, uint32_t index) {
  if (!rt->model->json) return;
  json_follow_step(rt->model, literals, index > 0 ? trace.items[index - 1].state : NULL,
                   &trace.items[index]);
}

// Traces as text: each step lists the parts of the state that it changed.
#include "report/terminal.h"

#include "front/json/json_values.h"
#include "value/set.h"
#include "value/value_text.h"

#include <string.h>

enum { INDENT = 8 };

typedef struct {
  const Terminal *terminal;
  Values *values;
  Text path;
} Differ;

static void show_value(const Terminal *terminal, Ink ink, Value value) {
  if (ink != INK_PLAIN) terminal_ink(terminal, ink);
  if (value_is_vast(terminal->plain->values, value)) {
    text_add(terminal->out, value_brief(terminal->plain->values, value).text);
  } else {
    value_print(terminal->plain->values, terminal->out, value, SIZE_MAX);
  }
  if (ink != INK_PLAIN) terminal_ink(terminal, INK_PLAIN);
}

// Either value may be NO_VALUE, for a member or a key that comes or goes.
static void show_change(const Differ *differ, Value before, Value after) {
  Text *out = differ->terminal->out;
  text_repeat(out, ' ', INDENT);
  text_format(out, "%s: ", text_string(&differ->path));
  if (!before || !after) text_add(out, after ? "+ " : "- ");
  if (before) show_value(differ->terminal, INK_FAINT, before);
  if (before && after) text_add(out, " -> ");
  if (after) show_value(differ->terminal, INK_BLUE, after);
  text_char(out, '\n');
}

static void show_difference(Differ *differ, Value before, Value after);

static void show_part(Differ *differ, Kind kind, Value key, Value before, Value after) {
  uint32_t length = differ->path.bytes.count;
  path_print_key(differ->values, &differ->path, kind, key);
  show_difference(differ, before, after);
  differ->path.bytes.count = length;
  differ->path.bytes.items[length] = '\0';
}

static Value item_at(const Values *values, const Object *object, Value key) {
  uint32_t index = set_find(values, object_of(values, object->shape), key);
  return index == NOT_FOUND ? NO_VALUE : object->items[index];
}

static void show_members(Differ *differ, Value before, Value after) {
  const Object *gone = object_of(differ->values, set_exclude(differ->values, before, after));
  const Object *added = object_of(differ->values, set_exclude(differ->values, after, before));
  for (uint32_t i = 0; i < gone->count; i++) show_change(differ, gone->items[i], NO_VALUE);
  for (uint32_t i = 0; i < added->count; i++) show_change(differ, NO_VALUE, added->items[i]);
}

static void show_difference(Differ *differ, Value before, Value after) {
  Values *values = differ->values;
  if (before == after) return;
  Kind kind = before && after && !is_lazy(after) ? kind_of(values, before) : KIND_BOOL;
  const Object *old = kind >= KIND_TUPLE ? object_of(values, before) : NULL;
  const Object *now = kind >= KIND_TUPLE ? object_of(values, after) : NULL;
  if (kind == KIND_SET) {
    show_members(differ, before, after);
  } else if (kind == KIND_RECORD || kind == KIND_MAP) {
    const Object *keys = object_of(values, set_union(values, old->shape, now->shape));
    for (uint32_t i = 0; i < keys->count; i++) {
      show_part(differ, kind, keys->items[i], item_at(values, old, keys->items[i]),
                item_at(values, now, keys->items[i]));
    }
  } else if ((kind == KIND_TUPLE || kind == KIND_LIST) && old->count == now->count) {
    for (uint32_t i = 0; i < old->count; i++)
      show_part(differ, kind, small_value(i), old->items[i], now->items[i]);
  } else {
    show_change(differ, before, after);
  }
}

static void show_variable_change(Differ *differ, Value before, Value after) {
  if (after == NO_VALUE || after == before) return;
  if (value_is_vast(differ->values, after)) {
    show_change(differ, before, after);
  } else {
    show_difference(differ, before, after);
  }
}

static void show_field(const Terminal *terminal, Ink ink, const Value *state, uint32_t variable,
                       const Json *const *literals) {
  if (ink != INK_PLAIN) terminal_ink(terminal, ink);
  json_field_print(terminal->plain->rt, terminal->out, state, variable, literals);
  if (ink != INK_PLAIN) terminal_ink(terminal, INK_PLAIN);
}

// `literals` is NULL for a Quint spec.
static void show_state(const Terminal *terminal, const Value *state, const Json *const *literals) {
  const Model *model = terminal->plain->rt->model;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (state[i] == NO_VALUE) continue; // in a test
    text_repeat(terminal->out, ' ', INDENT);
    text_format(terminal->out, "%s = ", model->variables.items[i].short_name);
    if (literals) {
      show_field(terminal, INK_PLAIN, state, i, literals);
    } else {
      show_value(terminal, INK_PLAIN, state[i]);
    }
    text_char(terminal->out, '\n');
  }
}

static bool is_passed_on(NamedValue pick, NamedValues args) {
  for (uint32_t i = 0; i < args.count; i++) {
    if (args.items[i].value == pick.value && strcmp(args.items[i].name, pick.name) == 0)
      return true;
  }
  return false;
}

void terminal_label(const Terminal *terminal, const Step *step) {
  Text *out = terminal->out;
  terminal_say(terminal, INK_BOLD, step->label);
  for (uint32_t i = 0; i < step->args.count; i++) {
    text_format(out, "%s%s = %s", i == 0 ? "(" : ", ", step->args.items[i].name,
                value_brief(terminal->plain->values, step->args.items[i].value).text);
  }
  if (step->args.count > 0) text_char(out, ')');
  const char *separator = "  picks ";
  for (uint32_t i = 0; i < step->picks.count; i++) {
    NamedValue pick = step->picks.items[i];
    if (is_passed_on(pick, step->args)) continue;
    text_format(out, "%s%s = %s", separator, pick.name,
                value_brief(terminal->plain->values, pick.value).text);
    separator = ", ";
  }
}

static void show_field_changes(const Terminal *terminal, const Value *before, const Step *step,
                               const Json **literals, const Json **earlier) {
  const Model *model = terminal->plain->rt->model;
  for (uint32_t v = 0; v < model->variables.count; v++) earlier[v] = literals[v];
  json_follow_step(model, literals, before, step);
  for (uint32_t v = 0; v < model->variables.count && before; v++) {
    if (before[v] == step->state[v]) continue;
    text_format(terminal->out, "%*s%s: ", INDENT, "", model->variables.items[v].short_name);
    show_field(terminal, INK_FAINT, before, v, earlier);
    text_add(terminal->out, " -> ");
    show_field(terminal, INK_BLUE, step->state, v, literals);
    text_char(terminal->out, '\n');
  }
}

void terminal_trace(const Terminal *terminal, Trace trace) {
  const Model *model = terminal->plain->rt->model;
  uint32_t count = model->variables.count;
  Differ differ = {terminal, terminal->plain->values, {.cx = terminal->out->cx}};
  const Json **literals =
      model->json ? NEW_ARRAY(model->arena, const Json *, 2 * (size_t)count) : NULL;
  for (uint32_t i = 0; i < trace.count; i++) {
    const Step *step = &trace.items[i];
    const Value *before = i > 0 ? step[-1].state : NULL;
    text_format(terminal->out, "%4u  ", (unsigned)i);
    terminal_label(terminal, step);
    text_char(terminal->out, '\n');
    if (literals) show_field_changes(terminal, before, step, literals, literals + count);
    if (!before) show_state(terminal, step->state, literals);
    for (uint32_t v = 0; v < count && before && !literals; v++) {
      text_clear(&differ.path);
      text_add(&differ.path, model->variables.items[v].short_name);
      show_variable_change(&differ, before[v], step->state[v]);
    }
  }
  if (trace.count > 1) {
    text_add(terminal->out, "      which leaves\n");
    show_state(terminal, trace.items[trace.count - 1].state, literals);
  }
  text_char(terminal->out, '\n');
  text_free(&differ.path);
}

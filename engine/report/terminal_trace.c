// Traces as text: each step lists the parts of the state that it changed.
#include "report/terminal.h"

#include "report/state_text.h"
#include "value/set.h"

#include <string.h>

enum { INDENT = 8 };

typedef struct {
  const Terminal *terminal;
  Values *values;
  Text path;
  const char *literal_before, *literal_after; // of the variable at hand
} Differ;

static void show_value(const Terminal *terminal, Ink ink, Value value, const char *literal) {
  if (ink != INK_PLAIN) terminal_ink(terminal, ink);
  if (value_is_vast(terminal->plain->values, value)) {
    text_add(terminal->out, value_brief(terminal->plain->values, value).text);
  } else {
    state_print_value(terminal->plain->values, terminal->out, value, literal, SIZE_MAX);
  }
  if (ink != INK_PLAIN) terminal_ink(terminal, INK_PLAIN);
}

// Either value may be NO_VALUE, for a member or a key that comes or goes.
static void show_change(const Differ *differ, Value before, Value after) {
  Text *out = differ->terminal->out;
  text_repeat(out, ' ', INDENT);
  text_format(out, "%s: ", text_string(&differ->path));
  if (!before || !after) text_add(out, after ? "+ " : "- ");
  if (before) show_value(differ->terminal, INK_FAINT, before, differ->literal_before);
  if (before && after) text_add(out, " -> ");
  if (after) show_value(differ->terminal, INK_BLUE, after, differ->literal_after);
  text_char(out, '\n');
}

static void show_difference(Differ *differ, Value before, Value after);

static void show_part(Differ *differ, Kind kind, Value key, Value before, Value after) {
  uint32_t length = differ->path.bytes.count;
  differ->values->notation->print_key(differ->values, &differ->path, kind, key);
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
  if (kind != KIND_BOOL && kind_of(values, after) != kind) kind = KIND_BOOL;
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

static bool is_ending_of(const char *ending, const char *whole) {
  size_t length = strlen(ending);
  const char *at = whole + strlen(whole) - MIN(length, strlen(whole));
  return strcmp(at, ending) == 0 && (at == whole || at[-1] == ':');
}

// A trace shows a variable by the shortest ending of its name, so either may end the other.
bool terminal_hides(const Terminal *terminal, const char *name) {
  for (uint32_t i = 0; i < terminal->hidden.count; i++) {
    const char *hidden = terminal->hidden.items[i];
    if (is_ending_of(hidden, name) || is_ending_of(name, hidden)) return true;
  }
  return false;
}

// `literals` may be NULL.
static void show_state(const Terminal *terminal, NamedValues shown, Literals literals) {
  for (uint32_t i = 0; i < shown.count; i++) {
    if (shown.items[i].value == NO_VALUE) continue; // in a test
    if (terminal_hides(terminal, shown.items[i].name)) continue;
    text_repeat(terminal->out, ' ', INDENT);
    terminal_say(terminal, INK_PLAIN, shown.items[i].name);
    text_add(terminal->out, " = ");
    show_value(terminal, INK_PLAIN, shown.items[i].value, literals ? literals[i] : NULL);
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
    text_add(out, i == 0 ? "(" : ", ");
    // In an untyped model a step reads as a call that can be pasted into the spec.
    if (!terminal->plain->rt->model->is_untyped)
      text_format(out, "%s = ", step->args.items[i].name);
    text_add(out, value_brief(terminal->plain->values, step->args.items[i].value).text);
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

static bool have_same_names(const Values *values, const Step *a, const Step *b) {
  if (!a->alias || !b->alias) return a->alias == b->alias;
  return object_of(values, a->alias)->shape == object_of(values, b->alias)->shape;
}

void terminal_trace(const Terminal *terminal, Trace trace) {
  terminal_trace_from(terminal, trace, 0);
}

void terminal_trace_from(const Terminal *terminal, Trace trace, uint32_t first) {
  const Runtime *rt = terminal->plain->rt;
  const Model *model = rt->model;
  Differ differ = {terminal, terminal->plain->values, .path = {.cx = terminal->out->cx}};
  Literals literals = literals_new(model);
  Literals earlier = literals_new(model);
  NamedValues shown = {0};
  for (uint32_t i = 0; i < first; i++) literals_follow(model, literals, trace, i);
  for (uint32_t i = first; i < trace.count; i++) {
    const Step *step = &trace.items[i];
    NamedValues before = shown;
    shown = step_shown(rt, step);
    text_format(terminal->out, "%4u  ", (unsigned)i);
    terminal_label(terminal, step);
    text_char(terminal->out, '\n');
    for (uint32_t v = 0; v < model->variables.count; v++) earlier[v] = literals[v];
    literals_follow(model, literals, trace, i);
    bool is_whole = i == first || !have_same_names(&rt->values, step - 1, step);
    if (is_whole) show_state(terminal, shown, step->alias ? NULL : literals);
    for (uint32_t v = 0; v < shown.count && !is_whole; v++) {
      if (terminal_hides(terminal, shown.items[v].name)) continue;
      differ.literal_before = step->alias ? NULL : earlier[v];
      differ.literal_after = step->alias ? NULL : literals[v];
      text_clear(&differ.path);
      text_visible(&differ.path, shown.items[v].name, strlen(shown.items[v].name));
      show_variable_change(&differ, before.items[v].value, shown.items[v].value);
    }
  }
  if (trace.count > 1) {
    text_add(terminal->out, "      which leaves\n");
    show_state(terminal, shown, trace.items[trace.count - 1].alias ? NULL : literals);
  }
  text_char(terminal->out, '\n');
  text_free(&differ.path);
}

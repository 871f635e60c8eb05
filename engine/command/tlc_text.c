// Messages, places, states and traces, laid out as the programs that read TLC's output expect.
#include "command/tlc.h"

#include "report/state_text.h"

#include <string.h>

enum { MESSAGE_STATE = 2217, MESSAGE_STUTTERING = 2218, MESSAGE_BACK_TO_STATE = 2122 };

void tlc_say(Job *job, int number, TlcSeverity severity, const char *format, ...) {
  static const char *const PREFIXES[] = {[TLC_NOTICE] = "",
                                         [TLC_ERROR] = "Error: ",
                                         [TLC_WARNING] = "Warning: ",
                                         [TLC_STATE] = "State "};
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(&job->arena, format, arguments);
  va_end(arguments);
  Text *out = &job->out;
  if (job->tlc->is_for_tool) {
    text_format(out, "@!@!@STARTMSG %d:%d @!@!@\n", number, (int)severity);
  } else {
    text_add(out, PREFIXES[severity]);
  }
  for (const char *line = message;; line++) {
    size_t length = strcspn(line, "\n");
    text_visible(out, line, length);
    text_char(out, '\n');
    line += length;
    if (!*line) break;
  }
  if (job->tlc->is_for_tool) text_format(out, "@!@!@ENDMSG %d @!@!@\n", number);
}

const char *tlc_module_at(Job *job, Span span) {
  const char *path = sources_position(&job->sources, span.start).source->path;
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  name += *name == '<';
  return arena_string(&job->arena, name, strcspn(name, ".>"));
}

const char *tlc_place(Job *job, Span span) {
  if (!span.start) return "Unknown location";
  span = sources_origin(&job->sources, span);
  Position first = sources_position(&job->sources, span.start);
  Position end = sources_position(&job->sources, span.end);
  return arena_format(&job->arena, "line %u, col %u to line %u, col %u of module %s",
                      (unsigned)first.line, (unsigned)first.column, (unsigned)end.line,
                      (unsigned)end.column - 1, tlc_module_at(job, span));
}

static bool has_same(NamedValues values, uint32_t index, NamedValue wanted) {
  return index < values.count && values.items[index].value == wanted.value &&
         strcmp(values.items[index].name, wanted.name) == 0;
}

const char *tlc_state(Job *job, const Step *step, const Step *before) {
  const Runtime *rt = job->check.plain->rt;
  NamedValues shown = step_shown(rt, step);
  NamedValues earlier = before ? step_shown(rt, before) : (NamedValues){0};
  Text text = {.cx = &job->cx};
  for (uint32_t i = 0; i < shown.count; i++) {
    if (has_same(earlier, i, shown.items[i])) continue;
    text_format(&text, "%s%s = ", shown.count > 1 ? "/\\ " : "", shown.items[i].name);
    value_print(&rt->values, &text, shown.items[i].value, STYLE_STATE, SIZE_MAX);
    text_char(&text, '\n');
  }
  return text_keep(&text, &job->arena);
}

static const char *action_of(Job *job, const Step *step) {
  if (step->is_initial) return "<Initial predicate>";
  Text text = {.cx = &job->cx};
  text_char(&text, '<');
  step_print_call(job->check.plain->values, &text, step);
  text_format(&text, " %s>", tlc_place(job, step->span));
  return text_keep(&text, &job->arena);
}

void tlc_say_trace(Job *job, Trace trace) {
  for (uint32_t i = 0; i < trace.count; i++) {
    const Step *step = &trace.items[i];
    tlc_say(job, MESSAGE_STATE, TLC_STATE, "%u: %s\n%s", (unsigned)i + 1, action_of(job, step),
            tlc_state(job, step, i > 0 && job->tlc->shows_differences ? step - 1 : NULL));
  }
}

void tlc_say_lasso(Job *job, const Property *property) {
  tlc_say_trace(job, property->trace);
  unsigned target = (unsigned)property->loop + 1;
  if (!property->closing_step) {
    tlc_say(job, MESSAGE_STUTTERING, TLC_STATE, "%u: Stuttering",
            (unsigned)property->trace.count + 1);
  } else if (job->tlc->is_for_tool) {
    tlc_say(job, MESSAGE_BACK_TO_STATE, TLC_STATE, "%u: Back to state: %s\n", target,
            action_of(job, property->closing_step));
  } else {
    tlc_say(job, MESSAGE_BACK_TO_STATE, TLC_NOTICE, "Back to state %u: %s\n", target,
            action_of(job, property->closing_step));
  }
}

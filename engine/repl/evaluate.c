// Evaluates an input in the current state. An action that is enabled leads to the next state.
#include "repl/session.h"

#include "check/languages.h"
#include "eval/outside.h"
#include "eval/written_order.h"
#include "trace/warnings.h"
#include "value/notation.h"
#include "value/set.h"

#include <string.h>

enum { SHOWS_CHANGES = 2 }; // the least verbosity that does

// A later declaration may have the name of a variable, but not its place.
static bool is_same_variable(const Variable *a, const Variable *b) {
  return strcmp(a->name, b->name) == 0 && (a->is_hidden || spans_equal(a->span, b->span));
}

// Without the order in which its sets were written, which only some evaluators can take.
static Value bare(Plain *plain, Value value) {
  WrittenOrder order = {.rt = plain->rt, .values = plain->values};
  bool may_have_order = value != NO_VALUE && plain->rt->model->order == ORDER_WRITTEN;
  if (may_have_order) value = written_order_bare(&order, value);
  word_table_free(plain->rt->cx, &order.bare);
  return value;
}

// The current state as one of the turn's model, or NULL if there is none.
static const Value *import_state(Turn *turn) {
  const Turn *holder = turn->session->holder;
  if (!holder) return NULL;
  const Model *model = check_model(&turn->check);
  const Model *earlier = check_model(&holder->check);
  Value *state = NEW_ARRAY(&turn->arena, Value, model->variables.count);
  for (uint32_t i = 0; i < model->variables.count; i++) {
    // Most keep their index.
    for (uint32_t tried = 0; tried < earlier->variables.count; tried++) {
      uint32_t j = (i + tried) % earlier->variables.count;
      if (!is_same_variable(&model->variables.items[i], &earlier->variables.items[j])) continue;
      state[i] =
          value_import(turn->check.plain->values, holder->check.plain->values, holder->state[j]);
      if (!turn->check.plain->written) state[i] = bare(turn->check.plain, state[i]);
      break;
    }
  }
  return state;
}

static void print_value(const Turn *turn, Text *out, Value value, size_t indent) {
  const Values *values = turn->check.plain->values;
  if (turn->prompt) {
    turn->prompt->print(values, out, value, indent);
  } else {
    value_print(values, out, value, STYLE_PLAIN, SIZE_MAX);
  }
}

// As `x: 1 => 2`. With an indent, a long value takes lines of its own.
static void print_variable(const Turn *turn, Text *out, uint32_t index, Value before, Value after,
                           size_t indent) {
  const char *name = check_model(&turn->check)->variables.items[index].name;
  text_visible(out, name, strlen(name));
  text_char(out, ':');
  const Value shown[] = {before == after ? NO_VALUE : before, after};
  for (size_t i = 0; i < COUNT_OF(shown); i++) {
    if (shown[i] == NO_VALUE) continue;
    Text part = {.cx = turn->check.plain->rt->cx};
    print_value(turn, &part, shown[i], indent + 2);
    bool is_long = strchr(text_string(&part), '\n');
    text_format(out, "%s%*s%s%s", is_long ? "\n" : " ", is_long ? (int)indent + 2 : 0, "",
                text_string(&part), i == 0 ? " =>" : "");
    text_free(&part);
  }
}

// A variable that `after` lacks is shown as it was.
static void print_variables(const Turn *turn, Text *out, const Value *before, const Value *after,
                            size_t indent) {
  const Model *model = check_model(&turn->check);
  const char *separator = "{";
  for (uint32_t i = 0; i < model->variables.count; i++) {
    Value old = before ? bare(turn->check.plain, before[i]) : NO_VALUE;
    Value value = after[i] == NO_VALUE ? old : bare(turn->check.plain, after[i]);
    if (value == NO_VALUE || model->variables.items[i].is_hidden) continue;
    text_format(out, "%s%s", separator, indent ? "\n  " : " ");
    print_variable(turn, out, i, old, value, indent);
    separator = ",";
  }
  text_add(out, *separator == '{' ? "{}\n" : indent ? "\n}\n" : " }\n");
}

static void print_state(Turn *turn, const Value *before, const Value *after) {
  enum { WIDTH = 80, INDENT = 2 };
  Text text = {.cx = &turn->cx};
  print_variables(turn, &text, before, after, 0);
  if (utf8_length(text.bytes.items, text.bytes.count) > WIDTH + 1) {
    text_clear(&text);
    print_variables(turn, &text, before, after, INDENT);
  }
  text_add(turn->session->setting->out, text_string(&text));
  text_free(&text);
}

static void warn_of_unassigned(Turn *turn) {
  const Model *model = check_model(&turn->check);
  Text names = {.cx = &turn->cx};
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (turn->state[i] != NO_VALUE) continue;
    text_add(&names, names.bytes.count ? ", " : "[warning] some variables are undefined: ");
    text_add(&names, model->variables.items[i].name);
  }
  if (names.bytes.count == 0) return;
  Terminal terminal = turn_terminal(turn);
  terminal_say(&terminal, INK_AMBER, text_string(&names));
  text_char(terminal.out, '\n');
}

static void print_answer(Turn *turn, Value value) {
  enum { MOST_LISTED = 1 << 16 };
  Plain *plain = turn->check.plain;
  const Outside *outside = plain->rt->model->outside;
  Text answer = {.cx = &turn->cx};
  if (outside) text_add(&answer, text_string(&outside->printed));
  if (is_lazy(value) && set_count(plain->values, value) <= MOST_LISTED)
    value = value_settle(plain->values, value);
  print_value(turn, &answer, bare(plain, value), 0);
  text_format(turn->session->setting->out, "%s\n", text_string(&answer));
  text_free(&answer);
}

static void evaluate_value(Turn *turn, const Value *state) {
  Plain *plain = turn->check.plain;
  const Function *function = plain->rt->model->expression.function;
  print_answer(turn, plain_value(plain, function, state));
  plain->debug = NULL;
  if (plain_seeks_order(plain, function->body)) plain_value_in_every_order(plain, function, state);
  // Those of the spec were shown when it was loaded.
  turn->sources.warnings.count = 0;
  if (plain->rt->doubts.order) warn_of_notes(plain->rt);
  Terminal terminal = turn_terminal(turn);
  terminal_diagnostics(&terminal, turn->sources.warnings, false);
}

static bool keep_successor(void *data, const Value *state) {
  Turn *turn = data;
  turn->state =
      arena_copy(&turn->arena, state, check_model(&turn->check)->variables.count, sizeof *state);
  return true;
}

static void take_action(Turn *turn, const Entry *action, const Value *state) {
  Setting *setting = turn->session->setting;
  ActionHooks hooks = {.data = turn,
                       .successor = keep_successor,
                       .random = &setting->random,
                       .allows_unassigned = turn->prompt != NULL};
  plain_successors(turn->check.plain, action, state, &hooks);
  print_answer(turn, bool_value(turn->state != NULL));
  if (!turn->state) return;
  if (setting->verbosity >= SHOWS_CHANGES) print_state(turn, state, turn->state);
  warn_of_unassigned(turn);
}

// In a language with no prompt of its own, the flag whose value an input is taken for.
typedef enum { ROLE_EXPRESSION, ROLE_INIT, ROLE_STEP } Role;

typedef struct {
  const char *text;
  Role role;
  bool *is_declaration, *is_valid;
} Input;

// Returns NULL for a declaration.
static const Entry *compile(Turn *turn, const Input *input) {
  Selection *selection = &turn->request.selection;
  const char **flags[] = {&selection->expression, &selection->init, &selection->step};
  *flags[input->role] = input->text;
  if (input->role != ROLE_EXPRESSION) turn->request.purpose = PURPOSE_MODEL;
  turn_read_session(turn);
  if (turn->prompt && !turn_read_input(turn, input->text)) return NULL;
  if (turn->prompt)
    turn->check.plain = plain_new(runtime_new(turn->prompt->lower(turn->scope, selection)));
  check_compile(&turn->check);
  const Model *model = check_model(&turn->check);
  const Entry *entries[] = {&model->expression, &model->init, &model->step};
  return entries[input->role];
}

static void evaluate(Turn *turn, const void *data) {
  const Input *input = data;
  const Entry *entry = compile(turn, input);
  *input->is_valid = true;
  *input->is_declaration = !entry;
  if (!entry) return;
  turn->failure = "runtime error";
  turn->check.plain->debug = turn->session->setting->out;
  const Value *state = import_state(turn);
  if (input->role != ROLE_EXPRESSION || entry->function->body->flags & EXPR_ASSIGNS) {
    take_action(turn, entry, state);
  } else {
    evaluate_value(turn, state);
  }
}

// Whether an input that failed as an expression may yet be an action.
static bool may_be_action(const Session *session, bool is_valid) {
  const Turn *turn = session->turn;
  if (!turn->check.front || language_prompt(turn->check.front)) return false;
  return !is_valid || turn->cx.fault.problem == PROBLEM_NO_STATE_YET;
}

static TurnOutcome try_roles(Session *session, Input input) {
  TurnOutcome outcome = session_attempt(session, evaluate, &input);
  if (outcome != TURN_FAILED || !may_be_action(session, *input.is_valid)) return outcome;
  for (input.role = session->holder ? ROLE_STEP : ROLE_INIT; input.role <= ROLE_STEP;
       input.role++) {
    *input.is_valid = false;
    outcome = session_attempt(session, evaluate, &input);
    if (outcome != TURN_FAILED || *input.is_valid) return outcome;
  }
  input.role = ROLE_EXPRESSION; // whose errors say the most
  return session_attempt(session, evaluate, &input);
}

TurnOutcome session_evaluate(Session *session, const char *text) {
  bool is_declaration = false;
  bool is_valid = false;
  TurnOutcome outcome = session_report(
      session, try_roles(session, (Input){text, ROLE_EXPRESSION, &is_declaration, &is_valid}));
  if (outcome != TURN_DONE) return outcome;
  text = arena_string(&session->arena, text, strlen(text));
  ARENA_PUSH(&session->arena, session->inputs, text);
  if (is_declaration) {
    ARENA_PUSH(&session->arena, session->declarations, text);
    text_char(session->setting->out, '\n');
  }
  if (session->turn->state) session_keep_state(session);
  return outcome;
}

static void show_state(void *data) {
  Turn *holder = data;
  print_state(holder, NULL, holder->state);
}

TurnOutcome session_show_state(Session *session) {
  Turn *holder = session->holder;
  if (!holder) {
    text_add(session->setting->out, "There is no state yet: take an initial action.\n");
    return TURN_DONE;
  }
  check_lift_limits(&holder->check);
  return context_try(&holder->cx, show_state, holder) ? TURN_DONE : TURN_FAILED;
}

typedef struct {
  const char *path;
  uint32_t index;
} TracePoint;

static void enter_trace(Turn *turn, const void *data) {
  const TracePoint *point = data;
  const Setting *setting = turn->session->setting;
  turn->request.trace_path = point->path;
  turn_read_spec(turn);
  turn->prompt = language_prompt(turn->check.front);
  check_compile(&turn->check);
  turn->failure = "runtime error";
  Replayed replayed = trace_file_replay(turn->check.plain, turn->check.trace_source);
  Trace trace = replayed.trace;
  if (replayed.outcome != REPLAY_VALID && point->index >= trace.count) {
    report_error(&turn->sources, "TRACE", NO_SPAN, "state %u of the trace does not replay: %s",
                 (unsigned)trace.count, replayed.reason)
        ->hint = "start the REPL with the --init, --step and --const that made the trace";
    report_stop(&turn->sources);
  }
  uint32_t index = point->index == NO_LIMIT ? trace.count - 1 : point->index;
  if (index >= trace.count)
    usage_refuse(&turn->sources, "the first is state 0", "the trace has only %u states",
                 (unsigned)trace.count);
  turn->state = trace.items[index].state;
  if (setting->verbosity > 0)
    text_format(setting->out, "In state %u of the trace, whose last is state %u.\n",
                (unsigned)index, (unsigned)trace.count - 1);
  if (setting->verbosity >= SHOWS_CHANGES) print_state(turn, NULL, turn->state);
}

TurnOutcome session_enter_trace(Session *session, const char *path, uint32_t index) {
  TurnOutcome outcome =
      session_report(session, session_attempt(session, enter_trace, &(TracePoint){path, index}));
  if (outcome != TURN_DONE) return outcome;
  ARENA_PUSH(&session->arena, session->inputs,
             index == NO_LIMIT ? arena_format(&session->arena, "%s\"%s\"", TRACE_COMMAND, path)
                               : arena_format(&session->arena, "%s\"%s\" %u", TRACE_COMMAND, path,
                                              (unsigned)index));
  // The inputs must see the variables that the trace has set.
  const char *main = check_model(&session->turn->check)->name;
  if (!session->main && session->turn->prompt && session->declarations.count == 0)
    session->main = arena_string(&session->arena, main, strlen(main));
  session_keep_state(session);
  return outcome;
}

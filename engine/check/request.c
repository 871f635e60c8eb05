// Reads a check's settings from text, and works out what they come to together.
#include "check/request.h"

#include "base/edition.h"
#include "check/languages.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
  SETTING_SWITCH,
  SETTING_TEXT,
  SETTING_PROPERTY, // may be given only once, since a second would drop the first unchecked
  SETTING_LIST,     // repeatable, and each value a list
  SETTING_PATHS,    // repeatable
  SETTING_CONSTANT,
  SETTING_COUNT,  // from 0
  SETTING_STATES, // any integer, with 0 for those below 1
  SETTING_DIGITS, // from 1, of any size
  SETTING_ENGINE,
  SETTING_ORDER,
} SettingKind;

typedef struct {
  const char *flag, *placeholder;
  SettingKind kind;
  size_t field;
} SettingForm;

#define AT(field) offsetof(CheckRequest, field)

static const SettingForm FORMS[] = {
    {"--main", "MODULE", SETTING_TEXT, AT(selection.main)},
    {"--config", "FILE", SETTING_TEXT, AT(selection.config)},
    {"--lib", "DIR", SETTING_PATHS, AT(selection.libraries)},
    {"--init", "ACTION", SETTING_TEXT, AT(selection.init)},
    {"--step", "ACTION", SETTING_TEXT, AT(selection.step)},
    {"--const", "NAME=EXPR", SETTING_CONSTANT, AT(selection.constants)},
    {"--int-bound", "N", SETTING_DIGITS, AT(selection.int_bound)},
    {"--order", "least|greatest|written", SETTING_ORDER, AT(selection.order)},
    {"--invariant", "A,B", SETTING_LIST, AT(selection.invariants)},
    {"--no-invariant", "", SETTING_SWITCH, AT(no_invariant)},
    {"--inductive-invariant", "EXPR", SETTING_PROPERTY, AT(selection.inductive)},
    {"--observation", "A,B", SETTING_LIST, AT(selection.observations)},
    {"--temporal", "A,B", SETTING_LIST, AT(selection.temporal)},
    {"--goal", "EXPR", SETTING_PROPERTY, AT(selection.goal)},
    {"--deadlock", "", SETTING_SWITCH, AT(search.deadlock)},
    {"--no-deadlock", "", SETTING_SWITCH, AT(no_deadlock)},
    {"--symmetry", "SET", SETTING_LIST, AT(selection.symmetry)},
    {"--engine", "auto|explicit|symbolic", SETTING_ENGINE, AT(engine)},
    {"--max-steps", "N", SETTING_COUNT, AT(search.max_steps)},
    {"--max-states", "N", SETTING_STATES, AT(search.max_states)},
    {"--loop", "INDEX", SETTING_COUNT, AT(loop)},
};

void usage_refuse(Sources *sources, const char *hint, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_verror(sources, "USAGE", NO_SPAN, format, arguments)->hint = hint;
  va_end(arguments);
  report_stop(sources);
}

static bool is_digits(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

uint32_t flag_read_count(Sources *sources, const char *flag, const char *text, uint32_t least) {
  unsigned long long count = strtoull(text, NULL, 10);
  if (!is_digits(text) || count < least || count >= UINT32_MAX) {
    usage_refuse(sources, "write digits only, with no separators",
                 "%s takes a whole number from %u to %u, not `%s`", flag, (unsigned)least,
                 (unsigned)UINT32_MAX - 1, text);
  }
  return (uint32_t)count;
}

static const char *read_digits(Sources *sources, const char *flag, const char *text) {
  const char *digits = text + strspn(text, "0");
  if (!is_digits(digits))
    usage_refuse(sources, "write digits only, with no separators",
                 "%s takes a whole number from 1, not `%s`", flag, text);
  return digits;
}

size_t flag_read_choice(Sources *sources, const char *flag, const char *text,
                        const char *const *choices, size_t count) {
  Text listed = {.cx = sources->arena->cx};
  for (size_t i = 0; i < count; i++) {
    if (strcmp(text, choices[i]) == 0) return i;
    text_format(&listed, "%s`%s`", i == 0 ? "" : i + 1 < count ? ", " : " or ", choices[i]);
  }
  usage_refuse(sources, NULL, "%s takes %s, not `%s`", flag, text_string(&listed), text);
}

// The length of the first of these that starts the text, or 0.
static size_t match_any(const char *text, const char *const *signs) {
  for (; *signs; signs++) {
    if (strncmp(text, *signs, strlen(*signs)) == 0) return strlen(*signs);
  }
  return 0;
}

// The first comma that is outside brackets, strings, block comments and the names of a quantifier,
// or the end. A line comment hides no comma, since what follows would be dropped unchecked.
static const char *find_comma(const char *at) {
  static const char *const OPENING[] = {"(", "[", "{", "<<", "⟨", NULL};
  static const char *const CLOSING[] = {")", "]", "}", ">>", "⟩", NULL};
  static const char *const BINDING[] = {"\\A", "\\E", "\\forall", "\\exists", "∀", "∃", NULL};
  for (int open = 0, binders = 0; *at && (*at != ',' || open > 0 || binders > 0);) {
    size_t opening = match_any(at, OPENING);
    size_t closing = match_any(at, CLOSING);
    open += (opening > 0) - (closing > 0);
    if (open == 0) binders += (match_any(at, BINDING) > 0) - (*at == ':' && binders > 0);
    Lexeme lexeme = language_default()->syntax->skip(at);
    if (lexeme.kind == LEXEME_LINE_COMMENT && open <= 0) lexeme.length = strcspn(at, ",\n");
    at += lexeme.is_closed ? lexeme.length : MAX(opening + closing, 1);
  }
  return at;
}

void request_add_list(CheckRequest *request, Sources *sources, const char *flag, const char *text,
                      Strings *into) {
  Selection *selection = &request->selection;
  for (const char *start = text;;) {
    const char *comma = find_comma(start);
    const char *end = comma;
    start += strspn(start, " ");
    while (end > start && end[-1] == ' ') end--;
    if (end <= start)
      usage_refuse(sources, "give a name or an expression", "%s has an empty value", flag);
    ARENA_PUSH(sources->arena, *into, arena_string(sources->arena, start, (size_t)(end - start)));
    if (into == &selection->invariants)
      ARENA_PUSH(sources->arena, selection->invariant_lists, text);
    if (!*comma) return;
    start = comma + 1;
  }
}

CheckRequest request_new(void) {
  CheckRequest request = {.search = {.max_steps = NO_LIMIT, .max_states = NO_LIMIT},
                          .loop = NO_LIMIT};
#define X(name, value) request.tuning.name = (value);
  TUNING_FIELDS(X)
#undef X
  return request;
}

static const SettingForm *form_of(const char *flag) {
  size_t at = 0;
  while (at + 1 < COUNT_OF(FORMS) && strcmp(FORMS[at].flag, flag) != 0) at++;
  assert(strcmp(FORMS[at].flag, flag) == 0);
  return &FORMS[at];
}

const char *request_placeholder(const char *flag) { return form_of(flag)->placeholder; }

bool request_is_repeatable(const char *flag) {
  SettingKind kind = form_of(flag)->kind;
  return kind == SETTING_LIST || kind == SETTING_PATHS || kind == SETTING_CONSTANT;
}

const char *assignment_name(Arena *arena, const char *assignment) {
  const char *name = assignment + strspn(assignment, " ");
  size_t length = strcspn(name, "=");
  while (length > 0 && name[length - 1] == ' ') length--;
  return arena_string(arena, name, length);
}

static void set_value(CheckRequest *request, Sources *sources, const SettingForm *form,
                      const char *value) {
  // In the order of EngineChoice, and of SetOrder.
  static const char *const ENGINES[] = {"auto", "explicit", "symbolic"};
  static const char *const ORDERS[] = {"least", "greatest", "written"};
  const char *flag = form->flag;
  void *field = (char *)request + form->field;
  switch (form->kind) {
  case SETTING_SWITCH: usage_refuse(sources, "give it alone", "%s takes no value", flag);
  case SETTING_TEXT: *(const char **)field = value; break;
  case SETTING_PROPERTY:
    if (*(const char **)field)
      usage_refuse(sources, "join the two with `and`, or check each alone",
                   "%s can be given only once", flag);
    *(const char **)field = value;
    break;
  case SETTING_LIST: request_add_list(request, sources, flag, value, field); break;
  case SETTING_PATHS: ARENA_PUSH(sources->arena, *(Strings *)field, value); break;
  case SETTING_CONSTANT:
    if (!strchr(value, '='))
      usage_refuse(sources, "such as --const N=3", "--const takes NAME=EXPR, not `%s`", value);
    ARENA_PUSH(sources->arena, *(Strings *)field, value);
    break;
  case SETTING_COUNT: *(uint32_t *)field = flag_read_count(sources, flag, value, 0); break;
  case SETTING_STATES:
    *(uint32_t *)field =
        *value == '-' && is_digits(value + 1) ? 0 : flag_read_count(sources, flag, value, 0);
    break;
  case SETTING_DIGITS: *(const char **)field = read_digits(sources, flag, value); break;
  case SETTING_ENGINE:
    *(EngineChoice *)field =
        (EngineChoice)flag_read_choice(sources, flag, value, ENGINES, COUNT_OF(ENGINES));
    break;
  case SETTING_ORDER:
    *(SetOrder *)field =
        (SetOrder)(ORDER_LEAST + flag_read_choice(sources, flag, value, ORDERS,
                                                  COUNT_OF(ORDERS) - !IS_FULL_EDITION));
    break;
  }
}

void request_set(CheckRequest *request, Sources *sources, const char *flag, const char *value) {
  const SettingForm *form = form_of(flag);
  if (value) {
    set_value(request, sources, form, value);
  } else if (form->kind == SETTING_SWITCH) {
    *(bool *)((char *)request + form->field) = true;
  } else {
    usage_refuse(sources, "see `statewalk check --help`", "%s needs a value: %s", flag,
                 form->placeholder);
  }
}

void request_settle(CheckRequest *request, Sources *sources) {
  Selection *selection = &request->selection;
  Purpose purpose = request->purpose;
  if (request->no_invariant && selection->invariants.count > 0)
    usage_refuse(sources, "drop one of the two", "--no-invariant contradicts --invariant");
  if (selection->inductive && request->engine == ENGINE_EXPLICIT)
    usage_refuse(sources, "drop --engine", "--inductive-invariant needs the symbolic engine");
  if (request->no_deadlock && request->search.deadlock)
    usage_refuse(sources, "drop one of the two", "--no-deadlock contradicts --deadlock");
  if (selection->order == ORDER_WRITTEN && purpose != PURPOSE_SIMULATION &&
      purpose != PURPOSE_TESTS && purpose != PURPOSE_EXPRESSION)
    usage_refuse(sources, "it goes with `run`, `test` and `eval`; here, choose least or greatest",
                 "--order written depends on how a set was made, which a state does not keep");
  selection->needs_tests = purpose == PURPOSE_TESTS;
  selection->needs_machine =
      request->trace_path || (purpose != PURPOSE_EXPRESSION && purpose != PURPOSE_TESTS);
  selection->needs_property = purpose == PURPOSE_VERDICT && !request->search.deadlock;
  selection->declared_invariants = !request->no_invariant && selection->invariants.count == 0;
  selection->declared_goal =
      !request->no_goal && (purpose == PURPOSE_VERDICT || purpose == PURPOSE_EXPORT);
  request->search.tuning = request->no_optimise ? NULL : &request->tuning;
}

bool request_forgives(const CheckRequest *request, Stops stops) {
  return request->forgiven && !(stops & ~request->forgiven);
}

// A saved session is a file as Quint's REPL writes it: the spec with the declarations in its main
// module, a first line that names that module, and then each other input inside a comment.
#include "repl/session.h"

#include <string.h>

static const char MAIN_MARK[] = "// @mainModule ", INPUT_START[] = "/*! ", INPUT_END[] = " !*/";

// The next comment that holds an input, or the end of the text.
static const char *find_input(const Syntax *syntax, const char *text, size_t *length) {
  while (*text) {
    Lexeme lexeme = syntax->skip(text);
    *length = lexeme.kind == LEXEME_NONE ? 1 : lexeme.length;
    if (lexeme.kind == LEXEME_BLOCK_COMMENT && *length >= strlen(INPUT_START) + strlen(INPUT_END) &&
        strncmp(text, INPUT_START, strlen(INPUT_START)) == 0 &&
        strncmp(text + *length - strlen(INPUT_END), INPUT_END, strlen(INPUT_END)) == 0)
      return text;
    text += *length;
  }
  *length = 0;
  return text;
}

static bool has_main_mark(const char *text) {
  return strncmp(text, MAIN_MARK, strlen(MAIN_MARK)) == 0;
}

typedef struct {
  Strings *inputs;
} Loading;

static void load(Turn *turn, const void *data) {
  Session *session = turn->session;
  turn_read_session(turn);
  session->syntax = turn->check.front->syntax;
  const char *text = turn->sources.files.items[0]->text;
  if (turn->prompt && !session->main && has_main_mark(text)) {
    const char *name = text + strlen(MAIN_MARK);
    session->main = arena_string(&session->arena, name, strcspn(name, " \n"));
    turn->prompt->open(turn->check.spec, session->main);
  }
  size_t length = 0;
  while (turn->prompt && *(text = find_input(session->syntax, text + length, &length))) {
    ARENA_PUSH(&session->arena, *((const Loading *)data)->inputs,
               arena_string(&session->arena, text + strlen(INPUT_START),
                            length - strlen(INPUT_START) - strlen(INPUT_END)));
  }
  Terminal terminal = turn_terminal(turn);
  if (session->setting->verbosity > 0)
    terminal_diagnostics(&terminal, turn->sources.warnings, false);
}

TurnOutcome session_load(Session *session, Strings *inputs) {
  return session_report(session, session_attempt(session, load, &(Loading){inputs}));
}

// Leaves out the inputs that were saved before, since the session has them too.
static void add_spec_text(Text *out, const Syntax *syntax, const char *text, const char *end) {
  while (text < end) {
    size_t length = 0;
    const char *input = find_input(syntax, text, &length);
    if (input > end) input = end;
    text_bytes(out, text, (size_t)(input - text));
    if (input == end) return;
    text = input + length;
    text += strspn(text, "\n");
  }
}

static void end_line(Text *out) {
  if (out->bytes.items[out->bytes.count - 1] != '\n') text_char(out, '\n');
}

// A block comment inside it would end the one that holds it.
static void add_input(Text *out, const Syntax *syntax, const char *input) {
  text_add(out, INPUT_START);
  while (*input) {
    Lexeme lexeme = syntax->skip(input);
    size_t length = lexeme.kind == LEXEME_NONE ? 1 : lexeme.length;
    bool is_comment = lexeme.kind == LEXEME_BLOCK_COMMENT || lexeme.kind == LEXEME_LINE_COMMENT;
    text_bytes(out, is_comment ? " " : input, is_comment ? 1 : length);
    input += length;
  }
  text_format(out, "%s\n", INPUT_END);
}

static void write_spec(Turn *turn, Text *out, Placement place) {
  const Session *session = turn->session;
  const char *text = session->path ? turn->sources.files.items[0]->text : "";
  const char *end = text + strlen(text);
  const char *gap = place.is_new || !place.is_possible ? end : text + place.offset;
  text_format(out, "%s%s\n", MAIN_MARK, place.module);
  if (has_main_mark(text)) text += strcspn(text, "\n") + 1;
  add_spec_text(out, session->syntax, text, gap);
  if (place.is_new) end_line(out);
  if (place.is_new) text_format(out, "module %s {\n", place.module);
  for (uint32_t i = 0; i < session->declarations.count && place.is_possible; i++) {
    end_line(out);
    text_format(out, "  %s\n", session->declarations.items[i]);
  }
  if (place.is_new) text_char(out, '}');
  add_spec_text(out, session->syntax, gap, end);
  end_line(out);
}

typedef struct {
  Text *out;
} Saving;

static void save(Turn *turn, const void *data) {
  const Session *session = turn->session;
  Text *out = ((const Saving *)data)->out;
  turn_read_session(turn);
  if (!turn->prompt) {
    // These can be given to the REPL as its standard input.
    for (uint32_t i = 0; i < session->inputs.count; i++) {
      const char *input = session->inputs.items[i];
      text_format(out, "%s\n%s", input, strchr(input, '\n') ? "\n" : "");
    }
    return;
  }
  Placement place = turn->prompt->placement(turn->scope);
  write_spec(turn, out, place);
  for (uint32_t i = 0, declared = 0; i < session->inputs.count; i++) {
    const char *input = session->inputs.items[i];
    bool is_placed = place.is_possible && declared < session->declarations.count &&
                     input == session->declarations.items[declared];
    declared += is_placed;
    uint32_t start = out->bytes.count;
    if (!is_placed) add_input(out, session->syntax, input);
    if (!is_placed && strstr(text_string(out) + start, "*/") !=
                          text_string(out) + out->bytes.count - strlen("*/\n"))
      usage_refuse(&turn->sources, "put it in the spec's file",
                   "an input with `*/` in a string cannot be saved");
  }
}

TurnOutcome session_save(Session *session, Text *out) {
  return session_report(session, session_attempt(session, save, &(Saving){out}));
}

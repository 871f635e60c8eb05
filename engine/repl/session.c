// Gives each turn its context, its files and the earlier declarations, and catches its faults.
#include "repl/session.h"

#include "base/limits.h"
#include "check/languages.h"

#include <string.h>

static const char *keep(Session *session, const char *text) {
  return text ? arena_string(&session->arena, text, strlen(text)) : NULL;
}

void session_init(Session *session, Setting *setting, const char *path, const char *main) {
  *session = (Session){
      .setting = setting, .arena = {.cx = setting->cx}, .syntax = language_default()->syntax};
  session->path = keep(session, path);
  session->main = keep(session, main);
}

static void free_turn(Session *session, Turn **turn) {
  if (!*turn) return;
  memory_free_all(&(*turn)->cx);
  memory_free(session->setting->cx, *turn);
  *turn = NULL;
}

void session_free(Session *session) {
  free_turn(session, &session->turn);
  free_turn(session, &session->holder);
  arena_free(&session->arena);
  *session = (Session){0};
}

void session_move(Session *to, Session *from) {
  free_turn(from, &from->turn); // which knows where its session is
  *to = *from;
  *from = (Session){0};
}

void session_give_file(Session *session, FileAnswer answer) {
  answer.refusal = keep(session, answer.refusal);
  answer.size = MIN(answer.size, (size_t)LIMIT_FILE_BYTES + 1);
  if (!answer.refusal) answer.bytes = arena_string(&session->arena, answer.bytes, answer.size);
  ARENA_PUSH(&session->arena, session->files, (SessionFile){session->wanted, answer});
  session->wanted = NULL;
}

void session_keep_state(Session *session) {
  free_turn(session, &session->holder);
  session->holder = session->turn;
  session->turn = NULL;
}

static FileAnswer find_file(Turn *turn, const char *path) {
  Session *session = turn->session;
  if (strcmp(path, "-") == 0) return (FileAnswer){.refusal = "the REPL reads its lines from there"};
  for (uint32_t i = 0; i < session->files.count; i++) {
    if (strcmp(session->files.items[i].path, path) == 0) return session->files.items[i].answer;
  }
  session->wanted = keep(session, path);
  report_stop(&turn->sources);
}

static void gather_files(Turn *turn) {
  while (check_wanted_file(&turn->check))
    check_give_file(&turn->check, find_file(turn, check_wanted_file(&turn->check)));
  report_stop_on_errors(&turn->sources);
  turn->failure = "static analysis error";
}

void turn_read_spec(Turn *turn) {
  request_settle(&turn->request, &turn->sources);
  gather_files(turn);
  check_analyse(&turn->check);
  report_stop_on_errors(&turn->sources);
}

bool turn_read_input(Turn *turn, const char *text) {
  const Syntax *syntax = turn->check.front->syntax;
  turn->failure = "syntax error";
  const Source *input = sources_add(&turn->sources, syntax, "<input>", text, strlen(text));
  bool is_expression = turn->prompt->read(turn->scope, input);
  gather_files(turn);
  if (!is_expression) turn->prompt->declare(turn->scope);
  return is_expression;
}

void turn_read_session(Turn *turn) {
  const Session *session = turn->session;
  turn_read_spec(turn);
  turn->prompt = language_prompt(turn->check.front);
  if (!turn->prompt) return;
  turn->scope = turn->prompt->open(turn->check.spec, session->main);
  for (uint32_t i = 0; i < session->declarations.count; i++)
    turn_read_input(turn, session->declarations.items[i]);
}

Terminal turn_terminal(Turn *turn) {
  const Setting *setting = turn->session->setting;
  return (Terminal){.out = setting->out,
                    .sources = &turn->sources,
                    .plain = turn->check.plain,
                    .colour = setting->colour};
}

typedef struct {
  Turn *turn;
  void (*work)(Turn *turn, const void *data);
  const void *data;
} Attempt;

static void run_attempt(void *data) {
  const Attempt *attempt = data;
  attempt->work(attempt->turn, attempt->data);
}

TurnOutcome session_attempt(Session *session, void (*work)(Turn *turn, const void *data),
                            const void *data) {
  const Setting *setting = session->setting;
  free_turn(session, &session->turn);
  Turn *turn = session->turn = memory_new(setting->cx, 1, sizeof *turn);
  turn->cx = (Context){
      .host = setting->cx->host, .now = setting->cx->now, .interrupted = setting->cx->interrupted};
  double seconds = setting->request->timeout_seconds;
  if (seconds > 0) turn->cx.deadline = turn->cx.now(turn->cx.host) + seconds * 1000;
  turn->arena.cx = &turn->cx;
  turn->sources.arena = &turn->arena;
  turn->session = session;
  turn->failure = "syntax error";
  turn->request = *setting->request;
  turn->request.purpose = PURPOSE_EXPRESSION;
  turn->request.path = session->path;
  turn->request.trace_path = NULL;
  turn->request.no_invariant = true;
  turn->request.selection.main = session->main;
  turn->request.selection.outside = NULL;
  turn->check = check_start(&turn->sources, &turn->request);
  check_limit_memory(&turn->check);
  if (context_try(&turn->cx, run_attempt, &(Attempt){turn, work, data})) return TURN_DONE;
  if (session->wanted) return TURN_NEEDS_FILE;
  return turn->cx.fault.kind == FAULT_CANCELLED ? TURN_CANCELLED : TURN_FAILED;
}

static void show_errors(void *data) {
  Turn *turn = data;
  check_fail(&turn->check);
  Terminal terminal = turn_terminal(turn);
  terminal_say(&terminal, INK_RED, turn->failure);
  text_add(terminal.out, ": ");
  terminal_diagnostics(&terminal, turn->sources.errors, true);
}

TurnOutcome session_report(Session *session, TurnOutcome outcome) {
  Text *out = session->setting->out;
  if (outcome == TURN_CANCELLED) text_add(out, " <cancelled>\n");
  if (outcome == TURN_FAILED && !context_try(&session->turn->cx, show_errors, session->turn))
    text_add(out, "error: ran out of memory\n");
  return outcome;
}

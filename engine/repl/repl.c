// Decides what the REPL does next.
#include "repl/repl.h"

#include <string.h>

// The tasks of the command line.
static const char LOAD_TASK[] = ".reload", TRACE_TASK[] = ".goto";

static void set_task(Repl *repl, const char *text, bool is_command) {
  text_add(&repl->task, text);
  repl->is_command = is_command;
  repl->file_count = repl->session.files.count;
}

static void split_lines(Repl *repl, const char *text) {
  for (const char *at = text;; at++) {
    size_t length = strcspn(at, "\n");
    ARENA_PUSH(&repl->arena, repl->given, arena_string(&repl->arena, at, length));
    at += length;
    if (!*at) return;
  }
}

void repl_start(Repl *repl, Setting setting, uint32_t state, Strings commands) {
  const CheckRequest *request = setting.request;
  repl->setting = setting;
  repl->arena.cx = repl->gatherer.text.cx = repl->task.cx = repl->line.cx = repl->save_text.cx =
      setting.cx;
  session_init(&repl->session, &repl->setting, NULL, NULL);
  for (uint32_t i = 0; i < commands.count; i++) split_lines(repl, commands.items[i]);
  if (!request->path) return;
  const char *module = strstr(request->path, "::");
  repl->path = module ? arena_string(&repl->arena, request->path, (size_t)(module - request->path))
                      : request->path;
  repl->main = module ? module + strlen("::") : request->selection.main;
  repl->trace = request->trace_path;
  repl->start_state = state;
  repl->is_starting = true;
  set_task(repl, LOAD_TASK, true);
}

void repl_free(Repl *repl) {
  if (repl->loading.setting) session_free(&repl->loading);
  if (repl->session.setting) session_free(&repl->session);
}

const char *repl_wanted_file(const Repl *repl) {
  return repl->loading.wanted ? repl->loading.wanted : repl->session.wanted;
}

void repl_give_file(Repl *repl, FileAnswer answer) {
  session_give_file(repl->loading.wanted ? &repl->loading : &repl->session, answer);
}

const char *repl_prompt(const Repl *repl) {
  if (repl->setting.verbosity == 0) return "";
  return repl->gatherer.is_open ? NEXT_PROMPT : FIRST_PROMPT;
}

static void take_gathered(Repl *repl) {
  const char *text = text_string(&repl->gatherer.text);
  if (!input_is_empty(repl->session.syntax, text)) set_task(repl, text, false);
  gather_drop(&repl->gatherer);
}

void repl_give_line(Repl *repl, const char *line) {
  // Inside an input, a line may start with a call such as `.then(step)`.
  const char *word = line + strspn(line, " \t");
  if (repl->gatherer.is_open ? strcmp(line, ".exit") == 0 : *word == '.') {
    set_task(repl, word, true);
    return;
  }
  Gathered gathered = gather_line(&repl->gatherer, repl->session.syntax, line);
  if (gathered != GATHER_MORE) take_gathered(repl);
  if (gathered == GATHER_WHOLE_BEFORE) text_add(&repl->line, line);
}

void repl_drop_input(Repl *repl) {
  gather_drop(&repl->gatherer);
  text_add(repl->setting.out, " <cancelled>\n");
}

void repl_end_input(Repl *repl) { repl->has_no_more_lines = true; }

static void run_task(Repl *repl) {
  const char *task = text_string(&repl->task);
  bool is_first_load = repl->is_starting && strcmp(task, LOAD_TASK) == 0;
  TurnOutcome outcome =
      repl->is_command ? repl_run_command(repl, task) : session_evaluate(&repl->session, task);
  if (outcome == TURN_NEEDS_FILE) return;
  text_clear(&repl->task);
  // A file that was missing or wrong is read again when it is next wanted.
  if (outcome != TURN_DONE) repl->session.files.count = repl->file_count;
  if (outcome == TURN_CANCELLED) {
    repl->saved_taken = repl->saved.count;
    repl->given_taken = repl->given.count;
  }
  repl->is_starting = false;
  if (!is_first_load || outcome != TURN_DONE || !repl->trace) return;
  set_task(repl, TRACE_TASK, true);
  if (repl->start_state != NO_LIMIT) text_format(&repl->task, " %u", (unsigned)repl->start_state);
}

// Shows what nobody is typing as if it were typed.
static void echo(const Repl *repl, const char *text) {
  Text *out = repl->setting.out;
  for (const char *prompt = repl_prompt(repl); *prompt; prompt = NEXT_PROMPT) {
    size_t length = strcspn(text, "\n");
    text_add(out, prompt);
    text_visible(out, text, length);
    text_char(out, '\n');
    if (!text[length]) return;
    text += length + 1;
  }
}

bool repl_needs_line(const Repl *repl) {
  return !repl->has_ended && !repl->has_no_more_lines && repl->task.bytes.count == 0 &&
         repl->line.bytes.count == 0 && repl->saved_taken == repl->saved.count &&
         repl->given_taken == repl->given.count;
}

bool repl_work(Repl *repl) {
  if (repl->has_ended || repl_wanted_file(repl) || repl_needs_line(repl)) return false;
  if (repl->task.bytes.count > 0) {
    run_task(repl);
  } else if (repl->saved_taken < repl->saved.count) {
    const char *input = repl->saved.items[repl->saved_taken++];
    echo(repl, input);
    set_task(repl, input, strncmp(input, TRACE_COMMAND, strlen(TRACE_COMMAND)) == 0);
  } else if (repl->line.bytes.count > 0) {
    repl_give_line(repl, text_string(&repl->line));
    text_clear(&repl->line);
  } else if (repl->given_taken < repl->given.count) {
    const char *line = repl->given.items[repl->given_taken++];
    echo(repl, line);
    repl_give_line(repl, line);
  } else if (repl->gatherer.is_open) {
    take_gathered(repl);
  } else {
    text_char(repl->setting.out, '\n');
    repl->has_ended = true;
  }
  return true;
}

// Lines come from libedit, or else straight from the C library.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/line_editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAS_LIBEDIT
#include <histedit.h>
#include <locale.h>
#endif

struct LineEditor {
  char *line;
  size_t capacity;
#ifdef HAS_LIBEDIT
  EditLine *editing; // NULL unless on a terminal
  History *history;
  const char *prompt;
#endif
};

#ifdef HAS_LIBEDIT
static const char *current_prompt(EditLine *editing) {
  void *editor = NULL;
  el_get(editing, EL_CLIENTDATA, &editor);
  return ((LineEditor *)editor)->prompt;
}

// libedit decodes keys by the locale, which the engine must not see.
static void use_user_locale(bool uses) { setlocale(LC_CTYPE, uses ? "" : "C"); }

static void start_editing(LineEditor *editor) {
  enum { REMEMBERED_LINES = 1000 };
  use_user_locale(true);
  editor->history = history_init();
  editor->editing = editor->history ? el_init("statewalk", stdin, stdout, stderr) : NULL;
  if (editor->editing) {
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, REMEMBERED_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    el_set(editor->editing, EL_CLIENTDATA, editor);
    el_set(editor->editing, EL_PROMPT, current_prompt);
    el_set(editor->editing, EL_EDITOR, "emacs");
    el_set(editor->editing, EL_SIGNAL, 1);
    el_set(editor->editing, EL_HIST, history, editor->history);
    el_set(editor->editing, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_source(editor->editing, NULL);
  }
  use_user_locale(false);
}

static const char *read_edited(LineEditor *editor, const char *prompt, size_t *size) {
  int count = 0;
  editor->prompt = prompt;
  use_user_locale(true);
  const char *line = el_gets(editor->editing, &count);
  if (count <= 0) line = NULL;
  if (line && *line != '\n') history(editor->history, &(HistEvent){0}, H_ENTER, line);
  use_user_locale(false);
  *size = line ? strlen(line) : 0;
  return line;
}
#endif

LineEditor *line_editor_new(bool is_on_terminal) {
  LineEditor *editor = calloc(1, sizeof *editor);
#ifdef HAS_LIBEDIT
  if (editor && is_on_terminal) start_editing(editor);
#else
  (void)is_on_terminal;
#endif
  return editor;
}

void line_editor_free(LineEditor *editor) {
  if (!editor) return;
#ifdef HAS_LIBEDIT
  if (editor->editing) el_end(editor->editing);
  if (editor->history) history_end(editor->history);
#endif
  free(editor->line);
  free(editor);
}

const char *line_editor_read(LineEditor *editor, const char *prompt, size_t *size) {
#ifdef HAS_LIBEDIT
  if (editor->editing) return read_edited(editor, prompt, size);
#endif
  fputs(prompt, stdout);
  fflush(stdout);
  clearerr(stdin);
  ssize_t length = getline(&editor->line, &editor->capacity, stdin);
  *size = length < 0 ? 0 : (size_t)length;
  return length < 0 ? NULL : editor->line;
}

// Reads the lines of a dialogue from standard input. On a terminal they have history and editing,
// if the program was built with libedit.
#pragma once

#include "statewalk.h"

typedef struct LineEditor LineEditor;

// Returns NULL if there is no memory.
LineEditor *line_editor_new(bool is_on_terminal);
void line_editor_free(LineEditor *editor);
// Returns the line, which holds until the next call; or NULL at the end, or after a signal.
const char *line_editor_read(LineEditor *editor, const char *prompt, size_t *size);

// The languages that a spec may be written in.
#pragma once

#include "front/prompt.h"

// The language of a spec whose first file this is.
const FrontEnd *language_of(const char *path, const char *bytes, size_t size);
// That of a file which no language claims or which cannot be read, and of an expression alone.
const FrontEnd *language_default(void);
// NULL if the language has none. It is no part of a FrontEnd, so that only the REPL links it.
const Prompt *language_prompt(const FrontEnd *front);

// Quint at the REPL's prompt.
#pragma once

#include "front/prompt.h"

extern const Prompt QUINT_PROMPT;

// The syntax of every JSON source: specs, traces, exercises and tasks.
#pragma once

#include "base/source.h"

extern const Syntax JSON_SYNTAX;

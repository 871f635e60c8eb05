// The commands and flags that there are, their help, and the complaint when one is misused.
#pragma once

#include "command/options.h"

typedef struct {
  const char *name, *alias, *operands, *summary;
  uint32_t least, most; // operands
} CommandUsage;

typedef enum {
  FLAG_SWITCH,
  FLAG_TEXT,
  FLAG_PROPERTY, // may be given only once, since a second would drop the first unchecked
  FLAG_OUTPUT,   // a path to write to
  FLAG_CHOICE,   // one of the words of its `value`
  FLAG_SHAPE,
  FLAG_COUNT,    // from 0
  FLAG_POSITIVE, // from 1
  FLAG_STATES,   // any integer, with 0 for those below 1
  FLAG_DIGITS,   // from 1, of any size
  FLAG_SECONDS,
  FLAG_FRACTION,
  FLAG_SEED,
  FLAG_COMMAS, // repeatable, and each value a list
  FLAG_WORDS,  // takes the words up to the next flag
  FLAG_CONSTANT,
  FLAG_FORMAT,
  FLAG_ENGINE,
  FLAG_ORDER,
  FLAG_STOPS, // a list after `=`, or alone for all
  FLAG_TUNING,
} FlagKind;

typedef struct {
  const char *name, *value;
  FlagKind kind;
  uint32_t commands; // a bit for each that takes it
  size_t field;      // its offset in Options
  const char *help;
} Flag;

const CommandUsage *usage_of(Command command);
// These two refuse a word that names none.
Command usage_find_command(Sources *sources, const char *word);
const Flag *usage_find_flag(Sources *sources, Command command, const char *name);
// For COMMAND_NONE, the list of commands.
void usage_help(Text *out, Command command);
// Says how to get that help.
const char *usage_hint(Sources *sources, Command command);
// Reports the error, and raises FAULT_REPORTED. `hint` may be NULL.
_Noreturn void usage_refuse(Sources *sources, const char *hint, const char *format, ...)
    PRINTF_LIKE(3, 4);

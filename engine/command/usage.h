// The commands and flags that there are, and their help.
#pragma once

#include "command/options.h"

typedef struct {
  const char *name, *alias, *operands, *summary;
  uint32_t least, most; // operands
} CommandUsage;

typedef enum {
  FLAG_SETTING, // one that check/request.c reads, and that has its `value` there
  FLAG_SWITCH,
  FLAG_TEXT,
  FLAG_TEXTS,  // repeatable
  FLAG_OUTPUT, // a path to write to
  FLAG_CHOICE, // one of the words of its `value`
  FLAG_SHAPE,
  FLAG_COUNT,    // from 0
  FLAG_POSITIVE, // from 1
  FLAG_SECONDS,
  FLAG_FRACTION,
  FLAG_SEED,
  FLAG_WORDS, // takes the words up to the next flag
  FLAG_FORMAT,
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

// What stands for its value in the help: "" if it takes none.
const char *flag_placeholder(const Flag *flag);
const CommandUsage *usage_of(Command command);
// These two refuse a word that names none.
Command usage_find_command(Sources *sources, const char *word);
const Flag *usage_find_flag(Sources *sources, Command command, const char *name);
// The command's flag after this one, or its first after NULL. NULL after the last.
const Flag *usage_next_flag(Command command, const Flag *flag);
// For COMMAND_NONE, the list of commands.
void usage_help(Text *out, Command command);
// Says how to get that help.
const char *usage_hint(Sources *sources, Command command);

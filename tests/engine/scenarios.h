// Small jobs that between them use every command, engine and format.
#pragma once

#include <stdbool.h>

typedef struct {
  const char *command; // words, with a space between them
  int exit_code;       // when nothing disturbs it
  bool is_watched;     // the host asks for its progress and its interim result after each step
} Scenario;

// The last has no command.
extern const Scenario SCENARIOS[];

// NULL if there is none.
const char *scenario_file(const char *path);

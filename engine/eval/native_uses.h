// What a native does besides giving a value.
#pragma once

typedef enum {
  USES_NOTHING = 0,
  USES_OUTPUT = 1 << 0,      // prints, or reads or writes a file
  USES_APPEND = 1 << 1,      // adds to a file, so that it matters how often it runs
  USES_ENVIRONMENT = 1 << 2, // reads what the user gave as that
  USES_GET = 1 << 3,         // reads a register
  USES_SET = 1 << 4,         // writes one
  USES_PROGRESS = 1 << 5,    // reads the clock, or how far the search is
  USES_DRAW = 1 << 6,        // is random
} NativeUses;

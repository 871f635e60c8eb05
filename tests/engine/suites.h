// The tests of what the command line cannot reach.
#pragma once

#include <stdbool.h>

typedef struct {
  int passed, failed;
} Tally;

void tally_add(Tally *tally, bool holds, const char *what);

void test_memory(Tally *tally);
void test_distrust(Tally *tally);
// Only the scenarios whose command lines contain `filter`.
void test_stops(Tally *tally, const char *filter);

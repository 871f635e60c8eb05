// Usage: unit-tests [TEXT], where TEXT narrows the scenarios of stops_test.c.
#include "suites.h"

#include <stdio.h>

void tally_add(Tally *tally, bool holds, const char *what) {
  if (!holds) printf("FAIL: %s\n", what);
  ++*(holds ? &tally->passed : &tally->failed);
}

int main(int count, char **args) {
  Tally tally = {0};
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ); // a crash keeps what was said before it
  test_memory(&tally);
  test_distrust(&tally);
  test_stops(&tally, count > 1 ? args[1] : "");
  printf("%d passed, %d failed\n", tally.passed, tally.failed);
  return tally.failed > 0;
}

// Asks Z3 each query once, and answers repeats from memory.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "recorded_z3.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MARK "the-last-reply"

struct Talk {
  const Talk *before;
  char *query, *printed; // the last query, and all that Z3 said to the whole talk
  Talk *next_known;
};

static Talk *known;

_Noreturn static void give_up(void) {
  fputs("cannot run Z3: install it, or name it in STATEWALK_Z3\n", stderr);
  abort();
}

static void write_queries(FILE *script, const Talk *talk) {
  if (!talk) return;
  write_queries(script, talk->before);
  fputs(talk->query, script);
}

static char *ask_z3(const Talk *before, const char *query) {
  const char *name = getenv("STATEWALK_Z3");
  FILE *script = tmpfile();
  FILE *output = tmpfile();
  if (!script || !output) give_up();
  write_queries(script, before);
  fprintf(script, "(echo \"" MARK "\")\n%s", query);
  if (fseek(script, 0, SEEK_SET) != 0) give_up();
  pid_t process = fork();
  if (process == 0) {
    dup2(fileno(script), STDIN_FILENO);
    dup2(fileno(output), STDOUT_FILENO);
    execlp(name && *name ? name : "z3", "z3", "-smt2", "-in", (char *)NULL);
    _exit(EXIT_FAILURE);
  }
  char *printed = NULL;
  if (waitpid(process, NULL, 0) < 0 || fseek(output, 0, SEEK_SET) != 0 ||
      getdelim(&printed, &(size_t){0}, '\0', output) < 0 || !strstr(printed, MARK))
    give_up();
  fclose(script);
  fclose(output);
  return printed;
}

const char *z3_reply(Talk **talk, const char *query) {
  Talk *found = known;
  while (found && (found->before != *talk || strcmp(found->query, query) != 0))
    found = found->next_known;
  if (!found) {
    found = malloc(sizeof *found);
    if (!found) abort();
    *found = (Talk){*talk, strdup(query), ask_z3(*talk, query), known};
    known = found;
  }
  *talk = found;
  return strchr(strstr(found->printed, MARK), '\n') + 1;
}

void z3_forget(void) {
  while (known) {
    Talk *talk = known;
    known = talk->next_known;
    free(talk->query);
    free(talk->printed);
    free(talk);
  }
}

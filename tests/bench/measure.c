// Runs a command, and adds a line to standard error: its seconds of wall and processor time, and
// its peak resident kilobytes. It exits as the command does.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_NOT_RUN = 127, EXIT_SIGNALLED = 128 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **args) {
  if (count < 2) return EXIT_NOT_RUN;
  double start = now();
  pid_t child = fork();
  if (child == 0) {
    execvp(args[1], args + 1);
    perror(args[1]);
    _exit(EXIT_NOT_RUN);
  }
  int status = 0;
  struct rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) return EXIT_NOT_RUN;
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  fprintf(stderr, "\nmeasured %f %f %ld\n", now() - start,
          seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
  return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_SIGNALLED + WTERMSIG(status);
}

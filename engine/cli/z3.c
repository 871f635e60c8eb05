// Starts Z3, sends it each query through a pipe, and finds where its reply ends.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/z3.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

// No text of the spec reaches the solver, so nothing else can print this.
#define END_OF_REPLY "statewalk-end-of-reply"

enum { READ_SIZE = 1 << 16, MOST_REPLY_BYTES = 1 << 30 };

static const char *program_name(void) {
  const char *name = getenv("STATEWALK_Z3");
  return name && *name ? name : "z3";
}

// In the child. If Z3 cannot be run, the error number goes to `complaints`.
_Noreturn static void become_z3(int socket, int complaints) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL); // or it would work on after a parent that was killed
#endif
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    dup2(socket, descriptor);
  execlp(program_name(), program_name(), "-smt2", "-in", (char *)NULL);
  int error = errno;
  _exit(write(complaints, &error, sizeof error) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

// Returns 0 or an error number. A socket, unlike a pipe, can be written without risking SIGPIPE.
static int start(Z3 *z3) {
  int ends[] = {-1, -1, -1, -1}; // of the talk, and then of the complaints
  int error = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && pipe(ends + 2) == 0 ? 0 : errno;
  for (int i = 0; i < 4; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
  pid_t process = error ? -1 : fork();
  if (process == 0) become_z3(ends[1], ends[3]);
  if (process < 0 && !error) error = errno;
  close(ends[1]);
  close(ends[3]);
  if (!error && read(ends[2], &error, sizeof error) < 0) error = errno;
  close(ends[2]);
  if (process < 0) close(ends[0]);
  z3->process = process < 0 ? 0 : process;
  z3->socket = ends[0];
  fcntl(z3->socket, F_SETFL, O_NONBLOCK);
  return error;
}

static bool take_query(Z3 *z3, const char *query) {
  static const char TAIL[] = "\n(echo \"" END_OF_REPLY "\")\n";
  size_t length = strlen(query);
  z3->query = malloc(length + sizeof TAIL);
  if (!z3->query) return false;
  memcpy(z3->query, query, length);
  memcpy(z3->query + length, TAIL, sizeof TAIL);
  z3->query_size = length + strlen(TAIL);
  z3->sent = z3->reply_size = 0;
  return true;
}

// Returns false if the solver has gone, or says too much.
static bool receive(Z3 *z3) {
  if (z3->reply_size + READ_SIZE >= z3->reply_room) {
    size_t room = 2 * (z3->reply_room + READ_SIZE);
    char *larger = room < MOST_REPLY_BYTES ? realloc(z3->reply, room) : NULL;
    if (!larger) return false;
    z3->reply = larger;
    z3->reply_room = room;
  }
  ssize_t size = read(z3->socket, z3->reply + z3->reply_size, READ_SIZE);
  if (size > 0) z3->reply_size += (size_t)size;
  z3->reply[z3->reply_size] = 0;
  return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

// Where the last line starts, if that is the end of the reply; else NULL.
static const char *end_of_reply(const Z3 *z3) {
  if (z3->reply_size == 0 || z3->reply[z3->reply_size - 1] != '\n') return NULL;
  const char *line = z3->reply + z3->reply_size - 1;
  while (line > z3->reply && line[-1] != '\n') line--;
  return strstr(line, END_OF_REPLY) ? line : NULL;
}

void z3_serve(Z3 *z3, StatewalkJob *job, int milliseconds) {
  char reason[400];
  if (z3->session != statewalk_solver_session(job)) {
    z3_end(z3);
    z3->session = statewalk_solver_session(job);
  }
  int error = z3->process ? 0 : start(z3);
  if (!error && !z3->query && !take_query(z3, statewalk_solver_query(job))) error = ENOMEM;
  if (error) {
    snprintf(reason, sizeof reason, "cannot run `%s`: %s; install Z3, or name it in STATEWALK_Z3",
             program_name(), strerror(error));
    statewalk_deny_solver(job, reason);
    return;
  }
  struct pollfd ready = {z3->socket, POLLIN | (z3->sent < z3->query_size ? POLLOUT : 0), 0};
  if (poll(&ready, 1, milliseconds) <= 0) return;
  if (ready.revents & POLLOUT) {
    ssize_t size = send(z3->socket, z3->query + z3->sent, z3->query_size - z3->sent, MSG_NOSIGNAL);
    if (size > 0) z3->sent += (size_t)size;
  }
  if (ready.revents & ~POLLOUT && !receive(z3)) {
    snprintf(reason, sizeof reason, "`%s` ended without an answer", program_name());
    statewalk_deny_solver(job, reason);
    return;
  }
  const char *end = end_of_reply(z3);
  if (!end) return;
  statewalk_give_solver_reply(job, z3->reply, (size_t)(end - z3->reply));
  free(z3->query);
  z3->query = NULL;
}

void z3_end(Z3 *z3) {
  free(z3->query);
  free(z3->reply);
  z3->query = z3->reply = NULL;
  z3->reply_room = 0;
  if (!z3->process) return;
  kill(z3->process, SIGKILL);
  close(z3->socket);
  waitpid(z3->process, NULL, 0);
  z3->process = 0;
}

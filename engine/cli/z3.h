// The `z3` program, as a child process that answers a job's queries.
#pragma once

#include "statewalk.h"

#include <sys/types.h>

// A zeroed one has not been started.
typedef struct {
  pid_t process;
  unsigned session;
  int socket;          // its input and output
  char *query, *reply; // `query` is NULL between queries
  size_t query_size, sent, reply_size, reply_room;
} Z3;

// Works on the job's query for at most this long, and gives the job the reply once it is whole.
void z3_serve(Z3 *z3, StatewalkJob *job, int milliseconds);
void z3_end(Z3 *z3);

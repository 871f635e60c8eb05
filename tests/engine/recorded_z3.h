// Z3's replies, kept so that thousands of trials of one job need start it only a few times.
#pragma once

// All that a solver has been asked since it started.
typedef struct Talk Talk;

// Moves `*talk`, which is NULL at first, on by the query, and returns the reply.
const char *z3_reply(Talk **talk, const char *query);
void z3_forget(void);

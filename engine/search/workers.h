// Shares a search's passes among threads, a round of states at a time. A round is cut into chunks
// of consecutive states, which the threads take in order.
//
// A round leaves the search exactly as one thread would, down to the order of the states. So the
// threads do only what is usual. After a fault or a limit the round is undone, and the search's
// own thread meets that again. No value gets a code during a round: a state that leads to a new
// one is deferred until its end.
#pragma once

#include "search/evidence.h"

typedef struct Workers Workers;

// It starts no thread until that is worth it.
Workers *workers_new(Evidence *evidence);
// Has threads check, expand or scan the states from `*cursor` some way towards `end`, and returns
// whether they did. What they find goes to the evidence.
bool workers_advance(Workers *workers, Phase phase, StateId *cursor, StateId end);
// Gives back their memory. They start afresh if they are needed again.
void workers_dismiss(Workers *workers);

// The threads that the native host lends to a job. They start when they are first needed.
#pragma once

typedef struct Threads Threads;

// NULL if there is no memory.
Threads *threads_new(void);
// StatewalkHost's `run_tasks`, with the threads as its context.
void threads_run(void *context, unsigned count, void (*task)(void *data, unsigned index),
                 void *data);
void threads_free(Threads *threads);
// That this process may use.
unsigned processor_count(void);

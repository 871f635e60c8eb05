// A pool of threads, which wait between the sets of tasks that they are given.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "cli/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

// Tasks come in quick succession, so a thread looks for a while before it sleeps.
enum { MOST_THREADS = 256, STACK_BYTES = 8 << 20, LOOKS_BEFORE_SLEEP = 400 };

// Thread i prefers task i, whose memory its processor may still hold. Number 0 is the caller.
typedef struct {
  _Alignas(64) atomic_bool has_task;
  Threads *threads;
  pthread_t thread;
} Seat;

struct Threads {
  pthread_mutex_t lock;
  pthread_cond_t offered, finished;
  void (*task)(void *data, unsigned index);
  void *data;
  atomic_uint unfinished;
  atomic_bool is_closing;
  unsigned seat_count;
  Seat seats[MOST_THREADS];
};

static void announce(Threads *threads, pthread_cond_t *news) {
  pthread_mutex_lock(&threads->lock);
  pthread_cond_broadcast(news);
  pthread_mutex_unlock(&threads->lock);
}

static void wait_until(Seat *seat, bool (*is_ready)(Seat *seat), pthread_cond_t *news) {
  for (unsigned i = 0; i < LOOKS_BEFORE_SLEEP; i++) {
    if (is_ready(seat)) return;
    sched_yield();
  }
  pthread_mutex_lock(&seat->threads->lock);
  while (!is_ready(seat)) pthread_cond_wait(news, &seat->threads->lock);
  pthread_mutex_unlock(&seat->threads->lock);
}

static bool is_called(Seat *seat) { return seat->has_task || seat->threads->is_closing; }

static bool all_have_finished(Seat *seat) { return seat->threads->unfinished == 0; }

static void try_task(Threads *threads, unsigned index) {
  if (!atomic_exchange(&threads->seats[index].has_task, false)) return;
  threads->task(threads->data, index);
  if (--threads->unfinished == 0) announce(threads, &threads->finished);
}

static void *serve(void *data) {
  Seat *seat = data;
  Threads *threads = seat->threads;
  while (!threads->is_closing) {
    try_task(threads, (unsigned)(seat - threads->seats));
    wait_until(seat, is_called, &threads->offered);
  }
  return NULL;
}

static bool add_thread(Threads *threads) {
  Seat *seat = &threads->seats[threads->seat_count];
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  bool has_started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                     pthread_create(&seat->thread, &attributes, serve, seat) == 0;
  pthread_attr_destroy(&attributes);
  threads->seat_count += has_started;
  return has_started;
}

Threads *threads_new(void) {
  Threads *threads = aligned_alloc(_Alignof(Threads), sizeof(Threads));
  if (!threads) return NULL;
  *threads = (Threads){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .offered = PTHREAD_COND_INITIALIZER,
                       .finished = PTHREAD_COND_INITIALIZER,
                       .seat_count = 1};
  for (unsigned i = 0; i < MOST_THREADS; i++) threads->seats[i].threads = threads;
  return threads;
}

void threads_run(void *context, unsigned count, void (*task)(void *data, unsigned index),
                 void *data) {
  Threads *threads = context;
  while (threads->seat_count < count && threads->seat_count < MOST_THREADS && add_thread(threads)) {
  }
  unsigned seated = count < threads->seat_count ? count : threads->seat_count;
  threads->task = task;
  threads->data = data;
  threads->unfinished = seated;
  for (unsigned i = 0; i < seated; i++) threads->seats[i].has_task = true;
  announce(threads, &threads->offered);
  // The caller also takes the tasks whose threads are slow to wake, or could not be started.
  for (unsigned i = 0; i < seated; i++) try_task(threads, i);
  for (unsigned i = seated; i < count; i++) task(data, i);
  wait_until(&threads->seats[0], all_have_finished, &threads->finished);
}

void threads_free(Threads *threads) {
  if (!threads) return;
  threads->is_closing = true;
  announce(threads, &threads->offered);
  for (unsigned i = 1; i < threads->seat_count; i++) pthread_join(threads->seats[i].thread, NULL);
  free(threads);
}

unsigned processor_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

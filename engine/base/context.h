// What one check or command owns: its memory, its clock, and the way out of a computation that
// cannot go on.
//
// Work that may fail runs under `context_try`. A fault unwinds to the innermost one. Nothing
// leaks on the way, because the context tracks every block and frees them all at the end.
#pragma once

#include "base/span.h"

#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// For an invariant that costs too much to check in a release.
#ifdef STATEWALK_TESTING
#define ASSERT_IN_TESTS(condition) assert(condition)
#else
#define ASSERT_IN_TESTS(condition) ((void)(false && (condition)))
#endif

typedef enum {
  FAULT_INTERNAL,    // our own bug
  FAULT_REPORTED,    // bad input, already in the diagnostics
  FAULT_RUN_TIME,    // an expression has no value
  FAULT_TOO_LARGE,   // a value passes a limit of limits.h
  FAULT_UNSUPPORTED, // this engine cannot evaluate the construct
  FAULT_MEMORY,
  FAULT_TIMEOUT,
  FAULT_CANCELLED,
  FAULT_FULL,     // a search has as many states as it may, and one state still has successors
  FAULT_ORDER,    // a test passes in some orders of a fold, and not in others
  FAULT_RELAYOUT, // a variable does not keep the shape that its slots assume
  FAULT_DEFERRED, // a deep recursive call is to be made first (eval/recursion.h)
} FaultKind;

typedef struct {
  FaultKind kind;
  Span span;
  int problem; // of value/problem.h, if it is one
  const char *code;
  char message[400];
  const char *hint;
} Fault;

typedef struct Block Block;

typedef struct Context Context;
struct Context {
  Block *blocks;
  size_t bytes_used, bytes_limit;

  jmp_buf *trap;
  Fault fault;

  void *host;
  double (*now)(void *host); // milliseconds
  bool (*interrupted)(void *host);
  void (*advise_table)(void *memory, size_t size);
  void (*run_tasks)(void *host, unsigned count, void (*task)(void *data, unsigned index),
                    void *data); // NULL without threads
  unsigned processors;
  double deadline; // 0 for none
  bool cancelled;
  bool uninterruptible; // set while a result that is already known is being completed
  uint64_t work;        // counts `context_tick`s: a clock that is the same on every host
  uint64_t next_poll;
  uint64_t work_limit; // for work that can be done without, as a deadline; 0 for none

  // Contexts for other threads, which live in this one's memory and are freed with it.
  Context *first_child, *next_sibling;
};

// Runs `work`. Returns false, with `cx->fault` set, if it raised a fault.
bool context_try(Context *cx, void (*work)(void *data), void *data);
_Noreturn void context_raise(Context *cx, FaultKind kind, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Like `context_raise`, with an error code and a hint, either of which may be NULL.
// Cuts a long message short.
void fault_set_message(Fault *fault, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
_Noreturn void context_raise_coded(Context *cx, FaultKind kind, Span span, const char *code,
                                   const char *hint, const char *format, ...) PRINTF_LIKE(6, 7);
// Passes `cx->fault` on to the next trap.
_Noreturn void context_reraise(Context *cx);
// Whether the fault depends on the spec and the state alone, and so would happen again.
bool fault_is_repeatable(FaultKind kind);

// Raises a fault if the time is up or the host asks to stop.
void context_poll(Context *cx);

// Going through this many words of a value counts as one tick.
enum { WORDS_PER_TICK = 32 };

static inline void context_tick(Context *cx) {
  if (UNLIKELY(++cx->work >= cx->next_poll)) context_poll(cx);
}

_Noreturn void context_out_of_memory(Context *cx);

// These raise FAULT_MEMORY and leave `memory` as it was, so they never return NULL.
void *memory_new(Context *cx, size_t count, size_t size); // zeroed
void *memory_resize(Context *cx, void *memory, size_t count, size_t size);
void memory_free(Context *cx, void *memory);
void memory_free_all(Context *cx);
// Zeroed memory for what holds a context, to be given to `free`; NULL if there is none.
void *memory_new_untracked(size_t size);

#ifdef __has_feature
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

// Under AddressSanitizer, an arena's items are fenced off from each other, and every allocation,
// even from an arena, first asks `memory_is_refused`. A test may define that in place of ours.
#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define MEMORY_IS_GUARDED 1
bool memory_is_refused(void);
#else
#define MEMORY_IS_GUARDED 0
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#define memory_is_refused() false
#endif

// What a block is to the collector of values (value/collector.h). Resizing keeps it.
typedef enum {
  MEMORY_SCANNED,    // may hold values, which it keeps alive
  MEMORY_OPAQUE,     // is never looked at
  MEMORY_DISPOSABLE, // is zeroed by each collection
} MemoryRole;

void *memory_new_as(Context *cx, MemoryRole role, size_t count, size_t size);
void memory_visit(const Context *cx,
                  void (*visit)(void *data, MemoryRole role, void *memory, size_t size),
                  void *data);

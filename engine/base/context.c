// Counts and tracks memory, raises and catches faults, and polls the clock.
#include "base/context.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Block {
  _Alignas(16) Block *previous;
  Block *next;
  size_t size;
  MemoryRole role;
};

bool context_try(Context *cx, void (*work)(void *data), void *data) {
  jmp_buf trap;
  jmp_buf *outer = cx->trap;
  cx->trap = &trap;
  if (setjmp(trap)) {
    cx->trap = outer;
    return false;
  }
  work(data);
  cx->trap = outer;
  return true;
}

void context_reraise(Context *cx) {
  assert(cx->trap);
  longjmp(*cx->trap, 1);
}

void fault_set_message(Fault *fault, const char *format, va_list arguments) {
  int length = vsnprintf(fault->message, sizeof fault->message, format, arguments);
  if (length < (int)sizeof fault->message) return;
  size_t cut = sizeof fault->message - sizeof "...";
  while ((fault->message[cut] & 0xC0) == 0x80) cut--; // never split a UTF-8 sequence
  memcpy(fault->message + cut, "...", sizeof "...");
}

void context_raise(Context *cx, FaultKind kind, Span span, const char *format, ...) {
  Fault fault = {.kind = kind, .span = span};
  va_list arguments;
  va_start(arguments, format);
  fault_set_message(&fault, format, arguments);
  va_end(arguments);
  cx->fault = fault;
  context_reraise(cx);
}

void context_raise_coded(Context *cx, FaultKind kind, Span span, const char *code, const char *hint,
                         const char *format, ...) {
  Fault fault = {.kind = kind, .span = span, .code = code, .hint = hint};
  va_list arguments;
  va_start(arguments, format);
  fault_set_message(&fault, format, arguments);
  va_end(arguments);
  cx->fault = fault;
  context_reraise(cx);
}

bool fault_is_repeatable(FaultKind kind) {
  return kind == FAULT_RUN_TIME || kind == FAULT_TOO_LARGE || kind == FAULT_UNSUPPORTED;
}

void context_poll(Context *cx) {
  enum { TICKS_PER_POLL = 1 << 16 };
  cx->next_poll = cx->work + TICKS_PER_POLL;
  if (cx->work_limit > 0 && cx->work > cx->work_limit)
    context_raise(cx, FAULT_TIMEOUT, NO_SPAN, "took too long");
  if (cx->uninterruptible) return;
  if (cx->interrupted && cx->interrupted(cx->host)) cx->cancelled = true;
  if (cx->cancelled) context_raise(cx, FAULT_CANCELLED, NO_SPAN, "stopped on request");
  if (cx->deadline > 0 && cx->now(cx->host) >= cx->deadline) {
    context_raise(cx, FAULT_TIMEOUT, NO_SPAN, "reached the time limit");
  }
}

#if MEMORY_IS_GUARDED
__attribute__((weak)) bool memory_is_refused(void) { return false; }
#endif

void *memory_new_untracked(size_t size) { return memory_is_refused() ? NULL : calloc(1, size); }

void context_out_of_memory(Context *cx) {
  context_raise(cx, FAULT_MEMORY, NO_SPAN, "ran out of memory");
}

// The size of a block for `count` items, if the budget allows it in place of `replaced` bytes.
static size_t afford(Context *cx, size_t count, size_t size, size_t replaced) {
  if (size != 0 && count > (SIZE_MAX - sizeof(Block)) / size) context_out_of_memory(cx);
  size_t bytes = sizeof(Block) + count * size;
  size_t others = cx->bytes_used - replaced;
  if (others > cx->bytes_limit || bytes > cx->bytes_limit - others) context_out_of_memory(cx);
  return bytes;
}

static void *link_block(Context *cx, Block *block, size_t bytes) {
  *block = (Block){.next = cx->blocks, .size = bytes, .role = block->role};
  if (cx->blocks) cx->blocks->previous = block;
  cx->blocks = block;
  cx->bytes_used += bytes;
  return block + 1;
}

static void unlink_block(Context *cx, const Block *block) {
  *(block->previous ? &block->previous->next : &cx->blocks) = block->next;
  if (block->next) block->next->previous = block->previous;
  cx->bytes_used -= block->size;
}

void *memory_new_as(Context *cx, MemoryRole role, size_t count, size_t size) {
  size_t bytes = afford(cx, count, size, 0);
  Block *block = memory_new_untracked(bytes);
  if (!block) context_out_of_memory(cx);
  block->role = role;
  return link_block(cx, block, bytes);
}

void *memory_new(Context *cx, size_t count, size_t size) {
  return memory_new_as(cx, MEMORY_SCANNED, count, size);
}

void *memory_resize(Context *cx, void *memory, size_t count, size_t size) {
  if (!memory) return memory_new(cx, count, size);
  Block *old = (Block *)memory - 1;
  size_t bytes = afford(cx, count, size, old->size);
  unlink_block(cx, old);
  Block *block = memory_is_refused() ? NULL : realloc(old, bytes);
  if (block) return link_block(cx, block, bytes);
  link_block(cx, old, old->size);
  context_out_of_memory(cx);
}

void memory_free(Context *cx, void *memory) {
  if (!memory) return;
  Block *block = (Block *)memory - 1;
  unlink_block(cx, block);
  free(block);
}

void memory_visit(const Context *cx,
                  void (*visit)(void *data, MemoryRole role, void *memory, size_t size),
                  void *data) {
  for (Block *block = cx->blocks; block; block = block->next) {
    ASAN_UNPOISON_MEMORY_REGION(block, block->size); // the visitor reads an arena's fences too
    visit(data, block->role, block + 1, block->size - sizeof *block);
  }
}

void memory_free_all(Context *cx) {
  for (; cx->first_child; cx->first_child = cx->first_child->next_sibling)
    memory_free_all(cx->first_child);
  Block *block = cx->blocks;
  while (block) {
    Block *next = block->next;
    free(block);
    block = next;
  }
  cx->blocks = NULL;
  cx->bytes_used = 0;
}

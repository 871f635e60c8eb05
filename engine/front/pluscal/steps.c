// Cuts a body into steps at its labels, and finds the label that follows each.
#include "front/pluscal/steps.h"

static Run run_from(Statements list, uint32_t start, uint32_t least, const char *next) {
  uint32_t end = start + least;
  while (end < list.count && !list.items[end]->label) end++;
  return (Run){end > start ? list.items + start : NULL, end - start,
               end < list.count ? list.items[end]->label->name.text : next};
}

Run run_at_start(Statements list, const char *next) { return run_from(list, 0, 0, next); }

const char *run_next_of(Run run, uint32_t index) {
  return index + 1 == run.count && run.items[index]->leaves ? run.next : NULL;
}

Run run_after_loop(Run step) { return (Run){step.items + 1, step.count - 1, step.next}; }

typedef struct {
  Translator *t;
  Runs steps;
} Finder;

static void find_labelled(Finder *f, Statements list, const char *next);

// Only the last statement of a run can have labels inside.
static void find_inside(Finder *f, Run run) {
  if (run.count == 0 || !run.items[run.count - 1]->has_inner_label) return;
  const Statement *last = run.items[run.count - 1];
  const Statements *branches = last->branches.items;
  bool is_if = last->kind == STATEMENT_IF;
  for (uint32_t i = 0; is_if && i < last->branches.count; i++)
    find_labelled(f, branches[i], run.next);
  for (uint32_t i = 0; i < last->branches.count; i++) {
    find_inside(f, run_at_start(branches[i], run.next));
    if (!is_if) find_labelled(f, branches[i], run.next);
  }
}

static void find_labelled(Finder *f, Statements list, const char *next) {
  for (uint32_t i = 0; i < list.count; i++) {
    const Statement *first = list.items[i];
    if (!first->label) continue;
    Run step = run_from(list, i, 1, next);
    ARENA_PUSH(&f->t->arena, f->steps, step);
    if (first->kind == STATEMENT_WHILE) {
      const char *again = first->label->name.text;
      find_labelled(f, first->branches.items[0], again);
      find_inside(f, run_at_start(first->branches.items[0], again));
      step = run_after_loop(step);
    }
    if (!pcal_is_endless(first)) find_inside(f, step);
  }
}

Runs pcal_steps(Translator *t, const Body *body) {
  Finder f = {.t = t};
  find_labelled(&f, body->statements, body->kind == BODY_PROCEDURE ? "Error" : "Done");
  return f.steps;
}

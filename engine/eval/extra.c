// Runs work that only adds to a result, so that its failure costs no verdict.
#include "eval/extra.h"

enum { UNSTOPPED_WORK = 1 << 20 };

bool extra_try(Plain *plain, const char *what, void (*work)(void *data), void *data) {
  Context *cx = plain->rt->cx;
  bool was_uninterruptible = cx->uninterruptible;
  cx->uninterruptible = false;
  cx->next_poll = cx->work + UNSTOPPED_WORK;
  bool is_done = plain_try(plain, work, data);
  cx->uninterruptible = was_uninterruptible;
  if (is_done || fault_is_repeatable(cx->fault.kind)) return is_done;
  if (cx->fault.kind != FAULT_TIMEOUT && cx->fault.kind != FAULT_CANCELLED) context_reraise(cx);
  report_warning(plain->rt->model->sources, "CUT_SHORT", NO_SPAN, "left out %s: %s", what,
                 cx->fault.message);
  return false;
}

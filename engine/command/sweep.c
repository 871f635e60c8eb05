// The values of a --sweep: its set is evaluated in the spec, and each member is spelt for --const.
#include "command/series.h"

#include "value/notation.h"
#include "value/set.h"

#include <string.h>

enum { LONGEST_VALUE = 64 << 10 };

void sweep_begin(Job *job, const char *sweep) {
  CheckRequest *request = &job->options.request;
  request->purpose = PURPOSE_EXPRESSION;
  request->selection.expression = strchr(sweep, '=') + 1;
  request->selection.expression_sets_constant = true;
  request_settle(request, &job->sources);
}

static _Noreturn void refuse(Job *job, Strings outer, const char *problem, const char *hint) {
  Text message = {.cx = &job->cx};
  text_format(&message, "--sweep %s %s", job->options.sweeps.items[outer.count], problem);
  for (uint32_t i = 0; i < outer.count; i++)
    text_format(&message, "%s%s", i == 0 ? ", where " : " and ", outer.items[i]);
  report_error(&job->sources, "SWEEP", NO_SPAN, "%s", text_string(&message))->hint = hint;
  report_stop(&job->sources);
}

static Value evaluate_set(Job *job, Strings outer) {
  Plain *plain = job_compile(job);
  check_limit_memory(&job->check);
  const Function *expression = plain->rt->model->expression.function;
  Value set = plain_value(plain, expression, NULL);
  if (plain_seeks_order(plain, expression->body))
    plain_value_in_every_order(plain, expression, NULL);
  if (stops_for_doubts(&plain->rt->doubts) & STOP_BIT(STOP_ORDER))
    refuse(job, outer, "depends on the order of a set", "write its members out, or pass --order");
  if (!kind_is_set(kind_of(plain->values, set)))
    refuse(job, outer, "gives no set",
           "write a set of values, such as 1.to(3) in Quint or 1..3 in TLA+; --const takes one");
  return set;
}

Strings sweep_members(Job *job, Strings outer, uint32_t most) {
  Value set = evaluate_set(job, outer);
  Values *values = job->check.plain->values;
  uint64_t count = set_count(values, set);
  if (count == 0)
    refuse(job, outer, "has an empty set", "a sweep that checks nothing proves nothing");
  if (count > most)
    refuse(job, outer,
           arena_format(&job->arena, "would make more than %d checks", LIMIT_SWEEP_CHECKS),
           "sweep fewer values");
  const char *name = assignment_name(&job->arena, job->options.sweeps.items[outer.count]);
  Walk walk = set_walk(values, set, most);
  Strings members = {0};
  Text text = {.cx = &job->cx};
  for (uint32_t i = 0; i < walk.count; i++) {
    text_format(&text, "%s=", name);
    value_print(values, &text, walk_at(values, &walk, i), STYLE_SOURCE, LONGEST_VALUE);
    if (text.bytes.count >= LONGEST_VALUE)
      refuse(job, outer, "has a member that takes more than 64 KiB to write",
             "sweep a number, and define the value from it");
    ARENA_PUSH(&job->arena, members, text_keep(&text, &job->arena));
  }
  return members;
}

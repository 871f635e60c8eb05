// Writes each step as a TLA+ action: a conjunction that gives every variable its next value.
#include "front/pluscal/actions.h"

#include "front/pluscal/steps.h"
#include "front/pluscal/updates.h"

static void write_run(PcalWriter *w, Run run, uint32_t column);

static void add_assigned_by(const PcalWriter *w, Run run, VariableSet *set) {
  if (run.next) variables_add(set, w->algorithm->pc);
  for (uint32_t i = 0; i < run.count; i++) {
    const Statement *statement = run.items[i];
    context_tick(w->t->arena.cx);
    pcal_add_assigned(w->algorithm, w->body, statement, set);
    for (uint32_t j = 0; j < statement->branches.count; j++)
      add_assigned_by(w, run_at_start(statement->branches.items[j], NULL), set);
  }
}

// For those of `needed` that have no next value yet.
static void write_unchanged(PcalWriter *w, const VariableSet *needed, uint32_t column) {
  VariableSet missing = {0};
  int count = 0;
  for (size_t i = 0; i < COUNT_OF(missing.bits); i++) {
    missing.bits[i] = needed->bits[i] & ~w->changed.bits[i];
    count += __builtin_popcountll(missing.bits[i]);
  }
  if (count == 0) return;
  pcal_enter_place(w, w->origin->span);
  pcal_bullet(w, PCAL_AND, column);
  pcal_put(w, count > 1 ? "UNCHANGED << " : "UNCHANGED ");
  pcal_put_variables(w, &missing);
  if (count > 1) pcal_put(w, " >>");
  pcal_leave(w);
}

// Each branch of a choice must give a value to all that any of them assigns.
static void write_branch(PcalWriter *w, Run run, const VariableSet *assigned) {
  VariableSet before = w->changed;
  uint32_t column = w->column;
  if (run.count == 0 && !run.next) {
    pcal_bullet(w, PCAL_AND, column);
    pcal_put(w, "TRUE");
  }
  write_run(w, run, column);
  write_unchanged(w, assigned, column);
  w->changed = before;
}

static void write_conditional(PcalWriter *w, Expression test, Run then, Run otherwise) {
  VariableSet assigned = {0};
  add_assigned_by(w, then, &assigned);
  add_assigned_by(w, otherwise, &assigned);
  pcal_put(w, "IF ");
  uint32_t column = w->column;
  pcal_put_expression(w, test);
  pcal_new_line(w, column);
  pcal_put(w, "THEN ");
  write_branch(w, then, &assigned);
  pcal_new_line(w, column);
  pcal_put(w, "ELSE ");
  write_branch(w, otherwise, &assigned);
  variables_add_all(&w->changed, &assigned);
}

static void write_either(PcalWriter *w, const Statement *statement, const char *next) {
  const Statements *branches = statement->branches.items;
  VariableSet assigned = {0};
  for (uint32_t i = 0; i < statement->branches.count; i++)
    add_assigned_by(w, run_at_start(branches[i], next), &assigned);
  uint32_t column = w->column;
  for (uint32_t i = 0; i < statement->branches.count; i++) {
    Statements branch = branches[i];
    pcal_bullet(w, PCAL_OR, column);
    pcal_enter(w, span_join(branch.items[0]->written, branch.items[branch.count - 1]->written));
    write_branch(w, run_at_start(branch, next), &assigned);
    pcal_leave(w);
  }
  variables_add_all(&w->changed, &assigned);
}

static void write_with(PcalWriter *w, const Statement *statement, const char *next) {
  uint32_t column = w->column + 2;
  pcal_put(w, statement->is_member ? "\\E " : "LET ");
  pcal_put_name(w, &statement->name);
  pcal_put(w, statement->is_member ? " \\in " : " == ");
  pcal_put_expression(w, statement->expression);
  pcal_put(w, statement->is_member ? ":" : " IN");
  pcal_new_line(w, column);
  write_run(w, run_at_start(statement->branches.items[0], next), column);
}

// Scripts look for this message, so it is the official translator's.
static void write_assertion(PcalWriter *w, const Statement *statement) {
  Arena *arena = &w->t->arena;
  const PcalToken *call = statement->macro_call;
  const char *message =
      arena_format(arena, "\"Failure of assertion at line %u, column %u%s.\")",
                   (unsigned)statement->first->line, (unsigned)statement->first->column + 1,
                   call ? arena_format(arena, " of macro called at line %u, column %u",
                                       (unsigned)call->line, (unsigned)call->column + 1)
                        : "");
  pcal_put(w, "Assert(");
  uint32_t column = w->column;
  pcal_put_expression(w, statement->expression);
  pcal_separate(w, ",", message, column);
  pcal_put(w, message);
}

// For a statement that is one conjunct.
static void write_formula(PcalWriter *w, const Statement *statement, const char *next) {
  const Statements *branches = statement->branches.items;
  switch (statement->kind) {
  case STATEMENT_IF:
    write_conditional(w, statement->expression, run_at_start(branches[0], next),
                      run_at_start(branches[1], next));
    break;
  case STATEMENT_EITHER: write_either(w, statement, next); break;
  case STATEMENT_WITH: write_with(w, statement, next); break;
  case STATEMENT_AWAIT: pcal_put_expression(w, statement->expression); break;
  case STATEMENT_ASSERT: write_assertion(w, statement); break;
  case STATEMENT_PRINT:
    pcal_put(w, "PrintT(");
    pcal_put_expression(w, statement->expression);
    pcal_put(w, ")");
    break;
  default: pcal_put(w, "TRUE");
  }
}

static void write_statement(PcalWriter *w, const Statement *statement, const char *next,
                            uint32_t column) {
  pcal_enter(w, statement->span);
  switch (statement->kind) {
  case STATEMENT_ASSIGN: pcal_write_assignments(w, statement, column); break;
  case STATEMENT_GOTO: pcal_write_goto(w, statement->target.text, column); break;
  case STATEMENT_CALL: pcal_write_call(w, statement, next, column); break;
  case STATEMENT_RETURN: pcal_write_return(w, column); break;
  default: pcal_bullet(w, PCAL_AND, column); write_formula(w, statement, next);
  }
  pcal_leave(w);
}

static void write_run(PcalWriter *w, Run run, uint32_t column) {
  for (uint32_t i = 0; i < run.count; i++)
    write_statement(w, run.items[i], run_next_of(run, i), column);
  if (!run.next || (run.count > 0 && run_next_of(run, run.count - 1))) return;
  pcal_enter_place(w, w->origin->span);
  pcal_write_goto(w, run.next, column);
  pcal_leave(w);
}

static void write_loop(PcalWriter *w, Run step, uint32_t column) {
  const Statement *loop = step.items[0];
  Run body =
      run_at_start(loop->branches.items[0], w->algorithm->keeps_pc ? loop->label->name.text : NULL);
  if (pcal_is_endless(loop)) {
    write_run(w, body, column);
    return;
  }
  pcal_bullet(w, PCAL_AND, column);
  write_conditional(w, loop->expression, body, run_after_loop(step));
}

// From its label to its last statement, which in a loop comes before the next label.
static Span span_of_step(Run step) {
  const Statement *first = step.items[0];
  Span last = step.items[step.count - 1]->written;
  if (step.count == 1 && first->kind == STATEMENT_WHILE && first->has_inner_label &&
      !first->macro_call) {
    Run body = run_at_start(first->branches.items[0], NULL);
    last = body.count > 0 ? body.items[body.count - 1]->written : first->expression.span;
  }
  return span_join(first->label->name.span, last);
}

static void put_head(PcalWriter *w, const Name *name) {
  pcal_put_name(w, name);
  pcal_put(w, pcal_takes_self(w->algorithm, w->body) ? "(self) == " : " == ");
}

static void write_step(PcalWriter *w, Run step) {
  const Algorithm *algorithm = w->algorithm;
  const Name *label = &step.items[0]->label->name;
  const Name *name = algorithm->keeps_pc ? label : &w->body->name;
  pcal_enter(w, span_of_step(step));
  put_head(w, *name->text ? name : &(Name){.text = "Next", .span = label->span});
  uint32_t column = w->column;
  w->changed = (VariableSet){0};
  if (algorithm->keeps_pc) {
    pcal_enter_place(w, label->span);
    pcal_bullet(w, PCAL_AND, column);
    pcal_put(w, "pc");
    pcal_put_subscript(w, algorithm->pc);
    pcal_put(w, " = ");
    pcal_put_quoted(w, label->text);
    pcal_leave(w);
  }
  (step.items[0]->kind == STATEMENT_WHILE ? write_loop : write_run)(w, step, column);
  VariableSet all = {0};
  for (uint32_t i = !algorithm->keeps_pc; i < algorithm->variables.count; i++)
    variables_add(&all, algorithm->variables.items[i]);
  write_unchanged(w, &all, column);
  pcal_leave(w);
  pcal_blank_line(w);
}

void pcal_put_any_step(PcalWriter *w, const Body *body, Runs steps) {
  uint32_t column = w->column + 2;
  const char *self = pcal_takes_self(w->algorithm, body) ? "(self)" : "";
  for (uint32_t i = 0; i < steps.count; i++) {
    const Name *label = &steps.items[i].items[0]->label->name;
    const char *use = arena_format(&w->t->arena, "%s %s%s", PCAL_OR, label->text, self);
    if (i > 0) pcal_separate(w, "", use, column);
    if (i > 0) pcal_put(w, PCAL_OR " ");
    pcal_put_name(w, &(Name){.text = use + strlen(PCAL_OR " "), .span = label->span});
  }
}

Runs pcal_write_actions(PcalWriter *w, const Body *body) {
  pcal_read_as(w, body);
  Runs steps = pcal_steps(w->t, body);
  for (uint32_t i = 0; i < steps.count; i++) write_step(w, steps.items[i]);
  if (body->kind == BODY_MAIN || !w->algorithm->keeps_pc) return steps;
  pcal_enter_place(w, body->span);
  put_head(w, &body->name);
  pcal_put_any_step(w, body, steps);
  pcal_leave(w);
  pcal_blank_line(w);
  return steps;
}

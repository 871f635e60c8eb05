// Writes what surrounds the actions: the declarations, Init, Next, Spec and Termination.
#include "front/pluscal/translation.h"

#include "front/pluscal/actions.h"

static Bodies processes_of(const Algorithm *algorithm) {
  uint32_t skipped =
      algorithm->has_processes ? algorithm->procedure_count : algorithm->bodies.count;
  return (Bodies){algorithm->bodies.items + skipped, .count = algorithm->bodies.count - skipped};
}

static const char *first_label(const Body *body) {
  return body->statements.items[0]->label->name.text;
}

// The variables whose indices are from `from` and below `to`.
static void put_variables(PcalWriter *w, uint32_t from, uint32_t to) {
  uint32_t column = w->column;
  for (uint32_t i = from; i < to; i++) {
    const Name *name = &w->algorithm->variables.items[i]->name;
    if (i > from) pcal_separate(w, ",", name->text, column);
    pcal_put_name(w, name);
  }
}

static void declare(PcalWriter *w, uint32_t from, uint32_t to) {
  if (from == to) return;
  pcal_put(w, to - from > 1 ? "VARIABLES " : "VARIABLE ");
  put_variables(w, from, to);
  pcal_blank_line(w);
}

// `define` may use the global variables, and may take the names of the others for its own.
static void write_declarations(PcalWriter *w) {
  const Algorithm *algorithm = w->algorithm;
  uint32_t first = !algorithm->keeps_pc;
  uint32_t count = algorithm->variables.count;
  if (first == count)
    pcal_fail(w->t, w->t->header, "declare one after `variables`",
              "this algorithm has no variables, so it has no states");
  for (uint32_t i = 0; i < algorithm->renamings.count; i++) {
    pcal_put(w, "\\* ");
    pcal_put(w, algorithm->renamings.items[i]);
    pcal_new_line(w, 0);
  }
  if (algorithm->has_default_value) {
    pcal_put(w, "CONSTANT defaultInitValue");
    pcal_new_line(w, 0);
  }
  if (algorithm->definitions.tokens.count > 0) {
    uint32_t locals = 1 + algorithm->globals.count + (algorithm->stack != NULL);
    declare(w, first, locals);
    pcal_put_verbatim(w, algorithm->definitions);
    pcal_blank_line(w);
    declare(w, locals, count);
  } else {
    declare(w, first, count);
  }
  pcal_put(w, "vars == << ");
  put_variables(w, first, count);
  pcal_put(w, " >>");
  pcal_blank_line(w);
}

static void write_process_set(PcalWriter *w) {
  Bodies processes = processes_of(w->algorithm);
  pcal_put(w, "ProcSet == ");
  for (uint32_t i = 0; i < processes.count; i++) {
    const Body *process = processes.items[i];
    if (i > 0) pcal_put(w, " \\cup ");
    pcal_put(w, process->is_set ? "(" : "{");
    pcal_put_verbatim(w, process->identity);
    pcal_put(w, process->is_set ? ")" : "}");
  }
  pcal_blank_line(w);
}

// All the processes choose from one set, so where that uses their variables it takes any one's.
static void put_choice_by_process(PcalWriter *w, const PcalVariable *variable) {
  Expression own = w->self;
  w->self = (Expression){0};
  expression_append_word(w->t, &w->self, "CHOOSE self \\in", 0, NULL);
  expression_append(w->t, &w->self, w->body->identity, 1, NULL);
  expression_append_word(w->t, &w->self, ": TRUE", 1, NULL);
  pcal_put(w, "[");
  pcal_put_verbatim(w, w->body->identity);
  pcal_put(w, " -> ");
  pcal_put_expression(w, variable->value);
  pcal_put(w, "]");
  w->self = own;
}

static void put_initial_value(PcalWriter *w, const PcalVariable *variable) {
  if (!variable->is_by_process) {
    pcal_put_operand(w, variable->value);
  } else if (variable->is_member) {
    put_choice_by_process(w, variable);
  } else {
    pcal_put(w, "[self \\in ");
    if (w->body->kind == BODY_PROCEDURE) pcal_put(w, "ProcSet");
    pcal_put_verbatim(w, w->body->identity);
    pcal_put(w, " |-> ");
    pcal_put_expression(w, variable->value);
    pcal_put(w, "]");
  }
}

static void write_initial_values(PcalWriter *w, PcalVariables variables, uint32_t column) {
  for (uint32_t i = 0; i < variables.count; i++) {
    const PcalVariable *variable = variables.items[i];
    pcal_bullet(w, PCAL_AND, column);
    pcal_enter(w, variable->span);
    pcal_put_name(w, &variable->name);
    pcal_put(w, variable->is_member ? " \\in " : " = ");
    put_initial_value(w, variable);
    pcal_leave(w);
  }
}

static void put_first_labels(PcalWriter *w) {
  Bodies processes = processes_of(w->algorithm);
  pcal_put(w, "[self \\in ProcSet |-> ");
  uint32_t column = w->column + 2;
  for (uint32_t i = 0; i < processes.count; i++) {
    const Body *process = processes.items[i];
    if (processes.count > 1 || w->algorithm->options.imitates_old_version) {
      if (i > 0) pcal_new_line(w, column);
      pcal_put(w, i > 0 ? "[] self" : "CASE self");
      pcal_put(w, process->is_set ? " \\in " : " = ");
      pcal_put_verbatim(w, process->identity);
      pcal_put(w, " -> ");
    }
    pcal_put_quoted(w, first_label(process));
  }
  pcal_put(w, "]");
}

static void write_init(PcalWriter *w) {
  const Algorithm *algorithm = w->algorithm;
  Bodies bodies = algorithm->bodies;
  pcal_put(w, "Init == ");
  uint32_t column = w->column;
  write_initial_values(w, algorithm->globals, column);
  for (uint32_t i = 0; i < bodies.count; i++) {
    pcal_read_as(w, bodies.items[i]);
    if (!pcal_takes_self(algorithm, bodies.items[i])) w->self = (Expression){0};
    write_initial_values(w, bodies.items[i]->parameters, column);
    write_initial_values(w, bodies.items[i]->locals, column);
  }
  if (algorithm->stack) {
    pcal_bullet(w, PCAL_AND, column);
    pcal_put(w,
             algorithm->has_processes ? "stack = [self \\in ProcSet |-> << >>]" : "stack = << >>");
  }
  if (algorithm->keeps_pc) {
    pcal_bullet(w, PCAL_AND, column);
    pcal_put(w, "pc = ");
    if (algorithm->has_processes) {
      put_first_labels(w);
    } else {
      pcal_put_quoted(w, first_label(bodies.items[bodies.count - 1]));
    }
  }
  pcal_blank_line(w);
}

static const char *all_done(const Algorithm *algorithm) {
  return algorithm->has_processes ? "\\A self \\in ProcSet: pc[self] = \"Done\"" : "pc = \"Done\"";
}

static void write_terminating(PcalWriter *w) {
  pcal_put(w, "\\* Finishing is no deadlock.");
  pcal_new_line(w, 0);
  pcal_put(w, "Terminating == ");
  uint32_t column = w->column;
  pcal_bullet(w, PCAL_AND, column);
  pcal_put(w, all_done(w->algorithm));
  pcal_bullet(w, PCAL_AND, column);
  pcal_put(w, "UNCHANGED vars");
  pcal_blank_line(w);
}

static void put_action(PcalWriter *w, const Body *body) {
  pcal_put_name(w, &body->name);
  if (pcal_takes_self(w->algorithm, body)) pcal_put(w, "(self)");
}

static void put_any_procedure(PcalWriter *w) {
  pcal_put(w, "\\E self \\in ProcSet: ");
  uint32_t column = w->column;
  for (uint32_t i = 0; i < w->algorithm->procedure_count; i++) {
    pcal_bullet(w, PCAL_OR, column);
    put_action(w, w->algorithm->bodies.items[i]);
  }
}

// `steps` are the main body's, if there is one.
static void write_next(PcalWriter *w, Runs steps) {
  const Algorithm *algorithm = w->algorithm;
  Bodies bodies = algorithm->bodies;
  bool stutters = algorithm->may_finish && !algorithm->options.omits_done;
  if (stutters) write_terminating(w);
  pcal_put(w, "Next == ");
  uint32_t column = w->column;
  for (uint32_t i = 0; i < bodies.count; i++) {
    const Body *body = bodies.items[i];
    if (pcal_takes_self(algorithm, body)) continue;
    pcal_bullet(w, PCAL_OR, column);
    if (body->kind == BODY_MAIN) {
      pcal_put_any_step(w, body, steps);
    } else {
      put_action(w, body);
    }
  }
  if (algorithm->has_processes && algorithm->procedure_count > 0) {
    pcal_bullet(w, PCAL_OR, column);
    put_any_procedure(w);
  }
  for (uint32_t i = 0; i < bodies.count; i++) {
    if (!bodies.items[i]->is_set) continue;
    pcal_bullet(w, PCAL_OR, column);
    pcal_put(w, "\\E self \\in ");
    pcal_put_verbatim(w, bodies.items[i]->identity);
    pcal_put(w, ": ");
    put_action(w, bodies.items[i]);
  }
  if (stutters) {
    pcal_bullet(w, PCAL_OR, column);
    pcal_put(w, "Terminating");
  }
  pcal_blank_line(w);
}

// An action of a process, or of a procedure that it calls.
static void put_action_of(PcalWriter *w, const Body *process, const Body *body, const Name *name) {
  pcal_put_name(w, name);
  if (!pcal_takes_self(w->algorithm, body)) return;
  pcal_put(w, "(");
  if (process->is_set) {
    pcal_put(w, "self");
  } else {
    pcal_put_verbatim(w, process->identity);
  }
  pcal_put(w, ")");
}

// A process need not leave a label that is marked with `-`.
static void put_unfair_labels(PcalWriter *w, const Body *body) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < body->labels.count; i++) count += body->labels.items[i]->mark == '-';
  if (count == 0) return;
  pcal_put(w, "(pc");
  pcal_put_subscript(w, w->algorithm->pc);
  const char *separator = count > 1 ? " \\notin {" : " # ";
  for (uint32_t i = 0; i < body->labels.count; i++) {
    if (body->labels.items[i]->mark != '-') continue;
    pcal_put(w, separator);
    pcal_put_quoted(w, body->labels.items[i]->name.text);
    separator = ", ";
  }
  pcal_put(w, count > 1 ? "}) /\\ " : ") /\\ ");
}

static void write_body_fairness(PcalWriter *w, const Body *process, const Body *body,
                                uint32_t column) {
  bool is_weak = process->fairness == FAIRNESS_WEAK;
  pcal_bullet(w, PCAL_AND, column);
  pcal_put(w, is_weak ? "WF_vars(" : "SF_vars(");
  put_unfair_labels(w, body);
  put_action_of(w, process, body, &body->name);
  pcal_put(w, ")");
  for (uint32_t i = 0; is_weak && i < body->labels.count; i++) {
    const Label *label = body->labels.items[i];
    if (label->mark != '+') continue;
    pcal_bullet(w, PCAL_AND, column);
    pcal_enter_place(w, label->name.span);
    pcal_put(w, "SF_vars(");
    put_action_of(w, process, body, &label->name);
    pcal_put(w, ")");
    pcal_leave(w);
  }
}

typedef VEC(const Body *) Callees;

// `owner` tells one search from another in the table.
static void add_callees(PcalWriter *w, Table *seen, const void *owner, const Body *body,
                        Callees *list) {
  for (uint32_t i = 0; i < body->calls.count; i++) {
    const Body *callee = pcal_procedure(w->algorithm, body->calls.items[i]);
    pcal_spend(w->t, 1);
    if (table_get(seen, owner, callee)) continue;
    table_put(&w->t->arena, seen, owner, callee, seen);
    ARENA_PUSH(&w->t->arena, *list, callee);
  }
}

// Those that it calls itself, and then for each of them those that it leads to.
static Callees procedures_of(PcalWriter *w, const Body *process) {
  Table seen = {0};
  Callees all = {0};
  add_callees(w, &seen, process, process, &all);
  for (uint32_t i = 0, direct = all.count; i < direct; i++) {
    const Body *start = all.items[i];
    Callees reached = {0};
    add_callees(w, &seen, start, start, &reached);
    for (uint32_t j = 0; j < reached.count; j++)
      add_callees(w, &seen, start, reached.items[j], &reached);
    pcal_spend(w->t, w->algorithm->procedure_count);
    for (uint32_t j = 0; j < w->algorithm->procedure_count; j++) {
      const Body *procedure = w->algorithm->bodies.items[j];
      if (!table_get(&seen, start, procedure) || table_get(&seen, process, procedure)) continue;
      table_put(&w->t->arena, &seen, process, procedure, &seen);
      ARENA_PUSH(&w->t->arena, all, procedure);
    }
  }
  return all;
}

static void write_process_fairness(PcalWriter *w, const Body *process, uint32_t column) {
  pcal_read_as(w, process);
  pcal_enter_place(w, process->name.span);
  if (process->is_set) {
    pcal_bullet(w, PCAL_AND, column);
    pcal_put(w, "\\A self \\in ");
    pcal_put_verbatim(w, process->identity);
    pcal_put(w, " : ");
    column = w->column;
  }
  write_body_fairness(w, process, process, column);
  Callees procedures = procedures_of(w, process);
  for (uint32_t i = 0; i < procedures.count; i++)
    write_body_fairness(w, process, procedures.items[i], column);
  pcal_leave(w);
}

static void write_spec(PcalWriter *w) {
  const Algorithm *algorithm = w->algorithm;
  Fairness option = algorithm->options.fairness;
  bool is_unfair = option == FAIRNESS_NONE && (algorithm->has_processes || !algorithm->is_fair);
  pcal_put(w, "Spec == ");
  uint32_t column = w->column;
  pcal_bullet(w, PCAL_AND, column);
  pcal_put(w, "Init /\\ [][Next]_vars");
  if (!is_unfair &&
      (algorithm->is_fair || option == FAIRNESS_OF_NEXT || (option && !algorithm->has_processes))) {
    pcal_bullet(w, PCAL_AND, column);
    pcal_put(w, "WF_vars(Next)");
  }
  Bodies processes = processes_of(algorithm);
  for (uint32_t i = 0; !is_unfair && i < processes.count; i++) {
    if (processes.items[i]->fairness) write_process_fairness(w, processes.items[i], column);
  }
  pcal_blank_line(w);
}

Translation pcal_write_translation(Translator *t, const Algorithm *algorithm) {
  PcalWriter writer = {t, algorithm, .text = {.cx = t->arena.cx}};
  PcalWriter *w = &writer;
  pcal_enter_place(w, t->header);
  write_declarations(w);
  if (algorithm->has_processes) write_process_set(w);
  write_init(w);
  Runs steps = {0};
  for (uint32_t i = 0; i < algorithm->bodies.count; i++)
    steps = pcal_write_actions(w, algorithm->bodies.items[i]);
  // Without `pc`, the one step of a main body is Next itself.
  if (algorithm->keeps_pc || algorithm->has_processes) write_next(w, steps);
  write_spec(w);
  if (algorithm->may_finish) {
    pcal_put(w, "Termination == <>(");
    pcal_put(w, all_done(algorithm));
    pcal_put(w, ")");
    pcal_blank_line(w);
  }
  return (Translation){text_keep(&w->text, &t->arena), w->map};
}

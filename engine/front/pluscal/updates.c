// Writes the statements that give variables their next values: assignments, jumps, calls and
// returns.
#include "front/pluscal/updates.h"

#include <stdlib.h>

// One part of a simultaneous assignment. Those that keep the stack have no expression.
typedef struct {
  enum { VALUE_WRITTEN, VALUE_LABEL, VALUE_SAVED, VALUE_PUSHED, VALUE_POPPED } kind;
  const PcalVariable *variable;
  const Assignment *assignment; // that the user wrote, or NULL
  Expression value;
  const Body *scope;     // of the value's names
  const char *label;     // to go to; or for VALUE_PUSHED, to return to, unless it is a tail call
  const Statement *call; // for VALUE_PUSHED
  uint32_t position;     // among the parts
} Update;

typedef VEC(Update) Updates;

static void put_stack(PcalWriter *w, const char *function) {
  pcal_put(w, function);
  pcal_put(w, "(stack");
  pcal_put_subscript(w, w->algorithm->stack);
  pcal_put(w, ")");
}

static void put_saved(PcalWriter *w, const PcalVariable *variable) {
  put_stack(w, "Head");
  pcal_put(w, ".");
  pcal_put(w, variable->name.text);
}

static void begin_field(PcalWriter *w, const PcalVariable *variable, uint32_t column) {
  pcal_put(w, ",");
  pcal_new_line(w, column);
  pcal_put(w, variable->name.text);
  pcal_put(w, " |-> ");
}

static void put_fields(PcalWriter *w, PcalVariables variables, uint32_t column) {
  for (uint32_t i = 0; i < variables.count; i++) {
    begin_field(w, variables.items[i], column);
    pcal_put(w, variables.items[i]->name.text);
    pcal_put_subscript(w, variables.items[i]);
  }
}

// A frame keeps where to return to, and the values that the callee is about to overwrite.
static void put_pushed(PcalWriter *w, const Update *update) {
  const Body *callee = update->call->callee;
  uint32_t start = w->column;
  pcal_put(w, "<< [ ");
  uint32_t column = w->column;
  pcal_put(w, "procedure |-> ");
  pcal_put_quoted(w, callee->name.text);
  begin_field(w, w->algorithm->pc, column);
  if (update->label) {
    pcal_put_quoted(w, update->label);
  } else {
    put_saved(w, w->algorithm->pc);
  }
  put_fields(w, callee->locals, column);
  put_fields(w, callee->parameters, column);
  pcal_put(w, " ] >>");
  pcal_new_line(w, start);
  pcal_put(w, "\\o ");
  if (update->label) {
    pcal_put(w, "stack");
    pcal_put_subscript(w, w->algorithm->stack);
  } else {
    put_stack(w, "Tail");
  }
}

static void put_value(PcalWriter *w, const Update *update, bool is_operand) {
  const Body *body = w->body;
  switch (update->kind) {
  case VALUE_WRITTEN:
    w->body = update->scope;
    (is_operand ? pcal_put_operand : pcal_put_expression)(w, update->value);
    w->body = body;
    break;
  case VALUE_LABEL: pcal_put_quoted(w, update->label); break;
  case VALUE_SAVED: put_saved(w, update->variable); break;
  case VALUE_PUSHED: put_pushed(w, update); break;
  case VALUE_POPPED: put_stack(w, "Tail"); break;
  }
}

// All of these are of one variable.
static void put_updates_of(PcalWriter *w, const Update *updates, uint32_t count) {
  const PcalVariable *variable = updates->variable;
  const Assignment *first = updates->assignment;
  bool has_own_span = first && count == 1;
  if (has_own_span) pcal_enter(w, first->span);
  if (first) pcal_enter(w, first->target.span);
  pcal_put(w, variable->name.text);
  if (first) pcal_leave(w);
  pcal_put(w, "' = ");
  if (!variable->is_by_process && (!first || first->path.tokens.count == 0)) {
    put_value(w, updates, true);
  } else {
    pcal_put(w, "[");
    pcal_put(w, variable->name.text);
    pcal_put(w, " EXCEPT ");
    uint32_t column = w->column;
    for (uint32_t i = 0; i < count; i++) {
      if (i > 0) pcal_put(w, ",");
      if (i > 0) pcal_new_line(w, column);
      pcal_put(w, "!");
      pcal_put_subscript(w, variable);
      if (first) pcal_put_expression(w, updates[i].assignment->path);
      pcal_put(w, " = ");
      put_value(w, &updates[i], false);
    }
    pcal_put(w, "]");
  }
  if (has_own_span) pcal_leave(w);
}

static int by_name(const void *a, const void *b) {
  const Update *first = a;
  const Update *second = b;
  int order = strcmp(first->variable->name.text, second->variable->name.text);
  return order ? order
               : (first->position > second->position) - (first->position < second->position);
}

// One conjunct, at the column. Every value is of the state before all of them.
static void write_updates(PcalWriter *w, Update *updates, uint32_t count, uint32_t column) {
  if (count == 0) return;
  for (uint32_t i = 0; i < count; i++) updates[i].position = i;
  qsort(updates, count, sizeof *updates, by_name);
  pcal_bullet(w, PCAL_AND, column);
  uint32_t inner = w->column;
  bool has_several = updates[0].variable != updates[count - 1].variable;
  for (uint32_t i = 0, end = 0; i < count; i = end) {
    while (end < count && updates[end].variable == updates[i].variable) end++;
    if (has_several) pcal_bullet(w, PCAL_AND, inner);
    put_updates_of(w, &updates[i], end - i);
  }
  for (uint32_t i = 0; i < count; i++) variables_add(&w->changed, updates[i].variable);
}

static void write_update(PcalWriter *w, Update update, uint32_t column) {
  write_updates(w, &update, 1, column);
}

void pcal_write_goto(PcalWriter *w, const char *label, uint32_t column) {
  write_update(w, (Update){VALUE_LABEL, w->algorithm->pc, .label = label}, column);
}

void pcal_write_assignments(PcalWriter *w, const Statement *statement, uint32_t column) {
  Updates updates = {0};
  for (uint32_t i = 0; i < statement->assignments.count; i++) {
    const Assignment *part = &statement->assignments.items[i];
    ARENA_PUSH(&w->t->arena, updates,
               (Update){VALUE_WRITTEN, part->variable, part, part->value, .scope = w->body});
  }
  write_updates(w, updates.items, updates.count, column);
}

// A tail call replaces the caller's frame, or keeps it if it calls the same procedure.
void pcal_write_call(PcalWriter *w, const Statement *call, const char *next, uint32_t column) {
  Arena *arena = &w->t->arena;
  const Body *callee = call->callee;
  Updates updates = {0};
  if (call->target.text) next = call->target.text;
  if (!call->returns || callee != w->body) {
    ARENA_PUSH(arena, updates,
               (Update){VALUE_PUSHED, w->algorithm->stack, .label = call->returns ? NULL : next,
                        .call = call});
    for (uint32_t i = 0; call->returns && i < w->body->locals.count; i++)
      ARENA_PUSH(arena, updates, (Update){VALUE_SAVED, .variable = w->body->locals.items[i]});
  }
  for (uint32_t i = 0; i < callee->parameters.count; i++)
    ARENA_PUSH(arena, updates,
               (Update){VALUE_WRITTEN, callee->parameters.items[i],
                        .value = call->arguments.items[i], .scope = w->body});
  write_updates(w, updates.items, updates.count, column);
  for (uint32_t i = 0; i < callee->locals.count; i++) {
    const PcalVariable *local = callee->locals.items[i];
    write_update(w, (Update){VALUE_WRITTEN, local, .value = local->value, .scope = callee}, column);
  }
  pcal_write_goto(w, callee->statements.items[0]->label->name.text, column);
}

static void write_restored(PcalWriter *w, PcalVariables variables, uint32_t column) {
  for (uint32_t i = 0; i < variables.count; i++)
    write_update(w, (Update){VALUE_SAVED, .variable = variables.items[i]}, column);
}

void pcal_write_return(PcalWriter *w, uint32_t column) {
  write_update(w, (Update){VALUE_SAVED, .variable = w->algorithm->pc}, column);
  write_restored(w, w->body->locals, column);
  write_restored(w, w->body->parameters, column);
  write_update(w, (Update){VALUE_POPPED, .variable = w->algorithm->stack}, column);
}

// What is kept for each of a model's expressions: its constant value, and its notes.
#include "eval/runtime.h"

#include "value/integer.h"
#include "value/set.h"

void runtime_grow(Runtime *rt) {
  uint32_t also = rt->capacity;
  while (rt->capacity < rt->model->node_count) {
    rt->attributes =
        arena_grow(rt->model->arena, rt->attributes, &rt->capacity, sizeof *rt->attributes);
    rt->notes = arena_grow(rt->model->arena, rt->notes, &also, sizeof *rt->notes);
  }
}

Runtime *runtime_new(const Model *model) {
  Runtime *rt = NEW(model->arena, Runtime);
  rt->cx = model->arena->cx;
  rt->model = model;
  runtime_grow(rt);
  values_init(&rt->values, rt->cx, model->notation, model->is_untyped);
  return rt;
}

static Value make_attribute(Runtime *rt, const Expr *expr) {
  Values *values = &rt->values;
  values->site = expr->span;
  if (expr->op == OP_VALUE)
    return rt->origin ? value_import(values, rt->origin, expr->index) : expr->index;
  if (expr->op == OP_BOOL) return bool_value(expr->index);
  if (expr->op == OP_INT) return integer_parse(values, expr->text);
  if (expr->op != OP_RECORD && expr->op != OP_RECORDS) return value_string(values, expr->text);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < expr->count; i++)
    value_push(values, value_string(values, expr->labels[i]));
  return set_pop(values, base);
}

Value runtime_attribute(Runtime *rt, const Expr *expr) {
  if (!rt->attributes[expr->id]) rt->attributes[expr->id] = make_attribute(rt, expr);
  return rt->attributes[expr->id];
}

void runtime_note(Runtime *rt, const Expr *expr, uint8_t note) {
  if (!rt->notes[expr->id]) ARENA_PUSH(rt->model->arena, rt->noted, expr);
  rt->notes[expr->id] |= note;
}

void runtime_warn(const Runtime *rt, const char *code, Span span, Problem problem,
                  const char *string) {
  const Model *model = rt->model;
  report_warning(model->sources, code, span, "%s",
                 problem_message(model->arena, model->notation, problem, string))
      ->hint = model->notation->word(problem).hint;
}

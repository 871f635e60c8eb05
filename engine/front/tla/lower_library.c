// Lowers the library operators that are natives, or that ask about the search.
#include "front/tla/lowering.h"

#include "eval/natives.h"

#include <string.h>

static bool is_named(const Call *call, const char *name) {
  return strcmp(call->symbol->name, name) == 0;
}

// The first argument, if that is a literal string; or NULL.
static const char *literal_key(Lowering *l, const Call *call) {
  const TlaNode *key = call->count > 0 ? tla_unfolded(l, call->args[0], NULL).node : NULL;
  return key && key->kind == TLA_STRING ? key->text : NULL;
}

static bool asks_for_level(Lowering *l, const Call *call) {
  const char *key = is_named(call, "TLCGet") ? literal_key(l, call) : NULL;
  return key && strcmp(key, "level") == 0;
}

static NativeUses uses_of(Lowering *l, const Call *call) {
  uint32_t native = native_find(call->symbol->name);
  return native == NO_NATIVE ? USES_NOTHING : native_uses(native, literal_key(l, call));
}

Traits tla_library_traits(Lowering *l, const Call *call) {
  if (asks_for_level(l, call)) return TRAIT_READS | TRAIT_LEVEL;
  return uses_of(l, call) & ~USES_ENVIRONMENT ? TRAIT_EFFECT : 0;
}

// A step assigns the level last, so that of the next state is worked out.
static const Expr *lower_level(Lowering *l, const Call *call) {
  const Moment *now = l->mode.now;
  if (l->level_variable == NO_VARIABLE) return tla_number(l, 0, call->span);
  if (now == l->initial) {
    // It is 0 until the initial state is complete, and 1 for the constraints that follow.
    Expr test = {.op = OP_IS_ASSIGNED,
                 .index = now->first + l->level_variable,
                 .span = call->span,
                 .type = l->boolean};
    return tla_if(l, tla_node(l, test, NULL, 0), tla_number(l, 1, call->span),
                  tla_number(l, 0, call->span), call->span);
  }
  l->mode.now = l->state;
  const Expr *level = tla_read_variable(l, l->level_variable, call->span);
  l->mode.now = now;
  if (now == l->state) return level;
  return tla_make(l, OP_ADD, call->span, l->integer, tla_cast(l, level, SORT_INT),
                  tla_number(l, 1, call->span));
}

static const Expr *lower_meaning(Lowering *l, const Call *call, const Expr *const *locals) {
  (void)locals;
  return tla_value(l, call->meaning);
}

// TLCEval of a constant is evaluated once, like a definition, and so is drawn at random only once.
static const Expr *lower_evaluation(Lowering *l, const Call *call) {
  Closure argument = call->args[0];
  // In TLCCache it is a parameter.
  if (argument.env->blame.start) tla_unfold(l, &argument, NULL);
  Call constant = {.symbol = call->symbol, .meaning = argument, .span = call->span};
  bool is_constant = !(tla_traits(l, constant.meaning) & (TRAITS_OF_STATE | TRAITS_OF_TIME));
  return is_constant && tla_can_be_function(l, &constant)
             ? tla_call_function(l, &constant, lower_meaning, NULL, 0)
             : tla_value(l, call->args[0]);
}

static const Expr *lower_native(Lowering *l, const Call *call, uint32_t native) {
  const Expr **operands = NEW_ARRAY(l->arena, const Expr *, call->count);
  for (uint32_t i = 0; i < call->count; i++) operands[i] = tla_value(l, call->args[i]);
  bool has_key = is_named(call, "TLCGet") || is_named(call, "TLCSet");
  if (has_key && literal_key(l, call))
    operands[0] = tla_quoted(l, literal_key(l, call), call->span);
  Expr node = {.op = OP_NATIVE,
               .index = native,
               .span = call->span,
               .type = l->any,
               .operands = operands,
               .count = call->count};
  // What can change between two evaluations must not be kept as a constant.
  // As in TLC, a constant that is made of the time is kept all the same.
  bool varies = uses_of(l, call) & (USES_GET | USES_PROGRESS) && !is_named(call, "JavaTime");
  return model_node(l->model, node, varies ? EXPR_READS : 0);
}

const Expr *tla_lower_library(Lowering *l, const Call *call) {
  if (asks_for_level(l, call)) return lower_level(l, call);
  if (is_named(call, "TLCEval")) return lower_evaluation(l, call);
  uint32_t native = native_find(call->symbol->name);
  if (native != NO_NATIVE) return lower_native(l, call, native);
  const Expr *message =
      is_named(call, "Refuse")
          ? tla_value(l, call->args[0])
          : tla_quoted(l,
                       arena_format(l->arena, "`%s` has only a placeholder for a definition",
                                    call->symbol->name),
                       call->span);
  return tla_raise(l, PROBLEM_REFUSED, call->span, message);
}

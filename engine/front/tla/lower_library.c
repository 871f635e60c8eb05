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

static const Expr *lower_level(Lowering *l, const Call *call) {
  bool has_state = l->level_variable != NO_VARIABLE && l->mode.now != l->initial;
  return has_state ? tla_read_variable(l, l->level_variable, call->span)
                   : tla_number(l, 0, call->span);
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

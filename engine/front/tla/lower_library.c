// Lowers the library operators that are natives, or that ask about the search.
#include "front/tla/lowering.h"

#include "eval/natives.h"

#include <string.h>

static bool asks_for_level(Lowering *l, const Call *call) {
  if (strcmp(call->symbol->name, "TLCGet") != 0 || call->count != 1) return false;
  const TlaNode *key = tla_unfolded(l, call->args[0], NULL).node;
  return key->kind == TLA_STRING && strcmp(key->text, "level") == 0;
}

Traits tla_library_traits(Lowering *l, const Call *call) {
  return asks_for_level(l, call) ? TRAIT_READS | TRAIT_LEVEL : 0;
}

const Expr *tla_lower_library(Lowering *l, const Call *call) {
  if (asks_for_level(l, call)) {
    bool has_state = l->level_variable != NO_VARIABLE && l->mode.now != l->initial;
    return has_state ? tla_read_variable(l, l->level_variable, call->span)
                     : tla_number(l, 0, call->span);
  }
  const Expr **operands = NEW_ARRAY(l->arena, const Expr *, call->count);
  for (uint32_t i = 0; i < call->count; i++) operands[i] = tla_value(l, call->args[i]);
  uint32_t native = native_find(call->symbol->name);
  if (native == NO_NATIVE) {
    tla_refuse(l, "UNSUPPORTED", call->span, "define it in a module of your own",
               "the operator `%s` is not built in", call->symbol->name);
  }
  return tla_node(l, (Expr){.op = OP_NATIVE, .index = native, .span = call->span, .type = l->any},
                  operands, call->count);
}

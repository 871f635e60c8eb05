// Finds and applies natives.
#include "eval/natives.h"

#include "base/edition.h"
#include "eval/native_call.h"

#include <string.h>

static const struct {
  const char *name;
  Value (*apply)(const Call *call);
  NativeUses uses;
} ROWS[] = {
#define X(name, function, uses) {name, function, (NativeUses)(uses)},
    NATIVES(X)
#undef X
};

uint32_t native_find(const char *name) {
  for (uint32_t i = 0; i < COUNT_OF(ROWS); i++) {
    if (strcmp(ROWS[i].name, name) == 0) return i;
  }
  return NO_NATIVE;
}

bool native_is_pure(uint32_t index) { return !(ROWS[index].uses & ~USES_ENVIRONMENT); }

NativeUses native_uses(uint32_t index, const char *key) {
  full_edition_only();
  NativeUses uses = ROWS[index].uses;
  if (!(uses & USES_SET) && uses != (USES_GET | USES_PROGRESS)) return uses;
  // A key that is computed is taken for a register's. TLCGet refuses one that asks for progress.
  return key ? register_key_uses(key, uses & USES_SET) : uses & ~USES_PROGRESS;
}

Value native_apply(Runtime *rt, const Expr *expr, uint32_t base) {
  full_edition_only();
  Call call = {.rt = rt, .values = &rt->values, .expr = expr};
  for (uint32_t i = 0; i < MIN(expr->count, MOST_NATIVE_OPERANDS); i++)
    call.operands[i] = rt->values.stack.items[base + i];
  rt->values.stack.count = base;
  rt->values.site = expr->span;
  return ROWS[expr->index].apply(&call);
}

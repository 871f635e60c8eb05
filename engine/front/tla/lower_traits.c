// Works out what an expression may do, before it is lowered. Unlike its level, that depends on what
// its parameters and constants stand for.
#include "front/tla/lowering.h"

typedef struct {
  Traits traits;
  enum { WALK_DUE, WALK_BEGUN, WALK_DONE } progress;
  uint32_t depth; // at which it was begun
} Known;

// A recursive use adds nothing. But what lies between it and the definition is then incomplete, and
// is not kept.
static Traits remembered(Lowering *l, Closure closure) {
  Known *known = table_get(&l->traits, closure.node, closure.env);
  if (!known)
    table_put(l->arena, &l->traits, closure.node, closure.env, known = NEW(l->arena, Known));
  if (known->progress == WALK_BEGUN) l->lowest_cycle = MIN(l->lowest_cycle, known->depth);
  if (known->progress != WALK_DUE) return known->traits;
  uint32_t outer = l->lowest_cycle;
  l->lowest_cycle = UINT32_MAX;
  *known = (Known){0, WALK_BEGUN, l->depth};
  known->traits = tla_traits(l, closure);
  bool is_complete = l->lowest_cycle >= known->depth;
  known->progress = is_complete ? WALK_DONE : WALK_DUE;
  l->lowest_cycle = is_complete ? outer : MIN(outer, l->lowest_cycle);
  return known->traits;
}

Traits tla_callee_traits(Lowering *l, const Call *call) {
  const TlaSymbol *symbol = call->symbol;
  Traits own = symbol->kind == SYMBOL_VARIABLE ? TRAIT_READS : 0;
  if (symbol->is_recursive && !call->is_replaced) own |= TRAIT_RECURS;
  if (call->binding && call->binding->recursion) own |= TRAIT_PARAMETER;
  if (call->meaning.node) return own | remembered(l, call->meaning);
  return symbol->kind == SYMBOL_DEFINITION ? tla_library_traits(l, call) : own;
}

static Traits traits_of_parts(Lowering *l, Closure closure) {
  const TlaNode *node = closure.node;
  Traits traits = 0;
  for (uint32_t i = 0; i < node->items.count; i++)
    traits |= tla_traits(l, closure_item(closure, i));
  for (uint32_t i = 0; i < node->bounds.count; i++) {
    const TlaNode *set = node->bounds.items[i].set;
    bool is_repeat = i > 0 && set == node->bounds.items[i - 1].set;
    if (set && !is_repeat) traits |= tla_traits(l, (Closure){set, closure.env});
  }
  if (node->kind != TLA_USE && node->kind != TLA_LAMBDA) return traits;
  Call call = tla_resolve_call(l, closure, NULL, 0);
  return traits | tla_callee_traits(l, &call);
}

Traits tla_traits(Lowering *l, Closure closure) {
  tla_descend(l, closure_span(closure));
  Traits traits = closure.node->kind == TLA_PROOF_ONLY ? 0 : traits_of_parts(l, closure);
  l->depth--;
  switch (closure.node->kind) {
  case TLA_PRIME:
  case TLA_UNCHANGED:
  case TLA_OR_KEEP:
  case TLA_MUST_CHANGE: return traits | TRAIT_PRIMES;
  case TLA_COMPOSE: return traits | TRAIT_READS | TRAIT_PRIMES;
  case TLA_ENABLED: return (traits & ~(Traits)TRAIT_PRIMES) | TRAIT_ENABLED;
  case TLA_WEAK_FAIR:
  case TLA_STRONG_FAIR:
  case TLA_ALWAYS:
  case TLA_EVENTUALLY:
  case TLA_LEADS_TO:
  case TLA_GUARANTEES:
  case TLA_TEMPORAL_FORALL:
  case TLA_TEMPORAL_EXISTS: return (traits & ~(Traits)TRAIT_PRIMES) | TRAIT_TEMPORAL;
  default: return traits;
  }
}

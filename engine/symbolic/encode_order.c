// The order of a `fold`, and the member of a `chooseSome`: the model's, or else the solver's
// choice.
#include "symbolic/encoder.h"

#include "value/set.h"

static void note_open(Encoder *e, const Expr *site) {
  if (!e->open_order && e->model->order == ORDER_OPEN) e->open_order = site;
}

// Under a quantifier, the solver's choice would be one more thing that only has to exist.
static void require_free_choice(const Encoder *e) {
  if (e->syms->smts->binds) sym_refuse(e->syms, "a choice of order inside a condition on a step");
}

void encode_fold_order(Encoder *e, const Expr *fold, const Sym *set) {
  Syms *s = e->syms;
  uint32_t base = s->stack.count;
  const Part *known = e->takes_any_order ? table_get(&e->shuffled, set, NULL) : NULL;
  sym_push_sorted(s, set);
  Part *parts = s->stack.items + base;
  uint32_t count = s->stack.count - base;
  if (count < 2) return;
  note_open(e, fold);
  for (uint32_t i = 0; i < count / 2 && e->model->order == ORDER_GREATEST; i++) {
    Part swapped = parts[i];
    parts[i] = parts[count - 1 - i];
    parts[count - 1 - i] = swapped;
  }
  for (uint32_t i = 0; known && i < count; i++) parts[i] = known[i];
  if (known || !e->takes_any_order) return;
  require_free_choice(e);
  sym_shuffle(s, base);
  table_put(s->arena, &e->shuffled, set, NULL,
            arena_copy(s->arena, s->stack.items + base, count, sizeof(Part)));
}

static bool has_one_at_most(Syms *s, const Sym *set) {
  if (sym_is_known(set)) return set_count(s->values, set->word) < 2;
  return !sym_as_lazy(s, set) && sym_open(s, set)->count < 2;
}

const Sym *encode_choice(Encoder *e, const Expr *choose, const Sym *set, const Sym *usual) {
  Syms *s = e->syms;
  if (has_one_at_most(s, set)) return usual;
  note_open(e, choose);
  if (!e->takes_any_order) return usual;
  const Sym *chosen = table_get(&e->chosen, set, NULL);
  if (chosen) return chosen;
  require_free_choice(e);
  Smt is_member = SMT_FALSE;
  chosen = sym_pick(s, "chosen", set, &is_member);
  chosen = chosen ? sym_merge(s, is_member, chosen, usual) : usual;
  table_put(s->arena, &e->chosen, set, NULL, (void *)chosen);
  return chosen;
}

typedef struct {
  Plain *plain;
  const Function *function;
  Value value;
} Constant;

static void evaluate(void *data) {
  Constant *constant = data;
  constant->value = plain_value_in_every_order(constant->plain, constant->function, NULL);
}

bool encode_constant(Encoder *e, const Function *function, const Sym **value) {
  Runtime *rt = e->plain->rt;
  // A constant that depends on an order is no doubt yet: the proof may hold for each of its values.
  Doubts doubts = rt->doubts;
  rt->doubts.order = NULL;
  Constant constant = {e->plain, function, NO_VALUE};
  bool has_value = plain_try(e->plain, evaluate, &constant);
  const Expr *site = rt->doubts.order;
  rt->doubts = doubts;
  if (!has_value && rt->cx->fault.kind != FAULT_RUN_TIME) context_reraise(rt->cx);
  if (site) note_open(e, site);
  *value = has_value ? sym_value(e->syms, constant.value) : NULL;
  return !site || !e->takes_any_order;
}

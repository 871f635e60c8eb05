// What is done to a whole variable between steps, and reading one off a solution.
#include "symbolic/sym.h"

#include "value/set.h"

static const Sym *rebuild(Syms *s, const Sym *model, const Sym *length, uint32_t base) {
  return length ? sym_pop_list(s, length, base) : sym_pop(s, model->kind, model->word, base);
}

const Sym *sym_restrict(Syms *s, Smt context, const Sym *sym) {
  if (sym->kind == SYM_BOOL && smt_and(s->smts, context, sym->word) == SMT_FALSE)
    return sym_bool(s, SMT_FALSE);
  // What a step left as it was stays one object, which makes merging it free.
  if (sym->kind <= SYM_INT || context == SMT_TRUE || table_get(&s->sealed, sym, NULL) == sym)
    return sym;
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < sym->count; i++) {
    Part part = sym->parts[i];
    if (part.key && smt_and(s->smts, context, part.guard) == SMT_FALSE) part.guard = SMT_FALSE;
    if (part.value) part.value = sym_restrict(s, context, part.value);
    sym_push(s, part);
  }
  return rebuild(s, sym, sym->length ? sym_restrict(s, context, sym->length) : NULL, base);
}

static const Sym *seal_parts(Syms *s, const Sym *sym, const char *label) {
  Smt cases[MOST_GROUP_CASES];
  bool is_grouped = sym->kind <= SYM_VARIANT && sym->count > 1 && sym->count <= MOST_GROUP_CASES;
  for (uint32_t i = 0; i < sym->count; i++) {
    smt_label(s->smts, sym->parts[i].guard, label);
    if (is_grouped) cases[i] = sym->parts[i].guard;
  }
  if (is_grouped && !smt_are_grouped(s->smts, cases, sym->count))
    smt_group(s->smts, cases, sym->count);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < sym->count; i++) {
    Part part = sym->parts[i];
    if (is_grouped) part.guard = cases[i];
    if (part.value) part.value = sym_seal(s, part.value, label);
    if (part.key) part.key = sym_seal(s, part.key, label);
    sym_push(s, part);
  }
  return rebuild(s, sym, sym->length ? sym_seal(s, sym->length, label) : NULL, base);
}

const Sym *sym_seal(Syms *s, const Sym *sym, const char *label) {
  if (sym->kind == SYM_BOOL || sym->kind == SYM_INT) smt_label(s->smts, sym->word, label);
  if (sym->kind <= SYM_INT) return sym;
  const Sym *sealed = table_get(&s->sealed, sym, NULL);
  if (sealed) return sealed;
  sealed = seal_parts(s, sym, label);
  table_put(s->arena, &s->sealed, sym, NULL, (void *)sealed);
  table_put(s->arena, &s->sealed, sealed, NULL, (void *)sealed);
  return sealed;
}

Value sym_solve(Syms *s, Solution *solution, const Sym *sym) {
  if (sym_is_known(sym)) return sym->word;
  if (sym->kind <= SYM_INT) return solution_value(solution, sym->word);
  const Sym *length = sym->length ? sym_value(s, sym_solve(s, solution, sym->length)) : NULL;
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < sym->count; i++) {
    Part part = sym->parts[i];
    part.guard = solution_holds(solution, part.guard);
    if (part.guard == SMT_FALSE && sym->kind > SYM_VARIANT) continue;
    if (part.key) part.key = sym_value(s, sym_solve(s, solution, part.key));
    if (part.value) part.value = sym_value(s, sym_solve(s, solution, part.value));
    sym_push(s, part);
  }
  return value_settle(s->values, rebuild(s, sym, length, base)->word);
}

void sym_list_quantified(Syms *s, const Sym *sym, Words *terms) {
  if (!sym || sym_is_known(sym) || table_get(&s->searched, sym, terms)) return;
  table_put(s->arena, &s->searched, sym, terms, terms);
  if (sym->kind <= SYM_INT && smt_node(s->smts, sym->word)->has_quantifier)
    ARENA_PUSH(s->arena, *terms, sym->word);
  sym_list_quantified(s, sym->length, terms);
  for (const Part *part = sym->parts; part < sym->parts + sym->count; part++) {
    if (smt_node(s->smts, part->guard)->has_quantifier) ARENA_PUSH(s->arena, *terms, part->guard);
    sym_list_quantified(s, part->key, terms);
    sym_list_quantified(s, part->value, terms);
  }
}

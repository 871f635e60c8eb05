// Arithmetic. On integers with few possible values it is done here, case by case, and the solver
// sees only Booleans.
#include "symbolic/sym.h"

#include "value/integer.h"

enum { MOST_PAIRS = 400, MOST_COUNTED = 48, MOST_FACTORS = 64, MOST_EXPONENTS = 300 };

bool sym_is_integer(const Syms *s, const Sym *sym) {
  if (sym->kind == SYM_CASES) sym = sym->parts[0].key;
  return sym->kind == SYM_INT || (sym_is_known(sym) && kind_of(s->values, sym->word) == KIND_INT);
}

Smt sym_term(Syms *s, const Sym *integer) {
  if (integer->kind == SYM_INT) return integer->word;
  if (sym_is_known(integer)) return smt_number(s->smts, integer->word);
  Smt term = sym_term(s, integer->parts[integer->count - 1].key);
  for (uint32_t i = integer->count - 1; i-- > 0;)
    term =
        smt_choose_int(s->smts, integer->parts[i].guard, sym_term(s, integer->parts[i].key), term);
  return term;
}

Interval sym_interval(const Syms *s, const Sym *integer) {
  if (integer->kind == SYM_INT) return smt_interval(s->smts, integer->word);
  if (sym_is_known(integer)) return interval_of(s->values, integer->word);
  return interval_join(sym_interval(s, integer->parts[0].key),
                       sym_interval(s, integer->parts[integer->count - 1].key));
}

typedef Smt (*Operation)(Smts *smts, Smt a, Smt b);

static const Sym *on_terms(Syms *s, Operation operation, const Sym *a, const Sym *b) {
  Smt left = sym_term(s, a);
  return sym_int(s, operation(s->smts, left, sym_term(s, b)));
}

// NULL if there would be too many.
static const Sym *on_cases(Syms *s, Operation operation, const Sym *a, const Sym *b) {
  if (a->kind == SYM_INT || b->kind == SYM_INT) return NULL;
  a = sym_open(s, a);
  b = sym_open(s, b);
  if (a->count * b->count > MOST_PAIRS) return NULL;
  uint32_t base = s->stack.count;
  for (const Part *x = a->parts; x < a->parts + a->count; x++) {
    for (const Part *y = b->parts; y < b->parts + b->count; y++) {
      const Sym *result = on_terms(s, operation, x->key, y->key);
      sym_push(s, (Part){result, NULL, smt_and(s->smts, x->guard, y->guard)});
    }
  }
  const Sym *cases = sym_pop(s, SYM_CASES, 0, base);
  return cases->count <= MAX(s->most_int_cases, MAX(a->count, b->count)) ? cases : NULL;
}

static const Sym *apply(Syms *s, Operation operation, const Sym *a, const Sym *b) {
  const Sym *cases = on_cases(s, operation, a, b);
  return cases ? cases : on_terms(s, operation, a, b);
}

// Splits on the values of `b` where it has few, which keeps the formula linear.
static const Sym *apply_linearly(Syms *s, Operation operation, const Sym *a, const Sym *b) {
  const Sym *result = on_cases(s, operation, a, b);
  const Sym *cases = result ? NULL : sym_cases(s, b);
  for (uint32_t i = 0; cases && i < cases->count; i++) {
    const Sym *one = on_terms(s, operation, a, cases->parts[i].key);
    result = i == 0 ? one : sym_merge(s, cases->parts[i].guard, one, result);
  }
  return result ? result : on_terms(s, operation, a, b);
}

const Sym *sym_add(Syms *s, const Sym *a, const Sym *b) { return apply(s, smt_add, a, b); }

const Sym *sym_subtract(Syms *s, const Sym *a, const Sym *b) {
  return apply(s, smt_subtract, a, b);
}

const Sym *sym_multiply(Syms *s, const Sym *a, const Sym *b) {
  bool splits_a = sym_is_known(a) || !sym_cases(s, b);
  return apply_linearly(s, smt_multiply, splits_a ? b : a, splits_a ? a : b);
}

static Smt divide(Smts *smts, Smt a, Smt b) { return smt_truncate(smts, SMT_DIVIDE, a, b); }

static Smt take_remainder(Smts *smts, Smt a, Smt b) { return smt_truncate(smts, SMT_MODULO, a, b); }

const Sym *sym_truncate(Syms *s, SmtOp op, const Sym *a, const Sym *b) {
  sym_fail(s, sym_equal(s, b, sym_small(s, 0)));
  return apply_linearly(s, op == SMT_DIVIDE ? divide : take_remainder, a, b);
}

static const Sym *known_power(Syms *s, const Sym *base, Value exponent) {
  if (exponent == ZERO || integer_is_negative(s->values, exponent)) return sym_small(s, 1);
  const Sym *cases = sym_cases(s, base);
  if (cases) {
    uint32_t first = s->stack.count;
    for (const Part *part = cases->parts; part < cases->parts + cases->count; part++)
      sym_push(s, (Part){sym_value(s, integer_power(s->values, part->key->word, exponent)), NULL,
                         part->guard});
    return sym_pop(s, SYM_CASES, 0, first);
  }
  uint32_t factors = integer_index(s->values, exponent);
  if (factors > MOST_FACTORS)
    sym_refuse(s, "a power above 64 of an integer with many possible values");
  const Sym *power = base;
  while (--factors > 0) power = sym_multiply(s, power, base);
  return power;
}

const Sym *sym_power(Syms *s, const Sym *base, const Sym *exponent) {
  const Sym *zero = sym_small(s, 0);
  sym_fail(s, sym_less(s, exponent, zero));
  Smt is_zero = sym_equal(s, base, zero);
  sym_fail(s, smt_and(s->smts, is_zero, sym_equal(s, exponent, zero)));
  const Sym *cases = sym_cases(s, exponent);
  Interval interval = sym_interval(s, exponent);
  interval.least = MAX(interval.least, 0);
  int64_t count = cases ? cases->count : interval_size(interval);
  if (count > MOST_EXPONENTS) sym_refuse(s, "an exponent with more than 300 possible values");
  const Sym *power = zero;
  for (int64_t i = 0; i < count; i++) {
    const Sym *one = cases ? cases->parts[i].key : sym_small(s, interval.least + i);
    Smt is_it = i == 0 ? SMT_TRUE : sym_equal(s, exponent, one);
    power = sym_merge(s, is_it, known_power(s, base, one->word), power);
  }
  return power;
}

// `exactly[n]`: n of the guards so far hold.
static const Sym *count_by_cases(Syms *s, uint32_t base, uint32_t certain) {
  Smt exactly[MOST_COUNTED + 1] = {SMT_TRUE};
  uint32_t count = s->stack.count - base;
  for (uint32_t i = 0; i < count; i++) {
    Smt guard = s->stack.items[base + i].guard;
    for (uint32_t n = i + 2; n-- > 0;)
      exactly[n] = smt_choose_bool(s->smts, guard, n > 0 ? exactly[n - 1] : SMT_FALSE, exactly[n]);
  }
  s->stack.count = base;
  for (uint32_t n = 0; n <= count; n++)
    sym_push(s, (Part){sym_small(s, certain + n), NULL, exactly[n]});
  return sym_pop(s, SYM_CASES, 0, base);
}

const Sym *sym_pop_count(Syms *s, uint32_t base) {
  uint32_t certain = 0;
  uint32_t kept = base;
  for (uint32_t i = base; i < s->stack.count; i++) {
    certain += s->stack.items[i].guard == SMT_TRUE;
    if (s->stack.items[i].guard > SMT_TRUE) s->stack.items[kept++] = s->stack.items[i];
  }
  s->stack.count = kept;
  if (kept - base <= MOST_COUNTED) return count_by_cases(s, base, certain);
  Smt zero = smt_number(s->smts, ZERO);
  Smt one = smt_number(s->smts, ONE);
  Smt sum = smt_number(s->smts, small_value(certain));
  while (s->stack.count > base)
    sum = smt_add(s->smts, sum,
                  smt_choose_int(s->smts, s->stack.items[--s->stack.count].guard, one, zero));
  return sym_int(s, sum);
}

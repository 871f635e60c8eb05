// Integer terms, and the intervals that hold them.
#include "symbolic/smt.h"

#include "value/integer.h"

static Interval widened(int64_t least, int64_t most) {
  return (Interval){MAX(MIN(least, UNBOUNDED - 1), -UNBOUNDED),
                    MIN(MAX(most, -UNBOUNDED + 1), UNBOUNDED)};
}

Interval interval_of(const Values *values, Value number) {
  if (is_small(number)) return widened(small_int(number), small_int(number));
  int64_t end = integer_is_negative(values, number) ? -UNBOUNDED : UNBOUNDED;
  return widened(end, end);
}

Interval interval_join(Interval a, Interval b) {
  return (Interval){MIN(a.least, b.least), MAX(a.most, b.most)};
}

int64_t interval_size(Interval interval) {
  if (interval.least == -UNBOUNDED || interval.most == UNBOUNDED) return UNBOUNDED;
  return MIN(interval.most - interval.least + 1, UNBOUNDED);
}

Interval smt_interval(const Smts *smts, Smt term) { return smt_node(smts, term)->interval; }

Smt smt_number(Smts *smts, Value number) {
  return smt_intern(
      smts,
      (SmtNode){.op = SMT_NUMBER, .key = {number}, .interval = interval_of(smts->values, number)});
}

Value smt_number_of(const Smts *smts, Smt term) {
  const SmtNode *node = smt_node(smts, term);
  return node->op == SMT_NUMBER ? node->key[0] : NO_VALUE;
}

static Smt make(Smts *smts, SmtOp op, Smt a, Smt b, Smt c, Interval interval) {
  if (interval_size(interval) == 1) return smt_number(smts, small_value(interval.least));
  return smt_intern(smts, (SmtNode){.op = op, .key = {a, b, c}, .interval = interval});
}

// A term as `base + offset`, where a number has the base 0.
typedef struct {
  Smt base;
  Value offset;
} Split;

static Split split(Smts *smts, Smt term) {
  SmtNode node = *smt_node(smts, term);
  if (node.op == SMT_NUMBER) return (Split){smt_number(smts, ZERO), node.key[0]};
  Value offset = node.op == SMT_ADD ? smt_number_of(smts, node.key[1]) : NO_VALUE;
  return offset ? (Split){node.key[0], offset} : (Split){term, ZERO};
}

Smt smt_at_most(Smts *smts, Smt a, Smt b) {
  Split x = split(smts, a);
  Split y = split(smts, b);
  if (x.base == y.base) return value_compare(smts->values, x.offset, y.offset) <= 0;
  Interval left = smt_interval(smts, a);
  Interval right = smt_interval(smts, b);
  if (left.most <= right.least) return SMT_TRUE;
  if (left.least > right.most) return SMT_FALSE;
  return smt_intern(smts, (SmtNode){.op = SMT_AT_MOST, .key = {a, b}});
}

Smt smt_equal(Smts *smts, Smt a, Smt b) {
  Split x = split(smts, a);
  Split y = split(smts, b);
  if (x.base == y.base) return x.offset == y.offset;
  Interval left = smt_interval(smts, a);
  Interval right = smt_interval(smts, b);
  if (left.most < right.least || left.least > right.most) return SMT_FALSE;
  return smt_intern(smts, (SmtNode){.op = SMT_EQUAL, .key = {MIN(a, b), MAX(a, b)}});
}

Smt smt_choose_int(Smts *smts, Smt condition, Smt a, Smt b) {
  if (condition & 1) return smt_choose_int(smts, smt_not(condition), b, a);
  if (condition == SMT_FALSE || a == b) return b;
  return make(smts, SMT_ITE, condition, a, b,
              interval_join(smt_interval(smts, a), smt_interval(smts, b)));
}

static Smt add_plainly(Smts *smts, Smt a, Smt b) {
  if (smt_number_of(smts, a) == ZERO) return b;
  if (smt_number_of(smts, b) == ZERO) return a;
  Interval x = smt_interval(smts, a);
  Interval y = smt_interval(smts, b);
  return make(smts, SMT_ADD, a, b, 0,
              widened(MIN(x.least, y.least) == -UNBOUNDED ? -UNBOUNDED : x.least + y.least,
                      MAX(x.most, y.most) == UNBOUNDED ? UNBOUNDED : x.most + y.most));
}

Smt smt_add(Smts *smts, Smt a, Smt b) {
  Split x = split(smts, a);
  Split y = split(smts, b);
  Smt base = add_plainly(smts, MIN(x.base, y.base), MAX(x.base, y.base));
  return add_plainly(smts, base, smt_number(smts, integer_add(smts->values, x.offset, y.offset)));
}

static Smt negate(Smts *smts, Smt a) {
  return smt_multiply(smts, smt_number(smts, small_value(-1)), a);
}

Smt smt_subtract(Smts *smts, Smt a, Smt b) {
  Split x = split(smts, a);
  Split y = split(smts, b);
  if (x.base != y.base) return smt_add(smts, a, negate(smts, b));
  return smt_number(smts, integer_subtract(smts->values, x.offset, y.offset));
}

Smt smt_multiply(Smts *smts, Smt a, Smt b) {
  Value left = smt_number_of(smts, a);
  Value right = smt_number_of(smts, b);
  if (left && right) return smt_number(smts, integer_multiply(smts->values, left, right));
  if (right || (!left && a > b)) return smt_multiply(smts, b, a);
  if (left == ONE) return b;

  Interval x = smt_interval(smts, a);
  Interval y = smt_interval(smts, b);
  int64_t corners[] = {x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most};
  return make(smts, SMT_MULTIPLY, a, b, 0,
              widened(MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                      MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))));
}

static Smt negate_unless(Smts *smts, Smt condition, Smt a) {
  return condition == SMT_TRUE ? a : smt_choose_int(smts, condition, a, negate(smts, a));
}

static Smt divide_naturals(Smts *smts, SmtOp op, Smt a, Smt b) {
  Value left = smt_number_of(smts, a);
  Value right = smt_number_of(smts, b);
  if (left && right) {
    return smt_number(smts, op == SMT_DIVIDE ? integer_divide(smts->values, left, right)
                                             : integer_remainder(smts->values, left, right));
  }

  int64_t most = smt_interval(smts, a).most;
  Interval divisor = smt_interval(smts, b);
  if (op == SMT_DIVIDE && most < UNBOUNDED) most /= MAX(divisor.least, 1);
  if (op == SMT_MODULO && divisor.most < UNBOUNDED) most = MIN(most, divisor.most - 1);
  return make(smts, op, a, b, 0, (Interval){0, most});
}

Smt smt_truncate(Smts *smts, SmtOp op, Smt a, Smt b) {
  Smt zero = smt_number(smts, ZERO);
  Smt a_is_natural = smt_at_most(smts, zero, a);
  Smt b_is_natural = smt_at_most(smts, zero, b);
  Smt is_zero = smt_equal(smts, b, zero);
  Smt divisor = negate_unless(smts, b_is_natural, b);
  divisor = smt_choose_int(smts, is_zero, smt_number(smts, ONE), divisor);
  Smt size = divide_naturals(smts, op, negate_unless(smts, a_is_natural, a), divisor);
  return negate_unless(
      smts, op == SMT_DIVIDE ? smt_iff(smts, a_is_natural, b_is_natural) : a_is_natural, size);
}

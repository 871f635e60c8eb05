---- MODULE DyadicRationals ----
\* Fractions whose denominators are powers of two, as records in lowest terms.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

RECURSIVE CommonDivisor(_, _)
LOCAL CommonDivisor(a, b) == IF b = 0 THEN a ELSE CommonDivisor(b, a % b)
LOCAL Fraction(num, den) ==
  LET common == CommonDivisor(num, den) IN [num |-> num \div common, den |-> den \div common]
RECURSIVE IsPowerOfTwo(_)
LOCAL IsPowerOfTwo(n) == n = 1 \/ (n > 1 /\ n % 2 = 0 /\ IsPowerOfTwo(n \div 2))

IsDyadicRational(r) == IsPowerOfTwo(r.den)
Zero == [num |-> 0, den |-> 1]
One == [num |-> 1, den |-> 1]
Add(p, q) == Fraction(p.num * q.den + q.num * p.den, p.den * q.den)
Half(p) == Fraction(p.num, 2 * p.den)
PrettyPrint(p) ==
  IF p \in {Zero, One} THEN ToString(p.num) ELSE ToString(p.num) \o "/" \o ToString(p.den)
====

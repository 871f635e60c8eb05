---- MODULE Naturals ----
\* The natural numbers, and their arithmetic. The engine computes each `Primitive`.
Nat == Primitive
a + b == Primitive
a - b == Primitive
a * b == Primitive
a ^ b == Primitive
a < b == Primitive
a > b == Primitive
a =< b == Primitive
a >= b == Primitive
a % b == Primitive
a \div b == Primitive
a .. b == Primitive
====

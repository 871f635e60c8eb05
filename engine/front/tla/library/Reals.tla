---- MODULE Reals ----
\* Only the integers among the real numbers can be checked.
EXTENDS Integers
LOCAL INSTANCE StatewalkPrimitives

Real == Refuse("Real cannot be checked, since only integers can")
a / b == Refuse("`/` divides real numbers, which cannot be checked; `\\div` divides integers")
Infinity == Refuse("Infinity cannot be checked, since only integers can")
====

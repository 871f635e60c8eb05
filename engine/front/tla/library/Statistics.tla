---- MODULE Statistics ----
\* A statistical test, which needs real numbers.
EXTENDS Naturals
LOCAL INSTANCE StatewalkPrimitives
ChiSquare(expected, actual, alpha) ==
  Refuse("ChiSquare needs real numbers, which cannot be checked")
====

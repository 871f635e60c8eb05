---- MODULE Integers ----
\* The negative numbers too.
EXTENDS Naturals
Int == Primitive
-. a == Primitive
====

---- MODULE FiniteSets ----
\* The sizes of sets.
IsFiniteSet(S) == Primitive
Cardinality(S) == Primitive
====

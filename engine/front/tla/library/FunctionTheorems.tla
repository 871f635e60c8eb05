---- MODULE FunctionTheorems ----
\* Theorems belong in proofs, so this only passes on what it extends.
EXTENDS Functions, Integers, FiniteSets
====

---- MODULE FiniteSetsExtTheorems ----
\* Theorems belong in proofs, so this only passes on what it extends.
EXTENDS FiniteSetsExt, FiniteSets, Integers
====

---- MODULE SequenceTheorems ----
\* Theorems belong in proofs, so this only passes on what it extends.
EXTENDS Sequences, Integers, Functions
====

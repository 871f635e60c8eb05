---- MODULE SequencesExtTheorems ----
\* Theorems belong in proofs, so this only passes on what it extends.
EXTENDS Sequences, SequencesExt, Functions, Integers, WellFoundedInduction
====

---- MODULE GraphTheorems ----
\* Theorems belong in proofs, so this only passes on what it extends.
EXTENDS Graphs, Sequences
====

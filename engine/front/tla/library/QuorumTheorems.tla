---- MODULE QuorumTheorems ----
\* Theorems belong in proofs, so this only passes on what it extends.
EXTENDS Quorum, Integers, FiniteSets
====

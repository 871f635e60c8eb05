---- MODULE FiniteSetTheorems ----
\* The definitions of this module of the prover's. Its theorems belong in proofs.
EXTENDS FiniteSets, Integers, Functions, WellFoundedInduction

FiniteSubsetsOf(S) == {T \in SUBSET S : IsFiniteSet(T)}
StrictSubsetOrdering(S) == OpToRel(LAMBDA A, B : A # B /\ A \subseteq B, SUBSET S)
====

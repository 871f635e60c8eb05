---- MODULE TLAPS ----
\* The prover's pragmas belong in proofs, which are skipped.
====

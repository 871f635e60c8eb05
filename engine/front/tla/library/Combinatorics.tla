---- MODULE Combinatorics ----
\* Counting arrangements and selections.
EXTENDS Naturals
LOCAL INSTANCE StatewalkPrimitives

factorial[n \in Nat] == FoldList(LAMBDA total, i : total * i, 1, Unranked(1..n))
choose(n, k) ==
  IF n < 0 \/ k < 0 THEN Reject("choose", "natural numbers", <<n, k>>)
  ELSE FoldList(LAMBDA total, i : (total * (n + 1 - i)) \div i, 1, Unranked(1..k))
====

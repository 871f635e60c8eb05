---- MODULE VectorClocks ----
\* Orders a log whose entries have vector clocks. A clock counts 0 for a node that it lacks.
EXTENDS Naturals, Sequences, Functions
LOCAL INSTANCE TLC
LOCAL INSTANCE StatewalkPrimitives

IsCausalOrder(log, clock(_)) ==
  \A later \in 2..Len(log) : \A earlier \in 1..later - 1 :
    LET a == clock(log[earlier])
        b == clock(log[later])
    IN  \E n \in DOMAIN b : b[n] > IF n \in DOMAIN a THEN a[n] ELSE 0
\* An entry's clock has a greater sum than those of the entries that happened before it.
CausalOrder(log, clock(_), node(_), domain(_)) ==
  LET Weight(c) == SumOfValues([n \in domain(c) |-> c[n]])
      weighed == Ranked({<<Weight(clock(log[i])), i>> : i \in DOMAIN log})
      sorted == SortSeq(weighed, LAMBDA a, b : a[1] < b[1])
  IN  [i \in DOMAIN log |-> log[sorted[i][2]]]
====

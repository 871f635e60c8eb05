---- MODULE Folds ----
\* The fold that the community's other folds are specified by.
LOCAL INSTANCE Sequences
LOCAL INSTANCE StatewalkPrimitives

\* The member that `choose` takes first is combined last.
MapThenFoldSet(op(_, _), base, f(_), choose(_), S) ==
  LET Take(sofar, unused) ==
        LET x == choose(sofar.left) IN [left |-> sofar.left \ {x}, taken |-> <<x>> \o sofar.taken]
  IN  FoldList(LAMBDA total, x : op(f(x), total), base,
               FoldList(Take, [left |-> S, taken |-> <<>>], Unranked(S)).taken)
====

---- MODULE StatewalkPaths ----
\* What Graphs and UndirectedGraphs share. `next` maps each node to those one step from it.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE StatewalkPrimitives

PathsWithoutRepeats(next) ==
  LET Longer(p) == {Append(p, n) : n \in next[p[Len(p)]] \ {p[i] : i \in DOMAIN p}}
      Grow(sofar, unused) ==
        [all |-> sofar.all \cup sofar.longest, longest |-> UNION {Longer(p) : p \in sofar.longest}]
      start == [all |-> {}, longest |-> {<<n>> : n \in DOMAIN next}]
  IN  FoldList(Grow, start, Unranked(DOMAIN next)).all
HasPath(from, to, next) == from \in DOMAIN next /\ to \in ReachedFrom({from}, next)
====

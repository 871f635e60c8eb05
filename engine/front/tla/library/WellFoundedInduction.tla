---- MODULE WellFoundedInduction ----
\* The definitions of this module of the prover's. A relation is a set of pairs.
EXTENDS NaturalsInduction
LOCAL INSTANCE StatewalkPrimitives

SetLessThan(x, R, S) == {y \in S : <<y, x>> \in R}
IsTransitivelyClosedOn(R, S) ==
  \A x \in S : \A y \in SetLessThan(x, R, S) : SetLessThan(y, R, S) \subseteq SetLessThan(x, R, S)
TransitiveClosureOn(R, S) ==
  LET below == [x \in S |-> SetLessThan(x, R, S)]
  IN  UNION {ReachedFrom(below[x], below) \X {x} : x \in S}
\* On a finite set, an endless descent needs a cycle.
IsWellFoundedOn(R, S) ==
  LET closed == TransitiveClosureOn(R, S) IN \A x \in S : <<x, x>> \notin closed
OpToRel(Less(_, _), S) == {p \in S \X S : Less(p[1], p[2])}
PreImage(f(_), S, R) == OpToRel(LAMBDA x, y : <<f(x), f(y)>> \in R, S)
LexPairOrdering(R1, R2, S1, S2) ==
  OpToRel(LAMBDA x, y : <<x[1], y[1]>> \in R1 \/ (x[1] = y[1] /\ <<x[2], y[2]>> \in R2), S1 \X S2)
LexProductOrdering(R, S, n) ==
  OpToRel(LAMBDA x, y : \E k \in 1..n : <<x[k], y[k]>> \in R /\ \A i \in 1..k - 1 : x[i] = y[i],
          [1..n -> S])

WFInductiveDefines(f, S, Def(_, _)) == f = [x \in S |-> Def(f, x)]
OpDefinesFcn(f, S, Def(_, _)) == f = CHOOSE g : WFInductiveDefines(g, S, Def)
WFDefOn(R, S, Def(_, _)) == Refuse("WFDefOn speaks of all functions, which cannot be listed")
WFInductiveUnique(S, Def(_, _)) ==
  Refuse("WFInductiveUnique speaks of all functions, which cannot be listed")
====

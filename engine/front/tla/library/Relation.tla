---- MODULE Relation ----
\* Relations on a set S: as functions from pairs to Booleans, and as operators ("Under").
EXTENDS Naturals, FiniteSets
LOCAL INSTANCE StatewalkPrimitives

IsReflexiveUnder(op(_, _), S) == \A x \in S : op(x, x)
IsIrreflexiveUnder(op(_, _), S) == ~\E x \in S : op(x, x)
IsSymmetricUnder(op(_, _), S) == \A x, y \in S : op(x, y) => op(y, x)
IsAsymmetricUnder(op(_, _), S) == \A x, y \in S : op(x, y) => ~op(y, x)
IsAntiSymmetricUnder(op(_, _), S) == \A x \in S : \A y \in S \ {x} : op(x, y) => ~op(y, x)
IsTransitiveUnder(op(_, _), S) == \A x, y \in S : op(x, y) => \A z \in S : op(y, z) => op(x, z)
IsStrictlyPartiallyOrderedUnder(op(_, _), S) == IsAsymmetricUnder(op, S) /\ IsTransitiveUnder(op, S)
IsPartiallyOrderedUnder(op(_, _), S) ==
  IsReflexiveUnder(op, S) /\ IsAntiSymmetricUnder(op, S) /\ IsTransitiveUnder(op, S)
LOCAL RelatesAll(op(_, _), S) == \A x \in S : \A y \in S \ {x} : op(x, y) \/ op(y, x)
IsStrictlyTotallyOrderedUnder(op(_, _), S) ==
  IsStrictlyPartiallyOrderedUnder(op, S) /\ RelatesAll(op, S)
IsTotallyOrderedUnder(op(_, _), S) == IsPartiallyOrderedUnder(op, S) /\ RelatesAll(op, S)

IsReflexive(R, S) == IsReflexiveUnder(LAMBDA x, y : R[x, y], S)
IsIrreflexive(R, S) == IsIrreflexiveUnder(LAMBDA x, y : R[x, y], S)
IsSymmetric(R, S) == IsSymmetricUnder(LAMBDA x, y : R[x, y], S)
IsAsymmetric(R, S) == IsAsymmetricUnder(LAMBDA x, y : R[x, y], S)
IsAntiSymmetric(R, S) == IsAntiSymmetricUnder(LAMBDA x, y : R[x, y], S)
IsTransitive(R, S) == IsTransitiveUnder(LAMBDA x, y : R[x, y], S)
IsStrictlyPartiallyOrdered(R, S) == IsStrictlyPartiallyOrderedUnder(LAMBDA x, y : R[x, y], S)
IsPartiallyOrdered(R, S) == IsPartiallyOrderedUnder(LAMBDA x, y : R[x, y], S)
IsStrictlyTotallyOrdered(R, S) == IsStrictlyTotallyOrderedUnder(LAMBDA x, y : R[x, y], S)
IsTotallyOrdered(R, S) == IsTotallyOrderedUnder(LAMBDA x, y : R[x, y], S)

\* For each member, those that it reaches in one step or more.
LOCAL Beyond(R, S) ==
  LET next == [x \in S |-> {y \in S : R[x, y]}] IN [x \in S |-> ReachedFrom(next[x], next)]
TransitiveClosure(R, S) == LET beyond == Beyond(R, S) IN [x, y \in S |-> y \in beyond[x]]
ReflexiveTransitiveClosure(R, S) ==
  LET beyond == Beyond(R, S) IN [x, y \in S |-> x = y \/ y \in beyond[x]]
IsConnected(R, S) == LET beyond == Beyond(R, S) IN \A x \in S : beyond[x] \cup {x} = S
====

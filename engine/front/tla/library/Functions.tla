---- MODULE Functions ----
\* The community's operators on functions.
EXTENDS Integers, Folds
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE StatewalkPrimitives

Range(f) == {f[x] : x \in DOMAIN f}
Restrict(f, S) == [x \in S |-> f[x]]
RestrictDomain(f, Test(_)) == [x \in {y \in DOMAIN f : Test(y)} |-> f[x]]
RestrictValues(f, Test(_)) == RestrictDomain(f, LAMBDA x : Test(f[x]))
IsRestriction(narrow, wide) == \A x \in DOMAIN narrow : x \in DOMAIN wide /\ wide[x] = narrow[x]
Pointwise(f, g, T(_, _)) == [x \in DOMAIN f |-> T(f[x], g[x])]

\* Where f does not reach a member of T, any member of S will do.
Inverse(f, S, T) ==
  LET reached == Range(f) IN [y \in T |-> CHOOSE x \in S : y \notin reached \/ f[x] = y]
AntiFunction(f) == [y \in Range(f) |-> CHOOSE x \in DOMAIN f : f[x] = y]

IsInjective(f) == Cardinality(Range(f)) = Cardinality(DOMAIN f)
Injection(S, T) == {f \in [S -> T] : IsInjective(f)}
Surjection(S, T) == {f \in [S -> T] : Range(f) = T}
ExistsInjection(S, T) == Cardinality(S) =< Cardinality(T)
ExistsSurjection(S, T) == IF T = {} THEN S = {} ELSE Cardinality(S) >= Cardinality(T)
ExistsBijection(S, T) == Cardinality(S) = Cardinality(T)
Bijection(S, T) == {f \in Injection(S, T) : Range(f) = T}

FoldFunctionOnSet(op(_, _), base, fun, indices) ==
  FoldMembers(LAMBDA total, i : op(fun[i], total), base, indices)
FoldFunction(op(_, _), base, fun) == FoldFunctionOnSet(op, base, fun, DOMAIN fun)
SumFunctionOnSet(fun, indices) == SumOfValues(Restrict(fun, indices))
SumFunction(fun) == SumOfValues(fun)
====

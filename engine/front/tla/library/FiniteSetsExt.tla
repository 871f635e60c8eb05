---- MODULE FiniteSetsExt ----
\* The community's operators on finite sets.
EXTENDS Integers, FiniteSets, Folds, Functions
LOCAL INSTANCE StatewalkPrimitives

FoldSet(op(_, _), base, set) == FoldMembers(LAMBDA total, x : op(x, total), base, set)
ReduceSet(op(_, _), set, acc) == FoldSet(op, acc, set)
SumSet(set) == SumOfValues(Unranked(set))
ProductSet(set) == FoldList(LAMBDA total, x : total * x, 1, Unranked(set))
MapThenSumSet(op(_), set) == SumOfValues([x \in set |-> op(x)])
Max(S) == GreatestInteger(S)
Min(S) == LeastInteger(S)

FlattenSet(S) == UNION S
SymDiff(A, B) == (A \cup B) \ (A \cap B)
Quantify(S, P(_)) == Cardinality({x \in S : P(x)})
kSubset(k, S) == SubsetsOfSize(k, S)
\* The sets that come of taking one member from each of Sets.
Choices(Sets) ==
  FoldList(LAMBDA sofar, S : {taken \cup {x} : taken \in sofar, x \in S}, {{}}, Unranked(Sets))
ChooseUnique(S, P(_)) ==
  LET passing == {x \in S : P(x)}
  IN  IF Cardinality(passing) = 1 THEN Unranked(passing)[1]
      ELSE Reject("ChooseUnique", "exactly one member that passes its test", passing)
====

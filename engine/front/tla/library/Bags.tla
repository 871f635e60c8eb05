---- MODULE Bags ----
\* Multisets: functions from their members to how many copies there are of each.
EXTENDS TLC
LOCAL INSTANCE Naturals
LOCAL INSTANCE StatewalkPrimitives

IsABag(B) == IsFunctionValue(B) /\ \A e \in DOMAIN B : B[e] \in Nat /\ B[e] > 0
BagToSet(B) == DOMAIN B
SetToBag(S) == [e \in S |-> 1]
EmptyBag == <<>>
CopiesIn(e, B) == IF e \in DOMAIN B THEN B[e] ELSE 0
BagIn(e, B) == CopiesIn(e, B) > 0
BagCardinality(B) == SumOfValues(B)

A (+) B == [e \in DOMAIN A \cup DOMAIN B |-> CopiesIn(e, A) + CopiesIn(e, B)]
A (-) B == [e \in {d \in DOMAIN A : A[d] > CopiesIn(d, B)} |-> A[e] - CopiesIn(e, B)]
A \sqsubseteq B == \A e \in DOMAIN A : A[e] =< CopiesIn(e, B)
BagUnion(S) == FoldList(LAMBDA all, B : all (+) B, <<>>, Unranked(S))
SubBag(B) ==
  FoldList(LAMBDA bags, e : bags \cup {(e :> n) @@ A : n \in 1..B[e], A \in bags},
           {<<>>}, Unranked(DOMAIN B))
BagOfAll(F(_), B) == FoldList(LAMBDA all, e : all (+) (F(e) :> B[e]), <<>>, Unranked(DOMAIN B))
====

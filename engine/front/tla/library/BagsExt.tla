---- MODULE BagsExt ----
\* The community's operators on bags.
LOCAL INSTANCE Bags
LOCAL INSTANCE Integers
LOCAL INSTANCE StatewalkPrimitives

LOCAL Repeated(op(_, _), total, x, n) ==
  FoldList(LAMBDA sofar, i : op(sofar, x), total, Unranked(1..n))

BagAdd(B, x) == B (+) (x :> 1)
BagRemove(B, x) == B (-) (x :> 1)
BagRemoveAll(B, x) == [e \in DOMAIN B \ {x} |-> B[e]]
FoldBag(op(_, _), base, B) ==
  FoldMembers(LAMBDA total, x : Repeated(op, total, x, B[x]), base, DOMAIN B)
\* The copies of each member are folded from `base`, and then those totals are. `choose` is unused.
MapThenFoldBag(op(_, _), base, f(_), choose(_), B) ==
  LET members == Ranked(DOMAIN B)
      Combine(total, i) ==
        LET x == members[GreatestInteger(DOMAIN members) + 1 - i]
        IN  op(Repeated(op, base, f(x), B[x]), total)
  IN  FoldList(Combine, base, Unranked(DOMAIN members))
SumBag(B) == SumOfValues([x \in DOMAIN B |-> x * B[x]])
ProductBag(B) == FoldList(LAMBDA total, x : total * x ^ B[x], 1, Unranked(DOMAIN B))
====

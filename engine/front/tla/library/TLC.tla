---- MODULE TLC ----
\* The operators that belong to the model checker.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE StatewalkPrimitives

Print(out, val) == Primitive
PrintT(out) == Primitive
Assert(val, out) == Primitive
JavaTime == Primitive
TLCGet(i) == Primitive
TLCSet(i, v) == Primitive
d :> e == Primitive
f @@ g == Primitive
Permutations(S) == Primitive

\* Each item in turn moves back past those that it must come before.
SortSeq(s, Op(_, _)) ==
  LET Insert(sorted, item) ==
        IF Len(sorted) = 0 \/ ~Op(item, sorted[Len(sorted)]) THEN Append(sorted, item)
        ELSE LET stays == GreatestInteger({i \in 0..Len(sorted) : i = 0 \/ ~Op(item, sorted[i])})
             IN  Append(SubSeq(sorted, 1, stays), item) \o SubSeq(sorted, stays + 1, Len(sorted))
  IN  FoldList(Insert, <<>>, s)

RandomElement(s) == Primitive
Any == Primitive
ToString(v) == Primitive
TLCEval(v) == Primitive
====

---- MODULE Apalache ----
\* Apalache's operators. Its hints to the solver mean nothing more than their arguments.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE StatewalkPrimitives

x := e == x = e
Gen(size) == Refuse("Gen is any value of a type, and only Apalache knows the type")
Guess(S) == CHOOSE x \in S : TRUE
SetAsFun(S) == [key \in {p[1] : p \in S} |-> (CHOOSE p \in S : p[1] = key)[2]]
MkSeq(N, F(_)) == [i \in 1..N |-> F(i)]
FunAsSeq(fn, len, capacity) == SubSeq([i \in 1..capacity |-> fn[i]], 1, len)
Skolem(e) == e
Expand(S) == S
ConstCardinality(e) == e
ApaFoldSet(Op(_, _), v, S) == FoldMembers(Op, v, S)
ApaFoldSeqLeft(Op(_, _), v, seq) == FoldList(Op, v, seq)
Repeat(F(_, _), N, x) == FoldList(F, x, Unranked(1..N))
====

---- MODULE Sequences ----
\* Functions on 1..n. Len, \o, Tail and SubSeq also take strings.
Seq(S) == Primitive
Len(s) == Primitive
s \o t == Primitive
Append(s, e) == Primitive
Head(s) == Primitive
Tail(s) == Primitive
SubSeq(s, m, n) == Primitive
SelectSeq(s, Test(_)) == Primitive
====

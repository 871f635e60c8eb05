---- MODULE StatewalkPrimitives ----
\* What the other built-in modules are written with. They take it by LOCAL INSTANCE.

\* The members of a set as a sequence, in the order in which CHOOSE tries them.
Ranked(S) == Primitive
\* Both call op(total, x): from the first item, and in the order of Ranked.
FoldList(op(_, _), base, seq) == Primitive
FoldMembers(op(_, _), base, S) == Primitive
\* Ends the check as UNDETERMINED, when it is evaluated.
Refuse(message) == Primitive
====

---- MODULE StatewalkPrimitives ----
\* What the other built-in modules are written with. They take it by LOCAL INSTANCE.

\* The members of a set as a sequence, in the order in which CHOOSE tries them.
Ranked(S) == Primitive
\* Likewise with integers rising, and the rest in an order that the result must not depend on.
Unranked(S) == Primitive
\* Both call op(total, x): from the first item, and in the order of Ranked.
FoldList(op(_, _), base, seq) == Primitive
FoldMembers(op(_, _), base, S) == Primitive
\* Ends the check as UNDETERMINED, when it is evaluated.
Refuse(message) == Primitive
\* A run-time error: `operator` needs `need`, and was given `value`.
Reject(operator, need, value) == Primitive

IsFunctionValue(v) == Primitive
SumOfValues(f) == Primitive
LeastInteger(S) == Primitive
GreatestInteger(S) == Primitive
\* The sequences that have each member once.
Orderings(S) == Primitive
SubsetsOfSize(k, S) == Primitive
\* All that is reached from the members of S, themselves included. `next` maps each to a set.
ReachedFrom(S, next) == Primitive
BitAnd(a, b) == Primitive
BitOr(a, b) == Primitive
BitXor(a, b) == Primitive

JoinStrings(strings, separator) == Primitive
SplitString(string, separator) == Primitive
ReplaceInString(string, old, new) == JoinStrings(SplitString(string, old), new)
\* Puts the strings in place of %s, or of %1$s, %2$s and so on.
FillTemplate(template, strings) == Primitive
ParseInteger(string) == Primitive
ModelValueNamed(string) == Primitive
JsonText(v) == Primitive

\* <<text>>, or <<>> if the file cannot be read.
ReadText(path) == Primitive
ReadJson(path) == Primitive
ReadJsonLines(path) == Primitive
\* Both are TRUE.
WriteText(path, text) == Primitive
AppendText(path, text) == Primitive
Environment == Primitive
\* <<value>>, or <<>> if the register has none.
RegisterContent(key) == Primitive
\* n subsets of S, each of which has each member with the chance k / Cardinality(S).
DrawSubsets(n, k, S) == Primitive
DrawMembers(n, S) == Primitive
====

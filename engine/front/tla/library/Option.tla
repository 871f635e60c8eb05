---- MODULE Option ----
\* Apalache's optional values.
EXTENDS Apalache, Variants

Some(x) == [Some |-> x]
None == [None |-> UNIT]
IsSome(o) == "Some" \in DOMAIN o
IsNone(o) == "None" \in DOMAIN o
OptionCase(o, caseSome(_), caseNone(_)) == IF IsSome(o) THEN caseSome(o.Some) ELSE caseNone(UNIT)
OptionFlatMap(f(_), o) == IF IsSome(o) THEN f(o.Some) ELSE None
OptionMap(f(_), o) == OptionFlatMap(LAMBDA x : Some(f(x)), o)
OptionFunApp(f, o) == OptionMap(LAMBDA x : f[x], o)
OptionGetOrElse(o, default) == VariantGetOrElse("Some", o, default)
OptionToSeq(o) == IF IsSome(o) THEN <<o.Some>> ELSE <<>>
OptionToSet(o) == VariantFilter("Some", {o})
OptionGuess(S) == IF S = {} THEN None ELSE Some(Guess(S))
OptionPartialFun(f, undefined) ==
  [x \in DOMAIN f \cup undefined |-> IF x \in undefined THEN None ELSE Some(f[x])]
====

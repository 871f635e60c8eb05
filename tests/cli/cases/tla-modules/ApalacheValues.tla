---- MODULE ApalacheValues ----
EXTENDS Option, Integers, Sequences
ASSUME ApaFoldSet(Append, <<>>, {2, 1}) = <<1, 2>> /\ ApaFoldSeqLeft(-, 0, <<1, 2>>) = -3
ASSUME Repeat(Append, 3, <<>>) = <<1, 2, 3>> /\ Repeat(Append, -1, <<>>) = <<>>
ASSUME MkSeq(3, LAMBDA i : i * i) = <<1, 4, 9>> /\ FunAsSeq([i \in 1..5 |-> -i], 2, 4) = <<-1, -2>>
ASSUME SetAsFun({<<"a", 1>>, <<"b", 2>>}) = [a |-> 1, b |-> 2] /\ Guess({4}) = 4 /\ (1 := 1)
ASSUME Skolem(TRUE) /\ Expand({1}) = {1} /\ ConstCardinality(TRUE)
ASSUME VariantTag(Variant("A", 1)) = "A" /\ VariantGetOrElse("B", Variant("A", 1), 0) = 0
ASSUME VariantFilter("A", {Variant("A", 1), Variant("B", 2)}) = {1} /\ None = Variant("None", UNIT)
ASSUME OptionMap(LAMBDA x : x + 1, Some(1)) = Some(2) /\ IsNone(OptionGuess({})) /\ OptionToSet(None) = {}
ASSUME OptionGetOrElse(OptionFunApp(<<7>>, Some(1)), 0) = 7 /\ OptionToSeq(Some(1)) = <<1>>
====

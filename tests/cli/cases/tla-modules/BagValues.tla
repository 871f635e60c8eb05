---- MODULE BagValues ----
EXTENDS Bags, BagsExt, Integers, FiniteSets, Sequences
B == "a" :> 2 @@ "b" :> 1
ASSUME IsABag(B) /\ IsABag(EmptyBag) /\ ~IsABag(<<0>>) /\ BagCardinality(B) = 3
ASSUME BagToSet(B) = {"a", "b"} /\ SetToBag({1, 2}) = <<1, 1>> /\ BagIn("a", B) /\ ~BagIn("c", B)
ASSUME CopiesIn("a", B) = 2 /\ CopiesIn("c", B) = 0
ASSUME B (+) ("c" :> 1 @@ "a" :> 1) = [a |-> 3, b |-> 1, c |-> 1]
ASSUME B (-) ("b" :> 5 @@ "a" :> 1) = [a |-> 1]
ASSUME EmptyBag \sqsubseteq B /\ [a |-> 2] \sqsubseteq B /\ ~([b |-> 2] \sqsubseteq B)
ASSUME BagUnion({B, [a |-> 1]}) = [a |-> 3, b |-> 1] /\ BagUnion({}) = EmptyBag
ASSUME Cardinality(SubBag(B)) = 6 /\ [a |-> 1, b |-> 1] \in SubBag(B)
ASSUME BagOfAll(LAMBDA x : x % 2, 1 :> 2 @@ 3 :> 1 @@ 4 :> 1) = (0 :> 1 @@ 1 :> 3)
ASSUME BagAdd(B, "b") = [a |-> 2, b |-> 2] /\ BagRemove(B, "b") = [a |-> 2]
ASSUME BagRemove(B, "c") = B /\ BagRemoveAll(B, "a") = [b |-> 1]
ASSUME SumBag(2 :> 3 @@ 5 :> 1) = 11 /\ ProductBag(2 :> 3 @@ 5 :> 1) = 40
ASSUME FoldBag(Append, <<>>, 2 :> 2 @@ 5 :> 1) = <<2, 2, 5>>
ASSUME MapThenFoldBag(LAMBDA x, y : x - y, 1, LAMBDA x : 3 * x, LAMBDA S : 0, 2 :> 2 @@ 5 :> 1) = 4
====

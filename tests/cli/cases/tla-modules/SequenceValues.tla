---- MODULE SequenceValues ----
EXTENDS SequencesExt, Integers
S == <<3, 1, 4, 1, 5>>
ASSUME ToSet(S) = {1, 3, 4, 5} /\ ToBag(S) = (1 :> 2 @@ 3 :> 1 @@ 4 :> 1 @@ 5 :> 1)
ASSUME SetToSeq({3, 1, 2}) = <<1, 2, 3>> /\ SetToSeq({"pear", "apple"}) = <<"pear", "apple">>
ASSUME Len(SetToSeq(1..500)) = 500 /\ SetToSortSeq(1..4, >) = <<4, 3, 2, 1>>
ASSUME SetToSeqs({5, 6}) = {<<5, 6>>, <<6, 5>>} /\ Cardinality(SetToAllKPermutations(1..3)) = 16
ASSUME Cardinality(SeqOf({1, 2}, 2)) = 7 /\ <<9>> \in BoundedSeq(8..9, 3) /\ TupleOf({1}, 2) = {<<1, 1>>}
ASSUME Contains(S, 4) /\ ~Contains(S, 2) /\ IsSorted(<<1, 1, 2>>, <=) /\ ~IsSorted(S, <=)
ASSUME SelectInSeq(S, LAMBDA x : x = 1) = 2 /\ SelectLastInSeq(S, LAMBDA x : x = 1) = 4
ASSUME SelectInSubSeq(S, 3, 5, LAMBDA x : x = 1) = 4 /\ SelectLastInSubSeq(S, 2, 3, LAMBDA x : x = 1) = 2
ASSUME SelectInSeq(S, LAMBDA x : x > 9) = 0 /\ SelectLastInSeq(<<>>, LAMBDA x : TRUE) = 0
ASSUME Reverse(S) = <<5, 1, 4, 1, 3>> /\ Front(S) = <<3, 1, 4, 1>> /\ Last(S) = 5
ASSUME Cons(0, <<1>>) = <<0, 1>> /\ Snoc(0, <<1>>) = <<1, 0>> /\ InsertAt(<<1, 2>>, 3, 9) = <<1, 2, 9>>
ASSUME Remove(S, 1) = <<3, 4, 5>> /\ RemoveFirst(S, 1) = <<3, 4, 1, 5>> /\ RemoveFirst(S, 9) = S
ASSUME RemoveAt(S, 1) = Tail(S) /\ RemoveFirstMatch(S, LAMBDA x : x > 3) = <<3, 1, 1, 5>>
ASSUME ReplaceAll(S, 1, 0) = <<3, 0, 4, 0, 5>> /\ ReplaceAt(S, 5, 0) = <<3, 1, 4, 1, 0>>
ASSUME IsPrefix(<<3, 1>>, S) /\ ~IsPrefix(S, <<3>>) /\ IsPrefix("ab", "abc") /\ ~IsStrictPrefix(S, S)
ASSUME IsSuffix(<<1, 5>>, S) /\ ~IsSuffix(<<4>>, S) /\ IsStrictSuffix(<<>>, S)
ASSUME Prefixes(<<1, 2>>) = {<<>>, <<1>>, <<1, 2>>} /\ Suffixes(<<1, 2>>) = {<<>>, <<2>>, <<1, 2>>}
ASSUME LongestCommonPrefix({S, <<3, 1, 7>>}) = <<3, 1>> /\ LongestCommonPrefix({"abc", "abd"}) = "ab"
ASSUME CommonPrefixes({S, <<3, 2>>}) = {<<>>, <<3>>}
ASSUME FoldLeft(-, 0, <<1, 2, 3>>) = -6 /\ FoldRight(-, <<1, 2, 3>>, 0) = 2
ASSUME FoldSeq(Cons, <<>>, S) = Reverse(S)
ASSUME FoldLeftDomain(Append, <<>>, <<7, 8>>) = <<1, 2>> /\ FoldRightDomain(Cons, <<7, 8>>, <<>>) = <<1, 2>>
ASSUME FlattenSeq(<< <<1>>, <<>>, <<2, 3>> >>) = <<1, 2, 3>> /\ FlattenSeq(<<"a", "b">>) = "ab"
ASSUME Zip(<<1, 2>>, <<"a">>) = << <<1, "a">> >> /\ SeqMod(6, 3) = 3 /\ SeqMod(7, 3) = 1
ASSUME Interleave(<<1, 3>>, <<2, 4>>) = << <<1>>, <<2>>, <<3>>, <<4>> >>
ASSUME Cardinality(SubSeqs(<<1, 2, 3>>)) = 7 /\ Cardinality(AllSubSeqs(<<1, 2, 3>>)) = 8
ASSUME IndexFirstSubSeq(<<1, 5>>, S) = 4 /\ ReplaceSubSeqAt(2, <<0>>, <<1, 4>>, S) = <<3, 0, 1, 5>>
ASSUME ReplaceFirstSubSeq(<<>>, <<1>>, S) = <<3, 4, 1, 5>> /\ ReplaceFirstSubSeq("x", "", "ab") = "xab"
ASSUME ReplaceAllSubSeqs("b", "aa", "aaaaa") = "bba" /\ ReplaceAllSubSeqs("-", "", "ab") = "-a-b"
ASSUME ReplaceAllSubSeqs(<<0, 0>>, <<1>>, <<1, 2>>) = <<0, 0, 2>>
====

---- MODULE TlcValues ----
EXTENDS TLC, TLCExt, Integers, Sequences, FiniteSets
ASSUME Permutations({}) = {<<>>} /\ Permutations({1, 2}) = {<<1, 2>>, <<2, 1>>}
ASSUME Cardinality(Permutations({"a", "b", "c", "d"})) = 24
ASSUME [a |-> "b", b |-> "a"] \in Permutations({"a", "b"})
ASSUME SortSeq(<<3, 1, 2, 1>>, <) = <<1, 1, 2, 3>> /\ SortSeq(<<>>, >) = <<>>
ASSUME SortSeq(<<21, 10, 20, 11>>, LAMBDA a, b : a \div 10 < b \div 10) = <<10, 11, 21, 20>>
ASSUME SortSeq(<<21, 10, 20, 11>>, LAMBDA a, b : a \div 10 =< b \div 10) = <<11, 10, 20, 21>>
ASSUME ToString(<<1, -2, TRUE, "a\"b">>) = "<<1, -2, TRUE, \"a\\\"b\">>"
ASSUME ToString({"zebra", "aardvark"}) = "{\"zebra\", \"aardvark\"}"
ASSUME ToString([zone |-> 1, area |-> {}]) = "[zone |-> 1, area |-> {}]"
ASSUME ToString(2 :> "x" @@ 3 :> <<>>) = "(2 :> \"x\" @@ 3 :> <<>>)"
ASSUME ToString("two words" :> 1) = "(\"two words\" :> 1)" /\ ToString(SUBSET {1}) = "{{}, {1}}"
ASSUME ToString(TLCModelValue("m")) = "m" /\ TLCModelValue("m") # TLCModelValue("n")
ASSUME 3 \in Any /\ [a |-> {}] \in [a : Any] /\ TLCEval(1 + 1) = 2 /\ TLCCache(2 + 2, {}) = 4
ASSUME TLCGetOrDefault(7, "none") = "none" /\ TLCSet(7, 1) /\ TLCGet(7) = 1
ASSUME TLCGetAndSet(7, +, 10, 0) = 1 /\ TLCGet(7) = 11
ASSUME TLCSet("s:name", {2}) /\ TLCGet("s:name") = {2}
ASSUME TLCGet("config").mode = "bfs" /\ TLCGet("level") = 0 /\ TLCGet("-Dunset") = "-Dunset"
ASSUME AssertEq(TLCNoOp(1), 1) /\ TLCDefer(2) /\ PickSuccessor(TRUE)
====

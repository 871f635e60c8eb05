---- MODULE SetValues ----
EXTENDS FiniteSetsExt, Sequences, TLC, Bitwise, Combinatorics
F == "a" :> 1 @@ "b" :> 2 @@ "c" :> 2
ASSUME FoldSet(LAMBDA x, all : Append(all, x), <<>>, {2, 1, 3}) = <<1, 2, 3>> /\ ReduceSet(+, 1..3, 4) = 10
ASSUME MapThenFoldSet(LAMBDA x, all : Append(all, x), <<>>, LAMBDA x : -x, Min, 1..3) = <<-3, -2, -1>>
ASSUME SumSet(1..100) = 5050 /\ ProductSet({}) = 1 /\ MapThenSumSet(LAMBDA x : x % 2, 1..5) = 3
ASSUME Max({-1, -5}) = -1 /\ Min(3..9) = 3 /\ Quantify(1..9, LAMBDA x : x > 6) = 3
ASSUME kSubset(2, 1..3) = {{1, 2}, {1, 3}, {2, 3}} /\ kSubset(0, {1}) = {{}} /\ kSubset(4, 1..3) = {}
ASSUME Cardinality(kSubset(3, 1..30)) = 4060 /\ kSubset(-1, {1}) = {}
ASSUME SymDiff({1, 2}, {2, 3}) = {1, 3} /\ FlattenSet({{1}, {2}}) = {1, 2}
ASSUME Choices({{1, 2}, {2, 3}}) = {{1, 2}, {1, 3}, {2}, {2, 3}} /\ ChooseUnique(1..5, LAMBDA x : x * x = 9) = 3
ASSUME Range(F) = {1, 2} /\ Restrict(F, {"a"}) = [a |-> 1] /\ IsRestriction([a |-> 1], F)
ASSUME RestrictDomain(F, LAMBDA k : k = "b") = [b |-> 2] /\ RestrictValues(F, LAMBDA v : v < 2) = [a |-> 1]
ASSUME Pointwise(<<1, 2>>, <<3, 4>>, +) = <<4, 6>> /\ AntiFunction(<<"x", "y">>) = [x |-> 1, y |-> 2]
ASSUME Inverse(<<5, 6>>, 1..2, 6..7) = (6 :> 2 @@ 7 :> 1) /\ IsInjective(<<1, 2>>) /\ ~IsInjective(F)
ASSUME Cardinality(Injection(1..2, 1..3)) = 6 /\ Cardinality(Surjection(1..3, 1..2)) = 6
ASSUME Bijection(1..2, 3..4) = {<<3, 4>>, <<4, 3>>} /\ <<7, 9>> \in Injection(1..2, Nat)
ASSUME ExistsInjection({}, {}) /\ ~ExistsSurjection({1}, {}) /\ ~ExistsBijection({1}, {1, 2})
ASSUME FoldFunction(LAMBDA x, all : Append(all, x), <<>>, <<7, 8>>) = <<7, 8>>
ASSUME SumFunction(F) = 5 /\ SumFunctionOnSet(F, {"b", "c"}) = 4 /\ FoldFunctionOnSet(+, 0, F, {"b"}) = 2
ASSUME (12 & 10) = 8 /\ (12 | 10) = 14 /\ (12 ^^ 10) = 6 /\ ((-1) & 255) = 255 /\ (2147483647 ^^ 1) = 2147483646
ASSUME Not(10) = 5 /\ Not(0) = 0 /\ shiftR(40, 3) = 5 /\ shiftR(-1, 28) = 15
ASSUME factorial[0] = 1 /\ factorial[10] = 3628800 /\ choose(30, 15) = 155117520 /\ choose(2, 3) = 0
====

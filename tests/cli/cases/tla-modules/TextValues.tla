---- MODULE TextValues ----
EXTENDS Integers, Json, IOUtils, SVG, DyadicRationals, VectorClocks, Quorum, TLC, FiniteSets
Log == <<[p |-> 2, q |-> 1], [p |-> 1], [q |-> 1]>>
ASSUME ToJson([name |-> "a\"b", all |-> {2, 1}, ok |-> <<TRUE>>]) = "{\"name\":\"a\\\"b\",\"all\":[1,2],\"ok\":[true]}"
ASSUME ToJson(0 :> <<>> @@ 2 :> -1) = "{\"0\":[],\"2\":-1}" /\ ToJsonObject(<<"x">>) = "{\"0\":\"x\"}"
ASSUME ToJsonArray({}) = "[]" /\ ToJsonObject(<<>>) = "{}" /\ ToJsonObject([k |-> 1]) = "{\"k\":1}"
ASSUME atoi("-42") = -42 /\ atoi("+7") = 7 /\ zeroPadN(7, 3) = "007" /\ zeroPadN(1234, 3) = "1234"
ASSUME Circle(1, 2, 3, [fill |-> "red"]).attrs = [cx |-> "1", cy |-> "2", r |-> "3", fill |-> "red"]
ASSUME SVGElemToString(Group(<<SVGElem("t", <<>>, <<>>, "<<>>")>>, [font_size |-> "9"])) = "<g font-size='9'><t>&lt;&lt;&gt;&gt;</t></g>"
ASSUME PointOnLine([x |-> 0, y |-> 0], [x |-> 7, y |-> -7], 2) = [x |-> 3, y |-> -3]
ASSUME PrettyPrint(Add(Half(One), Half(Half(One)))) = "3/4" /\ Add(Half(One), Half(One)) = One
ASSUME IsDyadicRational(Zero) /\ ~IsDyadicRational([num |-> 1, den |-> 6])
ASSUME ~IsCausalOrder(Log, LAMBDA c : c) /\ Cardinality(QuorumSystem({1, 2})) = 3
ASSUME LET sorted == CausalOrder(Log, LAMBDA c : c, LAMBDA c : IF "p" \in DOMAIN c THEN "p" ELSE "q", LAMBDA c : DOMAIN c) IN sorted[3] = Log[1]
====

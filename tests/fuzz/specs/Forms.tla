---- MODULE Forms ----
\* Most of the forms that a module can have, in a small machine.
EXTENDS Integers, Sequences, TLC
CONSTANTS Nodes, Nil, Cost(_)
VARIABLES owner, queue, seen
ASSUME Few == Nil \notin Nodes
---- MODULE Cell ----
CONSTANT Start
VARIABLE v
Limit == 2
Put(e) == Len(v) < Limit /\ v' = Append(v, e)
Empty == v = Start
====
Box(s) == INSTANCE Cell WITH v <- queue, Start <- s
vars == <<owner, queue, seen>>
RECURSIVE Sum(_)
Sum(s) == IF s = <<>> THEN 0 ELSE Head(s).n + Sum(Tail(s))
double[n \in Nat] == IF n = 0 THEN 0 ELSE double[n - 1] + \b10
a (+) b == CASE a > b -> a [] OTHER -> b
Twice(F(_), x) == F(F(x))
Init == Box(<<>>)!Empty /\ owner = Nil /\ seen = [n \in Nodes |-> {}]
Ask(n) == /\ Box(0)!Put([from |-> n, n |-> Cost(1) ⊕ 0])
          /\ \/ seen' = [seen EXCEPT ![n] = @ \cup {"ask"}]
             \/ UNCHANGED seen
          /\ owner' = owner
Take == LET first == queue[1] IN queue # <<>> /\ owner' = first.from /\ queue' = Tail(queue) /\ UNCHANGED seen
Next == Take \/ \E n \in Nodes : asking(n) :: Ask(n)
Spec == Init /\ [][Next]_vars /\ WF_vars(Take)
Short == Sum(queue) < Twice(LAMBDA x : x + 1, 0) \/ owner = Nil
Typed == \A <<m, n>> \in Nodes \X Nodes : seen[m] \subseteq {s \in {"ask"} : TRUE}
Served == queue # <<>> ~> owner \in Nodes
Still == [][\A n \in Nodes : Next!asking(n) => UNCHANGED owner]_vars
Small == Len(queue) <= double[1]
Alike == Permutations(Nodes)
Shown == [owner |-> owner]
One(x) == 1
Two(x) == 2
Three == 3
Digits == 0..9
THEOREM Safe == Spec => []Typed
<1>1. ASSUME NEW n \in Nodes PROVE Ask(n) BY DEF Ask
<1> QED OBVIOUS
====
---- CONFIG Forms ----
CONSTANTS Nodes = {a, b} Nil = Nil Cost <- One
SPECIFICATION Spec INVARIANTS Typed Short PROPERTY Served Still
====

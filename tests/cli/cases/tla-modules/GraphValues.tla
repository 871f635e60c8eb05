---- MODULE GraphValues ----
EXTENDS Graphs, Integers
G == [node |-> 1..4, edge |-> {<<1, 2>>, <<2, 3>>, <<1, 3>>}]
Ring == [node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>, <<3, 1>>}]
Undirected == INSTANCE UndirectedGraphs
U == [node |-> 1..4, edge |-> {{1, 2}, {2, 3}}]
Next == [x, y \in 1..3 |-> y = x + 1]
ASSUME IsDirectedGraph(G) /\ ~IsUndirectedGraph(G) /\ IsUndirectedGraph(GraphUnion(G, Transpose(G)))
ASSUME Successors(G, 1) = {2, 3} /\ Predecessors(G, 3) = {1, 2} /\ AllSuccessors(G, {2, 4}) = {3}
ASSUME Roots(G) = {1, 4} /\ Leaves(G) = {3, 4} /\ InDegree(G, 3) = 2 /\ OutDegree(G, 3) = 0
ASSUME Descendants(G, 2) = {3} /\ Ancestors(Ring, 1) = 1..3 /\ AllPredecessors(G, {2}) = {1}
ASSUME IsDag(G) /\ HasCycle(Ring) /\ IsStronglyConnected(Ring) /\ ~IsStronglyConnected(G)
ASSUME AreConnectedIn(1, 3, G) /\ AreConnectedIn(4, 4, G) /\ ~AreConnectedIn(3, 1, G)
ASSUME ConnectionsIn(G)[1, 3] /\ ~ConnectionsIn(G)[1, 4] /\ <<1, 2, 3, 1>> \in Path(Ring)
ASSUME Cardinality(SimplePath(G)) = 8 /\ Cardinality(SimplePath(Ring)) = 9 /\ SimplePath(EmptyGraph) = {}
ASSUME IsTreeWithRoot([node |-> 1..3, edge |-> {<<2, 1>>, <<3, 1>>}], 1) /\ ~IsTreeWithRoot(Ring, 1)
ASSUME Cardinality(DirectedSubgraph(Ring)) = 18 /\ Cardinality(Graphs({1, 2})) = 16
ASSUME ~IsBipartiteWithPartitions(G, {1, 4}, {2, 3}) /\ Cardinality(UndirectedSubgraph(Ring)) = 8
ASSUME Undirected!IsLoopFreeUndirectedGraph(U) /\ Undirected!ConnectedComponents(U) = {{1, 2, 3}, {4}}
ASSUME Undirected!AreConnectedIn(3, 1, U) /\ Cardinality(Undirected!SimplePath(U)) = 10
ASSUME Cardinality(Undirected!UndirectedGraphs({1, 2})) = 8 /\ ~Undirected!IsStronglyConnected(U)
ASSUME TransitiveClosure(Next, 1..3) = [x, y \in 1..3 |-> x < y] /\ ~IsConnected(Next, 1..3)
ASSUME IsTotallyOrdered(ReflexiveTransitiveClosure(Next, 1..3), 1..3) /\ ~IsTransitive(Next, 1..3)
ASSUME IsStrictlyTotallyOrderedUnder(<, 1..3) /\ IsPartiallyOrderedUnder(\subseteq, SUBSET {1, 2})
ASSUME IsAsymmetric(Next, 1..3) /\ IsIrreflexive(Next, 1..3) /\ IsSymmetricUnder(#, 1..3)
====

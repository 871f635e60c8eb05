---- MODULE UndirectedGraphs ----
\* Graphs as records with a set `node`, and a set `edge` of sets of one or two nodes.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE StatewalkPrimitives
LOCAL INSTANCE StatewalkPaths

LOCAL Neighbours(G) == [n \in G.node |-> {other \in G.node : {n, other} \in G.edge}]
LOCAL HasEdgesOf(G, sizes) ==
  DOMAIN G = {"node", "edge"} /\ \A e \in G.edge : e \subseteq G.node /\ Cardinality(e) \in sizes

IsUndirectedGraph(G) == HasEdgesOf(G, {1, 2})
IsLoopFreeUndirectedGraph(G) == HasEdgesOf(G, {2})
UndirectedGraphs(S) == [node : {S}, edge : SUBSET (SubsetsOfSize(1, S) \cup SubsetsOfSize(2, S))]
UndirectedSubgraph(G) ==
  UNION {[node : {S}, edge : SUBSET {e \in G.edge : e \subseteq S /\ Cardinality(e) \in {1, 2}}] :
         S \in SUBSET G.node}

\* Infinite, so it only answers membership.
Path(G) == {p \in Seq(G.node) : Len(p) > 0 /\ \A i \in 2..Len(p) : {p[i - 1], p[i]} \in G.edge}
SimplePath(G) == PathsWithoutRepeats(Neighbours(G))
AreConnectedIn(m, n, G) == HasPath(m, n, Neighbours(G))
ConnectedComponents(G) == LET next == Neighbours(G) IN {ReachedFrom({n}, next) : n \in G.node}
IsStronglyConnected(G) == Cardinality(ConnectedComponents(G)) = 1
====

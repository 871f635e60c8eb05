---- MODULE Graphs ----
\* Directed graphs: records with a set `node`, and a set `edge` of pairs.
EXTENDS Naturals, Sequences, FiniteSets, SequencesExt, Relation
LOCAL INSTANCE StatewalkPrimitives
LOCAL INSTANCE StatewalkPaths

EmptyGraph == [node |-> {}, edge |-> {}]
Graphs(S) == {[node |-> S, edge |-> edges] : edges \in SUBSET (S \X S)}
GraphUnion(G, H) == [node |-> G.node \cup H.node, edge |-> G.edge \cup H.edge]
Transpose(G) == [node |-> G.node, edge |-> {<<e[2], e[1]>> : e \in G.edge}]
IsDirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ \A e \in G.edge : e \in G.node \X G.node
IsUndirectedGraph(G) == IsDirectedGraph(G) /\ Transpose(G) = G
DirectedSubgraph(G) ==
  UNION {[node : {S}, edge : SUBSET (G.edge \cap (S \X S))] : S \in SUBSET G.node}
UndirectedSubgraph(G) == {H \in DirectedSubgraph(G) : Transpose(H) = H}

Successors(G, n) == {other \in G.node : <<n, other>> \in G.edge}
Predecessors(G, n) == {other \in G.node : <<other, n>> \in G.edge}
AllSuccessors(G, S) == {other \in G.node : \E n \in S : <<n, other>> \in G.edge}
AllPredecessors(G, S) == {other \in G.node : \E n \in S : <<other, n>> \in G.edge}
InDegree(G, n) == Cardinality(Predecessors(G, n))
OutDegree(G, n) == Cardinality(Successors(G, n))
Roots(G) == G.node \ AllSuccessors(G, G.node)
Leaves(G) == G.node \ AllPredecessors(G, G.node)

LOCAL Forward(G) == [n \in G.node |-> Successors(G, n)]
LOCAL Backward(G) == [n \in G.node |-> Predecessors(G, n)]

\* Infinite, so it only answers membership.
Path(G) == {p \in Seq(G.node) : Len(p) > 0 /\ \A i \in 2..Len(p) : <<p[i - 1], p[i]>> \in G.edge}
SimplePath(G) == PathsWithoutRepeats(Forward(G))
AreConnectedIn(m, n, G) == HasPath(m, n, Forward(G))
Descendants(G, n) == LET next == Forward(G) IN ReachedFrom(next[n], next)
Ancestors(G, n) == LET next == Backward(G) IN ReachedFrom(next[n], next)
ConnectionsIn(G) ==
  LET next == Forward(G)
      reached == [n \in G.node |-> ReachedFrom({n}, next)]
  IN  [m, n \in G.node |-> n \in reached[m]]
IsStronglyConnected(G) ==
  LET next == Forward(G) IN \A n \in G.node : ReachedFrom({n}, next) = G.node
HasCycle(G) == LET next == Forward(G) IN \E n \in G.node : n \in ReachedFrom(next[n], next)
IsDag(G) == IsDirectedGraph(G) /\ ~HasCycle(G)
\* Each edge leads towards the root.
IsTreeWithRoot(G, r) ==
  /\ IsDirectedGraph(G)
  /\ r \in G.node
  /\ \A n \in G.node : OutDegree(G, n) = IF n = r THEN 0 ELSE 1
  /\ ReachedFrom({r}, Backward(G)) = G.node
IsBipartiteWithPartitions(G, U, V) ==
  U \cap V = {} /\ (G.node \ U) \subseteq V /\ G.edge \subseteq (U \X V) \cup (V \X U)
====

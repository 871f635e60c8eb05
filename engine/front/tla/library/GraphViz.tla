---- MODULE GraphViz ----
\* A graph as text for Graphviz.
LOCAL INSTANCE StatewalkPrimitives
DotDiGraph(G, VL(_), EL(_)) == Refuse("DotDiGraph names its nodes by TLC's own fingerprints")
====

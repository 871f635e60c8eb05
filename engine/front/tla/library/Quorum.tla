---- MODULE Quorum ----
\* Families of sets of which any two meet, and which have every superset of each.
QuorumSystem(S) ==
  {family \in SUBSET SUBSET S :
     family # {} /\ \A Q \in family : /\ \A other \in family : Q \cap other # {}
                                      /\ \A x \in S : Q \cup {x} \in family}
====

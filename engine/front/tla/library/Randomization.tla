---- MODULE Randomization ----
\* Random samples of sets that are too large to go through.
LOCAL INSTANCE Naturals
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE StatewalkPrimitives

RandomSubset(k, S) == DrawMembers(k, S)
RandomSetOfSubsets(k, n, S) == DrawSubsets(k, n, S)
TestRandomSetOfSubsets(k, n, S) == [try \in 1..5 |-> Cardinality(DrawSubsets(k, n, S))]
====

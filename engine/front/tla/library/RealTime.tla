---- MODULE RealTime ----
\* Bounds on when actions happen. A model replaces Real and RTBound with something finite.
EXTENDS Reals
LOCAL INSTANCE StatewalkPrimitives
VARIABLE now

RTBound(A, v, D, E) == Refuse("RTBound hides its timer with \\EE, which cannot be checked")
RTnow(v) ==
  LET Tick == now' \in {later \in Real : later > now} /\ UNCHANGED v
  IN  now \in Real /\ [][Tick]_now /\ \A time \in Real : WF_now(Tick /\ now' > time)
====

---------------------------- MODULE BusyReaders -----------------------------
\* Readers take turns to hold a lock, so a writer waits for ever.
\* To mend it, set WritersFirst to TRUE in the configuration.
CONSTANTS Readers, Writer, WritersFirst
VARIABLE state

Threads == Readers \cup {Writer}

Init == state = [t \in Threads |-> "idle"]

Move(t, from, to) == /\ state[t] = from
                     /\ state' = [state EXCEPT ![t] = to]

Read(t) == /\ state[Writer] # "writing"
           /\ WritersFirst => state[Writer] # "waiting"
           /\ Move(t, "idle", "reading")

Ask(t) == Move(t, "idle", "waiting")

Write(t) == /\ \A r \in Readers : state[r] = "idle"
            /\ Move(t, "waiting", "writing")

Leave(t) == /\ state[t] \in {"reading", "writing"}
            /\ state' = [state EXCEPT ![t] = "idle"]

Next == \/ \E t \in Readers : Read(t)
        \/ Ask(Writer)
        \/ Write(Writer)
        \/ \E t \in Threads : Leave(t)

\* Even strong fairness does not help the writer: the lock is never free.
Spec == /\ Init
        /\ [][Next]_state
        /\ \A t \in Threads : WF_state(Leave(t))
        /\ SF_state(Write(Writer))

WritesAlone == state[Writer] = "writing" => \A r \in Readers : state[r] = "idle"

WriterGetsIn == state[Writer] = "waiting" ~> state[Writer] = "writing"
=============================================================================

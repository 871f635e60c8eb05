-------------------- MODULE BusyReaders --------------------
\* Readers take turns with a lock, so a writer waits for ever.
\* To mend it, set WritersFirst to TRUE in the configuration.
CONSTANTS Readers, Writer, WritersFirst
VARIABLE state

Threads == Readers \cup {Writer}

Init == state = [t \in Threads |-> "idle"]

Become(t, new) == state' = [state EXCEPT ![t] = new]

\* @say {t} starts to read
Read(t) == /\ state[t] = "idle"
           /\ state[Writer] # "writing"
           /\ WritersFirst => state[Writer] # "waiting"
           /\ Become(t, "reading")

\* @say {t} asks for the lock
Ask(t) == /\ state[t] = "idle"
          /\ Become(t, "waiting")

\* @say {t} starts to write
Write(t) == /\ state[t] = "waiting"
            /\ \A r \in Readers : state[r] = "idle"
            /\ Become(t, "writing")

\* @say {t} lets go of the lock
Leave(t) == /\ state[t] \in {"reading", "writing"}
            /\ Become(t, "idle")

Next == \/ \E t \in Readers : Read(t)
        \/ Ask(Writer)
        \/ Write(Writer)
        \/ \E t \in Threads : Leave(t)

\* Even strong fairness is no help: the lock is never free.
Spec == /\ Init
        /\ [][Next]_state
        /\ \A t \in Threads : WF_state(Leave(t))
        /\ SF_state(Write(Writer))

WritesAlone ==
  state[Writer] = "writing" =>
    \A r \in Readers : state[r] = "idle"

WriterGetsIn ==
  state[Writer] = "waiting" ~> state[Writer] = "writing"
============================================================

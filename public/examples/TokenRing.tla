--------------------- MODULE TokenRing ---------------------
\* One token goes round a ring, and only its holder may send.
\* Both properties hold. Take the fairness out of Spec, and
\* one of them fails.
EXTENDS Naturals

CONSTANT N
ASSUME N \in Nat \ {0}

VARIABLES
  \* @draw token
  token,
  state

vars == <<token, state>>

Stations == 1..N

Init == /\ token = 1
        /\ state = [s \in Stations |-> "idle"]

Want(s) == /\ state[s] = "idle"
           /\ state' = [state EXCEPT ![s] = "waiting"]
           /\ UNCHANGED token

Send(s) == /\ state[s] = "waiting"
           /\ token = s
           /\ state' = [state EXCEPT ![s] = "sending"]
           /\ UNCHANGED token

\* A station lets go once it has sent, so none keeps the token.
Pass(s) == /\ state[s] # "waiting"
           /\ token = s
           /\ token' = (s % N) + 1
           /\ state' = [state EXCEPT ![s] = "idle"]

Next == \E s \in Stations : Want(s) \/ Send(s) \/ Pass(s)

Spec == /\ Init
        /\ [][Next]_vars
        /\ \A s \in Stations : WF_vars(Send(s) \/ Pass(s))

OneSender ==
  \A s, t \in Stations :
    state[s] = "sending" /\ state[t] = "sending" => s = t

EveryoneSends ==
  \A s \in Stations :
    state[s] = "waiting" ~> state[s] = "sending"
============================================================

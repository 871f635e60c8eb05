--------------------------- MODULE RetriedPayment ---------------------------
\* A lost receipt makes a customer ask again, and the bank charges twice.
\* To mend it, set Remembers to TRUE in the configuration.
EXTENDS Naturals

CONSTANTS Customers, Bank, MaxTries, Remembers
VARIABLES state, tries, charged, msgs
vars == <<state, tries, charged, msgs>>

Message(type, from, to) == [type |-> type, from |-> from, to |-> to]

Init == /\ state = [c \in Customers |-> "shopping"]
        /\ tries = [c \in Customers |-> 0]
        /\ charged = [c \in Customers |-> 0]
        /\ msgs = {}

\* A customer who hears nothing cannot tell which message was lost.
\* @say {c} asks the bank to pay
Ask(c) ==
  /\ state[c] # "paid"
  /\ tries[c] < MaxTries
  /\ \A m \in msgs : c \notin {m.from, m.to}
  /\ state' = [state EXCEPT ![c] = "waiting"]
  /\ tries' = [tries EXCEPT ![c] = @ + 1]
  /\ msgs' = msgs \cup {Message("pay", c, Bank)}
  /\ UNCHANGED charged

\* @say the bank handles the request of {c}
Charge(c) ==
  /\ Message("pay", c, Bank) \in msgs
  /\ charged' = IF Remembers /\ charged[c] > 0
                THEN charged
                ELSE [charged EXCEPT ![c] = @ + 1]
  /\ msgs' = (msgs \ {Message("pay", c, Bank)})
               \cup {Message("receipt", Bank, c)}
  /\ UNCHANGED <<state, tries>>

\* @say {c} gets the receipt
Finish(c) ==
  /\ Message("receipt", Bank, c) \in msgs
  /\ state' = [state EXCEPT ![c] = "paid"]
  /\ msgs' = msgs \ {Message("receipt", Bank, c)}
  /\ UNCHANGED <<tries, charged>>

\* @say the network loses a message
Lose(m) == /\ msgs' = msgs \ {m}
           /\ UNCHANGED <<state, tries, charged>>

Next == \/ \E c \in Customers : Ask(c) \/ Charge(c) \/ Finish(c)
        \/ \E m \in msgs : Lose(m)

Spec == Init /\ [][Next]_vars

ChargedOnce == \A c \in Customers : charged[c] <= 1
=============================================================================

------------------ MODULE RetriedPayment -------------------
\* A lost receipt makes the bank charge a customer twice.
\* To mend it, set Remembers to TRUE in the configuration.
EXTENDS Naturals, Sequences

CONSTANTS Customers, Bank, MaxTries, Remembers

VARIABLES sent, received, ledger, msgs
vars == <<sent, received, ledger, msgs>>

Nodes == Customers \cup {Bank}

Message(type, from, to) ==
  [type |-> type, from |-> from, to |-> to]

Init == /\ sent = [n \in Nodes |-> 0]
        /\ received = [n \in Nodes |-> 0]
        /\ ledger = <<>>
        /\ msgs = {}

\* A customer who hears nothing cannot tell what was lost.
\* @say {c} asks the bank to pay
Ask(c) ==
  /\ received[c] = 0
  /\ sent[c] < MaxTries
  /\ \A m \in msgs : c \notin {m.from, m.to}
  /\ sent' = [sent EXCEPT ![c] = @ + 1]
  /\ msgs' = msgs \cup {Message("pay", c, Bank)}
  /\ UNCHANGED <<received, ledger>>

IsCharged(c) == \E i \in DOMAIN ledger : ledger[i] = c

\* @say the bank handles the request of {c}
Charge(c) ==
  /\ Message("pay", c, Bank) \in msgs
  /\ ledger' = IF Remembers /\ IsCharged(c)
               THEN ledger
               ELSE Append(ledger, c)
  /\ received' = [received EXCEPT ![Bank] = @ + 1]
  /\ sent' = [sent EXCEPT ![Bank] = @ + 1]
  /\ msgs' = (msgs \ {Message("pay", c, Bank)})
               \cup {Message("receipt", Bank, c)}

\* @say {c} gets the receipt
Finish(c) ==
  /\ Message("receipt", Bank, c) \in msgs
  /\ received' = [received EXCEPT ![c] = @ + 1]
  /\ msgs' = msgs \ {Message("receipt", Bank, c)}
  /\ UNCHANGED <<sent, ledger>>

\* @say the network loses a message
Lose(m) == /\ msgs' = msgs \ {m}
           /\ UNCHANGED <<sent, received, ledger>>

Next ==
  \/ \E c \in Customers : Ask(c) \/ Charge(c) \/ Finish(c)
  \/ \E m \in msgs : Lose(m)

Spec == Init /\ [][Next]_vars

ChargedOnce ==
  \A i, j \in DOMAIN ledger : i # j => ledger[i] # ledger[j]
============================================================

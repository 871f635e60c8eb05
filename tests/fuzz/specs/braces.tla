---- MODULE input ----
EXTENDS Integers, Sequences, TLC
\* PlusCal options (label, labelRoot Step, termination)
(* --algorithm Braces {
  variables box = <<>>, turn \in 1..2, spare;
  define { Full == /\ Len(box) > 1
                   /\ turn > 0 }
  macro put(into, item) { await ~Full; into := Append(into, item) }
  procedure drain(n = 0) variable seen = n; {
    if (n > 0) { box := Tail(box) || seen := n; call drain(n - 1); return } else return
  }
  fair+ process (writer \in 1..2) variable seen = [at |-> 0]; {
    go:+ while (seen.at < 1) {
      either { put(box, self + 1); seen.at := 1 } or with (k \in {1}, m = k) turn := m;
    };
    stop:- assert \/ turn = 1
                  \/ turn = 2; goto Done
  }
  process (reader = 0) { go: call drain(Len(box)); goto last; last: print box }
} *)
====

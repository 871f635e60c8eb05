-------------------- MODULE WrongWakeup --------------------
\* A consumer wakes another consumer, and then all sleep.
\* To mend it, wake everyone: replace the two lines of the
\* `with` by state := [t \in Threads |-> "awake"].
EXTENDS Naturals, Sequences

CONSTANTS Producers, Consumers, Capacity

Threads == Producers \cup Consumers

(* --algorithm WrongWakeup {
  variables buffer = <<>>,
            state = [t \in Threads |-> "awake"];

  define { Sleepers == {t \in Threads : state[t] = "asleep"} }

  macro WakeOne() {
    if (Sleepers # {}) {
      with (woken \in Sleepers)
        state[woken] := "awake"
    }
  }

  process (Producer \in Producers) {
    Put: while (TRUE) {
      await state[self] = "awake";
      if (Len(buffer) = Capacity) {
        state[self] := "asleep"
      } else {
        buffer := Append(buffer, "job");
        WakeOne()
      }
    }
  }

  process (Consumer \in Consumers) {
    Take: while (TRUE) {
      await state[self] = "awake";
      if (buffer = <<>>) {
        state[self] := "asleep"
      } else {
        buffer := Tail(buffer);
        WakeOne()
      }
    }
  }
} *)

\* The algorithm is checked as it stands. For TLC, put its
\* translation here with `statewalk translate`.

SomeoneIsAwake == Sleepers # Threads
============================================================

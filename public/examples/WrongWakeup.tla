---------------------------- MODULE WrongWakeup -----------------------------
\* A consumer wakes another consumer in place of the producer, and then all sleep.
\* To mend it, wake everyone: make the body of WakeOne `asleep := {}`.
EXTENDS Naturals, Sequences

CONSTANTS Producers, Consumers, Capacity

(* --algorithm WrongWakeup {
  variables buffer = <<>>, asleep = {};

  macro WakeOne() {
    if (asleep # {}) {
      with (woken \in asleep) { asleep := asleep \ {woken} }
    }
  }

  process (Producer \in Producers) {
    Put: while (TRUE) {
      await self \notin asleep;
      if (Len(buffer) = Capacity) {
        asleep := asleep \cup {self}
      } else {
        buffer := Append(buffer, "job");
        WakeOne()
      }
    }
  }

  process (Consumer \in Consumers) {
    Take: while (TRUE) {
      await self \notin asleep;
      if (buffer = <<>>) {
        asleep := asleep \cup {self}
      } else {
        buffer := Tail(buffer);
        WakeOne()
      }
    }
  }
} *)

\* The algorithm is checked as it stands. TLC needs its translation here.

SomeoneIsAwake == asleep # Producers \cup Consumers
=============================================================================

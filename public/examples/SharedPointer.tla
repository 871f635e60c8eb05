------------------- MODULE SharedPointer -------------------
\* Two threads see a count of zero, and free the same memory.
\* To mend it, delete the label Look, so that dropping and
\* looking are one step.
EXTENDS Naturals, FiniteSets

CONSTANT Threads

(* --algorithm SharedPointer
variables count = Cardinality(Threads), frees = 0;

process Thread \in Threads
variable last = FALSE;
begin
  Drop:
    count := count - 1;
  Look:
    last := count = 0;
  Free:
    if last then
      frees := frees + 1;
    end if;
end process;
end algorithm; *)

\* The algorithm is checked as it stands. For TLC, put its
\* translation here with `statewalk translate`.

FreedOnce == frees <= 1
============================================================

--------------------------- MODULE SharedPointer ----------------------------
\* Two threads drop a shared pointer, both see a count of zero, and both free it.
\* To mend it, delete the label Look, so that dropping and looking are one step.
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

\* The algorithm is checked as it stands. TLC needs its translation here.

FreedOnce == frees <= 1
=============================================================================

---- MODULE input ----
EXTENDS Integers
(* --fair algorithm Words
variable x = 0;
begin
  a: while x < 2 do
       if x = 0 then x := 1 elsif x = 1 then x := 2 else skip end if
     end while
end algorithm *)
\* BEGIN TRANSLATION
VARIABLES x, pc
vars == << x, pc >>
Init == x = 0 /\ pc = "a"
a == /\ pc = "a"
     /\ IF x < 2
          THEN /\ IF x = 0 THEN x' = 1 ELSE IF x = 1 THEN x' = 2 ELSE x' = x
               /\ pc' = "a"
          ELSE pc' = "Done" /\ UNCHANGED x
Next == a \/ (pc = "Done" /\ UNCHANGED vars)
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)
\* END TRANSLATION
====

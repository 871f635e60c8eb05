---- MODULE SequencesExt ----
\* The community's operators on sequences. Those that only cut and join also take strings.
EXTENDS Sequences, Naturals, FiniteSets, FiniteSetsExt, Folds, Functions, Bags, TLC
LOCAL INSTANCE StatewalkPrimitives

LOCAL Places(s) == [i \in 1..Len(s) |-> i]
LOCAL ItemsAfter(s, n) == SubSeq(s, n + 1, Len(s))
LOCAL OccursAt(s, t, i) == i + Len(s) =< Len(t) + 1 /\ SubSeq(t, i, i + Len(s) - 1) = s
LOCAL Occurrences(s, t) == {i \in 1..Len(t) + 1 : OccursAt(s, t, i)}

\* Sets and sequences.
ToSet(s) == {s[i] : i \in DOMAIN s}
ToBag(s) == BagOfAll(LAMBDA i : s[i], SetToBag(DOMAIN s))
SetToSeq(S) == Ranked(S)
SetToSeqs(S) == Orderings(S)
SetToSortSeq(S, op(_, _)) == SortSeq(Ranked(S), op)
SetToAllKPermutations(S) == UNION {Orderings(T) : T \in SUBSET S}
TupleOf(set, n) == [1..n -> set]
SeqOf(set, n) == UNION {[1..length -> set] : length \in 0..n}
BoundedSeq(S, n) == SeqOf(S, n)

\* Searching. An index is 0 if no item passes.
Contains(s, e) == \E i \in DOMAIN s : s[i] = e
IsSorted(s, op(_, _)) == \A j \in 2..Len(s) : \A i \in 1..j - 1 : op(s[i], s[j])
SelectInSubSeq(seq, from, to, Test(_)) ==
  FoldList(LAMBDA found, i : IF found = 0 /\ Test(seq[i]) THEN i ELSE found, 0,
           SubSeq(Places(seq), from, to))
SelectLastInSubSeq(seq, from, to, Test(_)) ==
  FoldList(LAMBDA found, i : IF found = 0 /\ Test(seq[from + to - i]) THEN from + to - i ELSE found,
           0, SubSeq(Places(seq), from, to))
SelectInSeq(seq, Test(_)) == SelectInSubSeq(seq, 1, Len(seq), Test)
SelectLastInSeq(seq, Test(_)) == SelectLastInSubSeq(seq, 1, Len(seq), Test)

\* Changing.
Cons(elt, seq) == <<elt>> \o seq
Snoc(elt, seq) == Append(seq, elt)
Front(s) == SubSeq(s, 1, Len(s) - 1)
Last(s) == s[Len(s)]
Reverse(s) == [i \in 1..Len(s) |-> s[Len(s) + 1 - i]]
InsertAt(s, i, e) == Append(SubSeq(s, 1, i - 1), e) \o ItemsAfter(s, i - 1)
ReplaceAt(s, i, e) == [s EXCEPT ![i] = e]
ReplaceAll(s, old, new) == [i \in DOMAIN s |-> IF s[i] # old THEN s[i] ELSE new]
RemoveAt(s, i) == SubSeq(s, 1, i - 1) \o ItemsAfter(s, i)
Remove(s, e) == SelectSeq(s, LAMBDA item : item # e)
RemoveFirstMatch(s, Test(_)) == LET i == SelectInSeq(s, Test) IN IF i = 0 THEN s ELSE RemoveAt(s, i)
RemoveFirst(s, e) == RemoveFirstMatch(s, LAMBDA item : item = e)

\* Prefixes and suffixes.
IsPrefix(s, t) == OccursAt(s, t, 1)
IsSuffix(s, t) == Len(s) =< Len(t) /\ ItemsAfter(t, Len(t) - Len(s)) = s
IsStrictPrefix(s, t) == Len(s) < Len(t) /\ IsPrefix(s, t)
IsStrictSuffix(s, t) == Len(s) < Len(t) /\ IsSuffix(s, t)
Prefixes(s) == {SubSeq(s, 1, n) : n \in 0..Len(s)}
Suffixes(s) == {ItemsAfter(s, n) : n \in 0..Len(s)}
LongestCommonPrefix(S) ==
  IF S = {} THEN Reject("LongestCommonPrefix", "at least one sequence", S)
  ELSE LET s == Unranked(S)[1]
           lengths == {n \in 0..Len(s) : \A t \in S : IsPrefix(SubSeq(s, 1, n), t)}
       IN  SubSeq(s, 1, GreatestInteger(lengths))
CommonPrefixes(S) == IF S = {} THEN {} ELSE Prefixes(LongestCommonPrefix(S))

\* Folding. FoldSeq promises no order.
FoldLeft(op(_, _), base, seq) == FoldList(op, base, seq)
FoldRight(op(_, _), seq, base) == FoldList(LAMBDA total, x : op(x, total), base, Reverse(seq))
FoldSeq(op(_, _), base, seq) == FoldMembers(LAMBDA total, i : op(seq[i], total), base, DOMAIN seq)
FoldLeftDomain(op(_, _), base, seq) == FoldList(op, base, Places(seq))
FoldRightDomain(op(_, _), seq, base) == FoldRight(op, Places(seq), base)
FlattenSeq(seqs) ==
  IF Len(seqs) = 0 THEN seqs ELSE FoldList(LAMBDA all, s : all \o s, Head(seqs), Tail(seqs))

SeqMod(a, b) == ((a - 1) % b) + 1
Zip(s, t) == [i \in DOMAIN s \cap DOMAIN t |-> <<s[i], t[i]>>]
\* Each item is wrapped in a sequence of its own.
Interleave(s, t) ==
  IF Len(s) # Len(t) THEN Reject("Interleave", "two sequences of one length", <<s, t>>)
  ELSE IF Len(s) = 0 THEN <<s, t>>
  ELSE [i \in 1..2 * Len(s) |-> <<IF i % 2 = 1 THEN s[(i + 1) \div 2] ELSE t[i \div 2]>>]

\* Parts. Those of SubSeqs are unbroken, and those of AllSubSeqs need not be.
SubSeqs(s) == UNION {Prefixes(suffix) : suffix \in Suffixes(s)}
AllSubSeqs(s) == FoldList(LAMBDA all, x : all \cup {Append(part, x) : part \in all}, {<<>>}, s)
IndexFirstSubSeq(s, t) ==
  LET starts == Occurrences(s, t)
  IN  IF starts # {} THEN LeastInteger(starts)
      ELSE Reject("IndexFirstSubSeq", "a sequence that occurs in the other", s)
ReplaceSubSeqAt(i, r, s, t) == SubSeq(t, 1, i - 1) \o r \o ItemsAfter(t, i + Len(s) - 1)
ReplaceFirstSubSeq(r, s, t) ==
  LET starts == Occurrences(s, t)
  IN  IF starts = {} THEN t ELSE ReplaceSubSeqAt(LeastInteger(starts), r, s, t)
\* From the left, and without overlaps. An empty s occurs before each item.
ReplaceAllSubSeqs(r, s, t) ==
  LET Step(sofar, i) ==
        IF i =< sofar.used THEN sofar
        ELSE [made |-> sofar.made \o SubSeq(t, sofar.used + 1, i - 1) \o r, used |-> i + Len(s) - 1]
      end == FoldList(Step, [made |-> SubSeq(t, 1, 0), used |-> 0],
                      Unranked(Occurrences(s, t) \ {Len(t) + 1}))
  IN  IF s = t THEN r ELSE end.made \o ItemsAfter(t, end.used)
====

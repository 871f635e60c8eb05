---- MODULE Bitwise ----
\* Operators on the binary digits of integers.
LOCAL INSTANCE Integers
LOCAL INSTANCE StatewalkPrimitives

x & y == BitAnd(x, y)
x | y == BitOr(x, y)
x ^^ y == BitXor(x, y)
\* Flips each digit up to the highest 1.
Not(a) ==
  LET ones == FoldList(LAMBDA bits, n : BitOr(bits, bits \div 2^n), a, <<1, 2, 4, 8, 16, 32>>)
  IN  IF a < 0 THEN Reject("Not", "a natural number", a) ELSE BitXor(a, ones)
\* A negative number is taken as its 32 bits.
shiftR(n, pos) == IF pos = 0 THEN n ELSE (IF n < 0 THEN n + 2^32 ELSE n) \div 2^pos
====

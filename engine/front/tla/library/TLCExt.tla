---- MODULE TLCExt ----
\* Further operators that belong to the model checker.
LOCAL INSTANCE TLC
LOCAL INSTANCE StatewalkPrimitives

AssertEq(a, b) == IF a = b THEN TRUE ELSE PrintT("Assertion failed") /\ PrintT(a) /\ ~PrintT(b)
AssertError(err, exp) == Refuse("AssertError compares with the text of TLC's own error messages")
TLCGetOrDefault(key, defaultVal) ==
  LET content == RegisterContent(key) IN IF content = <<>> THEN defaultVal ELSE content[1]
\* Folding over one item reads the old value before the new one is written.
TLCGetAndSet(key, Op(_, _), val, defaultVal) ==
  FoldList(LAMBDA unused, old : IF TLCSet(key, Op(old, val)) THEN old ELSE unused,
           defaultVal, <<TLCGetOrDefault(key, defaultVal)>>)
Trace == Refuse("Trace is the path to a state, which a formula cannot see; --out-itf saves one")
CounterExample == Refuse("CounterExample is not available to a formula; --out-itf saves one")
ToTrace(CE) == Refuse("ToTrace is not available to a formula; --out-itf saves a trace")
TLCModelValue(str) == ModelValueNamed(str)
TLCDefer(expression) == TRUE
TLCNoOp(val) == val
PickSuccessor(exp) == IF exp THEN TRUE ELSE Refuse("PickSuccessor asks a question at the terminal")
TLCCache(expression, closure) == TLCEval(expression)
TLCFP(var) == Refuse("TLCFP is TLC's own fingerprint, and Statewalk stores whole states")
TLCEvalDefinition(definitionName) ==
  Refuse("TLCEvalDefinition looks a definition up by a string; use the definition itself")
====

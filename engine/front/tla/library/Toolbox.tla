---- MODULE Toolbox ----
\* For a spec that TLC has made of an error trace. Its configuration gives `_TETrace` a value.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE StatewalkPrimitives

_TETrace == Refuse("_TETrace has a value only if the configuration replaces it")
_TEPosition == LeastInteger({Len(_TETrace), GreatestInteger({1, TLCGet("level")})})
====

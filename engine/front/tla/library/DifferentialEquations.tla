---- MODULE DifferentialEquations ----
\* Functions of real numbers, which cannot be checked.
LOCAL INSTANCE StatewalkPrimitives
Integrate(D, a, b, InitVals) == Refuse("Integrate needs real numbers, which cannot be checked")
====

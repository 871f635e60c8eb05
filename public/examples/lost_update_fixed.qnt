/// Two processes each add 1 to a counter, and a lock keeps both additions.
module lost_update_fixed {
  type Stage = Ready | HasRead | Done
  pure val PROCS = Set("p1", "p2")

  var counter: int
  var procs: str -> { stage: Stage, tmp: int }
  var lock: Set[str]

  action init = all {
    counter' = 0,
    procs' = PROCS.mapBy(_ => { stage: Ready, tmp: -1 }),
    lock' = Set(),
  }

  /// @say {p} reads the counter
  action read(p: str): bool = all {
    procs.get(p).stage == Ready,
    lock == Set(),
    lock' = Set(p),
    procs' = procs.set(p, { stage: HasRead, tmp: counter }),
    counter' = counter,
  }

  /// @say {p} writes what it read, plus 1
  action write(p: str): bool = all {
    procs.get(p).stage == HasRead,
    counter' = procs.get(p).tmp + 1,
    procs' = procs.setBy(p, s => { ...s, stage: Done }),
    lock' = Set(),
  }

  action step = nondet p = PROCS.oneOf()
    any { read(p), write(p) }

  val allDone = PROCS.forall(p => procs.get(p).stage == Done)
  invariant noLostUpdate = allDone implies counter == 2
}

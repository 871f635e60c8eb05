/// Peterson's lock: raise your flag, then give way, and only one process gets in.
module peterson_fixed {
  type Line = Idle | Raised | Waiting | Critical
  pure val PROCS = Set("p1", "p2")
  pure def other(p: str): str = if (p == "p1") "p2" else "p1"

  var line: str -> Line
  var flag: str -> bool
  var turn: str

  action init = all {
    line' = PROCS.mapBy(_ => Idle),
    flag' = PROCS.mapBy(_ => false),
    turn' = "p1",
  }

  /// @say {p} raises its flag
  action raiseFlag(p: str): bool = all {
    line.get(p) == Idle,
    line' = line.set(p, Raised),
    flag' = flag.set(p, true),
    turn' = turn,
  }

  /// @say {p} gives the turn away
  action giveWay(p: str): bool = all {
    line.get(p) == Raised,
    line' = line.set(p, Waiting),
    turn' = other(p),
    flag' = flag,
  }

  /// @say {p} enters the critical section
  action enter(p: str): bool = all {
    line.get(p) == Waiting,
    not(flag.get(other(p))) or turn == p,
    line' = line.set(p, Critical),
    flag' = flag,
    turn' = turn,
  }

  /// @say {p} leaves and lowers its flag
  action leave(p: str): bool = all {
    line.get(p) == Critical,
    line' = line.set(p, Idle),
    flag' = flag.set(p, false),
    turn' = turn,
  }

  action step = nondet p = PROCS.oneOf()
    any { raiseFlag(p), giveWay(p), enter(p), leave(p) }

  invariant mutualExclusion =
    not(line.get("p1") == Critical and line.get("p2") == Critical)
}

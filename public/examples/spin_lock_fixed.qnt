/// A queue hands out the lock in order. Check with `--temporal everyoneEnters`.
module spin_lock_fixed {
  type Stage = Idle | Waiting | Critical
  pure val PROCS = Set("p1", "p2")

  var stage: str -> Stage
  var queue: List[str]

  action init = all {
    stage' = PROCS.mapBy(_ => Idle),
    queue' = [],
  }

  /// @say {p} asks for the lock
  action ask(p: str): bool = all {
    stage.get(p) == Idle,
    stage' = stage.set(p, Waiting),
    queue' = queue.append(p),
  }

  /// @say {p} takes the lock
  action enter(p: str): bool = all {
    stage.get(p) == Waiting,
    queue.head() == p,
    stage' = stage.set(p, Critical),
    queue' = queue,
  }

  /// @say {p} releases the lock
  action leave(p: str): bool = all {
    stage.get(p) == Critical,
    stage' = stage.set(p, Idle),
    queue' = queue.tail(),
  }

  action step = nondet p = PROCS.oneOf()
    any { ask(p), enter(p), leave(p) }

  invariant mutualExclusion = PROCS.filter(p => stage.get(p) == Critical).size() <= 1

  // Weak fairness: an action that stays enabled is taken in the end.
  temporal fair = PROCS.forall(p => enter(p).weakFair(stage) and leave(p).weakFair(stage))

  temporal everyoneEnters = fair implies
    PROCS.forall(p => (stage.get(p) == Waiting).leadsTo(stage.get(p) == Critical))
}

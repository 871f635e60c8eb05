/// Every philosopher picks up the lower-numbered fork first, so someone can always eat.
module table {
  const N: int

  type Philosopher = int
  type Fork = int
  type Mood = Thinking | Hungry | Eating
  pure val PHILOSOPHERS: Set[Philosopher] = 0.to(N - 1)

  pure def firstFork(p: Philosopher): Fork = if (p == N - 1) 0 else p
  pure def secondFork(p: Philosopher): Fork = if (p == N - 1) p else p + 1

  var mood: Philosopher -> Mood
  var forks: Set[(Philosopher, Fork)]

  def isFree(fork: Fork): bool = forks.forall(held => held._2 != fork)

  action init = all { mood' = PHILOSOPHERS.mapBy(_ => Thinking), forks' = Set() }

  /// @say Philosopher {p} picks up one fork
  action takeFirst(p: Philosopher): bool = all {
    mood.get(p) == Thinking,
    isFree(firstFork(p)),
    forks' = forks.union(Set((p, firstFork(p)))),
    mood' = mood.set(p, Hungry),
  }

  /// @say Philosopher {p} picks up the other fork and eats
  action takeSecond(p: Philosopher): bool = all {
    mood.get(p) == Hungry,
    isFree(secondFork(p)),
    forks' = forks.union(Set((p, secondFork(p)))),
    mood' = mood.set(p, Eating),
  }

  /// @say Philosopher {p} puts both forks down
  action putDown(p: Philosopher): bool = all {
    mood.get(p) == Eating,
    forks' = forks.filter(held => held._1 != p),
    mood' = mood.set(p, Thinking),
  }

  action step = nondet p = PHILOSOPHERS.oneOf()
    any { takeFirst(p), takeSecond(p), putDown(p) }

  invariant notAllWaiting = PHILOSOPHERS.exists(p => mood.get(p) != Hungry)
}

module dining_philosophers_fixed {
  import table(N = 4).*
}

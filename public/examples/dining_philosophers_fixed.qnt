/// Every philosopher picks up the lower-numbered fork first, so someone can always eat.
module table {
  const N: int

  type Seat = int
  type Fork = int
  type Mood = Thinking | Hungry | Eating
  pure val SEATS: Set[Seat] = 0.to(N - 1)

  pure def firstFork(p: Seat): Fork = if (p == N - 1) 0 else p
  pure def secondFork(p: Seat): Fork = if (p == N - 1) p else p + 1

  var mood: Seat -> Mood
  var forks: Set[(Seat, Fork)]

  def isFree(fork: Fork): bool = forks.forall(held => held._2 != fork)

  action init = all { mood' = SEATS.mapBy(_ => Thinking), forks' = Set() }

  /// @say Philosopher {p} picks up one fork
  action takeFirst(p: Seat): bool = all {
    mood.get(p) == Thinking,
    isFree(firstFork(p)),
    forks' = forks.union(Set((p, firstFork(p)))),
    mood' = mood.set(p, Hungry),
  }

  /// @say Philosopher {p} picks up the other fork and eats
  action takeSecond(p: Seat): bool = all {
    mood.get(p) == Hungry,
    isFree(secondFork(p)),
    forks' = forks.union(Set((p, secondFork(p)))),
    mood' = mood.set(p, Eating),
  }

  /// @say Philosopher {p} puts both forks down
  action putDown(p: Seat): bool = all {
    mood.get(p) == Eating,
    forks' = forks.filter(held => held._1 != p),
    mood' = mood.set(p, Thinking),
  }

  action step = nondet p = SEATS.oneOf()
    any { takeFirst(p), takeSecond(p), putDown(p) }

  invariant notAllWaiting = SEATS.exists(p => mood.get(p) != Hungry)
}

module dining_philosophers_fixed {
  import table(N = 4).*
}

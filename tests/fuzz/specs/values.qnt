// A variable of every kind, so that its traces and the solver's solutions hold them all.
module values {
  type Mode = Idle | Busy({ by: str, since: (int, bool) })

  var count: int
  var seen: Set[int]
  var queue: List[str]
  var owners: str -> Set[int]
  var mode: Mode

  action init = all {
    count' = 0,
    seen' = Set(),
    queue' = [],
    owners' = Map("ann" -> Set(), "bö" -> Set(1)),
    mode' = Idle,
  }

  action take(who: str, n: int): bool = all {
    count' = count + n + 1,
    seen' = seen.union(Set(n % 3)),
    queue' = queue.append(who),
    owners' = owners.setBy(who, held => held.union(Set(n % 2))),
    mode' = Busy({ by: who, since: (n, count > 0) }),
  }

  action clear = all { count' = 0, seen' = seen, queue' = [], owners' = owners, mode' = Idle }

  action step = any {
    clear,
    nondet who = Set("ann", "bö").oneOf()
    nondet n = Set(0, 1).oneOf()
    all { queue.length() < 2, take(who, n) },
  }

  action leap = {
    nondet n = Nat.oneOf()
    take("ann", n)
  }

  val short = queue.length() < 2
  val small = count < 2 ^ 70
  val positive = count >= queue.length()
  temporal settles = weakFair(step, count) implies eventually(always(count == 0))
}

/// The holder of a lease gives it up early, by as much as its clock can be slow.
module clock_skew_fixed {
  pure val NODES = Set("ann", "bob")
  pure val LEASE = 10000
  /// How far a node's clock may be behind the server's.
  pure val SKEW = 250

  /// The server's clock, in milliseconds. It never stops.
  var now: int
  var freeAt: int
  var nodes: str -> { clock: int, leadsUntil: int }

  action init = all {
    now' = 0,
    freeAt' = 0,
    nodes' = NODES.mapBy(_ => { clock: 0, leadsUntil: 0 }),
  }

  /// @say {ms} ms pass, and {slow} is {lag} ms behind
  action tick(ms: int, slow: str, lag: int): bool = all {
    ms > lag,
    now' = now + ms,
    nodes' = NODES.mapBy(n =>
      { ...nodes.get(n), clock: now + ms - (if (n == slow) lag else 0) }),
    freeAt' = freeAt,
  }

  /// @say {n} takes the lease
  action acquire(n: str): bool = all {
    now >= freeAt,
    freeAt' = now + LEASE,
    nodes' = nodes.setBy(n, s => { ...s, leadsUntil: now + LEASE - SKEW }),
    now' = now,
  }

  action step = {
    nondet n = NODES.oneOf()
    any {
      acquire(n),
      nondet ms = Nat.oneOf()
      nondet lag = 0.to(SKEW).oneOf()
      tick(ms, n, lag),
    }
  }

  def leads(n) = nodes.get(n).clock < nodes.get(n).leadsUntil

  invariant oneLeader = not(leads("ann") and leads("bob"))

  /// Why there is one leader. Induction needs to be told.
  invariant leaseOutlastsLeader = NODES.forall(n => and {
    now - SKEW <= nodes.get(n).clock,
    nodes.get(n).clock <= now,
    leads(n) implies nodes.get(n).leadsUntil + SKEW <= freeAt,
  })
}

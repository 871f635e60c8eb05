/// A client pauses, its lease runs out, and its late write replaces a newer one.
module lease_lock {
  type Lease = Free | HeldBy(str)
  type Work = Idle | Working | Finished
  pure val CLIENTS = Set("ann", "bob")

  var lease: Lease
  var issued: int
  var clients: str -> { work: Work, number: int }
  /// The lease number of each write that storage accepted.
  var writes: List[int]

  action init = all {
    lease' = Free,
    issued' = 0,
    clients' = CLIENTS.mapBy(_ => { work: Idle, number: 0 }),
    writes' = [],
  }

  /// @say {c} takes the lease
  action acquire(c: str): bool = all {
    clients.get(c).work == Idle,
    lease == Free,
    lease' = HeldBy(c),
    issued' = issued + 1,
    clients' = clients.set(c, { work: Working, number: issued + 1 }),
    writes' = writes,
  }

  /// @say The lease runs out
  action expire = all {
    lease != Free,
    lease' = Free,
    issued' = issued,
    clients' = clients,
    writes' = writes,
  }

  /// @say {c} writes to storage
  action write(c: str): bool = all {
    clients.get(c).work == Working,
    writes' = writes.append(clients.get(c).number),
    clients' = clients.setBy(c, s => { ...s, work: Finished }),
    lease' = if (lease == HeldBy(c)) Free else lease,
    issued' = issued,
  }

  action step = any {
    nondet c = CLIENTS.oneOf()
    any { acquire(c), write(c) },
    expire,
  }

  invariant writesInOrder =
    1.to(writes.length() - 1).forall(i => writes[i - 1] < writes[i])
}

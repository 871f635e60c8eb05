/// A participant that has voted yes gives up waiting, while the others commit.
module transaction {
  const N: int

  type Node = int
  type Phase = Working | Prepared | Committed | Aborted
  type Decision = Undecided | ToCommit | ToAbort
  type Message = Yes(Node) | Commit | Abort
  pure val NODES: Set[Node] = 1.to(N)

  var phase: Node -> Phase
  var coordinator: Decision
  var messages: Set[Message]

  action init = all {
    phase' = NODES.mapBy(_ => Working),
    coordinator' = Undecided,
    messages' = Set(),
  }

  /// @say Node {n} votes yes
  action vote(n: Node): bool = all {
    phase.get(n) == Working,
    phase' = phase.set(n, Prepared),
    messages' = messages.union(Set(Yes(n))),
    coordinator' = coordinator,
  }

  /// @say Node {n} times out and aborts
  action timeOut(n: Node): bool = all {
    phase.get(n) == Working or phase.get(n) == Prepared,
    phase' = phase.set(n, Aborted),
    messages' = messages,
    coordinator' = coordinator,
  }

  /// @say The coordinator has every vote and decides to commit
  action decideCommit = all {
    coordinator == Undecided,
    NODES.forall(n => messages.contains(Yes(n))),
    coordinator' = ToCommit,
    messages' = messages.union(Set(Commit)),
    phase' = phase,
  }

  /// @say The coordinator decides to abort
  action decideAbort = all {
    coordinator == Undecided,
    coordinator' = ToAbort,
    messages' = messages.union(Set(Abort)),
    phase' = phase,
  }

  /// @say Node {n} learns the decision
  action learn(n: Node): bool = all {
    phase.get(n) == Prepared,
    any {
      all { messages.contains(Commit), phase' = phase.set(n, Committed) },
      all { messages.contains(Abort), phase' = phase.set(n, Aborted) },
    },
    messages' = messages,
    coordinator' = coordinator,
  }

  action step = any {
    nondet n = NODES.oneOf()
    any { vote(n), timeOut(n), learn(n) },
    decideCommit,
    decideAbort,
  }

  invariant consistent = NODES.forall(a => NODES.forall(b =>
    not(phase.get(a) == Committed and phase.get(b) == Aborted)
  ))
}

module two_phase_commit {
  import transaction(N = 3).*
}

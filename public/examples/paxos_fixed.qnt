/// Single-decree Paxos: a proposer adopts the latest accepted value, so only one is chosen.
module synod {
  const BALLOTS: int

  type Acceptor = str
  type Ballot = int
  type Message =
    | Promise({ src: Acceptor, ballot: Ballot, lastBallot: Ballot, lastValue: str })
    | Propose({ ballot: Ballot, value: str })
    | Accepted({ src: Acceptor, ballot: Ballot, value: str })

  pure val ACCEPTORS: Set[Acceptor] = Set("a1", "a2", "a3")
  pure val QUORUMS = ACCEPTORS.powerset().filter(q => q.size() == 2)
  pure val VALUES = Set("tea", "coffee")

  /// Ballot 0 means that nothing has been promised or accepted yet.
  var acceptors: Acceptor -> { promised: Ballot, ballot: Ballot, value: str }
  var messages: Set[Message]

  def promises(b) = messages.map(m => match m {
    | Promise(p) => if (p.ballot == b) Set(p) else Set()
    | _ => Set()
  }).flatten()

  def isProposed(b: Ballot, v: str): bool = messages.contains(Propose({ ballot: b, value: v }))

  def hasPromised(quorum: Set[Acceptor], b: Ballot): bool =
    quorum.subseteq(promises(b).map(p => p.src))

  /// Some quorum has accepted nothing, or the latest value that it accepted is v.
  def isSafe(b: Ballot, v: str): bool = QUORUMS.exists(quorum => {
    val replies = promises(b).filter(p => quorum.contains(p.src))
    val latest = replies.filter(p => replies.forall(q => q.lastBallot <= p.lastBallot))
    hasPromised(quorum, b) and latest.forall(p => p.lastBallot == 0 or p.lastValue == v)
  })

  action init = all {
    acceptors' = ACCEPTORS.mapBy(_ => { promised: 0, ballot: 0, value: "none" }),
    messages' = Set(),
  }

  /// @say {a} promises to ignore ballots below {b}
  action promise(a: Acceptor, b: Ballot): bool = {
    val me = acceptors.get(a)
    all {
      b > me.promised,
      acceptors' = acceptors.set(a, { ...me, promised: b }),
      messages' = messages.union(Set(
        Promise({ src: a, ballot: b, lastBallot: me.ballot, lastValue: me.value })
      )),
    }
  }

  /// @say The leader of ballot {b} proposes {v}
  action propose(b: Ballot, v: str): bool = all {
    VALUES.forall(other => not(isProposed(b, other))),
    QUORUMS.exists(quorum => hasPromised(quorum, b)),
    isSafe(b, v),
    messages' = messages.union(Set(Propose({ ballot: b, value: v }))),
    acceptors' = acceptors,
  }

  /// @say {a} accepts {v} in ballot {b}
  action accept(a: Acceptor, b: Ballot, v: str): bool = all {
    isProposed(b, v),
    b >= acceptors.get(a).promised,
    acceptors' = acceptors.set(a, { promised: b, ballot: b, value: v }),
    messages' = messages.union(Set(Accepted({ src: a, ballot: b, value: v }))),
  }

  action step = {
    nondet b = 1.to(BALLOTS).oneOf()
    any {
      nondet a = ACCEPTORS.oneOf()
      promise(a, b),
      nondet v = VALUES.oneOf()
      propose(b, v),
      nondet a = ACCEPTORS.oneOf()
      nondet v = VALUES.oneOf()
      accept(a, b, v),
    }
  }

  /// @draw
  val chosen = VALUES.filter(v => 1.to(BALLOTS).exists(b => QUORUMS.exists(quorum =>
    quorum.forall(a => messages.contains(Accepted({ src: a, ballot: b, value: v })))
  )))

  invariant agreement = chosen.size() <= 1
}

module paxos_fixed {
  import synod(BALLOTS = 2).*
}

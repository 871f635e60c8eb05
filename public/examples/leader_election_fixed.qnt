/// Each server's vote survives a restart, so at most one leader is elected.
module cluster {
  const N: int

  type Server = int
  type Role = Follower | Candidate | Leader
  pure val SERVERS: Set[Server] = 1.to(N)

  var servers: Server -> { role: Role, hasVoted: bool, supporters: Set[Server] }
  var network: Set[{ kind: str, src: Server, dst: Server }]

  action init = all {
    servers' = SERVERS.mapBy(_ => { role: Follower, hasVoted: false, supporters: Set() }),
    network' = Set(),
  }

  /// @say Server {s} stands for election
  action stand(s: Server): bool = all {
    not(servers.get(s).hasVoted),
    servers' = servers.set(s, { role: Candidate, hasVoted: true, supporters: Set(s) }),
    network' = network.union(SERVERS.exclude(Set(s)).map(d => { kind: "ask", src: s, dst: d })),
  }

  /// @say Server {s} votes for server {candidate}
  action vote(s: Server, candidate: Server): bool = {
    val ask = { kind: "ask", src: candidate, dst: s }
    all {
      network.contains(ask),
      not(servers.get(s).hasVoted),
      servers' = servers.setBy(s, me => { ...me, hasVoted: true }),
      network' = network.exclude(Set(ask)).union(Set({ kind: "vote", src: s, dst: candidate })),
    }
  }

  /// @say Server {s} counts the vote of server {voter}
  action count(s: Server, voter: Server): bool = {
    val ballot = { kind: "vote", src: voter, dst: s }
    val supporters = servers.get(s).supporters.union(Set(voter))
    val role = if (2 * supporters.size() > N) Leader else Candidate
    all {
      network.contains(ballot),
      servers' = servers.set(s, { role: role, hasVoted: true, supporters: supporters }),
      network' = network.exclude(Set(ballot)),
    }
  }

  /// @say Server {s} restarts
  action restart(s: Server): bool = all {
    servers.get(s).role == Follower,
    servers' = servers,
    network' = network,
  }

  action step = {
    nondet s = SERVERS.oneOf()
    any {
      stand(s),
      restart(s),
      nondet peer = SERVERS.exclude(Set(s)).oneOf()
      any { vote(s, peer), count(s, peer) },
    }
  }

  val leaders = SERVERS.filter(s => servers.get(s).role == Leader)
  invariant oneLeader = leaders.size() <= 1
}

module leader_election_fixed {
  import cluster(N = 3).*
}

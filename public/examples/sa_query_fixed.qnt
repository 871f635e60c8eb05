/// The SA Query: a station leaves only when its query goes unanswered.
module sa_query_fixed {
  // The SA Query of IEEE 802.11w: an unprotected disassociation starts a query, and the link stays
  // unless nobody answers. The broken twin's fault is planted, and is not claimed of the standard.
  // Left out: cryptography (only a holder of the keys can answer), query numbers, retries, and
  // jamming: the timer outlasts any answer.
  pure val MAX_FORGERIES = 2

  type Link = Associated | Querying | Unanswered | Dropped
  type Message = Disassociate | Query | Response

  var station: { link: Link, queries: int }
  var accessPoint: { hasKeys: bool, answers: int }
  var attacker: { forged: int }
  var messages: Set[Message]

  action init = all {
    station' = { link: Associated, queries: 0 },
    accessPoint' = { hasKeys: true, answers: 0 },
    attacker' = { forged: 0 },
    messages' = Set(),
  }

  /// @say The attacker forges an unprotected disassociation
  action forge = all {
    attacker.forged < MAX_FORGERIES,
    attacker' = { forged: attacker.forged + 1 },
    messages' = messages.union(Set(Disassociate)),
    station' = station,
    accessPoint' = accessPoint,
  }

  /// @say The access point restarts without its keys, and says so unprotected
  action restart = all {
    accessPoint.hasKeys,
    accessPoint' = { ...accessPoint, hasKeys: false },
    messages' = messages.union(Set(Disassociate)),
    station' = station,
    attacker' = attacker,
  }

  /// @say The station asks whether the access point still has the keys
  action query = all {
    station.link == Associated,
    messages.contains(Disassociate),
    station' = { link: Querying, queries: station.queries + 1 },
    messages' = messages.exclude(Set(Disassociate)).union(Set(Query)),
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The access point answers, under its keys
  action answer = all {
    accessPoint.hasKeys,
    messages.contains(Query),
    accessPoint' = { ...accessPoint, answers: accessPoint.answers + 1 },
    messages' = messages.exclude(Set(Query)).union(Set(Response)),
    station' = station,
    attacker' = attacker,
  }

  /// @say The station has its answer, and stays
  action stay = all {
    station.link == Querying,
    messages.contains(Response),
    station' = { ...station, link: Associated },
    messages' = messages.exclude(Set(Response)),
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The query times out
  action timeOut = all {
    station.link == Querying,
    not(accessPoint.hasKeys or messages.contains(Response)),
    station' = { ...station, link: Unanswered },
    messages' = messages,
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The station drops the link
  action leave = all {
    station.link == Unanswered,
    station' = { ...station, link: Dropped },
    messages' = messages,
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  action step = any { forge, restart, query, answer, stay, timeOut, leave }

  invariant onlyLostKeysAreDropped = station.link == Dropped implies not(accessPoint.hasKeys)
}

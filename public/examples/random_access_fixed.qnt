/// Random access: a phone connects only if the base station names it as the winner.
module random_access_fixed {
  // Contention-based random access, 3GPP TS 38.321 §5.1: preamble, collision, resolution. The
  // broken twin's fault is planted, and is not claimed of the standard.
  // Left out: timing, power, back-off and losses. A preamble's number stands for the identifier
  // that it is answered with, and messages are broadcast and never expire.
  type Phone = str
  type Stage = Idle | Calling | Contending | Connected
  type Claim = { id: int, phone: Phone }
  type Message = Preamble(int) | Response(int) | Request(Claim) | Resolution(Claim)
  pure val PHONES: Set[Phone] = Set("a", "b")
  pure val PREAMBLES = Set(1, 2)

  var phones: Phone -> { stage: Stage, id: int }
  var base: { offered: Set[int], granted: Set[int] }
  var messages: Set[Message]

  def claim(p: Phone, id: int): Claim = { id: id, phone: p }

  action init = all {
    phones' = PHONES.mapBy(_ => { stage: Idle, id: 0 }),
    base' = { offered: Set(), granted: Set() },
    messages' = Set(),
  }

  /// @say Phone {p} sends preamble {id}
  action call(p: Phone, id: int): bool = all {
    phones.get(p).stage == Idle,
    phones' = phones.set(p, { stage: Calling, id: id }),
    messages' = messages.union(Set(Preamble(id))),
    base' = base,
  }

  /// @say The base station answers preamble {id}, whoever sent it
  action respond(id: int): bool = all {
    messages.contains(Preamble(id)),
    not(base.offered.contains(id)),
    base' = { ...base, offered: base.offered.union(Set(id)) },
    messages' = messages.union(Set(Response(id))),
    phones' = phones,
  }

  /// @say Phone {p} gives its name
  action identify(p: Phone, id: int): bool = all {
    phones.get(p) == { stage: Calling, id: id },
    messages.contains(Response(id)),
    phones' = phones.set(p, { stage: Contending, id: id }),
    messages' = messages.union(Set(Request(claim(p, id)))),
    base' = base,
  }

  /// @say The base station names {p} as the winner
  action resolve(p: Phone, id: int): bool = all {
    messages.contains(Request(claim(p, id))),
    not(base.granted.contains(id)),
    base' = { ...base, granted: base.granted.union(Set(id)) },
    messages' = messages.union(Set(Resolution(claim(p, id)))),
    phones' = phones,
  }

  /// @say Phone {p} takes the identifier {id}
  action connect(p: Phone, id: int): bool = all {
    phones.get(p) == { stage: Contending, id: id },
    messages.contains(Resolution(claim(p, id))),
    phones' = phones.set(p, { stage: Connected, id: id }),
    base' = base,
    messages' = messages,
  }

  /// @say Phone {p} has lost, and starts again
  action backOff(p: Phone, id: int): bool = all {
    phones.get(p) == { stage: Contending, id: id },
    PHONES.exists(q => q != p and messages.contains(Resolution(claim(q, id)))),
    phones' = phones.set(p, { stage: Idle, id: 0 }),
    base' = base,
    messages' = messages,
  }

  action step = {
    nondet id = PREAMBLES.oneOf()
    any {
      respond(id),
      nondet p = PHONES.oneOf()
      any { call(p, id), identify(p, id), resolve(p, id), connect(p, id), backOff(p, id) },
    }
  }

  invariant identifiersAreUnique = PREAMBLES.forall(id =>
    PHONES.filter(p => phones.get(p) == { stage: Connected, id: id }).size() <= 1
  )
}

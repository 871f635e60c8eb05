/// Block acknowledgement: the recipient takes no frame that its scoreboard has.
module block_ack_fixed {
  // The block acknowledgement of IEEE 802.11 §10.25: the window's start moves on, and older frames
  // are dropped. The broken twin's fault is planted, and is not claimed of the standard.
  // Left out: setting up the agreement, sequence numbers that wrap, and requests to move the
  // window.
  pure val FRAMES = 3
  pure val WINDOW = 2
  pure val MAX_RESENDS = 1

  type Message = Frame(int) | BlockAck(Set[int])

  var originator: { upcoming: int, unacked: Set[int], resends: int }
  var recipient: { start: int, buffer: Set[int], delivered: List[int] }
  var messages: Set[Message]

  val scoreboard = 0.to(FRAMES - 1).filter(n => n < recipient.start or recipient.buffer.contains(n))

  action init = all {
    originator' = { upcoming: 0, unacked: Set(), resends: 0 },
    recipient' = { start: 0, buffer: Set(), delivered: [] },
    messages' = Set(),
  }

  /// @say The originator sends frame {n}
  action send(n: int): bool = all {
    n == originator.upcoming,
    originator.unacked.forall(old => n < old + WINDOW),
    originator' = { ...originator, upcoming: n + 1, unacked: originator.unacked.union(Set(n)) },
    messages' = messages.union(Set(Frame(n))),
    recipient' = recipient,
  }

  /// @say The originator sends frame {n} again
  action resend(n: int): bool = all {
    originator.unacked.contains(n),
    originator.resends < MAX_RESENDS,
    originator' = { ...originator, resends: originator.resends + 1 },
    messages' = messages.union(Set(Frame(n))),
    recipient' = recipient,
  }

  /// @say The recipient buffers frame {n}, and reports what it has
  action store(n: int): bool = all {
    messages.contains(Frame(n)),
    not(scoreboard.contains(n)),
    recipient' = { ...recipient, buffer: recipient.buffer.union(Set(n)) },
    messages' = messages.exclude(Set(Frame(n))).union(Set(BlockAck(scoreboard.union(Set(n))))),
    originator' = originator,
  }

  /// @say The recipient passes frame {n} up
  action deliver(n: int): bool = all {
    recipient.buffer.contains(n),
    n <= recipient.start,
    recipient' = {
      start: n + 1,
      buffer: recipient.buffer.exclude(Set(n)),
      delivered: recipient.delivered.append(n),
    },
    originator' = originator,
    messages' = messages,
  }

  /// @say The originator takes a block acknowledgement
  action takeAck(received: Set[int]): bool = all {
    messages.contains(BlockAck(received)),
    originator' = { ...originator, unacked: originator.unacked.exclude(received) },
    messages' = messages.exclude(Set(BlockAck(received))),
    recipient' = recipient,
  }

  /// @say A message is lost or dropped
  action lose(message: Message): bool = all {
    messages' = messages.exclude(Set(message)),
    originator' = originator,
    recipient' = recipient,
  }

  action step = any {
    nondet n = 0.to(FRAMES - 1).oneOf()
    any { send(n), resend(n), store(n), deliver(n) },
    nondet received = 0.to(FRAMES - 1).powerset().oneOf()
    takeAck(received),
    all {
      messages != Set(),
      nondet message = messages.oneOf()
      lose(message),
    },
  }

  invariant deliveredOnceInOrder = recipient.delivered == range(0, recipient.delivered.length())
}

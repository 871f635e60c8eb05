/// A sender whose timer looks at the wrong count goes on resending past its limit.
module rlc_retransmission {
  // Retransmission in the acknowledged mode of RLC, 3GPP TS 38.322 §5.2: a bounded number of
  // resends, ending in an acknowledgement or a link failure. The broken twin's fault is planted,
  // and is not claimed of the standard.
  // Left out: all packets but one, segments, and the window. The radio fails only so many times.
  pure val MAX_RESENDS = 2
  pure val MAX_FAULTS = 3

  type Stage = Ready | Waiting | Done | LinkFailure
  type Message = Packet | Ack | Nack

  var sender: { stage: Stage, resends: int, nacks: int }
  var receiver: { hasPacket: bool, gaps: int }
  var radio: { losses: int }
  var messages: Set[Message]

  val mayFail = radio.losses + receiver.gaps < MAX_FAULTS

  action init = all {
    sender' = { stage: Ready, resends: 0, nacks: 0 },
    receiver' = { hasPacket: false, gaps: 0 },
    radio' = { losses: 0 },
    messages' = Set(),
  }

  /// @say The sender sends the packet, and asks for a status report
  action send = all {
    sender.stage == Ready,
    sender' = { ...sender, stage: Waiting },
    messages' = Set(Packet),
    receiver' = receiver,
    radio' = radio,
  }

  /// @say The receiver acknowledges the packet
  action receive = all {
    messages.contains(Packet),
    receiver' = { ...receiver, hasPacket: true },
    messages' = Set(Ack),
    sender' = sender,
    radio' = radio,
  }

  /// @say The receiver reports that part of the packet is missing
  action reportGap = all {
    messages.contains(Packet),
    mayFail and not(receiver.hasPacket),
    receiver' = { ...receiver, gaps: receiver.gaps + 1 },
    messages' = Set(Nack),
    sender' = sender,
    radio' = radio,
  }

  /// @say The radio loses a message
  action lose = all {
    mayFail and messages != Set(),
    radio' = { losses: radio.losses + 1 },
    messages' = Set(),
    sender' = sender,
    receiver' = receiver,
  }

  /// @say The sender resends what was reported missing
  action resendOnNack = all {
    messages.contains(Nack),
    sender.resends < MAX_RESENDS,
    sender' = { ...sender, resends: sender.resends + 1, nacks: sender.nacks + 1 },
    messages' = Set(Packet),
    receiver' = receiver,
    radio' = radio,
  }

  /// @say The sender's timer runs out, and it resends
  action resendOnTimer = all {
    sender.stage == Waiting and messages == Set(),
    sender.nacks < MAX_RESENDS,
    sender' = { ...sender, resends: sender.resends + 1 },
    messages' = Set(Packet),
    receiver' = receiver,
    radio' = radio,
  }

  /// @say The sender takes the acknowledgement
  action takeAck = all {
    messages.contains(Ack),
    sender' = { ...sender, stage: Done },
    messages' = Set(),
    receiver' = receiver,
    radio' = radio,
  }

  /// @say The sender reports that the link has failed
  action giveUp = all {
    sender.stage == Waiting and messages.subseteq(Set(Nack)),
    sender.resends >= MAX_RESENDS,
    sender' = { ...sender, stage: LinkFailure },
    messages' = Set(),
    receiver' = receiver,
    radio' = radio,
  }

  action step = any { send, receive, reportGap, lose, resendOnNack, resendOnTimer, takeAck, giveUp }

  invariant resendsAreBounded = sender.resends <= MAX_RESENDS
}

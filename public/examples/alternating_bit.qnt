/// The sender trusts any acknowledgement, so an old one makes it skip a lost message.
module link {
  const MESSAGES: int
  pure val CHANNEL_SIZE = 2

  var sender: { bit: int, upcoming: int }
  var receiver: { bit: int, delivered: List[int] }
  var dataChannel: List[{ bit: int, payload: int }]
  var ackChannel: List[int]

  action init = all {
    sender' = { bit: 0, upcoming: 1 },
    receiver' = { bit: 0, delivered: [] },
    dataChannel' = [],
    ackChannel' = [],
  }

  /// @say The sender transmits its current message
  action send = all {
    sender.upcoming <= MESSAGES,
    dataChannel.length() < CHANNEL_SIZE,
    dataChannel' = dataChannel.append({ bit: sender.bit, payload: sender.upcoming }),
    sender' = sender,
    receiver' = receiver,
    ackChannel' = ackChannel,
  }

  /// @say The receiver takes a message and acknowledges it
  action receive = all {
    dataChannel.length() > 0,
    ackChannel.length() < CHANNEL_SIZE,
    val packet = dataChannel.head()
    all {
      receiver' =
        if (packet.bit != receiver.bit) receiver
        else { bit: 1 - receiver.bit, delivered: receiver.delivered.append(packet.payload) },
      ackChannel' = ackChannel.append(packet.bit),
    },
    dataChannel' = dataChannel.tail(),
    sender' = sender,
  }

  /// @say The sender takes an acknowledgement
  action takeAck = all {
    ackChannel.length() > 0,
    sender' = { bit: 1 - sender.bit, upcoming: sender.upcoming + 1 },
    ackChannel' = ackChannel.tail(),
    receiver' = receiver,
    dataChannel' = dataChannel,
  }

  /// @say The network loses a message
  action loseData = all {
    dataChannel.length() > 0,
    dataChannel' = dataChannel.tail(),
    sender' = sender,
    receiver' = receiver,
    ackChannel' = ackChannel,
  }

  /// @say The network loses an acknowledgement
  action loseAck = all {
    ackChannel.length() > 0,
    ackChannel' = ackChannel.tail(),
    sender' = sender,
    receiver' = receiver,
    dataChannel' = dataChannel,
  }

  action step = any { send, receive, takeAck, loseData, loseAck }

  invariant nothingSkipped = sender.upcoming <= receiver.delivered.length() + 1
}

module alternating_bit {
  import link(MESSAGES = 3).*
}

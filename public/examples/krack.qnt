/// Key reinstallation (KRACK): a repeated message 3 makes a Wi-Fi client use a nonce twice.
module krack {
  // The four-way handshake of IEEE 802.11 §12.7.6, with an attacker who can block message 4.
  // Left out: the keys and all cryptography, the group key, other losses, and a second handshake.
  // `used` is only a record, of the nonces of the frames sent under the one key. The client
  // sends a frame only when the last has been overheard, so that no two are in the air.
  pure val MAX_TRIES = 2
  pure val MAX_FRAMES = 2

  type Stage = Idle | Negotiating | Connected
  type Message = Msg1 | Msg2 | Msg3(int) | Msg4(int) | Data(int)

  var client: { stage: Stage, nonce: int, used: List[int] }
  var attacker: { blocked: int, overheard: int }
  var accessPoint: { stage: Stage, tries: int }
  var messages: Set[Message]

  action init = all {
    client' = { stage: Idle, nonce: 0, used: [] },
    attacker' = { blocked: 0, overheard: 0 },
    accessPoint' = { stage: Idle, tries: 0 },
    messages' = Set(),
  }

  /// @say The access point starts the handshake
  action sendMsg1 = all {
    accessPoint.stage == Idle,
    accessPoint' = { ...accessPoint, stage: Negotiating },
    messages' = messages.union(Set(Msg1)),
    client' = client,
    attacker' = attacker,
  }

  /// @say The client derives the key and answers
  action sendMsg2 = all {
    messages.contains(Msg1),
    client' = { ...client, stage: Negotiating },
    messages' = messages.exclude(Set(Msg1)).union(Set(Msg2)),
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The access point tells the client to install the key
  action sendMsg3 = all {
    messages.contains(Msg2),
    accessPoint' = { ...accessPoint, tries: 1 },
    messages' = messages.exclude(Set(Msg2)).union(Set(Msg3(1))),
    client' = client,
    attacker' = attacker,
  }

  /// @say The client installs the key, which resets its nonce
  action installKey(n: int): bool = all {
    messages.contains(Msg3(n)),
    client.stage != Idle,
    client' = { ...client, stage: Connected, nonce: 0 },
    messages' = messages.exclude(Set(Msg3(n))).union(Set(Msg4(n))),
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The client only acknowledges the repeated message 3
  action acknowledge(n: int): bool = all {
    messages.contains(Msg3(n)),
    client.stage == Connected,
    messages' = messages.exclude(Set(Msg3(n))).union(Set(Msg4(n))),
    client' = client,
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The attacker blocks message 4
  action blockMsg4(n: int): bool = all {
    messages.contains(Msg4(n)),
    attacker' = { ...attacker, blocked: attacker.blocked + 1 },
    messages' = messages.exclude(Set(Msg4(n))),
    client' = client,
    accessPoint' = accessPoint,
  }

  /// @say The access point has heard nothing, and repeats message 3
  action repeatMsg3 = all {
    accessPoint.stage == Negotiating,
    accessPoint.tries > 0 and accessPoint.tries < MAX_TRIES,
    messages.intersect(Set(Msg3(accessPoint.tries), Msg4(accessPoint.tries))) == Set(),
    accessPoint' = { ...accessPoint, tries: accessPoint.tries + 1 },
    messages' = messages.union(Set(Msg3(accessPoint.tries + 1))),
    client' = client,
    attacker' = attacker,
  }

  /// @say The access point installs the key
  action finish(n: int): bool = all {
    messages.contains(Msg4(n)),
    accessPoint' = { ...accessPoint, stage: Connected },
    messages' = messages.exclude(Set(Msg4(n))),
    client' = client,
    attacker' = attacker,
  }

  /// @say The client encrypts a frame with its next nonce
  action sendData = all {
    client.stage == Connected,
    client.used.length() < MAX_FRAMES,
    client.used.length() == attacker.overheard,
    client' = { ...client, nonce: client.nonce + 1, used: client.used.append(client.nonce + 1) },
    messages' = messages.union(Set(Data(client.nonce + 1))),
    accessPoint' = accessPoint,
    attacker' = attacker,
  }

  /// @say The attacker records the frame with nonce {n}
  action overhear(n: int): bool = all {
    messages.contains(Data(n)),
    attacker' = { ...attacker, overheard: attacker.overheard + 1 },
    messages' = messages.exclude(Set(Data(n))),
    client' = client,
    accessPoint' = accessPoint,
  }

  action step = any {
    sendMsg1,
    sendMsg2,
    sendMsg3,
    repeatMsg3,
    sendData,
    nondet n = 1.to(MAX_TRIES).oneOf()
    any { installKey(n), acknowledge(n), blockMsg4(n), finish(n) },
    nondet nonce = 1.to(MAX_FRAMES).oneOf()
    overhear(nonce),
  }

  invariant nonceNeverReused =
    client.used.indices().map(i => client.used[i]).size() == client.used.length()
}

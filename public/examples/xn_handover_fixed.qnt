/// The Xn handover: the old base station lets go only after the path has switched.
module xn_handover_fixed {
  // The Xn handover of 3GPP TS 38.300 §9.2.3. The source must keep the phone's context until the
  // path switch is acknowledged. The broken twin's fault is planted, and is not claimed of the
  // standard.
  // Left out: measurements, refusals, timers, losses, security, and the forwarded data itself.
  type Cell = Source | Target
  type Message =
    | Request | RequestAck | Reconfigure | Complete | PathSwitch | PathSwitchAck | Release

  var phone: { cell: Cell }
  var source: { hasContext: bool, asked: bool }
  var target: { hasContext: bool, serving: bool, pathSwitched: bool, released: bool }
  var core: { path: Cell }
  var messages: Set[Message]

  action init = all {
    phone' = { cell: Source },
    source' = { hasContext: true, asked: false },
    target' = { hasContext: false, serving: false, pathSwitched: false, released: false },
    core' = { path: Source },
    messages' = Set(),
  }

  action exchange(taken: Message, sent: Set[Message]): bool = all {
    messages.contains(taken),
    messages' = messages.exclude(Set(taken)).union(sent),
  }

  /// @say The source asks the target to take the phone
  action request = all {
    not(source.asked),
    source' = { ...source, asked: true },
    messages' = messages.union(Set(Request)),
    phone' = phone, target' = target, core' = core,
  }

  /// @say The target makes a context for the phone
  action admit = all {
    exchange(Request, Set(RequestAck)),
    target' = { ...target, hasContext: true },
    phone' = phone, source' = source, core' = core,
  }

  /// @say The source tells the phone to move
  action command = all {
    source.hasContext,
    exchange(RequestAck, Set(Reconfigure)),
    phone' = phone, source' = source, target' = target, core' = core,
  }

  /// @say The phone moves to the target
  action move = all {
    exchange(Reconfigure, Set(Complete)),
    phone' = { cell: Target },
    source' = source, target' = target, core' = core,
  }

  /// @say The target asks the core to switch the path
  action askForPath = all {
    exchange(Complete, Set(PathSwitch)),
    target' = { ...target, serving: true },
    phone' = phone, source' = source, core' = core,
  }

  /// @say The core switches the path to the target
  action switchPath = all {
    exchange(PathSwitch, Set(PathSwitchAck)),
    core' = { path: Target },
    phone' = phone, source' = source, target' = target,
  }

  /// @say The target learns that the path has switched
  action takePathAck = all {
    exchange(PathSwitchAck, Set()),
    target' = { ...target, pathSwitched: true },
    phone' = phone, source' = source, core' = core,
  }

  /// @say The target tells the source to let go
  action sendRelease = all {
    not(target.released),
    target.pathSwitched,
    target' = { ...target, released: true },
    messages' = messages.union(Set(Release)),
    phone' = phone, source' = source, core' = core,
  }

  /// @say The source drops the phone's context
  action letGo = all {
    exchange(Release, Set()),
    source' = { ...source, hasContext: false },
    phone' = phone, target' = target, core' = core,
  }

  action step = any {
    request, admit, command, move, askForPath, switchPath, takePathAck, sendRelease, letGo,
  }

  invariant pathLeadsToContext = if (core.path == Source) source.hasContext else target.hasContext
}

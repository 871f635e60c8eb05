module ledger {
  import units.* from "./lib/units"

  const LIMIT: int
  type Phase = Open | Closed(str)

  var phase: Phase
  /// What each has been paid.
  var paid: str -> int
  var log: List[{ who: str, n: int }]
  var seen: Set[(str, bool)]

  action init = all { phase' = Open, paid' = Map("Zoë" -> VAST), log' = [], seen' = Set() }

  action pay(who: str, n: int): bool = all {
    log.length() < LIMIT,
    paid' = paid.set(who, paid.get(who) + n),
    log' = log.append({ who: who, n: n }),
    seen' = Set((who, true)),
    phase' = if (log.length() + 1 == LIMIT) Closed("full") else Open,
  }

  action step = nondet who = paid.keys().oneOf()
    pay(who, 1)

  invariant small = paid.get("Zoë") < VAST + 2
  val short = log.length() <= LIMIT
  val ratio = 6 / (1 - log.length()) > 0
  temporal reopens = always(eventually(phase == Open))

  run passingTest = init.then(step).expect(small)
  run failingTest = init.then(step).then(step).expect(small)
}

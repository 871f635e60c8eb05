/** Counts up to `limit`, and claims to stay below `bound`. */
export function counter(limit: number, bound: number): string {
  return `module counter {
  /// How many so far.
  var n: int
  action init = n' = 0
  action increment = all { n < ${limit}, n' = n + 1 }
  action step = increment
  invariant small = n < ${bound}
}
`;
}

export const ENDLESS = `module endless {
  var clock: int
  var flag: bool
  action init = all { clock' = 0, flag' = false }
  action step = all { clock' = clock + 1, flag' = not(flag) }
  invariant positive = clock >= 0
}
`;

/** One evaluation that would take hours. */
export const RUNAWAY = `module runaway {
  var n: int
  action init = n' = 0
  action step = n' = n
  invariant slow = 1.to(100000).forall(a => 1.to(100000).forall(b => 1.to(1000).forall(c =>
    a + b + c > n)))
}
`;

/** `count` processes, each going round three phases; it fails when all are in the last. */
export function processes(count: number): string {
  return `module processes {
  type Phase = Idle | Trying | Busy
  pure val PROCS = 1.to(${count})
  var phase: int -> Phase
  var started: int
  action init = all { phase' = PROCS.mapBy(_ => Idle), started' = 0 }
  action start(p: int): bool =
    all { p == started + 1, started' = p, phase' = phase.set(p, Trying) }
  action enter(p: int): bool =
    all { phase.get(p) == Trying, started' = started, phase' = phase.set(p, Busy) }
  action step = nondet p = PROCS.oneOf()
    any { start(p), enter(p) }
  invariant someoneIsFree = PROCS.exists(p => phase.get(p) != Busy)
}
`;
}

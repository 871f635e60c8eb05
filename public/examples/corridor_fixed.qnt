/// Only one of two people steps aside. Check with `--temporal bothGetBy`.
module corridor_fixed {
  type Side = Window | Wall
  type Mood = Walking | Blocked | Past
  pure val PEOPLE = Set("ann", "bob")
  pure def other(p: str): str = if (p == "ann") "bob" else "ann"

  var side: str -> Side
  var mood: str -> Mood

  action init = all {
    side' = PEOPLE.mapBy(_ => Wall),
    mood' = PEOPLE.mapBy(_ => Walking),
  }

  /// @say {p} sees that the way is blocked
  action notice(p: str): bool = all {
    mood.get(p) == Walking,
    p == "bob", // Ann has right of way.
    side.get(p) == side.get(other(p)),
    mood' = mood.set(p, Blocked),
    side' = side,
  }

  /// @say {p} steps aside
  action dodge(p: str): bool = all {
    mood.get(p) == Blocked,
    side' = side.setBy(p, s => if (s == Wall) Window else Wall),
    mood' = mood.set(p, Walking),
  }

  /// @say They pass each other
  action pass = all {
    PEOPLE.forall(p => mood.get(p) == Walking),
    side.get("ann") != side.get("bob"),
    mood' = PEOPLE.mapBy(_ => Past),
    side' = side,
  }

  action step = any {
    nondet p = PEOPLE.oneOf()
    any { notice(p), dodge(p) },
    pass,
  }

  // Somebody moves for as long as anybody can.
  temporal bothGetBy =
    step.weakFair((side, mood)) implies eventually(PEOPLE.forall(p => mood.get(p) == Past))
}

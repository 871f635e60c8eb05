/// Measure 4 litres with a 3-litre and a 5-litre jug: the counterexample is the solution.
module water_jugs {
  pure val CAPACITY = Map("small" -> 3, "big" -> 5)
  pure val JUGS = CAPACITY.keys()

  var litres: str -> int

  action init = litres' = JUGS.mapBy(_ => 0)

  /// @say Fill the {jug} jug
  action fill(jug: str): bool = all {
    litres.get(jug) < CAPACITY.get(jug),
    litres' = litres.set(jug, CAPACITY.get(jug)),
  }

  /// @say Empty the {jug} jug
  action empty(jug: str): bool = all {
    litres.get(jug) > 0,
    litres' = litres.set(jug, 0),
  }

  /// @say Pour the {source} jug into the {target} one
  action pour(source: str, target: str): bool = {
    val room = CAPACITY.get(target) - litres.get(target)
    val amount = if (litres.get(source) < room) litres.get(source) else room
    all {
      amount > 0,
      litres' = litres.setBy(source, n => n - amount).setBy(target, n => n + amount),
    }
  }

  action step = {
    nondet jug = JUGS.oneOf()
    nondet other = JUGS.exclude(Set(jug)).oneOf()
    any { fill(jug), empty(jug), pour(jug, other) }
  }

  // Claim that it cannot be done, and let the checker prove us wrong.
  invariant neverFour = litres.get("big") != 4
}

/// Ferry a wolf, a goat and a cabbage over a river: the counterexample is the solution.
module river_crossing {
  pure val EVERYONE = Set("farmer", "wolf", "goat", "cabbage")

  var west: Set[str]
  var east: Set[str]

  pure def isSafe(bank: Set[str]): bool = or {
    bank.contains("farmer"),
    not(bank.contains("goat")),
    bank == Set("goat"),
  }

  action init = all { west' = EVERYONE, east' = Set() }

  action row(boat: Set[str]): bool = any {
    all {
      boat.subseteq(west),
      isSafe(west.exclude(boat)),
      west' = west.exclude(boat),
      east' = east.union(boat),
    },
    all {
      boat.subseteq(east),
      isSafe(east.exclude(boat)),
      east' = east.exclude(boat),
      west' = west.union(boat),
    },
  }

  /// @say The farmer rows across alone
  action rowAlone = row(Set("farmer"))

  /// @say The farmer takes the {cargo} across
  action ferry(cargo: str): bool = row(Set("farmer", cargo))

  action step = any {
    rowAlone,
    nondet cargo = Set("wolf", "goat", "cabbage").oneOf()
    ferry(cargo),
  }

  invariant nobodyIsEaten = isSafe(west) and isSafe(east)

  // Claim that it cannot be done, and let the checker prove us wrong.
  invariant neverAllAcross = east != EVERYONE
}

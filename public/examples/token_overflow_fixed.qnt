/// A token pays two accounts at once, unless the total would wrap round 2^256.
module token_overflow_fixed {
  pure val ACCOUNTS = Set("ann", "bob", "eve")
  pure val SUPPLY = 1000
  /// The contract's integers have 256 bits.
  pure val WORD = 2 ^ 256

  var balances: str -> int

  action init =
    balances' = ACCOUNTS.mapBy(a => if (a == "ann") SUPPLY else 0)

  /// @say {sender} pays {amount} to each of the others
  action payOthers(sender: str, amount: int): bool = {
    val total = (2 * amount) % WORD
    all {
      total >= amount,
      total <= balances.get(sender),
      balances' = ACCOUNTS.mapBy(a =>
        if (a == sender) balances.get(a) - total
        else balances.get(a) + amount),
    }
  }

  action step = {
    nondet sender = ACCOUNTS.oneOf()
    nondet amount = 0.to(WORD - 1).oneOf()
    payOthers(sender, amount)
  }

  val held = ACCOUNTS.fold(0, (sum, a) => sum + balances.get(a))

  invariant supplyIsFixed = held == SUPPLY
}

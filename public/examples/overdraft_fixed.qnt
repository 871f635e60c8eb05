/// Two cash machines check the balance again in the same step that pays out.
module overdraft_fixed {
  type Screen = Welcome | Approved | Finished
  pure val MACHINES = Set("airport", "station")

  var balance: int
  var atms: str -> { screen: Screen, amount: int }

  action init = all {
    balance' = 100,
    atms' = MACHINES.mapBy(_ => { screen: Welcome, amount: 0 }),
  }

  /// @say The {atm} machine approves {amount}
  action approve(atm: str, amount: int): bool = all {
    atms.get(atm).screen == Welcome,
    amount <= balance,
    atms' = atms.set(atm, { screen: Approved, amount: amount }),
    balance' = balance,
  }

  /// @say The {atm} machine pays out
  action pay(atm: str): bool = all {
    atms.get(atm).screen == Approved,
    atms.get(atm).amount <= balance,
    balance' = balance - atms.get(atm).amount,
    atms' = atms.setBy(atm, a => { ...a, screen: Finished }),
  }

  /// @say The {atm} machine declines after all
  action decline(atm: str): bool = all {
    atms.get(atm).screen == Approved,
    atms.get(atm).amount > balance,
    atms' = atms.set(atm, { screen: Finished, amount: 0 }),
    balance' = balance,
  }

  action step = {
    nondet atm = MACHINES.oneOf()
    any {
      nondet amount = Set(40, 70).oneOf()
      approve(atm, amount),
      pay(atm),
      decline(atm),
    }
  }

  invariant neverOverdrawn = balance >= 0
}

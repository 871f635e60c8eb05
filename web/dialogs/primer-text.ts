// The primer's sections. Their code, taken together, is one module that checks.

export const PRIMER = [
  {
    title: 'State',
    text: 'A `var` is part of the state. A `pure val` never changes. A sum type lists the cases that a value can be.',
    code: `type Order = Browsing | Paid(int)
pure val BUYERS = Set("ann", "bob")
var stock: int
var orders: str -> Order`,
  },
  {
    title: 'The start',
    text: "`init` gives every variable its first value. `x' = e` means “x is e in the next state”.",
    code: `action init = all {
  stock' = 3,
  orders' = BUYERS.mapBy(_ => Browsing),
}`,
  },
  {
    title: 'Actions',
    text: 'Inside `all`, every line must be true. A false condition disables the action. Assign every variable, even one that stays the same.',
    code: `action buy(who: str, n: int): bool = all {
  orders.get(who) == Browsing,
  n <= stock,
  stock' = stock - n,
  orders' = orders.set(who, Paid(n)),
}`,
  },
  {
    title: 'Choice',
    text: '`step` is what can happen next. `any` takes one enabled branch, and `nondet` picks a member of a set. The checker tries them all.',
    code: `action step = any {
  nondet who = BUYERS.oneOf()
  nondet n = 1.to(2).oneOf()
  buy(who, n),
  all { stock' = stock, orders' = orders },
}`,
  },
  {
    title: 'Properties',
    text: 'An `invariant` must hold in every reachable state. An `observation` asks whether some state satisfies it.',
    code: `invariant neverOversold = stock >= 0
observation soldOut = stock == 0`,
  },
  {
    title: 'Definitions',
    text: 'A `def` takes parameters, and a `val` does not. Neither may be recursive: use `fold`. `x.f(y)` is `f(x, y)`.',
    code: `def bought(who: str): int =
  match orders.get(who) {
    | Paid(n) => n
    | Browsing => 0
  }
val sold = BUYERS.fold(0, (n, b) => n + bought(b))`,
  },
  {
    title: 'Sets and logic',
    text: 'Also: `union`, `intersect`, `exclude`, `subseteq`, `contains`, `powerset`, `forall`, `and`, `or`, `not`, `iff`.',
    code: `val paying = BUYERS.filter(b => bought(b) > 0)
val sizes = paying.map(b => bought(b))
val anyBig = sizes.exists(n => n > 1)
val sane = anyBig implies paying.size() > 0`,
  },
  {
    title: 'Lists, records and tuples',
    text: 'Values never change: each operator returns a new one. Integers have no upper limit, so bound your counters, or the search cannot end.',
    code: `pure val queue = [1, 2].append(3).tail()
pure val tea = { name: "tea", price: 2 }
pure val dearer = { ...tea, price: queue[1] }
pure val second = ("left", "right")._2`,
  },
  {
    title: 'Pictures',
    text: 'Doc comments steer the Stage and its captions. They never change a verdict.',
    code: `/// @draw
val left = if (stock > 0) "some" else "none"
/// @say {who} buys just one
action buyOne(who: str): bool = buy(who, 1)`,
  },
] as const;

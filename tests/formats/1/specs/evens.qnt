module evens {
  var n: int
  action init = n' = 0
  action step = nondet k = Nat.oneOf()
    n' = n + 2 * k
  invariant even = n % 2 == 0
}

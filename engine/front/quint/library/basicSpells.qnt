/// Everyday helpers, under the names and types that Quint specs expect of `basicSpells`.
/// This file is Statewalk's, and not Quint's own: `sortList` and `find`, for two, can give other results.
module basicSpells {
  type Option[a] = Some(a) | None

  /// Marks a condition as a precondition.
  pure def require(condition: bool): bool = condition

  /// The empty string when the condition holds, and else the message.
  pure def requires(condition: bool, message: str): str = if (condition) "" else message

  /// The greater of two integers.
  pure def max(x: int, y: int): int = if (x < y) y else x

  /// The lesser of two integers.
  pure def min(x: int, y: int): int = if (y < x) y else x

  /// The distance from zero.
  pure def abs(x: int): int = max(x, -x)

  /// The set without this member.
  pure def setRemove(members: Set[a], member: a): Set[a] = members.exclude(Set(member))

  /// The set with this member.
  pure def setAdd(members: Set[a], member: a): Set[a] = members.union(Set(member))

  /// Whether the set has no member.
  pure def empty(members: Set[a]): bool = members == Set()

  /// Some member that passes the test, if there is one.
  pure def find(members: Set[a], test: (a) => bool): Option[a] = {
    pure val passing = members.filter(test)
    if (passing.empty()) None else Some(passing.chooseSome())
  }

  /// Whether the map has this key.
  pure def has(table: a -> b, key: a): bool = key.in(table.keys())

  /// The value at a key, or a fallback when the key is missing.
  pure def getOrElse(table: a -> b, key: a, fallback: b): b =
    if (table.has(key)) table.get(key) else fallback

  /// The map without these keys.
  pure def mapRemoveAll(table: a -> b, unwanted: Set[a]): a -> b =
    table.keys().exclude(unwanted).mapBy(kept => table.get(kept))

  /// The map without this key.
  pure def mapRemove(table: a -> b, key: a): a -> b = table.mapRemoveAll(Set(key))

  /// The set of a map's values.
  pure def values(table: a -> b): Set[b] = table.keys().map(key => table.get(key))

  /// The map with an operator applied to each value.
  pure def transformValues(table: a -> b, change: (b) => c): a -> c =
    table.keys().mapBy(key => change(table.get(key)))

  /// Like `setBy`, but a missing key starts from a fallback.
  pure def setByWithDefault(table: a -> b, key: a, change: (b) => b, fallback: b): a -> b =
    table.put(key, change(table.getOrElse(key, fallback)))

  /// The list with an operator applied to each item.
  pure def listMap(items: List[a], change: (a) => b): List[b] =
    items.foldl([], (changed, x) => changed.append(change(x)))

  /// The final item; an error if there is none.
  pure def last(items: List[a]): a = items[items.length() - 1]

  /// The integers from `high` down to `low`, both included.
  pure def decreasingRange(high: int, low: int): List[int] =
    range(low, high + 1).listMap(n => high + low - n)

  /// The items before the first that fails the test.
  pure def takeWhile(items: List[a], test: (a) => bool): List[a] =
    range(0, items.length()).foldl([], (taken, i) =>
      if (taken.length() == i and test(items[i])) taken.append(items[i]) else taken)

  /// The earliest item that passes the test, if there is one.
  pure def findFirst(items: List[a], test: (a) => bool): Option[a] = {
    pure val skipped = items.takeWhile(x => not(test(x))).length()
    if (skipped < items.length()) Some(items[skipped]) else None
  }

  /// Whether the second list starts with the first.
  pure def isPrefixOf(start: List[a], whole: List[a]): bool =
    start.length() <= whole.length() and whole.slice(0, start.length()) == start

  /// The items in the order that `before` gives. Equal items keep their order.
  pure def sortList(items: List[a], before: (a, a) => bool): List[a] =
    items.foldl([], (sorted, x) => {
      pure val front = sorted.takeWhile(y => not(before(x, y)))
      front.append(x).concat(sorted.slice(front.length(), sorted.length()))
    })
}

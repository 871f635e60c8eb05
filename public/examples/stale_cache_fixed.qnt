/// A write cancels the fills in progress, so the cache never keeps an old value.
module stale_cache_fixed {
  type Entry = Empty | Holds(int)
  type Request = Idle | Missed | Fetched(int)
  pure val READERS = Set("web1", "web2")

  var database: int
  var cache: Entry
  var request: str -> Request
  var mayFill: Set[str]

  action init = all {
    database' = 1,
    cache' = Empty,
    request' = READERS.mapBy(_ => Idle),
    mayFill' = Set(),
  }

  /// @say {r} misses the cache
  action miss(r: str): bool = all {
    request.get(r) == Idle,
    cache == Empty,
    request' = request.set(r, Missed),
    mayFill' = mayFill.union(Set(r)),
    database' = database,
    cache' = cache,
  }

  /// @say {r} reads the database
  action fetch(r: str): bool = all {
    request.get(r) == Missed,
    request' = request.set(r, Fetched(database)),
    database' = database,
    cache' = cache,
    mayFill' = mayFill,
  }

  /// @say {r} offers its value to the cache
  action fill(r: str): bool = all {
    request.get(r) != Idle and request.get(r) != Missed,
    cache' = match request.get(r) {
      | Fetched(value) => if (mayFill.contains(r)) Holds(value) else cache
      | _ => cache
    },
    request' = request.set(r, Idle),
    mayFill' = mayFill.exclude(Set(r)),
    database' = database,
  }

  /// @say A writer updates the database and clears the cache
  action update = all {
    database < 3,
    database' = database + 1,
    cache' = Empty,
    mayFill' = Set(),
    request' = request,
  }

  action step = any {
    nondet r = READERS.oneOf()
    any { miss(r), fetch(r), fill(r) },
    update,
  }

  invariant cacheIsFresh = cache == Empty or cache == Holds(database)
}

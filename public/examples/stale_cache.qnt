/// A slow reader fills the cache with a value that a writer has just replaced.
module stale_cache {
  type Entry = Empty | Holds(int)
  type Request = Idle | Missed | Fetched(int)
  pure val READERS = Set("web1", "web2")

  var database: int
  var cache: Entry
  var request: str -> Request

  action init = all {
    database' = 1,
    cache' = Empty,
    request' = READERS.mapBy(_ => Idle),
  }

  /// @say {r} misses the cache
  action miss(r: str): bool = all {
    request.get(r) == Idle,
    cache == Empty,
    request' = request.set(r, Missed),
    database' = database,
    cache' = cache,
  }

  /// @say {r} reads the database
  action fetch(r: str): bool = all {
    request.get(r) == Missed,
    request' = request.set(r, Fetched(database)),
    database' = database,
    cache' = cache,
  }

  /// @say {r} offers its value to the cache
  action fill(r: str): bool = all {
    request.get(r) != Idle and request.get(r) != Missed,
    cache' = match request.get(r) {
      | Fetched(value) => Holds(value)
      | _ => cache
    },
    request' = request.set(r, Idle),
    database' = database,
  }

  /// @say A writer updates the database and clears the cache
  action update = all {
    database < 3,
    database' = database + 1,
    cache' = Empty,
    request' = request,
  }

  action step = any {
    nondet r = READERS.oneOf()
    any { miss(r), fetch(r), fill(r) },
    update,
  }

  invariant cacheIsFresh = cache == Empty or cache == Holds(database)
}

/// Two producers see the same free slot, and the buffer overflows.
module pipeline {
  const CAPACITY: int

  type Task = Idle | Preparing
  pure val PRODUCERS = Set("ann", "bob")

  var task: str -> Task
  var buffer: List[str]

  action init = all { task' = PRODUCERS.mapBy(_ => Idle), buffer' = [] }

  /// @say {p} sees room and prepares an item
  action prepare(p: str): bool = all {
    task.get(p) == Idle,
    buffer.length() < CAPACITY,
    task' = task.set(p, Preparing),
    buffer' = buffer,
  }

  /// @say {p} adds the item
  action add(p: str): bool = all {
    task.get(p) == Preparing,
    buffer' = buffer.append(p),
    task' = task.set(p, Idle),
  }

  /// @say The consumer takes the oldest item
  action consume = all {
    buffer.length() > 0,
    buffer' = buffer.tail(),
    task' = task,
  }

  action step = any {
    nondet p = PRODUCERS.oneOf()
    any { prepare(p), add(p) },
    consume,
  }

  invariant neverOverflows = buffer.length() <= CAPACITY
}

module bounded_buffer {
  import pipeline(CAPACITY = 2).*
}

/// Producers reserve a slot before they fill it, so the buffer never overflows.
module pipeline {
  const CAPACITY: int

  type Task = Idle | Preparing
  pure val PRODUCERS = Set("ann", "bob")

  var task: str -> Task
  var buffer: List[str]

  val reserved = PRODUCERS.filter(p => task.get(p) == Preparing).size()

  action init = all { task' = PRODUCERS.mapBy(_ => Idle), buffer' = [] }

  /// @say {p} sees room and prepares an item
  action prepare(p: str): bool = all {
    task.get(p) == Idle,
    buffer.length() + reserved < CAPACITY,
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

module bounded_buffer_fixed {
  import pipeline(CAPACITY = 2).*
}

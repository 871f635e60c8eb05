/// A ring buffer is meant to behave as a queue. Check with `--temporal refinesQueue`.
module ring_buffer {
  pure val SIZE = 3
  pure val ITEMS = Set("a", "b")

  var slots: List[str]
  var first: int
  var free: int

  action init = all { slots' = ["a", "a", "a"], first' = 0, free' = 0 }

  /// @say {x} is put in
  action push(x: str): bool = all {
    slots' = slots.replaceAt(free, x),
    free' = (free + 1) % SIZE,
    first' = first,
  }

  /// @say The oldest item is taken out
  action pop = all {
    first != free,
    first' = (first + 1) % SIZE,
    slots' = slots,
    free' = free,
  }

  action step = any { nondet x = ITEMS.oneOf() push(x), pop }

  /// The queue that the ring stands for.
  /// @draw
  val queue = range(0, (free - first + SIZE) % SIZE)
    .foldl([], (items, i) => items.append(slots[(first + i) % SIZE]))

  // A refinement: each step of the ring is a step of a queue, or leaves the queue as it is.
  temporal queueStep = or {
    ITEMS.exists(x => next(queue) == queue.append(x)),
    queue != [] and next(queue) == queue.tail(),
  }
  temporal refinesQueue = queue == [] and always(queueStep.orKeep(queue))

  run firstInFirstOutTest =
    init.then(push("b")).then(push("a")).then(pop).expect(queue == ["a"])
}

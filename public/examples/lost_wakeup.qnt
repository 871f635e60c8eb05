/// A worker falls asleep just after its wake-up call. Check with `--temporal jobIsDone`.
module lost_wakeup {
  type Worker = Looking | FoundNothing | Asleep
  type Job = Unsent | Queued | Done

  var worker: Worker
  var job: Job

  action init = all { worker' = Looking, job' = Unsent }

  /// @say The job is queued, and any sleeper is woken
  action submit = all {
    job == Unsent,
    job' = Queued,
    worker' = if (worker == Asleep) Looking else worker,
  }

  /// @say The worker finds the queue empty
  action look = all {
    worker == Looking,
    job != Queued,
    worker' = FoundNothing,
    job' = job,
  }

  /// @say The worker lies down
  action sleep = all {
    worker == FoundNothing,
    worker' = Asleep,
    job' = job,
  }

  /// @say The worker does the job
  action work = all {
    worker == Looking,
    job == Queued,
    job' = Done,
    worker' = worker,
  }

  action step = any { submit, look, sleep, work }

  // Without fairness, a behaviour may stop anywhere. With it, only where no step is left.
  temporal jobIsDone = step.weakFair((worker, job)) implies eventually(job == Done)
}

/// A worker looks again in the step that puts it to sleep. Check with `--temporal jobIsDone`.
module lost_wakeup_fixed {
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

  /// @say The worker lies down unless there is a job
  action sleep = all {
    worker == FoundNothing,
    worker' = if (job == Queued) Looking else Asleep,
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

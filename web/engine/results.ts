// What `check` prints, whichever engine ran.

import type * as Engine from '../../wasm/results';

/** A step, or a state, from which the hypothesis of an induction does not carry on. */
export interface FailedInduction {
  fails: 'step' | 'implication' | 'no-error';
  hypothesis: string;
  perhaps_unreachable: true;
  /** It starts in any state that satisfies the hypothesis, so it is no run of the spec. */
  trace: Engine.Step[];
  /** What is false in its last state. For `no-error`, there are `errors` instead. */
  property?: string;
  why?: Engine.Why;
  errors?: Engine.Diagnostic[];
}

export type Stop = Engine.Stop | 'induction' | 'not-inductive' | 'solver';

type Counts = 'reachable_states' | 'depth' | 'deadlocks';

export interface CheckResult extends Omit<Engine.CheckResult, 'engine' | 'stop' | Counts> {
  engine: 'explicit' | 'symbolic' | 'simulation';
  /** Why that engine, unless `--engine` chose it. */
  engine_reason?: string;
  stop: Stop;
  /** Null from the symbolic engine, which lists no states. */
  reachable_states: number | null;
  depth: number | null;
  deadlocks: number | null;
  /** From the symbolic engine: the depth that it was to search. `bound` is the depth it covered. */
  max_steps?: number;
  /** How many states in a row a proof by induction assumed. */
  induction_depth?: number;
  induction?: FailedInduction;
  /** The sets that `--symmetry` named. */
  symmetry?: string[];
  /** With `--explain`: the sets that `--symmetry` would accept. */
  symmetric_sets?: string[];
}

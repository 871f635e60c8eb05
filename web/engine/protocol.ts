// The messages between the page and the engine's worker.

import type { Outcome, Progress, SolverReply } from '../../wasm/engine';

export interface Command {
  args: string[];
  files: Record<string, string | Uint8Array>;
  /** Whether it needs the full engine. */
  isTla?: boolean;
}

/**
 * A job pauses once it has worked for `budget` milliseconds, and then waits for `resume`. The
 * solver's time counts from `solving` to `reply`, which leaves out its download. A job that runs
 * many checks has a solver `session` for each.
 */
export type ToWorker = { id: number } & (
  | { type: 'start'; command: Command; budget: number }
  | { type: 'resume'; budget: number }
  | { type: 'pause' }
  | { type: 'cancel' }
  | { type: 'drop' }
  | { type: 'solving' }
  | { type: 'reply'; session: number; reply: SolverReply }
);

export type FromWorker =
  | { type: 'ready' }
  | { type: 'crashed'; message: string }
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'query'; id: number; session: number; query: string }
  | { type: 'pausing'; id: number }
  | { type: 'paused'; id: number; interim: string }
  | { type: 'done'; id: number; outcome: Outcome }
  | { type: 'dropped'; id: number };

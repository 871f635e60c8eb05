// Progress notifications, for a call that asked for them with a token.

import type { ProgressNotification, ProgressToken } from '@modelcontextprotocol/sdk/types.js';

const INTERVAL_MILLISECONDS = 500;

/**
 * The protocol needs a number that rises each time. A count of states can stand still, and starts
 * again with each of a call's searches, so the number is the seconds since the call came.
 */
export class ProgressReporter {
  /** What the next notification says. */
  message = 'waiting for an earlier call';
  readonly #timer: NodeJS.Timeout | undefined;

  constructor(
    progressToken: ProgressToken | undefined,
    send: (notification: ProgressNotification) => Promise<void>,
  ) {
    if (progressToken === undefined) return;
    const started = performance.now();
    this.#timer = setInterval(() => {
      const progress = Math.round(performance.now() - started) / 1000;
      const params = { progressToken, progress, message: this.message };
      // It fails only if the client has gone, and the call's answer finds that out too.
      send({ method: 'notifications/progress', params }).catch(() => {});
    }, INTERVAL_MILLISECONDS);
  }

  /** None may follow the answer. */
  stop(): void {
    clearInterval(this.#timer);
  }
}

// The signals that ask a check to end with what it has.

/** Aborted by Ctrl-C or SIGTERM. A second Ctrl-C finds no handler, and ends the process at once. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  // A second SIGTERM does not: `timeout` sends one to the process, and one to its group.
  process.on('SIGTERM', () => stop.abort());
  return stop.signal;
}

/** For before a write that may block, during which no handler could run. */
export function releaseSignals(): void {
  process.removeAllListeners('SIGINT').removeAllListeners('SIGTERM');
}

// A worker that is ended from outside, as for want of memory, sends no event. So each holds a lock
// for as long as it lives, and the page waits for that lock. An insecure origin has no locks;
// there such a worker only seems slow, and Stop replaces it.

/** In the worker, before all else. */
export function holdLifeline(): void {
  const lifeline = `statewalk-worker:${crypto.getRandomValues(new Uint32Array(4))}`;
  navigator.locks
    ?.request(lifeline, () => new Promise(() => self.postMessage({ lifeline })))
    .catch(() => {});
}

/** In the page, before any listener is added. The worker's death is then an `error` event. */
export function withLifeline(worker: Worker): Worker {
  worker.addEventListener('message', (event) => {
    if (!event.data?.lifeline) return;
    event.stopImmediatePropagation();
    const message = 'its worker was ended, perhaps for want of memory';
    navigator.locks
      .request(event.data.lifeline, () =>
        worker.dispatchEvent(new ErrorEvent('error', { message })),
      )
      .catch(() => {});
  });
  return worker;
}

// A worker that is ended from outside, as for want of memory, sends no event. So each holds a lock
// for as long as it lives, and the page waits for that lock. An insecure origin has no locks;
// there such a worker only seems slow, and Stop replaces it.

/** In the worker, which must take no work until this resolves. */
export function holdWorkerLock(): Promise<void> {
  const lockName = `statewalk-worker:${crypto.getRandomValues(new Uint32Array(4))}`;
  return new Promise((proceed) => {
    const holdForEver = () => {
      self.postMessage({ lockName });
      proceed();
      return new Promise(() => {});
    };
    if (navigator.locks) navigator.locks.request(lockName, holdForEver).catch(() => proceed());
    else proceed();
  });
}

/** In the page, before any listener is added. The worker's death is then an `error` event. */
export function watchWorkerLock(worker: Worker): Worker {
  worker.addEventListener('message', (event) => {
    if (!event.data?.lockName) return;
    event.stopImmediatePropagation();
    const message = 'its worker was ended, perhaps for want of memory';
    navigator.locks
      .request(event.data.lockName, () =>
        worker.dispatchEvent(new ErrorEvent('error', { message })),
      )
      .catch(() => {});
  });
  return worker;
}

// The solver for Node hosts: Z3 in a worker thread.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Solver } from '../engine.js';

export function startSolver(megabytes?: number): Solver {
  const worker = new Worker(new URL('./solver-worker.js', import.meta.url), {
    workerData: megabytes,
    // Z3 recurses over deep formulas.
    resourceLimits: { stackSizeMb: 64 },
  });
  // Rejects on an error too.
  const ended = once(worker, 'exit').then(() => {
    throw new Error('it ended without an answer');
  });
  ended.catch(() => {});
  return {
    async ask(query) {
      worker.postMessage(query);
      const [reply] = await Promise.race([once(worker, 'message'), ended]);
      return reply as string;
    },
    stop: () => void worker.terminate(),
  };
}

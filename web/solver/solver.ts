// The page's solver. Each job gets a Z3 of its own, in a worker that is ended to interrupt it, so
// nothing of one check can reach the next. Z3 is compiled once, and the next worker is started
// ahead of its job.

import { signal } from '@preact/signals';
import type { Solver, SolverReply } from '../../wasm/engine';
import { watchWorkerLock } from '../platform/worker-lock';
import { compileZ3, SOLVER_BYTES, workerUrl } from './download';

/** A download outlives its job by this long, since the check after an edit will want it too. */
const GRACE_MILLISECONDS = 1500;

/** How much of Z3 has arrived, from 0 to 1, while it is being downloaded. */
export const downloaded = signal<number>();

export interface SolverSession extends Solver {
  /** Settles once the solver has been downloaded and started, or cannot be. */
  ready: Promise<unknown>;
}

interface Z3 {
  worker: Worker;
  ready: Promise<unknown>;
  send(query: string): Promise<string>;
}

let compiling: { module: Promise<WebAssembly.Module>; controller: AbortController } | undefined;
let spare: Z3 | undefined;
let sessions = 0;
let graceTimer: ReturnType<typeof setTimeout> | undefined;

/** After a failure, the next job tries again. */
function compiled(): Promise<WebAssembly.Module> {
  if (compiling) return compiling.module;
  const controller = new AbortController();
  const module = compileZ3(controller.signal, (bytes) => {
    downloaded.value = Math.min(1, Math.floor((100 * bytes) / SOLVER_BYTES) / 100);
  })
    .catch((error) => {
      compiling = undefined;
      throw error;
    })
    .finally(() => {
      downloaded.value = undefined;
    });
  compiling = { module, controller };
  return module;
}

function spawn(module: WebAssembly.Module): Z3 {
  const worker = watchWorkerLock(new Worker(workerUrl, { type: 'module' }));
  const death = new Promise<never>((_, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || 'its worker could not be loaded'));
    };
  });
  const send = (message: WebAssembly.Module | string) => {
    const reply = new Promise<string>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<SolverReply>) =>
        'text' in data ? resolve(data.text) : reject(new Error(data.failure));
      worker.postMessage(message);
    });
    return Promise.race([death, reply]);
  };
  const z3 = { worker, ready: send(module), send };
  Promise.all([z3.ready, death]).catch(() => {
    worker.terminate();
    if (spare === z3) spare = undefined;
  });
  return z3;
}

export function startSolver(): SolverSession {
  sessions++;
  clearTimeout(graceTimer);
  let z3: Z3 | undefined;
  let isStopped = false;
  const started = compiled().then(async (module) => {
    if (isStopped) throw new Error('it was stopped');
    z3 = spare ?? spawn(module);
    spare = undefined;
    await z3.ready;
    return z3;
  });
  return {
    ready: started,
    ask: async (query) => (await started).send(query),
    stop() {
      if (isStopped) return;
      isStopped = true;
      if (--sessions === 0) {
        graceTimer = setTimeout(() => compiling?.controller.abort(), GRACE_MILLISECONDS);
      }
      if (!z3) return;
      z3.worker.terminate();
      void compiled().then((module) => {
        spare ??= spawn(module);
      });
    },
  };
}

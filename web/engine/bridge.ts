// Owns one engine worker. One huge evaluation can keep a worker from listening, so a worker that
// ignores a request to stop is replaced, and its other jobs are started again in the new one.

import type { Outcome, Progress, SolverReply } from '../../wasm/engine';
import type { SolverSession } from '../solver/solver';
import type { Command, FromWorker, ToWorker } from './protocol';

export const PATIENCE_MILLISECONDS = 300;

/** WebAssembly memory never shrinks, so an idle worker that has grown past this is replaced. */
const BLOATED_BYTES = 256 * 2 ** 20;

/** `lost` is a job that was asked to pause, and had to be ended with its worker instead. */
export type Halt =
  { kind: 'done'; outcome: Outcome } | { kind: 'paused'; interim: string } | { kind: 'lost' };

export interface RemoteJob {
  /** Starts or resumes the job. Rejects if the job is aborted or the worker crashes. */
  run(budget?: number): Promise<Halt>;
  pause(): void;
  /** Ends a paused job, which then reports what it has covered. */
  finish(): Promise<Halt>;
}

export interface JobOptions {
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Called when the job first needs the solver. */
  onSolver?(): void;
}

export type WorkerPort = Pick<Worker, 'postMessage' | 'terminate' | 'onmessage' | 'onerror'>;

export class EngineCrash extends Error {}

interface Entry extends JobOptions {
  command: Command;
  /** Taken off the signal when the job ends, since a signal may outlive it by far. */
  onAbort(): void;
  /** Whether the current worker has this job. */
  started: boolean;
  budget: number;
  solver?: SolverSession;
  /** Which of the job's sessions the solver last served, and whether it is still answering. */
  consulted?: { session: number; isBusy: boolean };
  waiter: { resolve(halt: Halt): void; reject(reason: unknown): void } | undefined;
}

function stopSolver(entry: Entry | undefined): void {
  entry?.solver?.stop();
  if (entry) entry.solver = undefined;
}

export class Bridge {
  readonly #spawn: () => WorkerPort;
  readonly #onCrash: (message: string) => void;
  readonly #startSolver: () => SolverSession;
  readonly #entries = new Map<number, Entry>();
  /** The jobs that were asked to pause or end, and have not answered. */
  readonly #unanswered = new Map<number, ReturnType<typeof setTimeout>>();
  #worker: WorkerPort | undefined;
  #ready = false;
  #bloated = false;
  #nextId = 0;

  constructor(
    spawn: () => WorkerPort,
    onCrash: (message: string) => void,
    startSolver: () => SolverSession,
  ) {
    this.#spawn = spawn;
    this.#onCrash = onCrash;
    this.#startSolver = startSolver;
  }

  /** Starts loading the engine before its first job. */
  warmUp(): WorkerPort {
    if (this.#worker) return this.#worker;
    const worker = this.#spawn();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    worker.onerror = (event) => this.#crash(event.message || 'its worker could not be loaded');
    this.#worker = worker;
    return worker;
  }

  open(command: Command, options: JobOptions): RemoteJob {
    const id = this.#nextId++;
    const onAbort = () => this.#abort(id);
    const entry: Entry = {
      ...options,
      command,
      onAbort,
      started: false,
      budget: 0,
      waiter: undefined,
    };
    const run = (budget = Infinity) =>
      new Promise<Halt>((resolve, reject) => {
        options.signal.throwIfAborted();
        options.signal.addEventListener('abort', onAbort, { once: true });
        entry.budget = budget;
        entry.waiter = { resolve, reject };
        this.#entries.set(id, entry);
        this.#dispatch(id, entry);
      });
    return {
      run,
      pause: () => {
        if (!entry.waiter) return;
        this.#demand({ type: 'pause', id });
        // A download may stall for ever, and Stop must not wait for it.
        if (!this.#ready) this.#halt(id, { kind: 'lost' });
      },
      finish: async () => {
        if (!entry.started) return { kind: 'lost' };
        this.#send({ type: 'cancel', id });
        return run();
      },
    };
  }

  #dispatch(id: number, entry: Entry): void {
    const { command, budget, started } = entry;
    entry.started = true;
    this.#send(started ? { type: 'resume', id, budget } : { type: 'start', id, command, budget });
  }

  #send(message: ToWorker): void {
    this.warmUp().postMessage(message);
  }

  #abort(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#entries.delete(id);
    stopSolver(entry);
    entry.waiter?.reject(entry.signal.reason);
    entry.waiter = undefined;
    if (entry.started) this.#demand({ type: 'drop', id });
  }

  #demand(message: ToWorker): void {
    this.#send(message);
    this.#awaitAnswer(message.id);
  }

  #awaitAnswer(id: number): void {
    clearTimeout(this.#unanswered.get(id));
    // A worker that is still loading is slow, not stuck.
    const giveUp = () => (this.#ready ? this.#replaceWorker() : this.#awaitAnswer(id));
    this.#unanswered.set(id, setTimeout(giveUp, PATIENCE_MILLISECONDS));
  }

  #receive(message: FromWorker): void {
    switch (message.type) {
      case 'ready':
        this.#ready = true;
        break;
      case 'crashed':
        this.#crash(message.message);
        break;
      case 'progress':
        this.#bloated ||= message.progress.bytes > BLOATED_BYTES;
        this.#entries.get(message.id)?.onProgress?.(message.progress);
        break;
      case 'query':
        void this.#consult(message.id, message.session, message.query);
        break;
      case 'pausing':
        this.#stopWaiting(message.id);
        break;
      case 'paused':
        this.#halt(message.id, { kind: 'paused', interim: message.interim });
        break;
      case 'done':
        this.#halt(message.id, { kind: 'done', outcome: message.outcome });
        this.#forget(message.id);
        break;
      case 'dropped':
        this.#forget(message.id);
    }
  }

  async #consult(id: number, session: number, query: string): Promise<void> {
    const entry = this.#entries.get(id);
    if (!entry) return;
    // Only a solver that is still busy with the last session is worth the cost of a new one.
    const isNewSession = entry.consulted?.session !== session;
    if (isNewSession && entry.consulted?.isBusy) stopSolver(entry);
    const reset = isNewSession && entry.solver ? '(reset)\n' : '';
    const consulted = { session, isBusy: true };
    entry.consulted = consulted;
    if (!entry.solver) entry.onSolver?.();
    entry.solver ??= this.#startSolver();
    const { solver } = entry;
    // A job that was started again has another solver, and must not hear from this one.
    const tell = (message: ToWorker) => entry.solver === solver && this.#send(message);
    let reply: SolverReply;
    try {
      await solver.ready;
      tell({ type: 'solving', id });
      reply = { text: await solver.ask(reset + query) };
      consulted.isBusy = false;
    } catch (error) {
      reply = { failure: error instanceof Error ? error.message : String(error) };
    }
    tell({ type: 'reply', id, session, reply });
  }

  #halt(id: number, halt: Halt): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#stopWaiting(id);
    entry.waiter?.resolve(halt);
    entry.waiter = undefined;
  }

  #stopWaiting(id: number): void {
    clearTimeout(this.#unanswered.get(id));
    this.#unanswered.delete(id);
  }

  #forget(id: number): void {
    this.#stopWaiting(id);
    const entry = this.#entries.get(id);
    entry?.signal.removeEventListener('abort', entry.onAbort);
    stopSolver(entry);
    this.#entries.delete(id);
    if (this.#bloated && this.#entries.size === 0) this.#replaceWorker();
  }

  #replaceWorker(): void {
    for (const id of [...this.#unanswered.keys()]) this.#halt(id, { kind: 'lost' });
    this.#endWorker();
    this.warmUp();
    for (const [id, entry] of this.#entries) if (entry.waiter) this.#dispatch(id, entry);
  }

  /** Any of the jobs may have caused the crash, so none is tried again unasked. */
  #crash(message: string): void {
    this.#endWorker();
    for (const entry of this.#entries.values()) {
      entry.waiter?.reject(new EngineCrash(message));
      entry.waiter = undefined;
    }
    this.#entries.clear();
    this.#onCrash(message);
  }

  #endWorker(): void {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#ready = false;
    this.#bloated = false;
    for (const id of [...this.#unanswered.keys()]) this.#stopWaiting(id);
    for (const entry of this.#entries.values()) {
      entry.started = false;
      stopSolver(entry);
    }
  }
}

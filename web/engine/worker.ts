// Runs the engine's jobs in turns, one short slice each, and listens to the page in between.

import { type Engine, type Job, messageOf, type Solver, type SolverReply } from '../../wasm/engine';
import { holdWorkerLock } from '../platform/worker-lock';
import type { Command, FromWorker, ToWorker } from './protocol';

const SLICE_MILLISECONDS = 20;
const PROGRESS_MILLISECONDS = 100;

/** How often a job that waits for the solver looks at its limits. */
const WAITING_MILLISECONDS = 50;

interface Task {
  job: Job;
  /** Undefined while the job is paused. */
  budget: number | undefined;
  reportedAt: number;
  /** How many solver sessions have ended. */
  session: number;
  /** Set while the page has a query of this job's. */
  onReply?: (reply: SolverReply) => void;
  /** While the solver works on it: the time up to which the budget has been charged. */
  chargedAt?: number;
}

const tasks = new Map<number, Task>();
const turns = new MessageChannel();
let turnIsQueued = false;
let waitingTimer: ReturnType<typeof setTimeout> | undefined;

function send(message: FromWorker): void {
  self.postMessage(message);
}

function crash(error: unknown): void {
  tasks.clear();
  send({ type: 'crashed', message: messageOf(error) });
}

/** The page owns the solver, and ends it with the job. */
function remoteSolver(id: number): Solver {
  return {
    ask: (query) =>
      new Promise((resolve, reject) => {
        const task = tasks.get(id);
        if (!task) return;
        task.onReply = (reply) => ('text' in reply ? resolve(reply.text) : reject(reply.failure));
        send({ type: 'query', id, session: task.session, query });
      }),
    stop() {
      const task = tasks.get(id);
      if (!task) return;
      task.session++;
      task.onReply = task.chargedAt = undefined;
    },
  };
}

function countSolverTime(task: Task): void {
  if (task.chargedAt === undefined) return;
  const now = performance.now();
  if (task.budget !== undefined) task.budget -= now - task.chargedAt;
  task.chargedAt = now;
}

function start(engine: Engine, id: number, { args, files }: Command): Job {
  return engine.start(args, {
    startSolver: () => remoteSolver(id),
    readFile(path) {
      const text = Object.hasOwn(files, path) ? files[path] : undefined;
      if (text === undefined) throw new Error('no open file has that name');
      return text;
    },
  });
}

function pause(id: number, task: Task, interim: string): void {
  task.budget = undefined;
  send({ type: 'progress', id, progress: task.job.progress() });
  send({ type: 'paused', id, interim });
}

function advance(id: number, task: Task): void {
  countSolverTime(task);
  if (task.budget === undefined) return;
  const startedAt = performance.now();
  const outcome = task.job.step(SLICE_MILLISECONDS);
  const now = performance.now();
  task.budget -= now - startedAt;
  if (outcome || now - task.reportedAt >= PROGRESS_MILLISECONDS) {
    task.reportedAt = now;
    send({ type: 'progress', id, progress: task.job.progress() });
  }
  if (outcome) {
    task.job.free();
    tasks.delete(id);
    send({ type: 'done', id, outcome });
  } else if (task.budget <= 0) {
    // A job with nothing to show yet is worth more running than paused.
    const interim = task.job.interim();
    if (interim) pause(id, task, interim);
  }
}

// A message channel lets the page's messages in between turns, without a timer's 4 ms delay.
function queueTurn(): void {
  const running = [...tasks.values()].filter((task) => task.budget !== undefined);
  if (turnIsQueued || running.length === 0) return;
  clearTimeout(waitingTimer);
  if (running.every((task) => task.onReply)) {
    waitingTimer = setTimeout(takeTurn, WAITING_MILLISECONDS);
    return;
  }
  turnIsQueued = true;
  turns.port2.postMessage(undefined);
}

function takeTurn(): void {
  turnIsQueued = false;
  try {
    for (const [id, task] of tasks) advance(id, task);
    queueTurn();
  } catch (error) {
    crash(error);
  }
}

turns.port1.onmessage = takeTurn;

function handleMessage(engine: Engine, message: ToWorker): void {
  const { id } = message;
  const task = tasks.get(id);
  switch (message.type) {
    case 'start': {
      const job = start(engine, id, message.command);
      tasks.set(id, { job, budget: message.budget, reportedAt: performance.now(), session: 0 });
      break;
    }
    case 'resume':
      if (task) task.budget = message.budget;
      break;
    case 'pause':
      // Describing a large search takes a while, and silence would be taken for being stuck.
      send({ type: 'pausing', id });
      if (task?.budget !== undefined) pause(id, task, task.job.interim());
      break;
    case 'cancel':
      task?.job.cancel();
      break;
    case 'solving':
      if (task) task.chargedAt = performance.now();
      break;
    case 'reply':
      if (task?.session !== message.session) break;
      countSolverTime(task);
      task.onReply?.(message.reply);
      task.onReply = task.chargedAt = undefined;
      break;
    case 'drop':
      task?.job.free();
      tasks.delete(id);
      send({ type: 'dropped', id });
  }
  queueTurn();
}

export function serve(opening: Promise<Engine>): void {
  // When it cannot load, Emscripten also rejects a promise of its own, which nobody can catch.
  addEventListener('unhandledrejection', (event) => {
    if (event.reason instanceof WebAssembly.RuntimeError) event.preventDefault();
  });
  const loading = Promise.all([opening, holdWorkerLock()]).then(
    ([engine]) => engine,
    (error) => {
      throw new Error(`it could not be loaded (${messageOf(error)})`);
    },
  );
  loading.then(() => send({ type: 'ready' })).catch(crash);
  self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    loading.then((engine) => handleMessage(engine, data)).catch(crash);
  };
}

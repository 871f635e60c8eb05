// Runs the engine's jobs in turns, one short slice each, and listens to the page in between.

import { type Engine, type Job, loadEngine } from '../../wasm/engine';
import type { Command, FromWorker, ToWorker } from './protocol';

const SLICE_MILLISECONDS = 20;
const PROGRESS_MILLISECONDS = 100;

interface Task {
  job: Job;
  /** Undefined while the job is paused. */
  budget: number | undefined;
  reportedAt: number;
}

const tasks = new Map<number, Task>();
const turns = new MessageChannel();
let turnIsQueued = false;

function send(message: FromWorker): void {
  self.postMessage(message);
}

function crash(error: unknown): void {
  tasks.clear();
  send({ type: 'crashed', message: error instanceof Error ? error.message : String(error) });
}

function start(engine: Engine, { args, files }: Command): Job {
  return engine.start(args, {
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
  if (turnIsQueued || [...tasks.values()].every((task) => task.budget === undefined)) return;
  turnIsQueued = true;
  turns.port2.postMessage(undefined);
}

turns.port1.onmessage = () => {
  turnIsQueued = false;
  try {
    for (const [id, task] of tasks) advance(id, task);
    queueTurn();
  } catch (error) {
    crash(error);
  }
};

function obey(engine: Engine, message: ToWorker): void {
  const { id } = message;
  const task = tasks.get(id);
  switch (message.type) {
    case 'start': {
      const job = start(engine, message.command);
      tasks.set(id, { job, budget: message.budget, reportedAt: performance.now() });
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
    case 'drop':
      task?.job.free();
      tasks.delete(id);
      send({ type: 'dropped', id });
  }
  queueTurn();
}

const loading = loadEngine();
loading.then(() => send({ type: 'ready' })).catch(crash);
self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  loading.then((engine) => obey(engine, data)).catch(crash);
};

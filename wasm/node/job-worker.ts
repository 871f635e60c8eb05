// Runs one command line to its end, for run.ts.

import { parentPort, workerData } from 'node:worker_threads';
import { loadEngine } from '../full-engine.js';
import { readFile } from './files.js';
import { identifyFile } from './output-files.js';
import type { Files, Message, WorkerData } from './run.js';
import { startSolver } from './solver.js';
import { stampOf } from './watch.js';

const SLICE_MILLISECONDS = 100;

function send(message: Message): void {
  parentPort?.postMessage(message);
}

async function work({ task, reportsProgress, reportsFiles, interrupt }: WorkerData): Promise<void> {
  const isInterrupted = () => Atomics.load(interrupt, 0) !== 0;
  const engine = await loadEngine(isInterrupted, task.readsDisk ? identifyFile : undefined);
  const read: Files = new Map();
  const job = engine.start(task.args, {
    colour: task.colour,
    environment: task.environment,
    startSolver: () => startSolver(task.solverMegabytes),
    readFile(path) {
      if (reportsFiles) send({ path, stamp: stampOf(path) });
      let content = task.files.get(path);
      if (task.readsDisk) content ??= readFile(path, engine.fileLimit + 1);
      if (content === undefined) throw new Error('no such file is among those that were given');
      read.set(path, content);
      return content;
    },
  });
  for (;;) {
    if (isInterrupted()) job.cancel();
    const outcome = job.step(SLICE_MILLISECONDS);
    if (outcome) return send({ outcome, read });
    if (reportsProgress) send({ progress: job.progress(), line: job.progressLine() });
    await job.idle(SLICE_MILLISECONDS);
  }
}

void work(workerData);

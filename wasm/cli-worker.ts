// Runs one command line to its end, for cli.ts.

import { parentPort, workerData } from 'node:worker_threads';
import { loadEngine, type Outcome } from './engine.js';
import { readFile } from './files.js';
import { startNodeSolver } from './node-solver.js';

export interface Task {
  args: string[];
  colour: boolean;
  showsProgress: boolean;
  /** Non-zero once the user has pressed Ctrl-C. */
  interrupt: Int32Array;
}

export type Message = { kind: 'progress'; line: string } | { kind: 'done'; outcome: Outcome };

const SLICE_MILLISECONDS = 100;

function send(message: Message): void {
  parentPort?.postMessage(message);
}

const task: Task = workerData;
const engine = await loadEngine(() => Atomics.load(task.interrupt, 0) !== 0);
const job = engine.start(task.args, {
  readFile: (path) => readFile(path, engine.fileLimit + 1),
  startSolver: startNodeSolver,
  colour: task.colour,
});
let outcome = job.step(SLICE_MILLISECONDS);
while (!outcome) {
  if (task.showsProgress) send({ kind: 'progress', line: job.progressLine() });
  await job.idle(SLICE_MILLISECONDS);
  outcome = job.step(SLICE_MILLISECONDS);
}
send({ kind: 'done', outcome });

#!/usr/bin/env node
// The Node command line. The engine runs in a worker, so that Ctrl-C is seen even in the middle of
// a long evaluation.

import { writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { Message, Task } from './cli-worker.js';
import type { Outcome } from './engine.js';
import { describeError } from './files.js';

const EXIT_HOST_FAILED = 1;

function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

function finish(outcome: Outcome): void {
  process.stderr.write(outcome.stderr);
  process.stdout.write(outcome.stdout);
  process.exitCode = outcome.exitCode;
  for (const { path, text } of outcome.files) {
    try {
      writeFileSync(path, text);
    } catch (error) {
      process.stderr.write(`error: cannot write ${path}: ${describeError(error)}\n`);
      process.exitCode = EXIT_HOST_FAILED;
    }
  }
}

const task: Task = {
  args: process.argv.slice(2),
  colour: isTerminal(process.stdout) && isTerminal(process.stderr) && !process.env.NO_COLOR,
  showsProgress: isTerminal(process.stderr),
  interrupt: new Int32Array(new SharedArrayBuffer(4)),
};

// A second Ctrl-C finds no handler, and ends the process at once.
process.once('SIGINT', () => Atomics.store(task.interrupt, 0, 1));
process.stdout.on('error', () => process.exit(EXIT_HOST_FAILED));
process.exitCode = EXIT_HOST_FAILED;

let hasProgressLine = false;
const worker = new Worker(new URL('./cli-worker.js', import.meta.url), { workerData: task });
worker.on('message', (message: Message) => {
  if (message.kind === 'progress') {
    process.stderr.write(`\r${message.line}\x1b[K`);
    hasProgressLine = true;
    return;
  }
  if (hasProgressLine) process.stderr.write('\r\x1b[K');
  finish(message.outcome);
});
worker.on('error', (error: NodeJS.ErrnoException) => {
  const isMissing = error.code === 'ERR_MODULE_NOT_FOUND';
  const cause = isMissing ? 'the WebAssembly is missing: run ./build.sh wasm' : error.message;
  process.stderr.write(`INTERNAL_ERROR: ${cause}\n`);
});

// Runs a command line that talks with its user, for dialogue.ts.

import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Outcome } from '../engine.js';
import { loadEngine } from '../full-engine.js';
import type { DialogueData, Remark } from './dialogue.js';
import { describeError, readFile } from './files.js';
import { identifyFile, writeFile } from './output-files.js';

const SLICE_MILLISECONDS = 100;

const port = parentPort as MessagePort;

function send(remark: Remark): void {
  port.postMessage(remark);
}

function deliver({ stdout, stderr, files }: Outcome): boolean {
  let failures = '';
  for (const { path, text } of files) {
    try {
      writeFile(path, text);
    } catch (error) {
      failures += `error: cannot write ${path}: ${describeError(error)}\n`;
    }
  }
  send({ stdout, stderr: stderr + failures });
  return failures === '';
}

async function work({ args, colour, interrupt }: DialogueData): Promise<void> {
  const engine = await loadEngine(() => Atomics.load(interrupt, 0) !== 0, identifyFile);
  const job = engine.start(args, {
    colour,
    offersDialogue: true,
    readFile: (path) => readFile(path, engine.fileLimit + 1),
  });
  for (;;) {
    const outcome = job.step(SLICE_MILLISECONDS);
    if (outcome) {
      deliver(outcome);
      return send({ exitCode: outcome.exitCode });
    }
    if (job.awaited === 'output') job.takeOutput(deliver);
    if (job.awaited !== 'line') continue;
    Atomics.store(interrupt, 0, 0);
    send({ prompt: job.prompt() });
    const [answer] = await once(port, 'message');
    job.answer(answer);
  }
}

void work(workerData);

// The terminal's side of the REPL. The engine runs in a worker, so that Ctrl-C can reach it in the
// middle of an evaluation.

import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import type { Answer } from '../engine.js';

const REMEMBERED_LINES = 1000;

export interface DialogueData {
  args: string[];
  colour: boolean | undefined;
  /** Non-zero while the input at hand is to be stopped. */
  interrupt: Int32Array;
}

export type Remark = { stdout: string; stderr: string } | { prompt: string } | { exitCode: number };

/** Resolves to the exit code. With `edits`, lines have history and editing. */
export async function converse(
  args: string[],
  colour: boolean | undefined,
  edits: boolean,
): Promise<number> {
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  const workerData: DialogueData = { args, colour, interrupt };
  const worker = new Worker(new URL('./dialogue-worker.js', import.meta.url), {
    workerData,
    execArgv: [],
  });
  const lines = createInterface({
    input: process.stdin,
    output: process.stdout,
    terminal: edits,
    historySize: REMEMBERED_LINES,
    crlfDelay: Infinity,
  });
  // A pipe's lines, and pasted ones, come before they are asked for.
  const answers: Answer[] = [];
  let taken = 0;
  let isAsked = false;
  const passOn = () => {
    if (!isAsked || taken === answers.length) return;
    isAsked = false;
    worker.postMessage(answers[taken++]);
  };
  const add = (answer: Answer) => {
    answers.push(answer);
    passOn();
  };
  const onInterrupt = () => {
    if (!isAsked) {
      Atomics.store(interrupt, 0, 1);
      return;
    }
    if (edits) {
      lines.write(null, { ctrl: true, name: 'e' });
      lines.write(null, { ctrl: true, name: 'u' });
    }
    add('interrupt');
  };
  lines.on('line', (line) => add({ line }));
  lines.on('close', () => add('end'));
  lines.on('SIGINT', onInterrupt);
  // Ctrl-C ends a script, but for a person it stops only what is at hand.
  if (process.stdin.isTTY) process.on('SIGINT', onInterrupt);

  const ask = (prompt: string) => {
    lines.setPrompt(prompt);
    if (taken < answers.length) process.stdout.write(prompt);
    else lines.prompt(true);
    isAsked = true;
    passOn();
  };
  try {
    return await new Promise<number>((resolve, reject) => {
      process.stdout.on('error', reject);
      worker.on('error', reject);
      worker.on('message', (remark: Remark) => {
        if ('exitCode' in remark) return resolve(remark.exitCode);
        if ('prompt' in remark) return ask(remark.prompt);
        process.stdout.write(remark.stdout);
        process.stderr.write(remark.stderr);
      });
    });
  } finally {
    lines.close();
    process.stdin.destroy();
    await worker.terminate();
  }
}

// Answers the queries of solver.ts.

import { parentPort, workerData } from 'node:worker_threads';
import { loadZ3 } from '../z3.js';

/** On a fatal error Z3 exits, and Emscripten throws an object that holds the status. */
const STATUS_OUT_OF_MEMORY = 101;

function answer(evaluate: (query: string) => string, query: string): string {
  try {
    return evaluate(query);
  } catch (error) {
    const { status, message } = error as { status?: number; message?: string };
    throw new Error(
      status === STATUS_OUT_OF_MEMORY ? 'it ran out of memory' : (message ?? 'it failed'),
    );
  }
}

const megabytes: number | undefined = workerData;

// What Z3 prints as it dies must not mix with a result, or with the MCP server's messages.
const silence: object = { print() {}, printErr() {} };

void loadZ3(silence).then((evaluate) => {
  if (megabytes !== undefined) answer(evaluate, `(set-option :memory_max_size ${megabytes})`);
  parentPort?.on('message', (query: string) => parentPort?.postMessage(answer(evaluate, query)));
});

// Answers the queries of node-solver.ts.

import { parentPort } from 'node:worker_threads';
import { loadZ3 } from './z3.js';

const evaluate = await loadZ3();
parentPort?.on('message', (query: string) => parentPort?.postMessage(evaluate(query)));

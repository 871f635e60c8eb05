// Reaches into the page's workers, to measure them and to make them fail. Call these before the
// page loads. They are scripts as text, which no compiler adds its helpers to.

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { BrowserContext, Page, Worker } from 'playwright-core';
import { inject } from 'vitest';

const ENGINE_WORKER = /\/(small|tla)-worker-[^/]*\.js$/;

const IN_ENGINE_WORKER = `{
  let fault;
  addEventListener('message', (event) => {
    if (!event.data.fault) return;
    event.stopImmediatePropagation();
    fault = event.data.fault;
  });
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (fault === 'starve') throw new RangeError('no memory');
    return grow.call(this, pages);
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (...given) => {
    const exports = { ...(await instantiateStreaming(...given)).instance.exports };
    for (const [name, value] of Object.entries(exports)) {
      if (value instanceof WebAssembly.Memory) self.engineMemory = value;
      if (typeof value !== 'function') continue;
      exports[name] = (...args) => {
        if (fault === 'trap') throw new WebAssembly.RuntimeError('unreachable');
        return value(...args);
      };
    }
    return { instance: { exports } };
  };
}`;

const IN_PAGE = `{
  self.MonacoEnvironment = { globalAPI: true };
  const stageOf = (message) => {
    if (message instanceof WebAssembly.Module) return 'solver start';
    if (typeof message === 'string') return 'solver query';
    return message.command?.args[0] ?? message.type;
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    const { stage, fault } = self.planned ?? {};
    if (stageOf(message) === stage && self.planned.skip-- === 0) {
      self.planned = undefined;
      // A new worker's first message says that it is alive.
      if (stage === 'solver start') return void setInterval(() => this.isAlive && this.terminate(), 10);
      if (fault === 'kill') return this.terminate();
      postMessage.call(this, { fault });
    }
    postMessage.call(this, message);
  };
  self.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', () => { this.isAlive = true; });
    }
  };
}`;

export async function installProbes(context: BrowserContext): Promise<void> {
  await context.addInitScript(IN_PAGE);
  await context.route(ENGINE_WORKER, (route) => {
    const name = basename(route.request().url());
    const script = readFileSync(join(inject('siteFolder'), 'assets', name), 'utf8');
    return route.fulfill({ contentType: 'text/javascript', body: IN_ENGINE_WORKER + script });
  });
}

/** `kill` ends the worker with no event; `starve` refuses it more memory. */
export type Fault = 'kill' | 'trap' | 'starve';

/** The fault strikes when a worker is next sent that command or message, after `skip` of them. */
export async function planFault(page: Page, stage: string, fault: Fault, skip = 0): Promise<void> {
  await page.evaluate(`self.planned = ${JSON.stringify({ stage, fault, skip })}`);
}

export function hasStruck(page: Page): Promise<boolean> {
  return page.evaluate('self.planned === undefined');
}

export function engineWorkers(page: Page): Worker[] {
  return page.workers().filter((worker) => ENGINE_WORKER.test(worker.url()));
}

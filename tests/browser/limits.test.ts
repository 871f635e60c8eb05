// The limits of tests/cli/limits.test.ts, in the page's worker, whose stack is far smaller.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import type { Command, FromWorker, ToWorker } from '../../web/engine/protocol';
import {
  COMMANDS,
  EXPLOSIONS,
  type Files,
  NESTINGS,
  SIZES,
  VALUES,
} from '../cli/support/limit-cases';
import { launchChromium } from './support/browser';

let browser: Browser;
let page: Page;
let script: string;

beforeAll(async () => {
  const assets = readdirSync(join(inject('siteFolder'), 'assets'));
  script = `${inject('siteUrl')}assets/${assets.find((name) => /^small-worker-.*\.js$/.test(name))}`;
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(script);
});
afterAll(() => browser.close());

/** The exit code and error codes of each command, or the crash. The solver gets only as far as its query. */
function outcomes(files: Files, lines: string[][]) {
  const commands: Command[] = lines.map((args) => ({ args, files }));
  return page.evaluate(
    async ([url, all]) => {
      const scope = self as { engine?: Worker };
      scope.engine ??= new Worker(url, { type: 'module' });
      const worker = scope.engine;
      const post = (message: ToWorker) => worker.postMessage(message);
      const results: string[] = [];
      for (const command of all) {
        const result = new Promise<string>((resolve) => {
          worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
            if (data.type === 'crashed') resolve(data.message);
            if (data.type === 'query') post({ type: 'drop', id: 1 });
            if (data.type === 'dropped') resolve('query');
            if (data.type !== 'done') return;
            const { exitCode, stderr } = data.outcome;
            resolve(`${exitCode}${stderr.includes('error [LIMIT]') ? ' LIMIT' : ''}`);
          };
        });
        post({ type: 'start', id: 1, command, budget: Number.POSITIVE_INFINITY });
        results.push(await result);
      }
      return results;
    },
    [script, commands] as const,
  );
}

const checked = async (files: Files) =>
  (await outcomes(files, [['check', Object.keys(files)[0]]]))[0];

test.for(Object.entries(NESTINGS))('nesting of %s', async ([, { most, files }]) => {
  const lines = [...COMMANDS.map(([, ...args]) => args), ['check', '--engine', 'symbolic']];
  const results = await outcomes(
    files(most),
    lines.map((args) => [...args, 'm.qnt']),
  );
  expect(results).toEqual([
    ...COMMANDS.map(([code]) => `${code}`),
    expect.stringMatching(/^(query|2)$/),
  ]);
  for (const size of [most + 1, 5000])
    expect(await outcomes(files(size), [['test', 'm.qnt']])).toEqual(['4 LIMIT']);
});

test.for(Object.entries(SIZES))('%s', async ([, { most, files }]) => {
  expect(await checked(files(most))).toBe('2');
  expect(await checked(files(most + 1))).toBe('4 LIMIT');
});

test.for(Object.entries(VALUES))('%s', async ([, expressions]) => {
  const lines = expressions.map((expression) => ['eval', expression]);
  expect(await outcomes({}, lines)).toEqual(['0', '3 LIMIT']);
});

test.for(Object.entries(EXPLOSIONS))('%s that double are refused', async ([, files]) => {
  expect(await checked(files)).toBe('4 LIMIT');
});

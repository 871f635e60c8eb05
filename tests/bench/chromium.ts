// Runs a check as the page does, in a worker of a fresh tab, but with no page around it.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { launchChromium } from '../browser/support/browser';
import { type Site, serveFolder } from '../browser/support/site';

let session: { folder: string; site: Site; browser: Browser } | undefined;

async function open() {
  const folder = mkdtempSync(join(tmpdir(), 'statewalk-bench-page-'));
  await build({
    root: join(import.meta.dirname, 'page'),
    base: './',
    logLevel: 'error',
    worker: { format: 'es' },
    build: { outDir: folder },
  });
  const browser = await launchChromium();
  return { folder, site: await serveFolder(folder), browser };
}

/** The time includes loading the engine. The memory is the most that the engine said it held. */
export async function runInChromium(file: string, flags: string[]) {
  session ??= await open();
  const page = await session.browser.newPage();
  try {
    await page.goto(session.site.url);
    const request = { args: ['check', basename(file), ...flags], text: readFileSync(file, 'utf8') };
    return await page.evaluate<{ output: string; seconds: number; megabytes: number }>(
      `runCommand(${JSON.stringify(request)})`,
    );
  } finally {
    await page.close();
  }
}

export const chromiumVersion = () => session?.browser.version();

export async function closeChromium(): Promise<void> {
  if (!session) return;
  await session.browser.close();
  await session.site.close();
  rmSync(session.folder, { recursive: true });
}

// One Chromium for each test file, and a fresh profile for each visit. Every test also fails on an
// uncaught error, a breach of the content security policy, or a request that leaves the site.

import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { launchChromium, WIDE } from './browser';
import { Tab } from './tab';

// Long enough for a loaded machine. A shorter one makes a failing test fail sooner.
const ACTION_MILLISECONDS = Number(process.env.BROWSER_TIMEOUT ?? 40_000);

export interface Session {
  /** Opens the fragment in a fresh profile. Motion is reduced, so nothing plays unasked. */
  visit(fragment?: string, options?: BrowserContextOptions): Promise<Tab>;
  /** Opens the fragment in another tab of the same profile. */
  visitBeside(tab: Tab, fragment?: string): Promise<Tab>;
}

export function useSession(
  siteUrl = () => inject('siteUrl'),
  prepare?: (context: BrowserContext) => Promise<void>,
): Session {
  let browser: Browser;
  let faults: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());
  afterEach(async () => {
    const seen = faults;
    faults = [];
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(seen).toEqual([]);
  });

  async function open(context: BrowserContext, fragment: string): Promise<Tab> {
    const page = await context.newPage();
    const mine = faults;
    page.on('pageerror', (error) => mine.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/Content.Security.Policy/i.test(message.text())) mine.push(message.text());
    });
    await page.goto(siteUrl() + fragment);
    return new Tab(page);
  }

  return {
    async visit(fragment = '', options = {}) {
      const defaults = { ...WIDE, reducedMotion: 'reduce', serviceWorkers: 'block' } as const;
      const context = await browser.newContext({ ...defaults, ...options });
      context.setDefaultTimeout(ACTION_MILLISECONDS);
      context.on('request', (request) => {
        const url = request.url();
        if (!url.startsWith(siteUrl()) && !/^(data|blob):/.test(url))
          faults.push(`request: ${url}`);
      });
      await prepare?.(context);
      return open(context, fragment);
    },
    visitBeside: (tab, fragment = '') => open(tab.page.context(), fragment),
  };
}

// Takes the README's picture of the page: `npm run picture`.

import { join } from 'node:path';
import { launchChromium } from '../support/browser';
import { buildAndServe, ROOT } from '../support/site';
import { Tab } from '../support/tab';

const site = await buildAndServe();
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 1.5,
    reducedMotion: 'reduce',
  });
  await page.goto(site.url);
  await new Tab(page).sees('.conclusion[data-tone="failure"]', 'noLostUpdate');
  await page.locator('.monaco-editor .mark-note-culprit').first().waitFor();
  await page.screenshot({ path: join(ROOT, 'docs/images/page.png') });
} finally {
  await browser.close();
  await site.close();
}

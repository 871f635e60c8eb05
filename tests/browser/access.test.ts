import { describe, expect, inject, test } from 'vitest';
import { PHONE, WIDE } from './support/browser';
import { useSession } from './support/session';
import { serveFolder } from './support/site';
import { linkToSpec } from './support/tab';
import { seriousViolations } from './support/violations';

let siteUrl = inject('siteUrl');
const { visit } = useSession(() => siteUrl);

describe.each([
  ['light at 1440 px', WIDE],
  ['dark at 360 px', { ...PHONE, colorScheme: 'dark' as const }],
])('axe-core finds nothing serious, %s,', (_, device) => {
  test('in any view, panel or dialog', async () => {
    const tab = await visit('#example=two_phase_commit', device);
    const found: string[] = [];
    const audit = async () => found.push(...(await seriousViolations(tab)));
    await tab.sees('.conclusion', 'consistent');
    for (const view of ['Stage', 'Sequence', 'Graph', 'State']) {
      await tab.tab(view).click();
      await tab.page.locator('.view[aria-busy="false"]:not(:has(.placeholder))').waitFor();
      await audit();
    }
    for (const opener of ['Explain', /options$/i, 'Share', 'Help', 'Examples']) {
      await tab.button(opener).click();
      await audit();
      await tab.button('Close').click();
    }
    await tab.panel('Next moves');
    await tab.page.locator('.move').first().waitFor();
    await audit();
    await tab.focusEditor();
    await audit();
    await tab.button('Quint primer').click();
    await audit();
    expect(found).toEqual([]);
  });

  test('beside an error, or when embedded', async () => {
    const broken = await visit(linkToSpec('module m { import a.* from "./a" }'), device);
    await broken.verdict('BAD_SPEC');
    expect(await seriousViolations(broken)).toEqual([]);
    const embedded = await visit('#example=lost_update&embed', device);
    await embedded.sees('.conclusion', 'noLostUpdate');
    expect(await seriousViolations(embedded)).toEqual([]);
  });
});

test('the keyboard steps, switches views and panes, and leaves the editor', async () => {
  const tab = await visit();
  const { keyboard } = tab.page;
  await tab.sees('.conclusion', 'noLostUpdate');
  await tab.focusEditor();
  await keyboard.press('Escape');
  await tab.page.locator('.verdicts:focus').waitFor();
  await keyboard.press('F6');
  await tab.page.locator('.trace:focus').waitFor();
  await keyboard.press('Home');
  await keyboard.press('ArrowRight');
  await tab.sees('[role="status"]', 'Step 1: p1 reads the counter');
  await tab.sees('[role="status"]', 'REFUTED noLostUpdate');
  await keyboard.press('v');
  await tab.sees('[role="tab"][aria-selected="true"]', 'Sequence');
  await keyboard.press('?');
  await tab.page.getByLabel('Single-key shortcuts').uncheck();
  await keyboard.press('Escape');
  await tab.page.locator('.trace:focus').waitFor();
  await keyboard.press('v');
  await keyboard.press('End');
  await expect.poll(() => tab.step()).toBe(4);
  await tab.sees('[role="tab"][aria-selected="true"]', 'Sequence');
});

test('with reduced motion, nothing plays unasked', async () => {
  const tab = await visit();
  await tab.sees('.conclusion', 'noLostUpdate');
  expect(await tab.step()).toBe(4);
  expect(await tab.button('Pause').count()).toBe(0);
});

test('a swipe steps the trace', async () => {
  const tab = await visit('', PHONE);
  await tab.sees('.conclusion', 'noLostUpdate');
  const touch = (clientX: number) => [{ identifier: 0, clientX, clientY: 300 }];
  const view = tab.page.locator('.view');
  await view.dispatchEvent('touchstart', { touches: touch(80), changedTouches: touch(80) });
  await view.dispatchEvent('touchend', { touches: [], changedTouches: touch(260) });
  await expect.poll(() => tab.step()).toBe(3);
});

test('after one visit, everything works with the server gone', async () => {
  const site = await serveFolder(inject('siteFolder'));
  siteUrl = site.url;
  try {
    const tab = await visit('', { serviceWorkers: 'allow' });
    await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await site.close();
    await tab.page.goto(`${site.url}#example=peterson_fixed`);
    await tab.page.reload();
    expect(await tab.verdict('PROVED')).toBe(20);
    await tab.tab('Graph').click();
    await tab.page.locator('.graph-box').first().waitFor();
    await tab.focusEditor();
  } finally {
    await site.close();
    siteUrl = inject('siteUrl');
  }
});

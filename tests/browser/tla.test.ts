// TLA+ and PlusCal, from pasting and opening to sharing.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { useSession } from './support/session';
import { ROOT, serveFolder } from './support/site';

const { visit } = useSession();

const example = (name: string) => readFileSync(join(ROOT, 'public/examples', name), 'utf8');

test('a pasted algorithm gets a configuration, is drawn, shared and kept', async () => {
  const tab = await visit();
  await tab.verdict('REFUTED');
  await tab.paste(example('SharedPointer.tla'));
  await tab.tab('SharedPointer.tla').waitFor();
  await tab.button('Create SharedPointer.cfg').click();
  await tab.sees('.conclusion', 'breaks FreedOnce');
  expect(await tab.source()).toContain('Threads = {t1, t2, t3}');

  await tab.paste(example('SharedPointer.cfg').replace('FreedOnce', 'FreedOnze'));
  await tab.sees('.problem', 'FreedOnze');
  await tab.page.locator('.squiggly-error').first().waitFor();
  await tab.paste(example('SharedPointer.cfg'));
  await tab.verdict('REFUTED');
  await tab.sees('.conclusion', 'Why step 6 breaks FreedOnce');
  expect((await tab.stepTexts()).join()).toContain('last[t1] FALSE → TRUE');
  await tab.tab('SharedPointer.tla').click();
  await tab.sees('.view-line:has(.mark-note-value)', 'frees := frees + 1');

  await tab.go(await tab.shareLink());
  await tab.sees('[data-finding]', 'Replayed here: REFUTED. FreedOnce fails after 6 steps.');
  await tab.goToStep(0);
  await tab.panel('Next moves');
  await tab.takeMove('Drop(t2)');
});

test('modules are dropped together, asked for, and renamed by their headers', async () => {
  const tab = await visit();
  await tab.verdict('REFUTED');
  await tab.drop({
    'MC.tla': '---- MODULE MC ----\nEXTENDS TokenRing\n====\n',
    'MC.cfg': example('TokenRing.cfg'),
  });
  await tab.button('Choose TokenRing.tla…').waitFor();
  await tab.drop({ 'TokenRing (1).tla': example('TokenRing.tla') });
  expect(await tab.verdict('PROVED')).toBe(96);

  await tab.tab('MC.tla').click();
  await tab.placeCursor(1, 15);
  await tab.page.keyboard.type('2');
  await tab.tab('MC2.cfg').waitFor();
  await tab.placeCursor(2, 18);
  await tab.page.keyboard.type('\nBoth == /\\ TRUE\n/\\ TRUE');
  expect(await tab.source()).toContain('Both == /\\ TRUE\n        /\\ TRUE\n');
  await tab.page.reload();
  expect(await tab.verdict('PROVED')).toBe(96);
});

test('recursion that is too deep for a browser is no crash', async () => {
  const tab = await visit();
  await tab.verdict('REFUTED');
  await tab.drop({
    'Deep.tla': String.raw`---- MODULE Deep ----
EXTENDS Naturals
VARIABLE x
RECURSIVE Sum(_)
Sum(n) == IF n = 0 THEN 0 ELSE CHOOSE s \in {k + Sum(n - 1) : k \in {1}} : TRUE
Init == x = 1
Next == x' = Sum(x * 1000000)
====`,
  });
  await tab.verdict('UNDETERMINED');
  expect(await tab.page.getByText('crashed').count()).toBe(0);
});

describe('on a host of its own', () => {
  let url = '';
  const own = useSession(() => url);

  test('TLA+ is fetched only when it is used, and then works offline', async () => {
    const site = await serveFolder(inject('siteFolder'));
    url = site.url;
    try {
      const tab = await own.visit('', { serviceWorkers: 'allow' });
      await tab.verdict('REFUTED');
      await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      expect(site.served().filter((file) => /\/(tla-|engine-.*wasm)|\.tla$/.test(file))).toEqual(
        [],
      );

      await tab.go('#example=TokenRing');
      await tab.verdict('PROVED');
      const isKept = () =>
        tab.page.evaluate(async () => !!(await caches.match('examples/WrongWakeup.tla')));
      await expect.poll(isKept).toBe(true);
      await site.close();
      await tab.go('#example=WrongWakeup');
      await tab.page.reload();
      await tab.sees('.conclusion', 'Why step 7 breaks SomeoneIsAwake');
    } finally {
      await site.close();
    }
  });
});

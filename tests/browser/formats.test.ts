// What the first release wrote still opens in the page. tests/formats/README.md has the rule.

import { expect, test } from 'vitest';
import { FROZEN, FROZEN_STORAGE } from '../web/support/frozen';
import { PHONE } from './support/browser';
import { useSession } from './support/session';
import type { Tab } from './support/tab';

const { visit } = useSession();

const stored = ({ page }: Tab) => page.evaluate(() => ({ ...localStorage }));

async function reopenWith(tab: Tab, records: Record<string, string>): Promise<void> {
  await tab.page.evaluate((items) => {
    localStorage.clear();
    for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
  }, records);
  await tab.page.goto(tab.page.url().replace(/#.*/, ''));
}

test('links and stored work open whole, and a link changes none of that work', async () => {
  const tab = await visit(FROZEN['machine-link.txt'].trim(), PHONE);
  await tab.sees('[data-finding]', 'Replayed here: REFUTED. stays_shut fails after 2 steps.');
  await reopenWith(tab, FROZEN_STORAGE);
  await tab.sees('[data-verdict="REFUTED"]', 'no deadlock');
  expect(await tab.source()).toBe(`// A draft.\n${FROZEN['specs/ledger.qnt']}`);
  expect(await tab.page.getAttribute('html', 'data-theme')).toBe('dark');
  expect(await tab.page.getAttribute('main', 'style')).toContain('41%');

  await tab.go(FROZEN['link.txt'].trim());
  await tab.sees('[data-finding]', 'Replayed here: REFUTED. small fails after 2 steps.');
  await tab.sees('.note', 'Zoë is paid twice.');
  await tab.sees('.tree', '1180591620717411303425');
  expect(await tab.step()).toBe(1);
  await tab.panel(/Console/);
  await tab.sees('.evaluation', /log\.length\(\)\s*1/);
  await tab.go(FROZEN['lasso-link.txt'].trim());
  await tab.sees('[data-finding]', 'This endless run breaks reopens.');
  expect(await stored(tab)).toEqual(FROZEN_STORAGE);

  await tab.go(FROZEN['class-link.txt'].trim());
  await tab.sees('.hint', 'Look at the guard.');
  await tab.button('Hand in').click();
  expect(JSON.parse((await tab.download('Save as a file')).text)).toMatchObject(
    JSON.parse(FROZEN['hand-in.json']),
  );
  await tab.go('#course');
  await tab.sees('dialog', /worked on\s*Week 1/);
  await tab.tab('Teach').click();
  await tab.sees('dialog', /Keep it small.*Try it.*Count too far.*Try it/s);

  const later = Object.entries(FROZEN_STORAGE).map(([key, text]) => [
    key.replace('1.', '2.'),
    text,
  ]);
  const others = { ...Object.fromEntries(later), 'statewalk.draft1.cut': '{"project": {"fil' };
  await reopenWith(tab, others);
  await tab.sees('.notice', 'saved by a newer Statewalk');
  await tab.verdict('REFUTED');
  await tab.button('Examples').click();
  expect((await tab.download(/^Download a damaged draft/)).text).toBe('{"project": {"fil');
  expect(await stored(tab)).toEqual(others);
});

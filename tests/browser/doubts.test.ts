// A search that finished, and still proves nothing: no part of the page may look like a pass.

import { expect, test } from 'vitest';
import { useSession } from './support/session';
import { linkToSpec, type Tab } from './support/tab';

const { visit } = useSession();

const badges = ({ page }: Tab) => page.locator('.badge').allInnerTexts();
const spec = (text: string) => `module spec {
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % 3
  ${text}
}`;

const ORDERED = spec(`pure val last = Set(1, 2).fold(0, (_, k) => k)
  invariant small = n <= last
  run lastTest = init.expect(last > 0).expect(last == 2)`);

test('a result that rests on an order is undetermined until the order is fixed', async () => {
  const tab = await visit(linkToSpec(ORDERED));
  await tab.sees('[data-verdict="UNDETERMINED"] .property', /small.*not a pass.*order/);
  await tab.button('Run 1 test').click();
  await tab.sees('[data-tests]', '1 undetermined');
  expect(await badges(tab)).toEqual(['UNDETERMINED', 'UNDETERMINED']);
  await tab.sees('[aria-label="Tests"]', 'Take the least first');
  await tab.panel(/Console/);
  await tab.page.getByRole('textbox', { name: 'Expression' }).fill('last');
  await tab.button('Run').click();
  await tab.sees('.evaluation', 'in one order');

  await tab.button('Take the least first').last().click();
  await tab.sees('[data-verdict="PROVED"]', 'order: least first');
  await tab.button('Run 1 test').click();
  await tab.sees('[data-tests]', '1 passed');

  await tab.button('Properties and options').click();
  await tab.page.getByRole('combobox', { name: /^Order/ }).selectOption('greatest');
  await tab.button('Done').click();
  await tab.sees('.conclusion', 'breaks small');
  const reader = await visit(await tab.shareLink());
  await reader.sees('[data-finding]', 'Replayed here: REFUTED');
  await reader.verdict('REFUTED');
});

test('a false assumption leaves no row proved, even beside a failure', async () => {
  const text = spec(
    'const N: int  assume large = N > 5  invariant small = n < N  invariant natural = n >= 0',
  );
  const link = linkToSpec(text, { const: ['N=4'] });
  const tab = await visit(link);
  await tab.sees('[data-verdict="UNDETERMINED"] .property', /not a pass.*assumption/);
  expect(await badges(tab)).toEqual(['UNDETERMINED', 'UNDETERMINED']);
  await (await visit(`${link}&embed`)).sees('h1', /UNDETERMINED.*assumption/s);

  await tab.button('Choose other constants').click();
  const field = tab.page.getByRole('textbox', { name: 'Value of N' });
  await field.fill('1');
  await field.press('Enter');
  await expect.poll(() => badges(tab)).toEqual(['REFUTED', 'UNDETERMINED']);
  await field.fill('6');
  await field.press('Enter');
  await expect.poll(() => badges(tab)).toEqual(['PROVED', 'PROVED']);
});

test('fairness that no behaviour meets proves nothing', async () => {
  const text = spec(`action leap = n' = 9
  invariant natural = n >= 0
  temporal arrives = leap.weakFair(n) implies eventually(n == 7)`);
  const tab = await visit(linkToSpec(text, { temporal: ['arrives'] }));
  await tab.sees('[data-verdict="UNDETERMINED"] .property', /arrives.*not a pass.*fairness/);
  await tab.sees('.property', /UNDETERMINED\s*arrives/);
});

// The Stage and the Sequence view, handled as a user handles them.

import { expect, test } from 'vitest';
import { PHONE } from './support/browser';
import { useSession } from './support/session';
import { linkToSpec, type Tab } from './support/tab';

const { visit } = useSession();

const mark = ({ page }: Tab, path: string) => page.locator(`.stage-targets [data-path="${path}"]`);
const texts = ({ page }: Tab, within: string) => page.locator(`${within} text`).allTextContents();

async function lostUpdateAt(step: number): Promise<Tab> {
  const tab = await visit('#example=lost_update');
  await mark(tab, 'counter').waitFor();
  await tab.goToStep(step);
  return tab;
}

test('a click on a value goes to the step that wrote it, where a move can be tried', async () => {
  const tab = await lostUpdateAt(4);
  await mark(tab, 'procs[p1].tmp').hover();
  await expect.poll(() => tab.page.locator('.stage-pointed > g').count()).toBe(1);
  await mark(tab, 'procs[p1].tmp').click();
  await expect.poll(() => tab.step()).toBe(1);

  await tab.button('p1: write').focus();
  await expect.poll(async () => (await texts(tab, '.stage-ghost')).sort()).toEqual(['1', 'Done']);
  await tab.page.keyboard.press('Enter');
  await expect.poll(() => tab.step()).toBe(2);
  await expect.poll(() => mark(tab, 'counter').textContent()).toBe('counter = 1');
  expect(await texts(tab, '.stage-ghost')).toEqual([]);
});

test('a mark’s menu says why it was chosen, and writes a hint that changes the picture', async () => {
  const tab = await lostUpdateAt(4);
  await mark(tab, 'counter').click({ button: 'right' });
  await tab.sees('.stage-menu', 'An integer is a number.');
  await tab.button('hide').click();
  await mark(tab, 'counter').waitFor({ state: 'detached' });
  await tab.sees('.stage-menu', 'Its @draw hint hides it.');
  await tab.page.keyboard.press('Escape');
  await tab.page.locator('.stage-menu').waitFor({ state: 'detached' });
  expect(await tab.source()).toMatch(/\/\/\/ @draw hide\n\s*var counter/);
});

test('a step is animated unless motion is reduced, and ends in the same picture', async () => {
  const tab = await lostUpdateAt(0);
  await tab.page.clock.install({ time: 0 });
  await tab.page.clock.pauseAt(60_000);
  const play = async (reducedMotion: 'reduce' | 'no-preference') => {
    await tab.page.emulateMedia({ reducedMotion });
    await tab.goToStep(0);
    await tab.page.clock.runFor(1000);

    await tab.button('Next step').click();
    await tab.page.clock.runFor(250);
    const wasMoving = (await tab.page.locator('.stage [data-moving]').count()) > 0;
    await tab.page.clock.runFor(1000);
    return { wasMoving, texts: await texts(tab, '.stage') };
  };
  const [moving, still] = [await play('no-preference'), await play('reduce')];
  expect([moving.wasMoving, still.wasMoving]).toEqual([true, false]);
  expect(moving.texts).toEqual(still.texts);
});

test('on a phone, folded rows open, markup stays text, and nothing scrolls sideways', async () => {
  const fields = [...'abcdefghi'];
  const spec = `module wide {
    var r: str -> { ${fields.map((name) => `${name}: int`).join(', ')} }
    action init = r' = Set("<img src=x>", "y").mapBy(_ => { ${fields.map((name) => `${name}: 0`).join(', ')} })
    action step = r' = r.setBy("y", old => { ...old, a: 1 })
    invariant zero = r.get("y").a == 0
  }`;
  const tab = await visit(linkToSpec(spec), PHONE);
  await tab.button('+3 more').first().click();
  await mark(tab, 'r[y].i').waitFor();
  expect(await texts(tab, '.stage')).toContain('<img src=x>');
  expect(await tab.page.locator('.stage img').count()).toBe(0);
  const spill = tab.page
    .locator('.stage-scroller')
    .evaluate((box) => box.scrollWidth - box.clientWidth);
  expect(await spill).toBe(0);
});

test('the sequence diagram follows the cursor down a long trace, and a row moves it', async () => {
  const tab = await visit(
    linkToSpec(`module long {
      var n: int
      action init = n' = 0
      action step = all { n < 1000, n' = n + 1 }
      invariant small = n < 1000
    }`),
  );
  await tab.verdict('REFUTED');
  await tab.tab('Sequence').click();
  await tab.goToStep(600);
  await tab.button('Step 601: step').click({ position: { x: 12, y: 40 } });
  await expect.poll(() => tab.step()).toBe(601);
  expect(await tab.page.locator('.sequence-rows > button').count()).toBeLessThan(30);
});

test('a record of a tag and a value is no variant, in the variable of an instance too', async () => {
  const tab = await visit(
    linkToSpec(`module cell {
      type Option = Some(int) | None
      var held: (Option, { tag: str, value: int })
      action hold(n) = held' = (Some(n), { tag: "Some", value: n })
    }
    module spec {
      import cell as C
      action init = C::hold(0)  action step = C::hold((C::held._2.value + 1) % 400)
      invariant first = C::held._2.value == 0
    }`),
  );
  await tab.verdict('REFUTED');
  await tab.goToStep(0);
  await tab.tab('State').click();
  await tab.sees('.view', /held\s*\(Some\(0\), \{ tag: "Some", value: 0 \}\)/);
  await tab.tab('Graph').click();
  await tab.button('Projection').click();
  await tab.sees('.view', 'That takes 400 values');
});

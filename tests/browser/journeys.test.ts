// What people come for, on a desktop and on a phone.

import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../web/project/examples';
import { PHONE, WIDE } from './support/browser';
import { useSession } from './support/session';
import { counter } from './support/specs';
import { linkToSpec } from './support/tab';

const { visit } = useSession();

describe.each([
  ['1440 px', WIDE],
  ['360 px', PHONE],
])('at %s', (_, device) => {
  test('an edit is refuted, stepped through, and replayed from its link', async () => {
    const author = await visit(linkToSpec(counter(5, 6)), device);
    expect(await author.verdict('PROVED')).toBe(6);
    await author.paste(counter(5, 3));
    await author.verdict('REFUTED');
    await author.sheet();
    await author.sees('.property', 'Fails after 3 steps');
    await author.sees('.conclusion', 'small');
    await author.tab('State').click();
    await author.goToStep(0);
    await author.button('Next step').click();
    await author.button('Next step').click();
    await author.sees('.tree', '1 → 2');
    const steps = await author.stepTexts();
    expect(steps).toHaveLength(4);

    const reader = await visit(await author.shareLink(), device);
    await reader.sees('[data-finding]', 'Replayed here: REFUTED. small fails after 3 steps.');
    await reader.verdict('REFUTED');
    await reader.sees('.tree', '1 → 2');
    expect(await reader.step()).toBe(2);
    expect(await reader.stepTexts()).toEqual(steps);
  });

  test('a first visit plays the bug, repairs it, and hands over the next one', async () => {
    const tab = await visit('', { ...device, reducedMotion: 'no-preference' });
    await tab.verdict('REFUTED');
    await tab.sees('.conclusion[data-tone="failure"]', 'counter');
    expect(await tab.step()).toBe(4);
    await tab.button('Add a lock').click();
    expect(await tab.verdict('PROVED')).toBe(9);
    await tab.sees('[data-finding]', /Step 2 .* is now blocked by lock == Set\(\)/);
    await tab.button('Break the next one yourself').click();
    await tab.sees('.advice', 'You are the scheduler');
    await tab.panel('Next moves');
    for (const move of [
      'approve(airport, 70)',
      'approve(station, 70)',
      'pay(airport)',
      'pay(station)',
    ]) {
      await tab.takeMove(move);
    }
    await tab.sheet();
    await tab.sees('.conclusion[data-tone="failure"]', /neverOverdrawn.*-40/);
  });

  test('exploring forks a branch, explains a disabled move, and undoes', async () => {
    const tab = await visit('#example=lost_update', device);
    await tab.verdict('REFUTED');
    await tab.goToStep(1);
    await tab.panel('Next moves');
    await tab.page.getByText('2 disabled moves').click();
    await tab.sees('.blocked li', /write\(p2\).*stage == HasRead/s);
    await tab.takeMove('write(p1)');
    await tab.takeMove('read(p2)');
    await tab.takeMove('write(p2)');
    await tab.sees('.panel', 'No action is enabled');
    expect((await tab.stepTexts()).at(-1)).toContain('counter 1 → 2');
    await tab.panel('Next moves');
    for (let count = 0; count < 3; count++) await tab.button('Undo').click();
    await tab.sheet();
    await tab.sees('.conclusion', 'noLostUpdate');
    expect(await tab.step()).toBe(1);
  });

  test('the console evaluates at the step, and a watch follows the cursor', async () => {
    const tab = await visit(linkToSpec(counter(5, 3)), device);
    await tab.verdict('REFUTED');
    await tab.goToStep(2);
    await tab.panel(/^Console/);
    const field = tab.page.getByRole('textbox', { name: 'Expression' });
    await field.fill('nope');
    await field.press('Enter');
    await tab.sees('.evaluation output', 'nope');
    await field.fill('n * 100');
    await field.press('Enter');
    await tab.sees('.evaluation output', '200');
    await tab.button('Watch n * 100').click();
    await tab.page.locator('.timeline code', { hasText: '300' }).click();
    await tab.sees('[aria-label="Watches"] output', '300');
  });

  test('the token follows the trace in the diagram, and any state leads to its run', async () => {
    const tab = await visit('#example=lost_update', device);
    await tab.verdict('REFUTED');
    await tab.tab('Graph').click();
    await tab.goToStep(0);
    await tab.page.locator('.graph-token[data-box="0"]').waitFor();
    expect(await tab.page.locator('.graph-box').count()).toBe(13);
    await tab.button('Next step').click();
    await tab.page.locator('.graph-token[data-box="1"]').waitFor();
    await tab.page
      .getByRole('button', { name: /^counter 2/ })
      .first()
      .press('Enter');
    await expect.poll(() => tab.step()).toBe(4);
    expect((await tab.stepTexts()).at(-1)).toContain('counter 1 → 2');
  });

  test('constants and properties can be changed', async () => {
    const tab = await visit('#example=two_phase_commit_fixed', device);
    expect(await tab.verdict('PROVED')).toBe(99);
    await tab.button('Try N = 4').click();
    await tab.sees('[data-verdict] .property', /Holds in all \d+ reachable states, for N = 4/);
    await tab.button(/options$/i).click();
    const field = tab.page.getByRole('textbox', { name: 'Another invariant' });
    await field.fill('coordinator != ToCommit');
    await field.press('Enter');
    await tab.button('Done').click();
    await tab.verdict('REFUTED');
    await tab.sees('.property', /coordinator != ToCommit\s+Fails after 5 steps/);
    await tab.sees('.property', /PROVED\s*consistent/);
  });

  test('a trace goes out as ITF, Markdown and SVG, and the ITF comes back in', async () => {
    const tab = await visit('#example=lost_update', device);
    await tab.verdict('REFUTED');
    await tab.sees('.conclusion', 'noLostUpdate');
    await tab.button('Share').click();
    const itf = await tab.download('ITF trace');
    expect(JSON.parse(itf.text).states).toHaveLength(5);
    expect((await tab.download('Markdown')).text).toContain('`noLostUpdate` fails after 4 steps');
    expect((await tab.download('This frame as SVG')).text).toMatch(/<svg.*counter/s);
    await tab.button('Close').click();
    await tab.sheet('Source');
    await tab.choose('Open specs or a trace', { [itf.name]: itf.text });
    await tab.sheet();
    await tab.sees('[data-finding]', 'Replayed here: REFUTED');
  });
});

test('the gallery pictures every example, and opens one', async () => {
  const tab = await visit();
  await tab.button('Examples').click();
  await expect.poll(() => tab.galleryPictures()).toBe(EXAMPLES.length);
  await tab.button(/^4 River crossing/).click();
  await tab.sees('.step', 'The farmer takes the goat across');
});

test('a bad drawing hint is a warning, and changes no verdict', async () => {
  const tab = await visit(linkToSpec(counter(5, 3).replace('How many so far.', '@draw teapot')));
  await tab.sees('.problem.warning', 'teapot');
  await tab.verdict('REFUTED');
});

test('a large graph has an overview, a neighbourhood, a projection and its depths', async () => {
  const tab = await visit('#example=leader_election');
  await tab.verdict('REFUTED');
  await tab.tab('Graph').click();
  await tab.button('Overview').click();
  await tab.sees('figcaption', 'All 440 states');
  await tab.button('Near this run').click();
  await tab.page.locator('.graph-box[data-frontier]').first().waitFor();
  await tab.button('Projection').click();
  await tab.page.getByRole('textbox', { name: /group the states/ }).fill('leaders.size()');
  await tab.button('Project').click();
  await expect.poll(() => tab.page.locator('.graph-box').count()).toBe(3);
  await tab.sees('figcaption', 'may not be a real run');
  await tab.button('Depths').click();
  await tab.sees('figcaption', 'States at each depth');
});

test('a deadlock can be shown, explained and made a failure', async () => {
  const tab = await visit(linkToSpec(counter(2, 9)));
  await tab.verdict('PROVED');
  await tab.button('Show one').click();
  await tab.sees('.conclusion', 'Deadlock at step 2');
  await tab.sees('.blocked', 'n < 2');
  await tab.button('Treat as a failure').click();
  await tab.verdict('REFUTED');
});

test('a state can be searched for', async () => {
  const tab = await visit(linkToSpec(counter(5, 9)));
  await tab.verdict('PROVED');
  await tab.page.getByText('Search for a run…').click();
  const field = tab.page.getByRole('textbox', { name: 'Condition to reach' });
  await field.fill('n == 7');
  await field.press('Enter');
  await tab.sees('.panel', 'There is none among all 6 states.');
  await field.fill('n == 4');
  await field.press('Enter');
  await tab.sees('.conclusion', 'Reached at step 4');
});

test('a check can start from a state reached by hand', async () => {
  const tab = await visit('#example=lost_update&by-hand');
  await tab.takeMove('read(p2)');
  await tab.page.getByLabel('Hints').check();
  await tab.sees('.move', /read\(p1\)\s*2 steps from failing/);
  await tab.sees('.move', /write\(p2\)\s*safe from here/);
  await tab.page.getByText('Search for a run…').click();
  await tab.button('From here to a failure').click();
  await tab.sees('.conclusion', 'step 4 breaks noLostUpdate');
  await tab.goToStep(1);
  await tab.takeMove('write(p2)');
  await tab.button('From here to a failure').click();
  await tab.sees('.panel', 'No invariant fails in any state reachable from here (3 states).');
});

test('an easy proof is distrusted', async () => {
  const tab = await visit(linkToSpec(counter(0, 9)));
  await tab.verdict('PROVED');
  await tab.sees('.problem.warning', 'increment');
  await tab.sees('.monaco-editor .mark-note', /never\sfired/);
});

test('presenting shows the fired action, follows a clicker, and can ask the room', async () => {
  const tab = await visit('#example=lost_update', { colorScheme: 'dark' });
  await tab.verdict('REFUTED');
  await tab.sees('.conclusion', 'noLostUpdate');
  expect(await tab.page.locator('html').getAttribute('data-theme')).toBe('dark');
  await tab.page.keyboard.press('p');
  await tab.sees('.presented-side', 'action write');
  expect(await tab.page.locator('html').getAttribute('data-theme')).toBe('light');
  for (let count = 0; count < 3; count++) await tab.page.keyboard.press('PageUp');
  await tab.sees('.presented-side', 'action read');
  await tab.button('Ask the room').click();
  await tab.sees('.presented-moves', 'write(p1)');
  expect(await tab.text('main')).not.toMatch(/REFUTED|noLostUpdate/);
  await tab.page.keyboard.press('Escape');
  await tab.sees('.verdicts', 'REFUTED');
});

test('the embedded view replays a link, without the editor', async () => {
  const tab = await visit(`${linkToSpec(counter(5, 3))}&embed`, {
    viewport: { width: 700, height: 560 },
  });
  await tab.verdict('REFUTED');
  await tab.sees('.conclusion', 'small');
  expect(await tab.page.locator('.source').count()).toBe(0);
  expect(await tab.page.getByRole('link').getAttribute('href')).toMatch(/#v1=[\w-]+$/);
});

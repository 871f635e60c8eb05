// Temporal properties and goals: choosing them, playing a lasso, and sharing one.

import { describe, expect, test } from 'vitest';
import { PHONE, WIDE } from './support/browser';
import { useSession } from './support/session';
import { linkTo, linkToSpec } from './support/tab';

const { visit } = useSession();

const DIAL = `module dial {
  var n: int
  action init = n' = 0
  action turn = all { n < 3, n' = (n + 1) % 3 }
  action jam = all { n == 2, n' = 3 }
  action step = any { turn, jam }
  temporal jams = step.weakFair(n) implies eventually(n == 3)
  temporal moves = eventually(n == 1)
  temporal movesIfFair = step.weakFair(n) implies moves
}`;

function lassoLink(temporal: string, values: number[], index: number): string {
  return linkTo({
    files: { 'dial.qnt': DIAL },
    entry: 'dial.qnt',
    options: { temporal: [temporal] },
    trace: values.map((n) => ({ changed: { n: { '#bigint': String(n) } } })),
    loop: { index },
  });
}

describe.each([
  ['1440 px', WIDE],
  ['360 px', PHONE],
])('at %s', (_, device) => {
  test('a lasso is marked, explained, replayed from its link, and repaired', async () => {
    const author = await visit('#example=spin_lock', device);
    await author.verdict('REFUTED');
    await author.sees('.property', 'takes 1 step, then repeats 3 steps for ever');
    await author.sees('.conclusion', /repeats steps 2 to 4 .* is never true.*strongFair/);
    expect(await author.page.locator('.scrubber-loop').getAttribute('style')).toContain('25%');
    const steps = await author.stepTexts();
    await author.panel('Steps');
    expect(await author.page.locator('.looped .step-number').allInnerTexts()).toEqual([...'234']);
    await author.sheet();

    const reader = await visit(await author.shareLink(), device);
    await reader.sees('[data-finding]', /Replayed here: REFUTED.*breaks everyoneEnters/);
    expect(await reader.stepTexts()).toEqual(steps);

    await author.button('Queue for the lock').click();
    expect(await author.verdict('PROVED')).toBe(9);
    await author.sees('.property', /everyoneEnters Holds of every behaviour/);
  });
});

test('playing goes round the loop until it is paused', async () => {
  const tab = await visit('#example=spin_lock');
  await tab.sees('.conclusion', 'repeats');
  await tab.page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  await tab.goToStep(0);
  const visited = tab.page.evaluate(async () => {
    const seen: string[] = [];
    while (seen.length < 8) {
      const at = document.querySelector<HTMLInputElement>('.scrubber input')?.value ?? '';
      if (at !== (seen.at(-1) ?? '0')) seen.push(at);
      await new Promise((resume) => setTimeout(resume, 10));
    }
    return seen.join('');
  });
  await tab.button('Play').click();
  expect(await visited).toBe('12342342');
  await tab.button('Pause').click();
});

test('a ticked property that only stuttering breaks names the fairness, and is shared', async () => {
  const tab = await visit(linkToSpec(DIAL));
  await tab.verdict('UNDETERMINED');
  await tab.button('Properties and options').click();
  await tab.page.getByRole('checkbox', { name: 'movesIfFair' }).check();
  await tab.verdict('PROVED');
  await tab.page.getByRole('checkbox', { name: 'moves', exact: true }).check();
  await tab.button('Done').click();
  await tab.verdict('REFUTED');
  await tab.sees('.conclusion', /stays at step 0 breaks moves.*weakFair/);
  await tab.sees('.loop-mark', 'Stays here for ever');
  const reader = await visit(await tab.shareLink());
  await reader.sees('[data-finding]', /REFUTED.*breaks moves\./);
});

test('a goal is refuted by a run into a trap, and is kept in a link', async () => {
  const tab = await visit(linkToSpec(DIAL, { goal: 'n == 3' }));
  await tab.verdict('PROVED');
  await tab.sees('.property', 'n == 3 Can be reached from all 4 reachable states');
  await tab.button('Properties and options').click();
  await tab.page.getByRole('textbox', { name: 'Goal' }).fill('n == 0');
  await tab.button('Done').click();
  await tab.sees('.conclusion', 'Trapped at step 3: No run from there reaches n == 0.');
  const reader = await visit(await tab.shareLink());
  await reader.sees('.property', 'n == 0 Out of reach after 3 steps.');
});

test('a search that was cut proves neither a temporal property nor a goal', async () => {
  const options = { temporal: ['movesIfFair'], goal: 'n == 3', 'max-states': 2 };
  const tab = await visit(linkToSpec(DIAL, options));
  await tab.verdict('UNDETERMINED');
  const badges = await tab.page.locator('.property .badge').allInnerTexts();
  expect(badges).toEqual(['UNDETERMINED', 'UNDETERMINED']);
});

test.each([
  ['is unfair', lassoLink('movesIfFair', [0], 0), 'Its loop breaks no checked temporal property'],
  ['does not close', lassoLink('movesIfFair', [0, 1, 2], 1), 'is not a run of this spec'],
])('a link’s loop that %s is not shown as one', async (_, link, finding) => {
  const tab = await visit(link);
  await tab.sees('[data-finding]', finding);
  await tab.verdict('PROVED');
  expect(await tab.page.locator('.loop-mark, .scrubber-loop').count()).toBe(0);
});

test('a link written from the documented format shows its loop, unless that is off its trace', async () => {
  const tab = await visit(lassoLink('jams', [0, 1, 2], 0));
  await tab.sees('[data-finding]', /REFUTED.*breaks jams/);
  await tab.sees('.conclusion', 'repeats steps 1 to 3');
  const other = await visit(lassoLink('jams', [0, 1, 2], 3));
  await other.sees('body', 'Its loop does not go back to a state of its trace.');
});

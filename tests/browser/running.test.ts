// Running a spec without searching it: its tests, random runs, and a run exported as a test.

import { expect, test } from 'vitest';
import { PHONE } from './support/browser';
import { useSession } from './support/session';
import { linkToSpec } from './support/tab';

const { visit } = useSession();

const TESTED = `module tested {
  var n: int
  var seen: str -> Set[int]
  action init = all { n' = 0, seen' = Map("a" -> Set(), "b" -> Set()) }
  action step = all { n < 3, n' = n + 1, seen' = seen.setBy("a", s => s.union(Set(n))) }
  invariant small = n <= 3
  run twiceTest = init.then(2.reps(_ => step)).expect(n == 2)
  run wrongTest = init.then(step).expect(n == 7)
  run partialTest = (n' = 1).then(n' = 2)
  run sumTest = assert(1 + 1 == 2)
}`;

const endless = (invariant: string) => `module endless {
  var n: int
  var noise: int
  action init = all { n' = 0, noise' = 0 }
  action step = nondet k = 1.to(50).oneOf() all { n' = n + 1, noise' = noise * 50 + k }
  invariant small = ${invariant}
  temporal grows = always(n >= 0)
}`;

test('a test runs from the editor, plays in each view, and is forgotten on an edit', async () => {
  const tab = await visit(linkToSpec(TESTED));
  await tab.verdict('PROVED');
  const lenses = tab.page.locator('.codelens-decoration a');
  await lenses.nth(1).click();
  await tab.sees('.property', /FAILED.*wrongTest With seed \d+, .* is false line 8/);
  await tab.sees('.conclusion', 'wrongTest fails after step 1');
  await tab.sees('.codelens-decoration', 'Failed');
  await lenses.nth(2).click();
  await tab.sees('.conclusion', 'partialTest passed');
  for (const view of ['Sequence', 'Graph', 'Stage', 'State']) await tab.tab(view).click();
  await tab.sees('.tree', '1 → 2');
  await tab.verdict('PROVED');

  await tab.paste(TESTED.replace('n == 7', 'n == 1'));
  await tab.page.locator('.badge[data-status="FAILED"]').waitFor({ state: 'detached' });
  await tab.button('Run 4 tests').click();
  await tab.sees('[data-tests]', /^4 passed$/);
});

test('all tests run on a phone, and the one that fails is shown', async () => {
  const tab = await visit(linkToSpec(TESTED), PHONE);
  await tab.button('Run 4 tests').click();
  await tab.sees('[data-tests]', /^3 passed, 1 failed$/);
  await tab.sees('.conclusion', 'wrongTest fails');
  await tab.button('Show the run for twiceTest').click();
  expect(await tab.stepTexts()).toHaveLength(3);
});

test('the tests of a module that has no state machine run all the same', async () => {
  const tab = await visit(
    linkToSpec(`module m { var n: int  run upTest = (n' = 1).then(n' = 2) }`),
  );
  await tab.verdict('BAD_SPEC');
  await tab.button('Run 1 test').click();
  await tab.sees('.conclusion', 'upTest passed');
});

test('random runs find a bug beyond a limit, and do not call it shortest', async () => {
  const options = { 'max-states': 1000, temporal: ['grows'] };
  const tab = await visit(linkToSpec(endless('n < 9'), options));
  await tab.verdict('UNDETERMINED');
  await tab.button('Try random runs').click();
  await tab.verdict('REFUTED');
  await tab.sees('.property', /Fails after 9 steps, in a random run with seed \d+\.$/);
  await tab.sees('.property', /UNDETERMINED.*grows Random runs cannot check this/);
  await tab.sees('.conclusion', 'Why step 9 breaks small');
});

test('random runs that find nothing are no pass, and the paused search can go on', async () => {
  const tab = await visit(linkToSpec(endless('n >= 0').replace('noise * 50 + k', 'noise + k')));
  await tab.sees('[data-progress]', 'states');
  await tab.button('Stop').click();
  const searched = await tab.verdict('UNDETERMINED');
  await tab.button('Try random runs').click();
  await tab.sees('[data-progress]', /Simulating… [\d,]+ steps/);
  await tab.button('Stop').click();
  expect(await tab.verdict('UNDETERMINED')).toBe(searched);
  await tab.button('Try random runs').click();
  await tab.sees('.property', /Nothing found in [\d,]+ random runs .* This is not a pass/);
  await tab.button('Keep going').click();
  await tab.sees('[data-progress]', 'Checking…');
  await tab.button('Stop').click();
  expect(await tab.verdict('UNDETERMINED')).toBeGreaterThanOrEqual(searched);
});

test('a counterexample, downloaded as a test and pasted in, passes', async () => {
  const tab = await visit('#example=lost_update');
  await tab.sees('.conclusion', 'noLostUpdate');
  expect(await tab.button('Try random runs').count()).toBe(0);
  await tab.button('Share').click();
  const { text } = await tab.download('Quint test');
  await tab.button('Close').click();
  await tab.paste((await tab.source()).replace(/}\s*$/, `${text}}\n`));
  await tab.button('Run 1 test').click();
  await tab.sees('.conclusion', 'counterexampleTest passed');
  expect(await tab.stepTexts()).toHaveLength(5);
});

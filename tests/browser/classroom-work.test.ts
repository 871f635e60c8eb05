// Nothing that a student or a teacher has done is lost, or turns up in another exercise.

import { expect, test } from 'vitest';
import { FROZEN, FROZEN_STORAGE } from '../web/support/frozen';
import {
  COUNTER,
  field,
  guarded,
  handInFile,
  openTeachersCopy,
  packed,
  repair,
  worksheet,
} from './support/classroom';
import { useSession } from './support/session';
import type { Tab } from './support/tab';

const { visit, visitBeside } = useSession();

const answersOf = async (tab: Tab) => JSON.parse(await handInFile(tab, 'Ada')).answers;

async function exported(tab: Tab) {
  await tab.go('#course');
  const { name, text } = await tab.download('Export progress');
  return { [name]: text };
}

test('imported progress shows in the open exercise, and the next step builds on it', async () => {
  const home = await visit('#course=first-steps');
  for (const move of ['fill', 'fill']) await home.takeMove(move);
  await home.go('#course=say-what-is-safe');
  await field(home, 'Your invariant').fill('north == Red');
  await home.button('Check').click();
  await home.go(packed(worksheet(repair('a'))));
  await home.sees('.task', 'Repair a');
  await home.paste(guarded('n < 7'));
  await home.sees('.view-lines', /n\s<\s7/);
  const progress = await exported(home);

  const run = await visit('#course=first-steps');
  await run.sees('.task', 'Your run has 0 steps');
  await run.button('All exercises').click();
  await run.choose(/^Import progress/, progress);
  await run.sees('dialog .notice', 'Progress in 3 exercises');
  await run.button('Close').click();
  await run.sees('.task', 'Your run has 2 steps');
  for (const move of ['drain', 'drain']) await run.takeMove(move);
  await run.sees('.standing', 'Solved in 4 steps');

  const text = await visit(packed(worksheet(repair('a'))));
  await text.sees('.checklist', 'small fails');
  await text.drop(progress);
  await text.sees('.view-lines', /n\s<\s7/);

  // To ask for a hint makes no attempt later than the imported one.
  const invariant = await visit('#course=say-what-is-safe');
  await invariant.button(/^Hint 1/).click();
  await invariant.drop(progress);
  await expect.poll(() => field(invariant, 'Your invariant').inputValue()).toBe('north == Red');
});

test('an exercise that is open in two tabs follows the work in either', async () => {
  const link = packed(worksheet(repair('a')));
  const first = await visit(link);
  const second = await visitBeside(first, link);
  await second.sees('.checklist', 'small fails');
  await first.paste(guarded('n < 7'));
  await second.sees('.view-lines', /n\s<\s7/);
  await second.paste(guarded('n < 3'));
  await first.sees('.view-lines', /n\s<\s3/);
  await first.sees('.standing', 'Solved');
});

test('the next exercise that a teacher makes has none of the last one’s answer', async () => {
  const tab = await visit('#teach');
  const stating = {
    ...{ id: 'b', kind: 'invariant', title: 'B', files: { 'a.qnt': COUNTER }, entry: 'a.qnt' },
    variants: [{ name: 'late', files: { 'a.qnt': guarded('n < 12') } }],
    private: { solution: { invariant: 'n + 40 < 50' } },
  };
  const fixing = repair('a', { private: { solution: { text: guarded('n + 40 < 43') } } });
  await openTeachersCopy(tab, worksheet(fixing, stating));
  for (const position of [0, 1]) {
    await tab.button('Try it').nth(position).click();
    await tab.sees('.standing', 'Solved');
    await tab.button('Give it out').click();
    await tab.button('Make exercise').click();
    await field(tab, 'Title').fill(`Next ${position}`);
    await tab.page.getByRole('radio', { name: /Predict it/ }).check();
    await tab.button('Save and solve it').click();
    await tab.sees('.task', `Next ${position}`);
    const made = await tab.page.evaluate(
      (key) => localStorage.getItem(key),
      `statewalk.exercise1.next-${position}`,
    );
    expect(made).toContain('n < 9');
    expect(made).not.toContain('n + 40');
    await tab.go('#teach');
  }
});

test('a worksheet that spells out one exercise’s answer in another says so', async () => {
  const tab = await visit('#teach');
  const solution = { text: guarded('n < 3') };
  const next = {
    ...{ id: 'b', kind: 'predict', title: 'B', files: { 'a.qnt': solution.text }, entry: 'a.qnt' },
    private: { solution: { verdict: 'PROVED' } },
  };
  await openTeachersCopy(tab, worksheet(repair('a', { private: { solution } }), next));
  for (const name of [/^Repair a/, /^B/]) await tab.page.getByRole('checkbox', { name }).check();
  await tab.sees('[role="alert"]', 'The spec of “B” spells out your answer to “Repair a”.');
});

test('progress survives a worksheet that is reordered, added to or given a further check', async () => {
  const tab = await visit(packed(worksheet(repair('a'), repair('b'))));
  await tab.paste(guarded('n < 3'));
  await tab.sees('.standing', 'Solved');
  await tab.button('Next').click();
  await tab.sees('.task', 'Repair b');
  expect(await tab.source()).toBe(COUNTER);
  await tab.paste(guarded('n < 2'));
  await tab.sees('.standing', 'Solved');

  const stricter = repair('b', { reachable: ['n == 3'] });
  await tab.go(`${packed(worksheet(repair('c'), stricter, repair('a')))}`);
  await tab.sees('.task', 'Repair c');
  await tab.button('All exercises').click();
  await tab.sees('dialog', '1 of 3 solved');
  await tab.button('Close').click();
  expect(await answersOf(tab)).toEqual({
    a: { text: guarded('n < 3') },
    b: { text: guarded('n < 2') },
  });
});

test('the first release’s progress is found from a reordered worksheet too', async () => {
  const copy = JSON.parse(FROZEN['teacher.json']);
  const { answers } = JSON.parse(FROZEN['hand-in.json']);
  const stored = await visit('#course');
  await stored.page.evaluate((items) => Object.assign(localStorage, items), FROZEN_STORAGE);
  await stored.go(packed({ ...copy, exercises: copy.exercises.toReversed() }));
  await stored.sees('.standing', 'Solved in 2 steps');
  expect(await answersOf(stored)).toEqual(answers);

  const imported = await visit(FROZEN['class-link.txt'].trim());
  await imported.sees('.checklist', 'small fails');
  await imported.drop({ 'progress.json': FROZEN['progress.json'] });
  await imported.sees('.view-lines', /n\s<\s3/);
  expect(await answersOf(imported)).toEqual(answers);
});

test('editing an exercise keeps the teacher’s solution, even one that then fails', async () => {
  const tab = await visit('#teach');
  const solution = { text: guarded('n + 40 < 42') };
  await openTeachersCopy(tab, worksheet(repair('a', { private: { solution } })));
  async function edit(change: () => Promise<void>, standing: string) {
    await tab.button('Edit Repair a').click();
    await change();
    await tab.button('Save and solve it').click();
    await tab.sees('.standing', standing);
    await tab.button(/^(Your exercises|Give it out)$/).click();
    await tab.page.goto(tab.page.url().replace(/#.*/, '#teach'));
    await tab.page.reload();
  }

  await edit(async () => {
    await tab.page.getByText('Change the spec that students get').click();
    await field(tab, /take out whatever/).fill(`// Counts up.\n${COUNTER}`);
    await tab.page.getByRole('checkbox', { name: 'n < 9' }).check();
  }, 'Solved');
  await edit(() => field(tab, 'What must also').fill('n == 3'), 'Solve it once');
  await tab.button('Solve it first').click();
  await tab.sees('.checklist', 'No run reaches n == 3');
  expect(await tab.source()).toBe(`// Counts up.\n${solution.text}`);
  await tab.go('#teach');
  await edit(() => field(tab, 'What must also').fill(''), 'Solved');
  await tab.page.getByRole('checkbox', { name: /Repair a/ }).check();
  const { exercises } = JSON.parse((await tab.download('Teacher’s copy')).text);
  expect(exercises[0].private).toEqual({
    reachable: [],
    variants: [],
    solution: { text: `// Counts up.\n${solution.text}` },
  });
});

test('an exercise that relied on the built-in basicSpells gets it as a file', async () => {
  const spec = COUNTER.replace('{', '{ import basicSpells.* from "./basicSpells"');
  const tab = await visit(packed(worksheet(repair('a', { files: { 'a.qnt': spec } }))));
  await tab.sees('.notice', 'has been added to it as basicSpells.qnt');
  await tab.page.getByText('basicSpells.qnt', { exact: true }).first().waitFor();
  await tab.paste(spec.replace('n < 9', 'max(n, 0) < 3'));
  await tab.sees('.standing', 'Solved');
  await tab.verdict('PROVED');
});

// The Mark page gives no mark that is not earned, and drops no hand-in.

import { expect, test } from 'vitest';
import { FROZEN } from '../web/support/frozen';
import {
  field,
  guarded,
  handIn,
  handInFile,
  linkIn,
  openTeachersCopy,
  packed,
  predict,
  repair,
  worksheet,
} from './support/classroom';
import { useSession } from './support/session';
import type { Tab } from './support/tab';
import { seriousViolations } from './support/violations';

const { visit } = useSession();

const chooseCopy = (tab: Tab, text: string) =>
  tab.choose('Choose the teacher’s copy', { 'copy.json': text });

async function useLink(tab: Tab, link: string): Promise<void> {
  await field(tab, 'The link that you gave out').fill(link);
  await tab.button('Use').click();
}

/** Each row's status and score. */
const rowsOf = ({ page }: Tab) =>
  page
    .locator('.marks tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => `${row.dataset.status} ${row.querySelector('td')?.textContent}`.trim()),
    );

test('every row of a form’s table is marked, and one student counts once', async () => {
  const tab = await visit('#mark');
  await chooseCopy(tab, JSON.stringify(worksheet(repair('a'))));
  const link = (name: string) => packed(handIn(name, { a: { text: guarded('n < 3') } }));
  const rows = ['Name,Link', `É,${link('Élodie')}`, 'Bo Chen,', `É,${link('E\u0301LODIE')}`];
  await tab.choose('Choose files', { 'form.csv': rows.join('\r\n') });
  await expect.poll(() => rowsOf(tab)).toEqual(['marked 1/1', 'unreadable', 'duplicate 1/1']);
  await tab.sees('[data-status="unreadable"]', 'Bo Chen');
  await tab.button('Remove form.csv, link 1').click();
  await expect.poll(() => rowsOf(tab)).toEqual(['unreadable', 'marked 1/1']);
  await tab.drop({ 'cy.json': Buffer.from('{"name": "\xe9"}', 'latin1') });
  await tab.sees('[data-status="unreadable"]', /cy\.json:1:11/);
  await tab.button(/Repair a/).click();
  await tab.sees('.view-lines', /n\s<\s3/);
});

test('a teacher’s copy with a faulty check is refused before any hand-in comes', async () => {
  const tab = await visit('#mark');
  const copy = (secrets: object) => JSON.stringify(worksheet(repair('a', { private: secrets })));
  for (const [text, message] of [
    [copy({ reachble: ['n == 3'] }), 'did you mean reachable'],
    [copy({ reachable: ['n == 3'], x: [] }).replace('"x"', '"reachable"'), 'given twice'],
    [copy({ variants: [{ name: 'v', options: { const: ['M=1'] } }] }), 'no constant M'],
  ] as const) {
    await chooseCopy(tab, text);
    await tab.sees('[role="alert"]', message);
    await tab.button('Change').click();
  }
  await tab.tab('Teach').click();
  const solution = { text: guarded('n < 3') };
  await openTeachersCopy(tab, worksheet(repair('a', { private: { solution, variant: [] } })));
  await tab.sees('.notice', 'did you mean');
  expect(await tab.button('Try it').count()).toBe(0);
});

test('the students’ copy is not taken for the teacher’s', async () => {
  const teacher = await visit('#teach');
  await openTeachersCopy(teacher, JSON.parse(FROZEN['teacher.json']));
  await teacher.page.getByRole('checkbox', { name: /Keep it small/ }).check();
  const link = await linkIn(teacher, 'Students’ link');
  await teacher.tab('Mark').click();
  await useLink(teacher, FROZEN['class-link.txt'].trim());
  await teacher.sees('.notice', 'It is the students’ copy');

  const assistant = await visit('#mark');
  await useLink(assistant, link);
  await assistant.sees('.notice', 'It is the students’ copy');
  await useLink(assistant, FROZEN['class-link.txt'].trim());
  await assistant.sees('[role="alert"]', 'looks like the students');
});

test('a lab is marked only with the settings that it was set with', async () => {
  const lab = '#lab=Week+3&n=1&difficulty=easy&language=quint';
  const tab = await visit(`${lab}&student=%C3%89lodie`);
  await predict(tab, 'PROVED');
  const verdict = await tab.page.locator('[data-verdict]').getAttribute('data-verdict');
  const text = await handInFile(tab);
  await tab.go('#mark');
  await tab.choose('Choose files', { 'a.json': text, 'b.json': text.replace('Élodie', 'élodie') });
  for (const other of [lab.replace('easy', 'hard'), lab.replace('Week', 'week')]) {
    await useLink(tab, other);
    await tab.sees('[role="alert"]', '2 hand-ins answered other exercises');
    expect(await rowsOf(tab)).toEqual(['mismatched ?/1', 'duplicate ?/1']);
    await tab.sees('[data-status="mismatched"]', lab);
    expect(await seriousViolations(tab)).toEqual([]);
    await tab.button('Change').click();
  }
  await useLink(tab, lab);
  const score = `${Number(verdict === 'PROVED')}/1`;
  await expect.poll(() => rowsOf(tab)).toEqual([`marked ${score}`, `duplicate ${score}`]);
});

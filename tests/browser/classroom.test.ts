import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PHONE } from './support/browser';
import {
  COUNTER,
  field,
  guarded,
  handIn,
  linkIn,
  packed,
  predict,
  unpacked,
} from './support/classroom';
import { useSession } from './support/session';
import { linkToSpec } from './support/tab';
import { seriousViolations } from './support/violations';

const { visit } = useSession();

test('an exercise is made, shared, solved in a fresh profile, handed in and marked', async () => {
  const teacher = await visit(linkToSpec(COUNTER));
  await teacher.verdict('REFUTED');
  await teacher.button('Classroom').click();
  await teacher.tab('Teach').click();
  await teacher.button('Make exercise').click();
  await field(teacher, 'Title').fill('Keep it small');
  await field(teacher, 'Prompt').fill('Stop the counter **in time**.');
  await teacher.button('Add a hint').click();
  await field(teacher, 'Hint 1').fill('Look at the guard.');
  await teacher.page.getByRole('checkbox', { name: 'n < 9' }).check();
  await teacher.button('Save and solve it').click();
  await teacher.sees('dialog [role="status"]', 'disabling every action would pass');
  await field(teacher, 'What must stay').fill('n == 2');
  await field(teacher, 'What must also').fill('n == 3');
  expect(await seriousViolations(teacher)).toEqual([]);
  await teacher.button('Save and solve it').click();
  await teacher.button('Your exercises').click();
  expect(await field(teacher, 'Students’ link').count()).toBe(0);
  await teacher.button('Close').click();
  await teacher.paste(guarded('n + 40 < 43'));
  await teacher.button('Give it out').click();
  const link = await linkIn(teacher, 'Students’ link');
  const copy = await teacher.download('Teacher’s copy');
  for (const secret of ['n + 40', 'n == 3']) {
    expect(copy.text).toContain(secret);
    expect(unpacked(link)).not.toContain(secret);
  }
  expect((await teacher.download('Students’ file')).text).toBe(unpacked(link));

  const student = await visit(link);
  await student.sees('.task strong', 'in time');
  await student.sees('.checklist', 'small fails after step, step, step, step');
  await student.sees('.conclusion', 'small');
  await student.button('Hint 1 of 1').click();
  await student.sees('.hint', 'Look at the guard.');
  await student.paste(COUNTER.replace('n <= 3', 'true'));
  await student.sees('.notice', 'locks those lines');
  await student.sees('.view-lines', /n\s<=\s3/);
  await student.paste(guarded('false'));
  await student.sees('.checklist', 'No run reaches n == 2');
  await student.paste(guarded('n < 3'));
  await student.sees('.standing', 'Solved');
  await student.page.reload();
  await student.sees('.standing', 'Solved');
  expect(await student.source()).toBe(guarded('n < 3'));
  expect(await seriousViolations(student)).toEqual([]);
  await student.button('Hand in').click();
  await field(student, 'Your name').fill('Zoë');
  const handedIn = await linkIn(student, 'Hand-in link');

  await teacher.go(handedIn);
  await teacher.choose('Choose the teacher’s copy', { [copy.name]: copy.text });
  await teacher.sees('[data-marked="1"]', '1 hand-in marked');
  await field(teacher, 'Seconds for each check').fill('1');
  const answer = (name: string, guard: string) =>
    handIn(name, { 'keep-it-small': { text: guarded(guard) } });
  await teacher.choose('Choose files', {
    'formula.json': JSON.stringify(answer('=1+1', 'n < 2')),
    'links.txt': [answer('Bo', 'n < 5'), answer('Cy', 'n < 6'), answer('Zoë', 'n < 1')]
      .map(packed)
      .join('\r\n'),
    'endless.json': JSON.stringify(answer('Ed', '1.to(10^12).forall(i => i > n - 9)')),
    'broken.json': '{"statewalk": "hand-in"',
    'huge.json': JSON.stringify(answer('Di', ' '.repeat(2 ** 20))),
  });
  await teacher.sees('[data-marked="8"]', '3 with a problem. 1 with an UNDETERMINED check');
  expect(await seriousViolations(teacher)).toEqual([]);
  const csv = (await teacher.download('Download CSV')).text.split('\r\n');
  expect(csv.map((line) => /^("[^"]*",|\W?\w*,){3}\w+/.exec(line)?.[0] ?? '')).toEqual([
    '\ufeffname,source,status,score',
    '"Zoë","link",marked,1',
    `"'=1+1","formula.json",marked,0`,
    '"Bo","links.txt, link 1",marked,0',
    '"Cy","links.txt, link 2",marked,0',
    '"Zoë","links.txt, link 3",duplicate,0',
    '"Ed","endless.json",marked,0',
    '"","broken.json",unreadable,0',
    '"","huge.json",unreadable,0',
    '',
  ]);
  expect(csv[2]).toContain('no run reaches `n == 3`');
  await teacher.sees('.groups li', /^2.*small fails.*Bo, Cy/);
  await teacher.button('Show').first().click();
  await teacher.sees('.task', 'Bo');
  await teacher.sees('.conclusion', 'small');
  await teacher.button('Back to the marks').click();
  await teacher.sees('[data-marked="8"]', '8 hand-ins');
});

test('the course keeps its answers to itself, and its progress moves to another browser', async () => {
  const tab = await visit('#course=first-steps');
  await tab.sees('.verdicts', 'The checker waits');
  await tab.page.locator('.move').first().waitFor();
  await tab.page.keyboard.press('Control+Enter');
  await tab.tab('Graph').click();
  await tab.sees('.view', 'The checker waits');
  await tab.page.keyboard.press('s');
  await tab.sees('.notice', 'So does sharing');
  expect(await tab.page.locator('[data-verdict], .searches, .panel-tools input').count()).toBe(0);
  for (const move of ['fill', 'fill', 'drain', 'drain']) await tab.takeMove(move);
  await tab.sees('.standing', 'Solved in 4 steps. No run is shorter.');

  await tab.button('Next').click();
  await tab.sees('.verdicts', 'until you have committed');
  await predict(tab, 'PROVED');
  await tab.verdict('PROVED');
  await tab.sees('.standing', 'Solved');

  await tab.go('#course=flags');
  await predict(tab, 'PROVED');
  await tab.sees('.checklist', 'The verdict is REFUTED');
  await tab.page.reload();
  await tab.sees('.task', 'You predicted PROVED');

  await tab.go('#course=say-what-is-safe');
  await field(tab, 'Your invariant').fill('true');
  await tab.button('Check').click();
  await tab.sees('.checklist', 'It holds in spite of this bug');
  await field(tab, 'Your invariant').fill('north == Red or east == Red');
  await tab.button('Check').click();
  await tab.sees('.standing', 'Solved');
  await tab.page.locator('.checklist').getByRole('button', { name: 'Play' }).first().click();
  await tab.verdict('REFUTED');

  await tab.button('All exercises').click();
  const { name, text } = await tab.download('Export progress');
  const phone = await visit('#course', PHONE);
  await phone.sees('dialog', /0 of \d+ solved/);
  await phone.choose(/^Import progress/, { [name]: text });
  await phone.sees('dialog', /3 of \d+ solved/);
  await phone.button(/A first state machine/).click();
  await phone.sees('.standing', 'Solved in 4 steps');
  expect(await seriousViolations(phone)).toEqual([]);
});

test('a lab gives each student their own tasks, and marks them by name', async () => {
  const lab = '#lab=Week+3&n=3&difficulty=easy&language=quint';
  const tab = await visit(lab);
  await field(tab, 'Your name').fill('Ada');
  await tab.button('Start').click();
  await tab.sees('.task', '1 of 3');
  const adas = await tab.source();
  const answers: Record<string, object> = {};
  let score = 0;
  for (const number of [1, 2, 3]) {
    if (number > 1) await tab.button('Next').click();
    await tab.sees('.task', `${number} of 3`);
    await predict(tab, 'PROVED');
    const verdict = await tab.page.locator('[data-verdict]').getAttribute('data-verdict');
    score += Number(verdict === 'PROVED');
    answers[`task-${number}`] = { verdict: 'PROVED' };
  }
  await tab.button('Hand in').click();
  const link = await linkIn(tab, 'Hand-in link');
  expect(JSON.parse(unpacked(link))).toMatchObject(handIn('Ada', answers));
  await tab.go(`${lab}&student=Bo`);
  await tab.sees('.task', '1 of 3');
  expect(await tab.source()).not.toBe(adas);

  await tab.go('#mark');
  await field(tab, 'The link that you gave out').fill(`https://example.org/${lab}`);
  await tab.button('Use').click();
  await field(tab, 'Hand-in links').fill(`${link} ${packed(handIn('Bo', {}))} #class1=AAAA`);
  await tab.button('Add').click();
  const csv = (await tab.download('Download CSV')).text.split('\r\n');
  expect(csv.map((line) => line.replace(', link', '').split(',').slice(2, 5).join())).toEqual([
    'status,score,out of',
    `marked,${score},3`,
    'marked,0,3',
    'unreadable,0,3',
    '',
  ]);
});

test('a loop made by hand breaks a temporal property, and survives a reload', async () => {
  const spec = `module a {
    var n: int
    action init = n' = 0
    action flip = all { n < 2, n' = 1 - n }
    action finish = all { n < 2, n' = 2 }
    action step = any { flip, finish }
    temporal ends = weakFair(step, n) implies eventually(n == 2)
  }`;
  const project = { files: { 'a.qnt': spec }, entry: 'a.qnt', options: { temporal: ['ends'] } };
  const tab = await visit(
    packed({ statewalk: 'exercise', version: 1, id: 'a', kind: 'break', title: 'A', ...project }),
  );
  await tab.takeMove('flip');
  await tab.takeMove('flip');
  await tab.sees('.checklist[aria-busy="false"]', 'breaks nothing yet');
  await tab.page.getByLabel('And then it').selectOption('repeats from step 0 for ever');
  await tab.sees('.standing', 'Solved');
  await tab.page.reload();
  await tab.sees('.checklist', 'Passed');
  await tab.button('Show the checker’s run').click();
  await tab.verdict('REFUTED');
});

test('a prompt from a link runs nothing and fetches nothing', async () => {
  const prompt = [
    '<script>document.title = "ran"</script>',
    '',
    '<img src="pixel.png" onerror="document.title = 1"> ![picture](pixel.png)',
    '',
    '[script](javascript:alert(1)) [draft](#draft=1) [site](https://example.org/) `<b>`',
  ];
  const spec = { files: { 'a.qnt': COUNTER }, entry: 'a.qnt' };
  const exercise = { id: 'a', kind: 'break', title: '<i>A</i>', prompt, ...spec };
  const link = packed({ statewalk: 'exercise', version: 1, ...exercise });
  const tab = await visit(link);
  await tab.sees('.markdown', '<script>document.title');
  await tab.sees('.task h2', '<i>A</i>');
  const elements = await tab.page
    .locator('.markdown *')
    .evaluateAll((all) => all.map((each) => each.getAttribute('href') ?? each.tagName));
  expect(new Set(elements)).toEqual(new Set(['P', 'CODE', 'https://example.org/']));
  await tab.go(link.slice(0, -20));
  await tab.sees('.notice', 'cut short');
});

test('the course’s solutions all pass on the Mark page, those that need the solver too', async () => {
  const tab = await visit('#mark');
  await tab.button('Use the built-in course').click();
  await field(tab, 'Seconds for each check').fill('60');
  const solutions = readFileSync('tests/cli/cases/course-solutions.json', 'utf8');
  await tab.choose('Choose files', { 'solutions.json': solutions });
  await tab.sees('.marks tbody td', /^(\d+)\/\1$/);
});

import { expect, test } from 'vitest';
import { useSession } from './support/session';
import { counter } from './support/specs';
import { linkTo, linkToSpec } from './support/tab';

const { visit, visitBeside } = useSession();

const LIBRARY = 'module lib {\n  pure val LIMIT = 2\n}\n';
const IMPORTER = `module main {
  import lib.* from "./parts/lib"
  pure def min(a, b) = if (a < b) a else b
  var n: int
  action init = n' = 0
  action step = n' = min(n + 1, LIMIT)
  invariant small = n <= LIMIT
}
`;

test('an error gets a squiggle and a place, and fixing it brings the verdict back', async () => {
  const tab = await visit(linkToSpec(counter(5, 6)));
  await tab.verdict('PROVED');
  await tab.placeCursor(4, 22);
  await tab.page.keyboard.type('true + ');
  await tab.verdict('BAD_SPEC');
  await tab.page.locator('.squiggly-error').first().waitFor();
  await tab.sees('.problem.error', 'line 4');
  await tab.sees('.trace-bar', 'for the previous text');
  for (let count = 0; count < 'true + '.length; count++) await tab.page.keyboard.press('Backspace');
  await tab.verdict('PROVED');
  await tab.page.locator('.squiggly-error').first().waitFor({ state: 'detached' });
});

test('the fired action, its write and the failing formula are marked', async () => {
  const tab = await visit(linkToSpec(counter(5, 3)));
  await tab.page.locator('.monaco-editor .mark-fired').first().waitFor();
  await tab.sees('.mark-note-value', /n\s2\s→\s3/);
  await tab.sees('.mark-note-culprit', /n\sis\s3/);
  await tab.page.keyboard.press('w');
  await tab.sees('.reasons', /n is 3, written at step 3/);
});

test('names have types, comments, definitions, uses and completions, and can be renamed', async () => {
  const tab = await visit(linkToSpec(counter(5, 6)));
  const { keyboard } = tab.page;
  await tab.verdict('PROVED');
  await tab.placeCursor(4, 17);
  await keyboard.press('ControlOrMeta+K');
  await keyboard.press('ControlOrMeta+I');
  await tab.sees('.monaco-hover', /var\sn:\sint.*How many so far\./s);
  await keyboard.press('Escape');

  await tab.placeCursor(6, 18);
  await keyboard.press('F12');
  await tab.sees('.active-line-number', '5');
  await keyboard.press('Shift+F12');
  await tab.sees('.peekview-title', '(2)');
  await keyboard.press('Escape');

  await tab.placeCursor(3, 7);
  await keyboard.press('F2');
  await tab.page.locator('input.rename-input:focus').fill('total');
  await keyboard.press('Enter');
  await expect.poll(() => tab.source()).toBe(counter(5, 6).replace(/\bn\b/g, 'total'));

  await tab.placeCursor(7, 20);
  await keyboard.type(' incr');
  await tab.sees('.suggest-widget', 'increment');
});

test('a missing import is asked for', async () => {
  const tab = await visit(linkToSpec(IMPORTER));
  await tab.verdict('BAD_SPEC');
  await tab.choose('Choose lib.qnt…', { 'anything.qnt': LIBRARY });
  expect(await tab.verdict('PROVED')).toBe(3);
  await tab.tab('spec.qnt').click();
  await tab.placeCursor(7, 27);
  await tab.page.keyboard.press('F12');
  await tab.sees('[role="tab"][aria-selected="true"]', 'lib.qnt');
});

test('stepping opens the file of the action that fired', async () => {
  const main = 'module main {\n  import counter.* from "./counter"\n}\n';
  const files = { 'main.qnt': main, 'counter.qnt': counter(5, 3) };
  const tab = await visit(linkTo({ files, entry: 'main.qnt' }));
  await tab.sees('.mark-note-culprit', /n\sis\s3/);
  await tab.tab('main.qnt').click();
  await tab.button('Previous step').click();
  await tab.sees('.mark-note-value', /n\s1\s→\s2/);
});

test('dropped files open together, and start from the one that imports the rest', async () => {
  const tab = await visit();
  await tab.verdict('REFUTED');
  const files = { 'lib.qnt': LIBRARY, 'main.qnt': IMPORTER.replace('parts/', '') };
  await tab.drop(files);
  expect(await tab.verdict('PROVED')).toBe(3);
  expect(await tab.source()).toBe(files['main.qnt']);
});

test('a constant without a value is asked for, and the step action can be chosen', async () => {
  const spec = `module open { const N: int  var n: int  action init = n' = 0
    action step = n' = (n + 1) % N  action leap = n' = N  val safe = n < N }`;
  const tab = await visit(linkToSpec(spec));
  await tab.verdict('BAD_SPEC');
  await tab.page.getByRole('textbox', { name: 'Value of N' }).fill('4');
  await tab.page.keyboard.press('Enter');
  expect(await tab.verdict('PROVED')).toBe(4);
  await tab.button('Increase N').click();
  await tab.sees('[data-states="5"]', 'for N = 5');
  await tab.button('Properties and options').click();
  await tab.page.getByLabel('Step action').selectOption('leap');
  await tab.verdict('REFUTED');
});

test('a renamed spec with no invariant gets one in a click, and travels as a file', async () => {
  const used = 'val count = if (small) 1 else 0\n  val small';
  const tab = await visit(linkToSpec(counter(5, 3).replace('invariant small', used)));
  await tab.sees('[data-verdict="UNDETERMINED"]', 'nothing was checked');
  await tab.button('Rename this file').click();
  await tab.page.getByRole('textbox', { name: 'File name' }).fill('tally');
  await tab.button('Rename').click();
  await tab.button('small').click();
  await tab.sees('.conclusion', 'breaks small');
  await tab.button('Share').click();
  const { name, text } = await tab.download('Save as a file');
  expect(name).toBe('tally.statewalk.json');

  const reader = await visit();
  await reader.choose('Open specs or a trace', { [name]: text });
  await reader.sees('[data-finding]', 'Replayed here: REFUTED');
});

test('an edit survives a reload at once, and opening a link does not overwrite it', async () => {
  const tab = await visit();
  await tab.paste(counter(4, 9));
  await tab.page.reload();
  expect(await tab.verdict('PROVED')).toBe(5);

  const other = await visitBeside(tab, linkToSpec(counter(7, 9)));
  expect(await other.verdict('PROVED')).toBe(8);
  await other.paste(counter(2, 9));
  await tab.page.reload();
  expect(await tab.verdict('PROVED')).toBe(5);
});

test('two tabs on one draft both keep their edits', async () => {
  const left = await visit();
  await left.paste(counter(1, 9));
  const right = await visitBeside(left);
  expect(await right.verdict('PROVED')).toBe(2);
  await right.paste(counter(2, 9));
  await left.page.bringToFront();
  await left.paste(counter(3, 9));
  await Promise.all([left.page.reload(), right.page.reload()]);
  expect([await left.verdict('PROVED'), await right.verdict('PROVED')]).toEqual([4, 3]);
});

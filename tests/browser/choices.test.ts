// What the page checks unasked, and that it keeps what the user chose.

import { expect, test } from 'vitest';
import { useSession } from './support/session';
import { linkTo, linkToSpec, type Tab } from './support/tab';

const { visit } = useSession();

const MACHINE = "  var n: int\n  action init = n' = 0\n  action step = n' = (n + 1) % 3\n";
const spec = (...lines: string[]) => `module spec {\n${MACHINE}  ${lines.join('\n  ')}\n}\n`;
const box = ({ page }: Tab, name: string) => page.getByRole('checkbox', { name, exact: true });
const checked = ({ page }: Tab) => page.locator('.property-name').allInnerTexts();

async function inOptions(tab: Tab, choose: () => Promise<unknown>): Promise<void> {
  await tab.button('Properties and options').click();
  await choose();
  await tab.button('Done').click();
}

test('every unused `val` is checked, and one written after an untick joins them', async () => {
  const first = ['val unsafe = n > 5', 'val mutualExclusion = not(unsafe)', 'val atHome = n == 0'];
  const tab = await visit(linkToSpec(spec(...first)));
  await tab.verdict('REFUTED');
  expect(await checked(tab)).toEqual(['atHome', 'mutualExclusion']);
  await inOptions(tab, () => box(tab, 'atHome').uncheck());
  await tab.verdict('PROVED');
  await tab.sees('[data-unchecked]', 'Not checked: atHome');
  const link = await tab.shareLink();

  await tab.page.reload();
  await tab.verdict('PROVED');
  await tab.paste(spec(...first, 'val neverTwo = n != 2'));
  await tab.page.reload();
  await tab.verdict('REFUTED');
  expect(await checked(tab)).toEqual(['neverTwo', 'mutualExclusion']);

  const reader = await visit(link);
  await reader.verdict('PROVED');
  await reader.paste(spec(...first, 'invariant neverOne = n != 1'));
  await reader.verdict('REFUTED');
  expect(await checked(reader)).toEqual(['neverOne', 'mutualExclusion']);
});

test('a link says what its list leaves out, and a name that is gone can be dropped', async () => {
  const link = linkToSpec(spec('val typeOK = n >= 0', 'val small = n < 2'), {
    invariant: ['typeOK'],
  });
  await (await visit(`${link}&embed`)).sees('[data-verdict="PROVED"]', 'Not checked: small');
  const tab = await visit(link);
  await tab.verdict('PROVED');
  await tab.button('Check it too').click();
  await tab.verdict('REFUTED');
  await tab.paste(spec('val typeOK = n >= 0', 'val smallish = n < 3'));
  await tab.button('Stop checking small').click();
  await tab.verdict('PROVED');
  expect(await checked(tab)).toEqual(['typeOK', 'smallish']);
});

test('another module, engine or file loses no option', async () => {
  const files = {
    'a.qnt': `module a {\n  const N: int\n${MACHINE}  val below = n < N\n}\nmodule b {\n${MACHINE}  val small = n < 9\n}\n`,
    'other.qnt': spec('val tiny = n < 7'),
  };
  const options = { main: 'a', const: ['N=5'], invariant: ['below', 'n != 8'], deadlock: true };
  const tab = await visit(linkTo({ files, entry: 'a.qnt', options }));
  await tab.verdict('PROVED');
  const choose = (label: string, value: string) =>
    inOptions(tab, () => tab.page.getByRole('combobox', { name: label }).selectOption(value));
  await choose('Module', 'b');
  await tab.sees('.notice', 'Set aside until you go back to a: N=5, below.');
  await expect.poll(() => checked(tab)).toEqual(['n != 8', 'small', 'no deadlock']);

  await tab.page.reload();
  await tab.tab('other.qnt').click();
  await tab.button('Check this file instead').click();
  await expect.poll(() => checked(tab)).toEqual(['tiny', 'no deadlock']);
  await tab.tab('a.qnt').click();
  await tab.button('Check this file instead').click();
  await tab.sees('.property', 'small');
  await choose('Module', 'a');
  await tab.sees('.property', /below.*for N = 5/);
  expect(await checked(tab)).toEqual(['n != 8', 'below', 'no deadlock']);

  await tab.button('Properties and options').click();
  const hypothesis = tab.page.getByRole('textbox', { name: 'Inductive invariant' });
  await hypothesis.fill('n >= 0');
  await hypothesis.press('Enter');
  await tab.page.getByRole('combobox', { name: 'Engine' }).selectOption('explicit');
  expect(await hypothesis.inputValue()).toBe('');
  await tab.page.getByRole('combobox', { name: 'Engine' }).selectOption('auto');
  expect(await hypothesis.inputValue()).toBe('n >= 0');
});

test('Convert to Quint keeps the ticked invariants', async () => {
  const text = JSON.stringify({
    fields: ['n'],
    initial: { n: 0 },
    transitions: [{ label: 'go', when: { n: 0 }, set: { n: 1 } }],
    invariants: { 'never one': { forbid: { n: 1 } }, 'never two': { forbid: { n: 2 } } },
  });
  const tab = await visit(linkTo({ files: { 'a.json': text }, entry: 'a.json' }));
  await tab.verdict('REFUTED');
  await inOptions(tab, () => box(tab, 'never one').uncheck());
  await tab.button('Convert to Quint').click();
  await tab.sees('[data-verdict="PROVED"]', 'Not checked: never_one');
  expect(await checked(tab)).toEqual(['never_two']);
});

const SPELLBOUND = {
  files: {
    'm/spec.qnt': spec(
      'import basicSpells.* from "../spells/basicSpells"',
      'val small = max(n, 1) < 3',
    ),
  },
  entry: 'm/spec.qnt',
};

test('a stored link or draft that relied on our basicSpells gets it, visibly', async () => {
  const tab = await visit(linkTo(SPELLBOUND));
  await tab.verdict('PROVED');
  await tab.sees('.notice', 'added to it as spells/basicSpells.qnt');
  await tab.button('Share').click();
  await tab.sees('.shared-files', /m\/spec.qnt 7 lines\s*spells\/basicSpells.qnt \d+ lines/);

  await tab.page.evaluate(
    (project) => localStorage.setItem('statewalk.draft1.old', JSON.stringify({ project })),
    SPELLBOUND,
  );
  await tab.go('#draft=old');
  await tab.sees('.notice', 'This draft relied on');
  await tab.verdict('PROVED');
  await tab.tab('basicSpells.qnt').waitFor();
});

test('a new spec that lacks basicSpells is only offered ours, also in its draft and link', async () => {
  const tab = await visit();
  await tab.verdict('REFUTED');
  await tab.drop({ 'spec.qnt': SPELLBOUND.files['m/spec.qnt'] });
  await tab.verdict('BAD_SPEC');
  await tab.page.reload();
  await tab.verdict('BAD_SPEC');
  const reader = await visit(await tab.shareLink());
  await reader.verdict('BAD_SPEC');
  await reader.button('Add Statewalk’s basicSpells.qnt').click();
  await reader.verdict('PROVED');
  await reader.tab('basicSpells.qnt').waitFor();
});

test('persistent storage is asked for once, when work is first stored', async () => {
  const tab = await visit(linkToSpec(spec('val small = n < 9')));
  await tab.verdict('PROVED');
  let requests = 0;
  await tab.page.exposeFunction('noteRequest', () => requests++);
  await tab.page.evaluate(
    'void (navigator.storage.persist = () => noteRequest().then(() => false))',
  );
  await tab.paste(spec('val small = n < 1'));
  await tab.verdict('REFUTED');
  await tab.paste(spec('val small = n < 8'));
  await tab.verdict('PROVED');
  expect(requests).toBe(1);
  await tab.button('Examples').click();
  await tab.sees('dialog', 'has not promised to keep drafts');
});

test('renaming an action is not taken for a fix', async () => {
  const named = (name: string, limit: number) =>
    `module spec {\n  var n: int\n  action init = n' = 0\n  action ${name} = all { n < 2, n' = n + 1 }\n  action step = any { ${name}, n' = n }\n  val small = n < ${limit}\n}\n`;
  const tab = await visit(linkToSpec(named('up', 2)));
  await tab.verdict('REFUTED');
  await tab.page.locator('.step').first().waitFor();
  await tab.paste(named('climb', 3));
  await tab.sees('[data-finding]', 'The old counterexample still runs, but small now holds');
});

// Ordinary files, the limits on what is opened and kept, and what the page gives out.

import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { PHONE } from './support/browser';
import { installProbes } from './support/probes';
import { useSession } from './support/session';
import { counter } from './support/specs';
import { linkTo, linkToSpec } from './support/tab';
import { seriousViolations } from './support/violations';

const { visit } = useSession(undefined, installProbes);

const MB = 2 ** 20;
const padded = (text: string, size: number) => text.padEnd(size, ' ');

test('markers, hovers, jumps and renames have the right columns after non-ASCII text', async () => {
  const spec = `module m {
  /* é漢😀😀 */ var total: int
  action init = total' = 0
\taction step = all { "😀e\u0301😀" != "𝒳", total' = total }
  invariant fine = "😀😀😀" != "" and totl == 0
}
`;
  const columnOf = (line: number, word: string) => spec.split('\n')[line - 1].indexOf(word) + 1;
  const tab = await visit(linkToSpec(spec));
  const { page } = tab;
  const cursor = () => page.evaluate('({ ...monaco.editor.getEditors()[0].getPosition() })');
  await page.locator('.squiggly-error').waitFor();
  const start = columnOf(5, 'totl');
  expect(await page.evaluate('monaco.editor.getModelMarkers({})')).toMatchObject([
    { startLineNumber: 5, startColumn: start, endColumn: start + 4 },
  ]);
  await tab.button('line 5').click();
  expect(await cursor()).toEqual({ lineNumber: 5, column: start });

  const mended = spec.replace('totl', 'total');
  await tab.paste(mended);
  await tab.verdict('PROVED');
  // The last letter, which two columns too many would miss.
  await tab.placeCursor(4, columnOf(4, "total'") + 4);
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.press('ControlOrMeta+I');
  await tab.sees('.monaco-hover', /var\stotal:\sint/);
  await page.keyboard.press('Escape');
  await tab.placeCursor(4, columnOf(4, "total'") + 4);
  await page.keyboard.press('F12');
  await expect.poll(cursor).toEqual({ lineNumber: 2, column: columnOf(2, 'total') });
  await page.keyboard.press('F2');
  await page.locator('input.rename-input:focus').fill('sum');
  await page.keyboard.press('Enter');
  await expect.poll(() => tab.source()).toBe(mended.replaceAll('total', 'sum'));
});

test('files open alike in any encoding and under any name, up to their limits', async () => {
  const tab = await visit('', PHONE);
  await tab.verdict('REFUTED');
  const main = (limit: number) => `module main {
  import lib.* from "./mes données"
  var n: int
  action init = n' = 0
  action step = n' = (n + 1) % ${limit}
  invariant differ = ACUTE != "è"
}`;
  const library = 'module lib {\n  pure val ACUTE = "é"\n}\n';
  const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const encodings = [
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(windows(text)),
    (text: string) => Buffer.from(windows(text), 'utf16le'),
    (text: string) => Buffer.from(windows(text), 'utf16le').swap16(),
  ];
  for (const [position, encode] of encodings.entries()) {
    const name = 'mes données.qnt'.normalize(position % 2 ? 'NFD' : 'NFC');
    await tab.drop({ [name]: encode(library), '主 spec.qnt': encode(main(position + 1)) });
    await tab.sees(`[data-verdict="PROVED"][data-states="${position + 1}"]`, 'differ');
    expect(await tab.source()).toBe(main(position + 1));
  }
  await tab.drop({ 'old.qnt': Buffer.from(library, 'latin1') });
  await tab.sees('.notice', /old.qnt .* not UTF-8 at line 2, column 21. Save it as UTF-8/);
  await tab.sheet();

  const many = (count: number, limit: number) => ({
    'a.qnt': counter(limit, 99),
    ...Object.fromEntries(Array.from({ length: count - 1 }, (_, at) => [`${at}x.qnt`, ''])),
  });
  await tab.drop(many(201, 10));
  await tab.sees('.notice', 'more than 200 files');
  await tab.drop(many(200, 11));
  await tab.sees('[data-states="12"]', 'PROVED');
  await tab.drop({ 'a.qnt': padded('', 4 * MB), 'b.qnt': padded('', 4 * MB + 1) });
  await tab.sees('.notice', 'larger than 8 MB in all');
  await tab.drop({ 'a.qnt': padded(counter(12, 99), 8 * MB + 1) });
  await tab.sees('.notice', 'a.qnt is larger than 8 MB');

  // The browser's own quota lies between these two.
  await tab.drop({ 'a.qnt': padded(counter(13, 99), 4 * MB) });
  await tab.sees('[data-states="14"]', 'PROVED');
  expect(await tab.text('.notices')).not.toContain('storage');
  await tab.drop({ 'a.qnt': padded(counter(14, 99), 8 * MB) });
  await tab.sees('[data-states="15"]', 'PROVED');
  await tab.sees('.notice', 'not saving drafts: its storage is full');
  tab.page.on('dialog', (dialog) => dialog.accept());
  await tab.page.reload();
  await tab.sees('[data-states="14"]', 'PROVED');
});

test('a link near the limit opens; past it, the page refuses to open or to make one', async () => {
  const noisy = (bytes: number) => {
    const noise = createHash('shake256', { outputLength: bytes }).digest('base64');
    return { files: { 'a.qnt': counter(2, 9), 'noise.txt': noise }, entry: 'a.qnt' };
  };
  const near = linkTo(noisy(740_000));
  expect(near.length).toBeGreaterThan(980_000);
  const tab = await visit(near, PHONE);
  await tab.verdict('PROVED');
  await tab.go(linkTo(noisy(760_000)));
  await tab.sees('.notice', /too long.*a link holds 1,000,000/);
  await tab.button('Dismiss').click();
  await tab.drop({ 'a.statewalk (1).json': JSON.stringify({ version: 1, ...noisy(760_000) }) });
  await tab.page.waitForURL(/#draft=/);
  await tab.button('Share').click();
  await tab.sees('dialog', 'No link can be made');
  expect((await tab.download('Save as a file')).text.length).toBeGreaterThan(1_000_000);
  await tab.button('Close').click();

  await tab.go(linkToSpec(counter(10_000, 10_000)));
  await tab.page.locator('.scrubber input[max="10000"]').waitFor();
  await tab.button('Share').click();
  await tab.sees('dialog', /The run is left out.*over 10,000 states/);
});

test('a report of a wrong verdict has all that it needs, and the notices are linked', async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const tab = await visit(linkToSpec(counter(5, 3), { 'max-steps': 7 }), { ...PHONE, permissions });
  await tab.sees('.conclusion', 'breaks small');
  await tab.button('Wrong verdict?').click();
  await tab.sees('dialog', 'treated as a security fault');
  await tab.page.getByRole('textbox', { name: 'What you expected' }).fill('PROVED');
  await tab.button('Copy the report').click();
  await tab.sees('dialog [role="status"]', 'Report copied');
  expect(await seriousViolations(tab)).toEqual([]);
  const report = await tab.page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/Statewalk: \d+\.\d+\.\d+.*\n- Browser: .*Chrome.*\n- Verdict: REFUTED/);
  expect(report).toMatch(/^statewalk check --json spec.qnt .*--invariant small .*--max-steps 7/m);
  for (const part of ['Expected: PROVED', counter(5, 3), '"max-steps":7', '"counterexample":[']) {
    expect(report).toContain(part);
  }
  await tab.go(/#v1=\S+/.exec(report)?.[0] ?? '');
  await tab.sees('[data-finding]', 'Replayed here: REFUTED');

  await tab.button('Help').click();
  const address = await tab.page
    .getByRole('link', { name: 'third-party notices' })
    .getAttribute('href');
  const notices = await tab.page.evaluate(
    async (href) => (await fetch(href ?? '')).text(),
    address,
  );
  const works = [
    ...['preact', '@preact/signals-core', 'monaco-editor', 'lucide', '@fontsource/jetbrains-mono'],
    ...['z3-solver', 'Graphviz', 'Emscripten', 'musl', 'Codicons', 'DOMPurify', 'jsonc-parser'],
  ];
  for (const work of works) expect(notices).toMatch(new RegExp(`^=+\n${work}.*\n=+\n\n.`, 'm'));
  expect(notices).toContain('SIL OPEN FONT LICENSE');
  expect(notices).not.toMatch(/^- (mermaid|vitest|fast-check)/m);
});

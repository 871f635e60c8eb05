// Edits in one tab do not grow its memory. `EDITS=1000` asks for more, and prints the figures.

import { expect, test } from 'vitest';
import { engineWorkers, installProbes } from './support/probes';
import { useSession } from './support/session';
import { counter } from './support/specs';
import { linkToSpec, type Tab } from './support/tab';

const EDITS = Number(process.env.EDITS ?? 40);
const EDITS_IN_ROUND = 20;
const VIEWS = ['Sequence', 'Graph', 'State', 'Stage'];

/** The browser compiles more code as it warms up, and the editor can undo every edit. */
const WARMING_BYTES = 3e6;
const BYTES_FOR_EDIT = 2000;

const { visit } = useSession(undefined, installProbes);

/** Each is a key in place of the limit's digit, with the verdict and the states that it gives. */
const KEYS = [
  ['2', '[data-verdict="PROVED"][data-states="3"]'],
  ['7', '[data-verdict="REFUTED"]'],
  ['x', '[data-verdict="BAD_SPEC"]'],
  ['4', '[data-verdict="PROVED"][data-states="5"]'],
  ['9', '[data-verdict="REFUTED"]'],
];

/** Not by Monaco's Go to Line, which itself keeps a node each time that it opens. */
const PLACE_CURSOR = `{
  const [editor] = monaco.editor.getEditors();
  editor.setPosition({ lineNumber: 5, column: 33 });
  editor.focus();
}`;

/** Goes through every view, and ends in the same state each time. */
async function editForRound(tab: Tab): Promise<void> {
  const { keyboard } = tab.page;
  for (const view of VIEWS) {
    await tab.tab(view).click();
    await tab.page.evaluate(PLACE_CURSOR);
    for (const [key, verdict] of KEYS) {
      await keyboard.press('Shift+ArrowLeft');
      await keyboard.insertText(key);
      await tab.page.locator(verdict).waitFor();
    }
  }
}

async function measure(tab: Tab) {
  const { page } = tab;
  await tab.sees('.mark-note-culprit', /n\sis\s6/);
  await page.locator('.view[aria-busy="false"] .stage-sheet').waitFor();
  await page.locator('.move[aria-disabled="false"]').waitFor();
  const client = await page.context().newCDPSession(page);
  // The second collects what only the first one's finalisers let go of.
  for (const _ of [1, 2]) await client.send('HeapProfiler.collectGarbage');
  const { nodes, jsEventListeners: listeners } = await client.send('Memory.getDOMCounters');
  const { usedSize: heap } = await client.send('Runtime.getHeapUsage');
  await client.detach();
  const sizes = engineWorkers(page).map((worker) =>
    worker.evaluate<number>('self.engineMemory?.buffer.byteLength ?? 0'),
  );
  const wasm = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
  const models = await page.evaluate<number>('monaco.editor.getModels().length');
  return { heap, nodes, listeners, models, workers: page.workers().length, wasm };
}

test(`${EDITS} edits do not grow the page`, { timeout: 120_000 + 5000 * EDITS }, async () => {
  const tab = await visit(linkToSpec(counter(1, 6)));
  await tab.verdict('PROVED');
  await tab.focusEditor();
  await editForRound(tab);
  const before = await measure(tab);
  for (let edits = 0; edits < EDITS; edits += EDITS_IN_ROUND) {
    if (process.env.EDITS && edits % 200 === 0) console.log(edits, await measure(tab));
    await editForRound(tab);
  }
  const after = await measure(tab);
  if (process.env.EDITS) console.log(EDITS, after);
  expect(after.heap - before.heap).toBeLessThan(WARMING_BYTES + BYTES_FOR_EDIT * EDITS);
  expect(after.nodes - before.nodes).toBeLessThan(EDITS_IN_ROUND);
  expect(after.listeners - before.listeners).toBeLessThan(EDITS_IN_ROUND);
  expect(after.workers).toBeLessThanOrEqual(before.workers);
  expect([after.models, after.wasm]).toEqual([1, before.wasm]);
  expect(before.wasm).toBeGreaterThan(0);

  await tab.go(linkToSpec(counter(2, 6)));
  await tab.verdict('PROVED');
  expect(await tab.page.evaluate('monaco.editor.getModels().length')).toBe(1);
});

// JSON specs, reports and exports, and the ways onward from a large search.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSession } from './support/session';
import { ROOT } from './support/site';
import { linkToSpec } from './support/tab';

const { visit } = useSession();

const example = (name: string) => readFileSync(join(ROOT, `public/examples/${name}.json`), 'utf8');

test('a pasted JSON spec is drawn, completed, shared, kept and converted', async () => {
  const tab = await visit();
  await tab.verdict('REFUTED');
  const loaded: string[] = [];
  tab.page.on('request', (request) => loaded.push(request.url()));
  await tab.paste(example('open_door'));
  await tab.tab('lost_update.json').waitFor();
  await tab.sees('.property', 'one_at_a_time');
  await tab.sees('.graph-arrow.taken', 'bob_enters');
  const box = () => tab.page.locator('.graph-token').getAttribute('data-box');
  expect(await box()).not.toBe('0');
  await tab.goToStep(0);
  await expect.poll(box).toBe('0');
  expect(loaded.filter((url) => url.includes('jsonMode'))).toHaveLength(1);

  await tab.placeCursor(9, 16);
  await tab.page.keyboard.press('Control+Space');
  await tab.sees('.suggest-widget', 'locked');
  await tab.page.keyboard.press('Escape');
  await tab.page.locator('.view-line span span', { hasText: '"forbid"' }).hover();
  await tab.sees('.monaco-hover', 'Holds unless all of these fields');

  const link = await tab.shareLink();
  await tab.focusEditor();
  await tab.page.keyboard.press('ControlOrMeta+Z');
  await tab.tab('lost_update.qnt').waitFor();
  await tab.paste(example('open_door').replace('"when"', '"guard"'));
  await tab.sees('.problem', 'when');
  await tab.page.locator('.squiggly-warning').first().waitFor();
  await tab.page.reload();
  await tab.sees('.problem', 'guard');

  await tab.go(link);
  await tab.sees('[data-finding]', 'Replayed here: REFUTED');
  await tab.choose('Open specs or a trace', { 'order.json': example('stuck_order') });
  await tab.sees('.conclusion', 'Trapped at step 2');
  await tab.button('Convert to Quint').click();
  await tab.tab('stuck_order.qnt').waitFor();
  expect(await tab.verdict('REFUTED')).toBe(10);
});

test('reports and exports are the engine’s own', async () => {
  const tab = await visit('#example=open_door');
  await tab.verdict('REFUTED');
  await tab.button('Share').click();
  const expected = [
    ['SARIF', 'open_door.sarif', '"invariant/one_at_a_time"'],
    ['JUnit', 'open_door.junit.xml', 'InvariantViolated'],
    ['Mermaid graph', 'open_door_graph.mmd', 'stateDiagram-v2'],
    ['DOT graph', 'open_door.dot', 'digraph'],
    ['SVG trace', 'open_door_trace.svg', '<svg'],
    ['TLA+', 'Open_door.tla', 'MODULE Open_door'],
    ['Promela', 'open_door.pml', 'proctype'],
  ] as const;
  for (const [button, name, part] of expected) {
    expect(await tab.download(button)).toEqual({ name, text: expect.stringContaining(part) });
  }
  await tab.go('#example=lost_update_fixed');
  await tab.sees('.property', 'Holds in all');
  await tab.button('Share').click();
  await tab.button('SVG trace').click();
  await tab.sees('.download-status', 'Nothing was written: there is no trace to draw');
});

const WORKERS = `module workers {
  pure val NAMES = Set("a", "b", "c", "d", "e", "f")
  var done: str -> int
  action init = done' = NAMES.mapBy(_ => 0)
  action step = nondet w = NAMES.oneOf()
    done' = done.setBy(w, n => (n + 1) % 10)
  invariant small = NAMES.forall(w => done.get(w) < 10)
}
`;

test('a search that runs out of memory offers TLA+, and symmetry where it applies', async () => {
  const tab = await visit(linkToSpec(WORKERS, { 'max-memory': 4 }));
  await tab.sees('.property', 'out of memory');
  expect((await tab.download('Export to TLA+')).name).toBe('workers.tla');
  await tab.button('Use symmetry in NAMES').click();
  // The multisets of six digits.
  expect(await tab.verdict('PROVED')).toBe(5005);
  await tab.sees('.property', 'up to symmetry in NAMES');
  await tab.go(await tab.shareLink());
  await tab.sees('.search-facts', '5,005 states up to symmetry');

  await tab.paste(WORKERS.replace('< 10)', '< 10 or w == "a")'));
  await tab.verdict('BAD_SPEC');
  await tab.button('Turn symmetry off').click();
  await tab.sees('.property', 'out of memory');
});

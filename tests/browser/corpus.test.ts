// Real specs, from the reference material beside the checkout. Skipped where that is absent.

import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { needs } from '../support/needs';
import { CORPUS, searches } from '../web/support/corpus';
import { useSession } from './support/session';
import { linkTo } from './support/tab';

/** The searches are shared out among this many tests, each in one tab. */
const BATCHES = 4;

function withImports(path: string, files: Record<string, string> = {}): Record<string, string> {
  if (path in files || !existsSync(join(CORPUS, path))) return files;
  const text = readFileSync(join(CORPUS, path), 'utf8');
  files[path] = text;
  for (const [, target] of text.matchAll(/\bfrom\s+"([^"]+)"/g)) {
    withImports(posix.join(posix.dirname(path), `${target}.qnt`), files);
  }
  return files;
}

const { visit } = useSession();

test.for(Array.from({ length: BATCHES }, (_, batch) => batch))(
  'every search of batch %i opens, gets its verdict and is drawn',
  needs('shared'),
  async (batch) => {
    // A narrow window loads no editor, which this test has no use for.
    const tab = await visit('', { viewport: { width: 780, height: 900 } });
    for (const search of searches.filter((_, index) => index % BATCHES === batch)) {
      const { id, file, main, init, step, invariants } = search;
      const options = { main, init, step, invariant: Object.keys(invariants) };
      const link = linkTo({
        files: withImports(file),
        entry: file,
        options,
        note: `Search ${id}.`,
      });
      const outcomes = Object.values(invariants).map(({ holds }) => holds);
      const expected = outcomes.includes(false)
        ? 'REFUTED'
        : outcomes.length > 0
          ? 'PROVED'
          : 'UNDETERMINED';
      await tab.page.evaluate((hash) => location.assign(hash), link);
      await tab.sees('.note', `Search ${id}.`);
      const states = await tab.verdict(expected);
      if (expected !== 'REFUTED') expect(states, id).toBe(search.reachable_states);
      for (const view of ['Stage', 'Sequence', 'State']) {
        await tab.tab(view).dispatchEvent('click');
        await tab.page
          .locator(`.trace:has(.player) .view[aria-label="${view}" i][aria-busy="false"]`)
          .waitFor();
        expect(await tab.page.locator('.view [role="alert"]').count(), `${id}, ${view}`).toBe(0);
      }
    }
  },
);

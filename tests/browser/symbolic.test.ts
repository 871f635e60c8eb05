// The solver in the page. The site's host sets no special headers.

import { describe, expect, inject, test } from 'vitest';
import { EXAMPLES } from '../../web/project/examples';
import { useSession } from './support/session';
import { serveFolder } from './support/site';
import { counter, ENDLESS } from './support/specs';
import { linkToSpec, type Tab } from './support/tab';

const { visit } = useSession();

const SOLVER_FILES = /\/z3-/;

/** `n` is always even, so it is never 101; but it may be 99 for all that `safe` says. */
const EVENS = `module evens {
  var n: int
  action init = n' = 0
  action add(k: int): bool = n' = n + 2 * k
  action step = nondet k = Nat.oneOf()
    add(k)
  invariant safe = n != 101
  temporal grows = eventually(n > 0)
}
`;

/** Z3 does not settle this in any time that a test would wait. */
const CUBES = `module cubes {
  var sum: int
  action init = sum' = 0
  action step = {
    nondet x = Int.oneOf()
    nondet y = Int.oneOf()
    nondet z = Int.oneOf()
    sum' = x * x * x + y * y * y + z * z * z
  }
  invariant never42 = sum != 42
}
`;

async function setOption(tab: Tab, name: string, value: string): Promise<void> {
  await tab.button('Properties and options').click();
  await tab.page.getByRole('textbox', { name }).fill(value);
  await tab.button('Done').click();
}

test('the overflow is refuted and shared, and its repair is proved by induction', async () => {
  const tab = await visit('#example=token_overflow');
  await tab.verdict('REFUTED');
  expect(await tab.page.evaluate(() => crossOriginIsolated)).toBe(false);
  await tab.sees('.engine-choice', 'picks from 0.to(2^256 - 1), which is too large to list');
  await tab.sees('.conclusion', 'Why step 1 breaks supplyIsFixed');
  await tab.sees('.side', 'The moves cannot be listed');
  for (const [name, shown] of [
    ['Sequence', 'svg'],
    ['Graph', '.graph-arrow.taken text'],
    ['State', 'text=balances'],
  ]) {
    await tab.tab(name ?? '').click();
    await tab.page
      .locator('#view')
      .locator(shown ?? '')
      .first()
      .waitFor();
  }
  const link = await tab.shareLink();

  await tab.button('Refuse a total that wraps').click();
  await tab.verdict('PROVED');
  await tab.sees('.property', 'Proved by induction');
  await tab.sees('[data-finding]', 'is now blocked by total >= amount');
  await tab.button('Constraints').click();
  await tab.sees('.constraints', /Induction, from any 1 state.*\(check-sat\).*The solver: unsat/s);
  expect((await tab.download('Download')).name).toBe('token_overflow.smt2');

  await tab.go(link);
  await tab.sees('[data-finding]', 'Replayed here: REFUTED');
});

test('a failed download is no verdict, and a failed induction no counterexample', async () => {
  const tab = await visit(linkToSpec(counter(1, 2)));
  await tab.page.route(/z3-.*wasm/, (route) => route.abort(), { times: 1 });
  await tab.go(linkToSpec(EVENS, { 'max-steps': 2 }));
  await tab.sees('.property', 'Z3 could not be downloaded');
  await tab.verdict('UNDETERMINED');
  await tab.button('Check again').click();
  await tab.verdict('UNDETERMINED');
  await tab.sees('.property', 'Nothing found in runs of up to 2 steps');
  await tab.button('Search deeper').click();
  await tab.sees('.search-facts', 'Complete to depth 10');

  await setOption(tab, 'Inductive invariant', 'safe');
  await tab.sees('.conclusion', 'Perhaps unreachable, so not a counterexample');
  await tab.verdict('UNDETERMINED');
  expect((await tab.stepTexts())[0]).toContain('Some state that satisfies the hypothesis');
  await tab.button('Share').click();
  await tab.sees('.dialog', 'Opening it starts the check');
  expect(await tab.button('ITF trace').count()).toBe(0);
  await tab.button('Close').click();

  await setOption(tab, 'Inductive invariant', 'n % 2 == 0');
  await tab.verdict('PROVED');
  const link = await tab.shareLink();
  await tab.go(linkToSpec(EVENS, { invariant: [], temporal: ['grows'] }));
  await tab.verdict('REFUTED');
  await tab.sees('.conclusion', 'breaks grows');
  await tab.go(link);
  await tab.verdict('PROVED');
});

test('Stop and a time limit end the solver, which then serves the next check', async () => {
  const tab = await visit(linkToSpec(CUBES));
  await tab.sees('[data-progress]', 'Solving… depth 1');
  const busy = tab.page.workers().filter((worker) => SOLVER_FILES.test(worker.url()));
  expect(busy).toHaveLength(1);
  await tab.button('Stop').click();
  await tab.verdict('UNDETERMINED');
  await tab.sees('.property', 'Nothing found in the initial states. Stopped.');
  await expect.poll(() => tab.page.workers().filter((worker) => busy.includes(worker))).toEqual([]);
  await tab.button('Keep going').click();
  await tab.sees('[data-progress]', 'Solving… depth 1');

  await tab.go(linkToSpec(CUBES, { timeout: 1 }));
  await tab.sees('.property', 'Stopped: out of time.');
  await tab.go(linkToSpec(ENDLESS, { 'max-states': 100 }));
  await tab.button('Try the solver').click();
  await tab.verdict('PROVED');
});

describe('on a host of its own', () => {
  let url = '';
  const own = useSession(() => url);

  test('the solver is fetched only when a check needs it, and then works offline', async () => {
    const site = await serveFolder(inject('siteFolder'));
    url = site.url;
    const solverFiles = () => site.served().filter((file) => SOLVER_FILES.test(file));
    try {
      const tab = await own.visit('', { serviceWorkers: 'allow' });
      await tab.verdict('REFUTED');
      await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      await tab.button('Examples').click();
      await expect.poll(() => tab.galleryPictures()).toBe(EXAMPLES.length);
      expect(solverFiles()).toEqual([]);

      await tab.button(/Clock skew Time/).click();
      await tab.sees('.conclusion', 'Why step 3 breaks oneLeader');
      expect(solverFiles()).toHaveLength(2);
      await site.close();
      await tab.page.reload();
      await tab.sees('.conclusion', 'Why step 3 breaks oneLeader');
      await tab.button('Give up the lease early').click();
      await tab.verdict('PROVED');
      await tab.sees('[data-finding]', 'still runs, but oneLeader now holds');
    } finally {
      await site.close();
    }
  });
});

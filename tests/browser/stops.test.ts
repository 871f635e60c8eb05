// However a check is cut short, the page shows no PROVED for it, says what happened, and carries on.

import { expect, test } from 'vitest';
import { PHONE } from './support/browser';
import { type Fault, hasStruck, installProbes, planFault } from './support/probes';
import { useSession } from './support/session';
import { counter, ENDLESS, RUNAWAY } from './support/specs';
import { linkTo, linkToSpec, type Tab } from './support/tab';

const { visit } = useSession(undefined, installProbes);

/** Only the solver can prove this. */
const EVENS = `module evens {
  var n: int
  action init = nondet k = Nat.oneOf()
    n' = 2 * k
  action step = nondet k = Nat.oneOf()
    n' = n + 2 * k
  invariant even = n % 2 == 0
}`;

const DEATH = 'its worker was ended';

let opened = 0;

/** With a note, since a link that is open already would not open again. */
async function open(tab: Tab, text: string, options?: object): Promise<void> {
  const note = `Link ${++opened}.`;
  await tab.go(linkTo({ files: { 'spec.qnt': text }, entry: 'spec.qnt', options, note }));
  await tab.sees('.note', note);
}

async function carriesOn(tab: Tab): Promise<void> {
  await open(tab, counter(3, 9));
  expect(await tab.verdict('PROVED')).toBe(4);
}

async function endsAs(tab: Tab, verdict: string, words: string | RegExp): Promise<void> {
  await tab.verdict(verdict);
  await tab.sees('[data-verdict]', words);
  expect(await tab.text('.verdicts')).not.toContain('PROVED');
}

// A phone's page loads no editor, which these tests have no use for.
test('the engine’s worker is killed, or traps, at each stage of a check', async () => {
  const tab = await visit(linkToSpec(counter(1, 9)), PHONE);
  await tab.verdict('PROVED');
  const stages: [string, string, Fault, string][] = [
    [counter(5, 9), 'validate', 'kill', DEATH],
    [counter(5, 9), 'validate', 'trap', 'unreachable'],
    [counter(5, 9), 'check', 'kill', DEATH],
    [counter(5, 9), 'check', 'trap', 'unreachable'],
    [ENDLESS, 'resume', 'kill', DEATH],
    [ENDLESS, 'resume', 'trap', 'unreachable'],
  ];
  for (const [spec, stage, fault, words] of stages) {
    await planFault(tab.page, stage, fault);
    await open(tab, spec);
    await endsAs(tab, 'INTERNAL_ERROR', `The checker crashed: ${words}`);
    await carriesOn(tab);
  }

  // What is asked beside the check fails alone.
  await planFault(tab.page, 'replay', 'kill');
  const trace = [{ changed: { n: { '#bigint': '0' } } }];
  await tab.go(linkTo({ files: { 'a.qnt': counter(5, 3) }, entry: 'a.qnt', trace }));
  await tab.sees('[data-finding]', `could not be replayed: The checker crashed: ${DEATH}`);
  await tab.sees('.conclusion', 'Why step 3 breaks small');
});

test('the engine runs out of memory or time, or cannot be downloaded', async () => {
  const tab = await visit(linkToSpec(ENDLESS, { 'max-memory': 2 }), PHONE);
  await endsAs(tab, 'UNDETERMINED', 'Stopped: out of memory');
  await open(tab, RUNAWAY, { timeout: 0.2 });
  await endsAs(tab, 'UNDETERMINED', 'Stopped: out of time');
  await planFault(tab.page, 'check', 'starve');
  await open(tab, ENDLESS);
  await endsAs(tab, 'UNDETERMINED', /memory/);
  await carriesOn(tab);

  await tab.page.context().route(/engine-.*wasm/, (route) => route.abort());
  await tab.page.goto(tab.page.url().replace(/#.*/, linkToSpec(counter(3, 9))));
  await tab.page.reload();
  await endsAs(tab, 'INTERNAL_ERROR', 'it could not be loaded');
  await tab.page.context().unroute(/engine-.*wasm/);
  await tab.button('Check again').click();
  await tab.verdict('PROVED');
});

test('the solver arrives damaged, or its worker is killed at each question', async () => {
  const tab = await visit(linkToSpec(counter(1, 9)), PHONE);
  await tab.verdict('PROVED');
  const once = { times: 1 };
  await tab.page.route(/z3-.*wasm/, (route) => route.fulfill({ body: '\0asm' }), once);
  await open(tab, EVENS);
  await endsAs(tab, 'UNDETERMINED', 'Z3 arrived damaged');
  await planFault(tab.page, 'solver start', 'kill');
  await open(tab, EVENS);
  await endsAs(tab, 'UNDETERMINED', DEATH);

  let killed = 0;
  for (; ; killed++) {
    await planFault(tab.page, 'solver query', 'kill', killed);
    await open(tab, EVENS);
    await tab.page.locator('[data-verdict]').waitFor();
    if (!(await hasStruck(tab.page))) break;
    await endsAs(tab, 'UNDETERMINED', DEATH);
  }
  expect(killed).toBeGreaterThan(1);
  await tab.sees('[data-verdict="PROVED"]', 'Proved by induction');
});

test('no verdict is shown as current for another text, or for other options', async () => {
  const trace = [0, 1, 2].map((n) => ({ changed: { n: { '#bigint': `${n}` } } }));
  const tab = await visit(linkTo({ files: { 'a.qnt': counter(5, 2) }, entry: 'a.qnt', trace }));
  await tab.sees('[data-finding]', 'Replayed here: REFUTED');
  await tab.paste('module broken {');
  await tab.verdict('BAD_SPEC');
  expect(await tab.text('.verdicts')).not.toContain('REFUTED');

  await tab.paste(counter(5, 9));
  await tab.page.getByText('Search for a run').click();
  await tab.verdict('PROVED');
  await tab.button('From here to a failure').click();
  await tab.sees('.searches', 'No invariant fails in any state');
  await tab.paste(RUNAWAY);
  await tab.sees('.verdict-list.stale', 'PROVED');
  expect(await tab.text('.side')).not.toContain('No invariant fails');
  await tab.button('Present').click();
  expect(await tab.text('.presented-title h1')).toBe('Checking…');
  await tab.button('Stop presenting').click();

  // The text has a bug, which the link's own step action never meets.
  const idle = linkToSpec(counter(5, 2), { step: "n' = n" });
  await tab.go(idle);
  await tab.sees('[data-verdict="PROVED"]', "Checked with step: n' = n");
  await tab.go(`${idle}&embed`);
  await tab.sees('h1[data-verdict="PROVED"]', /the only reachable state.*step: n' = n/);
});

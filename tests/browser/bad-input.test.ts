import { describe, expect, test } from 'vitest';
import { PHONE } from './support/browser';
import { useSession } from './support/session';
import { counter, ENDLESS, RUNAWAY } from './support/specs';
import { linkTo, linkToSpec } from './support/tab';

const { visit } = useSession();

describe('specs', () => {
  test('an endless one pauses, names what grows, and resumes where it stopped', async () => {
    const tab = await visit(linkToSpec(counter(1, 9)));
    await tab.verdict('PROVED');
    await tab.paste(ENDLESS);
    const paused = await tab.verdict('UNDETERMINED');
    await tab.sees('.verdicts', /This is not a pass.*clock keeps growing/s);
    await tab.button('Keep going').click();
    await tab.sees('[data-progress]', 'states');
    await tab.button('Stop').click();
    expect(await tab.verdict('UNDETERMINED')).toBeGreaterThanOrEqual(paused);
  });

  test('one runaway evaluation can be stopped, and edited away', async () => {
    const tab = await visit(linkToSpec(RUNAWAY));
    await tab.focusEditor();
    await tab.button('Stop').click();
    await tab.verdict('UNDETERMINED');
    await tab.page.keyboard.press('ControlOrMeta+Enter');
    await tab.button('Stop').waitFor();
    await tab.paste(counter(5, 6));
    expect(await tab.verdict('PROVED')).toBe(6);
  });

  test('a run-time error shows the run that reaches it', async () => {
    const tab = await visit(linkToSpec(counter(5, 9).replace('n < 9', '6 / (2 - n) != 0')));
    await tab.verdict('BAD_SPEC');
    await tab.sees('.conclusion', /Error after step 2.*zero/i);
  });

  test('the explicit engine does not sample a pick from all the integers', async () => {
    const step = "action step = nondet k = Int.oneOf()\n n' = k";
    const spec = counter(5, 9).replace('action step = increment', step);
    const tab = await visit(linkToSpec(spec, { engine: 'explicit' }));
    await tab.verdict('UNDETERMINED');
    await tab.sees('.verdicts', 'This is not a pass');
  });

  test('markup in names, strings, captions and notes stays text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const spec = `module m {
      /// ${markup} [link](https://example.invalid)
      var said: str -> str
      action init = said' = Map("${markup}" -> "", "b" -> "")
      /// @say ${markup} {who}
      action say(who: str): bool = said' = said.set(who, "${markup}")
      action step = nondet who = said.keys().oneOf()
        say(who)
      invariant silent = said.get("${markup}") != "${markup}"
    }`;
    const entry = '"&amp;.qnt';
    const tab = await visit(
      linkTo({ files: { [entry]: spec }, entry, note: markup, watches: [`"${markup}"`] }),
    );
    await tab.verdict('REFUTED');
    await tab.sees('.note', markup);
    await tab.sees('.step', markup);
    await tab.tab('"&amp;.qnt').waitFor();
    await tab.placeCursor(3, 12);
    await tab.page.keyboard.press('ControlOrMeta+K');
    await tab.page.keyboard.press('ControlOrMeta+I');
    await tab.sees('.monaco-hover', `${markup} [link](https://example.invalid)`);
    const planted = tab.page.locator('img[src="x"], a[href*="invalid"], a[data-href*="invalid"]');
    expect(await planted.count()).toBe(0);
    for (const view of ['Stage', 'Sequence', 'Graph', 'State']) {
      await tab.tab(view).click();
      await tab.sees('.view', '<img');
      expect(await planted.count()).toBe(0);
    }
  });
});

describe('links', () => {
  test('a bad one names its fault, and leaves the draft alone', async () => {
    const tab = await visit();
    await tab.paste(counter(4, 9));
    const good = linkToSpec(counter(7, 9));
    const faults = {
      'cut short': good.slice(0, -20),
      'newer Statewalk': good.replace('v1', 'v7'),
      'too large': linkToSpec(' '.repeat(20 * 2 ** 20)),
      altered: good.replace('=', '=*'),
    };
    for (const [message, fragment] of Object.entries(faults)) {
      await tab.page.evaluate((hash) => location.assign(hash), fragment);
      await tab.sees('.notice', message);
      await tab.button('Dismiss').click();
    }
    await tab.page.reload();
    await tab.sees('.notice', 'altered');
    expect(await tab.verdict('PROVED')).toBe(5);
  });

  test('a forged trace is shown only as far as it is real', async () => {
    const step = (n: number) => ({ label: 'increment', changed: { n: { '#bigint': `${n}` } } });
    const files = { 'spec.qnt': counter(1, 2) };
    const tab = await visit(
      linkTo({ files, entry: 'spec.qnt', trace: [0, 1, 2].map(step), verdict: 'REFUTED' }),
    );
    await tab.sees('[data-finding]', /not a run of this spec\. Step 2 is blocked by n < 1/);
    await tab.verdict('PROVED');
    expect(await tab.stepTexts()).toHaveLength(2);
  });

  test('one from the first release still opens', async () => {
    const tab = await visit(
      '#v1=lY6xTgMxEER_ZTQUFFhRLqVFPoBviFJskiWx5NsLvuUQOvnfkY2gRKLZYjRv5618TVlnxpXj5s2ckeN0ec-KESsWKbCIZA7I2dNkSJYce9gj9tj-prPr_Sc1PGEAFsmYR8m5R8_YobIGqnn5bCt9LXC6twddINkiJUmTOLCjPNZAL3JWxsPK803sqpfWtXYeTumauvOWtdawMstJMyObD8MfwPBfYNeAY_guxiFwSfrRQXFloE2ujHxxzC7FZ9y06Ib1Cw',
    );
    await tab.sees('[data-finding]', 'Replayed here: REFUTED. small fails after 2 steps.');
    await tab.sees('.tree', '0 → 1');
    await tab.sees('.note', 'It starts here.');
  });
});

describe('faults seen in other checkers', () => {
  test('an invariant that is false only in the initial state is refuted', async () => {
    const tab = await visit(linkToSpec(counter(3, 9), { invariant: ['n > 0'] }));
    await tab.verdict('REFUTED');
    await tab.sees('.property', 'Fails in an initial state');
  });

  test('a misspelt invariant is an error, and the earlier pass is gone', async () => {
    const tab = await visit(linkToSpec(counter(3, 9)));
    await tab.verdict('PROVED');
    await tab.button('Properties and options').click();
    await tab.page.getByRole('textbox', { name: 'Another invariant' }).fill('smal');
    await tab.button('Add').click();
    await tab.button('Done').click();
    await tab.verdict('BAD_SPEC');
    await tab.sees('.problem.error', 'smal');
    expect(await tab.text('.verdicts')).not.toContain('PROVED');
  });

  test('Stop does not bring back the earlier pass', async () => {
    const tab = await visit(linkToSpec(counter(3, 9)));
    await tab.verdict('PROVED');
    await tab.paste(RUNAWAY);
    await tab.sees('[data-progress]', 'for the previous text');
    expect(await tab.page.locator('[data-verdict]').count()).toBe(0);
    await tab.button('Stop').click();
    await tab.verdict('UNDETERMINED');
    expect(await tab.text('.verdicts')).not.toContain('PROVED');
  });

  test('a link made after an edit replays, and carries its invariant', async () => {
    const author = await visit(linkToSpec(counter(3, 9), { invariant: ['n != 4'] }));
    await author.verdict('PROVED');
    await author.paste(counter(6, 9));
    await author.sees('.conclusion', 'n != 4');
    const reader = await visit(await author.shareLink());
    await reader.sees('[data-finding]', 'Replayed here: REFUTED. n != 4 fails after 4 steps.');
  });

  test('moves can be reached and taken with the keyboard', async () => {
    const tab = await visit(linkToSpec(counter(3, 9)));
    await tab.sees('.move', 'increment');
    await tab.button('Random').focus();
    await tab.page.keyboard.press('Tab');
    await tab.sees('.move:focus', 'increment');
    await tab.page.keyboard.press('Enter');
    await expect.poll(() => tab.step()).toBe(1);
    await tab.sees('.move:focus', 'increment');
  });

  test('on a phone, the trace and its player are on the screen', async () => {
    const tab = await visit('#example=paxos', PHONE);
    await tab.sees('.conclusion', 'agreement');
    for (const view of ['Stage', 'Sequence', 'Graph', 'State']) {
      await tab.tab(view).click();
      const { width, height } = PHONE.viewport;
      for (const part of ['.verdicts', '.view', '.caption', '.player']) {
        const box = await tab.page.locator(part).boundingBox();
        expect(
          box && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height,
        ).toBe(true);
      }
      expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
});

// Measures the page against its budgets, in Chromium: `npm run benchmark:page [PART...]`.

import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { EXAMPLES, exampleOptions } from '../../../web/project/examples';
import { launchChromium, WIDE } from '../support/browser';
import { buildAndServe, ROOT } from '../support/site';
import { counter, processes } from '../support/specs';
import { linkToSpec, Tab } from '../support/tab';

const RUNS = 5;

/** At 60 frames a second, a gap this long has skipped one. */
const DROPPED_FRAME_MILLISECONDS = 25;

const site = await buildAndServe();
const browser = await launchChromium();

function report(what: string, value: string, budget: string): void {
  console.log(`${what.padEnd(52)}${value.padStart(22)}   budget: ${budget}`);
}

function median(values: number[]): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN);
}

async function inFreshProfile<T>(fragment: string, use: (tab: Tab) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ ...WIDE, serviceWorkers: 'block' });
  await page.goto(site.url + fragment);
  const result = await use(new Tab(page));
  await page.close();
  return result;
}

async function markTime(page: Page, name: string): Promise<number> {
  const time = await page.waitForFunction(
    (mark) => performance.getEntriesByName(mark)[0]?.startTime,
    name,
  );
  return (await time.jsonValue()) as number;
}

async function firstVisit(): Promise<void> {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    runs.push(
      await inFreshProfile('', async ({ page }) => ({
        picture: await markTime(page, 'first-picture'),
        editor: await markTime(page, 'editor-ready'),
      })),
    );
  }
  report('First picture', `${median(runs.map(({ picture }) => picture))} ms`, '1000 ms');
  report('Editor ready', `${median(runs.map(({ editor }) => editor))} ms`, 'after the picture');
}

/** A narrow window loads everything that the picture needs, and no editor. */
async function downloadSize(): Promise<void> {
  const page = await browser.newPage({
    viewport: { width: 700, height: 900 },
    serviceWorkers: 'block',
  });
  const urls = new Set<string>();
  page.context().on('request', (request) => urls.add(request.url()));
  await page.goto(site.url);
  await markTime(page, 'first-picture');
  await page.close();
  let bytes = 0;
  for (const url of urls) bytes += Number((await fetch(url)).headers.get('content-length'));
  report('Downloaded for it, gzipped', `${Math.round(bytes / 1000)} KB`, '400 KB');
}

/** From the key press, so it includes the pause that waits for typing to stop. */
async function timeOneEdit({ page }: Tab): Promise<number> {
  await page.evaluate(() => {
    performance.clearMarks();
    addEventListener('keydown', () => performance.mark('key'), { once: true, capture: true });
    new MutationObserver((_, observer) => {
      if (!document.querySelector('[data-verdict]')) return;
      performance.mark('verdict');
      observer.disconnect();
    }).observe(document.body, { subtree: true, attributeFilter: ['data-verdict'] });
  });
  await page.keyboard.press('Space');
  return (await markTime(page, 'verdict')) - (await markTime(page, 'key'));
}

async function editToVerdict(): Promise<void> {
  for (const { name } of EXAMPLES.filter(
    ({ previewStep, isMachine }) => !previewStep && !isMachine,
  )) {
    const text = readFileSync(join(ROOT, `public/examples/${name}.qnt`), 'utf8');
    const times = await inFreshProfile(linkToSpec(text, exampleOptions(name)), async (tab) => {
      await tab.verdict('REFUTED');
      await tab.focusEditor();
      await tab.page.keyboard.press('ControlOrMeta+End');
      const measured = [];
      for (let run = 0; run < RUNS; run++) {
        await tab.page.waitForTimeout(500);
        measured.push(await timeOneEdit(tab));
      }
      return measured;
    });
    report(`Edit to verdict, ${name}`, `${median(times)} ms`, '500 ms');
  }
}

/** The gaps between frames. With `scrub`, each frame also drags the scrubber on by that many steps. */
function frameGaps(page: Page, frames: number, scrub = 0): Promise<number[]> {
  return page.evaluate(
    async ([count = 0, stride = 0]) => {
      const slider = document.querySelector('.scrubber input') as HTMLInputElement;
      const gaps = [];
      let last = await new Promise<number>(requestAnimationFrame);
      for (let frame = 0; frame < count; frame++) {
        if (stride > 0) {
          slider.value = String(frame * stride);
          slider.dispatchEvent(new Event('input', { bubbles: true }));
        }
        const now = await new Promise<number>(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    },
    [frames, scrub],
  );
}

function reportFrames(what: string, gaps: number[]): void {
  const dropped = gaps.filter((gap) => gap > DROPPED_FRAME_MILLISECONDS).length;
  report(what, `${dropped} of ${gaps.length} frames late`, 'none');
}

async function settled(tab: Tab): Promise<void> {
  await tab.verdict('REFUTED');
  await markTime(tab.page, 'editor-ready');
  await tab.page.waitForTimeout(2000);
}

async function animation(): Promise<void> {
  await inFreshProfile(linkToSpec(processes(12)), async (tab) => {
    await settled(tab);
    reportFrames('Playing, 12 processes', await frameGaps(tab.page, 360));
  });
  await inFreshProfile(linkToSpec(counter(1000, 1000)), async (tab) => {
    await settled(tab);
    reportFrames('Scrubbing 1,000 steps', await frameGaps(tab.page, 250, 4));
  });
}

/** Each answer is tagged with its student, so that the engine can reuse no grade. */
async function marking(what: string, link: string, answers: [string, object][]): Promise<void> {
  const envelope = { statewalk: 'hand-in', version: 1 };
  const files = Array.from({ length: 200 }, (_, student) => {
    const own = Object.fromEntries(answers.map(([id, answer]) => [id, { ...answer, student }]));
    return [`${student}.json`, JSON.stringify({ ...envelope, name: `${student}`, answers: own })];
  });
  await inFreshProfile('#mark', async (tab) => {
    await tab.page.getByRole('textbox', { name: 'The link that you gave out' }).fill(link);
    await tab.button('Use').click();
    const start = performance.now();
    await tab.choose('Choose files', Object.fromEntries(files));
    await tab.page.locator('[data-marked="200"]').waitFor({ timeout: 600_000 });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const passed = await tab.page.locator('.marks [data-passed="true"]').count();
    report(`Marking 200 hand-ins, ${what}`, `${passed} passes, ${seconds} s`, '30 s');
  });
}

async function classroom(): Promise<void> {
  const solved = readFileSync(join(ROOT, 'tests/cli/cases/course-solutions.json'), 'utf8');
  const course = Object.entries<object>(JSON.parse(solved).answers);
  const guesses = [1, 2, 3, 4, 5].map((n): [string, object] => [
    `task-${n}`,
    { verdict: 'PROVED' },
  ]);
  await marking(
    'one repair',
    '#course',
    course.filter(([id]) => id === 'locks'),
  );
  await marking('the whole course', '#course', course);
  await marking('a lab of 5 tasks', '#lab=Benchmark&n=5&difficulty=medium', guesses);
}

const PARTS = { firstVisit, downloadSize, editToVerdict, animation, classroom };

try {
  console.log(
    `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]}`,
  );
  const wanted = process.argv.slice(2);
  for (const [name, measure] of Object.entries(PARTS)) {
    if (wanted.length === 0 || wanted.includes(name)) await measure();
  }
} finally {
  await browser.close();
  await site.close();
}

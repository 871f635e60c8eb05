// The page's Mermaid export of a trace stays within what Mermaid will draw, and shows text as the
// engine's state diagram does.

import { JSDOM } from 'jsdom';
import mermaid from 'mermaid';
import { expect, test } from 'vitest';
import type { CheckResult } from '../../wasm/results';
import * as commands from '../../web/engine/commands';
import { toMermaid } from '../../web/exports/text';
import { type Trace, tracesOfResult } from '../../web/trace/trace';
import { finish, run, specProject } from './support/engine';

/** A trace of `steps` steps, each of which changes `width` more variables than `x`. */
async function exported(steps: number, width: number) {
  const names = Array.from({ length: width }, (_, index) => `aLongNameForVariable${index}`);
  const assign = (value: string) => ['x', ...names].map((name) => `${name}' = ${value}`).join(', ');
  const project = specProject(`module m {
    var x: int  ${names.map((name) => `var ${name}: int`).join('  ')}
    action init = all { ${assign('0')} }
    action step = all { ${assign('x + 1')} }
    invariant early = x < ${steps} }`);
  const trace = tracesOfResult(project, run<CheckResult>(commands.check(project)))[0] as Trace;
  const text = toMermaid(trace, () => 'step');
  mermaid.initialize({ maxEdges: 500 });
  expect((await mermaid.render('diagram', text)).svg).toContain('<svg');
  return text;
}

test('a long trace keeps its ends, and says how much lies between', async () => {
  const text = await exported(1200, 0);
  expect(text).toContain('s248 -.->|"702 steps left out, then step"| s951[');
  expect(text).toContain('s1199 -->|"step"| s1200[');
});

test('a wide trace keeps its steps, with their labels cut', async () => {
  const text = await exported(100, 30);
  expect([text.match(/-->/g)?.length, text.includes('…')]).toEqual([100, true]);
});

test('one that is long and wide fits too', async () => {
  expect((await exported(600, 10)).length).toBeLessThanOrEqual(50_000);
});

test.each([
  'plain words',
  '<b>bold</b> & #35; &amp; 50%% ;',
  '`code` **strong** _em_ [a](b) a|b \\ $$x$$ fa:fa-car',
  'end note, direction LR, --> :::c ﬂ°°35¶ß',
])('the page’s flowchart and the engine’s state diagram both show %s', async (label) => {
  const project = specProject(`module m { var s: str
    action init = s' = "${label}"  action step = init  invariant no = s == "" }`);
  const trace = tracesOfResult(project, run<CheckResult>(commands.check(project)))[0] as Trace;
  const texts = [toMermaid(trace, String), finish(commands.report(project, 'mermaid', 60)).stdout];
  for (const text of texts) {
    const { svg } = await mermaid.render('diagram', text);
    const shown = new JSDOM(svg).window.document.querySelectorAll('text');
    const words = [...shown].map(({ textContent }) => textContent).join('');
    expect(words.replaceAll(/\s/g, '')).toContain(`"${label}"`.replaceAll(/\s/g, ''));
  }
});

import { expect, test, vi } from 'vitest';
import { frameSvg, thumbnailSvg } from '../../../web/stage/svg';
import { planExample, planSpec } from './support';

// Vitest empties every style sheet, and these two hold the colours.
const styleSheet = vi.hoisted(() => async (path: string) => {
  const { readFileSync } = await import('node:fs');
  return { default: readFileSync(new URL(`../../../web/${path}`, import.meta.url), 'utf8') };
});
vi.mock('../../../web/styles/tokens.css?raw', () => styleSheet('styles/tokens.css'));
vi.mock('../../../web/stage/hues.css?raw', () => styleSheet('stage/hues.css'));

test('a frame stands alone, in literal colours of either theme', () => {
  const { planned, why } = planExample('lost_update');
  const options = { violation: { property: 'noLostUpdate', why }, caption: 'p2 writes' };
  const [light, dark] = [
    frameSvg(planned, 4, options),
    frameSvg(planned, 4, { ...options, theme: 'dark' }),
  ];
  expect(light).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(light).toContain('>p2 writes</text>');
  for (const svg of [light, dark]) expect(svg).not.toMatch(/var\(|currentColor|undefined|NaN/);
  const submissionOf = (svg: string) => /<rect[^>]* fill="(#\w+)"/.exec(svg)?.[1];
  expect([submissionOf(light), submissionOf(dark)]).toEqual([
    expect.stringMatching(/^#f/),
    expect.stringMatching(/^#1/),
  ]);
});

test('text from a spec is only ever text', () => {
  const { planned } = planSpec(`
    var on: str -> bool
    action init = on' = Set("<script>", "&'/><a>").mapBy(_ => false)
    action step = on' = on.set("<script>", true)`);
  const svg = frameSvg(planned, 1, { caption: '</title><img src="x">\u0001\ud800' });
  const tags = new Set([...svg.matchAll(/<\/?(\w+)/g)].map(([, name]) => name));
  expect([...tags].sort()).toEqual(['g', 'rect', 'svg', 'text', 'title']);
  expect(svg).toContain('&#60;script&#62;');
  expect(svg).not.toMatch(/&(?!#\d+;)|[\p{Cc}\p{Cs}]/u);
});

test('a thumbnail shows the last state, or any other', () => {
  const { planned, sources } = planExample('overdraft');
  expect(thumbnailSvg(planned)).toContain('>-40<');
  const start = thumbnailSvg(planned, { state: sources.steps[0]?.state });
  expect(start).toContain('width="320" height="200"');
  expect(start).toContain('>100<');
});

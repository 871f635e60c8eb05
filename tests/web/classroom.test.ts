import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import type { VNode } from 'preact';
import { describe, expect, test } from 'vitest';
import { BadInput } from '../../wasm/shared/input';
import {
  type Exercise,
  forStudents,
  fragmentOf,
  handInJson,
  KINDS,
  projectOf,
  readDocument,
  readHandIn,
  readWorksheet,
  worksheetJson,
} from '../../web/classroom/documents';
import { followRanges, linesOfRanges, rangesOfLines } from '../../web/classroom/locks';
import { renderMarkdown } from '../../web/classroom/Markdown';
import { Progress } from '../../web/classroom/progress';
import { Records } from '../../web/classroom/records';
import { readAddress } from '../../web/project/address';
import { finish } from './support/engine';
import { memoryStorage } from './support/storage';

const SEEDED = { seed: 8, numRuns: 100 };
const text = fc.string({ unit: 'grapheme' });
const COURSE = readFileSync('public/exercises/course.json', 'utf8');

describe('links', () => {
  const demands = { reachable: fc.array(text), variants: fc.constant([]) };
  const exercise = fc.record({
    id: text,
    kind: fc.constantFrom(...KINDS),
    title: text,
    prompt: text,
    hints: fc.array(text),
    files: fc.record({ 'a.qnt': text }),
    entry: fc.constant('a.qnt'),
    options: fc.record({ invariant: fc.array(text) }),
    ...demands,
    private: fc.record({ ...demands, solution: fc.constant({ text: 'the secret' }) }),
  }) as fc.Arbitrary<Exercise>;
  const worksheet = fc.record({
    title: text,
    exercises: fc.uniqueArray(exercise, { minLength: 1, maxLength: 3, selector: ({ id }) => id }),
  });

  test('a worksheet comes back from its link, and the students’ has nothing private', () =>
    fc.assert(
      fc.asyncProperty(worksheet, async (made) => {
        const link = await fragmentOf(worksheetJson(made));
        expect(readAddress(link).destination.kind).toBe('classroom');
        const back = readWorksheet(await readDocument(`https://example.org/${link}\n`));
        expect(back).toMatchObject(made);
        const students = await readDocument(await fragmentOf(worksheetJson(forStudents(back))));
        expect(JSON.stringify(students)).not.toMatch(/"private":|the secret/);
      }),
      SEEDED,
    ));

  test('a hand-in comes back from its link, and any shorter link is refused', () =>
    fc.assert(
      fc.asyncProperty(text, text, fc.nat(), async (name, invariant, cut) => {
        const handIn = { name, answers: { a: { invariant } } };
        const link = await fragmentOf(handInJson(handIn));
        expect(readHandIn(await readDocument(link))).toEqual(handIn);
        await expect(readDocument(link.slice(0, cut % (link.length - 1)))).rejects.toThrow(
          BadInput,
        );
      }),
      SEEDED,
    ));

  test('an exercise with any value in any key is read or refused, and never crashes', () => {
    const [, , starter] = JSON.parse(COURSE).exercises;
    const key = fc.constantFrom(...Object.keys(starter), 'variants', 'private', 'options');
    const outcomes = fc
      .sample(fc.tuple(key, fc.jsonValue()), { ...SEEDED, numRuns: 500 })
      .map(([changed, value]) => {
        try {
          const json = { statewalk: 'exercise', ...starter, [changed]: value };
          return readWorksheet(json).exercises.map((each) => projectOf(each, {}, 0)).length;
        } catch (error) {
          return error instanceof BadInput ? 'refused' : error;
        }
      });
    expect(new Set(outcomes)).toEqual(new Set([1, 'refused']));
  });

  test('the engine gives an exercise the same digest as the page rewrites it', () => {
    const digests = (sheet: string) =>
      JSON.parse(
        finish({ args: ['mark', '--json', 's'], files: { s: sheet }, isTla: false }).stdout,
      ).exercises;
    const { exercises } = JSON.parse(COURSE);
    const [starter] = exercises;
    const text = `\ufeff${starter.files[starter.entry].join('\r\n')}`;
    const odd = {
      ...{ ...starter, id: 'odd', files: { './tank.qnt': text }, entry: './tank.qnt' },
      options: { 'max-steps': '9', deadlock: false, invariant: 'true', const: [] },
    };
    const sheet = { ...JSON.parse(COURSE), copy: 'practice', exercises: [...exercises, odd] };
    const written = digests(JSON.stringify(sheet));
    expect(new Set(written.map(({ digest }: { digest: string }) => digest)).size).toBe(18);
    expect(digests(worksheetJson({ ...readWorksheet(sheet), copy: 'practice' }))).toEqual(written);
  });

  test('the engine marks the course as the page rewrites it just as it marks the file', async () => {
    const { answers, ...solutions } = JSON.parse(
      readFileSync('tests/cli/cases/course-solutions.json', 'utf8'),
    );
    const { 'big-numbers': _, induction: __, ...withoutSolver } = answers;
    const given = { ...solutions, answers: withoutSolver };
    const mark = (sheet: string, paper: string) =>
      JSON.parse(
        finish({ args: ['mark', '--json', 's', 'p'], files: { s: sheet, p: paper }, isTla: false })
          .stdout,
      ).rows;
    const rewritten = worksheetJson(readWorksheet(await readDocument(COURSE)));
    const rows = mark(rewritten, handInJson(readHandIn(given)));
    expect(rows).toEqual(mark(COURSE, JSON.stringify(given)));
    expect(rows[0].score).toBe(Object.keys(withoutSolver).length);
  });
});

describe('locked lines', () => {
  const edit = fc.option(fc.array(fc.constantFrom('x', 'y', ''), { maxLength: 3 }));
  /** Each line is locked (null), or replaced by some others. */
  const edits = fc.array(edit, { minLength: 1, maxLength: 12 });

  test('follow any edit inside the ranges, and refuse any outside', () =>
    fc.assert(
      fc.property(edits, fc.nat(), (plan, at) => {
        const starter = [...plan.map((_, line) => `line ${line}`), 'end'];
        const ranges = rangesOfLines(plan.flatMap((lines, line) => (lines ? line + 1 : [])));
        const edited = starter.flatMap((line, position) => plan[position] ?? line);
        const follow = (lines: string[]) =>
          followRanges(starter.join('\n'), ranges, lines.join('\n'));
        const own = edited.flatMap((line, position) => (line.length < 2 ? position + 1 : []));
        expect(linesOfRanges(follow(edited) ?? [[0, 0]])).toEqual(own);
        const locked = edited.filter((line) => line.length > 1);
        const victim = locked[at % locked.length];
        expect(follow(edited.map((line) => (line === victim ? `${line}!` : line)))).toBeUndefined();
      }),
      SEEDED,
    ));
});

describe('progress', () => {
  function setUp(items = new Map<string, string>(), isFull = false) {
    const storage = memoryStorage(items, isFull);
    const kept: boolean[] = [];
    const records = new Records(
      'p1.',
      () => storage,
      (isKept) => kept.push(isKept),
    );
    return { progress: new Progress(records), kept };
  }

  const IDS = ['a', 'b', 'c/d', '__proto__'];
  const answer = fc.option(fc.record({ text }), { nil: undefined });
  const work = fc.record({ answer, solved: answer, hints: fc.nat(3), savedAt: fc.nat(9) });
  const history = fc.array(fc.tuple(fc.constantFrom(...IDS), work));

  test('importing loses nothing of either side, and importing again changes nothing', () =>
    fc.assert(
      fc.property(history, history, (...histories) => {
        const [ours, theirs] = histories.map((steps) => {
          const { progress } = setUp();
          for (const [id, changes] of steps) progress.update('s', id, changes);
          return progress;
        }) as [Progress, Progress];
        const before = IDS.map((id) => [ours.read('s', id), theirs.read('s', id)]);
        ours.import(JSON.parse(theirs.export()));
        for (const [position, id] of IDS.entries()) {
          const [merged, both = []] = [ours.read('s', id), before[position]];
          for (const key of ['solved', 'answer'] as const) {
            const had = both.flatMap((each) => each[key] ?? []);
            expect(had.length > 0 ? had : [undefined]).toContainEqual(merged[key]);
          }
          expect(merged.hints).toBe(Math.max(...both.map(({ hints }) => hints)));
        }
        const once = ours.export();
        ours.import(JSON.parse(theirs.export()));
        expect(ours.export()).toBe(once);
      }),
      SEEDED,
    ));

  test('an import does not undo a prediction', () => {
    const [ours, theirs] = [setUp().progress, setUp().progress];
    ours.update('s', 'a', { answer: { verdict: 'REFUTED' }, savedAt: 1 });
    theirs.update('s', 'a', { answer: { verdict: 'PROVED' }, solved: { verdict: 'PROVED' } });
    ours.import(JSON.parse(theirs.export()));
    expect(ours.read('s', 'a')).toEqual({
      answer: { verdict: 'REFUTED' },
      hints: 0,
      savedAt: expect.any(Number),
    });
  });

  test('two tabs, a damaged record and a later version’s records leave each other alone', () => {
    const items = new Map([
      ['p1.s/c', '{'],
      ['p2.s/a', 'later'],
    ]);
    const [one, other] = [setUp(items).progress, setUp(items).progress];
    one.update('s', 'a', { hints: 1 });
    other.update('s', 'b', { hints: 2 });
    expect(['a', 'b', 'c'].map((id) => one.read('s', id).hints)).toEqual([1, 2, 0]);
    expect(items.get('p2.s/a')).toBe('later');
  });

  test('what storage refuses is reported, and can still be exported', () => {
    const { progress, kept } = setUp(new Map(), true);
    progress.update('s', 'a', { solved: { text: 'mine' } });
    expect(kept).toEqual([false]);
    expect(JSON.parse(progress.export()).work['s/a'].solved).toEqual({ text: 'mine' });
  });
});

describe('Markdown', () => {
  function elementsOf(node: unknown): VNode<Record<string, unknown>>[] {
    if (Array.isArray(node)) return node.flatMap(elementsOf);
    if (typeof node !== 'object' || node === null) return [];
    const element = node as VNode<Record<string, unknown>>;
    return [element, ...elementsOf(element.props.children)];
  }

  const piece = fc.constantFrom(
    ...['<script>', '<img src=x onerror=y>', '<a href="x">', '[a](javascript:x)', '![a](//x)'],
    ...['[a](https://x)', '[r]', '\n[r]: data:x\n', '<vbscript:x>', '![a](http://x)', 'a@b.c'],
    ...['**', '`', '\n```\n', '\n\n', '\n- ', '\n> ', '\n# ', '\n|a|\n|-|\n|', ' ', '&lt;'],
  );

  test('any text gives only plain elements, and links only to the web', () => {
    const elements = fc
      .sample(fc.array(piece, { maxLength: 20 }), { ...SEEDED, numRuns: 500 })
      .flatMap((pieces) => elementsOf(renderMarkdown(pieces.join(''))));
    const links = elements.filter(({ type }) => type === 'a');
    expect(links.length).toBeGreaterThan(10);
    for (const { props } of links) expect(props.href).toMatch(/^https?:\/\//);
    for (const { type, props } of elements) {
      expect(type).toMatch(/^(p|h3|strong|em|code|pre|[uo]l|li|blockquote|[bh]r|a|table|t[rhd])$/);
      expect(Object.keys(props).join(' ')).toMatch(
        type === 'a' ? /^href title target rel children$/ : /^(children)?$/,
      );
    }
  });

  test.each(['>'.repeat(9000), '*a'.repeat(50_000)])('a vast one is shown as it is', (vast) => {
    expect(elementsOf(renderMarkdown(vast))).toMatchObject([{ props: { children: vast } }]);
  });
});

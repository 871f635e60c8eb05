import { expect, test } from 'vitest';
import { EXAMPLES } from '../../web/project/examples';
import { diagramOf } from '../../web/sequence/diagram';
import { intersect } from '../../web/stage/geometry';
import { witnessesOf } from '../../web/stage/witnesses';
import { type PlannedCase, planExample, planSpec, textsOf } from './stage/support';

function draw({ planned, why }: PlannedCase, room = 600) {
  const sheet = diagramOf(planned, room, witnessesOf(planned, why));
  return { sheet, marks: sheet.marksBetween(0, planned.frames.length) };
}

test('two processes read and write against the variable between them', () => {
  const { sheet, marks } = draw(planExample('lost_update'));
  expect(sheet.lanes.map(({ title }) => title)).toEqual(['p1', 'counter', 'p2']);
  expect(textsOf({ marks }, 'solid')).toEqual(['read', 'read', 'write', 'write']);
  expect(textsOf({ marks }, 'state')).toEqual(['0', '0']);
  expect(textsOf({ marks }, 'added')).toEqual(['1', '1']);
  expect(marks.filter(({ tone }) => tone === 'witness')).toHaveLength(3);
});

test('an addressed message is a solid arrow, and an inferred one is dashed', () => {
  const arrows = (name: string, tone: string) =>
    draw(planExample(name)).marks.filter((mark) => mark.tone === tone);
  expect(arrows('leader_election', 'message')).toHaveLength(4);
  expect(arrows('two_phase_commit', 'message')).toHaveLength(0);
  expect(arrows('two_phase_commit', 'hearsay')).toHaveLength(4);
});

test.each(EXAMPLES.map(({ name }) => name))('%s has all its labels, and none covered', (name) => {
  const example = planExample(name);
  for (const room of [348, 600]) {
    const { marks } = draw(example, room);
    const removals = example.planned.frames.flatMap(({ mail }) => [...mail.taken, ...mail.lost]);
    expect(textsOf({ marks }, 'member').length, `at ${room}`).toBeGreaterThanOrEqual(
      removals.length,
    );
    const texts = marks.filter(({ text, tone }) => text && tone !== 'label');
    const covered = texts.filter((mark, index) =>
      texts.slice(0, index).some((other) => intersect(mark, other)),
    );
    expect(texts).not.toEqual([]);
    expect(covered).toEqual([]);
  }
});

test('a long trace gives only the marks of the rows asked for', () => {
  const { sheet } = draw(
    planSpec(`
      var n: int
      action init = n' = 0
      action step = all { n < 1000, n' = n + 1 }
      invariant small = n < 1000`),
  );
  expect(textsOf({ marks: sheet.marksBetween(500, 502) }, 'added')).toEqual(['500', '501', '502']);
});

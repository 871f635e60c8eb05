import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Step } from '../../../wasm/results';
import { decode } from '../../../wasm/shared/itf';
import { EXAMPLES, exampleOptions } from '../../../web/project/examples';
import { diagramOf } from '../../../web/sequence/diagram';
import { alignCells } from '../../../web/stage/cells';
import { centreOf } from '../../../web/stage/geometry';
import { kindsFor } from '../../../web/stage/hints';
import { typeOfValues } from '../../../web/stage/infer/slots';
import { layOut } from '../../../web/stage/layout';
import { locate } from '../../../web/stage/locate';
import type { Scene } from '../../../web/stage/marks';
import { allFields } from '../../../web/stage/plan';
import { planTrace } from '../../../web/stage/planned-trace';
import { previewMarks } from '../../../web/stage/scene';
import { BEATS, tween } from '../../../web/stage/tween';
import { anyValue, SEEDED } from '../support/values';
import { DESKTOP, expectTidy, PHONE, planExample, planSpec, scenesOf, textsOf } from './support';

function pair(scenes: Scene[], index: number): [Scene, Scene] {
  const [from, to] = [scenes[index - 1], scenes[index]];
  if (!from || !to) throw new Error(`the trace has no step ${index}`);
  return [from, to];
}

describe.each(EXAMPLES.map(({ name }) => name))('%s', (name) => {
  test('is tidy, whole and holds still, wide and narrow, and outlines what failed', () => {
    const example = planExample(name);
    for (const viewport of [DESKTOP, PHONE]) {
      expectTidy(example, viewport);
      const scenes = scenesOf(example, viewport);
      const panels = ({ marks }: Scene) =>
        marks.filter(({ tone }) => tone === 'card' || tone === 'shelf');
      const outlined = scenes.map(({ marks }) => marks.some(({ tone }) => tone === 'witness'));
      expect(panels(pair(scenes, 1)[0])).not.toEqual([]);
      expect(scenes.map(panels)).toEqual(scenes.map(() => panels(pair(scenes, 1)[0])));
      const breaksNoInvariant =
        exampleOptions(name).temporal || ['stuck_order', 'TokenRing', 'BusyReaders'].includes(name);
      expect(outlined.indexOf(true)).toBe(breaksNoInvariant ? -1 : scenes.length - 1);
      expect(
        scenes.flatMap((scene) => textsOf(scene)).filter((text) => text.includes('…')),
      ).toEqual([]);
    }
  });
});

test.each([
  'lease_lock',
  'dining_philosophers',
  'alternating_bit',
  'river_crossing',
  'two_phase_commit',
  'water_jugs',
])('every hint that the menu offers gives a tidy picture of %s', (name) => {
  const { sources, why } = planExample(name);
  expect(sources.subject.variables).not.toEqual([]);
  for (const hinted of sources.subject.variables) {
    expect(kindsFor(hinted.type)).toContain('hide');
    for (const kind of kindsFor(hinted.type)) {
      const variables = sources.subject.variables.map((variable) =>
        variable === hinted ? { ...variable, doc: `@draw ${kind}` } : variable,
      );
      const planned = planTrace({ ...sources, subject: { ...sources.subject, variables } });
      expectTidy({ planned, why }, DESKTOP);
      const isDrawn = allFields(planned.plan).some(({ path }) => path[0] === hinted.name);
      expect(isDrawn, `${hinted.name} as ${kind}`).toBe(kind !== 'hide');
    }
  }
});

describe('a step', () => {
  const lostUpdate = scenesOf(planExample('lost_update'));

  test('keeps the old value beside the new, even if they are the same', () => {
    const last = pair(lostUpdate, 4)[1];
    expect(textsOf(last, 'changed')).toEqual(['1']);
    expect(textsOf(last)).toContain('1 →');
  });

  test('flies a copied value from where it was read to where it is written', () => {
    const [from, to] = pair(lostUpdate, 1);
    const flightAt = (t: number) => tween(from, to, t).find(({ key }) => key.startsWith('flight'));
    const [source] = locate(to.regions, ['counter']);
    const [target] = locate(to.regions, ['procs', 'p1', 'tmp']);
    const [start, end] = [flightAt(BEATS.cause), flightAt(BEATS.travel)];
    if (!source || !target || !start || !end) throw new Error('something is not drawn');
    expect(start.text).toBe('0');
    expect(centreOf(start).x).toBeCloseTo(centreOf(source).x);
    expect(centreOf(end).x).toBeCloseTo(centreOf(target).x);
    expect([flightAt(0), flightAt(1)]).toEqual([undefined, undefined]);
  });

  test('shows its actor first, moves the token next, and shows the new value last', () => {
    const [from, to] = pair(lostUpdate, 1);
    const tokenAt = (t: number) =>
      tween(from, to, t).find(({ key }) => /^card 0 .* token$/.test(key))?.y;
    const tones = (t: number) => tween(from, to, t).map(({ tone }) => tone);
    expect(tones(BEATS.cause / 2)).toContain('acting');
    expect(tokenAt(BEATS.cause)).toBe(tokenAt(0));
    expect(tokenAt(0.45)).toBeGreaterThan(tokenAt(0) ?? Infinity);
    expect(tokenAt(BEATS.travel)).toBe(tokenAt(1));
    expect(tones(BEATS.travel)).not.toContain('changed');
    expect(tones(0.9)).toContain('changed');
  });

  test('moves only what changed, with sound keys and opacities at any time', () => {
    const scenes = scenesOf(planExample('leader_election'));
    const steps = fc.integer({ min: 1, max: scenes.length - 1 });
    const property = fc.property(steps, fc.double({ min: 0, max: 1, noNaN: true }), (index, t) => {
      const [from, to] = pair(scenes, index);
      const marks = tween(from, to, t);
      expect(new Set(marks.map(({ key }) => key)).size).toBe(marks.length);
      expect(marks.every(({ opacity = 1 }) => opacity > 0 && opacity <= 1)).toBe(true);
      const cards = marks.filter(({ tone }) => tone === 'card');
      expect(cards).not.toEqual([]);
      expect(cards.every((card) => from.marks.includes(card) || to.marks.includes(card))).toBe(
        true,
      );
    });
    fc.assert(property, SEEDED);
  });

  test('is previewed by a ghost of only what it changes', () => {
    expect(textsOf({ marks: previewMarks(...pair(lostUpdate, 1)) }).sort()).toEqual([
      '0',
      'HasRead',
    ]);
  });

  test('that removes a message and changes nothing else drops it', () => {
    const example = planSpec(`
      var msgs: Set[str]
      action init = msgs' = Set("hello")
      action step = msgs' = Set()`);
    const [, scene] = pair(scenesOf(example), 1);
    expect(textsOf(scene)).toContain('dropped hello');
    expect(scene.exits.size).toBe(1);
    const counted = planSpec(`
      var msgs: Set[str]
      var n: int
      action init = all { msgs' = Set("hello"), n' = 0 }
      action step = all { msgs' = Set(), n' = 1 }`);
    expect(counted.planned.frames[1]?.mail).toMatchObject({
      taken: [{ value: 'hello' }],
      lost: [],
    });
  });
});

describe('nothing vanishes without a count', () => {
  test('of items, and the changed one is shown', () => {
    const example = planSpec(`
      var s: Set[int]
      action init = s' = 1.to(20)
      action step = s' = 1.to(21)`);
    const [, scene] = pair(scenesOf(example), 1);
    expect(textsOf(scene, 'added')).toEqual(['21']);
    expect(textsOf(scene)).toContain('+9 more');
  });

  test('of rows, and the row that the property reads is kept', () => {
    const fields = [...'abcdefghi'];
    const example = planSpec(`
      var r: str -> { ${fields.map((name) => `${name}: int`).join(', ')} }
      action init = r' = Set("x", "y").mapBy(_ => { ${fields.map((name) => `${name}: 0`).join(', ')} })
      action step = r' = r.setBy("x", old => { ...old, h: 1 })
      invariant equal = r.get("x").h == r.get("x").i`);
    const [, scene] = pair(scenesOf(example), 1);
    expect(textsOf(scene)).toEqual(expect.arrayContaining(['h', 'i', '+3 more']));
    const { panels } = layOut(example.planned, DESKTOP, { witnesses: [], unfolded: true });
    expect(panels.map(({ rows }) => rows.length)).toEqual([9, 9]);
  });
});

test('a queue of equal items loses its first, and other lists keep a common subsequence', () => {
  expect(alignCells(['a', 'a'], ['a'], true)).toEqual([1]);
  expect(alignCells(['a', 'b'], ['b', 'c'], true)).toEqual([1, -1]);
  expect(alignCells(['a', 'b', 'c'], ['a', 'c'], false)).toEqual([0, 2]);
  expect(alignCells(['a', 'b'], ['a', 'x'], false)).toEqual([0, 1]);
});

test('any values at all are drawn, in both views', () => {
  const place = { file: 'spec.qnt', line: 1, column: 1, end_line: 1, end_column: 1 };
  const states = fc.array(fc.record({ x: anyValue, msgs: anyValue }), {
    minLength: 1,
    maxLength: 12,
  });
  const property = fc.property(states, (candidates) => {
    const kindsOf = ({ x, msgs }: (typeof candidates)[number]) =>
      decode(x).kind + decode(msgs).kind;
    const trace = candidates.filter((state) => kindsOf(state) === kindsOf(candidates[0] ?? state));
    const steps = trace.map((state, index): Step => ({ label: index > 0 ? 'step' : null, state }));
    const variables = (['x', 'msgs'] as const).map((name) => {
      return { name, doc: '', place, type: typeOfValues(trace.map((state) => state[name])) };
    });
    const planned = planTrace({ subject: { main: 'spec', constants: {}, variables }, steps });
    expectTidy({ planned, why: undefined }, DESKTOP);
    expect(diagramOf(planned, 600, []).lanes.length).toBeGreaterThan(0);
  });
  fc.assert(property, SEEDED);
});

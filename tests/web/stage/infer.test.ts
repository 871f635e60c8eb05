import { describe, expect, test } from 'vitest';
import { actorAt, captionOf } from '../../../web/stage/captions';
import { allFields } from '../../../web/stage/plan';
import { planTrace } from '../../../web/stage/planned-trace';
import { int, set } from '../support/values';
import { looksOf, type PlannedCase, planExample, planSpec, scenesOf, textsOf } from './support';

const namesOf = ({ planned }: PlannedCase) => planned.plan.parties.map(({ name }) => name);
const actorsOf = ({ planned }: PlannedCase) =>
  planned.frames.slice(1).map(({ actor }) => actor?.name);

describe('the gallery', () => {
  test.each([
    ['lost_update', { stage: 'machine', tmp: 'number', counter: 'number' }],
    ['peterson', { line: 'machine', flag: 'lamp', turn: 'token' }],
    ['water_jugs', { litres: 'bars' }],
    ['river_crossing', { west: 'zone', east: 'zone' }],
    ['dining_philosophers', { mood: 'machine', forks: 'held' }],
    ['lease_lock', { lease: 'token', issued: 'number', writes: 'list' }],
    ['alternating_bit', { dataChannel: 'lanes', ackChannel: 'lanes' }],
    ['leader_election', { role: 'machine', supporters: 'cells', 'network inbox': 'inbox' }],
    ['paxos', { messages: 'bus', value: 'text' }],
  ])('%s', (name, looks) => {
    expect(looksOf(planExample(name))).toMatchObject(looks);
  });

  test('philosophers sit in a ring with a fork in each gap', () => {
    const { plan } = planExample('dining_philosophers').planned;
    expect(plan.arrangement).toBe('ring');
    const things = plan.between.map(({ look }) => look.kind === 'held' && look.things);
    expect(things).toEqual([[int(1)], [int(2)], [int(3)], [int(0)]]);
  });

  test('a coordinator that sends on its own gets a card, and its steps', () => {
    const example = planExample('two_phase_commit');
    expect(namesOf(example)).toEqual(['Node 1', 'Node 2', 'Node 3', 'coordinator']);
    const decision = example.planned.frames.find(({ step }) => step.label === 'decideCommit');
    expect(decision?.actor?.name).toBe('coordinator');
    expect(decision?.mail.read.map(({ from }) => from?.name).sort()).toEqual([
      'Node 1',
      'Node 2',
      'Node 3',
    ]);
  });

  test('a step that changes no card belongs to the role that it reads, or to the environment', () => {
    expect(actorsOf(planExample('alternating_bit'))[0]).toBe('sender');
    const { planned } = planExample('lease_lock');
    const expiry = planned.frames.findIndex(({ step }) => step.label === 'expire');
    expect(expiry).toBeGreaterThan(0);
    expect(actorAt(planned, expiry)).toBeUndefined();
    expect(actorAt(planned, 1)).toMatchObject({
      colour: expect.stringMatching(/^var\(--actor-\d\)$/),
    });
  });

  test('the plan and the actors need neither a sample nor the explanations', () => {
    const example = planExample('lost_update');
    const steps = example.sources.steps.map(({ label, args, picks, state }) => ({
      label,
      args,
      picks,
      state,
    }));
    const bare = { ...example, planned: planTrace({ subject: example.sources.subject, steps }) };
    expect(looksOf(bare)).toEqual(looksOf(example));
    expect(actorsOf(bare)).toEqual(actorsOf(example));
    expect(steps.map(captionOf).slice(0, 2)).toEqual(['Initial state', 'read(p1)']);
  });
});

describe('shapes', () => {
  test('an integer is a process only if it flows from one', () => {
    const example = planSpec(`
      var busy: int -> bool
      var clock: int
      var owner: int
      action init = all { busy' = Set(1, 2).mapBy(_ => false), clock' = 1, owner' = 1 }
      action step = nondet p = Set(1, 2).oneOf()
        all { busy' = busy.setBy(p, b => not(b)), clock' = 3 - clock, owner' = p }`);
    expect(looksOf(example)).toMatchObject({ clock: 'number', owner: 'token' });
  });

  test('lists are example apart by the end that they lose', () => {
    const { planned } = planSpec(`
      var a: List[int]
      var b: List[int]
      var c: List[int]
      var low: int
      action init = all { a' = [1, 2, 3], b' = [1, 2, 3], c' = [7, 8, 9], low' = 0 }
      action step = all { a.length() > 1, a' = a.tail(), b' = b.slice(0, b.length() - 1), c' = c, low' = low + 1 }`);
    const lists = allFields(planned.plan).flatMap(({ look }) =>
      look.kind === 'list' ? [look] : [],
    );
    expect(lists.map(({ discipline }) => discipline)).toEqual(['queue', 'stack', 'array']);
    expect(lists[2]?.pointers).toEqual([['low']]);
  });

  test('a dense grid of a sum is a board, and a set of processes is a badge', () => {
    const board = planSpec(`
      type Cell = Empty | Stone
      var grid: int -> int -> Cell
      action init = grid' = 1.to(2).mapBy(_ => 1.to(2).mapBy(_ => Empty))
      action step = nondet x = 1.to(2).oneOf() grid' = grid.setBy(x, row => row.set(x, Stone))`);
    expect(looksOf(board)).toEqual({ grid: 'board' });
    const badges = planSpec(`
      var tired: str -> bool
      var inside: Set[str]
      action init = all { tired' = Set("a", "b").mapBy(_ => false), inside' = Set() }
      action step = nondet p = Set("a", "b").oneOf()
        all { tired' = tired.set(p, true), inside' = inside.union(Set(p)) }`);
    expect(looksOf(badges)).toEqual({ tired: 'lamp', inside: 'badge' });
  });

  test('numbered variables group into cards', () => {
    const example = planSpec(`
      var pc0: str
      var pc1: str
      action init = all { pc0' = "idle", pc1' = "idle" }
      action step = any { all { pc0' = "done", pc1' = pc1 }, all { pc1' = "done", pc0' = pc0 } }`);
    expect(namesOf(example)).toEqual(['process 0', 'process 1']);
    expect(actorsOf(example).sort()).toEqual(['process 0', 'process 1']);
  });

  test('more than 24 members are a heat table', () => {
    const spec = (count: number) => `
      var on: int -> bool
      action init = on' = 1.to(${count}).mapBy(_ => false)
      action step = nondet i = Set(1, 2).oneOf() on' = on.set(i, true)`;
    expect(namesOf(planSpec(spec(24)))).toHaveLength(24);
    expect(looksOf(planSpec(spec(25)))).toEqual({ on: 'heat' });
  });

  test('a derived value is drawn by the same rules, and as unknown where it failed', () => {
    const { sources, why } = planExample('lost_update');
    const values = sources.steps.map((_, index) =>
      index === 1 ? undefined : set(int(40 + index)),
    );
    const planned = planTrace({ ...sources, derived: [{ name: 'extra', doc: '@draw', values }] });
    const scenes = scenesOf({ planned, why });
    expect(textsOf(scenes[2] ?? { marks: [] })).toEqual(expect.arrayContaining(['extra', '42']));
    expect(textsOf(scenes[1] ?? { marks: [] })).toContain('?');
  });
});

describe('hints', () => {
  const counter = (hint: string, say = '') =>
    planSpec(`
      /// ${hint}
      var n: int
      action init = n' = 0
      /// ${say}
      action add(k: int): bool = all { n < 2, n' = n + k }
      action step = add(1)
      invariant small = n < 2`);

  test('change how a value is drawn', () => {
    expect(looksOf(counter('@draw machine'))).toEqual({ n: 'machine' });
    expect(looksOf(counter('@draw hide'))).toEqual({});
    expect(counter('@drawing board').planned.warnings).toEqual([]);
  });

  test.each([
    ['@draw pie', '`pie` is not a way to draw'],
    ['@draw constructor', '`constructor` is not a way to draw'],
    ['@draw queue', '`queue` needs a list'],
    ['@draw text size=2', '`text` has no option `size`'],
    ['@draw token', 'there are no cards'],
  ])('%s is a warning at the variable, and is ignored', (hint, problem) => {
    const example = counter(hint);
    expect(example.planned.warnings).toMatchObject([
      { message: expect.stringContaining(problem), line: 4 },
    ]);
    expect(looksOf(example)).toEqual({ n: 'number' });
  });

  test('name the fields that address a message, and the layout', () => {
    const { planned } = planSpec(`
      /// @draw nodes layout=ring
      var sent: str -> int
      /// @draw messages from=x to=y
      var air: Set[{ x: str, y: str }]
      action init = all { sent' = Set("a", "b", "c").mapBy(_ => 0), air' = Set() }
      action step = all { sent' = sent.set("a", 1), air' = Set({ x: "a", y: "c" }) }`);
    expect(planned.warnings).toEqual([]);
    expect(planned.plan.arrangement).toBe('ring');
    expect(planned.frames[1]?.mail.sent).toMatchObject([
      { from: { name: 'a' }, to: { name: 'c' } },
    ]);
  });

  test('fill in captions, or warn and fall back to the call', () => {
    const captions = ({ sources }: PlannedCase) => sources.steps.map(captionOf)[1];
    expect(captions(counter('', '@say Add {k}, $& more'))).toBe('Add 1, $& more');
    const bad = counter('', '@say Add {amount}');
    expect(captions(bad)).toBe('add(1)');
    expect(bad.planned.warnings).toMatchObject([{ message: expect.stringContaining('`amount`') }]);
  });
});

// Which invariants the page checks, and what becomes of the options when the spec changes.

import { describe, expect, test } from 'vitest';
import type { CheckResult, ConvertResult, ValidateResult } from '../../wasm/results';
import type { Options } from '../../wasm/shared/options';
import type { Project } from '../../wasm/shared/project';
import * as commands from '../../web/engine/commands';
import { exchange, partForOtherModule, partForOtherSpec } from '../../web/project/choices';
import { convertedOptions } from '../../web/project/conversion';
import { completeOptions, declaredOnly, type Outline } from '../../web/project/selection';
import { run, specProject } from './support/engine';

const MACHINE = "var n: int  action init = n' = 0  action step = n' = (n + 1) % 3";
const outlineOf = (project: Project) =>
  run<ValidateResult>(commands.validate(project)).outline as Outline;
const withMachine = (text: string, options?: Options) =>
  specProject(`module spec {\n${MACHINE}\n${text}\n}`, options);
const chosen = (project: Project, unticked?: string[]) =>
  completeOptions(project, outlineOf(project), unticked).invariant;

describe('without a declared invariant, the page checks', () => {
  test.each([
    [
      'whatever the name',
      'val mutualExclusion = n < 2  def inRange = n >= 0',
      ['mutualExclusion', 'inRange'],
    ],
    ['no part of another', 'val unsafe = n == 2  val fine = not(unsafe)', ['fine']],
    ['no part of a local', 'val inv = n == 2  val fine = { val bad = inv  not(bad) }', ['fine']],
    ['no guard', "val safe = n < 2  action other = all { safe, n' = 0 }", []],
    ['nothing constant', 'val safe = 1 < 2  pure val inv = true', []],
    ['what reads through an operator', 'def below(k) = n < k  val small = below(2)', ['small']],
    ['what a test uses', 'val small = n < 2  run t = init.expect(small)', ['small']],
    ['no test', 'val smallTest = n < 2', []],
    ['what is said always to hold', 'val small = n < 2  temporal t = always(small)', ['small']],
    ['no part of a formula', 'val done = n == 2  temporal t = always(eventually(done))', []],
    ['no part of an observation', 'val done = n == 2  observation seen = done', []],
  ])('%s', (_, text, names) => {
    expect(chosen(withMachine(text))).toEqual(names);
  });

  test('each instance’s own, unless that instance’s is used', () => {
    const text = `
      module cell { const K: int  var n: int  val small = n < K  action zero = n' = 0 }
      module other { import cell(K = 9) as C  val both = C::small }
      module spec {
        import cell(K = 1) as A  import cell(K = 2) as B
        action init = all { A::zero, B::zero }  action step = all { A::small, init }
      }`;
    expect(chosen(specProject(text))).toEqual(['B::small']);
  });

  test('nothing of an instance that the machine leaves alone', () => {
    const text = `
      module cell { var k: int  val small = k < 1  action zero = k' = 0 }
      module spec { import cell as C  ${MACHINE}  val own = n < 9 }`;
    expect(chosen(specProject(text))).toEqual(['own']);
    const driven = specProject(text, { init: 'C::zero', step: 'C::zero' });
    expect(chosen(driven)).toEqual(['C::small', 'own']);
  });

  test('neither the goal nor a state constraint, and no `val` in an exercise', () => {
    const text = 'val home = n == 0  val near = n < 2  val small = n < 9';
    const project = withMachine(text, { goal: 'home', 'state-constraints': ['near'] });
    expect(chosen(project)).toEqual(['small']);
    expect(completeOptions(project, declaredOnly(outlineOf(project))).invariant).toEqual([]);
  });
});

test('with a declared invariant, no `val` is checked unasked', () => {
  expect(chosen(withMachine('val safe = n < 2  invariant small = n < 9'))).toEqual(['small']);
});

test.each([
  [
    'qualified',
    'import cell(K = 0) as A  import cell(K = 1) as B  action init = all { A::zero, B::zero }',
  ],
  ['left alone', 'import cell(K = 0) as A  import cell(K = 1) as B  action init = A::zero'],
  ['hidden', 'import pair.*  action init = both'],
  ['ambiguous', 'import one.*  import two.*  action init = all { first, second }'],
])('the page checks the declared invariants that the engine does: %s', (_, imports) => {
  const project = specProject(`
    module cell { const K: int  var n: int  invariant small = n < K  action zero = n' = 0 }
    module pair { import cell(K = 0) as L  import cell(K = 1) as R  action both = all { L::zero, R::zero } }
    module one { import cell(K = 0).*  export cell.small  action first = zero }
    module two { import cell(K = 1).*  export cell.small  action second = zero }
    module spec { ${imports}  action step = init }`);
  const options = completeOptions(project, outlineOf(project));
  const [byEngine, byPage] = [project, { ...project, options }].map((each) =>
    run<CheckResult>(commands.check(each)),
  );
  expect(byPage.verdict).toBe('REFUTED');
  expect(Object.keys(byPage.invariants).sort()).toEqual(Object.keys(byEngine.invariants).sort());
});

test('a list is taken as it is, until it is known what was unticked', () => {
  const project = withMachine('val a = n < 9  val b = n < 9  val c = n < 9', { invariant: ['a'] });
  expect(chosen(project)).toEqual(['a']);
  expect(chosen(project, ['b'])).toEqual(['a', 'c']);
});

test('another module keeps the options that it has the names for, and the rest come back', () => {
  const text = `module one { const N: int  ${MACHINE}  val small = n < N  val even = n != 1 }
                module two { ${MACHINE}  val small = n < 2 }`;
  const [one, two] = outlineOf(specProject(text)).modules;
  const general = { deadlock: true, 'max-steps': 5, goal: 'n == 0' };
  const options = { ...general, const: ['N=2'], invariant: ['small', 'even'] };
  const there = exchange(partForOtherModule(options, one, two), {}, 'one', 'two');
  expect(there.options).toEqual({ ...general, invariant: ['small'] });
  const back = exchange(partForOtherModule(there.options, two, one), there.choices, 'two', 'one');
  expect(back).toEqual({ options, choices: { aside: {} } });
  expect(partForOtherSpec(options).kept).toEqual({ deadlock: true, 'max-steps': 5 });
});

test.each<[Options, string, string[]]>([
  [{}, 'REFUTED', ['never_one', 'never_two']],
  [{ invariant: ['never two'] }, 'PROVED', ['never_two']],
  [{ invariant: ['n < 1'], 'no-goal': true }, 'REFUTED', ['n < 1']],
  [{ invariant: [] }, 'PROVED', []],
  [{ invariant: ['never two'], 'max-steps': 0 }, 'UNDETERMINED', ['never_two']],
])('a JSON spec with %j keeps its verdict in Quint', (options, verdict, invariants) => {
  const text = JSON.stringify({
    fields: ['n'],
    initial: { n: 0 },
    transitions: [{ label: 'go', when: { n: 0 }, set: { n: 1 } }],
    invariants: { 'never one': { forbid: { n: 1 } }, 'never two': { forbid: { n: 2 } } },
    goal: { require: { n: 1 } },
  });
  const source = { files: { 'a.json': text }, entry: 'a.json', options };
  const outline = outlineOf(source);
  const filled = completeOptions(source, outline);
  const converted = run<ConvertResult>(commands.convert(source));
  const quint = specProject(converted.text, convertedOptions(filled, outline, converted.options));
  const before = run<CheckResult>(commands.check({ ...source, options: filled }));
  const after = run<CheckResult>(commands.check(quint));
  expect([before.verdict, after.verdict]).toEqual([verdict, verdict]);
  expect(Object.keys(after.invariants)).toEqual(invariants);
});

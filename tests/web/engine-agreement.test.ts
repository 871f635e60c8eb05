// Some logic is in the page as well as in the engine, because the page needs it on every frame or
// key stroke. Each test here gives both the same cases.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { CheckResult, ValidateResult } from '../../wasm/results';
import { formatValue, shortNames } from '../../wasm/shared/format';
import { BadInput } from '../../wasm/shared/input';
import { readWorksheet } from '../../web/classroom/documents';
import { followRanges } from '../../web/classroom/locks';
import * as commands from '../../web/engine/commands';
import { languageOfFile } from '../../web/languages/languages';
import type { LineRange } from '../../web/project/text';
import { diffStates } from '../../web/values/diff';
import { formatPath } from '../../web/values/paths';
import { finish, run, specProject } from './support/engine';
import { SEEDED } from './support/values';

/** A run of one step, as the page gets it and as the command line prints it. */
function oneStep(type: string, before: string, after: string) {
  const project = specProject(`module m {
    type Option = Some(int) | None
    var v: ${type}  var isDone: bool
    action init = all { v' = ${before}, isDone' = false }
    action step = all { v' = ${after}, isDone' = true }
    invariant early = not(isDone) }`);
  const steps = run<CheckResult>(commands.check(project)).invariants.early?.counterexample ?? [];
  const [first = {}, second = {}] = steps.map(({ state }) => state);
  const { stdout } = finish({ args: ['check', project.entry], files: project.files });
  return { first, second, lines: stdout.split('\n').map((line) => line.trim()) };
}

const TAGGED = '{ tag: str, value: int }';

/** The last column has the changes, where the page goes deeper than the command line. */
const STEPS: [type: string, before: string, after: string, finer?: string[]][] = [
  ['int', '-1', '2^100'],
  ['str', '""', '"é 😀 <b>"'],
  ['Set[int]', 'Set(1, 2)', 'Set(2, 3, 4)'],
  ['Set[Set[bool]]', 'Set()', 'Set(Set(), Set(true))'],
  ['int -> List[int]', 'Map(1 -> [1, 2], 2 -> [])', 'Map(1 -> [1, 3], 3 -> [0])'],
  ['(int, (bool, ()))', '(1, (true, ()))', '(1, (false, ()))'],
  ['{ b: int, a: { c: str } }', '{ b: 1, a: { c: "x" } }', '{ b: 2, a: { c: "y" } }'],
  ['Option', 'None', 'Some(1)'],
  [TAGGED, '{ tag: "Some", value: 1 }', '{ tag: "None", value: 2 }'],
  ['{ tag: str, value: () }', '{ tag: "A", value: () }', '{ tag: "B", value: () }'],
  ['{ tag: int, value: Option }', '{ tag: 1, value: None }', '{ tag: 2, value: Some(1) }'],
  [`Set[(Option, ${TAGGED})]`, 'Set()', 'Set((Some(1), { tag: "Some", value: 1 }))'],
  ['Option', 'Some(1)', 'Some(2)', ['v.Some: 1 -> 2']],
  ['List[int]', '[1, 2, 3]', '[2, 3]', ['v[0]: - 1']],
];

describe.each(STEPS)('%s, from %s to %s', (type, before, after, finer) => {
  test('has the same values and the same changes', () => {
    const { first, second, lines } = oneStep(type, before, after);
    const [old, current] = [first, second].map(({ v = '' }) => formatValue(v));
    expect(lines.filter((line) => line.startsWith('v = '))).toEqual([
      `v = ${old}`,
      `v = ${current}`,
    ]);
    const changes = diffStates(first, second)
      .filter(({ path }) => path[0] === 'v')
      .map(({ path, before: from, after: to }) => {
        const place = type.startsWith('Set') ? 'v' : formatPath(path, second);
        const [a, b] = [from, to].map((value) => value !== undefined && formatValue(value));
        return `${place}: ${a && b ? `${a} -> ${b}` : a ? `- ${a}` : `+ ${b}`}`;
      });
    const printed = lines.filter((line) => /^v\S*: /.test(line));
    expect([changes.toSorted(), printed.toSorted()]).toEqual(
      finer ? [finer, [`v: ${old} -> ${current}`]] : [printed.toSorted(), changes.toSorted()],
    );
    expect(changes).not.toEqual([]);
  });
});

test('a file is in the same language', () => {
  const starts = ['', ' \t\r\n', '\ufeff', '\u00a0', '\f', '// a\n'];
  const texts = starts.flatMap((start) => ['{}', '[]', 'module', ''].map((rest) => start + rest));
  for (const path of ['a.qnt', 'a.json', 'a', 'a.txt', 'a.JSON', 'a.json.qnt']) {
    for (const text of texts) {
      const { stdout } = finish({ args: ['validate', '--json', path], files: { [path]: text } });
      const isQuint = JSON.parse(stdout).errors[0].code.startsWith('QNT');
      expect(languageOfFile(path, text).id, JSON.stringify([path, text])).toBe(
        isQuint ? 'quint' : 'json',
      );
    }
  }
});

describe('exercises', () => {
  const LINES = [
    ...['module m {', 'var n: int', "action init = n' = 0", '// one', '// two'],
    ...["action step = n' = 1", '// three', 'invariant small = n < 2', '}'],
  ];
  const RANGES: LineRange[] = [
    [4, 5],
    [7, 7],
  ];
  const EXERCISE = {
    ...{ statewalk: 'exercise', version: 1, id: 'a', kind: 'fix', title: 'A', entry: 'm.qnt' },
    ...{ files: { 'm.qnt': LINES.join('\n') }, editable: RANGES, reachable: ['n == 1'] },
  };
  const mark = (...documents: object[]) => {
    const files = Object.fromEntries(documents.map((json, at) => [`f${at}`, JSON.stringify(json)]));
    return JSON.parse(finish({ args: ['mark', '--json', ...Object.keys(files)], files }).stdout);
  };

  test('the same edits break the locks', () => {
    const edit = fc.tuple(fc.nat(LINES.length), fc.nat(2), fc.subarray(['// x', '// two']));
    const texts = fc
      .sample(edit, { ...SEEDED, numRuns: 60 })
      .map(([at, removed, added]) => LINES.toSpliced(at, removed, ...added).join('\n'));
    const byEngine = texts.map((text) => {
      const handIn = { statewalk: 'hand-in', version: 1, name: 'A', answers: { a: { text } } };
      const [{ checks }] = mark(EXERCISE, handIn).rows[0].answers;
      return [text, checks.find(({ kind }: { kind: string }) => kind === 'locks').passed];
    });
    expect(texts.map((text) => [text, !!followRanges(LINES.join('\n'), RANGES, text)])).toEqual(
      byEngine,
    );
    expect(new Set(byEngine.map(([, passed]) => passed))).toEqual(new Set([true, false]));
  });

  test.each<[object, boolean]>([
    [{}, true],
    [{ files: { './m.qnt': LINES }, prompt: ['a', 'b'], hints: ['a', ['b']], par: 3 }, true],
    [{ prompt: null, hints: null, par: null, standalone: null }, true],
    [{ editable: [[1, 9]], variants: [{ name: 'v', options: { 'max-steps': 3 } }] }, true],
    ...[
      ...[{ id: 1 }, { title: null }, { kind: 'solve' }, { entry: 'b.qnt' }, { prompt: 1 }],
      ...[{ files: { 'm.qnt': 1 } }, { hints: 'a' }, { hints: [1] }, { par: 'a' }],
      ...[{ editable: [[0, 1]] }, { editable: [[5, 4]] }, { editable: [[1, 10]] }],
      ...[{ editable: RANGES.toReversed() }, { reachable: [1] }, { variants: [{}] }],
      ...[{ options: { nonsense: 1 } }, { standalone: 'yes' }, { private: 1 }],
    ].map((change): [object, boolean] => [change, false]),
  ])('with %j, both read one: %s', (change, isRead) => {
    const json = { ...EXERCISE, ...change };
    let byPage: unknown;
    try {
      byPage = readWorksheet(json).exercises.length === 1;
    } catch (error) {
      byPage = error instanceof BadInput ? false : error;
    }
    expect([byPage, mark(json).ok]).toEqual([isRead, isRead]);
  });
});

describe('the page asks the engine', () => {
  test('for the short names of variables, and how an expression names them', () => {
    const project = specProject(`
      module cell { const K: int  var x: int  action zero = x' = K }
      module flag { var up: bool  action zero = up' = false }
      module spec {
        import cell(K = 0) as A  import cell(K = 1) as B  import flag as F
        action init = all { A::zero, B::zero, F::zero }  action step = init  invariant no = false }`);
    const { variables } = run<CheckResult>(commands.check(project));
    const names = variables.map(({ name }) => name).map(shortNames(variables));
    expect(names).toEqual(['A::x', 'B::x', 'up']);
    expect(variables.map(({ name, spelling = name }) => spelling)).toEqual([
      'A::x',
      'B::x',
      'F::up',
    ]);
  });

  test.each([
    [['Init', 'init', 'Step', 'Next', 'step'], 'init', 'step'],
    [['Init', 'Step', 'Next'], 'Init', 'Next'],
    [['Step', 'start'], undefined, 'Step'],
  ])('which of %j to start and to step with', (names, init, step) => {
    const actions = names.map((name) => `action ${name} = n' = 0`).join('\n');
    const project = specProject(`module m { var n: int\n${actions} }`);
    const [module] = run<ValidateResult>(commands.validate(project)).outline?.modules ?? [];
    expect([module?.init, module?.step]).toEqual([init, step]);
  });
});

import { describe, expect, test } from 'vitest';
import type { CheckResult, EvalResult, ReplayResult, ValidateResult } from '../../wasm/results';
import { formatValue, TLA_VALUES } from '../../wasm/shared/format';
import { int } from '../../wasm/shared/itf';
import type { Project } from '../../wasm/shared/project';
import * as commands from '../../web/engine/commands';
import { junctionIndent } from '../../web/languages/junctions';
import { nameFor, tokenize } from '../../web/languages/languages';
import { holdsConfig, TLA } from '../../web/languages/tla';
import { BLANK_PROJECT } from '../../web/project/examples';
import { completeOptions, leftOut } from '../../web/project/selection';
import { drawnPath, ownPath } from '../../web/stage/reshaped';
import { witnessesOf } from '../../web/stage/witnesses';
import { tokenizeModule } from '../../web/tla/colours';
import { placeFiles, placePasted } from '../../web/tla/placing';
import { BLANK_MODULE, CONFIG_PIECE, MODULE_PIECES } from '../../web/tla/samples';
import { starterConfig } from '../../web/tla/starter';
import { loopOf, openSteps, traceOfReplay, tracesOfResult } from '../../web/trace/trace';
import { diffStates, formatChange } from '../../web/values/diff';
import { rowsOf } from '../../web/verdicts/rows';
import {
  DESKTOP,
  expectTidy,
  looksOf,
  PHONE,
  planExample,
  scenesOf,
  tell,
  textsOf,
} from './stage/support';
import { exampleProject, finish, run } from './support/engine';

const moduleOf = (name: string, body = '') => `---- MODULE ${name} ----\n${body}\n====\n`;

function projectOf(body: string, config?: string, name = 'M'): Project {
  const files = {
    [`${name}.tla`]: moduleOf(name, body),
    ...(config && { [`${name}.cfg`]: config }),
  };
  return { files, entry: `${name}.tla`, options: {} };
}

const outlineOf = (project: Project) => run<ValidateResult>(commands.validate(project)).outline;

describe('files', () => {
  const CONFIG = 'SPECIFICATION Spec\n';
  const open = projectOf('EXTENDS Naturals, Helpers', CONFIG);

  test('a name follows a module’s header, but not one that Quint quotes', () => {
    expect(nameFor('specs/a.qnt', `Some words\n${moduleOf('Lock')}`)).toBe('specs/Lock.tla');
    expect(nameFor('a.qnt', `/*\n${moduleOf('Lock')}*/\nmodule a {}`)).toBe('a.qnt');
    expect(nameFor('Lock.tla', '---- MODULE  ----')).toBe('Lock.tla');
  });

  test('a configuration is told from a piece of a module', () => {
    expect([CONFIG, '\\* a == b\nCONSTANTS\n N = 3'].map(holdsConfig)).toEqual([true, true]);
    expect(['CONSTANTS N, M', 'CONSTANT N\nINIT == 1', 'INIT'].filter(holdsConfig)).toEqual([]);
  });

  test('among files opened together, the entry is the module with a configuration', () => {
    const { project } = placeFiles(BLANK_PROJECT, {
      'Proofs.tla': moduleOf('Proofs', 'EXTENDS Lock'),
      'Lock.tla': moduleOf('Lock'),
      'MC (1).tla': moduleOf('MC', 'EXTENDS Lock'),
      'MC (1).cfg': CONFIG,
    });
    expect(Object.keys(project.files)).toEqual(['MC.tla', 'MC.cfg', 'Proofs.tla', 'Lock.tla']);
    expect(project).toMatchObject({ entry: 'MC.tla', options: {} });
    const other = placeFiles(BLANK_PROJECT, { 'M.tla': moduleOf('M'), 'Small.cfg': CONFIG });
    expect(other.project.options).toEqual({ config: 'Small.cfg' });
  });

  test.each([
    ['one that it extends', moduleOf('Helpers'), false, 'M.tla', 'Helpers.tla'],
    ['one that extends it', moduleOf('MC', 'EXTENDS M'), false, 'MC.tla', 'MC.tla'],
    ['another version of it', moduleOf('M', 'VARIABLE x'), true, 'M.tla', 'M.tla'],
    ['a stranger', moduleOf('Other', '\\* EXTENDS M'), true, 'Other.tla', 'Other.tla'],
    ['another configuration', 'INIT Init NEXT Next', false, 'M.tla', 'M_2.cfg'],
  ])('pasting %s loses nothing', (_, text, isNew, entry, shown) => {
    const placed = placePasted(open, text);
    expect(placed).toMatchObject({ isNew, shown, project: { entry, files: { [shown]: text } } });
    if (!isNew) expect(placed.project.files).toMatchObject(open.files);
  });

  test('a configuration that is pasted first waits for its module', () => {
    const waiting = placePasted(BLANK_PROJECT, CONFIG).project;
    expect(placePasted(waiting, moduleOf('M')).project).toEqual(projectOf('', CONFIG));
  });
});

describe('the editor', () => {
  function coloured(text: string, kind: string): string[] {
    const lines = tokenize({ ...TLA, tokenizeLine: tokenizeModule }, text);
    expect(lines.map((line) => line.map((token) => token.text).join('')).join('\n')).toBe(text);
    return lines.flat().flatMap((token) => (token.kind === kind ? [token.text.trim()] : []));
  }

  test('comments nest, and what follows the module is one', () => {
    const text = `${moduleOf('M', 'A == (* (* IF *) \n IF *) "(*" \\* IF')}IF`;
    expect(coloured(text, 'keyword')).toEqual(['MODULE']);
    expect(coloured(text, 'type')).toEqual(['M', 'A']);
    expect(coloured(text, 'literal')).toEqual(['"(*"']);
  });

  test('an algorithm is code inside its comment, in either syntax', () => {
    const braces = '(* while --algorithm A {\n{ One: await x (* skip *) } } *) skip';
    expect(coloured(braces, 'keyword')).toEqual(['--algorithm', 'await']);
    const words = '(* --fair algorithm A begin\nOne: x := 1; Two:+ skip end algorithm *)';
    expect(coloured(words, 'type')).toEqual(['One', 'Two']);
  });

  test.each([
    ['Init == /\\ x = 0', 8],
    ['  \\/ /\\ a /\\ b \\* \\/ c', 5],
    ['\t∧ x ∈ {"/\\\\"}', 8],
    ['  /\\ (\\/ a \\/ b)', 2],
    ['  /\\ \\E x \\in S : \\/ P(x)', 18],
    ["Next == x' = 1 /\\ y' = 2", undefined],
  ])('after %s, a line starts at column %s', (line, column) => {
    expect(junctionIndent(line)).toBe(column);
  });
});

test.each([
  '<<TRUE, "a \\"b\\" \\\\", {}, <<>>>>',
  '[a |-> {1, 2}, b |-> [c |-> FALSE]]',
  '(0 :> "x" @@ 2 :> <<1>>)',
  '("a b" :> 1 @@ "c" :> 2)',
  '[tag |-> "t", value |-> <<>>]',
  '{m}',
])('the page and the engine both print %s so', (text) => {
  const project = projectOf('EXTENDS TLC\nCONSTANT m', 'CONSTANT m = m');
  const args = ['eval', '--file', 'M.tla', '--', text];
  const { value } = run<EvalResult>({ ...project, args: ['eval', '--json', ...args.slice(1)] });
  expect(formatValue(value, { format: TLA_VALUES })).toBe(text);
  expect(finish({ ...project, args }).stdout.trim()).toBe(text);
});

test('a change to a sequence counts from 1', () => {
  const [before, after] = [{ q: [true, true] }, { q: [true, false] }];
  const changes = diffStates(before, after);
  expect(changes.map((each) => formatChange(each, after, undefined, TLA_VALUES))).toEqual([
    'q[2] TRUE → FALSE',
  ]);
});

describe('what is checked', () => {
  const SHOP = MODULE_PIECES.map(({ code }) => code).join('\n');

  test('the new spec and the primer are proved', () => {
    for (const project of [BLANK_MODULE, projectOf(SHOP, CONFIG_PIECE.code, 'Shop')]) {
      expect(run<CheckResult>(commands.check(project))).toMatchObject({
        verdict: 'PROVED',
        warnings: [],
      });
    }
  });

  test('a first configuration can be checked as it stands', () => {
    const body = `${SHOP}\nTypeOK == left \\in 0..Seats`;
    const [module] = outlineOf(projectOf(body))?.modules ?? [];
    const config = module ? starterConfig(module, [body]) : '';
    expect(config).toContain('  Buyers = {b1, b2, b3}\n  Seats = 3\n');
    expect(config).toMatch(/^\\\* PROPERTY SellsOut$/m);
    const result = run<CheckResult>(commands.check(projectOf(body, config)));
    expect(result).toMatchObject({ verdict: 'PROVED', reachable_states: 20 });
    expect(Object.keys(result.invariants)).toEqual(['NotOversold', 'TypeOK']);
  });

  test('a first configuration has a member for a member, and a model value for an outsider', () => {
    const body =
      'CONSTANTS Nodes, Root\nASSUME Root \\in Nodes\nNone == CHOOSE v : v \\notin Nodes';
    const configs = outlineOf(projectOf(body))?.modules.map((each) => starterConfig(each, [body]));
    expect(configs?.[0]).toContain('  Nodes = {n1, n2, n3}\n  Root = n1\n  None = None\n');
  });

  test('the page adds no option to a configuration, and names what options leave out', () => {
    const outline = outlineOf(BLANK_MODULE);
    expect(completeOptions(BLANK_MODULE, outline)).toEqual({});
    expect(leftOut({ invariant: ['n < 9'] }, outline)).toEqual(['Bounded']);
  });

  test('a property that one step breaks has a run with no loop', () => {
    const project = projectOf(
      `${SHOP}\nGrows == [][left' > left]_left`,
      CONFIG_PIECE.code.replace('SellsOut', 'Grows'),
    );
    const result = run<CheckResult>(commands.check(project));
    expect(rowsOf(result)[0]).toMatchObject({ status: 'REFUTED', evidence: 'Fails after 1 step.' });
    const [trace] = tracesOfResult(project, result);
    expect([trace?.violation?.property, loopOf(trace)]).toEqual(['Grows', undefined]);
    const replay = run<ReplayResult>(commands.replay(project, trace?.steps ?? []));
    expect(traceOfReplay({ id: '', title: '' }, project, replay)?.violation?.property).toBe(
      'Grows',
    );
  });

  test('a constraint that left states out gives no pass, in the page’s own words', () => {
    const body = `${SHOP}\nEarly == left > 0`;
    const project = projectOf(body, `${CONFIG_PIECE.code}\nCONSTRAINT Early`);
    const rows = rowsOf(run<CheckResult>(commands.check(project)));
    const evidence =
      'Nothing found in the 3 states within the constraint. It leaves others out, so this is not a pass.';
    expect(rows).toMatchObject(Array(3).fill({ status: 'UNDETERMINED', evidence }));
  });

  test('a loop is replayed against the configuration’s properties', () => {
    const project = exampleProject('BusyReaders');
    const [trace] = tracesOfResult(project, run<CheckResult>(commands.check(project)));
    const replay = commands.replay(project, trace ? openSteps(trace) : [], loopOf(trace)?.start);
    expect(run<ReplayResult>(replay).temporal?.WriterGetsIn).toMatchObject({
      loop: loopOf(trace)?.start,
    });
  });
});

describe('pictures', () => {
  test.each([
    [
      'RetriedPayment',
      ['ann', 'bank', 'bob'],
      { received: 'number', ledger: 'list', 'msgs inbox': 'inbox' },
    ],
    ['TokenRing', ['node 1', 'node 2', 'node 3', 'node 4'], { state: 'machine', token: 'token' }],
    ['BusyReaders', ['r1', 'r2', 'writer'], { state: 'machine' }],
    ['SharedPointer', ['t1', 't2'], { pc: 'machine', last: 'lamp', count: 'number' }],
  ])('%s has a card for each of %j', (name, cards, looks) => {
    const example = planExample(name);
    expect(example.planned.plan.parties.map((party) => party.name)).toEqual(cards);
    expect(looksOf(example)).toMatchObject(looks);
    for (const viewport of [DESKTOP, PHONE]) expectTidy(example, viewport);
  });

  const mixed = () =>
    tell(
      projectOf(
        String.raw`EXTENDS Naturals, Sequences
VARIABLES pc, any, log
Init == pc = <<"a", "a">> /\ any = 0 /\ log = <<>>
Go(p) == /\ pc[p] = "a" /\ pc' = [pc EXCEPT ![p] = "b"]
         /\ any' = <<TRUE, {p}>> /\ log' = Append(log, FALSE)
Next == \E p \in 1..2 : Go(p)
Stays == pc[2] = "a"`,
        'INIT Init NEXT Next INVARIANT Stays CHECK_DEADLOCK FALSE',
      ),
    );

  test('a mixture is text, in TLA+', () => {
    const example = mixed();
    expect(looksOf(example)).toEqual({ pc: 'machine', any: 'text', log: 'list' });
    expect(textsOf(scenesOf(example)[1] ?? { marks: [] })).toEqual(
      expect.arrayContaining(['<<TRUE, {2}>>', 'FALSE']),
    );
  });

  test('a sequence that is drawn as cards keeps its parts', () => {
    const { planned, why } = mixed();
    const { state = {}, actor } = planned.frames[1] ?? {};
    expect(actor?.name).toBe('process 2');
    expect(witnessesOf(planned, why)).toEqual([['pc', int(2)]]);
    expect(ownPath(['pc', int(2)], state)).toEqual(['pc', int(1)]);
    expect(drawnPath(['log', int(0)], state)).toEqual(['log', int(0)]);
  });
});

// The page's pure modules, on what the real engine prints.

import { instance } from '@viz-js/viz';
import { describe, expect, test } from 'vitest';
import type {
  CheckResult,
  GraphResult,
  MovesResult,
  ReplayResult,
  Step,
  SymbolsResult,
  TestResult,
  ValidateResult,
} from '../../wasm/results';
import { formatCall, shortNames } from '../../wasm/shared/format';
import { valueKey } from '../../wasm/shared/itf';
import type { Project } from '../../wasm/shared/project';
import { namesAt, occurrences, symbolAt } from '../../web/editor/lookup';
import * as commands from '../../web/engine/commands';
import { toMarkdown, toMermaid } from '../../web/exports/text';
import { placeInColumns } from '../../web/graph/columns';
import { projectedDiagram, stateDiagram } from '../../web/graph/diagram';
import { readLayout, toDot } from '../../web/graph/layout';
import { completeOptions } from '../../web/project/selection';
import { distancesToViolation, locate, neighbourhood, shortestRun } from '../../web/trace/graph';
import { feedingSteps, lastWriter } from '../../web/trace/reasons';
import { retry, retryUnlisted } from '../../web/trace/retry';
import { type Trace, tracesOfResult } from '../../web/trace/trace';
import { rowsOf } from '../../web/verdicts/rows';
import { exampleProject, finish, run, specProject } from './support/engine';

const check = (project: Project) => run<CheckResult>(commands.check(project));
const counterexample = (project: Project) => tracesOfResult(project, check(project))[0] as Trace;
const graphOf = (name: string, projection?: string) =>
  run<GraphResult>(commands.graph(exampleProject(name), { maxNodes: 1000, projection }));

describe('choosing what to check', () => {
  const completed = (text: string) =>
    completeOptions(
      specProject(text),
      run<ValidateResult>(commands.validate(specProject(text))).outline,
    );

  test('takes the instance, TLA-style action names, and the unused vals', () => {
    const text = `module m { const N: int  var x: int  action Init = x' = 0  action Next = x' = N
        val TypeOK = x >= 0  val done = x == N }
      module m3 { import m(N = 3).* }
      module helpers { pure val one = 1 }`;
    expect(completed(text)).toEqual({
      main: 'm3',
      init: 'Init',
      step: 'Next',
      invariant: ['TypeOK', 'done'],
    });
  });

  test('prefers declared invariants', () => {
    const text = `module m { var x: int  action init = x' = 0  action step = x' = x
      val safe = x >= 0  invariant small = x < 1 }`;
    expect(completed(text).invariant).toEqual(['small']);
  });
});

describe('verdict rows', () => {
  test('a proof names its constants', () => {
    expect(rowsOf(check(exampleProject('two_phase_commit_fixed')))).toEqual([
      {
        status: 'PROVED',
        name: 'consistent',
        evidence: 'Holds in all 99 reachable states, for N = 3.',
      },
    ]);
  });

  test('a cut search is not a pass', () => {
    const [row] = rowsOf(check(exampleProject('paxos', { 'max-steps': 2 })));
    expect(row?.status).toBe('UNDETERMINED');
    expect(row?.evidence).toMatch(
      /complete to depth 2\. Stopped at the limit on steps\. This is not a pass\.$/,
    );
  });

  test('nothing to check is not a pass', () => {
    const rows = rowsOf(check(exampleProject('lost_update', { invariant: [] })));
    expect(rows).toMatchObject([
      { status: 'UNDETERMINED', evidence: expect.stringContaining('nothing was checked') },
    ]);
  });
});

describe('the state graph', () => {
  test('has a shortest run to every state, which replays', () => {
    const graph = graphOf('peterson');
    expect(graph.nodes.length).toBeGreaterThan(20);
    for (const [node, { depth }] of graph.nodes.entries()) {
      const steps = shortestRun(graph, node);
      expect(steps).toHaveLength(depth + 1);
      expect(locate(graph, steps).at(-1)).toBe(node);
      expect(run<ReplayResult>(commands.replay(exampleProject('peterson'), steps)).valid).toBe(
        true,
      );
    }
  });

  test('knows how far the start is from failing', () => {
    const graph = graphOf('peterson');
    expect(distancesToViolation(graph).get(valueKey(graph.nodes[0]?.state ?? {}))).toBe(6);
    expect(distancesToViolation(graphOf('peterson_fixed')).size).toBe(0);
  });

  test.each(['lost_update', 'peterson', 'water_jugs', 'stale_cache'])(
    'of %s is laid out without overlaps, each arrow leaving its own box',
    async (name) => {
      const graph = graphOf(name);
      const diagram = stateDiagram(graph, shortNames(graph.variables));
      const output = (await instance()).renderString(toDot(diagram), { format: 'json0' });
      const { boxes, arrows } = readLayout(diagram, JSON.parse(output));
      const overlapping = boxes.filter((a) =>
        boxes.some(
          (b) =>
            a !== b &&
            Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
            Math.abs(a.y - b.y) < (a.height + b.height) / 2,
        ),
      );
      expect(overlapping).toEqual([]);
      expect(boxes).toHaveLength(graph.nodes.length);
      expect(diagram.arrows.length).toBeGreaterThanOrEqual(boxes.length - 1);
      for (const [index, { from }] of diagram.arrows.entries()) {
        const [x = Number.NaN, y = Number.NaN] =
          arrows[index]?.path.match(/-?\d+/g)?.map(Number) ?? [];
        const box = boxes[from] as (typeof boxes)[number];
        expect(Math.abs(x - box.x)).toBeLessThan(box.width / 2 + 4);
        expect(Math.abs(y - box.y)).toBeLessThan(box.height / 2 + 4);
      }
    },
  );

  test('near a run keeps the run, and a real run to each neighbour', () => {
    const project = exampleProject('paxos');
    const { steps } = counterexample(project);
    const near = neighbourhood(
      run<GraphResult>(commands.graph(project, { maxNodes: 500, around: steps })),
      2,
    );
    expect(locate(near, steps)).not.toContain(undefined);
    expect(near.nodes.length).toBeGreaterThan(steps.length);
    expect(near.nodes.length).toBeLessThanOrEqual(3 * steps.length);
    for (const node of near.nodes.keys()) {
      expect(run<ReplayResult>(commands.replay(project, shortestRun(near, node))).valid).toBe(true);
    }
  });

  test('projects onto an expression, with counts', () => {
    const { boxes } = projectedDiagram(graphOf('lost_update', 'counter'));
    expect(boxes.map(({ lines }) => lines.join(' '))).toEqual([
      '0 (4 states)',
      '1 (7 states)',
      '2 (2 states)',
    ]);
  });

  test('as dots stays inside its frame, one dot to a spot', () => {
    const points = placeInColumns(graphOf('leader_election'), 340, 200);
    expect(points.filter(({ x, y }) => x < 0 || x > 340 || y < 0 || y > 200)).toEqual([]);
    expect(new Set(points.map(({ x, y }) => `${x} ${y}`)).size).toBe(440);
  });
});

describe('explanations', () => {
  test('a write that changes nothing is still the last write', () => {
    const { steps } = counterexample(exampleProject('lost_update'));
    expect(lastWriter(steps, 4, ['counter'])).toBe(4);
    expect(lastWriter(steps, 2, ['counter'])).toBe(0);
  });

  test('a step that the failure does not depend on is set aside', () => {
    const project = specProject(`module m { var x: int  var noise: int
      action init = all { x' = 0, noise' = 0 }
      action chatter = all { noise' = noise + 1, x' = x }
      action grow = all { x' = x + 1, noise' = noise }
      action step = any { chatter, grow }
      invariant small = x < 1 }`);
    const state = (x: number, noise: number) => ({
      label: null,
      state: { x: { '#bigint': `${x}` }, noise: { '#bigint': `${noise}` } },
    });
    const replay = run<ReplayResult>(
      commands.replay(project, [state(0, 0), state(0, 1), state(1, 1)]),
    );
    expect(feedingSteps(replay.trace, replay.invariants.small?.why)).toEqual(new Set([0, 2]));
  });
});

describe('the old counterexample, after a fix', () => {
  async function retried(name: string) {
    const { files } = exampleProject(`${name}_fixed`);
    const fixed = specProject((files['spec.qnt'] ?? '').replace(`${name}_fixed`, name));
    const movesAfter = async (steps: Step[]) =>
      run<MovesResult>(commands.moves(fixed, steps.length > 0 ? steps : undefined));
    return retry(counterexample(exampleProject(name)).steps, movesAfter);
  }

  test('is blocked by the new guard, although the state has a new variable', async () => {
    const retrial = await retried('lost_update');
    expect(retrial?.steps).toHaveLength(2);
    expect(retrial?.stuck?.blocked?.why.reason.text).toBe('lock == Set()');
  });

  test('still runs to its end if the fix changes only what a step does', async () => {
    const retrial = await retried('stale_cache');
    expect(retrial?.steps).toHaveLength(5);
    expect(retrial?.stuck).toBeUndefined();
  });
});

describe('exports', () => {
  const captionOf = (trace: Trace) => (index: number) => formatCall(trace.steps[index] as Step);

  test.each(['lost_update', 'spin_lock'])('the Quint test for %s passes', (name) => {
    const { project, steps, violation } = counterexample(exampleProject(name));
    const written = finish(commands.exportTest(project, steps, violation?.property)).files[0]?.text;
    expect(written?.match(/\.then\(/g)).toHaveLength(steps.length - 1);
    expect(written?.includes('.expect(not(noLostUpdate))')).toBe(name === 'lost_update');
    const text = project.files['spec.qnt']?.replace(/}\s*$/, `${written}}\n`) ?? '';
    const tested = run<TestResult>(commands.test(specProject(text), name, 'counterexampleTest'));
    expect(tested.passed).toEqual(['counterexampleTest']);
  });

  test('Markdown and Mermaid close a loop', () => {
    const trace = counterexample(exampleProject('spin_lock'));
    expect(toMarkdown(trace, captionOf(trace))).toContain('after step 1 repeat for ever');
    expect(toMermaid(trace, captionOf(trace))).toMatch(/s3 -->\|"leave.*"\| s1\n$/);
  });

  test('markup in a value cannot break out of Markdown or Mermaid', () => {
    const trace = counterexample(
      specProject(`module m { var s: str  action init = s' = ""
        action say(v: str): bool = s' = v
        action step = say("a | \`<b>\`")  invariant blank = s == "" }`),
    );
    const row = toMarkdown(trace, captionOf(trace))
      .split('\n')
      .find((line) => line.startsWith('| 1 '));
    expect(row).toBe('| 1 | say("a \\| \\`\\<b\\>\\`") | `` s "" → "a \\| `<b>`" `` |');
    expect(toMermaid(trace, captionOf(trace))).not.toMatch(/<b>|`/);
  });
});

describe('names', () => {
  const text = `module m {
  var x: int
  def twice(x: int): int = x + x
  action init = x' = twice(1)
}`;
  const symbols = () => run<SymbolsResult>(commands.symbols(specProject(text)));
  const usesAt = (line: number, column: number) => {
    const table = symbols();
    const found = symbolAt(table, { file: 'spec.qnt', line, column });
    return (
      found && occurrences(table, found.definition).map((place) => `${place.line}:${place.column}`)
    );
  };

  test('a parameter is not the variable that it hides', () => {
    expect(usesAt(4, 17)).toEqual(['2:7', '4:17']);
    expect(usesAt(3, 28)).toEqual(['3:13', '3:28', '3:32']);
  });

  test('completion offers the innermost meaning', () => {
    expect(namesAt(symbols(), { file: 'spec.qnt', line: 3, column: 30 }).get('x')?.kind).toBe(
      'parameter',
    );
    expect(namesAt(symbols(), { file: 'spec.qnt', line: 4, column: 20 }).get('x')?.kind).toBe(
      'var',
    );
  });
});

test('an old counterexample is tried again even if its moves are too many to list', async () => {
  const amount = { '#bigint': String(2n ** 255n) };
  const call = { sender: 'ann', amount };
  const old = [
    { label: null, state: {} },
    { label: 'payOthers', args: call, picks: call, state: {} },
  ];
  const retried = (name: string) => {
    const project = exampleProject(name);
    return retryUnlisted(old, run(commands.follow(project, old)), async (step, steps) =>
      run<MovesResult>(commands.moves({ ...project, options: { step } }, steps)),
    );
  };
  expect((await retried('token_overflow'))?.steps).toHaveLength(2);
  const { stuck } = (await retried('token_overflow_fixed')) ?? {};
  expect(stuck?.blocked?.why.reason.text).toBe('total >= amount');
});

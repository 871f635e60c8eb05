// ITF writes a variant and a record `{ tag, value }` alike. Every view must tell them apart.

import { expect, test } from 'vitest';
import { describeResult } from '../../wasm/node/describe';
import { shorten } from '../../wasm/node/mcp/shorten';
import type { CheckResult, EvalResult, GraphResult } from '../../wasm/results';
import { formatBindings, formatCall, formatValue } from '../../wasm/shared/format';
import { partsOf, sameValue } from '../../wasm/shared/itf';
import * as commands from '../../web/engine/commands';
import { toMarkdown, toMermaid } from '../../web/exports/text';
import { projectedDiagram, stateDiagram } from '../../web/graph/diagram';
import { leavesOf } from '../../web/trace/reasons';
import { type Trace, tracesOfResult } from '../../web/trace/trace';
import { run, specProject } from './support/engine';
import { int } from './support/values';

const RECORD = '{ tag: "Some", value: 1 }';
const project = specProject(
  `module m {
    type Option = Some(int) | None
    const C: { tag: str, value: int }
    var r: { tag: str, value: int }  var o: Option
    action init = all { r' = { tag: "None", value: 0 }, o' = None }
    action store(x) = all { r' = x, o' = Some(1) }
    action step = { nondet p = Set(C).oneOf()  store(p) }
    invariant other = r != C }`,
  { const: [`C=${RECORD}`] },
);
const result = run<CheckResult>(commands.check(project));
const trace = tracesOfResult(project, result)[0] as Trace;
const last = trace.steps[1] ?? { label: null, state: {} };

test('in states, constants, arguments, picks, facts and the console', () => {
  expect(formatBindings(last.state)).toBe(`r = ${RECORD}, o = Some(1)`);
  expect(partsOf(last.state.r ?? '').map(([key]) => key)).toEqual(['tag', 'value']);
  expect(formatBindings({ ...result.constants, ...last.picks })).toBe(
    `C = ${RECORD}, p = ${RECORD}`,
  );
  expect(formatCall(last)).toBe('store({tag: Some, value: 1})');
  const why = trace.violation?.why;
  const facts = why && leavesOf(why.reason).flatMap((leaf) => leaf.facts);
  expect(facts?.map(({ value }) => formatValue(value))).toContain(RECORD);
  const { value } = run<EvalResult>(commands.evaluate(project, trace.steps, '(r, o, Tup(1))'));
  expect(formatValue(value)).toBe(`(${RECORD}, Some(1), Tup(1))`);
});

test('in the state diagram and its projection', () => {
  const graph = (projection?: string) =>
    run<GraphResult>(commands.graph(project, { maxNodes: 9, projection }));
  expect(stateDiagram(graph(), String).boxes[1]?.lines).toEqual([
    'r.tag Some',
    'r.value 1',
    'o Some(1)',
  ]);
  expect(projectedDiagram(graph('r')).boxes[1]?.lines).toEqual([
    'tag Some',
    'value 1',
    '(1 state)',
  ]);
});

test('in Markdown, Mermaid and a failed assertion', () => {
  expect(toMarkdown(trace, String)).toContain('`r = { tag: "None", value: 0 }`<br>`o = None`');
  expect(toMermaid(trace, String)).toContain(
    'r.tag None → Some<br>r.value 0 → 1<br>o None → Some(1)',
  );
  expect(describeResult(result)).toContain(`r = ${RECORD}\n       o = Some(1)`);
});

test('in a value that the MCP server cuts short', () => {
  const { value } = run<EvalResult>(
    commands.evaluate(project, trace.steps, 'range(0, 999).foldl([], (l, _) => l.append((r, o)))'),
  );
  expect(JSON.stringify(shorten({ state: { value } }, 2000))).toContain(
    JSON.stringify(`[(${RECORD}, Some(1)), `).slice(0, -1),
  );
});

test('a stored record equals the engine’s, in whichever order it has its fields', () => {
  expect(sameValue([{ tag: 'Some', value: int(1) }], [last.state.r ?? ''])).toBe(true);
});

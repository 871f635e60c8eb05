// Runs the last step of action.yml as the runner would, with that file's own defaults and wiring.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, save } from '../cli/support/statewalk';
import { counter, example, IMPORTING, RUNAWAY, unpack } from './support/specs';

const ACTION = readFileSync(join(ROOT, 'action.yml'), 'utf8');
const pairs = (text: string, pattern: RegExp) =>
  Object.fromEntries([...text.matchAll(pattern)].map(([, key, value]) => [key, value]));
const DEFAULTS = pairs(ACTION, /^ {2}([\w-]+):\n.*\n {4}default: "?(.*?)"?$/gm);
const WIRING = pairs(ACTION, /(INPUT_\w+): \$\{\{ inputs\.([\w-]+) \}\}/g);
const COMMAND = /id: check\n.*\n +run: (.*)/.exec(ACTION)?.[1] ?? '';

function runAction(files: Record<string, string>, inputs: Record<string, string> = {}) {
  const folder = dirname(save({ outputs: '', ...files }));
  const given = { ...DEFAULTS, ...inputs };
  const { status, stdout } = spawnSync('bash', ['-c', COMMAND], {
    cwd: folder,
    encoding: 'utf8',
    env: {
      PATH: process.env.PATH,
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_OUTPUT: 'outputs',
      GITHUB_STEP_SUMMARY: 'summary',
      ...Object.fromEntries(Object.entries(WIRING).map(([name, input]) => [name, given[input]])),
    },
  });
  const read = (name: string) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;
  const summary = read('summary') ?? '';
  const links = [...summary.matchAll(/\[Replay this run\]\(<(.*)>\)/g)].map(([, link]) => link);
  const outputs = pairs(read('outputs') ?? '', /^(.*?)=(.*)$/gm);
  return { status, log: stdout, outputs, summary, links, read };
}

const SAFE = JSON.stringify({ ...JSON.parse(example('stuck_order.json')), goal: null });

test('passes every input on, and declares every output', () => {
  expect(Object.values(WIRING)).toEqual(Object.keys(DEFAULTS));
  const declared = pairs(ACTION, /^ {2}([\w-]+):\n.*\n.*steps\.check\.outputs\.([\w-]+)/gm);
  const { status, outputs, summary, read } = runAction({
    'a/b.spec.json': SAFE,
    'node_modules/c/c.spec.json': '{',
  });
  expect(Object.entries(declared)).toEqual(Object.keys(outputs).map((name) => [name, name]));
  expect({ status, ...outputs }).toEqual({
    status: 0,
    verdict: 'PROVED',
    checked: '1',
    refuted: '0',
    undetermined: '0',
    'sarif-file': 'minicheck.sarif',
  });
  expect(summary).toContain('| <code>a/b.spec.json</code> | ✅ PROVED | 10 | yes |');
  expect(JSON.parse(read('minicheck.sarif') ?? '').runs[0].results).toEqual([]);
});

test('fails on a counterexample, with a diagram and a link for each', () => {
  const { status, outputs, summary, links, read } = runAction(
    { ...IMPORTING, 'order.json': example('stuck_order.json'), 'up.json': JSON.stringify(RUNAWAY) },
    {
      specs: '*.json\nspecs/*.qnt',
      'site-url': 'https://example.org/',
      'sarif-file': 'out/a.sarif',
    },
  );
  expect([status, outputs]).toMatchObject([
    1,
    { verdict: 'REFUTED', checked: '3', refuted: '2', undetermined: '1' },
  ]);
  expect(summary.match(/```mermaid\nstateDiagram-v2/g)).toHaveLength(2);
  expect(summary).toContain('IntBoundExceeded');
  expect(links[0]).toMatch(/^https:\/\/example\.org\/#v1=/);
  expect(links.map(unpack)).toMatchObject([
    { entry: 'order.json', options: { 'int-bound': '64' }, trace: { length: 3 } },
    { entry: 'specs/main.qnt', files: IMPORTING, trace: { length: 4 } },
  ]);
  expect(JSON.parse(read('out/a.sarif') ?? '').runs[0].results).toHaveLength(4);
});

test('takes further flags, and links to a loop', () => {
  const flags = '--temporal eventually(n == 9)\r\n--no-invariant';
  const { links } = runAction({ 'a.qnt': counter() }, { specs: 'a.qnt', flags, 'sarif-file': '' });
  expect(links.map(unpack)).toMatchObject([
    { options: { temporal: ['eventually(n == 9)'] }, loop: { property: 'eventually(n == 9)' } },
  ]);
});

test.each([
  ['undetermined', 1],
  ['refuted', 0],
])('with fail-on: %s, UNDETERMINED exits %i', (choice, code) => {
  const inputs = { 'fail-on': choice, 'max-states': '3', 'sarif-file': '', summary: 'false' };
  const { status, outputs, read } = runAction({ 'a.spec.json': SAFE }, inputs);
  expect([status, outputs]).toMatchObject([code, { verdict: 'UNDETERMINED', 'sarif-file': '' }]);
  expect([read('summary'), read('minicheck.sarif')]).toEqual([undefined, undefined]);
});

test('a bad spec, or a report that cannot be written, is an ERROR whatever fail-on says', () => {
  const inputs = { 'fail-on': 'refuted' };
  const bad = runAction({ 'a.spec.json': '{"fields": }', 'b.spec.json': SAFE }, inputs);
  expect([bad.status, bad.outputs]).toMatchObject([1, { verdict: 'ERROR', checked: '2' }]);
  expect(bad.summary).toContain('a.spec.json:1:12');
  const lost = runAction({ 'b.spec.json': SAFE }, { ...inputs, 'sarif-file': '.' });
  expect([lost.status, lost.outputs]).toMatchObject([1, { verdict: 'ERROR', 'sarif-file': '' }]);
});

test.each([
  [{ specs: '*.qnt' }, 'no file matches *.qnt'],
  [{ specs: '*.json\nmistyped/*.json' }, 'no file matches mistyped'],
  [{ 'fail-on': 'refutd' }, 'fail-on cannot be'],
  [{ 'int-bound': 'lots' }, '--int-bound'],
  [{ flags: '--allow-undetermined' }, '--allow-undetermined'],
  [{ 'sarif-file': 'a\nverdict=PROVED' }, 'several lines'],
])('exits 3 on %j', (inputs, message) => {
  const { status, outputs, log } = runAction({ 'a.spec.json': SAFE }, inputs);
  expect([status, outputs.verdict]).toEqual([3, 'ERROR']);
  expect(log).toContain(message);
});

test("users' text stays text in the summary and the log", () => {
  const name = '--a|<b>$(touch x)`,\n::notice::c.spec.json';
  const markup = '\n```\n<img src=x>\n::notice::d';
  const spec = {
    ...RUNAWAY,
    transitions: [{ label: markup, when: { n: 0 }, set: { n: 1 } }],
    invariants: { [markup]: { forbid: { n: 1 } } },
  };
  const { outputs, summary, log, read } = runAction(
    { [name]: JSON.stringify(spec) },
    { specs: '*.spec.json' },
  );
  expect([outputs.verdict, read('x')]).toEqual(['REFUTED', undefined]);
  expect(summary).toContain('<img src=x>');
  const outsideCode = summary.replace(/^(`{3,})\w+\n.*?\n\1$/gms, '');
  expect(outsideCode).not.toMatch(/<img|<b>|`|a\|/);
  const obeyed = log.replace(/^::stop-commands::(.*)\n[\s\S]*?\n::\1::\n/gm, '');
  expect(obeyed).toMatch(/^::error file=[^\n:,]+::REFUTED[^\n]*\n$/);
});

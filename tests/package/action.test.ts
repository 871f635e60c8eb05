// Runs the last step of action.yml as the runner would, with that file's own defaults and wiring.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { LARGE, SMALL, SPECS } from '../cli/support/project';
import { ROOT, save } from '../cli/support/statewalk';
import {
  counter,
  DOUBTFUL,
  ENDLESS,
  example,
  FLAG,
  IMPORTING,
  RUNAWAY,
  STUCK,
  unpack,
} from './support/specs';

const ACTION = readFileSync(join(ROOT, 'action.yml'), 'utf8');
const pairs = (text: string, pattern: RegExp) =>
  Object.fromEntries([...text.matchAll(pattern)].map(([, key, value]) => [key, value]));
const DEFAULTS = pairs(ACTION, /^ {2}([\w-]+):\n.*\n {4}default: "?(.*?)"?$/gm);
const WIRING = pairs(ACTION, /(INPUT_\w+): \$\{\{ inputs\.([\w-]+) \}\}/g);
const COMMAND = /id: check\n.*\n +run: (.*)/.exec(ACTION)?.[1] ?? '';

/** `script` is run in the workspace, where `"$@"` is the step. */
function runAction(
  files: Record<string, string>,
  inputs: Record<string, string> = {},
  script = '"$@"',
) {
  const folder = dirname(save({ outputs: '', ...files }));
  const given = { ...DEFAULTS, ...inputs };
  const { status, stdout } = spawnSync('bash', ['-c', script, 'bash', 'bash', '-c', COMMAND], {
    cwd: folder,
    encoding: 'utf8',
    env: {
      PATH: process.env.PATH,
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_OUTPUT: join(folder, 'outputs'),
      GITHUB_STEP_SUMMARY: join(folder, 'summary'),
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
    names: '[]',
  });
  expect(summary).toContain('| <code>a/b.spec.json</code> | ✅ PROVED | 10 | yes |');
  expect(JSON.parse(read('minicheck.sarif') ?? '').runs[0].results).toEqual([]);
});

test('checks TLA+, and links to it with its configuration and modules', () => {
  const flags = '--config models/Strict.cfg\n--lib modules';
  const { status, outputs, links } = runAction(FLAG, {
    specs: 'specs/*.cfg',
    flags,
    'sarif-file': '',
  });
  expect([status, outputs.verdict]).toEqual([1, 'REFUTED']);
  const { files, options } = unpack(links[0]);
  expect(files).toEqual({
    'Flag.tla': FLAG['specs/Flag.tla'],
    'Flag.cfg': FLAG['models/Strict.cfg'],
    'Flip.tla': FLAG['modules/Flip.tla'],
  });
  expect(Object.keys(options)).toEqual(['int-bound', 'max-states']);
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
  expect(JSON.parse(read('out/a.sarif') ?? '').runs[0].results).toHaveLength(3);
  expect(summary).toContain('The link holds <code>specs/main.qnt&#44; lib/limits.qnt and a trace');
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

test('fail-on: refuted does not forgive a misspelling', () => {
  const text = ENDLESS.replace('n >= 0', 'label != "critcal"  val label = "critical"').replace(
    'n + 1',
    'if (label == "critical") n + 1 else 0',
  );
  const inputs = { specs: 'a.qnt', 'fail-on': 'refuted', 'max-states': '9' };
  const { status, outputs, log } = runAction({ 'a.qnt': text }, inputs);
  expect([status, outputs.verdict]).toEqual([1, 'ERROR']);
  expect(log).toContain('critcal');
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
  [{ flags: '--allow-undetermined=max-stpes' }, 'max-stpes'],
  [{ 'sarif-file': './a.spec.json' }, 'would be overwritten'],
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

test('no control character reaches the log, the summary or the outputs', () => {
  const odd = '\x1b[2J\r\x07\x9b\u202e\nb.spec.json: PROVED';
  const spec = {
    fields: [odd],
    initial: { [odd]: 0 },
    transitions: [{ label: odd, when: { [odd]: 0 }, set: { [odd]: odd } }],
    invariants: { [odd]: { require: { [odd]: 0 } } },
    [odd]: 1,
  };
  const { log, summary, outputs, read } = runAction(
    { [`a${odd}.spec.json`]: JSON.stringify(spec), 'b.spec.json': `{"${odd}` },
    { specs: '*.spec.json', 'sarif-file': 'a\x1b.sarif' },
  );
  expect([outputs.refuted, outputs.verdict]).toEqual(['1', 'ERROR']);
  expect(log).toContain('␛[2J␍␇');
  expect(log + summary + read('outputs')).not.toMatch(
    /(?!\n)[\p{Cc}\u202e]|^b.spec.json: PROVED/mu,
  );
});

test('shows the warnings of a proof', () => {
  const files = { 'a.qnt': counter('var idle: int\ninvariant natural = n >= 0') };
  const { status, log, summary } = runAction(files, { specs: 'a.qnt' });
  expect(status).toBe(0);
  expect(log).toMatch(/^::warning file=a.qnt,line=5::.*idle/m);
  expect(summary).toMatch(/PROVED, with 1 warning.*warning: a.qnt:5:.*idle/s);
});

test.each([
  ['--allow-undetermined=max-steps', 'undetermined', 0],
  ['--allow-undetermined timeout\n--allow-undetermined max-steps', 'undetermined', 0],
  ['--allow-undetermined=max-states', 'undetermined', 1],
  ['--allow-undetermined=max-states', 'refuted', 1],
])('with %j and fail-on: %s, a search cut by --max-steps exits %i', (flag, choice, code) => {
  const inputs = { specs: 'a.qnt', flags: `--max-steps 3\n${flag}`, 'fail-on': choice };
  const { status, outputs, log } = runAction({ 'a.qnt': ENDLESS }, inputs);
  expect([status, outputs.verdict]).toEqual([code, 'UNDETERMINED']);
  expect(log).toContain(code === 0 ? '::warning file=a.qnt' : 'add --allow-undetermined=max-steps');
});

test.each(DOUBTFUL)(
  'a finished search with the stop $stop is no pass',
  ({ stop, text, temporal }) => {
    const flags = temporal ? `--temporal ${temporal}` : '';
    const { status, log, summary, read } = runAction({ 'a.qnt': text }, { specs: 'a.qnt', flags });
    expect([status, summary.includes('PROVED')]).toEqual([1, false]);
    expect(log).toMatch(new RegExp(`--allow-undetermined=${stop} .*::error file=a.qnt::`, 's'));
    expect(JSON.parse(read('minicheck.sarif') ?? '').runs[0].results).toMatchObject([
      { level: 'warning' },
    ]);
  },
);

test.each([
  ['lib/limits.qnt', '"$@"'],
  ['new/../lib/limits.qnt', '"$@"'],
  ['link', 'ln -s lib/limits.qnt link; "$@"'],
])('does not write SARIF over an import, as %s', (path, script) => {
  const { status, log, read } = runAction(
    IMPORTING,
    { specs: 'specs/*', 'sarif-file': path },
    script,
  );
  expect([status, read('lib/limits.qnt')]).toEqual([1, IMPORTING['lib/limits.qnt']]);
  expect(log).toMatch(/REFUTED.*would be overwritten/s);
});

test.each([
  ['main.qnt', 'cd specs; "$@"', 'outside the project'],
  ['specs/main.qnt', 'mv lib kept; ln -s kept lib; "$@"', 'through the symbolic link'],
])('gives the verdict of %s but no link, unless that is allowed', (specs, script, reason) => {
  const { status, outputs, summary, links } = runAction(IMPORTING, { specs }, script);
  expect([status, outputs.verdict, links]).toEqual([1, 'REFUTED', []]);
  expect(summary).toMatch(new RegExp(`REFUTED: invariant small.*${reason}`, 's'));
  const allowed = runAction(IMPORTING, { specs, 'allow-outside-imports': 'true' }, script);
  expect(allowed.links.map(unpack)).toMatchObject([{ files: IMPORTING }]);
});

test('gives what it has found after SIGTERM, and fails whatever is forgiven', () => {
  const script = `mkfifo log; "$@" > log & step=$!
    while read -r line; do echo "$line"; [[ $line == 'a.qnt: PROVED' ]] && kill -TERM $step; done < log
    wait $step`;
  const { status, outputs, summary } = runAction(
    { 'a.qnt': counter('invariant natural = n >= 0'), 'b.qnt': STUCK },
    { specs: '*.qnt', 'fail-on': 'refuted' },
    script,
  );
  expect([status, outputs]).toMatchObject([
    1,
    { verdict: 'UNDETERMINED', checked: '2', 'sarif-file': '' },
  ]);
  expect(summary).toContain('stopped on request');
});

test('runs a project, fails only on what is unexpected, and lists its checks', () => {
  const checks = [
    { ...LARGE, name: 'seeded', expect: 'REFUTED' },
    { ...SMALL, name: 'mended', expect: 'REFUTED' },
    { ...SMALL, name: 'sizes', sweep: 'N=3.to(4)' },
  ];
  const files = { 'statewalk.json': JSON.stringify({ checks }), ...SPECS };
  const withProject = (inputs) => runAction(files, { project: 'statewalk.json', ...inputs });
  const { status, outputs, summary, links, log, read } = withProject({});
  expect([status, outputs]).toMatchObject([1, { verdict: 'REFUTED', checked: '3', refuted: '2' }]);
  expect(summary).toContain('| <code>seeded</code> | ✅ REFUTED (REFUTED is expected) | 4 |');
  expect(summary).toContain('N=3: PROVED\nN=4: REFUTED');
  expect(log).toContain('::error file=statewalk.json,line=1::mended%0AExpected REFUTED');
  expect(links.map(unpack)).toMatchObject([
    { entry: 'wheel.qnt', options: { main: 'small', const: ['N=4'] }, trace: { length: 4 } },
  ]);
  expect(JSON.parse(read('minicheck.sarif') ?? '').runs[0].results).toHaveLength(2);

  expect(withProject({ only: 'seeded', 'sarif-file': '' }).status).toBe(0);
  expect(withProject({ only: 'seded' }).status).toBe(3);
  expect(withProject({ list: 'true' })).toMatchObject({
    status: 0,
    outputs: { verdict: '', names: '["seeded","mended","sizes"]' },
  });
});

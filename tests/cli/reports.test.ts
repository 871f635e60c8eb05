// SARIF, JUnit and the diagrams, read back with the real schema and parsers; and several files.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { instance } from '@viz-js/viz';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { JSDOM } from 'jsdom';
import mermaid from 'mermaid';
import { describe, expect, test } from 'vitest';
import { DOUBTFUL } from '../package/support/specs.ts';
import { json, NATIVE, ROOT, run, save, spec } from './support/statewalk.ts';

const viz = await instance();
const schemaPath = '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
const isSarif = ajv.compile(
  JSON.parse(readFileSync(createRequire(import.meta.url).resolve(schemaPath), 'utf8')),
);

const report = (format, args) => run(['check', ...args, '--format', format]);

async function sarif(...args) {
  const { code, stdout } = await report('sarif', args);
  const log = JSON.parse(stdout);
  expect(isSarif(log) || isSarif.errors).toBe(true);
  expect(log.runs).toHaveLength(1);
  return { code, ...log.runs[0] };
}

function parseXml(text) {
  const root = new JSDOM(text, { contentType: 'text/xml' }).window.document.documentElement;
  const all = (selector) => [...root.querySelectorAll(selector)];
  return { root, all, texts: (selector) => all(selector).map((node) => node.textContent) };
}

async function xml(format, args) {
  const { code, stdout } = await report(format, args);
  return { code, ...parseXml(stdout) };
}

/** `states` and `edges` are as they are written, and `texts` as Mermaid draws them. */
async function stateDiagram(...args) {
  const { code, stdout } = await report('mermaid', args);
  const { svg, warnings } = await mermaid.render('diagram', stdout);
  expect(warnings).toEqual([]);
  const { all, texts } = parseXml(svg);
  const written = (pattern) => [...stdout.matchAll(pattern)].map((match) => match[1]);
  const states = written(/^ +S\d+ : (.*)/gm);
  const withClass = (name) => all(`g.${name}`).map((node) => node.getAttribute('data-id'));
  expect(withClass('node').filter((id) => /^S\d+$/.test(id))).toHaveLength(states.length);
  return { code, stdout, states, edges: written(/^ +(S\d+ --> .*)/gm), withClass, texts };
}

async function dot(...args) {
  const { code, stdout } = await report('dot', args);
  const { output, errors } = viz.render(stdout, { format: 'svg' });
  expect(errors.filter(({ message }) => !message.includes('no value for width'))).toEqual([]);
  return { code, ...parseXml(output) };
}

const machine = (fields) => save({ 'm.json': JSON.stringify(fields, null, 1) });
const DOOR = join(ROOT, 'public/examples/open_door.json');
const ORDER = join(ROOT, 'public/examples/stuck_order.json');
const SAFE = join(ROOT, 'public/examples/lost_update_fixed.qnt');
const RUNAWAY = [
  machine({
    fields: ['n'],
    initial: { n: 0 },
    transitions: [{ set: { n: { incr: 1 } } }],
    invariants: { natural: { forbid: { n: -1 } } },
  }),
  '--int-bound=2',
];
const BROKEN = spec("var x: int\naction init = x' = 1\naction step = x' = 1 / (x - 1) + 1");
const CLOCK = spec("var x: int  action init = x' = 0  action step = x' = x + 1");
const EVERY_KIND = [
  spec(`var x: int
    action init = x' = 0
    action step = all { x < 2, x' = x + 1 }
    invariant small = x < 5
    invariant tiny = x < 2
    observation one = x == 1
    temporal ends = eventually(x == 2)`),
  ...['--temporal=ends', '--goal=x == 0', '--observation=x == 7', '--deadlock', '--exhaustive'],
];

const ODD =
  '"q" <b>&amp;</b> ]]> \\N %%{init: {}}%% #35; [a](1) --> :::x direction LR; end note é😀';
const ODD_SPEC = save({
  'a b#1&.json': JSON.stringify({
    name: ODD,
    fields: [ODD],
    initial: { [ODD]: 0 },
    transitions: [
      { label: ODD, when: { [ODD]: 0 }, set: { [ODD]: '\0\n\ud800</text>' } },
      { label: 'two\nlines\0\uffff', set: { [ODD]: 0 } },
    ],
    invariants: { [ODD]: { require: { [ODD]: 0 } }, 'a\nb\0': { forbid: { [ODD]: 1 } } },
  }),
});

describe('SARIF', () => {
  const rows = ({ results }) => results.map(({ ruleId, kind, level }) => [ruleId, kind, level]);
  const lineOf = ({ physicalLocation }) => physicalLocation.region.startLine;

  test('has the places of the invariant and of each step', async () => {
    const { code, results, invocations } = await sarif(DOOR);
    expect([code, invocations[0].executionSuccessful]).toEqual([2, true]);
    expect(results[0].properties).toEqual({
      verdict: 'REFUTED',
      exhaustive: true,
      reachableStates: 6,
    });
    expect(lineOf(results[0].locations[0])).toBe(29);
    const steps = results[0].codeFlows[0].threadFlows[0].locations.map(({ location }) => location);
    expect(steps.map(lineOf)).toEqual([5, 7, 17]);
    expect(steps[1].message.text).toBe('ann_enters: ann="inside", bob="outside", locked=true');
  });

  test('has a result for each kind of failure, in a real file, and none for the rest', async () => {
    const log = await sarif(...EVERY_KIND);
    expect(rows(log)).toEqual([
      ['invariant/tiny', 'fail', 'error'],
      ['observation/x == 7', 'fail', 'error'],
      ['temporal/ends', 'fail', 'error'],
      ['goal', 'fail', 'error'],
      ['deadlock', 'fail', 'error'],
    ]);
    expect(log.properties.specs).toEqual([
      { path: EVERY_KIND[0], verdict: 'REFUTED', proved: ['invariant/small'] },
    ]);
    expect(log.invocations[0].toolExecutionNotifications).toContainEqual(
      expect.objectContaining({ level: 'note', message: { text: expect.stringContaining('one') } }),
    );
    expect(await sarif(SAFE)).toMatchObject({ code: 0, results: [] });
    for (const { ruleId, ruleIndex, locations } of log.results) {
      expect(log.tool.driver.rules[ruleIndex].id).toBe(ruleId);
      expect(locations[0].physicalLocation.artifactLocation.uri).toBe(EVERY_KIND[0]);
    }
  });

  test('has no pass for what is undetermined, even if that is allowed', async () => {
    const log = await sarif(...RUNAWAY, '--allow-undetermined');
    expect([log.code, ...rows(log)]).toEqual([0, ['invariant/natural', 'fail', 'warning']]);
    expect(log.results[0].message.text).toContain('IntBoundExceeded');
    expect(rows(await sarif(SAFE, '--no-invariant'))).toEqual([['check', 'fail', 'warning']]);
  });

  test('has a bad spec’s error, and the run that reaches it', async () => {
    const { code, results, invocations } = await sarif(BROKEN);
    expect([code, invocations[0].executionSuccessful]).toEqual([4, false]);
    expect(results).toMatchObject([{ level: 'error', codeFlows: { length: 1 } }]);
    expect(lineOf(results[0].locations[0])).toBe(4);
  });

  test('keeps both ends of a trace that is longer than GitHub shows', async () => {
    const { results, tool } = await sarif(CLOCK, `--invariant=x < 12000${' + 0'.repeat(99)}`);
    const steps = results[0].codeFlows[0].threadFlows[0].locations;
    const orders = steps.map(({ executionOrder }) => executionOrder);
    expect([orders.length, ...orders.slice(499, 501), orders.at(-1)]).toEqual([
      1000, 499, 11501, 12000,
    ]);
    expect(steps[500].location.message.text).toContain('steps 500 to 11500, which are left out');
    expect(results[0].message.text.length).toBeLessThan(25_000);
    expect(tool.driver.rules[0].name.length).toBeLessThanOrEqual(255);
    expect(tool.driver.rules[0]).toMatchObject({ fullDescription: {}, help: {} });
  });

  test('shares 10 MB among many long traces', async () => {
    const many = Array.from({ length: 60 }, (_, i) => `--invariant=x < ${1000 + i}`);
    const { results } = await sarif(CLOCK, '--settle-all', ...many);
    expect(results).toHaveLength(60);
    expect(JSON.stringify(results).length).toBeLessThan(10_000_000);
  });

  test('has at most 25,000 results, with the errors kept', async () => {
    const open = Array.from({ length: 130 }, (_, i) => `--invariant=x > -${i + 1}`);
    const files = [...Array(200).fill(CLOCK), 'nowhere.qnt'];
    const { stdout } = await run(['check', ...files, ...open, '--max-steps=1', '--format=sarif'], {
      host: NATIVE,
    });
    const [{ results, invocations }] = JSON.parse(stdout).runs;
    expect([results.length, results.at(-1).level]).toEqual([25_000, 'error']);
    expect(invocations[0].toolExecutionNotifications.at(-1).message.text).toMatch(/^1001 more/);
  });

  test('keeps names as text', async () => {
    const { results, properties } = await sarif(ODD_SPEC);
    expect(results.map(({ ruleId }) => ruleId)).toEqual([`invariant/${ODD}`]);
    expect(properties.specs[0].proved).toEqual(['invariant/a\nb\0']);
    expect(results[0].message.text).toContain('{{init: {{}}}}%% #35; \\[a\\](1)');
    expect(decodeURIComponent(results[0].analysisTarget.uri)).toBe(ODD_SPEC);
  });
});

describe('JUnit', () => {
  const counts = (suite) => ['tests', 'failures', 'errors'].map((key) => +suite.getAttribute(key));
  const cases = ({ all }) =>
    all('testcase').map((one) => [
      one.getAttribute('name'),
      one.firstElementChild?.getAttribute('type'),
    ]);

  test('has a case for every kind of property', async () => {
    const suite = await xml('junit', EVERY_KIND);
    expect([suite.root.tagName, ...counts(suite.root)]).toEqual(['testsuite', 6, 5, 0]);
    expect(cases(suite)).toEqual([
      ['small', undefined],
      ['tiny', 'InvariantViolated'],
      ['x == 7', 'ObservationNotReached'],
      ['ends', 'TemporalViolated'],
      ['x == 0', 'GoalUnreachable'],
      ['deadlock', 'Deadlock'],
    ]);
    expect(suite.all('failure')[0].getAttribute('message')).toBe('violated in 2 steps');
    expect(suite.all('failure')[0].textContent).toContain('x: 1 -> 2');
    expect(suite.all('property[name="observation/one"]')).toHaveLength(1);
  });

  test.for([
    [RUNAWAY, 'Undetermined'],
    [[SAFE, '--no-invariant'], 'Undetermined'],
    [[BROKEN], 'BadSpec'],
    [['nowhere.json'], 'BadSpec'],
  ])('%j is an error', async ([args, type]) => {
    const suite = await xml('junit', args);
    expect([...counts(suite.root), cases(suite)[0][1]]).toEqual([1, 0, 1, type]);
  });

  test('keeps names as text', async () => {
    expect(cases(await xml('junit', [ODD_SPEC])).map(([name]) => name)).toEqual([ODD, 'a\nb␀']);
  });
});

describe('diagrams', () => {
  test('of parallel edges, only the one taken is numbered', async () => {
    const file = machine({
      fields: ['a', 'b'],
      initial: { a: 0, b: 0 },
      transitions: ['go', 'go', 'hop'].map((label) => ({ label, when: { a: 0 }, set: { a: 1 } })),
      invariants: { still: { require: { a: 0 } } },
    });
    const diagram = await stateDiagram(file);
    expect(diagram).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/^stateDiagram-v2\n +%% verdict: REFUTED\n +\[\*\] --> S0\n/),
      states: ['a=0, b=0', 'a=1, b=0'],
      edges: ['S0 --> S1 : 1. go', 'S0 --> S1 : go', 'S0 --> S1 : hop'],
    });
    expect(diagram.withClass('cex')).toEqual(['S0', 'S1']);
    expect((await dot(file)).texts('.edge text[fill="red"]')).toEqual(['1. go']);
  });

  test('traps are drawn', async () => {
    expect((await stateDiagram(ORDER)).withClass('trap')).toEqual(['S5', 'S6', 'S8']);
    expect((await dot(ORDER)).texts('.node text').filter((t) => t === '[trap]')).toHaveLength(3);
    expect((await xml('svg', [ORDER])).root.textContent).toContain('step 2: trap');
  });

  test('every property is named, and a lasso is closed', async () => {
    const { texts } = await dot(...EVERY_KIND);
    expect(texts('.graph > text').join('\n')).toMatch(/small.*tiny.*x == 7.*one.*ends.*deadlock/s);
    expect(texts('.node text')).toEqual(
      expect.arrayContaining(['[breaks tiny]', '[shows one]', '[deadlock]', '[trap]']),
    );
    const lasso = [EVERY_KIND[0], '--no-invariant', '--temporal=ends'];
    expect((await stateDiagram(...lasso)).edges).toContain('S0 --> S0 : 1. (stays for ever)');
    expect((await xml('svg', lasso)).root.textContent).toContain('1. (stays for ever)');
  });

  test.for([
    [RUNAWAY, 3],
    [[RUNAWAY[0], '--max-states=2'], 2],
    [[RUNAWAY[0], '--max-steps=3'], 4],
    [[SAFE, '--state-constraints', 'counter == 0'], 3],
  ])('%j is PARTIAL, and not green', async ([args, states]) => {
    const diagram = await stateDiagram(...args);
    expect([diagram.code, diagram.states.length]).toEqual([3, states]);
    expect(diagram.stdout).toContain('UNDETERMINED (PARTIAL graph)');
    const { texts } = await dot(...args);
    expect(texts('.graph > text[fill="#9a6700"]')[0]).toBe('UNDETERMINED (PARTIAL graph)');
  });

  test('an endless spec is drawn as deep as its violation', async () => {
    const endless = spec("var x: int  action init = x' = 0  action step = x' = x + 1");
    const { code, states } = await stateDiagram(endless, '--invariant', 'x < 2');
    expect([code, ...states]).toEqual([2, 'x=0', 'x=1', 'x=2']);
  });

  test('SVG is the trace, under the verdict', async () => {
    const { code, all } = await xml('svg', [DOOR]);
    const texts = all('text').map((text) => text.textContent);
    expect([code, texts[0], all('rect[rx]').length]).toEqual([2, 'REFUTED', 3]);
    expect(texts.filter((text) => /^(step|\d\.)/.test(text))).toEqual([
      'step 0',
      '1. ann_enters',
      'step 1',
      '2. bob_enters',
      'step 2',
    ]);
  });

  test.for([
    ['mermaid', [DOOR, '--max-nodes=5'], 'too large'],
    ['dot', [DOOR, '--max-nodes=5'], 'too large'],
    ['svg', [DOOR, '--max-nodes=2'], 'too large'],
    ['svg', [SAFE], 'no trace'],
  ])('%s of %j is refused', async ([format, args, message]) => {
    const stderr = expect.stringContaining(message);
    expect(await report(format, args)).toEqual({ code: 4, stdout: '', stderr });
  });

  describe('within the 50,000 characters of Mermaid', () => {
    const names = ['a', 'b', 'c', 'd'];
    const assign = (x) => `all { x' = ${x}, ${names.map((name) => `${name}' = 1.to(200)`)} }`;
    const wide = (next) =>
      spec(`var x: int  ${names.map((name) => `var ${name}: Set[int]`).join('  ')}
        action init = ${assign(0)}
        action step = ${assign(next)}`);
    const dense = spec(`var x: int  action init = x' = 0
      action stepWithAVeryLongNameThatFillsALabel(by) = x' = (x + by) % 59
      action step = nondet by = 1.to(22).oneOf() stepWithAVeryLongNameThatFillsALabel(by)`);

    test('long labels are cut', async () => {
      const { code, states, stdout } = await stateDiagram(
        wide('(x + 1) % 50'),
        '--invariant=x < 50',
      );
      expect([code, states.length]).toEqual([0, 50]);
      expect(stdout).toContain('Labels are cut');
    });

    test('a graph with too many steps gives way to its trace, or is refused', async () => {
      const { code, stdout, states } = await stateDiagram(
        dense,
        '--invariant=x != 44',
        '--exhaustive',
      );
      expect([code, ...states]).toEqual([2, 'x=0', 'x=22', 'x=44']);
      expect(stdout).toContain('REFUTED (PARTIAL graph)');
      expect(await report('mermaid', [dense, '--invariant=x < 59'])).toEqual({
        code: 4,
        stdout: '',
        stderr: expect.stringMatching(/--format dot.*verdict is PROVED/s),
      });
    });

    test('the lines of many properties are cut, and so is the run to an error', async () => {
      const many = Array.from({ length: 1500 }, (_, i) => `--invariant=counter > -${i + 1}`);
      expect((await stateDiagram(SAFE, ...many)).stdout).toContain('(1479 more lines)');
      const failing = await stateDiagram(wide('x + 1 + 0 / (900 - x)'), '--max-nodes=1000');
      expect([failing.code, failing.stdout]).toEqual([4, expect.stringContaining('BAD_SPEC')]);
    });
  });

  test('a graph of exactly --max-nodes states is drawn', async () => {
    expect((await stateDiagram(DOOR, '--max-nodes=6')).states).toHaveLength(6);
  });

  test.for([[BROKEN], ['nowhere.json']])('the bad spec %s is said to be so', async ([file]) => {
    expect(await stateDiagram(file)).toMatchObject({
      code: 4,
      stdout: expect.stringContaining('verdict: BAD_SPEC'),
    });
    expect((await dot(file)).texts('text')[0]).toContain('BAD_SPEC');
    expect((await xml('svg', [file])).all('text')[0].textContent).toBe('BAD_SPEC');
  });

  test('names stay text', async () => {
    // Mermaid breaks long lines where it likes.
    const unspaced = (text) => text.replaceAll(' ', '');
    const { texts } = await stateDiagram(ODD_SPEC);
    expect(texts('[data-id="S0"] text').map(unspaced)).toEqual([
      unspaced(`${JSON.stringify(ODD)}=0`),
    ]);
    expect(texts('.edgeLabel text').map(unspaced)).toEqual(
      [`1. ${ODD}`, 'two␊lines␀�', 'two␊lines␀�'].map(unspaced),
    );
    expect((await dot(ODD_SPEC)).texts('.edge text')).toContain(`1. ${ODD}`);
    const { root, all } = await xml('svg', [ODD_SPEC]);
    expect(root.textContent.replaceAll('\n', '')).toContain(`1. ${ODD}`);
    expect(all('b')).toEqual([]);
  });
});

test.for(DOUBTFUL)(
  'no format shows a pass after the stop $stop',
  async ({ stop, text, temporal }) => {
    const properties = temporal ? ['--temporal', temporal] : [];
    const args = [save({ 'counter.qnt': text }), ...properties, `--allow-undetermined=${stop}`];
    const log = await sarif(...args);
    expect(log.results).toMatchObject([
      { level: 'warning', ruleId: expect.stringContaining('claim') },
    ]);
    expect(log.properties.specs).toMatchObject([{ verdict: 'UNDETERMINED', proved: [] }]);
    expect(
      (await xml('junit', args)).all('testcase[name=claim] error[type=Undetermined]'),
    ).toHaveLength(1);
    for (const format of ['mermaid', 'dot']) {
      const { stdout } = await report(format, args);
      expect([stdout.includes('UNDETERMINED'), /PROVED|#1a7f37/.test(stdout)]).toEqual([
        true,
        false,
      ]);
    }
  },
);

describe('several files', () => {
  test.for([
    [[SAFE, SAFE], 0, 'PROVED'],
    [[SAFE, ...RUNAWAY], 3, 'UNDETERMINED'],
    [[SAFE, ...RUNAWAY, '--allow-undetermined'], 0, 'UNDETERMINED'],
    [[DOOR, ...RUNAWAY, SAFE], 2, 'REFUTED'],
    [['nowhere.qnt', DOOR], 4, 'BAD_SPEC'],
  ])('%j exits with %i', async ([args, code, verdict]) => {
    expect(await json(['check', ...args])).toMatchObject({ code, exit_code: code, verdict });
    const text = await run(['check', ...args]);
    expect([text.code, text.stdout.split('\n').at(-2)]).toEqual([code, verdict]);
  });

  test('each has the result that it has alone', async () => {
    const files = [DOOR, BROKEN, 'nowhere.qnt', SAFE, ORDER];
    const { results } = await json(['check', ...files]);
    for (const [i, file] of files.entries()) {
      const { code, ...alone } = await json(['check', file]);
      expect(results[i]).toEqual({ file, ...alone });
    }
  });

  test('share one SARIF run, and one JUnit document', async () => {
    const files = [DOOR, BROKEN, SAFE, DOOR];
    const log = await sarif(...files);
    expect(log.properties.specs.map(({ path }) => path)).toEqual(files);
    expect(log.results.map(({ analysisTarget }) => decodeURI(analysisTarget.uri))).toEqual([
      DOOR,
      BROKEN,
      DOOR,
    ]);
    expect([log.code, ...log.results.map(({ ruleIndex }) => ruleIndex)]).toEqual([4, 0, 1, 0]);
    const { root, all } = await xml('junit', files);
    expect([root.tagName, root.getAttribute('failures')]).toEqual(['testsuites', '2']);
    expect(all('testsuite').map((suite) => suite.getAttribute('name'))).toEqual(files);
  });

  test('the solver starts afresh for each', async () => {
    const files = [ORDER, DOOR, ORDER];
    const { results } = await json(['check', ...files, '--engine=symbolic', '--no-goal']);
    expect(results.map(({ verdict }) => verdict)).toEqual(['PROVED', 'REFUTED', 'PROVED']);
  });

  test('each has the time limit to itself', async () => {
    const slow = spec("var x: int  action init = x' = 0  action step = x' = x + 1");
    const { results } = await json(['check', slow, SAFE, '--timeout=1']);
    expect(results.map(({ stop }) => stop)).toEqual(['timeout', 'exhausted']);
  });

  test.for([['--format=dot'], ['--format=tla'], ['--out-itf=out.json']])(
    '%s takes only one',
    async ([flag]) => {
      expect(await run(['check', DOOR, SAFE, flag])).toMatchObject({ code: 4, stdout: '' });
    },
  );
});

// `forge` and `score`, and the protocol collection.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkNaively } from './support/naive-machine.ts';
import { SAVINGS } from './support/savings.ts';
import { json, NATIVE, NODE, ROOT, run, save } from './support/statewalk.ts';

const native = { host: NATIVE };
const file = (content) =>
  save({ 'f.json': typeof content === 'string' ? content : JSON.stringify(content) });
const forge = async (flags: string, options = native) =>
  JSON.parse((await run(['forge', ...flags.split(' ')], options)).stdout);
const score = (submission, tasks, ...flags) =>
  json(['score', file(submission), '--tasks', file({ tasks }), ...flags]);

async function counterexample({ spec, property }) {
  const input = typeof spec === 'string' ? spec : JSON.stringify(spec);
  return (await json(['check', '-'], { ...native, input })).invariants[property].counterexample;
}

const sample = Promise.all([
  forge('--n 200 --difficulty easy --seed 1'),
  forge('--n 80 --difficulty medium --seed 2'),
  forge('--n 20 --difficulty hard --seed 3'),
]).then((files) => files.flatMap(({ tasks }) => tasks));

describe('forge', () => {
  test('the labels of 300 tasks are right, and half are violated', async () => {
    const tasks = await sample;
    expect(new Set(tasks.map(({ id }) => id)).size).toBe(300);
    expect(tasks.filter(({ violated }) => violated)).toHaveLength(150);
    // A checker that shares nothing with the engine; it is too slow for the largest.
    const small = tasks.filter(({ reachable_states }) => reachable_states < 2000);
    expect(small.length).toBeGreaterThan(100);
    for (const task of small) {
      const { states, invariants } = checkNaively(task.spec, 64);
      expect([states, invariants[task.property]], task.id).toEqual([
        task.reachable_states,
        { holds: !task.violated, steps: task.counterexample_length },
      ]);
    }
    expect(
      await json(['score', '--baseline=bfs', '--tasks', file({ tasks })], native),
    ).toMatchObject({ accuracy: 1, valid_counterexamples: 150, warnings: [] });
  });

  const guards = ({ spec }) => spec.transitions.map(({ when }) => Object.keys(when).length);
  const words = ({ spec }) => JSON.stringify(spec).match(/\w+/g)?.sort().join();
  const large = forge('--n 600 --difficulty easy --seed blind');
  test.each([
    ['length', ({ spec }) => JSON.stringify(spec).length],
    ['names and values', words],
    ['guards in each rule', guards],
    ['shape', ({ shape }) => shape],
    ['id', ({ id }) => id.at(-1)],
  ])('a solver that learns from a task’s %s only guesses', async (_, feature) => {
    const { tasks } = await large;
    const votes = new Map();
    const key = (task) => `${task.shape} ${feature(task)}`;
    for (const task of tasks.slice(0, 300))
      votes.set(key(task), (votes.get(key(task)) ?? 0) + (task.violated ? 1 : -1));
    const right = tasks.slice(300).filter((task) => votes.get(key(task)) > 0 === task.violated);
    expect(Math.abs(right.length / 300 - 0.5)).toBeLessThan(0.1);
  });

  test('every host gives the same bytes, and Quint tasks have the same answers', async () => {
    const args = 'forge --n 5 --difficulty easy --language quint --student Zoë'.split(' ');
    const outputs = await Promise.all([native, {}, { host: NODE }].map((host) => run(args, host)));
    expect(outputs).toEqual([outputs[0], outputs[0], outputs[0]]);
    const answers = ({ tasks }) => tasks.map((task) => ({ ...task, spec: null }));
    expect(answers(JSON.parse(outputs[0].stdout))).toEqual(
      answers(await forge('--n 5 --difficulty easy --student zoë')),
    );
  });

  test('a handout has no answers, and can be scored against in either layout', async () => {
    const flags = '--n 4 --shape handshake --no-answers';
    const handout = await forge(flags);
    expect(JSON.stringify(handout)).not.toMatch(/violated|safe|states|counterexample/);
    const { stdout } = await run(['forge', '--tasks', file(handout), '--no-answers', '--lines']);
    expect(
      stdout
        .trim()
        .split('\n')
        .map(JSON.parse as never),
    ).toEqual(handout.tasks);
    expect(await json(['score', '--baseline=always-safe', '--tasks', file(stdout)])).toMatchObject({
      true_negatives: 2,
      false_negatives: 2,
      by_shape: { handshake: { n: 4, correct: 2 } },
    });
  });

  test.each(['json', 'quint'])('a %s worksheet is a student’s own, and is marked', async (kind) => {
    const flags = `--n 2 --difficulty easy --language ${kind} --student`;
    const sheet = await forge(`--worksheet ${flags} Ada`);
    expect((await forge(`--worksheet ${flags} Bo`)).exercises).not.toEqual(sheet.exercises);
    const answers = {};
    for (const { id, files, entry, options } of sheet.exercises) {
      const trace = await counterexample({ spec: files[entry], property: options.invariant[0] });
      answers[id] = trace ? { verdict: 'REFUTED', trace } : { verdict: 'PROVED' };
    }
    const handIn = file({ statewalk: 'hand-in', version: 1, name: 'Ada', answers });
    expect((await json(['mark', file(sheet), handIn])).rows[0].score).toBe(2);
  });

  test('a worksheet of one task may have either verdict', async () => {
    const verdicts = new Set();
    for (let seed = 0; seed < 8; seed++) {
      const { exercises } = await forge(`--worksheet --n 1 --difficulty easy --seed ${seed}`);
      const input = exercises[0].files['task.json'];
      verdicts.add((await json(['check', '-'], { ...native, input })).verdict);
    }
    expect(verdicts).toEqual(new Set(['PROVED', 'REFUTED']));
  });

  test.each([
    ['forge --n 0', 'whole number'],
    ['forge --n 501 --worksheet', 'at most 500'],
    ['forge --shape ring', 'mutual_exclusion'],
    ['forge --protocols --seed 1', 'only one place'],
    ['score --protocols', 'either a submission or --baseline'],
    ['score --baseline bfs --tasks absent.json', 'cannot read absent.json'],
  ])('%s is refused', async (line, message) => {
    expect(await json(line.split(' '))).toMatchObject({
      code: 4,
      error: expect.stringContaining(message),
    });
  });
});

describe('score', () => {
  const counter = (id, bad, violated?) => ({
    id,
    property: 'small',
    violated,
    spec: {
      fields: ['n', 'on'],
      initial: { n: 0, on: false },
      transitions: [0, 1].map((n) => ({ when: { n }, set: { n: { incr: 1 } } })),
      invariants: { small: { forbid: { n: bad } }, other: { forbid: { n: 1 } } },
    },
  });
  const TRACE = '[[0, false], {"state": [1.0, 0]}, {"label": 7, "state": {"n": 2, "on": false}}]';
  const claim = (trace) => `{"violated": true, "trace": ${trace}}`;

  test.each(['json', 'quint'])('fabricated traces score 0.5 on %s tasks', async (language) => {
    const { tasks } = await forge(`--n 6 --difficulty easy --language ${language}`);
    const [honest, fabricated] = [{}, {}];
    for (const task of tasks) {
      const trace = await counterexample(task);
      honest[task.id] = { violated: task.violated, trace };
      fabricated[task.id] = { violated: task.violated, trace: trace && [trace[0], trace.at(-1)] };
    }
    const threshold = '--min-balanced-accuracy=1';
    expect(await score(honest, tasks, threshold)).toMatchObject({ code: 0, balanced_accuracy: 1 });
    expect(await score(fabricated, tasks, threshold)).toMatchObject({
      code: 2,
      balanced_accuracy: 0.5,
      accuracy: 0.5,
      accuracy_ignoring_replay: 1,
      unreplayed_claims: 3,
    });
  });

  test('a bad entry spoils only itself', async () => {
    const traces = [
      '[]',
      '"text"',
      '[null]',
      '[[0, False],]',
      '[[0]]',
      '[{"n": 0, "on": false}]',
      '[[0, false], [1, false]]',
      '[[1, false], [2, false]]',
      '[[0, false], [1, false], [{"#bigint": "2"}, false]]',
      '[[NaN, -Infinity]]',
      `[[${'9'.repeat(100_000)}, 1e999]]`,
      '['.repeat(50_000) + ']'.repeat(50_000),
      `[${'[0, false],'.repeat(200_000)} [0, false]]`,
    ];
    const entries = [...traces.map(claim), '{"violated": "false"}', '3', claim(TRACE)];
    const { per_task } = await score(
      `\uFEFF{${entries.map((entry, i) => `"t${i}": ${entry}`).join(',\r\n')}}`,
      entries.map((_, i) => counter(`t${i}`, 2, true)),
    );
    expect(per_task.map(({ outcome }) => outcome)).toEqual([
      ...traces.map(() => 'false_negative_unreplayed'),
      'false_negative',
      'false_negative',
      'true_positive',
    ]);
    expect(per_task[traces.length - 1].trace.reason).toContain('1 MiB');
  });

  test.for(Object.keys(SAVINGS))('files may be saved with %s', async (way) => {
    const write = (text) => save({ 'a file': SAVINGS[way](text) });
    const lines = [counter('é', 2), counter('b', 3)].map((task) => `${JSON.stringify(task)}\n`);
    const files = [write(`{\n"é": ${claim(TRACE)}\n}`), '--tasks', write(lines.join(''))];
    expect(await json(['score', ...files])).toMatchObject({ n_tasks: 2, balanced_accuracy: 1 });
  });

  test('a worksheet asks only about the invariant, whatever the goal does', async () => {
    const task = counter('a', 3);
    const tasks = file([{ ...task, spec: { ...task.spec, goal: { require: { n: 0 } } } }]);
    const { stdout } = await run(['forge', '--tasks', tasks, '--worksheet']);
    const answers = { 'task-1': { verdict: 'PROVED' } };
    const handIn = file({ statewalk: 'hand-in', version: 1, name: 'A', answers });
    expect((await json(['mark', file(stdout), handIn])).rows[0].score).toBe(1);
  });

  test('a task that a limit leaves open is UNDETERMINED, and not a bad file', async () => {
    const result = await score({}, [counter('a', 3)], '--int-bound=1');
    expect(result).toMatchObject({ code: 3, error: expect.stringContaining('--int-bound') });
  });

  test('a fault of the task file is not held against the submission', async () => {
    const submission = `{"a": ${claim(TRACE)}}`;
    const errorOf = async (tasks) => (await score(submission, tasks)).error;
    expect(await errorOf([{ ...counter('a', 2, true), property: 'absent' }])).toContain('`a`');
    expect(await errorOf([counter('a', 2), counter('a', 3)])).toContain('two tasks');
    expect(await errorOf([])).toContain('no tasks');
    const { warnings } = await score(submission, [counter('a', 2, false)]);
    expect(warnings).toEqual([expect.stringContaining('labelled safe')]);
  });

  test('the answer in a reply is found, in a fenced block first', async () => {
    const replies = [
      `Not {"violated": false}, but:\n\`\`\`json\n${claim(TRACE)}\n\`\`\``,
      `With {"n": 2} and a "{" left open: {"answer": ${claim(TRACE)}}`,
      'It is safe. {"violated": false}',
      'I cannot say. {"violated": maybe}',
      '{"a":'.repeat(100_000),
    ];
    const tasks = replies.map((_, i) => counter(String(i), 2));
    expect(await score({ ...replies }, tasks, '--completions')).toMatchObject({
      true_positives: 2,
      detections_claimed: 2,
      n_unparseable: 2,
    });
  });
});

describe('the protocol collection', () => {
  const NAMES = 'krack sa_query block_ack xn_handover rlc_retransmission random_access'.split(' ');
  const linesOf = (name) =>
    readFileSync(join(ROOT, `public/examples/${name}.qnt`), 'utf8').split('\n');

  test.each(NAMES)('the twins of %s are one guard apart', (name) => {
    const [broken, fixed] = [linesOf(name).slice(2), linesOf(`${name}_fixed`).slice(2)];
    expect(fixed).toHaveLength(broken.length);
    const changed = broken.flatMap((line, i) => (line === fixed[i] ? [] : [line, fixed[i]]));
    const guard = expect.stringMatching(/^ {4}[^']+,$/);
    expect(changed).toEqual([guard, guard]);
    expect(broken.join()).toContain('// Left out:');
  });

  test('as tasks, neither their words, their order nor their length tells the twins apart', async () => {
    const { tasks } = await forge('--protocols');
    const pairs = NAMES.map((_, i) => tasks.slice(2 * i, 2 * i + 2));
    expect(pairs.map(([a, b]) => a.violated !== b.violated)).toEqual(NAMES.map(() => true));
    expect(pairs.filter(([a]) => a.violated)).toHaveLength(3);
    expect(pairs.filter(([a, b]) => a.spec.length > b.spec.length === a.violated)).toHaveLength(3);
    const { prompts } = await forge('--protocols --prompts');
    expect(prompts.map(({ prompt }, i) => prompt.includes(tasks[i].spec))).not.toContain(false);
    expect(JSON.stringify(prompts)).not.toMatch(/fixed|krack|\/\//i);
  });

  test.each([
    ['bfs', 1],
    ['always-safe', 0.5],
    ['always-violated', 0],
  ])('the baseline %s scores %s', async (baseline, balanced_accuracy) => {
    const result = await json(['score', '--protocols', '--baseline', baseline], native);
    expect(result).toMatchObject({ n_tasks: 12, balanced_accuracy });
  });
});

// Named checks in statewalk.json, with their schema and their reports.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { JSDOM } from 'jsdom';
import { describe, expect, test } from 'vitest';
import { LARGE, project, SMALL, SPECS } from './support/project';
import { json, ROOT, run, SANITIZED, save } from './support/statewalk';

const checked = (checks, ...flags) => json(['check', '--project', project(checks), ...flags]);
const beside = (path, name) => join(dirname(path), name);
const TLA = { name: 'tla', file: 'specs/Wheel.tla', config: 'models/Two.cfg', lib: 'modules' };
const SHALLOW = { ...LARGE, 'max-steps': 1 };

function casesOf(xml: string) {
  const { document } = new JSDOM(xml, { contentType: 'text/xml' }).window;
  return [...document.querySelectorAll('testcase')].map((each) => [
    each.parentElement.getAttribute('name'),
    each.getAttribute('name'),
    each.firstElementChild?.getAttribute('type') ?? 'passed',
  ]);
}

describe('named checks', () => {
  test('run in three languages, with every path taken from the file', async () => {
    const result = await checked([
      SMALL,
      { ...TLA, invariant: ['Safe', 'Listed'] },
      { name: 'door', file: 'specs/door.json', expect: 'REFUTED' },
      { ...LARGE, const: { LIMIT: 4 } },
    ]);
    expect(result).toMatchObject({ code: 0, as_expected: true, exit_code: 0 });
    expect(
      result.checks.map(({ name, verdict, result }) => [name, verdict, result.reachable_states]),
    ).toEqual([
      ['small', 'PROVED', 2],
      ['tla', 'PROVED', 2],
      ['door', 'REFUTED', 2],
      ['large', 'PROVED', 4],
    ]);
  });

  test('are found in the working folder, and shown in a table', async () => {
    const folder = dirname(project([LARGE, SMALL]));
    const script = ['-c', 'cd "$0" && exec "$1" check', folder, ...SANITIZED];
    const { code, stdout } = await run(script, { host: ['bash'] });
    expect(code).toBe(2);
    expect(stdout).toMatch(/^== large\n.*x = 3/s);
    expect(stdout).toMatch(/^ {2}FAILED +large +PROVED +REFUTED +4 +[\d.]+ s +safe fails after 3/m);
    expect(stdout).toMatch(/^ {2}ok +small +PROVED +PROVED +2 +[\d.]+ s\n\n1 passed, 1 failed\n$/m);
  });

  test.concurrent.for([
    ['an unexpected proof', [{ ...SMALL, expect: 'REFUTED' }], 2],
    ['an expected cut', [{ ...SHALLOW, expect: 'UNDETERMINED' }], 0],
    ['an unexpected cut', [SHALLOW], 3],
    ['a forgiven cut', [{ ...SHALLOW, 'allow-undetermined': ['max-steps'] }], 0],
    ['a cut for another reason', [{ ...SHALLOW, 'allow-undetermined': 'timeout' }], 3],
    ['a bug that a cut hides', [{ ...SHALLOW, 'allow-undetermined': true, expect: 'REFUTED' }], 3],
    ['an expected error', [{ ...SMALL, const: 'N=0', expect: 'BAD_SPEC' }], 0],
    ['a misspelt file', [{ ...SMALL, file: 'weel.qnt', expect: 'BAD_SPEC' }], 4],
    ['a misspelt property', [{ ...SMALL, invariant: 'saef', expect: 'BAD_SPEC' }], 4],
    ['a misspelt configuration', [{ ...TLA, config: 'Too.cfg', expect: 'BAD_SPEC' }], 4],
    ['an empty sweep', [{ ...SMALL, sweep: 'N=2.to(1)', expect: 'BAD_SPEC' }], 4],
    ['a sweep that finds its bug', [{ ...SMALL, sweep: { N: '3.to(4)' }, expect: 'REFUTED' }], 0],
    ['the worst of several', [{ ...SMALL, expect: 'REFUTED' }, SHALLOW], 2],
  ] as const)('%s gives its exit code', async ([, checks, code]) => {
    expect(await checked(checks)).toMatchObject({ code, ok: true, as_expected: code === 0 });
  });

  test('a cancelled check is not the UNDETERMINED that was expected', async () => {
    const file = beside(project([]), 'specs/wheel.qnt');
    const endless = { ...LARGE, file, const: { N: '2^60', LIMIT: '2^60' }, expect: 'UNDETERMINED' };
    // More than a pipe holds, so the write ends only once the host is reading.
    const input = JSON.stringify({ checks: [endless] }) + ' '.repeat(1 << 20);
    const started = (child) => child.stdin.on('close', () => setTimeout(() => child.kill(), 300));
    expect((await run(['check', '--project=-'], { input, started })).code).toBe(3);
  });

  test('--only chooses, and the command line overrides a constant', async () => {
    const checks = [SMALL, { ...LARGE, const: ['N=5'] }];
    const result = await checked(checks, '--only', 'large', '--const', 'N=3');
    expect(result).toMatchObject({
      code: 0,
      checks: [{ name: 'large', result: { reachable_states: 3 } }],
    });
    const { code, errors } = await checked(checks, '--only', 'small', '--only', 'larg');
    expect([code, errors[0].hint]).toEqual([4, 'did you mean `large`?']);
  });

  test('one check may write a file, but not over the project', async () => {
    const path = project([SMALL, LARGE]);
    const write = (to, ...flags) => run(['check', path, '--out-itf', to, ...flags]);
    const trace = beside(path, 'found.json');
    expect((await write(trace)).stderr).toContain('choose one check with --only');
    expect((await write(path, '--only=large')).stderr).toContain('would be overwritten');
    expect((await write(trace, '--only=large')).code).toBe(2);
    expect(JSON.parse(readFileSync(trace, 'utf8')).states).toHaveLength(4);
  });

  test('--list names them, and runs none', async () => {
    const path = project([LARGE, { name: 'not there', file: 'gone.qnt' }]);
    expect(await run(['check', path, '--list'])).toMatchObject({
      code: 0,
      stdout: 'large\nnot there\n',
    });
    expect(await json(['check', path, '--list'])).toMatchObject({
      names: ['large', 'not there'],
      checks: [{ flags: ['--invariant=safe', '--main=large'], expect: 'PROVED', line: 4 }, {}],
    });
  });

  test('a JSON spec may have the name of a project', async () => {
    const path = save({ 'statewalk.json': SPECS['specs/door.json'] });
    expect(await json(['check', path])).toMatchObject({ code: 2, reachable_states: 2 });
  });

  test('only what is unexpected fails in JUnit, and raises an alert in SARIF', async () => {
    const path = project([
      { ...LARGE, name: 'seeded', expect: 'REFUTED' },
      { ...SMALL, name: 'mended', expect: 'REFUTED' },
      { ...SMALL, name: 'sizes', sweep: 'N=3.to(4)' },
    ]);
    expect(casesOf((await run(['check', path, '--format=junit'])).stdout)).toEqual([
      ['seeded', 'is REFUTED', 'passed'],
      ['mended', 'is REFUTED', 'UnexpectedVerdict'],
      ['mended', 'safe', 'passed'],
      ['sizes (N=3)', 'safe', 'passed'],
      ['sizes (N=4)', 'safe', 'InvariantViolated'],
    ]);
    const { results } = JSON.parse((await run(['check', path, '--format=sarif'])).stdout).runs[0];
    expect(results.map(({ ruleId, properties }) => [ruleId, properties.check])).toEqual([
      ['expectation', 'mended'],
      ['invariant/safe', 'sizes (N=4)'],
    ]);
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(path);
  });
});

describe('a project’s file', () => {
  const schema = JSON.parse(readFileSync(join(ROOT, 'public/statewalk.schema.json'), 'utf8'));
  const accepts = new Ajv({ strictTypes: false }).compile(schema);
  const withKeys = (keys) => `{"checks": [{"name": "a", "file": "a.qnt", ${keys}}]}`;

  // Each with whether the schema can see the mistake too.
  test.concurrent.for([
    ['{"checks": []}', 'at least one check', true],
    ['[]', 'needs a list `checks`', true],
    ['{"checks": [1]}', 'a check is an object', true],
    ['{"checks": [{"name": "a"}]}', 'needs a `file`', true],
    ['{"checks": [{"name": "a\\nb", "file": "a.qnt"}]}', 'control character', true],
    ['{"cheks": 1, "checks": [{"name": "a", "file": "a"}]}', 'did you mean `checks`?', true],
    ['{"checks": [], "checks": [{"name": "a", "file": "a"}]}', '`checks` is repeated', false],
    [withKeys('"main": "m"}, {"name": "a", "file": "b"'), 'two checks are named `a`', false],
    [withKeys('"temproal": "p"'), 'did you mean `temporal`?', true],
    [withKeys('"invariant": "p", "invariant": "q"'), '`invariant` is repeated', false],
    [withKeys('"const": {"N": 1, "N": 2}'), '`N` is repeated', false],
    [withKeys('"invariant": []'), '`invariant` is empty', true],
    [withKeys('"invariant": null'), 'needs text or a number', true],
    [withKeys('"temporal": false'), 'needs text or a number', true],
    [withKeys('"step": ["a", "b"]'), 'takes one value', true],
    [withKeys('"deadlock": "yes"'), 'is true or false', true],
    [withKeys('"max-steps": -1'), 'takes a whole number', true],
    [withKeys('"deadlock": true, "no-deadlock": true'), 'contradicts', false],
    [withKeys('"expect": "refuted"'), 'takes a verdict', true],
    [withKeys('"out-itf": "a.qnt"'), 'no part of a check', true],
  ] as const)('%s is refused, with its place', async ([text, message, isSeen]) => {
    const { code, stdout, stderr } = await run(['check', '--project', project(text)]);
    expect([code, stdout]).toEqual([4, '']);
    expect(stderr).toContain(message);
    expect(stderr).toContain('statewalk.json:1:');
    expect(accepts(JSON.parse(text))).toBe(!isSeen);
  });

  test('has the keys of its schema, which are the flags that are not for output', async () => {
    const { stdout } = await run(['check', '--help']);
    const flags = [...stdout.matchAll(/^ {2}--([a-z-]+)/gm)].map(([, flag]) => flag);
    const { properties } = schema.definitions.check;
    const own = ['name', 'file', 'expect', 'description'];
    const keys = Object.keys(properties).filter((key) => !own.includes(key));
    const others = flags.filter((flag) => !keys.includes(flag));
    expect(keys.filter((key) => !flags.includes(key))).toEqual([]);
    const { errors } = await checked([
      { ...SMALL, ...Object.fromEntries(others.map((f) => [f, 1])) },
    ]);
    expect(errors.map(({ message }) => message)).toEqual(
      others.map((flag) => `\`${flag}\` is no part of a check`),
    );

    const samples = {
      'allow-undetermined': ['timeout', 'max-steps'],
      tuning: `${/^ +X\((\w+),/m.exec(readFileSync(join(ROOT, 'engine/fast/tuning.h'), 'utf8'))[1]}=1`,
    };
    const sampleOf = (key) => {
      const { type, $ref = '', enum: choices } = properties[key];
      if (type === 'boolean') return true;
      if ($ref.endsWith('assignments')) return { A: 1, B: 'b' };
      if ($ref.endsWith('texts')) return ['a', 'b'];
      return choices?.at(-1) ?? ($ref.endsWith('text') ? 'a' : 1);
    };
    const checks = keys.map((key) => ({
      name: key,
      file: 'a',
      [key]: samples[key] ?? sampleOf(key),
    }));
    expect(accepts({ checks })).toBe(true);
    const listed = await checked(checks, '--list');
    expect(listed.errors ?? listed.names).toEqual(keys);
  });
});

describe('--sweep', () => {
  const folder = dirname(project([]));
  const wheel = [join(folder, 'specs/wheel.qnt'), '--main=wheel', '--invariant=safe'];
  const sweep = (...sweeps) => ['check', ...wheel, ...sweeps.map((each) => `--sweep=${each}`)];
  const rowsOf = ({ sweep }) =>
    sweep.map((row) => [...Object.values(row.swept), row.verdict, row.reachable_states]);

  test('checks each pair, and a later set sees the earlier values', async () => {
    const result = await json(sweep('N=2.to(3)', 'LIMIT=Set(N - 1, N)'));
    expect(result).toMatchObject({ code: 2, verdict: 'REFUTED' });
    expect(rowsOf(result)).toEqual([
      ['2', '1', 'REFUTED', 2],
      ['2', '2', 'PROVED', 2],
      ['3', '2', 'REFUTED', 3],
      ['3', '3', 'PROVED', 3],
    ]);
    const { stdout } = await run(sweep('N=2.to(3)', 'LIMIT=Set(3)'));
    expect(stdout.replace(/[\d.]+ s/g, 'T').replace(/ +/g, ' ')).toContain(
      ' N LIMIT Verdict States Time\n 2 3 PROVED 2 T\n 3 3 PROVED 3 T\n\nPROVED\n',
    );
  });

  test('takes new model values in TLA+, in place of the configuration’s', async () => {
    const path = project([{ ...TLA, sweep: 'Spokes={{p, q}, {p, q, r, s}}' }]);
    expect(rowsOf((await json(['check', path])).checks[0].result)).toEqual([
      ['{p, q}', 'PROVED', 2],
      ['{p, q, r, s}', 'REFUTED', 4],
    ]);
  });

  test.concurrent.for([
    [['N=3.to(1)'], 'N=3.to(1) has an empty set'],
    [['N=1.to(2)', 'LIMIT=2.to(N)'], 'has an empty set, where N=1'],
    [['N=3'], 'gives no set'],
    [['N=Nat'], 'more than 10000 checks'],
    [['N=1.to(2)', 'LIMIT=1.to(5001)'], 'more than 10000 checks'],
    [['N=Set(1)', 'N =Set(2)'], '`N` is swept twice'],
    [['N'], 'takes NAME=EXPR'],
  ] as const)('%s is never a pass', async ([sweeps, message]) => {
    const { code, error } = await json([...sweep(...sweeps), '--allow-undetermined']);
    expect(code).toBe(4);
    expect(error).toContain(message);
  });
});

describe('the other commands', () => {
  const folder = dirname(project([], { 'bad.qnt': 'module bad { val a = 1 + true }' }));
  const [wheel, door, bad] = ['specs/wheel.qnt', 'specs/door.json', 'bad.qnt'].map((name) =>
    join(folder, name),
  );

  test('validate takes several files, and claims no proof', async () => {
    expect(await json(['validate', bad, wheel])).toMatchObject({
      code: 4,
      valid: false,
      results: [{ file: bad, valid: false }, { valid: true }],
    });
    const { code, stdout } = await run(['validate', wheel, door]);
    expect([code, stdout.endsWith('\nVALID\n')]).toEqual([0, true]);
    expect(await json(['validate', wheel, door])).not.toHaveProperty('verdict');
  });

  test('test and run write JUnit', async () => {
    const junit = async (...args) => {
      const { code, stdout } = await run([...args, wheel, '--main=large', '--format=junit']);
      return [
        code,
        ...casesOf(stdout).map(([, name, type]) => `${name.split(':').at(-1)} ${type}`),
      ];
    };
    expect(await junit('test')).toEqual([2, 'turnsTest passed', 'wrapsTest TestFailed']);
    expect(await junit('test', '--match=none')).toEqual([4, 'NO_TESTS BadSpec']);
    expect(await junit('run', '--invariant=safe')).toEqual([2, 'safe InvariantViolated']);
  });
});

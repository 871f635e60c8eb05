// The native host, when what is around it fails. tests/engine stops the engine at every point.

import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { json, run, SANITIZED, save, spec } from './support/statewalk.ts';

const HOP = spec(`
  var x: int
  action init = x' = 0
  action step = any { all { x < 4, x' = x + 1 }, all { x < 4, x' = x + 2 } }`);
const REFUTED = ['check', HOP, '--invariant=x != 5'];

/** A host whose solver runs `deed` in place of passing on the last line of query number `query`. */
function withSolver(query, deed) {
  const script = save({
    'z3.sh': `#!/bin/sh
      n=0
      while IFS= read -r line; do
        case $line in *end-of-reply*) n=$((n + 1)); [ $n = ${query} ] && { ${deed}; } ;; esac
        printf '%s\\n' "$line"
      done | "${process.env.STATEWALK_Z3 || 'z3'}" "$@"`,
  });
  chmodSync(script, 0o755);
  return { host: ['env', `STATEWALK_Z3=${script}`, ...SANITIZED] };
}

describe.concurrent('the solver', () => {
  test.for([
    ['REFUTED', [...REFUTED, '--engine=symbolic']],
    ['PROVED', ['check', HOP, '--inductive-invariant=x <= 5', '--invariant=x < 9']],
  ])('may die at any query on the way to %s', async ([verdict, args]) => {
    let query = 1;
    let result = await json(args, withSolver(query, 'exit'));
    for (; result.verdict !== verdict; result = await json(args, withSolver(++query, 'exit'))) {
      expect(result).toMatchObject({
        code: 3,
        stop: 'solver',
        incomplete_reason: expect.stringContaining('ended without an answer'),
      });
    }
    expect(query).toBeGreaterThan(2);
  });

  test('may fall silent, until the time is up', async () => {
    const args = [...REFUTED, '--engine=symbolic', '--timeout=1'];
    const result = await json(args, withSolver(1, 'continue'));
    expect(result).toMatchObject({ code: 3, stop: 'timeout' });
  });

  test('may be at work when Ctrl-C comes', async () => {
    const host = withSolver(2, 'kill -INT $PPID; continue');
    const result = await json([...REFUTED, '--engine=symbolic'], host);
    expect(result).toMatchObject({ code: 3, stop: 'cancelled' });
  });

  test('that dies on one file does not spoil the next', async () => {
    const args = ['check', HOP, spec("var x: int\naction init = x' = 5\naction step = x' = x")];
    const flags = ['--invariant=x != 5', '--engine=symbolic'];
    const { code, results } = await json([...args, ...flags], withSolver(2, 'exit'));
    expect([code, ...results.map(({ verdict }) => verdict)]).toEqual([
      2,
      'UNDETERMINED',
      'REFUTED',
    ]);
  });
});

describe.concurrent('the time limit holds while a result is written', () => {
  const SLOW = '1.to(30).powerset().fold(0, (count, _) => count + 1)';
  const COUNTER = `
    var n: int
    action init = n' = 0
    action step = all { n < 5, n' = n + 1 }`;
  const leftOut = (what) => `left out ${what}: reached the time limit`;

  test('for a constant that the search never needed', async () => {
    const path = spec(`const M: int\nconst N: int${COUNTER}`);
    const flags = ['--const=M=1', `--const=N=${SLOW}`, '--invariant=n < 3', '--timeout=3'];
    const args = ['check', path, ...flags];
    const [result, { stdout }] = await Promise.all([json(args), run(args)]);
    expect(result.verdict).toBe('REFUTED');
    expect(Object.keys(result.constants)).toEqual(['M']);
    expect(result.warnings).toContain(leftOut('the values of some constants'));
    expect(stdout).toContain(leftOut('the values of some constants'));
  });

  test('for a constant that used up the time', async () => {
    const path = spec(`const N: int${COUNTER}`);
    const args = ['check', path, `--const=N=${SLOW}`, '--invariant=n < N', '--timeout=1'];
    expect(await json(args)).toMatchObject({ code: 3, constants: {} });
  });

  test('for the marks on states that the search never judged', async () => {
    const invariant = `--invariant=if (n < 5) n < 2 else ${SLOW} > n`;
    const args = ['check', spec(COUNTER), invariant, '--format=mermaid', '--timeout=3'];
    const { code, stdout, stderr } = await run(args);
    expect(code).toBe(2);
    expect(stdout).toContain('PARTIAL');
    expect(stderr).toContain(leftOut('the marks of some states'));
  });

  test('for advice on a lasso that the solver found', async () => {
    const path = spec(`
      var n: int
      action init = n' = 0
      action step = {
        nondet a = 1.to(100000).oneOf()
        nondet b = 1.to(100000).oneOf()
        all { a + b < n, n' = 1 }
      }
      temporal live = eventually(n == 1)`);
    const result = await json([
      'check',
      path,
      '--temporal=live',
      '--engine=symbolic',
      '--timeout=4',
    ]);
    expect(result.verdict).toBe('REFUTED');
    expect(result.warnings).toContain(leftOut('the advice on fairness'));
  });
});

describe.concurrent('input and output', () => {
  const shell = (script) => ({ host: ['sh', '-c', script, 'sh', ...SANITIZED] });
  const fresh = (name) => join(dirname(spec('')), name);

  test('Ctrl-C while a file is awaited does not blame the spec', async () => {
    const pipe = fresh('spec.qnt');
    execFileSync('mkfifo', [pipe]);
    // The pipe opens only once the host, with its handler set, opens the other end.
    const host = shell(`(exec 3> '${pipe}'; sleep 1; kill -INT $$) > /dev/null 2>&1 & exec "$@"`);
    expect(await json(['check', pipe], host)).toMatchObject({
      code: 3,
      incomplete_reason: 'stopped on request',
    });
  });

  test('a file that cannot be written fails the run, whatever the verdict', async () => {
    const path = fresh('absent/trace.json');
    const args = ['check', HOP, '--observation=x == 3', '--out-itf', path];
    expect(await run(args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`cannot write ${path}`),
    });
  });

  test('so does a standard output that cannot be written', async () => {
    expect(await run(['check', HOP, '--invariant=x < 9'], shell('exec "$@" >&-'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('cannot write standard output'),
    });
  });

  test('a reader that has gone costs no file, and is no success', async () => {
    const [pipe, path] = [fresh('pipe'), fresh('trace.json')];
    execFileSync('mkfifo', [pipe]);
    const host = shell(`: < '${pipe}' & exec > '${pipe}'; wait; "$@"; exit $?`);
    const { code } = await run(['check', HOP, '--observation=x == 3', '--out-itf', path], host);
    expect([code !== 0, existsSync(path)]).toEqual([true, true]);
  });
});

// Plants each of the faults in a copy of the project, and sees whether the ordinary tests catch it.
//
// In the copy every host is the optimised native build. So only the tests' own assertions can catch
// a fault: not a sanitizer, nor a WebAssembly engine that does not have it.

import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FAULTS } from './faults.ts';

const USAGE = `Usage: ./build.sh mutants [NUMBER...]

Plants these faults one at a time, or all of them, and exits with 1 if the tests miss one.
The engine as it is must pass first, since a test that always fails would catch every fault.

${FAULTS.map(({ name }, i) => `  ${String(i + 1).padStart(2)}  ${name}`).join('\n')}`;

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = [
  ...['engine', 'public', 'tests', 'wasm', 'web', 'build/embedded.c', 'build/objects/native'],
  ...['Makefile', 'package.json', 'tsconfig.base.json', 'vitest.config.ts'],
];
// The order only saves time.
const SUITES = {
  evaluators: ['fast-path', 'verdicts', 'differential', 'threads', 'engine', 'commands'],
  search: ['verdicts', 'threads', 'engine', 'fast-path', 'commands', 'differential'],
};
const EVALUATORS = /^engine\/(value|eval|symmetry|fast)\//;
const NODE_HOST = `import { spawnSync } from 'node:child_process';
const native = new URL('../statewalk', import.meta.url).pathname;
process.exitCode = spawnSync(native, process.argv.slice(2), { stdio: 'inherit' }).status;`;
const MOST_MILLISECONDS = 20 * 60 * 1000;

function makeCopy() {
  const copy = mkdtempSync(join(tmpdir(), 'statewalk-mutants-'));
  for (const path of COPIED)
    cpSync(join(ROOT, path), join(copy, path), { recursive: true, preserveTimestamps: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  for (const build of ['sanitized', 'raced'])
    symlinkSync('native', join(copy, 'build/objects', build));
  mkdirSync(join(copy, 'build/node'));
  writeFileSync(join(copy, 'build/node/cli.js'), NODE_HOST);
  return copy;
}

function build(copy) {
  const make = (...args) =>
    execFileSync('make', ['--silent', ...args], { cwd: copy, stdio: 'pipe' });
  make('native', 'build/batch');
  make('sanitized', 'raced', 'SANITIZE=-O2 -pthread', 'RACE=-O2');
}

// A fault can make the engine loop for ever, and outlive the test that gave up on it.
function endGroup(pid) {
  try {
    if (pid > 0) process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** The suite's first test that fails, if any does. */
function failureIn(copy, suite) {
  const only = [
    `tests/cli/${suite}.test.ts`,
    '--testNamePattern',
    '^(?!.*(WebAssembly|two hosts))',
  ];
  const vitest = ['run', '--project', 'cli', '--bail', '1', '--reporter', 'dot', ...only];
  const options = {
    cwd: copy,
    encoding: 'utf8',
    timeout: MOST_MILLISECONDS,
    detached: true,
  } as const;
  const { pid, status, signal, stdout, stderr, error } =
    suite === 'engine'
      ? spawnSync('build/sanitized/unit-tests', ['check'], options)
      : spawnSync('node_modules/.bin/vitest', vitest, options);
  endGroup(pid);
  if (error) throw error;
  if (status === 0) return undefined;
  if (suite === 'engine') return `tests/engine: ${signal ?? /^FAIL: (.*)/m.exec(stdout)?.[1]}`;
  const failed = /tests\/cli\/\S+ > .*/.exec(stderr);
  if (!failed) throw new Error(`the tests could not run:\n${stderr}`);
  return failed[0];
}

function firstFailure(copy, file = '') {
  for (const suite of EVALUATORS.test(file) ? SUITES.evaluators : SUITES.search) {
    const failure = failureIn(copy, suite);
    if (failure) return failure;
  }
}

function tryFault(copy, { file, right, wrong }) {
  const path = join(copy, file);
  const original = readFileSync(path, 'utf8');
  const parts = original.split(right);
  if (parts.length !== 2) throw new Error(`${file} should have this once: ${right}`);
  writeFileSync(path, parts.join(wrong));
  build(copy);
  const failure = firstFailure(copy, file);
  writeFileSync(path, original);
  return failure;
}

/** Returns whether all went as it should. */
function tryAll(copy, numbers) {
  build(copy);
  const broken = firstFailure(copy);
  console.log(`With no fault, ${broken ? `a test fails: ${broken}` : 'the tests pass'}`);
  if (broken) return false;
  let missed = 0;
  for (const number of numbers) {
    const fault = FAULTS[number - 1];
    const failure = tryFault(copy, fault);
    console.log(`${String(number).padStart(2)}  ${fault.name}\n      ${failure ?? 'MISSED'}`);
    missed += failure ? 0 : 1;
  }
  console.log(`${missed} missed`);
  return missed === 0;
}

const every = FAULTS.map((_, i) => i + 1);
const chosen = process.argv.slice(2).map(Number);
if (chosen.every((number) => every.includes(number))) {
  const copy = makeCopy();
  try {
    process.exitCode = tryAll(copy, chosen.length > 0 ? chosen : every) ? 0 : 1;
  } finally {
    rmSync(copy, { recursive: true });
  }
} else {
  console.log(USAGE);
  process.exitCode = process.argv[2] === '--help' ? 0 : 2;
}

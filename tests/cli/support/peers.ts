// Runs exports on TLC and on SPIN, and reads what they print.

import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { NATIVE, run, save } from './statewalk.ts';

/** The command that launches TLC, with its paths made absolute; empty if `TLC` is not set. */
export const TLC = (process.env.TLC?.match(/\S+/g) ?? []).map((word) =>
  word.includes('/') && existsSync(word) ? resolve(word) : word,
);

/** Our own command, which prints the same lines. */
export const OUR_TLC = [...NATIVE, 'tlc'];

const newFolder = () => dirname(save({ empty: '' }));

function execute([command, ...args], cwd) {
  return new Promise<{ failed: boolean; output: string }>((done) => {
    execFile(command, args, { cwd, maxBuffer: 2 ** 28, timeout: 600_000 }, (error, out, err) =>
      done({ failed: error !== null, output: `${out}${err}${error?.message ?? ''}` }),
    );
  });
}

const TLC_OUTCOMES = [
  ['unreadable', /Parsing or semantic analysis failed|ConfigFileException/],
  ['overflow', /Overflow when computing/],
  ['bound', /Invariant TypeOK is violated/],
  [
    'violated',
    /Error: (Invariant|Action property|Property) .*violated|Error: Temporal propert.* violated|Error: The invariant of .* is equal to FALSE/s,
  ],
  ['deadlock', /Error: Deadlock reached/],
  ['holds', /Model checking completed. No error has been found/],
  ['error', /Error: /],
] as const;

export async function runTlcWith(launcher, folder, ...args) {
  const flags = ['-workers', '1', '-checkpoint', '0'];
  const { output } = await execute([...launcher, ...flags, ...args], folder);
  const figure = (pattern) => Number(output.match(pattern)?.[1]);
  return {
    outcome: TLC_OUTCOMES.find(([, pattern]) => pattern.test(output))?.[0] ?? 'crashed',
    states: figure(/^\d+ states generated, (\d+) distinct/m),
    depth: figure(/state graph search is (\d+)/) - 1,
    steps: Math.max((output.match(/^State \d+: /gm) ?? []).length - 1, 0),
    output: `${folder}\n${output
      .slice(Math.max(output.indexOf('Parsing file'), 0))
      .replace(/^(Parsing|Semantic|Linting) .*\n/gm, '')
      .slice(0, 3000)}`,
  };
}

/** TLC searches nothing after a false assumption, so a second run is without them. */
async function runWithoutFalseAssumptions(launcher, folder) {
  const first = await runTlcWith(launcher, folder, 'Exported.tla');
  if (!/^Error: Assumption .* is false/m.test(first.output)) return first;
  const path = join(folder, 'Exported.tla');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/^ASSUME .*/gm, ''));
  return { ...(await runTlcWith(launcher, folder, 'Exported.tla')), hasFalseAssumption: true };
}

/** What TLC makes of the export. If there is none, the outcome is `refused`. */
export async function onTlcWith(launcher, file, ...flags) {
  const folder = newFolder();
  const args = ['check', file, ...flags, '--out-tla', join(folder, 'Exported.tla')];
  const { code, stderr } = await run(args, { host: NATIVE });
  if (code === 0) return runWithoutFalseAssumptions(launcher, folder);
  const isPlaced = code === 4 && /:\d+:\d+/.test(stderr);
  return {
    outcome: isPlaced ? 'refused' : 'crashed',
    states: 0,
    depth: 0,
    steps: 0,
    output: stderr,
  };
}

/** What SPIN makes of a Promela text: its states, and the name of each assertion that fails. */
export async function onSpin(promela) {
  const folder = newFolder();
  writeFileSync(join(folder, 'spec.pml'), promela);
  let output = '';
  for (const command of [
    ['spin', '-a', 'spec.pml'],
    ['cc', '-O0', '-w', '-DSAFETY', '-o', 'pan', 'pan.c'],
    ['./pan', '-c0', '-n', '-w16', '-m200000'],
  ]) {
    const step = await execute(command, folder);
    output = step.output;
    if (step.failed || /depth too small/.test(output)) throw new Error(`${output}\n${promela}`);
  }
  const failures = [...output.matchAll(/assertion violated (.*) \(at depth/g)];
  return {
    states: Number(output.match(/(\d+) states, stored/)?.[1]),
    errors: Number(output.match(/errors: (\d+)/)?.[1]),
    failures: [...new Set(failures.map((match) => match[1]))].sort(),
    deadlocks: /invalid end state \(at/.test(output),
  };
}

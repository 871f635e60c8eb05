// Writes each fuzz target's first inputs into build/fuzz/corpus, from the examples, the recorded
// cases, and what the engine and Z3 really print.

import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { randomMachine } from '../cli/random/machine.ts';

const SPECS = 'tests/fuzz/specs';
const VALUES = `${SPECS}/values.qnt`;
const SCRATCH = 'build/fuzz/scratch';

const read = (path) => readFileSync(path, 'utf8');
const fixtures = (...names) => names.map((name) => read(`${SPECS}/${name}.json`));

function filesIn(folder, ending) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => read(`${folder}/${name}`));
}

function statewalk(line, env = {}) {
  const options = { encoding: 'utf8', env: { ...process.env, ...env } } as const;
  return spawnSync('build/statewalk', line.split(' '), options).stdout;
}

function expressions() {
  return JSON.parse(read('tests/cli/cases/expressions.json')).map(
    ({ defs = '', expr }) =>
      `module m {\n${defs}\n  var x: a\n  val result = ${expr}\n` +
      "  action init = x' = result\n  action step = x' = x\n  val same = x == result\n}\n",
  );
}

function traces(line) {
  return [statewalk(`check ${line} --json --out-itf ${SCRATCH}`), read(SCRATCH)];
}

function replies(flags, index) {
  const recorder = `${SCRATCH}.sh`;
  const script = `#!/bin/sh\nz3 "$@" | while read -r line; do
    printf '%s\\n' "$line" >> ${SCRATCH}; printf '%s\\n' "$line"; done\n`;
  writeFileSync(recorder, script, { mode: 0o755 });
  writeFileSync(SCRATCH, Buffer.of(index));
  statewalk(`check ${VALUES} --engine symbolic --max-steps 3 ${flags}`, { STATEWALK_Z3: recorder });
  return read(SCRATCH);
}

const questions = [...read('tests/fuzz/targets/solver.c').matchAll(/\{"(--.*)",/g)];
const asLink = (text) => `#class1=${deflateRawSync(text).toString('base64url')}`;
const documents = fixtures('worksheet', 'hand-in');

const SEEDS = {
  quint: () => [
    ...['public/examples', 'tests/cli/cases', SPECS].flatMap((folder) => filesIn(folder, '.qnt')),
    ...expressions(),
  ],
  tla: () => [
    ...['public/examples', 'tests/cli/cases', SPECS].flatMap((folder) => filesIn(folder, '.tla')),
    ...filesIn('engine/front/tla/library', '.tla').filter((text) => text.length < 3000),
  ],
  configuration: () => {
    const lines = read(`${SPECS}/Forms.cfg`).split('\n');
    return lines.map((_, last) => lines.slice(0, last + 1).join('\n'));
  },
  pluscal: () =>
    ['public/examples', SPECS]
      .flatMap((folder) => filesIn(folder, '.tla'))
      .filter((text) => /--(fair )?algorithm/.test(text)),
  machine: () => [
    ...filesIn('public/examples', '.json'),
    ...fixtures('machine'),
    ...Array.from({ length: 30 }, (_, seed) => JSON.stringify(randomMachine(seed))),
  ],
  trace: () =>
    [
      `${VALUES} --invariant short`,
      `${VALUES} --temporal settles`,
      `${VALUES} --step leap --invariant small --mbt`,
      `${SPECS}/machine.json`,
      `${SPECS}/Forms.tla --invariant Short`,
    ].flatMap(traces),
  tasks: () => [
    ...fixtures('tasks', 'submission', 'completions'),
    ...['', ' --lines', ' --language quint'].map((flags) =>
      statewalk(`forge --n 1 --difficulty easy${flags}`),
    ),
  ],
  solver: () => questions.map(([, flags], index) => replies(flags, index)),
  marking: () => [...documents, ...documents.map(asLink)],
};

for (const [target, make] of Object.entries(SEEDS)) {
  const folder = `build/fuzz/corpus/${target}`;
  mkdirSync(folder, { recursive: true });
  for (const [index, seed] of make().entries()) writeFileSync(`${folder}/seed-${index}`, seed);
}

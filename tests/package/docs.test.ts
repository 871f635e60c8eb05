// The manual is true: its commands run and print what it shows, and it has every flag.
//
// Each page gets a folder, and its blocks run there in order. A block marked `file=NAME` is saved, or
// as a `diff` applied. A `console` block's output must match, where `...` stands for any lines.

import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { NATIVE, NODE, ROOT, run, save } from '../cli/support/statewalk';
import { PAGES, tokensOf } from '../support/manual';
import { read } from '../support/sources';
import { startServing } from './support/serving';

/** These build or run the tests themselves, or need TLC. */
const NOT_RUN = /^(\.\/build\.sh |\w+=.* (\.\/build\.sh|npx vitest) |java )/;

const LOCK = `module lock {
  var held: int
  action init = held' = 0
  action step = all { held < 2, held' = held + 1 }
  invariant mutex = held < 2
  val safe = held < 3
  temporal live = eventually(held == 0)
}`;
const DOOR = read('public/examples/open_door.json');
const HAND_IN = read('tests/cli/cases/course-solutions.json');

/** The reader's own files, which the pages name and do not show. */
const READERS_FILES = {
  'lock.qnt': LOCK,
  'spec.qnt': LOCK,
  'specs/a.qnt': LOCK,
  'lock.json': DOOR,
  'spec.json': DOOR,
  'specs/b.json': DOOR,
  'submission.json': '{}',
  'ada.json': HAND_IN,
  'bo.json': HAND_IN,
  'hand-ins/ada.json': HAND_IN,
  'week3.teacher.json': read('public/exercises/course.json'),
};

function newFolder() {
  const folder = dirname(save(READERS_FILES));
  for (const name of ['build', 'public', 'tests'])
    symlinkSync(join(ROOT, name), join(folder, name));
  return folder;
}

const quoted = (words) => words.map((word) => `'${word}'`).join(' ');

/** By default a verdict is no failure, wherever in a pipeline it is reached. */
async function shell(folder, line, codes = [0, 2, 3]) {
  const script = `cd "$0"; set -o pipefail
    statewalk() {
      if [[ $1 == share ]]; then ${quoted(NODE)} "$@"; else ${quoted(NATIVE)} "$@"; fi
    }
    # Graphviz is no dependency; tests/cli/reports.test.ts draws DOT with its WebAssembly build.
    dot() { grep -q digraph; }
    ${line}`;
  const { code, stdout, stderr } = await run(['-c', script, folder], { host: ['bash'] });
  expect(codes, `${line}\n${stderr}`).toContain(code);
  // Other programs exit with 2 as well, for a mistake in their use, which they report by name.
  if (code === 2) expect(stderr, line).not.toMatch(/^\S+: /m);
  return stdout;
}

async function runLine(folder, line) {
  if (NOT_RUN.test(line)) return;
  if (line.startsWith('statewalk serve')) await (await startServing(NODE)).stop();
  else await shell(folder, line);
}

async function runSession(folder, text) {
  for (const exchange of text.split(/^\$ /m).slice(1)) {
    const [line, ...shown] = exchange.trimEnd().split('\n');
    const pattern = shown.map((row) =>
      row === '...' ? '(.*\n)*' : `${row.replace(/[^\w\s]/g, '\\$&')}\n`,
    );
    const output = shown.includes('BAD_SPEC')
      ? await shell(folder, `${line} 2>&1`, [4])
      : await shell(folder, line);
    expect(output).toMatch(new RegExp(`^${pattern.join('')}$`));
  }
}

function applyDiff(path, diff) {
  const side = (sign) =>
    diff
      .split('\n')
      .filter((row) => row.startsWith(sign))
      .map((row) => row.slice(1))
      .join('\n');
  const text = readFileSync(path, 'utf8');
  expect(text).toContain(side('-'));
  writeFileSync(path, text.replace(side('-'), side('+')));
}

const withCommands = PAGES.filter((page) =>
  tokensOf(page, 'code').some(({ lang }) => lang === 'sh' || lang === 'console'),
);

test('the examples are found', () => {
  expect(withCommands).toEqual(expect.arrayContaining(['README.md', 'docs/guide/tutorial.md']));
});

test.concurrent.for(withCommands)('the commands of %s work', async (page) => {
  const folder = newFolder();
  for (const { lang = '', text } of tokensOf(page, 'code')) {
    const file = /file=(\S+)/.exec(lang)?.[1];
    if (file && lang.startsWith('diff')) applyDiff(join(folder, file), text);
    else if (file) writeFileSync(join(folder, file), text);
    else if (lang === 'console') await runSession(folder, text);
    else if (lang === 'sh') for (const line of text.split('\n')) await runLine(folder, line);
  }
});

test('the manual has every command and flag that --help has', async () => {
  const help = (await run(['--help'], { host: NATIVE })).stdout;
  const commands = [...help.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  const manual = PAGES.map(read).join('\n');
  const missing = commands.filter((name) => !new RegExp(`\`${name}[ \`]`).test(manual));
  for (const command of commands) {
    const host = ['serve', 'share', 'mcp'].includes(command) ? NODE : NATIVE;
    const { stdout } = await run([command, '--help'], { host });
    expect(stdout, command).toMatch(/^ {2}--[a-z]/m);
    for (const [, flag] of stdout.matchAll(/^ {2}(--[a-z-]+)/gm)) {
      if (!new RegExp(`${flag}(?![a-z-])`).test(manual)) missing.push(`${command} ${flag}`);
    }
  }
  expect(commands).toContain('check');
  expect(missing).toEqual([]);
});

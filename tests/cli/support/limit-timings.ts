// Prints the table of timings in docs/reference/performance.md:
// npx tsx tests/cli/support/limit-timings.ts [NAME]

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Files, WIDTHS } from './limit-cases.ts';

const NATIVE = fileURLToPath(new URL('../../../build/statewalk', import.meta.url));
const SIZES = [4000, 40_000];
const TIMED = 'TIMEFORMAT="%U %S"; time "$@" > /dev/null 2>&1';

function cpuSeconds(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), 'statewalk-'));
  const [[name, text]] = Object.entries(files);
  writeFileSync(join(folder, name), text);
  const args = ['check', join(folder, name), '--workers', '1', '--timeout', '10'];
  const { status, stderr } = spawnSync('bash', ['-c', TIMED, '-', NATIVE, ...args]);
  rmSync(folder, { recursive: true });
  const [user, system] = String(stderr).split(' ').map(Number);
  return (user + system).toFixed(2) + (status === 2 ? '' : ` (exit ${status})`);
}

console.log(`| Seconds for this many | ${SIZES.map((n) => n.toLocaleString('en')).join(' | ')} |`);
console.log(`|---${'|--:'.repeat(SIZES.length)}|`);
for (const [name, files] of Object.entries(WIDTHS)) {
  if (name.match(process.argv[2] ?? ''))
    console.log(`| ${name} | ${SIZES.map((n) => cpuSeconds(files(n))).join(' | ')} |`);
}

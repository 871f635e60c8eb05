// Runs the command lines. Unless a test says otherwise, it gets the build with ASan and UBSan.

import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const SANITIZED = [
  join(ROOT, `build/${process.env.COVERED ? 'covered' : 'sanitized'}/statewalk`),
];
export const NATIVE = [join(ROOT, 'build/statewalk')];
export const NODE = [process.execPath, join(ROOT, 'build/node/cli.js')];

const SANITIZER_EXIT = 99;
const scratch = mkdtempSync(join(tmpdir(), 'statewalk-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Writes files into a new folder, and returns the path of the first. */
export function save(files) {
  const folder = mkdtempSync(join(scratch, 'spec-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content as string);
  }
  return join(folder, Object.keys(files)[0]);
}

/** The path of a file that holds one module with these declarations. */
export function spec(declarations) {
  return save({ 'm.qnt': `module m {\n${declarations}\n}\n` });
}

export function run(args, { host = SANITIZED, input = '', started = (_child) => {} } = {}) {
  const options = `exitcode=${SANITIZER_EXIT}`;
  const child = spawn(host[0], [...host.slice(1), ...args.map(String)], {
    env: { ...process.env, ASAN_OPTIONS: options, UBSAN_OPTIONS: options },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  started(child);
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => {
      if (code !== null && code !== SANITIZER_EXIT) resolve({ code, ...output });
      else reject(new Error(`crashed on ${args.join(' ')}\n${output.stderr}`));
    });
  });
}

/** The JSON result, with the process's exit code as `code`. */
export async function json(args, options = {}) {
  const { code, stdout } = await run([...args, '--json'], options);
  return { ...JSON.parse(stdout), code };
}

export function check(declarations, ...flags) {
  return json(['check', spec(declarations), ...flags]);
}

export const big = (n) => ({ '#bigint': String(n) });
export const warningCodes = (result) => result.warning_details.map((warning) => warning.code);

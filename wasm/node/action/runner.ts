// Talking to GitHub's runner, which reads the log for commands. No control character gets by.

import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { visible, visibleLines } from '../visible.js';

function percentEncode(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

/** Prints users' text, with the runner told to obey nothing in it. */
export function log(text: string): void {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n${visibleLines(text)}\n::${token}::\n`);
}

export function annotate(
  level: 'error' | 'warning',
  message: string,
  { file, line }: { file?: string; line?: number } = {},
): void {
  const path = file === undefined ? '' : ` file=${percentEncode(visible(file), /[%:,]/g)}`;
  const place = path && line !== undefined ? `${path},line=${line}` : path;
  process.stdout.write(`::${level}${place}::${percentEncode(visibleLines(message), /[%\n]/g)}\n`);
}

function append(variable: string, text: string): void {
  const path = process.env[variable];
  if (path) appendFileSync(path, text);
}

export function setOutputs(outputs: Record<string, string | number>): void {
  const lines = Object.entries(outputs).map(
    ([name, value]) => `${name}=${visible(String(value))}\n`,
  );
  append('GITHUB_OUTPUT', lines.join(''));
}

export function addSummary(markdown: string): void {
  append('GITHUB_STEP_SUMMARY', visibleLines(markdown));
}

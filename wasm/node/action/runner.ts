// Talking to GitHub's runner, which reads the log for commands.

import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';

function percentEncode(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

/** Prints users' text, with the runner told to obey nothing in it. */
export function log(text: string): void {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n${text}\n::${token}::\n`);
}

export function annotate(level: 'error' | 'warning', message: string, file?: string): void {
  const place = file === undefined ? '' : ` file=${percentEncode(file, /[%\r\n:,]/g)}`;
  process.stdout.write(`::${level}${place}::${percentEncode(message, /[%\r\n]/g)}\n`);
}

function append(variable: string, text: string): void {
  const path = process.env[variable];
  if (path) appendFileSync(path, text);
}

/** No value may have a line break. */
export function setOutputs(outputs: Record<string, string | number>): void {
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  append('GITHUB_OUTPUT', lines.join(''));
}

export function addSummary(markdown: string): void {
  append('GITHUB_STEP_SUMMARY', markdown);
}

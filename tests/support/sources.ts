// Reads the repository's own files, for the tests of its structure and its manual.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** The files at any depth whose names match, from the root. A folder with none is an error. */
export function filesIn(folder: string, name: RegExp): string[] {
  const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => name.test(path))
    .map((path) => join(folder, path));
  if (files.length === 0) throw new Error(`no file in ${folder} matches ${name}`);
  return files.sort();
}

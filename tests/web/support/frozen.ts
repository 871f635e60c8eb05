import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

const FOLDER = join(import.meta.dirname, '../../formats/1');

/** The text of each file in tests/formats/1, by its path there. */
export const FROZEN: Record<string, string> = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => [relative(FOLDER, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
);

export const FROZEN_STORAGE: Record<string, string> = JSON.parse(FROZEN['storage.json']);

// Where a spec's files come from.

import { fileURLToPath } from 'node:url';
import { normalisePath, startsAsJson, tlaModuleName } from '../shared/project.js';
import { Refusal } from './failures.js';
import type { Files } from './run.js';

/** Quint, TLA+ or JSON in memory. Its imports and its configuration reach only `files`, and never the disk. */
export interface SpecText {
  text: string;
  /** Its path in messages and among `files`. Default: `spec.qnt`, `spec.json`, or `M.tla` for a module M. */
  name?: string;
  /** Texts by path, such as `{ 'lib/queue.qnt': '…' }`. */
  files?: Readonly<Record<string, string>>;
}

/** A file on disk, or text. */
export type Spec = string | URL | SpecText;

export interface Source {
  entry: string;
  files: Files;
  readsDisk: boolean;
}

export function defaultName(text: string): string {
  if (startsAsJson(text)) return 'spec.json';
  const module = tlaModuleName(text);
  return module ? `${module}.tla` : 'spec.qnt';
}

/** Keeps a path from being read as a flag, or as standard input. */
export function asOperand(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

export function sourceOf(spec: Spec): Source {
  if (typeof spec === 'string' || spec instanceof URL) {
    const path = typeof spec === 'string' ? spec : fileURLToPath(spec);
    return { entry: asOperand(path), files: new Map(), readsDisk: true };
  }
  if (typeof spec?.text !== 'string') throw new TypeError('a spec is a path, a URL or { text }');
  const name = spec.name ?? defaultName(spec.text);
  const files: Files = new Map();
  for (const [given, text] of [...Object.entries(spec.files ?? {}), [name, spec.text] as const]) {
    const path = normalisePath(given);
    if (files.has(path) && files.get(path) !== text) {
      throw new Refusal(`two files are named ${path}`, 'give the spec or the file another name');
    }
    files.set(path, text);
  }
  const entry = asOperand(normalisePath(name));
  return { entry, files: files.set(entry, spec.text), readsDisk: false };
}

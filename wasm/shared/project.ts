// A project is everything that decides a verdict: the files, the entry file and the options.

import { BadInput, isObject, quoted } from './input.js';
import { type Options, readOptions } from './options.js';

export interface Project {
  files: Record<string, string>;
  entry: string;
  options: Options;
}

export const MAX_FILES = 200;
export const MAX_PROJECT_BYTES = 8 * 2 ** 20;

/** The spelling that the engine uses when it asks for an import. */
export function normalisePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/');
}

/** Why the path cannot name a file, if it cannot. */
export function pathProblem(path: string): string | undefined {
  if (path === '' || path.length > 300) return 'A file name needs 1 to 300 characters.';
  if (path.startsWith('-')) return 'A file name cannot start with a dash.';
  if (/[<>\p{Cc}]/u.test(path) || path === '__proto__')
    return `A file cannot be named ${quoted(path)}.`;
  return undefined;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, '');
}

/** The engine takes such a text for a JSON spec, unless the file's extension says otherwise. */
export function startsAsJson(text: string): boolean {
  return /^[ \t\r\n\ufeff]*[{[]/.test(text);
}

export function holdsQuintModule(text: string): boolean {
  return /^[ \t]*module\s+\w+\s*\{/m.test(text);
}

/** The name in the header of a TLA+ module. A Quint spec may quote one, and is still Quint. */
export function tlaModuleName(text: string): string | undefined {
  if (holdsQuintModule(text)) return undefined;
  return /^[ \t\ufeff]*-{4,}\s*MODULE\s+(\w+)\s*----/m.exec(text)?.[1];
}

/** The configuration that the engine reads for a TLA+ module, unless it is told another. */
export function usualConfig(path: string): string {
  return path.replace(/(\.tla)?$/, '.cfg');
}

/** The editor keeps one kind of line end, and places must match what it shows. */
export function normaliseText(text: string): string {
  return text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
}

/** Checks the shape of a project that came from a link, a file or storage. */
export function readProject(json: unknown): Project {
  if (!isObject(json) || !isObject(json.files)) throw new BadInput('It holds no files.');
  const given = Object.entries(json.files);
  if (given.length > MAX_FILES) throw new BadInput(`It holds more than ${MAX_FILES} files.`);
  const files: Record<string, string> = {};
  for (const [name, text] of given) {
    const path = normalisePath(name);
    const problem = typeof text === 'string' ? pathProblem(path) : `${quoted(name)} is not text.`;
    if (problem) throw new BadInput(problem);
    if (Object.hasOwn(files, path)) throw new BadInput(`Two of its files are ${quoted(path)}.`);
    files[path] = normaliseText(text as string);
  }
  const entry = typeof json.entry === 'string' ? normalisePath(json.entry) : '';
  if (!Object.hasOwn(files, entry)) throw new BadInput('Its entry is not one of its files.');
  return { files, entry, options: readOptions(json.options) };
}

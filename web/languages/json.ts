// Telling JSON specs from Quint, and from the other JSON that the page opens.

import { isObject } from '../../wasm/shared/input';
import type { Project } from '../../wasm/shared/project';

/** The engine's rule: the extension decides, and without one the first character. */
export function isMachineFile(path: string, text: string): boolean {
  return path.endsWith('.json') || (!path.endsWith('.qnt') && /^\s*[{[]/.test(text));
}

export function isMachine({ files, entry }: Project): boolean {
  return isMachineFile(entry, files[entry] ?? '');
}

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const json: unknown = JSON.parse(text);
    return isObject(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

/** As opposed to a trace. A spec with a syntax error counts, so that the editor can show it. */
export function holdsMachine(text: string): boolean {
  const json = parseObject(text);
  if (!json) return /^\s*\{/.test(text) && /"(initial|transitions)"\s*:/.test(text);
  return ['fields', 'initial', 'transitions'].some((key) => key in json);
}

/** The name that a file needs once a spec of the other language has been pasted into it. */
export function nameFor(path: string, text: string): string {
  if (/^\s*\{\s*"/.test(text)) return path.replace(/\.qnt$/, '.json');
  const isQuint = !/^\s*[{[]/.test(text) && /^[ \t]*module\s+\w+\s*\{/m.test(text);
  return isQuint ? path.replace(/\.json$/, '.qnt') : path;
}

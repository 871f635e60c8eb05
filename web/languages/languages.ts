// The languages that the page opens, and which of them a file is in.

import { folderOf, type Project, tlaModuleName } from '../../wasm/shared/project';
import { JSON_SPEC } from './json';
import type { Context, Language, Token } from './language';
import { QUINT } from './quint';
import { TLA, TLA_CONFIG } from './tla';

export const LANGUAGES: Language[] = [QUINT, JSON_SPEC, TLA, TLA_CONFIG];

/** As a file chooser takes them. */
export const EXTENSIONS = LANGUAGES.map(({ extension }) => extension).join();

export function languageOfName(path: string): Language | undefined {
  return LANGUAGES.find(({ extension }) => path.endsWith(extension));
}

/** The engine's rule. The editor needs it at each key stroke, and before the engine has loaded. */
export function languageOfFile(path: string, text: string): Language {
  return languageOfName(path) ?? LANGUAGES.find(({ claims }) => claims?.(text)) ?? QUINT;
}

export function languageOf({ files, entry }: Project): Language {
  return languageOfFile(entry, files[entry] ?? '');
}

export function supports(project: Project, feature: Language['features'][number]): boolean {
  return languageOf(project).features.includes(feature);
}

/** Whether any of the files is a TLA+ module or configuration. */
export function includesTla(files: Project['files']): boolean {
  return Object.entries(files).some(([path, text]) =>
    [TLA, TLA_CONFIG].includes(languageOfFile(path, text)),
  );
}

export function tokenize({ tokenizeLine }: Language, text: string): Token[][] {
  let context: Context = 'code';
  return text.split('\n').map((line) => {
    const { tokens, end } = tokenizeLine(line, context);
    context = end;
    return tokens;
  });
}

/** The name that a file needs once a spec of another language has been pasted into it, or a TLA+ module renamed. */
export function nameFor(path: string, text: string): string {
  const [named, pasted] = [languageOfName(path), LANGUAGES.find(({ isPasted }) => isPasted(text))];
  if (named === TLA_CONFIG) return path;
  if (named && pasted === TLA) return folderOf(path) + tlaModuleName(text) + TLA.extension;
  return named && pasted ? path.slice(0, -named.extension.length) + pasted.extension : path;
}

// A stored project that does not say it is `standalone` may rely on our basicSpells.qnt for an
// import that names no file of its own. Opening it adds that file. docs/reference/links.md has the
// rule.

import { folderOf, MAX_FILES, normalisePath, type Project, pathProblem } from './project.js';

/** Comments and other strings are matched too, so that nothing inside them counts. */
const IMPORTED_PATH = /\bfrom(?:\s|\/\/[^\n]*\n)*"([^"]*)"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"]*"?/g;

export function isSpellsFile(path: string): boolean {
  return /(^|[/\\])basicSpells\.qnt$/.test(path);
}

/** The paths that a file's imports name, as the engine asks for them. */
export function importedPaths(path: string, text: string): string[] {
  const folder = folderOf(path);
  return [...text.matchAll(IMPORTED_PATH)].flatMap(([, target]) =>
    target === undefined ? [] : normalisePath(`${folder}${target}.qnt`),
  );
}

/** Where imports name a basicSpells.qnt that is not among the files, and has room there. */
export function absentSpells(files: Project['files']): string[] {
  const wanted = Object.entries(files).flatMap(([path, text]) => importedPaths(path, text));
  return [...new Set(wanted)]
    .filter((path) => isSpellsFile(path) && !Object.hasOwn(files, path) && !pathProblem(path))
    .slice(0, Math.max(0, MAX_FILES - Object.keys(files).length));
}

/** Where the project that was read from `stored` relies on ours; undefined if nowhere. */
export function spellsToAdd(stored: Record<string, unknown>, { files }: Project) {
  const paths = stored.standalone === true ? [] : absentSpells(files);
  return paths.length > 0 ? paths : undefined;
}

// Makes a project of files that were opened together, which come without their folders.

import { baseName, type Project, pathProblem } from '../../wasm/shared/project';
import { importedPaths } from '../../wasm/shared/spells';

const nameOf = (path: string) => baseName(path).normalize();

/** The entry is the file that no other imports. Each other goes where an import looks for it. */
export function projectOfFiles(texts: Record<string, string>): Project {
  const names = Object.keys(texts);
  const importsOf = (name: string, path = name) => importedPaths(path, texts[name] ?? '');
  const imported = new Set(names.flatMap((name) => importsOf(name)).map(nameOf));
  const entry = names.find((name) => !imported.has(name)) ?? names[0] ?? '';
  const paths = new Map([[entry, entry]]);
  for (const [name, path] of paths) {
    for (const wanted of importsOf(name, path)) {
      const isUnplaced = Object.hasOwn(texts, nameOf(wanted)) && !paths.has(nameOf(wanted));
      if (isUnplaced && !pathProblem(wanted)) paths.set(nameOf(wanted), wanted);
    }
  }
  const files = Object.entries(texts).map(([name, text]) => [paths.get(name) ?? name, text]);
  return { files: Object.fromEntries(files), entry, options: {} };
}

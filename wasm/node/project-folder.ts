// Keeps files that are no part of a spec's project out of the links that are made of it. A spec can
// import any path, and whoever shares it may not have read its imports.

import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

const real = realpathSync.native;

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path, and then each folder above it. */
function upwards(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upwards(dirname(path))];
}

/** The first symbolic link on the way to the path, of those that lie in `folder`. */
function linkOnTheWay(folder: string, path: string): string | undefined {
  return upwards(resolve(path)).findLast(
    (part) =>
      lstatSync(part, { throwIfNoEntry: false })?.isSymbolicLink() &&
      isWithin(folder, real(dirname(part))),
  );
}

/** The entry's git repository, or else the working folder. A link in that leads to no other. */
function projectFolder(entry: string): string {
  const here = real('.');
  const start = entry === '-' ? here : dirname(linkOnTheWay(here, entry) ?? resolve(entry));
  return upwards(real(start)).find((folder) => existsSync(join(folder, '.git'))) ?? here;
}

/** What is wrong with the first file that may not go into a link, if there is one. */
export function outsideProblem([entry = '-', ...imports]: string[]): string | undefined {
  const folder = projectFolder(entry);
  // The entry may be anywhere, since it was named; but a link in the project must not stand in for it.
  const entryLink = entry === '-' ? undefined : linkOnTheWay(folder, entry);
  if (entryLink && !isWithin(folder, real(entry))) {
    return `${entry} leads out of the project, ${folder}, by the symbolic link ${entryLink}`;
  }
  for (const path of imports) {
    const link = linkOnTheWay(folder, path);
    if (link) return `the import ${path} is reached through the symbolic link ${link}`;
    if (!isWithin(folder, real(path)))
      return `the import ${path} is outside the project, ${folder}`;
  }
  return undefined;
}

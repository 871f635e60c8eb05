// Telling files apart, and replacing them safely, as engine/cli/files.c does.

import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, sep } from 'node:path';
import type { FileIdentity } from '../engine.js';
import { codeOf } from './files.js';

const STANDARD_INPUT = 0;
const [NEW_FILE_MODE, PERMISSIONS] = [0o666, 0o777];

/** The file may be written but not renamed: its folder is closed to us, or it is mounted alone. */
const FIXED_IN_PLACE = ['EACCES', 'EPERM', 'EROFS', 'EBUSY'];

const statusOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** Not `join`, which would take `..` out of a path that goes through a symbolic link. */
const beside = (path: string, name: string) => `${dirname(path)}${sep}${name}`;

/** Such a path stands for a file that is open already, and that a rename would leave behind. */
const namesDescriptor = (path: string) => /^\/(dev\/fd|proc)\//.test(path);

/** Unlike `realpath`, this follows a link to a file that is not there yet. `stat` finds a cycle. */
function followLinks(path: string): string {
  if (namesDescriptor(path) || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    return path;
  }
  const next = readlinkSync(path);
  return followLinks(isAbsolute(next) ? next : beside(path, next));
}

export function identifyFile(path: string): FileIdentity | undefined {
  try {
    const file = path === '-' ? fstatSync(STANDARD_INPUT, { bigint: true }) : statusOf(path);
    if (file) return file.isFile() ? { key: `${file.dev}:${file.ino}`, exists: true } : undefined;
    // A file that is still to be made is known by its folder and its name.
    const target = followLinks(path);
    const folder = statusOf(dirname(target));
    return folder && { key: `${folder.dev}:${folder.ino}/${basename(target)}`, exists: false };
  } catch {
    // Reading or writing it will say what is wrong with the path.
    return undefined;
  }
}

function succeeds(deed: () => void): boolean {
  try {
    deed();
    return true;
  } catch {
    return false;
  }
}

/** Not everyone may give a file away, and not every file system has owners or modes. */
function copyPermissions(descriptor: number, old: BigIntStats): void {
  const chown = (user: number) => succeeds(() => fchownSync(descriptor, user, Number(old.gid)));
  if (!chown(Number(old.uid))) chown(-1);
  succeeds(() => fchmodSync(descriptor, Number(old.mode) & PERMISSIONS));
}

function replace(path: string, text: string, old?: BigIntStats): void {
  const temporary = beside(path, `.statewalk-${crypto.randomUUID()}`);
  const descriptor = openSync(
    temporary,
    'wx',
    old ? Number(old.mode) & PERMISSIONS : NEW_FILE_MODE,
  );
  try {
    try {
      if (old) copyPermissions(descriptor, old);
      writeFileSync(descriptor, text);
      if (old) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Standard output or error, if it goes to this file. */
function streamTo(file: BigIntStats): NodeJS.WriteStream | undefined {
  return [process.stdout, process.stderr].find((stream) => {
    const { dev, ino } = fstatSync(stream.fd, { bigint: true });
    return dev === file.dev && ino === file.ino;
  });
}

/**
 * Replaces a file by a rename, so that a failure leaves it as it was. It keeps its permissions, and
 * symbolic links to it. A pipe, a device or an open descriptor is written to as it is.
 */
export function writeFile(path: string, text: string): void {
  const old = statusOf(path);
  const target = followLinks(path);
  const stream = old && streamTo(old);
  if (stream) stream.write(text);
  else if (!old) replace(target, text);
  else if (!old.isFile() || namesDescriptor(target)) writeFileSync(path, text, { flag: 'a' });
  else {
    accessSync(target, constants.W_OK);
    try {
      replace(target, text, old);
    } catch (error) {
      if (!FIXED_IN_PLACE.includes(codeOf(error))) throw error;
      writeFileSync(target, text);
    }
  }
}
